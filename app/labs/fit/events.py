"""Event handlers of the fit lab."""

from regression_lab.app.labs.common.drawing import compute_dragged_line
from regression_lab.app.labs.fit.facts import (
    get_best_line,
    get_line_before_reveal,
    get_user_line,
    rotate_line,
)
from regression_lab.app.labs.fit.types import Name, Settings, State
from regression_lab.app.stats.types import Line
from regression_lab.widgets.axes import round_float_noise, snap, snap_to_slider
from regression_lab.widgets.event_types import Event, Reply


def convert_to_settings(line: Line) -> Settings:
    return {
        "slope": round_float_noise(line["slope"]),
        "intercept": round_float_noise(line["intercept"]),
    }


def reveal_best_line(state: State) -> Reply[Settings]:
    line = get_line_before_reveal(state) or get_user_line(state)
    settings: Settings = {
        "reveal": True,
        "tried_slope": line["slope"],
        "tried_intercept": line["intercept"],
    }
    return {
        "settings": settings,
        "tween": convert_to_settings(get_best_line(state)),
        "seconds": 0.8,
    }


def hide_best_line(state: State) -> Reply[Settings]:
    """Restore the user's line without a tween: an interrupted one would leave another line."""
    line_settings = convert_to_settings(get_line_before_reveal(state) or get_user_line(state))
    return {
        "settings": {**line_settings, "reveal": False, "tried_slope": None, "tried_intercept": None}
    }


def handle_event(state: State, event: Event[Name]) -> Reply[Settings] | None:
    dataset, line = state["data"]["course"], get_user_line(state)
    if event["kind"] == "set" and event["name"] == "reveal":
        return reveal_best_line(state) if event["value"] else hide_best_line(state)
    if event["kind"] == "slide" and event["name"] == "slope":
        return {"settings": convert_to_settings(rotate_line(state, line, event["value"]))}
    if event["kind"] != "drag":
        return None
    if event["name"] == "bowl":
        return {
            "settings": convert_to_settings(
                rotate_line(state, line, snap_to_slider(dataset["slopes"], event["x"]))
            )
        }
    x, y, slope = compute_dragged_line(dataset["x_axis"], line, event)
    if event["name"] != "middle":
        slope = snap_to_slider(dataset["slopes"], slope)
    intercept = snap(y - slope * x, dataset["intercepts"]["step"])
    return {"settings": {"slope": slope, "intercept": intercept}}
