"""Calculate a residual."""

from regression_lab.app.practice.formatting import (
    describe_model,
    format_substitution,
    format_values,
)
from regression_lab.app.practice.metrics import format_total
from regression_lab.app.practice.questions import build_number_question, get_line_parameters
from regression_lab.app.practice.scenarios import draw_sample
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_sample(rng, 1)
    slope, intercept, x, y = sample["slope"], sample["intercept"], sample["x"][0], sample["y"][0]
    predicted = slope * x + intercept
    residual = y - predicted
    if abs(residual) < 1.5 or x == 1:
        return None
    values = format_values(sample["scenario"], {"x": x, "y": y})
    return build_number_question(
        describe_model(sample),
        translate(
            "In one row, the {x_name} is {x} and the {y_name} is {y}. What is the residual?", values
        ),
        residual,
        [
            (
                -residual,
                translate("That is predicted minus actual. A residual is actual minus predicted."),
            ),
            (predicted, translate("That is the prediction ŷ. Now subtract it from the actual y.")),
            (y - slope * x, translate("You left the intercept out of the prediction.")),
            (residual * residual, translate("That is the squared residual. Do not square it.")),
        ],
        solution=[
            translate(
                "Put x into the line: {working}.",
                {"working": format_substitution(slope, intercept, x)},
            ),
            translate(
                "The residual is actual minus predicted: {working}.",
                {"working": format_total([y, -predicted])},
            ),
            translate("It is positive, so the point is above the line.")
            if residual > 0
            else translate("It is negative, so the point is below the line."),
        ],
        parameters=get_line_parameters(sample),
    )
