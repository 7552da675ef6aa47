"""Messages about a fit, shared by the page and the command line."""

from regression_lab.app.stats.design import MAX_LEVELS, MAX_TERMS
from regression_lab.app.stats.distributions import CONFIDENCE
from regression_lab.app.stats.types import Estimate, FitError
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.number_format import format_grouped

MAX_LISTED_NAMES = 5

FIT_ERROR_MESSAGES = {
    "many-levels": mark_for_translation(
        "“{name}” has {count} different values. A category can have up to {most_levels}."
    ),
    "many-terms": mark_for_translation(
        "This model needs {count} coefficients besides the intercept. The limit is {most_terms}."
    ),
    "few-rows": mark_for_translation(
        "There are too few rows. This model needs at least {count}, one for each coefficient."
    ),
    "empty-combination": mark_for_translation(
        "No row has both “{name}” and {others}, so their interaction cannot be fitted. "
        "Combinations with no rows: {count}. Remove the interaction, or add such rows."
    ),
    "log": mark_for_translation(
        "“{name}” has no log where it is 0 or below. Rows like that: {count}."
    ),
    "huge": mark_for_translation("The numbers in “{name}” are too large. Use larger units."),
    "constant": mark_for_translation(
        "“{name}” is the same in every row, so it cannot explain anything."
    ),
    "collinear": mark_for_translation(
        "“{name}” can be worked out exactly from {others}. They are collinear, "
        "so their effects cannot be told apart. Leave one of them out."
    ),
}


def format_fit_error(error: FitError) -> str:
    names = error["names"]
    others = ["“" + name + "”" for name in names[1 : MAX_LISTED_NAMES + 1]]
    values = {
        "name": names[0] if len(names) > 0 else "",
        "others": ", ".join([*others, "…"] if len(names) > MAX_LISTED_NAMES + 1 else others),
        "count": format_grouped(error["count"]),
        "most_levels": str(MAX_LEVELS),
        "most_terms": str(MAX_TERMS),
    }
    return translate(FIT_ERROR_MESSAGES[error["code"]], values)


def is_insignificant_estimate(estimate: Estimate) -> bool:
    return estimate["p"] >= 1 - CONFIDENCE


def describe_significance(slope: Estimate | None) -> str:
    if slope is None:
        return translate("The line fits every point exactly, so chance cannot be measured.")
    if is_insignificant_estimate(slope):
        return translate("This slope could be chance.")
    return translate("Chance rarely gives so steep a slope.")
