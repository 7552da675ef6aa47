"""Migrates work from storage format 1 to the current format."""

from typing import Any

from regression_lab.app.labs.data.legacy_format import read_legacy_table
from regression_lab.app.labs.data.points import create_adapter
from regression_lab.app.labs.data.types import Settings, State
from regression_lab.app.tables.choices import build_default_choices
from regression_lab.app.workspace.history import create_empty_change, record_step
from regression_lab.app.workspace.opening import add_table, get_view_settings
from regression_lab.app.workspace.rereading import apply_reading_settings
from regression_lab.app.workspace.restore import (
    coerce_text,
    restore_tables,
    validate_edits,
    validate_stored_settings,
)
from regression_lab.app.workspace.source import get_grid_id
from regression_lab.app.workspace.types import Edit
from regression_lab.app.workspace.work import (
    BLANK_SOURCE,
    FIRST_ADDED_ROW,
    USER_SOURCE,
    generate_user_key,
    merge_settings,
)
from regression_lab.widgets.setting_values import as_list, get_field
from regression_lab.widgets.types import SettingSchema


def convert_legacy_edit(stored: Any, lines: list[int], grid: str) -> list[Edit]:
    """Convert a format 1 edit, whose row indexes `lines` and whose cells are pairs."""
    pairs = [pair for pair in as_list(get_field(stored, "cells")) if len(as_list(pair)) == 2]
    cells = [{"position": pair[0], "value": pair[1]} for pair in pairs]
    edits = validate_edits(
        [
            {
                "action": get_field(stored, "action"),
                "row": get_field(stored, "row"),
                "cells": cells,
                "grid": grid,
            }
        ]
    )
    for edit in edits:
        edit["row"] = (
            lines[edit["row"]] if edit["row"] < len(lines) else FIRST_ADDED_ROW + edit["row"]
        )
    return edits


def replay_edits(
    state: State, key: str, view: Settings, stored: Any, lines: list[int], grid: str
) -> None:
    """Replay a source's format 1 edits as undo steps. Format 1 stored Reset as an edit."""
    if len(as_list(stored)) > 0:
        state["settings"].update(view)
    keep_count = 0
    for edit in as_list(stored):
        edits = convert_legacy_edit(edit, lines, grid)
        resets = coerce_text(get_field(edit, "action")) == "reset"
        if resets or len(edits) > 0:
            keep_count = 0 if resets else keep_count
            record_step(
                state, [{**create_empty_change(state, key), "keep": keep_count, "edits": edits}], {}
            )
            keep_count += len(edits)


def replay_without_file(state: State, key: str, view: Settings, stored: Any) -> None:
    tables = state["data"]["tables"]
    count = len(tables[key]["columns"][0]) if key in tables else 0
    replay_edits(state, key, view, stored, list(range(1, count + 1)), "")


def replay_file(state: State, file: Any, edits: Any, settings: Settings) -> None:
    name, text = coerce_text(get_field(file, "name")), coerce_text(get_field(file, "text"))
    if text == "":
        return
    legacy = read_legacy_table(
        text,
        apply_reading_settings({**build_default_choices(), "trusted": True}, settings),
        edited=len(as_list(edits)) > 0,
    )
    table, lines = legacy["table"], legacy["lines"]
    # A row that the user moved must stay in use, whatever role the reader now assigns it.
    moves = [
        edit
        for stored_edit in as_list(edits)
        for edit in convert_legacy_edit(stored_edit, lines, "")
    ]
    moved = [edit["row"] for edit in moves if edit["action"] == "move"]
    used = [row["line"] for row in table["rows"] if row["role"] != "data" and row["line"] in moved]
    key = add_table(
        state,
        {"name": name, "text": text, "file": "", "reading": {**table["choices"], "used": used}},
    )
    if key != "":
        if "x" in settings and "y" in settings:
            settings["x"] = legacy["names"].get(settings["x"], settings["x"])
            settings["y"] = legacy["names"].get(settings["y"], settings["y"])
        view = merge_settings(
            get_view_settings(create_adapter(state), key),
            merge_settings(settings, {"source": USER_SOURCE, "table": key}),
        )
        record_step(state, [], view)
        state["settings"].update(view)
        replay_edits(state, key, view, edits, lines, get_grid_id(table))


def migrate_format_1(
    state: State, schemas: dict[str, SettingSchema], parts: dict[str, Any]
) -> None:
    """Replay format 1 work as undo steps, the current table last so that it is undone first."""
    settings = validate_stored_settings(schemas, get_field(parts.get("index"), "settings"))
    file, earlier, edits = [parts.get("work/" + name) for name in ["file", "earlier", "edits"]]
    current_source = settings.get("source", USER_SOURCE)
    for key in [*state["data"]["tables"].keys(), BLANK_SOURCE]:
        if key != current_source:
            replay_without_file(
                state, key, get_view_settings(create_adapter(state), key), get_field(edits, key)
            )
    replay_file(state, get_field(earlier, "file"), get_field(earlier, "edits"), {})
    replay_file(state, file, get_field(edits, USER_SOURCE), settings)
    if file is None and earlier is None:  # points added by clicking, with no file open
        key = generate_user_key(state)
        replay_without_file(
            state, key, get_view_settings(create_adapter(state), key), get_field(edits, USER_SOURCE)
        )
    if current_source != USER_SOURCE:
        replay_without_file(state, current_source, settings, get_field(edits, current_source))
    state["settings"].update(settings)


def restore_work(state: State, schemas: dict[str, SettingSchema], formats: dict[str, Any]) -> None:
    restore_tables(state, schemas, formats)
    if len(formats["1"].keys()) > 0:
        migrate_format_1(state, schemas, formats["1"])
