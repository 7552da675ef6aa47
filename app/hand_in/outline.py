"""The edition metadata that grading needs. Every hand-in embeds it."""

import re
from dataclasses import dataclass, field
from functools import cache, cached_property

from regression_lab.app.hand_in.format import CUSTOM_LESSONS_SEPARATOR
from regression_lab.app.hand_in.packing import pack_value, replace_surrogates, unpack_value

NO_PREDICTION = -1  # the value of `Question.right` in a task without a prediction
MAX_OPTIONS = 1000
DEFAULT_TASK_NAME = re.compile(r"task-\d+")  # given by position, to a task that has no name


@dataclass(frozen=True)
class Question:
    """A task's grading data. Equality ignores the task's name and position."""

    lab: str
    task: str = field(compare=False)
    key: str  # progress key: a bundled task's name, or ~ and a hash of its content
    options: int  # 0 in a task with no prediction
    right: int
    has_box: bool

    @property
    def title(self) -> str:
        return f"{self.lab}/{self.task}"


@dataclass(frozen=True, eq=False)
class Outline:
    identity: str
    title: str
    # Per lab, a fingerprint of the bundled lesson's question texts; 0 for a custom lesson.
    fingerprints: dict[str, int]
    questions: list[Question]
    assignment: str | None = None  # `Edition.assignment`; None in version 1, which lacks it

    @cached_property
    def question_set(self) -> frozenset[Question]:
        return frozenset(self.questions)

    @cached_property
    def _custom_labs(self) -> set[str]:
        return {lab for lab, fingerprint in self.fingerprints.items() if not fingerprint}

    @cached_property
    def _defining_questions(self) -> frozenset[Question]:
        """The custom lessons' tasks, if any: two assignments may include the same bundled labs."""
        custom = frozenset(item for item in self.questions if item.lab in self._custom_labs)
        return custom or self.question_set

    @cached_property
    def _explicit_titles(self) -> set[str]:
        return {
            question.title
            for question in self._defining_questions
            if not DEFAULT_TASK_NAME.fullmatch(question.task)
        }

    def is_compatible_with(self, other: Outline) -> bool:
        """Return whether both are versions of one edition, which belong on one mark sheet."""
        identity, other_identity = (
            outline.identity.partition(CUSTOM_LESSONS_SEPARATOR)[0] for outline in (self, other)
        )
        if (identity, self._custom_labs) != (other_identity, other._custom_labs):
            return False
        shares_task = not self._defining_questions.isdisjoint(other._defining_questions)
        if self.assignment is None or other.assignment is None:
            return shares_task
        return self.assignment == other.assignment and (
            shares_task or not self._explicit_titles.isdisjoint(other._explicit_titles)
        )

    def get_lab_questions(self, lab: str) -> list[Question]:
        return [question for question in self.questions if question.lab == lab]

    def pack(self) -> str:
        """Serialize in column-major order, which compresses better."""
        labs = [
            [lab, fingerprint, len(self.get_lab_questions(lab))]
            for lab, fingerprint in self.fingerprints.items()
        ]
        rows = [
            (
                question.task + question.key.removeprefix(question.task),
                question.options,
                question.right,
                int(question.has_box),
            )
            for question in self.questions
        ]
        assignment = [] if self.assignment is None else [self.assignment]
        return pack_value([self.identity, self.title, labs, *zip(*rows), *assignment])


@cache
def read_outline(digits: str) -> Outline:
    """Decode a packed outline. Raise ValueError if `digits` is invalid."""
    match unpack_value(digits):
        case [str(identity), str(title), list(labs), list(names), *rest] if len(rest) >= 3:
            tasks = [replace_surrogates(str(name)) for name in names]
            columns = rest[:3]
            assignment = replace_surrogates(str(rest[3])) if rest[3:] else None
        case _:
            raise ValueError("not an outline")
    fingerprints: dict[str, int] = {}
    lab_of_task: list[str] = []
    for lab in labs:
        match lab:
            case [str(key), int(fingerprint), int(count)] if len(lab_of_task) + count <= len(tasks):
                fingerprints[replace_surrogates(key)] = fingerprint
                lab_of_task += [replace_surrogates(key)] * count
            case _:
                raise ValueError("not a lab")
    if not all(isinstance(column, list) for column in columns):
        raise ValueError("not an outline")
    questions = [_parse_question(*row) for row in zip(lab_of_task, tasks, *columns, strict=True)]
    return Outline(
        replace_surrogates(identity), replace_surrogates(title), fingerprints, questions, assignment
    )


def _parse_question(lab: str, name_and_key: str, *numbers: object) -> Question:
    task = name_and_key.partition("~")[0]
    key = name_and_key.removeprefix(task) or task
    match numbers:
        case [int(options), int(right), int(box)]:
            if 0 <= right < options <= MAX_OPTIONS or (options, right) == (0, NO_PREDICTION):
                return Question(lab, task, key, options, right, bool(box))
    raise ValueError("not a task")
