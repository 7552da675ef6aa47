"""What a student who answers wrongly, or taps carelessly, sees and saves."""

import time
from pathlib import Path

import pytest
from playwright.sync_api import expect

from regression_lab.app.labs import LABS
from support.page import get_centre
from support.student import PHONE, get_lesson_tasks, get_task_card

LESSON = Path(__file__).parents[1] / "support" / "feedback_lesson.toml"
READ_RECORD = "lab.lessonController.progress.getRecord(lab.lessonController.card.task)"
LIST_LIVE_CONTROLS = """[...lab.root.querySelectorAll(`:is(.stage, .above)
    :is(input, select, button, .handle):not(:disabled, [aria-disabled=true])`)]
    .filter((e) => e.checkVisibility() && !e.matches("[data-command=tab], .above button"))
    .map((e) => e.outerHTML)"""


@pytest.fixture(scope="module")
def lesson_page(export):
    return export("--labs", "r2", "--lesson", LESSON)


def choose_option(lab, index=0):
    lab.locator("[data-command=predict]:visible").nth(index).click()


def test_two_different_misses_offer_the_worked_solution_which_is_recorded(open_lab, lesson_page):
    lab = open_lab("r2?task=share", lesson_page, **PHONE)
    expect(lab.locator(".introduction:visible")).to_have_text("We measured 8 students.")
    choose_option(lab)
    box, button = lab.locator("[data-answer]"), lab.locator("[data-command=worked]")
    for text in ("0.75%", "0.75%", "no idea"):
        lab.type(box, text)
        expect(button).to_be_hidden()
    lab.type(box, "0.82")
    expect(lab.locator(".feedback:visible")).to_contain_text("That is R²")
    lab.page.reload()
    assert "shown" not in lab.wait_until_ready("r2").evaluate(READ_RECORD)
    button.tap()
    expect(lab.locator(".worked li:visible")).to_have_text(
        ["Start from 8 points.", "The share is 0.75."]
    )
    lab.type(box, "3/4")
    record = lab.evaluate(READ_RECORD)
    assert (record["done"], record["shown"], record["misses"]) == (True, True, 2)


def test_a_solution_read_after_the_task_is_done_is_not_recorded(open_lab, lesson_page):
    lab = open_lab("r2?task=share", lesson_page)
    choose_option(lab)
    for text in ("1", "2", "75%"):
        lab.type(lab.locator("[data-answer]"), text)
    lab.press("Try again")
    choose_option(lab)
    lab.press("Show solution")
    assert "shown" not in lab.evaluate(READ_RECORD)


def test_nothing_responds_before_a_prediction(open_lab):
    lab = open_lab("fit", as_typed=True)
    initial_mse = lab.get_readout_text("mse")
    lab.locator("[type=range][data-setting=slope]").press("ArrowRight")
    expect(lab.get_readout("mse")).not_to_have_text(initial_mse)
    for key in LABS:
        lab.navigate(key, as_typed=True)
        for task in (task for task in get_lesson_tasks(key) if not task.is_live):
            lab.evaluate(
                "{ lab.lessonController.open(argument); return lab.refresh(); }", task.name
            )
            assert lab.evaluate(LIST_LIVE_CONTROLS) == [], (key, task.name)


def test_a_locked_handle_asks_for_the_prediction_and_moves_after_it(open_lab, lesson_page):
    lab = open_lab("r2?task=negative", lesson_page)
    handle, initial_tilt = lab.locator(".handle:visible").first, lab.get_box_value("tilt")
    lab.drag(handle, 0, 20)
    expect(lab.locator(".toast")).to_have_text("Answer the question first.")
    assert lab.get_box_value("tilt") == initial_tilt
    choose_option(lab)
    expect(lab.locator(".toast")).to_be_empty()
    lab.drag(handle, 0, 20)
    assert lab.get_box_value("tilt") != initial_tilt


def test_closing_a_definition_saves_no_prediction(open_lab, lesson_page):
    lab = open_lab("r2?task=share", lesson_page, **PHONE)
    lab.locator(".glossed:visible").tap()
    option, box = (
        lab.locator(".options button:visible").first,
        lab.locator(".meaning").bounding_box(),
    )
    x, y = get_centre(option)
    assert box["x"] < x < box["x"] + box["width"] and box["y"] < y < box["y"] + box["height"]
    lab.page.touchscreen.tap(x, y)
    expect(lab.locator(".meaning")).to_be_hidden()
    assert lab.evaluate(READ_RECORD) == {}


def test_a_double_tap_on_next_task_saves_no_prediction(open_lab, lesson_page):
    lab = open_lab("r2?task=share&phase=why", lesson_page, **PHONE)
    # Extend the options to wherever the button was, and keep a slow machine within the guard.
    lab.page.add_style_tag(content=".options button { height: 10rem }")
    lab.page.clock.install()
    lab.page.clock.pause_at(time.time() + 30)
    position = get_centre(lab.locator("[data-command=next-task]:visible"))
    for _ in range(2):
        lab.page.touchscreen.tap(*position)
    assert lab.evaluate(READ_RECORD) == {}
    lab.page.clock.run_for(600)
    lab.page.touchscreen.tap(*position)
    assert "predicted" in lab.evaluate(READ_RECORD)


def test_a_finished_task_quotes_the_students_own_number(open_lab, lesson_page):
    lab = open_lab("r2?task=negative", lesson_page)
    choose_option(lab)
    lab.type("tilt", -0.2)
    expected = f"You reached {lab.get_readout_text('r2').replace('-', '−')}."
    expect(lab.locator(".why:visible")).to_have_text(expected)
    other_tab = open_lab("r2?task=negative", lesson_page, context=lab.page.context)
    expect(other_tab.locator(".why:visible")).to_have_text(expected)
    expect(other_tab.locator(".moved-on:visible")).to_have_count(0)
    assert other_tab.get_box_value("tilt") == -0.2


def test_a_copied_link_opens_at_the_same_phase(open_lab, lesson_page):
    lab = open_lab("r2?task=share&projector=1", lesson_page)
    for phase in ("try", "why"):
        lab.page.keyboard.press("PageDown")
        lab.press("Copy link")
        expect(lab.locator(".toast")).to_have_text("Link copied.")
        address = lab.read_clipboard().split("#")[1].removesuffix("&projector=1")
        recipient = open_lab(address, lesson_page)
        expect(recipient.locator("[data-phase]:visible")).to_have_attribute("data-phase", phase)
        assert recipient.evaluate(READ_RECORD) == ({"shown": True} if phase == "why" else {})


def test_a_clicker_leaves_the_built_in_tables_unedited(open_lab):
    task = next(task for task in get_lesson_tasks("data") if task.name == "one-lever")
    lab = open_lab(f"data?task={task.name}&projector=1")
    for _ in range(2):
        lab.page.keyboard.press("PageDown")
    expect(get_task_card(lab, task).locator(".why")).to_be_visible()
    assert lab.evaluate("lab.flushDeferredUpdates().then(() => lab.lessonController.isGoalMet())")
    other_tab = open_lab("data?source=anscombe-4", context=lab.page.context)
    other_tab.expect_readouts(n="11")
    lab.navigate("data?source=anscombe-4").expect_readouts(n="11")


def test_a_tooltip_ends_with_its_scene(open_lab):
    lab = open_lab("diabetes", **PHONE)
    x, y = lab.evaluate("""{
        const figure = lab.figureManager.figures.find(({ size }) => size);
        const { sx, sy } = figure.layers.find((layer) => layer.tips && layer.count).pixels;
        const { left, top } = figure.area.getBoundingClientRect();
        return [left + sx[0], top + sy[0]];
    }""")
    lab.page.touchscreen.tap(x, y)
    expect(lab.locator(".tip")).to_be_visible()
    lab.navigate("diabetes?split=last-20")
    expect(lab.locator(".tip")).to_have_count(0)


def test_prerendered_attributes_do_not_survive_a_patch(open_lab):
    script = (
        """[...lab.root.querySelectorAll("[data-slot] *")].map((e) => e.getAttribute("class"))"""
    )
    lab = open_lab("fit").navigate("solve?step=8")
    assert lab.evaluate(script) == open_lab("solve?step=8").evaluate(script)


def test_code_fits_a_phone(open_lab):
    lab = open_lab("descent", **PHONE)
    lab.press("Show the Python")
    assert lab.measure_overflow("dialog[open] .scroller")[0] == 0
    code = lab.evaluate("lab.program.generate_code(lab.state)")
    assert lab.locator("dialog[open] pre").inner_text() == code


@pytest.mark.parametrize("address", ["fit?reveal=1&squares=1&slope=6&intercept=31", "outliers"])
def test_no_label_is_under_a_handle(open_lab, address):
    distances = open_lab(address, **PHONE).evaluate("""{
        const { layers, handles } = lab.figureManager.figures.find(({ size }) => size);
        return layers.filter(({ kind, count }) => kind === "labels" && count).flatMap(
            ({ pixels: { sx, sy }, glyph }) => sx.flatMap((x, i) => {
                const [anchor, width, height] = [glyph.anchor_.get(i), glyph.swidth[i], glyph.sheight[i]];
                const [left, top] = [x - anchor.x * width, sy[i] - anchor.y * height];
                return [...handles.elements.values()].map(({ position }) => Math.hypot(
                    Math.max(left - position.left, 0, position.left - left - width),
                    Math.max(top - position.top, 0, position.top - top - height)));
            }));
    }""")
    assert min(distances) > 12
