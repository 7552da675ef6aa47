"""The layout that every lab shares: question, figures, controls and numbers, lesson."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, cast

from regression_lab.widgets.figure import Plot
from regression_lab.widgets.html import build_command, build_dialog, build_scroller, build_tag
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.lesson.card import (
    build_lesson_card,
    build_summary,
    build_worksheet_questions,
)
from regression_lab.widgets.lesson.parts import PartIndex
from regression_lab.widgets.lesson.records import Lesson
from regression_lab.widgets.lesson.text import render_sentence
from regression_lab.widgets.readouts import Sheet
from regression_lab.widgets.types import Node


@dataclass(frozen=True)
class View:
    figures: Sequence[Plot | Sheet]
    grid: str  # a CSS grid-template that places the figures by name on a wide screen
    side: Sequence[Node]
    above: Sequence[Node] = ()  # a strip over the figures
    below: Sequence[Plot | Node] = ()
    keeps_grid: bool = False  # even on a 4:3 projector, where other labs show one tab at a time
    leading: Sequence[str] = ()  # figures whose tab is active in any task that shows them

    def build_parts(self) -> list[Node]:
        all_parts = (*self.above, *self.figures, *self.side, *self.below)
        return [
            part.build_markup() if isinstance(part, Plot | Sheet) else part for part in all_parts
        ]

    def get_plots(self) -> list[Plot]:
        return [part for part in (*self.figures, *self.below) if isinstance(part, Plot)]


def build_lab_markup(
    name: str, question: str, view: View, lesson: Lesson
) -> tuple[Node, PartIndex]:
    """Return the lab's markup, and the index of the parts that a task can hide."""
    figures = [figure.build_markup() for figure in view.figures]
    extras = [_as_extra(part) for part in view.below]
    for declaration, (_, attributes, _) in zip(view.figures, cast(list[Any], figures)):
        attributes.update({"data-leads": ""} if declaration.name in view.leading else {})
    parts = PartIndex()
    for figure in (*figures, *extras):
        parts.add_figure(figure)
    for part in (*view.above, *view.side):
        parts.add_panel_part(part)
    if lesson.tasks:
        parts.hide_units(parts.find_hidden_units(lesson.tasks[0].screen.show))
    below = build_tag(
        "div",
        *extras,
        build_worksheet_questions(lesson.tasks),
        build_summary(lesson),
        build_tag("p", lesson.credit, class_="credit") if lesson.credit else None,
        class_="lesson",
    )
    markup = build_tag(
        "article",
        build_tag("p", translate("Name:"), class_="name-line"),
        _build_intro(question, lesson),
        build_lesson_card(lesson.tasks),
        build_tag("div", *view.above, class_="above") if view.above else None,
        _build_stage(view, figures, extras),
        below,
        *_build_dialogs(),
        build_tag("p", class_="meaning", id=f"meaning-{name}", role="tooltip", hidden=True),
        build_tag("p", class_="toast", role="status"),
        build_tag("p", class_="announcer unseen", role="status"),
        class_="lab",
        data_lab=name,
    )
    return markup, parts


def _build_lockable(content: Node) -> Node:
    """Wrap `content` in a fieldset, which a lesson disables until the student has predicted."""
    return build_tag("fieldset", content, class_="lockable", role="none")


def _build_intro(question: str, lesson: Lesson) -> Node:
    tools = build_tag(
        "div",
        build_command("reset", translate("Reset"), "reset"),
        build_command("python", translate("Show the Python"), "code"),
        class_="lab-tools",
    )
    instruction = build_tag("p", *render_sentence(lesson.instruction), class_="prose")
    lesson_button = build_command("lesson", translate("Lesson"), class_="primary")
    title = build_tag("div", build_tag("h1", question, tabindex=-1), lesson_button, class_="title")
    return build_tag("div", title, instruction, tools, class_="intro")


def _as_extra(part: Plot | Node) -> Any:
    """Mark a `View.below` part so that it becomes a figure tab in a lesson and on a projector."""
    node: Any = part.build_markup() if isinstance(part, Plot) else part
    element, attributes, children = node
    name = attributes.get("data-part") or _find_first_slot(node)
    title = part.title if isinstance(part, Plot) else children[0][2][0]
    return [
        element,
        attributes | {"data-part": name, "data-tab": name, "data-extra": title},
        children,
    ]


def _find_first_slot(node: Node) -> str:
    if isinstance(node, str):
        return ""
    return node[1].get("data-slot") or next(filter(None, map(_find_first_slot, node[2])), "")


def _build_stage(view: View, figures: list[Node], extras: list[Any]) -> Node:
    tabs: dict[str, str] = {}  # each label, and the name of the first figure that has it
    for figure in view.figures:
        tabs.setdefault(figure.tab or figure.title, figure.name)
    # Of a plot and a card with one name, the plot comes first and gives the tab its label.
    extra_tabs = {extra[1]["data-tab"]: extra[1]["data-extra"] for extra in reversed(extras)}
    switcher = build_tag(
        "div",
        build_command(
            "tab", translate("All figures"), value=view.figures[0].name, class_="for-grid"
        ),
        *(build_command("tab", label, value=name) for label, name in tabs.items()),
        *(
            build_command("tab", extra_tabs[name], value=name, class_="for-extra", hidden=True)
            for name in reversed(extra_tabs)
        ),
        class_="tabs",
        role="group",
        aria_label=translate("Figure to show"),
    )
    grid = build_tag("div", *figures, class_="figures", style=f"--layout: {view.grid}")
    stack = build_tag("div", *view.side, class_="stack")
    stage = build_tag(
        "div",
        build_tag(
            "div",
            _build_lockable(grid),
            switcher,
            class_="display keeps-grid" if view.keeps_grid else "display",
        ),
        build_tag(
            "div",
            _build_lockable(stack),
            class_="side",
            role="group",
            aria_label=translate("Controls and numbers"),
        ),
        class_="stage",
    )
    return _with_tab_names(stage, tabs)


def _with_tab_names(node: Node, names: dict[str, str]) -> Node:
    """Replace tab labels in `node` with `names`, which are the same in every language."""
    if isinstance(node, str):
        return node
    element, attributes, children = node
    tab_attributes = {
        key: names[attributes[key]] for key in ("data-tab", "data-opens") if key in attributes
    }
    return [
        element,
        attributes | tab_attributes,
        [_with_tab_names(child, names) for child in children],
    ]


def _build_dialogs() -> list[Node]:
    python = build_dialog(
        "python",
        translate("The Python for this screen"),
        build_scroller(translate("Code"), build_tag("pre")),
        build_tag(
            "div",
            build_command("copy-code", translate("Copy the code"), class_="primary"),
            build_command("notebook", translate("Download a notebook")),
            build_tag("span", role="status"),
            class_="row",
        ),
    )
    return [python, build_table_dialog()]


def build_table_dialog() -> Node:
    return build_dialog(
        "table",
        translate("The plot as a table"),
        build_tag("p"),
        build_scroller(translate("Values"), build_tag("table", class_="values")),
    )
