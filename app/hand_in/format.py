"""The hand-in format and its encoder. See docs/marking.md.

The code has only uppercase letters and digits, so a decoder can drop any other character that
a chat or mail client inserts.
"""

from regression_lab.app.hand_in.types import HandInForm, SkillRecord, TaskRecord

VERSION = 2
LABEL = "Regression Lab hand-in: "  # part of the format, so the same in every language
MARKER = "RLX"
DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUV"
SECTION_SEPARATOR = "W"
LENGTH_DIGITS = 4
CHECKSUM_DIGITS = 7
FIELD_SEPARATOR = "\x1f"
GROUP_SEPARATOR = "\x1e"  # in the work section, precedes a named group of fields
ATTEMPTS_SEPARATOR = "\x1d"  # in a task's field, precedes `misses` and `shown`
CUSTOM_LESSONS_SEPARATOR = "-"  # in an identity, precedes the checksum of custom lessons
NEW_WINDOW = 1
BLANK_STATE = 32  # the state of a task with no prediction and no tick

MAX_CHAT_MESSAGE_LENGTH = 2000  # characters
MAX_CODE_LENGTH = 1_000_000
MAX_NAME_LENGTH = 100


def format_base32(number: int, width: int) -> str:
    return "".join(
        [DIGITS[(number >> (5 * digit_index)) & 31] for digit_index in range(width - 1, -1, -1)]
    )


def encode_base32(octets: list[int]) -> str:
    """Encode `octets` as base32hex without padding."""
    digits: list[str] = []
    buffer = 0
    bit_count = 0
    for octet in octets:
        buffer = ((buffer & 31) << 8) | octet
        bit_count += 8
        while bit_count >= 5:
            bit_count -= 5
            digits.append(DIGITS[(buffer >> bit_count) & 31])
    if bit_count > 0:
        digits.append(DIGITS[(buffer << (5 - bit_count)) & 31])
    return "".join(digits)


def encode_windowed(text: str) -> list[int]:
    """Encode `text` in 128-code-point windows: one byte per character (UTF-8 Bengali takes 3)."""
    octets: list[int] = []
    window = 0
    for character in text:
        code_point = ord(character)
        if code_point >= 128 and code_point >> 7 != window:
            window = code_point >> 7
            octets.extend([NEW_WINDOW, window >> 8, window & 255])
        octets.append(code_point if code_point < 128 else 128 + (code_point & 127))
    return octets


def compute_crc32(code: str) -> int:
    """Equivalent to `zlib.crc32`, which is unavailable in the browser."""
    checksum = 0xFFFFFFFF
    for digit in code:
        checksum ^= ord(digit)
        for _ in range(8):
            checksum = (checksum >> 1) ^ (0xEDB88320 * (checksum & 1))
    return checksum ^ 0xFFFFFFFF


def replace_control_characters(text: str) -> str:
    return "".join(
        [character if character >= " " or character == "\n" else " " for character in text]
    )


def is_blank(record: TaskRecord) -> bool:
    return encode_task_field(record) == chr(BLANK_STATE)


def encode_task_field(record: TaskRecord) -> str:
    state = (
        BLANK_STATE + 2 * (record.get("first", -1) + 1) + (1 if record.get("done", False) else 0)
    )
    field = chr(state) + replace_control_characters(record.get("typed", "")).strip()
    attempts = 2 * record.get("misses", 0) + (1 if record.get("shown", False) else 0)
    return field + ATTEMPTS_SEPARATOR + str(attempts) if attempts > 0 else field


def encode_skill_field(name: str, record: SkillRecord, seconds: int) -> str:
    """Store `last` as an age relative to `seconds`, which has fewer digits."""
    numbers = [
        record.get("attempts", 0),
        record.get("correct", 0),
        record.get("streak", 0),
        1 if record.get("mastered", False) else 0,
        seconds - record.get("last", seconds),
    ]
    return ",".join([name, *[str(int(number)) for number in numbers]])


def build_envelope(name: str, sections: list[str]) -> str:
    code = SECTION_SEPARATOR.join(sections)
    header = format_base32(len(code), LENGTH_DIGITS) + format_base32(
        compute_crc32(code), CHECKSUM_DIGITS
    )
    return f"{LABEL}{name}\n{MARKER}{VERSION}X{header}{code}\nEND\n"


def build_hand_in_text(
    form: HandInForm,
    name: str,
    seconds: int,
    records: list[list[TaskRecord]],
    as_file: bool,
    profile_id: str = "",
    skills: dict[str, SkillRecord] | None = None,
) -> str:
    """Return the hand-in, or "" if it exceeds `MAX_CODE_LENGTH`. `records` has one list per lab.

    Question texts are included for labs with any progress. Unless `as_file`, only those of custom
    lessons are, up to `MAX_CHAT_MESSAGE_LENGTH`: `marks` can load the bundled lessons itself.
    """
    name = " ".join(replace_control_characters(name).split())[:MAX_NAME_LENGTH]
    fields = [name, str(seconds), *[encode_task_field(record) for lab in records for record in lab]]
    groups = [fields, ["profile", profile_id]]
    if skills:
        skill_fields = [encode_skill_field(key, record, seconds) for key, record in skills.items()]
        groups.append(["skills", *skill_fields])
    work = GROUP_SEPARATOR.join([FIELD_SEPARATOR.join(group) for group in groups])
    sections = [encode_base32(encode_windowed(work)), form["outline"]]
    length = len(build_envelope(name, sections))
    if length > MAX_CODE_LENGTH:
        return ""
    for lab, lab_records in zip(form["labs"], records):
        new_length = length + len(SECTION_SEPARATOR + lab["wording"])
        should_include = (as_file or lab["is_custom"]) and not all(
            [is_blank(record) for record in lab_records]
        )
        if should_include and new_length <= (
            MAX_CODE_LENGTH if as_file else MAX_CHAT_MESSAGE_LENGTH
        ):
            sections.append(lab["wording"])
            length = new_length
    return build_envelope(name, sections)
