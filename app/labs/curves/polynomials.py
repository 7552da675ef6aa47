"""Fits polynomials of every degree from one factorisation, and computes their errors."""

from regression_lab.app.labs.curves.types import (
    DegreeEvaluation,
    ErrorDecomposition,
    ErrorsByDegree,
    Fold,
    PolynomialFamily,
    Readings,
)
from regression_lab.app.stats.inference import compute_squared_distance
from regression_lab.app.stats.least_squares import (
    factorise,
    predict,
    replace_response,
    solve_upper_triangular,
    solve_weights,
)
from regression_lab.app.stats.line import compute_mean, score_predictions
from regression_lab.app.stats.linear_algebra import compute_dot_product, create_vector
from regression_lab.app.stats.types import Matrix, QRFactors, Vector
from regression_lab.widgets.axes import compute_extent

MAX_DEGREE = 12
FOLD_COUNT = 5
# Clustered x values amplify rounding error. Above this factor it would affect displayed digits.
MAX_ERROR_AMPLIFICATION = 1e9


def compute_powers(x: float) -> Vector:
    row = [x]
    for index in range(MAX_DEGREE - 1):
        row.append(row[index] * x)
    return row


def build_design_rows(midpoint: float, half_range: float, xs: Vector) -> Matrix:
    return [compute_powers((x - midpoint) / half_range) for x in xs]


def find_max_stable_degree(factors: QRFactors) -> int:
    for degree in range(len(factors["r"])):
        inverse_column = solve_upper_triangular(factors["r"], [*create_vector(degree, 0), 1])
        if (
            compute_dot_product(inverse_column, inverse_column)
            > MAX_ERROR_AMPLIFICATION * MAX_ERROR_AMPLIFICATION
        ):
            return degree
    return len(factors["r"])


def fit_family(points: Readings) -> PolynomialFamily:
    """Fit every degree to `points`. x is scaled to [−1, 1] to keep the powers well conditioned."""
    low, high = compute_extent(points["xs"])
    midpoint, half_range = (low + high) / 2, (high - low) / 2 if high > low else 1
    rows = build_design_rows(midpoint, half_range, points["xs"])
    factors = factorise([[row[index] for row in rows] for index in range(MAX_DEGREE)], points["ys"])
    max_degree = find_max_stable_degree(factors)
    return {
        "midpoint": midpoint,
        "half_range": half_range,
        "factors": factors,
        "max_degree": max_degree,
    }


def refit_family(family: PolynomialFamily, ys: Vector) -> PolynomialFamily:
    return {**family, "factors": replace_response(family["factors"], ys)}


def predict_rows(family: PolynomialFamily, degree: int, rows: Matrix) -> Vector:
    weights = solve_weights(family["factors"], degree)
    return [predict(weights, row) for row in rows]


def evaluate_polynomial(family: PolynomialFamily, degree: int, xs: Vector) -> Vector:
    return predict_rows(
        family, degree, build_design_rows(family["midpoint"], family["half_range"], xs)
    )


def compute_errors(family: PolynomialFamily, points: Readings) -> ErrorsByDegree:
    rows = build_design_rows(family["midpoint"], family["half_range"], points["xs"])
    degrees = range(1, family["max_degree"] + 1)
    return [
        score_predictions(points["ys"], predict_rows(family, degree, rows))["mse"]
        for degree in degrees
    ]


def fit_fold(points: Readings, fold_index: int) -> Fold:
    """Split as `KFold` does and fit the training part. `points` is already in random order."""
    xs, ys = points["xs"], points["ys"]
    size, remainder = divmod(len(xs), FOLD_COUNT)
    start = fold_index * size + min(fold_index, remainder)
    end = (fold_index + 1) * size + min(fold_index + 1, remainder)
    validation: Readings = {"xs": xs[start:end], "ys": ys[start:end]}
    train: Readings = {"xs": [*xs[:start], *xs[end:]], "ys": [*ys[:start], *ys[end:]]}
    family = fit_family(train)
    return {
        "validation": validation,
        "train": train,
        "family": family,
        "errors": compute_errors(family, validation),
    }


def evaluate_degrees(train: Readings, test: Readings) -> DegreeEvaluation:
    family = fit_family(train)
    folds = [fit_fold(train, fold) for fold in range(FOLD_COUNT)]
    max_degree = min(family["max_degree"], min([fold["family"]["max_degree"] for fold in folds]))
    return {
        "family": family,
        "folds": folds,
        "train": compute_errors(family, train),
        "test": compute_errors(family, test),
        "cv": [
            compute_mean([fold["errors"][index] for fold in folds]) for index in range(max_degree)
        ],
    }


def decompose_error(
    noiseless: PolynomialFamily, truth: Readings, noise_variance: float
) -> ErrorDecomposition:
    """Return the exact squared bias and variance over all samples with the same x values.

    Least squares is linear in y. So the mean curve is the fit to the noiseless points, and the
    variance at any x is `noise_variance` times the leverage at that x.
    """
    factors = noiseless["factors"]
    offsets = [
        [value - centre for value, centre in zip(row, factors["centres"])]
        for row in build_design_rows(noiseless["midpoint"], noiseless["half_range"], truth["xs"])
    ]
    distances = [
        compute_mean([compute_squared_distance(factors, row[:degree]) for row in offsets])
        for degree in range(1, MAX_DEGREE + 1)
    ]
    return {
        "squared_bias": compute_errors(noiseless, truth),
        "variance": [noise_variance * (1 / factors["n"] + distance) for distance in distances],
    }
