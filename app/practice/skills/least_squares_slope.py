"""Calculate the least-squares slope from a table."""

import math

from regression_lab.app.practice.formatting import (
    build_sample_table,
    describe_variables,
    format_list,
    format_values,
)
from regression_lab.app.practice.metrics import compute_squares, explain_slope, format_total
from regression_lab.app.practice.questions import build_number_question
from regression_lab.app.practice.sampling import draw_integer
from regression_lab.app.practice.scenarios import draw_sample_with_integer_means
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.linear_algebra import compute_dot_product
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_sample_with_integer_means(rng, draw_integer(rng, 4, 5))
    xs, ys = sample["x"], sample["y"]
    fit = fit_line(xs, ys)
    sxx, sxy = fit["sxx"], fit["sxy"]
    if sxy * sample["slope"] <= sxx:
        return None
    x_deviations = [x - fit["mean_x"] for x in xs]
    y_deviations = [y - fit["mean_y"] for y in ys]
    values = format_values(sample["scenario"], {"mean_x": fit["mean_x"], "mean_y": fit["mean_y"]})
    values["dx"], values["dy"] = format_list(x_deviations), format_list(y_deviations)
    values["sxy"] = format_total([dx * dy for dx, dy in zip(x_deviations, y_deviations)])
    values["sxx"] = format_total(compute_squares(x_deviations))
    return build_number_question(
        describe_variables(sample["scenario"]),
        translate("What is the slope of the least-squares line that predicts y from x?"),
        sxy / sxx,
        [
            (sxx / sxy, translate("The fraction is upside down. The slope is Sxy ÷ Sxx.")),
            (
                sxy / fit["syy"],
                translate("That slope predicts x from y. Divide by Sxx, not by Syy."),
            ),
            (
                compute_dot_product(xs, ys) / compute_dot_product(xs, xs),
                translate("Subtract the means from x and y before you multiply."),
            ),
            (
                (ys[-1] - ys[0]) / (xs[-1] - xs[0]),
                translate(
                    "That slope joins the first and last points. Least squares uses every point."
                ),
            ),
            (
                sxy / math.sqrt(sxx * fit["syy"]),
                translate("That is the correlation r. The slope is Sxy ÷ Sxx."),
            ),
            (
                fit["mean_y"] - sxy / sxx * fit["mean_x"],
                translate("That is the intercept, not the slope."),
            ),
        ],
        solution=[
            translate("The mean of x is {mean_x}, and the mean of y is {mean_y}.", values),
            translate("Subtract the means. For x this gives {dx}. For y it gives {dy}.", values),
            translate("Multiply each pair and add: Sxy = {sxy}.", values),
            translate("Square the differences of x and add: Sxx = {sxx}.", values),
            explain_slope(sxy, sxx),
        ],
        parameters={"x": xs, "y": ys},
        tables=[build_sample_table(sample)],
    )
