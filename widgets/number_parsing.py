"""Parses numbers from text inputs and table cells."""

import re

from regression_lab.widgets.i18n import translate
from regression_lab.widgets.types import ParsedNumber

# Squares and products of larger numbers would overflow.
MAX_ABS_VALUE = 1e100

PLAIN_NUMBER = re.compile(r"-?[0-9]{1,15}(?:\.[0-9]+)?")
LETTERS_ONLY = re.compile(r"[A-Za-z ]*")
COULD_BE_THOUSANDS = re.compile(r"-?[1-9][0-9]{0,2}\.[0-9]{3}")
CURRENCY = r"(?:[A-Z]{0,2}\$|[£€¥₹৳₩₽₺₪₦₫₱฿]|USD|EUR|GBP|CHF|INR|Rs\.?|kr\.?|zł)"
# Excel's Accounting format: the sign stands outside the brackets, and a dash is zero.
BRACKETED = re.compile(r"(" + CURRENCY + r")? ?\((.+)\) ?(%|" + CURRENCY + r")?")
ACCOUNTING_ZERO = re.compile(CURRENCY + r" ?- ?\?*|- ?\?* ?" + CURRENCY)
PADDING = re.compile(r"[ \t]+")
FORMATTED_NUMBER = re.compile(
    r"([-+]?) ?(?:" + CURRENCY + r" ?)?([-+]?)([0-9.,](?:[0-9., ']*[0-9.,])?)([eE][-+]?[0-9]{1,3})?"
    r" ?(?:%|" + CURRENCY + r")?"
)
# The second grouping pattern is the Indian one: 12,34,567.
WITH_POINT = re.compile(
    r"(?:[0-9]+|[1-9][0-9]{0,2}(?:[, '][0-9]{3})+|[1-9][0-9]?(?:,[0-9]{2})+,[0-9]{3})"
    r"(?:\.[0-9]*)?|\.[0-9]+"
)
WITH_COMMA = re.compile(r"(?:[0-9]+|[1-9][0-9]{0,2}(?:[. '][0-9]{3})+)(?:,[0-9]+)?|,[0-9]+")
POINT_STYLE_SEPARATORS = re.compile(r"[, ']")
COMMA_STYLE_SEPARATORS = re.compile(r"[. ']")
NON_ASCII = re.compile(r"[^ -~]")
ASCII_EQUIVALENTS = {
    "\u2212": "-",
    "\u2013": "-",
    "\u00a0": " ",
    "\u202f": " ",
    "\u2009": " ",
    "\u2019": "'",
    "\u066b": ".",
    "\u066c": " ",
}
# The zero of Arabic, Persian, Devanagari, Bengali and Thai digits.
ZERO_CODE_POINTS = [0x660, 0x6F0, 0x966, 0x9E6, 0xE50]


def normalize_character(character: str) -> str:
    for zero in ZERO_CODE_POINTS:
        if zero <= ord(character) <= zero + 9:
            return str(ord(character) - zero)
    if "\uff01" <= character <= "\uff5e":  # ASCII at full width
        return chr(ord(character) - 0xFEE0)
    return ASCII_EQUIVALENTS.get(character, character)


def normalize_number_text(text: str) -> str:
    """Replace the digits and punctuation of other scripts in `text` with ASCII."""
    if NON_ASCII.search(text) is None:
        return text
    return "".join([normalize_character(character) for character in text])


def parse_number(text: str) -> ParsedNumber:
    """Parse `text`, allowing a sign, currency, percent and thousands separators. "45%" is 45."""
    if PLAIN_NUMBER.fullmatch(text) is not None:  # fast path for nearly every cell
        comma_is_valid = "." not in text or COULD_BE_THOUSANDS.fullmatch(text) is not None
        return {
            "point": float(text),
            "comma": float(text.replace(".", "")) if comma_is_valid else None,
        }
    parsed: ParsedNumber = {"point": None, "comma": None}
    if len(text) > 60 or LETTERS_ONLY.fullmatch(text) is not None:
        return parsed
    text = PADDING.sub(" ", normalize_number_text(text)).strip(" ")
    if ACCOUNTING_ZERO.fullmatch(text) is not None:
        return {"point": 0.0, "comma": 0.0}
    match = BRACKETED.fullmatch(text)
    if match is not None:
        text = "-" + (match[1] or "") + match[2].strip(" ") + (match[3] or "")
    match = FORMATTED_NUMBER.fullmatch(text)
    if match is None or (match[1] != "" and match[2] != ""):
        return parsed
    sign, digits, exponent = match[1] + match[2], match[3], match[4] or ""
    if WITH_POINT.fullmatch(digits) is not None:
        parsed["point"] = float(sign + POINT_STYLE_SEPARATORS.sub("", digits) + exponent)
    if WITH_COMMA.fullmatch(digits) is not None:
        parsed["comma"] = float(
            sign + COMMA_STYLE_SEPARATORS.sub("", digits).replace(",", ".") + exponent
        )
    # Before an exponent, a separator is a decimal mark, never a thousands separator.
    if exponent != "" and "," in digits:
        parsed["point"] = None
    if exponent != "" and "." in digits:
        parsed["comma"] = None
    return parsed


def parse_number_input(text: str, is_integer: bool) -> float | str:
    """Return the number in `text`, or a translated error message."""
    parsed = parse_number(text)
    point, comma = parsed["point"], parsed["comma"]
    if point is not None and comma is not None and "," in text and not is_integer:
        return translate("“{text}” could mean two numbers. Type it with no comma.", {"text": text})
    value = comma if point is None else point
    if value is None:
        return translate("“{text}” is not a number.", {"text": text})
    return (
        value
        if abs(value) <= MAX_ABS_VALUE
        else translate("“{text}” is too large.", {"text": text})
    )
