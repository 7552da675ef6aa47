"""Extracts the translatable messages. After changing one, regenerate `messages.pot` with:

python -m regression_lab.app.locale.template
"""

import io
import tomllib
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

from babel.messages.catalog import Catalog, Message
from babel.messages.extract import extract

from regression_lab.app.lessons.reading import iter_lesson_sentences, load_glossary, read_lesson
from regression_lab.app.lessons.types import LessonSource
from regression_lab.app.locale.po_files import (
    CREDIT_KEY,
    LOCALE_DIRECTORY,
    TEMPLATE_PATH,
    index_messages,
    serialize_catalog,
)

EXTRACTORS = {".py": "python", ".js": "javascript", ".html": "jinja2.ext:babel_extract"}
KEYWORDS: dict[str, Any] = {
    "translate": (1,),
    "translate_nodes": (1,),
    "mark_for_translation": (1,),
    "translate_plural": (1, 2),
    "translate_in_context": ((1, "c"), 2),
}


def build_template() -> Catalog:
    catalog = Catalog(project="Regression Lab", header_comment="# Regression Lab's sentences.")
    catalog.add(CREDIT_KEY)
    for package in ("app", "widgets", "precompute"):
        for path, file in _iter_source_files(package, files(f"regression_lab.{package}")):
            for message in _extract_messages(file):
                message.locations = [(path, 0)]
                catalog[message.id] = message
    notes = load_translator_notes()
    for key, message in index_messages(catalog).items():
        message.auto_comments += [notes[key]] if key in notes else []
    return catalog


def load_translator_notes() -> dict[str, str]:
    return tomllib.loads((LOCALE_DIRECTORY / "notes.toml").read_text(encoding="utf-8"))


def _iter_source_files(path: str, entry: Traversable) -> Iterator[tuple[str, Traversable]]:
    if entry.is_file():
        yield path, entry
        return
    for child in sorted(entry.iterdir(), key=lambda item: item.name):
        yield from _iter_source_files(f"{path}/{child.name}", child)


def _extract_messages(file: Traversable) -> Iterator[Message]:
    if file.name == "lesson.toml":
        yield from _extract_lesson_messages(read_lesson(file.read_text(encoding="utf-8")))
    elif file.name == "glossary.toml":
        yield from _extract_term_messages(load_glossary())
    elif method := EXTRACTORS.get(Path(file.name).suffix):
        for _, text, _, context in extract(method, io.BytesIO(file.read_bytes()), KEYWORDS):
            yield Message(text, context=context)


def _extract_term_messages(terms: dict[str, str]) -> Iterator[Message]:
    for term, meaning in terms.items():
        yield Message(meaning, auto_comments=[f"The meaning of the term “{term}”."])


def _extract_lesson_messages(lesson: LessonSource) -> Iterator[Message]:
    yield from _extract_term_messages(lesson.get("terms", {}))
    yield from map(Message, iter_lesson_sentences(lesson))
    for task in lesson.get("tasks", []):
        if predict := task.get("predict"):
            comment = f"An option in {lesson['lab']}, task “{task['name']}”."
            yield from (Message(option, auto_comments=[comment]) for option in predict["options"])


if __name__ == "__main__":
    TEMPLATE_PATH.write_bytes(serialize_catalog(build_template()))
