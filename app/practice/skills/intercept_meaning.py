"""Interpret an intercept in words, and judge whether the data supports it."""

from regression_lab.app.practice.formatting import (
    describe_model,
    format_substitution,
    format_values,
)
from regression_lab.app.practice.metrics import explain_coefficients
from regression_lab.app.practice.questions import build_choice_question
from regression_lab.app.practice.sampling import draw_boolean, draw_integer, draw_item
from regression_lab.app.practice.scenarios import draw_line
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate


def generate_question(rng: RandomState) -> Question | None:
    has_zero = draw_boolean(rng)
    sample = draw_line(rng)
    while has_zero and sample["scenario"]["x_low"] > 1:
        sample = draw_line(rng)
    scenario, slope, intercept = sample["scenario"], sample["slope"], sample["intercept"]
    low, high = 0 if has_zero else scenario["x_low"] + draw_integer(rng, 3, 4), scenario["x_high"]
    values = format_values(scenario, {"low": low, "high": high, "intercept": intercept})
    values["working"] = format_substitution(slope, intercept, 0)
    meaning = translate("It is the predicted {y_name} when the {x_name} is 0.", values)
    wrong_meaning, feedback = draw_item(
        rng,
        [
            (
                translate("It is the predicted {x_name} when the {y_name} is 0.", values),
                translate("You swapped x and y. The line predicts y."),
            ),
            (
                translate("It is the change in the {y_name} when the {x_name} rises by 1.", values),
                translate("That describes the slope, not the intercept."),
            ),
            (
                translate("It is the predicted {y_name} when the {x_name} is at its mean.", values),
                translate("The intercept is the prediction at x = 0, not at the mean of x."),
            ),
        ],
    )
    supported, unsupported = (
        translate("The data supports this."),
        translate("This is extrapolation."),
    )
    verdict, wrong_verdict = (supported, unsupported) if has_zero else (unsupported, supported)
    reason = (
        translate("The data includes x = 0, so this is not extrapolation.")
        if has_zero
        else translate(
            "The smallest x is {low}. Nothing shows that the line still holds at x = 0.", values
        )
    )
    return build_choice_question(
        rng,
        join_sentences(
            describe_model(sample, draw_boolean(rng)),
            translate("In the data, x runs from {low} to {high}.", values),
        ),
        translate("What does the number {intercept} mean?", values),
        join_sentences(meaning, verdict),
        [
            (join_sentences(meaning, wrong_verdict), reason),
            (join_sentences(wrong_meaning, verdict), feedback),
            (join_sentences(wrong_meaning, wrong_verdict), feedback),
        ],
        solution=[
            explain_coefficients(sample),
            translate("Put x = 0 into the line: {working}.", values),
            reason,
        ],
        parameters={"slope": slope, "intercept": intercept, "range": [low, high]},
    )
