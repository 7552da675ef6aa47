"""Benchmarks of the `fit` lab in Explore, hosted by Panel's server and by JupyterLab."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from context import Measurements
from page_timing import PageTimer, open_blank_page
from playwright.sync_api import Browser

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from support.hosts import Notebook, run_jupyterlab, run_server

SITE_ARGUMENTS = ["-m", "regression_lab.app.cli", "panel", "--port", "0", "--no-browser"]
SINGLE_LAB_SCRIPT = """
from regression_lab.app.labs import FitLab
from regression_lab.app.server.panel import open_panel_server

FitLab().__panel__()  # as an earlier visitor would have
server, url = open_panel_server("127.0.0.1", 0, lambda: FitLab().__panel__())
server.start()
print(url)
server.io_loop.start()
"""
CELLS = [
    "import panel as pn\nfrom regression_lab.app.labs import FitLab\npn.extension(inline=True)",
    "FitLab()",
]


def _measure_host(
    host: str, timer: PageTimer, times: dict[str, float], slowdown: int
) -> Measurements:
    yield f"{host}: until usable", times["usable"]
    yield f"{host}: until Python answers", times["linked"]
    track = timer.page.locator("[data-lab] [type=range]").first
    track.scroll_into_view_if_needed()
    time.sleep(0.4 * slowdown)
    yield f"{host}: work per move", timer.measure_slider(track)


@contextmanager
def start_hosts(
    browser: Browser, directory: Path, slowdown: int
) -> Iterator[Callable[[], Measurements]]:
    """Start the servers, and yield a function that measures each of them once."""
    with ExitStack() as stack:
        site_server = stack.enter_context(run_server(*SITE_ARGUMENTS))
        lab_server = stack.enter_context(run_server("-c", SINGLE_LAB_SCRIPT))
        pages = {
            "the site on Panel's server": f"{site_server.url}#fit?tab=",
            "one lab on Panel's server": lab_server.url,
        }
        notebook_url = stack.enter_context(run_jupyterlab(directory, CELLS))

        def measure() -> Measurements:
            for host, url in pages.items():
                with open_blank_page(browser, "hosted_probe.js", slowdown, offline=False) as timer:
                    timer.page.goto(url, wait_until="commit")
                    yield from _measure_host(host, timer, timer.page.evaluate("firstLab"), slowdown)
            with open_blank_page(browser, "hosted_probe.js", slowdown, offline=False) as timer:
                notebook = Notebook(timer.page, notebook_url)
                notebook.run(0)
                timer.page.wait_for_function("window.Bokeh?.Panel")
                time.sleep(1)
                timer.page.evaluate(
                    "() => { window.firstLab = measureNextLab(performance.now()); }"
                )
                notebook.run(1)
                yield from _measure_host(
                    "JupyterLab", timer, timer.page.evaluate("firstLab"), slowdown
                )

        yield measure
