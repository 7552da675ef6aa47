"""The records of a lesson, resolved for one lab and dataset. Phases: predict, try, why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from regression_lab.widgets.lesson.text import render_sentence
from regression_lab.widgets.lesson.types import AnswerPlan, Condition, Mistake, NearMiss, Sentence
from regression_lab.widgets.number_format import compute_magnitude, format_significant
from regression_lab.widgets.types import AnySettings

SUMMARY = "summary"  # the step after the last task


def to_plain_text(sentence: Sentence) -> str:
    return "".join(
        node if isinstance(node, str) else node[2][0] for node in render_sentence(sentence)
    )


def build_literal_sentence(text: str) -> Sentence:
    """Return a `Sentence` that shows `text` without interpreting its braces or brackets."""
    return {"template": "{0}", "values": {"0": text}, "live": []}


@dataclass(frozen=True)
class Predict:
    question: Sentence
    options: Sequence[str]
    right: str
    # For each option of the released version, the index of the equivalent current option, or None.
    replaces: Sequence[int | None] | None


@dataclass(frozen=True)
class Answer:
    label: str
    value: float
    tolerance: float
    is_percent: bool  # `value` is a percentage, so a typed % is only its unit
    mistakes: list[Mistake]
    worked_steps: Sequence[Sentence]

    def build_plan(self) -> AnswerPlan:
        return {
            "value": self.value,
            "within": self.tolerance,
            "percent": self.is_percent,
            "mistakes": self.mistakes,
        }

    def format_value(self) -> str:
        digits = compute_magnitude(self.value) - compute_magnitude(self.tolerance) + 2
        return format_significant(self.value, min(max(2, digits), 15) if self.tolerance else 15)


@dataclass(frozen=True)
class Writing:
    question: Sentence
    limit: int  # in characters


@dataclass(frozen=True)
class Screen:
    """The names of what a task shows. docs/lessons.md explains them."""

    show: Sequence[str]
    then_show: Sequence[str]
    hide: Sequence[str]


@dataclass(frozen=True)
class Task:
    """A prediction, or one of `until`, `answer` and `writing`, or a prediction and then one."""

    name: str  # identifies it in URLs
    # The storage key of its progress. For a bundled task it is `name`, so never rename one.
    # For a custom task it derives from the question, so progress never moves to another question.
    key: str
    title: str
    start: AnySettings
    screen: Screen
    is_live: bool  # its controls work before the prediction
    introduction: Sentence | None
    predict: Predict | None
    goal: Sentence | None
    until: list[Condition] | None
    answer: Answer | None
    writing: Writing | None
    nearly: list[NearMiss]
    solution: AnySettings
    presses: Sequence[str]
    hint: Sentence | None
    why: Sentence

    def build_plan(self) -> dict[str, Any]:
        predict = self.predict
        return {
            "key": self.key,
            "start": self.start,
            "options": predict.options if predict else [],
            "right": predict and predict.options.index(predict.right),
            "replaces": predict and predict.replaces,
            "live": self.is_live,
            "until": self.until,
            "answer": self.answer and self.answer.build_plan(),
            "limit": self.writing and self.writing.limit,
            "nearly": self.nearly,
            "solution": self.solution,
            "presses": self.presses,
            "why": self.why if self.why["live"] else None,
        }


@dataclass(frozen=True)
class Exercise:
    prompt: str
    starter: str
    solution: str
    check: str

    def build_plan(self) -> dict[str, str]:
        return {"prompt": self.prompt, "starter": self.starter, "check": self.check}


@dataclass(frozen=True)
class Lesson:
    instruction: Sentence
    notes: Sequence[tuple[str, Sentence]]  # a short lead and a few sentences
    tasks: Sequence[Task]
    credit: str
    exercise: Exercise | None
    # The tasks that the dataset cannot support, as messages name them.
    omitted_tasks: Sequence[str] = ()
    meanings: Mapping[str, str] = field(default_factory=dict)  # definitions of its terms
