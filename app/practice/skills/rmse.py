"""Calculate the root mean squared error from actual and predicted values."""

import math

from regression_lab.app.practice.formatting import (
    build_row,
    format_number,
    format_result,
    format_values,
)
from regression_lab.app.practice.metrics import (
    compute_mae,
    compute_residual_ss,
    draw_scored_sample,
    explain_mean,
    explain_residual_ss,
)
from regression_lab.app.practice.questions import build_number_question
from regression_lab.app.practice.scenarios import compute_predictions
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_scored_sample(rng)
    scenario, predictions = sample["scenario"], compute_predictions(sample)
    n, residual_ss = len(predictions), compute_residual_ss(sample)
    rmse = math.sqrt(residual_ss / n)
    values = format_values(scenario, {})
    values["working"] = f"RMSE = √{format_number(residual_ss / n)}{format_result(rmse)}"
    return build_number_question(
        scenario["introduction"]
        + "\n"
        + translate("The table gives the actual {y_name}, y, and a model’s prediction, ŷ.", values),
        translate("What is the root mean squared error (RMSE) of these predictions?"),
        rmse,
        [
            (residual_ss / n, translate("That is the MSE. Now take its square root.")),
            (
                math.sqrt(residual_ss),
                translate("Divide by the number of points before you take the square root."),
            ),
            (
                math.sqrt(residual_ss) / n,
                translate("Divide by the number of points before you take the square root."),
            ),
            (
                compute_mae(sample),
                translate("That is the MAE. Square each residual before you take the mean."),
            ),
            (
                math.sqrt(residual_ss / (n - 1)),
                translate("You divided by n − 1. Divide by n, the number of points."),
            ),
        ],
        solution=[
            *explain_residual_ss(sample)[1:],
            explain_mean("MSE", residual_ss, n),
            translate("Take the square root: {working} {y_unit}.", values),
        ],
        parameters={"y": sample["y"], "predicted": predictions},
        tables=[
            {"headings": [], "rows": [build_row("y", sample["y"]), build_row("ŷ", predictions)]}
        ],
    )
