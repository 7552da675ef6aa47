"""Maps the row indexes in storage format 1 to file lines.

Format 1 indexes rows from below the header, which it detected by simpler rules than the current
reader's, and skips every line that starts like a comment.
"""

import re

from regression_lab.app.labs.data.types import LegacyTable
from regression_lab.app.tables.cells import (
    count_numbers,
    find_most_common,
    get_cell,
    is_missing,
    is_number,
    is_text,
)
from regression_lab.app.tables.columns import deduplicate_names
from regression_lab.app.tables.reader import LINE_END, read_table
from regression_lab.app.tables.splitting import is_spaces
from regression_lab.app.tables.types import Choices, Row, Table

TAGGED_ROW = re.compile(r"#[0-9A-Za-z]*[0-9][0-9A-Za-z]*")
YEAR = re.compile(r"(?:19|20)[0-9]{2}")
FOUR_DIGITS = re.compile(r"[0-9]{4}")
UNIT = re.compile(r"\(.*\)|\[.*\]|[%$£€]|°[CF]|[kmc]?[gms]|h|min|m/s|km/h|m[²2]|pts|USD|EUR")


def is_units_row(row: Row) -> bool:
    cells = [cell for cell in row["cells"] if not is_missing(cell)]
    return len(cells) > 0 and all(
        [UNIT.fullmatch(cell) is not None and not is_number(cell) for cell in cells]
    )


def score_header_candidate(
    row: Row, numeric_positions: list[int], width: int, separator: str
) -> int:
    cells, numeric_cells = row["cells"], [get_cell(row, position) for position in numeric_positions]
    if is_spaces(separator) and len(cells) > width:
        return 0
    if len(cells) == width - 1 and len(cells) >= 2 and count_numbers(cells) == 0:
        return min(len(cells), len(numeric_positions))
    nonempty_cells = [cell for cell in numeric_cells if cell != ""]
    if len(nonempty_cells) < 2 or is_number(nonempty_cells[0]):
        return 0
    return len({cell: True for cell in numeric_cells if is_text(cell)})


def has_numeric_header(regular_rows: list[Row], numeric_positions: list[int]) -> bool:
    cells = regular_rows[0]["cells"]
    if cells[0] == "" and cells[1:] == [str(count) for count in range(len(cells) - 1)]:
        return len(regular_rows) > 1 and regular_rows[1]["cells"][0] != ""
    years = [
        position for position in numeric_positions if YEAR.fullmatch(cells[position]) is not None
    ]
    if len(years) < 2 or not is_text(cells[0]) or len(regular_rows) < 3:
        return False
    return all([FOUR_DIGITS.fullmatch(row["cells"][years[0]]) is None for row in regular_rows[1:]])


def find_legacy_header(rows: list[Row], separator: str) -> Row | None:
    numeric_rows = [row for row in rows if count_numbers(row["cells"]) >= 2]
    width = int(find_most_common([str(len(row["cells"])) for row in numeric_rows]) or "0")
    regular_rows = [row for row in numeric_rows if len(row["cells"]) == width]
    numeric_positions = [
        index
        for index in range(width)
        if 2 * count_numbers([row["cells"][index] for row in regular_rows]) >= len(regular_rows)
    ]
    header, best_score = None, 1
    for index, row in enumerate(rows if len(regular_rows) > 0 else []):
        if row is regular_rows[0]:
            if best_score < 2 and has_numeric_header(regular_rows, numeric_positions):
                return row
            next_score = score_header_candidate(
                rows[min(index + 1, len(rows) - 1)], numeric_positions, width, separator
            )
            if best_score >= 2 or next_score < max(2, len(numeric_positions)):
                break
        if score_header_candidate(row, numeric_positions, width, separator) >= best_score and not (
            header is not None and is_units_row(row)
        ):
            header = row
            best_score = score_header_candidate(row, numeric_positions, width, separator)
    return header


def list_legacy_rows(table: Table, text: str) -> list[Row]:
    """Return the rows that format 1 indexed. It merged all rows between two ditto marks (`"`)."""
    lines, rows = LINE_END.split(text), table["rows"]
    ditto_lines = [
        row["line"]
        for row in rows
        if lines[row["line"] - 1].split(table["separator"]).count('"') % 2 == 1
    ]
    merged_lines = {
        line: True
        for index in range(1, len(ditto_lines), 2)
        for line in range(ditto_lines[index - 1], ditto_lines[index])
    }
    return [
        row
        for row in rows
        if row["line"] not in merged_lines
        and (
            not row["commented"]
            or (TAGGED_ROW.fullmatch(row["cells"][0]) is not None and len(row["cells"]) > 1)
        )
    ]


def read_legacy_table(text: str, choices: Choices, *, edited: bool) -> LegacyTable:
    table = read_table(text, choices)
    if edited and (
        table["sideways"]
        or any([ambiguity["code"] == "sideways" for ambiguity in table["ambiguities"]])
    ):
        table = read_table(text, {**choices, "sideways": False})
    if table["sideways"] or table["problem"] is not None:
        return {"table": table, "lines": [], "names": {}}
    rows = list_legacy_rows(table, text)
    header = find_legacy_header(rows[:300], table["separator"])
    if header is None:
        numeric_lines = [
            row["line"]
            for row in rows
            if row["role"] != "title" and count_numbers(row["cells"]) > 0
        ]
        rows = [row for row in rows if len(numeric_lines) > 0 and row["line"] >= numeric_lines[0]]
    else:
        rows = [row for row in rows if row["line"] > header["line"]]
    numbers_first = any([is_number(row["cells"][0]) for row in rows[:9]])
    while len(rows) > 1 and (
        is_units_row(rows[-1])
        or (numbers_first and len(rows[-1]["cells"]) == 1 and is_text(rows[-1]["cells"][0]))
    ):
        rows.pop()
    rows = rows[1:] if len(rows) > 1 and is_units_row(rows[0]) else rows
    names: dict[str, str] = {}
    if (0 if header is None else header["line"]) != table["header"]:
        legacy_names = deduplicate_names(
            [] if header is None else header["cells"], len(table["columns"])
        )
        names = {name: column["name"] for name, column in zip(legacy_names, table["columns"])}
    return {"table": table, "lines": [row["line"] for row in rows], "names": names}
