"""Parses and checks the number that a student types as an answer."""

import math
import re

from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_grouped, format_significant, typeset_number
from regression_lab.widgets.number_parsing import (
    MAX_ABS_VALUE,
    normalize_number_text,
    parse_number_input,
)

NEAR_MISS_FACTOR = 5  # times the tolerance
MAX_ANSWER_LENGTH = 100
MAX_MISPLACED_DIGITS = 6

# The ranges hold the letters of most other scripts. They omit × and ÷.
LETTER = "A-Za-zµ\u00c0-\u00d6\u00d8-\u00f6\u00f8-\u1fff\u3001-\ud7a3"
DIGITS = r"(?:[0-9]+(?:[.,'][0-9]+| [0-9]{3})*|[.,][0-9]+)(?:[eE][-+]?[0-9]{1,3})?"
CURRENCY_SIGN = "$£€¥₹৳₩₽₺₪₦₫₱฿"
# Groups: leading words, sign, the same after a currency sign, digits, the rest.
LEADING_NUMBER = re.compile(
    r"((?:[" + LETTER + r"][" + LETTER + r"0-9^'.]*:? )*|Rs\.?|Tk\.?)[~≈]? ?([-+]?) ?"
    r"(?:[A-Z]{0,2}[" + CURRENCY_SIGN + r"] ?([-+]?))?(" + DIGITS + r")(.*)"
)
DENOMINATOR = re.compile(r"(?: ([0-9]{1,2}))? ?[/÷⁄] ?(" + DIGITS + r")(.*)")
POWER_OF_TEN = re.compile(r"( ?[xX×*·] ?10)? ?(?:\^|\*\*) ?\(?([-+]?[0-9]{1,3})\)?(.*)")
PERCENT_SIGN = re.compile(r" ?(?:%|[Pp]er ?cent|শতাংশ)(\.?| .*|।)")
FIRST_WORD = re.compile(r" ?([" + LETTER + r"]+)(.*)")
WORD_SEPARATOR = re.compile(r"[^A-Za-z\u0980-\u09ff]+")
# Only a power, as in kg/m2 or s^-1, may put a digit in a unit.
UNIT = re.compile(
    r"(?:["
    + LETTER
    + r"]\^?-?[23]|["
    + LETTER
    + r"]\^-1|["
    + LETTER
    + CURRENCY_SIGN
    + r"°/().,! ])*"
)
SUPERSCRIPT_RUN = re.compile("([⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+)")
SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
VULGAR_FRACTIONS = {"½": "1/2", "⅓": "1/3", "⅔": "2/3", "¼": "1/4", "¾": "3/4"}
SCALE_EXPONENTS = {
    "hundred": 2,
    "thousand": 3,
    "k": 3,
    "lakh": 5,
    "lac": 5,
    "million": 6,
    "mn": 6,
    "crore": 7,
    "billion": 9,
    "bn": 9,
    "trillion": 12,
    "tenth": -1,
    "hundredth": -2,
    "thousandth": -3,
    "millionth": -6,
    "শত": 2,
    "হাজার": 3,
    "লাখ": 5,
    "লক্ষ": 5,
    "মিলি\u09af\u09bcন": 6,
    "কোটি": 7,
    "বিলি\u09af\u09bcন": 9,
}
NEGATING_WORDS = ["minus", "negative", "মাইনাস", "ঋণাত্মক"]
# Words that would change the value, so they cannot be skipped as a name or a unit.
OPERATOR_WORDS = re.compile(
    "half|third|quarter|twice|double|dozen|squared|cubed|root|sqrt|log|ln|exp|pi|plus|not|or|than|"
    "over|under|least|most|percent|minus|negative|অর্ধেক|সা\u09a1\u09bcে|অথবা"
)


def normalize_answer_text(text: str) -> str:
    """Return the part of `text` after any "=", with ASCII digits, "^" powers and single spaces."""
    text = normalize_number_text(text).split("=")[-1]
    text = text.replace("\u09df", "\u09af\u09bc").replace("\u09dc", "\u09a1\u09bc")
    for character, fraction in VULGAR_FRACTIONS.items():
        text = text.replace(character, " " + fraction)
    pieces = SUPERSCRIPT_RUN.split(text)
    for index in range(1, len(pieces), 2):
        digits = ["0123456789-"[SUPERSCRIPTS.index(character)] for character in pieces[index]]
        pieces[index] = "^" + "".join(digits)
    return " ".join("".join(pieces).split())


def get_scale_exponent(word: str) -> int:
    """Return the power of ten that `word` names, or 0. "M" is a million, but "m" is a unit."""
    return 6 if word == "M" else SCALE_EXPONENTS.get(word.lower().removesuffix("s"), 0)


def read_exponent(suffix: str, is_percent: bool) -> tuple[int, str]:
    """Return the total power of ten of the scale words or % that start `suffix`, and the rest."""
    percent = PERCENT_SIGN.fullmatch(suffix)
    if percent is not None:
        return (0 if is_percent else -2), percent[1]
    word = FIRST_WORD.fullmatch(suffix.replace("।", ""))
    if word is None or get_scale_exponent(word[1]) == 0:
        return 0, suffix
    exponent, rest = read_exponent(word[2], is_percent)
    return exponent + get_scale_exponent(word[1]), rest


def has_operator_word(words: str) -> bool:
    return any(
        OPERATOR_WORDS.fullmatch(word) is not None
        or (len(word) > 2 and get_scale_exponent(word) != 0)
        for word in WORD_SEPARATOR.split(words.lower())
    )


def parse_answer(text: str, tolerance: float, is_percent: bool = False) -> float | str:
    """Return the value of all of `text`, or an error message.

    It can be "R² = 0.61", "3/4", "2.1 x 10^-3" or "48 thousand dollars". "75%" is 0.75, or 75 if
    `is_percent`.
    """
    error = translate("Type one number.")
    if len(text) > MAX_ANSWER_LENGTH:
        return error
    is_integer = tolerance >= 1 or tolerance == 0
    match = LEADING_NUMBER.fullmatch(normalize_answer_text(text))
    if match is None:
        return error
    words, sign = match[1].lower().split(), match[2] + (match[3] or "")
    if len(words) > 0 and words[-1] in NEGATING_WORDS:
        words, sign = words[:-1], sign + "-"
    value, suffix = parse_number_input(match[4], is_integer), match[5]
    if isinstance(value, str):
        return value
    fraction = DENOMINATOR.fullmatch(suffix)
    if fraction is not None:
        denominator = parse_number_input(fraction[2], is_integer)
        if isinstance(denominator, str) or abs(denominator) < 1 / MAX_ABS_VALUE:
            return error
        value = value + float(fraction[1]) / denominator if fraction[1] else value / denominator
        suffix = fraction[3]
    exponent = 0
    power = POWER_OF_TEN.fullmatch(suffix)
    if power is not None and (power[1] or (fraction is None and value == 10)):
        value, exponent, suffix = (value if power[1] else 1.0), int(power[2]), power[3]
    scale_exponent, unit = read_exponent(suffix, is_percent)
    exponent += scale_exponent
    if len(sign) > 1 or UNIT.fullmatch(unit) is None or has_operator_word(" ".join([*words, unit])):
        return error
    if abs(exponent) > 100:
        return error
    value = value * 10.0**exponent if exponent >= 0 else value / 10.0**-exponent
    if value > MAX_ABS_VALUE:
        return translate("“{text}” is too large.", {"text": text})
    return -value if sign == "-" else value


def is_within(value: float, target: float, tolerance: float) -> bool:
    """Compare with a margin for the rounding error of floats, as in 1.1 thousand."""
    return abs(value - target) <= tolerance * 1.000001 + abs(target) * 1e-15


def diagnose_scale(value: float, answer: float, tolerance: float) -> str:
    """Return feedback if `value` is `answer` times a power of ten, otherwise ""."""
    if value * answer <= 0:
        return ""
    exponent = round(math.log10(abs(value)) - math.log10(abs(answer)))
    if not 0 < abs(exponent) <= MAX_MISPLACED_DIGITS:
        return ""
    # With a wide tolerance, most values would match some power.
    if not is_within(value / 10.0**exponent, answer, min(tolerance, abs(answer) / 20)):
        return ""
    values = {"factor": format_grouped(10 ** abs(exponent))}
    if exponent > 0:
        return translate("That is {factor} times too large. Check the decimal point.", values)
    return translate("That is {factor} times too small. Check the decimal point.", values)


def diagnose_answer(value: float, answer: float, tolerance: float) -> str:
    """Return feedback that names a common error in the wrong `value`, or "" if none fits."""
    if is_within(-value, answer, tolerance):
        return translate("The size is right. Check the sign.")
    scale_feedback = diagnose_scale(value, answer, tolerance)
    if scale_feedback != "":
        return scale_feedback
    if abs(value - answer) <= NEAR_MISS_FACTOR * tolerance:
        return translate(
            "Close. It must be within {tolerance}.",
            {"tolerance": typeset_number(format_significant(tolerance, 3))},
        )
    if is_within(value * answer, 1, 0.01):
        return translate("That is 1 divided by the answer. Divide in the other order.")
    return ""


def check_answer(value: float, answer: float, tolerance: float, has_hint: bool = True) -> str:
    """Return "" if `value` is within `tolerance` of `answer`, otherwise feedback to show."""
    if is_within(value, answer, tolerance):
        return ""
    return diagnose_answer(value, answer, tolerance) or (
        translate("Not yet. The hint may help.") if has_hint else translate("Not yet. Try again.")
    )
