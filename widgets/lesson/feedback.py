"""Selects the feedback for a wrong answer to a lesson's task."""

from regression_lab.widgets.i18n import translate
from regression_lab.widgets.lesson.answers import (
    check_answer,
    diagnose_answer,
    is_within,
    parse_answer,
)
from regression_lab.widgets.lesson.conditions import find_near_miss
from regression_lab.widgets.lesson.text import render_sentence
from regression_lab.widgets.lesson.types import AnswerPlan, LabSnapshot, Mistake, NearMiss
from regression_lab.widgets.types import Node


def find_mistake(answer: AnswerPlan, typed: float) -> Mistake | None:
    for mistake in answer["mistakes"]:
        # The answer's tolerance can exceed a much smaller mistake, which would then match too much.
        limit = abs(mistake["value"]) / 10 if mistake["value"] != 0 else answer["within"]
        if is_within(typed, mistake["value"], min(answer["within"], limit)):
            return mistake
    return None


def build_feedback(
    text: str,
    answer: AnswerPlan,
    near_misses: list[NearMiss],
    snapshot: LabSnapshot,
    has_hint: bool,
) -> list[Node]:
    """Return the most specific feedback for the number in `text`, or [] if it is correct."""
    value, tolerance = answer["value"], answer["within"]
    typed = parse_answer(text, tolerance, answer["percent"])
    if isinstance(typed, str):
        return [typed]
    if is_within(typed, value, tolerance):
        return []
    if "%" in text and not answer["percent"] and is_within(100 * typed, value, tolerance):
        return [translate("The sign % divides by 100. Leave it out here.")]
    mistake = find_mistake(answer, typed)
    if mistake is not None:
        return render_sentence(mistake["then"])
    # A near miss with no condition is less specific than a diagnosed error.
    if diagnose_answer(typed, value, tolerance) != "":
        near_misses = [near_miss for near_miss in near_misses if len(near_miss["when"]) > 0]
    values = {**snapshot["values"], "typed": typed}
    sentence = find_near_miss(near_misses, values)
    if sentence is None:
        return [check_answer(typed, value, tolerance, has_hint)]
    return render_sentence(sentence, {"values": values, "printed": snapshot["printed"]})
