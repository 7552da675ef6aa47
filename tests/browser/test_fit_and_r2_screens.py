"""Browser tests of the `fit` and `r2` labs."""

import pytest
from playwright.sync_api import expect

from support.student import PHONE, get_lesson_tasks, submit_prediction


@pytest.mark.parametrize("when", ["during the tween", "after a reload"])
def test_hiding_the_best_line_gives_the_students_line_back(open_lab, when):
    lab = open_lab("fit?slope=-3&intercept=80")
    user_mse = lab.get_readout_text("mse")
    if when == "during the tween":
        reached = lab.evaluate("""new Promise((resolve) => {
            const box = lab.root.querySelector("[data-setting=reveal]");
            const poll = () => {
                const { slope } = lab.state.settings;
                if (slope === -3) return requestAnimationFrame(poll);
                box.click();
                resolve(slope);
            };
            box.click();
            poll();
        })""")
        assert reached > -3
    else:
        lab.set("reveal", True)
        lab.page.wait_for_url("**slope=6&intercept=35&*")
        lab.page.reload()
        lab.wait_until_ready("fit").expect_readouts(mse="42.25")
        lab.set("reveal", False)
    lab.expect_readouts(mse=user_mse, best_mse="?")
    assert not lab.evaluate("lab.tween.running")
    assert (lab.get_box_value("slope"), lab.get_box_value("intercept")) == (-3, 80)


@pytest.mark.parametrize("address", ["r2?tilt=0.5", "r2?task=share"])
def test_a_phone_gives_each_plot_of_squares_its_whole_width(open_lab, address):
    lab = open_lab(address, **PHONE)
    frames = []
    for plot in "flat", "yours":
        lab.locator(f"[data-command=tab][value={plot}]:visible").tap()
        expect(lab.locator(f"[data-plot={plot}] canvas").first).to_be_visible()
        (left, bottom), (right, top) = (
            lab.wait_for_frame().to_pixel(plot, *corner) for corner in [(0.5, 20), (8.5, 100)]
        )
        frames.append([right - left, bottom - top])
    assert frames[0] == pytest.approx(frames[1], abs=1)
    assert frames[0][0] > 230


@pytest.mark.parametrize(("key", "readout"), [("r2", "r2"), ("fit", "mse")])
def test_a_phone_on_its_side_shows_the_plot_the_sliders_and_the_score(open_lab, key, readout):
    lab = open_lab(key, as_typed=True, **PHONE | {"viewport": {"width": 640, "height": 360}})
    submit_prediction(lab, get_lesson_tasks(key)[0])
    parts = lab.locator(f".plot-area, [type=range], [data-readout={readout}]").filter(visible=True)
    assert parts.count() >= 3
    for part in parts.all():
        expect(part).to_be_in_viewport(ratio=1)


def test_a_long_readout_has_separators_and_is_still_a_number(open_lab):
    lab = open_lab("fit?slope=60&intercept=35")
    assert float(lab.get_readout_text("mse")) == 74400.25
    assert "74,400.25" in lab.get_readout("mse").aria_snapshot()
