"""The fit lab's plots: the line with its residuals, and MSE against slope."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import (
    MAX_DRAWN_POINTS,
    MAX_DRAWN_RESIDUALS,
    MAX_DRAWN_SQUARES,
    add_line_handles,
    build_residual_segments,
    build_residual_squares,
    draw_line,
    get_dataset_sums,
    sample_dataset_points,
)
from regression_lab.app.labs.fit.facts import (
    find_largest_residual,
    get_best_line,
    get_line_before_reveal,
    get_user_line,
    rotate_line,
)
from regression_lab.app.labs.fit.types import State
from regression_lab.app.stats.line import compute_mse_from_sums, evaluate_line
from regression_lab.app.stats.types import Line
from regression_lab.widgets.axes import build_axis, interpolate_axis
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import build_handle, build_label, build_plot, build_points
from regression_lab.widgets.plot_types import Axis, Mark, PlotScene

# The combined length of both column names that fits in the MSE plot's axis title.
MAX_UNITS_LENGTH = 30


def add_squares(state: State, view: PlotScene, largest_text: str) -> None:
    dataset = state["data"]["course"]
    line = get_user_line(state)
    row = find_largest_residual(state)["row"]
    x, y = dataset["xs"][row], dataset["ys"][row]
    largest = build_residual_squares(view["x"], build_points([x], [y]), line)
    view["marks"]["squares"] = build_residual_squares(
        view["x"], sample_dataset_points(state, MAX_DRAWN_SQUARES), line
    )
    view["marks"]["largest"] = largest
    edge = "bottom_" if y >= evaluate_line(line, x) else "top_"
    anchor = edge + ("left" if largest["side"][0] > 0 else "right")
    view["marks"]["largest-label"] = build_label(x, y, largest_text, anchor)


def build_line_plot(state: State, largest_text: str, description: str) -> PlotScene:
    dataset = state["data"]["course"]
    line, previous_line = get_user_line(state), get_line_before_reveal(state)
    view = build_plot(dataset["x_axis"], dataset["y_axis"], description)
    view["marks"]["points"] = sample_dataset_points(state, MAX_DRAWN_POINTS)
    view["marks"]["errors"] = build_residual_segments(
        sample_dataset_points(state, MAX_DRAWN_RESIDUALS), line
    )
    if state["settings"]["squares"]:
        add_squares(state, view, largest_text)
    draw_line(view, "yours", line, translate("your line"))
    if state["settings"]["reveal"]:
        best, left = get_best_line(state), view["x"]["low"]
        is_best_above = evaluate_line(best, left) > evaluate_line(line, left)
        draw_line(
            view, "best", best, translate("best line"), label_position=0.02, above=is_best_above
        )
    if previous_line is not None:
        edge = view["x"]["high"]
        draw_line(
            view,
            "tried",
            previous_line,
            translate("your try"),
            above=evaluate_line(previous_line, edge) > evaluate_line(line, edge),
        )
    # An arrow key must move an end handle far enough to change the slope by one slider step.
    slope_step_height = dataset["slopes"]["step"] * (view["x"]["high"] - view["x"]["low"])
    add_line_handles(
        view,
        line,
        ["left", "middle", "right"],
        max(slope_step_height, 2 * dataset["intercepts"]["step"]),
    )
    return view


def build_mse_axes(state: State) -> list[Axis]:
    dataset, fit = state["data"]["course"], get_dataset_sums(state)
    names = {"x": dataset["x_name"], "y": dataset["y_name"]}
    x_title, y_title = translate("slope ({y} per {x})", names), translate("MSE ({y}²)", names)
    if dataset["built_in"]:
        x_title = translate("slope (marks per hour)")
    elif len(names["x"] + names["y"]) > MAX_UNITS_LENGTH:
        x_title, y_title = translate("slope"), translate("MSE")
    span = dataset["slopes"]
    return [
        build_axis(span["low"], span["high"], x_title),
        build_axis(0, 4.5 * fit["syy"] / fit["n"], y_title),
    ]


def build_mse_curve(state: State, cache_key: str, x_axis: Axis, line: Line) -> Mark:
    """Return the MSE of `line` rotated to each slope on `x_axis`."""

    def compute_curve() -> Mark:
        slopes = [interpolate_axis(x_axis, index / 80) for index in range(81)]
        fit = get_dataset_sums(state)
        return build_points(
            slopes, [compute_mse_from_sums(fit, rotate_line(state, line, m)) for m in slopes]
        )

    return memoize(
        state, cache_key, [float(f"{rotate_line(state, line, 0)['intercept']:.8e}")], compute_curve
    )


def add_best_mse_curve(state: State, view: PlotScene) -> None:
    """Add the best line's MSE curve and its minimum. The user's curve can be far from it."""
    best, low, high = get_best_line(state), view["x"]["low"], view["x"]["high"]
    min_mse = compute_mse_from_sums(get_dataset_sums(state), best)
    view["marks"]["best-bowl"] = build_mse_curve(state, "best mse curve", view["x"], best)
    view["marks"]["lowest"] = build_points([best["slope"]], [min_mse])
    view["marks"]["floor"] = build_points([low, high], [min_mse, min_mse])
    view["marks"]["floor-label"] = build_label(low, min_mse, translate("lowest"), "bottom_left")
    top = view["y"]["high"]
    view["marks"]["best-bowl-label"] = build_label(
        best["slope"], top, translate("best line’s bowl"), "top_center"
    )


def build_mse_plot(state: State, mse: float, description: str) -> PlotScene:
    line, span = get_user_line(state), state["data"]["course"]["slopes"]
    x_axis, y_axis = memoize(state, "mse axes", [], lambda: build_mse_axes(state))
    view = build_plot(x_axis, y_axis, description)
    view["marks"]["bowl"] = build_mse_curve(state, "mse curve", x_axis, line)
    if state["settings"]["reveal"]:
        add_best_mse_curve(state, view)
    view["handles"] = [
        build_handle(
            "bowl", translate("Your slope"), "yours", x=line["slope"], y=mse, step_x=span["step"]
        )
    ]
    return view
