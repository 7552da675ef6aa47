"""Helpers shared by the model plots: axes, labels and grouping of rows by category."""

from regression_lab.app.labs.common.drawing import MAX_TITLE_LENGTH
from regression_lab.app.labs.model.analysis import list_category_indices
from regression_lab.app.labs.model.types import ColumnSpec, ModelAnalysis
from regression_lab.app.stats.design import format_variable_name
from regression_lab.app.stats.types import Variable, Vector
from regression_lab.app.tables.messages import truncate_text
from regression_lab.app.workspace.source import format_cell_value
from regression_lab.app.workspace.work import FIRST_ADDED_ROW
from regression_lab.widgets.axes import build_axis_around
from regression_lab.widgets.date_axis import with_date_ticks
from regression_lab.widgets.graphemes import truncate_graphemes
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import build_handle
from regression_lab.widgets.plot_types import Axis, PlotScene

MARKER_SYMBOLS = ["●", "▲", "■", "◆", "▼", "★"]  # in the order of `MARKER_SHAPES` in lab.py


def build_variable_axis(column_spec: ColumnSpec, variable: Variable, values: Vector) -> Axis:
    title = format_variable_name({**variable, "name": column_spec["title"]})
    axis = build_axis_around(values, truncate_graphemes(title, MAX_TITLE_LENGTH))
    return with_date_ticks(axis) if column_spec["column"]["kind"] == "date" else axis


def find_grouping_index(analysis: ModelAnalysis, excluded_index: int) -> int:
    """Return the index of the first category with a marker symbol for every level, or -1."""
    indices = [
        index
        for index in list_category_indices(analysis)
        if index != excluded_index
        and len(analysis["predictors"][index]["levels"]) <= len(MARKER_SYMBOLS)
    ]
    return indices[0] if len(indices) > 0 else -1


def group_rows(analysis: ModelAnalysis, grouping_index: int, indices: list[int]) -> list[list[int]]:
    if grouping_index < 0:
        return [indices]
    levels = analysis["xs"][grouping_index]
    count = len(analysis["predictors"][grouping_index]["levels"])
    return [[index for index in indices if levels[index] == level] for level in range(count)]


def format_group_name(analysis: ModelAnalysis, grouping_index: int, level: int) -> str:
    return (
        MARKER_SYMBOLS[level]
        + " "
        + truncate_text(analysis["predictors"][grouping_index]["levels"][level])
    )


def format_row_name(line: int) -> str:
    if line >= FIRST_ADDED_ROW:
        return translate("Added point {number}", {"number": str(line - FIRST_ADDED_ROW + 1)})
    return translate("Row {number}", {"number": str(line)})


def mark_selected_row(
    view: PlotScene, analysis: ModelAnalysis, row_index: int, x: float, y: float
) -> None:
    view["handles"].append(
        build_handle("row", format_row_name(analysis["lines"][row_index]), "focus", x=x, y=y)
    )


def format_variable_value(analysis: ModelAnalysis, predictor_index: int, value: float) -> str:
    """Format `value` of the predictor at `predictor_index`, or of y if that is -1."""
    column_spec = (
        analysis["spec"]["y"]
        if predictor_index < 0
        else analysis["spec"]["predictors"][predictor_index]
    )
    if column_spec["category"]:
        return truncate_text(analysis["predictors"][predictor_index]["levels"][int(value)])
    return format_cell_value(value, column_spec["column"])
