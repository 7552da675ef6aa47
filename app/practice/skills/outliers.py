"""Predict how one new point changes the least-squares line."""

from regression_lab.app.practice.figures import add_line, add_line_label, build_line_plot
from regression_lab.app.practice.formatting import (
    describe_fitted_line,
    format_equation,
    format_values,
)
from regression_lab.app.practice.questions import build_ordered_choice_question, get_line_parameters
from regression_lab.app.practice.sampling import draw_integer, draw_item, round_to
from regression_lab.app.practice.scenarios import draw_fitted_sample
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.line import fit_line, refit_with_point
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate

MAX_OFFSET = 32  # of the new point from the line


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_fitted_sample(rng, 6)
    xs, slope, intercept = sample["x"], sample["slope"], sample["intercept"]
    fit = fit_line(xs, sample["y"])
    mean_x = fit["mean_x"]
    side, sign = draw_item(
        rng, [[-1, -1], [-1, 1], [1, -1], [1, 1], [0, 1], [0, -1], [0, 1], [0, -1], [1, 0], [1, 0]]
    )
    x = [xs[0] - 1, mean_x, xs[-1] + draw_integer(rng, 2, 4)][side + 1]
    predicted = round_to(slope * x + intercept, 1)
    y = (
        predicted
        if sign == 0
        else round_to(predicted + sign * draw_integer(rng, 20, MAX_OFFSET), 0)
    )
    if y <= 0 or max(sample["y"]) <= 100 < y:  # a mark or a temperature stops at 100
        return None
    new_line = refit_with_point(fit, x, y)
    values = format_values(
        sample["scenario"],
        {"x": x, "y": y, "mean_x": mean_x, "predicted": predicted, "residual": y - predicted},
    )
    values["equation"] = format_equation(
        round_to(new_line["slope"], 2), round_to(new_line["intercept"], 2)
    )
    if sign == 0:
        answer, reason = (
            4,
            translate(
                "The new point is on the line. "
                "With a residual of 0 it does not pull, however far out it is."
            ),
        )
    elif side == 0:
        answer, reason = (
            2 if sign > 0 else 3,
            translate(
                "A point at the mean of x cannot turn the line. It pulls the whole line towards itself."
            ),
        )
    else:
        answer, reason = (
            0 if side == sign else 1,
            translate(
                "A point far from the mean of x has high leverage. "
                "It pulls its end of the line towards itself."
            ),
        )
    options = [
        translate("The slope increases."),
        translate("The slope decreases."),
        translate("The slope stays the same, and the intercept increases."),
        translate("The slope stays the same, and the intercept decreases."),
        translate("The slope and the intercept stay the same."),
    ]
    choices = [(option, reason) for option in options]
    if answer < 2 and slope < 0:
        choices[1 - answer] = (
            options[1 - answer],
            join_sentences(reason, translate("A slope that becomes more negative decreases.")),
        )
    figure, solution_figure = build_line_plot(sample, [x], [y]), build_line_plot(sample, [x], [y])
    add_line(figure, "line", slope, intercept)
    add_line(solution_figure, "reference", slope, intercept)
    add_line(solution_figure, "line", new_line["slope"], new_line["intercept"])
    if sign != 0:
        # At the new point's end, where the lines are furthest apart.
        fraction = 0.2 if side < 0 else 0.8
        add_line_label(solution_figure, "reference", translate("before"), fraction, sign < 0)
        add_line_label(solution_figure, "line", translate("after"), fraction, sign > 0)
    question = build_ordered_choice_question(
        join_sentences(
            describe_fitted_line(sample), translate("The mean of x is {mean_x}.", values)
        ),
        translate(
            "A new point (the diamond) has x = {x} and y = {y}. "
            "What happens when the line is fitted again?",
            values,
        ),
        choices,
        answer,
        solution=[
            translate(
                "At x = {x} the line predicts {predicted}, so the new point’s residual is {residual}.",
                values,
            ),
            reason,
            translate("With the new point, the line is {equation}.", values),
        ],
        parameters={**get_line_parameters(sample), "new_point": [x, y]},
        figure=figure,
    )
    question["solution_figure"] = solution_figure
    return question
