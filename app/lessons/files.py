"""Loads a custom lesson from a file."""

import unicodedata
from dataclasses import dataclass
from pathlib import Path

from regression_lab.app.files.decoding import decode_text
from regression_lab.app.lessons.errors import LessonError, prefix_errors
from regression_lab.app.lessons.reading import read_lesson
from regression_lab.app.lessons.types import LessonSource

MAX_FILE_BYTES = 300_000
DOCUMENT_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"%PDF")


@dataclass(frozen=True)
class CustomLesson:
    location: str  # the file path, for messages
    source: LessonSource
    warning: str = ""

    @property
    def assignment(self) -> str:
        """The name that separates this lesson's progress and hand-ins from other lessons'.

        It defaults to the file's name, which survives a correction. A generic name, as in
        week3/lesson.toml, is prefixed with the directory's.
        """
        path = Path(self.location).resolve()
        stem = Path(self.location).name.casefold().removesuffix(".txt").removesuffix(".toml")
        if stem in ("", "lesson", self.source["lab"]):
            stem = f"{path.parent.name}/{stem}"
        name = self.source.get("assignment", "").strip() or stem
        return unicodedata.normalize("NFC", name.casefold())


def open_lesson(path: Path) -> CustomLesson:
    if not path.exists() and (txt_path := Path(f"{path}.txt")).exists():
        raise LessonError(
            f"There is no {path}. Notepad may have saved it as {txt_path}: name that."
        )
    with path.open("rb") as file:
        content = file.read(MAX_FILE_BYTES + 1)
    with prefix_errors(str(path)):
        decoded_file = None if content.startswith(DOCUMENT_SIGNATURES) else decode_text(content)
        if decoded_file and len(content) > MAX_FILE_BYTES:
            raise LessonError(f"A lesson can be at most {MAX_FILE_BYTES // 1000} kB.")
        if decoded_file is None:
            raise LessonError("This is not plain text. Save it as text, for example in Notepad.")
        source = read_lesson(decoded_file.text)
    warning = "This file is not UTF-8. If its letters look wrong in the page, save it as UTF-8."
    return CustomLesson(str(path), source, warning if decoded_file.is_guess else "")
