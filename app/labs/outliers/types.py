"""The outliers lab's type definitions."""

from typing import Literal, TypedDict

from regression_lab.app.labs.common.types import TeachingData
from regression_lab.widgets.types import LabState

type Name = Literal["outlier", "ask"]
type QueryRegion = Literal["inside", "gap", "outside", "impossible x", "impossible y"]


class Settings(TypedDict, total=False):
    outlier: bool
    hours: float
    marks: float
    absolute: bool
    ask: float


type Data = TeachingData
type State = LabState[Settings, Data]


class Gap(TypedDict):
    """An x interval that contains no point."""

    low: float
    high: float


class Facts(TypedDict):
    slope: float
    intercept: float
    prediction: float
    before_slope: float  # excluding the outlier
    swing: float  # abs(slope - before_slope)
    flipped: bool  # the outlier has changed the sign of the printed slope
    residual: float | None  # of the outlier; None if the `outlier` setting is off
    miss: float | None  # abs(residual)
    leverage: float | None
    absolute_slope: float | None  # None if the `absolute` setting is off
    absolute_before_slope: float
    absolute_swing: float | None  # abs(absolute_slope - absolute_before_slope)
    gap: Gap | None  # the gap that contains the `ask` setting
    lowest_x: float
    highest_x: float
    reach: QueryRegion  # the region that contains the `ask` setting
