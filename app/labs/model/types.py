"""Types of the model lab."""

from typing import Literal, TypedDict

from regression_lab.app.stats.types import Estimate, Model, RowDiagnostics, Variable, Vector
from regression_lab.app.tables.types import Column
from regression_lab.app.workspace.types import BundledSource, Work
from regression_lab.widgets.plot_types import Axis
from regression_lab.widgets.types import LabState

type EventName = Literal[
    "source", "y", "use", "log", "square", "category", "interact", "along", "at", "term", "row",
    "ask", "turn", "tilt", "plane", "influential", "leave-out", "save-fitted", "reset", "type",
]  # fmt: skip


class Settings(TypedDict, total=False):
    """A setting that lists names holds one line of CSV."""

    source: str
    table: str
    y: str
    use: str
    log: str
    square: str
    category: str
    interact: str  # two names for each interaction
    along: str
    at: str  # alternating predictor names and query values
    term: int
    row: int | None
    turn: float | None
    tilt: float
    decimal: str
    totals: bool


class Data(TypedDict):
    samples: dict[str, BundledSource]


type State = LabState[Settings, Data, Work]


class ColumnSpec(TypedDict):
    """A column and the transforms with which it enters the model."""

    column: Column
    title: str  # axis title
    log: bool
    square: bool
    category: bool
    is_declared: bool  # the setting `category` names it


class ModelSpec(TypedDict):
    """The settings, resolved against the current table."""

    candidates: list[Column]  # columns that can be predictors
    y: ColumnSpec
    predictors: list[ColumnSpec]
    products: list[list[int]]  # pairs of indices into `predictors`
    unknown_names: list[str]  # names that match no column


class ModelAnalysis(TypedDict):
    key: list[object]  # cache key for results derived from this analysis
    spec: ModelSpec
    lines: list[int]
    y: Variable
    predictors: list[Variable]
    model: Model
    # The remaining fields are empty without a fit. Values are on the fitted (possibly log) scale.
    xs: list[Vector]
    ys: Vector
    fitted: Vector
    diagnostics: RowDiagnostics | None  # None if the fit is exact
    plotted_indices: list[int]


class Prediction(TypedDict):
    """A predicted value and its 95% prediction interval."""

    value: float
    low: float
    high: float


class SelectedRowFacts(TypedDict):
    residual: float
    leverage: float
    cook: float | None  # None for a row with leverage 1


class Point3D(TypedDict):
    """A point in normalised coordinates, from −1 to 1 on each axis."""

    u: float
    v: float
    w: float


class Camera(TypedDict):
    cos: float  # of the turn angle
    sin: float
    depth_scale: float  # screen y per unit of depth
    height_scale: float  # screen y per unit of height


class PlaneGeometry(TypedDict):
    """The camera-independent geometry of the plane plot."""

    axes: list[Axis]  # of u, v and w
    slopes: Vector  # of the first plane, along u and v
    groups: list[list[int]]  # for each plane, the indices of its plotted rows
    points: list[list[Point3D]]
    fitted_heights: list[Vector]  # the `w` at which each residual meets its plane
    mesh: list[list[Point3D]]  # lines across each plane
    outlines: list[list[Point3D]]


class Facts(TypedDict):
    n: int
    predictors: list[str]  # sorted
    terms: int  # coefficients, less the intercept
    logs: list[str]
    edited: bool  # the student has excluded or edited rows
    has_fit: bool
    estimates: Vector  # the intercept's, and then each term's
    coefficients: list[Estimate]  # the same with standard errors; empty if the fit is exact
    slope: float | None  # the coefficient of the first numeric predictor
    r2: float | None
    adjusted_r2: float | None
    f: float | None
    p: float | None  # of the F test
    test_r2: float | None
    prediction: float | None  # this and its bounds are in y's original units
    prediction_low: float | None
    prediction_high: float | None
    picked: SelectedRowFacts | None
    top_cook: float | None
    widening: float | None  # RMS residual at fitted values above the mean, divided by that below
    edge: float | None  # degrees between the view direction and the plane
