"""Event handlers of the descent lab."""

import math

from regression_lab.app.labs.common.patients import list_feature_names
from regression_lab.app.labs.descent.facts import find_convergence_step, get_loss_surface
from regression_lab.app.labs.descent.plots import MAX_STEPS
from regression_lab.app.labs.descent.types import Name, Settings, State
from regression_lab.app.stats.descent import to_feature_units
from regression_lab.widgets.axes import compute_step_position, snap
from regression_lab.widgets.event_types import Event, Reply


def start_playback(state: State) -> Reply[Settings]:
    """Tween `steps` to past the convergence step, restarting from 0 if it is already there."""
    convergence_step, step = find_convergence_step(state), state["settings"]["steps"]
    end = 200 if convergence_step is None else min(2 * convergence_step + 2, MAX_STEPS)
    start = 0 if step >= end else step
    seconds = max(1, 2.5 * (compute_step_position(end) - compute_step_position(start)))
    return {"settings": {"steps": start}, "tween": {"steps": end}, "seconds": seconds}


def handle_event(state: State, event: Event[Name]) -> Reply[Settings] | None:
    if event["kind"] == "press" and event["name"] == "play":
        return start_playback(state)
    if event["kind"] == "press" and event["name"] == "step":
        return {"settings": {"steps": state["settings"]["steps"] + 1}}
    if event["kind"] == "press" and event["name"] == "rewind":
        return {"settings": {"steps": 0}}
    if event["kind"] == "press" and event["name"] == "all":
        return {"settings": {"use": list_feature_names(state["data"]["diabetes"])}}
    if event["kind"] == "drag" and event["name"] == "step":
        return {"settings": {"steps": math.floor(10 ** event["x"] - 0.5)}}
    if event["kind"] == "drag" or event["kind"] == "tap":
        intercept, slope = to_feature_units(get_loss_surface(state), [event["y"], event["x"]])
        return {"settings": {"start_slope": snap(slope, 1), "start_intercept": snap(intercept, 1)}}
    return None
