"""Evaluates a lesson's conditions against a lab's settings and facts."""

from collections.abc import Mapping
from typing import Any

from regression_lab.widgets.lesson.types import Condition, NearMiss, Sentence


def get_by_path(values: Mapping[str, Any], path: str) -> Any:
    """Return the value at the dotted `path`, or None if it is absent in this state."""
    value: Any = values
    for name in path.split("."):
        value = value.get(name) if isinstance(value, dict) else None
    return value


def is_satisfied(condition: Condition, value: Any) -> bool:
    relation, target = condition["relation"], condition["target"]
    if relation == "is":
        return bool(value == target)
    if not isinstance(value, int | float):
        return False
    if relation == "below":
        return bool(value < target)
    if relation == "above":
        return bool(value > target)
    return bool(value <= target if relation == "at_most" else value >= target)


def matches_conditions(conditions: list[Condition], values: Mapping[str, Any]) -> bool:
    return all(
        is_satisfied(condition, get_by_path(values, condition["name"])) for condition in conditions
    )


def find_near_miss(near_misses: list[NearMiss], values: Mapping[str, Any]) -> Sentence | None:
    return next(
        (
            near_miss["then"]
            for near_miss in near_misses
            if matches_conditions(near_miss["when"], values)
        ),
        None,
    )
