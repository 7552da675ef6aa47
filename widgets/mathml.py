"""Builds formulas as MathML, which browsers typeset without a library."""

from regression_lab.widgets.nodes import build_node
from regression_lab.widgets.types import Node


def build_formula(parts: list[Node]) -> Node:
    """Return one formula of a derivation. A narrow screen wraps between formulas."""
    return build_node("math", {"displaystyle": "true"}, parts)


def build_derivation(formulas: list[Node]) -> Node:
    return build_node("div", {"class": "working"}, formulas)


def build_symbol(name: str) -> Node:
    return build_node("mi", {}, [name])


def build_math_text(text: str) -> Node:
    return build_node("mtext", {}, [text])


def build_operator(sign: str) -> Node:
    return build_node("mo", {"stretchy": "false"}, [sign])


def build_number(text: str) -> Node:
    return build_node("mn", {}, ["−" + text[1:] if text.startswith("-") else text])


def build_factor(text: str) -> Node:
    """Return a number that follows an operator, in brackets if it is negative."""
    return wrap_in_brackets([build_number(text)]) if text.startswith("-") else build_number(text)


def build_group(parts: list[Node]) -> Node:
    return build_node("mrow", {}, parts)


def wrap_in_brackets(parts: list[Node]) -> Node:
    return build_group([build_operator("("), build_group(parts), build_operator(")")])


def build_fraction(numerator: list[Node], denominator: list[Node]) -> Node:
    return build_node("mfrac", {}, [build_group(numerator), build_group(denominator)])


def build_power(base: Node, exponent: Node) -> Node:
    return build_node("msup", {}, [base, exponent])


def build_mean_symbol(name: str) -> Node:
    return build_node("mi", {"class": "mean"}, [name])


def build_matrix(rows: list[list[str]]) -> Node:
    """Return a matrix bracketed by CSS borders: phones lack a font with stretchable brackets."""
    lines = [
        build_node("mtr", {}, [build_node("mtd", {}, [build_number(cell)]) for cell in row])
        for row in rows
    ]
    return build_node("mrow", {"class": "matrix"}, [build_node("mtable", {}, lines)])
