"""Measures the lab against a stock Panel export. docs/performance.md has the method.

Usage: python benchmarks/run.py [--runs 7] [--slowdown 4] [opening controls switching …]
"""

import argparse
import gzip
import os
import shutil
import subprocess
import sys
import tempfile
import time
from importlib.resources import files
from pathlib import Path

from actions import benchmark_actions
from context import BenchmarkContext, Measurements, generate_csv, print_result
from hosted import start_hosts
from page_timing import CLICK_COUNT, PageTimer, get_bounding_box, open_page
from playwright.sync_api import sync_playwright
from practice import benchmark_practice

from regression_lab.app.labs import LABS

COMMAND = [sys.executable, "-m", "regression_lab.app.cli"]
BASELINE_COMMAND = [sys.executable, str(Path(__file__).with_name("baseline.py"))]
ALL_FEATURES = "age,sex,bmi,bp,s1,s2,s3,s4,s5,s6"
# Each lab in Explore, and its expensive states: (label, address, row count of a user table).
STATES = [
    *((key, f"{key}?tab=", 0) for key in LABS),
    ("outliers, both lines", "outliers?absolute=1", 0),
    ("solve, study, last step", "solve?data=study&step=8", 0),
    (
        "descent, 10 features, 100,000 steps",
        f"descent?use={ALL_FEATURES}&split=last-20&steps=100000",
        0,
    ),
    ("chance, 1,000 samples", "chance?draws=1000", 0),
    ("chance, formula", "chance?view=formula&draws=1000", 0),
    ("curves, degree 12, 20 ghosts", "curves?degree=12&ghosts=20", 0),
    ("model, plane", "model?use=bill_length_mm,body_mass_g", 0),
    ("model, residuals", "model?use=bill_length_mm,species&tab=residuals", 0),
    ("data, 10,000 points", "data?mine=1", 10_000),
]


def benchmark_opening(context: BenchmarkContext) -> None:
    def measure_once() -> Measurements:
        yield from context.measure_page_load("baseline", None)
        yield from context.measure_page_load("lesson", "fit")
        yield from context.measure_page_load("Explore", "fit?tab=")

    medians = context.measure_medians(measure_once)
    for name, key in [
        ("until usable", "usable"),
        ("first paint", "paint"),
        ("work per move", "move"),
    ]:
        for mode in ("lesson", "Explore"):
            print_result(f"{name}, {mode}", medians[f"{mode} {key}"], medians[f"baseline {key}"])


def measure_controls(timer: PageTimer) -> Measurements:
    """Measure every visible control. Handles come first, before the state has changed."""
    page = timer.page
    for handle in page.locator(".stage .handle:visible").all()[:4]:
        yield f"drag {handle.get_attribute('data-handle')}", timer.measure_handle_drag(handle)
    for track in reversed(page.locator(".stage [type=range]:visible").all()):
        yield f"slide {track.get_attribute('data-setting')}", timer.measure_slider(track)
    if chips := page.locator(".stage [data-edit=use]:visible").all():
        yield "click use", timer.measure_clicks(chips[:1])
    for group in page.locator(".stage .chips:visible", has=page.locator("input")).all():
        boxes = group.locator("input").all()
        yield f"click {boxes[0].get_attribute('data-setting')}", timer.measure_clicks(boxes[::-1])
    for switch in page.locator(".stage [role=switch]:visible").all():
        yield f"click {switch.get_attribute('data-setting')}", timer.measure_clicks([switch])
    for menu in page.locator(".stage select:visible").all():
        menu.focus()
        keys = ["ArrowDown", "ArrowUp"]
        step_time = timer.measure_steps(
            CLICK_COUNT, lambda i, keys=keys: page.keyboard.press(keys[i % 2])
        )
        yield (
            f"choose {menu.get_attribute('data-setting') or menu.get_attribute('data-edit')}",
            step_time,
        )


def benchmark_controls(context: BenchmarkContext) -> None:
    def measure_once() -> Measurements:
        yield from context.measure_page_load("baseline", None)
        for label, address, row_count in STATES:
            if context.options.only not in label:
                continue
            with open_page(
                context.browser, context.build_url(address), context.options.slowdown
            ) as timer:
                if row_count:
                    timer.page.evaluate(
                        "([t, n]) => probe.loadTable(t, n)", [generate_csv(row_count), row_count]
                    )
                for name, step_time in measure_controls(timer):
                    yield f"{label}: {name}", step_time

    medians = context.measure_medians(measure_once)
    for name, step_time in medians.items():
        if ":" in name:
            print_result(name, step_time, medians["baseline move"])


def benchmark_switching(context: BenchmarkContext) -> None:
    def measure_once() -> Measurements:
        yield from context.measure_page_load("baseline", None)
        keys = list(LABS)
        with open_page(
            context.browser, context.build_url(keys[0]), context.options.slowdown
        ) as timer:
            for when, order in [("first time", keys[1:]), ("again", keys)]:
                for key in order:
                    yield f"{key}: {when}", timer.page.evaluate("key => probe.openLab(key)", key)
                    time.sleep(0.4)

    medians = context.measure_medians(measure_once)
    for name, elapsed in medians.items():
        if ":" in name:
            print_result(name, elapsed, medians["baseline usable"])


def benchmark_memory(context: BenchmarkContext) -> None:
    keys = list(LABS)
    with open_page(context.browser, context.build_url("fit")) as timer:

        def change_labs(count: int) -> None:
            for index in range(1, count + 1):
                timer.page.evaluate("key => probe.openLab(key)", keys[index % len(keys)])

        def move_slider(count: int) -> None:
            x, y, width, height = get_bounding_box(timer.page.locator("[type=range]").first)
            timer.page.mouse.move(x, y + height / 2)
            timer.page.mouse.down()
            for index in range(count):
                timer.page.mouse.move(x + width * (index % 50) / 50, y + height / 2)
            timer.page.mouse.up()

        for name, action, count in [
            ("every lab visited", change_labs, len(keys)),
            ("after 2,500 moves", move_slider, 2500),
            ("after 5,000 moves", move_slider, 2500),
            ("after 104 lab changes", change_labs, 104),
            ("after 208 lab changes", change_labs, 104),
        ]:
            action(count)
            print(f"  heap, {name:<30} {timer.measure_heap_megabytes():6.1f} MB", flush=True)


def measure_wall_time(command: list[str]) -> float:
    """Run `command` and return its wall time in milliseconds."""
    start = time.perf_counter()
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    return 1000 * (time.perf_counter() - start)


def measure_peak_megabytes(command: list[str]) -> float:
    """Return the peak RSS of `command`, run by a small launcher: a child inherits that peak."""
    launcher = (
        "import resource, subprocess, sys;"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    )
    return int(subprocess.check_output([sys.executable, "-c", launcher, *command])) / 1000


def benchmark_commands(context: BenchmarkContext) -> None:
    target = str(context.output_directory / "timed.html")
    tables = {
        row_count: context.output_directory / f"{row_count}.csv" for row_count in (10_000, 100_000)
    }
    for row_count, path in tables.items():
        path.write_text(generate_csv(row_count))

    def measure_once() -> Measurements:
        yield "baseline", measure_wall_time([*BASELINE_COMMAND, target])
        for package in ("app", "widgets"):
            for cache_file in Path(str(files(f"regression_lab.{package}"))).rglob(
                "__pycache__/*.json"
            ):
                cache_file.unlink()
        yield "first export", measure_wall_time([*COMMAND, "export", target, "--force"])
        yield "export", measure_wall_time([*COMMAND, "export", target, "--force"])
        yield "export memory", measure_peak_megabytes([*COMMAND, "export", target, "--force"])
        yield "help", measure_wall_time([*COMMAND, "--help"])
        yield (
            "edition",
            measure_wall_time([*COMMAND, "export", target, "--data", str(tables[100_000])]),
        )
        for row_count, path in tables.items():
            yield f"fit {row_count}", measure_wall_time([*COMMAND, "fit", str(path)])
            with open_page(context.browser, context.build_url("data?tab=")) as timer:
                load = "([text, rows]) => probe.loadTable(text, rows)"
                yield f"page {row_count}", timer.page.evaluate(load, [path.read_text(), row_count])

    medians = context.measure_medians(measure_once)
    print_result("first export after an install", medians["first export"], medians["baseline"])
    print_result("export", medians["export"], medians["baseline"])
    print_result("export with a table of 100,000 rows", medians["edition"], medians["baseline"])
    print_result("--help", medians["help"], medians["baseline"])
    print(f"  export's peak memory: {medians['export memory']:.0f} MB")
    for name in ("fit", "page"):
        print_result(
            f"{name}: 100,000 rows against 10,000",
            medians[f"{name} 100000"],
            medians[f"{name} 10000"],
        )
    lab, base = (
        (context.output_directory / name).read_bytes() for name in ("lab.html", "baseline.html")
    )
    print_result("size", len(lab) / 1000, len(base) / 1000, "kB")
    print_result(
        "size, gzipped", len(gzip.compress(lab)) / 1000, len(gzip.compress(base)) / 1000, "kB"
    )


def benchmark_notebook(context: BenchmarkContext) -> None:
    with start_hosts(
        context.browser, context.output_directory, context.options.slowdown
    ) as measure:

        def measure_once() -> Measurements:
            yield from context.measure_page_load("baseline", None)
            yield from measure()

        medians = context.measure_medians(measure_once)
    for name, value in medians.items():
        if ":" in name:
            print_result(
                name, value, medians["baseline move" if "move" in name else "baseline usable"]
            )


BENCHMARKS = {
    "opening": benchmark_opening,
    "controls": benchmark_controls,
    "switching": benchmark_switching,
    "actions": benchmark_actions,
    "practice": benchmark_practice,
    "memory": benchmark_memory,
    "commands": benchmark_commands,
    "notebook": benchmark_notebook,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", default=list(BENCHMARKS), help=", ".join(BENCHMARKS))
    parser.add_argument("--runs", type=int, default=7)
    parser.add_argument("--slowdown", type=int, default=1, help="CPU throttling, such as 4")
    parser.add_argument("--only", default="", help="controls: only states whose label has this")
    options = parser.parse_args()
    chromium = os.environ.get("REGRESSION_LAB_BROWSER") or shutil.which("chromium")
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        output_directory = Path(name)
        measure_wall_time([*BASELINE_COMMAND, str(output_directory / "baseline.html")])
        measure_wall_time([*COMMAND, "export", str(output_directory / "lab.html")])
        browser = playwright.chromium.launch(executable_path=chromium)
        print(
            f"Chromium {browser.version}, medians of {options.runs}, slowdown {options.slowdown}×"
        )
        for part in options.parts:
            print(part)
            BENCHMARKS[part](BenchmarkContext(browser, output_directory, options))


if __name__ == "__main__":
    main()
