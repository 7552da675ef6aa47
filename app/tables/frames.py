"""Conversion between pandas DataFrames and the reader's tables."""

import csv
import warnings
from collections.abc import Hashable, Sequence
from functools import cached_property
from typing import Final, cast

import numpy as np
import pandas as pd

from regression_lab.app.errors import UserError
from regression_lab.app.tables.cells import get_cell, is_date_cell, is_missing, read_amount
from regression_lab.app.tables.choices import build_default_choices
from regression_lab.app.tables.column_checks import explain_unusable_column
from regression_lab.app.tables.columns import UNUSABLE, deduplicate_names, list_usable_columns
from regression_lab.app.tables.messages import describe_exclusions, format_diagnostic
from regression_lab.app.tables.points import Points, complete_columns
from regression_lab.app.tables.reader import (
    ALL_DATA_MARKER,
    MAX_ROWS,
    build_row_limit_error,
    read_table,
)
from regression_lab.app.tables.selection import can_be_category, check_column_pair, select_points
from regression_lab.app.tables.types import Choices, Column, Table
from regression_lab.app.tables.values import get_column_values
from regression_lab.widgets.dates import SECONDS_PER_DAY
from regression_lab.widgets.number_parsing import COULD_BE_THOUSANDS

# A DataFrame's layout is known, so detection is disabled.
FRAME_LAYOUT = {"separator": ",", "sideways": False, "header": 2, "row_names": False}
DATAFRAME_CHOICES = cast(Choices, build_default_choices() | FRAME_LAYOUT)


class FrameText:
    """A DataFrame as CSV for the reader. A named or non-integer index becomes leading columns."""

    def __init__(self, frame: object, na_text: str = "NA") -> None:
        if not isinstance(frame, pd.DataFrame):
            raise TypeError(f"A lab's table is a pandas DataFrame, not {type(frame).__name__}.")
        if frame.empty:
            raise UserError("The DataFrame is empty.")
        if len(frame) > MAX_ROWS:
            raise UserError(format_diagnostic(build_row_limit_error()))
        levels = [frame.index.get_level_values(index) for index in range(frame.index.nlevels)]
        labelled = [
            ("index" if level.name is None else level.name, level.to_series())
            for level in levels
            if level.name is not None or not pd.api.types.is_integer_dtype(level)
        ]
        labelled += frame.items()
        self.labels = [label for label, _ in labelled]
        self.names = deduplicate_names(list(map(_format_label, self.labels)), len(labelled))
        columns = [_format_cells(series.reset_index(drop=True)) for _, series in labelled]
        cells = pd.concat(columns, axis=1)
        quoting: Final = csv.QUOTE_NONNUMERIC
        csv_text = cells.to_csv(header=self.names, index=False, na_rep=na_text, quoting=quoting)
        self.text = f"{ALL_DATA_MARKER}\n{csv_text}"

    def get_column_name(self, label: Hashable) -> str:
        """Return the reader's name for the DataFrame column `label`."""
        for candidates in (self.labels, list[Hashable](self.names)):
            if label in candidates:
                return self.names[candidates.index(label)]
        raise UserError(f"There is no column {label!r}. The columns are: {', '.join(self.names)}.")

    @cached_property
    def table(self) -> Table:
        table = read_table(self.text, DATAFRAME_CHOICES)
        if error := table["problem"]:
            raise UserError(f"The DataFrame cannot be used. {format_diagnostic(error)}")
        return table

    def get_usable_column(self, label: Hashable, *, allow_categories: bool = False) -> Column:
        """Return the column `label`. It must be numeric, dates or, if allowed, categorical."""
        column = self.table["columns"][self.names.index(self.get_column_name(label))]
        is_category = allow_categories and can_be_category(self.table, column)
        if column["rank"] == UNUSABLE and not is_category:
            raise UserError(format_diagnostic(explain_unusable_column(self.table, column)))
        return column

    def select_points(self, x: Hashable | None, y: Hashable | None) -> Points:
        """Select the columns `x` and `y`, with a Python warning if rows are excluded."""
        table = self.table
        if error := check_column_pair(table):
            cause = format_diagnostic(error)
            raise UserError(f"The DataFrame needs two columns of numbers. {cause}")
        named = [None if label is None else self.get_usable_column(label) for label in (x, y)]
        if named[0] is not None and named[0] is named[1]:
            raise UserError(f"x and y are both “{named[0]['name']}”.")
        if (columns := complete_columns(table, named)) is None:
            listing = ", ".join(column["name"] for column in list_usable_columns(table))
            raise UserError(f"Choose the columns with x= and y=, from: {listing}.")
        selection = select_points(table, columns, DATAFRAME_CHOICES)
        if selection["ambiguities"]:
            cause = format_diagnostic(selection["ambiguities"][0])
            raise UserError(f"{cause} Convert that column to numbers or dates with pandas first.")
        notes = [describe_exclusions(selection, sideways=False)]
        notes = [*filter(None, notes), *map(format_diagnostic, selection["warnings"])]
        for note in notes:
            warnings.warn(note, stacklevel=4)
        return Points(columns, selection, notes)


def _format_label(label: Hashable) -> str:
    parts = label if isinstance(label, tuple) else (label,)
    return " ".join(" ".join(map(str, parts)).split())


def _format_cells(values: pd.Series) -> pd.Series:
    """Format each value as single-line text that the reader parses unambiguously."""
    kind = values.dtype
    if isinstance(kind, pd.PeriodDtype):
        return _format_cells(values.dt.to_timestamp())
    if pd.api.types.is_timedelta64_dtype(kind):
        return _format_cells(values.dt.total_seconds() / SECONDS_PER_DAY)
    if pd.api.types.is_integer_dtype(kind):
        return values
    if pd.api.types.is_float_dtype(kind):
        texts = values.dropna().astype(float).map(repr).astype(str)
        # Append a fourth decimal, so that 1.234 is not parsed as 1234.
        texts = texts.mask(texts.str.fullmatch(COULD_BE_THOUSANDS.pattern), texts + "0")
        return texts.reindex(values.index)
    if isinstance(kind, pd.DatetimeTZDtype):
        values = values.dt.tz_localize(None)
    texts = values.dropna().astype(str).str.split().str.join(" ")
    if isinstance(kind, pd.CategoricalDtype) and not all(map(_is_word, texts.unique())):
        texts = "[" + texts + "]"  # or the reader would take the levels for numbers
    return texts.reindex(values.index)


def _is_word(cell: str) -> bool:
    is_absent = is_missing(cell) and cell.lower() != "none"
    return not (is_absent or is_date_cell(cell) or read_amount(cell) is not None)


def build_dataframe(
    table: Table, lines: Sequence[int], edits: dict[int, dict[int, float]]
) -> pd.DataFrame:
    """Build a DataFrame of `lines`, which may be absent from `table`. `edits[position][line]`."""
    index_by_line = {row["line"]: index for index, row in enumerate(table["rows"])}
    row_indexes = [index_by_line.get(line) for line in lines]
    rows = [None if index is None else table["rows"][index] for index in row_indexes]
    series = {}
    for column in table["columns"]:
        values = get_column_values(table, column)
        edited = {} if column["rank"] == UNUSABLE else edits.get(column["position"], {})
        cells = [get_cell(row, column["position"]) if row else "" for row in rows]
        originals = [None if index is None else values[index] for index in row_indexes]
        numbers = list(map(edited.get, lines, originals))
        series[column["name"]] = _build_series(column, cells, pd.Series(numbers, dtype=float))
    return pd.DataFrame(series)


def _build_series(column: Column, cells: list[str], numbers: pd.Series[float]) -> pd.Series:
    if column["kind"] == "text" or column["ambiguity"] is not None:  # ambiguous values stay text
        return pd.Series([None if is_missing(cell) else cell for cell in cells])
    if column["kind"] == "category":
        codes = numbers.fillna(-1).astype(int).tolist()
        levels = pd.Categorical.from_codes(codes, pd.Index(column["levels"]))
        return pd.Series(levels.remove_unused_categories())  # its heading is a level too
    if column["kind"] == "date":
        return pd.to_datetime((numbers * SECONDS_PER_DAY * 1000).round(), unit="ms")
    is_integral = (numbers % 1 == 0).all() and (np.abs(numbers) < 2**53).all()
    has_points = any("." in cell for cell in cells)
    return numbers.astype("int64") if is_integral and not has_points else numbers
