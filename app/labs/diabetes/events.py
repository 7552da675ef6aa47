"""Event handler of the diabetes lab: a bar selects a feature, and a dot selects a patient."""

from regression_lab.app.labs.diabetes.facts import (
    get_feature_comparison,
    get_split,
    sort_features_by_r2,
)
from regression_lab.app.labs.diabetes.types import Name, Settings, State
from regression_lab.widgets.event_types import Event, Reply


def handle_event(state: State, event: Event[Name]) -> Reply[Settings] | None:
    if event["kind"] != "pick":
        return None
    if event["name"] == "bars":
        return {
            "settings": {
                "feature": sort_features_by_r2(get_feature_comparison(state))[event["index"]]
            }
        }
    return {"settings": {"patient": get_split(state)[event["name"]][event["index"]] + 1}}
