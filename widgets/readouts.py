"""Slots: elements of the view that a scene fills with text or markup."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from regression_lab.widgets.figure import build_placement
from regression_lab.widgets.html import build_scroller, build_tag
from regression_lab.widgets.nodes import build_body_row, build_heading_row
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.types import Node, Scene


def build_slot(name: str, element: str = "span", **attributes: object) -> Node:
    return build_tag(element, data_slot=name, **attributes)


def fill_slots(node: Node, scene: Scene[Any]) -> Node:
    """Return `node` with its slots filled from `scene`, for display before any script runs."""
    if isinstance(node, str):
        return node
    element, attributes, children = node
    if attributes.get("data-part") in scene.get("hidden", []):
        attributes = {**attributes, "hidden": ""}
    content = scene["slots"].get(attributes.get("data-slot"))
    if content is None:
        content = [fill_slots(child, scene) for child in children]
    return [element, attributes, [content] if isinstance(content, str) else content]


def build_readout(name: str, colour: Colour = "ink", small: bool = False) -> Node:
    """Return the slot for a headline number. `data-readout` is a public name."""
    return build_slot(name, class_=f"readout is-{colour}" + " small" * small, data_readout=name)


def build_equation_slot(name: str = "equation", lines: int = 1, long: bool = False) -> Node:
    return build_slot(name, "p", class_="equation" + " long" * long, style=f"--lines: {lines}")


def build_remark_slot(name: str, lines: int = 2, **attributes: object) -> Node:
    """Return the slot for a sentence. It reserves `lines` lines, to prevent layout shift."""
    return build_slot(name, "p", class_="remark", style=f"--lines: {lines}", **attributes)


def build_score_table(
    label: str, headings: Sequence[Node], *rows: Sequence[Node], tight: bool = False
) -> Node:
    head = build_tag("thead", _merge_heading_slots(build_heading_row(["", *headings])))
    body = build_tag("tbody", *(_merge_heading_slots(build_body_row(list(row))) for row in rows))
    style = f"--column: {100 // (len(headings) + 1)}%"
    classes = "scores" + " tight" * tight + " three-columns" * (len(headings) > 2)
    return build_tag("table", head, body, class_=classes, aria_label=label, style=style)


def _merge_heading_slots(node: Node) -> Node:
    """Merge each `th` whose only child is a slot with that slot, so it can be hidden if empty."""
    if isinstance(node, str):
        return node
    element, attributes, children = node
    only_child = children[0] if len(children) == 1 else ""
    if element == "th" and not isinstance(only_child, str) and "data-slot" in only_child[1]:
        return [element, attributes | only_child[1], only_child[2]]
    return [element, attributes, [_merge_heading_slots(child) for child in children]]


def build_table_slot(name: str, label: str) -> Node:
    return build_scroller(label, build_slot(name, "table", class_="values"))


def build_card(title: str, *children: Node, class_: str = "", **attributes: object) -> Node:
    """Return a titled block below the figures. While off screen, its updates are deferred."""
    return build_tag(
        "section", build_tag("h2", title), *children, class_=f"card {class_}".strip(), **attributes
    )


@dataclass(frozen=True)
class Sheet:
    """Text or a table that occupies a figure's cell in the lab's grid."""

    name: str
    title: str
    content: list[Node]
    tab: str = ""
    area: str = ""

    def build_markup(self) -> Node:
        return build_tag(
            "div",
            *self.content,
            class_="sheet",
            role="group",
            aria_label=self.title,
            **build_placement(self.name, self.tab or self.title, self.area),
        )
