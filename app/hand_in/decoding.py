"""Decodes the work section of a hand-in, in any version. Both `marks` and the page run this."""

from regression_lab.app.hand_in.format import (
    ATTEMPTS_SEPARATOR,
    BLANK_STATE,
    FIELD_SEPARATOR,
    GROUP_SEPARATOR,
    NEW_WINDOW,
)
from regression_lab.app.hand_in.types import SkillRecord, TaskRecord, Work


def decode_windowed(octets: list[int]) -> str:
    characters: list[str] = []
    window = 0
    index = 0
    while index < len(octets):
        octet = octets[index]
        if octet == NEW_WINDOW and index + 2 < len(octets):
            window = (octets[index + 1] << 8) | octets[index + 2]
            index += 2
        else:
            characters.append(chr(octet if octet < 128 else (window << 7) + octet - 128))
        index += 1
    return "".join(characters)


def parse_work(text: str) -> Work:
    """Raise ValueError if `text` is invalid. A group with an unknown name is ignored."""
    first_group, *named_groups = [
        group.split(FIELD_SEPARATOR) for group in text.split(GROUP_SEPARATOR)
    ]
    name, timestamp, *task_fields = first_group
    seconds = int(timestamp)
    work: Work = {
        "name": name,
        "seconds": seconds,
        "task_fields": task_fields,
        "profile": "",
        "skills": {},
    }
    for group in named_groups:
        if group[0] == "profile":
            work["profile"] = "".join(group[1:])
        elif group[0] == "skills":
            for field in group[1:]:
                skill, _, numbers = field.partition(",")
                work["skills"][skill] = _parse_skill_record(numbers, seconds)
    return work


def _parse_skill_record(text: str, seconds: int) -> SkillRecord:
    attempts, correct, streak, mastered, age = [int(number) for number in text.split(",")]
    return {
        "attempts": attempts,
        "correct": correct,
        "streak": streak,
        "mastered": mastered == 1,
        "last": seconds - age,
    }


def decode_task_field(field: str, option_count: int) -> TaskRecord:
    """Return only the fields that are set. Raise ValueError if `field` is invalid."""
    chosen, done = divmod(ord(field[:1] or "\0") - BLANK_STATE, 2)
    if not 0 <= chosen <= option_count:
        raise ValueError("the chosen option is out of range")
    typed, _, attempts = field[1:].partition(ATTEMPTS_SEPARATOR)
    misses, shown = divmod(int(attempts or "0"), 2)
    record: TaskRecord = {}
    if chosen > 0:
        record["first"] = chosen - 1
    if done == 1:
        record["done"] = True
    if typed:
        record["typed"] = typed
    if misses > 0:
        record["misses"] = misses
    if shown == 1:
        record["shown"] = True
    return record
