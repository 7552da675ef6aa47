"""One feature: the least-squares line and the scores of any line.

With both columns measured from their means, the best slope is Σxy / Σx² and the best line passes
through the two means. Centring first preserves precision when x is near 1e9.
"""

import math

from regression_lab.app.stats.types import Line, LineFit, Scores, Vector
from regression_lab.data.types import Coefficients
from regression_lab.widgets.i18n import translate

# A sum of squares below this has lost precision to underflow.
MIN_SUM_OF_SQUARES = 1e-200


def compute_mean(values: Vector) -> float:
    """Return the mean. Summing offsets from the first value makes it exact for equal values."""
    first = values[0]
    total = 0.0
    for value in values:
        total += value - first
    return first + total / len(values)


def create_line(slope: float, intercept: float) -> Line:
    return {"slope": slope, "intercept": intercept, "x0": 0, "y0": intercept}


def create_line_from_coefficients(stored: Coefficients) -> Line:
    return create_line(stored["slope"], stored["intercept"])


def create_line_through(x: float, y: float, slope: float) -> Line:
    intercept = y - slope * x
    if abs(intercept) < abs(y) * 1e-14:  # only rounding noise is left
        intercept = 0
    return {"slope": slope, "intercept": intercept, "x0": x, "y0": y}


def evaluate_line(line: Line, x: float) -> float:
    return line["y0"] + line["slope"] * (x - line["x0"])


def evaluate_line_at_all(line: Line, xs: Vector) -> Vector:
    """Return `evaluate_line` for each of `xs`, inlined for speed."""
    x0, y0, slope = line["x0"], line["y0"], line["slope"]
    return [y0 + slope * (x - x0) for x in xs]


def compute_best_slope(sxx: float, sxy: float, syy: float) -> float:
    is_noise = abs(sxy) < 1e-14 * math.sqrt(sxx) * math.sqrt(syy)  # zero, up to rounding
    return 0.0 if is_noise else sxy / sxx


def fit_line(xs: Vector, ys: Vector) -> LineFit:
    n = len(xs)
    mean_x = compute_mean(xs) if n > 0 else 0
    mean_y = compute_mean(ys) if n > 0 else 0
    sxx = sxy = syy = 0.0
    for x, y in zip(xs, ys):
        dx = x - mean_x
        dy = y - mean_y
        sxx += dx * dx
        sxy += dx * dy
        syy += dy * dy
    line = (
        create_line_through(mean_x, mean_y, compute_best_slope(sxx, sxy, syy))
        if sxx > MIN_SUM_OF_SQUARES
        else None
    )
    return {
        "n": n,
        "mean_x": mean_x,
        "mean_y": mean_y,
        "sxx": sxx,
        "sxy": sxy,
        "syy": syy,
        "line": line,
    }


def refit_with_point(fit: LineFit, x: float, y: float) -> Line:
    """Return the best line after adding (`x`, `y`) to `fit`, in O(1). `fit` must have a line."""
    dx, dy, fraction = x - fit["mean_x"], y - fit["mean_y"], 1 / (fit["n"] + 1)
    weight = fit["n"] * fraction
    slope = compute_best_slope(
        fit["sxx"] + weight * dx * dx,
        fit["sxy"] + weight * dx * dy,
        fit["syy"] + weight * dy * dy,
    )
    return create_line_through(fit["mean_x"] + dx * fraction, fit["mean_y"] + dy * fraction, slope)


def explain_missing_line(fit: LineFit) -> str:
    if fit["n"] == 0:
        return translate("There are no points yet.")
    if fit["n"] == 1:
        return translate("There is only one point. Every line through it fits, so none is best.")
    return translate("Every x is the same. The points stand in one column, so no slope is best.")


def compute_correlation(fit: LineFit) -> float | None:
    if fit["sxx"] <= MIN_SUM_OF_SQUARES or fit["syy"] <= MIN_SUM_OF_SQUARES:
        return None
    return fit["sxy"] / math.sqrt(fit["sxx"]) / math.sqrt(fit["syy"])


def score_predictions(actual: Vector, predicted: Vector) -> Scores:
    n = len(actual)
    centre = compute_mean(actual)
    absolute_sum = residual_ss = total_ss = 0.0
    for value, prediction in zip(actual, predicted):
        error = value - prediction
        deviation = value - centre
        absolute_sum += abs(error)
        residual_ss += error * error
        total_ss += deviation * deviation
    return {
        "mae": absolute_sum / n,
        "mse": residual_ss / n,
        "rmse": math.sqrt(residual_ss / n),
        "r2": 1 - residual_ss / total_ss if total_ss > MIN_SUM_OF_SQUARES else None,
    }


def score_line(xs: Vector, ys: Vector, line: Line) -> Scores:
    return score_predictions(ys, evaluate_line_at_all(line, xs))


def compute_mse_from_sums(fit: LineFit, line: Line) -> float:
    """Return the same MSE as `score_line`, in O(1)."""
    slope = line["slope"]
    error_at_mean = evaluate_line(line, fit["mean_x"]) - fit["mean_y"]
    centred = fit["syy"] - 2 * slope * fit["sxy"] + slope * slope * fit["sxx"]
    return max(centred, 0) / fit["n"] + error_at_mean * error_at_mean
