"""Browser tests of the `curves` lab, with mouse, touch and keyboard input."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support.screenshots import measure_painted_fractions
from support.student import PHONE
from support.temperatures import (
    TEST,
    compute_cv_mses,
    compute_mse,
    fit_polynomial,
    generate_readings,
)

AXES = "lab.figureManager.figures.map(({ axes }) => axes?.shown)"


def assert_agrees_with_numpy(lab, x, y, degree=12):
    curve = fit_polynomial(x, y, degree)
    cv = np.mean(compute_cv_mses(x, y, degree))
    lab.wait_for_frame().assert_readouts_match(
        train_mse=compute_mse(curve, x, y), test_mse=compute_mse(curve, *TEST), cv_mse=cv
    )
    drawn = lab.evaluate("lab.plots.curve.marks.fit")
    assert drawn["y"] == pytest.approx(curve(np.array(drawn["x"])), rel=1e-6)


def parse_points_from_address(lab):
    lab.evaluate("lab.flushDeferredUpdates()")
    lab.page.wait_for_function("() => location.hash.includes('moved=')")
    x, y = generate_readings()
    for move in lab.page.url.split("moved=")[1].split("&")[0].split(","):
        row, new_x, new_y = move.split("_")
        x[int(row) - 1], y[int(row) - 1] = float(new_x), float(new_y)
    return x, y


def test_degree_12_agrees_with_numpy_before_and_after_a_drag(open_lab):
    lab, (x, y) = open_lab("curves?degree=12"), generate_readings()
    assert_agrees_with_numpy(lab, x, y)
    axes = lab.evaluate(AXES)
    lab.page.mouse.move(*lab.to_pixel("curve", x[9], y[9]))
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.to_pixel("curve", 3, 25), steps=4)
    assert lab.wait_for_frame().evaluate(AXES) == axes
    lab.page.mouse.up()
    expect(lab.get_handle("point")).to_be_focused()
    lab.page.keyboard.press("ArrowUp")
    x, y = parse_points_from_address(lab)
    assert (x[9], y[9]) == pytest.approx((3, 25.5), abs=0.1)
    lab.page.reload()
    assert_agrees_with_numpy(lab.wait_until_ready("curves"), x, y)
    assert min(measure_painted_fractions(lab).values()) > 0.75
    lab.press("Put back")
    assert_agrees_with_numpy(lab, *generate_readings())


def test_a_finger_drags_any_point(open_lab):
    lab, (x, y) = open_lab("curves?degree=12", **PHONE), generate_readings()
    touch = lab.page.context.new_cdp_session(lab.page)
    for kind, positions in ("Start", [(x[14], y[14])]), ("Move", [(20, 6)]), ("End", []):
        points = [dict(zip("xy", lab.to_pixel("curve", *position))) for position in positions]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    x, y = parse_points_from_address(lab.wait_for_frame())
    assert (x[14], y[14]) == pytest.approx((20, 6), abs=0.3)
    assert_agrees_with_numpy(lab, x, y)


def test_ghosts_of_a_line_stay_put_and_those_of_degree_12_fill_the_gap(open_lab):
    lab = open_lab("curves?degree=1&truth=0")

    def measure_green_fraction():
        (left, top), (right, bottom) = (
            lab.to_pixel("curve", *corner) for corner in [(1, 30), (5, 20)]
        )
        box = lab.locator("[data-plot=curve] .plot-area").bounding_box()
        corners = np.array([left, top, right, bottom]) - [box["x"], box["y"]] * 2
        pixels = np.array(lab.wait_for_frame().capture_plot("curve").crop(tuple(corners)), int)
        return np.mean(pixels[..., 1] - pixels[..., 0] > 15)

    lab.press("Draw 10")
    assert measure_green_fraction() == 0
    lab.page.mouse.click(*lab.to_pixel("errors", 12, 1))
    assert_agrees_with_numpy(lab, *generate_readings(10))
    with_ghosts = measure_green_fraction()
    lab.press("Clear")
    assert with_ghosts > measure_green_fraction() + 0.03


def test_points_at_one_hour_show_a_message(open_lab):
    lab = open_lab("curves?degree=1&moved=" + ",".join(f"{n}_6_{n}" for n in range(1, 21)))
    lab.expect_readouts(train_mse="none", test_mse="none", cv_mse="none")
    expect(lab.get_slot("verdict")).to_contain_text("needs points at 2 different hours")
    lab.get_handle("point").press("Shift+ArrowRight")
    expect(lab.get_readout("train-mse")).not_to_have_text("none")
    assert "NaN" not in lab.locator("[data-lab]").inner_text()


def test_a_legend_lists_only_what_the_task_shows(open_lab):
    lab = open_lab("curves?task=choose")
    entries = lab.locator("[data-plot=errors] .key > :visible")
    expect(entries).to_have_text([re.compile("train", re.IGNORECASE)])
    lab.press("Cross-validation")
    expect(entries).to_have_count(2)
    lab.press("Explore")
    expect(entries).to_have_count(3)
