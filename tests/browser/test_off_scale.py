"""Scenes and tables hold unclamped values, and marks outside the axis range are indicated."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support.page import get_centre
from support.reference import ALL_FEATURES, HOURS, MARKS

BLUE, RED, TEXT_COLOUR = (0x15, 0x60, 0xC4), (0xC8, 0x32, 0x1B), (0x1D, 0x23, 0x30)


def read_plot_table(lab, plot):
    lab.locator(f"[data-plot={plot}] [data-command=table]").click()
    script = "rows => rows.map((row) => [...row.cells].map((cell) => cell.textContent))"
    rows = lab.locator("dialog[open] tbody tr").evaluate_all(script)
    lab.press("Close")
    return rows


def parse_number(text):
    return float(text.replace("−", "-").replace(",", ""))


def draw_only(lab, plot, marks):
    """Draw only `marks` on `plot`. Return a predicate for a colour near a data coordinate."""
    script = """{
        const [name, marks] = argument;
        lab.scene.plots[name] = { ...lab.scene.plots[name], marks, handles: [] };
        return lab.figureManager.draw(true);
    }"""
    lab.evaluate(script, [plot, marks])
    pixels = np.array(lab.capture_plot(plot), int)
    box = lab.locator(f"[data-plot={plot}] .plot-area").bounding_box()

    def has_colour(colour, x, y, radius=2):
        left, top = (
            round(coordinate)
            for coordinate in np.subtract(lab.to_pixel(plot, x, y), (box["x"], box["y"]))
        )
        window = pixels[max(0, top - radius) : top + radius + 1, left - radius : left + radius + 1]
        return np.abs(window - colour).max(axis=2).min() < 60

    return has_colour


@pytest.mark.parametrize("magnitude", [1e3, 1e12, 1e40, 1e200, 1e297])
def test_segments_and_curves_keep_their_direction(open_lab, magnitude):
    lab = open_lab("fit")
    errors = {
        "x0": [1, 8],
        "y0": [10, -magnitude],
        "x1": [1 + magnitude, 8],
        "y1": [10 + 20 * magnitude, magnitude],
    }
    has_colour = draw_only(lab, "line", {"errors": errors})
    assert all(has_colour(RED, x, y) for x, y in [(2, 30), (5, 90), (8, 5), (8, 95)])
    assert not has_colour(RED, 5, 50)
    zigzag = {
        "x": [0, magnitude, 10, 10, 12],
        "y": [100, 100 + 100 * magnitude, magnitude * 10, -magnitude, -magnitude],
    }
    has_colour = draw_only(lab, "bowl", {"bowl": zigzag})
    assert all(has_colour(BLUE, x, y) for x, y in [(2, 300), (8, 900), (10, 50), (10, 1000)])
    assert not has_colour(BLUE, 5, 1020)


def test_a_dot_off_the_scale_is_a_hollow_arrowhead_at_the_edge(open_lab):
    has_colour = draw_only(open_lab("fit"), "line", {"points": {"x": [3, 7], "y": [1e300, 50]}})
    assert has_colour(TEXT_COLOUR, 3, 100, radius=6)
    assert not has_colour(TEXT_COLOUR, 3, 98.4, radius=1)
    assert has_colour(TEXT_COLOUR, 7, 50, radius=0)


def test_a_square_that_runs_off_has_an_arrowhead_and_no_edge(open_lab):
    lab = open_lab("r2")
    top = lab.evaluate("lab.scene.plots.yours.y.high")
    end = lab.evaluate("lab.scene.plots.yours.x.high")
    square = {"x0": [1], "y0": [20], "y1": [1e200], "side": [1]}
    has_colour = draw_only(lab, "yours", {"squares": square})
    assert has_colour(RED, 4, 20)
    assert not has_colour(RED, 2, top)
    assert has_colour(RED, (1 + end) / 2, top, radius=10)


def test_a_handle_off_the_scale_says_so_and_drags_without_a_jump(open_lab):
    lab = open_lab("fit?slope=14&intercept=60")
    expect(lab.locator("[data-plot=line] .off-scale")).to_have_count(2)
    middle = lab.get_handle("middle")
    expect(middle).to_have_attribute("aria-valuenow", "123")
    expect(middle).to_have_attribute("aria-valuetext", re.compile("123, off the scale"))
    per_mark = lab.to_pixel("line", 0, 0)[1] - lab.to_pixel("line", 0, 1)[1]
    lab.drag(middle, 0, 5 * per_mark)
    assert lab.get_box_value("intercept") == pytest.approx(55, abs=0.6)
    lab.drag(middle, 0, 40 * per_mark)
    expect(middle).not_to_have_class(re.compile("off-scale"))
    assert get_centre(middle) == pytest.approx(lab.to_pixel("line", 4.5, 78), abs=6)


def test_the_tables_of_fit_give_true_values(open_lab):
    lab = open_lab("fit?slope=14&intercept=60")
    assert ["Your line", "0 to 9", "60 to 186"] in read_plot_table(lab, "line")
    for _, slope, mse in read_plot_table(lab, "bowl"):
        expected = np.mean((MARKS - parse_number(slope) * HOURS - 60) ** 2)
        assert parse_number(mse) == pytest.approx(expected, rel=1e-3)


def test_the_tables_of_features_count_features_and_seeds(open_lab):
    lab = open_lab("features?use=bmi,s5")
    rows = read_plot_table(lab, "subsets")
    assert [row[1] for row in rows[:2]] == ["2", "2"]
    for names, count, _ in rows[2:]:
        assert int(count) == (0 if "no features" in names else names.count(",") + 1)
    for feature in ("sex", "bmi"):
        bins = [
            row
            for row in read_plot_table(lab.navigate(f"features?use={feature}"), "luck")
            if " to " in row[1]
        ]
        scores = lab.evaluate(
            "lab.state.data.luck.splits[lab.state.settings.split][argument]", feature
        )
        assert sum(int(count) for *_, count in bins) == len(scores)
        for _, span, count in bins:
            low, high = map(parse_number, span.split(" to "))
            assert int(count) == sum(low <= score < high for score in scores)


def test_a_bar_is_listed_as_its_value(open_lab):
    lab = open_lab("diabetes")
    (value,) = (row[1] for row in read_plot_table(lab, "ranking") if row[2] == "body mass index")
    assert parse_number(value) == pytest.approx(parse_number(lab.get_readout_text("r2")), abs=1e-4)


RECORD_TEXT = """{
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = {};
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const position = this.getTransform().transformPoint({ x, y });
        written[text] = { top: position.y, size: parseFloat(this.font.match(/[\\d.]+px/)) };
        fillText.call(this, text, x, y);
    };
}"""


@pytest.mark.parametrize(
    ("address", "plot"),
    [("diabetes?feature=bmi&", "ranking"), (f"descent?use={ALL_FEATURES}&", "weights")],
)
def test_a_names_axis_keeps_every_name(open_lab, address, plot):
    for width, height, projector in [
        (320, 568, 0),
        (360, 640, 1),
        (640, 320, 0),
        (1000, 560, 0),
        (1280, 720, 1),
    ]:
        size = {"width": width, "height": height}
        lab = open_lab(f"{address}projector={projector}", viewport=size, before=RECORD_TEXT)
        lab.evaluate("lab.figureManager.showTab(argument)", plot)
        lab.locator(f"[data-plot={plot}]").scroll_into_view_if_needed()
        names = (
            lab.wait_for_frame()
            .wait_for_frame()
            .evaluate("lab.scene.plots[argument].y.labels", plot)
        )
        written = lab.page.evaluate("written")
        assert len(names) == 11
        assert set(names) <= set(written), size
        font = min(written[name]["size"] for name in names)
        assert 10 <= font <= -np.diff([written[name]["top"] for name in names]).max(), size
        lab.page.close()
