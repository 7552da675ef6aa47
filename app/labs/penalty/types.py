"""The penalty lab's type definitions."""

from typing import Literal, TypedDict

from regression_lab.app.labs.common.types import PatientData
from regression_lab.app.stats.types import Vector
from regression_lab.data.types import Penalties
from regression_lab.widgets.types import LabState

type Name = Literal["choose"]
type MseKind = Literal["train", "test", "cv"]


class Settings(TypedDict, total=False):
    kind: str
    alpha: float
    split: str
    follow: list[str]


class Data(PatientData):
    penalty: Penalties


type State = LabState[Settings, Data]


class Facts(TypedDict):
    """With no test set, the test scores are None. `plain` is least squares, with no penalty."""

    weights: Vector  # in the features' order
    weight: dict[str, float]  # by feature name
    largest: float  # the maximum absolute weight
    kept: int
    kept_names: list[str]
    train_mse: float
    test_mse: float | None
    cv_mse: float
    plain_weight: dict[str, float]
    plain_train_mse: float
    plain_test_mse: float | None
    plain_cv_mse: float
    test_gain: float | None  # plain_test_mse - test_mse
    chosen_alpha: float  # the alpha with the lowest cross-validated MSE
    lowest_cv_mse: float
