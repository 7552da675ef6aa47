"""The scene's slots for the workspace toolbar and the table view."""

from collections.abc import Callable

from regression_lab.app.workspace.history import find_next_step_index
from regression_lab.app.workspace.reading_controls import (
    build_answer_controls,
    build_history_buttons,
    build_reading_controls,
)
from regression_lab.app.workspace.source import get_edited_rows, get_selection, get_source_text
from regression_lab.app.workspace.status import (
    build_source_options,
    build_status,
    describe_table_error,
    format_reload_warning,
    list_reading_notes,
)
from regression_lab.app.workspace.table_view import (
    build_pager,
    build_table_view,
    describe_hidden_columns,
)
from regression_lab.app.workspace.types import PredictionColumns, State, WorkspaceAdapter
from regression_lab.app.workspace.work import get_current_key, get_current_work, list_open_keys
from regression_lab.widgets.i18n import join_sentences, translate_plural
from regression_lab.widgets.nodes import build_coloured_text
from regression_lab.widgets.types import AnySettings, Node, Slots


def build_toolbar_slots(adapter: WorkspaceAdapter, notes: list[str]) -> Slots:
    state = adapter["state"]
    return {
        "status": build_status(adapter, notes),
        "refusal": state.get("rejection", ""),
        "answers": build_answer_controls(adapter),
        "reload-warning": format_reload_warning(state),
        "sources": build_source_options(adapter),
    }


def build_reading_status(adapter: WorkspaceAdapter, note: str) -> list[Node]:
    """Return the table view's status line. Exclusion reasons are shown per row instead."""
    problem = describe_table_error(adapter)
    if problem != "":
        return [build_coloured_text("error", problem)]
    n = len(get_edited_rows(adapter)["lines"])
    count_text = translate_plural("{count} row is used.", "{count} rows are used.", n)
    return [
        join_sentences(
            count_text, *list_reading_notes(adapter), describe_hidden_columns(adapter), note
        )
    ]


def build_table_view_slots(
    adapter: WorkspaceAdapter, predictions: PredictionColumns, get_note: Callable[[], str]
) -> dict[str, Callable[[], list[Node]]]:
    state = adapter["state"]
    return {
        "reading-controls": lambda: build_reading_controls(state),
        "reading-status": lambda: build_reading_status(adapter, get_note()),
        "reading-answers": lambda: (
            build_answer_controls(adapter) if describe_table_error(adapter) != "" else []
        ),
        "pager": lambda: build_pager(adapter),
        "rows": lambda: build_table_view(adapter, predictions),
        "retrace": lambda: build_history_buttons(state),
    }


def get_toolbar_visibility(adapter: WorkspaceAdapter) -> dict[str, bool]:
    state, selection = adapter["state"], get_selection(adapter)
    has_text, reading = get_source_text(state) != "", get_current_work(state)["reading"]
    codes = [
        diagnostic["code"]
        for diagnostic in selection["exclusions"] + selection["ambiguities"] + selection["warnings"]
    ]
    return {
        "decimal": has_text
        and ("decimal" in codes or "decimal-assumed" in codes or reading["decimal"] != "auto"),
        "totals": has_text and (reading["keep_totals"] or "summary" in codes or "limits" in codes),
        "close-table": get_current_key(state) in list_open_keys(state),
        "reload-warning": format_reload_warning(state) != "",
        "refusal": state.get("rejection", "") != "",
        "see-table": state.get("rejection", "") == "",  # it would not show the rejected file
    }


def list_disabled_history_buttons(state: State) -> list[str]:
    return [name for name in ["undo", "redo"] if find_next_step_index(state, name) < 0]


def get_reading_settings(state: State) -> AnySettings:
    reading = get_current_work(state)["reading"]
    return {"decimal": reading["decimal"], "totals": reading["keep_totals"]}
