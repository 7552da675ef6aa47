"""Tables from files on disk, for the command line."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from regression_lab.app.errors import UserError
from regression_lab.app.stats.design import MAX_LEVELS
from regression_lab.app.stats.types import Variable
from regression_lab.app.tables.cells import get_cell, is_number
from regression_lab.app.tables.choices import (
    apply_answer,
    build_answer,
    build_default_choices,
    build_diagnostic,
)
from regression_lab.app.tables.column_checks import explain_unusable_column
from regression_lab.app.tables.columns import (
    UNUSABLE,
    apply_column_choices,
    get_option,
    normalize_name,
)
from regression_lab.app.tables.messages import (
    describe_exclusions,
    format_diagnostic,
    format_location,
)
from regression_lab.app.tables.options import format_option, split_column_option
from regression_lab.app.tables.points import Points, complete_columns
from regression_lab.app.tables.reader import read_table
from regression_lab.app.tables.selection import (
    can_be_category,
    check_column_pair,
    is_row_diagnostic,
    select_points,
    to_variables,
)
from regression_lab.app.tables.sources import ABSENT_RECORD_VALUE, Source, read_source
from regression_lab.app.tables.types import (
    Choices,
    Column,
    ColumnChoice,
    Diagnostic,
    Selection,
    Table,
)
from regression_lab.app.tables.values import split_codes

MAX_LISTED_COLUMNS = 60  # columns in a message
ENCODING_WARNING = "The file is not UTF-8. If its letters look wrong, pass --encoding NAME."
TEXT_KINDS = ["category", "text"]
KIND_TITLES = {"Columns of numbers": ["number"], "Dates": ["date"], "Other columns": TEXT_KINDS}


def read_points(
    path: Path,
    xs: Sequence[str] = (),
    y: str | None = None,
    choices: Choices | None = None,
    *,
    sheet: str | None = None,
    categories: Sequence[str] = (),
    column_options: Sequence[tuple[str, str]] = (),
    hidden_rows: str | None = None,
) -> Points:
    """Read the columns `xs` and `y`. `categories` are further predictors, placed after `xs`.

    `column_options` holds pairs such as ("type", "dose=number"). `hidden_rows` is "use" or "omit".
    """
    choices, source = choices or build_default_choices(), Source("")
    try:
        source = read_source(path, choices["encoding"], sheet)
        table = _parse_table(source, choices, [name for name in (*xs, *categories, y) if name])
        _validate_layout(table)
        _configure_columns(table, source, categories, column_options)
        predictors = [_find_column(table, name) for name in xs]
        for name in categories:
            predictors += [] if (column := _find_column(table, name)) in predictors else [column]
        columns = _choose_columns(table, predictors, None if y is None else _find_column(table, y))
        selection = _select_rows(table, columns, source, hidden_rows or "")
    except UserError as exception:
        is_ascii = all(character.isascii() or character in "“”’…" for character in str(exception))
        warning = ENCODING_WARNING if source.is_encoding_guessed and not is_ascii else ""
        raise UserError(f"{path.name}: {exception} {warning}".strip()) from exception
    notes = [describe_exclusions(selection, sideways=table["sideways"])]
    if any(group["code"] in ("summary", "limits") for group in selection["exclusions"]):
        notes[0] += " If such a row is data, pass --keep-totals, or --use-rows with its number."
    for diagnostic in selection["warnings"]:
        notes.append(_format_advice(table, diagnostic, "To decide yourself, pass"))
    notes += map(_describe_singleton_levels, to_variables(columns, selection))
    if source.is_encoding_guessed and not all(column["name"].isascii() for column in columns):
        notes.append(ENCODING_WARNING)
    return Points(columns, selection, [note for note in notes if note])


def _format_advice(table: Table, diagnostic: Diagnostic, prefix: str = "Pass") -> str:
    text = format_diagnostic(diagnostic, sideways=table["sideways"])
    name = diagnostic["facts"].get("column", "")
    options = [format_option(answer, name) for answer in diagnostic["answers"]]
    return f"{text} {prefix} {' or '.join(options)}." if options else text


def _normalize_name(name: str) -> str:
    return normalize_name(name.casefold())


def _parse_table(source: Source, choices: Choices, requested_names: list[str]) -> Table:
    """Parse `source`, using `requested_names` to correct the detected header or orientation."""
    choices = cast(Choices, choices | source.layout)
    table = read_table(source.text, choices)
    if source.labels is not None:  # number the records from 1, and check them like any other file
        table["trusted"] = False
        for row in table["rows"]:
            row["line"] -= 2
    keys = {_normalize_name(name) for name in requested_names if not name.isdecimal()}
    if not keys or choices["header"] is not None:
        return table
    if keys <= {_normalize_name(column["name"]) for column in table["columns"]}:
        table["ambiguities"] = [item for item in table["ambiguities"] if item["code"] != "sideways"]
        return table
    first_rows = table["rows"][:30] if len(keys) > 1 else []
    for row in first_rows:
        if keys <= {_normalize_name(cell) for cell in row["cells"]}:
            answer = build_answer("header", row["line"])
            return read_table(source.text, apply_answer(choices, answer))
    first_cells = {_normalize_name(row["cells"][0]) for row in first_rows}
    if choices["sideways"] is None and keys <= first_cells:
        return read_table(source.text, {**choices, "sideways": not table["sideways"]})
    return table


def _validate_layout(table: Table) -> None:
    """Report a table-level ambiguity first, because the columns depend on it."""
    used, omitted = table["choices"]["used"], table["choices"]["omitted"]
    ambiguities = (item for item in table["ambiguities"] if not is_row_diagnostic(item))
    if error := table["problem"] or next(ambiguities, None):
        raise UserError(_format_advice(table, error))
    if conflicting_lines := set(used) & set(omitted):
        raise UserError(f"Line {min(conflicting_lines)} is in both --use-rows and --omit-rows.")
    for lines in (used, omitted):
        if lines and not set(lines) & {row["line"] for row in table["rows"]}:
            raise UserError(_format_advice(table, build_diagnostic("no-such-line", lines[:1])))


def _configure_columns(
    table: Table, source: Source, categories: Sequence[str], options: Sequence[tuple[str, str]]
) -> None:
    entries: list[ColumnChoice] = []

    def add_choices(column: Column, option: str, values: list[str]) -> None:
        for value in values:
            entries.append({"position": column["position"], "option": option, "value": value})

    for option, text in options:
        name, value = split_column_option(text, [column["name"] for column in table["columns"]])
        for column in table["columns"] if name is None else [_find_column(table, name)]:
            values = split_codes(column, value) if "missing" in option else [value]
            add_choices(column, option, values)
    for name in categories:
        add_choices(_find_column(table, name), "type", ["category"])
    kinds = {entry["position"]: entry["value"] for entry in entries if entry["option"] == "type"}
    for column, labels in zip(table["columns"], source.labels or []):
        position, column["options"]["missing"] = column["position"], [ABSENT_RECORD_VALUE]
        rows = table["rows"][2:] if labels else []
        rows = [row for row in rows if get_cell(row, position) not in ("", ABSENT_RECORD_VALUE)]
        cells = [row["cells"][position] for row in rows]
        codes = [float(cell) if is_number(cell) and cell not in labels else cell for cell in cells]
        is_labelled = bool(codes) and all(code in labels for code in codes)
        if kinds.get(position, "category" if is_labelled else "") == "category":
            add_choices(column, "type", ["category"])
            for row, code in zip(rows, codes):
                row["cells"][position] = labels.get(code, row["cells"][position].removesuffix(".0"))
    apply_column_choices(table, entries)


def _select_rows(table: Table, columns: list[Column], source: Source, policy: str) -> Selection:
    choices = table["choices"]
    hidden = set() if table["sideways"] else set(source.hidden_lines) - set(choices["used"])
    omitted = [*choices["omitted"], *(hidden if policy == "omit" else [])]
    selection = select_points(table, columns, {**choices, "omitted": omitted})
    if selection["ambiguities"]:
        raise UserError("\n".join(_format_advice(table, item) for item in selection["ambiguities"]))
    if not policy and (lines := [line for line in selection["lines"] if line in hidden]):
        raise UserError(
            f"The workbook hides some rows, by a filter or by hand: {format_location(lines, False)}. "
            "Pass --hidden-rows omit to leave them out, or --hidden-rows use to include them."
        )
    for column, variable in zip(columns, to_variables(columns, selection)):
        if (base := get_option(column, "base")) and base not in variable["levels"]:
            levels = ", ".join(variable["levels"][:MAX_LEVELS]) or "none, as it is not a category"
            raise UserError(f"“{variable['name']}” has no level “{base}”. It has: {levels}.")
    return selection


def _describe_singleton_levels(variable: Variable) -> str:
    """Warn of levels with one row: probably typos, and such a row affects no other coefficient."""
    rows = Counter(variable["values"] if variable["levels"] else [])
    levels = [f"“{level}”" for index, level in enumerate(variable["levels"]) if rows[index] == 1]
    note = f"In “{variable['name']}”, only one row has {' or '.join(levels)}. Check the spelling."
    return note if 0 < 2 * len(levels) <= len(rows) <= MAX_LEVELS else ""


def _choose_columns(table: Table, xs: list[Column], y: Column | None) -> list[Column]:
    for column in [*xs, *filter(None, [y])]:
        name = column["name"]
        if column["rank"] == UNUSABLE and (column is y or not can_be_category(table, column)):
            error = _format_advice(table, explain_unusable_column(table, column))
            advice = f'For numbers, or the codes of value labels, pass --type "{name}=number".'
            raise UserError(f"{error} {advice} {_format_column_list(table)}")
        if column is y and y in xs:
            raise UserError(f"x and y are both “{name}”. {_format_column_list(table)}")
        if xs.count(column) > 1:
            raise UserError(f"“{name}” is named twice with --x.")
    if all(column["rank"] != UNUSABLE for column in xs) and (problem := check_column_pair(table)):
        raise UserError(_format_advice(table, problem))
    if columns := complete_columns(table, [*xs, y] if xs else [None, y]):
        return columns
    raise UserError(f"Choose the columns with --x and --y. {_format_column_list(table)}")


def _find_column(table: Table, name: str) -> Column:
    columns = table["columns"]
    similar = [item for item in columns if _normalize_name(item["name"]) == _normalize_name(name)]
    matches = [column for column in similar if column["name"] == name] or similar
    if not matches and name.isdecimal() and len(name) < 9 and 1 <= int(name) <= len(columns):
        matches = [columns[int(name) - 1]]
    if len(matches) != 1:
        raise UserError(f"There is no column “{name}”. {_format_column_list(table)}")
    return matches[0]


def _format_column_list(table: Table) -> str:
    columns, parts = table["columns"], []
    for title, kinds in KIND_TITLES.items():
        if names := [column["name"] for column in columns if column["kind"] in kinds]:
            more = ", …" if len(names) > MAX_LISTED_COLUMNS else ""
            parts.append(f"{title}: {', '.join(names[:MAX_LISTED_COLUMNS])}{more}.")
    return " ".join(parts)
