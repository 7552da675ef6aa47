"""A hand-in round-trips through every transport, or is reported as damaged."""

import base64
import html
import json
import quopri
import random
import textwrap
import zlib

import pytest

from regression_lab.app.editions.edition import edition_of
from regression_lab.app.grading.reading import Answer, HandIn, UnreadableHandIn, find_hand_ins
from regression_lab.app.hand_in.decoding import decode_windowed
from regression_lab.app.hand_in.exporting import build_form, build_lab_form
from regression_lab.app.hand_in.format import (
    MAX_CHAT_MESSAGE_LENGTH,
    build_envelope,
    build_hand_in_text,
    compute_crc32,
    encode_base32,
    encode_windowed,
)
from regression_lab.app.hand_in.packing import decode_base32, pack_value
from regression_lab.app.hand_in.question_texts import resolve_question_texts
from regression_lab.widgets.lesson.records import to_plain_text
from support.hand_ins import QUESTIONS, RIGHT, build_hand_in

NAME = "আয়েশা O'Neil"
WRITTEN = 'রেখাটি গড়ের চেয়ে খারাপ।\nSo "R²" < 0 🙂'
TEXT = build_hand_in(NAME, RIGHT, {"first": 1, "typed": "-0.5"}, {"typed": WRITTEN, "done": True})
ANSWERS = dict(
    zip(QUESTIONS, [Answer(0, True, ""), Answer(1, False, "-0.5"), Answer(None, True, WRITTEN)])
)
LABEL, CODE, _ = TEXT.splitlines()


def read_hand_ins(text):
    return [result for _, result in find_hand_ins(text)]


def wrap_text(width, separator):
    return separator.join(part for line in TEXT.splitlines() for part in textwrap.wrap(line, width))


TRANSPORTS = {
    "as written": TEXT,
    "one line": TEXT.replace("\n", " "),
    "line ends dropped": TEXT.replace("\n", ""),
    "wrapped": wrap_text(72, "\r\n"),
    "wrapped inside the marker": f"{LABEL} RL\n> X2\n> {CODE[4:]}",
    "quoted twice": "> > " + wrap_text(60, "\n> > "),
    "quoted with initials": "AR> " + wrap_text(60, "\nAR> "),
    "among words": f"DEAR SIR, here is my work 123: {TEXT.strip()}. Thanks, 2nd year",
    "smart quotes": "“" + TEXT.replace("'", "’").strip() + "”",
    "formatted": f"*{LABEL}*\n```{CODE[:50]}_~{CODE[50:]}```",
    "code alone": CODE,
    "ends trimmed": TEXT[5:-4],
    "small letters": f"{LABEL}\n{CODE.lower()}",
    "invisible breaks": "\u200b\xad".join(textwrap.wrap(CODE, 30)),
    "a web page": '<p dir="ltr">' + html.escape(wrap_text(40, "\n")).replace("\n", "<br />&nbsp;"),
    "JSON": json.dumps({"from": "A", "text": wrap_text(50, "\n"), "id": 5}),
    "a mail's source": quopri.encodestring(TEXT.encode()).decode(),
    "two messages": f"{LABEL}\n{CODE[:200]}\n04/01/2027, 10:15 - Abida: {CODE[200:]}\nEND",
}


@pytest.mark.parametrize("transport", TRANSPORTS)
def test_a_hand_in_survives_each_transport(transport):
    [submission] = read_hand_ins(TRANSPORTS[transport])
    assert (submission.name, submission.seconds, submission.answers) == (
        NAME,
        1_800_000_000,
        ANSWERS,
    )


def test_the_encodings_agree_with_the_standard_library():
    rng = random.Random(0)
    for size in range(1, 40):
        octets = rng.randbytes(size)
        digits = encode_base32(list(octets))
        assert digits == base64.b32hexencode(octets).decode().rstrip("=")
        assert decode_base32(digits) == octets
        assert compute_crc32(digits) == zlib.crc32(digits.encode())
        ranges = [(32, 127), (128, 400), (0x980, 0xA00), (0x8000, 0x8100), (0x1F600, 0x110000)]
        text = "".join(chr(rng.randrange(*rng.choice(ranges))) for _ in range(size))
        assert decode_windowed(encode_windowed(text)) == text


def test_odd_characters_in_an_answer_leave_the_other_answers_alone():
    [submission] = read_hand_ins(
        build_hand_in(" A \x1f\u202eB ", {}, {"typed": "a\x1fb\x01c\ud83d"}, {"typed": "d"})
    )
    assert submission.name == "A B"
    assert list(submission.answers.values()) == [
        Answer(None, False, "a b c?"),
        Answer(None, False, "d"),
    ]


def test_any_changed_or_missing_character_is_noticed_and_named():
    for index in range(len(CODE)):
        other = "7" if CODE[index] != "7" else "8"
        for code in (
            CODE[:index] + other + CODE[index + 1 :],
            CODE[:index] + CODE[index + 1 :],
            CODE[:index],
        ):
            [result] = read_hand_ins(f"{LABEL}\n{code}")
            assert isinstance(result, UnreadableHandIn) and result.name == NAME


def test_the_name_is_recovered_from_a_truncated_code():
    [result] = read_hand_ins(CODE[:120])
    assert result.name == NAME and "damaged" in result.reason


def test_a_truncated_hand_in_does_not_affect_the_next():
    truncated, intact = read_hand_ins(TEXT[:150] + build_hand_in("Bo", RIGHT))
    assert (type(truncated), truncated.name, type(intact), intact.name) == (
        UnreadableHandIn,
        NAME,
        HandIn,
        "Bo",
    )


def test_ordinary_words_are_no_hand_in():
    assert read_hand_ins("Carl, x 1 x 2 is the rlx1x of a longer sentence about regression.") == []


ANSWERS_SECTION, OUTLINE_SECTION, *_ = CODE[16:].split("W")


@pytest.mark.parametrize(
    "sections",
    [
        [ANSWERS_SECTION],
        [ANSWERS_SECTION, "0123"],
        [ANSWERS_SECTION, pack_value({"a": 1})],
        [ANSWERS_SECTION, pack_value(["a", "t", [["r2", 0, 10**12]], ["x"], [2], [0], [0]])],
        [
            ANSWERS_SECTION,
            pack_value(["a", "t", [["r2", 0, 3]], [*"xyz"], [2, 3, 10**9], [0] * 3, [0] * 3]),
        ],
        [ANSWERS_SECTION, pack_value("x" * 2_000_000)],
        [encode_base32(encode_windowed("A\x1f1\x1f~\x1f \x1f ")), OUTLINE_SECTION],
        [encode_base32([65, 1, 255, 255, 200]), OUTLINE_SECTION],
    ],
)
def test_invalid_content_with_a_valid_checksum_is_reported_as_damaged(sections):
    [result] = read_hand_ins(build_envelope("A", sections))
    assert "damaged" in result.reason


def test_answers_over_the_limit_give_no_text():
    assert build_hand_in("A", {}, {}, {"typed": "字a文" * 80_000}) == ""


@pytest.fixture(scope="module")
def full_edition():
    edition = edition_of()
    return build_form(edition, [*map(build_lab_form, edition.labs)]), [
        lab.get_lesson().tasks for lab in edition.labs
    ]


def build_done_records(lessons):
    return [[{"done": True}] * len(tasks) for tasks in lessons]


def test_a_whole_unit_fits_a_chat_message(full_edition):
    form, lessons = full_edition
    records = [
        [{**RIGHT, "typed": task.answer.format_value() if task.answer else ""} for task in tasks]
        for tasks in lessons
    ]
    records[0][0]["typed"] = "রেখাটি সব বিন্দুর মাঝখান দিয়ে যায়, তাই ভুল কম হয়"
    assert (
        len(build_hand_in_text(form, NAME, 1_800_000_000, records, False))
        <= MAX_CHAT_MESSAGE_LENGTH
    )


@pytest.mark.parametrize("as_file", [True, False])
def test_bundled_question_texts_resolve_without_the_page(full_edition, as_file):
    form, lessons = full_edition
    [submission] = read_hand_ins(
        build_hand_in_text(form, "A", 0, build_done_records(lessons), as_file)
    )
    question_texts = resolve_question_texts([(submission.outline, submission.text_sections)], {})
    tasks = [task for lesson_tasks in lessons for task in lesson_tasks]
    complete_count = 0
    for question, task in zip(submission.outline.questions, tasks, strict=True):
        if not task.predict:
            continue
        text, expected_question = question_texts[question], to_plain_text(task.predict.question)
        assert all(piece in expected_question for piece in text.question.split("…"))
        assert all(
            actual in ("", expected) for actual, expected in zip(text.options, task.predict.options)
        )
        complete_count += text == (expected_question, task.predict.options)
    assert complete_count >= sum(bool(task.predict) for task in tasks) * (1 if as_file else 0.7)


def test_a_lesson_changed_since_the_export_provides_no_question_texts(full_edition):
    form, lessons = full_edition
    [submission] = read_hand_ins(
        build_hand_in_text(form, "A", 0, build_done_records(lessons), False)
    )
    changed = {lab: fingerprint + 1 for lab, fingerprint in submission.outline.fingerprints.items()}
    outline = type(submission.outline)("a", "t", changed, submission.outline.questions)
    assert resolve_question_texts([(outline, [])], {}) == {}
