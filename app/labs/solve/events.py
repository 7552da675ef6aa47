"""Event handlers of the solve lab."""

from typing import cast

from regression_lab.app.labs.solve.plots import build_default_axes
from regression_lab.app.labs.solve.table import MAX_CELL_VALUE, serialize_cell_edit
from regression_lab.app.labs.solve.types import (
    EditableColumn,
    ExampleName,
    Name,
    SavedEditsSetting,
    Settings,
    State,
)
from regression_lab.widgets.axes import compute_key_step, snap
from regression_lab.widgets.event_types import Drag, Event, Reply
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_exact, format_grouped
from regression_lab.widgets.number_parsing import parse_number_input

# The setting that stores each table's edits while another table is selected.
SAVED_EDITS_SETTINGS: dict[ExampleName, SavedEditsSetting] = {
    "houses": "houses_edits",
    "five": "five_edits",
    "study": "study_edits",
}


def handle_cell_edit(state: State, name: EditableColumn, row: int, text: str) -> Reply[Settings]:
    value = None if text == "" else parse_number_input(text, False)
    if isinstance(value, str):
        return {"message": value}
    if value is not None and abs(value) > MAX_CELL_VALUE:
        return {
            "message": translate(
                "Values here go up to {most}.", {"most": format_grouped(MAX_CELL_VALUE)}
            )
        }
    changes: Settings = {}
    changes[name] = serialize_cell_edit(state, name, row, value)
    return {"settings": changes}


def handle_point_drag(state: State, event: Drag[Name]) -> Reply[Settings]:
    x_axis, y_axis = build_default_axes(state)
    x = snap(event["x"], 2 * compute_key_step(x_axis))
    y = snap(event["y"], 2 * compute_key_step(y_axis))
    row = int(event["name"])
    changes: Settings = {
        "xs": serialize_cell_edit(state, "xs", row, x),
        "ys": serialize_cell_edit(state, "ys", row, y),
    }
    return {"settings": changes}


def switch_table(state: State, target_table: ExampleName) -> Reply[Settings]:
    """Save the current table's edits in its setting, and restore those of `target_table`."""
    settings = state["settings"]
    if target_table == settings["data"]:
        return {}
    edits = [settings["xs"], settings["ys"], settings["guesses"]]
    edits.append("" if settings["ask"] is None else format_exact(settings["ask"]))
    xs, ys, guesses, ask = (settings[SAVED_EDITS_SETTINGS[target_table]] + "___").split("_")[:4]
    number = parse_number_input(ask, False)
    changes: Settings = {"data": target_table, "xs": xs, "ys": ys, "guesses": guesses}
    changes["ask"] = None if isinstance(number, str) else number
    changes[SAVED_EDITS_SETTINGS[target_table]] = ""
    changes[SAVED_EDITS_SETTINGS[settings["data"]]] = "_".join(edits).rstrip("_")
    return {"settings": changes}


def handle_event(state: State, event: Event[Name]) -> Reply[Settings] | None:
    if event["kind"] == "drag":
        return handle_point_drag(state, event)
    if event["kind"] == "set" and event["name"] == "data":
        return switch_table(state, event["value"])
    if event["kind"] == "press" and (event["name"] == "back" or event["name"] == "next"):
        return {
            "settings": {"step": state["settings"]["step"] + (1 if event["name"] == "next" else -1)}
        }
    if event["kind"] == "edit":
        return handle_cell_edit(
            state, cast(EditableColumn, event["name"]), event["index"], event["value"].strip()
        )
    return None
