"""Calculate the mean absolute error of a line."""

import math

from regression_lab.app.practice.formatting import build_sample_table, describe_model
from regression_lab.app.practice.metrics import (
    build_residual_plot,
    compute_mae,
    compute_residual_ss,
    draw_scored_sample,
    explain_mean,
    explain_residuals,
    format_total,
)
from regression_lab.app.practice.questions import build_number_question, get_line_parameters
from regression_lab.app.practice.scenarios import compute_residuals
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.line import compute_mean
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_scored_sample(rng)
    residuals = compute_residuals(sample)
    n, mae, mse = len(residuals), compute_mae(sample), compute_residual_ss(sample) / len(residuals)
    total = {"sum": format_total([abs(residual) for residual in residuals])}
    cancelled = translate(
        "Positive and negative residuals cancelled. Drop each sign before you add."
    )
    return build_number_question(
        describe_model(sample),
        translate("What is the mean absolute error (MAE) of the line on these points?"),
        mae,
        [
            (compute_mean(residuals), cancelled),
            (-compute_mean(residuals), cancelled),
            (mae * n, translate("That is the sum. Divide it by the number of points.")),
            (mse, translate("That is the MSE. The MAE has no squares.")),
            (math.sqrt(mse), translate("That is the RMSE. The MAE has no squares.")),
            (
                mae * n / (n - 1),
                translate("You divided by n − 1. Divide by n, the number of points."),
            ),
        ],
        solution=[
            *explain_residuals(sample),
            translate("Drop the signs and add: {sum}.", total),
            explain_mean("MAE", mae * n, n),
        ],
        parameters=get_line_parameters(sample),
        tables=[build_sample_table(sample)],
        figure=build_residual_plot(sample),
    )
