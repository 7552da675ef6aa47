"""Formats every number that the product prints."""

import math

from regression_lab.widgets.i18n import add_thousands_separators, translate


def compute_magnitude(value: float) -> int:
    """Return the decimal exponent of the leading digit of `value`, or 0 for 0."""
    return 0 if value == 0 else math.floor(math.log10(abs(value)))


def format_fixed(value: float, decimals: int) -> str:
    """Format as CPython's f"{value:.2f}", but never "-0.00", and with an exponent from 1e15."""
    abs_value = abs(value)
    if not abs_value < 1e15:
        return format_scientific(value, 4)
    # JavaScript rounds an exact tie up; Python rounds it to the even digit.
    if (abs_value * 2 ** (decimals + 1)) % 2 == 1:
        floored = math.floor(abs_value * 10**decimals)
        if floored % 2 == 0:
            abs_value = floored / 10**decimals
    text = ("{:." + str(decimals) + "f}").format(abs_value)
    return "-" + text if value < 0 and float(text) != 0 else text


def trim_zeros(text: str) -> str:
    return text.rstrip("0").rstrip(".") if "." in text else text


def format_scientific(value: float, digits: int) -> str:
    if not abs(value) < 1e300:
        return translate("too large")
    if abs(value) < 1e-300:
        return "0"
    exponent = compute_magnitude(value)
    mantissa = trim_zeros(format_fixed(value / 10.0**exponent, digits - 1))
    if abs(float(mantissa)) == 10:
        mantissa, exponent = mantissa[:-1], exponent + 1
    return mantissa if exponent == 0 else f"{mantissa}e{exponent}"


def format_significant(value: float, digits: int) -> str:
    """Format `value` to `digits` digits, keeping all integer digits and no trailing zeros."""
    if not 1e-4 <= abs(value) < 1e15:
        return format_scientific(value, digits)
    return trim_zeros(format_fixed(value, max(0, digits - 1 - compute_magnitude(value))))


def format_stable(value: float, scale: float, digits: int) -> str:
    """Format `value` with a decimal count set by `scale`, which is constant during a drag."""
    decimals = count_stable_decimals(scale, digits)
    if decimals > 8:
        return format_scientific(0 if abs(value) < abs(scale) * 1e-9 else value, digits + 1)
    return format_fixed(value, decimals)


def count_stable_decimals(scale: float, digits: int) -> int:
    decimals = digits - 1 - compute_magnitude(scale)
    if decimals > 8:  # scientific notation, which shows one more digit
        return decimals + 1
    return 0 if abs(scale) >= 1e6 else max(2, decimals)


def format_exact(value: float) -> str:
    """Format `value` so that it round-trips, for URLs and generated code."""
    if value == 0:
        return "0"
    if 1e-4 <= abs(value) < 1e15:
        return str(float(value)).removesuffix(".0")
    for pattern in ["{:.14e}", "{:.15e}", "{:.16e}"]:
        text = pattern.format(value)
        if float(text) == value:
            break
    mantissa, exponent = text.split("e")
    return f"{trim_zeros(mantissa)}e{int(exponent)}"


def format_grouped(count: float) -> str:
    """Format `count` as an integer with thousands separators: 100,000."""
    return ("-" if count <= -0.5 else "") + add_thousands_separators(format_fixed(abs(count), 0))


def typeset_number(text: str) -> str:
    """Give the number in `text` a real minus sign, and thousands separators from 10,000.

    A year thus has none. Readouts, inputs and code do not use this, because they are parsed.
    """
    whole, point, fraction = text.removeprefix("-").partition(".")
    grouped = add_thousands_separators(whole) if len(whole) > 4 else whole
    return ("−" if text.startswith("-") else "") + grouped + point + fraction


def format_signed_term(text: str) -> str:
    """Format the number in `text` as the next term of a sum: "+ 3.5" or "− 3.5"."""
    return "− " + text[1:] if text.startswith("-") or text.startswith("−") else "+ " + text


def format_p_value(p: float) -> str:
    """Format `p`, never as 0 and never rounded up to 0.05."""
    if p < 0.0001:
        return "< 0.0001"
    return format_fixed(min(p, 0.0499) if p < 0.05 else p, 4)
