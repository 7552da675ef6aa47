"""Score a line on the right part of a split."""

import math

from regression_lab.app.practice.formatting import (
    build_row,
    describe_fitted_line,
)
from regression_lab.app.practice.metrics import (
    compute_residual_ss,
    explain_mean,
    explain_residual_ss,
)
from regression_lab.app.practice.questions import build_number_question, get_line_parameters
from regression_lab.app.practice.sampling import draw_integer
from regression_lab.app.practice.scenarios import (
    draw_fitted_sample,
    draw_points,
)
from regression_lab.app.practice.types import Question, Table
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate


def generate_question(rng: RandomState) -> Question | None:
    train = draw_fitted_sample(rng, 4)
    test = draw_points(rng, train, 3)
    while any(x in train["x"] for x in test["x"]):
        test = draw_points(rng, train, 3)
    train_ss, test_ss = compute_residual_ss(train), compute_residual_ss(test)
    if not 1 < train_ss / 4 < test_ss / 3:
        return None
    asks_for_test = draw_integer(rng, 0, 2) > 0
    scored, other = (test, train) if asks_for_test else (train, test)
    n, residual_ss = len(scored["x"]), compute_residual_ss(scored)
    reason = (
        translate("Only the test points are new to the line, so score it on those alone.")
        if asks_for_test
        else translate("The fit saw only the training points, so score it on those alone.")
    )
    tables: list[Table] = [
        {
            "headings": [],
            "rows": [
                build_row(translate("Training x"), train["x"]),
                build_row(translate("Training y"), train["y"]),
            ],
        },
        {
            "headings": [],
            "rows": [
                build_row(translate("Test x"), test["x"]),
                build_row(translate("Test y"), test["y"]),
            ],
        },
    ]
    return build_number_question(
        join_sentences(
            describe_fitted_line(train), translate("It was fitted to the training set.")
        ),
        translate("Calculate the MSE that shows how well the line predicts new data.")
        if asks_for_test
        else translate("Calculate the MSE that the fit made as small as possible."),
        residual_ss / n,
        [
            (
                compute_residual_ss(other) / (7 - n),
                join_sentences(translate("That is the MSE of the other set."), reason),
            ),
            ((train_ss + test_ss) / 7, join_sentences(translate("You used both sets."), reason)),
            (residual_ss, translate("That is the sum. Divide it by the number of points.")),
            (
                math.sqrt(residual_ss / n),
                translate("That is the RMSE. The MSE has no square root."),
            ),
        ],
        solution=[
            reason,
            *explain_residual_ss(scored),
            explain_mean("MSE", residual_ss, n),
        ],
        parameters={**get_line_parameters(train), "test_x": test["x"], "test_y": test["y"]},
        tables=tables,
    )
