"""Renders a lesson's sentences, with their placeholder values and glossary terms."""

import re

from regression_lab.widgets.i18n import fill_template, translate
from regression_lab.widgets.lesson.conditions import get_by_path
from regression_lab.widgets.lesson.types import LabSnapshot, Sentence
from regression_lab.widgets.nodes import build_node
from regression_lab.widgets.number_format import (
    format_fixed,
    format_grouped,
    format_significant,
    typeset_number,
)
from regression_lab.widgets.types import Node

BRACKET = re.compile(r"[\[\]]")


def format_with_spec(value: float, spec: str) -> str:
    """Format `value`. `spec` is "", ",", or of the form .2f, .3g or .0%."""
    if spec == "" or spec == ",":
        return format_significant(value, 12) if spec == "" else format_grouped(value)
    digits = int(spec[1:-1])
    if spec.endswith("%"):
        return format_fixed(100 * value, digits) + "%"
    return format_fixed(value, digits) if spec.endswith("f") else format_significant(value, digits)


def format_placeholder(snapshot: LabSnapshot, placeholder: str) -> str:
    path, _, spec = placeholder.partition(":")
    value, printed = get_by_path(snapshot["values"], path), snapshot["printed"].get(path)
    if isinstance(value, int | float):
        text = printed if printed is not None and spec == "" else format_with_spec(value, spec)
        return typeset_number(text)
    if printed is not None:
        return printed
    return value if isinstance(value, str) else translate("none")


def render_sentence(sentence: Sentence, snapshot: LabSnapshot | None = None) -> list[Node]:
    """Render `sentence`. Terms are parsed before substitution, so a value cannot become one."""
    values = sentence["values"].copy()
    if snapshot is not None:
        for placeholder in sentence["live"]:
            values[placeholder] = format_placeholder(snapshot, placeholder)
    nodes: list[Node] = []
    for index, piece in enumerate(BRACKET.split(sentence["template"])):
        term_parts = piece.split("|")
        if index % 2 == 1:
            attributes = {
                "class": "glossed",
                "tabindex": "0",
                "role": "button",
                "data-term": term_parts[-1],
            }
            nodes.append(build_node("span", attributes, [fill_template(term_parts[0], values)]))
        elif piece != "":
            nodes.append(fill_template(piece, values))
    return nodes
