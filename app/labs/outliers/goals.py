"""Start values and goals of the outliers lesson for any dataset."""

from typing import Any

from regression_lab.app.labs.common.drawing import get_dataset_sums
from regression_lab.app.labs.common.goals import compute_goal_margin, subtract_printed
from regression_lab.app.labs.outliers.facts import (
    Y_DIGITS,
    compute_dataset_range,
    compute_facts,
    compute_slope_digits,
    compute_slope_scale,
    compute_y_scale,
    format_slope,
    get_original_line,
)
from regression_lab.app.labs.outliers.plots import build_extrapolation_axis, build_outlier_axis
from regression_lab.app.labs.outliers.types import State
from regression_lab.app.stats.line import evaluate_line
from regression_lab.widgets.axes import (
    build_slider_span,
    compute_key_step,
    interpolate_axis,
    round_step,
    snap,
    snap_to_slider,
)
from regression_lab.widgets.number_format import count_stable_decimals, typeset_number


def compute_goals(state: State) -> dict[str, Any]:
    return (
        _compute_outlier_goals(state)
        | _compute_leverage_goal(state)
        | _compute_extrapolation_goal(state)
    )


def _find_furthest_y(state: State, x: float, fractions: list[float]) -> float:
    """Return the y, among `fractions` of the y axis, that is furthest from the line at `x`."""
    y_axis = state["data"]["course"]["y_axis"]
    predicted = evaluate_line(get_original_line(state), x)
    candidates = [
        snap_to_slider(build_slider_span(y_axis), interpolate_axis(y_axis, fraction))
        for fraction in fractions
    ]
    return max(candidates, key=lambda y: abs(y - predicted))


def _count_slope_decimals(state: State) -> int:
    return count_stable_decimals(compute_slope_scale(state), compute_slope_digits(state))


def _subtract_printed_slopes(state: State, first: float, second: float) -> dict[str, str]:
    subtraction, result = subtract_printed(format_slope(state, first), format_slope(state, second))
    return {"subtraction": subtraction, "result": typeset_number(format_slope(state, result))}


def _compute_outlier_goals(state: State) -> dict[str, Any]:
    dataset, x = state["data"]["course"], state["settings"]["hours"]
    y = _find_furthest_y(state, x, [0.2, 0.8])
    facts = compute_facts(
        {**state, "settings": {**state["settings"], "marks": y, "absolute": True}}
    )
    unit = 10.0 ** -_count_slope_decimals(state)
    before, after, absolute = facts["before_slope"], facts["slope"], facts["absolute_slope"] or 0
    return {
        "added_y": y,
        "added_below": y < evaluate_line(get_original_line(state), x),
        "swing_tolerance": round_step(max(2 * unit, facts["swing"] / 50)),
        "absolute_tolerance": round_step(max(2 * unit, (facts["absolute_swing"] or 0) / 50)),
        "printed_swing": _subtract_printed_slopes(state, before, after),
        "printed_absolute_swing": _subtract_printed_slopes(
            state, facts["absolute_before_slope"], absolute
        ),
        "wrong_swings": {
            "added": before + after,
            "divided": before / after if abs(after) > unit else None,
            "between_lines": abs(absolute - after),
        },
        "has_slope": abs(before) > unit,
        "swing_shows": facts["swing"] > 2 * unit,
        "swings_differ": abs(facts["swing"] - (facts["absolute_swing"] or 0)) > 2 * unit,
        "corner_x": build_outlier_axis(dataset)["high"],  # where an outlier opposes the slope most
        "corner_y": dataset["y_axis"]["low" if facts["before_slope"] >= 0 else "high"],
    }


def _compute_leverage_goal(state: State) -> dict[str, Any]:
    """Return a minimum residual and a maximum slope change that confine x to near mean x.

    This holds for any row count: the slope changes by residual × (x − mean x) / Sxx.
    """
    dataset = state["data"]["course"]
    fit = get_dataset_sums(state)
    low, high = compute_dataset_range(state)
    mean_x, y_axis = fit["mean_x"], dataset["y_axis"]
    min_residual = snap(
        (y_axis["high"] - y_axis["low"]) / 4, round_step((y_axis["high"] - y_axis["low"]) / 20)
    )
    half_width = min((high - low) / 12, (high - mean_x) / 3, (mean_x - low) / 3)
    x = snap(mean_x, compute_key_step(build_outlier_axis(dataset)))
    max_swing = float(f"{min_residual * half_width / fit['sxx']:.1g}")
    y_decimals = count_stable_decimals(compute_y_scale(state, min_residual), Y_DIGITS)
    return {
        "big_miss": min_residual,
        "miss_limit": min_residual - compute_goal_margin(y_decimals),
        "small_swing": max_swing,
        # A table can be so large that the goal is finer than the readout.
        "swing_limit": max_swing
        + min(compute_goal_margin(_count_slope_decimals(state)), max_swing / 2),
        "mean_x": snap(mean_x, compute_key_step(build_outlier_axis(dataset)) / 10),
        "middle_x": x,
        "distant_y": _find_furthest_y(state, x, [0, 1]),
    }


def _compute_extrapolation_goal(state: State) -> dict[str, Any]:
    x_axis, line = build_extrapolation_axis(state["data"]["course"]), get_original_line(state)
    step = compute_key_step(x_axis)
    x = snap(interpolate_axis(x_axis, 2 / 3), 10 * step)
    y = evaluate_line(line, x)
    unit = 10.0 ** -count_stable_decimals(compute_y_scale(state, y), Y_DIGITS)
    return {
        "near_ask": snap(get_dataset_sums(state)["mean_x"], step),
        "far_x": x,
        "far_y": snap(y, unit),
        "far_x_without_intercept": y / line["slope"] if abs(line["slope"]) * step > unit else None,
        "far_x_shows": abs(line["slope"]) * 2 * step > unit,  # False if the line is nearly flat
        "ask_tolerance": 2 * step,
    }
