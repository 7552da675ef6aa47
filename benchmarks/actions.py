"""Benchmarks of expensive single actions, each timed from the click to the final paint."""

import random
import time

from context import BenchmarkContext, Measurements, generate_csv, print_result
from page_timing import PageTimer, open_page

from regression_lab.app.labs import LABS

FEATURE_NAMES = [f"x{number}" for number in range(10)]


def _measure_press(timer: PageTimer, selector: str) -> float:
    elapsed = timer.page.evaluate("selector => probe.press(selector)", selector)
    time.sleep(0.3)
    return elapsed


def _load_table(timer: PageTimer, text: str, row_count: int) -> None:
    timer.page.evaluate("([text, rows]) => probe.loadTable(text, rows)", [text, row_count])
    time.sleep(0.5)


def _generate_wide_table(row_count: int) -> str:
    rng = random.Random(row_count)
    cells = ([rng.uniform(0, 50) for _ in FEATURE_NAMES] for _ in range(row_count))
    lines = (",".join(f"{x:.3f}" for x in [*xs, sum(xs) + rng.gauss(0, 20)]) for xs in cells)
    return "\n".join([",".join([*FEATURE_NAMES, "y"]), *lines])


def _measure_task_changes(context: BenchmarkContext) -> Measurements:
    for key in LABS:
        with open_page(context.browser, context.build_url(key), context.options.slowdown) as timer:
            first, *rest = timer.page.evaluate("probe.getLab().plan.tasks.map(({ name }) => name)")
            for when, names in [("first time", rest), ("again", [first, *rest])]:
                elapsed = [
                    _measure_press(timer, f'[data-command=task][value="{name}"]') for name in names
                ]
                yield f"{key}: slowest task change, {when}", max(elapsed)


def _measure_large_workloads(context: BenchmarkContext) -> Measurements:
    slowdown = context.options.slowdown
    for view in ("sample", "shuffle", "bootstrap"):
        with open_page(
            context.browser, context.build_url(f"chance?view={view}"), slowdown
        ) as timer:
            yield f"chance: 1,000 draws, {view}", _measure_press(timer, "[data-press=thousand]")
    with open_page(context.browser, context.build_url("model?tab="), slowdown) as timer:
        _load_table(timer, _generate_wide_table(10_000), 10_000)
        fit_time = timer.page.evaluate("use => probe.set({ y: 'y', use })", ",".join(FEATURE_NAMES))
        yield "model: ten predictors on 10,000 rows", fit_time
    with open_page(context.browser, context.build_url("data?tab="), slowdown) as timer:
        _load_table(timer, generate_csv(100_000), 100_000)
        yield "table view, 100,000 rows: open", _measure_press(timer, "[data-command=show-reading]")
        yield (
            "table view, 100,000 rows: next page",
            _measure_press(timer, '[data-edit=page][data-index="1"]'),
        )


def benchmark_actions(context: BenchmarkContext) -> None:
    def measure_once() -> Measurements:
        yield from context.measure_page_load("baseline", None)
        yield from _measure_large_workloads(context)
        yield from _measure_task_changes(context)

    medians = context.measure_medians(measure_once)
    for name, elapsed in medians.items():
        if ":" in name:
            print_result(name, elapsed, medians["baseline usable"])
