"""The columns that a table opens on, until the user chooses."""

import re

from regression_lab.app.tables.cells import get_cell
from regression_lab.app.tables.columns import (
    IDENTIFIER,
    INTEGER,
    SAMPLE_CELLS,
    list_preferred_columns,
    list_usable_columns,
)
from regression_lab.app.tables.header import YEAR
from regression_lab.app.tables.types import Column, Table

# Names that decide whether a column of 1, 2, 3 is a predictor or numbers the rows.
QUANTITY_NAME = re.compile(
    r"(?:^|[ _.])(?:year|month|week|day|hour|minute|time|age|dose)s?(?:$|[ _.])"
)
COUNTER_NAME = re.compile(
    r"(?:case|student|pupil|subject|participant|patient|person|sample|record"
    + r"|item|serial|sr|s/?n|number)[ _.]*(?:no\.?|number|#)?"
)


def is_sequence(table: Table, column: Column) -> bool:
    """Detect integers that rise by 1 in nearly every row."""
    rows = [row for row in table["rows"][:SAMPLE_CELLS] if row["role"] == "data"]
    cells = [get_cell(row, column["position"]) for row in rows]
    if len(cells) < 3 or not all([INTEGER.fullmatch(cell) is not None for cell in cells]):
        return False
    steps = [float(later) - float(earlier) for earlier, later in zip(cells, cells[1:])]
    return min(steps) > 0 and steps.count(1) >= 0.8 * len(steps)


def is_quantity(table: Table, column: Column) -> bool:
    """Return whether the name or the first value of a sequence shows that it is no row counter."""
    rows = [row for row in table["rows"][:SAMPLE_CELLS] if row["role"] == "data"]
    cell = get_cell(rows[0], column["position"])
    return (
        YEAR.fullmatch(cell) is not None or QUANTITY_NAME.search(column["name"].lower()) is not None
    )


def list_eligible_columns(table: Table, columns: list[Column]) -> list[Column]:
    """Return the numeric `columns` that are not identifiers, named row counters or saved results."""
    return [
        column
        for column in columns
        if column["rank"] < IDENTIFIER
        and (
            COUNTER_NAME.fullmatch(column["name"].lower()) is None or not is_sequence(table, column)
        )
    ]


def list_measurements(table: Table, columns: list[Column], *, is_y: bool) -> list[Column]:
    """Return the preferred of `columns`, ranked against the whole table."""
    measured = [
        column
        for column in list_eligible_columns(table, table["columns"])
        if not is_sequence(table, column) or (not is_y and is_quantity(table, column))
    ]
    # A table stored by an earlier release keeps the columns that it opened on.
    ranked: Table = table if table["choices"]["trusted"] else {**table, "columns": measured}
    positions = [column["position"] for column in columns]
    preferred, others = [
        [column for column in group if column["position"] in positions]
        for group in [list_preferred_columns(ranked), measured]
    ]
    return preferred or others


def choose_default_y(table: Table, predictors: list[Column]) -> Column:
    """Return the last measurement that is not in `predictors`, else the last preferred column."""
    positions = [column["position"] for column in predictors]
    unused = [
        column for column in list_usable_columns(table) if column["position"] not in positions
    ]
    eligible = list_eligible_columns(table, unused)
    # In a plain pair of columns, the second is y even if it counts up.
    if len(table["columns"]) == 2 and len(eligible) == 2:
        return list_preferred_columns(table)[-1]
    measurements = list_measurements(table, unused, is_y=True)
    return (measurements or eligible or unused or list_usable_columns(table))[-1]


def choose_default_predictors(table: Table, candidates: list[Column]) -> list[Column]:
    """Return one predictor or none. Last comes a sequence whose name is not recognized."""
    categories = [column for column in candidates if column["kind"] == "category"]
    measurements = list_measurements(table, candidates, is_y=False)
    return (measurements or categories or list_eligible_columns(table, candidates))[:1]
