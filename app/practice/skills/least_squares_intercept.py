"""Calculate the least-squares intercept from the means."""

from typing import Any

from regression_lab.app.practice.formatting import (
    build_sample_table,
    describe_variables,
    format_number,
    format_operand,
    format_result,
    format_values,
)
from regression_lab.app.practice.metrics import build_sums_table, explain_slope
from regression_lab.app.practice.questions import build_number_question
from regression_lab.app.practice.sampling import draw_boolean, draw_integer
from regression_lab.app.practice.scenarios import draw_fitted_sample
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_fitted_sample(rng, draw_integer(rng, 4, 5))
    fit = fit_line(sample["x"], sample["y"])
    slope, intercept, mean_x, mean_y = (
        sample["slope"],
        sample["intercept"],
        fit["mean_x"],
        fit["mean_y"],
    )
    values = format_values(sample["scenario"], {"slope": slope, "mean_x": mean_x, "mean_y": mean_y})
    values["working"] = (
        f"{format_number(mean_y)} − {format_operand(slope)} × {format_number(mean_x)}"
        f"{format_result(intercept)}"
    )
    means = translate("The mean of x is {mean_x}, and the mean of y is {mean_y}.", values)
    mistakes = [
        (
            mean_y + slope * mean_x,
            translate("You added slope × mean of x. Subtract it, and keep the slope’s sign."),
        ),
        (mean_x - slope * mean_y, translate("You swapped the means. Start from the mean of y.")),
        (
            mean_y,
            translate(
                "That is the prediction at the mean of x. The intercept is the prediction at x = 0."
            ),
        ),
    ]
    parameters: dict[str, Any]
    if draw_boolean(rng):
        data_sentence, first_step, table = (
            translate("The slope of the least-squares line is {slope}.", values),
            means,
            build_sample_table(sample),
        )
        parameters = {"x": sample["x"], "y": sample["y"], "slope": slope}
        mistakes.append(
            (
                sample["y"][0] - slope * sample["x"][0],
                translate("The line need not pass through the first point. Use the two means."),
            )
        )
    else:
        data_sentence, first_step, table = (
            means,
            explain_slope(fit["sxy"], fit["sxx"]),
            build_sums_table(fit),
        )
        parameters = {
            "mean_x": mean_x,
            "mean_y": mean_y,
            "sxx": fit["sxx"],
            "syy": fit["syy"],
            "sxy": fit["sxy"],
        }
        mistakes.append((slope, translate("That is the slope. Now use it to find the intercept.")))
    return build_number_question(
        describe_variables(sample["scenario"]) + "\n" + data_sentence,
        translate("What is the intercept of the least-squares line?"),
        intercept,
        mistakes,
        solution=[
            first_step,
            translate(
                "The line passes through the two means, so intercept = mean of y − slope × mean of x."
            ),
            translate("The intercept is {working}.", values),
        ],
        parameters=parameters,
        tables=[table],
    )
