"""Start values and goals of the fit lesson for any dataset. The sliders can reach every goal.

A `*_limit` is its goal plus the readout's rounding, so that a value that reads as the goal meets it.
"""

import math
from typing import Any

import numpy as np

from regression_lab.app.labs.common.drawing import (
    compute_digit_count,
    format_coefficient,
    get_dataset_sums,
)
from regression_lab.app.labs.common.goals import compute_goal_margin
from regression_lab.app.labs.fit.facts import (
    MAE_DIGITS,
    MSE_DIGITS,
    SIDE_DIGITS,
    compute_error_scale,
    format_mae,
    get_best_line,
    get_user_line,
    rotate_line,
)
from regression_lab.app.labs.fit.types import State
from regression_lab.app.stats.line import (
    compute_mse_from_sums,
    create_line,
    create_line_from_coefficients,
    evaluate_line,
)
from regression_lab.app.stats.types import Line, TeachingDataset
from regression_lab.widgets.axes import (
    compute_extent,
    round_float_noise,
    round_step,
    snap,
    snap_to_slider,
)
from regression_lab.widgets.number_format import (
    compute_magnitude,
    count_stable_decimals,
    typeset_number,
)

STEP_OFFSETS = range(-3, 4)  # in slider steps: the neighbourhood searched for a lower MAE


def compute_goals(state: State) -> dict[str, Any]:
    return (
        _compute_mse_goals(state)
        | _compute_squares_goal(state)
        | _compute_mae_goal(state)
        | _compute_stride_goal(state)
    )


def _round_up(value: float, step: float) -> float:
    return round_float_noise(math.ceil(value / step) * step)


def _snap_to_sliders(state: State, line: Line) -> Line:
    dataset, mean_x = state["data"]["course"], get_dataset_sums(state)["mean_x"]
    slope = snap_to_slider(dataset["slopes"], line["slope"])
    return create_line(
        slope, snap(evaluate_line(line, mean_x) - slope * mean_x, dataset["intercepts"]["step"])
    )


def _compute_residuals(columns: Any, line: Line) -> Any:
    xs, ys = columns
    return ys - line["slope"] * xs - line["intercept"]


def _build_xy_array(dataset: TeachingDataset) -> Any:
    return np.array([dataset["xs"], dataset["ys"]])


def _compute_mse_goals(state: State) -> dict[str, Any]:
    """Return the MSE goals. Each allows the larger of its tolerance and one slider step's MSE."""
    dataset, fit = state["data"]["course"], get_dataset_sums(state)
    min_mse, step = compute_mse_from_sums(fit, get_best_line(state)), dataset["intercepts"]["step"]
    step_mse = dataset["slopes"]["step"] ** 2 * fit["sxx"] / fit["n"] + step**2

    def compute_mse_goal(tolerance: float) -> float:
        goal = min_mse + max(tolerance * min_mse, step_mse)
        return _round_up(goal, 10.0 ** (compute_magnitude(goal) - 2))

    start, nearest = get_user_line(state), _snap_to_sliders(state, get_best_line(state))
    while compute_mse_from_sums(fit, start) < 1.1 * compute_mse_goal(0.1):
        start = create_line(start["slope"], round_float_noise(start["intercept"] - 10 * step))
    margin = compute_goal_margin(count_stable_decimals(compute_error_scale(state) ** 2, MSE_DIGITS))
    return {
        "start_intercept": start["intercept"],
        "close_mse": compute_mse_goal(0.1),
        "close_limit": compute_mse_goal(0.1) + margin,
        "bottom_mse": compute_mse_goal(0.02),
        "bottom_limit": compute_mse_goal(0.02) + margin,
        "nearest_slope": nearest["slope"],
        "nearest_intercept": nearest["intercept"],
        "on_one_line": min_mse < 1e-12 * fit["syy"] / fit["n"],
    }


def _compute_squares_goal(state: State) -> dict[str, Any]:
    """Return a start line low enough that raising the intercept can halve the largest residual."""
    dataset, nearest = state["data"]["course"], _snap_to_sliders(state, get_best_line(state))
    residuals = _compute_residuals(_build_xy_array(dataset), nearest)
    step = dataset["intercepts"]["step"]
    bottom, top = compute_extent(dataset["ys"])
    min_side = max(2.4 * float(abs(residuals).max()), 0.3 * (top - bottom))
    side = _round_up(min_side, 2 * round_step(min_side / 12))
    downward_shift = _round_up(side - float(residuals.max()), step)
    start_line = create_line(
        nearest["slope"], round_float_noise(nearest["intercept"] - downward_shift)
    )
    half_side = float(f"{(float(residuals.max()) + downward_shift) / 2:.3g}")
    upward_shift = _round_up(float(residuals.max()) + downward_shift - half_side, step)
    return {
        "low_intercept": start_line["intercept"],
        "low_in_view": evaluate_line(start_line, get_dataset_sums(state)["mean_x"])
        > dataset["y_axis"]["low"],
        "half_side": half_side,
        "side_limit": half_side
        + compute_goal_margin(max(0, SIDE_DIGITS - 1 - compute_magnitude(half_side))),
        "half_intercept": round_float_noise(start_line["intercept"] + upward_shift),
    }


def _compute_mae_goal(state: State) -> dict[str, Any]:
    """Return an MAE goal near the sliders' minimum, which no single slider step can meet."""
    dataset, best = state["data"]["course"], get_best_line(state)
    slope_step, step = dataset["slopes"]["step"], dataset["intercepts"]["step"]
    absolute_line = create_line_from_coefficients(dataset["least_absolute"])
    mean_x = get_dataset_sums(state)["mean_x"]
    columns = _build_xy_array(dataset)

    def compute_mae(line: Line) -> float:
        return float(abs(_compute_residuals(columns, line)).mean())

    def build_neighbour_line(slope_offset: int, height_offset: int) -> Line:
        slope = absolute_line["slope"] + slope_offset * slope_step
        y_at_mean = evaluate_line(absolute_line, mean_x) + height_offset * step
        return _snap_to_sliders(state, create_line(slope, y_at_mean - slope * mean_x))

    min_mae_line = min(
        (
            build_neighbour_line(slope_offset, height_offset)
            for slope_offset in STEP_OFFSETS
            for height_offset in STEP_OFFSETS
        ),
        key=compute_mae,
    )
    adjacent_lines = [best]
    for direction in (-1, 1):
        adjacent_lines.append(
            rotate_line(state, best, snap(best["slope"] + direction * slope_step, slope_step))
        )
        adjacent_lines.append(
            create_line(best["slope"], snap(best["intercept"] + direction * step, step))
        )
    decimals = count_stable_decimals(compute_error_scale(state), MAE_DIGITS)
    unit = 10.0**-decimals
    candidate_goal = _round_up(
        compute_mae(min_mae_line)
        + max((compute_mae(best) - compute_mae(min_mae_line)) / 5, unit / 2),
        unit,
    )
    goal = min(candidate_goal, snap(min(map(compute_mae, adjacent_lines)) - unit, unit))
    slack = (goal - compute_mae(min_mae_line)) / 2
    if slack > 10 * unit:  # a round goal is easier to read
        goal = -_round_up(-goal, round_step(slack))
    return {
        "low_mae": goal,
        "mae_limit": goal + compute_goal_margin(decimals),
        "low_text": typeset_number(format_mae(state, goal).removesuffix(".00")),
        "absolute_slope": min_mae_line["slope"],
        "absolute_intercept": min_mae_line["intercept"],
    }


def _compute_stride_goal(state: State) -> dict[str, Any]:
    """Return a round x increment and its y change. It is never 1, which would give the slope."""
    dataset = state["data"]["course"]
    stride = round_step((dataset["x_axis"]["high"] - dataset["x_axis"]["low"]) / 4)
    stride = 2 if stride == 1 else stride
    best = get_best_line(state)
    slope, intercept, rise = best["slope"], best["intercept"], best["slope"] * stride
    printed_slope = float(format_coefficient(slope, compute_digit_count(dataset["x_axis"])))
    low, high = sorted(
        evaluate_line(best, x) for x in (dataset["x_axis"]["low"], dataset["x_axis"]["high"])
    )
    return {
        "stride": stride,
        "stride_rise": rise,
        "printed_rise": round_float_noise(printed_slope * stride),
        "wrong_rises": {
            "with_intercept": rise + intercept,
            "added": slope + stride,
            "divided": slope / stride,
            "from_intercept": intercept * stride,
            "from_both": (slope + intercept) * stride,
        },
        "lowest_prediction": low,
        "highest_prediction": high,
        "is_rise_apart": not low - abs(rise) <= rise <= high + abs(rise),
        "stride_tolerance": round_step(
            max(abs(rise) / 50, dataset["slopes"]["step"] * stride / 100)
        ),
    }
