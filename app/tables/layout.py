"""Detects a file's separator and whether its table is transposed."""

import re

from regression_lab.app.tables.cells import classify_cell, get_cell, is_number
from regression_lab.app.tables.header import (
    count_values,
    extract_names,
    find_text_header,
    infer_shape,
)
from regression_lab.app.tables.keywords import IDENTIFIER_NAME
from regression_lab.app.tables.splitting import SPACES, WIDE_SPACES, is_spaces, split_rows
from regression_lab.app.tables.types import Row, TableShape
from regression_lab.widgets.number_parsing import parse_number

UNAMBIGUOUS_SEPARATORS = ["\t", ";", "|"]  # these never occur inside a number
SEPARATORS = ["\t", ";", "|", SPACES, WIDE_SPACES, ","]  # a tie goes to the earlier
SAMPLE_ROWS = 300
SAMPLE_SIZE = 30000  # characters; applies after 20 rows
LIST_OF_NUMBERS = re.compile(r"[0-9] ?[,;|\t]|[,;|\t] ?[0-9]")


def sample_lines(lines: list[str]) -> list[str]:
    """Return enough leading lines to skip any title and infer the table's shape."""
    size = row_count = end = 0
    while end < len(lines) and row_count < SAMPLE_ROWS and (row_count < 20 or size < SAMPLE_SIZE):
        if lines[end].strip(" \t,;") != "" and not lines[end].startswith("# "):
            size, row_count = size + len(lines[end]), row_count + 1
        end += 1
    return lines[:end]


def has_number_list(row: Row) -> bool:
    cells = [cell for cell in row["cells"] if LIST_OF_NUMBERS.search(cell) is not None]
    return any([classify_cell(cell) == "" for cell in cells])


def score_separator(lines: list[str], separator: str) -> float:
    """Score how tabular `lines` are when split at `separator`. The minimum is 0."""
    if separator != SPACES and not any([separator in line for line in lines]):
        return 0
    rows = split_rows(lines, separator, len(lines))
    shape = infer_shape(rows)
    regular = shape["regular_rows"]
    if all([row["commented"] for row in regular]):
        return 0 if len(regular) == 0 else 0.1
    row_count = max(len(regular), len([row for row in rows if not row["commented"]]))
    pair_count = len([row for row in rows if count_values(row) == 2 and not row["commented"]])
    score = (4 * pair_count + len(regular)) / row_count
    header = find_text_header(rows, shape, separator, lines)
    if header is not None:  # a separator that the header lacks is not the separator
        score += 3 if len(extract_names(header, shape, separator)) >= shape["width"] else 2
    if 2 * len([row for row in regular if has_number_list(row)]) > len(regular):
        return max(0.1, score - (2 if is_spaces(separator) else 0.5))
    return score + (2.5 if separator in UNAMBIGUOUS_SEPARATORS else 0)


def detect_separators(lines: list[str]) -> list[str]:
    """Return the best separator, plus "," if it ties. Return [] if no row has a value."""
    scores = [score_separator(lines, separator) for separator in SEPARATORS]
    best = scores.index(max(scores))
    if scores[best] == 0:
        return []
    tied = SEPARATORS[best] in UNAMBIGUOUS_SEPARATORS and scores[-1] == scores[best]
    return [SEPARATORS[best], ","] if tied else [SEPARATORS[best]]


def compute_relative_variation(groups: list[list[str]]) -> float:
    """Return the mean relative difference between adjacent numbers within each group."""
    total = count = 0.0
    for cells in groups:
        values = [parse_number(cell)["point"] or 0 for cell in cells if is_number(cell)]
        for index in range(1, len(values)):
            size = abs(values[index]) + abs(values[index - 1])
            total += 0 if size == 0 else abs(values[index] - values[index - 1]) / size
            count += 1
    return total / max(1, count)


def detect_transposition(rows: list[Row], shape: TableShape, header: str) -> str:
    """Return whether each row is a variable: "yes", "perhaps" or "no".

    `header` is the untransposed table's header type: "words", "numbers" or "".
    """
    rows = [row for row in rows if len(row["cells"]) > 2 and count_values(row) == 2]
    variables = [row for row in rows if IDENTIFIER_NAME.search(row["cells"][0].lower()) is None]
    positions = shape["value_positions"]
    if not 2 <= len(variables) <= min(12, len(positions) - 1):
        return "no"
    labelled = all([not is_number(row["cells"][0]) for row in variables])
    if len(variables) == 2:  # untransposed, the table would have only two points
        if len(positions) >= 4:
            return "yes" if labelled or header == "" else "no"
        return "yes" if labelled and header == "" else "no"
    if header == "numbers" or not labelled:
        return "no"
    row_variation = compute_relative_variation([row["cells"] for row in variables])
    columns = [[get_cell(row, position) for row in variables] for position in positions]
    column_variation = compute_relative_variation(columns)
    if 1.5 * row_variation < column_variation:
        return "yes" if header == "" else "perhaps"
    return "perhaps" if header == "" and row_variation < 1.5 * column_variation else "no"
