import random

import pytest

from regression_lab.widgets.axes import build_axis_around
from regression_lab.widgets.number_format import (
    format_exact,
    format_fixed,
    format_grouped,
    format_scientific,
    format_significant,
    typeset_number,
)
from regression_lab.widgets.number_parsing import parse_number_input


def test_format_fixed_rounds_as_python_does():
    rng = random.Random(0)
    for _ in range(3000):
        value = rng.choice([rng.uniform(1, 1e6), rng.randrange(64, 9999) / 64])
        decimals = rng.randrange(6)
        assert format_fixed(value, decimals) == f"{value:.{decimals}f}"
        assert format_fixed(-value, decimals) == f"{-value:.{decimals}f}"


def test_format_exact_round_trips():
    rng = random.Random(1)
    for _ in range(3000):
        value = rng.uniform(-1, 1) * 10 ** rng.randrange(-90, 90)
        assert float(format_exact(value)) == value == parse_number_input(format_exact(value), False)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (format_fixed(-0.0001, 2), "0.00"),
        (format_fixed(float("inf"), 2), "too large"),
        (format_fixed(float("nan"), 2), "too large"),
        (format_significant(-10199999965.0, 4), "-10199999965"),
        (format_significant(6.000000000000001, 10), "6"),
        (format_significant(1.23456e-9, 3), "1.23e-9"),
        (format_scientific(-9.9999e20, 3), "-1e21"),
        (format_grouped(308220.7), "308,221"),
    ],
)
def test_edge_cases_are_formatted(text, expected):
    assert text == expected


@pytest.mark.parametrize(
    ("text", "value"),
    [("6,5", 6.5), (" −3 ", -3), ("1.234", 1.234), ("0,125", 0.125), ("1e-9", 1e-9), (".5", 0.5)],
)
def test_typed_numbers(text, value):
    assert parse_number_input(text, False) == value


@pytest.mark.parametrize(
    "text", ["", "NaN", "Infinity", "0x10", "1_0", "--1", "1e999", "1,234", "5x"]
)
def test_text_that_is_not_one_number_gets_a_message(text):
    assert f"“{text}”" in parse_number_input(text, False)


def test_a_count_may_have_thousands_marks():
    assert parse_number_input("100,000", True) == 100000


def test_axes_hold_their_data_and_have_distinct_labels():
    rng = random.Random(2)
    for _ in range(500):
        span = 10 ** rng.uniform(-12, 12)
        low = rng.choice([0, 1, -1, 1e3, -1e8]) * span
        values = [low, low + span * rng.choice([0, 1])]
        axis = build_axis_around(values, "")
        assert axis["low"] <= values[0] <= values[1] < axis["high"]
        assert 3 <= len(set(axis["labels"])) == len(axis["ticks"]) <= 10
        numbers = [float(label.replace("−", "-").replace(",", "")) for label in axis["labels"]]
        assert numbers == pytest.approx(axis["ticks"], rel=1e-13)


def test_the_data_fills_its_axis():
    rng = random.Random(3)
    for _ in range(500):
        span = 10 ** rng.uniform(-6, 6)
        low = rng.uniform(-3, 3) * span
        axis = build_axis_around([low, low + span], "")
        assert span / (axis["high"] - axis["low"]) > 0.74


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("630000000000", "630,000,000,000"),
        ("-12345.6789", "−12,345.6789"),
        ("2026", "2026"),
        ("-1.5e-12", "−1.5e-12"),
        ("12,345", "12,345"),
        ("too large", "too large"),
    ],
)
def test_typeset_number(text, expected):
    assert typeset_number(text) == expected
