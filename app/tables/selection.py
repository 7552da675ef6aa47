"""Selects columns of a table as points, and records why each other row is excluded."""

from regression_lab.app.stats.design import (
    MAX_LEVELS,
    create_categorical_variable,
    create_numeric_variable,
)
from regression_lab.app.stats.types import Variable
from regression_lab.app.tables.cells import DIGIT, REPLACEMENT_CHARACTER, get_cell
from regression_lab.app.tables.choices import build_answer, build_diagnostic, build_line_set
from regression_lab.app.tables.column_checks import check_column, explain_unusable_column
from regression_lab.app.tables.columns import UNUSABLE, get_option, list_usable_columns
from regression_lab.app.tables.types import Choices, Column, Diagnostic, Selection, Table
from regression_lab.app.tables.values import explain_missing_value, get_column_values

STRUCTURAL_ROLES = ["title", "header", "units", "note"]  # not reported as excluded rows
KEEP_TOTALS_CODES = ["perhaps-summary", "perhaps-limits", "like-summary", "like-limits"]
NO_VALUE_REASONS = ["missing", "text", "not-date", "other-unit", "formula", "huge"]


def check_column_pair(table: Table) -> Diagnostic | None:
    """Return None if two columns are usable, else the most informative diagnostic."""
    if table["problem"] is not None or len(list_usable_columns(table)) >= 2:
        return table["problem"]
    if len(table["ambiguities"]) > 0 and not is_row_diagnostic(table["ambiguities"][0]):
        return table["ambiguities"][0]
    best_diagnostic, best_score = build_diagnostic("no-numbers"), -1
    for column in table["columns"][:100]:
        if column["rank"] == UNUSABLE:
            diagnostic = explain_unusable_column(table, column)
            score = 0 if DIGIT.search(diagnostic["facts"].get("cell", "")) is None else 1
            score += 0 if diagnostic["code"] in ("text-column", "empty-column") else 2
            if score >= best_score and (diagnostic["code"] != "empty-column" or best_score < 0):
                best_diagnostic, best_score = diagnostic, score
    return best_diagnostic


def is_row_diagnostic(diagnostic: Diagnostic) -> bool:
    return any([answer["choice"] == "used" for answer in diagnostic["answers"]])


def list_unresolved(items: list[Diagnostic], choices: Choices, used: list[int]) -> list[Diagnostic]:
    """Restrict row diagnostics to the lines in `used` that `choices` does not override."""
    points = build_line_set(used if len(items) > 0 else [])
    overridden_lines = build_line_set(choices["used"] + choices["omitted"])
    resolved_codes = KEEP_TOTALS_CODES if choices["keep_totals"] else []
    unresolved: list[Diagnostic] = []
    for diagnostic in items:
        lines = [line for line in diagnostic["lines"] if line not in overridden_lines]
        lines = [line for line in lines if line in points or diagnostic["code"] == "passed-over"]
        if not is_row_diagnostic(diagnostic):
            unresolved.append(diagnostic)
        elif len(lines) > 0 and diagnostic["code"] not in resolved_codes:
            answers = [build_answer(answer["choice"], lines) for answer in diagnostic["answers"]]
            unresolved.append({**diagnostic, "lines": lines, "answers": answers})
    return unresolved


def can_be_category(table: Table, column: Column) -> bool:
    """Return whether `column` is a category, or undeclared text in which some value repeats."""
    if column["kind"] != "text" or get_option(column, "type") == "text":
        return column["kind"] == "category"
    value_count = len([value for value in get_column_values(table, column) if value is not None])
    # Above `MAX_LEVELS`, accept it so that the caller reports that limit.
    return len(column["levels"]) < value_count or value_count > MAX_LEVELS


def to_variable(column: Column, values: list[float]) -> Variable:
    if column["kind"] in ("number", "date"):
        return create_numeric_variable(column["name"], values)
    levels = column["levels"] if column["rank"] == UNUSABLE else None
    return create_categorical_variable(column["name"], values, levels, get_option(column, "base"))


def to_variables(columns: list[Column], selection: Selection) -> list[Variable]:
    return [to_variable(column, values) for column, values in zip(columns, selection["values"])]


def list_row_reasons(table: Table, choices: Choices) -> list[str]:
    """Return why each row is excluded whatever the columns, or "" if it is not."""
    used, omitted = build_line_set(choices["used"]), build_line_set(choices["omitted"])
    data_roles = ["data", "summary", "limits"] if choices["keep_totals"] else ["data"]
    reasons: list[str] = []
    for row in table["rows"]:
        role, line = row["role"], row["line"]
        if line in omitted and line not in used and role not in STRUCTURAL_ROLES:
            reasons.append("omitted")
        else:
            is_used = role in data_roles or (line in used and role != "header")
            reasons.append("" if is_used else role)
    return reasons


def select_points(table: Table, columns: list[Column], choices: Choices) -> Selection:
    """Select `columns`, of which the last is y. An ambiguity leaves no points."""
    rows, reasons = table["rows"], list_row_reasons(table, choices)
    column_values = [get_column_values(table, column) for column in columns]
    candidates = [index for index in range(len(rows)) if reasons[index] == ""]
    empty_rows: dict[int, bool] = {}  # with no value in any column, so no evidence of a type
    for column, values in zip(columns, column_values):
        for index in [row_index for row_index in candidates if values[row_index] is None]:
            cell = get_cell(rows[index], column["position"])
            reasons[index] = reasons[index] or explain_missing_value(column, cell)
            is_empty = all([others[index] is None for others in column_values])
            if is_empty and reasons[index] != "other-unit":
                empty_rows[index] = True
    selected = [index for index in candidates if reasons[index] == ""]
    lines = [rows[index]["line"] for index in selected]
    groups: dict[str, Diagnostic] = {}
    for row, reason in zip(rows, reasons):
        if reason != "" and reason not in STRUCTURAL_ROLES:
            groups.setdefault(reason, build_diagnostic(reason))["lines"].append(row["line"])
    selection: Selection = {
        "values": [[values[index] or 0.0 for index in selected] for values in column_values],
        "lines": lines,
        "reasons": reasons,
        "exclusions": list(groups.values()),
        "ambiguities": list_unresolved(table["ambiguities"], choices, lines),
        "warnings": list_unresolved(table["warnings"], choices, lines),
    }
    candidates = [index for index in candidates if index not in empty_rows]
    for column in columns:
        check_column(table, column, candidates, selection, is_y=column is columns[-1])
    if any([REPLACEMENT_CHARACTER in column["name"] for column in columns]):
        answers = [build_answer("encoding", "windows-1252")]
        selection["warnings"].append(build_diagnostic("lost-letters", [], {}, answers))
    if len(selection["ambiguities"]) > 0:
        selection["values"], selection["lines"] = [[] for _ in columns], []
    return selection


def count_skipped_rows(selection: Selection) -> int:
    return sum([len(group["lines"]) for group in selection["exclusions"]])
