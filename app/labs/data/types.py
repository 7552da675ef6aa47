"""The data lab's types."""

from typing import Literal, TypedDict

from regression_lab.app.stats.types import Estimate, Line, LineFit, Scores, Vector
from regression_lab.app.tables.types import Column, Table
from regression_lab.app.workspace.types import Work
from regression_lab.data.types import BundledTable
from regression_lab.widgets.plot_types import Axis
from regression_lab.widgets.types import LabState

type Name = Literal[
    "source", "x", "y", "decimal", "totals", "point", "left", "right", "reset", "undo", "redo",
    "add", "remove-point", "save", "save-fitted", "close-table", "ask-date", "answer", "use-row",
    "header", "separator", "sideways", "row-names", "mark", "dates", "encoding", "page",
    "left-out-only", "retrace", "points", "train", "test", "test-small",
]  # fmt: skip


class Settings(TypedDict, total=False):
    source: str
    table: str
    x: str
    y: str
    errors: Literal["segments", "squares", "off"]
    mine: bool
    slope: float | None
    intercept: float | None
    ask: float | None
    holdout: int
    point: int
    decimal: str
    totals: bool


class LegacyTable(TypedDict):
    """A file from storage format 1."""

    table: Table  # parsed by the current reader
    lines: list[int]  # the file line of each format 1 row index
    names: dict[str, str]  # format 1 column name → current name


class PointSet(TypedDict):
    """The points on screen, each with its row in the table."""

    xs: Vector
    ys: Vector
    rows: list[int]


class SplitFit(TypedDict):
    """The points, their train/test split, and the fit on the train set."""

    all_points: PointSet
    train: PointSet
    test: PointSet
    fit: LineFit


class Columns(TypedDict):
    x: Column
    y: Column


class Axes(TypedDict):
    x: Axis
    y: Axis


class Point(TypedDict):
    x: float
    y: float


class Data(TypedDict):
    tables: dict[str, BundledTable]


type State = LabState[Settings, Data, Work]


class Facts(TypedDict):
    n: int
    held: int  # in the test set
    points_moved: bool  # a displayed point was added or moved
    has_line: bool
    best: Line | None
    best_slope: float | None
    estimate: Estimate | None  # the slope's; None if the line is exact
    could_be_chance: bool
    r: float | None
    r2: float | None
    asked: float
    prediction: float | None
    interpolates: bool
    train_scores: Scores | None
    test_scores: Scores | None
    your_scores: Scores | None
