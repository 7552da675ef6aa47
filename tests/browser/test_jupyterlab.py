"""The labs in a real JupyterLab: one server, one notebook and one kernel for all these tests."""

import pytest
from playwright.sync_api import expect

from support.hosts import Notebook, open_local_page, run_jupyterlab, wait_for_sync
from support.page import get_centre

SETUP = """
import panel as pn
from regression_lab.app.labs import DataLab, FitLab

pn.extension(inline=True)
lab, data, other = FitLab(slope=5), DataLab(), DataLab()
slopes = []
lab.param.watch(lambda event: slopes.append(event.new), "slope");
"""
CELLS = [SETUP, "lab", "lab", "pn.widgets.FloatSlider.from_param(lab.param.slope)", "data", "other"]
FIRST, SECOND, SLIDER, DATA, OTHER = range(1, 6)


@pytest.fixture(scope="module")
def notebook(chromium, tmp_path_factory):
    with (
        run_jupyterlab(tmp_path_factory.mktemp("jupyter"), CELLS) as url,
        open_local_page(chromium) as page,
    ):
        notebook = Notebook(page, url)
        for index in (0, FIRST, SECOND, DATA):
            notebook.run(index)
        yield notebook


def drag_slowly(lab, dy):
    """Drag the right handle by `dy` pixels, slowly enough for many round trips to the kernel."""
    lab.get_handle("right").scroll_into_view_if_needed()
    x, y = get_centre(lab.get_handle("right"))
    lab.page.mouse.move(x, y)
    lab.page.mouse.down()
    for step in range(1, 21):
        lab.page.mouse.move(x, y + dy * step / 20)
        lab.wait_for_frame()
    lab.page.mouse.up()
    wait_for_sync(lab)


def test_two_views_settle_where_the_drag_ended(notebook):
    second, first = notebook.get_lab(SECOND), notebook.get_lab(FIRST)
    notebook.evaluate_python("[lab.param.update(slope=5, intercept=30) and 0, slopes.clear()]")
    first.expect_readouts(mse="137.75")
    drag_slowly(first, 100)
    slope = first.get_box_value("slope")
    assert slope < 4
    expect(second.get_box("slope")).to_have_value(first.get_box("slope").input_value())
    wait_for_sync(second)
    slopes = notebook.evaluate_python("slopes")
    assert len(slopes) > 1
    assert slopes == sorted(slopes, reverse=True), "an old value came back"
    assert slopes[-1] == slope == notebook.evaluate_python("lab.slope")


def test_a_widget_in_another_cell_follows_a_drag(notebook):
    slider = notebook.run(SLIDER)
    lab = notebook.get_lab(FIRST)
    drag_slowly(lab, -60)
    slope = lab.get_box_value("slope")
    slider.scroll_into_view_if_needed()
    expect(slider).to_contain_text(f"Slope: {slope:g}")
    slider.locator(".noUi-handle").press("Home")
    expect(lab.get_box("slope")).to_have_value("-5")


def test_keys_reach_the_lab_and_not_the_notebook(notebook):
    lab = notebook.get_lab(FIRST)
    lab.type("slope", 5)
    lab.type("intercept", 12)
    wait_for_sync(lab)
    assert notebook.evaluate_python("lab.intercept") == 12
    lab.get_handle("middle").focus()
    for key in ["ArrowUp", "ArrowUp", "d", "d", "b"]:
        lab.page.keyboard.press(key)
    wait_for_sync(lab)
    assert notebook.evaluate_python("lab.intercept") == lab.get_box_value("intercept") > 12
    assert notebook.page.evaluate("jupyterapp.shell.currentWidget.model.cells.length") == len(CELLS)


def test_the_lesson_and_the_dialogs_work(notebook):
    lab = notebook.get_lab(FIRST)
    lab.locator("[data-command=python]").click()
    expect(lab.locator("dialog[open]")).to_contain_text("import numpy")
    lab.page.keyboard.press("Escape")
    expect(lab.locator("dialog[open]")).to_have_count(0)
    lab.locator("[data-command=lesson]:visible").click()
    lab.locator("[data-command=predict]:visible").first.press("Enter")
    expect(lab.locator("[data-phase=try]:visible")).to_be_visible()
    wait_for_sync(lab)
    task = lab.evaluate("lab.lessonController.card.task")
    notebook.evaluate_python(f"lab.param.update({task['solution']!r}) and 0")
    expect(lab.locator(f"[data-task={task['name']}]")).to_contain_class("solved")
    term = lab.locator(".glossed:visible").first
    term.hover()
    above, below = term.bounding_box(), lab.locator(".meaning").bounding_box()
    max_x = lab.page.viewport_size["width"] - below["width"] - 8  # it stays inside the window
    assert below["x"] == pytest.approx(min(above["x"], max_x), abs=1)
    assert below["y"] == pytest.approx(above["y"] + above["height"], abs=10)
    lab.locator("[data-command=explore]:visible").first.click()
    lab.type("slope", "steep")
    expect(lab.locator(".toast")).to_be_in_viewport()


def test_a_table_reaches_python_and_no_storage(notebook):
    lab = notebook.get_lab(DATA)
    lab.locator("[data-command=paste]").click()
    lab.page.keyboard.type("a,b\n1,2\n2,5\n3,5")
    lab.locator("[data-command=use-text]").press("Enter")
    lab.expect_readouts(n="3")
    wait_for_sync(lab)
    assert notebook.evaluate_python("data.frame.to_dict('list')") == {
        "a": [1, 2, 3],
        "b": [2, 5, 5],
    }

    # As one message, this would be over the 10 MB that Jupyter's server allows.
    rows = "".join(f"{x},{3 * x + 1},{'🙂é' * 300}\n" for x in range(2000))
    lab.open_file(f"secret,score,note\n{rows}")
    lab.expect_readouts(n="2000")
    wait_for_sync(lab)
    assert notebook.evaluate_python("data.scene()['slots']['n']") == "2000"
    assert notebook.evaluate_python("data.facts['best_slope']") == pytest.approx(3)
    assert "secret" in notebook.evaluate_python("data.python()")
    assert notebook.evaluate_python("list(data.frame['note'].unique())") == ["🙂é" * 300]

    lab.evaluate("lab.flushDeferredUpdates()")
    assert "secret" not in lab.page.evaluate("JSON.stringify([localStorage, sessionStorage])")
    notebook.run(OTHER)
    notebook.get_lab(OTHER).expect_readouts(n=notebook.evaluate_python("str(DataLab().facts['n'])"))
    notebook.run(DATA)
    notebook.get_lab(DATA).expect_readouts(n="2000")
