"""The schema of a `lesson.toml`. Files are validated against these types at runtime."""

from typing import NotRequired, Required, TypedDict

# Where a value is expected, a string such as "{slope}" refers to that fact or setting.
type Number = float | str
type Value = bool | float | str | list[str]


class Bounds(TypedDict, total=False):
    below: Number
    above: Number
    at_least: Number
    at_most: Number


type Conditions = dict[str, Value | Bounds]


class Alternative(TypedDict):
    when: NotRequired[Conditions]
    then: str


# Of several alternatives, the first whose conditions hold is used.
type Text = str | list[Alternative]


class NoteSource(TypedDict):
    lead: Text
    text: Text


class PredictSource(TypedDict):
    question: Text
    options: list[str]
    right: Text
    replaces: NotRequired[list[str]]


class MistakeSource(TypedDict):
    value: Number
    then: Text


class AnswerSource(TypedDict):
    label: NotRequired[Text]
    value: Number
    within: NotRequired[Number]
    percent: NotRequired[bool]
    mistakes: NotRequired[list[MistakeSource]]


class WritingSource(TypedDict):
    question: Text
    limit: NotRequired[float]


TaskSource = TypedDict(
    "TaskSource",
    {
        "name": Required[str],  # the reader numbers a task that has none
        "title": Text,
        "spare": bool,  # used only in place of a task that a table makes impossible
        "only_if": Conditions,
        "start": dict[str, Value],
        "show": list[str],
        "then_show": list[str],
        "hide": list[str],
        "live": bool,
        "introduction": Text,
        "predict": PredictSource,
        "try": Text,
        "until": Conditions,
        "answer": Number | AnswerSource,
        "write": Text | WritingSource,
        "nearly": list[Alternative],
        "solution": dict[str, Value],
        "presses": list[str],
        "hint": Text,
        "worked": Text,  # one step a line
        "why": Text,
    },
    total=False,
)


class ExerciseSource(TypedDict, total=False):
    prompt: Required[Text]
    starter: str
    solution: str
    check: str


class LessonSource(TypedDict, total=False):
    lab: Required[str]
    assignment: str  # see `CustomLesson.assignment`
    instruction: Text
    credit: Text
    cases: dict[str, dict[str, Value]]  # named settings, whose facts can be quoted
    terms: dict[str, str]
    exercise: ExerciseSource
    notes: list[NoteSource]
    tasks: list[TaskSource]
