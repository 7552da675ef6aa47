"""Calculate the mean squared error of a line."""

import math

from regression_lab.app.practice.formatting import build_sample_table, describe_model
from regression_lab.app.practice.metrics import (
    build_residual_plot,
    compute_mae,
    compute_residual_ss,
    draw_scored_sample,
    explain_mean,
    explain_residual_ss,
)
from regression_lab.app.practice.questions import build_number_question, get_line_parameters
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_scored_sample(rng)
    n, residual_ss = len(sample["x"]), compute_residual_ss(sample)
    mse, mae = residual_ss / n, compute_mae(sample)
    return build_number_question(
        describe_model(sample),
        translate("What is the mean squared error (MSE) of the line on these points?"),
        mse,
        [
            (residual_ss, translate("That is the sum. Divide it by the number of points.")),
            (math.sqrt(mse), translate("That is the RMSE. The MSE has no square root.")),
            (mae, translate("That is the MAE. Square each residual before you take the mean.")),
            (
                residual_ss / (n - 1),
                translate("You divided by n − 1. Divide by n, the number of points."),
            ),
            (
                residual_ss / (n - 2),
                translate(
                    "You divided by n − 2, which estimates the noise variance. Here, divide by n."
                ),
            ),
            (
                mae * mae,
                translate("You squared the mean. Square each residual first, then take the mean."),
            ),
        ],
        solution=[*explain_residual_ss(sample), explain_mean("MSE", residual_ss, n)],
        parameters=get_line_parameters(sample),
        tables=[build_sample_table(sample)],
        figure=build_residual_plot(sample),
    )
