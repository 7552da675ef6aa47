"""Marks the responses to one practice question."""

import re

from regression_lab.app.practice.checking import check_answer
from regression_lab.app.practice.registry import MAX_SEED, generate_question
from regression_lab.app.practice.session.mastery import MASTERY_STREAK, record_response
from regression_lab.app.practice.session.responses import describe_missing_response
from regression_lab.app.practice.session.types import Attempt, MasteryRecord
from regression_lab.app.practice.types import Answer
from regression_lab.widgets.i18n import translate

MISSES_BEFORE_SOLUTION = 2
SHORT_SEED_COUNT = 1000000  # a drawn seed has at most six digits, so that a link is easy to type
SEED_PATTERN = re.compile("[0-9]{1,10}")


def parse_seed(text: str) -> int | None:
    return int(text) if SEED_PATTERN.fullmatch(text) and int(text) <= MAX_SEED else None


def draw_seed(record: MasteryRecord, uniform: float) -> int:
    """Return a seed that is not in `record`. `uniform` is in [0, 1)."""
    seed = int(uniform * SHORT_SEED_COUNT)
    while seed in record["seeds"]:
        seed += 1
    return seed


def start_attempt(skill: str, seed: int) -> Attempt:
    return {
        "skill": skill,
        "seed": seed,
        "question": generate_question(skill, seed),
        "misses": 0,
        "status": "open",
        "feedback": "",
    }


def is_solution_due(attempt: Attempt) -> bool:
    return attempt["misses"] >= MISSES_BEFORE_SOLUTION


def submit_response(
    attempt: Attempt, response: Answer, record: MasteryRecord, now: int
) -> MasteryRecord | None:
    """Update `attempt`. Return the record to store, or None if `response` is not an answer."""
    attempt["feedback"] = describe_missing_response(attempt["question"], response)
    if attempt["feedback"] != "":
        attempt["status"] = "invalid"
        return None
    verdict = check_answer(attempt["question"], response)
    attempt["status"], attempt["feedback"] = verdict["status"], verdict["feedback"]
    if verdict["status"] == "invalid":
        return None
    updated = record_response(record, attempt["seed"], verdict["status"] == "correct", now)
    if verdict["status"] == "correct":
        attempt["feedback"] = describe_success(attempt, record, updated)
    else:
        attempt["misses"] += 1
    return updated


def describe_success(attempt: Attempt, before: MasteryRecord, after: MasteryRecord) -> str:
    if attempt["misses"] > 0:
        return translate("Right. Now get a new question right on your first try.")
    if after["correct"] == before["correct"]:
        return translate("Right. You have answered this question before, so it does not count.")
    if after["mastered"] and not before["mastered"]:
        return translate(
            "Right. That is {count} in a row, so you have mastered this skill.",
            {"count": str(MASTERY_STREAK)},
        )
    return translate("Right, on your first try.")
