"""Drawing and animation shared by the population and table views.

A single draw is animated: the points move, their line appears, and its slope falls onto the
histogram. The `moment` setting is the progress, from 0 to 1.
"""

import math

from regression_lab.app.labs.chance.summaries import BINS_PER_SD
from regression_lab.app.labs.chance.types import State
from regression_lab.app.labs.common.drawing import draw_line
from regression_lab.app.labs.common.histogram import build_histogram
from regression_lab.app.labs.common.types import BinCounts
from regression_lab.app.stats.line import evaluate_line
from regression_lab.app.stats.types import Line
from regression_lab.widgets.axes import build_axis, clamp
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import build_label, build_points, build_segment
from regression_lab.widgets.plot_types import Axis, Mark, PlotScene

MAX_PREVIOUS_LINES = 30
POINTS_END_PROGRESS, FALL_START_PROGRESS = 0.35, 0.55  # values of `moment`


def compute_point_progress(state: State) -> float:
    """Return the eased progress of the points' movement, from 0 to 1."""
    progress = min(1, state["settings"]["moment"] / POINTS_END_PROGRESS)
    return progress * progress * (3 - 2 * progress)


def is_animating(state: State) -> bool:
    return state["settings"]["moment"] < 1


def draw_lines(state: State, view: PlotScene, lines: list[Line | None]) -> None:
    """Draw the last of `lines` in the "latest" layer and the others in the faint "ghosts" layer."""
    left, right = view["x"]["low"], view["x"]["high"]
    previous_lines = [line for line in lines[:-1] if line is not None]
    view["marks"]["ghosts"] = {
        "x0": [left for _ in previous_lines],
        "y0": [evaluate_line(line, left) for line in previous_lines],
        "x1": [right for _ in previous_lines],
        "y1": [evaluate_line(line, right) for line in previous_lines],
    }
    last_line = lines[-1] if len(lines) > 0 else None
    if last_line is not None and compute_point_progress(state) == 1:
        draw_line(view, "latest", last_line)


def compute_expected_peak(count: int) -> float:
    """Return the expected height of the central bin for `count` normally distributed draws."""
    return count / BINS_PER_SD / math.sqrt(2 * math.pi)


def build_count_axis(count: int, bin_counts: BinCounts, title: str) -> Axis:
    """Return the y axis, with headroom for sampling variation so that it rarely rescales."""
    peak_bound = compute_expected_peak(count) + 3 * math.sqrt(compute_expected_peak(count))
    return build_axis(0, 1.15 * max([7, peak_bound, *bin_counts["heights"]]), title)


def build_bars(view: PlotScene, bin_counts: BinCounts, edge: float, width: float) -> Mark:
    """Return the histogram's bars. Thin bars have no gap, which would hide them."""
    is_thin = width < (view["x"]["high"] - view["x"]["low"]) / 125
    return build_histogram(bin_counts, edge, width, 0 if is_thin else 1)


def draw_histogram(view: PlotScene, bin_counts: BinCounts, edge: float, width: float) -> None:
    """Draw the bars, and an arrowhead for each bar outside the x axis."""
    bars = build_bars(view, bin_counts, edge, width)
    low, high = view["x"]["low"], view["x"]["high"]
    off_scale_xs = [x + width / 2 for x in bars["x0"] if x + width < low or x > high]
    view["marks"]["pile"] = bars
    view["marks"]["beyond"] = build_points(
        off_scale_xs, [view["y"]["high"] / 20 for _ in off_scale_xs]
    )


def draw_tails(view: PlotScene, value: float) -> None:
    """Shade both tails, where |x| >= |`value`|, and mark -`value`."""
    top, end = view["y"]["high"], view["x"]["high"]
    start = min(abs(value), end)
    view["marks"]["tails"] = {
        "x0": [-end, start],
        "y0": [0, 0],
        "x1": [-start, end],
        "y1": [top, top],
    }
    view["marks"]["mirror"] = build_segment(-value, 0, -value, top)


def draw_observed_value(view: PlotScene, value: float, text: str) -> None:
    top, anchor = view["y"]["high"], "top_right" if value > 0 else "top_left"
    view["marks"]["best"] = build_segment(value, 0, value, top)
    view["marks"]["best-label"] = build_label(
        value, top, translate("the table: {value}", {"value": text}), anchor
    )


def draw_latest_slope(state: State, view: PlotScene, slope: float | None, text: str) -> None:
    """Draw the last draw's `slope`: while it falls, and afterwards if the y maximum is <= 20."""
    if (
        slope is None
        or compute_point_progress(state) < 1
        or (view["y"]["high"] > 20 and not is_animating(state))
    ):
        return
    bars, top = view["marks"]["pile"], view["y"]["high"]
    bar_heights = [
        bars["y"][index]
        for index in range(len(bars["y"]))
        if bars["x0"][index] <= slope < bars["x1"][index]
    ]
    target_y = max([0, *bar_heights]) + (0.5 if is_animating(state) else -0.5)
    fall_progress = clamp(
        (state["settings"]["moment"] - FALL_START_PROGRESS) / (1 - FALL_START_PROGRESS), 0, 1
    )
    y = target_y + (0.95 * top - target_y) * (1 - fall_progress * fall_progress)
    view["marks"]["latest"] = build_points([slope], [y])
    if is_animating(state):
        view["marks"]["latest-label"] = build_label(slope, y, "  " + text, "center_left")
