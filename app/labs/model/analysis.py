"""Fits the model and computes its diagnostics, cached per specification and edit list."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import MAX_DRAWN_POINTS
from regression_lab.app.labs.model.specification import create_adapter, get_spec, get_spec_key
from regression_lab.app.labs.model.types import ModelAnalysis, ModelSpec, State
from regression_lab.app.stats.design import (
    build_design_columns,
    build_design_row,
    fit_model,
    transform_values,
)
from regression_lab.app.stats.diagnostics import compute_diagnostics
from regression_lab.app.stats.least_squares import factorise, predict, solve_weights
from regression_lab.app.stats.line import score_predictions
from regression_lab.app.stats.sampling import (
    compute_test_count,
    find_largest_rows,
    find_sorted_index,
    sample_rows,
    select_by_index,
    shuffle_row_indexes,
)
from regression_lab.app.stats.types import Regression, Variable, Vector
from regression_lab.app.tables.selection import to_variables
from regression_lab.app.tables.types import Selection
from regression_lab.app.workspace.source import get_edited_rows, get_selection, has_line
from regression_lab.app.workspace.types import WorkspaceAdapter
from regression_lab.app.workspace.work import get_current_edits

TEST_FRACTION = 0.25
EXTREME_ROW_COUNT = 20  # rows always plotted, for each of Cook's distance, leverage and residual


def build_variables(adapter: WorkspaceAdapter, spec: ModelSpec) -> list[Variable]:
    """Return the predictors, followed by y."""
    edited: Selection = {**get_selection(adapter), "values": get_edited_rows(adapter)["values"]}
    variables = to_variables(adapter["columns"](), edited)
    for index, column_spec in enumerate([*spec["predictors"], spec["y"]]):
        variables[index]["log"] = column_spec["log"]
        variables[index]["square"] = column_spec["square"]
    return variables


def select_rows_to_plot(analysis: ModelAnalysis, max_rows: int) -> list[int]:
    n, diagnostics = len(analysis["ys"]), analysis["diagnostics"]
    required_rows: list[int] = []
    if diagnostics is not None and n > max_rows:
        sizes = [abs(value) for value in diagnostics["standardised"]]
        for values in [diagnostics["cooks"], diagnostics["leverages"], sizes]:
            required_rows.extend(find_largest_rows(values, EXTREME_ROW_COUNT))
    return sample_rows(n, max_rows, required_rows)


def get_analysis(state: State) -> ModelAnalysis:
    key = [get_spec_key(state), get_current_edits(state)]

    def build_analysis() -> ModelAnalysis:
        spec, adapter = get_spec(state), create_adapter(state)
        variables = build_variables(adapter, spec)
        predictors, y = variables[:-1], variables[-1]
        model = fit_model(y, predictors, spec["products"])
        analysis: ModelAnalysis = {
            "key": key,
            "spec": spec,
            "lines": get_edited_rows(adapter)["lines"],
            "y": y,
            "predictors": predictors,
            "model": model,
            "xs": [],
            "ys": [],
            "fitted": [],
            "diagnostics": None,
            "plotted_indices": [],
        }
        fit = model["fit"]
        if fit is not None:
            ys, residuals, noise = transform_values(y), fit["factors"]["residuals"], fit["noise"]
            analysis["xs"] = [transform_values(predictor) for predictor in predictors]
            analysis["ys"] = ys
            analysis["fitted"] = [ys[row] - residuals[row] for row in range(len(ys))]
            analysis["diagnostics"] = None if noise is None else compute_diagnostics(fit, noise)
            analysis["plotted_indices"] = select_rows_to_plot(analysis, MAX_DRAWN_POINTS)
        return analysis

    return memoize(state, "analysis", key, build_analysis)


def compute_test_r2(analysis: ModelAnalysis) -> float | None:
    """Refit on the training rows of `train_test_split`, and return R² on its test rows."""
    ys, terms = analysis["ys"], analysis["model"]["terms"]
    test_count = compute_test_count(len(ys), TEST_FRACTION)
    if test_count < 2 or len(ys) - test_count <= len(terms):
        return None
    order = shuffle_row_indexes(len(ys), 0)
    columns = build_design_columns(analysis["predictors"], terms)
    test, train = order[:test_count], order[test_count:]
    factors = factorise(
        [select_by_index(column, train) for column in columns], select_by_index(ys, train)
    )
    if factors["dependencies"] is not None:
        return None
    weights = solve_weights(factors, len(terms))
    predictions = [predict(weights, [column[row] for column in columns]) for row in test]
    r2 = score_predictions(select_by_index(ys, test), predictions)["r2"]
    return r2 if r2 is not None and math.isfinite(r2) else None


def predict_value(analysis: ModelAnalysis, fit: Regression, values: Vector) -> float:
    """Return the fitted value for `values`: one per predictor, in its original units."""
    return predict(
        fit["weights"], build_design_row(analysis["predictors"], analysis["model"]["terms"], values)
    )


def list_numeric_indices(analysis: ModelAnalysis) -> list[int]:
    column_specs = analysis["spec"]["predictors"]
    return [index for index in range(len(column_specs)) if not column_specs[index]["category"]]


def list_category_indices(analysis: ModelAnalysis) -> list[int]:
    column_specs = analysis["spec"]["predictors"]
    return [index for index in range(len(column_specs)) if column_specs[index]["category"]]


def get_selected_index(state: State, analysis: ModelAnalysis) -> int:
    """Return the selected row's index among the fitted rows, or -1."""
    line, lines = state["settings"]["row"] or 0, analysis["lines"]
    return (
        find_sorted_index(lines, line) if len(analysis["ys"]) > 0 and has_line(lines, line) else -1
    )
