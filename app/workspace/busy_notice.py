"""Busy notices, painted before slow events are handled."""

from typing import Any, cast

from regression_lab.app.workspace.types import State
from regression_lab.app.workspace.work import (
    get_bundled_tables,
    get_current_key,
    get_table_text,
    list_user_keys,
)
from regression_lab.widgets.event_types import WorkEvent
from regression_lab.widgets.i18n import translate

LARGE_TEXT_LENGTH = 400000  # characters; about 10,000 rows
TABLE_SWITCH_EVENTS = ["source", "undo", "redo", "retrace", "close-table", "address", "history"]


def is_large_table(state: State, key: str) -> bool:
    sample = cast(dict[str, str], get_bundled_tables(state).get(key, {}))
    return len(get_table_text(state, key) or sample.get("text", "")) > LARGE_TEXT_LENGTH


def get_reading_notice(state: State, event: WorkEvent[Any]) -> str:
    if event["kind"] == "load":
        is_slow = len(event["value"]) > LARGE_TEXT_LENGTH
    elif event["kind"] == "press" and event["name"] == "reset":
        initial_settings: dict[str, Any] = event.get("value", {})
        is_slow = is_large_table(state, initial_settings.get("source", ""))
    else:
        keys = [*list_user_keys(state), *get_bundled_tables(state).keys()]
        is_slow = event["name"] in TABLE_SWITCH_EVENTS and any(
            [is_large_table(state, key) for key in keys]
        )
    return translate("Reading the table…") if is_slow else ""


def get_fitting_notice(state: State, event: WorkEvent[Any]) -> str:
    """Return the notice for `event`, or "". Drags and picks are fast at any table size."""
    refits = event["kind"] == "set" or event["kind"] == "edit" or event["kind"] == "press"
    is_slow = refits and is_large_table(state, get_current_key(state))
    if is_slow and event["name"] == "python":
        return translate("Writing the code…")
    return get_reading_notice(state, event) or (translate("Fitting…") if is_slow else "")
