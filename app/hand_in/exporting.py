"""Builds the student-independent part of a hand-in, which an exported page embeds."""

import json
import zlib
from dataclasses import asdict
from typing import Any, TypedDict

from regression_lab.app.editions.edition import Edition
from regression_lab.app.hand_in.format import CUSTOM_LESSONS_SEPARATOR
from regression_lab.app.hand_in.outline import (
    NO_PREDICTION,
    Outline,
    Question,
)
from regression_lab.app.hand_in.packing import pack_value
from regression_lab.app.hand_in.question_texts import compute_fingerprint
from regression_lab.app.hand_in.types import HandInForm, LabEntry
from regression_lab.app.labs.common.lab import Lab
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.lesson.records import Task, to_plain_text

HAND_IN_MODULES = ["regression_lab.app.hand_in.format", "regression_lab.app.hand_in.restoring"]


class LabForm(TypedDict):
    entry: LabEntry
    fingerprint: int
    questions: list[dict[str, Any]]  # the fields of each `Question`


def build_lab_form(lab: Lab) -> LabForm:
    tasks = lab.get_lesson().tasks
    return {
        "entry": {
            "key": lab.key,
            "title": translate(lab.short_title),
            "wording": pack_value([lab.key, *map(_get_task_texts, tasks)]),
            "is_custom": lab.custom_lesson is not None,
        },
        "fingerprint": 0 if lab.custom_lesson else compute_fingerprint(lab.key),
        "questions": [asdict(_build_question(lab.key, task)) for task in tasks],
    }


def build_form(edition: Edition, labs: list[LabForm]) -> HandInForm:
    outline = Outline(
        _compute_identity(edition),
        edition.title,
        {lab["entry"]["key"]: lab["fingerprint"] for lab in labs},
        [Question(**fields) for lab in labs for fields in lab["questions"]],
        edition.assignment,
    )
    return {"outline": outline.pack(), "labs": [lab["entry"] for lab in labs]}


def _compute_identity(edition: Edition) -> str:
    """Include a checksum of custom lessons, so `marks --edition` can distinguish their versions."""
    custom_tasks = sorted(
        [lab.key, task.name, task.key]
        for lab in edition.labs
        if lab.custom_lesson
        for task in lab.get_lesson().tasks
    )
    checksum = zlib.crc32(json.dumps([edition.assignment, custom_tasks]).encode())
    suffix = f"{CUSTOM_LESSONS_SEPARATOR}{checksum:08x}" if custom_tasks else ""
    return edition.base_identity + suffix


def _build_question(lab: str, task: Task) -> Question:
    options = task.predict.options if task.predict else []
    correct_index = options.index(task.predict.right) if task.predict else NO_PREDICTION
    has_box = bool(task.answer or task.writing)
    return Question(lab, task.name, task.key, len(options), correct_index, has_box)


def _get_task_texts(task: Task) -> list[str]:
    return [to_plain_text(task.predict.question), *task.predict.options] if task.predict else [""]
