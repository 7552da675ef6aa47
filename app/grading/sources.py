"""Collects hand-ins and their locations from files, directories and archives."""

import csv
import io
import os
import re
import zipfile
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path, PurePosixPath
from typing import IO
lazy from email import message_from_bytes

from regression_lab.app.errors import UserError
from regression_lab.app.files.decoding import decode_text
from regression_lab.app.files.output import SIGNATURE as EXPORT_SIGNATURE
from regression_lab.app.grading.chats import extract_chat_messages
from regression_lab.app.grading.reading import HandIn, UnreadableHandIn, find_hand_ins
from regression_lab.app.grading.sheet import is_sheet
lazy from regression_lab.app.tables.workbook import read_sheet_texts

MAX_FILE_BYTES = 20_000_000  # also applies to archive members
MAX_TOTAL_BYTES = 1_000_000_000
MAX_FILES = 20_000
MAX_HAND_INS = 10_000
MAX_ARCHIVE_DEPTH = 3
ZIP_SIGNATURE = b"PK\x03\x04"
TABLE_SUFFIXES = (".csv", ".tsv")
DOCUMENT_SUFFIXES = (".docx", ".odt", ".ods")
# Not every name with a leading dot: Moodle names a submission after the student, as in ". Rahim".
SYSTEM_FILE = re.compile(
    r"\._.*|~\$.*|\.~lock\..*#|__MACOSX|Thumbs\.db|desktop\.ini|\.Trash(es|-\d+)?"
    r"|\.(DS_Store|localized|directory|nomedia|fseventsd|Spotlight-V100|TemporaryItems)"
    r"|\.(git|gitignore|gitattributes|hg|svn|venv|idea|vscode|ipynb_checkpoints|(\w+_)?cache)"
)
MOODLE_SUBMISSION = "_assignsubmission_"  # in the name of each submission that Moodle downloads
ROW_PREVIEW_LENGTH = 80  # characters


@dataclass
class SubmissionCollector:
    hand_ins: list[tuple[str, HandIn]] = field(default_factory=list)
    unreadable: list[tuple[str, UnreadableHandIn]] = field(default_factory=list)
    skipped: list[str] = field(default_factory=list)  # "location: reason" messages
    pages: list[bytes] = field(default_factory=list)  # exported pages found among the inputs
    file_count: int = 0
    total_bytes: int = 0

    def add_path(self, path: Path) -> None:
        if not path.is_dir():
            with path.open("rb") as file:
                return self._add_file(str(path), file)
        for file_path in self._iter_files(path):
            try:
                with file_path.open("rb") as file:
                    self._add_file(str(file_path), file)
            except OSError as error:
                self._record_read_error(error)

    def _iter_files(self, root: Path) -> Iterator[Path]:
        for directory, subdirectories, names in os.walk(root, onerror=self._record_read_error):
            subdirectories[:] = sorted(name for name in subdirectories if not _is_system_file(name))
            for name in subdirectories:
                if Path(directory, name).is_symlink():
                    self.skipped.append(
                        f"{Path(directory, name)}: a link to a folder is not followed."
                    )
            for name in sorted(name for name in names if not _is_system_file(name)):
                if (path := Path(directory, name)).is_file():
                    yield path
                else:
                    self.skipped.append(f"{path}: not a file.")

    def _record_read_error(self, error: OSError) -> None:
        self.skipped.append(f"{error.filename}: cannot be read ({error.strerror}).")

    def _add_file(self, location: str, file: IO[bytes], depth: int = 0) -> None:
        start = file.read(len(ZIP_SIGNATURE))
        is_archive = start == ZIP_SIGNATURE and not location.lower().endswith(
            (".xlsx", *DOCUMENT_SUFFIXES)
        )
        if is_archive and depth == 0 and file.seekable():  # a whole class's download may be large
            return self._add_archive(location, file, depth)
        content = start + file.read(MAX_FILE_BYTES + 1 - len(start))
        self._count_file(len(content))
        if len(content) > MAX_FILE_BYTES:
            self.skipped.append(
                f"{location}: over the limit of {MAX_FILE_BYTES // 10**6} MB for a file."
            )
        elif is_archive:
            self._add_archive(location, io.BytesIO(content), depth)
        elif content.startswith(EXPORT_SIGNATURE):
            self.pages.append(content)
            if depth > 0 or MOODLE_SUBMISSION in location:
                self.skipped.append(f"{location}: the lab’s page, which holds no hand-in.")
        else:
            self._add_content(location, content)

    def _count_file(self, size: int) -> None:
        self.file_count += 1
        self.total_bytes += size
        if self.file_count > MAX_FILES or self.total_bytes > MAX_TOTAL_BYTES:
            raise UserError(
                f"That is over the limit of {MAX_FILES:,} files or {MAX_TOTAL_BYTES // 10**9} GB. "
                "Name a folder that holds only the hand-ins."
            )

    def _add_archive(self, location: str, file: IO[bytes], depth: int) -> None:
        if depth == MAX_ARCHIVE_DEPTH:
            return self.skipped.append(f"{location}: too deep among archives. Unpack it.")
        try:
            archive = zipfile.ZipFile(file)
        except zipfile.BadZipFile, NotImplementedError, ValueError:
            return self.skipped.append(f"{location}: a damaged archive.")
        for member in archive.infolist():
            parts = PurePosixPath(member.filename).parts
            if member.is_dir() or any(map(_is_system_file, parts)):
                continue
            try:
                with archive.open(member) as member_file:
                    self._add_file(f"{location}/{member.filename}", member_file, depth + 1)
            except UserError:
                raise
            except Exception:  # zipfile and each codec raise different exception types
                self.skipped.append(
                    f"{location}/{member.filename}: damaged, or locked by a password."
                )

    def _add_content(self, location: str, content: bytes) -> None:
        try:
            texts = _extract_texts(location, content)
        except UserError as error:
            return self.skipped.append(f"{location}: {error}")
        is_table = location.lower().endswith((".xlsx", *TABLE_SUFFIXES))
        if any(map(is_sheet, texts.values())):
            return
        previous_count = len(self.hand_ins) + len(self.unreadable)
        for part, text in texts.items():
            self._add_text(f"{location}, {part}" if len(texts) > 1 else location, text, is_table)
        if len(self.hand_ins) + len(self.unreadable) == previous_count:
            self.skipped.append(f"{location}: no hand-in in it.")

    def _add_text(self, location: str, text: str, is_table: bool) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        is_json = location.lower().endswith(".json")
        text, message_ids = _flatten_chat(text) if is_json else (text, [])
        results = []
        for entry in find_hand_ins(text):
            results.append(entry)
            if len(results) + len(self.hand_ins) + len(self.unreadable) > MAX_HAND_INS:
                raise UserError(f"That is over the limit of {MAX_HAND_INS:,} hand-ins.")
        rows = _parse_rows(text) if results and is_table else []
        last_lines = [line for line, _ in rows]
        matched_rows = {1}  # the header
        for line, result in results:
            row = bisect_left(last_lines, line) + 1
            matched_rows.add(row)
            suffix = f", row {row}" if rows else f", line {line}" * (len(results) > 1)
            if message_ids:
                suffix = f", message {message_ids[min(line, len(message_ids)) - 1]}"
            if isinstance(result, HandIn):
                self.hand_ins.append((location + suffix, result))
            else:
                self.unreadable.append((location + suffix, result))
        for row, (_, cells) in enumerate(rows, start=1):
            if row not in matched_rows and (
                preview := " ".join(", ".join(filter(None, cells)).split())
            ):
                self.skipped.append(
                    f"{location}, row {row}: no hand-in in “{preview[:ROW_PREVIEW_LENGTH]}”."
                )


def _is_system_file(name: str) -> bool:
    return MOODLE_SUBMISSION not in name and SYSTEM_FILE.fullmatch(name) is not None


def _flatten_chat(text: str) -> tuple[str, list[str]]:
    """Return a JSON chat's messages as one text, and the message id of each of its lines.

    A long hand-in may span several messages. Any other `text` is returned unchanged.
    """
    messages = extract_chat_messages(text)
    message_ids = [
        message_id for message_id, content in messages for _ in range(content.count("\n") + 1)
    ]
    return "\n".join(content for _, content in messages) if messages else text, message_ids


def _extract_texts(location: str, content: bytes) -> dict[str, str]:
    """Return the text of each part (sheet or MIME part) by name. Most files have one part."""
    suffix = PurePosixPath(location.lower()).suffix
    if suffix == ".xlsx":
        return {f"sheet “{name}”": text for name, text in read_sheet_texts(content, None).items()}
    if suffix in DOCUMENT_SUFFIXES and content.startswith(ZIP_SIGNATURE):
        return {"": _read_text(_read_document_body(content))}
    if suffix == ".eml":
        parts: dict[str, str] = {}
        for part in message_from_bytes(content).walk():
            if isinstance(body := part.get_payload(decode=True), bytes):
                parts[f"part {len(parts) + 1}"] = _read_text(body)
        return parts
    return {"": _read_text(content)}


def _read_document_body(content: bytes) -> bytes:
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            [name] = {"word/document.xml", "content.xml"} & set(archive.namelist())
            with archive.open(name) as body:
                return body.read(MAX_FILE_BYTES)
    except Exception as error:  # zipfile and each codec raise different exception types
        raise UserError("not a readable document.") from error


def _read_text(content: bytes) -> str:
    """Return "" for binary content. A code is ASCII, so it survives a wrong code page."""
    text = decoded.text if (decoded := decode_text(content)) else ""
    return "" if "\0" in text[:1000] else text


def _parse_rows(text: str) -> list[tuple[int, list[str]]]:
    """Return (last line number, cells) for each CSV row."""
    csv.field_size_limit(MAX_FILE_BYTES)
    separator = max(",;\t", key=text.partition("\n")[0].count)
    reader = csv.reader(io.StringIO(text), delimiter=separator)
    return [(reader.line_num, cells) for cells in reader]
