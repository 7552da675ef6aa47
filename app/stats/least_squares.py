"""Least squares on any columns, with an intercept.

X = QR by modified Gram–Schmidt, with y as one more column, which is as stable as Householder's
method. Each column is centred first, so the intercept costs no digits. The first k columns of the
factors are the factors of the first k columns, so one pass serves every shorter model too.
"""

import math

from regression_lab.app.stats.line import compute_mean
from regression_lab.app.stats.linear_algebra import compute_dot_product
from regression_lab.app.stats.types import Matrix, QRFactors, Vector, Weights


def subtract_projection(column: Vector, unit: Vector) -> float:
    """Subtract from `column`, in place, its projection on `unit`. Return the coefficient."""
    projection = compute_dot_product(unit, column)
    for row in range(len(column)):
        column[row] -= projection * unit[row]
    return projection


def centre_values(values: Vector, centre: float) -> Vector:
    return [value - centre for value in values]


def is_rounding_noise(remainder_norm: float, norm: float, centre: float, n: int) -> bool:
    """Return whether `remainder_norm` is small enough to be rounding error alone."""
    return remainder_norm <= 1e-12 * norm + 1e-15 * abs(centre) * math.sqrt(n) + 1e-100


def factorise(columns: Matrix, ys: Vector) -> QRFactors:
    """Compute the QR factors, stopping at the first linearly dependent column."""
    n, mean_y = len(ys), compute_mean(ys)
    residuals = centre_values(ys, mean_y)
    factors: QRFactors = {
        "n": n,
        "mean_y": mean_y,
        "total": compute_dot_product(residuals, residuals),
        "centres": [],
        "q": [],
        "r": [],
        "qty": [],
        "residuals": residuals,
        "dependencies": None,
    }
    norms: Vector = []
    for raw_column in columns:
        centre = compute_mean(raw_column)
        column = centre_values(raw_column, centre)
        norm = math.sqrt(compute_dot_product(column, column))
        projections = [subtract_projection(column, unit) for unit in factors["q"]]
        remainder_norm = math.sqrt(compute_dot_product(column, column))
        coefficients = solve_upper_triangular(factors["r"], projections)
        # Include the rounding error of the columns that this one depends on.
        magnitudes = [abs(coefficient) for coefficient in coefficients]
        offset = abs(centre) + compute_dot_product(
            magnitudes, [abs(other_centre) for other_centre in factors["centres"]]
        )
        if is_rounding_noise(remainder_norm, norm, offset, n) or len(projections) >= n - 1:
            factors["dependencies"] = [
                index
                for index in range(len(coefficients))
                if magnitudes[index] * norms[index] > 1e-6 * norm
            ]
            break
        for row in range(n):
            column[row] /= remainder_norm
        norms.append(norm)
        factors["centres"].append(centre)
        factors["q"].append(column)
        factors["r"].append([*projections, remainder_norm])
        factors["qty"].append(subtract_projection(residuals, column))
    return factors


def replace_response(factors: QRFactors, ys: Vector) -> QRFactors:
    """Return `factors` for a new response `ys`, reusing Q and R."""
    mean_y = compute_mean(ys)
    residuals = centre_values(ys, mean_y)
    total = compute_dot_product(residuals, residuals)
    qty = [subtract_projection(residuals, unit) for unit in factors["q"]]
    return {**factors, "mean_y": mean_y, "total": total, "qty": qty, "residuals": residuals}


def solve_upper_triangular(r: Matrix, right: Vector) -> Vector:
    """Solve Rw = `right` by back substitution, using the first len(`right`) columns of `r`."""
    solution = right[:]
    for index in range(len(solution) - 1, -1, -1):
        solution[index] /= r[index][index]
        for row in range(index):
            solution[row] -= r[index][row] * solution[index]
    return solution


def solve_weights(factors: QRFactors, count: int) -> Weights:
    """Return the least-squares weights of the first `count` columns."""
    slopes = solve_upper_triangular(factors["r"], factors["qty"][:count])
    return {"slopes": slopes, "centres": factors["centres"][:count], "mean_y": factors["mean_y"]}


def predict(weights: Weights, row: Vector) -> float:
    total, slopes, centres = weights["mean_y"], weights["slopes"], weights["centres"]
    for index in range(len(slopes)):
        total += slopes[index] * (row[index] - centres[index])
    return total
