"""The reader's data types."""

from typing import Any, Literal, NotRequired, TypedDict

type Role = Literal["title", "header", "units", "data", "summary", "limits", "note", "ragged"]
type ColumnKind = Literal["number", "date", "category", "text"]


class ColumnChoice(TypedDict):
    position: int
    option: str  # one of `choices.COLUMN_OPTIONS`
    value: str


class Choices(TypedDict):
    """The user's reader options, from the page's controls or the command line."""

    encoding: str  # used by the caller that decodes the bytes; empty if unspecified
    separator: str  # empty: auto-detect
    sideways: bool | None  # here and below, None means auto-detect
    header: int | None  # a line; 0 if there is no header
    row_names: bool | None  # the header has no name for the first column
    decimal: str  # auto, point or comma
    dates: str  # auto, dmy, mdy or ymd
    keep_totals: bool
    used: list[int]  # lines to include
    omitted: list[int]  # lines to exclude
    columns: list[ColumnChoice]
    trusted: bool  # the cells were already in use, so column ambiguities are only warnings


class ChoiceAnswer(TypedDict):
    """A resolution of an ambiguity: a field of `Choices` and its value. Lists are appended."""

    choice: str
    value: Any


class Diagnostic(TypedDict):
    """An error, ambiguity or warning. `messages.MESSAGES` has a template for each code."""

    code: str
    lines: list[int]  # the rows that it is about
    facts: dict[str, str]  # values for the template's placeholders
    answers: list[ChoiceAnswer]


class Row(TypedDict):
    line: int  # in the file, from 1; in a sideways table, the file's column
    cells: list[str]  # without the empty ones at the end
    role: Role
    after_gap: bool  # preceded by a blank line
    commented: bool  # its line starts with a comment marker


class Amount(TypedDict):
    """A cell's value under each decimal mark, and its unit."""

    point: float | None
    comma: float | None
    unit: str


class TableShape(TypedDict):
    """The layout inferred from a table's first rows."""

    width: int  # the usual number of cells in a row of values
    value_positions: list[int]  # the positions that hold numbers or dates
    forms: list[str]  # the usual form of the cells at each of those
    regular_rows: list[Row]  # the rows of that width with values in them


class Column(TypedDict):
    name: str
    position: int
    kind: ColumnKind
    rank: int  # lower ranks are offered first as x and y
    unit: str  # what its cells share, such as "cm" or "/10"
    decimal_mark: str  # point or comma, if its first cells show which; else empty
    fill_ratio: float  # the fraction of sampled rows that are non-empty
    values: list[float | None]  # one per row; filled lazily by `get_column_values`
    options: dict[str, list[str]]  # the values given for each of `choices.COLUMN_OPTIONS`
    other_unit_rows: list[int]  # indexes of the numbers that lack `unit`; set with `values`
    levels: list[str]  # sorted categories; `values` then holds indexes into this list
    ambiguity: Diagnostic | None  # this and `warning` are set together with `values`
    warning: Diagnostic | None


class Table(TypedDict):
    problem: Diagnostic | None  # why nothing could be read
    choices: Choices
    separator: str
    sideways: bool
    header: int  # its line, or 0
    machine_written: bool  # quoted names over bare numbers
    has_decoding_errors: bool  # some bytes could not be decoded
    trusted: bool  # see `Choices`; also set by `ALL_DATA_MARKER`
    rows: list[Row]  # every non-empty row, in order
    columns: list[Column]
    ambiguities: list[Diagnostic]
    warnings: list[Diagnostic]


class Accumulator(TypedDict):
    """Running totals from which a sum, mean and variance are computed."""

    count: int
    total: float  # of deviations from `ColumnStatistics.centre`, as is `squares`
    squares: float
    low: float
    high: float


class ColumnStatistics(TypedDict):
    """Statistics of a numeric column, used to detect summary rows."""

    position: int
    values: list[float | None]  # one per table row
    sorted_values: list[float]
    centre: float
    spread: float
    precision: float  # the median unit of the last printed digit
    granularity: float  # the greatest common divisor of the values
    accumulator: Accumulator


class StatisticMatch(TypedDict):
    """A match between a row's values and one statistic of other rows."""

    statistic: str
    probability: float  # that a data row would match as closely
    is_complete: bool  # every value of the row matches
    is_typical: bool  # its values are within the data's range and precision


class RowHint(TypedDict):
    """Non-numeric evidence that a row is a summary."""

    label: str  # the cell that contains a keyword such as "total", in lower case
    kind: str  # a key of `keywords.LABELS`, or ""
    exact: bool  # the keyword is the entire label
    count: int  # the number of rows with this label
    irregular_fill: bool  # it is empty where other rows are filled, or the reverse


class SummaryRowSearch(TypedDict):
    """The state of summary row detection. Rows are identified by their index in the table."""

    table: Table
    rows: list[Row]
    body: list[int]  # the rows that could be data
    columns: list[ColumnStatistics]
    hints: dict[int, RowHint]
    row_classes: dict[int, str]  # "summary", "limits", or an ambiguity or warning code


class Selection(TypedDict):
    """The numeric values of selected columns, with the reason for each excluded row."""

    values: list[list[float]]  # a list for each column
    lines: list[int]  # each point's line
    reasons: list[str]  # per table row, the exclusion reason, or ""
    exclusions: list[Diagnostic]  # one for each reason
    ambiguities: list[Diagnostic]  # if non-empty, there are no points
    warnings: list[Diagnostic]


class Series(TypedDict):
    """A column to be written."""

    name: str
    values: list[float]
    dated: bool
    levels: NotRequired[list[str]]  # if non-empty, `values` holds indexes into this list
