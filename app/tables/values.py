"""Converts a column's cells to numbers, lazily, because most columns are never used."""

import re
from unicodedata import normalize

from regression_lab.app.tables.cells import (
    BARE_NUMBER,
    DIGIT,
    REPLACEMENT_CHARACTER,
    classify_cell,
    get_cell,
    is_missing,
    is_number,
    list_distinct,
    read_amount,
)
from regression_lab.app.tables.choices import build_answer, build_diagnostic
from regression_lab.app.tables.columns import (
    ESCAPED_FORMULA,
    UNUSABLE,
    WHITE_SPACE,
    get_option,
)
from regression_lab.app.tables.dates import DATE_ORDERS, parse_date
from regression_lab.app.tables.keywords import ABSENT, DECIMAL_POINT_CURRENCY, MAGNITUDE_SUFFIX
from regression_lab.app.tables.types import Column, Diagnostic, Row, Table
from regression_lab.widgets.number_format import format_exact
from regression_lab.widgets.number_parsing import COULD_BE_THOUSANDS, MAX_ABS_VALUE, parse_number

AMBIGUOUS_DATE = re.compile(r"^[0-9]{1,2}[-/] ?[0-9]{1,2}[-/]")
COMPACT_DATE = re.compile(r"([12][0-9]{3})([01][0-9])?([0-3][0-9])?")
NONZERO_INTEGER = re.compile(r"[^.,]*[1-9][^.,]*")


def build_cell_diagnostic(code: str, column: Column, row: Row) -> Diagnostic:
    facts = {"column": column["name"], "cell": get_cell(row, column["position"])}
    return build_diagnostic(code, [row["line"]], facts)


def split_codes(column: Column, text: str) -> list[str]:
    """Split a list of missing-value codes at ";", and at "," unless values may contain one."""
    has_commas = column["decimal_mark"] == "comma" or column["kind"] == "date"
    codes = (text if has_commas else text.replace(",", ";")).split(";")
    return [code.strip() for code in codes if code.strip() != ""]


def parse_codes(codes: list[str]) -> list[float]:
    parsed = [parse_number(code) for code in codes if is_number(code)]
    return [number["point"] or number["comma"] or 0 for number in parsed]


def is_missing_code(column: Column, cell: str) -> bool:
    """Return whether `cell` stands for no value. A declared category has no default codes."""
    for option in ["not-missing", "missing"]:
        codes = column["options"][option]
        if cell in codes or any([code in parse_codes([cell]) for code in parse_codes(codes)]):
            return option == "missing"
    if column["rank"] != UNUSABLE:
        return is_missing(cell) or ABSENT.fullmatch(cell.lower()) is not None
    is_declared = get_option(column, "type") == "category"
    return cell == "" or (not is_declared and is_missing(cell) and cell.lower() != "none")


def convert_unit(column: Column, cell: str, unit: str, value: float | None) -> float | None:
    """Return `value`, whose `unit` is not the column's, as the option "units" directs."""
    policy = get_option(column, "units")
    if policy == "percent" and unit == "" and value is not None and abs(value) <= 1:
        return round(100 * value, 12)
    is_scaled = MAGNITUDE_SUFFIX.search(column["unit"].lower()) is not None
    is_comparable = not is_scaled if unit == "" else is_number(cell) and column["unit"] == ""
    return value if policy == "ignore" or (policy != "omit" and is_comparable) else None


def has_mixed_integers(table: Table, column: Column) -> bool:
    """Detect 650 beside 1.450. In a comma-separated file, 3 beside 2.777 is just 3.000."""
    cells = [get_cell(row, column["position"]) for row in table["rows"] if row["role"] == "data"]
    integers = [read_amount(cell) for cell in cells if NONZERO_INTEGER.fullmatch(cell) is not None]
    magnitudes = [abs(amount["point"] or 0) for amount in integers if amount is not None]
    if len(magnitudes) == 0 or table["separator"] != ",":
        return len(magnitudes) > 0
    dotted = [cell for cell in cells if COULD_BE_THOUSANDS.fullmatch(cell) is not None]
    if len(dotted) == 0 or any([cell.endswith("0") for cell in dotted]):
        return True
    return max(magnitudes) > 3 * min([abs(float(cell)) for cell in dotted])


def infer_decimal_mark(table: Table, column: Column, cell: str, counts: dict[str, int]) -> str:
    """Return "point", "comma" or "assumed" (point) for an ambiguous `cell`; "" if undecidable."""
    cell_mark = "point" if "." in cell else "comma"
    if counts["point"] > 0 and counts["comma"] > 0:
        return ""
    for mark in ["point", "comma"]:
        if counts[mark] > 0:
            # One mistyped cell must not multiply a whole column by a thousand.
            return mark if mark == cell_mark or 5 * counts[mark] > counts["ambiguous"] else ""
    if table["machine_written"]:
        return "point"
    marks = [other["decimal_mark"] for other in table["columns"] if other["decimal_mark"] != ""]
    if len(marks) > 0 and all([mark == marks[0] for mark in marks]):
        return marks[0]
    if cell_mark == "comma":
        return "point" if DECIMAL_POINT_CURRENCY.fullmatch(column["unit"]) is not None else ""
    if table["separator"] == ";" or "€" in cell:
        return ""
    if has_mixed_integers(table, column):
        return ""
    return "point" if table["separator"] != "\t" else "assumed"


def read_numbers(table: Table, column: Column) -> list[float | None]:
    rows, position = table["rows"], column["position"]
    values: list[float | None] = []
    counts = {"point": 0, "comma": 0, "ambiguous": 0}
    ambiguous_rows: list[int] = []
    for row in rows:
        cell, is_data = get_cell(row, position), row["role"] == "data"
        if column["unit"] == "" and BARE_NUMBER.fullmatch(cell) is not None:  # nearly every cell
            if COULD_BE_THOUSANDS.fullmatch(cell) is not None:
                ambiguous_rows.append(len(values))
            elif is_data and "." in cell:
                counts["point"] += 1
            values.append(float(cell))
            continue
        amount = None if cell == "" else read_amount(cell)
        if amount is None:
            values.append(None)
            if is_data and has_lost_sign(cell) and column["ambiguity"] is None:
                column["ambiguity"] = build_lost_sign_diagnostic(column, row)
            continue
        point, comma = amount["point"], amount["comma"]
        if amount["unit"] != column["unit"]:
            column["other_unit_rows"].append(len(values))
        if point is None or comma is None:
            counts["comma" if point is None else "point"] += 1 if is_data else 0
        elif point != comma:
            ambiguous_rows.append(len(values))
        values.append(comma if point is None else point)
    counts["ambiguous"] = len(ambiguous_rows)
    if resolve_decimal_mark(table, column, ambiguous_rows, counts) == "comma":
        for index in ambiguous_rows:
            amount = read_amount(get_cell(rows[index], position))
            values[index] = None if amount is None else amount["comma"]
    exempt = parse_codes(column["options"]["not-missing"])
    codes = [code for code in parse_codes(column["options"]["missing"]) if code not in exempt]
    values = [None if value is None or value in codes else value for value in values]
    for index in column["other_unit_rows"]:
        cell = get_cell(rows[index], position)
        values[index] = convert_unit(column, cell, get_unit(cell), values[index])
    return [None if value is None or abs(value) > MAX_ABS_VALUE else value for value in values]


def get_unit(cell: str) -> str:
    amount = read_amount(cell)
    return "" if amount is None else amount["unit"]


def has_lost_sign(cell: str) -> bool:
    return REPLACEMENT_CHARACTER in cell and DIGIT.search(cell) is not None


def build_lost_sign_diagnostic(column: Column, row: Row) -> Diagnostic:
    """Report an undecodable byte, which may be a currency, minus sign or thousands separator."""
    ambiguity = build_cell_diagnostic("lost-sign", column, row)
    ambiguity["answers"] = [build_answer("encoding", "windows-1252")]
    return ambiguity


def resolve_decimal_mark(
    table: Table, column: Column, ambiguous_rows: list[int], counts: dict[str, int]
) -> str:
    rows = [table["rows"][index] for index in ambiguous_rows]
    row = next((item for item in rows if item["role"] not in ("title", "header")), None)
    if table["choices"]["decimal"] != "auto" or row is None:
        return table["choices"]["decimal"]
    cell = get_cell(row, column["position"])
    mark, amount = infer_decimal_mark(table, column, cell, counts), read_amount(cell)
    if amount is not None and (mark == "" or mark == "assumed"):
        code = "decimal" if mark == "" else "decimal-assumed"
        diagnostic = build_cell_diagnostic(code, column, row)
        diagnostic["facts"]["point"] = format_exact(amount["point"] or 0)
        diagnostic["facts"]["comma"] = format_exact(amount["comma"] or 0)
        diagnostic["answers"] = [build_answer("decimal", "point"), build_answer("decimal", "comma")]
        if mark == "":
            column["ambiguity"] = column["ambiguity"] or diagnostic
        else:
            column["warning"] = diagnostic
    return mark


def infer_date_order(table: Table, column: Column) -> str:
    """Return the date order that parses every parsable cell. Set an ambiguity if not unique."""
    orders = DATE_ORDERS[:]
    ambiguous_row = None
    for row in table["rows"]:
        cell = get_cell(row, column["position"])
        if row["role"] != "data" or AMBIGUOUS_DATE.search(cell) is None:
            continue
        days = [parse_date(cell, order) for order in orders]
        valid_days = [day for day in days if day is not None]
        if len(valid_days) > 0:
            orders = [order for order, day in zip(orders, days) if day is not None]
            if ambiguous_row is None and not all([day == valid_days[0] for day in valid_days]):
                ambiguous_row = row
        elif any([parse_date(cell, order) is not None for order in DATE_ORDERS]):
            # Some cells need one order, and some another.
            orders, ambiguous_row = DATE_ORDERS[:2], row
            break
    if len(orders) > 1 and ambiguous_row is not None:
        ambiguity = build_cell_diagnostic("date-order", column, ambiguous_row)
        ambiguity["answers"] = [build_answer("dates", order) for order in orders]
        column["ambiguity"] = ambiguity
    return orders[0]


def read_date(column: Column, cell: str, order: str) -> float | None:
    """Parse `cell`. In a column declared to hold dates, 2026 and 20260302 are dates too."""
    match = COMPACT_DATE.fullmatch(cell) if get_option(column, "type") == "date" else None
    text = cell if match is None else f"{match[1]}-{match[2] or '01'}-{match[3] or '01'}"
    return None if cell in column["options"]["missing"] else parse_date(text, order)


def normalize_level(cell: str) -> str:
    """Normalize `cell`, and strip an apostrophe that escapes a formula, a value or a code."""
    word = WHITE_SPACE.sub(" ", normalize("NFC", cell))  # é and য় each have two encodings
    if len(word) < 2 or word[0] != "'":
        return word
    is_value = classify_cell(word[1:]) != "" or is_missing(word[1:])
    return word[1:] if is_value or ESCAPED_FORMULA.search(word) is not None else word


def read_levels(table: Table, column: Column) -> list[float | None]:
    """Set `levels` (numbers ascending, then text) and return each row's index into them."""
    cells = [get_cell(row, column["position"]) for row in table["rows"]]
    present = [cell for cell in list_distinct(cells) if not is_missing_code(column, cell)]
    words = [normalize_level(cell) for cell in present]
    levels = column["levels"] = sorted(
        sorted(list_distinct(words)),
        key=lambda word: float(word) if BARE_NUMBER.fullmatch(word) is not None else MAX_ABS_VALUE,
    )
    level_indexes: dict[str, float] = {":" + levels[index]: index for index in range(len(levels))}
    cell_indexes = {":" + cell: level_indexes[":" + word] for cell, word in zip(present, words)}
    return [cell_indexes.get(":" + cell) for cell in cells]


def get_column_values(table: Table, column: Column) -> list[float | None]:
    """Return one value per table row, regardless of role, cached in `column`."""
    if len(column["values"]) > 0:
        return column["values"]
    if column["kind"] == "date":
        order = table["choices"]["dates"]
        order = infer_date_order(table, column) if order == "auto" else order
        cells = [get_cell(row, column["position"]) for row in table["rows"]]
        column["values"] = [read_date(column, cell, order) for cell in cells]
    else:
        is_text = column["rank"] == UNUSABLE
        column["values"] = read_levels(table, column) if is_text else read_numbers(table, column)
    return column["values"]


def explain_missing_value(column: Column, cell: str) -> str:
    if is_missing(cell) or cell in column["options"]["missing"] or column["rank"] == UNUSABLE:
        return "missing"
    amount = read_amount(cell)
    if amount is None or column["kind"] == "date":
        reason = "not-date" if column["kind"] == "date" else "text"
        return "formula" if cell.startswith("=") else reason
    if abs(amount["point"] or amount["comma"] or 0) > MAX_ABS_VALUE:
        return "huge"
    is_code = amount["unit"] == column["unit"] or is_missing_code(column, cell)
    return "missing" if is_code else "other-unit"
