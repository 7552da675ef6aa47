"""The solve lab's plot: the points, their means and the least-squares line."""

from regression_lab.app.labs.common.drawing import draw_line
from regression_lab.app.labs.solve.decimals import convert_to_float
from regression_lab.app.labs.solve.facts import compute_table_sums
from regression_lab.app.labs.solve.sums import SIGNIFICANT_DIGITS
from regression_lab.app.labs.solve.table import (
    build_edited_table,
    get_column_names,
    get_example,
    get_guesses,
    get_query_x,
    parse_column_edits,
)
from regression_lab.app.labs.solve.types import State
from regression_lab.app.stats.types import LineFit, Vector
from regression_lab.widgets.axes import build_axis, compute_key_step, widen_axis
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    add_label,
    build_handle,
    build_label,
    build_plot,
    build_points,
)
from regression_lab.widgets.number_format import format_significant, typeset_number
from regression_lab.widgets.plot_types import Axis, Mark, PlotScene

# The mean lines must cross any axis range, because a drag keeps the range that it began with.
MEAN_LINE_EXTENT = 1e100


def format_label_number(value: float) -> str:
    return typeset_number(format_significant(value, SIGNIFICANT_DIGITS))


def build_default_axes(state: State) -> list[Axis]:
    data = get_example(state)
    names = get_column_names(state)
    title = translate("price ($100k)") if state["settings"]["data"] == "houses" else names["y_name"]
    right, top = max(data["xs"]) + 1.5, max(data["ys"]) * 1.35
    return [build_axis(0, right, names["x_name"]), build_axis(0, top, title)]


def build_plot_axes(state: State, predicted: float | None) -> list[Axis]:
    """Return axes that contain the points, the guesses and the prediction."""
    xs, ys = build_edited_table(state)
    default_x_axis, default_y_axis = build_default_axes(state)
    ys.extend(get_guesses(state))
    if predicted is not None:
        ys.append(predicted)
    return [
        widen_axis(widen_axis(default_x_axis, xs), [get_query_x(state)]),
        widen_axis(default_y_axis, ys),
    ]


def build_product_boxes(fit: LineFit, xs: Vector, ys: Vector, sign: int) -> Mark:
    mean_x, mean_y = fit["mean_x"], fit["mean_y"]
    rows = [row for row in range(len(xs)) if sign * (xs[row] - mean_x) * (ys[row] - mean_y) > 0]
    return {
        "x0": [mean_x for _ in rows],
        "y0": [mean_y for _ in rows],
        "x1": [xs[row] for row in rows],
        "y1": [ys[row] for row in rows],
    }


def build_line_plot(
    state: State, fit: LineFit, predicted: float | None, description: str
) -> PlotScene:
    xs, ys = build_edited_table(state)
    default_x_axis, default_y_axis = build_default_axes(state)
    x_axis, y_axis = build_plot_axes(state, predicted)
    view = build_plot(x_axis, y_axis, description)
    step, mean_x, mean_y = state["settings"]["step"], fit["mean_x"], fit["mean_y"]
    if step <= 4:
        view["marks"]["means"] = {
            "x0": [-MEAN_LINE_EXTENT, mean_x],
            "y0": [mean_y, -MEAN_LINE_EXTENT],
            "x1": [MEAN_LINE_EXTENT, mean_x],
            "y1": [mean_y, MEAN_LINE_EXTENT],
        }
        view["marks"]["centre"] = build_points([mean_x], [mean_y])
        mean_labels = build_label(
            view["x"]["low"],
            mean_y,
            translate("mean y = {mean}", {"mean": format_label_number(mean_y)}),
            "bottom_left",
        )
        view["marks"]["means-label"] = add_label(
            mean_labels,
            mean_x,
            view["y"]["low"],
            translate("mean x = {mean}", {"mean": format_label_number(mean_x)}),
            "bottom_left",
        )
    if step == 2 or step == 3:
        view["marks"]["adds"] = build_product_boxes(fit, xs, ys, 1)
        view["marks"]["takes"] = build_product_boxes(fit, xs, ys, -1)
        total = format_label_number(convert_to_float(compute_table_sums(state)["sxy"]))
        text = translate("sum of products = {sum}", {"sum": total})
        view["marks"]["sum-label"] = build_label(x_axis["low"], y_axis["high"], text, "top_left")
    guesses = parse_column_edits(state, "guesses")
    guess_xs = [xs[row] for row in range(len(xs)) if guesses[row] is not None]
    view["marks"]["guesses"] = build_points(guess_xs, get_guesses(state))
    step_x, step_y = 2 * compute_key_step(default_x_axis), 2 * compute_key_step(default_y_axis)
    for row in range(len(xs)):
        text = translate("Point {number}", {"number": str(row + 1)})
        view["handles"].append(
            build_handle(str(row), text, "ink", x=xs[row], y=ys[row], step_x=step_x, step_y=step_y)
        )
    if fit["line"] is not None and predicted is not None:
        draw_line(view, "line", fit["line"], translate("best line"), label_position=0.8)
        view["handles"].append(
            build_handle(
                "ask", translate("The prediction"), "best", x=get_query_x(state), y=predicted
            )
        )
    return view
