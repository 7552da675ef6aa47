"""Formats points as CSV that round-trips through the reader."""

import re

from regression_lab.app.tables.cells import is_missing
from regression_lab.app.tables.choices import build_default_choices
from regression_lab.app.tables.reader import ALL_DATA_MARKER, read_table
from regression_lab.app.tables.selection import select_points
from regression_lab.app.tables.types import Series
from regression_lab.widgets.dates import format_date, is_date
from regression_lab.widgets.number_format import format_exact

FORMULA_START = re.compile(r"^[-=+@\t\r]")


def format_cell(value: float, *, dated: bool) -> str:
    return format_date(value) if dated and is_date(value) else format_exact(value)


def quote_text(word: str) -> str:
    """Quote `word`, with a leading apostrophe if a spreadsheet would evaluate it as a formula."""
    escaped = word if FORMULA_START.search(word) is None else "'" + word
    return '"' + escaped.replace('"', '""') + '"'


def format_column(column: Series) -> list[str]:
    levels = column.get("levels", [])  # one such as NA is escaped, or it would read back as missing
    escaped = ["'" + item if is_missing(item) and item != "None" else item for item in levels]
    words = [quote_text(level) for level in escaped]
    if len(words) > 0:
        return [words[int(value)] for value in column["values"]]
    return [format_cell(value, dated=column["dated"]) for value in column["values"]]


def format_bare_csv(columns: list[Series]) -> str:
    """Format `columns` without `ALL_DATA_MARKER`, for a reader that treats every row as data."""
    cells = [format_column(column) for column in columns]
    lines = [",".join([texts[index] for texts in cells]) for index in range(len(cells[0]))]
    names = ",".join([quote_text(column["name"]) for column in columns])
    return "\n".join([names, *lines]) + "\n"


def format_csv(columns: list[Series]) -> str:
    text = format_bare_csv(columns)
    table = read_table(text, build_default_choices())
    is_misclassified = any([row["role"] != "data" for row in table["rows"][1:]])
    numeric = [read for read, column in zip(table["columns"], columns) if not column.get("levels")]
    ambiguities = select_points(table, numeric, table["choices"])["ambiguities"]
    return ALL_DATA_MARKER + "\n" + text if is_misclassified or len(ambiguities) > 0 else text
