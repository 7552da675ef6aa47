"""Mouse, keyboard and touch."""

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score

from regression_lab.app.labs import LABS
from support.page import get_centre
from support.reference import HOURS, MARKS, fit_reference_line

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}


def assert_scores_match(lab):
    predicted = lab.get_box_value("slope") * HOURS + lab.get_box_value("intercept")
    lab.assert_readouts_match(
        mae=mean_absolute_error(MARKS, predicted), mse=mean_squared_error(MARKS, predicted)
    )


@pytest.mark.parametrize(
    "target", ["[type=range] >> nth=0", "[data-handle=right]", "[data-handle=bowl]"]
)
def test_everything_follows_during_a_drag(open_lab, target):
    lab = open_lab("fit")
    before, picture = lab.get_readout_text("mse"), lab.capture_plot("line")
    lab.start_drag(lab.locator(target), 40, -60 * ("handle" in target))
    assert lab.get_readout_text("mse") != before
    assert lab.capture_plot("line") != picture
    assert_scores_match(lab)


def test_a_handle_stays_under_the_pointer_and_the_other_end_stays_put(open_lab):
    lab = open_lab("fit")
    left, right = get_centre(lab.get_handle("left")), get_centre(lab.get_handle("right"))
    lab.start_drag(lab.get_handle("right"), 0, -120)
    assert get_centre(lab.get_handle("right")) == pytest.approx((right[0], right[1] - 120), abs=4)
    assert get_centre(lab.get_handle("left")) == pytest.approx(left, abs=4)


def test_the_keyboard_reaches_both_optima(open_lab):
    lab = open_lab("fit")
    slope, intercept = lab.locator("[type=range]").all()
    for slider, key, times in [(slope, "ArrowRight", 40), (intercept, "ArrowLeft", 20)]:
        for _ in range(times):
            slider.press(key)
    lab.expect_readouts(mse="42.25")
    for _ in range(4):
        intercept.press("ArrowLeft")
    lab.expect_readouts(mae="5.00")


def test_reveal_tweens_to_the_best_line_and_keeps_the_attempt(open_lab):
    lab = open_lab("fit?slope=5&intercept=30")
    lab.expect_readouts(best_mse="?")
    lab.set("reveal", True)
    lab.expect_readouts(mse="42.25", best_mse="42.25")
    expect(lab.get_box("intercept")).to_have_value("35")
    expect(lab.get_slot("tried-mse")).to_have_text("137.75")


def test_reduced_motion_skips_the_tween(open_lab):
    lab = open_lab("fit", reduced_motion="reduce")
    lab.set("reveal", True)
    assert lab.get_readout_text("mse") == "42.25"


def test_typed_numbers(open_lab):
    lab = open_lab("fit")
    lab.type("slope", "6,25")
    assert lab.get_box_value("slope") == 6.25
    lab.type("slope", "six")
    expect(lab.locator(".toast")).to_have_text("“six” is not a number.")
    assert lab.get_box_value("slope") == 6.25
    lab.type("slope", "1e9")
    expect(lab.locator(".toast")).to_contain_text("Slope goes from")
    assert_scores_match(lab)


def test_the_point_table_adds_up(open_lab):
    table = open_lab("fit?slope=5&intercept=30").get_slot("table")
    expect(table.locator("tbody tr").first).to_have_text("13935.004.004.0016.00")
    expect(table.locator("tfoot")).to_contain_text("MAE 9.75MSE 137.75")


def test_dragging_the_outlier_refits_the_line(open_lab):
    lab = open_lab("outliers")
    lab.start_drag(lab.get_handle("outlier"), -150, -90)
    slope, intercept = fit_reference_line(
        [*HOURS, lab.get_box_value("hours")], [*MARKS, lab.get_box_value("marks")]
    )
    assert lab.get_box_value("hours") < 7
    lab.assert_readouts_match(
        slope=slope, intercept=intercept, prediction=slope * lab.get_box_value("ask") + intercept
    )


def test_picking_a_feature_from_the_ranking_and_hovering_a_patient(open_lab):
    lab = open_lab("diabetes?units=real")
    lab.page.mouse.move(*lab.to_pixel("patients", 42.2, 242))
    expect(lab.locator(".tip")).to_contain_text("Patient 368")
    lab.page.mouse.click(*lab.to_pixel("ranking", 0.1, 9))
    lab.expect_readouts(r2="0.2287")


def test_picking_a_subset(open_lab):
    lab = open_lab("features?split=80-20")
    lab.page.mouse.click(*lab.to_pixel("subsets", 10.2, 0.4526))
    lab.expect_readouts(test_mse="2900.19")


def test_tilting_by_its_handle(open_lab):
    lab = open_lab("r2")
    lab.start_drag(lab.get_handle("tilt"), 0, 90)
    predicted = MARKS.mean() + lab.get_box_value("tilt") * 6 * (HOURS - HOURS.mean())
    assert lab.get_box_value("tilt") < 0
    lab.assert_readouts_match(r2=r2_score(MARKS, predicted))


@pytest.mark.parametrize("width", [1366, 1100, 900])
def test_a_square_is_square_on_screen(open_lab, tmp_path, export, width):
    (tmp_path / "t.csv").write_text("x,y\n0,10\n10,20\n")
    lab = open_lab("r2?tilt=0", export("--data", tmp_path / "t.csv", "--labs", "r2"))
    lab.page.set_viewport_size({"width": width, "height": 700})
    red, green, blue = np.moveaxis(
        np.array(lab.wait_for_frame().wait_for_frame().capture_plot("yours"), int), 2, 0
    )
    reddish = (red > green + 15) & (red > blue + 15)
    mean_row = int(
        lab.to_pixel("yours", 0, 15)[1]
        - lab.locator("[data-plot=yours] .plot-area").bounding_box()["y"]
    )
    square = reddish[mean_row + 4 :]  # the one below the line
    square_width, square_height = (np.ptp(np.flatnonzero(square.any(axis=axis))) for axis in (0, 1))
    assert square_width == pytest.approx(square_height + 4, abs=2)
    assert square_width > 30


@pytest.mark.parametrize("width", [1000, 1366])
def test_both_plots_of_squares_share_one_scale(open_lab, width):
    lab = open_lab("r2", viewport={"width": width, "height": 740})
    for marks in (0, 100):
        assert lab.to_pixel("flat", 0, marks)[1] == lab.to_pixel("yours", 0, marks)[1]


def test_editing_and_dragging_in_solve(open_lab):
    lab = open_lab("solve?data=five")
    lab.type(lab.page.get_by_label("y of point 5"), "9")
    lab.start_drag(lab.get_handle("0"), 30, -80)
    xs, ys = (
        [float(box.input_value()) for box in lab.locator(f"[data-edit={n}]").all()]
        for n in ("xs", "ys")
    )
    assert (xs[0] > 1, ys[0] > 1, ys[4]) == (True, True, 9)
    slope, intercept = fit_reference_line(xs, ys)
    lab.assert_readouts_match(slope=slope, intercept=intercept)
    expect(lab.locator("[data-slot=reference]")).to_be_hidden()


def test_descent_steps_plays_and_pauses(open_lab):
    lab = open_lab("descent")
    lab.press("To start")
    lab.drag(lab.get_handle("start"), 100, -60)
    assert lab.get_readout_text("train-mse") != "29074.48"
    lab.press("+1 step")
    assert lab.get_box_value("steps") == 1
    lab.press("Play")
    expect(lab.get_box("steps")).not_to_have_value("1")
    lab.press("Pause")
    paused = lab.get_box_value("steps")
    assert lab.wait_for_frame().wait_for_frame().get_box_value("steps") == paused


@pytest.mark.parametrize("key", LABS)
def test_every_handle_and_slider_responds_to_the_arrow_keys(open_lab, key):
    lab = open_lab(f"{key}?mine=1&steps=0")
    for control in lab.locator(".handle:visible, [type=range]:visible").all():
        before = lab.evaluate("JSON.stringify([lab.state.settings, lab.state.work])")
        control.press("ArrowUp")
        after = lab.evaluate("JSON.stringify([lab.state.settings, lab.state.work])")
        assert after != before, control.get_attribute("aria-label")
    assert lab.locator(".side input:visible").count() > 0


def simulate_swipe(lab, start, dx, dy):
    devtools = lab.page.context.new_cdp_session(lab.page)
    for kind, fraction in [("touchStart", 0), *(("touchMove", n / 8) for n in range(1, 9))]:
        point = {"x": start[0] + dx * fraction, "y": start[1] + dy * fraction}
        devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        lab.wait_for_frame()
    devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


def test_touch_drags_a_handle_and_can_still_scroll(open_lab):
    lab = open_lab("fit", **PHONE)
    assert lab.get_handle("right").bounding_box()["width"] >= 44
    simulate_swipe(lab, get_centre(lab.get_handle("right")), 0, -50)
    assert (lab.get_box_value("slope") > 2, lab.page.evaluate("scrollY")) == (True, 0)
    slope = lab.get_box_value("slope")
    simulate_swipe(lab, lab.to_pixel("line", 6, 10), 0, -150)
    assert (lab.get_box_value("slope"), lab.page.evaluate("scrollY") > 50) == (slope, True)


def test_touch_moves_a_user_point(open_lab):
    lab = open_lab("data", **PHONE)
    lab.locator(".display").scroll_into_view_if_needed()
    before = lab.get_readout_text("slope")
    simulate_swipe(lab, lab.to_pixel("line", 46, 50), 0, -70)
    assert lab.get_readout_text("slope") != before
    lab.expect_readouts(n="20")


def test_on_a_phone_the_plot_stays_in_view_while_its_slider_moves(open_lab):
    lab = open_lab("outliers", **PHONE)
    slider = lab.locator("[type=range][data-setting=ask]")
    slider.evaluate("e => e.scrollIntoView({ block: 'end' })")
    simulate_swipe(lab, get_centre(slider), 60, 0)
    assert lab.get_box_value("ask") > 15
    expect(lab.locator("[data-plot=ask] .handle")).to_be_in_viewport()
    expect(lab.locator("[data-plot=ask]")).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize("touch", [False, True])
def test_the_keys_act_on_a_point_after_one_click(open_lab, touch):
    lab = open_lab("data", has_touch=touch)
    click = lab.page.touchscreen.tap if touch else lab.page.mouse.click
    click(*lab.to_pixel("line", 46, 50))
    expect(lab.get_handle("point")).to_be_focused()
    lab.page.keyboard.press("ArrowUp")
    assert lab.evaluate("lab.scene.plots.line.handles[0].y") > 50
    lab.page.keyboard.press("Delete")
    lab.expect_readouts(n="19")
    click(*lab.to_pixel("line", 37.5, 230))
    lab.expect_readouts(n="20")
    lab.page.keyboard.press("Delete")
    lab.expect_readouts(n="19")
