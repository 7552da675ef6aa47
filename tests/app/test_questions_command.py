"""`regression-lab questions`"""

import json

import numpy as np
import pytest
from sklearn import metrics

from regression_lab.app.cli import main
from regression_lab.app.practice.registry import MAX_SEED, SKILLS, generate_question
from regression_lab.app.reports.text_plot import COLUMN_COUNT, ROW_COUNT, format_plot
from regression_lab.widgets.axes import build_axis
from regression_lab.widgets.marks import build_plot, build_points, build_segment

DOCUMENTED_KEYS = {
    "skill",
    "seed",
    "kind",
    "text",
    "parameters",
    "answer",
    "tolerance",
    "wrong_answers",
}


@pytest.fixture
def run_questions(capsys):
    def run_command(*options):
        assert main(["questions", *map(str, options)]) == 0
        return capsys.readouterr().out

    return run_command


def test_json_has_every_skill_for_each_seed(run_questions):
    records = json.loads(run_questions("--json", "--seed", 7, "--count", 2))
    assert [(record["skill"], record["seed"]) for record in records] == [
        (name, seed) for name in SKILLS for seed in (7, 8)
    ]
    assert all(record.keys() >= DOCUMENTED_KEYS for record in records)
    assert {record["kind"] for record in records} >= {"number", "choice", "drag"}


@pytest.mark.parametrize(
    ("name", "compute_score"),
    [
        ("residual", lambda actual, predicted: (actual - predicted).item()),
        ("mse", metrics.mean_squared_error),
        ("r2", metrics.r2_score),
    ],
)
def test_the_documented_parameters_give_the_answer(run_questions, name, compute_score):
    for record in json.loads(run_questions("--json", "--skill", name, "--count", 10)):
        parameters = record["parameters"]
        predicted = parameters["slope"] * np.array(parameters["x"]) + parameters["intercept"]
        assert record["answer"] == pytest.approx(compute_score(parameters["y"], predicted))


def test_the_parameters_of_the_slope_give_the_answer(run_questions):
    for record in json.loads(
        run_questions("--json", "--skill", "least-squares-slope", "--count", 10)
    ):
        xs, ys = record["parameters"]["x"], record["parameters"]["y"]
        assert record["answer"] == pytest.approx(np.polyfit(xs, ys, 1)[0])


def test_the_sheet_keeps_every_solution_after_the_questions(run_questions):
    sheet, key = run_questions("--count", 3).split("Answer key\n")
    for name in SKILLS:
        for seed in (1, 2, 3):
            question = generate_question(name, seed)
            assert all(text in sheet for text in [question["prompt"], *question["options"]])
            assert all(line in key for step in question["solution"] for line in step.splitlines())
            assert f"#practice?skill={name}&seed={seed}" in key
    assert "#practice" not in sheet


def test_the_key_names_the_letter_of_the_correct_option(run_questions):
    sheet, key = run_questions("--skill", "slope-meaning").split("Answer key\n")
    answer = key.split("\n1. ")[1].splitlines()[0]
    assert f"  {answer}\n" in sheet
    assert answer.endswith(generate_question("slope-meaning", 1)["answer_text"])


def test_a_text_plot_puts_each_mark_in_its_cell():
    plot = build_plot(build_axis(0, 10, "x"), build_axis(0, 10, "y"), "")
    plot["marks"] = {
        "points": build_points([0, 10], [0, 10]),
        "reference": build_segment(0, 5, 10, 5),
    }
    rows = [line.split("│")[1] for line in format_plot(plot).splitlines() if "│" in line]
    assert (rows[0], rows[ROW_COUNT // 2], rows[-1]) == (
        "o".rjust(COLUMN_COUNT),
        "-" * COLUMN_COUNT,
        "o",
    )


def test_bengali_changes_the_text_but_not_the_answer(run_questions):
    options = ("--json", "--skill", "mse")
    (english,), (bengali,) = (
        json.loads(run_questions(*options, *extra)) for extra in ((), ("--language", "bn"))
    )
    assert "ত্রুটি" in bengali["text"]
    assert bengali["answer"] == english["answer"]


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--skill", "residuals"], "The nearest is “residual”"),
        (["--count", "0"], "--count must be from 1 to 10000, not 0"),
        (["--count", "10001"], "--count must be"),
        (["--seed", "-1"], "--seed must be"),
        (["--seed", str(MAX_SEED), "--count", "2"], f"from 0 to {MAX_SEED - 1}"),
    ],
)
def test_invalid_options_are_reported(capsys, options, expected):
    assert main(["questions", *options]) == 1
    output = capsys.readouterr()
    assert expected in output.err and output.out == ""
