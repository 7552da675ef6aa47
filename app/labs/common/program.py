"""The functions of a lab that run both in CPython and, compiled, in the browser."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from regression_lab.widgets.event_types import Reply
from regression_lab.widgets.types import Link, Scene, SettingSchema


@dataclass(frozen=True)
class Program[StateT, FactsT: Mapping[str, object]]:
    compute_facts: Callable[[StateT], FactsT]
    format_facts: Callable[[StateT, FactsT], Mapping[str, str]]  # for readouts and lessons
    build_scene: Callable[[StateT], Scene[FactsT]]
    generate_code: Callable[[StateT], str]  # scikit-learn code that prints the numbers on screen
    handle_event: Callable[[StateT, Any], Reply[Any] | None] | None = None
    describe_mark: Callable[[StateT, str, int], str] | None = None  # (state, layer, index)
    # Only for labs with a workspace:
    restore: Callable[[StateT, dict[str, SettingSchema], Any], None] | None = None
    has_unsaved_work: Callable[[StateT], bool] | None = None
    link: Callable[[StateT, bool], Link] | None = None
    shows_work: Callable[[StateT], bool] | None = None  # if true, the lesson does not auto-start
    # Returns a notice to paint before a slow event is handled, or "" if the event is fast.
    waiting: Callable[[StateT, Any], str] | None = None

    def build_plan(self) -> dict[str, tuple[str, str]]:
        """Map each field that is set to its function's (module, name), for the browser."""
        return {
            role: (function.__module__, function.__name__)
            for role, function in vars(self).items()
            if function
        }
