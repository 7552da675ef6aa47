"""The data lab's facts and their formatting."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import compute_digit_count, format_r2
from regression_lab.app.labs.data.plots import (
    compute_base_axes,
    get_query_x,
    get_train_range,
    get_user_line,
)
from regression_lab.app.labs.data.points import build_fit_cache_key, get_split_fit, has_row
from regression_lab.app.labs.data.types import Facts, PointSet, State
from regression_lab.app.stats.inference import estimate_slope
from regression_lab.app.stats.line import compute_correlation, evaluate_line, score_line
from regression_lab.app.stats.messages import is_insignificant_estimate
from regression_lab.app.stats.types import Estimate, Line, Scores
from regression_lab.app.workspace.source import get_active_edits
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import (
    compute_magnitude,
    format_p_value,
    format_significant,
    format_stable,
)
from regression_lab.widgets.plot_table import format_position

MIN_DIGITS = 4
MAX_DIGITS = 14


def compute_point_scores(
    state: State, name: str, point_set: PointSet, line: Line | None
) -> Scores | None:
    if line is None or len(point_set["xs"]) == 0:
        return None
    key = [build_fit_cache_key(state), line]
    return memoize(
        state, name + " scores", key, lambda: score_line(point_set["xs"], point_set["ys"], line)
    )


def has_moved_points(state: State) -> bool:
    point_set = get_split_fit(state)["all_points"]
    return any([has_row(point_set, edit["row"]) for edit in get_active_edits(state)])


def compute_facts(state: State) -> Facts:
    result, x = get_split_fit(state), get_query_x(state)
    line = result["fit"]["line"]
    user_line = get_user_line(state) if state["settings"]["mine"] else None
    train = compute_point_scores(state, "train", result["train"], line)
    estimate = None if train is None else estimate_slope(result["fit"], train["mse"])
    low, high = get_train_range(state)
    return {
        "n": len(result["all_points"]["xs"]),
        "held": len(result["test"]["xs"]),
        "points_moved": has_moved_points(state),
        "has_line": line is not None,
        "best": line,
        "best_slope": None if line is None else line["slope"],
        "estimate": estimate,
        "could_be_chance": estimate is not None and is_insignificant_estimate(estimate),
        "r": compute_correlation(result["fit"]),
        "r2": None if train is None else train["r2"],
        "asked": x,
        "prediction": None if line is None else evaluate_line(line, x),
        "interpolates": low <= x <= high,
        "train_scores": train,
        "test_scores": compute_point_scores(state, "test", result["test"], line),
        "your_scores": compute_point_scores(state, "your", result["train"], user_line),
    }


def format_scores(state: State, prefix: str, scores: Scores | None) -> dict[str, str]:
    if scores is None:
        return {prefix + name: translate("none") for name in ["mae", "rmse", "r2"]}
    y_axis = compute_base_axes(state)["y"]
    exact_fit = scores["rmse"] < 1e-14 * max(abs(y_axis["low"]), abs(y_axis["high"]))
    return {
        prefix + "mae": format_significant(0 if exact_fit else scores["mae"], 5),
        prefix + "rmse": format_significant(0 if exact_fit else scores["rmse"], 5),
        prefix + "r2": format_r2(scores["r2"]),
    }


def format_prediction(state: State, value: float) -> str:
    y_axis = compute_base_axes(state)["y"]
    return (
        format_position(y_axis, value)
        if y_axis["kind"] == "dates"
        else format_significant(value, compute_digit_count(y_axis) + 2)
    )


def format_to_precision(value: float, unit: float) -> str:
    digits = compute_magnitude(value) - compute_magnitude(unit) + 1
    return format_significant(value, max(MIN_DIGITS, min(MAX_DIGITS, digits)))


def format_best_line(state: State, facts: Facts) -> dict[str, str]:
    """Format the coefficients so that rounding shifts the line by at most 0.1 standard error."""
    line, scores, fit = facts["best"], facts["train_scores"], get_split_fit(state)["fit"]
    if line is None or scores is None:
        return {"best_slope": translate("no line"), "best_intercept": translate("no line")}
    low, high = get_train_range(state)
    max_abs_x = max(abs(low), abs(high))
    standard_error = scores["rmse"] / math.sqrt(max(1, fit["n"] - 2))
    # An exact fit has no standard error, so limit its precision to above the rounding noise.
    noise = 1e-13 * (abs(fit["mean_y"]) + abs(line["slope"]) * max_abs_x)
    unit = max(standard_error / 10, 1e-9 * math.sqrt(fit["syy"] / fit["n"]), noise)
    return {
        "best_slope": format_to_precision(line["slope"], unit / max_abs_x),
        "best_intercept": format_to_precision(line["intercept"], unit),
    }


def format_inference(estimate: Estimate | None) -> dict[str, str]:
    if estimate is None:
        return {name: translate("none") for name in ["ci-low", "ci-high", "p"]}
    size = max(abs(estimate["low"]), abs(estimate["high"]))
    digits = min(MAX_DIGITS, compute_magnitude(size) - compute_magnitude(estimate["se"]) + 2)
    return {
        "ci-low": format_stable(estimate["low"], size, digits),
        "ci-high": format_stable(estimate["high"], size, digits),
        "p": format_p_value(estimate["p"]),
    }


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    line, prediction = facts["best"], facts["prediction"]
    return {
        "n": str(facts["n"]),
        **format_best_line(state, facts),
        **format_inference(facts["estimate"]),
        "r": translate("none") if line is None else format_r2(facts["r"]),
        "prediction": translate("none")
        if prediction is None
        else format_prediction(state, prediction),
        **format_scores(state, "", facts["train_scores"]),
    }
