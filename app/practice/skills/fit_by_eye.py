"""Drag a line close to the least-squares line."""

import math

from regression_lab.app.practice.checking import compute_line_distance
from regression_lab.app.practice.figures import add_line, add_line_label, build_sample_plot
from regression_lab.app.practice.formatting import format_equation, format_values
from regression_lab.app.practice.sampling import draw_integer, round_to
from regression_lab.app.practice.scenarios import draw_cloud
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate

MIN_TOLERANCE = 0.05  # of the y axis, so that a finger can reach it on a phone


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_cloud(rng, draw_integer(rng, 9, 13), draw_integer(rng, 3, 6) / 10)
    xs, ys = sample["x"], sample["y"]
    fit = fit_line(xs, ys)
    slope = fit["sxy"] / fit["sxx"]
    answer = [slope, fit["mean_y"] - slope * fit["mean_x"]]
    # At half the RMSE from the best line, the MSE is a quarter above the lowest.
    tolerance = math.sqrt((fit["syy"] - slope * fit["sxy"]) / len(xs)) / 2
    end_slope = (ys[-1] - ys[0]) / (xs[-1] - xs[0])
    end_line, flat_line = [end_slope, ys[0] - end_slope * xs[0]], [0, fit["mean_y"]]
    distances = [compute_line_distance(xs, line, answer) for line in [end_line, flat_line]]
    if distances[0] < 2 * tolerance or distances[1] < 3 * tolerance:
        return None
    figure, solution_figure = build_sample_plot(sample), build_sample_plot(sample)
    if tolerance < MIN_TOLERANCE * (figure["y"]["high"] - figure["y"]["low"]):
        return None
    add_line(solution_figure, "line", slope, answer[1])
    add_line_label(solution_figure, "line", translate("Best line"), 0.5, True)
    equation = format_equation(round_to(slope, 2), round_to(answer[1], 2))
    values = format_values(
        sample["scenario"],
        {"mean_x": round_to(fit["mean_x"], 1), "mean_y": round_to(fit["mean_y"], 1)},
    )
    return {
        "kind": "drag",
        "context": sample["scenario"]["introduction"],
        "tables": [],
        "figure": figure,
        "solution_figure": solution_figure,
        "prompt": translate("Put the line as close as you can to the least-squares line."),
        "options": [],
        "parameters": {"x": xs, "y": ys},
        "start": flat_line,
        "answer": answer,
        "answer_text": equation,
        "tolerance": tolerance,
        "wrong_answers": [
            {
                "answer": flat_line,
                "feedback": translate(
                    "A flat line predicts the same y for every x. Tilt it to follow the points."
                ),
            },
            {
                "answer": end_line,
                "feedback": translate(
                    "That line joins the first and last points. Least squares uses every point."
                ),
            },
        ],
        "solution": [
            translate(
                "The best line passes through the two means: x = {mean_x} and y = {mean_y}.", values
            ),
            translate(
                "Turn it about that point, until the residuals above and below balance at both ends."
            ),
            translate("The least-squares line is {equation}.", {"equation": equation}),
        ],
    }
