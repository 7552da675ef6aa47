"""The task data that is sent to the browser."""

from collections.abc import Mapping
from typing import Any, Literal, TypedDict

type Relation = Literal["is", "below", "above", "at_least", "at_most"]


class Condition(TypedDict):
    name: str  # a setting or a fact; nested fields use a dotted path
    relation: Relation
    target: Any


class LabSnapshot(TypedDict):
    """A lab's settings and facts in one state, and the lab's formatted text for some of them."""

    values: Mapping[str, Any]
    printed: Mapping[str, str]


class Sentence(TypedDict):
    template: str  # translated, with its {placeholders} and [terms]
    values: dict[str, str]  # a text for each placeholder
    live: list[str]  # the placeholders that are updated as the lab's state changes


class NearMiss(TypedDict):
    when: list[Condition]
    then: Sentence


class Mistake(TypedDict):
    value: float  # a likely wrong answer
    then: Sentence


class AnswerPlan(TypedDict):
    value: float
    within: float
    percent: bool
    mistakes: list[Mistake]
