"""A task's likely mistakes and worked solution, and the progress keys that they leave unchanged."""

from pathlib import Path

import pytest

from regression_lab.app.errors import UserError
from regression_lab.app.labs import LABS
from regression_lab.app.lessons.files import CustomLesson
from regression_lab.app.lessons.reading import read_lesson
from regression_lab.widgets.lesson.feedback import build_feedback
from regression_lab.widgets.lesson.records import to_plain_text

SUPPORT = Path(__file__).parents[1] / "support"
TASK = 'lab = "r2"\n[[tasks]]\ntry = "Find it."\n'


def build_first_task(text):
    source = read_lesson(text)
    lab = LABS[source["lab"]]()
    lab.replace_lesson(CustomLesson("mine.toml", source))
    return lab.get_lesson().tasks[0]


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        (0.755, ""),
        (0.82, "That is R², 0.8173."),
        (750, "750 is more than all of it."),
        (75, "That is 100 times too large. Check the decimal point."),
        (-0.75, "The size is right. Check the sign."),
        (0.72, "Close. It must be within 0.01."),
        ("0.75%", "The sign % divides by 100. Leave it out here."),
        ("3 or 4", "Type one number."),
        (3, "Divide the areas."),
    ],
)
def test_the_most_specific_feedback_is_given(typed, expected):
    task = build_first_task((SUPPORT / "feedback_lesson.toml").read_text(encoding="utf-8"))
    assert len(task.answer.mistakes) == 1
    snapshot = {"values": {}, "printed": {}}
    feedback = build_feedback(str(typed), task.answer.build_plan(), task.nearly, snapshot, True)
    assert "".join(feedback) == expected


def test_the_default_worked_solution_is_the_hint_and_the_number():
    steps = build_first_task(TASK + 'answer = -20000\nhint = "Add."').answer.worked_steps
    assert [*map(to_plain_text, steps)] == ["Add.", "The number is −20,000."]


@pytest.mark.parametrize(
    ("question", "is_percent"),
    [("What percentage is left?", True), ("Give it in %.", True), ("Use the 95% interval.", False)],
)
def test_a_question_can_ask_for_a_percentage(question, is_percent):
    task = build_first_task(TASK.replace("Find it.", question) + "answer = 75")
    assert task.answer.is_percent == is_percent


def test_adding_help_keeps_a_tasks_progress():
    help_keys = 'introduction = "A"\nworked = "B"\nanswer.mistakes = [{ value = 1, then = "C" }]'
    with_help = build_first_task(f"{TASK}answer.value = 2\n{help_keys}")
    assert with_help.key == build_first_task(TASK + "answer = 2").key


def test_a_copy_of_a_released_task_keeps_its_progress():
    text = (SUPPORT / "released_task.toml").read_text(encoding="utf-8")
    bundled = next(task for task in LABS["fit"]().get_lesson().tasks if task.name == "read-slope")
    assert build_first_task(text) == bundled
    retitled = build_first_task(text.replace("Compare two predictions", "Mine"))
    assert (retitled.key, retitled.title) == ("read-slope", "Mine")
    assert build_first_task(text.replace("Choose any", "Take any")).key.startswith("~")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('write = "Q"\nworked = "A"', "“worked” has no use unless the task has “answer”"),
        ("answer = 2\nlive = true", "“live” has no use unless the task has “predict”"),
        ('answer = { value = 2, mistakes = [{ value = "{r3}", then = "A" }] }', "mistakes.*r3"),
        ('answer = 2\nworked = "{r3}"', "worked.*r3"),
    ],
)
def test_invalid_help_is_reported(keys, message):
    with pytest.raises(UserError, match=message):
        build_first_task(TASK + keys)
