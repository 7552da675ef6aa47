"""Adding, moving, picking and removing points."""

from regression_lab.app.labs.data.plots import compute_min_steps, compute_point_steps
from regression_lab.app.labs.data.points import (
    create_adapter,
    get_next_row_id,
    get_selected_index,
    get_split_fit,
    get_xy_columns,
)
from regression_lab.app.labs.data.sample import get_unselected_points
from regression_lab.app.labs.data.types import Name, Point, Settings, State
from regression_lab.app.stats.sampling import find_sorted_index
from regression_lab.app.tables.dates import parse_date
from regression_lab.app.tables.messages import format_diagnostic
from regression_lab.app.tables.reader import MAX_ROWS, build_row_limit_error
from regression_lab.app.tables.types import Column
from regression_lab.app.workspace.history import continue_edit, record_edit
from regression_lab.app.workspace.source import (
    can_be_edited,
    create_removal_edit,
    get_current_table,
    get_grid_id,
    parse_cell_input,
)
from regression_lab.app.workspace.types import Edit, EditedCell
from regression_lab.widgets.axes import snap
from regression_lab.widgets.dates import format_date, is_date
from regression_lab.widgets.event_types import CellEdit, Drag, Pick, Reply


def create_cell(column: Column, value: float) -> EditedCell:
    """Return an edited cell. A date is rounded to the value that its text parses to."""
    days = (
        parse_date(format_date(value), "ymd")
        if column["kind"] == "date" and is_date(value)
        else None
    )
    return {"position": column["position"], "value": value if days is None else days}


def create_move_edit(state: State, row: int, point: Point) -> Edit:
    columns = get_xy_columns(state)
    cells = [create_cell(columns["x"], point["x"]), create_cell(columns["y"], point["y"])]
    return {
        "action": "move",
        "row": row,
        "cells": cells,
        "grid": get_grid_id(get_current_table(state)),
    }


def snap_to_grid(state: State, x: float, y: float) -> Point:
    steps = compute_point_steps(state)
    x_step = steps["x"] if compute_min_steps(state)["x"] > 0 else steps["x"] / 2
    return {"x": snap(x, x_step), "y": snap(y, steps["y"])}


def add_point(state: State, x: float, y: float) -> Reply[Settings]:
    n = len(get_split_fit(state)["all_points"]["xs"])
    if not can_be_edited(create_adapter(state)):
        return {}
    if n >= MAX_ROWS:
        return {"message": format_diagnostic(build_row_limit_error())}
    record_edit(
        state,
        create_move_edit(state, get_next_row_id(state), snap_to_grid(state, x, y)),
        {"point": n + 1},
    )
    return {"settings": {"point": n + 1}}


def remove_selected_point(state: State) -> Reply[Settings]:
    index = get_selected_index(state)
    if index >= 0:
        row = get_split_fit(state)["all_points"]["rows"][index]
        record_edit(state, create_removal_edit(state, row), {})
    return {}


def edit_selected_point(state: State, event: CellEdit[Name] | Drag[Name]) -> Reply[Settings]:
    point_set, index = get_split_fit(state)["all_points"], get_selected_index(state)
    if index < 0:
        return {}
    row, columns = point_set["rows"][index], get_xy_columns(state)
    point: Point = {"x": point_set["xs"][index], "y": point_set["ys"][index]}
    if event["kind"] == "edit":
        is_x = event["index"] == 0
        value = parse_cell_input(event["value"], columns["x"] if is_x else columns["y"])
        if isinstance(value, str):
            return {"message": value}
        point = {**point, "x": value} if is_x else {**point, "y": value}
    else:
        snapped = snap_to_grid(state, event["x"], event["y"])
        # An arrow key changes one coordinate. Do not snap the other.
        point = {
            "x": point["x"] if point["x"] == event["x"] else snapped["x"],
            "y": point["y"] if point["y"] == event["y"] else snapped["y"],
        }
    if event["kind"] == "drag" and event["continued"]:
        continue_edit(state, create_move_edit(state, row, point))
    else:
        record_edit(state, create_move_edit(state, row, point), {})
    return {}


def handle_pick(state: State, event: Pick[Name]) -> Reply[Settings]:
    """Select a point by its coordinates: a preceding edit may have made the mark index stale."""
    all_points, mark_index = get_split_fit(state)["all_points"], event["index"]
    drawn_points = get_unselected_points(
        state, "test" if event["name"].startswith("test") else "train"
    )
    xs, ys = all_points["xs"], all_points["ys"]
    matches = [
        index for index in range(len(xs)) if xs[index] == event["x"] and ys[index] == event["y"]
    ]
    if len(matches) == 0:
        return {}
    target_index = (
        find_sorted_index(all_points["rows"], drawn_points["rows"][mark_index])
        if mark_index < len(drawn_points["rows"])
        else -1
    )
    return {"settings": {"point": (target_index if target_index in matches else matches[0]) + 1}}
