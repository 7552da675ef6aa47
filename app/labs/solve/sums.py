"""A small table's least-squares line in exact decimals. Only a final division is rounded."""

from regression_lab.app.labs.solve.decimals import (
    compute_dot_product,
    convert_to_decimal,
    divide_decimals,
    multiply_decimals,
    subtract_decimals,
    sum_decimals,
)
from regression_lab.app.labs.solve.types import Decimal, ExactColumn, ExactSums
from regression_lab.app.stats.types import Vector

SIGNIFICANT_DIGITS = 5
MEAN_SIGNIFICANT_DIGITS = 20  # with 4, 5 or 8 rows, every mean terminates within this


def summarise_column(numbers: Vector) -> ExactColumn:
    values = [convert_to_decimal(number) for number in numbers]
    total = sum_decimals(values)
    mean = divide_decimals(total, convert_to_decimal(len(values)), MEAN_SIGNIFICANT_DIGITS)
    deviations = [subtract_decimals(value, mean) for value in values]
    return {"values": values, "total": total, "mean": mean, "deviations": deviations}


def compute_exact_sums(xs: Vector, ys: Vector) -> ExactSums:
    x, y = summarise_column(xs), summarise_column(ys)
    return {
        "n": convert_to_decimal(len(xs)),
        "x": x,
        "y": y,
        "sxx": compute_dot_product(x["deviations"], x["deviations"]),
        "sxy": compute_dot_product(x["deviations"], y["deviations"]),
    }


def has_line(sums: ExactSums) -> bool:
    return sums["sxx"]["sign"] > 0


def compute_determinant(sums: ExactSums) -> Decimal:
    return multiply_decimals(sums["n"], sums["sxx"])


def compute_exact_slope(sums: ExactSums) -> Decimal:
    return divide_decimals(sums["sxy"], sums["sxx"], SIGNIFICANT_DIGITS)


def compute_prediction_numerator(sums: ExactSums, x: float) -> Decimal:
    x_deviation = subtract_decimals(convert_to_decimal(x), sums["x"]["mean"])
    return sum_decimals(
        [
            multiply_decimals(sums["y"]["mean"], sums["sxx"]),
            multiply_decimals(sums["sxy"], x_deviation),
        ]
    )


def compute_exact_prediction(sums: ExactSums, x: float) -> Decimal:
    return divide_decimals(compute_prediction_numerator(sums, x), sums["sxx"], SIGNIFICANT_DIGITS)
