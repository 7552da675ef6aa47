"""Types of the statistics package."""

from typing import Literal, TypedDict

from regression_lab.data.types import Example
from regression_lab.widgets.plot_types import Axis
from regression_lab.widgets.types import Span

type Vector = list[float]
type Matrix = list[list[float]]
type Behaviour = Literal["diverging", "converged", "oscillating", "crawling", "descending"]


class Line(TypedDict):
    """A line evaluated relative to (x0, y0), a point near the data, for precision at large x."""

    slope: float
    intercept: float
    x0: float
    y0: float


class LineFit(TypedDict):
    n: int
    mean_x: float
    mean_y: float
    sxx: float  # Σ(x − mean x)²
    sxy: float
    syy: float
    line: Line | None  # None with fewer than two different x


class Band(TypedDict):
    """A subset of the points, with aggregates of the residual signs of all the others."""

    xs: Vector
    ys: Vector
    sign_sum: float  # count above the band minus count below it
    moment: float  # Σ(x − centre) above the band minus the same below it
    centre: float


class Scores(TypedDict):
    mae: float
    mse: float
    rmse: float
    r2: float | None  # None when every y is the same


class RandomState(TypedDict):
    words: list[int]
    position: int
    cached_normal: float | None  # the second of a pair of normal draws


class QRFactors(TypedDict):
    """The QR factors of the centred columns, and the projection of y on them."""

    n: int
    mean_y: float
    total: float  # Σ(y − mean y)²
    centres: Vector
    q: Matrix  # by columns, as `r` is
    r: Matrix  # each column down to the diagonal
    qty: Vector  # Qᵀy
    residuals: Vector
    dependencies: list[int] | None  # the columns that the first dependent column combines, if any


class Weights(TypedDict):
    slopes: Vector
    centres: Vector
    mean_y: float


class ResidualStatistics(TypedDict):
    """The residual standard deviation, its degrees of freedom, and the overall F test."""

    sd: float
    df: int
    t_critical: float  # half-width of a 95% interval, in standard errors
    f: float
    p: float  # of the F test


class Regression(TypedDict):
    factors: QRFactors
    weights: Weights
    intercept: float
    mse: float
    r2: float | None  # None when every y is the same
    adjusted_r2: float | None
    noise: ResidualStatistics | None  # None when the fit is exact


class Estimate(TypedDict):
    estimate: float
    se: float
    t: float
    p: float
    low: float
    high: float


class Forecast(TypedDict):
    """A prediction, with the half-widths of its 95% confidence and prediction intervals."""

    value: float
    confidence_margin: float
    prediction_margin: float


class RowDiagnostics(TypedDict):
    leverages: Vector
    standardised: Vector  # each residual, in its own standard errors
    cooks: Vector
    unit_leverage_rows: list[int]  # their `standardised` and `cooks` are undefined, stored as 0


class Variable(TypedDict):
    name: str
    values: Vector  # for a categorical variable, indexes into `levels`
    levels: list[str]  # empty for a numeric variable
    log: bool  # fit its natural log instead
    square: bool  # its square is fitted too


class TermFactor(TypedDict):
    predictor: int
    level: int  # the level that this factor indicates, or −1 for a numeric predictor


type Term = list[TermFactor]  # one design column: the product of its factors


class FitError(TypedDict):
    """Why a model cannot be fitted. `FIT_ERROR_MESSAGES` has a message for each `code`."""

    code: str
    names: list[str]
    count: int


class Model(TypedDict):
    terms: list[Term]
    names: list[str]  # one per term
    fit: Regression | None
    error: FitError | None


class Eigenpairs(TypedDict):
    values: Vector
    vectors: Matrix  # one per row


class LossSurface(TypedDict):
    """The MSE as a function of the weights (the intercept first), in the units descent works in."""

    centres: Vector  # descent uses (feature − centre) / scale
    scales: Vector
    curvature: Eigenpairs  # of (2/n) XᵀX
    bottom: Vector  # the optimal weights, from the normal equation
    lowest: float  # the minimum MSE


class Descent(TypedDict):
    surface: LossSurface
    rate: float
    offsets: Vector  # start minus optimum, along each eigenvector


class Limits(TypedDict):
    """The maximum valid x and y."""

    x: float
    y: float


class TeachingDataset(Example):
    """The dataset of a `CourseLab`, with its axes and slider ranges."""

    built_in: bool
    sums: LineFit
    notable_rows: list[int]  # see `find_notable_rows`
    x_axis: Axis
    y_axis: Axis
    limits: Limits | None
    far_from_zero: bool  # x = 0 is off the plot, so the slope slider pivots the line within it
    slopes: Span
    intercepts: Span
