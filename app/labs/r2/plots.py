"""The R² lab's plots: the squared residuals and their totals."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import (
    MAX_DRAWN_SQUARES,
    build_residual_squares,
    draw_line,
    get_dataset_sums,
    sample_dataset_points,
)
from regression_lab.app.labs.r2.facts import TILT_RANGE, compute_squares_area, compute_tilted_line
from regression_lab.app.labs.r2.types import Facts, State
from regression_lab.app.stats.line import evaluate_line, evaluate_line_at_all
from regression_lab.app.stats.types import Line
from regression_lab.widgets.axes import (
    build_axis,
    build_axis_around,
    build_category_axis,
    compute_extent,
    interpolate_axis,
    widen_axis,
)
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    build_bars,
    build_handle,
    build_label,
    build_plot,
    build_segment,
)
from regression_lab.widgets.plot_types import Axis, PlotScene

BAR_THICKNESS = 0.76  # in rows
HANDLE_X_FRACTION = 0.885


def build_y_axis(state: State) -> Axis:
    """Return a y axis that contains the points, and their squares at every tilt with R² ≥ 0."""
    dataset = state["data"]["course"]
    ends = evaluate_line_at_all(compute_tilted_line(state, 2), compute_extent(dataset["xs"]))
    return build_axis_around([*compute_extent(dataset["ys"]), *ends], dataset["y_axis"]["title"], 0)


def build_axes(state: State) -> list[Axis]:
    dataset = state["data"]["course"]
    return [build_axis_around(dataset["xs"], dataset["x_axis"]["title"]), build_y_axis(state)]


def get_axes(state: State) -> list[Axis]:
    return memoize(state, "axes", [], lambda: build_axes(state))


def build_squares_plot(state: State, line: Line, name: str, description: str) -> PlotScene:
    x_axis, y_axis = get_axes(state)
    sample = sample_dataset_points(state, MAX_DRAWN_SQUARES)
    view = build_plot(x_axis, y_axis, description)
    view["marks"]["squares"] = build_residual_squares(x_axis, sample, line)
    view["marks"]["points"] = sample
    draw_line(view, "line", line, name, label_position=0.01, above=True)
    return view


def build_baseline_plot(state: State, description: str) -> PlotScene:
    baseline = compute_tilted_line(state, 0)
    return memoize(
        state,
        "flat",
        [],
        lambda: build_squares_plot(state, baseline, translate("the mean"), description),
    )


def build_user_line_plot(state: State, line: Line, description: str) -> PlotScene:
    view = build_squares_plot(state, line, "", description)
    baseline = compute_tilted_line(state, 0)
    is_rising = state["data"]["course"]["best"]["slope"] > 0
    draw_line(
        view, "baseline", baseline, translate("flat line"), label_position=0.01, above=is_rising
    )
    x, text = interpolate_axis(view["x"], HANDLE_X_FRACTION), translate("The end of your line")
    step = abs(
        evaluate_line(compute_tilted_line(state, 5 * TILT_RANGE["step"]), x)
        - get_dataset_sums(state)["mean_y"]
    )
    view["handles"] = [
        build_handle(
            "tilt", text, "yours", x=x, y=evaluate_line(line, x), step_y=step, is_data=False
        )
    ]
    return view


def build_totals_plot(
    state: State, facts: Facts, texts: dict[str, str], description: str
) -> PlotScene:
    """Draw the two totals as bars of equal thickness, so that length is proportional to area."""
    flat_area, user_area = facts["flat_area"], facts["area"]
    default_axis = build_axis(
        0,
        compute_squares_area(state, TILT_RANGE["low"]) * 1.15,
        translate("total area of the squares"),
    )
    y_axis = build_category_axis([translate("your line"), translate("flat line")])
    view = build_plot(widen_axis(default_axis, [user_area]), y_axis, description)
    change = (
        translate("{share}% removed", texts)
        if facts["r2"] >= 0
        else translate("{share}% added", texts)
    )
    view["marks"] = {
        "flat": build_bars([1], [flat_area], BAR_THICKNESS),
        "flat-label": build_label(flat_area, 1, texts["flat_area"], "center_left"),
        "yours": build_bars([0], [user_area], BAR_THICKNESS),
        "change": build_label(max(flat_area, user_area), 0, change, "center_left"),
        "removed": build_segment(
            min(user_area, flat_area), -BAR_THICKNESS / 2, flat_area, BAR_THICKNESS / 2
        ),
    }
    return view
