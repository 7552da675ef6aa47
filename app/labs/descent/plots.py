"""The descent lab's plots: loss contours, the line, the weights and the loss curves."""

import math

from regression_lab.app.labs.common.drawing import draw_line
from regression_lab.app.labs.common.patients import TARGET, build_target_axis
from regression_lab.app.stats.descent import (
    compute_contour,
    compute_gradient,
    compute_loss,
    compute_offsets,
    compute_step_factors,
    compute_step_weights,
    create_descent,
    find_last_finite_step,
    to_feature_units,
)
from regression_lab.app.stats.line import create_line
from regression_lab.app.stats.linear_algebra import create_vector
from regression_lab.app.stats.types import Descent, LossSurface, Vector
from regression_lab.widgets.axes import (
    build_axis,
    build_axis_around,
    build_axis_with_step,
    build_category_axis,
    build_steps_axis,
    compute_extent,
    compute_step_position,
    round_step,
)
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    add_label,
    build_empty_labels,
    build_handle,
    build_horizontal,
    build_label,
    build_plot,
    build_points,
    copy_plot,
)
from regression_lab.widgets.number_format import format_fixed
from regression_lab.widgets.plot_types import Axis, Mark, PlotScene

MAX_STEPS = 100000
# Replaces a loss that overflows. Plots draw it off the scale, and tables print “too large”.
OVERFLOW_LOSS = 1e300
COMPARED_RATES = [0.01, 0.1, 0.5, 1.0]
ARROW_LENGTH_RATIO = 0.36  # gradient arrow length / largest absolute exact weight
# The contour levels, as fractions of the distance from the minimum to the origin's level.
CONTOUR_RADII = [0.04, 0.1, 0.2, 0.35, 0.55, 0.8, 1.1, 1.5]


def sample_steps(last_step: int) -> list[int]:
    """Return steps up to `last_step`, geometrically spaced: a loss curve does not oscillate."""
    steps: list[int] = []
    step = 0
    while step < last_step:
        steps.append(step)
        step += 1 + step // 8
    steps.append(last_step)
    return steps


def compute_path_stride(descent: Descent, step: int, span: float) -> int:
    """Return how many steps one path segment can represent, on a plot `span` wide.

    An oscillating path skips steps only where its segments overlap. The stride is always odd, so
    that each segment still crosses to the other side of the minimum.
    """
    multipliers, offsets = compute_step_factors(descent), compute_offsets(descent, step)
    line_width = span / 600
    amplitude = drift = 0.0
    for index in range(len(offsets)):
        size, factor = abs(offsets[index]), multipliers[index]
        if factor < 0:
            amplitude += size
        if size < 3 * span:  # larger offsets only lengthen segments that are already clipped
            drift += size * abs(1 - abs(factor))
    max_stride = 1.0 + step // 8
    if amplitude > line_width / 2 and drift * max_stride > line_width:
        max_stride = line_width / drift
    return 1 + 2 * max(0, math.floor((max_stride - 1) / 2))


def build_descent_path(descent: Descent, last_step: int, span: float) -> Mark:
    path = build_points([], [])
    step, end = 0, min(last_step, find_last_finite_step(descent))
    while step <= end:
        intercept, slope = compute_step_weights(descent, step)
        path["x"].append(slope)
        path["y"].append(intercept)
        stride = compute_path_stride(descent, step, span)
        step += stride if step + stride <= end else max(1, end - step - 1 + (end - step) % 2)
    return path


def compute_loss_at_origin(surface: LossSurface) -> float:
    return compute_loss(create_descent(surface, create_vector(len(surface["bottom"]), 0), 0), 0)


def build_contour_axis(optimum: float, size: float, title: str) -> Axis:
    """Return an axis with ticks past both ends, since the plot extends one to equalise scales."""
    axis_with_ticks = build_axis_with_step(-4 * size, 4 * size, title, round_step(size / 3))
    # Include the gradient arrow at the origin, which points away from the optimum.
    arrow_limit = -math.copysign(size * (ARROW_LENGTH_RATIO + 0.04), optimum)
    axis_with_ticks["low"], axis_with_ticks["high"] = compute_extent(
        [arrow_limit, optimum + math.copysign(size * 0.4, optimum)]
    )
    return axis_with_ticks


def compute_max_weight(surface: LossSurface) -> float:
    return max([abs(weight) for weight in surface["bottom"]])


def build_contour_background(surface: LossSurface, *, standardised: bool) -> PlotScene:
    intercept, slope = surface["bottom"]
    size = compute_max_weight(surface)
    title = translate("slope (standardised)") if standardised else translate("slope")
    view = build_plot(
        build_contour_axis(slope, size, title),
        build_contour_axis(intercept, size, translate("intercept")),
        "",
    )
    excess_loss = compute_loss_at_origin(surface) - surface["lowest"]
    contours = [compute_contour(surface, excess_loss * radius * radius) for radius in CONTOUR_RADII]
    view["marks"]["rings"] = {
        "xs": [[vertex[1] for vertex in polygon] for polygon in contours],
        "ys": [[vertex[0] for vertex in polygon] for polygon in contours],
    }
    view["marks"]["bottom"] = build_points([slope], [intercept])
    view["marks"]["bottom-label"] = build_label(
        slope, intercept + size / 25, translate("lowest MSE"), "bottom_right"
    )
    return view


def build_contour_plot(
    background: PlotScene, descent: Descent, last_step: int, description: str
) -> PlotScene:
    view = copy_plot(background, description)
    span = max(
        background["x"]["high"] - background["x"]["low"],
        background["y"]["high"] - background["y"]["low"],
    )
    path = build_descent_path(descent, last_step, span)
    view["marks"]["path"] = path
    view["marks"]["footsteps"] = build_points(path["x"][:16], path["y"][:16])
    keyboard_step = round_step((background["x"]["high"] - background["x"]["low"]) / 60)
    view["handles"] = [
        build_handle(
            "start",
            translate("The starting point"),
            "focus",
            x=path["x"][0],
            y=path["y"][0],
            step_x=keyboard_step,
            step_y=keyboard_step,
        ),
    ]
    if last_step <= find_last_finite_step(descent):
        intercept, slope = compute_step_weights(descent, last_step)
        view["handles"].append(
            build_handle("now", translate("Where descent is"), "yours", x=slope, y=intercept)
        )
    return view


def add_gradient(view: PlotScene, descent: Descent, step: int) -> None:
    """Add a fixed-length arrow along the gradient, whose true norm varies by a factor of 1,000."""
    y, x = compute_step_weights(descent, step)
    gradient_y, gradient_x = compute_gradient(descent, step)
    angle = math.atan2(gradient_y, gradient_x)
    length = ARROW_LENGTH_RATIO * compute_max_weight(descent["surface"])
    tip_x, tip_y = x + length * math.cos(angle), y + length * math.sin(angle)
    arrowhead_angles = [angle - 0.45, angle + 0.45]
    view["marks"]["gradient"] = {
        "x0": [
            x,
            *[tip_x - length / 4 * math.cos(theta) for theta in arrowhead_angles],
        ],
        "y0": [
            y,
            *[tip_y - length / 4 * math.sin(theta) for theta in arrowhead_angles],
        ],
        "x1": create_vector(3, tip_x),
        "y1": create_vector(3, tip_y),
    }


def build_line_background(xs: Vector, ys: Vector, name: str, surface: LossSurface) -> PlotScene:
    view = build_plot(
        build_axis_around(xs, translate("{feature} (scaled)", {"feature": name})),
        build_target_axis(translate(TARGET)),
        "",
    )
    view["marks"]["patients"] = build_points(xs, ys)
    intercept, slope = to_feature_units(surface, surface["bottom"])
    draw_line(view, "best", create_line(slope, intercept), translate("best line"), above=slope > 0)
    return view


def build_line_plot(background: PlotScene, weights: Vector | None, description: str) -> PlotScene:
    view = copy_plot(background, description)
    if weights is None:
        return view
    draw_line(view, "line", create_line(weights[1], weights[0]))
    return view


def build_weights_plot(
    names: list[str], weights: Vector | None, exact: Vector, description: str
) -> PlotScene:
    low, high = compute_extent(exact)
    x_axis = build_axis_around([min(low, 0) - 30, max(high, 0)], translate("weight"))
    view = build_plot(x_axis, build_category_axis(list(reversed(names))), description)
    rows = [len(names) - 1.0 - row for row in range(len(names))]
    view["marks"]["exact"] = build_points(exact, rows)
    if weights is not None:
        view["marks"]["gaps"] = {"x0": weights, "y0": rows, "x1": exact, "y1": rows}
        view["marks"]["weights"] = build_points(weights, rows)
    return view


def build_loss_curve(descent: Descent) -> Mark:
    steps = sample_steps(min(MAX_STEPS, find_last_finite_step(descent)))
    return build_points(
        [compute_step_position(step) for step in steps],
        [compute_loss(descent, step) for step in steps],
    )


def build_loss_background(surface: LossSurface, *, zoomed: bool) -> PlotScene:
    min_loss = surface["lowest"]
    y_axis = build_axis(0, compute_loss_at_origin(surface) * 1.15, translate("train MSE"))
    if zoomed:
        y_axis = build_axis(min_loss * 0.985, min_loss * 1.12, translate("train MSE"))
    view = build_plot(build_steps_axis(MAX_STEPS, translate("step")), y_axis, "")
    view["marks"]["lowest"] = build_horizontal(view["x"], min_loss)
    if zoomed:
        view["marks"]["lowest-label"] = build_label(
            view["x"]["high"], min_loss, translate("lowest"), "bottom_right"
        )
    return view


def find_crossing(curve: Mark, height: float) -> Vector:
    """Return the point where `curve` first falls to `height`, or else its middle point."""
    xs, ys = curve["x"], curve["y"]
    for index in range(1, len(xs)):
        if ys[index] <= height < ys[index - 1]:
            fraction = (ys[index - 1] - height) / (ys[index - 1] - ys[index])
            return [xs[index - 1] + fraction * (xs[index] - xs[index - 1]), height]
    return [xs[len(xs) // 2], ys[len(xs) // 2]]


def add_comparison_curves(background: PlotScene, curves: list[Mark]) -> PlotScene:
    """Return a copy of `background` with `curves`, each labelled with its rate at its own y."""
    view = copy_plot(background, "")
    rate_labels = build_empty_labels()
    low, high = view["y"]["low"], view["y"]["high"]
    for index, curve in enumerate(curves):
        view["marks"][f"rate-{index}"] = curve
        position = find_crossing(curve, low + (high - low) * (0.75 - 0.22 * index))
        if position[1] < high:
            add_label(
                rate_labels,
                position[0],
                position[1],
                format_fixed(COMPARED_RATES[index], 2 if index == 0 else 1),
                "center",
            )
    view["marks"]["rates-label"] = rate_labels
    return view


def build_loss_plot(
    background: PlotScene, curve: Mark, step: int, loss: float, description: str
) -> PlotScene:
    view = copy_plot(background, description)
    view["marks"]["loss"] = curve
    view["handles"] = [
        build_handle(
            "step",
            translate("The current step"),
            "yours",
            x=compute_step_position(step),
            y=loss,
            step_x=math.log10(2),
        )
    ]
    return view
