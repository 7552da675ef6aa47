"""Take one step of gradient descent on the MSE."""

from typing import Any

from regression_lab.app.practice.formatting import (
    build_sample_table,
    describe_variables,
    format_dot_product,
    format_equation,
    format_number,
    format_operand,
    format_product,
    format_result,
    format_values,
)
from regression_lab.app.practice.metrics import explain_residuals
from regression_lab.app.practice.questions import build_number_question, get_line_parameters
from regression_lab.app.practice.sampling import draw_integer, draw_item, is_rounded, round_to
from regression_lab.app.practice.scenarios import compute_residuals, draw_sample
from regression_lab.app.practice.types import Question, Table
from regression_lab.app.stats.line import compute_mean
from regression_lab.app.stats.linear_algebra import compute_dot_product
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_sample(rng, draw_integer(rng, 2, 3))
    xs, n = sample["x"], len(sample["x"])
    slope = round_to(sample["slope"], 0) + draw_item(rng, [-2, -1, 1, 2])
    sample["slope"], rate = slope, draw_item(rng, [0.001, 0.002, 0.003, 0.005])
    errors = [-residual for residual in compute_residuals(sample)]
    total = compute_dot_product(errors, xs)
    gradient = 2 * total / n
    if xs[-1] > 12 or abs(slope) < 2 or abs(gradient) < 20 or not is_rounded(gradient, 2):
        return None
    parameters: dict[str, Any] = {"slope": slope, "intercept": sample["intercept"], "rate": rate}
    values = format_values(sample["scenario"], {"rate": rate})
    values["equation"] = format_equation(slope, sample["intercept"])
    mistakes: list[tuple[float, str]] = []
    solution: list[str] = []
    tables: list[Table] = []
    if draw_integer(rng, 0, 2) == 0:
        gradient = round_to(gradient, 0)
        parameters["gradient"] = gradient
        gradient_sentence = translate(
            "The gradient of the MSE for the slope is {gradient}.",
            {"gradient": format_number(gradient)},
        )
    else:
        parameters.update(get_line_parameters(sample))
        gradient_sentence = translate(
            "The gradient of the MSE for the slope is {gradient}.",
            {"gradient": "(2/n)\u00a0Σ\u00a0(ŷ\u00a0−\u00a0y)x"},
        )
        tables = [build_sample_table(sample)]
        products = format_dot_product(errors, xs)
        working = f"2 × {format_operand(total)} ÷ {n}{format_result(gradient)}"
        solution = [
            explain_residuals(sample)[0],
            translate(
                "Multiply each ŷ − y by its x, and add: {sum}.",
                {"sum": products + format_result(total)},
            ),
            translate("The gradient is {working}.", {"working": working}),
        ]
        mistakes = [
            (slope - rate * gradient / 2, translate("You left out the 2 in the gradient.")),
            (slope - rate * gradient * n, translate("You did not divide the gradient by n.")),
            (
                slope - rate * 2 * compute_mean(errors),
                translate(
                    "That uses the gradient for the intercept. Multiply each ŷ − y by its x."
                ),
            ),
        ]
    step = rate * gradient
    values["working"] = (
        f"{format_number(slope)} − {format_product(rate, gradient)}{format_result(slope - step, 3)}"
    )
    start = translate(
        "Gradient descent is at the line {equation}, and its learning rate is {rate}.", values
    )
    return build_number_question(
        describe_variables(sample["scenario"]) + "\n" + join_sentences(start, gradient_sentence),
        translate("What is the slope after one step?"),
        slope - step,
        [
            (slope + step, translate("That step goes uphill. Subtract learning rate × gradient.")),
            (
                slope - gradient,
                translate("Multiply the gradient by the learning rate before you subtract it."),
            ),
            (
                step,
                translate("That is learning rate × gradient. Now subtract it from the old slope."),
            ),
            (gradient, translate("That is the gradient. Now take the step.")),
            *mistakes,
        ],
        solution=[
            *solution,
            translate("New slope = old slope − learning rate × gradient."),
            values["working"],
        ],
        parameters=parameters,
        tables=tables,
        decimals=3,
    )
