"""The facts of the fit lab: the scores of the user's line and of the least-squares line."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import (
    compute_digit_count,
    format_coefficient,
    get_dataset_sums,
)
from regression_lab.app.labs.fit.types import Adjustment, Facts, LargestResidual, State
from regression_lab.app.stats.line import (
    create_line,
    create_line_from_coefficients,
    create_line_through,
    evaluate_line,
    evaluate_line_at_all,
    score_line,
)
from regression_lab.app.stats.types import Line, Scores
from regression_lab.widgets.axes import round_float_noise
from regression_lab.widgets.number_format import format_significant, format_stable

MAE_DIGITS = 3
MSE_DIGITS = 4
SIDE_DIGITS = 4


def get_user_line(state: State) -> Line:
    return create_line(state["settings"]["slope"], state["settings"]["intercept"])


def get_best_line(state: State) -> Line:
    return create_line_from_coefficients(state["data"]["course"]["best"])


def compute_line_scores(state: State, cache_key: str, line: Line) -> Scores:
    dataset = state["data"]["course"]
    return memoize(state, cache_key, [line], lambda: score_line(dataset["xs"], dataset["ys"], line))


def get_line_before_reveal(state: State) -> Line | None:
    settings = state["settings"]
    if not settings["reveal"] or settings["tried_slope"] is None:
        return None
    return create_line(settings["tried_slope"], settings["tried_intercept"] or 0)


def rotate_line(state: State, line: Line, slope: float) -> Line:
    """Return `line` with `slope`, pivoting at mean x if the data is far from 0, else at x = 0."""
    mean_x = get_dataset_sums(state)["mean_x"]
    if state["data"]["course"]["far_from_zero"]:
        return create_line_through(mean_x, evaluate_line(line, mean_x), slope)
    return create_line(slope, line["intercept"])


def compute_error_scale(state: State) -> float:
    """Return the scale for formatting errors: the best RMSE, but at least 1% of y's SD."""
    fit = get_dataset_sums(state)
    y_std: float = (fit["syy"] / fit["n"]) ** 0.5
    return max(compute_line_scores(state, "best scores", get_best_line(state))["rmse"], y_std / 100)


def find_largest_residual(state: State) -> LargestResidual:
    dataset, line = state["data"]["course"], get_user_line(state)

    def find_maximum() -> LargestResidual:
        ys, fitted = dataset["ys"], evaluate_line_at_all(line, dataset["xs"])
        largest: LargestResidual = {"row": 0, "length": 0}
        for row in range(len(ys)):
            length = abs(ys[row] - fitted[row])
            if length > largest["length"]:
                largest = {"row": row, "length": length}
        return largest

    return memoize(state, "largest residual", [line], find_maximum)


def choose_adjustment(state: State) -> Adjustment:
    """Compare the two terms of the excess MSE: the slope's, and the mean residual's."""
    fit, line = get_dataset_sums(state), get_user_line(state)
    slope_error = line["slope"] - get_best_line(state)["slope"]
    mean_residual = fit["mean_y"] - evaluate_line(line, fit["mean_x"])
    if slope_error**2 * fit["sxx"] / fit["n"] > mean_residual**2:
        return "raise slope" if slope_error < 0 else "lower slope"
    return "raise line" if mean_residual > 0 else "lower line"


def compute_facts(state: State) -> Facts:
    line, previous_line = get_best_line(state), get_line_before_reveal(state)
    user_scores = compute_line_scores(state, "user scores", get_user_line(state))
    best_scores = compute_line_scores(state, "best scores", line)
    largest_residual = (
        find_largest_residual(state)["length"] if state["settings"]["squares"] else None
    )
    return {
        "mae": user_scores["mae"],
        "mse": user_scores["mse"],
        "best_slope": round_float_noise(line["slope"]),
        "best_intercept": round_float_noise(line["intercept"]),
        "best_mae": best_scores["mae"],
        "best_mse": best_scores["mse"],
        "adjustment": choose_adjustment(state),
        "tried": None
        if previous_line is None
        else compute_line_scores(state, "previous scores", previous_line),
        "longest": largest_residual,
        "largest_square": None if largest_residual is None else largest_residual * largest_residual,
    }


def format_mae(state: State, value: float) -> str:
    return format_stable(value, compute_error_scale(state), MAE_DIGITS)


def format_mse(state: State, value: float) -> str:
    return format_stable(value, compute_error_scale(state) ** 2, MSE_DIGITS)


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    digits = compute_digit_count(state["data"]["course"]["x_axis"])
    largest_residual = facts["longest"]
    return {
        "longest": ""
        if largest_residual is None
        else format_significant(largest_residual, SIDE_DIGITS),
        "largest_square": ""
        if largest_residual is None
        else format_significant(largest_residual * largest_residual, 4),
        "slope": format_coefficient(state["settings"]["slope"], digits),
        "intercept": format_coefficient(state["settings"]["intercept"], digits),
        "mae": format_mae(state, facts["mae"]),
        "mse": format_mse(state, facts["mse"]),
        "best_slope": format_coefficient(facts["best_slope"], 4),
        "best_mae": format_mae(state, facts["best_mae"]),
        "best_mse": format_mse(state, facts["best_mse"]),
    }
