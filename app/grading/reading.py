"""Finds and decodes hand-ins in text that a chat, mail or form may have reformatted."""

import html
import re
import unicodedata
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from regression_lab.app.hand_in.decoding import decode_task_field, decode_windowed, parse_work
from regression_lab.app.hand_in.format import (
    BLANK_STATE,
    CHECKSUM_DIGITS,
    DIGITS,
    FIELD_SEPARATOR,
    LABEL,
    LENGTH_DIGITS,
    MARKER,
    MAX_CODE_LENGTH,
    MAX_NAME_LENGTH,
    SECTION_SEPARATOR,
    VERSION,
)
from regression_lab.app.hand_in.outline import Outline, Question, read_outline
from regression_lab.app.hand_in.packing import decode_base32, replace_surrogates
from regression_lab.app.hand_in.types import SkillRecord

GAP = r"[\W_]{0,12}"  # where a line was wrapped and quoted
START = re.compile(rf"{GAP.join(MARKER)}{GAP}([1-9][0-9]{{0,2}}){GAP}X", re.IGNORECASE)
NAME_LABEL = re.compile(r"[\s>]{1,12}".join(LABEL.split()) + r"[*_\s]{0,3}")
# Tags, as in a saved page or a document, and the escapes in a chat that was saved as JSON.
MARKUP = re.compile(
    r"</?[A-Za-z][\w:]{0,30}(?:\s+[\w:-]+=[^<>]{0,2000}|\s*/)?>|\\[nrt]|\\u[0-9a-fA-F]{4}"
)
LINE_TAG = re.compile(r"<(?:br|/p|/div|/w:p|/text:p)\b|\\n", re.IGNORECASE)
SOFT_BREAK = "\v"  # a line break that does not count towards the file's line numbers
SENDER = re.compile(r"(?<=[\n\v])[^\n\v]{0,100}[:>]")
NOT_IN_CODE = bytes(set(range(256)) - set((DIGITS + SECTION_SEPARATOR).encode()))
INVISIBLE_CHARACTER = re.compile(
    "[\x00-\x1f\x7f-\x9f\u200b\u200e\u200f\u202a-\u202e\u2066-\u2069\ufeff]"
)
HEADER_LENGTH = LENGTH_DIGITS + CHECKSUM_DIGITS
MAX_TIMESTAMP = 2**34  # clamps a wrong clock to a date that can be formatted

CORRUPT_CODE_REASON = "is damaged: part of its code is missing or changed"
MISSING_CODE_REASON = "is damaged: the start of its code is missing"


class Answer(NamedTuple):
    predicted: int | None
    done: bool
    typed: str
    misses: int = 0
    shown: bool = False


NO_ANSWER = Answer(None, False, "")


@dataclass(frozen=True)
class HandIn:
    name: str
    seconds: int  # since 1970, by the student's clock
    outline: Outline
    answers: dict[Question, Answer]  # only the tasks that were begun
    text_sections: list[str]
    profile: str  # the id of the profile; empty in version 1
    skills: dict[str, SkillRecord]


@dataclass(frozen=True)
class UnreadableHandIn:
    name: str  # empty if it cannot be recovered
    reason: str


def find_hand_ins(text: str) -> Iterator[tuple[int, HandIn | UnreadableHandIn]]:
    """Yield each hand-in in `text` with its starting line number."""
    text = _strip_markup(text)
    matches = sorted([*START.finditer(text), *NAME_LABEL.finditer(text)], key=re.Match.start)
    starts = [match.start() for match in matches]
    line, name = 1, ""
    for index, (match, end) in enumerate(zip(matches, [*starts[1:], len(text)])):
        line += text.count("\n", starts[index - 1] if index else 0, match.start())
        if match.re is NAME_LABEL:
            first_line = text[match.end() : end][: 2 * MAX_NAME_LENGTH].splitlines()[:1]
            name = _normalize_name("".join(first_line)).strip('*_~`"')
            if index + 1 == len(matches) or matches[index + 1].re is NAME_LABEL:
                yield line, UnreadableHandIn(name, MISSING_CODE_REASON)
        else:
            if result := _read_hand_in(int(match[1]), text[match.end() : end], name):
                yield line, result
            name = ""


def _strip_markup(text: str) -> str:
    def replace_match(match: re.Match[str]) -> str:
        if match[0].startswith("\\u"):
            return chr(int(match[0][2:], 16)).encode(errors="ignore").decode()
        return "\n" * match[0].count("\n") or (SOFT_BREAK if LINE_TAG.prefixmatch(match[0]) else "")

    has_markup = "<" in text or "\\" in text  # much faster than the regex
    return html.unescape(MARKUP.sub(replace_match, text) if has_markup else text)


def _normalize_name(name: str) -> str:
    visible = INVISIBLE_CHARACTER.sub(" ", unicodedata.normalize("NFC", name))
    return " ".join(visible.split())[:MAX_NAME_LENGTH]


def _extract_code(text: str) -> str:
    return text.encode("ascii", "ignore").upper().translate(None, NOT_IN_CODE).decode()


def _extract_code_without_senders(text: str) -> str:
    return _extract_code(SENDER.sub("", text))


def _read_hand_in(version: int, text: str, label_name: str) -> HandIn | UnreadableHandIn | None:
    """Return None if `text` only matches the start marker by coincidence."""
    code = _extract_code(text)
    # A chat splits a long message, and puts the sender before each part.
    if version <= VERSION and (
        _is_intact(code) or _is_intact(code := _extract_code_without_senders(text))
    ):
        return _decode_hand_in(code)
    if not label_name and not (text[: 2 * HEADER_LENGTH].isupper() and len(code) > HEADER_LENGTH):
        return None
    if version > VERSION:
        reason = f"is in a newer format ({version}): upgrade Regression Lab to read it"
        return UnreadableHandIn(label_name or _extract_name(code), reason)
    return UnreadableHandIn(label_name or _extract_name(code), CORRUPT_CODE_REASON)


def _parse_length(code: str) -> int:
    return int("0" + code[:LENGTH_DIGITS].replace(SECTION_SEPARATOR, "0"), 32)


def _get_body(code: str) -> str:
    return code[HEADER_LENGTH : HEADER_LENGTH + _parse_length(code)]


def _is_intact(code: str) -> bool:
    body, checksum = _get_body(code), code[LENGTH_DIGITS:HEADER_LENGTH]
    if not 0 < len(body) == _parse_length(code) <= MAX_CODE_LENGTH or SECTION_SEPARATOR in checksum:
        return False
    return zlib.crc32(body.encode()) == int(checksum, 32)


def _extract_name(code: str) -> str:
    """Decode the name from a corrupt `code`. It is the first field, so it usually survives."""
    try:
        prefix = code[HEADER_LENGTH : HEADER_LENGTH + 8 * MAX_NAME_LENGTH]
        octets = decode_base32(prefix.partition(SECTION_SEPARATOR)[0])
        name, separator, _ = octets.partition(FIELD_SEPARATOR.encode())
        return _normalize_name(_decode_text(name)) if separator else ""
    except ValueError:
        return ""


def _decode_text(octets: bytes) -> str:
    return replace_surrogates(decode_windowed(list(octets)))


def _decode_hand_in(code: str) -> HandIn | UnreadableHandIn:
    try:
        answers_section, packed_outline, *text_sections = _get_body(code).split(SECTION_SEPARATOR)
        outline = read_outline(packed_outline)
        work = parse_work(_decode_text(decode_base32(answers_section)))
        answers = {
            question: _decode_answer(question.options, field)
            for question, field in zip(outline.questions, work["task_fields"], strict=True)
            if field != chr(BLANK_STATE)
        }
        name = _normalize_name(work["name"]) or "(no name)"
        time = min(max(work["seconds"], 0), MAX_TIMESTAMP)
        return HandIn(name, time, outline, answers, text_sections, work["profile"], work["skills"])
    except ValueError, OverflowError:
        return UnreadableHandIn(_extract_name(code), CORRUPT_CODE_REASON)


@cache  # few distinct answers occur in a class
def _decode_answer(option_count: int, field: str) -> Answer:
    record = decode_task_field(field, option_count)
    return Answer(
        record.get("first"),
        record.get("done", False),
        record.get("typed", ""),
        record.get("misses", 0),
        record.get("shown", False),
    )
