"""Event handler of the penalty lab: dragging alpha, and toggling a feature in `follow`."""

from regression_lab.app.labs.penalty.facts import compute_facts, get_feature_names
from regression_lab.app.labs.penalty.types import Name, Settings, State
from regression_lab.widgets.event_types import Event, Reply


def get_feature_at(state: State, layer: str, index: int) -> str:
    """Return a mark's feature name: `layer` for a path, or the name at `index` for a bar."""
    return layer if layer in get_feature_names(state) else get_feature_names(state)[index]


def handle_event(state: State, event: Event[Name]) -> Reply[Settings] | None:
    if event["kind"] == "drag":
        return {"settings": {"alpha": 10.0 ** event["x"]}}  # its schema snaps it to a stop
    if event["kind"] == "pick":
        name = get_feature_at(state, event["name"], event["index"])
        followed_names = state["settings"]["follow"]
        others = [followed_name for followed_name in followed_names if followed_name != name]
        return {"settings": {"follow": others if name in followed_names else [*others, name]}}
    if event["kind"] == "press" and event["name"] == "choose":
        return {"tween": {"alpha": compute_facts(state)["chosen_alpha"]}, "seconds": 0.6}
    return None
