"""Parsing and classification of a single cell."""

import re

from regression_lab.app.tables.dates import parse_date
from regression_lab.app.tables.keywords import MISSING
from regression_lab.app.tables.types import Amount, Row
from regression_lab.widgets.number_parsing import CURRENCY, normalize_number_text, parse_number

REPLACEMENT_CHARACTER = "\ufffd"  # replaces a byte that could not be decoded
DIGIT = re.compile(r"[0-9]")
BARE_NUMBER = re.compile(r"-?[0-9]{1,40}(?:\.[0-9]+)?")
SIGN = re.compile(CURRENCY + r"|%")
NUMBER = r"([-+−]?[0-9.,](?:[0-9., '\u00a0\u202f]*[0-9])?(?:[eE][-+]?[0-9]+)?)"
LETTER = r"[A-Za-z°µ\u00c0-\u00d6\u00d8-\u1fff\u2100-\u214f\u3040-\ud7ff]"
WORD = LETTER + r"(?:" + LETTER + r"|[./²³]){0,11}"
SUFFIX = r"((?:[$£€]?/)?" + WORD + r"(?:[23]| " + WORD + r")?|/-|\")"
UNIT_AFTER = re.compile(r"(?:" + CURRENCY + r" ?)?" + NUMBER + r"[ \u00a0\u202f]?" + SUFFIX)
UNIT_BEFORE = re.compile(r"(-?)(" + WORD + r"[ \u00a0]|Tk\.?|Rp\.?|RM|R)" + NUMBER)
SCORE = re.compile(NUMBER + r" ?(?:/|out of) ?([0-9]+)(?:[.,]0+)?")
CLOCK = re.compile(r"[0-9]{1,3}(?::[0-9]{2}){1,2}(?:[.,][0-9]+)?(?: ?[AaPp][Mm])?")
LAST_DIGITS = re.compile(r"[.,]([0-9]+)(?:[eE]([-+]?[0-9]+))?(?![0-9.,])")


def get_cell(row: Row, position: int) -> str:
    return row["cells"][position] if position < len(row["cells"]) else ""


def list_distinct(cells: list[str]) -> list[str]:
    return list({":" + cell: cell for cell in cells}.values())


def find_most_common(items: list[str]) -> str:
    """Return the most frequent item. In a tie, the last one wins."""
    counts: dict[str, int] = {}
    most_common = ""
    for item in items:
        counts[":" + item] = counts.get(":" + item, 0) + 1
        if counts[":" + item] >= counts.get(":" + most_common, 0):
            most_common = item
    return most_common


def is_missing(cell: str) -> bool:
    return MISSING.fullmatch(cell.lower()) is not None


def is_number(cell: str) -> bool:
    if BARE_NUMBER.fullmatch(cell) is not None:
        return True
    parsed = parse_number(cell)
    return parsed["point"] is not None or parsed["comma"] is not None


def _build_amount(number: str, unit: str) -> Amount | None:
    parsed = parse_number(number)
    if parsed["point"] is None and parsed["comma"] is None:
        return None
    return {"point": parsed["point"], "comma": parsed["comma"], "unit": unit}


def read_amount(cell: str) -> Amount | None:
    """Parse a number with an optional unit. A prefix word is returned as a unit ending in " "."""
    parsed = _build_amount(cell, "")
    if parsed is not None:
        sign = SIGN.search(cell)
        parsed["unit"] = "" if sign is None else sign[0]
        return parsed
    if len(cell) > 40 or DIGIT.search(cell) is None:
        return None
    match = SCORE.fullmatch(cell)
    if match is not None:
        return _build_amount(match[1], "/" + match[2])
    match = UNIT_AFTER.fullmatch(cell)
    if match is not None:
        unit = match[2].rstrip(".")
        return _build_amount(match[1], unit if len(unit) <= 2 else unit.lower().rstrip("s"))
    match = UNIT_BEFORE.fullmatch(cell)
    if match is None:
        return None
    return _build_amount(match[1] + match[3], match[2].rstrip(". \u00a0") + " ")


def is_date_cell(cell: str) -> bool:
    return parse_date(cell, "dmy") is not None or parse_date(cell, "mdy") is not None


def classify_cell(cell: str) -> str:
    """Return "number", "date", "clock", "unit" or "word <prefix>"; "" for text or no value."""
    if is_number(cell):
        return "number"
    if DIGIT.search(cell) is None:
        return ""
    if is_date_cell(cell):
        return "date"
    if CLOCK.fullmatch(cell) is not None:
        return "clock"
    parsed = read_amount(cell.replace(REPLACEMENT_CHARACTER, "$"))
    if parsed is None:
        return ""
    return "word " + parsed["unit"] if parsed["unit"].endswith(" ") else "unit"


def is_text(cell: str) -> bool:
    return not is_missing(cell) and not is_number(cell)


def count_numbers(cells: list[str]) -> int:
    return len([cell for cell in cells if is_number(cell)])


def compute_precision(cell: str, value: float) -> float:
    """Return the unit of the last digit: 0.01 for "4.80", and 1 for "1,234" read as 1234."""
    match = LAST_DIGITS.search(normalize_number_text(cell))
    if match is None or (len(match[1]) == 3 and abs(value) >= 1000 and value % 1 == 0):
        return 1
    return float(10.0 ** max(-200, min(200, float(match[2] or "0") - len(match[1]))))
