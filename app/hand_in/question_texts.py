"""Resolves question and option texts from several sources, as a pasted hand-in omits most."""

import json
import re
import tomllib
import zlib
from collections import Counter
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from regression_lab.app.hand_in.outline import Outline, Question
from regression_lab.app.hand_in.packing import replace_surrogates, unpack_value

LABS_DIRECTORY = Path(__file__).parents[1] / "labs"  # by path: importing it would load Panel
# The texts of earlier releases' bundled lessons: {"<lab>/<fingerprint>": {task: [question, option…]}}
RELEASED_TEXTS_PATH = Path(__file__).with_name("released_texts.json")
TERM = re.compile(r"\[([^|\]]*)[^\]]*\]")
PLACEHOLDER = re.compile(r"\{[^}]*\}")
ELLIPSIS = "…"


class QuestionText(NamedTuple):
    question: str
    options: list[str]

    def is_complete(self) -> bool:
        return ELLIPSIS not in self.question and all(self.options)


type QuestionTexts = dict[Question, QuestionText]


def format_option_letter(position: int) -> str:
    return chr(ord("A") + position) if position < 26 else str(position + 1)


def get_option_name(question_texts: QuestionTexts, question: Question, position: int) -> str:
    text = question_texts[question].options[position] if question in question_texts else ""
    return text or f"option {format_option_letter(position)}"


def resolve_question_texts(
    embedded: Iterable[tuple[Outline, Iterable[str]]], page_texts: QuestionTexts
) -> QuestionTexts:
    """Merge texts by priority: `page_texts`, the most frequent in `embedded`, bundled lessons."""
    embedded = list(embedded)
    question_texts = dict(page_texts)
    sections = Counter(
        (outline, section) for outline, hand_in_sections in embedded for section in hand_in_sections
    )
    for (outline, section), _ in sections.most_common():
        question_texts = read_question_texts(outline, section) | question_texts
    for outline in dict.fromkeys(outline for outline, _ in embedded):
        for question in outline.questions:
            if question not in question_texts:
                texts = _find_bundled_texts(question.lab, outline.fingerprints[question.lab])
                bundled_text = texts.get(question.task)
                if bundled_text and len(bundled_text.options) == question.options:
                    question_texts[question] = bundled_text
    return question_texts


def read_question_texts(outline: Outline, section: str) -> QuestionTexts:
    """Decode `section`. Return {} if it is invalid, because grading does not need the texts."""
    try:
        lab, *tasks = unpack_value(section)
        texts = [[replace_surrogates(str(text)) for text in task] for task in tasks]
        return {
            question: QuestionText(strings[0], strings[1:])
            for question, strings in zip(outline.get_lab_questions(lab), texts, strict=True)
            if len(strings) == 1 + question.options
        }
    except ValueError, TypeError:
        return {}


@cache
def compute_fingerprint(lab: str) -> int:
    """Hash a bundled lesson's question texts, to detect changes since an export. Never 0."""
    strings = [
        text
        for task, (question, options) in _load_bundled_texts(lab).items()
        for text in (task, question, *options)
    ]
    return 1 + zlib.crc32("\n".join(strings).encode()) % 9999


@cache
def _find_bundled_texts(lab: str, fingerprint: int) -> dict[str, QuestionText]:
    """Return the texts of the installed or released lesson that has `fingerprint`, or {}."""
    if fingerprint == compute_fingerprint(lab):
        return _load_bundled_texts(lab)
    tasks = _load_released_texts().get(f"{lab}/{fingerprint}", {})
    return {task: QuestionText(texts[0], texts[1:]) for task, texts in tasks.items()}


@cache
def _load_released_texts() -> dict[str, dict[str, list[str]]]:
    return dict(json.loads(RELEASED_TEXTS_PATH.read_bytes()))


@cache
def _load_bundled_texts(lab: str) -> dict[str, QuestionText]:
    file = next((file for file in _list_lesson_files() if file.parent.name == lab), None)
    tasks = tomllib.loads(file.read_text(encoding="utf-8")).get("tasks", []) if file else []
    return {
        task["name"]: _build_unrendered_text(task["predict"]) for task in tasks if "predict" in task
    }


@cache
def _list_lesson_files() -> list[Path]:
    return list(LABS_DIRECTORY.glob("*/lesson.toml"))


def _build_unrendered_text(predict: dict[str, Any]) -> QuestionText:
    """Elide placeholders and conditional questions, which only a running lab can render."""
    question = predict["question"]
    text = (
        PLACEHOLDER.sub(ELLIPSIS, TERM.sub(r"\1", question))
        if isinstance(question, str)
        else ELLIPSIS
    )
    return QuestionText(
        text, ["" if PLACEHOLDER.search(option) else option for option in predict["options"]]
    )
