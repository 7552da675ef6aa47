"""Types shared by several labs."""

from typing import Literal, NotRequired, TypedDict

from regression_lab.app.stats.types import TeachingDataset
from regression_lab.app.tables.types import ColumnChoice
from regression_lab.data.types import Diabetes
from regression_lab.widgets.types import LabState

type SplitPart = Literal["train", "test"]


class AxisNames(TypedDict):
    x_name: str
    y_name: str


class BinCounts(TypedDict):
    """The bins of a histogram that are not empty, in order."""

    bins: list[int]
    heights: list[float]


class TeachingData(TypedDict):
    course: TeachingDataset


class PatientData(TypedDict):
    diabetes: Diabetes


type TeachingState = LabState[object, TeachingData]
type PatientState = LabState[object, PatientData]


class CustomTable(TypedDict):
    """A lecturer's table."""

    text: str  # clean CSV, with a header
    y: str
    use: list[str]
    choices: NotRequired[list[ColumnChoice]]  # each category's type and base level
