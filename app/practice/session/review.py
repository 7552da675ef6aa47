"""Selects the next skill of a mixed review, at random, in favour of weak and old skills."""

from regression_lab.app.practice.session.mastery import MASTERY_STREAK
from regression_lab.app.practice.session.types import MasteryRecord

SECONDS_PER_DAY = 86400
MAX_AGE_DAYS = 14
BASE_WEIGHT = 0.5
WEIGHT_PER_MISSING_ANSWER = 3
NEW_SKILL_WEIGHT = 1


def compute_review_weight(record: MasteryRecord, now: int) -> float:
    """Add 1 for each day since the last response, and more for each answer that a streak lacks."""
    age_days = min(max(0, now - record["last"]) / SECONDS_PER_DAY, MAX_AGE_DAYS)
    missing_answers = max(0, MASTERY_STREAK - record["streak"])
    return BASE_WEIGHT + age_days + WEIGHT_PER_MISSING_ANSWER * missing_answers


def select_review_skill(
    records: dict[str, MasteryRecord], previous: str, now: int, uniform: float
) -> str:
    """Return a key of `records`, other than `previous` if possible. `uniform` is in [0, 1).

    Of the skills not yet attempted, only the first is a candidate, unless none is attempted.
    """
    names = [name for name in records if name != previous] or [previous]
    weights = {
        name: compute_review_weight(records[name], now)
        for name in names
        if records[name]["attempts"] > 0
    }
    new_names = [name for name in names if name not in weights]
    has_attempts = any(record["attempts"] > 0 for record in records.values())
    for name in new_names[:1] if has_attempts else new_names:
        weights[name] = NEW_SKILL_WEIGHT
    remainder = uniform * sum(weights.values())
    for name, weight in weights.items():
        remainder -= weight
        if remainder < 0:
            return name
    return list(weights)[-1]  # after a rounding error
