"""Exact decimal arithmetic. With floats, printed sums would differ from a calculator's."""

import math

from regression_lab.app.labs.solve.types import Decimal
from regression_lab.widgets.number_format import format_exact


def propagate_carries(columns: list[int], power: int) -> Decimal:
    """Return the decimal with digit sums `columns` (any integers), the first at 10 ** `power`."""
    digits: list[int] = []
    carry = index = 0
    while index < len(columns) or carry > 0 or carry < -1:
        column = carry + (columns[index] if index < len(columns) else 0)
        carry = math.floor(column / 10)
        digits.append(column - 10 * carry)
        index += 1
    if carry < 0:
        return negate_decimal(propagate_carries([-column for column in columns], power))
    low, high = 0, len(digits)
    while high > 0 and digits[high - 1] == 0:
        high -= 1
    if high == 0:
        return {"sign": 0, "digits": [], "power": 0}
    while digits[low] == 0:
        low += 1
    return {"sign": 1, "digits": digits[low:high], "power": power + low}


def convert_to_decimal(value: float) -> Decimal:
    """Convert the shortest decimal representation of `value`, not its exact binary value."""
    parts = format_exact(abs(value)).split("e")
    mantissa_parts = parts[0].split(".")
    power = (int(parts[1]) if len(parts) > 1 else 0) - (
        len(mantissa_parts[1]) if len(mantissa_parts) > 1 else 0
    )
    absolute_value = propagate_carries(
        [int(digit) for digit in reversed(list("".join(mantissa_parts)))], power
    )
    return negate_decimal(absolute_value) if value < 0 else absolute_value


def negate_decimal(value: Decimal) -> Decimal:
    return {"sign": 0 - value["sign"], "digits": value["digits"], "power": value["power"]}


def sum_decimals(values: list[Decimal]) -> Decimal:
    power = 0
    for value in values:
        power = min(power, value["power"])
    columns: list[int] = []
    for value in values:
        digits, shift = value["digits"], value["power"] - power
        while len(columns) < shift + len(digits):
            columns.append(0)
        for index in range(len(digits)):
            columns[shift + index] += value["sign"] * digits[index]
    return propagate_carries(columns, power)


def subtract_decimals(left: Decimal, right: Decimal) -> Decimal:
    return sum_decimals([left, negate_decimal(right)])


def multiply_decimals(left: Decimal, right: Decimal) -> Decimal:
    first, second, sign = left["digits"], right["digits"], left["sign"] * right["sign"]
    columns = [0 for _ in range(len(first) + len(second))]
    for index in range(len(first)):
        for other_index in range(len(second)):
            columns[index + other_index] += sign * first[index] * second[other_index]
    return propagate_carries(columns, left["power"] + right["power"])


def compute_dot_product(left: list[Decimal], right: list[Decimal]) -> Decimal:
    return sum_decimals([multiply_decimals(first, second) for first, second in zip(left, right)])


def get_leading_power(value: Decimal) -> int:
    return value["power"] + len(value["digits"]) - 1


def scale_absolute_value(value: Decimal, shift: int) -> Decimal:
    """Return abs(`value`) × 10 ** `shift`."""
    return {"sign": abs(value["sign"]), "digits": value["digits"], "power": value["power"] + shift}


def divide_decimals(dividend: Decimal, divisor: Decimal, significant_digits: int) -> Decimal:
    """Divide to `significant_digits`, or to the units digit if that is further. Round half up."""
    power = get_leading_power(dividend) - get_leading_power(divisor) + 1
    remainder = scale_absolute_value(dividend, 0)
    digits: list[int] = []
    while remainder["sign"] > 0 and (len(digits) < significant_digits or power > 0):
        power -= 1
        unit, digit = scale_absolute_value(divisor, power), 0
        difference = subtract_decimals(remainder, unit)
        while difference["sign"] >= 0:
            remainder, digit = difference, digit + 1
            difference = subtract_decimals(remainder, unit)
        if digit > 0 or len(digits) > 0:
            digits.insert(0, digit)
    doubled_remainder = sum_decimals([remainder, remainder])
    if subtract_decimals(doubled_remainder, scale_absolute_value(divisor, power))["sign"] >= 0:
        digits[0] += 1
    absolute_value = propagate_carries(digits, power)
    return absolute_value if dividend["sign"] == divisor["sign"] else negate_decimal(absolute_value)


def format_decimal(value: Decimal) -> str:
    """Format `value` with every digit, in scientific notation if it is below 1e-4."""
    if value["sign"] == 0:
        return "0"
    sign = "-" if value["sign"] < 0 else ""
    digits = "".join([str(digit) for digit in reversed(value["digits"])])
    leading_power = get_leading_power(value)
    if leading_power < -4:
        return f"{sign}{digits[0]}{'.' if len(digits) > 1 else ''}{digits[1:]}e{leading_power}"
    if value["power"] >= 0:
        return sign + digits + "0" * value["power"]
    if leading_power < 0:
        return sign + "0." + "0" * (-leading_power - 1) + digits
    return f"{sign}{digits[: leading_power + 1]}.{digits[leading_power + 1 :]}"


def convert_to_float(value: Decimal) -> float:
    return float(format_decimal(value))
