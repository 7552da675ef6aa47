"""Interpret a slope in words."""

from regression_lab.app.practice.formatting import describe_model, format_number, format_values
from regression_lab.app.practice.metrics import explain_coefficients
from regression_lab.app.practice.questions import build_choice_question
from regression_lab.app.practice.sampling import draw_boolean, draw_integer, round_to, shuffle_items
from regression_lab.app.practice.scenarios import draw_line
from regression_lab.app.practice.types import Question, Sample
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate, translate_in_context


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_line(rng)
    sample["slope"] = round_to(sample["slope"] + draw_integer(rng, -4, 4) / 10, 1)
    slope, intercept = sample["slope"], sample["intercept"]
    feedback = {
        "sign": translate(
            "Check the sign of the slope. A negative slope means that y falls as x rises."
        ),
        "number": translate(
            "That number is the intercept. The slope is the number that multiplies x."
        ),
        "unit": translate("A slope is in the units of y. It is not a percentage."),
        "certainty": translate(
            "The line gives the average. Single points lie above it and below it."
        ),
    }
    # Two faults, alone and together: no option has more in common with the others than the rest.
    first, second = shuffle_items(rng, list(feedback.keys()))[:2]
    correct_option = describe_slope(sample, [])
    return build_choice_question(
        rng,
        describe_model(sample, draw_boolean(rng)),
        translate("What does the slope mean?"),
        correct_option,
        [
            (describe_slope(sample, faults), feedback[faults[0]])
            for faults in [[first], [second], [first, second]]
        ],
        solution=[
            explain_coefficients(sample),
            translate("The slope is the change in the prediction when x rises by 1."),
            feedback["certainty"],
        ],
        parameters={"slope": slope, "intercept": intercept},
    )


def describe_slope(sample: Sample, faults: list[str]) -> str:
    size = abs(sample["intercept"] if "number" in faults else sample["slope"])
    values = format_values(sample["scenario"], {})
    unit = (
        translate_in_context("after a number", "percent") if "unit" in faults else values["y_unit"]
    )
    values["amount"] = f"{format_number(size)} {unit}"
    is_rising = (sample["slope"] > 0) != ("sign" in faults)
    if "certainty" in faults:
        if is_rising:
            return translate(
                "When the {x_name} rises by 1 {x_unit}, the {y_name} rises by {amount} every time.",
                values,
            )
        return translate(
            "When the {x_name} rises by 1 {x_unit}, the {y_name} falls by {amount} every time.",
            values,
        )
    if is_rising:
        return translate(
            "When the {x_name} rises by 1 {x_unit}, the {y_name} rises by {amount} on average.",
            values,
        )
    return translate(
        "When the {x_name} rises by 1 {x_unit}, the {y_name} falls by {amount} on average.", values
    )
