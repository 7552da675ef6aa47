"""Event handler of the features lab: a dot, a cell or a button selects a feature subset."""

from regression_lab.app.labs.common.patients import decode_subset, list_feature_names
from regression_lab.app.labs.features.correlation import find_pair_at
from regression_lab.app.labs.features.facts import find_best_subset
from regression_lab.app.labs.features.types import Name, Settings, State
from regression_lab.widgets.event_types import Event, Reply


def handle_event(state: State, event: Event[Name]) -> Reply[Settings] | None:
    data = state["data"]["diabetes"]
    if event["kind"] == "tap":
        pair = find_pair_at(state, event["x"], event["y"])
        return None if pair is None else {"settings": {"use": pair}}
    if event["kind"] == "pick":
        return {"settings": {"use": decode_subset(data, event["index"])}}
    if event["kind"] == "press" and event["name"] == "all":
        return {"settings": {"use": list_feature_names(data)}}
    if event["kind"] == "press" and event["name"] == "none":
        return {"settings": {"use": []}}
    if event["kind"] == "press" and event["name"] == "top":
        return {"settings": {"use": decode_subset(data, find_best_subset(state))}}
    return None
