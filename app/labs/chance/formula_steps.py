"""The formula's calculation steps as MathML, from the residuals to the confidence interval."""

from regression_lab.app.labs.chance.formula import get_regression, get_slope_estimate
from regression_lab.app.labs.chance.types import State
from regression_lab.app.labs.common.drawing import get_dataset_sums
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.mathml import (
    build_derivation,
    build_formula,
    build_fraction,
    build_math_text,
    build_mean_symbol,
    build_number,
    build_operator,
    build_power,
    build_symbol,
    wrap_in_brackets,
)
from regression_lab.widgets.nodes import build_node
from regression_lab.widgets.number_format import format_grouped, format_significant
from regression_lab.widgets.types import Node


def build_step(text: str, name: Node, *sides: list[Node]) -> Node:
    formulas = [
        build_formula([name]),
        *[build_formula([build_operator("="), *side]) for side in sides],
    ]
    return build_node("div", {}, [build_node("p", {}, [text]), build_derivation(formulas)])


def build_square_root(*parts: Node) -> list[Node]:
    return [build_operator("√"), *parts]


def build_sum_of_squares(operand: Node) -> list[Node]:
    return [build_math_text("Σ"), build_power(operand, build_number("2"))]


def build_formula_steps(state: State, texts: dict[str, str]) -> list[Node]:
    fit = get_regression(state)
    noise = fit["noise"]
    if noise is None or get_slope_estimate(state) is None:
        return []
    squares = build_number(format_significant(fit["mse"] * get_dataset_sums(state)["n"], 4))
    df = format_grouped(noise["df"])
    sd = build_number(format_significant(noise["sd"], 4))
    sxx = build_number(format_significant(get_dataset_sums(state)["sxx"], 4))
    critical_t = format_significant(noise["t_critical"], 4)
    b = build_math_text(translate("slope"))
    se = build_math_text(translate("SE"))
    slope, error = build_number(texts["slope"]), build_number(texts["se"])
    x_squares = build_sum_of_squares(
        wrap_in_brackets([build_symbol("x"), build_operator("−"), build_mean_symbol("x")])
    )
    residual_squares = build_sum_of_squares(build_math_text(translate("residual")))
    return [
        build_step(
            translate(
                "The residuals estimate the noise. Fitting the line uses up 2 degrees of freedom."
            ),
            build_power(build_symbol("s"), build_number("2")),
            [
                build_fraction(
                    residual_squares, [build_symbol("n"), build_operator("−"), build_number("2")]
                )
            ],
            [build_fraction([squares], [build_number(df)])],
            [build_power(sd, build_number("2"))],
        ),
        build_step(
            translate(
                "Less noise, more rows or a wider range of x give a smaller standard error, SE."
            ),
            se,
            [build_fraction([build_symbol("s")], build_square_root(*x_squares))],
            [build_fraction([sd], build_square_root(sxx))],
            [error],
        ),
        build_step(
            translate("t counts standard errors from 0. p is the area of the t curve beyond ±t."),
            build_symbol("t"),
            [build_fraction([b], [se])],
            [build_fraction([slope], [error])],
            [build_number(texts["t"])],
        ),
        build_step(
            translate(
                "With n − 2 = {df}, 95% of the t curve is within ±{reach}.",
                {"df": df, "reach": critical_t},
            ),
            build_math_text(translate("interval")),
            [slope, build_operator("±"), build_number(critical_t), build_operator("×"), error],
        ),
    ]
