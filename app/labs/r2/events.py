"""Event handler of the R² lab: dragging the line's handle sets `tilt`."""

from regression_lab.app.labs.common.drawing import get_dataset_sums
from regression_lab.app.labs.r2.facts import TILT_RANGE, compute_tilted_line
from regression_lab.app.labs.r2.plots import HANDLE_X_FRACTION, get_axes
from regression_lab.app.labs.r2.types import Name, Settings, State
from regression_lab.app.stats.line import evaluate_line
from regression_lab.widgets.axes import interpolate_axis, snap_to_slider
from regression_lab.widgets.event_types import Event, Reply


def handle_event(state: State, event: Event[Name]) -> Reply[Settings] | None:
    if event["kind"] != "drag":
        return None
    x = interpolate_axis(get_axes(state)[0], HANDLE_X_FRACTION)
    mean_y = get_dataset_sums(state)["mean_y"]
    rise = evaluate_line(compute_tilted_line(state, 1), x) - mean_y
    if rise == 0:
        return None
    return {"settings": {"tilt": snap_to_slider(TILT_RANGE, (event["y"] - mean_y) / rise)}}
