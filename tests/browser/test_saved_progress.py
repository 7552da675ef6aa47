"""Progress saved by the first release is fully restored."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from regression_lab.widgets.lesson.records import to_plain_text
from support.student import get_lesson_tasks, get_task_card

FIXTURE = Path(__file__).parents[1] / "support" / "format_1_questions.json"
RELEASED = json.loads(FIXTURE.read_text(encoding="utf-8"))


@pytest.mark.parametrize("key", RELEASED)
def test_a_changed_question_says_what_became_of_each_option(key):
    tasks = {task.name: task for task in get_lesson_tasks(key)}
    for name, old in RELEASED[key].items():
        current = tasks[name].predict
        if current.replaces is None:
            assert {"question": to_plain_text(current.question), "options": current.options} == old
        else:
            assert len(current.replaces) == len(old["options"])


@pytest.mark.parametrize("position", [0, 1])
def test_ticks_and_predictions_open(open_lab, position):
    records = {
        f"regression-lab/1/9781017a6928/{key}/{name}": json.dumps(
            {"predicted": position, "done": True}
        )
        for key, tasks in RELEASED.items()
        for name in tasks
    }
    lab = open_lab("home", stored={"localStorage": records})
    for key, released in RELEASED.items():
        for task in (task for task in get_lesson_tasks(key) if task.name in released):
            card, predict = (
                get_task_card(lab.navigate(f"{key}?task={task.name}"), task),
                task.predict,
            )
            expect(card).to_contain_class("solved")
            chosen = predict.replaces[position] if predict.replaces else position
            verdict = f"The answer is “{predict.right}”."
            if chosen is not None:
                verdict = f"The answer is “{predict.right}”, not “{predict.options[chosen]}”."
                if predict.options[chosen] == predict.right:
                    verdict = f"“{predict.right}”, as you predicted."
            expect(card.locator(".verdict")).to_have_text(verdict)
