"""Assigns each row a role from its position and shape."""

from regression_lab.app.tables.cells import count_numbers, get_cell, is_number, is_text
from regression_lab.app.tables.choices import build_answer, build_diagnostic, build_row_diagnostic
from regression_lab.app.tables.header import (
    count_values,
    has_absence_marker,
    is_units_row,
    score_header,
)
from regression_lab.app.tables.splitting import is_spaces
from regression_lab.app.tables.types import Row, Table, TableShape


def find_first_data_row(rows: list[Row], shape: TableShape, separator: str) -> int:
    """Return the index of the first data row in a table without a header."""
    start = 0
    while rows[start]["line"] != shape["regular_rows"][0]["line"]:
        start += 1
    # Rows with missing cells may precede the first complete row.
    while start > 0 and not is_spaces(separator):
        above = rows[start - 1]
        if len(above["cells"]) < 2 or count_values(above) == 0:
            break
        start -= 1
    return start


def has_side_note(row: Row, shape: TableShape, width: int, separator: str) -> bool:
    """Return whether the cells beyond `width` are a note, rather than shifted values."""
    extra_cell = row["cells"][width]
    if extra_cell == "":
        return True
    if is_spaces(separator) and not extra_cell.startswith("#"):
        return False
    cells = [row["cells"][index] for index in range(width) if index not in shape["value_positions"]]
    return not is_number(extra_cell) and count_numbers(cells) == 0


def is_footnote(row: Row, shape: TableShape) -> bool:
    if row["role"] == "note" or (row["role"] == "ragged" and count_values(row) == 0):
        return True
    if len(row["cells"]) == 1:
        return is_text(row["cells"][0]) and (0 in shape["value_positions"] or row["after_gap"])
    return is_units_row(row, shape) or (row["after_gap"] and count_values(row) == 0)


def mark_roles(table: Table, shape: TableShape, start: int, width: int) -> None:
    """`start` is the index of the first row under the header."""
    rows, separator = table["rows"], table["separator"]
    for row in rows[:start]:
        row["role"] = "header" if row["line"] == table["header"] else "title"
    names = rows[start - 1]["cells"] if table["header"] > 0 else [""]
    min_cells = width if is_spaces(separator) else 0
    for row in rows[start:]:
        cells = row["cells"]
        is_wide = len(cells) > width
        is_misfit = len(cells) < min(width, shape["width"]) or (is_wide and min_cells > 0)
        if row["commented"] and (is_misfit or count_values(row) == 0):
            row["role"] = "note"
        elif cells[0] == names[0] and cells == names and count_numbers(cells) < 2:
            row["role"] = "note"  # the header again, on a new page
        elif len(cells) < min_cells or (
            is_wide and not has_side_note(row, shape, width, separator)
        ):
            row["role"] = "ragged"
    if start < len(rows) - 1 and is_units_row(rows[start], shape):
        rows[start]["role"] = "units"
    end = len(rows) - 1
    while end > start and is_footnote(rows[end], shape):
        rows[end]["role"] = "note"
        end -= 1


def warn_about_skipped_rows(table: Table) -> None:
    """Warn of title and note rows that contain two or more numbers, unless they are long comments."""
    max_cells = len(table["columns"]) + 1
    rows = [row for row in table["rows"] if row["role"] == "title" or row["role"] == "note"]
    rows = [row for row in rows if not row["commented"] or len(row["cells"]) <= max_cells]
    lines = [row["line"] for row in rows if count_numbers(row["cells"]) >= 2]
    warning = build_diagnostic("passed-over", lines, {}, [build_answer("used", lines)])
    table["warnings"].extend([warning] if len(lines) > 0 else [])


def check_second_table(table: Table, shape: TableShape) -> None:
    """Add an ambiguity if a blank line and another header start a second table."""
    rows = [row for row in table["rows"] if row["role"] == "data"]
    positions = shape["value_positions"]
    for index in range(2, len(rows) - 2 if len(positions) >= 2 else 0):
        row = rows[index]
        is_separated = row["after_gap"] or len(rows[index - 1]["cells"]) == 1
        if is_separated and is_text(get_cell(row, positions[-1])):
            score = score_header(row, shape, table["separator"])
            if score >= max(2, len(positions) - 1) and not has_absence_marker(row, shape):
                lines = [later_row["line"] for later_row in rows[index:]]
                table["ambiguities"].append(build_row_diagnostic("second-table", lines))
                return
