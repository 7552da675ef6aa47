"""The diabetes lab's type definitions."""

from typing import Literal, TypedDict

from regression_lab.app.labs.common.types import PatientData, SplitPart
from regression_lab.app.stats.types import Line
from regression_lab.widgets.types import LabState

type Name = Literal["bars", "train", "test"]


class Settings(TypedDict, total=False):
    feature: str
    units: Literal["scaled", "real"]
    split: str
    patient: int  # 1-based; 0 means no selection


type Data = PatientData
type State = LabState[Settings, Data]


class Patient(TypedDict):
    part: SplitPart
    value: float  # of the selected feature, in the selected units
    actual: float
    predicted: float
    residual: float


class Facts(TypedDict):
    """Every score is on the test patients, or on all patients if there is no test set."""

    has_test_set: bool
    line: Line
    picked: Patient | None
    residual_size: float | None  # the selected patient's absolute residual
    winner: str  # the feature with the highest R²
    feature_mean: float
    mae: float
    r2: float
    baseline_mae: float  # of predicting the training mean
    baseline_r2: float
    all_mae: float  # with all ten features
    all_r2: float
    mae_removed: float
    percent_left: float
    percent_removed: float  # of the baseline's MAE
