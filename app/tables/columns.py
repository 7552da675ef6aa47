"""Infers each column's name, kind and rank."""

import re
from typing import cast
from unicodedata import normalize

from regression_lab.app.stats.design import MAX_LEVELS
from regression_lab.app.tables.cells import (
    count_numbers,
    find_most_common,
    get_cell,
    is_date_cell,
    is_missing,
    is_number,
    list_distinct,
    read_amount,
)
from regression_lab.app.tables.choices import COLUMN_OPTIONS
from regression_lab.app.tables.keywords import (
    ABSENT,
    CAMEL_CASE_ID,
    CURRENCY,
    IDENTIFIER_NAME,
    INDEX_NAME,
    PREDICTION,
    RESIDUAL,
    UNIT,
)
from regression_lab.app.tables.types import Amount, Column, ColumnChoice, ColumnKind, Row, Table

SAMPLE_CELLS = 200
# Ranks: plain numbers; numbers with a unit; dates; "Week 1"; identifiers and stray cells; the rest.
PLAIN, WITH_UNIT, DATED, NUMBERED, IDENTIFIER, UNUSABLE = 0, 1, 2, 3, 4, 5

ESCAPED_FORMULA = re.compile(r"^'[-=+@]")
WHITE_SPACE = re.compile(r"[ \t\n\u00a0]+")
INTEGER = re.compile(r"-?[0-9]+(?:\.0*)?")
ZERO_PADDED = re.compile(r"0[0-9]{3,}")
YES_OR_NO = re.compile(r"yes|no|y|n|true|false")


def deduplicate_names(headings: list[str], width: int) -> list[str]:
    """Return `width` unique names. They appear in URLs and editions, so are not translated."""
    names: list[str] = []
    name_counts: dict[str, int] = {}
    for position in range(width):
        name = WHITE_SPACE.sub(" ", headings[position]) if position < len(headings) else ""
        if ESCAPED_FORMULA.search(name) is not None:  # `format_csv` escapes a formula this way
            name = name[1:]
        base = name if name != "" else f"column {position + 1}"
        name = base
        while name_counts.get(":" + name) is not None:
            name_counts[":" + base] += 1
            name = f"{base} ({name_counts[':' + base]})"
        name_counts[":" + name] = 1
        names.append(name)
    return names


def create_column(name: str, position: int) -> Column:
    return {
        "name": name,
        "position": position,
        "kind": "text",
        "rank": UNUSABLE,
        "unit": "",
        "decimal_mark": "",
        "fill_ratio": 0,
        "values": [],
        "options": {option: [] for option in COLUMN_OPTIONS},
        "other_unit_rows": [],
        "levels": [],
        "ambiguity": None,
        "warning": None,
    }


def get_option(column: Column, option: str) -> str:
    """Return the last value given for `option`, or ""."""
    return "".join(column["options"][option][-1:])


def is_identifier(heading: str | None, position: int, cells: list[str]) -> bool:
    """Detect an ID or index column. `heading` is None if the table has no header."""
    numbers = [cell for cell in cells if is_number(cell)]
    if heading is None or not all([INTEGER.fullmatch(cell) is not None for cell in numbers]):
        return False
    name = heading.lower()
    if IDENTIFIER_NAME.search(name) is not None or CAMEL_CASE_ID.search(heading) is not None:
        return True
    if INDEX_NAME.fullmatch(name) is None:
        return all([ZERO_PADDED.fullmatch(cell) is not None for cell in numbers])
    # A data frame's index stays first, but may have been shuffled.
    in_order = all([float(later) > float(earlier) for earlier, later in zip(numbers, numbers[1:])])
    return in_order or (name == "" and position == 0)


def is_category(cells: list[str]) -> bool:
    levels = list_distinct(cells)
    is_boolean = all([YES_OR_NO.fullmatch(level.lower()) is not None for level in levels])
    return is_boolean or len(levels) <= min(MAX_LEVELS, 0.6 * len(cells))


def is_label_affix(unit: str) -> bool:
    """Return whether `unit` is no known unit or currency, as in "1Story", "2nd" and "Group 1"."""
    is_known = UNIT.fullmatch(unit) is not None or CURRENCY.fullmatch(unit.strip()) is not None
    return unit.strip().isalpha() and not is_known


def infer_kind(cells: list[str], amounts: list[Amount], unit: str) -> ColumnKind:
    """Return the likeliest kind. `check_column` reports the cells that disagree with it."""
    numbers = [cell for cell in cells if is_number(cell)]
    present = [cell for cell in cells if ABSENT.fullmatch(cell.lower()) is None]
    if len(numbers) > 0 and 2 * len(numbers) >= len(present):
        return "number"
    if 2 * len([cell for cell in present if is_date_cell(cell)]) >= max(1, len(present)):
        return "date"
    unit_count = len([amount for amount in amounts if amount["unit"] in (unit, "")])
    is_labelled = is_label_affix(unit) and is_category(cells) and unit_count < len(present)
    has_one_unit = 2 * len(amounts) >= max(1, len(present)) and 5 * unit_count >= 4 * len(amounts)
    is_varied = 3 * len(list_distinct(numbers)) > 2 * len(list_distinct(present))
    if is_varied or (has_one_unit and not is_labelled):
        return "number"
    return "category" if is_category(cells) else "text"


def infer_column(body: list[Row], column: Column, heading: str | None) -> Column:
    """Set the kind, unless an option gives it, from the first `SAMPLE_CELLS` non-missing cells."""
    cells: list[str] = []
    scanned_count = filled_count = 0
    for row in body:
        cell = get_cell(row, column["position"])
        scanned_count, filled_count = scanned_count + 1, filled_count + (0 if cell == "" else 1)
        if cell != "" and not is_missing(cell) and cell not in column["options"]["missing"]:
            cells.append(cell)
            if len(cells) == SAMPLE_CELLS:
                break
    amounts = [amount for amount in [read_amount(cell) for cell in cells] if amount is not None]
    units = [amount["unit"] for amount in amounts if amount["unit"] != ""]
    unit, declared_kind = find_most_common(units), cast(ColumnKind, get_option(column, "type"))
    if len(cells) == 0 and not declared_kind:
        return column
    column["fill_ratio"] = filled_count / max(1, scanned_count)
    column["kind"] = declared_kind or infer_kind(cells, amounts, unit)
    if column["kind"] != "number":
        column["rank"] = DATED if column["kind"] == "date" else UNUSABLE
        return column
    column["unit"] = unit if 2 * len(units) >= len(amounts) else ""
    column["unit"] = "%" if get_option(column, "units") == "percent" else column["unit"]
    column["rank"] = PLAIN if 2 * count_numbers(cells) >= len(cells) else WITH_UNIT
    if column["rank"] != PLAIN and column["unit"].endswith(" ") and is_label_affix(unit):
        column["rank"] = NUMBERED
    has_points = any([amount["comma"] is None for amount in amounts])
    has_commas = any([amount["point"] is None for amount in amounts])
    if has_points != has_commas and column["rank"] != NUMBERED:
        column["decimal_mark"] = "point" if has_points else "comma"
    is_stray = heading == "" and column["fill_ratio"] < 0.5
    if is_stray or (column["rank"] == PLAIN and is_identifier(heading, column["position"], cells)):
        column["rank"] = IDENTIFIER
    return column


def infer_columns(
    body: list[Row], headings: list[str], width: int, codes: list[str]
) -> list[Column]:
    """`codes` are the missing-value codes that the file declares."""
    columns: list[Column] = []
    for position, name in enumerate(deduplicate_names(headings, width)):
        column, heading = create_column(name, position), "".join(headings[position : position + 1])
        column["options"]["missing"] = codes
        columns.append(infer_column(body, column, heading if len(headings) > 0 else None))
    if PREDICTION in headings[1:] and RESIDUAL in headings[2:]:  # as the page saves them
        for column, left, heading in zip(columns[1:], headings, headings[1:]):
            if heading in (PREDICTION, RESIDUAL, f"log({left})"):
                column["rank"] = max(column["rank"], IDENTIFIER)
    return columns


def configure_column(table: Table, column: Column, entries: list[ColumnChoice]) -> Column:
    """Return a new column that is `column` with the options in `entries` added."""
    configured = create_column(column["name"], column["position"])
    for option in COLUMN_OPTIONS:
        added = [entry["value"] for entry in entries if entry["option"] == option]
        configured["options"][option] = column["options"][option] + added
    body = [row for row in table["rows"] if row["role"] == "data"]
    return infer_column(body, configured, column["name"])


def apply_column_choices(table: Table, entries: list[ColumnChoice]) -> None:
    for position, column in enumerate(table["columns"]):
        matches = [entry for entry in entries if entry["position"] == position]
        if len(matches) > 0:
            table["columns"][position] = configure_column(table, column, matches)


def list_usable_columns(table: Table) -> list[Column]:
    """Return the columns that can be x or y."""
    return [column for column in table["columns"] if column["rank"] < UNUSABLE]


def list_preferred_columns(table: Table) -> list[Column]:
    """Return the columns of the lowest ranks that yield at least two, date columns first."""
    preferred: list[Column] = []
    for rank in range(UNUSABLE):
        if len(preferred) < 2:
            preferred = [column for column in table["columns"] if column["rank"] <= rank]
    if table["machine_written"]:  # the page saves x first
        return preferred
    dates = [column for column in preferred if column["kind"] == "date"]
    return dates + [column for column in preferred if column["kind"] != "date"]


def normalize_name(name: str) -> str:
    """Normalize case, whitespace, Unicode composition and a leading "#", for comparison."""
    return WHITE_SPACE.sub(" ", normalize("NFC", name).lower()).lstrip("# ").rstrip(" ")
