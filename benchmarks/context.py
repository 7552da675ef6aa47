"""The context and helpers that all benchmarks share."""

import argparse
import random
from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from statistics import median

from page_timing import open_page
from playwright.sync_api import Browser

type Measurements = Iterator[tuple[str, float]]


@dataclass
class BenchmarkContext:
    browser: Browser
    output_directory: Path
    options: argparse.Namespace

    def build_url(self, address: str | None) -> str:
        if address is None:
            return (self.output_directory / "baseline.html").as_uri()
        return f"{(self.output_directory / 'lab.html').as_uri()}#{address}"

    def measure_medians(self, measure_once: Callable[[], Measurements]) -> dict[str, float]:
        samples = defaultdict(list)
        for _ in range(self.options.runs):
            for name, value in measure_once():
                samples[name].append(value)
        return {name: median(values) for name, values in samples.items()}

    def measure_page_load(self, label: str, address: str | None) -> Measurements:
        with open_page(self.browser, self.build_url(address), self.options.slowdown) as timer:
            yield f"{label} usable", timer.usable
            yield f"{label} paint", timer.page.evaluate("probe.getFirstPaintTime()")
            track = timer.page.locator(".noUi-base" if address is None else "[type=range]").first
            yield f"{label} move", timer.measure_slider(track)


def generate_csv(row_count: int) -> str:
    rng = random.Random(row_count)
    xs = [rng.uniform(0, 50) for _ in range(row_count)]
    return "x,y\n" + "".join(f"{x:.3f},{3 * x + rng.gauss(0, 20):.3f}\n" for x in xs)


def print_result(name: str, value: float, baseline: float, unit: str = "ms") -> None:
    print(
        f"  {name:<62} {value / baseline:5.2f}×  {value:8.1f} / {baseline:.1f} {unit}", flush=True
    )
