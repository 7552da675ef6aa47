"""Interprets each coefficient in words.

With a square or an interaction the slope varies, and the predictor's main coefficient is the
slope at one point only. The sentences describe predictions, since a fit cannot show causation.
"""

import math

from regression_lab.app.labs.model.analysis import list_category_indices, list_numeric_indices
from regression_lab.app.labs.model.facts import format_coefficient
from regression_lab.app.labs.model.prediction import invert_log
from regression_lab.app.labs.model.types import Facts, ModelAnalysis
from regression_lab.app.stats.design import NUMERIC_LEVEL, format_variable_name
from regression_lab.app.stats.messages import is_insignificant_estimate
from regression_lab.app.stats.types import Term, Variable
from regression_lab.app.tables.messages import truncate_text
from regression_lab.widgets.axes import compute_extent
from regression_lab.widgets.i18n import join_sentences, translate
from regression_lab.widgets.number_format import (
    compute_magnitude,
    format_significant,
    typeset_number,
)


def format_short_name(variable: Variable) -> str:
    return truncate_text(format_variable_name(variable))


def build_level_placeholders(variable: Variable, level: int) -> dict[str, str]:
    levels = variable["levels"]
    return {
        "name": format_short_name(variable),
        "base": truncate_text(levels[0]),
        "level": truncate_text(levels[level]),
    }


def describe_step(variable: Variable, level: int, *, doubling: bool) -> str:
    if level != NUMERIC_LEVEL:
        return translate(
            "Change {name} from “{base}” to “{level}”.", build_level_placeholders(variable, level)
        )
    if doubling:
        return translate("Double {name}.", {"name": truncate_text(variable["name"])})
    return translate("Raise {name} by 1.", {"name": format_short_name(variable)})


def describe_fixed_predictors(analysis: ModelAnalysis, term: Term) -> list[str]:
    """Return the conditions of `term`: interacting predictors at 0 or base, the others fixed."""
    predictor_index = term[0]["predictor"]
    pairs = [
        pair for pair in analysis["spec"]["products"] if predictor_index in pair and len(term) == 1
    ]
    texts: list[str] = []
    for first, second in pairs:
        other = analysis["predictors"][second if first == predictor_index else first]
        if len(other["levels"]) > 0:
            texts.append(translate("Keep {name} at “{base}”.", build_level_placeholders(other, 0)))
        else:
            texts.append(translate("Keep {name} at 0.", {"name": format_short_name(other)}))
    named_count = len(pairs) + (1 if term[-1]["predictor"] == predictor_index else 2)
    rest = (
        translate("Hold the other predictors fixed.")
        if len(analysis["predictors"]) > named_count
        else ""
    )
    return [*texts, rest]


def describe_effect(y: Variable, weight: float, text: str, *, doubling: bool) -> str:
    change, name = weight * math.log(2) if doubling else weight, truncate_text(y["name"])
    if y["log"]:
        digits = min(12, 4 + max(0, -1 - compute_magnitude(change)))  # 1.0002 must not become 1
        values = {"y": name, "factor": format_significant(invert_log(y, change), digits)}
        return join_sentences(
            translate("The predicted {y} is multiplied by {factor}.", values),
            translate("That is 2 to the power of the estimate.")
            if doubling
            else translate("That is e to the power of the estimate."),
        )
    values = {
        "y": name,
        "amount": format_significant(abs(change), 4) if doubling else text.lstrip("−"),
    }
    return join_sentences(
        translate("The predicted {y} falls by {amount}.", values)
        if change < 0
        else translate("The predicted {y} rises by {amount}.", values),
        translate("That is the estimate times log 2.") if doubling else "",
    )


def describe_interaction(analysis: ModelAnalysis, term: Term, text: str) -> str:
    """Describe how a step in one part of `term` changes the other's slope or level difference."""
    effect_part, stepped_part = (
        (term[0], term[1]) if term[0]["level"] == NUMERIC_LEVEL else (term[1], term[0])
    )
    variable = analysis["predictors"][effect_part["predictor"]]
    values = {
        "y": format_short_name(analysis["y"]),
        "name": format_short_name(variable),
        "amount": text,
    }
    if effect_part["level"] == NUMERIC_LEVEL:
        result = translate("The slope of {y} against {name} changes by {amount}.", values)
    else:
        values.update(build_level_placeholders(variable, effect_part["level"]))
        result = translate(
            "The predicted {y} for “{level}” minus that for “{base}” changes by {amount}.", values
        )
    step = describe_step(
        analysis["predictors"][stepped_part["predictor"]], stepped_part["level"], doubling=False
    )
    return join_sentences(step, *describe_fixed_predictors(analysis, term), result)


def describe_term(analysis: ModelAnalysis, term: Term, weight: float, text: str) -> str:
    variable, level = analysis["predictors"][term[0]["predictor"]], term[0]["level"]
    values = {
        "y": format_short_name(analysis["y"]),
        "name": format_short_name(variable),
        "amount": text,
    }
    if term[-1]["predictor"] != term[0]["predictor"]:
        return describe_interaction(analysis, term, text)
    conditions = describe_fixed_predictors(analysis, term)
    if len(term) == 2:
        values["amount"] = typeset_number(format_significant(2 * weight, 4))
        return join_sentences(
            describe_step(variable, level, doubling=False),
            *conditions,
            translate("The slope of {y} against {name} changes by {amount}.", values),
            translate("That is twice the estimate."),
        )
    if variable["square"]:
        return join_sentences(
            *conditions,
            translate("Where {name} is 0, the slope of {y} against it is {amount}.", values),
            translate("The square makes the slope different elsewhere."),
        )
    doubling = variable["log"]
    step = describe_step(variable, level, doubling=doubling)
    return join_sentences(
        step, *conditions, describe_effect(analysis["y"], weight, text, doubling=doubling)
    )


def describe_intercept(analysis: ModelAnalysis, text: str) -> str:
    values = {"y": format_short_name(analysis["y"]), "amount": text}
    if len(analysis["predictors"]) == 0:
        return translate("With no predictor, the model predicts the mean of {y}: {amount}.", values)
    bases = [
        translate(
            "Set {name} to “{base}”.", build_level_placeholders(analysis["predictors"][index], 0)
        )
        for index in list_category_indices(analysis)
    ]
    indices = list_numeric_indices(analysis)
    ranges = [compute_extent(analysis["xs"][index]) for index in indices]
    names = ", ".join([format_short_name(analysis["predictors"][index]) for index in indices])
    return join_sentences(
        translate("Set {names} to 0.", {"names": names}) if len(indices) > 0 else "",
        *bases,
        translate("The predicted {y} is {amount}.", values),
        translate("That case lies outside the data.")
        if any([low > 0 or high < 0 for low, high in ranges])
        else "",
    )


def describe_coefficient(analysis: ModelAnalysis, facts: Facts, index: int) -> str:
    """Describe the coefficient at `index`; index 0 is the intercept."""
    text = typeset_number(format_coefficient(facts, index))
    if index == 0:
        return describe_intercept(analysis, text)
    interpretation = describe_term(
        analysis, analysis["model"]["terms"][index - 1], facts["estimates"][index], text
    )
    if len(facts["coefficients"]) > 0 and is_insignificant_estimate(facts["coefficients"][index]):
        return join_sentences(
            interpretation, translate("This could be chance: the 95% interval includes 0.")
        )
    return interpretation
