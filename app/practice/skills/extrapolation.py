"""Tell extrapolation from interpolation."""

from regression_lab.app.practice.figures import add_line, build_line_plot
from regression_lab.app.practice.formatting import (
    build_sample_table,
    describe_fitted_line,
    format_number,
    format_values,
)
from regression_lab.app.practice.questions import build_pair_question, get_line_parameters
from regression_lab.app.practice.sampling import draw_boolean, draw_item
from regression_lab.app.practice.scenarios import compute_predictions, draw_fitted_sample
from regression_lab.app.practice.types import Question, Sample
from regression_lab.app.stats.random_state import draw_permutation
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_fitted_sample(rng, 5)
    xs = sample["x"]
    low, high = int(xs[0]), int(xs[-1])
    inside = [x for x in range(low, high) if x not in xs]
    outside = [x for x in [low - 4, low - 3, low - 2, high + 2, high + 3, high + 5] if x > 0]
    if len(inside) < 2:
        return None
    requests: list[float] = [
        draw_item(rng, inside if draw_boolean(rng) else outside) for _ in range(2)
    ]
    if requests[0] == requests[1]:
        return None
    is_outside = [not low <= x <= high for x in requests]
    reasons: list[str] = []
    for x in requests:
        values = format_values(sample["scenario"], {"x": x, "low": low, "high": high})
        reasons.append(
            translate(
                "x = {x} is between {low} and {high}. "
                "That is interpolation, even though no point has this x.",
                values,
            )
            if low <= x <= high
            else translate(
                "x = {x} is outside {low} to {high}. That is extrapolation: the line may not hold there.",
                values,
            )
        )
    order = draw_permutation(rng, len(xs))
    shuffled: Sample = {
        **sample,
        "x": [xs[index] for index in order],
        "y": [sample["y"][index] for index in order],
    }
    names = ["x = " + format_number(x) for x in requests]
    question = build_pair_question(
        describe_fitted_line(sample),
        translate(
            "You use the line at {first} and at {second}. Which is extrapolation?",
            {"first": names[0], "second": names[1]},
        ),
        names,
        is_outside,
        reasons,
        solution=[
            translate(
                "In the data, x runs from {low} to {high}.", {"low": str(low), "high": str(high)}
            ),
            *reasons,
        ],
        parameters={**get_line_parameters(shuffled), "new_x": requests},
        tables=[build_sample_table(shuffled)],
    )
    figure = build_line_plot(sample, requests, compute_predictions({**sample, "x": requests}))
    add_line(figure, "line", sample["slope"], sample["intercept"])
    question["solution_figure"] = figure
    return question
