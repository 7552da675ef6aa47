"""Browser tests of the `penalty` lab."""

import re
from itertools import pairwise

import pytest
from playwright.sync_api import expect

from regression_lab.app.labs import PenaltyLab
from support.reference import NAMES
from support.student import PHONE

ALPHAS = PenaltyLab().get_schemas()["alpha"]["stops"]


def test_the_reference_values(open_lab):
    lab = open_lab("penalty?kind=ridge&alpha=0.1&split=80-20")
    lab.expect_readouts(test_mse="2856.49", kept="10", plain_test_mse="2900.19")
    lab.type("alpha", 1)
    lab.expect_readouts(test_mse="3077.42", kept="10")
    lab.set("kind", "lasso")
    lab.expect_readouts(test_mse="3403.58", kept="3")
    expect(lab.get_slot("about-kept")).to_have_text("Kept: bmi, bp, s5.")
    lab.type("alpha", "0,1")
    lab.expect_readouts(test_mse="2798.19", kept="7")
    lab.set("split", "none")
    lab.expect_readouts(test_mse="none")


def test_an_alpha_between_steps_becomes_the_nearest_step(open_lab):
    lab = open_lab("penalty?alpha=0.11")
    lab.expect_readouts(test_mse="2856.49")
    assert lab.get_box_value("alpha") == 0.1
    for typed in ("0.9", "1.1"):  # "1.1" changes no setting, but the input must still be reset
        lab.type("alpha", typed)
        expect(lab.get_box("alpha")).to_have_value("1")
        expect(lab.locator(".toast")).to_have_text("Alpha moves in steps. The nearest is 1.")
        lab.expect_readouts(test_mse="3077.42")
    expect(lab.page).to_have_url(re.compile("alpha=1&"))
    lab.type("alpha", 0)
    expect(lab.get_box("alpha")).to_have_value("0.001")


@pytest.mark.parametrize("control", ["[type=range]", "[data-handle=alpha]"])
def test_the_arrow_keys_skip_no_step(open_lab, control):
    lab = open_lab("penalty?alpha=0.001")
    lab.locator(control).first.focus()
    decade = ALPHAS[: ALPHAS.index(0.01) + 1]  # the other decades have the same spacing
    for key, steps in (("ArrowRight", decade[1:]), ("ArrowLeft", decade[-2::-1])):
        for alpha in steps:
            lab.page.keyboard.press(key)
            assert lab.get_box_value("alpha") == alpha


def test_the_plots_set_alpha_and_pick_a_feature(open_lab):
    lab = open_lab("penalty?kind=lasso&alpha=0.001&follow=")
    lab.drag_to("alpha", x=0)
    lab.expect_readouts(kept="3")
    lab.page.mouse.click(*lab.to_pixel("paths", -2, 551))
    expect(lab.get_slot("followed")).to_have_text("bmi: 413.4")
    lab.page.mouse.click(*lab.to_pixel("weights", 100, 7))
    expect(lab.get_slot("followed")).to_be_empty()
    lab.press("Use that alpha")
    expect(lab.get_box("alpha")).to_have_value("0.07")


def test_moving_alpha_changes_only_moving_layers():
    lab = PenaltyLab(kind="lasso")
    first = lab.scene(alpha=ALPHAS[0])["plots"]
    for alpha in ALPHAS[1:]:
        scenes = lab.scene(alpha=alpha)["plots"]
        for plot in lab.build_view().get_plots():
            now, before = scenes[plot.name], first[plot.name]
            assert (now["x"], now["y"]) == (before["x"], before["y"])
            for layer in plot.layers:
                assert layer.moving or now["marks"][layer.name] is before["marks"][layer.name]


NAME_BOXES = """{
    const figure = lab.figureManager.figures.find(({ name }) => name === "paths");
    const { mark, glyph, pixels: { sx, sy } } = figure.layers.find(({ name }) => name === "names");
    const { left, top, bottom } = figure.frame.bbox;
    return mark.text.map((name, i) => ({
        name, weight: mark.y[i], middle: sy[i],
        inside: sx[i] - glyph.swidth[i] >= left - 0.5 && sy[i] > top && sy[i] < bottom,
        clear: sx[i] <= figure.frame.x_scale.compute(mark.x[i]),
    }));
}"""


@pytest.mark.parametrize("address", ["split=75-25", "task=drop"])
def test_every_path_keeps_its_name_on_a_phone(open_lab, address):
    lab = open_lab(f"penalty?{address}", **PHONE)
    if "task" in address:
        lab.press("Reach 0 together")
    boxes = lab.wait_for_frame().evaluate(NAME_BOXES)
    assert [box["name"] for box in boxes if box["inside"] and box["clear"]] == NAMES
    from_the_top = sorted(boxes, key=lambda box: -box["weight"])
    assert min(below["middle"] - above["middle"] for above, below in pairwise(from_the_top)) >= 11


def test_the_alpha_handle_tells_its_alpha_and_no_weight(open_lab):
    handle = open_lab("penalty?alpha=1").get_handle("alpha")
    expect(handle).to_have_attribute("aria-valuetext", "alpha (log scale) 1")
