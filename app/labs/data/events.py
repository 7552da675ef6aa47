"""The data lab's event handlers."""

from regression_lab.app.labs.common.drawing import compute_dragged_line
from regression_lab.app.labs.data.editing import (
    add_point,
    edit_selected_point,
    handle_pick,
    remove_selected_point,
)
from regression_lab.app.labs.data.plots import compute_plot_axes, get_user_line
from regression_lab.app.labs.data.points import create_adapter, get_column_names, get_xy_columns
from regression_lab.app.labs.data.saving import save_points
from regression_lab.app.labs.data.types import Name, Settings, State
from regression_lab.app.stats.line import create_line_through
from regression_lab.app.workspace.events import handle_workspace_event, reset_lab
from regression_lab.app.workspace.opening import reset_view_settings
from regression_lab.app.workspace.source import parse_cell_input
from regression_lab.app.workspace.work import (
    BLANK_SOURCE,
    get_bundled_tables,
    get_current_key,
    list_table_keys,
)
from regression_lab.widgets.axes import compute_key_step, interpolate_axis, round_step, snap
from regression_lab.widgets.event_types import (
    CellEdit,
    Change,
    Drag,
    Press,
    Reply,
    WorkEvent,
)


def drag_user_line(state: State, event: Drag[Name]) -> Reply[Settings]:
    axes = compute_plot_axes(state)
    x_axis, step = axes["x"], compute_key_step(axes["y"])
    x, y, slope = compute_dragged_line(x_axis, get_user_line(state), event)
    slope = snap(slope, round_step(step / (x_axis["high"] - x_axis["low"])))
    intercept = snap(create_line_through(x, y, slope)["intercept"], step / 10)
    return {"settings": {"slope": slope, "intercept": intercept}}


def handle_press(state: State, event: Press[Name]) -> Reply[Settings] | None:
    name = event["name"]
    if name == "remove-point":
        return remove_selected_point(state)
    if name == "add":
        axes = compute_plot_axes(state)
        return add_point(state, interpolate_axis(axes["x"], 0.5), interpolate_axis(axes["y"], 0.5))
    if name == "save" or name == "save-fitted":
        return save_points(state, fitted=name == "save-fitted")
    if name != "reset":
        return None
    keys = [key for key in list_table_keys(state) if key in get_bundled_tables(state)]
    return reset_lab(
        state,
        event["value"],
        [*keys, BLANK_SOURCE] if get_current_key(state) == BLANK_SOURCE else keys,
    )


def handle_setting_change(state: State, event: Change[Name]) -> Reply[Settings] | None:
    name, value = event["name"], event["value"]
    if name != "x" and name != "y":
        return None
    x, y = get_column_names(state)
    names: Settings = {"x": value, "y": y} if name == "x" else {"x": x, "y": value}
    return {
        "settings": reset_view_settings(
            create_adapter(state), {"x": y, "y": x} if names["x"] == names["y"] else names
        )
    }


def handle_cell_edit(state: State, event: CellEdit[Name]) -> Reply[Settings] | None:
    if event["name"] == "ask-date":
        query_x = parse_cell_input(event["value"], get_xy_columns(state)["x"])
        return {"message": query_x} if isinstance(query_x, str) else {"settings": {"ask": query_x}}
    return edit_selected_point(state, event) if event["name"] == "point" else None


def dispatch_event(state: State, event: WorkEvent[Name]) -> Reply[Settings] | None:
    if event["kind"] == "set":
        return handle_setting_change(state, event)
    if event["kind"] == "pick":
        return handle_pick(state, event)
    if event["kind"] == "tap":
        return add_point(state, event["x"], event["y"])
    if event["kind"] == "drag":
        is_line_handle = event["name"] == "left" or event["name"] == "right"
        return drag_user_line(state, event) if is_line_handle else edit_selected_point(state, event)
    if event["kind"] == "edit":
        return handle_cell_edit(state, event)
    return handle_press(state, event) if event["kind"] == "press" else None


def handle_event(state: State, event: WorkEvent[Name]) -> Reply[Settings] | None:
    return handle_workspace_event(
        create_adapter(state), event, lambda: dispatch_event(state, event)
    )
