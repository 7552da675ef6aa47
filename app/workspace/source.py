"""The current table, and its selected columns with the user's edits applied."""

from typing import Any, cast

from regression_lab.app.caching.memo import memoize
from regression_lab.app.stats.sampling import find_sorted_index
from regression_lab.app.tables.choices import build_default_choices, build_line_set
from regression_lab.app.tables.columns import (
    PLAIN,
    UNUSABLE,
    create_column,
    list_usable_columns,
    normalize_name,
)
from regression_lab.app.tables.dates import parse_unambiguous_date
from regression_lab.app.tables.reader import ALL_DATA_MARKER, create_table, read_table
from regression_lab.app.tables.selection import (
    NO_VALUE_REASONS,
    check_column_pair,
    select_points,
)
from regression_lab.app.tables.splitting import create_row
from regression_lab.app.tables.types import (
    Choices,
    Column,
    ColumnChoice,
    Diagnostic,
    Selection,
    Table,
)
from regression_lab.app.tables.writer import format_cell
from regression_lab.app.workspace.types import (
    BundledSource,
    Edit,
    EditedRows,
    State,
    WorkspaceAdapter,
)
from regression_lab.app.workspace.work import (
    FIRST_ADDED_ROW,
    get_bundled_tables,
    get_current_edits,
    get_current_key,
    get_current_work,
    get_table_text,
    is_text_lost,
)
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_exact
from regression_lab.widgets.number_parsing import parse_number_input


def build_numeric_table(names: list[str], columns: list[list[float]]) -> Table:
    table = create_table({**build_default_choices(), "trusted": True}, None)
    for position, name in enumerate(names):
        column = create_column(name, position)
        column["kind"], column["rank"] = "number", PLAIN
        column["values"] = [value for value in columns[position]]
        table["columns"].append(column)
    rows = table["rows"] = [create_row(index + 1, []) for index in range(len(columns[0]))]
    for values in columns:
        for row, value in zip(rows, values):
            row["cells"].append(format_exact(value))
    return table


def parse_table_cached(state: State, text: str, reading: Choices) -> Table:
    """Parse `text`. The cache key omits row selections, so toggling a row does not reparse."""
    choices: Choices = {**reading, "encoding": "", "keep_totals": False, "used": [], "omitted": []}
    return memoize(state, "parsed", [text, choices], lambda: read_table(text, choices))


def get_source_text(state: State) -> str:
    return get_table_text(state, get_current_key(state))


def get_file_table(state: State) -> Table:
    """Return the parsed file, even if it lacks two columns to fit."""
    return parse_table_cached(state, get_source_text(state), get_current_work(state)["reading"])


def get_file_error(state: State) -> Diagnostic | None:
    """Return why the file cannot be fitted (a reading choice or corrupt storage), or None."""
    if get_source_text(state) == "":
        return None
    key = [get_source_text(state), get_current_work(state)["reading"]]
    return memoize(state, "problem", key, lambda: check_fittable(state, get_file_table(state)))


def is_table_unavailable(state: State) -> bool:
    return is_text_lost(state, get_current_key(state)) or get_file_error(state) is not None


def get_current_table(state: State) -> Table:
    source = state["settings"]["source"]
    if get_source_text(state) != "" and get_file_error(state) is None:
        return get_file_table(state)
    stored = get_bundled_tables(state).get(source)
    if stored is None:
        return memoize(state, "table", [], lambda: build_numeric_table(["x", "y"], [[], []]))
    return memoize(state, f"table {source}", [], lambda: load_bundled_table(stored))


def find_columns_by_name(columns: list[Column], name: str) -> list[Column]:
    exact_matches = [column for column in columns if column["name"] == name]
    if name == "":
        return []
    # "column 3" may be in a setting that was stored when the header was not detected.
    return (
        exact_matches
        or [column for column in columns if normalize_name(column["name"]) == normalize_name(name)]
        or [column for column in columns if name == f"column {column['position'] + 1}"]
    )


def get_grid_id(table: Table) -> str:
    return table["separator"] + ("sideways" if table["sideways"] else "")


def create_removal_edit(state: State, row: int) -> Edit:
    return {
        "action": "remove",
        "row": row,
        "cells": [],
        "grid": get_grid_id(get_current_table(state)),
    }


def get_active_edits(state: State) -> list[Edit]:
    grid = get_grid_id(get_current_table(state))
    return [edit for edit in get_current_edits(state) if edit["grid"] == grid]


def get_edited_value(edit: Edit, column: Column) -> float | None:
    """Return the value that `edit` sets in `column`; None if unset or the column is unusable."""
    values = [cell["value"] for cell in edit["cells"] if cell["position"] == column["position"]]
    return values[0] if len(values) > 0 and column["rank"] != UNUSABLE else None


def parse_sample_table(text: str, columns: list[ColumnChoice]) -> Table:
    """Parse a bundled sample. Every row is data, and rows are numbered from 1."""
    choices: Choices = {**build_default_choices(), "separator": ",", "sideways": False, "header": 2}
    choices["decimal"], choices["columns"] = "point", columns
    table = read_table(ALL_DATA_MARKER + "\n" + text, choices)
    rows = [row for row in table["rows"] if row["line"] > 2]
    for index in range(len(rows)):
        rows[index]["line"], rows[index]["role"] = index + 1, "data"
    for column in table["columns"]:
        column["values"], column["other_unit_rows"] = [], []
    return {**table, "rows": rows, "header": 0, "ambiguities": [], "warnings": []}


def load_bundled_table(stored: BundledSource) -> Table:
    if "text" in stored:
        sample = cast(dict[str, Any], stored)
        return parse_sample_table(sample["text"], sample.get("choices", []))
    return build_numeric_table(stored["names"], stored["columns"])


def check_fittable(state: State, table: Table) -> Diagnostic | None:
    """Return why `table` cannot be fitted, or None.

    In a lab with the setting `category`, one numeric and one categorical column suffice.
    """
    problem = check_column_pair(table)
    if (
        problem is None
        or "category" not in state["settings"]
        or len(list_usable_columns(table)) == 0
    ):
        return problem
    return None if any([column["kind"] == "category" for column in table["columns"]]) else problem


def build_source_cache_key(state: State) -> list[object]:
    return [get_current_key(state), get_source_text(state), get_current_work(state)["reading"]]


def build_selection_cache_key(adapter: WorkspaceAdapter) -> list[object]:
    return [
        build_source_cache_key(adapter["state"]),
        [
            [column["position"], column["kind"], column["options"]]
            for column in adapter["columns"]()
        ],
    ]


def get_selection(adapter: WorkspaceAdapter) -> Selection:
    state = adapter["state"]

    def compute_selection() -> Selection:
        reading = get_current_work(state)["reading"]
        selection = select_points(get_current_table(state), adapter["columns"](), reading)
        # A bundled table has no reading controls with which to answer a warning.
        return selection if get_source_text(state) != "" else {**selection, "warnings": []}

    return memoize(state, "selection", build_selection_cache_key(adapter), compute_selection)


def can_be_edited(adapter: WorkspaceAdapter) -> bool:
    return (
        not is_table_unavailable(adapter["state"])
        and len(get_selection(adapter)["ambiguities"]) == 0
    )


def has_line(lines: list[int], line: int) -> bool:
    index = find_sorted_index(lines, line)
    return index < len(lines) and lines[index] == line


def find_incomplete_rows(adapter: WorkspaceAdapter) -> dict[int, bool]:
    """Return the lines excluded for a missing value: the only ones that an edit can restore."""

    def find_lines() -> dict[int, bool]:
        groups = [
            diagnostic
            for diagnostic in get_selection(adapter)["exclusions"]
            if diagnostic["code"] in NO_VALUE_REASONS
        ]
        return build_line_set([line for group in groups for line in group["lines"]])

    return memoize(adapter["state"], "lacking", build_selection_cache_key(adapter), find_lines)


def apply_edit(adapter: WorkspaceAdapter, rows: EditedRows, edit: Edit) -> None:
    line, lines = edit["row"], rows["lines"]
    index, is_present = find_sorted_index(lines, line), has_line(lines, line)
    new_values = [get_edited_value(edit, column) for column in adapter["columns"]()]
    defined_values = [value for value in new_values if value is not None]
    if is_present and edit["action"] == "remove":
        lines.pop(index)
        for values in rows["values"]:
            values.pop(index)
    elif is_present:
        for values, new_value in zip(rows["values"], new_values):
            values[index] = values[index] if new_value is None else new_value
    elif len(defined_values) == len(new_values) and (
        line >= FIRST_ADDED_ROW or line in find_incomplete_rows(adapter)
    ):
        lines.insert(index, line)
        for values, value in zip(rows["values"], defined_values):
            values.insert(index, value)


def build_rows_cache_key(adapter: WorkspaceAdapter) -> list[object]:
    return [build_selection_cache_key(adapter), get_current_edits(adapter["state"])]


def get_edited_rows(adapter: WorkspaceAdapter) -> EditedRows:
    def compute_rows() -> EditedRows:
        selection = get_selection(adapter)
        values = [column_values[:] for column_values in selection["values"]]
        rows: EditedRows = {"values": values, "lines": selection["lines"][:]}
        for edit in get_active_edits(adapter["state"]) if can_be_edited(adapter) else []:
            apply_edit(adapter, rows, edit)
        return rows

    return memoize(adapter["state"], "rows", build_rows_cache_key(adapter), compute_rows)


def parse_cell_input(text: str, column: Column) -> float | str:
    """Return `text` as a number or a day count, or an error message if it is invalid."""
    if column["kind"] != "date":
        return parse_number_input(text, False)
    days = parse_unambiguous_date(text.strip())
    return (
        translate("“{text}” is not a date like 2026-03-02.", {"text": text})
        if days is None
        else days
    )


def format_cell_value(value: float, column: Column) -> str:
    return format_cell(value, dated=column["kind"] == "date")
