"""Every skill's questions are correct, well posed and varied. `skill_oracles` solves them."""

import json
import re
from collections import Counter
from functools import cache

import numpy as np
import pytest
import sklearn

from regression_lab.app.labs import CHAPTERS, LABS
from regression_lab.app.locale.language import use_language
from regression_lab.app.locale.reading import load_language
from regression_lab.app.practice.checking import check_answer
from regression_lab.app.practice.plot import declare_question_plot
from regression_lab.app.practice.registry import (
    MAX_SEED,
    SKILLS,
    SKILLS_BY_CHAPTER,
    generate_question,
)
from support.skill_oracles import (
    NUMBER,
    ORACLES,
    PrintedQuestion,
    assert_summary_matches,
    parse_number,
)

QUICK_SEED_COUNT = 60
FULL_SEED_COUNT = 1000
OPERAND = rf"(?:[(√]*{NUMBER}\)*)"
CALCULATION = re.compile(rf"({OPERAND}(?: [+−×÷] {OPERAND})+|√{NUMBER}) ([=≈]) ({NUMBER})")
DEGENERATE_TEXT = re.compile(r"[{}]|\b(nan|inf|None)\b|−0(?![.\d])|[+−] [−-]|\d\.\d{5}|  |[+−] 0x")


@cache
def generate_questions(name, seed_count):
    return [generate_question(name, seed) for seed in range(seed_count)]


def list_texts(question):
    cells = [cell for table in question["tables"] for row in table["rows"] for cell in row]
    feedback = [wrong_answer["feedback"] for wrong_answer in question["wrong_answers"]]
    return [
        *(question[key] for key in ("context", "prompt", "answer_text")),
        *question["options"],
        *question["solution"],
        *feedback,
        *cells,
    ]


def assert_answer_matches_oracle(name, question):
    printed = PrintedQuestion(question)
    expected = ORACLES[name](printed)
    if question["kind"] == "choice":
        assert np.flatnonzero(expected).tolist() == [question["answer"]]
    else:
        np.testing.assert_allclose(question["answer"], expected, rtol=1e-9, atol=1e-9)
    if name == "regression-output":
        assert_summary_matches(printed, question["parameters"])


def assert_mistakes_are_named(question):
    assert check_answer(question, question["answer"]) == {"status": "correct", "feedback": ""}
    assert len(question["wrong_answers"]) >= 2
    for wrong_answer in question["wrong_answers"]:
        expected = {"status": "wrong", "feedback": wrong_answer["feedback"]}
        assert check_answer(question, wrong_answer["answer"]) == expected
    if question["kind"] == "number":
        assert check_answer(question, question["answer_text"])["status"] == "correct"
        assert question["answer_text"] in " ".join(question["solution"]) or any(
            abs(parse_number(number) - question["answer"]) < question["tolerance"] / 2
            for number in re.findall(NUMBER, question["solution"][-1])
        )
        distances = [
            abs(wrong["answer"] - question["answer"]) for wrong in question["wrong_answers"]
        ]
        assert min(distances) > 2 * question["tolerance"]
    if question["kind"] == "drag":
        assert check_answer(question, question["start"])["status"] == "wrong"
    assert len(set(question["options"])) == len(question["options"])


def assert_working_is_correct(question):
    for step in question["solution"]:
        for expression, sign, result in CALCULATION.findall(step):
            source = re.sub(r"√([\d.]+|\(.+\))", r"(\1)**0.5", expression)
            source = source.translate(str.maketrans("−×÷", "-*/", ","))
            value = eval(source)
            decimals = len(result.partition(".")[2])
            tolerance = 1e-9 if sign == "=" else 0.501 * 10 ** -max(decimals, 2)
            assert abs(value - parse_number(result)) <= tolerance, step


def assert_figure_is_drawable(figure, layer_names):
    assert figure["marks"].keys() <= layer_names
    for mark in figure["marks"].values():
        for axis_name in "xy":
            axis = figure[axis_name]
            assert len(axis["ticks"]) >= 3
            assert all(axis["low"] < value < axis["high"] for value in mark.get(axis_name, []))


def assert_skill_is_correct(name, seed_count):
    layer_names = {layer.name for layer in declare_question_plot().layers}
    for seed, question in enumerate(generate_questions(name, seed_count)):
        try:
            with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
                assert_answer_matches_oracle(name, question)
            assert_mistakes_are_named(question)
            assert_working_is_correct(question)
            assert all(list_texts(question))
            assert [text for text in list_texts(question) if DEGENERATE_TEXT.search(text)] == []
            assert min(question["parameters"].get("y", [1])) > 0
            for figure in filter(None, [question["figure"], question.get("solution_figure")]):
                assert_figure_is_drawable(figure, layer_names)
        except AssertionError as error:
            error.add_note(f"regression-lab questions --skill {name} --seed {seed}")
            raise


@pytest.mark.parametrize("name", ORACLES)
def test_questions_are_correct(name):
    assert_skill_is_correct(name, QUICK_SEED_COUNT)


@pytest.mark.slow
@pytest.mark.parametrize("name", ORACLES)
def test_a_thousand_questions_are_correct_and_varied(name):
    assert_skill_is_correct(name, FULL_SEED_COUNT)
    questions = generate_questions(name, FULL_SEED_COUNT)
    assert len({json.dumps(question) for question in questions}) > 0.7 * FULL_SEED_COUNT
    # No fixed response, and neither the longest nor the shortest option, succeeds often.
    # Lengths within 3 characters look equal.
    answers = Counter(str(question["answer"]) for question in questions)
    assert max(answers.values()) < 0.35 * FULL_SEED_COUNT
    lengths = [
        (question["answer"], np.array([*map(len, question["options"])])) for question in questions
    ]
    for select_length in (min, max):
        scores = [
            np.average(
                np.arange(len(sizes)) == answer, weights=abs(sizes - select_length(sizes)) <= 3
            )
            for answer, sizes in lengths
            if len(sizes)
        ]
        assert sum(scores) <= 0.45 * len(scores)


@pytest.mark.parametrize("name", ORACLES)
def test_a_skill_uses_several_scenarios(name):
    questions = generate_questions(name, QUICK_SEED_COUNT)
    assert len({question["context"].split(" recorded")[0] for question in questions}) >= 4


def test_every_skill_but_the_code_skills_has_an_oracle():
    assert {name for name in SKILLS if generate_question(name, 0)["kind"] != "code"} == {*ORACLES}
    assert len(ORACLES) >= 24


def test_skills_follow_the_chapters_and_link_to_existing_tasks():
    assert list(SKILLS_BY_CHAPTER) == list(CHAPTERS)
    tasks = {key: [task.name for task in lab().get_lesson().tasks] for key, lab in LABS.items()}
    assert [
        name for name, skill in SKILLS.items() if skill["task"] not in tasks[skill["lab"]]
    ] == []


def test_a_question_depends_only_on_its_skill_and_seed():
    def generate_numbers():
        questions = [
            generate_question(name, seed) for name in SKILLS for seed in [*range(8), MAX_SEED]
        ]
        return [
            (
                question["parameters"],
                question["answer"],
                [wrong["answer"] for wrong in question["wrong_answers"]],
            )
            for question in questions
        ]

    expected = generate_numbers()
    with use_language(load_language("bn")):
        assert generate_numbers() == expected
    assert generate_question("mse", 5)["parameters"] != generate_question("mae", 5)["parameters"]


def test_a_typed_number_is_parsed_and_checked_within_the_tolerance():
    question = generate_question("residual", 3)
    answer = question["answer"]
    statuses = {
        f"{answer + 0.01:.2f}": "correct",
        f"e = {answer}": "correct",
        f"{answer + 0.02:.2f}": "wrong",
        "": "invalid",
        "many": "invalid",
    }
    assert {text: check_answer(question, text)["status"] for text in statuses} == statuses
    assert "predicted minus actual" in check_answer(question, str(-answer))["feedback"]


@pytest.mark.parametrize("seed", range(6))
def test_a_dragged_line_is_accepted_up_to_a_quarter_above_the_lowest_mse(seed):
    question = generate_question("fit-by-eye", seed)
    xs, ys = np.array(question["parameters"]["x"]), np.array(question["parameters"]["y"])
    best_line = np.polyfit(xs, ys, 1)
    rng, verdicts = np.random.default_rng(seed), set()
    for turn, shift in rng.normal(size=(100, 2)) * [0.3, 1.5]:
        line = best_line + np.array([turn, shift - turn * xs.mean()])
        mse, lowest_mse = (np.mean((ys - np.polyval(item, xs)) ** 2) for item in (line, best_line))
        status = check_answer(question, line.tolist())["status"]
        assert (status == "correct") == (mse <= 1.25 * lowest_mse)
        verdicts.add(status)
    assert verdicts == {"correct", "wrong"}


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize(
    ("factor", "shift", "expected"),
    [
        (1, 20, "too high"),
        (1, -20, "too low"),
        (4, 0, "too steep"),
        (0.4, 0, "not steep enough"),
        (-1, 0, "wrong way"),
    ],
)
def test_a_wrong_line_is_told_how_to_move(seed, factor, shift, expected):
    question = {**generate_question("fit-by-eye", seed), "wrong_answers": []}
    (slope, intercept), mean_x = question["answer"], np.mean(question["parameters"]["x"])
    line = [factor * slope, intercept + shift + (1 - factor) * slope * mean_x]
    assert expected in check_answer(question, line)["feedback"]
