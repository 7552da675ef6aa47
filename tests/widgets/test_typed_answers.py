import random

import pytest

from regression_lab.widgets.lesson.answers import check_answer, parse_answer


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("12", 12),
        ("12 marks", 12),
        ("12marks.", 12),
        ("about 12", 12),
        ("≈12", 12),
        ("R2 = 0,61", 0.61),
        ("−3.5 marks per hour", -3.5),
        ("$35", 35),
        ("১২ নম্বর", 12),
        ("প্রায় ১২টি।", 12),
        ("−০.৬১", -0.61),
        ("৪৮.৫বছর", 48.5),
        ("1e-3", 0.001),
        ("75%", 0.75),
        ("0.42 per cent", 0.0042),
        ("৭৫ শতাংশ", 0.75),
        ("3/4", 0.75),
        ("-3 / 4 marks", -0.75),
        ("1 1/2", 1.5),
        ("2½", 2.5),
        ("2.1 x 10^-3", 0.0021),
        ("2.1×10⁻³ mm", 0.0021),
        ("2.1*10**(-3)", 0.0021),
        ("10^3", 1000),
        ("48000 million", 48e9),
        ("$48k", 48000),
        ("2 hundred thousand dollars", 200000),
        ("৪৮ হাজার টাকা", 48000),
        ("48 000", 48000),
        ("48000 m", 48000),
        ("minus 12", -12),
        ("The MSE is 12.", 12),
        ("R² is 0.61", 0.61),
        ("26.4 kg/m²", 26.4),
        ("26.4 kg/m2", 26.4),
        ("18 °C", 18),
        ("12 marks/hour", 12),
    ],
)
def test_the_number_is_found(text, value):
    assert parse_answer(text, 0.1) == pytest.approx(value, rel=1e-15)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "twelve",
        "12 or 13",
        "2 × 6",
        "12 + 1",
        "12-13",
        "12²",
        "12 squared",
        "half of 12",
        "not 12",
        "< 12",
        "more than 12",
        "sqrt 12",
        "12 and a half",
        "1/0",
        "1/2/3",
        "12%%",
        "1.2.3",
        "minus -12",
        "12 per thousand",
        "1 x 10^999",
        "9" * 200,
    ],
)
def test_without_one_number_there_is_a_message(text):
    assert isinstance(parse_answer(text, 0.1), str)


@pytest.mark.parametrize(
    ("value", "expected"),
    [
        (12.1, ""),
        (-12, "Check the sign"),
        (12.3, "within 0.1"),
        (20, "Not yet"),
        (1200, "100 times too large"),
        (1.2, "10 times too small"),
        (1 / 12, "other order"),
    ],
)
def test_a_near_miss_gets_specific_feedback(value, expected):
    feedback = check_answer(value, 12, 0.1)
    assert expected in feedback and bool(feedback) == bool(expected)


def test_a_percent_sign_is_the_unit_of_a_percentage():
    assert [parse_answer(text, 1, True) for text in ("75%", "75", "75 percent")] == [75, 75, 75]


def test_every_notation_of_a_number_is_correct():
    rng = random.Random(0)
    for _ in range(300):
        digits, exponent = rng.randint(-999, 999), rng.randint(-8, 8)
        value = float(f"{digits}e{exponent}")
        for text in (
            f"{digits} x 10^{exponent}",
            f"{digits}e{exponent + 2}%",
            f"{digits}e{exponent - 6} million",
            f"{digits * 7}e{exponent}/7 marks",
        ):
            assert check_answer(parse_answer(text, 0), value, 0) == "", text


def test_no_text_raises():
    rng = random.Random(0)
    pieces = [*"0123456789.,-+/^%e x=²½$", "10^", "e999", "e-999", " million", "k", "হাজার"]
    for _ in range(3000):
        value = parse_answer("".join(rng.choices(pieces, k=rng.randint(1, 8))), 0.1)
        assert value != "" and (
            isinstance(value, str) or isinstance(check_answer(value, 12, 0.1), str)
        )
