"""Read the summary of a statsmodels OLS fit."""

from typing import Any

from regression_lab.app.practice.formatting import (
    describe_extra_features,
    format_division,
    format_number,
    format_product,
    format_result,
    format_values,
)
from regression_lab.app.practice.metrics import format_total
from regression_lab.app.practice.questions import (
    build_number_question,
    build_ordered_choice_question,
)
from regression_lab.app.practice.sampling import draw_integer
from regression_lab.app.practice.summary import build_summary_tables, draw_summary
from regression_lab.app.practice.types import Question, Summary
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_fixed

SIGNIFICANCE_LEVEL = 0.05


def generate_question(rng: RandomState) -> Question | None:
    summary = draw_summary(rng)
    if summary is None:
        return None
    context = (
        describe_extra_features(summary["scenario"])
        + "\n"
        + translate("This is part of its statsmodels summary.")
    )
    variant, index = draw_integer(rng, 0, 5), draw_integer(rng, 1, 3)
    if variant == 0:
        return build_change_question(summary, context, index, draw_integer(rng, 2, 3))
    if variant == 1:
        return build_variance_question(summary, context)
    if variant < 4:
        return build_t_question(summary, context, index)
    return build_significance_question(summary, context)


def get_fit_parameters(summary: Summary) -> dict[str, Any]:
    return {"features": summary["features"], "y": summary["y"]}


def build_t_question(summary: Summary, context: str, index: int) -> Question | None:
    row, tables = summary["estimates"][index], build_summary_tables(summary)
    coefficient, se = row["estimate"], row["se"]
    tables[1]["rows"][index][3] = "?"
    values = format_values(summary["scenario"], {"coefficient": coefficient, "se": se})
    values["name"] = summary["names"][index]
    values["working"] = "t = " + format_division(coefficient, se) + format_result(coefficient / se)
    if abs(coefficient / se - row["t"]) > 0.005:  # the rounding of `se` would show in the answer
        return None
    return build_number_question(
        context,
        translate("What is the missing t of {name}?", values),
        coefficient / se,
        [
            (se / coefficient, translate("The fraction is upside down. Divide coef by std err.")),
            (coefficient * se, translate("You multiplied. Divide coef by std err.")),
            (row["p"], translate("That is the p-value. Divide coef by std err.")),
        ],
        solution=[
            translate("In the row {name}, coef is {coefficient} and std err is {se}.", values),
            translate(
                "t counts how many standard errors the coefficient is from 0: {working}.", values
            ),
        ],
        parameters=get_fit_parameters(summary),
        tables=tables,
    )


def build_change_question(
    summary: Summary, context: str, index: int, change: int
) -> Question | None:
    row = summary["estimates"][index]
    coefficient = row["estimate"]
    values = format_values(
        summary["scenario"], {"coefficient": coefficient, "se": row["se"], "change": change}
    )
    values["name"] = summary["names"][index]
    values["working"] = format_product(coefficient, change) + format_result(coefficient * change)
    return build_number_question(
        context,
        translate(
            "The feature {name} rises by {change}, and the other features stay the same. "
            "By how much does the prediction change? Give a fall as a negative number.",
            values,
        ),
        coefficient * change,
        [
            (
                coefficient,
                translate(
                    "That is the change for one unit. Multiply it by the change in the feature."
                ),
            ),
            (
                coefficient * change + summary["estimates"][0]["estimate"],
                translate("The intercept is in both predictions, so it cancels."),
            ),
            (
                row["t"] * change,
                translate("You used the column t. The change for one unit is in the column coef."),
            ),
        ],
        solution=[
            translate(
                "In the row {name}, coef is {coefficient}. That is the change for one unit.", values
            ),
            values["working"],
        ],
        parameters=get_fit_parameters(summary),
        tables=build_summary_tables(summary),
    )


def build_variance_question(summary: Summary, context: str) -> Question | None:
    r2 = summary["r2"]
    return build_number_question(
        context,
        translate(
            "What share of the variance of {name} is not explained? Give a number from 0 to 1.",
            {"name": summary["scenario"]["columns"][1]},
        ),
        1 - r2,
        [
            (r2, translate("R² is the share that is explained. The share that is left is 1 − R².")),
            (1 - summary["adjusted_r2"], translate("You used the adjusted R². Use R-squared.")),
        ],
        solution=[
            translate(
                "R-squared is {r2}. That is the share of the variance that the model explains.",
                {"r2": format_number(r2)},
            ),
            format_total([1, -r2]),
        ],
        parameters=get_fit_parameters(summary),
        tables=build_summary_tables(summary),
        decimals=3,
    )


def build_significance_question(summary: Summary, context: str) -> Question | None:
    names, p_values = summary["names"][1:], [row["p"] for row in summary["estimates"][1:]]
    is_significant = [p < SIGNIFICANCE_LEVEL for p in p_values]
    count = is_significant.count(True)
    if count in (0, 3) or any(abs(p - SIGNIFICANCE_LEVEL) < 0.005 for p in p_values):
        return None
    reasons: list[str] = []
    for name, p in zip(names, p_values):
        values = {"name": name, "p": format_fixed(p, 3)}
        reasons.append(
            translate("For {name}, P>|t| is {p}. That is below 0.05, so it is significant.", values)
            if p < SIGNIFICANCE_LEVEL
            else translate(
                "For {name}, P>|t| is {p}. That is above 0.05, so it is not significant.", values
            )
        )
    return build_ordered_choice_question(
        context,
        translate("Which feature is significant at the 5% level?")
        if count == 1
        else translate("Which feature is not significant at the 5% level?"),
        list(zip(names, reasons)),
        is_significant.index(count == 1),
        solution=reasons,
        parameters=get_fit_parameters(summary),
        tables=build_summary_tables(summary),
    )
