"""The mark sheet: CSV escaped against formula injection and automatic type conversion."""

import csv
import io
import re
import time
import zlib
from functools import cache

from regression_lab.app.grading.merging import Student
from regression_lab.app.grading.reading import Answer
from regression_lab.app.grading.roster import Roster
from regression_lab.app.hand_in.outline import Question
from regression_lab.app.hand_in.question_texts import QuestionTexts, get_option_name
from regression_lab.app.hand_in.types import SkillRecord

# The last heading. Its checksum detects manual edits, so that an edited sheet is not overwritten.
# The previous release wrote no edition after it.
CHECKSUM_PREFIX = "Read from (regression-lab marks "
CHECKSUM = re.compile(b"(?<=%b)[0-9a-f]{8}" % re.escape(CHECKSUM_PREFIX).encode())
EDITION = re.compile(re.escape(CHECKSUM_PREFIX) + r"[0-9a-f]{8} edition (.*)\)")
ZERO_CHECKSUM = b"0" * 8
SKILL_COLUMNS = ("mastered", "correct", "attempts")

# In locales with ";" as list separator, Excel starts a cell after a semicolon or a newline.
FORMULA = re.compile(r'(^|[;\t\n])(?=(?:^\s*)?"*[-=+@＝＋－＠])')
PLAIN_NUMBER = re.compile(r"[-+]?(?:[0-9]+\.?[0-9]*|\.[0-9]+)")
# Excel would drop a student number's zeros or last digits, and turn 3/4 into a date.
AUTO_CONVERTED = re.compile(r"\+?0\d+|\+?\d{12,}|\d+[eE]\d+|\d{1,4}[-/:]\d{1,2}(?:[-/:]\d{1,4})?")
CONTROL = re.compile(r"[\x00-\x09\x0b-\x1f]")


def is_sheet(text: str) -> bool:
    return CHECKSUM_PREFIX in text.partition("\n")[0]


def is_unmodified_sheet(content: bytes) -> bool:
    match = CHECKSUM.search(content)
    return match is not None and content == _insert_checksum(content)


def is_sheet_of_edition(content: bytes, roster: Roster) -> bool:
    """Return whether the unmodified sheet `content` is for the edition of `roster`."""
    students = [student for row in roster.students for student in (row, *row.merged)]
    csv.field_size_limit(max(csv.field_size_limit(), len(content)))
    rows = csv.reader(io.StringIO(content.decode("utf-8-sig", errors="replace"), newline=""))
    if edition := EDITION.fullmatch(next(rows)[-1]):
        identities = {student.hand_in.outline.identity for student in students}
        return edition[1] in {roster.identity, *identities}
    # The sheet names no edition, so each of its rows must come from one of these hand-ins.
    keys = {(_escape_cell(student.hand_in.name), _format_time(student)) for student in students}
    return all((row[0], row[-2]) in keys for row in rows)


def _insert_checksum(content: bytes) -> bytes:
    checksum = zlib.crc32(CHECKSUM.sub(ZERO_CHECKSUM, content, count=1))
    return CHECKSUM.sub(b"%08x" % checksum, content, count=1)


def build_sheet(roster: Roster, question_texts: QuestionTexts) -> bytes:
    """The columns for misses, worked solutions and skills exist only if a student has any."""
    labs = list(dict.fromkeys(question.lab for question in roster.headings))
    skills = sorted({name for student in roster.students for name in student.skills})
    missed_questions = {
        question
        for student in roster.students
        for question, answer in student.answers.items()
        if answer.misses or answer.shown
    }
    suffixes = {
        question: _list_column_suffixes(question, question in missed_questions)
        for question in roster.headings
    }
    headings = [
        *("Name", "Tasks done", "Tasks", "Predictions right", "Predictions made", "Note"),
        *["Solutions shown"] * bool(missed_questions),
        *["Skills mastered"] * bool(skills),
        *(f"{lab} done" for lab in labs),
        *(
            f"{title} {suffix}"
            for question, title in roster.headings.items()
            for suffix in suffixes[question]
        ),
        *(f"practice/{skill} {column}" for skill in skills for column in SKILL_COLUMNS),
        "Handed in",
        f"{CHECKSUM_PREFIX}{ZERO_CHECKSUM.decode()} edition {roster.identity})",
    ]
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(map(_escape_cell, headings))

    @cache  # few distinct answers occur in a class
    def get_cells(question: Question, answer: Answer | None) -> list[str]:
        cells = _build_answer_cells(question, answer, question_texts) if answer else {}
        return [cells.get(suffix, "") for suffix in suffixes[question]]

    for student in roster.students:
        row = _build_total_cells(student)
        if missed_questions:
            row.append(sum(answer.shown for answer in student.answers.values()))
        if skills:
            row.append(sum(record["mastered"] for record in student.skills.values()))
        done = [question.lab for question, answer in student.hand_in.answers.items() if answer.done]
        row += map(done.count, labs)
        for question in roster.headings:
            row += get_cells(question, student.answers.get(question))
        for skill in skills:
            row += _build_skill_cells(student.skills.get(skill))
        writer.writerow([*row, _format_time(student), _escape_cell(student.location)])
    # Without a byte-order mark, Excel reads the file in an old code page.
    return _insert_checksum(text.getvalue().encode("utf-8-sig", errors="replace"))


def _format_time(student: Student) -> str:
    return time.strftime("%Y-%m-%d %H:%M", time.localtime(student.hand_in.seconds))


def _build_total_cells(student: Student) -> list[str | int]:
    answers = student.hand_in.answers
    done_count = sum(answer.done for answer in answers.values())
    correctness = [
        answer.predicted == question.right
        for question, answer in answers.items()
        if answer.predicted is not None
    ]
    counts = [
        done_count,
        len(student.hand_in.outline.questions),
        sum(correctness),
        len(correctness),
    ]
    name, note = _escape_cell(student.hand_in.name), _escape_cell(" ".join(student.notes))
    return [name, *counts, note]


def _list_column_suffixes(question: Question, has_misses: bool) -> list[str]:
    return [
        "done",
        *["prediction"] * (question.options > 0),
        *["answer"] * question.has_box,
        *["misses", "shown"] * has_misses,
    ]


def _build_answer_cells(
    question: Question, answer: Answer, question_texts: QuestionTexts
) -> dict[str, str]:
    """Return the cells by column suffix."""
    cells = {
        "done": str(int(answer.done)),
        "answer": _escape_cell(answer.typed),
        "misses": str(answer.misses or ""),  # version 1 does not count them
        "shown": str(int(answer.shown)),
    }
    if answer.predicted is not None:
        verdict = "right" if answer.predicted == question.right else "wrong"
        option = get_option_name(question_texts, question, answer.predicted)
        cells["prediction"] = _escape_cell(f"{verdict}: {option}")
    return cells


def _build_skill_cells(record: SkillRecord | None) -> list[int]:
    if record is None:
        return [0, 0, 0]
    return [int(record["mastered"]), record["correct"], record["attempts"]]


def _escape_cell(text: str) -> str:
    """Insert an apostrophe where a spreadsheet would evaluate or convert `text`."""
    text = CONTROL.sub(" ", text)
    if AUTO_CONVERTED.fullmatch(text):
        return "'" + text
    return text if PLAIN_NUMBER.fullmatch(text) else FORMULA.sub(r"\1'", text)
