"""Every lab's lesson, as a student and as a lecturer go through it."""

import json
import random

import pytest
from playwright.sync_api import expect

from regression_lab.app.labs import LABS
from support.fuzzing import generate_events
from support.screenshots import assert_figures_shown
from support.student import (
    PHONE,
    apply_solution,
    assert_on_one_screen,
    get_lesson_tasks,
    get_task_card,
    submit_answer,
    submit_prediction,
)

SCREENS = {"phone": PHONE, "laptop": {}}


@pytest.mark.parametrize("screen", SCREENS)
@pytest.mark.parametrize("key", LABS)
def test_every_task_is_solved_on_one_screen(open_lab, key, screen):
    lab = open_lab(key, as_typed=True, reduced_motion="reduce", **SCREENS[screen])
    for done_count, task in enumerate(get_lesson_tasks(key)):
        card = get_task_card(lab, task)
        expect(card.locator("[data-phase=predict]")).to_be_visible()
        assert_on_one_screen(lab, f"{task.name}: predict")
        submit_prediction(lab, task)
        assert_on_one_screen(lab, f"{task.name}: try")
        lab.evaluate("lab.flushDeferredUpdates()")
        expect(lab.locator("[data-task].solved")).to_have_count(done_count)
        apply_solution(lab, task)
        if task.answer:
            submit_answer(lab, task, task.answer.value + 3 * task.answer.tolerance)
            expect(card.locator(".feedback")).not_to_be_empty()
            expect(card.locator(".why")).to_be_hidden()
            submit_answer(lab, task, task.answer.value + 4 * task.answer.tolerance)
            assert_on_one_screen(lab, f"{task.name}: feedback")
            card.locator("[data-command=worked]").click()
            assert_on_one_screen(lab, f"{task.name}: worked solution")
            submit_answer(lab, task, task.answer.format_value())
        expect(card.locator("[data-phase=why]")).to_contain_text("as you predicted")
        expect(card.locator(".why")).to_be_visible()
        expect(lab.locator("[data-task].solved")).to_have_count(done_count + 1)
        assert_on_one_screen(lab, f"{task.name}: why")
        assert_figures_shown(lab)
        card.locator("[data-command=next-task]").click()
    expect(lab.page.get_by_role("heading", name="What to notice")).to_be_visible()
    lab.page.reload()
    expect(lab.wait_until_ready(key).locator(".progress")).to_have_text(
        f"{done_count + 1} of {done_count + 1} done"
    )


@pytest.mark.parametrize("key", LABS)
def test_a_clicker_goes_through_a_lesson_and_nothing_is_cut_off(open_lab, key):
    lab = open_lab(f"{key}?projector=1", as_typed=True, viewport={"width": 1024, "height": 768})
    for task in get_lesson_tasks(key):
        for phase in ("predict", "try", "why"):
            expect(get_task_card(lab, task).locator(f"[data-phase={phase}]")).to_be_visible()
            assert_on_one_screen(lab, f"{task.name}: {phase}")
            assert lab.measure_overflow() == [0, 0]
            if phase == "why" and task.until:
                assert lab.evaluate("lab.lessonController.isGoalMet()"), (
                    "the picture shows what is explained"
                )
            lab.page.keyboard.press("PageDown")
    expect(lab.locator(".notice")).to_be_in_viewport(ratio=1)
    expect(lab.locator(".solved")).to_have_count(0)
    lab.page.keyboard.press("PageUp")
    expect(get_task_card(lab, task).locator(".why")).to_be_visible()


@pytest.mark.parametrize("key", LABS)
@pytest.mark.parametrize("where", ["in Explore", "before predicting"])
def test_exploring_solves_nothing(open_lab, key, where):
    lab = open_lab(key, as_typed=where != "in Explore", reduced_motion="reduce")
    (markup, plan), rng = LABS[key]().build(), random.Random(key)
    send_script = (
        "{ lab.send(argument); return lab.refresh().then(() => lab.flushDeferredUpdates()); }"
    )
    for _ in range(20):
        scene, settings = json.loads(
            lab.evaluate("JSON.stringify([lab.scene, lab.state.settings])")
        )
        events = generate_events(markup, plan, scene, settings, rng)
        lab.evaluate(
            send_script, rng.choice([event for event in events if event.get("name") != "save"])
        )
    for task in get_lesson_tasks(key):  # even each task's exact solution state
        lab.evaluate(
            "lab.set(argument).then(() => lab.flushDeferredUpdates())", task.start | task.solution
        )
    expect(lab.locator(".solved")).to_have_count(0)
    assert "questions" not in lab.page.evaluate("JSON.stringify(localStorage)")  # no task record


@pytest.mark.parametrize(
    ("key", "name", "slot"),
    [
        ("curves", "choose", "test-mse"),
        ("penalty", "choose", "test-mse"),
        ("chance", "formula", "t"),
    ],
)
def test_a_screen_reader_is_not_told_what_a_task_hides(open_lab, key, name, slot):
    lab = open_lab(f"{key}?task={name}")
    submit_prediction(lab, next(task for task in get_lesson_tasks(key) if task.name == name))
    hidden = lab.evaluate("lab.flushDeferredUpdates().then(() => lab.scene.slots[argument])", slot)
    expect(lab.locator(".announcer")).not_to_be_empty()
    assert hidden not in lab.locator("[data-lab]").aria_snapshot()
    lab.locator("[data-plot]:visible [data-command=table]").click()
    assert hidden not in lab.locator("dialog[open] p").first.inner_text()
    lab.press("Close")
    lab.press("Explore")
    expect(lab.locator(".announcer")).to_contain_text(hidden)


def test_a_phone_keeps_the_steps_on_one_line_with_the_current_one_visible(open_lab):
    lab = open_lab("chance?task=bands", **PHONE | {"viewport": {"width": 320, "height": 640}})
    steps = lab.locator(".steps button")
    assert len({step.bounding_box()["y"] for step in steps.all()}) == 1
    for step in steps.last, steps.first:
        expect(lab.locator("[aria-current=step]")).to_be_in_viewport(ratio=1)
        step.tap()
