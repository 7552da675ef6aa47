"""Arithmetic that keeps a lesson's goals and sums consistent with the digits on screen."""

from decimal import Decimal

from regression_lab.widgets.number_format import typeset_number


def compute_goal_margin(decimals: int) -> float:
    """Return how far a value can be from a goal and still equal it, printed with `decimals`."""
    return 0.4999 * 10.0**-decimals


def subtract_printed(first: str, second: str) -> tuple[str, float]:
    """Return the subtraction of the smaller printed number from the larger, and its result."""
    smaller, larger = sorted([first, second], key=Decimal)
    operand = f"({typeset_number(smaller)})" if smaller.startswith("-") else typeset_number(smaller)
    return f"{typeset_number(larger)} − {operand}", float(Decimal(larger) - Decimal(smaller))
