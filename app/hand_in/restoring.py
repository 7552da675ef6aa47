"""The page's hand-in reader, which restores a student's work. `hand_in_reader.js` calls it."""

import re
from collections.abc import Callable
from typing import Any

from regression_lab.app.hand_in.decoding import decode_task_field, decode_windowed, parse_work
from regression_lab.app.hand_in.format import (
    CHECKSUM_DIGITS,
    CUSTOM_LESSONS_SEPARATOR,
    DIGITS,
    LENGTH_DIGITS,
    MARKER,
    SECTION_SEPARATOR,
    VERSION,
    compute_crc32,
    format_base32,
)
from regression_lab.app.hand_in.inflate import inflate
from regression_lab.app.hand_in.types import HandInForm, RestoredWork, TaskRecord

HEADER_LENGTH = LENGTH_DIGITS + CHECKSUM_DIGITS
START = re.compile(MARKER + "([1-9][0-9]?[0-9]?)X")
NOT_ALPHANUMERIC = re.compile("[^0-9A-Z]+")
NOT_IN_CODE = re.compile("[XYZ]")
SENDER = re.compile(r"\n[^\n]{0,100}[:>]")  # a chat puts it before each part of a long message

type JsonParser = Callable[[list[int]], Any]  # takes UTF-8


def read_hand_in(text: str, form: HandInForm, parse_json: JsonParser) -> RestoredWork:
    """Read the first intact hand-in in `text`, for the page that has `form`.

    Raise ValueError if its checksum matches but its content is invalid.
    """
    result: RestoredWork = {"status": "missing"}
    for candidate in [text, SENDER.sub("", text)]:
        parts = START.split(NOT_ALPHANUMERIC.sub("", candidate.upper()))
        for index in range(1, len(parts), 2):
            if int(parts[index]) > VERSION:
                result = {"status": "newer"}
            elif body := _extract_intact_body(NOT_IN_CODE.sub("", parts[index + 1])):
                return _decode_body(body, form, parse_json)
            else:
                result = {"status": "damaged"}
    return result


def _extract_intact_body(code: str) -> str:
    length = 0
    for digit in code[:LENGTH_DIGITS]:
        length = 32 * length + max(DIGITS.find(digit), 0)
    body = code[HEADER_LENGTH : HEADER_LENGTH + length]
    checksum = format_base32(compute_crc32(body), CHECKSUM_DIGITS)
    return body if code[LENGTH_DIGITS:HEADER_LENGTH] == checksum else ""


def _decode_base32(digits: str) -> list[int]:
    octets: list[int] = []
    buffer = 0
    bit_count = 0
    for digit in digits:
        buffer = ((buffer & 255) << 5) | DIGITS.find(digit)
        bit_count += 5
        if bit_count >= 8:
            bit_count -= 8
            octets.append((buffer >> bit_count) & 255)
    return octets


def _decode_body(body: str, form: HandInForm, parse_json: JsonParser) -> RestoredWork:
    sections = body.split(SECTION_SEPARATOR)
    outline, page_outline = [
        parse_json(inflate(_decode_base32(digits))) for digits in [sections[1], form["outline"]]
    ]
    work = parse_work(decode_windowed(_decode_base32(sections[0])))
    labs, names, option_counts = outline[2:5]
    if len(names) != len(work["task_fields"]):
        raise ValueError("the task count differs from the outline's")
    tasks: dict[str, dict[str, TaskRecord]] = {}
    start = 0
    for lab, _, task_count in labs:
        tasks[lab] = {}
        for index in range(start, start + task_count):
            if record := decode_task_field(work["task_fields"][index], option_counts[index]):
                name: str = names[index]
                tasks[lab][name[max(name.find("~"), 0) :]] = record
        start += task_count
    return {
        "status": "ok" if _is_same_edition(outline, page_outline) else "other-edition",
        "title": _describe_edition(outline, page_outline),
        "name": work["name"],
        "seconds": work["seconds"],
        "profile": work["profile"],
        "tasks": tasks,
        "skills": work["skills"],
    }


def _describe_edition(outline: list[Any], page_outline: list[Any]) -> str:
    """Return the title of `outline`, or its assignment if `page_outline` has the same title."""
    assignment: str = outline[7] if len(outline) > 7 else ""
    title: str = outline[1]
    is_ambiguous = title == page_outline[1] and assignment not in ["", page_outline[7]]
    return assignment if is_ambiguous else title


def _is_same_edition(outline: list[Any], page_outline: list[Any]) -> bool:
    """Compare the identities, and the assignments unless `outline` is of version 1."""
    identity, page_identity = [
        items[0].partition(CUSTOM_LESSONS_SEPARATOR)[0] for items in [outline, page_outline]
    ]
    return identity == page_identity and (len(outline) < 8 or outline[7] == page_outline[7])
