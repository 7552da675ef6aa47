"""Measurements on one page in Chromium."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from playwright.sync_api import Browser, CDPSession, Locator, Page

MOVE_COUNT = 60
CLICK_COUNT = 20
FRAME_SECONDS = 1 / 60


@dataclass
class PageTimer:
    page: Page
    devtools: CDPSession
    usable: float  # milliseconds from navigation

    def get_metrics(self) -> dict[str, float]:
        metrics = self.devtools.send("Performance.getMetrics")["metrics"]
        return {metric["name"]: metric["value"] for metric in metrics}

    def measure_steps(self, count: int, step: Callable[[int], object]) -> float:
        """Return the main-thread milliseconds per `step`, over `count` steps one frame apart."""
        before = self.get_metrics()
        for index in range(count):
            step(index)
            time.sleep(FRAME_SECONDS)
        time.sleep(2 * FRAME_SECONDS)
        after = self.get_metrics()
        deltas = {name: after[name] - before[name] for name in after}
        return 1000 * (deltas["TaskDuration"] - deltas["DevToolsCommandDuration"]) / count

    def measure_drag(self, start: tuple[float, float], stride: tuple[float, float]) -> float:
        mouse = self.page.mouse
        mouse.move(*start)
        mouse.down()
        time.sleep(0.2)
        initial_readouts = self.read_readouts()
        step_time = self.measure_steps(
            MOVE_COUNT,
            lambda i: mouse.move(start[0] + stride[0] * (i + 1), start[1] + stride[1] * (i + 1)),
        )
        if self.read_readouts() == initial_readouts:
            raise RuntimeError(f"the drag from {start} changed nothing on {self.page.url}")
        mouse.up()
        return step_time

    def measure_slider(self, track: Locator) -> float:
        """Measure a drag over the middle 70% of `track`, from the baseline's thumb position."""
        x, y, width, height = get_bounding_box(track)
        return self.measure_drag((x + 0.15 * width, y + height / 2), (0.7 * width / MOVE_COUNT, 0))

    def measure_handle_drag(self, handle: Locator) -> float:
        """Measure a drag of `handle` towards the centre of its plot, two pixels per step."""
        x, y, width, height = get_bounding_box(handle)
        left, top, plot_width, plot_height = get_bounding_box(handle.locator(".."))
        dx = 2 if x < left + plot_width / 2 else -2
        dy = 2 if y < top + plot_height / 2 else -2
        return self.measure_drag((x + width / 2, y + height / 2), (dx, dy))

    def measure_clicks(self, targets: list[Locator]) -> float:
        """Measure clicks that cycle through `targets`."""
        centres = [(x + w / 2, y + h / 2) for x, y, w, h in map(get_bounding_box, targets)]
        return self.measure_steps(
            CLICK_COUNT, lambda i: self.page.mouse.click(*centres[i % len(centres)])
        )

    def read_readouts(self) -> list[str]:
        """Return the readouts, and the styles of the plane's handles, which change no readout."""
        handle_styles = self.page.locator(".turns .handle").evaluate_all(
            "all => all.map(e => e.style.cssText)"
        )
        return (
            handle_styles
            + self.page.locator(".side, .bk-panel-models-markup-HTML div").all_inner_texts()
        )

    def measure_heap_megabytes(self) -> float:
        self.devtools.send("HeapProfiler.collectGarbage")
        return self.get_metrics()["JSHeapUsedSize"] / 1e6


def get_bounding_box(locator: Locator) -> tuple[float, float, float, float]:
    box = locator.bounding_box()
    if box is None:
        raise RuntimeError(f"{locator} is not on screen")
    return box["x"], box["y"], box["width"], box["height"]


@contextmanager
def open_blank_page(
    browser: Browser, probe: str, slowdown: int, *, offline: bool
) -> Iterator[PageTimer]:
    """Open a page with metrics enabled. The script `probe` runs before the page's scripts."""
    with browser.new_context(viewport={"width": 1366, "height": 768}, offline=offline) as context:
        page = context.new_page()
        page.add_init_script(path=Path(__file__).with_name(probe))
        devtools = context.new_cdp_session(page)
        devtools.send("Performance.enable", {"timeDomain": "threadTicks"})
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
        time.sleep(0.3)  # the new renderer finishes starting
        yield PageTimer(page, devtools, 0)


@contextmanager
def open_page(browser: Browser, url: str, slowdown: int = 1) -> Iterator[PageTimer]:
    with open_blank_page(browser, "probe.js", slowdown, offline=True) as timer:
        timer.page.goto(url, wait_until="commit")
        timer.usable = timer.page.evaluate("probe.usable")
        time.sleep(0.4 * slowdown)
        yield timer
