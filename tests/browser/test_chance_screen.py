"""Browser tests of the `chance` lab."""

import numpy as np
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect

from support.reference import HOURS, MARKS, matches_rounded
from support.screenshots import assert_plots_painted

# Records the y of the falling slope marker in each frame, until the animation ends.
RECORD_ANIMATION = """new Promise((resolve) => {
    const heights = [];
    const recordFrame = () => {
        heights.push(...(lab.plots.slopes.marks.latest?.y ?? []));
        if (lab.tween.running) requestAnimationFrame(recordFrame);
        else resolve(heights);
    };
    lab.root.querySelector("[data-press=one]").click();
    requestAnimationFrame(recordFrame);
})"""


@pytest.fixture(scope="module")
def large_edition(export, tmp_path_factory):
    rng = np.random.RandomState(2)
    xs = rng.uniform(0, 10, 20_000).round(2)
    ys = (0.005 * xs + rng.randn(len(xs))).round(2)
    file = tmp_path_factory.mktemp("chance") / "large.csv"
    file.write_text("dose,effect\n" + "".join(f"{x},{y}\n" for x, y in zip(xs, ys)))
    return export("--labs", "chance", "--data", file), xs, ys


def assert_agrees_with_statsmodels(lab, xs, ys, x):
    reference = sm.OLS(ys, sm.add_constant(xs)).fit()
    low, high = reference.conf_int()[1]
    lab.assert_readouts_match(
        se=reference.bse[1],
        t=reference.tvalues[1],
        p=reference.pvalues[1],
        ci_low=low,
        ci_high=high,
    )
    expected = reference.get_prediction([1, x])
    for name, is_new in ("mean-interval", False), ("new-interval", True):
        ends = zip(
            lab.get_readout_text(name).split(" to "), expected.conf_int(obs=is_new)[0], strict=True
        )
        assert all(matches_rounded(text, value) for text, value in ends), name


def test_the_formula_agrees_with_statsmodels(open_lab, large_edition):
    lab = open_lab("chance?view=formula")
    lab.drag_to("ask", x=5)
    assert_agrees_with_statsmodels(lab, HOURS, MARKS, lab.get_box_value("ask"))
    assert lab.get_box_value("ask") == pytest.approx(5, abs=0.05)
    file, xs, ys = large_edition
    assert_agrees_with_statsmodels(open_lab("chance?view=formula&draws=0&ask=9", file), xs, ys, 9)


def test_about_5_percent_of_the_intervals_miss(open_lab):
    lab = open_lab("chance?draws=10000&seed=11&size=30&noise=17&true_slope=-1")
    expect(lab.get_readout("missed")).to_contain_text("of 10,000")
    assert 435 <= int(lab.get_readout_text("missed").split()[0]) <= 565
    expect(lab.locator("[data-press=thousand]")).to_be_disabled()


def test_one_slope_falls_slowly_and_a_link_repeats_the_draws(open_lab):
    lab = open_lab("chance?draws=3&seed=8")
    heights = lab.evaluate(RECORD_ANIMATION)
    assert heights == sorted(heights, reverse=True)
    assert heights[0] > heights[-1]
    for name in "+10", "+1,000":
        lab.press(name)
    lab.page.wait_for_url("**draws=1014*")
    assert "moment" not in lab.page.url
    assert open_lab(lab.page.url.split("#")[1]).evaluate("lab.scene.plots") == lab.evaluate(
        "lab.scene.plots"
    )


def test_every_view_is_drawn_and_fits_a_projector(open_lab):
    lab = open_lab("chance?draws=1000&projector=1", viewport={"width": 1024, "height": 768})
    for view in "shuffle", "bootstrap", "formula", "sample":
        lab.set("view", view)
        assert_plots_painted(lab, view)
        assert (lab.measure_overflow(), lab.measure_overflow(".side")) == ([0, 0], [0, 0]), view
        assert lab.measure_overflow(".sheet .scroller") == [0, 0], view


def test_a_large_table_is_drawn_in_slices_that_can_be_stopped(open_lab, large_edition):
    lab = open_lab("chance?view=shuffle&draws=10000", large_edition[0])
    expect(lab.get_slot("method")).to_contain_text("Still drawing")
    lab.press("Clear")
    lab.expect_readouts(steep="0 of 0")
    lab.set("draws", 45)
    expect(lab.get_readout("steep")).to_contain_text("of 45")
    expect(lab.get_slot("method")).not_to_contain_text("Still drawing")
