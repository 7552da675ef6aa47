"""Event handler of the outliers lab: dragging the outlier or the query point."""

from regression_lab.app.labs.outliers.plots import build_extrapolation_axis, build_outlier_axis
from regression_lab.app.labs.outliers.types import Name, Settings, State
from regression_lab.widgets.axes import compute_key_step, snap
from regression_lab.widgets.event_types import Event, Reply


def handle_event(state: State, event: Event[Name]) -> Reply[Settings] | None:
    dataset = state["data"]["course"]
    if event["kind"] != "drag":
        return None
    if event["name"] == "ask":
        return {
            "settings": {
                "ask": snap(event["x"], compute_key_step(build_extrapolation_axis(dataset)))
            }
        }
    x = snap(event["x"], compute_key_step(build_outlier_axis(dataset)))
    return {
        "settings": {"hours": x, "marks": snap(event["y"], compute_key_step(dataset["y_axis"]))}
    }
