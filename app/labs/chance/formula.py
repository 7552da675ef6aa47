"""Analytic inference for the teaching dataset, without simulation."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.chance.resampling import compute_table_slope
from regression_lab.app.labs.chance.types import Band, FormulaFacts, State
from regression_lab.app.stats.inference import (
    build_regression,
    compute_forecast,
    estimate_coefficients,
)
from regression_lab.app.stats.least_squares import factorise
from regression_lab.app.stats.types import Estimate, Regression


def get_regression(state: State) -> Regression:
    dataset = state["data"]["course"]
    return memoize(
        state, "regression", [], lambda: build_regression(factorise([dataset["xs"]], dataset["ys"]))
    )


def get_slope_estimate(state: State) -> Estimate | None:
    """Return the slope's estimate, or None if there are no residuals to estimate the noise from."""
    fit = get_regression(state)
    noise = fit["noise"]
    if noise is None or len(fit["weights"]["slopes"]) == 0:
        return None
    return memoize(state, "estimate", [], lambda: estimate_coefficients(fit, noise)[1])


def compute_band(state: State, x: float) -> Band | None:
    noise = get_regression(state)["noise"]
    if noise is None or get_slope_estimate(state) is None:
        return None
    prediction = compute_forecast(get_regression(state), noise, [x])
    value = prediction["value"]
    return {
        "value": value,
        "mean_low": value - prediction["confidence_margin"],
        "mean_high": value + prediction["confidence_margin"],
        "new_low": value - prediction["prediction_margin"],
        "new_high": value + prediction["prediction_margin"],
    }


def compute_formula_facts(state: State) -> FormulaFacts:
    estimate = get_slope_estimate(state)
    return {
        "slope": compute_table_slope(state),
        "se": None if estimate is None else estimate["se"],
        "t": None if estimate is None else estimate["t"],
        "p": None if estimate is None else estimate["p"],
        "ci_low": None if estimate is None else estimate["low"],
        "ci_high": None if estimate is None else estimate["high"],
    }
