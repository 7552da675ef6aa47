"""Types of the chance lab."""

from typing import Literal, TypedDict

from regression_lab.app.labs.common.types import BinCounts, TeachingData
from regression_lab.app.stats.types import Line, RandomState, Vector
from regression_lab.widgets.types import LabState

type EventName = Literal["one", "ten", "thousand", "clear", "ask"]
type ResamplingMethod = Literal["shuffle", "bootstrap"]


class Settings(TypedDict, total=False):
    view: str
    seed: int
    draws: int
    true_slope: float
    noise: float
    size: int
    ask: float
    moment: float  # progress of the last draw's animation, from 0 to 1


type Data = TeachingData
type State = LabState[Settings, Data]


class NormalStream(TypedDict):
    """The standard normal deviates generated so far from one seed."""

    random: RandomState
    values: Vector


class SampleFits(TypedDict):
    """The line fitted to each sample's noise alone, for a noise of 1."""

    slopes: Vector
    heights: Vector  # fitted values at `PIVOT_X`
    errors: Vector  # each slope's standard error


class SampleSummary(TypedDict):
    """Summary statistics of the first `count` entries of `SampleFits`."""

    mean: float
    spread: float | None  # standard deviation; None with fewer than two samples
    misses: int
    bin_counts: BinCounts


class DrawStream(TypedDict):
    """The shuffles or resamples of the teaching dataset generated so far."""

    random: RandomState
    lines: list[Line | None]  # None for a resample whose x values are all equal
    rows: list[int]  # row indices of the last draw


class Band(TypedDict):
    value: float
    mean_low: float
    mean_high: float
    new_low: float
    new_high: float


class PopulationFacts(TypedDict):
    mean_slope: float | None
    spread: float | None  # the standard deviation of the samples' slopes
    true_se: float
    misses: int  # intervals that exclude the true slope
    miss_share: float | None
    detected: int  # intervals that exclude 0
    detected_share: float | None


class ShuffleFacts(TypedDict):
    as_steep: int
    steep_share: float | None


class BootstrapFacts(TypedDict):
    bootstrap_se: float | None
    bootstrap_low: float | None
    bootstrap_high: float | None
    lineless: int


class FormulaFacts(TypedDict):
    """All fields except `slope` are None if the fit is exact."""

    slope: float
    se: float | None
    t: float | None
    p: float | None
    ci_low: float | None
    ci_high: float | None


class Facts(PopulationFacts, ShuffleFacts, BootstrapFacts, FormulaFacts):
    """A simulation that the view does not show counts as having no draws."""

    count: int  # the draws made so far
    latest: float | None  # the last draw's slope
    band: Band | None
    off_centre: float  # |`ask` − mean of x|, as a fraction of the x axis
