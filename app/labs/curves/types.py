"""Types of the curves lab."""

from typing import Literal, TypedDict

from regression_lab.app.stats.types import QRFactors, Vector
from regression_lab.widgets.types import LabState

type EventName = Literal[
    "draw", "draw-ten", "clear", "next-point", "warmer", "colder", "put-back", "grips", "point"
]
type ErrorSeries = Literal["train", "test", "cv"]
type Verdict = Literal["no curve", "underfit", "good", "overfit", "beaten"]
# Index 0 is degree 1. The last entry is the highest degree that the points determine.
type ErrorsByDegree = Vector


class Settings(TypedDict, total=False):
    degree: int
    seed: int
    count: int
    ghosts: int
    fold: str
    truth: bool
    test: bool
    point: int
    moved: str


class Data(TypedDict):
    """Empty: the readings are generated from the seed."""


type State = LabState[Settings, Data]


class Readings(TypedDict):
    xs: Vector
    ys: Vector


class FixedDesign(TypedDict):
    """The training hours and the test set, which all samples share."""

    hours: Vector
    test: Readings


class PointMove(TypedDict):
    row: int
    x: float
    y: float


class PolynomialFamily(TypedDict):
    """The least-squares polynomials of every degree, for one set of points."""

    midpoint: float  # the features are powers of (x − midpoint) / half_range
    half_range: float
    factors: QRFactors
    max_degree: int  # the highest degree that the points determine


class Fold(TypedDict):
    validation: Readings
    train: Readings
    family: PolynomialFamily  # fitted to the training points
    errors: ErrorsByDegree  # on the validation points


class DegreeEvaluation(TypedDict):
    family: PolynomialFamily
    folds: list[Fold]
    train: ErrorsByDegree
    test: ErrorsByDegree
    cv: ErrorsByDegree


class ErrorDecomposition(TypedDict):
    """The components of the expected test MSE, excluding the noise."""

    squared_bias: ErrorsByDegree
    variance: ErrorsByDegree


class CurveShift(TypedDict):
    """The curve's largest displacement caused by moved points: from `start` to `end` at `x`."""

    x: float
    start: float
    end: float


class Facts(TypedDict):
    train_mse: float | None  # None if the points do not determine this degree
    test_mse: float | None
    cv_mse: float | None  # None if any fold's training points do not
    fold_mses: list[float | None]
    fold_mse: float | None  # of the selected fold
    test_degree: int | None  # the degree with the lowest test MSE
    cv_degree: int | None
    lowest_test: bool  # whether `degree` equals `test_degree`
    lowest_cv: bool
    verdict: Verdict
    squared_bias: float
    variance: float
    expected_mse: float
    moved_count: int
    shift: float | None  # the largest displacement on the plot that moved points cause
    line_shift: float | None  # the same at degree 1
