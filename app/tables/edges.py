"""Classifies first and last rows that match no statistic but differ from the other rows."""

import re

from regression_lab.app.tables.cells import DIGIT, LETTER, compute_precision, get_cell
from regression_lab.app.tables.hints import get_hint, has_text_label, list_label_columns
from regression_lab.app.tables.keywords import THRESHOLD_LABEL
from regression_lab.app.tables.labels import (
    MAX_NEIGHBOURS,
    has_atypical_label,
    list_labels,
    list_remaining_rows,
)
from regression_lab.app.tables.types import ColumnStatistics, Row, SummaryRowSearch
from regression_lab.widgets.number_parsing import normalize_number_text

NUMERIC_CHARACTERS = re.compile(r"[-+0-9.,eE' ]+")
ANY_LETTER = re.compile(LETTER)
OUTLIER_FACTOR = 2  # distance beyond the other rows' range, in multiples of that range
MIN_PATTERN_ROWS = 4


def is_maximum_row(search: SummaryRowSearch, index: int, others: list[int]) -> bool:
    """Return whether no row in `others` has a larger value in any column."""
    filled = [stats["values"] for stats in search["columns"] if stats["values"][index] is not None]
    is_largest = [(item[other] or 0) <= (item[index] or 0) for item in filled for other in others]
    return all(is_largest) and len(filled) >= min(2, len(search["columns"]))


def is_round(search: SummaryRowSearch, index: int) -> bool:
    values = [stats["values"][index] for stats in search["columns"]]
    return all([value is None or (value > 0 and value % 5 == 0) for value in values])


def classify_label_form(cell: str) -> str:
    """Return "word" for "Ann", "code" for "S104", "number" for "17", "caption" for "Max:"."""
    if cell.endswith(":"):
        return "caption"
    if ANY_LETTER.search(cell) is None:
        return "" if cell == "" else "number"
    return "word" if DIGIT.search(cell) is None else "code"


def has_other_label(search: SummaryRowSearch, index: int, others: list[int]) -> bool:
    """Return whether the first label's form differs from one that all `others` share."""
    for column in list_label_columns(search["table"])[:1]:
        labels = list_labels(search, column, [index, *others])
        form, *forms = [classify_label_form(label) for label in labels]
        return form not in ("", forms[0]) and forms[0] != "" and forms.count(forms[0]) == len(forms)
    return False


def list_anomalies(rows: list[Row], stats: ColumnStatistics, indexes: list[int]) -> list[str]:
    """Return which of "signs", "digits" and "size" distinguish the first of `indexes`."""
    filled = [index for index in indexes if stats["values"][index] is not None]
    if len(filled) <= MIN_PATTERN_ROWS or filled[0] != indexes[0]:
        return []
    cells = [get_cell(rows[index], stats["position"]) for index in filled]
    values = [stats["values"][index] or 0.0 for index in filled]
    signs = [NUMERIC_CHARACTERS.sub("", normalize_number_text(cell)) for cell in cells]
    precisions = [compute_precision(cell, value) for cell, value in zip(cells, values)]
    low, high = min(values[1:]), max(values[1:])
    checks = {
        "signs": signs[0] != signs[1] and signs.count(signs[1]) == len(signs) - 1,
        "digits": precisions[0] < min(precisions[1:]) / 2,
        "size": max(low - values[0], values[0] - high) > OUTLIER_FACTOR * (high - low),
    }
    return [name for name, is_anomalous in checks.items() if is_anomalous]


def count_anomalies(search: SummaryRowSearch, index: int, others: list[int]) -> int:
    """Count the ways in which row `index` differs from all `others`."""
    if len(others) < MIN_PATTERN_ROWS:
        return 0
    rows, columns = search["rows"], search["columns"]
    names = [name for stats in columns for name in list_anomalies(rows, stats, [index, *others])]
    checks = [has_other_label(search, index, others), "signs" in names]
    checks += [names.count(name) == len(columns) > 1 for name in ["digits", "size"]]
    return checks.count(True)


def find_separated_rows(search: SummaryRowSearch) -> list[int]:
    """Return up to 3 rows that the table's only blank line separates from the rest."""
    body, rows = search["body"], search["rows"]
    gaps = [offset for offset in range(1, len(body)) if rows[body[offset]]["after_gap"]]
    if len(gaps) != 1:
        return []
    part = body[: gaps[0]] if 2 * gaps[0] < len(body) else body[gaps[0] :]
    return part if len(part) <= 3 and len(body) > MIN_PATTERN_ROWS * len(part) else []


def classify_edge(search: SummaryRowSearch, index: int, others: list[int], is_apart: bool) -> str:
    is_first, kind = index < others[0], get_hint(search, index)["kind"]
    empty_count = 0  # in columns that every other row fills
    is_threshold = False
    for column in list_label_columns(search["table"]):
        label, *labels = list_labels(search, column, [index, *others])
        if label == "" and labels.count("") <= (1 if len(others) > 4 and is_first else 0):
            empty_count += 1
        elif column["position"] == 0 and label not in labels:
            is_threshold = THRESHOLD_LABEL.search(label.lower()) is not None
    round_count = len([other for other in others if is_round(search, other)])
    is_maximum = is_maximum_row(search, index, others)
    is_round_maximum = is_maximum and is_round(search, index) and 2 * round_count < len(others)
    is_blank = empty_count >= 2 or (empty_count == 1 and is_round_maximum and is_first)
    if is_maximum and (kind == "limits" or is_blank):
        return "limits"
    anomaly_count = empty_count + count_anomalies(search, index, others) + (1 if is_apart else 0)
    is_label_atypical = has_atypical_label(search, index, others)
    if is_round_maximum and (anomaly_count > 0 or kind != "" or (is_first and is_label_atypical)):
        return "perhaps-limits"
    if kind == "limits" or anomaly_count >= 2 or (is_threshold and not search["table"]["trusted"]):
        return "stands-apart"
    if anomaly_count == 1 or (is_label_atypical and not is_first and len(others) > 4):
        return "unlike-others"
    # A sorted table has its largest values at one end anyway.
    in_order = is_maximum_row(search, others[0 if is_first else -1], others)
    is_labelled = is_first and has_text_label(search, index)
    return "like-limits" if is_round_maximum and (is_labelled or not in_order) else ""


def classify_edge_rows(search: SummaryRowSearch) -> None:
    """Classify anomalous first and last rows, such as a gradebook's row of maximum marks."""
    body, row_classes = list_remaining_rows(search), search["row_classes"]
    if len(body) < 4 or len(search["columns"]) == 0:
        return
    separated = find_separated_rows(search)

    def classify_row(index: int, others: list[int]) -> bool:
        row_class = classify_edge(search, index, others, index in separated)
        previous, has_hint = row_classes.get(index, ""), index in search["hints"]
        if row_class == "unlike-others" and previous == "like-summary" and not has_hint:
            row_classes[index] = "perhaps-summary"
        elif row_class == "limits" or (row_class != "" and previous != "perhaps-summary"):
            row_classes[index] = row_class
        return row_class != ""

    for offset in range(min(3, len(body) - 3)):
        if not classify_row(body[offset], body[offset + 1 : offset + MAX_NEIGHBOURS]):
            break
    body = list_remaining_rows(search)
    for offset in range(len(body) - 1, max(len(body) - 4, 2), -1):
        if not classify_row(body[offset], body[max(0, offset - MAX_NEIGHBOURS) : offset]):
            break
