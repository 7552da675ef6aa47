"""The points as a CSV or in a link."""

from regression_lab.app.labs.data.points import (
    create_adapter,
    get_column_names,
    get_split_fit,
    get_xy_columns,
)
from regression_lab.app.labs.data.types import Settings, State
from regression_lab.app.stats.line import evaluate_line_at_all
from regression_lab.app.tables.keywords import PREDICTION, RESIDUAL
from regression_lab.app.tables.types import Series
from regression_lab.app.tables.writer import format_csv
from regression_lab.app.workspace.unsaved import (
    build_csv_download,
    build_link_without_points,
    mark_edits_saved,
)
from regression_lab.app.workspace.work import USER_SOURCE
from regression_lab.widgets.event_types import Reply
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_grouped
from regression_lab.widgets.types import Link

MAX_LINK_POINTS = 2000


def format_points_csv(state: State, *, fitted: bool = False) -> str:
    point_set, columns = get_split_fit(state)["all_points"], get_xy_columns(state)
    x, y, line = columns["x"], columns["y"], get_split_fit(state)["fit"]["line"]
    series: list[Series] = [
        {"name": x["name"], "values": point_set["xs"], "dated": x["kind"] == "date"},
        {"name": y["name"], "values": point_set["ys"], "dated": y["kind"] == "date"},
    ]
    if fitted and line is not None:
        predicted = evaluate_line_at_all(line, point_set["xs"])
        residuals = [value - prediction for value, prediction in zip(point_set["ys"], predicted)]
        series.append({"name": PREDICTION, "values": predicted, "dated": y["kind"] == "date"})
        series.append({"name": RESIDUAL, "values": residuals, "dated": False})
    return format_csv(series)


def save_points(state: State, *, fitted: bool) -> Reply[Settings]:
    mark_edits_saved(create_adapter(state))
    return {"file": build_csv_download("points.csv", format_points_csv(state, fitted=fitted))}


def build_link(state: State, with_points: bool) -> Link:
    if not with_points:
        return build_link_without_points(state)
    if not 0 < len(get_split_fit(state)["all_points"]["xs"]) <= MAX_LINK_POINTS:
        error = translate(
            "A link can hold from 1 to {most} points. Save a CSV and send that.",
            {"most": format_grouped(MAX_LINK_POINTS)},
        )
        return {"rejection": error}
    x, y = get_column_names(state)
    return {
        "message": translate("Link copied, with your points in it."),
        "settings": {"source": USER_SOURCE, "x": x, "y": y, "decimal": "auto", "totals": False},
        "extras": {"points": format_points_csv(state)},
    }
