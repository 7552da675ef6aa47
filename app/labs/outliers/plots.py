"""The outliers lab's plots: the outlier's effect on the line, and the prediction."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import (
    MAX_DRAWN_POINTS,
    MAX_DRAWN_RESIDUALS,
    draw_line,
    sample_dataset_points,
)
from regression_lab.app.labs.outliers.facts import (
    compute_current_line,
    compute_dataset_range,
    fit_absolute_line,
    get_original_absolute_line,
    get_original_line,
    get_outlier_coordinates,
)
from regression_lab.app.labs.outliers.types import State
from regression_lab.app.stats.line import evaluate_line
from regression_lab.app.stats.types import TeachingDataset
from regression_lab.widgets.axes import compute_key_step, interpolate_axis, widen_axis
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    add_label,
    build_handle,
    build_label,
    build_plot,
    build_points,
    build_segment,
    build_verticals,
)
from regression_lab.widgets.number_format import format_exact
from regression_lab.widgets.plot_types import Axis, PlotScene

MIN_LABELLED_RESIDUAL = 0.15  # fraction of the plot's height; below it the label hides the point


def build_outlier_axis(dataset: TeachingDataset) -> Axis:
    """Return the dataset's x axis, extended by 20% on the right for the outlier."""
    low, high = dataset["x_axis"]["low"], dataset["x_axis"]["high"]
    return widen_axis(dataset["x_axis"], [high + (high - low) / 5])


def build_extrapolation_axis(dataset: TeachingDataset) -> Axis:
    low, high = dataset["x_axis"]["low"], dataset["x_axis"]["high"]
    return widen_axis(dataset["x_axis"], [high + (high - low) * 2.1])


def draw_lines(state: State, view: PlotScene, *, labelled: bool) -> None:
    settings = state["settings"]
    current_line, original_line = compute_current_line(state), get_original_line(state)
    edge = view["x"]["high"]
    is_current_above = evaluate_line(current_line, edge) >= evaluate_line(original_line, edge)
    draw_line(
        view,
        "now",
        current_line,
        translate("least squares") if labelled else "",
        above=is_current_above,
    )
    if settings["outlier"]:
        draw_line(
            view,
            "before",
            original_line,
            translate("before"),
            label_position=0.93,
            above=not is_current_above,
        )
    if settings["absolute"]:
        name = translate("least absolute error") if labelled else ""
        draw_line(view, "absolute", fit_absolute_line(state), name, label_position=0.04)


def build_line_plot(state: State, residual_text: str, description: str) -> PlotScene:
    dataset = state["data"]["course"]
    x, y = state["settings"]["hours"], state["settings"]["marks"]
    x_axis = memoize(state, "outlier axis", [], lambda: build_outlier_axis(dataset))
    view = build_plot(widen_axis(x_axis, [x]), widen_axis(dataset["y_axis"], [y]), description)
    view["marks"]["points"] = sample_dataset_points(state, MAX_DRAWN_POINTS)
    draw_lines(state, view, labelled=True)
    if state["settings"]["outlier"]:
        view["marks"]["unusual"] = build_points([x], [y])  # for tasks that hide its handle
        predicted = evaluate_line(compute_current_line(state), x)
        view["marks"]["pull"] = build_verticals([x], [y], [predicted])
        if abs(y - predicted) > (view["y"]["high"] - view["y"]["low"]) * MIN_LABELLED_RESIDUAL:
            label_y = (2 * y + predicted) / 3  # nearer to the outlier, away from the data
            anchor = "center_right" if x > interpolate_axis(view["x"], 0.5) else "center_left"
            view["marks"]["pull-label"] = build_label(x, label_y, residual_text, anchor)
        if state["settings"]["absolute"]:
            draw_line(view, "absolute-before", get_original_absolute_line(state))
        text = translate("The unusual point")
        step_x = compute_key_step(x_axis)
        step_y = compute_key_step(dataset["y_axis"])
        view["handles"] = [
            build_handle("outlier", text, "focus", x=x, y=y, step_x=step_x, step_y=step_y)
        ]
    else:
        view["marks"]["pending"] = build_points([x], [y])
    return view


def build_query_plot(state: State, description: str) -> PlotScene:
    dataset = state["data"]["course"]
    query_x = state["settings"]["ask"]
    prediction = evaluate_line(compute_current_line(state), query_x)
    default_axis = memoize(
        state, "extrapolation axis", [], lambda: build_extrapolation_axis(dataset)
    )
    x_axis = widen_axis(default_axis, [query_x])
    y_axis = widen_axis(
        dataset["y_axis"], [evaluate_line(get_original_line(state), x_axis["high"])]
    )
    view = build_plot(
        x_axis, y_axis if x_axis is default_axis else widen_axis(y_axis, [prediction]), description
    )
    low, high = compute_dataset_range(state)
    top, bottom = view["y"]["high"], view["y"]["low"]
    view["marks"]["points"] = sample_dataset_points(state, MAX_DRAWN_RESIDUALS)
    range_label = translate("the others") if state["settings"]["outlier"] else translate("the data")
    view["marks"]["known"] = build_segment(low, bottom, high, top)
    view["marks"]["known-label"] = build_label((low + high) / 2, top, range_label, "top_center")
    if dataset["limits"] is not None:
        max_x, max_y = dataset["limits"]["x"], dataset["limits"]["y"]
        view["marks"]["limits"] = {
            "x0": [x_axis["low"], max_x],
            "y0": [max_y, bottom],
            "x1": [x_axis["high"], max_x],
            "y1": [max_y, top],
        }
        limit_labels = build_label(
            x_axis["low"],
            max_y,
            translate("{most} marks", {"most": format_exact(max_y)}),
            "bottom_left",
        )
        text = translate("{most} hours", {"most": format_exact(max_x)})
        view["marks"]["limits-label"] = add_label(limit_labels, max_x, bottom, text, "bottom_right")
    if state["settings"]["outlier"]:
        view["marks"]["outlier"] = build_points(
            get_outlier_coordinates(state)[:1], get_outlier_coordinates(state)[1:]
        )
    draw_lines(state, view, labelled=False)
    line = compute_current_line(state)
    # For tasks that hide the whole line.
    view["marks"]["now-inside"] = build_segment(
        low, evaluate_line(line, low), high, evaluate_line(line, high)
    )
    view["handles"] = [
        build_handle(
            "ask",
            translate("Your question"),
            "yours",
            x=query_x,
            y=prediction,
            step_x=compute_key_step(default_axis),
        )
    ]
    return view
