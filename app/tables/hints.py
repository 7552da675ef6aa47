"""Non-numeric evidence that a row is a summary: label keywords and empty cells."""

from regression_lab.app.tables.cells import DIGIT, get_cell, is_date_cell, is_text
from regression_lab.app.tables.columns import DATED, UNUSABLE
from regression_lab.app.tables.keywords import find_keyword_kind, get_label_kind
from regression_lab.app.tables.types import Column, Row, RowHint, SummaryRowSearch, Table

NO_HINT: RowHint = {"label": "", "kind": "", "exact": False, "count": 0, "irregular_fill": False}
MIN_FILL_RATIO = 0.55  # a block of summaries can be nearly half of a small table


def list_label_columns(table: Table) -> list[Column]:
    """Return the columns that identify a row rather than hold a measurement."""
    return [column for column in table["columns"] if column["rank"] >= DATED]


def get_hint(search: SummaryRowSearch, index: int) -> RowHint:
    return search["hints"].get(index, NO_HINT)


def classify_label(cell: str, cache: dict[str, RowHint]) -> RowHint:
    """Return the keyword hint for `cell`, memoized in `cache`."""
    if ":" + cell not in cache:
        label = cell.lower()
        kind, exact = get_label_kind(label) or find_keyword_kind(label), get_label_kind(label) != ""
        hint: RowHint = {**NO_HINT, "label": label, "kind": kind, "exact": exact}
        cache[":" + cell] = NO_HINT if kind == "" else hint
    return cache[":" + cell]


def compute_hint(row: Row, columns: list[Column], width: int, cache: dict[str, RowHint]) -> RowHint:
    hint, is_irregular = NO_HINT, False
    if len(row["cells"]) > width:  # a label on the right, unless the row has one already
        hint = classify_label(row["cells"][-1], cache)
        has_text = any([column["rank"] == UNUSABLE for column in columns])
        is_irregular = hint["kind"] != "" or not has_text
    for column in columns:
        cell, rank = get_cell(row, column["position"]), column["rank"]
        if cell == "":
            is_usually_filled = rank >= DATED and column["fill_ratio"] >= MIN_FILL_RATIO
            is_irregular = is_irregular or is_usually_filled
        elif cell[0] > "9" or rank == UNUSABLE:
            cell_hint = classify_label(cell, cache)
            if cell_hint["kind"] != "" and not hint["exact"]:
                hint = cell_hint
            if rank == UNUSABLE:
                is_irregular = is_irregular or column["fill_ratio"] < 1 - MIN_FILL_RATIO
            elif rank >= DATED:
                is_irregular = is_irregular or DIGIT.search(cell) is None
    return {**hint, "irregular_fill": True} if is_irregular else hint


def compute_row_hints(table: Table, body: list[int]) -> dict[int, RowHint]:
    """Return hints by row index. Beyond 100 rows from an edge, only likely columns are scanned."""
    rows, columns = table["rows"], table["columns"]
    labels = [column for column in list_label_columns(table) if column["position"] > 0]
    likely_columns = [columns[0], *labels[:2]]
    cache: dict[str, RowHint] = {}
    hints: dict[int, RowHint] = {}
    label_counts: dict[str, int] = {}
    for body_index, index in enumerate(body):
        scanned = likely_columns if 100 <= body_index < len(body) - 100 else columns
        hint = compute_hint(rows[index], scanned, len(columns), cache)
        if hint["kind"] != "" or hint["irregular_fill"]:
            hints[index] = hint.copy()
            label_counts[":" + hint["label"]] = label_counts.get(":" + hint["label"], 0) + 1
    for hint in hints.values():
        hint["count"] = label_counts[":" + hint["label"]]
    return hints


def has_text_label(search: SummaryRowSearch, index: int) -> bool:
    """Return whether the row has text and no date, so may be a summary in an unknown language."""
    cells = list(zip(search["table"]["columns"], search["rows"][index]["cells"]))
    if any([column["kind"] == "date" and is_date_cell(cell) for column, cell in cells]):
        return False
    return any([column["rank"] == UNUSABLE and is_text(cell) for column, cell in cells])
