"""Use a line: predict y, compare two predictions, or solve for x."""

from regression_lab.app.practice.formatting import (
    describe_model,
    format_division,
    format_number,
    format_result,
    format_substitution,
    format_sum,
    format_values,
)
from regression_lab.app.practice.metrics import explain_coefficients, format_total
from regression_lab.app.practice.questions import build_number_question
from regression_lab.app.practice.sampling import draw_boolean, draw_item
from regression_lab.app.practice.scenarios import draw_sample
from regression_lab.app.practice.types import Question, Sample
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_sample(rng, 2)
    if sample["x"][0] == 1 or sample["x"][1] - sample["x"][0] == 1:
        return None
    build = draw_item(
        rng,
        [build_value_question, build_value_question, build_change_question, build_inverse_question],
    )
    return build(sample, describe_model(sample, draw_boolean(rng)))


def build_value_question(sample: Sample, context: str) -> Question | None:
    slope, intercept, x = sample["slope"], sample["intercept"], sample["x"][0]
    values = {"x": format_number(x), "working": format_substitution(slope, intercept, x)}
    return build_number_question(
        context,
        translate("What does the line predict for x = {x}?", values),
        slope * x + intercept,
        [
            (slope * x, translate("You left the intercept out of the prediction.")),
            (
                intercept * x + slope,
                translate("You swapped the slope and the intercept. The slope multiplies x."),
            ),
            (
                (slope + intercept) * x,
                translate("Multiply only the slope by x. Then add the intercept."),
            ),
            (
                abs(slope) * x + abs(intercept)
                if min(slope, intercept) < 0
                else slope * x - intercept,
                translate("Check the sign of each number in the line."),
            ),
        ],
        solution=[
            explain_coefficients(sample),
            translate("Put x into the line: {working}.", values),
        ],
        parameters={"x": [x], "slope": slope, "intercept": intercept},
    )


def build_change_question(sample: Sample, context: str) -> Question | None:
    slope, intercept, start, end = (
        sample["slope"],
        sample["intercept"],
        sample["x"][0],
        sample["x"][1],
    )
    change = slope * (end - start)
    values = format_values(sample["scenario"], {"start": start, "end": end})
    values["working"] = (
        f"{format_number(slope)} × ({format_sum([end, -start])}){format_result(change)}"
    )
    return build_number_question(
        context,
        translate(
            "x rises from {start} to {end}. By how much does the prediction change? "
            "Give a fall as a negative number.",
            values,
        ),
        change,
        [
            (
                slope,
                translate("That is the change for one unit of x. Multiply it by the change in x."),
            ),
            (change + intercept, translate("The intercept is in both predictions, so it cancels.")),
            (
                slope * end + intercept,
                translate("That is the new prediction. Subtract the old one."),
            ),
        ],
        solution=[
            translate("The intercept is in both predictions, so it cancels."),
            translate("Multiply the slope by the change in x: {working}.", values),
        ],
        parameters={"x": sample["x"], "slope": slope, "intercept": intercept},
    )


def build_inverse_question(sample: Sample, context: str) -> Question | None:
    slope, intercept, x = sample["slope"], sample["intercept"], sample["x"][1]
    y = slope * x + intercept
    values = {"y": format_number(y), "difference": format_total([y, -intercept])}
    values["working"] = "x = " + format_division(y - intercept, slope) + format_result(x)
    return build_number_question(
        context,
        translate("For which x does the line predict ŷ = {y}?", values),
        x,
        [
            (
                slope * y + intercept,
                translate("You put the number in for x. It is ŷ, so solve for x."),
            ),
            (y / slope, translate("Subtract the intercept before you divide by the slope.")),
            (
                (y + intercept) / slope,
                translate("Subtract the intercept before you divide by the slope."),
            ),
            (y - intercept, translate("Now divide by the slope.")),
        ],
        solution=[
            translate("Subtract the intercept: {difference}.", values),
            translate("Divide by the slope: {working}.", values),
        ],
        parameters={"predicted": y, "slope": slope, "intercept": intercept},
    )
