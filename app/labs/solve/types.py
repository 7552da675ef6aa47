"""The solve lab's type definitions."""

from typing import Literal, TypedDict

from regression_lab.app.stats.types import Scores
from regression_lab.data.types import Example
from regression_lab.widgets.types import LabState

type ExampleName = Literal["houses", "five", "study"]
type EditableColumn = Literal["xs", "ys", "guesses"]
type SavedEditsSetting = Literal["houses_edits", "five_edits", "study_edits"]
type Name = Literal["data", "back", "next", EditableColumn]


class Settings(TypedDict, total=False):
    data: ExampleName
    step: int
    ask: float | None
    xs: str
    ys: str
    guesses: str
    houses_edits: str
    five_edits: str
    study_edits: str


class Data(TypedDict):
    worked: dict[str, Example]


type State = LabState[Settings, Data]


class Decimal(TypedDict):
    sign: int  # -1, 0 or 1
    digits: list[int]  # least significant first, with no leading or trailing zero
    power: int  # the base-10 exponent of digits[0]


class ExactColumn(TypedDict):
    values: list[Decimal]
    total: Decimal
    mean: Decimal
    deviations: list[Decimal]  # value - mean


class ExactSums(TypedDict):
    n: Decimal
    x: ExactColumn
    y: ExactColumn
    sxx: Decimal  # Σ(x − mean x)²
    sxy: Decimal


class Facts(TypedDict):
    """Values that depend on the line are None if `has_line` is False."""

    has_line: bool
    edited: bool
    slope: float | None  # rounded to SIGNIFICANT_DIGITS, as in the derivation
    intercept: float | None
    wrong_predictions: dict[str, float] | None
    asked: float
    prediction: float | None
    mean_x: float
    mean_y: float
    sxx: float
    sxy: float
    determinant: float  # of XᵀX
    fitted: Scores | None
    flat: Scores  # of predicting the mean
    guessed: Scores | None  # None until every guess is typed
    guesses_missing: int
    guess_ratio: float | None  # the guesses' MSE divided by the line's
