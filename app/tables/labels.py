"""Classifies rows that match no statistic by their label and their empty cells."""

from regression_lab.app.tables.cells import get_cell, is_text
from regression_lab.app.tables.columns import UNUSABLE, list_preferred_columns
from regression_lab.app.tables.hints import get_hint, list_label_columns
from regression_lab.app.tables.types import Column, SummaryRowSearch

MAX_NEIGHBOURS = 200  # rows that an edge row is compared with


def is_excluded(search: SummaryRowSearch, index: int) -> bool:
    return search["row_classes"].get(index, "") in ("summary", "limits")


def list_remaining_rows(search: SummaryRowSearch) -> list[int]:
    if len(search["row_classes"]) == 0:
        return search["body"]
    return [index for index in search["body"] if not is_excluded(search, index)]


def find_edge_run(search: SummaryRowSearch, indexes: list[int]) -> list[int]:
    """Return the longest prefix of `indexes` whose rows are excluded or have a unique keyword."""
    for count, index in enumerate(indexes):
        hint = get_hint(search, index)
        if (hint["kind"] == "" or hint["count"] > 1) and not is_excluded(search, index):
            return indexes[:count]
    return indexes


def is_leading_label(search: SummaryRowSearch, index: int, label: str) -> bool:
    """Return whether `label` precedes the numbers, unlike text in a trailing comment column."""
    preferred = list_preferred_columns(search["table"])
    end = preferred[1]["position"] if len(preferred) > 1 else 1
    return label in [cell.lower() for cell in search["rows"][index]["cells"][:end]]


def classify_labelled_rows(search: SummaryRowSearch, matched_statistics: dict[int, str]) -> None:
    body, row_classes, hints = search["body"], search["row_classes"], search["hints"]
    keyword_rows = [index for index in body if index in hints and hints[index]["kind"] != ""]
    bottom_run = find_edge_run(search, body[1:][-20:][::-1])
    edge_rows = bottom_run + find_edge_run(search, body[: min(20, len(body) - 1)])
    match_counts: dict[str, int] = {}
    for index in keyword_rows:
        key = ":" + hints[index]["label"]
        match_counts[key] = match_counts.get(key, 0) + (1 if index in matched_statistics else 0)
    for index in [row_index for row_index in keyword_rows if not is_excluded(search, row_index)]:
        hint, kind = hints[index], hints[index]["kind"]
        is_total, is_irregular = hint["exact"] and kind == "total", hint["irregular_fill"]
        is_at_edge = index in edge_rows
        follows_summary = index in bottom_run and is_excluded(search, index - 1)
        if hint["count"] > 1:
            if 2 * match_counts[":" + hint["label"]] >= hint["count"] + (0 if is_total else 1):
                row_classes[index] = "summary"
            elif is_total and is_leading_label(search, index, hint["label"]):
                row_classes[index] = "summary" if is_irregular else "perhaps-summary"
        elif kind == "weak":
            if follows_summary and hint["exact"]:
                row_classes[index] = "summary"
        elif hint["exact"] and (is_at_edge or is_irregular):
            row_classes[index] = "limits" if kind == "limits" else "summary"
        elif is_total:
            row_classes[index] = "perhaps-summary"
        elif is_at_edge and kind != "limits" and row_classes.get(index) != "perhaps-summary":
            row_classes[index] = "summary" if follows_summary or is_irregular else "like-summary"
        elif hint["exact"] and index not in row_classes:
            row_classes[index] = "like-summary"


def list_labels(search: SummaryRowSearch, column: Column, indexes: list[int]) -> list[str]:
    return [get_cell(search["rows"][index], column["position"]) for index in indexes]


def has_atypical_label(search: SummaryRowSearch, index: int, others: list[int]) -> bool:
    """Return whether the row's label is much longer, or has more words, than those of `others`."""
    for column in list_label_columns(search["table"]):
        row_label, *labels = list_labels(search, column, [index, *others])
        if column["rank"] == UNUSABLE and column["fill_ratio"] > 0.9 and is_text(row_label):
            is_longer = all([len(row_label) > 1.5 * len(label) + 1 for label in labels])
            if is_longer or all([row_label.count(" ") > label.count(" ") for label in labels]):
                return True
    return False
