"""Restores work from browser storage, discarding only the invalid parts."""

import re
from typing import Any

from regression_lab.app.tables.choices import COLUMN_KINDS, COLUMN_OPTIONS, UNIT_POLICIES
from regression_lab.app.tables.dates import DATE_ORDERS
from regression_lab.app.tables.layout import SEPARATORS
from regression_lab.app.tables.types import Choices, ColumnChoice
from regression_lab.app.workspace.opening import compute_fingerprint
from regression_lab.app.workspace.types import (
    Edit,
    EditedCell,
    History,
    HistoryStep,
    Settings,
    State,
    TableChange,
    TableWork,
)
from regression_lab.app.workspace.work import (
    HISTORY_KEY,
    STORAGE_NAMESPACE,
    TABLE_PREFIX,
    TEXT_PREFIX,
    get_table_work,
    is_user_key,
    merge_settings,
    set_table_work,
)
from regression_lab.widgets.setting_values import (
    as_list,
    get_field,
    get_initial_settings,
    is_count,
    is_number,
    validate_settings,
)
from regression_lab.widgets.types import SettingSchema

# Accepts any bundled key, because another lab may have tables that this one lacks.
TABLE_KEY_PATTERN = re.compile(r"own-[1-9][0-9]{0,8}|(?!own)[a-z][-a-z0-9]*")


def coerce_text(value: Any) -> str:
    return value if isinstance(value, str) else ""


def is_table_key(key: str) -> bool:
    return TABLE_KEY_PATTERN.fullmatch(key) is not None


def validate_stored_settings(schemas: dict[str, SettingSchema], stored: Any) -> Settings:
    return validate_settings(schemas, stored)


def validate_edits(stored: Any) -> list[Edit]:
    edits: list[Edit] = []
    for edit in as_list(stored):
        action, row = coerce_text(get_field(edit, "action")), get_field(edit, "row")
        cells: list[EditedCell] = [
            {"position": cell["position"], "value": cell["value"]}
            for cell in as_list(get_field(edit, "cells"))
            if is_count(get_field(cell, "position")) and is_number(get_field(cell, "value"))
        ]
        if is_count(row) and (action == "remove" or (action == "move" and len(cells) > 0)):
            edits.append(
                {
                    "action": action,
                    "row": row,
                    "cells": cells,
                    "grid": coerce_text(get_field(edit, "grid")),
                }
            )
    return edits


def validate_column_choices(stored: Any) -> list[ColumnChoice]:
    entries: list[ColumnChoice] = []
    for entry in as_list(stored):
        option, value = [coerce_text(get_field(entry, name)) for name in ["option", "value"]]
        is_valid = value in {"type": COLUMN_KINDS, "units": UNIT_POLICIES}.get(option, [value])
        if is_count(get_field(entry, "position")) and option in COLUMN_OPTIONS and is_valid:
            entries.append({"position": entry["position"], "option": option, "value": value})
    return entries


def validate_reading(stored: Any) -> Choices:
    def read_option(name: str, options: list[str], default: str) -> str:
        text = coerce_text(get_field(stored, name))
        return text if text in options else default

    def read_boolean(name: str) -> bool | None:
        value = get_field(stored, name)
        return value if isinstance(value, bool) else None

    def read_line_numbers(name: str) -> list[int]:
        return [line for line in as_list(get_field(stored, name)) if is_count(line)]

    header = get_field(stored, "header")
    return {
        "encoding": coerce_text(get_field(stored, "encoding")),
        "separator": read_option("separator", SEPARATORS, ""),
        "sideways": read_boolean("sideways"),
        "header": header if is_count(header) else None,
        "row_names": read_boolean("row_names"),
        "decimal": read_option("decimal", ["point", "comma"], "auto"),
        "dates": read_option("dates", DATE_ORDERS, "auto"),
        "keep_totals": read_boolean("keep_totals") is True,
        "used": read_line_numbers("used"),
        "omitted": read_line_numbers("omitted"),
        "columns": validate_column_choices(get_field(stored, "columns")),
        # A table stored before columns were checked must open with its points, not a question.
        "trusted": read_boolean("trusted") is not False,
    }


def validate_views(
    state: State, schemas: dict[str, SettingSchema], table: Any
) -> dict[str, Settings]:
    """Return the views of `table`, validating only this lab's. Other labs validate theirs."""
    stored = get_field(table, "views")
    views = (
        stored.copy() if isinstance(stored, dict) else {STORAGE_NAMESPACE: get_field(table, "view")}
    )
    views[state["lab"]] = validate_stored_settings(schemas, views.get(state["lab"]))
    return views


def validate_step_settings(
    state: State, schemas: dict[str, SettingSchema], lab: str, stored: Any
) -> Settings:
    """Validate a step's settings. For another lab's step, check only `source` and `table`."""
    if lab == state["lab"]:
        return merge_settings(
            get_initial_settings(schemas), validate_stored_settings(schemas, stored)
        )
    table_settings = {name: coerce_text(get_field(stored, name)) for name in ["source", "table"]}
    return merge_settings(stored if isinstance(stored, dict) else {}, table_settings)


def validate_table_work(state: State, schemas: dict[str, SettingSchema], stored: Any) -> TableWork:
    fingerprint = get_field(stored, "fingerprint")
    return {
        "name": coerce_text(get_field(stored, "name")),
        "fingerprint": fingerprint if is_count(fingerprint) else 0,
        "file": coerce_text(get_field(stored, "file")),
        "reading": validate_reading(get_field(stored, "reading")),
        "edits": validate_edits(get_field(stored, "edits")),
        "closed": get_field(stored, "closed") is True,
        "views": validate_views(state, schemas, stored),
        "saved": [coerce_text(cell) for cell in as_list(get_field(stored, "saved"))],
    }


def validate_steps(
    state: State, schemas: dict[str, SettingSchema], stored: Any
) -> list[HistoryStep]:
    steps: list[HistoryStep] = []
    for step in as_list(stored):
        changes: list[TableChange] = []
        for change in as_list(get_field(step, "changes")):
            key, keep_count = coerce_text(get_field(change, "table")), get_field(change, "keep")
            if state["work"].get(TABLE_PREFIX + key) is not None and is_count(keep_count):
                valid_change: TableChange = {
                    "table": key,
                    "keep": keep_count,
                    "edits": validate_edits(get_field(change, "edits")),
                    "reading": validate_reading(get_field(change, "reading")),
                    "closed": get_field(change, "closed") is True,
                }
                changes.append(valid_change)
        lab = coerce_text(get_field(step, "lab")) or STORAGE_NAMESPACE
        start, end = [
            validate_step_settings(state, schemas, lab, get_field(step, side))
            for side in ["start", "end"]
        ]
        if isinstance(step, dict):
            steps.append({"lab": lab, "changes": changes, "start": start, "end": end})
    return steps


def restore_tables(
    state: State, schemas: dict[str, SettingSchema], formats: dict[str, Any]
) -> None:
    parts: dict[str, Any] = formats["2"]
    for part, stored in parts.items():
        if part.startswith(TABLE_PREFIX) and is_table_key(part[len(TABLE_PREFIX) :]):
            state["work"][part] = validate_table_work(state, schemas, stored)
    for part, stored in parts.items():
        key = part[len(TEXT_PREFIX) :].split("/")[0]
        if (
            part.startswith(TEXT_PREFIX)
            and is_user_key(key)
            and is_table_key(key)
            and coerce_text(stored) != ""
        ):
            state["work"][part] = stored
            if get_table_work(state, key)["fingerprint"] == 0:
                set_table_work(
                    state,
                    key,
                    {**get_table_work(state, key), "fingerprint": compute_fingerprint(stored)},
                )
    history = parts.get(HISTORY_KEY)
    if history is not None:
        steps: History = {
            "undo": validate_steps(state, schemas, get_field(history, "undo")),
            "redo": validate_steps(state, schemas, get_field(history, "redo")),
        }
        state["work"][HISTORY_KEY] = steps
    state["settings"].update(validate_stored_settings(schemas, parts.get("settings")))
