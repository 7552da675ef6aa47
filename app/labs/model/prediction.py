"""The query (the predictor values in the `at` setting) and the model's prediction for it."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.model.analysis import list_category_indices
from regression_lab.app.labs.model.names import join_pairs, parse_pairs
from regression_lab.app.labs.model.types import ModelAnalysis, Prediction, Settings, State
from regression_lab.app.stats.design import build_design_row
from regression_lab.app.stats.inference import compute_forecast, compute_leverage
from regression_lab.app.stats.least_squares import predict
from regression_lab.app.stats.line import compute_mean
from regression_lab.app.stats.types import Regression, Variable, Vector
from regression_lab.widgets.axes import clamp, compute_extent, round_step, snap
from regression_lab.widgets.number_parsing import parse_number_input

MAX_LOG_VALUE = 700  # exp() of this is close to the largest float
MAX_PREDICTION = 1e150  # predictions of greater magnitude are not reported


def invert_log(variable: Variable, value: float) -> float:
    return math.exp(clamp(value, -MAX_LOG_VALUE, MAX_LOG_VALUE)) if variable["log"] else value


def apply_log(variable: Variable, value: float) -> float:
    return math.log(value) if variable["log"] else value


def compute_default_value(analysis: ModelAnalysis, predictor_index: int) -> float:
    """Return the default query value: a category's base level, or a round number near the mean.

    The mean is over the first category's base level, which may lie far from the overall mean.
    """
    variable, values = analysis["predictors"][predictor_index], analysis["xs"][predictor_index]
    if len(variable["levels"]) > 0:
        return 0
    groups = [analysis["xs"][index] for index in list_category_indices(analysis)[:1]]
    centre = compute_mean(
        [x for row, x in enumerate(values) if len(groups) == 0 or groups[0][row] == 0]
    )
    if variable["log"]:
        centre = invert_log(variable, centre)
        return snap(centre, round_step(centre / 100))
    low, high = compute_extent(values)
    whole_days = (
        analysis["spec"]["predictors"][predictor_index]["column"]["kind"] == "date"
        and high - low > 9
    )
    return snap(centre, 1 if whole_days else round_step((high - low) / 20))


def parse_query_value(variable: Variable, text: str) -> float | None:
    if len(variable["levels"]) > 0:
        return variable["levels"].index(text) if text in variable["levels"] else None
    value = parse_number_input(text, False)
    return None if isinstance(value, str) or (variable["log"] and value <= 0) else value


def get_query_values(state: State, analysis: ModelAnalysis) -> Vector:
    """Return one value per predictor, in its original (not log) units."""

    def compute_values() -> Vector:
        indices = list(range(len(analysis["xs"])))
        values = memoize(
            state,
            "default query",
            [analysis["key"]],
            lambda: [compute_default_value(analysis, index) for index in indices],
        )[:]
        for name, text in parse_pairs(state["settings"]["at"]):
            for index in [
                index for index in indices if analysis["predictors"][index]["name"] == name
            ]:
                value = parse_query_value(analysis["predictors"][index], text)
                values[index] = values[index] if value is None else value
        return values

    return memoize(state, "query", [analysis["key"], state["settings"]["at"]], compute_values)


def set_query_value(state: State, name: str, text: str) -> Settings:
    others = [pair for pair in parse_pairs(state["settings"]["at"]) if pair[0] != name]
    return {"at": join_pairs([*others, [name, text]])}


def get_prediction(state: State, analysis: ModelAnalysis) -> Prediction | None:
    """Return the prediction on the fitted scale of y. An exact fit's interval has zero width."""

    def compute_prediction() -> Prediction | None:
        fit = analysis["model"]["fit"]
        if fit is None:
            return None
        row = build_design_row(
            analysis["predictors"], analysis["model"]["terms"], get_query_values(state, analysis)
        )
        value, noise = predict(fit["weights"], row), fit["noise"]
        margin = 0 if noise is None else compute_forecast(fit, noise, row)["prediction_margin"]
        if not abs(value) + margin < MAX_PREDICTION:
            return None
        return {"value": value, "low": value - margin, "high": value + margin}

    return memoize(
        state, "prediction", [analysis["key"], state["settings"]["at"]], compute_prediction
    )


def is_extrapolation(state: State, analysis: ModelAnalysis, fit: Regression) -> bool:
    """Return whether a query value is out of range, or the query's leverage exceeds every row's."""
    values, diagnostics = get_query_values(state, analysis), analysis["diagnostics"]
    ranges = memoize(
        state,
        "ranges",
        [analysis["key"]],
        lambda: [
            compute_extent([1.0] if diagnostics is None else diagnostics["leverages"]),
            *[compute_extent(predictor["values"]) for predictor in analysis["predictors"]],
        ],
    )
    outside = [not bounds[0] <= value <= bounds[1] for value, bounds in zip(values, ranges[1:])]
    row = build_design_row(analysis["predictors"], analysis["model"]["terms"], values)
    # With a squared term, a value inside the range can have high leverage.
    has_square = any([predictor["square"] for predictor in analysis["predictors"]])
    return any(outside) or (not has_square and compute_leverage(fit, row) > ranges[0][1] * 1.000001)
