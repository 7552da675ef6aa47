"""The features lab's type definitions."""

from typing import Literal, TypedDict

from regression_lab.app.labs.common.types import PatientData
from regression_lab.app.stats.types import Vector
from regression_lab.data.types import SeedScores, Subsets
from regression_lab.widgets.types import LabState

type Name = Literal["all", "none", "top", "train", "test", "correlation"]


class Settings(TypedDict, total=False):
    use: list[str]
    split: str


class Data(PatientData):
    subsets: Subsets
    luck: SeedScores


type State = LabState[Settings, Data]


class SelectedSeedScores(TypedDict):
    """Test R² by seed for `split` and `names`, which may be fallbacks for the selected ones."""

    split: str
    names: list[str]
    r2s: Vector


class FeaturePair(TypedDict):
    """Two feature indices, and the features' correlation over all patients."""

    first: int
    second: int
    correlation: float


class Facts(TypedDict):
    """With no test set, the test scores are None."""

    feature_count: int
    weights: Vector  # the intercept first
    s1_weight: float | None  # the lesson's example of a weight that depends on the other features
    closest_pair: FeaturePair | None  # the most strongly correlated of the selected features
    correlation: float | None  # of closest_pair
    train_mse: float
    train_r2: float
    test_mse: float | None
    test_r2: float | None
    top_r2: float  # over all subsets: on test, or on train if there is no test set
    sets_above_goal: int
    reshuffles: SelectedSeedScores
    luckiest_r2: float
    unluckiest_r2: float
    luck_gap: float
