"""Standard errors, tests and intervals of a least-squares fit."""

import math

from regression_lab.app.stats.distributions import (
    compute_f_p_value,
    compute_t_critical,
    compute_t_p_value,
)
from regression_lab.app.stats.least_squares import is_rounding_noise, predict, solve_weights
from regression_lab.app.stats.line import MIN_SUM_OF_SQUARES
from regression_lab.app.stats.linear_algebra import compute_dot_product, create_vector
from regression_lab.app.stats.types import (
    Estimate,
    Forecast,
    LineFit,
    QRFactors,
    Regression,
    ResidualStatistics,
    Vector,
)


def compute_residual_statistics(
    n: int, term_count: int, residual_ss: float, explained_ss: float, magnitude: float
) -> ResidualStatistics | None:
    """Return None if the fit is exact, up to rounding error in values of size `magnitude`."""
    df = n - term_count - 1
    if df <= 0 or is_rounding_noise(
        math.sqrt(residual_ss), math.sqrt(residual_ss + explained_ss), magnitude, n
    ):
        return None
    f = explained_ss / max(term_count, 1) / (residual_ss / df)
    return {
        "sd": math.sqrt(residual_ss / df),
        "df": df,
        "t_critical": compute_t_critical(df),
        "f": f,
        "p": compute_f_p_value(f, max(term_count, 1), df),
    }


def build_regression(factors: QRFactors) -> Regression:
    n, term_count, total_ss = factors["n"], len(factors["q"]), factors["total"]
    df = n - term_count - 1
    residual_ss = compute_dot_product(factors["residuals"], factors["residuals"])
    weights, varies = solve_weights(factors, term_count), total_ss > MIN_SUM_OF_SQUARES
    magnitudes = [
        abs(slope * centre) for slope, centre in zip(weights["slopes"], weights["centres"])
    ]
    magnitude = abs(factors["mean_y"]) + sum(magnitudes)
    intercept = predict(weights, create_vector(term_count, 0))
    noise = compute_residual_statistics(
        n, term_count, residual_ss, compute_dot_product(factors["qty"], factors["qty"]), magnitude
    )
    return {
        "factors": factors,
        "weights": weights,
        # Zero out rounding noise.
        "intercept": 0 if abs(intercept) < 1e-14 * magnitude else intercept,
        "mse": residual_ss / n,
        "r2": 1 - residual_ss / total_ss if varies else None,
        "adjusted_r2": 1 - residual_ss / df / (total_ss / (n - 1)) if varies and df > 0 else None,
        "noise": noise,
    }


def compute_squared_distance(factors: QRFactors, offsets: Vector) -> float:
    """Return oᵀ(XᵀX)⁻¹o for o = `offsets` and the centred X, by solving Rᵀz = o."""
    z: Vector = []
    for column, offset in zip(factors["r"], offsets):
        z.append((offset - compute_dot_product(z, column)) / column[len(z)])
    return compute_dot_product(z, z)


def compute_leverage(fit: Regression, row: Vector) -> float:
    factors = fit["factors"]
    offsets = [value - centre for value, centre in zip(row, factors["centres"])]
    return 1 / factors["n"] + compute_squared_distance(factors, offsets)


def build_estimate(value: float, variance_factor: float, noise: ResidualStatistics) -> Estimate:
    """Return the test and interval of `value`, whose variance is `variance_factor` × sd²."""
    se = noise["sd"] * math.sqrt(variance_factor)
    margin = noise["t_critical"] * se
    return {
        "estimate": value,
        "se": se,
        "t": value / se,
        "p": compute_t_p_value(value / se, noise["df"]),
        "low": value - margin,
        "high": value + margin,
    }


def estimate_coefficients(fit: Regression, noise: ResidualStatistics) -> list[Estimate]:
    """Return the estimates of the intercept and then of each column."""
    slopes = fit["weights"]["slopes"]
    estimates = [
        build_estimate(
            fit["intercept"], compute_leverage(fit, create_vector(len(slopes), 0)), noise
        )
    ]
    for index in range(len(slopes)):
        unit_vector = create_vector(len(slopes), 0)
        unit_vector[index] = 1
        estimates.append(
            build_estimate(
                slopes[index], compute_squared_distance(fit["factors"], unit_vector), noise
            )
        )
    return estimates


def estimate_slope(fit: LineFit, mse: float) -> Estimate | None:
    """Estimate the slope from the sums in `fit`, without a pass over the points."""
    line, n = fit["line"], fit["n"]
    if line is None:
        return None
    slope = line["slope"]
    magnitude = abs(fit["mean_y"]) + abs(slope * fit["mean_x"])
    noise = compute_residual_statistics(n, 1, n * mse, slope * fit["sxy"], magnitude)
    return None if noise is None else build_estimate(slope, 1 / fit["sxx"], noise)


def compute_forecast(fit: Regression, noise: ResidualStatistics, row: Vector) -> Forecast:
    leverage, margin = compute_leverage(fit, row), noise["t_critical"] * noise["sd"]
    return {
        "value": predict(fit["weights"], row),
        "confidence_margin": margin * math.sqrt(leverage),
        "prediction_margin": margin * math.sqrt(1 + leverage),
    }
