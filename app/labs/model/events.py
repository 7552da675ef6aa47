"""Event handlers of the model lab."""

import math
from typing import cast

from regression_lab.app.labs.model.analysis import get_analysis, get_selected_index
from regression_lab.app.labs.model.controls import PAIR_RADIX
from regression_lab.app.labs.model.lines import get_scatter_plot, get_x_predictor_index
from regression_lab.app.labs.model.names import join_names, parse_names
from regression_lab.app.labs.model.plane import (
    convert_x_to_turn,
    convert_y_to_tilt,
    get_turn,
    has_plane,
)
from regression_lab.app.labs.model.prediction import invert_log, set_query_value
from regression_lab.app.labs.model.row_selection import find_line_number, find_next_influential_line
from regression_lab.app.labs.model.saving import save_fitted
from regression_lab.app.labs.model.specification import create_adapter, get_spec, serialize_spec
from regression_lab.app.labs.model.types import ColumnSpec, EventName, ModelSpec, Settings, State
from regression_lab.app.workspace.busy_notice import get_fitting_notice
from regression_lab.app.workspace.events import (
    handle_table_view_edit,
    handle_url_visit,
    handle_workspace_event,
    reset_lab,
)
from regression_lab.app.workspace.history import record_edit
from regression_lab.app.workspace.opening import get_view_settings
from regression_lab.app.workspace.source import (
    create_removal_edit,
    get_current_table,
    parse_cell_input,
)
from regression_lab.app.workspace.types import WorkspaceAdapter
from regression_lab.app.workspace.work import (
    get_bundled_tables,
    get_current_key,
    merge_settings,
    resolve_table_key,
)
from regression_lab.widgets.axes import compute_key_step, round_step, snap
from regression_lab.widgets.event_types import CellEdit, Drag, Press, Reply, Visit, WorkEvent
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_exact

FAST_EVENT_NAMES = ["term", "at", "row", "turn", "tilt", "influential", "page", "left-out-only"]


def build_explicit_settings(spec: ModelSpec) -> Settings:
    return serialize_spec(spec, lambda column: column["name"])


def toggle_name(text: str, name: str) -> str:
    names = parse_names(text)
    return join_names(
        [other_name for other_name in names if other_name != name]
        if name in names
        else [*names, name]
    )


def toggle_column(state: State, setting: str, position: int) -> Settings:
    """Toggle a column in `setting`. "category" excludes "log" and "square"; the latest wins."""
    settings = cast(dict[str, str], build_explicit_settings(get_spec(state)))
    for column in get_current_table(state)["columns"][position : position + 1]:
        name = column["name"]
        settings[setting] = toggle_name(settings[setting], name)
        if setting != "category" and name in parse_names(settings["category"]):
            settings["category"] = toggle_name(settings["category"], name)
    return cast(Settings, settings)


def toggle_interaction(state: State, index: int) -> Settings:
    spec, pair = get_spec(state), [index // PAIR_RADIX, index % PAIR_RADIX]
    if pair[1] >= len(spec["predictors"]):
        return {}
    others = [other_pair for other_pair in spec["products"] if other_pair != pair]
    return build_explicit_settings(
        {**spec, "products": others if pair in spec["products"] else [*others, pair]}
    )


def choose_y(state: State, name: str) -> Settings:
    """Set y to `name`. If `name` was the only predictor, swap it with the previous y."""
    settings = build_explicit_settings(get_spec(state))
    if parse_names(settings["use"]) == [name]:
        settings["use"] = join_names([settings["y"]])
    settings["y"] = name
    return settings


def choose_plot(state: State, along: str) -> Settings:
    """Plot y against the predictor `along`, or show the planes if it is ""."""
    analysis = get_analysis(state)
    if along == "" and has_plane(analysis):
        return {"along": "", "turn": get_turn(state, analysis)}
    return {"along": along}


def handle_query_edit(state: State, predictor_index: int, text: str) -> Reply[Settings]:
    analysis = get_analysis(state)
    if predictor_index >= len(analysis["xs"]):
        return {}
    variable = analysis["predictors"][predictor_index]
    column_spec = analysis["spec"]["predictors"][predictor_index]
    if not column_spec["category"]:
        value = parse_cell_input(text, column_spec["column"])
        if isinstance(value, str):
            return {"message": value}
        if variable["log"] and value <= 0:
            return {"message": translate("A log needs a number above 0.")}
        text = format_exact(value)
    return {"settings": set_query_value(state, variable["name"], text)}


def handle_edit(state: State, event: CellEdit[EventName]) -> Reply[Settings] | None:
    name, index, value = event["name"], event["index"], event["value"]
    if name == "use" or name == "log" or name == "square" or name == "category":
        settings = toggle_column(state, name, index)
        if name == "use" or name == "category":
            settings["turn"] = None  # the angle suited the previous predictors
        return {"settings": settings}
    if name == "interact":  # a chip sends the encoded pair in `index`, the menu in `value`
        pair = index or int(value or "0")
        return {"settings": toggle_interaction(state, pair) if pair > 0 else {}}
    if name == "along":
        return {"settings": choose_plot(state, value)}
    if name == "term":
        return {"settings": {"term": index}}
    return handle_query_edit(state, index, value) if name == "at" else None


def handle_type_edit(
    adapter: WorkspaceAdapter, state: State, event: CellEdit[EventName]
) -> Reply[Settings]:
    """Change a column's type, and remove it from the setting `category`, which would override it."""
    spec = get_spec(state)
    predictors: list[ColumnSpec] = [
        {
            **item,
            "is_declared": item["is_declared"] and item["column"]["position"] != event["index"],
        }
        for item in spec["predictors"]
    ]
    settings = build_explicit_settings({**spec, "predictors": predictors})
    reply = handle_table_view_edit({**adapter, "rename_columns": lambda _names: settings}, event)
    return reply if "settings" in reply else {"settings": settings}


def handle_drag(state: State, event: Drag[EventName]) -> Settings:
    name, x = event["name"], event["x"]
    if name == "ask":
        analysis = get_analysis(state)
        x_index = get_x_predictor_index(state, analysis)
        variable = analysis["predictors"][x_index]
        column_spec = analysis["spec"]["predictors"][x_index]
        step = compute_key_step(get_scatter_plot(state, analysis, x_index)["x"])
        value = invert_log(variable, snap(x, step))
        if variable["log"]:
            value = snap(value, round_step(max(value * step / 4, 1e-300)))
        elif column_spec["column"]["kind"] == "date" and step >= 0.1:
            value = math.floor(value + 0.5)
        return set_query_value(state, variable["name"], format_exact(value))
    settings: Settings = {}
    if name != "tilt":
        settings["turn"] = convert_x_to_turn(x)
    if name != "turn":
        settings["tilt"] = convert_y_to_tilt(event["y"])
    return settings


def handle_press(
    adapter: WorkspaceAdapter, state: State, event: Press[EventName]
) -> Reply[Settings] | None:
    name = event["name"]
    if name == "reset":
        keys = [
            key
            for key in [get_current_key(state), event["value"]["source"]]
            if key in get_bundled_tables(state)
        ]
        return reset_lab(state, event["value"], keys[1:] if keys[1:] == keys[:1] else keys)
    if name == "save-fitted":
        return save_fitted(adapter, get_analysis(state))
    if name != "influential" and name != "leave-out":
        return None
    analysis = get_analysis(state)
    diagnostics, line = analysis["diagnostics"], state["settings"]["row"] or 0
    if name == "influential":
        return (
            {}
            if diagnostics is None
            else {"settings": {"row": find_next_influential_line(state, analysis, diagnostics)}}
        )
    if get_selected_index(state, analysis) >= 0:
        record_edit(state, create_removal_edit(state, line), {})
    return {}


def handle_visit(adapter: WorkspaceAdapter, state: State, event: Visit) -> Reply[Settings] | None:
    """Apply a URL. One with `use` resets the rest of the spec, so that its fit is reproducible."""
    url_settings = event["value"]
    key = resolve_table_key(state, merge_settings(state["settings"], event["value"]))
    if event["name"] == "history":
        return None
    base_settings: Settings = (
        {} if key == get_current_key(state) else get_view_settings(adapter, key)
    )
    if "use" in url_settings:
        base_settings = merge_settings(
            base_settings,
            {**adapter["view_defaults"], "y": base_settings.get("y", state["settings"]["y"])},
        )
    return handle_url_visit(
        adapter, {**event, "value": merge_settings(base_settings, url_settings)}
    )


def dispatch_event(
    adapter: WorkspaceAdapter, state: State, event: WorkEvent[EventName]
) -> Reply[Settings] | None:
    if event["kind"] == "drag":
        return {"settings": handle_drag(state, event)}
    if event["kind"] == "pick":
        return {"settings": {"row": find_line_number(state, event["name"], event["index"]) or None}}
    if event["kind"] == "edit" and event["name"] == "type":
        return handle_type_edit(adapter, state, event)
    if event["kind"] == "edit":
        return handle_edit(state, event)
    if event["kind"] == "visit":
        return handle_visit(adapter, state, event)
    if event["kind"] == "set" and event["name"] == "y":
        return {"settings": choose_y(state, event["value"])}
    return handle_press(adapter, state, event) if event["kind"] == "press" else None


def handle_event(state: State, event: WorkEvent[EventName]) -> Reply[Settings] | None:
    adapter = create_adapter(state)
    return handle_workspace_event(adapter, event, lambda: dispatch_event(adapter, state, event))


def get_busy_message(state: State, event: WorkEvent[EventName]) -> str:
    return (
        ""
        if event["kind"] != "load" and event["name"] in FAST_EVENT_NAMES
        else get_fitting_notice(state, event)
    )
