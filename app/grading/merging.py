"""Merges the hand-ins of one name into as few rows as possible, without losing an answer."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator
from dataclasses import dataclass, field

from regression_lab.app.grading.reading import Answer, HandIn
from regression_lab.app.hand_in.outline import Outline, Question
from regression_lab.app.hand_in.types import SkillRecord

MAX_LISTED_ITEMS = 10  # in one note or warning


@dataclass
class Student:
    hand_in: HandIn
    location: str
    answers: dict[Question, Answer]  # for every task in any lesson version that the student had
    skills: dict[str, SkillRecord]
    notes: list[str] = field(default_factory=list)
    merged: list[Student] = field(default_factory=list)  # the other hand-ins in this row


def join_limited(items: list[str], separator: str) -> str:
    omitted_count = len(items) - MAX_LISTED_ITEMS
    suffix = f" and {omitted_count:,} more" if omitted_count > 0 else ""
    return separator.join(items[:MAX_LISTED_ITEMS]) + suffix


def describe_hand_in(location: str, name: str) -> str:
    return f"{location}: the hand-in of {name}" if name else f"{location}: a hand-in"


def _iter_terms(answer: Answer) -> Iterator[tuple[str, object]]:
    """Yield the parts of `answer` that a row must have to contain it."""
    if answer.predicted is not None:
        yield "predicted", answer.predicted
    if answer.done:
        yield "done", True
    if answer.typed:
        yield "typed", answer.typed


class RowIndex:
    """An inverted index from answers to rows, which avoids comparing every pair of hand-ins.

    A set of rows is an int, with one bit for each index in `rows`.
    """

    def __init__(self) -> None:
        self.rows: list[Student] = []
        self._by_question: defaultdict[Question, int] = defaultdict(int)
        self._by_term: defaultdict[Question, dict[Hashable, int]] = defaultdict(dict)
        self._by_profile: defaultdict[str, int] = defaultdict(int)

    def add_row(self, student: Student) -> None:
        self._by_profile[student.hand_in.profile] |= 1 << len(self.rows)
        self.add_answers(len(self.rows), student.answers)
        self.rows.append(student)

    def add_answers(self, row_index: int, answers: dict[Question, Answer]) -> None:
        row_bit = 1 << row_index
        for question, answer in answers.items():
            self._by_question[question] |= row_bit
            rows_by_term = self._by_term[question]
            for term in _iter_terms(answer):
                rows_by_term[term] = rows_by_term.get(term, 0) | row_bit

    def find_superset(self, hand_in: HandIn) -> int | None:
        """Return the first row that has every answer of `hand_in`, in the tasks that both had."""
        candidates = (1 << len(self.rows)) - 1
        same_profile = self._by_profile[hand_in.profile] if hand_in.profile else 0
        # Each profile draws its own practice questions, so no other profile's row contains them.
        if hand_in.profile and hand_in.skills:
            candidates = same_profile
        for question, answer in hand_in.answers.items():
            rows_by_term = self._by_term[question]
            for term in _iter_terms(answer):
                matches = rows_by_term.get(term, 0)
                # A rejected number is superseded once the same student has finished the task.
                if term[0] == "typed" and answer.misses and not answer.done:
                    matches |= same_profile & rows_by_term.get(("done", True), 0)
                candidates &= matches | ~self._by_question[question]
            if not candidates:
                break
        return (candidates & -candidates).bit_length() - 1 if candidates else None


def merge_hand_ins(
    students: list[Student], version_ranks: dict[Outline, int], warnings: list[str]
) -> list[Student]:
    """Merge each of `students` into one that has all its answers. Others may be distinct people."""
    if len(students) == 1:
        return students
    outlines = {student.hand_in.outline for student in students}
    shared = frozenset.intersection(*(outline.question_set for outline in outlines))

    def get_sort_key(student: Student) -> tuple[tuple[int, int], int, tuple[int, int], int]:
        answers = student.hand_in.answers
        return (
            _rank_progress(answer for question, answer in answers.items() if question in shared),
            version_ranks[student.hand_in.outline],
            _rank_progress(answers.values()),
            -sum(record["attempts"] for record in student.skills.values()),
        )

    index = RowIndex()
    for student in sorted(students, key=get_sort_key):
        row_index = index.find_superset(student.hand_in)
        if row_index is None:
            index.add_row(student)
            continue
        row = index.rows[row_index]
        warnings.append(_describe_repeat(student, row))
        index.add_answers(row_index, _merge_into(row, student))
    rows = sorted(index.rows, key=lambda student: student.hand_in.seconds)
    if len(rows) > 1:
        warnings.append(
            f"{join_limited([row.location for row in rows], '; ')}: the name "
            f"{rows[0].hand_in.name} is repeated, with different answers. "
            "Each has a row, and you decide which counts."
        )
    for number, row in enumerate(rows, start=1):
        if len(rows) > 1:
            row.notes.append(f"Same name, different answers ({number} of {len(rows)}).")
        if row.merged:
            locations = join_limited([student.location for student in row.merged], "; ")
            row.notes.append(f"Also handed in as {locations}.")
    return rows


def _rank_progress(answers: Iterable[Answer]) -> tuple[int, int]:
    """Return a sort key that puts a superset before its subsets."""
    step_count = typed_length = 0
    for answer in answers:
        step_count += (answer.predicted is not None) + answer.done
        typed_length += len(answer.typed)
    return -step_count, -typed_length


def _describe_repeat(student: Student, row: Student) -> str:
    if student.hand_in.outline.question_set != row.hand_in.outline.question_set:
        relation = "is for another version of the lesson, and shares a row with"
    elif (student.hand_in.answers, student.skills) == (row.hand_in.answers, row.hand_in.skills):
        relation = "is the same as"
    else:
        relation = "is all contained in"
    description = describe_hand_in(student.location, student.hand_in.name)
    return f"{description} is repeated: it {relation} {row.location}. Counted once."


def _merge_into(row: Student, student: Student) -> dict[Question, Answer]:
    """Merge `student` into `row`. Return the answers to the tasks that `row` lacked."""
    row.merged.append(student)
    added = {
        question: student.answers[question]
        for question in student.answers.keys() - row.answers.keys()
    }
    row.answers |= added
    for question, answer in student.hand_in.answers.items():
        if answer.misses or answer.shown:
            current = row.answers[question]
            row.answers[question] = current._replace(
                misses=max(current.misses, answer.misses), shown=current.shown or answer.shown
            )
    for name, record in student.skills.items():
        row.skills[name] = max(
            row.skills.get(name, record),
            record,
            key=lambda candidate: (candidate["mastered"], candidate["attempts"]),
        )
    return added
