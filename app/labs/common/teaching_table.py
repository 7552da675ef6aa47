"""The selected columns of a lecturer's file, which are all that an edition includes."""

from dataclasses import dataclass

from regression_lab.app.errors import UserError
from regression_lab.app.labs.common.teaching_dataset import build_custom_dataset, sort_rows
from regression_lab.app.labs.common.types import CustomTable
from regression_lab.app.stats.design import check_variable
from regression_lab.app.stats.messages import format_fit_error
from regression_lab.app.stats.types import TeachingDataset
from regression_lab.app.tables.points import Points
from regression_lab.app.tables.selection import to_variables
from regression_lab.app.tables.types import ColumnChoice, Series
from regression_lab.app.tables.writer import format_bare_csv

NAME_LENGTH_IN_IDENTITY = 60  # fixed: another length would orphan saved progress


@dataclass(frozen=True)
class TeachingTable:
    columns: list[Series]  # each x, and then y
    pair: list[str]  # names of the first numeric x and of y; empty if no x is numeric
    dataset: TeachingDataset | None  # `pair` as a dataset, for the single-predictor labs

    def get_column_names(self, *, all_columns: bool) -> list[str]:
        return [column["name"] for column in self.columns] if all_columns else self.pair

    def to_model_table(self) -> CustomTable:
        *use, y = self.get_column_names(all_columns=True)
        choices: list[ColumnChoice] = [
            {"position": position, "option": option, "value": value}
            for position, column in enumerate(self.columns)
            if column["levels"]
            for option, value in [("type", "category"), ("base", column["levels"][0])]
        ]
        return {"text": format_bare_csv(self.columns), "y": y, "use": use, "choices": choices}

    def get_identity(self) -> object:
        if self.dataset and len(self.columns) == 2:
            names = [name[:NAME_LENGTH_IN_IDENTITY] for name in self.pair]
            return [*names, self.dataset["xs"], self.dataset["ys"]]
        return self.columns


def build_teaching_table(points: Points) -> TeachingTable:
    variables = to_variables(points.columns, points.selection)
    if error := next(filter(None, map(check_variable, variables)), None):
        raise UserError(format_fit_error(error))
    names, numeric_columns = zip(*points.to_teaching_columns())
    values = [
        variable["values"] if variable["levels"] else numeric_values
        for variable, numeric_values in zip(variables, numeric_columns)
    ]
    columns: list[Series] = [
        {"name": name, "values": ordered, "dated": False, "levels": variable["levels"]}
        for name, variable, ordered in zip(names, variables, sort_rows(values))
    ]
    *xs, y = columns
    x = next((column for column in xs if not column["levels"]), None)
    if x is None:
        return TeachingTable(columns, [], None)
    pair = [x["name"], y["name"]]
    return TeachingTable(
        columns, pair, build_custom_dataset(x["name"], y["name"], x["values"], y["values"])
    )
