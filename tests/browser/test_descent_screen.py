import numpy as np
import pytest
from playwright.sync_api import expect

from support.reference import ALL_FEATURES


def test_all_ten_ticks_every_feature(open_lab):
    lab = open_lab("descent?use=s1")
    lab.press("All ten")
    expect(lab.locator("[data-setting=use]:checked")).to_have_count(10)


def test_a_projector_shows_all_three_methods_whole(open_lab):
    lab = open_lab("descent?steps=0", viewport={"width": 1024, "height": 768})
    for run in ("split=last-20", "steps=0", "rate=1.5&split=80-20", "rate=100"):
        lab.navigate(f"descent?use={ALL_FEATURES}&{run}&projector=1")
        expect(lab.locator(".sheet")).to_contain_text("scikit-learn")
        assert (
            lab.measure_overflow(".sheet .scroller") == lab.measure_overflow(".side") == [0, 0]
        ), run


def test_a_phone_shows_a_steps_arithmetic_whole(open_lab):
    lab = open_lab("descent?steps=0", viewport={"width": 360, "height": 640})
    for run in ("standardise=1&rate=0.1&steps=1", "rate=0.937&steps=3"):
        lab.navigate(f"descent?{run}")
        expect(lab.get_slot("next-step")).to_contain_text("≈")
        assert lab.measure_overflow("[data-part=arithmetic] .scroller") == [0, 0], run


PAINTED_X_TICKS = """lab.figureManager.figures.filter(({ axes }) => axes?.shown.x).map((figure) => {
    const policy = figure.axes.axis_views[0].model.major_label_policy;
    const { filter } = policy;
    let painted = [];
    policy.filter = (indices, boxes, measureGap) => {
        const selected = filter(indices, boxes, measureGap);
        painted = selected.map((index) => [index, boxes[index].left, boxes[index].right]);
        return selected;
    };
    figure.axes.paint(document.createElement("canvas").getContext("2d"), true);
    policy.filter = filter;
    return painted;
})"""


@pytest.mark.parametrize("projector", [0, 1])
def test_tick_labels_are_apart_and_evenly_spaced(open_lab, projector):
    lab = open_lab(
        f"descent?projector={projector}&steps=9", viewport={"width": 1024, "height": 768}
    )
    plots = lab.wait_for_frame().evaluate(PAINTED_X_TICKS)
    assert len(plots) == 4
    for labels in plots:
        indices, lefts, rights = np.array(labels).T
        assert len(set(np.diff(indices))) == 1
        assert min(lefts[1:] - rights[:-1]) >= 4.5
