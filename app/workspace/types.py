"""Workspace types."""

from collections.abc import Callable
from typing import Any, TypedDict

from regression_lab.app.tables.types import Choices, Column
from regression_lab.data.types import BundledTable, Sample
from regression_lab.widgets.types import LabState

# Each lab has its own settings type. All include `source`, `table`, `decimal` and `totals`.
type Settings = Any


type BundledSource = BundledTable | Sample


class EditedCell(TypedDict):
    position: int  # column index
    value: float


class Edit(TypedDict):
    action: str  # move or remove
    row: int  # line number in the file, or at least `FIRST_ADDED_ROW` for an added point
    cells: list[EditedCell]
    grid: str  # see `get_grid_id`. The edit is inactive while the table has another grid.


class TableWork(TypedDict):
    """The user's reading choices, edits and views for one table."""

    name: str  # of an opened table
    fingerprint: int  # hash of the text, to recognize a reopened file; 0 if there is no text
    file: str  # the page's ID for the file, used to decode it in another encoding
    reading: Choices
    edits: list[Edit]
    closed: bool
    views: dict[str, Settings]  # by lab key: the last view settings of a user table
    saved: list[str]  # the entries of `summarize_edits` that have been saved to a CSV


class IncomingTable(TypedDict):
    """A table that is being opened. For pasted cells, `name` and `file` are empty."""

    name: str
    text: str
    file: str
    reading: Choices


class Paging(TypedDict):
    """Which rows and columns the table view lists."""

    table: str
    page: int  # from 0
    left_out_only: bool
    first_column: int  # position of the first column shown


class TableChange(TypedDict):
    """A change to one table. Applying it yields its inverse."""

    table: str
    keep: int  # number of existing edits to retain
    edits: list[Edit]  # appended after the retained edits
    reading: Choices
    closed: bool


class HistoryStep(TypedDict):
    """One undoable action, with the settings before and after it."""

    lab: str  # key of the lab that `start` and `end` belong to
    changes: list[TableChange]
    start: Settings
    end: Settings


class History(TypedDict):
    undo: list[HistoryStep]  # a stack: the next step is last
    redo: list[HistoryStep]


type Work = dict[str, TableWork | History | Paging | IncomingTable | str]


type State = LabState[Any, Any, Work]


class EditedRows(TypedDict):
    """The selected columns, with the user's edits applied."""

    values: list[list[float]]  # a list for each column
    lines: list[int]  # ascending


class WorkspaceAdapter(TypedDict):
    """A lab's interface to the workspace."""

    state: State
    can_add_points: bool  # whether clicking the plot adds a point
    view_defaults: Settings  # the settings to reset when the columns change
    column_defaults: Settings  # the column settings when no column is selected
    columns: Callable[[], list[Column]]  # the predictors, and then y
    rename_columns: Callable[[dict[str, str]], Settings]  # maps {old name: new name} to settings


class PredictionColumns(TypedDict):
    """The prediction and residual columns of the table view."""

    model_label: str  # subtitle of the prediction column
    texts: Callable[[int], list[str]]  # [prediction, residual] at an index of `EditedRows`
    key: list[object]  # cache key: their dependencies other than the rows
