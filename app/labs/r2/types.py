"""The R² lab's type definitions."""

from typing import Literal, TypedDict

from regression_lab.app.labs.common.types import TeachingData
from regression_lab.app.stats.types import Line
from regression_lab.widgets.types import LabState

type Name = Literal["tilt"]


class Settings(TypedDict, total=False):
    tilt: float


type Data = TeachingData
type State = LabState[Settings, Data]


class Facts(TypedDict):
    line: Line
    area: float  # the sum of squared residuals of the user's line
    flat_area: float
    r2: float
    best_r2: float
    correlation: float
