"""Interpret an R² in words."""

from regression_lab.app.practice.formatting import (
    describe_variables,
    format_number,
    format_operand,
    format_result,
    format_values,
)
from regression_lab.app.practice.questions import build_choice_question
from regression_lab.app.practice.sampling import draw_boolean, draw_integer
from regression_lab.app.practice.scenarios import draw_scenario
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    scenario = draw_scenario(rng)
    is_negative = draw_integer(rng, 0, 3) == 0
    percent = -draw_integer(rng, 8, 45) if is_negative else draw_integer(rng, 12, 94)
    # Near 50, R² resembles 1 − R². Near 38, the correlation does.
    if 44 < percent < 56 or 35 < percent < 41:
        return None
    size, remainder = abs(percent), 100 - percent
    values = format_values(scenario, {"r2": percent / 100})
    values["working"] = f"1 − {format_operand(percent / 100)}{format_result(remainder / 100)}"
    definition = translate("R² = 1 − (the line’s MSE ÷ the MSE of always predicting the mean).")
    # The options are two pairs, so that the correct one is not the only one with a near twin.
    if is_negative:
        sentence = translate("On the test set, a line has R² = {r2}.", values)
        correct_option = compare_with_mean(size, True)
        conclusion = translate("A negative R² means that the line does worse than the mean.")
        sign_feedback = translate("The sign of R² says nothing about the sign of the slope.")
        distractors = [
            (compare_with_mean(size, False), conclusion),
            (
                translate(
                    "The slope is negative: the {y_name} falls as the {x_name} rises.", values
                ),
                sign_feedback,
            ),
            (
                translate(
                    "The slope is positive: the {y_name} rises as the {x_name} rises.", values
                ),
                sign_feedback,
            ),
        ]
    else:
        sentence = translate("The least-squares line has R² = {r2}.", values)
        correct_option = conclusion = describe_share(values["y_name"], size)
        twin = (
            describe_share(values["y_name"], remainder),
            translate("R² is the share that is explained. The share that is left is 1 − R²."),
        )
        if draw_boolean(rng):
            correct_option, twin = (
                compare_with_mean(size, False),
                (compare_with_mean(remainder, False), definition),
            )
        index = draw_integer(rng, 0, 2)
        distractors = [
            twin,
            list_misconceptions(size)[index],
            list_misconceptions(remainder)[index],
        ]
    return build_choice_question(
        rng,
        describe_variables(scenario) + "\n" + sentence,
        translate("What does this R² tell you?"),
        correct_option,
        distractors,
        solution=[
            definition,
            translate(
                "So the line’s MSE is {working} times the MSE of always predicting the mean.",
                values,
            ),
            conclusion,
        ],
        parameters={"r2": percent / 100},
    )


def list_misconceptions(percent: int) -> list[tuple[str, str]]:
    """Return (option, feedback) pairs."""
    values = {"size": str(percent), "r": format_number(percent / 100)}
    return [
        (
            translate("The line passes exactly through {size}% of the points in the data.", values),
            translate("R² compares squared errors. It does not count points."),
        ),
        (
            translate(
                "On average, the predictions are wrong by {size}% of the actual value.", values
            ),
            translate(
                "R² is not a percentage error. It compares the line with always predicting the mean."
            ),
        ),
        (
            translate("The size of the correlation between x and y is {r}.", values),
            translate("With one feature, R² is the square of the correlation."),
        ),
    ]


def compare_with_mean(percent: int, is_higher: bool) -> str:
    values = {"size": str(percent)}
    if is_higher:
        return translate(
            "The line’s MSE is {size}% higher than if you always predict the mean.", values
        )
    return translate("The line’s MSE is {size}% lower than if you always predict the mean.", values)


def describe_share(y_name: str, percent: int) -> str:
    return translate(
        "The line explains {size}% of the variance of the {y_name}.",
        {"size": str(percent), "y_name": y_name},
    )
