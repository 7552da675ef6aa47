"""The types of a skill, its questions and their answers."""

from collections.abc import Callable
from typing import Any, Literal, NotRequired, TypedDict

from regression_lab.app.stats.types import Estimate, RandomState
from regression_lab.widgets.plot_types import PlotScene

type QuestionKind = Literal["number", "choice", "drag", "code"]
# number: the value. choice, and code in the modes "gap" and "bug": an index.
# drag: [slope, intercept]. code in the mode "order": indices into `lines`, first line first.
type Answer = Any


class WrongAnswer(TypedDict):
    answer: Answer
    feedback: str  # names the mistake


class Table(TypedDict):
    """The first cell of each row is its header."""

    headings: list[str]  # empty if the table has no heading row
    rows: list[list[str]]
    is_output: NotRequired[bool]  # a program's output: monospaced, and not translated


class OrderConstraint(TypedDict):
    """`lines[before]` must precede `lines[after]`."""

    before: int
    after: int
    feedback: str


class Code(TypedDict):
    """The listing of a code question.

    gap: one of `lines` contains `questions.GAP`, and the student selects one of `options` for it.
    bug: the student selects one of `lines`.
    order: `lines` are shuffled, and any order that satisfies `constraints` is correct.
    """

    mode: Literal["gap", "order", "bug"]
    setup: list[str]  # read-only lines above `lines`
    lines: list[str]
    constraints: list[OrderConstraint]


class Question(TypedDict):
    """Displayed in this order: `context`, `tables`, `figure`, `code`, `prompt`, `options`."""

    kind: QuestionKind
    context: str  # paragraphs, separated by "\n"
    tables: list[Table]
    figure: PlotScene | None  # its layers are those of `plot.declare_question_plot`
    prompt: str
    options: list[str]  # choice, and code in the mode "gap"; already shuffled
    parameters: dict[str, Any]  # the numbers as printed; the same in every language
    answer: Answer
    answer_text: str  # for the key and the worked solution
    # number: the largest accepted error. drag: the largest accepted RMS vertical distance from
    # the answer, at `parameters["x"]`. Otherwise 0.
    tolerance: float
    wrong_answers: list[WrongAnswer]
    solution: list[str]  # the worked solution, one step an item; a line of code may follow "\n"
    solution_figure: NotRequired[PlotScene]  # replaces `figure` once solved, or with the solution
    start: NotRequired[list[float]]  # drag: the initial [slope, intercept]
    code: NotRequired[Code]


class Skill(TypedDict):
    name: str  # in URLs, stored progress and hand-ins
    title: str  # marked for translation
    lab: str  # `#<lab>?task=<task>` shows the idea
    task: str
    # Returns None to reject its draws; the registry then calls it again.
    generate: Callable[[RandomState], Question | None]


class Verdict(TypedDict):
    # "invalid": the response is not an answer, such as text with no number. It is not a miss.
    status: Literal["correct", "wrong", "invalid"]
    feedback: str  # empty if correct


class Scenario(TypedDict):
    """An everyday pair of variables. Its texts are in the current language."""

    name: str
    introduction: str  # what was measured, and on whom
    x_name: str  # a noun phrase for the middle of a sentence
    y_name: str
    x_title: str  # with the unit, for an axis or a table
    y_title: str
    x_unit: str  # singular: "hour"
    y_unit: str  # plural: "marks"
    columns: list[str]  # the identifiers of x, y and two more features in code
    x_low: int
    x_high: int
    slopes: list[float]  # plausible values
    intercepts: list[int]  # the lowest and the highest plausible value
    noise: int  # the largest plausible residual


class Sample(TypedDict):
    """Points scattered around a line, with `x` in ascending order."""

    scenario: Scenario
    slope: float
    intercept: float
    x: list[float]
    y: list[float]


class SlopeEstimate(TypedDict):
    scenario: Scenario
    context: str  # states the three numbers below
    n: int
    slope: float
    se: float


class Summary(TypedDict):
    """A least-squares fit of three features, rounded as statsmodels prints it."""

    scenario: Scenario
    names: list[str]  # of the intercept, then of each feature
    estimates: list[Estimate]  # in the order of `names`
    r2: float
    adjusted_r2: float
    features: list[list[float]]  # by column
    y: list[float]
