"""Builds the roster of one edition from hand-ins, merging duplicates without losing answers."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass

from regression_lab.app.grading.editions import describe_edition
from regression_lab.app.grading.merging import (
    Student,
    describe_hand_in,
    join_limited,
    merge_hand_ins,
)
from regression_lab.app.grading.reading import NO_ANSWER, HandIn, UnreadableHandIn
from regression_lab.app.hand_in.outline import Outline, Question

MIN_DUPLICATE_ANSWER_LENGTH = 40  # characters of a written answer


@dataclass
class Roster:
    title: str
    identity: str  # of the edition
    students: list[Student]
    headings: dict[Question, str]  # the tasks of every version, newest version first
    warnings: list[str]  # about hand-ins that were excluded or merged, or share a name


def build_roster(
    edition: Outline | None,
    hand_ins: list[tuple[str, HandIn]],
    unreadable: list[tuple[str, UnreadableHandIn]],
) -> Roster:
    by_name: dict[str, list[Student]] = {}
    warnings = []
    for location, hand_in in hand_ins:
        if edition and edition.is_compatible_with(hand_in.outline):
            answers = dict.fromkeys(hand_in.outline.question_set, NO_ANSWER) | hand_in.answers
            by_name.setdefault(_normalize_name(hand_in.name), []).append(
                Student(hand_in, location, answers, dict(hand_in.skills))
            )
        else:
            other = describe_edition(hand_in.outline, edition)
            warnings.append(
                f"{describe_hand_in(location, hand_in.name)} is from another edition ({other}). "
                f"Left out; --edition {hand_in.outline.identity} marks that one."
            )
    versions = _sort_versions_newest_first(
        [entry.hand_in for same_name_students in by_name.values() for entry in same_name_students]
    )
    version_ranks = {outline: rank for rank, outline in enumerate(versions)}
    students = [
        entry
        for name in sorted(by_name)
        for entry in merge_hand_ins(by_name[name], version_ranks, warnings)
    ]
    unreadable_warnings = []
    for location, entry in unreadable:
        has_readable_copy = _normalize_name(entry.name) in by_name
        outcome = "Another under that name is in the sheet." if has_readable_copy else "Left out."
        unreadable_warnings.append(
            f"{describe_hand_in(location, entry.name)} {entry.reason}. {outcome}"
        )
    older_versions = {
        outline for outline in versions if outline.question_set != versions[0].question_set
    }
    for student in students:
        if student.hand_in.outline in older_versions:
            student.notes.append("Had another version of the lesson.")
    warnings += _report_shared_profiles(students)
    warnings += _describe_duplicate_answers(students)
    headings = _build_headings(versions)
    changes = _describe_lesson_changes(versions, headings, students)
    return Roster(
        edition.title if edition else "",
        edition.identity if edition else "",
        students,
        headings,
        [*unreadable_warnings, *warnings, *changes],
    )


def _sort_versions_newest_first(hand_ins: list[HandIn]) -> list[Outline]:
    """Order outlines by first use, descending, because an exported page has no date."""
    chronological = sorted(hand_ins, key=lambda hand_in: hand_in.seconds)
    return [*dict.fromkeys(hand_in.outline for hand_in in chronological)][::-1]


def _build_headings(versions: list[Outline]) -> dict[Question, str]:
    headings = {}
    uses: Counter[str] = Counter()
    for question in dict.fromkeys(
        question for outline in versions for question in outline.questions
    ):
        uses[question.title] += 1
        use = uses[question.title]
        headings[question] = f"{question.title} (version {use})" if use > 1 else question.title
    return headings


def _describe_lesson_changes(
    versions: list[Outline], headings: dict[Question, str], students: list[Student]
) -> Iterator[str]:
    changed = [
        question
        for question in headings
        if not all(question in other.question_set for other in versions)
    ]
    if changed:
        yield (
            "The lesson changed between exports. All its versions are marked together, and each "
            "student by the tasks that they had. These tasks were not in every version:"
        )
    for question in changed:
        count = sum(question in student.answers for student in students)
        yield f"  {headings[question]}: {count} of {len(students)} had it."


def _describe_duplicate_answers(students: list[Student]) -> list[str]:
    """Report identical long answers. Version 1 has no profile id to show a shared browser."""
    authors_by_answer: dict[str, dict[str, str]] = {}
    for hand_in in (student.hand_in for student in students):
        for answer in hand_in.answers.values():
            if len(answer.typed) >= MIN_DUPLICATE_ANSWER_LENGTH:
                authors_by_answer.setdefault(answer.typed, {})[_normalize_name(hand_in.name)] = (
                    hand_in.name
                )
    groups = dict.fromkeys(
        ", ".join(authors.values()) for authors in authors_by_answer.values() if len(authors) > 1
    )
    return [
        f"{names}: a written answer is the same, word for word. They may have shared a browser."
        for names in groups
    ]


def _report_shared_profiles(students: list[Student]) -> Iterator[str]:
    """Yield a warning for each profile that has several names, and add a note to their rows."""
    by_profile: dict[str, list[tuple[Student, Student]]] = {}
    for row in students:
        for student in (row, *row.merged):
            if student.hand_in.profile:
                by_profile.setdefault(student.hand_in.profile, []).append((row, student))
    for entries in by_profile.values():
        by_name = {_normalize_name(student.hand_in.name): student for _, student in entries}
        if len(by_name) == 1:
            continue
        authors = sorted(by_name.values(), key=lambda student: student.hand_in.seconds)
        names = join_limited([student.hand_in.name for student in authors], ", ")
        for row in {id(row): row for row, _ in entries}.values():
            row.notes.append(f"One profile, several names: {names}.")
        locations = join_limited([student.location for student in authors], "; ")
        yield (
            f"{names}: these names were handed in from one profile ({locations}). "
            "The answers may all be one student’s. Each has a row."
        )


def _normalize_name(name: str) -> str:
    return name.casefold()
