"""Computes and formats the facts of the model lab."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import format_r2
from regression_lab.app.labs.model.analysis import compute_test_r2, get_analysis, get_selected_index
from regression_lab.app.labs.model.plane import compute_edge_angle
from regression_lab.app.labs.model.prediction import get_prediction, invert_log
from regression_lab.app.labs.model.types import Facts, ModelAnalysis, SelectedRowFacts, State
from regression_lab.app.stats.design import NUMERIC_LEVEL
from regression_lab.app.stats.inference import estimate_coefficients
from regression_lab.app.stats.types import Estimate, Regression
from regression_lab.app.workspace.work import get_current_edits
from regression_lab.widgets.axes import compute_extent
from regression_lab.widgets.dates import format_date, is_date
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import (
    compute_magnitude,
    format_fixed,
    format_p_value,
    format_significant,
    format_stable,
)


def compute_spread_ratio(analysis: ModelAnalysis, fit: Regression) -> float | None:
    residuals, fitted = fit["factors"]["residuals"], analysis["fitted"]
    sums, counts = [0.0, 0.0], [0, 0]
    for row in range(len(fitted)):
        half = 1 if fitted[row] > fit["factors"]["mean_y"] else 0
        sums[half] += residuals[row] * residuals[row]
        counts[half] += 1
    if fit["noise"] is None or len(analysis["predictors"]) == 0 or min(sums) < 1e-100:
        return None
    return math.sqrt(sums[1] / counts[1]) / math.sqrt(sums[0] / counts[0])


def compute_fit_facts(analysis: ModelAnalysis) -> Facts:
    """Return the facts that depend only on `analysis`. `compute_facts` fills in the others."""
    model, diagnostics = analysis["model"], analysis["diagnostics"]
    fit = model["fit"]
    noise = None if fit is None else fit["noise"]
    weights = [] if fit is None else [fit["intercept"], *fit["weights"]["slopes"]]
    slopes = [
        weight
        for weight, term in zip(weights[1:], model["terms"])
        if len(term) == 1 and term[0]["level"] == NUMERIC_LEVEL
    ]
    f_test = None if len(model["terms"]) == 0 else noise
    return {
        "n": len(analysis["lines"]),
        "predictors": sorted([variable["name"] for variable in analysis["predictors"]]),
        "terms": len(model["terms"]),
        "logs": [
            variable["name"]
            for variable in [analysis["y"], *analysis["predictors"]]
            if variable["log"]
        ],
        "edited": False,
        "has_fit": fit is not None,
        "estimates": weights,
        "coefficients": [] if fit is None or noise is None else estimate_coefficients(fit, noise),
        "slope": slopes[0] if len(slopes) > 0 else None,
        "r2": None if fit is None else fit["r2"],
        "adjusted_r2": None if fit is None else fit["adjusted_r2"],
        "f": None if f_test is None else f_test["f"],
        "p": None if f_test is None else f_test["p"],
        "test_r2": compute_test_r2(analysis),
        "prediction": None,
        "prediction_low": None,
        "prediction_high": None,
        "picked": None,
        "top_cook": None if diagnostics is None else compute_extent(diagnostics["cooks"])[1],
        "widening": None if fit is None else compute_spread_ratio(analysis, fit),
        "edge": None,
    }


def compute_selected_row_facts(state: State, analysis: ModelAnalysis) -> SelectedRowFacts | None:
    row_index, diagnostics = get_selected_index(state, analysis), analysis["diagnostics"]
    if row_index < 0 or diagnostics is None:
        return None
    return {
        "residual": analysis["ys"][row_index] - analysis["fitted"][row_index],
        "leverage": diagnostics["leverages"][row_index],
        "cook": None
        if row_index in diagnostics["unit_leverage_rows"]
        else diagnostics["cooks"][row_index],
    }


def compute_facts(state: State) -> Facts:
    analysis = get_analysis(state)
    facts = memoize(state, "facts", [analysis["key"]], lambda: compute_fit_facts(analysis)).copy()
    prediction, y = get_prediction(state, analysis), analysis["y"]
    if prediction is not None:
        facts["prediction"] = invert_log(y, prediction["value"])
    if prediction is not None and analysis["diagnostics"] is not None:
        facts["prediction_low"] = invert_log(y, prediction["low"])
        facts["prediction_high"] = invert_log(y, prediction["high"])
    facts["picked"] = compute_selected_row_facts(state, analysis)
    facts["edge"] = compute_edge_angle(state, analysis)
    facts["edited"] = len(get_current_edits(state)) > 0
    return facts


def format_to_error_precision(value: float, size: float, error: float) -> str:
    """Format `value` to the third digit of `error`, with equal decimals for values near `size`."""
    if size < 1e15 and error >= 1e-6:
        return format_fixed(
            value, min(14 - compute_magnitude(size), max(0, 2 - compute_magnitude(error)))
        )
    return format_stable(
        value, size, min(14, compute_magnitude(size) - compute_magnitude(error) + 3)
    )


def format_estimate(estimate: Estimate) -> list[str]:
    """Return the formatted estimate, standard error, lower bound and upper bound."""
    size = max(abs(estimate["low"]), abs(estimate["high"]))
    values = [estimate["estimate"], estimate["se"], estimate["low"], estimate["high"]]
    return [format_to_error_precision(value, size, estimate["se"]) for value in values]


def format_coefficient(facts: Facts, index: int) -> str:
    if len(facts["coefficients"]) == 0:
        return format_significant(facts["estimates"][index], 10)
    return format_estimate(facts["coefficients"][index])[0]


def format_prediction(analysis: ModelAnalysis, facts: Facts) -> dict[str, str]:
    low, high = facts["prediction_low"], facts["prediction_high"]

    def format_value(value: float | None) -> str:
        if value is None:
            return translate("none")
        if analysis["spec"]["y"]["column"]["kind"] == "date" and is_date(value):
            return format_date(math.floor(value + 0.5))
        if low is None or high is None:
            return format_significant(value, 10)
        if analysis["y"]["log"]:
            return format_significant(value, 4)
        size = max(abs(low), abs(high))
        return format_to_error_precision(value, size, high - low)

    return {
        "prediction": format_value(facts["prediction"]),
        "prediction-low": format_value(low),
        "prediction-high": format_value(high),
    }


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    def format_score(value: float | None) -> str:
        return format_r2(value) if facts["has_fit"] else translate("none")

    f, p, slope, test_r2 = facts["f"], facts["p"], facts["slope"], facts["test_r2"]
    return {
        "n": str(facts["n"]),
        "r2": format_score(facts["r2"]),
        "adjusted_r2": format_score(facts["adjusted_r2"]),
        "test_r2": translate("none") if test_r2 is None else format_r2(test_r2),
        "f": translate("none")
        if f is None
        else format_significant(f, 5)
        if f >= 1e6
        else format_fixed(f, 2),
        "p": translate("none") if p is None else format_p_value(p),
        "slope": translate("none")
        if slope is None
        else format_coefficient(facts, facts["estimates"].index(slope)),
        **format_prediction(get_analysis(state), facts),
    }
