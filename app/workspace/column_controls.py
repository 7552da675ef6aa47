"""The table view's controls for each column's type, missing-value codes and base level."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.stats.design import MAX_LEVELS
from regression_lab.app.tables.cells import get_cell, list_distinct
from regression_lab.app.tables.choices import build_answer, build_column_answer
from regression_lab.app.tables.messages import truncate_text
from regression_lab.app.tables.selection import to_variable
from regression_lab.app.tables.types import Column, Table
from regression_lab.app.tables.values import get_column_values, is_missing_code, split_codes
from regression_lab.app.workspace.rereading import reread_table
from regression_lab.app.workspace.source import (
    build_source_cache_key,
    get_file_error,
    get_file_table,
    get_source_text,
)
from regression_lab.app.workspace.types import Settings, State, WorkspaceAdapter
from regression_lab.widgets.event_types import Reply
from regression_lab.widgets.i18n import mark_for_translation, translate, translate_in_context
from regression_lab.widgets.nodes import build_edit_box, build_node, build_option
from regression_lab.widgets.number_format import format_exact
from regression_lab.widgets.types import Node

COLUMN_KIND_LABELS = {
    "number": mark_for_translation("numbers"),
    "category": mark_for_translation("categories"),
    "date": mark_for_translation("dates"),
    "text": mark_for_translation("text"),
}


def list_missing_codes(table: Table, column: Column) -> list[str]:
    """Return the codes that were declared for `column`, and the default ones that it contains."""
    cells = [get_cell(row, column["position"]) for row in table["rows"] if row["role"] == "data"]
    words = [cell for cell in cells if cell != "" and not "0" <= cell[-1] <= "9"]
    candidates = list_distinct(column["options"]["missing"] + words)
    return [cell for cell in candidates if is_missing_code(column, cell)]


def list_levels(table: Table, column: Column) -> list[str]:
    """Return the levels in the data rows of a category, with its base first."""
    if column["kind"] != "category":
        return []
    pairs = list(zip(table["rows"], get_column_values(table, column)))
    values = {
        format_exact(value): value
        for row, value in pairs
        if value is not None and row["role"] == "data"
    }
    return to_variable(column, list(values.values()))["levels"]


def build_column_select(
    option: str, column: Column, label: str, value: str, options: list[Node]
) -> Node:
    attributes = {
        "data-edit": option,
        "data-index": str(column["position"]),
        "aria-label": label,
        "value": value,
    }
    return build_node("select", attributes, options)


def build_column_controls(table: Table, column: Column) -> list[Node]:
    """Return the controls for the type, the missing-value codes and, if any, the base level."""
    name, levels = {"name": truncate_text(column["name"])}, list_levels(table, column)
    kinds = [build_option(kind, translate(label)) for kind, label in COLUMN_KIND_LABELS.items()]
    bases = [build_option(level, truncate_text(level)) for level in sorted(levels)]
    codes = "; ".join(list_missing_codes(table, column))
    return [
        build_column_select(
            "type", column, translate("Type of {name}", name), column["kind"], kinds
        ),
        build_edit_box(
            "missing", column["position"], translate("Codes for missing in {name}", name), codes
        ),
        build_column_select(
            "base", column, translate("Base level of {name}", name), levels[0], bases
        )
        if 1 < len(levels) <= MAX_LEVELS
        else "",
    ]


def build_option_rows(state: State, columns: list[Column]) -> list[Node]:
    """Return a table row for each of the three controls. A bundled table has none."""
    if get_source_text(state) == "" or len(get_file_table(state)["columns"]) == 0:
        return []

    def build_rows() -> list[Node]:
        controls = [build_column_controls(get_file_table(state), column) for column in columns]
        titles = [
            translate_in_context("of a column", "Type"),
            translate_in_context("codes in a column", "Missing"),
            translate_in_context("level of a category", "Base"),
        ]
        rows: list[Node] = []
        for index, title in enumerate(titles):
            if any([nodes[index] != "" for nodes in controls]):
                cells = [build_node("td", {}, [nodes[index]]) for nodes in controls]
                heading, filler = (
                    build_node("th", {"scope": "row"}, [title]),
                    build_node("td", {"colspan": "2"}, []),
                )
                rows.append(
                    build_node("tr", {"class": "column-options"}, [heading, *cells, filler])
                )
        return rows

    key = [[column["position"], column["kind"], column["options"]] for column in columns]
    return memoize(state, "column options", [build_source_cache_key(state), key], build_rows)


def edit_column_option(
    adapter: WorkspaceAdapter, option: str, position: int, text: str
) -> Reply[Settings]:
    """Apply a control's value. A code that is deleted from its box becomes data."""
    state = adapter["state"]
    table = get_file_table(state)
    if position >= len(table["columns"]):
        return {}
    if option != "missing":
        return reread_table(adapter, build_column_answer(position, option, [text]))
    selected = adapter["columns"]() if get_file_error(state) is None else []
    column = next(item for item in selected + table["columns"] if item["position"] == position)
    codes = split_codes(column, text)
    deleted = [code for code in list_missing_codes(table, column) if code not in codes]
    answers = [
        build_column_answer(position, "missing", codes),
        build_column_answer(position, "not-missing", deleted),
    ]
    return reread_table(adapter, build_answer("columns", answers[0]["value"] + answers[1]["value"]))
