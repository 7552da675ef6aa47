"""Calculate the coefficient of determination of a line."""

import math

from regression_lab.app.practice.formatting import (
    build_sample_table,
    describe_model,
    format_division,
    format_number,
    format_result,
)
from regression_lab.app.practice.metrics import (
    compute_residual_ss,
    compute_squares,
    draw_scored_sample,
    explain_residual_ss,
    format_total,
)
from regression_lab.app.practice.questions import build_number_question, get_line_parameters
from regression_lab.app.practice.sampling import compute_sum, draw_item
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.line import compute_mean
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_scored_sample(rng)
    sample["intercept"] += draw_item(rng, [0, 0, 0, -4, 5, 8])  # a poor line can have R² below 0
    ys, residual_ss = sample["y"], compute_residual_ss(sample)
    mean_y = compute_mean(ys)
    squares = compute_squares([y - mean_y for y in ys])
    total_ss = compute_sum(squares)
    if not 0.03 * total_ss < residual_ss < 2 * total_ss or residual_ss == total_ss:
        return None
    ratio = residual_ss / total_ss
    values = {"mean": format_number(mean_y), "sum": format_total(squares)}
    values["working"] = (
        f"R² = 1 − {format_division(residual_ss, total_ss)}{format_result(1 - ratio, 3)}"
    )
    return build_number_question(
        describe_model(sample),
        translate("What is the R² of the line on these points?"),
        1 - ratio,
        [
            (
                ratio,
                translate("That is the share that the line does not explain. Subtract it from 1."),
            ),
            (
                1 - 1 / ratio,
                translate("The fraction is upside down. The squared residuals go on top."),
            ),
            (
                1 - ratio / len(ys),
                translate("You divided the MSE by a sum. Use two sums, or two means."),
            ),
            (
                1 - residual_ss / compute_sum(compute_squares(ys)),
                translate("Subtract the mean of y from each y before you square it."),
            ),
            (
                math.sqrt(abs(1 - ratio)),
                translate("You took a square root. R² needs none."),
            ),
        ],
        solution=[
            *explain_residual_ss(sample),
            translate("The mean of y is {mean}. Square each y − {mean} and add: {sum}.", values),
            translate(
                "Divide the first sum by the second, and subtract from 1: {working}.", values
            ),
        ],
        parameters=get_line_parameters(sample),
        tables=[build_sample_table(sample)],
        decimals=3,
    )
