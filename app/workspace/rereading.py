"""Changing a file's reading choices. Each change is an undo step and preserves all edits."""

from typing import cast

from regression_lab.app.tables.choices import apply_answer, build_answer, build_default_choices
from regression_lab.app.tables.types import ChoiceAnswer, Choices, Diagnostic
from regression_lab.app.workspace.history import create_empty_change, record_step
from regression_lab.app.workspace.opening import open_table, reset_view_settings
from regression_lab.app.workspace.source import (
    create_removal_edit,
    get_current_table,
    get_edited_rows,
    get_file_error,
    get_grid_id,
    get_selection,
    get_source_text,
    has_line,
    is_table_unavailable,
    parse_table_cached,
)
from regression_lab.app.workspace.types import (
    IncomingTable,
    Settings,
    State,
    TableChange,
    WorkspaceAdapter,
)
from regression_lab.app.workspace.work import (
    REJECTED_FILE_KEY,
    build_text_key,
    get_current_edits,
    get_current_key,
    get_current_work,
    get_table_text,
    get_table_work,
    merge_settings,
    resolve_table_key,
)
from regression_lab.widgets.event_types import FileEvent, Reply


def add_reading_settings(state: State, changes: Settings) -> Settings:
    """Add the resulting table's `decimal` and `totals` to `changes`, for the URL."""
    reading = get_table_work(
        state, resolve_table_key(state, merge_settings(state["settings"], changes))
    )["reading"]
    return merge_settings(
        changes, {"decimal": reading["decimal"], "totals": reading["keep_totals"]}
    )


def apply_reading_settings(reading: Choices, settings: Settings) -> Choices:
    return {
        **reading,
        "decimal": settings.get("decimal", reading["decimal"]),
        "keep_totals": settings.get("totals", reading["keep_totals"]),
    }


def sync_reading_with_settings(state: State, settings: Settings) -> None:
    """Apply `decimal` and `totals` from `settings` to the table that `settings` select.

    Values equal to this lab's current settings are ignored: another lab may have made them stale.
    """
    current_settings = state["settings"]
    key = resolve_table_key(state, merge_settings(current_settings, settings))
    changed_settings = {
        name: settings[name]
        for name in settings
        if key != get_current_key(state) or settings[name] != current_settings[name]
    }
    reading = apply_reading_settings(get_table_work(state, key)["reading"], changed_settings)
    if get_table_text(state, key) != "" and reading != get_table_work(state, key)["reading"]:
        record_step(state, [{**create_empty_change(state, key), "reading": reading}], settings)


def remap_column_settings(adapter: WorkspaceAdapter, text: str, reading: Choices) -> Settings:
    """Return settings that select the same column positions under the new `reading`."""
    state = adapter["state"]
    if is_table_unavailable(state):
        return {}
    previous_table = get_current_table(state)
    was_ambiguous = len(get_selection(adapter)["ambiguities"]) > 0
    last_position = max([column["position"] for column in adapter["columns"]()])
    table = parse_table_cached(state, text, reading)
    shifted = reading["row_names"] != get_current_work(state)["reading"]["row_names"]
    if (
        get_grid_id(table) != get_grid_id(previous_table)
        or last_position >= len(table["columns"])
        or shifted
    ):
        return reset_view_settings(adapter, adapter["column_defaults"])
    names = {
        old["name"]: new["name"] for old, new in zip(previous_table["columns"], table["columns"])
    }
    columns = adapter["rename_columns"](names)
    return reset_view_settings(adapter, columns) if was_ambiguous else columns


def reread_table(
    adapter: WorkspaceAdapter, user_answer: ChoiceAnswer, text: str = ""
) -> Reply[Settings]:
    """Apply `user_answer` to the reading choices. `text` is the file in a new encoding, if any."""
    state = adapter["state"]
    key, previous_reading = get_current_key(state), get_current_work(state)["reading"]
    reading = apply_answer(previous_reading, user_answer)
    if get_source_text(state) == "" or reading == previous_reading:
        return {}
    view = remap_column_settings(adapter, text or get_source_text(state), reading)
    if text != "":
        state["work"][build_text_key(key, reading["encoding"])] = text
    record_step(state, [{**create_empty_change(state, key), "reading": reading}], view)
    return {"settings": view}


def get_rejected_file(state: State) -> IncomingTable | None:
    if state.get("rejection", "") == "" or REJECTED_FILE_KEY not in state["work"]:
        return None
    return cast(IncomingTable, state["work"][REJECTED_FILE_KEY])


def request_decoding(state: State, encoding: str) -> Reply[Settings]:
    rejected = get_rejected_file(state)
    file = get_current_work(state)["file"] if rejected is None else rejected["file"]
    return {"reread": {"file": file, "encoding": encoding}}


def handle_file_load(adapter: WorkspaceAdapter, event: FileEvent) -> Reply[Settings]:
    file = event.get("file", "")
    encoding = event.get("encoding", "")
    table = get_current_work(adapter["state"])
    if encoding != "" and file == table["file"] and event["value"] != "":
        return reread_table(adapter, build_answer("encoding", encoding), event["value"])
    base_reading = cast(Choices, event.get("reading", build_default_choices()))
    reading: Choices = {**base_reading, "encoding": encoding}
    incoming: IncomingTable = {
        "name": event["name"],
        "text": event["value"],
        "file": file,
        "reading": reading,
    }
    return open_table(adapter, incoming, {})


def get_pending_diagnostic(adapter: WorkspaceAdapter) -> Diagnostic | None:
    """Return the file error, else the first ambiguity, else the first warning, else None."""
    state = adapter["state"]
    if get_source_text(state) == "":
        return None
    if get_file_error(state) is not None:
        return get_file_error(state)
    selection = get_selection(adapter)
    diagnostics = selection["ambiguities"] + selection["warnings"]
    return diagnostics[0] if len(diagnostics) > 0 else None


def is_category_answer(answer: ChoiceAnswer) -> bool:
    entry = answer["value"][0] if answer["choice"] == "columns" else {}
    return [entry.get("option"), entry.get("value")] == ["type", "category"]


def list_offered_answers(adapter: WorkspaceAdapter) -> list[ChoiceAnswer]:
    """Return the answers to show as buttons.

    The decimal mark has a separate control, and only a lab with the setting `category` fits one.
    """
    state = adapter["state"]
    if state.get("rejection", "") != "":
        rejected = get_rejected_file(state)
        is_first_attempt = rejected is not None and rejected["reading"]["encoding"] == ""
        return [build_answer("encoding", "windows-1252")] if is_first_attempt else []
    diagnostic = get_pending_diagnostic(adapter)
    answers = [] if diagnostic is None else diagnostic["answers"]
    return [
        candidate
        for candidate in answers
        if candidate["choice"] != "decimal"
        and candidate["value"] != ""
        and ("category" in state["settings"] or not is_category_answer(candidate))
    ]


def submit_answer(adapter: WorkspaceAdapter, index: int) -> Reply[Settings]:
    answers = list_offered_answers(adapter)
    if index >= len(answers):
        return {}
    if answers[index]["choice"] == "encoding":
        return request_decoding(adapter["state"], answers[index]["value"])
    return reread_table(adapter, answers[index])


def is_row_used(adapter: WorkspaceAdapter, line: int) -> bool:
    """Return whether `line` is used. While ambiguous there are no points, so check `reasons`."""
    if len(get_selection(adapter)["ambiguities"]) == 0:
        return has_line(get_edited_rows(adapter)["lines"], line)
    rows, reasons = get_current_table(adapter["state"])["rows"], get_selection(adapter)["reasons"]
    return any([row["line"] == line and reason == "" for row, reason in zip(rows, reasons)])


def toggle_row(adapter: WorkspaceAdapter, line: int) -> Reply[Settings]:
    """Include or exclude `line`. Including it also discards its removal edits."""
    state = adapter["state"]
    if is_table_unavailable(state):
        return {}
    key = get_current_key(state)
    edits = get_current_edits(state)
    grid = get_grid_id(get_current_table(state))
    change: TableChange = create_empty_change(state, key)
    if not is_row_used(adapter, line):
        removals = [
            index
            for index, edit in enumerate(edits)
            if edit["row"] == line and edit["action"] == "remove" and edit["grid"] == grid
        ]
        if len(removals) > 0:
            change["keep"] = removals[0]
            change["edits"] = [
                edits[index] for index in range(removals[0], len(edits)) if index not in removals
            ]
    elif get_source_text(state) == "":
        change["edits"] = [create_removal_edit(state, line)]
    if get_source_text(state) != "":
        choice = "omitted" if is_row_used(adapter, line) else "used"
        change["reading"] = apply_answer(change["reading"], build_answer(choice, [line]))
    record_step(state, [change], {})
    return {}
