"""Mastery: consecutive correct first responses to questions that the student has not answered."""

import math
from typing import Any

from regression_lab.app.practice.session.types import MasteryRecord

MASTERY_STREAK = 3


def read_count(value: Any) -> int:
    return math.floor(value) if isinstance(value, int | float) and 0 < value < 1e15 else 0


def read_record(stored: dict[str, Any]) -> MasteryRecord:
    """Replace missing or invalid fields of `stored` with those of an empty record."""
    seeds = stored.get("seeds")
    return {
        "attempts": read_count(stored.get("attempts")),
        "correct": read_count(stored.get("correct")),
        "streak": read_count(stored.get("streak")),
        "mastered": stored.get("mastered") is True,
        "last": read_count(stored.get("last")),
        "seeds": seeds if isinstance(seeds, list) else [],
    }


def record_response(record: MasteryRecord, seed: int, is_correct: bool, now: int) -> MasteryRecord:
    """Return the updated `record`. Only the first response to `seed` can extend the streak."""
    is_first = seed not in record["seeds"]
    gain = 1 if is_first and is_correct else 0
    streak = record["streak"] + gain if is_correct else 0
    return {
        "attempts": record["attempts"] + (1 if is_first else 0),
        "correct": record["correct"] + gain,
        "streak": streak,
        "mastered": record["mastered"] or streak >= MASTERY_STREAK,
        "last": now,
        "seeds": [*record["seeds"], seed] if is_first else record["seeds"],
    }
