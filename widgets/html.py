"""Builds markup in CPython and turns it into HTML."""

import re
from html import escape

from regression_lab.widgets.i18n import translate
from regression_lab.widgets.nodes import build_node
from regression_lab.widgets.types import Node

VOID_TAGS = ("input", "br")
NEEDS_NO_QUOTES = re.compile(r"[a-z0-9-]+")

# Paths on a 24 × 24 grid, drawn with a round stroke.
ICONS = {
    "code": "M8 7l-5 5 5 5M16 7l5 5-5 5M14 4l-4 16",
    "hand-in": "M12 15V4M7.5 8.5L12 4l4.5 4.5M4 14v6h16v-6",
    "image": "M12 4v11M7 10l5 5 5-5M4 20h16",
    "keys": "M9 9a3 3 0 1 1 5 2.3c-1.2.9-2 1.5-2 3M12 18.5v.1",
    "link": "M9 15l6-6M11 7l1.5-1.5a4.2 4.2 0 0 1 6 6L17 13M13 17l-1.5 1.5a4.2 4.2 0 0 1-6-6L7 11",
    "list": "M9 7h11M9 12h11M9 17h11M4.5 7v.1M4.5 12v.1M4.5 17v.1",
    "menu": "M4 7h16M4 12h16M4 17h16",
    "next": "M9 5l7 7-7 7",
    "person": "M12 12a4 4 0 1 0 0-8 4 4 0 0 0 0 8M4.5 20c1-3.5 4-5 7.5-5s6.5 1.5 7.5 5",
    "practice": "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
    "previous": "M15 5l-7 7 7 7",
    "print": "M7 9V4h10v5M7 17H4V9h16v8h-3M7 14h10v6H7z",
    "projector": "M3 5h18M5 5v10h14V5M12 15v3l-3 3M12 18l3 3",
    "reset": "M4 5v5h5M4.5 10a8 8 0 1 1 .5 5.5",
    "screen": "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
    "table": "M4 5h16v14H4zM4 10h16M4 14.5h16M10 5v14",
}


def build_tag(element: str, /, *children: Node | None, **attributes: object) -> Node:
    """Build a node. `aria_label=` gives aria-label and `class_=` class. Omit None and False."""
    html_attributes = {
        key.rstrip("_").replace("_", "-"): "" if value is True else value
        for key, value in attributes.items()
        if value is not None and value is not False
    }
    return build_node(element, html_attributes, [child for child in children if child is not None])


def build_icon(name: str) -> Node:
    path = build_tag("path", d=ICONS[name])
    return build_tag("svg", path, class_="icon", viewBox="0 0 24 24", aria_hidden="true")


def build_command(
    name: str, label: str, icon_name: str | None = None, **attributes: object
) -> Node:
    """Return a button that the binding or the shell handles, rather than a lab."""
    return build_tag(
        "button",
        build_icon(icon_name) if icon_name else None,
        build_tag("span", label),
        data_command=name,
        **attributes,
    )


def build_dialog(name: str, title: str, *children: Node) -> Node:
    heading = build_tag(
        "div",
        build_tag("h2", title),
        build_command("close", translate("Close")),
        class_="dialog-top",
    )
    return build_tag("dialog", heading, *children, data_dialog=name, aria_label=title)


def build_scroller(label: str, *children: Node) -> Node:
    """Wrap `children` in a scroll container, so that the page never scrolls horizontally."""
    return build_tag(
        "div", *children, class_="scroller", role="group", aria_label=label, tabindex=0
    )


def _format_attribute(name: str, value: str) -> str:
    if value == "":
        return f" {name}"
    return f" {name}={value}" if NEEDS_NO_QUOTES.fullmatch(value) else f' {name}="{escape(value)}"'


def to_html(node: Node) -> str:
    if isinstance(node, str):
        return escape(node, quote=False)
    element, attributes, children = node
    start_tag = element + "".join(
        _format_attribute(name, str(value)) for name, value in attributes.items()
    )
    if element in VOID_TAGS:
        return f"<{start_tag}>"
    return f"<{start_tag}>{''.join(map(to_html, children))}</{element}>"
