"""Builds and validates the design matrix from predictors, and fits the model."""

import math

from regression_lab.app.stats.inference import build_regression
from regression_lab.app.stats.least_squares import factorise
from regression_lab.app.stats.types import (
    FitError,
    Matrix,
    Model,
    Term,
    TermFactor,
    Variable,
    Vector,
)
from regression_lab.widgets.number_format import format_exact

MAX_LEVELS = 30
MAX_TERMS = 50
MAX_FACTOR_MAGNITUDE = 1e75  # of a term's factor: beyond it, a sum of squares could overflow
NUMERIC_LEVEL = -1  # the `level` of a numeric predictor


def create_numeric_variable(name: str, values: Vector) -> Variable:
    return {"name": name, "values": values, "levels": [], "log": False, "square": False}


def create_categorical_variable(
    name: str, values: Vector, levels: list[str] | None = None, base: str = ""
) -> Variable:
    """Create a variable from `values`: indexes into `levels`, or numeric labels if it is None.

    Only levels that occur are retained, in order but with `base`, the reference, first.
    """
    distinct_values: Vector = []
    for value in sorted(values):
        if len(distinct_values) == 0 or value != distinct_values[-1]:
            distinct_values.append(value)

    def format_level(value: float) -> str:
        return format_exact(value) if levels is None else levels[int(value)]

    distinct_values = sorted(
        distinct_values, key=lambda value: 0 if format_level(value) == base else 1
    )
    level_indexes = {
        format_exact(distinct_values[index]): index for index in range(len(distinct_values))
    }
    variable = create_numeric_variable(
        name, [level_indexes[format_exact(value)] for value in values]
    )
    variable["levels"] = [format_level(value) for value in distinct_values]
    return variable


def list_term_factors(predictors: list[Variable], predictor_index: int) -> list[TermFactor]:
    count = len(predictors[predictor_index]["levels"])
    levels = [NUMERIC_LEVEL] if count == 0 else list(range(1, count))
    return [{"predictor": predictor_index, "level": level} for level in levels]


def build_terms(predictors: list[Variable], interactions: list[list[int]]) -> list[Term]:
    """Return the model's terms. Each of `interactions` is a pair of indexes into `predictors`."""
    terms: list[Term] = []
    for predictor_index in range(len(predictors)):
        for factor in list_term_factors(predictors, predictor_index):
            terms.append([factor])
            if predictors[predictor_index]["square"] and factor["level"] == NUMERIC_LEVEL:
                terms.append([factor, factor])
    for pair in interactions:
        for first in list_term_factors(predictors, pair[0]):
            terms.extend([[first, second] for second in list_term_factors(predictors, pair[1])])
    return terms


def is_square(term: Term) -> bool:
    return len(term) == 2 and term[0]["predictor"] == term[1]["predictor"]


def format_variable_name(variable: Variable) -> str:
    return f"log({variable['name']})" if variable["log"] else variable["name"]


def format_term_name(predictors: list[Variable], term: Term) -> str:
    """Return the untranslated name of `term`, as `fit --json` prints it."""
    names: list[str] = []
    for factor in term:
        variable, level = predictors[factor["predictor"]], factor["level"]
        name = format_variable_name(variable)
        names.append(name if level == NUMERIC_LEVEL else name + ": " + variable["levels"][level])
    return names[0] + "²" if is_square(term) else " × ".join(names)


def transform_values(variable: Variable) -> Vector:
    values = variable["values"]
    return [math.log(value) for value in values] if variable["log"] else values


def build_design_column(predictors: list[Variable], term: Term) -> Vector:
    column: Vector = []
    for index in range(len(term)):
        level, values = term[index]["level"], transform_values(predictors[term[index]["predictor"]])
        if level != NUMERIC_LEVEL:
            values = [1 if value == level else 0 for value in values]
        column = values if index == 0 else [column[row] * values[row] for row in range(len(values))]
    return column


def build_design_columns(predictors: list[Variable], terms: list[Term]) -> Matrix:
    return [build_design_column(predictors, term) for term in terms]


def build_design_row(predictors: list[Variable], terms: list[Term], values: Vector) -> Vector:
    """Evaluate `terms` at `values`, one per predictor. A categorical value is a level index."""
    single_row = [predictor.copy() for predictor in predictors]
    for index in range(len(single_row)):
        single_row[index]["values"] = [values[index]]
    return [column[0] for column in build_design_columns(single_row, terms)]


def check_variable(variable: Variable) -> FitError | None:
    names, level_count = [variable["name"]], len(variable["levels"])
    if level_count > MAX_LEVELS:
        return {"code": "many-levels", "names": names, "count": level_count}
    if level_count == 1:
        return {"code": "constant", "names": names, "count": 0}
    nonpositive_count = (
        len([value for value in variable["values"] if value <= 0]) if variable["log"] else 0
    )
    return (
        {"code": "log", "names": names, "count": nonpositive_count}
        if nonpositive_count > 0
        else None
    )


def check_combinations(first: Variable, second: Variable) -> FitError | None:
    """Return an error if two interacting categories have a pair of levels that no row has."""
    width = len(second["levels"])
    if width == 0 or len(first["levels"]) == 0:
        return None
    row_counts = [0 for _ in range(width * len(first["levels"]))]
    for first_level, second_level in zip(first["values"], second["values"]):
        row_counts[int(first_level * width + second_level)] += 1
    if 0 not in row_counts:
        return None
    first_index, second_index = divmod(row_counts.index(0), width)
    names = [
        first["name"] + ": " + first["levels"][first_index],
        second["name"] + ": " + second["levels"][second_index],
    ]
    return {"code": "empty-combination", "names": names, "count": row_counts.count(0)}


def check_design(
    y: Variable, predictors: list[Variable], terms: list[Term], interactions: list[list[int]]
) -> FitError | None:
    for variable in [y, *predictors]:
        error = check_variable(variable)
        if error is not None:
            return error
    if len(terms) > MAX_TERMS:
        return {"code": "many-terms", "names": [], "count": len(terms)}
    for first, second in interactions:
        error = check_combinations(predictors[first], predictors[second])
        if error is not None:
            return error
    if len(y["values"]) <= len(terms):
        return {"code": "few-rows", "names": [], "count": len(terms) + 1}
    for term in [term for term in terms if len(term) == 2]:
        for factor in term:
            if any(
                [abs(x) > MAX_FACTOR_MAGNITUDE for x in build_design_column(predictors, [factor])]
            ):
                return {"code": "huge", "names": [format_term_name(predictors, term)], "count": 0}
    return None


def fit_model(y: Variable, predictors: list[Variable], interactions: list[list[int]]) -> Model:
    """Return a model in which exactly one of `fit` and `error` is set."""
    has_too_many_levels = any([len(predictor["levels"]) > MAX_LEVELS for predictor in predictors])
    terms = [] if has_too_many_levels else build_terms(predictors, interactions)
    names = [format_term_name(predictors, term) for term in terms]
    error = check_design(y, predictors, terms, interactions)
    model: Model = {"terms": terms, "names": names, "fit": None, "error": error}
    if error is not None:
        return model
    factors = factorise(build_design_columns(predictors, terms), transform_values(y))
    dependencies = factors["dependencies"]
    if dependencies is None:
        model["fit"] = build_regression(factors)
    else:
        involved = [names[index] for index in [len(factors["q"]), *dependencies]]
        code = "collinear" if len(dependencies) > 0 else "constant"
        model["error"] = {"code": code, "names": involved, "count": 0}
    return model
