"""Exports the model's columns, predictions and residuals as CSV."""

from regression_lab.app.labs.model.types import ModelAnalysis, Settings, State
from regression_lab.app.stats.design import format_variable_name
from regression_lab.app.tables.keywords import PREDICTION, RESIDUAL
from regression_lab.app.tables.types import Series
from regression_lab.app.tables.writer import format_csv
from regression_lab.app.workspace.types import WorkspaceAdapter
from regression_lab.app.workspace.unsaved import (
    build_csv_download,
    build_link_without_points,
    mark_edits_saved,
)
from regression_lab.widgets.event_types import Reply
from regression_lab.widgets.types import Link


def save_fitted(adapter: WorkspaceAdapter, analysis: ModelAnalysis) -> Reply[Settings]:
    y, column_specs = analysis["y"], [*analysis["spec"]["predictors"], analysis["spec"]["y"]]
    columns: list[Series] = [
        {
            "name": variable["name"],
            "values": variable["values"],
            "dated": column_spec["column"]["kind"] == "date",
            "levels": variable["levels"],
        }
        for column_spec, variable in zip(column_specs, [*analysis["predictors"], y])
    ]
    fit, is_date = analysis["model"]["fit"], columns[-1]["dated"]
    if fit is not None:
        if y["log"]:
            columns.append(
                {"name": format_variable_name(y), "values": analysis["ys"], "dated": False}
            )
        columns.append({"name": PREDICTION, "values": analysis["fitted"], "dated": is_date})
        columns.append({"name": RESIDUAL, "values": fit["factors"]["residuals"], "dated": False})
    mark_edits_saved(adapter)
    return {"file": build_csv_download("model.csv", format_csv(columns))}


def build_link(state: State, _with_rows: bool) -> Link:
    return build_link_without_points(state)
