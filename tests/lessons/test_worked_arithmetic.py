"""The first six lessons open with their data, and their worked solutions hold digit for digit."""

import re
from decimal import Decimal
from functools import cache

import numpy as np
import pytest

from regression_lab.app.labs import LABS
from regression_lab.app.labs.common.teaching_dataset import build_custom_dataset
from regression_lab.widgets.lesson.records import to_plain_text
from support.editions import SHAPES, generate_dataset

TABLE_LABS = ["fit", "outliers", "r2"]
SUBJECTS = dict.fromkeys(TABLE_LABS, "8 imaginary students") | {
    "diabetes": "442 people with diabetes",
    "features": "442 people with diabetes",
    "solve": "4 imaginary houses",
}
EDITIONS = [(key, name) for key in TABLE_LABS for name in [*SHAPES, "no trend"]]
NUMBER = r"\(?−?\d[\d,]*(?:\.\d+)?(?:e-?\d+)?\)?"
EQUATION = re.compile(rf"({NUMBER}(?: [−+×÷] {NUMBER})+) (=|≈|is about) ({NUMBER})")
ASCII_OPERATORS = str.maketrans("−×÷", "-*/", ",")


@cache
def build_tasks(key, table=None):
    return (LABS[key](generate_dataset(table)) if table else LABS[key]()).get_lesson().tasks


def evaluate_exactly(text):
    code = re.sub(r"\d[\d.]*(?:e-?\d+)?", r"Decimal('\g<0>')", text.translate(ASCII_OPERATORS))
    return eval(code, {"Decimal": Decimal})


@pytest.mark.parametrize("key", SUBJECTS)
def test_a_lesson_first_says_who_was_measured(key):
    assert SUBJECTS[key] in to_plain_text(build_tasks(key)[0].introduction)


@pytest.mark.parametrize(("key", "table"), EDITIONS)
def test_an_edition_first_names_its_columns(key, table):
    row_count = len(generate_dataset(table)["xs"])
    opening = to_plain_text(build_tasks(key, table)[0].introduction)
    assert opening.startswith(f"This table gives dose and effect for {row_count:,} cases.")


def test_the_opening_survives_a_first_task_that_the_table_rules_out():
    rng = np.random.default_rng(0)
    xs = rng.uniform(0, 10, 300)
    dataset = build_custom_dataset("a", "b", xs.tolist(), (xs + rng.normal(0, 20, 300)).tolist())
    first = LABS["r2"](dataset).get_lesson().tasks[0]
    assert first.name == "top"
    assert to_plain_text(first.introduction).startswith("This table gives a and b for 300 cases.")


@pytest.mark.parametrize(("key", "table"), [*((key, None) for key in SUBJECTS), *EDITIONS])
def test_each_printed_calculation_works_out_by_hand(key, table):
    answers = [task.answer for task in build_tasks(key, table) if task.answer]
    steps = [to_plain_text(step) for answer in answers for step in answer.worked_steps]
    equations = EQUATION.findall("\n".join(steps))
    assert equations or table == "no trend"
    for expression, relation, result in equations:
        actual, expected = evaluate_exactly(expression), evaluate_exactly(result)
        assert (actual if relation == "=" else actual.quantize(expected)) == expected, expression
    assert all(answer.mistakes for answer in answers) or table
