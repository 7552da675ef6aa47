"""The types of a student's practice."""

from typing import Literal, TypedDict

from regression_lab.app.practice.types import Question


class MasteryRecord(TypedDict):
    """A student's stored progress in one skill. A hand-in has every field but `seeds`."""

    attempts: int  # distinct questions answered
    correct: int  # those whose first response was correct
    streak: int  # such questions since the last wrong response
    mastered: bool
    last: int  # the time of the last response, in seconds since 1970
    seeds: list[int]  # of the questions answered


class Attempt(TypedDict):
    """The state of the open question. It is not stored."""

    skill: str
    seed: int
    question: Question
    misses: int
    status: Literal["open", "invalid", "wrong", "correct"]
    feedback: str


class ResponseEvent(TypedDict, total=False):
    text: str  # the content of the text box
    index: int  # the option or line that was selected
    name: str  # the handle that was dragged
    y: float


class EditionPlan(TypedDict):
    skills: list[str]  # the names of the edition's skills, in teaching order
    labs: dict[str, str]  # the title of each of its labs, by key
