"""Event handlers of the chance lab."""

from typing import cast

from regression_lab.app.labs.chance.facts import MAX_DRAWS
from regression_lab.app.labs.chance.types import EventName, Settings, State
from regression_lab.widgets.axes import build_slider_span, snap_to_slider
from regression_lab.widgets.event_types import Event, Reply

DRAWS_PER_BUTTON = {"one": 1, "ten": 10, "thousand": 1000}
ANIMATION_SECONDS = 2


def compute_setting_changes(state: State, event: Event[EventName]) -> Settings:
    if event["kind"] == "set" or event["kind"] == "slide":
        return cast(Settings, {event["name"]: event["value"]})
    if event["kind"] == "drag":
        return {
            "ask": snap_to_slider(build_slider_span(state["data"]["course"]["x_axis"]), event["x"])
        }
    if event["name"] in DRAWS_PER_BUTTON:
        return {"draws": state["settings"]["draws"] + DRAWS_PER_BUTTON[event["name"]]}
    return {"draws": 0} if event["name"] == "clear" else {}


def handle_event(state: State, event: Event[EventName]) -> Reply[Settings]:
    """Apply `event`. Any event cancels a running tween, so `moment` is also reset to 1."""
    settings, changes = state["settings"], compute_setting_changes(state, event)
    if event["name"] == "one" and settings["view"] != "formula" and settings["draws"] < MAX_DRAWS:
        start_settings: Settings = {**changes, "moment": 0}
        return {"settings": start_settings, "tween": {"moment": 1}, "seconds": ANIMATION_SECONDS}
    return {"settings": {"moment": 1, **changes}}
