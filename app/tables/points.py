"""The columns that a command or a DataFrame selects."""

import math
from dataclasses import dataclass

from regression_lab.app.tables.columns import list_preferred_columns
from regression_lab.app.tables.types import Column, Selection, Table
from regression_lab.widgets.dates import format_date


@dataclass(frozen=True)
class Points:
    columns: list[Column]  # each x, and then y
    selection: Selection
    notes: list[str]  # excluded rows and reader warnings

    @property
    def x(self) -> Column:
        return self.columns[0]

    @property
    def y(self) -> Column:
        return self.columns[-1]

    @property
    def xs(self) -> list[float]:
        return self.selection["values"][0]

    @property
    def ys(self) -> list[float]:
        return self.selection["values"][-1]

    def format_notes(self) -> str:
        return "\n".join(self.notes)

    def to_teaching_columns(self) -> list[tuple[str, list[float]]]:
        """Return (name, values) pairs. Dates become days since the first, for a useful intercept."""
        named = []
        for column, values in zip(self.columns, self.selection["values"]):
            if column["kind"] == "date" and values:
                start = math.floor(min(values))
                name = f"days since {format_date(start)} ({column['name']})"
                named.append((name, [float(value - start) for value in values]))
            else:
                named.append((column["name"], values))
        return named


def complete_columns(table: Table, named: list[Column | None]) -> list[Column] | None:
    """Replace each None in `named` with a preferred column. Return None if that is ambiguous."""
    unassigned = [column for column in list_preferred_columns(table) if column not in named]
    if None in named and len(unassigned) != named.count(None):
        return None
    return [column or unassigned.pop(0) for column in named]
