"""Fits three features to random rows, and lays out the result as statsmodels does."""

from regression_lab.app.practice.formatting import get_feature_names
from regression_lab.app.practice.sampling import draw_integer, draw_noise, round_to, shuffle_items
from regression_lab.app.practice.scenarios import draw_line
from regression_lab.app.practice.types import Summary, Table
from regression_lab.app.stats.inference import build_regression, estimate_coefficients
from regression_lab.app.stats.least_squares import factorise
from regression_lab.app.stats.line import compute_mean
from regression_lab.app.stats.linear_algebra import add_scaled, compute_dot_product
from regression_lab.app.stats.types import Estimate, RandomState
from regression_lab.widgets.number_format import format_fixed


def draw_summary(rng: RandomState) -> Summary | None:
    """Return the fit, rounded as it is printed. Any one or two of the features have an effect."""
    sample = draw_line(rng)
    scenario, n = sample["scenario"], draw_integer(rng, 18, 30)
    ranges = [[scenario["x_low"], scenario["x_high"]], [4, 9], [1, 4]]
    features: list[list[float]] = [
        [draw_integer(rng, low, high) for _ in range(n)] for low, high in ranges
    ]
    strengths = shuffle_items(rng, [0, 1, draw_integer(rng, 0, 1)])
    weights = [
        weight * max(strength, 0.15)
        for weight, strength in zip([sample["slope"] / 2, 2.5, -4], strengths)
    ]
    middle = sample["intercept"] + sample["slope"] * (scenario["x_low"] + scenario["x_high"]) / 2
    intercept = middle - compute_dot_product(weights, [compute_mean(column) for column in features])
    ys = add_scaled([intercept + draw_noise(rng, 12) for _ in range(n)], features, weights)
    ys = [round_to(y, 0) for y in ys]
    factors = factorise(features, ys)
    fit = build_regression(factors)
    noise, r2, adjusted_r2 = fit["noise"], fit["r2"], fit["adjusted_r2"]
    if factors["dependencies"] is not None or noise is None or r2 is None or adjusted_r2 is None:
        return None
    estimates = [round_estimate(estimate) for estimate in estimate_coefficients(fit, noise)]
    if r2 < 0.25 or any(abs(estimate["estimate"]) < 0.05 for estimate in estimates):
        return None
    return {
        "scenario": scenario,
        "names": ["const", *get_feature_names(scenario)],
        "features": features,
        "y": ys,
        "estimates": estimates,
        "r2": round_to(r2, 3),
        "adjusted_r2": round_to(adjusted_r2, 3),
    }


def round_estimate(estimate: Estimate) -> Estimate:
    return {
        "estimate": round_to(estimate["estimate"], 4),
        "se": round_to(estimate["se"], 3),
        "t": round_to(estimate["t"], 3),
        "p": round_to(estimate["p"], 3),
        "low": round_to(estimate["low"], 3),
        "high": round_to(estimate["high"], 3),
    }


def build_summary_tables(summary: Summary) -> list[Table]:
    """Return the overall statistics, then the coefficients."""
    overall_rows = [
        ["Dep. Variable:", summary["scenario"]["columns"][1]],
        ["No. Observations:", str(len(summary["y"]))],
        ["R-squared:", format_fixed(summary["r2"], 3)],
        ["Adj. R-squared:", format_fixed(summary["adjusted_r2"], 3)],
    ]
    coefficient_rows = [
        [
            name,
            format_fixed(row["estimate"], 4),
            *[
                format_fixed(value, 3)
                for value in [row["se"], row["t"], row["p"], row["low"], row["high"]]
            ],
        ]
        for name, row in zip(summary["names"], summary["estimates"])
    ]
    headings = ["", "coef", "std err", "t", "P>|t|", "[0.025", "0.975]"]
    return [
        {"headings": [], "rows": overall_rows, "is_output": True},
        {"headings": headings, "rows": coefficient_rows, "is_output": True},
    ]
