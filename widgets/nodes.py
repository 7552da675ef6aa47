"""Markup as plain lists, so that a scene can build it and text is never parsed as HTML."""

from typing import Any

from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.types import Node


def build_node(tag: str, attributes: dict[str, Any], children: list[Node]) -> Node:
    return [tag, attributes, children]


def build_coloured_text(colour: Colour, text: str) -> Node:
    return build_node("span", {"class": "is-" + colour}, [text])


def build_lead_in(colour: Colour, lead: str, explanation: str) -> list[Node]:
    """Return the sentence `lead` in `colour`, followed by `explanation`."""
    return [build_coloured_text(colour, lead), " " + explanation]


def build_heading_row(headings: list[Node]) -> Node:
    cells = [
        build_node("td", {}, []) if heading == "" else build_node("th", {"scope": "col"}, [heading])
        for heading in headings
    ]
    return build_node("tr", {}, cells)


def build_body_row(cells: list[Node]) -> Node:
    """Return a table row whose first cell is the row header."""
    row = [build_node("th", {"scope": "row"}, [cells[0]])]
    for cell in cells[1:]:
        row.append(build_node("td", {}, [cell]))
    return build_node("tr", {}, row)


def build_table_sections(
    headings: list[Node], rows: list[list[Node]], totals: list[list[Node]]
) -> list[Node]:
    return [
        build_node("thead", {}, [build_heading_row(headings)]),
        build_node("tbody", {}, [build_body_row(row) for row in rows]),
        build_node("tfoot", {}, [build_body_row(row) for row in totals]),
    ]


def build_edit_box(name: str, index: int, label: str, value: str) -> Node:
    """Return a text input that sends an `edit` event."""
    attributes = {"class": "box", "type": "text", "autocomplete": "off", "aria-label": label}
    attributes["data-edit"] = name
    attributes["data-index"] = str(index)
    attributes["value"] = value
    return build_node("input", attributes, [])


def build_edit_button(
    name: str, index: int, label: str, attributes: dict[str, str] | None = None
) -> Node:
    """Return a button that sends an `edit` event."""
    base_attributes = {"type": "button", "data-edit": name, "data-index": str(index)}
    return build_node("button", {**base_attributes, **(attributes or {})}, [label])


def build_edit_menu(name: str, label: str, value: str, options: list[Node]) -> Node:
    """Return a drop-down list that sends an `edit` event."""
    select = build_node("select", {"data-edit": name, "data-index": "0", "value": value}, options)
    return build_node("label", {"class": "menu"}, [build_node("span", {}, [label]), select])


def build_option(value: str, label: str) -> Node:
    return build_node("option", {"value": value}, [label])
