"""The descent lab's type definitions."""

from typing import Literal, TypedDict

from regression_lab.app.labs.common.types import PatientData
from regression_lab.app.stats.types import Behaviour, Vector
from regression_lab.data.types import Subsets
from regression_lab.widgets.types import LabState

type Name = Literal["play", "step", "rewind", "all", "start", "contour"]


class Settings(TypedDict, total=False):
    use: list[str]
    split: str
    rate: float
    steps: int
    standardise: bool
    compare: bool
    start_slope: float
    start_intercept: float


class Data(PatientData):
    subsets: Subsets


type State = LabState[Settings, Data]


class Solution(TypedDict):
    """The weights and scores from one fitting method."""

    weights: Vector  # the intercept first, in the features' own units
    train_mse: float
    test_mse: float | None  # None with no test set


class Facts(TypedDict):
    walked: Solution | None  # from gradient descent; None once the weights overflow
    normal: Solution  # from the normal equation, solved at run time
    stored: Solution  # scikit-learn's scores, and the weights that it prints
    train_mse: float | None
    test_mse: float | None
    exact_train_mse: float
    exact_test_mse: float | None
    test_gap: float | None  # test_mse - exact_test_mse
    weights: dict[str, float]  # descent's, by feature
    exact_weights: dict[str, float]
    status: Behaviour
    arrival: int | None  # the first step from which descent stays converged
    stable_rate: float
    condition: float  # the largest curvature of the loss surface divided by the smallest
