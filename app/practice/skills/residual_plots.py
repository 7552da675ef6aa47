"""Diagnose a fit from its plot of residuals against predictions."""

from regression_lab.app.practice.figures import add_line, build_scatter_plot
from regression_lab.app.practice.formatting import format_values
from regression_lab.app.practice.questions import build_ordered_choice_question
from regression_lab.app.practice.sampling import (
    draw_integer,
    draw_item,
    draw_noise,
    round_to,
    shuffle_items,
)
from regression_lab.app.practice.scenarios import compute_predictions, draw_cloud
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate

POINT_COUNT = 36
PATTERNS = ["none", "curve", "funnel", "outlier"]


def generate_question(rng: RandomState) -> Question | None:
    answer = draw_integer(rng, 0, len(PATTERNS) - 1)
    sample = draw_cloud(rng, POINT_COUNT, 1)
    xs, scenario = sample["x"], sample["scenario"]
    errors = draw_errors(rng, PATTERNS[answer], sample["slope"] > 0)
    ys = [
        round_to(predicted + error * scenario["noise"] / 2, 1)
        for predicted, error in zip(compute_predictions(sample), errors)
    ]
    fit = fit_line(xs, ys)
    predictions = [fit["mean_y"] + fit["sxy"] / fit["sxx"] * (x - fit["mean_x"]) for x in xs]
    residuals = [round_to(y - predicted, 2) for y, predicted in zip(ys, predictions)]
    figure = build_scatter_plot(
        [round_to(value, 2) for value in predictions],
        residuals,
        translate("Prediction"),
        translate("Residual"),
    )
    add_line(figure, "reference", 0, 0)
    diagnoses = [
        translate("Nothing is wrong: a straight line suits the data."),
        translate("The relationship is curved."),
        translate("The variance of the errors is not constant."),
        translate("One point is an outlier."),
    ]
    remedies = [
        translate("Keep the line as it is."),
        translate("Add x² as a feature."),
        translate("Transform y, or use weighted least squares."),
        translate("Check one row for a recording mistake."),
    ]
    feedback = [
        translate("A good fit leaves an even band around 0. These residuals have a pattern."),
        translate("A curve would put both ends on one side of 0, and the middle on the other."),
        translate("Unequal variance would make the band much wider at one end than at the other."),
        translate("An outlier would be one residual far from all the others."),
    ]
    values = format_values(
        scenario,
        {
            "left": compute_spread(residuals, predictions[0] < predictions[-1]),
            "right": compute_spread(residuals, predictions[0] > predictions[-1]),
            "largest": round_to(
                max(residuals) if max(residuals) > -min(residuals) else min(residuals), 1
            ),
        },
    )
    observation = [
        translate(
            "The residuals form an even band around 0, and the largest is only {largest}.", values
        ),
        translate(
            "The residuals at both ends are on one side of 0, and those in the middle are on the other."
        ),
        translate(
            "The band is about {left} wide on the left, and {right} wide on the right.", values
        ),
        translate("One residual, {largest}, is far from all the others.", values),
    ][answer]
    asks_for_remedy = draw_integer(rng, 0, 2) == 0
    return build_ordered_choice_question(
        scenario["introduction"]
        + "\n"
        + translate("The figure shows the residuals of the least-squares line."),
        translate("What should you do next?")
        if asks_for_remedy
        else translate("What do the residuals show?"),
        list(zip(remedies if asks_for_remedy else diagnoses, feedback)),
        answer,
        solution=[observation, diagnoses[answer], remedies[answer]],
        parameters={"x": xs, "y": ys},
        figure=figure,
    )


def draw_errors(rng: RandomState, pattern: str, is_rising: bool) -> list[float]:
    """Each run of six errors spans -1 to 1, so that no second pattern appears by chance."""
    errors: list[float] = []
    while len(errors) < POINT_COUNT:
        errors.extend(
            [
                level / 5 + draw_noise(rng, 0.3)
                for level in shuffle_items(rng, [-5, -3, -1, 1, 3, 5])
            ]
        )
    sign = draw_item(rng, [-1, 1])
    for index in range(POINT_COUNT):
        position = 2 * index / (POINT_COUNT - 1) - 1
        if pattern == "curve":
            errors[index] = errors[index] / 2 + 3 * sign * (position * position - 1 / 3)
        elif pattern == "funnel":
            errors[index] *= 1.15 + (position if is_rising else -position)
    if pattern == "outlier":
        errors[draw_integer(rng, 6, POINT_COUNT - 7)] = sign * draw_integer(rng, 40, 55) / 10
    return errors


def compute_spread(residuals: list[float], is_first: bool) -> float:
    """Return the range of the first or the last nine of `residuals`."""
    part = residuals[:9] if is_first else residuals[-9:]
    return round_to(max(part) - min(part), 0)
