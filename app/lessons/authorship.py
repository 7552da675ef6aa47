"""Distinguishes a lecturer's custom tasks from those copied from the bundled lesson."""

import hashlib
import json
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

from regression_lab.app.lessons.reading import EMPTY_TASK, iter_task_sentences
from regression_lab.app.lessons.types import LessonSource, TaskSource

# A change to any other key, such as the hint or the explanation, keeps students' progress.
QUESTION_KEYS = ("start", "predict", "try", "until", "answer", "write")
FEEDBACK_KEYS = {"mistakes", "percent"}  # of `answer`


@dataclass(frozen=True)
class Authorship:
    source: LessonSource
    bundled: LessonSource

    def _find_bundled_task(self, task: TaskSource) -> TaskSource:
        same_name_tasks = (
            bundled_task
            for bundled_task in self.bundled.get("tasks", [])
            if bundled_task["name"] == task["name"]
        )
        return next(same_name_tasks, EMPTY_TASK)

    def _get_released_hashes(self, task: TaskSource) -> dict[str, str]:
        return _load_released_hashes().get(self.source["lab"], {}).get(task["name"], {})

    def upgrade_task(self, task: TaskSource) -> TaskSource:
        """Return the current bundled task if `task` is an unchanged copy of its released form."""
        released_hash = self._get_released_hashes(task).get("task")
        bundled_task = self._find_bundled_task(task)
        is_released = released_hash == _compute_hash(_serialize_with_cases(task, self.source))
        return bundled_task if is_released and bundled_task is not EMPTY_TASK else task

    def is_bundled(self, task: TaskSource) -> bool:
        return _serialize_with_cases(task, self.source) == _serialize_with_cases(
            self._find_bundled_task(task), self.bundled
        )

    def has_bundled_text(self, task: TaskSource) -> bool:
        """Return whether `task` has the bundled task's text. Only such a task is translated."""
        return [*iter_task_sentences(task)] == [*iter_task_sentences(self._find_bundled_task(task))]

    def is_live(self, task: TaskSource) -> bool:
        """Return `live`. A task that asks the bundled question defaults to the bundled value."""
        is_bundled_question = self.compute_progress_key(task) == task["name"]
        default = is_bundled_question and self._find_bundled_task(task).get("live", False)
        return task.get("live", default)

    def compute_progress_key(self, task: TaskSource) -> str:
        """Return the task's name if its question is or was the bundled one, else its hash."""
        question = _serialize_with_cases(_extract_question(task), self.source)
        if question == _serialize_with_cases(
            _extract_question(self._find_bundled_task(task)), self.bundled
        ):
            return task["name"]
        question_hash = _compute_hash(question)
        is_released = question_hash == self._get_released_hashes(task).get("question")
        return task["name"] if is_released else "~" + question_hash


@cache
def _load_released_hashes() -> dict[str, dict[str, dict[str, str]]]:
    file = files("regression_lab.app.lessons") / "released_tasks.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))


def _compute_hash(text: str) -> str:
    return hashlib.sha256(text.encode()).hexdigest()[:8]


def _extract_question(task: TaskSource) -> dict[str, Any]:
    question: dict[str, Any] = {key: value for key, value in task.items() if key in QUESTION_KEYS}
    if "predict" in task:
        question["predict"] = {key: item for key, item in task["predict"].items() if key != "right"}
    answer = task.get("answer")
    if isinstance(answer, dict) and answer.keys() & FEEDBACK_KEYS:
        asked = {key: item for key, item in answer.items() if key not in FEEDBACK_KEYS}
        question["answer"] = asked if len(asked) > 1 else answer["value"]
    return question


def _serialize_with_cases(part: object, lesson: LessonSource) -> str:
    """Serialize `part` and the cases that it references to canonical JSON, for comparison."""
    text = json.dumps(part, sort_keys=True)
    cases = {name: case for name, case in lesson.get("cases", {}).items() if f"{name}." in text}
    return text + json.dumps(cases, sort_keys=True)
