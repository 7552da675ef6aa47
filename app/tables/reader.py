"""Parses text into a table, assigning a role to each row and a kind to each column."""

import re

from regression_lab.app.tables.cells import REPLACEMENT_CHARACTER
from regression_lab.app.tables.choices import build_answer, build_diagnostic
from regression_lab.app.tables.columns import apply_column_choices, infer_columns
from regression_lab.app.tables.formats import check_format
from regression_lab.app.tables.header import (
    detect_numeric_header,
    find_alternative_header,
    find_text_header,
    infer_shape,
)
from regression_lab.app.tables.layout import (
    SAMPLE_ROWS,
    detect_separators,
    detect_transposition,
    sample_lines,
)
from regression_lab.app.tables.roles import (
    check_second_table,
    find_first_data_row,
    mark_roles,
    warn_about_skipped_rows,
)
from regression_lab.app.tables.short_header import resolve_header_names
from regression_lab.app.tables.splitting import split_rows, transpose_rows
from regression_lab.app.tables.summaries import mark_summaries
from regression_lab.app.tables.types import (
    ChoiceAnswer,
    Choices,
    Diagnostic,
    Row,
    Table,
    TableShape,
)
from regression_lab.widgets.number_format import format_fixed, format_grouped

MAX_ROWS = 100000
MAX_BYTES = 20 * 1024 * 1024
MAX_LINE_LENGTH = 100000  # characters
MAX_LINES = MAX_ROWS + 1000  # with room for titles and notes
MAX_TRANSPOSED_ROWS = 1000
ALL_DATA_MARKER = "# all rows are data"

LINE_END = re.compile(r"\r\n|\r|\n")
NON_BLANK = re.compile(r"[^ \t,;]")
SEPARATOR_HINT = re.compile(r'"?sep=(.)"?[,;\t]*')
MISSING_CODE = re.compile(r"[Mm]issing[^0-9-]{0,30}(-?9{2,}(?:\.[0-9]+)?)(?![0-9])")
QUOTED_NAMES = re.compile(r'"(?:[^"]|"")*"(?:,"(?:[^"]|"")*")+')
GENERATED_VALUE = re.compile(r"-?[0-9][-+0-9.e: ]*")
ONE_WORD = re.compile(r"[^ ,]+")
DECIMAL_COMMA = re.compile(r"-?[0-9]+(?:,[0-9]+)?")


def check_size(size: int) -> Diagnostic | None:
    facts = {"size": format_fixed(size / 1048576, 1)}
    return None if size <= MAX_BYTES else build_diagnostic("too-large", [], facts)


def build_row_limit_error() -> Diagnostic:
    return build_diagnostic("too-many-rows", [], {"limit": format_grouped(MAX_ROWS)})


def create_table(choices: Choices, error: Diagnostic | None) -> Table:
    return {
        "problem": error,
        "choices": choices,
        "separator": choices["separator"],
        "sideways": False,
        "header": 0,
        "machine_written": False,
        "has_decoding_errors": False,
        "trusted": choices["trusted"],
        "rows": [],
        "columns": [],
        "ambiguities": [],
        "warnings": [],
    }


def split_lines(text: str) -> list[str] | Diagnostic:
    error = check_size(len(text)) or check_format(text)
    if error is not None:
        return error
    lines = LINE_END.split(text.lstrip("\ufeff").rstrip("\x1a"))
    # Inside quotes a row can run over several lines, so there the rows must be counted instead.
    max_lines = len(lines) + 1 if '"' in text else MAX_LINES
    filled_count = end = 0
    for index in range(len(lines)):
        if len(lines[index]) > MAX_LINE_LENGTH:
            return build_diagnostic("long-line", [], {"limit": format_grouped(MAX_LINE_LENGTH)})
        if NON_BLANK.search(lines[index]) is not None:
            filled_count, end = filled_count + 1, index + 1
            if filled_count == max_lines:
                return build_row_limit_error()
    # A spreadsheet can leave a million empty rows at the end.
    return lines[:end] if end > 0 else build_diagnostic("empty")


def sample_rows(rows: list[Row], lines: list[str]) -> list[Row]:
    end = len(sample_lines(lines)) if len(lines) > 0 else SAMPLE_ROWS
    return [row for row in rows[:end] if row["line"] <= end]


def add_diagnostic(table: Table, code: str, lines: list[int], answers: list[ChoiceAnswer]) -> None:
    """Add a warning if there is one of `answers`, which reverses a guess; else an ambiguity."""
    diagnostics = table["warnings"] if len(answers) == 1 else table["ambiguities"]
    diagnostics.append(build_diagnostic(code, lines, {}, answers))


def resolve_orientation(table: Table, lines: list[str]) -> None:
    rows, should_transpose = table["rows"], table["choices"]["sideways"]
    if should_transpose is None and len(rows) <= 30 and not table["machine_written"]:
        shape = infer_shape(rows)
        header = "" if find_text_header(rows, shape, table["separator"], lines) is None else "words"
        is_numeric = len(shape["regular_rows"]) > 3 and detect_numeric_header(shape) == "yes"
        guess = detect_transposition(rows, shape, "numbers" if is_numeric else header)
        answers = [build_answer("sideways", True), build_answer("sideways", False)]
        should_transpose = guess == "yes"
        if guess == "yes":
            add_diagnostic(table, "turned", [], answers[1:])
        elif guess == "perhaps":
            add_diagnostic(table, "sideways", [], answers)
    if should_transpose and len(rows) > MAX_TRANSPOSED_ROWS:
        facts = {"limit": format_grouped(MAX_TRANSPOSED_ROWS)}
        table["problem"] = build_diagnostic("too-long-to-turn", [], facts)
    elif should_transpose:
        table["rows"], table["sideways"] = transpose_rows(rows), True


def find_header(table: Table, sample: list[Row], shape: TableShape, lines: list[str]) -> int:
    if table["machine_written"]:
        return sample[1 if lines[0] == ALL_DATA_MARKER else 0]["line"]
    header = find_text_header(sample, shape, table["separator"], lines)
    first, guess = shape["regular_rows"][0], detect_numeric_header(shape)
    is_full = header is not None and len(header["cells"]) >= shape["width"] - 1
    if header is not None and (guess != "yes" or (is_full and not first["after_gap"])):
        other = find_alternative_header(sample, header, shape, table["separator"])
        if other != header["line"]:
            add_diagnostic(table, "other-header", [other], [build_answer("header", other)])
        return header["line"]
    answers = [build_answer("header", first["line"]), build_answer("header", 0)]
    if guess == "yes":
        add_diagnostic(table, "numbers-as-names", [first["line"]], answers[1:])
    elif guess == "perhaps":
        add_diagnostic(table, "perhaps-header", [first["line"]], answers)
    return first["line"] if guess == "yes" else 0


def check_single_column(table: Table, sample: list[Row], start: int, lines: list[str]) -> None:
    """Add an ambiguity if the file may be one column with decimal commas: a word, then "1,5"."""
    if table["separator"] != "," or len(lines) == 0 or start == 0:
        return
    name, *cells = [lines[row["line"] - 1] for row in sample[start - 1 :]]
    is_numeric = all([DECIMAL_COMMA.fullmatch(cell) is not None for cell in cells])
    if is_numeric and ONE_WORD.fullmatch(name) is not None:
        answers = [build_answer("header", 0)]
        table["ambiguities"].append(build_diagnostic("one-column", [], {"cell": cells[0]}, answers))


def is_machine_written(lines: list[str]) -> bool:
    """Detect quoted names above bare numbers, which the page and R write."""
    sample = lines[1:4] if lines[0] == ALL_DATA_MARKER else lines[:3]
    if len(sample) < 2 or QUOTED_NAMES.fullmatch(sample[0]) is None:
        return False
    rows = split_rows(sample, ",", 2)
    cells = sample[1].split(",")
    bare = all([GENERATED_VALUE.fullmatch(cell) is not None for cell in cells])
    return bare and len(cells) == len(rows[0]["cells"])


def infer_structure(table: Table, lines: list[str]) -> None:
    """Infer the header, row roles and columns. `lines` is empty if the table was transposed."""
    rows, chosen = table["rows"], table["choices"]["header"]
    sample = sample_rows(rows, lines)
    if chosen is not None and chosen > 0:
        if not any([row["line"] == chosen for row in rows]):
            table["problem"] = build_diagnostic("no-such-line", [chosen])
            return
        sample = [row for row in rows if row["line"] > chosen][: max(20, len(sample))]
    shape = infer_shape(sample)
    if len(shape["regular_rows"]) == 0:
        table["problem"] = build_diagnostic("no-numbers")
        return
    table["header"] = find_header(table, sample, shape, lines) if chosen is None else chosen
    names: list[str] = []
    if table["header"] > 0:
        start = len([row for row in rows if row["line"] <= table["header"]])
        below = infer_shape([row for row in sample if row["line"] > table["header"]])
        shape = below if len(below["regular_rows"]) > 0 else shape
        names = resolve_header_names(table, rows[start - 1], shape, lines)
    else:
        start = find_first_data_row(rows, shape, table["separator"])
        if chosen is None:
            check_single_column(table, sample, start, lines)
    width = max(len(names), shape["width"])
    mark_roles(table, shape, start, width)
    body = [row for row in rows if row["role"] == "data"]
    if len(body) > MAX_ROWS:
        table["problem"] = build_row_limit_error()
        return
    code = MISSING_CODE.search("\n".join([" ".join(row["cells"]) for row in rows[:start]]))
    codes = ([] if code is None else [code[1]]) + (["NA"] if table["trusted"] else [])
    table["columns"] = infer_columns(body, names, width, codes)
    warn_about_skipped_rows(table)
    if len(lines) == 0 or lines[0] != ALL_DATA_MARKER:
        check_second_table(table, shape)
        mark_summaries(table)
    apply_column_choices(table, table["choices"]["columns"])


def read_table(text: str, choices: Choices) -> Table:
    """Parse `text`. The choices `used`, `omitted` and `keep_totals` apply in `select_points`."""
    lines = split_lines(text)
    if not isinstance(lines, list):
        return create_table(choices, lines)
    table = create_table(choices, None)
    table["has_decoding_errors"] = REPLACEMENT_CHARACTER in text
    table["trusted"] = table["trusted"] or lines[0] == ALL_DATA_MARKER
    hint = SEPARATOR_HINT.fullmatch(lines[0])
    if hint is not None:
        table["separator"], lines[0] = choices["separator"] or hint[1], ""
    if table["separator"] in ("", ",") and is_machine_written(lines):
        table["separator"], table["machine_written"] = ",", True
    if table["separator"] == "":
        separators = detect_separators(sample_lines(lines))
        if len(separators) == 0:
            table["problem"] = build_diagnostic("no-numbers")
            return table
        table["separator"] = separators[0]
        if len(separators) > 1:
            answers = [build_answer("separator", separator) for separator in separators]
            add_diagnostic(table, "separator", [], answers)
    table["rows"] = split_rows(lines, table["separator"], MAX_LINES)
    if len(table["rows"]) == MAX_LINES:
        return create_table(choices, build_row_limit_error())
    resolve_orientation(table, lines)
    if table["problem"] is None:
        table["machine_written"] = table["machine_written"] and not table["sideways"]
        infer_structure(table, [] if table["sideways"] else lines)
    return table
