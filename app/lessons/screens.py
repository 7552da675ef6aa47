"""Validates the part names that a task uses, and builds its screen, with defaults."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any

from regression_lab.app.errors import describe_unknown_name
from regression_lab.app.lessons.errors import LessonError, prefix_errors
from regression_lab.app.lessons.lab_protocol import LabProtocol
from regression_lab.app.lessons.reading import EMPTY_TASK
from regression_lab.app.lessons.types import LessonSource, TaskSource
from regression_lab.widgets.lesson.records import Lesson, Screen, build_literal_sentence
from regression_lab.widgets.setting_values import get_initial_settings
from regression_lab.widgets.types import AnySettings, Node, Scene
from regression_lab.widgets.view import build_lab_markup


class ScreenBuilder:
    def __init__(self, lab: LabProtocol, bundled: LessonSource) -> None:
        view = lab.build_view()
        markup, self.parts = build_lab_markup(
            lab.key, "", view, Lesson(build_literal_sentence(""), [], [], "", None)
        )
        self.lab = lab
        self.buttons = set(_iter_button_names(markup))
        self.marks = {
            f"{plot.name}/{layer.name}" for plot in view.get_plots() for layer in plot.layers
        }
        self.figures = [plot.name for plot in view.get_plots()]
        self._bundled_tasks = bundled.get("tasks", [])
        self._unscanned_scenes = self._iter_sample_scenes()

    def get_default_parts(self, controls: Collection[str] = ()) -> list[str]:
        """Return the parts of the bundled task that uses most of `controls`. They fit a phone."""

        def count_shared_controls(task: TaskSource) -> int:
            return len({*controls} & {*task.get("solution", {}), *task.get("presses", [])})

        closest_task = max(self._bundled_tasks, key=count_shared_controls, default=EMPTY_TASK)
        part_names = (*closest_task.get("show", []), *closest_task.get("then_show", []))
        return [name for name in part_names if name not in closest_task.get("hide", [])]

    def _iter_sample_scenes(self) -> Iterator[Scene[Any]]:
        """Use the default lab: names depend on neither its state nor a custom, maybe large, table."""
        state = next(self.lab.iter_sample_states())
        is_modified = state["work"] or state["settings"] != get_initial_settings(
            self.lab.get_schemas()
        )
        lab = type(self.lab)() if is_modified or self.lab.has_custom_table() else self.lab
        return (lab.scene(**state["settings"]) for state in lab.iter_sample_states())

    def scan_next_scene(self) -> bool:
        """Collect the next sample scene's handle and button names. Return False if none is left."""
        scene = next(self._unscanned_scenes, None)
        if scene is None:
            return False
        for name, plot in scene["plots"].items():
            self.marks |= {f"{name}/{handle['name']}" for handle in plot["handles"]}
        for content in scene["slots"].values():
            self.buttons |= set(_iter_button_names(["div", {}, content]))
        return True

    def check_names(self, task: TaskSource) -> None:
        hidden = task.get("hide", [])
        deferred_parts = [name for name in task.get("then_show", []) if name not in hidden]
        for key, names, kind, valid_names in (
            ("show", task.get("show", []), "part to show", self.parts.list_names()),
            ("then_show", deferred_parts, "part to show", self.parts.list_names()),
            ("hide", hidden, "layer or handle", self.marks),
            ("presses", task.get("presses", []), "button", self.buttons),
        ):
            for name in names:
                while name not in valid_names:
                    if not self.scan_next_scene():
                        with prefix_errors(key):
                            raise LessonError(describe_unknown_name(kind, name, valid_names))

    def build_screen(
        self, task: TaskSource, start: AnySettings, controls: list[str], facts: Iterable[str]
    ) -> Screen:
        """Build the screen of `task`. `controls` and `facts` are those that the task refers to."""
        show, hide = task.get("show", []), task.get("hide", [])
        deferred_parts = task.get("then_show", [])
        if "show" not in task:
            part_names = [f"control.{name}" for name in controls]
            part_names += [f"slot.{name.replace('_', '-')}" for name in facts]
            required_parts = [self.parts.find_container(name) for name in part_names]
            default_parts = self.get_default_parts(controls)
            non_figure_parts = [name for name in default_parts if not self.parts.is_figure(name)]
            if "write" in task and not controls:  # on a phone, only one readout fits as well
                non_figure_parts = [
                    name for name in non_figure_parts if self.parts.is_readout(name)
                ][-1:]
            show = [
                name
                for name in self._select_figures(default_parts, start)
                if name not in deferred_parts
            ]
            deferred_parts = [*deferred_parts, *non_figure_parts, *filter(None, required_parts)]
        if "predict" in task:
            return Screen(show, deferred_parts, hide)
        shown = [*show, *(name for name in deferred_parts if name not in hide)]
        return Screen(shown, [], [name for name in hide if name not in deferred_parts])

    def _select_figures(self, default_parts: list[str], start: AnySettings) -> list[str]:
        """Return the figures in `default_parts` that are visible at `start`, else the first visible."""
        absent = self.lab.scene(**start).get("hidden", [])
        figures = filter(self.parts.is_figure, default_parts)
        present = [name for name in figures if name.removeprefix("figure.") not in absent]
        return present or [f"figure.{name}" for name in self.figures if name not in absent][:1]

    def check_controls_visible(self, screen: Screen, controls: list[str]) -> None:
        for name in controls:
            container = self.parts.find_container(f"control.{name}")
            if container and not self.parts.is_shown(
                [*screen.show, *screen.then_show], f"control.{name}"
            ):
                raise LessonError(
                    f"Its solution uses “{name}”, which is not on show. "
                    f"Add “{self.parts.get_short_name(container)}” to “show”."
                )


def _iter_button_names(node: Node) -> Iterator[str]:
    if not isinstance(node, str):
        yield from [node[1]["data-press"]] if "data-press" in node[1] else []
        for child in node[2]:
            yield from _iter_button_names(child)
