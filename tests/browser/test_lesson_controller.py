"""The lesson controller's behaviour, tested on the R² lab."""

import re

import pytest
from playwright.sync_api import expect

from regression_lab.app.labs import LABS
from regression_lab.app.lessons.reading import load_glossary
from support.student import (
    PHONE,
    get_lesson_tasks,
    get_task_card,
    solve_task,
    submit_answer,
    submit_prediction,
)

TASKS = get_lesson_tasks("r2")
NEGATIVE_TASK = next(task for task in TASKS if task.name == "negative")
TYPED_TASK = next(task for task in TASKS if task.answer)
STORAGE_NAMESPACE = "regression-lab/1/9781017a6928"
BLOCK_STORAGE = """for (const name of ["localStorage", "sessionStorage"]) {
    Object.defineProperty(window, name, { get() { throw new DOMException("no", "SecurityError"); } });
}"""


def assert_done_count(lab, count):
    expect(lab.locator(".notice .progress")).to_have_text(f"{count} of {len(TASKS)} done")


def test_addresses_choose_between_the_lesson_and_explore(open_lab):
    first = {f"{STORAGE_NAMESPACE}/r2/{TASKS[0].name}": '{"done":true}'}
    lab = open_lab("home", stored={"localStorage": first})
    for address, task in [("r2", TASKS[1]), ("r2?projector=1", TASKS[1]), ("r2?task=no", TASKS[1])]:
        expect(
            get_task_card(lab.navigate("home").navigate(address, as_typed=True), task)
        ).to_be_visible()
    lab.navigate("r2?task=negative")
    assert lab.get_box_value("tilt") == NEGATIVE_TASK.start.get("tilt", 0.5)
    for address, tilt in [("r2?tilt=2", 2), ("r2?tab=totals", 0.5)]:
        expect(lab.navigate(address).locator(".guide")).to_be_hidden()
        assert lab.get_box_value("tilt") == tilt


def test_a_link_into_a_solved_state_is_not_the_students_action(open_lab):
    lab = open_lab("r2?task=negative&tilt=-1")
    submit_prediction(lab, NEGATIVE_TASK)
    lab.evaluate("lab.flushDeferredUpdates()")
    assert_done_count(lab, 0)
    lab.type("tilt", -0.4)
    assert_done_count(lab, 1)


def test_only_the_current_task_is_met(open_lab):
    lab = open_lab("r2?task=negative")
    submit_prediction(lab, NEGATIVE_TASK)
    lab.locator(f'[data-command=task][value="{TYPED_TASK.name}"]').click()
    submit_prediction(lab, TYPED_TASK)
    lab.type("tilt", -1)
    lab.evaluate("lab.flushDeferredUpdates()")
    assert_done_count(lab, 0)


def test_explore_keeps_the_state_and_cannot_meet_the_task(open_lab):
    lab = open_lab("r2?task=negative")
    submit_prediction(lab, NEGATIVE_TASK)
    lab.type("tilt", 0.1)
    lab.press("Explore")
    expect(lab.locator("[data-plot]:visible")).to_have_count(
        len(LABS["r2"]().build_view().get_plots())
    )
    expect(lab.page).to_have_url(re.compile(r"#r2\?tilt=0.1"))
    lab.type("tilt", -1)
    lab.press("Lesson")
    expect(get_task_card(lab, NEGATIVE_TASK).locator("[data-phase=try]")).to_be_visible()
    assert lab.wait_for_frame().get_box_value("tilt") == 0.1
    assert_done_count(lab, 0)


def test_a_near_miss_says_what_is_missing_and_the_why_quotes_the_students_number(open_lab):
    lab, wrong = open_lab("r2?task=negative"), NEGATIVE_TASK.predict.options[-1]
    card = get_task_card(lab, NEGATIVE_TASK)
    submit_prediction(lab, NEGATIVE_TASK, wrong)
    lab.type("tilt", 0.02)
    expect(card.locator(".feedback")).not_to_be_empty()
    lab.type("tilt", -0.3)
    expect(card.locator(".verdict")).to_contain_text(f"not “{wrong}”")
    reached = lab.get_readout_text("r2").replace("-", "−")
    expect(card.locator(".why")).to_contain_text(reached)
    lab.type("tilt", 1)
    expect(card.locator(".moved-on")).to_be_visible()
    expect(card.locator(".why")).to_contain_text(reached)


def test_the_card_does_not_change_while_a_slider_is_held(open_lab):
    lab = open_lab("r2?task=negative")
    submit_prediction(lab, NEGATIVE_TASK)
    lab.start_drag(lab.locator("[type=range]"), -400, 0)
    lab.evaluate("lab.flushDeferredUpdates()")
    assert_done_count(lab, 0)
    lab.page.mouse.up()
    assert_done_count(lab, 1)


def test_a_task_can_be_tried_again_and_keeps_its_tick(open_lab):
    lab = open_lab("r2?task=negative")
    initial_tilt = lab.get_box_value("tilt")
    solve_task(lab, NEGATIVE_TASK, NEGATIVE_TASK.predict.options[-1])
    lab.press("Try again")
    assert lab.wait_for_frame().get_box_value("tilt") == initial_tilt
    assert_done_count(lab, 1)
    solve_task(lab, NEGATIVE_TASK)
    expect(get_task_card(lab, NEGATIVE_TASK).locator(".verdict")).to_contain_text(
        "as you predicted"
    )


def test_a_typed_answer_survives_a_reload_and_may_have_its_unit(open_lab):
    lab = open_lab(f"r2?task={TYPED_TASK.name}")
    submit_prediction(lab, TYPED_TASK)
    get_task_card(lab, TYPED_TASK).locator("[data-answer]").fill("half typed")
    lab.page.reload()
    expect(
        get_task_card(lab.wait_until_ready("r2"), TYPED_TASK).locator("[data-answer]")
    ).to_have_value("half typed")
    submit_answer(lab, TYPED_TASK, f"{TYPED_TASK.answer.format_value()} marks")
    assert_done_count(lab, 1)


def test_a_reload_keeps_the_explanation_of_a_task_met_by_a_drag(open_lab):
    lab = open_lab("r2?task=negative")
    submit_prediction(lab, NEGATIVE_TASK)
    lab.start_drag(lab.locator("[type=range]"), -400, 0)
    lab.evaluate("lab.flushDeferredUpdates()")
    lab.page.mouse.up()
    assert_done_count(lab, 1)
    lab.page.reload()
    expect(get_task_card(lab.wait_until_ready("r2"), NEGATIVE_TASK).locator(".why")).to_be_visible()


def test_back_gives_the_task_that_was_left(open_lab):
    lab = open_lab("r2", as_typed=True)
    lab.locator("[data-command=task][value=negative]").click()
    submit_prediction(lab, NEGATIVE_TASK)
    lab.type("tilt", 0.3)
    lab.choose_lab("fit").page.go_back()
    expect(
        get_task_card(lab.wait_until_ready("r2"), NEGATIVE_TASK).locator("[data-phase=try]")
    ).to_be_visible()
    assert lab.get_box_value("tilt") == 0.3


@pytest.mark.parametrize("action", ["tap", "focus"])
def test_a_term_shows_its_meaning(open_lab, action):
    lab = open_lab("r2?task=summary", **PHONE)
    term = lab.locator(".glossed:visible").first
    getattr(term, action)()
    expect(lab.locator(".meaning")).to_have_text(load_glossary()[term.get_attribute("data-term")])
    expect(lab.locator(".meaning")).to_be_in_viewport(ratio=1)
    term.press("Escape")
    expect(lab.locator(".meaning")).to_be_hidden()


def test_the_home_page_shows_progress_and_where_to_go_on(open_lab):
    lab = open_lab("home")
    expect(lab.locator(".onward")).to_have_attribute("href", "#fit")
    solve_task(lab.navigate("r2?task=negative"), NEGATIVE_TASK)
    lab.navigate("home").page.reload()
    card = lab.wait_until_ready("home").locator("main [data-opens-lab=r2]")
    expect(card).to_contain_text(f"1 of {len(TASKS)} done")
    lab.page.get_by_role("link", name="Go on").click()
    expect(
        get_task_card(lab.wait_until_ready("r2"), next(t for t in TASKS if t is not NEGATIVE_TASK))
    ).to_be_visible()


def test_a_phone_has_a_one_line_header_with_a_menu(open_lab):
    lab = open_lab("r2", as_typed=True, **PHONE)
    assert lab.locator("body > header").bounding_box()["height"] <= 48
    expect(lab.locator("nav")).to_be_hidden()
    lab.locator("[data-command=menu]").tap()
    lab.locator("nav a").first.tap()
    expect(lab.wait_until_ready("fit").locator("nav")).to_be_hidden()


def test_a_clicker_moves_on_to_the_next_lab_and_back(open_lab):
    lab = open_lab("fit?task=summary&projector=1")
    lab.page.keyboard.press("PageDown")
    expect(
        get_task_card(lab.wait_until_ready("outliers"), get_lesson_tasks("outliers")[0])
    ).to_be_visible()
    lab.page.keyboard.press("PageUp")
    expect(lab.wait_until_ready("fit").locator(".notice")).to_be_visible()


def test_a_tick_is_drawn_as_a_tick(open_lab):
    lab = open_lab("r2?task=negative")
    solve_task(lab, NEGATIVE_TASK)
    assert (
        lab.locator(".steps .solved").evaluate("e => getComputedStyle(e, '::after').content")
        == '"✓"'
    )


def test_the_summary_opens_while_a_user_table_is_shown(open_lab):
    done_records = {
        f"{STORAGE_NAMESPACE}/data/{task.name}": '{"done":true}'
        for task in get_lesson_tasks("data")
    }
    lab = open_lab("data", stored={"localStorage": done_records})
    lab.open_file("a,b\n1,2\n3,5\n4,4")
    lab.press("Lesson")
    lab.evaluate("lab.refresh().then(() => lab.flushDeferredUpdates())")
    expect(lab.locator(".guide")).to_be_visible()
    lab.press("Explore")
    lab.expect_readouts(n="3")


def test_progress_stays_with_its_edition(open_lab, export):
    lab = open_lab("r2?task=negative")
    solve_task(lab, NEGATIVE_TASK)
    assert_done_count(
        open_lab("r2", export("--title", "Other", "--labs", "r2"), context=lab.page.context), 0
    )
    lab.page.reload()
    assert_done_count(lab.wait_until_ready("r2"), 1)


def test_the_labs_work_where_storage_is_blocked(open_lab):
    lab = open_lab("r2?task=negative", before=BLOCK_STORAGE)
    solve_task(lab, NEGATIVE_TASK)
    expect(lab.navigate("home").locator("main [data-opens-lab=r2]")).to_contain_text("1 of")
    lab.navigate("data").press("Remove")
    lab.expect_readouts(n="19")
    expect(lab.get_slot("reload-warning")).to_contain_text("cannot keep your work")


def test_clearing_progress_can_be_undone(open_lab):
    lab = open_lab("r2?task=negative")
    solve_task(lab, NEGATIVE_TASK)
    lab.press("What to notice")
    expect(lab.page.get_by_text("Undo clearing")).to_be_hidden()
    lab.press("Clear progress")
    lab.press("Clear progress")
    assert_done_count(lab, 0)
    lab.press("Undo clearing")
    lab.navigate("r2?task=negative").page.reload()
    expect(
        get_task_card(lab.wait_until_ready("r2"), NEGATIVE_TASK).locator(".verdict")
    ).to_contain_text("as you")


def test_only_corrupt_progress_values_are_discarded(open_lab):
    values = ['{"predicted":99,"done":true}', '{"predicted":-1,"done":"no","typed":7}', '"a"', "{"]
    stored = {f"{STORAGE_NAMESPACE}/r2/{task.name}": value for task, value in zip(TASKS, values)}
    lab = open_lab(f"r2?task={TASKS[0].name}", stored={"localStorage": stored})
    assert_done_count(lab, 1)
    expect(get_task_card(lab, TASKS[0]).locator(".verdict")).to_have_text(
        re.compile("^The answer is “[^“]*”.$")
    )
    lab.navigate("r2", as_typed=True)
    expect(get_task_card(lab, TASKS[1]).locator("[data-phase=predict]")).to_be_visible()
