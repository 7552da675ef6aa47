"""Panel integration for labs: bindable results, parameter references and DataFrames."""

import copy
from collections.abc import Mapping
from typing import Any, ClassVar, Self

import param
from panel.viewable import Viewer
from param.parameterized import _syncing
lazy import pandas as pd

from regression_lab.app.errors import UserError
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.common.results import ComputedParameter, notify_computed_changes
from regression_lab.app.locale.language import Language
from regression_lab.widgets.event_types import FileEvent
from regression_lab.widgets.setting_values import dispatch_event
from regression_lab.widgets.types import AnySettings, AnyState, SettingSchema
lazy from regression_lab.app.tables.frames import DATAFRAME_CHOICES, FrameText
lazy from regression_lab.app.workspace.frame import build_current_frame


class Composable(Viewer):
    """Base class of `Lab`. The parameters declared here are not settings."""

    key: ClassVar[str]  # the lab's package name, also used in the URL
    program: ClassVar[Program[Any, Any]]
    language: Language

    facts = ComputedParameter("The raw results for what is on screen.")
    frame = ComputedParameter(
        "The table on screen, as a pandas DataFrame. None if the lab has none to give."
    )
    work = param.Dict(
        default={}, precedence=-1, doc="Opened tables and edits. Replaced, not changed."
    )

    def __init__(self, frame: pd.DataFrame | None = None, **settings: Any) -> None:
        super().__init__(**pop_name_argument(settings))  # type: ignore[no-untyped-call]
        for setting in self.settings():
            self.param[setting].allow_refs = True  # such as a widget, in place of a value
        self._watch_changes()
        self.initialize_state(frame, settings)

    def __repr__(self) -> str:
        """List only the settings. param's repr would compute the results and print every table."""
        settings = ", ".join(f"{name}={value!r}" for name, value in self.settings().items())
        return f"{type(self).__name__}({settings})"

    def initialize_state(self, frame: pd.DataFrame | None, settings: AnySettings) -> None:
        if frame is None:
            self.param.update(**settings)
        else:
            self.open(frame, **settings)

    def settings(self) -> AnySettings:
        return {name: getattr(self, name) for name in self.param if name not in Composable.param}

    def get_schemas(self) -> dict[str, SettingSchema]:
        raise NotImplementedError

    def get_state(self, **changes: Any) -> AnyState:
        raise NotImplementedError

    def build_frame(self, state: AnyState) -> pd.DataFrame | None:
        """Return the DataFrame for `state`. Used only by labs without a workspace."""
        return None

    def resolve_column_settings(self, text: FrameText, settings: AnySettings) -> AnySettings:
        """Return the column settings, with DataFrame labels converted to the lab's column names."""
        return {
            name: text.get_usable_column(settings[name])["name"]
            for name in "xy"
            if name in settings
        }

    def has_workspace(self) -> bool:
        return self.program.restore is not None

    def open(self, frame: pd.DataFrame, title: str = "DataFrame", **settings: Any) -> None:
        """Open `frame` as a new table and apply `settings`. Other tables stay open."""

        if not self.has_workspace():
            raise TypeError(f"The lab “{self.key}” does not open tables.")
        text = FrameText(frame)
        settings |= self.resolve_column_settings(text, settings)
        event: FileEvent = {"kind": "load", "name": title, "value": text.text}
        event["reading"] = dict(DATAFRAME_CHOICES)
        state = self.get_state()
        reply = dispatch_event(self.get_schemas(), self.program.handle_event, state, event)
        if "rejection" in reply:
            raise UserError(reply["rejection"])
        self.param.update(reply["settings"] | settings, work=state["work"])

    def apply_browser_changes(self, settings: AnySettings, parts: Mapping[str, Any]) -> None:
        """Apply `settings` and the changed `parts` of `work`. A None value deletes that part."""
        changes = dict(settings)
        if parts and self.program.restore:
            work = {name: part for name, part in {**self.work, **parts}.items() if part is not None}
            state: AnyState = {**self.get_state(), "work": {}}
            parts_by_format = {"1": {}, "2": work}
            self.program.restore(state, self.get_schemas(), parts_by_format)
            changes["work"] = state["work"]
        with _syncing(self, list(settings)):  # preserves parameter references, as in Panel
            self.param.update(changes)

    def clone(self) -> Self:
        """Return a copy with separate settings and work, no watchers, and shared immutable data."""
        memo: dict[int, Any] = {
            id(value): {} if name == "_memo" else value
            for name, value in vars(self).items()
            if not name.startswith("_param")
        }
        for watchers in (self.param.watchers, *(self.param[name].watchers for name in self.param)):
            memo[id(watchers)] = {}
        clone = copy.deepcopy(self, memo)
        clone._watch_changes()
        return clone

    def _watch_changes(self) -> None:
        self.param.watch(self._notify_watchers, [*self.settings(), "work"])

    def _notify_watchers(self, *_: object) -> None:
        notify_computed_changes(self, ["facts", "frame"])

    def _compute_facts(self) -> Any:
        return self.program.compute_facts(self.get_state())

    def _compute_frame(self) -> pd.DataFrame | None:
        if not self.has_workspace():
            return self.build_frame(self.get_state())

        return build_current_frame(self.get_state())


def pop_name_argument(settings: AnySettings) -> dict[str, Any]:
    """Remove param's `name` from `settings` and return it as constructor keyword arguments."""
    return {"name": settings.pop("name")} if "name" in settings else {}


def build_points_frame(names: list[str], columns: list[list[float]]) -> pd.DataFrame:

    return pd.DataFrame(dict(zip(names, columns)), dtype=float)
