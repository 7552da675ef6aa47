"""The fit lab's type definitions."""

from typing import Literal, TypedDict

from regression_lab.app.labs.common.types import TeachingData
from regression_lab.app.stats.types import Scores
from regression_lab.widgets.types import LabState

type Name = Literal["slope", "reveal", "bowl", "left", "middle", "right"]
type Adjustment = Literal["raise slope", "lower slope", "raise line", "lower line"]


class Settings(TypedDict, total=False):
    slope: float
    intercept: float
    reveal: bool
    squares: bool
    tried_slope: float | None
    tried_intercept: float | None


type Data = TeachingData
type State = LabState[Settings, Data]


class LargestResidual(TypedDict):
    row: int
    length: float  # the absolute residual


class Facts(TypedDict):
    mae: float
    mse: float
    best_slope: float
    best_intercept: float
    best_mae: float
    best_mse: float
    adjustment: Adjustment  # what would remove the larger part of `mse - best_mse`
    tried: Scores | None  # of the line just before the reveal
    longest: float | None  # the largest absolute residual; None unless the `squares` setting is on
    largest_square: float | None
