"""The table of the next weight update, rounded so that a student can reproduce it."""

import math

from regression_lab.app.labs.descent.facts import build_current_descent, list_weight_names
from regression_lab.app.labs.descent.types import State
from regression_lab.app.stats.descent import (
    compute_gradient,
    compute_step_weights,
    find_last_finite_step,
)
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.nodes import build_node, build_table_sections
from regression_lab.widgets.number_format import format_exact, format_fixed, format_grouped
from regression_lab.widgets.types import Node

DECIMALS = 2
MAX_DECIMALS = 8
MAX_PRINTED_WEIGHT = 1e6


def find_min_decimals(weights: Vector, rate: float, gradient: Vector, next_weights: Vector) -> int:
    """Return the fewest decimals at which the rounded operands reproduce `next_weights`."""

    def is_reproducible(index: int, decimals: int) -> bool:
        weight = float(format_fixed(weights[index], decimals))
        recomputed = weight - rate * float(format_fixed(gradient[index], decimals))
        printed = float(format_fixed(next_weights[index], DECIMALS))
        return abs(recomputed - printed) < 0.4999999 / math.pow(10, DECIMALS)

    for decimals in range(DECIMALS, MAX_DECIMALS):
        if all([is_reproducible(index, decimals) for index in range(len(weights))]):
            return decimals
    return MAX_DECIMALS


def format_signed(value: float, decimals: int) -> str:
    return format_fixed(value, decimals).replace("-", "−")


def format_update(rate: float, gradient: float, decimals: int) -> str:
    text = format_signed(gradient, decimals)
    return f"− {format_exact(rate)} × " + (f"({text})" if text.startswith("−") else text)


def build_overflow_notice() -> list[Node]:
    return [build_node("p", {}, [translate("The numbers are now too large to work out by hand.")])]


def build_next_step_table(state: State) -> list[Node]:
    descent = build_current_descent(state)
    step = state["settings"]["steps"]
    rate = state["settings"]["rate"]
    if step >= find_last_finite_step(descent):
        return build_overflow_notice()
    weights = compute_step_weights(descent, step)
    next_weights = compute_step_weights(descent, step + 1)
    if max([abs(weight) for weight in [*weights, *next_weights]]) >= MAX_PRINTED_WEIGHT:
        return build_overflow_notice()
    gradient = compute_gradient(descent, step)
    decimals = find_min_decimals(weights, rate, gradient, next_weights)
    names = (
        [translate("intercept"), translate("slope")]
        if len(weights) == 2
        else list_weight_names(state)
    )
    rows: list[list[Node]] = [
        [
            name,
            format_signed(weights[index], decimals),
            format_update(rate, gradient[index], decimals),
            "≈ " + format_signed(next_weights[index], DECIMALS),
        ]
        for index, name in enumerate(names)
    ]
    headings: list[Node] = [
        "",
        translate("step {number}", {"number": format_grouped(step)}),
        translate("− rate × gradient"),
        translate("step {number}", {"number": format_grouped(step + 1)}),
    ]
    return [build_node("table", {"class": "values"}, build_table_sections(headings, rows, []))]
