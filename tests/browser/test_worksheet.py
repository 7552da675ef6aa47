"""The PDF that the browser really prints."""

import io
from itertools import cycle

import numpy as np
import pdfplumber
import pytest

from regression_lab.app.labs import LABS
from support.reference import ALL_FEATURES
from support.screenshots import assert_plots_painted
from support.student import solve_task

AXIS_GREY = (0x56, 0x5D, 0x6B)
PHONE = {"viewport": {"width": 360, "height": 640}, "color_scheme": "dark"}
LARGE_WINDOWS = [("", 1920, 950), ("?projector=1", 1024, 768), ("", 960, 700)]
PLOTS = """lab.figureManager.figures.filter(({ element }) => !element.hidden).map(({ title, name }) => {
    const { low, high, ticks, labels } = lab.scene.plots[name].x;
    return { title, number: labels[ticks.findIndex((tick) => tick >= low && tick <= high)] };
})"""


def print_pages(lab):
    return pdfplumber.open(io.BytesIO(lab.page.pdf(format="A4"))).pages


def extract_text(pages):
    return "\n".join(page.extract_text() for page in pages)


def render_pages(pages):
    return [np.array(page.to_image(resolution=60).original.convert("RGB"), int) for page in pages]


def assert_pages_match(pages, others):
    for picture, other in zip(render_pages(pages), render_pages(others), strict=True):
        assert np.abs(picture - other).max() < 30


def crop_plot_image(pages, title):
    for page in pages:
        bold = page.filter(lambda part: "Bold" in part.get("fontname", ""))
        for match in bold.search(title, regex=False):
            box = (match["x0"], match["bottom"] + 10, match["x0"] + 230, match["bottom"] + 160)
            return np.array(page.crop(box).to_image(resolution=100).original.convert("RGB"), int)
    raise AssertionError(f"No plot is called {title}.")


@pytest.mark.parametrize(("key", "window"), list(zip(LABS, cycle(LARGE_WINDOWS))))
def test_a_worksheet_is_the_same_from_every_window(open_lab, key, window):
    mode, width, height = window
    lab = open_lab(key, **PHONE)
    lab.locator("[data-command=tab]:not([hidden])").last.dispatch_event("click")
    pages = print_pages(lab)
    assert_pages_match(
        pages, print_pages(open_lab(key + mode, viewport={"width": width, "height": height}))
    )
    assert extract_text(pages).startswith("Name:")
    grey = [
        letter
        for page in pages
        for letter in page.chars
        if tuple(round(255 * part) for part in letter["non_stroking_color"]) == AXIS_GREY
    ]
    assert min(letter["size"] for letter in grey if letter["text"].isdigit()) >= 7
    for plot in lab.evaluate(PLOTS):
        assert plot["number"] in "".join(letter["text"] for letter in grey)
        pixels = crop_plot_image(pages, plot["title"])
        assert np.median(pixels) > 200
        assert (np.ptp(pixels, axis=2) > 60).sum() + (pixels.max(axis=2) < 60).sum() > 300, plot
    lab.locator("[data-command=tab]").first.dispatch_event("click")
    assert_plots_painted(lab)


def test_the_print_button_gives_the_tasks_and_leaves_the_screen_alone(open_lab):
    lab = open_lab("features", color_scheme="dark", before="print = () => window.asked = true")
    screen, whole_lab = lab.capture_plot("subsets"), print_pages(lab)
    assert "Predict." not in extract_text(whole_lab)
    lab.press("Print a worksheet")
    lab.page.wait_for_function("() => window.asked")
    assert_pages_match(print_pages(lab), print_pages(open_lab("features", as_typed=True)))
    assert lab.wait_for_frame().capture_plot("subsets") == screen
    assert lab.locator(".still, .on-paper").count() == 0
    assert_pages_match(print_pages(lab), whole_lab)


@pytest.mark.parametrize("key", ["fit", "solve"])
def test_a_lesson_prints_its_tasks_and_no_answer(open_lab, key):
    lesson = LABS[key]().get_lesson()
    lab = open_lab(key, as_typed=True)
    blank_pages = print_pages(lab)
    assert "Predict." in extract_text(blank_pages[:1])
    assert "Try." not in extract_text(blank_pages[:1])
    assert "Try." in extract_text(blank_pages[-1:])
    assert [lead for lead, _ in lesson.notes if lead in extract_text(blank_pages)] == []
    solve_task(lab.navigate(f"{key}?task={lesson.tasks[-1].name}"), lesson.tasks[-1])
    assert_pages_match(print_pages(lab), blank_pages)


@pytest.mark.parametrize("address", [f"descent?use={ALL_FEATURES}", "solve?data=study&step=2"])
def test_no_table_is_cut(open_lab, address):
    lab = open_lab(address, viewport={"width": 360, "height": 640})
    text = "".join(extract_text(print_pages(lab)).split())
    rows = lab.locator(".sheet:not([hidden]) .values tr").all_text_contents()
    assert len(rows) >= 10
    assert [row for row in rows[1:] if "".join(row.split()) not in text] == []
