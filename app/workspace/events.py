"""Event handlers for opening, selecting and re-reading tables."""

from collections.abc import Callable
from typing import Any

from regression_lab.app.tables.choices import COLUMN_OPTIONS, build_answer, build_default_choices
from regression_lab.app.tables.messages import format_diagnostic
from regression_lab.app.tables.reader import check_size
from regression_lab.app.workspace.column_controls import edit_column_option
from regression_lab.app.workspace.history import create_empty_change, record_step
from regression_lab.app.workspace.opening import (
    apply_undo_or_redo,
    choose_source,
    close_table,
    get_view_settings,
    open_table,
    reject_file,
    save_view_settings,
)
from regression_lab.app.workspace.rereading import (
    add_reading_settings,
    apply_reading_settings,
    handle_file_load,
    request_decoding,
    reread_table,
    submit_answer,
    sync_reading_with_settings,
    toggle_row,
)
from regression_lab.app.workspace.status import LINK_TITLE
from regression_lab.app.workspace.table_view import (
    get_page_index,
    get_viewed_table,
    set_first_column,
    set_page_index,
    toggle_excluded_filter,
)
from regression_lab.app.workspace.types import IncomingTable, Settings, State, WorkspaceAdapter
from regression_lab.app.workspace.work import (
    REJECTED_FILE_KEY,
    get_current_key,
    get_current_work,
    get_table_work,
    is_user_key,
    merge_settings,
    resolve_table_key,
)
from regression_lab.widgets.event_types import CellEdit, Reply, Visit, WorkEvent
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_parsing import parse_number_input


def reset_lab(state: State, initial_settings: Settings, keys: list[str]) -> Reply[Settings]:
    """Restore `initial_settings` and clear the edits of the bundled tables among `keys`."""
    keys = [
        key for key in keys if not is_user_key(key) and len(get_table_work(state, key)["edits"]) > 0
    ]
    if len(keys) > 0 or initial_settings != state["settings"]:
        record_step(
            state,
            [{**create_empty_change(state, key), "keep": 0} for key in keys],
            initial_settings,
        )
    reply: Reply[Settings] = {"settings": initial_settings}
    if len(keys) > 0:
        reply["message"] = translate("The lab is reset. Undo brings your edits back.")
    return reply


def handle_page_event(adapter: WorkspaceAdapter, event: CellEdit[Any]) -> Reply[Settings]:
    """Change page by `event["index"]` (±1), or go to the typed page number if it is 0."""
    page = (
        get_page_index(adapter) + 1 + event["index"]
        if event["index"] != 0
        else parse_number_input(event["value"], True)
    )
    if not isinstance(page, str):
        set_page_index(adapter, int(min(abs(page), 1e9)) - 1)
    return {}


def handle_url_visit(adapter: WorkspaceAdapter, event: Visit) -> Reply[Settings]:
    """Apply a URL. Settings that it omits are unchanged, so the user's table stays on screen."""
    state = adapter["state"]
    url_settings, points = event["value"], event["extras"].get("points", "")
    if points != "":
        reading = apply_reading_settings({**build_default_choices(), "trusted": True}, url_settings)
        incoming: IncomingTable = {
            "name": LINK_TITLE,
            "text": points,
            "file": "",
            "reading": reading,
        }
        return open_table(adapter, incoming, url_settings)
    if event["name"] == "history":
        return {"settings": url_settings}
    key = resolve_table_key(state, merge_settings(state["settings"], url_settings))
    if is_user_key(key) and key != get_current_key(state):
        url_settings = merge_settings(get_view_settings(adapter, key), url_settings)
    sync_reading_with_settings(state, url_settings)
    return {"settings": url_settings}


def handle_table_view_edit(adapter: WorkspaceAdapter, event: CellEdit[Any]) -> Reply[Settings]:
    state, name, index, value = adapter["state"], event["name"], event["index"], event["value"]
    if name == "page":
        return handle_page_event(adapter, event)
    if name == "left-out-only":
        toggle_excluded_filter(state)
        return {}
    if name == "retrace":
        return {"settings": apply_undo_or_redo(adapter, "undo" if index < 0 else "redo")}
    if name == "answer":
        return submit_answer(adapter, index)
    if name == "use-row":
        return toggle_row(adapter, index)
    if name == "first-column":
        set_first_column(state, int(value))
        return {}
    if name in COLUMN_OPTIONS:
        return edit_column_option(adapter, name, index, value)
    if name == "encoding":
        return request_decoding(state, value)
    if name == "header":
        return reread_table(adapter, build_answer("header", int(value)))
    if name == "sideways":
        return reread_table(
            adapter, build_answer("sideways", not get_viewed_table(state)["sideways"])
        )
    if name == "row-names":
        return reread_table(
            adapter, build_answer("row_names", not get_current_work(state)["reading"]["row_names"])
        )
    return reread_table(adapter, build_answer("decimal" if name == "mark" else name, value))


def handle_table_event(adapter: WorkspaceAdapter, event: WorkEvent[Any]) -> Reply[Settings] | None:
    """Handle an event that the lab's handler did not."""
    name = event["name"]
    if event["kind"] == "offer":
        problem = check_size(event["value"])
        return {} if problem is None else reject_file(name, format_diagnostic(problem))
    if event["kind"] == "load":
        return handle_file_load(adapter, event)
    if event["kind"] == "visit":
        return handle_url_visit(adapter, event)
    if event["kind"] == "edit":
        return handle_table_view_edit(adapter, event)
    if event["kind"] == "set" and name == "source":
        return {"settings": choose_source(adapter, event["value"])}
    if event["kind"] == "set" and (name == "decimal" or name == "totals"):
        choice = "decimal" if name == "decimal" else "keep_totals"
        return reread_table(adapter, build_answer(choice, event["value"]))
    if event["kind"] != "press":
        return None
    if name == "undo" or name == "redo":
        return {"settings": apply_undo_or_redo(adapter, name)}
    return close_table(adapter) if name == "close-table" else {}


def handle_workspace_event(
    adapter: WorkspaceAdapter,
    event: WorkEvent[Any],
    handle_lab_event: Callable[[], Reply[Settings] | None],
) -> Reply[Settings] | None:
    """Dispatch `event` to `handle_lab_event`, then to the workspace's handlers.

    View settings are saved on every change, because a lesson can switch tables without an event.
    """
    state = adapter["state"]
    if event["kind"] == "drag" or event["kind"] == "slide":  # these never switch tables
        reply = handle_lab_event()
    else:
        if event["kind"] != "edit":  # other encodings are offered only for the last rejection
            state["work"].pop(REJECTED_FILE_KEY, None)
        save_view_settings(adapter, state["settings"])
        reply = handle_lab_event()
        reply = handle_table_event(adapter, event) if reply is None else reply
        if reply is not None:
            reply["settings"] = add_reading_settings(state, reply.get("settings", {}))
    changes: dict[str, Any] = {} if reply is None else reply.get("settings", {})
    if reply is None and (event["kind"] == "set" or event["kind"] == "slide"):
        changes = {event["name"]: event["value"]}
    if len(changes.keys()) > 0:
        save_view_settings(adapter, merge_settings(state["settings"], changes))
    return reply
