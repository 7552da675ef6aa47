"""Distinguishes summary rows (totals, means and so on) from data rows.

A row's score is the probability that a data row would match a statistic of the other rows as
closely. Its label and its empty cells then scale that probability.
"""

from regression_lab.app.tables.choices import build_row_diagnostic
from regression_lab.app.tables.columns import WITH_UNIT
from regression_lab.app.tables.edges import classify_edge_rows
from regression_lab.app.tables.hints import compute_row_hints, get_hint, has_text_label
from regression_lab.app.tables.labels import (
    MAX_NEIGHBOURS,
    classify_labelled_rows,
    has_atypical_label,
    is_excluded,
    list_remaining_rows,
)
from regression_lab.app.tables.statistics import (
    NO_VALUES,
    ORDER_STATISTICS,
    Aggregates,
    accumulate_values,
    compute_aggregates,
    compute_aggregates_without,
    compute_column_statistics,
    estimate_sum_rounding,
    find_best_match,
    list_values,
)
from regression_lab.app.tables.types import (
    ColumnStatistics,
    StatisticMatch,
    SummaryRowSearch,
    Table,
)
from regression_lab.app.tables.values import get_column_values

# Probabilities below which a row is excluded, reported as ambiguous, or warned about.
P_EXCLUDE, P_ASK, P_WARN = 0.0005, 0.005, 0.03
AVERAGE_THRESHOLDS = {"mean": 0.05, "median": 0.3}  # warning thresholds for a labelled row
MAX_BLOCK_ROWS = 10  # consecutive summary rows
MAX_ANALYSED_CELLS = 40000
MAX_FULL_SCAN_ROWS = 150  # in a longer table, only candidate rows are scored
SECTION_END_CLASSES = ["summary", "limits", "perhaps-limits", "stands-apart"]
AMBIGUITY_CODES = ["perhaps-summary", "perhaps-limits", "stands-apart"]
WARNING_CODES = ["like-summary", "like-limits", "unlike-others"]


def has_unique_keyword(search: SummaryRowSearch, index: int, statistic: str) -> bool:
    """Return whether the row has a unique summary label. "Min" and "Max" are also names."""
    hint = get_hint(search, index)
    is_name = hint["label"] in ("min", "max") and statistic != hint["label"]
    return hint["kind"] != "" and hint["count"] == 1 and not is_name


def is_typical_row(search: SummaryRowSearch, index: int, match: StatisticMatch) -> bool:
    """Detect rows whose match probability is underestimated, because columns are correlated."""
    is_apart = get_hint(search, index)["irregular_fill"] or search["rows"][index]["after_gap"]
    is_labelled = has_unique_keyword(search, index, match["statistic"])
    return match["is_typical"] and not is_apart and not is_labelled


def score_row(search: SummaryRowSearch, index: int, match: StatisticMatch, count: int) -> float:
    """Return the probability that the row is data. It would summarize `count` rows."""
    hint, rows = get_hint(search, index), search["rows"]
    probability, name, is_complete = match["probability"], match["statistic"], match["is_complete"]
    if has_unique_keyword(search, index, name):
        if is_complete:
            return probability * (1e-5 if hint["exact"] else 1e-3)
        if hint["kind"] != "weak" and (name == "sum" or name == "mean"):
            return probability * (1e-4 if name == "sum" else 1e-2)
    if not is_complete and name != "sum":
        return 1
    if hint["irregular_fill"]:
        return probability * 0.05
    if rows[index]["after_gap"] and not rows[index - 1 if index > 0 else 0]["after_gap"]:
        probability *= 0.1
    if has_text_label(search, index):
        return probability if count > 2 else max(probability, P_ASK)
    if name == "sum" and is_complete:  # with no label, a few rows add up easily
        if count >= 5 and probability < 0.01:
            return min(probability, P_EXCLUDE / 2)
        return max(probability, P_EXCLUDE if count == 4 else P_ASK)
    return max(20 * probability, 0 if is_complete and count >= 4 else P_ASK)


def has_summary_label(search: SummaryRowSearch, index: int) -> bool:
    """Return whether the row has a unique, unambiguous label such as "Mean" or "Total"."""
    hint = get_hint(search, index)
    is_strong = hint["kind"] not in ("", "weak") and hint["count"] == 1
    return is_strong and (hint["exact"] or hint["irregular_fill"])


def list_known_summaries(search: SummaryRowSearch) -> list[int]:
    """Return detected and labelled summary rows, which are excluded from aggregates."""
    hints, row_classes = search["hints"], search["row_classes"]
    rows = [index for index in search["body"] if index in hints or index in row_classes]
    return [item for item in rows if has_summary_label(search, item) or is_excluded(search, item)]


def score_block(
    search: SummaryRowSearch, block: list[int], known: list[int]
) -> tuple[float, list[int]]:
    """Return the probability that `block` (innermost row first) is data, and its matching rows."""
    removed = block + [index for index in known if index not in block]
    other_count = len(search["columns"][0]["sorted_values"]) - len(removed)
    groups = [compute_aggregates_without(stats, removed) for stats in search["columns"]]
    probability, is_typical = 1.0, True
    matching_rows: list[int] = []
    names: list[str] = []
    # Next to labelled summaries, an unlabelled row needs stronger evidence.
    has_keyword = any([get_hint(search, index)["kind"] != "" for index in block])
    for index in block:
        match = find_best_match(search, groups, index)
        score = 1 if match is None else score_row(search, index, match, other_count)
        is_new = match is not None and match["statistic"] not in names
        if match is not None and is_new and (match["is_complete"] or score < P_ASK):
            is_typical = is_typical and is_typical_row(search, index, match)
            if len(names) == 0 and score > (P_EXCLUDE if has_keyword and is_typical else 0.3):
                return 1, []
            probability *= min(1, score)
            matching_rows.append(index)
            names.append(match["statistic"])
        elif len(names) == 0:
            return 1, []
        else:
            probability *= 1 if index in search["hints"] else 1000
    first, has_label = matching_rows[0], has_text_label(search, matching_rows[0])
    neighbours = [index for index in search["body"][:MAX_NEIGHBOURS] if index not in block]
    if is_typical and "min" in names and "max" in names and probability < P_WARN:
        probability = max(P_EXCLUDE, probability / 10)  # data rarely repeats both extremes
    elif is_typical and not has_atypical_label(search, first, neighbours):
        # An average with an unrecognized label is indistinguishable from this, so warn.
        is_average = has_label and probability < AVERAGE_THRESHOLDS.get(names[0], 0)
        probability = min(probability * 5 * 30 ** len(names), 2 * P_ASK if is_average else 1)
    if len(names) == 1 and names[0] in ORDER_STATISTICS and first not in search["hints"]:
        # A lone order statistic may be a duplicate of a data row.
        probability = max(probability, P_EXCLUDE if has_label else P_ASK)
    return probability, matching_rows


def record_row_classes(search: SummaryRowSearch, indexes: list[int], probability: float) -> None:
    row_class = "perhaps-summary" if probability < P_ASK else "like-summary"
    for index in indexes:
        if probability < P_WARN and not is_excluded(search, index):
            search["row_classes"][index] = "summary" if probability < P_EXCLUDE else row_class


def search_ends(search: SummaryRowSearch) -> None:
    """Find whole-table summaries: blocks at the bottom and top, and hinted rows between."""
    for at_bottom in [True, False]:
        body, known = list_remaining_rows(search), list_known_summaries(search)
        if len(body) < 3 or len(known) > 1000:  # more are too slow to exclude from each aggregate
            return
        best_probability, best_rows = 1.0, body[:0]
        far_end = body[0] if at_bottom else body[-1]
        for size in range(1, min(MAX_BLOCK_ROWS, len(body) - 2) + 1):
            block = body[len(body) - size :] if at_bottom else body[:size][::-1]
            # The row at the opposite end may not be data either.
            for extra in [[], [far_end]] if far_end not in known else [body[:0]]:
                probability, matching_rows = score_block(search, block, known + extra)
                probability *= (1 if at_bottom else 2) * (1 if len(extra) == 0 else 10)
                if probability < best_probability:
                    best_probability, best_rows = probability, matching_rows
        record_row_classes(search, best_rows, best_probability)
    hints, known = search["hints"], list_known_summaries(search)
    hinted = [index for index in list_remaining_rows(search) if index in hints]
    candidates = [index for index in hinted if hints[index]["kind"] != "weak"]
    for index in candidates if len(candidates) <= MAX_BLOCK_ROWS else []:
        probability, best_rows = score_block(search, [index], known)
        record_row_classes(search, best_rows, probability * len(candidates))


def matches_sum(stats: ColumnStatistics, index: int, total: float, count: int) -> bool:
    value = stats["values"][index]
    if value is None or count < 2 or total == 0:
        return False
    error = abs(value - total)
    return error <= 1e-9 * abs(total) or count > error <= estimate_sum_rounding(stats, count)


def is_outside_section(search: SummaryRowSearch, index: int, above: int) -> bool:
    """Return whether the row's label excludes it from a section with `above` rows so far."""
    hint = search["hints"][index]
    is_total = hint["exact"] and hint["kind"] == "total"
    is_heading = above == 0 and has_unique_keyword(search, index, "")
    return is_total or is_heading or has_summary_label(search, index)


def search_sections(search: SummaryRowSearch, order: list[int], matched: dict[int, str]) -> None:
    """Find subtotals of the rows since the previous one, and add their statistics to `matched`."""
    columns, hints = search["columns"], search["hints"]
    first, last = columns[0], columns[:2][-1]
    totals = [NO_VALUES for _ in columns]
    pending_rows: list[int] = []  # rows of this section that are not yet in `totals`
    count, x_sum, y_sum, closed = 0, 0.0, 0.0, False
    budget = 3000  # unsuccessful match attempts before scoring stops
    for index in order:
        is_sum = matches_sum(first, index, x_sum, count) or matches_sum(last, index, y_sum, count)
        is_end = search["row_classes"].get(index, "") in SECTION_END_CLASSES
        is_candidate = is_sum or closed or index in hints or len(order) <= MAX_FULL_SCAN_ROWS
        if not is_end and count >= 2 and is_candidate and budget > 0:
            groups: list[Aggregates] = []
            for offset, stats in enumerate(columns):
                values = list_values(stats["values"], pending_rows)
                totals[offset] = accumulate_values(values, stats["centre"], totals[offset])
                groups.append(compute_aggregates(totals[offset], stats["centre"]))
            match, pending_rows = find_best_match(search, groups, index), []
            if match is not None and (match["is_complete"] or index in hints):
                is_end = check_section_end(search, index, match, count, closed)
                matched.update({index: match["statistic"]} if is_end else {})
            budget += 3 if is_end else -1
        x, y = first["values"][index], last["values"][index]
        is_heading = x is None and y is None and len(search["rows"][index]["cells"]) == 1
        if is_end or is_heading or (index in hints and is_outside_section(search, index, count)):
            closed = True
            continue
        if closed:
            totals, pending_rows = [NO_VALUES for _ in columns], []
            count, x_sum, y_sum, closed = 0, 0, 0, False
        pending_rows.append(index)
        count, x_sum, y_sum = count + 1, x_sum + (x or 0), y_sum + (y or 0)


def confirm_subtotals(search: SummaryRowSearch, matched: dict[int, str]) -> None:
    """Mark two or more labelled sums as summaries if they extend to the table's edge."""
    sums = [index for index in search["body"] if matched.get(index, "") == "sum"]
    body = list_remaining_rows(search)
    edge_rows = body[:1] + body[-MAX_BLOCK_ROWS:]
    reaches_edge = any([index in edge_rows or is_excluded(search, index) for index in sums])
    is_labelled = all([has_text_label(search, index) or index in search["hints"] for index in sums])
    record_row_classes(search, sums if len(sums) >= 2 and reaches_edge and is_labelled else [], 0)


def check_section_end(
    search: SummaryRowSearch, index: int, match: StatisticMatch, count: int, follows_summary: bool
) -> bool:
    """Score and record a subtotal candidate, and return whether it ends its section."""
    kind, name = get_hint(search, index)["kind"], match["statistic"]
    is_sum_or_mean = name == "sum" or name == "mean"
    if kind != "" and get_hint(search, index)["count"] > 1:
        # `classify_labelled_rows` classifies all rows with this label together.
        return match["is_complete"] and (is_sum_or_mean or follows_summary)
    if not follows_summary and (kind == "weak" or (kind == "" and not is_sum_or_mean)):
        return False
    comparison_count = 1 if follows_summary or kind != "" else len(search["body"])
    if is_typical_row(search, index, match):
        comparison_count = 150 * len(search["body"])
    score = score_row(search, index, match, max(3, count) if name == "sum" else count)
    if score * comparison_count < P_ASK:
        record_row_classes(search, [index], score * comparison_count)
        return True
    is_improbable = match["probability"] < (P_WARN if count > 2 else P_EXCLUDE)
    return name == "sum" and match["is_complete"] and is_improbable


def create_search(table: Table) -> SummaryRowSearch:
    rows = table["rows"]
    body = [index for index in range(len(rows)) if rows[index]["role"] == "data"]
    numeric_columns = [column for column in table["columns"] if column["rank"] <= WITH_UNIT]
    columns = [
        compute_column_statistics(column, rows, body)
        for column in numeric_columns[: max(2, min(8, MAX_ANALYSED_CELLS // max(1, len(body))))]
        if len(list_values(get_column_values(table, column), body)) >= 3
    ]
    hints = compute_row_hints(table, body)
    # Trim rows without values from both ends, so that the next row counts as an edge row.
    filled = [
        offset
        for offset in [*range(min(20, len(body))), *range(max(20, len(body) - 20), len(body))]
        if body[offset] in hints
        or any([item["values"][body[offset]] is not None for item in columns])
    ]
    if len(filled) > 0:
        body = body[min(filled[0], 20) : max(filled[-1] + 1, len(body) - 20)]
    return {
        "table": table,
        "rows": rows,
        "body": body,
        "columns": columns,
        "hints": hints,
        "row_classes": {},
    }


def mark_summaries(table: Table) -> None:
    """Set the roles "summary" and "limits", and add diagnostics for uncertain rows."""
    search = create_search(table)
    body, rows, row_classes = search["body"], table["rows"], search["row_classes"]
    matched: dict[int, str] = {}
    if len(search["columns"]) > 0:
        search_ends(search)
        classify_edge_rows(search)
        previous_count = len(row_classes)
        search_sections(search, body, matched)
        search_sections(search, body[::-1], matched)
        confirm_subtotals(search, matched)
    classify_labelled_rows(search, matched)
    if len(search["columns"]) > 0 and len(row_classes) > previous_count:
        search_ends(search)
    classify_edge_rows(search)
    classified = [index for index in body if index in row_classes]
    for index in classified:
        if is_excluded(search, index):
            rows[index]["role"] = "limits" if row_classes[index] == "limits" else "summary"
    for code in AMBIGUITY_CODES + WARNING_CODES:
        lines = [rows[index]["line"] for index in classified if row_classes[index] == code]
        diagnostics = table["ambiguities"] if code in AMBIGUITY_CODES else table["warnings"]
        diagnostics.extend([build_row_diagnostic(code, lines)] if len(lines) > 0 else [])
