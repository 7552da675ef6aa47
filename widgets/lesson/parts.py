"""Indexes the parts of a view that a task can hide, and finds those that each task shows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from typing import Any

from regression_lab.widgets.lesson.records import Screen
from regression_lab.widgets.types import Node

KIND_BY_ATTRIBUTE = {
    "data-setting": "control",
    "data-press": "control",
    "data-command": "control",
    "data-slot": "slot",
}
# These only group other parts, each of which can be shown alone.
GROUP_CLASSES = ("", "row", "facts")


@dataclass
class PartIndex:
    """Assigns each part a unit number, and writes it to the part's `data-unit` attribute."""

    # A part is shown if the task asks for any of its names.
    unit_names: list[set[str]] = field(default_factory=list)
    names_by_figure: dict[str, set[str]] = field(default_factory=dict)
    attributes: list[dict[str, Any]] = field(default_factory=list)

    def _add_unit(self, node: Node, names: set[str]) -> None:
        if not isinstance(node, str):
            node[1]["data-unit"] = len(self.unit_names)
            self.unit_names.append(names | {name.partition(".")[2] for name in names})
            self.attributes.append(node[1])

    def add_figure(self, node: Node) -> None:
        """Add a figure, sheet or card as a single unit."""
        if not isinstance(node, str):
            name = f"figure.{node[1]['data-part']}"
            self._add_unit(node, {name})
            self.names_by_figure.setdefault(name, set()).update(_iter_names(node))

    def add_panel_part(self, node: Node, ancestor_names: frozenset[str] = frozenset()) -> None:
        if isinstance(node, str) or node[0] == "dialog" or node[1].get("type") == "file":
            return
        element, attributes, children = node
        self._add_unit(node, {*_iter_names(node), *ancestor_names})
        ancestor_names |= (
            {f"part.{attributes['data-part']}"} if "data-part" in attributes else set()
        )
        if element == "table" and "data-slot" not in attributes:
            self._add_scores([row for section in children for row in section[2]], ancestor_names)
        elif element in ("div", "dl") and attributes.get("class", "") in GROUP_CLASSES:
            for child in children if children and children[0][0] != "dt" else []:
                self.add_panel_part(child, ancestor_names)

    def _add_scores(self, rows: list[Any], ancestor_names: frozenset[str]) -> None:
        for row in rows[1:]:
            self._add_unit(row, {*_iter_names(row), *ancestor_names})
        for column in list(zip(*(row[2] for row in rows)))[1:]:
            names = {name for cell in column for name in _iter_names(cell)}
            for cell in column:
                self._add_unit(cell, {*names, *ancestor_names})

    def list_names(self) -> set[str]:
        """Return every name that a task may list, including those inside figures."""
        inner_names = {
            name.partition(".")[2] for names in self.names_by_figure.values() for name in names
        }
        return inner_names.union(*self.unit_names)

    def is_figure(self, name: str) -> bool:
        return f"figure.{name.removeprefix('figure.')}" in self.names_by_figure

    def is_readout(self, name: str) -> bool:
        return self.find_container(f"slot.{name.removeprefix('slot.')}") is not None

    def find_container(self, name: str) -> str | None:
        """Return the part that shows `name` (as `slot.r2`): itself, its figure, or None."""
        if any(name in names for names in self.unit_names):
            return name
        return next(
            (figure for figure, inner_names in self.names_by_figure.items() if name in inner_names),
            None,
        )

    def is_shown(self, requested: Iterable[str], name: str) -> bool:
        requested_names = {*requested}
        figures = [figure for figure, names in self.names_by_figure.items() if name in names]
        # The innermost part that contains it is the last one added.
        return any(
            requested_names
            & next((names for names in reversed(self.unit_names) if container in names), set())
            for container in (name, *figures)
        )

    def get_short_name(self, name: str) -> str:
        """Return `tilt` for `control.tilt`, or `name` itself if the short form is ambiguous."""
        short = name.partition(".")[2]
        conflicting_names = {f"{kind}.{short}" for kind in ("figure", "control", "slot")} - {name}
        return name if any(conflicting_names & names for names in self.unit_names) else short

    def find_hidden_units(self, requested: Iterable[str]) -> list[int]:
        requested_names = set(requested)
        return [unit for unit, names in enumerate(self.unit_names) if not names & requested_names]

    def build_plan(self, screen: Screen) -> dict[str, object]:
        """Return the hidden units and marks, before and after the prediction."""
        hidden_after = [name for name in screen.hide if name not in screen.then_show]
        return {
            "before": {"units": self.find_hidden_units(screen.show), "marks": screen.hide},
            "after": {
                "units": self.find_hidden_units([*screen.show, *screen.then_show]),
                "marks": hidden_after,
            },
        }

    def hide_units(self, units: Iterable[int]) -> None:
        """Set `data-away` on `units` in the markup, for the first paint."""
        for unit in units:
            self.attributes[unit]["data-away"] = ""


def _iter_names(node: Node) -> Iterator[str]:
    if isinstance(node, str):
        return
    _, attributes, children = node
    for attribute, kind in KIND_BY_ATTRIBUTE.items():
        if attribute in attributes:
            yield f"{kind}.{attributes[attribute]}"
    if "data-part" in attributes:
        yield f"part.{attributes['data-part']}"
    for child in children:
        yield from _iter_names(child)
