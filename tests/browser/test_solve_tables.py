import re

import pytest
from playwright.sync_api import expect

from support.student import PHONE, get_lesson_tasks, submit_prediction


def test_edits_to_every_table_survive_switching_a_reload_and_back(open_lab):
    lab = open_lab("solve?data=five&ys=7")

    def select_table_and_get_y_input(table):
        lab.page.get_by_role("radio", name=table).check()
        lab.wait_for_frame()
        return lab.locator("[data-edit=ys]").first

    lab.type(select_table_and_get_y_input("Houses"), "-2.5")
    lab.type(select_table_and_get_y_input("Study"), "11")
    lab.page.wait_for_url("**ys=11*")
    lab.page.reload()
    lab.wait_until_ready("solve").navigate("fit").page.go_back()
    lab.wait_until_ready("solve")
    for table, y in {"Five points": "7", "Houses": "-2.5", "Study": "11"}.items():
        expect(select_table_and_get_y_input(table)).to_have_value(y)


def get_y_axis_end(lab):
    return lab.wait_for_frame().evaluate(
        "lab.figureManager.figures[0].axes.coordinates.y_source.end"
    )


def is_prediction_in_range(lab):
    expect(lab.get_handle("ask")).not_to_have_class(re.compile("off-scale"))
    return get_y_axis_end(lab) > float(lab.get_readout_text("prediction"))


def test_the_axis_is_frozen_during_a_drag_and_then_grows(open_lab):
    lab = open_lab("solve?step=2")
    before, box = get_y_axis_end(lab), lab.get_handle("1").bounding_box()
    lab.start_drag(lab.get_handle("1"), 0, -100)
    assert get_y_axis_end(lab) == before < float(lab.get_readout_text("prediction"))
    assert abs(lab.get_handle("1").bounding_box()["y"] - (box["y"] - 100)) < 6
    lab.page.mouse.up()
    assert is_prediction_in_range(lab)


@pytest.mark.parametrize("focus_leaves", [False, True])
def test_the_axis_is_frozen_while_a_key_is_held_and_then_grows(open_lab, focus_leaves):
    lab = open_lab("solve?step=2")
    before = get_y_axis_end(lab)
    lab.get_handle("1").focus()
    for _ in range(12):
        lab.page.keyboard.down("ArrowUp")
    assert get_y_axis_end(lab) == before < float(lab.get_readout_text("prediction"))
    if focus_leaves:
        lab.get_box("ask").focus()
    lab.page.keyboard.up("ArrowUp")
    assert is_prediction_in_range(lab)


def test_a_task_on_a_phone_shows_every_step_whole(open_lab):
    lab, task = open_lab("solve?task=means", **PHONE), get_lesson_tasks("solve")[0]
    submit_prediction(lab, task)
    lab.press("The steps")
    for step in range(1, 9):
        expect(lab.get_slot("count")).to_have_text(f"{step} of 8")
        assert (
            lab.measure_overflow(".sheet .scroller") == lab.measure_overflow(".sheet") == [0, 0]
        ), step
        if step < 8:
            lab.press("Next →")


@pytest.mark.parametrize("size", [(360, 640), (740, 360)])
def test_a_phone_shows_each_step_whole(open_lab, size):
    lab = open_lab("solve?data=study&step=1", viewport=dict(zip(["width", "height"], size)))
    for step in range(1, 9):
        assert lab.navigate(f"solve?data=study&step={step}").get_slot("step").is_visible()
        assert (
            lab.measure_overflow(".sheet .scroller") == lab.measure_overflow(".sheet") == [0, 0]
        ), step
