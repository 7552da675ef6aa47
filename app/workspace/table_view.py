"""The paginated view of the parsed table."""

import math
from typing import cast

from regression_lab.app.caching.memo import memoize
from regression_lab.app.stats.sampling import find_sorted_index
from regression_lab.app.tables.cells import get_cell
from regression_lab.app.tables.choices import build_line_set
from regression_lab.app.tables.columns import UNUSABLE, create_column
from regression_lab.app.tables.messages import format_reason, truncate_text
from regression_lab.app.tables.splitting import create_row
from regression_lab.app.tables.types import Column, Row, Table
from regression_lab.app.tables.values import get_column_values
from regression_lab.app.workspace.column_controls import COLUMN_KIND_LABELS, build_option_rows
from regression_lab.app.workspace.reading_controls import build_checkbox, build_step_button
from regression_lab.app.workspace.source import (
    build_rows_cache_key,
    build_selection_cache_key,
    can_be_edited,
    format_cell_value,
    get_active_edits,
    get_current_table,
    get_edited_rows,
    get_file_error,
    get_file_table,
    get_selection,
    get_source_text,
    has_line,
)
from regression_lab.app.workspace.types import Paging, PredictionColumns, State, WorkspaceAdapter
from regression_lab.app.workspace.work import FIRST_ADDED_ROW, PAGING_KEY, get_current_key
from regression_lab.widgets.graphemes import truncate_graphemes
from regression_lab.widgets.i18n import (
    translate,
    translate_in_context,
    translate_plural,
)
from regression_lab.widgets.nodes import (
    build_edit_box,
    build_edit_button,
    build_edit_menu,
    build_node,
    build_option,
)
from regression_lab.widgets.number_format import format_grouped
from regression_lab.widgets.types import Node

ROWS_PER_PAGE = 50
MAX_VISIBLE_COLUMNS = 30


def get_viewed_table(state: State) -> Table:
    return get_current_table(state) if get_source_text(state) == "" else get_file_table(state)


def get_paging(state: State) -> Paging:
    first: Paging = {
        "table": get_current_key(state),
        "page": 0,
        "left_out_only": False,
        "first_column": 0,
    }
    paging = cast(Paging, state["work"].get(PAGING_KEY, first))
    return paging if paging["table"] == first["table"] else first


def get_exclusion_reason(adapter: WorkspaceAdapter, index: int) -> str:
    """Return why the row at `index` is excluded, or "" if it is used."""
    state = adapter["state"]
    row = get_viewed_table(state)["rows"][index]
    if get_file_error(state) is not None:
        return "" if row["role"] == "data" else row["role"]
    reason = get_selection(adapter)["reasons"][index]
    if not can_be_edited(adapter):
        return reason
    return "" if has_line(get_edited_rows(adapter)["lines"], row["line"]) else reason or "removed"


def find_excluded_rows(adapter: WorkspaceAdapter) -> list[int]:
    state = adapter["state"]
    removed = [edit["row"] for edit in get_active_edits(state) if edit["action"] == "remove"]

    def find_indexes() -> list[int]:
        rows, removed_lines = get_viewed_table(state)["rows"], build_line_set(removed)
        reasons = get_selection(adapter)["reasons"] if get_file_error(state) is None else []
        if len(reasons) != len(rows):
            reasons = [row["role"] for row in rows]
        candidates = [
            index
            for index in range(len(rows))
            if reasons[index] != "" or rows[index]["line"] in removed_lines
        ]
        return [
            index for index in candidates if reasons[index] != "header" and reasons[index] != "data"
        ]

    return memoize(
        state, "excluded rows", [build_selection_cache_key(adapter), removed], find_indexes
    )


def get_added_rows(adapter: WorkspaceAdapter) -> list[int]:
    rows = get_edited_rows(adapter)["lines"]
    return rows[find_sorted_index(rows, FIRST_ADDED_ROW) :]


def count_listed_rows(adapter: WorkspaceAdapter) -> int:
    state = adapter["state"]
    if get_paging(state)["left_out_only"]:
        return len(find_excluded_rows(adapter))
    return len(get_viewed_table(state)["rows"]) + len(get_added_rows(adapter))


def count_pages(adapter: WorkspaceAdapter) -> int:
    return max(1, math.ceil(count_listed_rows(adapter) / ROWS_PER_PAGE))


def get_page_index(adapter: WorkspaceAdapter) -> int:
    return min(get_paging(adapter["state"])["page"], count_pages(adapter) - 1)


def set_page_index(adapter: WorkspaceAdapter, page: int) -> None:
    state = adapter["state"]
    paging: Paging = {**get_paging(state), "page": max(0, min(page, count_pages(adapter) - 1))}
    state["work"][PAGING_KEY] = paging


def toggle_excluded_filter(state: State) -> None:
    previous = get_paging(state)
    paging: Paging = {**previous, "page": 0, "left_out_only": not previous["left_out_only"]}
    state["work"][PAGING_KEY] = paging


def get_first_column(state: State) -> int:
    first = get_paging(state)["first_column"]
    return first if first < len(get_viewed_table(state)["columns"]) else 0


def set_first_column(state: State, position: int) -> None:
    paging: Paging = {**get_paging(state), "first_column": position}
    state["work"][PAGING_KEY] = paging


def build_column_menu(state: State) -> list[Node]:
    """Return a menu of column ranges, if the table is too wide to show at once."""
    count = len(get_viewed_table(state)["columns"])
    options = [
        build_option(str(first), f"{first + 1}–{min(count, first + MAX_VISIBLE_COLUMNS)}")
        for first in range(0, count, MAX_VISIBLE_COLUMNS)
    ]
    menu = build_edit_menu(
        "first-column", translate("Columns"), str(get_first_column(state)), options
    )
    return [menu] if len(options) > 1 else []


def build_pager(adapter: WorkspaceAdapter) -> list[Node]:
    page = get_page_index(adapter)
    page_count = count_pages(adapter)
    count = len(find_excluded_rows(adapter))
    label = translate("Only rows not used ({count})", {"count": format_grouped(count)})
    controls = [
        build_checkbox(
            "left-out-only", 0, label, checked=get_paging(adapter["state"])["left_out_only"]
        ),
        *build_column_menu(adapter["state"]),
    ]
    if page_count > 1:
        page_controls = [
            build_step_button(
                "page", -1, "‹", enabled=page > 0, aria_label=translate("Previous page")
            ),
            build_edit_box("page", 0, translate("Page"), str(page + 1)),
            build_node(
                "span", {}, [translate("of {pages}", {"pages": format_grouped(page_count)})]
            ),
            build_step_button(
                "page", 1, "›", enabled=page < page_count - 1, aria_label=translate("Next page")
            ),
        ]
        controls.append(build_node("div", {"class": "turning"}, page_controls))
    return controls


def get_selected_columns(adapter: WorkspaceAdapter) -> list[Column]:
    return adapter["columns"]() if get_file_error(adapter["state"]) is None else []


def get_visible_columns(adapter: WorkspaceAdapter) -> list[Column]:
    """Return `MAX_VISIBLE_COLUMNS` columns, then any other selected ones, as the lab reads them."""
    table = get_viewed_table(adapter["state"])
    all_columns = table["columns"]
    if len(all_columns) == 0:
        max_cell_count = max([0, *[len(row["cells"]) for row in table["rows"][:ROWS_PER_PAGE]]])
        all_columns = [
            create_column("", position)
            for position in range(min(max_cell_count, MAX_VISIBLE_COLUMNS))
        ]
    first = get_first_column(adapter["state"])
    visible = all_columns[first : first + MAX_VISIBLE_COLUMNS]
    for column in get_selected_columns(adapter):
        if first <= column["position"] < first + MAX_VISIBLE_COLUMNS:
            visible[column["position"] - first] = column
        else:
            visible.append(column)
    return visible


def build_header_cell(title: str, subtitle: str, class_: str) -> Node:
    parts: list[Node] = [truncate_text(title), build_node("small", {}, [subtitle])]
    return build_node("th", {"scope": "col", "class": class_}, parts)


def build_table_header(adapter: WorkspaceAdapter, predictions: PredictionColumns) -> Node:
    selected_positions = [column["position"] for column in get_selected_columns(adapter)]
    sideways = get_viewed_table(adapter["state"])["sideways"]
    cells = [
        build_header_cell(
            translate("Column") if sideways else translate_in_context("of a file", "Line"),
            translate("in use"),
            "line",
        )
    ]
    for column in get_visible_columns(adapter):
        kind = translate(COLUMN_KIND_LABELS[column["kind"]])
        if column["position"] in selected_positions:
            letter = "y" if column["position"] == selected_positions[-1] else "x"
            subtitle = translate("{letter}: {kind}", {"letter": letter, "kind": kind})
            cells.append(build_header_cell(column["name"], subtitle, "chosen"))
        else:
            cells.append(build_header_cell(column["name"], kind, column["kind"]))
    cells.append(build_header_cell(translate("Prediction"), predictions["model_label"], "fitted"))
    cells.append(build_header_cell(translate("Residual"), translate("y − prediction"), "fitted"))
    option_rows = build_option_rows(adapter["state"], get_visible_columns(adapter))
    return build_node("thead", {}, [build_node("tr", {}, cells), *option_rows])


def build_row_header(adapter: WorkspaceAdapter, index: int, row: Row, reason: str) -> Node:
    state = adapter["state"]
    if row["line"] >= FIRST_ADDED_ROW:
        return build_node("th", {"scope": "row"}, [translate("added")])
    table = get_viewed_table(state)
    has_values = all(
        [
            get_column_values(table, column)[index] is not None
            for column in get_selected_columns(adapter)
        ]
    )
    enabled = get_file_error(state) is None and reason != "header" and (has_values or reason == "")
    attributes = {
        "role": "checkbox",
        "class": "tick",
        "aria-checked": "true" if reason == "" else "false",
    }
    if not enabled:
        attributes["disabled"] = ""
    return build_node(
        "th",
        {"scope": "row"},
        [build_edit_button("use-row", row["line"], str(row["line"]), attributes)],
    )


def build_value_cell(adapter: WorkspaceAdapter, row: Row, column: Column, point_index: int) -> Node:
    """Return a cell. A fitted value has the file's raw text below it if they differ."""
    raw_text = get_cell(row, column["position"])
    selected_positions = [selected["position"] for selected in get_selected_columns(adapter)]
    if column["position"] not in selected_positions:
        return build_node("td", {"class": column["kind"]}, [truncate_text(raw_text)])
    if point_index < 0 or column["rank"] == UNUSABLE:
        return build_node("td", {"class": "chosen"}, [truncate_text(raw_text)])
    column_index, original = selected_positions.index(column["position"]), get_selection(adapter)
    value = get_edited_rows(adapter)["values"][column_index][point_index]
    previous = (
        original["values"][column_index][find_sorted_index(original["lines"], row["line"])]
        if has_line(original["lines"], row["line"])
        else None
    )
    text = format_cell_value(value, column)
    parts: list[Node] = [text]
    if value != previous:
        parts.append(build_node("small", {}, [translate("edited")]))
    elif raw_text != text and not raw_text.startswith(text + "."):
        parts.append(build_node("small", {}, [truncate_text(raw_text)]))
    return build_node("td", {"class": "chosen"}, parts)


def build_prediction_cells(predictions: PredictionColumns, point_index: int) -> list[Node]:
    texts = ["", ""] if point_index < 0 else predictions["texts"](point_index)
    return [build_node("td", {"class": "fitted"}, [text]) for text in texts]


def build_body_rows(
    adapter: WorkspaceAdapter,
    predictions: PredictionColumns,
    index: int,
    row: Row,
    columns: list[Column],
) -> list[Node]:
    """Return the `tr` of `row`. An exclusion reason gets a second `tr`, to fit narrow screens."""
    reason = "" if row["line"] >= FIRST_ADDED_ROW else get_exclusion_reason(adapter, index)
    lines = get_edited_rows(adapter)["lines"]
    point_index = find_sorted_index(lines, row["line"]) if has_line(lines, row["line"]) else -1
    cells = [build_value_cell(adapter, row, column, point_index) for column in columns]
    class_ = "used" if reason == "" else ("names" if reason == "header" else "unused")
    if reason != "" and len(row["cells"]) == 1:
        row_text = truncate_graphemes(row["cells"][0], 200)
        cells = [build_node("td", {"class": "text", "colspan": str(len(columns))}, [row_text])]
    rows = [
        build_node(
            "tr",
            {"class": class_},
            [
                build_row_header(adapter, index, row, reason),
                *cells,
                *build_prediction_cells(predictions, point_index),
            ],
        )
    ]
    if reason != "" and reason != "header":
        text = translate(
            "Not used: {reason}",
            {
                "reason": translate("a point that you removed")
                if reason == "removed"
                else format_reason(reason)
            },
        )
        extra = (
            row["cells"][len(get_viewed_table(adapter["state"])["columns"]) :]
            if reason == "ragged"
            else []
        )
        parts: list[Node] = [
            build_node(
                "span", {}, [" · ".join([text, *[truncate_text(cell) for cell in extra[:5]]])]
            )
        ]
        rows.append(
            build_node(
                "tr",
                {"class": "reason"},
                [build_node("td", {"colspan": str(len(columns) + 3)}, parts)],
            )
        )
    return rows


def build_table_view(adapter: WorkspaceAdapter, predictions: PredictionColumns) -> list[Node]:
    state = adapter["state"]

    def build_nodes() -> list[Node]:
        rows = get_viewed_table(state)["rows"]
        added = get_added_rows(adapter)
        columns = get_visible_columns(adapter)
        start = get_page_index(adapter) * ROWS_PER_PAGE
        indexes = list(range(start, min(start + ROWS_PER_PAGE, count_listed_rows(adapter))))
        if get_paging(state)["left_out_only"]:
            indexes = find_excluded_rows(adapter)[start : start + ROWS_PER_PAGE]
        body: list[Node] = []
        for index in indexes:
            row = rows[index] if index < len(rows) else create_row(added[index - len(rows)], [])
            body.extend(build_body_rows(adapter, predictions, index, row, columns))
        return [build_table_header(adapter, predictions), build_node("tbody", {}, body)]

    key = [build_rows_cache_key(adapter), predictions["key"], get_paging(state)]
    return memoize(state, "table view", key, build_nodes)


def describe_hidden_columns(adapter: WorkspaceAdapter) -> str:
    count = len(get_viewed_table(adapter["state"])["columns"]) - len(get_visible_columns(adapter))
    if count <= 0:
        return ""
    return translate_plural(
        "{count} more column is not shown.", "{count} more columns are not shown.", count
    )
