"""The base of every lab: param settings, a program, a view and a lesson."""

from collections.abc import Iterator, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from types import ModuleType
from typing import Any, ClassVar, Self

from panel.viewable import Viewable

from regression_lab.app.labs.common.composable import Composable
from regression_lab.app.labs.common.panel_view import build_live_view
from regression_lab.app.labs.common.teaching_table import TeachingTable
from regression_lab.app.lessons.building import build_lesson
from regression_lab.app.lessons.errors import prefix_errors
from regression_lab.app.lessons.files import CustomLesson
from regression_lab.app.lessons.reading import read_bundled_lesson_text, read_lesson
from regression_lab.app.locale.language import get_current_language, use_language
from regression_lab.app.workspace.work import STORAGE_NAMESPACE
from regression_lab.widgets.controls import build_schema
from regression_lab.widgets.html import to_html
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.lesson.records import Lesson
from regression_lab.widgets.lesson.types import LabSnapshot
from regression_lab.widgets.marks import resolve_lazy_slots
from regression_lab.widgets.readouts import fill_slots
from regression_lab.widgets.setting_values import dispatch_event, get_initial_settings
from regression_lab.widgets.types import AnyState, Scene, SettingSchema
from regression_lab.widgets.view import View, build_lab_markup

# Compiled modules that the binding itself calls.
BINDING_MODULES = [
    f"regression_lab.widgets.{name}"
    for name in (
        "lesson.answers",
        "lesson.conditions",
        "lesson.feedback",
        "lesson.text",
        "plot_table",
        "setting_values",
        "i18n",
    )
]


class Lab(Composable):
    """Every parameter of a subclass is a setting, with a control and a URL parameter."""

    short_title: ClassVar[str]
    question: ClassVar[str]
    summary: ClassVar[str]
    uses_all_columns: ClassVar[bool] = False  # of a lecturer's table, not only one x and y
    cover: ClassVar[str] = ""  # the plot on its home page card, if not the first
    logarithmic: ClassVar[tuple[str, ...]] = ()  # settings whose sliders use a log scale
    custom_lesson: CustomLesson | None = None  # a lecturer's; replaces the bundled lesson

    def __init__(self, *frame: Any, **settings: Any) -> None:
        self.language = get_current_language()
        super().__init__(*frame, **settings)

    @classmethod
    def from_teaching_table(cls, table: TeachingTable) -> Self:
        """Create the lab for an edition with `table`. By default, `table` is not used."""
        return cls()

    def get_datasets(self) -> dict[str, Any]:
        """Return the value of `state["data"]`. Labs that use the same key share one copy."""
        raise NotImplementedError

    def build_view(self) -> View:
        raise NotImplementedError

    def compute_constants(self) -> dict[str, Any]:
        """Return the facts that depend on no setting. They are computed only in CPython."""
        return {}

    def has_custom_table(self) -> bool:
        """Return whether a lecturer's table is in use, which can make some tasks unsolvable."""
        return False

    def iter_sample_states(self) -> Iterator[AnyState]:
        """Yield states that together use every slot and layer of the view."""
        yield self.get_state()
        for name, schema in self.get_schemas().items():
            values: list[Any] = [True, False] if schema["kind"] == "boolean" else schema["options"]
            for value in [] if schema["kind"] == "subset" else values:
                if value != getattr(self, name):
                    yield self.get_state(**{name: value})

    def import_submodule(self, name: str) -> ModuleType:
        return import_module(f"regression_lab.app.labs.{self.key}.{name}")

    def get_schemas(self) -> dict[str, SettingSchema]:
        return {
            name: build_schema(self.param[name], self.param[name].default, name in self.logarithmic)
            for name in self.settings()
        }

    def get_state(self, **changes: Any) -> AnyState:
        """Return the input of the program's functions, with `changes` applied to the settings."""
        settings = self.settings() | changes
        data, work, memo = self.get_datasets(), dict(self.work), self._memo
        return {"lab": self.key, "settings": settings, "data": data, "work": work, "memo": memo}

    def get_initial_state(self, **changes: Any) -> AnyState:
        """Return the state with default settings plus `changes`, and empty `work`."""
        settings = get_initial_settings(self.get_schemas()) | changes
        return {**self.get_state(**settings), "work": {}, "memoize_all": True}

    @cached_property
    def _memo(self) -> dict[str, Any]:
        return {}

    def clear_cache(self) -> None:
        """Clear the memoized results."""
        self._memo.clear()

    def scene(self, **changes: Any) -> Scene[Any]:
        """Return the lab's facts, plots and text, computed in CPython."""
        with use_language(self.language):
            return resolve_lazy_slots(self.program.build_scene(self.get_state(**changes)))

    def python(self, **changes: Any) -> str:
        """Return scikit-learn code that prints the numbers on screen."""
        with use_language(self.language):
            return self.program.generate_code(self.get_state(**changes))

    def get_snapshot(self, changes: Mapping[str, Any], presses: Sequence[str] = ()) -> LabSnapshot:
        """Return the values that a lesson can quote, after applying `changes` and `presses`."""
        schemas, state = self.get_schemas(), self.get_initial_state(**changes)
        for name in presses:
            reply = dispatch_event(
                schemas, self.program.handle_event, state, {"kind": "press", "name": name}
            )
            state["settings"].update(reply["settings"] | reply.get("tween", {}))
        facts = self.program.compute_facts(state)
        values = {**self.fixed_facts, **state["settings"], **facts}
        return {"values": values, "printed": self.program.format_facts(state, facts)}

    @cached_property
    def fixed_facts(self) -> dict[str, Any]:
        return self.compute_constants()

    def get_lesson(self) -> Lesson:
        return self._lesson

    @cached_property
    def _lesson(self) -> Lesson:
        custom_lesson = self.custom_lesson
        with (
            use_language(self.language),
            prefix_errors(custom_lesson.location if custom_lesson else f"{self.key}: lesson.toml"),
        ):
            bundled_lesson = read_lesson(read_bundled_lesson_text(self.key))
            return build_lesson(
                bundled_lesson, self, custom_lesson.source if custom_lesson else None
            )

    def replace_lesson(self, custom_lesson: CustomLesson) -> None:
        """Set and validate `custom_lesson`. Raise LessonError if it is invalid."""
        self.custom_lesson = custom_lesson
        vars(self).pop("_lesson", None)
        self.get_lesson()

    def list_modules(self) -> list[str]:
        return [*(module for module, _ in self.program.build_plan().values()), *BINDING_MODULES]

    def build(self) -> tuple[str, dict[str, Any]]:
        """Return the lab's HTML and the plan from which the binding initializes it."""
        view, lesson, has_workspace = self.build_view(), self.get_lesson(), self.has_workspace()
        markup, parts = build_lab_markup(self.key, translate(self.question), view, lesson)
        plan = {
            "key": self.key,
            "question": translate(self.question),
            "program": self.program.build_plan(),
            "datasets": list(self.get_datasets()),
            "keepsWork": has_workspace,
            # A workspace lab's lesson uses bundled tables, even in an edition.
            "resetsOnExplore": has_workspace and self.has_custom_table(),
            "storageNamespace": STORAGE_NAMESPACE,
            "rules": self.get_schemas(),
            "models": {
                name: model
                for plot in view.get_plots()
                for name, model in plot.serialize_models().items()
            },
            "plots": {plot.name: plot.build_plan() for plot in view.get_plots()},
            "tasks": [
                {"name": task.name, **task.build_plan(), **parts.build_plan(task.screen)}
                for task in lesson.tasks
            ],
            "meanings": lesson.meanings,
            "exercise": lesson.exercise and lesson.exercise.build_plan(),
        }
        if not has_workspace:  # a workspace lab's initial state depends on browser storage
            markup = fill_slots(markup, self.scene(**lesson.tasks[0].start if lesson.tasks else {}))
        return to_html(markup), plan

    def __panel__(self) -> Viewable:
        with use_language(self.language):
            markup, plan = self.build()
            return build_live_view(
                self, markup, plan, self.get_datasets(), tuple(self.list_modules()), self.language
            )
