"""Benchmarks of the practice page's Next question button, from the click to the final paint."""

import time
from statistics import median

from context import BenchmarkContext, Measurements, print_result
from page_timing import PageTimer, open_page

from regression_lab.app.practice.registry import SKILLS

PRESSES_PER_SKILL = 3
PRESSES_IN_REVIEW = 20


def _measure_presses(timer: PageTimer, count: int) -> list[float]:
    elapsed = []
    for _ in range(count):
        time.sleep(0.05)
        elapsed.append(timer.page.evaluate("probe.openNextQuestion()"))
    return elapsed


def benchmark_practice(context: BenchmarkContext) -> None:
    slowdown = context.options.slowdown

    def measure_once() -> Measurements:
        yield from context.measure_page_load("baseline", None)
        with open_page(context.browser, context.build_url("practice?review=1"), slowdown) as timer:
            yield "until usable", timer.usable
            elapsed = _measure_presses(timer, PRESSES_IN_REVIEW)
            yield "next question, mixed review", median(elapsed)
            yield "next question, slowest of a mixed review", max(elapsed)
            for skill in SKILLS:
                timer.page.goto(context.build_url(f"practice?skill={skill}"))
                for milliseconds in _measure_presses(timer, PRESSES_PER_SKILL):
                    yield skill, milliseconds

    medians = context.measure_medians(measure_once)
    slowest = max(SKILLS, key=medians.__getitem__)
    medians[f"next question, slowest skill ({slowest})"] = medians[slowest]
    for name, elapsed in medians.items():
        if name.startswith(("until", "next question")):
            print_result(name, elapsed, medians["baseline usable"])
