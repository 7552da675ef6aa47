"""Checks the names in a lab's view against those that its scenes use."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, get_args

from regression_lab.app.bundler.bokeh_bundle import get_available_models
from regression_lab.app.errors import describe_unknown_name
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.type_hints import resolve_alias
from regression_lab.widgets.marks import resolve_lazy_slots
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.types import Node, Scene
from regression_lab.widgets.view import View

# Maps a kind, such as "slot", to its names.
type NamesByKind = defaultdict[str, set[str]]

KIND_BY_ATTRIBUTE = {
    "data-slot": "slot",
    "data-part": "part",
    "data-press": "button",
    "data-edit": "cell",
}

EVENT_SOURCES = ("setting", "button", "cell", "handle", "pickable layer", "plot")


class NameCollector:
    """Collects the names that a lab declares and the names that it uses."""

    def __init__(self) -> None:
        self.declared: NamesByKind = defaultdict(set)
        self.used: NamesByKind = defaultdict(set)

    def collect_from_view(self, view: View) -> None:
        for part in view.build_parts():
            self.collect_from_markup(part)
        self.declared["figure"] = {figure.area or figure.name for figure in view.figures}
        self.used["figure"] = set(" ".join(re.findall('"(.*?)"', view.grid)).split())
        for plot in view.get_plots():
            self.declared["plot"].add(plot.name)
            for layer in plot.layers:
                self.declared["layer"].add(f"{plot.name}/{layer.name}")
                self.declared["pickable layer"] |= {layer.name} if layer.pointer else set()
                self.used["colour"] |= set(layer.colours.values()) - {"card"}

    def collect_from_markup(self, node: Node) -> None:
        if isinstance(node, str):
            return
        _, attributes, children = node
        for attribute in KIND_BY_ATTRIBUTE.keys() & attributes.keys():
            self.declared[KIND_BY_ATTRIBUTE[attribute]].add(attributes[attribute])
        self.used["colour"] |= set(re.findall(r"\bis-(\w+)", attributes.get("class", "")))
        for child in children:
            self.collect_from_markup(child)

    def collect_from_scene(self, scene: Scene[Any]) -> None:
        self.used["slot"] |= scene["slots"].keys() | scene.get("slot_sentences", {}).keys()
        self.used["part"] |= set(scene.get("hidden", []))
        self.used["control"] |= set(scene.get("disabled", []))
        self.used["setting"] |= (
            scene.get("display_values", {}).keys() | scene.get("ranges", {}).keys()
        )
        for content in scene["slots"].values():
            self.collect_from_markup(["div", {}, [] if isinstance(content, str) else content])
        for name, plot in scene["plots"].items():
            self.used["plot"].add(name)
            self.used["layer"] |= {f"{name}/{layer}" for layer in plot["marks"]}
            self.used["colour"] |= {handle["colour"] for handle in plot["handles"]}
            for handle in plot["handles"]:
                self.declared["handle"].add(handle["name"])


def find_view_errors(lab: Lab) -> list[str]:
    view, collector = lab.build_view(), NameCollector()
    collector.collect_from_view(view)
    for state in lab.iter_sample_states():
        collector.collect_from_scene(resolve_lazy_slots(lab.program.build_scene(state)))
    declared, used = collector.declared, collector.used
    declared["setting"] = set(lab.settings())
    declared["colour"] = set(get_args(resolve_alias(Colour)))
    declared["control"] = declared["setting"] | declared["button"]
    declared["source of events"] = {"reset"}.union(*(declared[kind] for kind in EVENT_SOURCES))
    used["source of events"] = set(
        get_args(resolve_alias(getattr(lab.import_submodule("types"), "Name", None)))
    )
    used["setting"] |= set(lab.logarithmic)
    used["plot"] |= {lab.cover} - {""}
    return [
        *_iter_undeclared_names(used, declared),
        *_iter_unused_names(used, declared),
        *_iter_missing_models(view),
    ]


def _iter_undeclared_names(used: NamesByKind, declared: NamesByKind) -> Iterator[str]:
    for kind, names in used.items():
        for name in sorted(names - declared[kind]):
            yield describe_unknown_name(kind, name, declared[kind])


def _iter_unused_names(used: NamesByKind, declared: NamesByKind) -> Iterator[str]:
    for kind in ("slot", "plot", "layer", "figure"):
        for name in sorted(declared[kind] - used[kind]):
            yield (
                f"Nothing uses the view’s {kind} “{name}”. "
                "If only a rare state does, add that state to `iter_sample_states`."
            )


def _iter_missing_models(view: View) -> Iterator[str]:
    for plot in view.get_plots():
        for layer in plot.layers:
            if (model := layer.glyph.__name__) not in get_available_models():
                suggestion = describe_unknown_name(
                    "Bokeh model in an export called", model, get_available_models()
                )
                yield f"The layer “{plot.name}/{layer.name}” cannot be drawn. {suggestion}"
