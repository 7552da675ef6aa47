"""Event handlers of the curves lab: moving a point, resampling and selecting a degree."""

from regression_lab.app.labs.curves.readings import (
    SEED_COUNT,
    add_move,
    create_move,
    get_sample,
    get_selected_row,
)
from regression_lab.app.labs.curves.types import EventName, Settings, State
from regression_lab.widgets.event_types import Event, Reply

TEMPERATURE_STEP = 5  # °C


def move_selected_point(state: State, x: float, y: float) -> Settings:
    return {
        "moved": add_move(state["settings"]["moved"], create_move(get_selected_row(state), x, y))
    }


def advance_seed(state: State, draw_count: int) -> Settings:
    """Add `draw_count` to `seed` and to `ghosts`, the number of preceding seeds that are plotted."""
    seed = state["settings"]["seed"] + draw_count
    previous_count = state["settings"]["ghosts"] + draw_count
    return {"seed": seed % SEED_COUNT, "ghosts": previous_count, "moved": "", "fold": "none"}


def find_next_point(state: State) -> int:
    """Return the 1-based number of the next point in x order, wrapping after the last."""
    xs = get_sample(state)["xs"]
    rows = sorted(range(len(xs)), key=lambda row: xs[row])
    return rows[(rows.index(get_selected_row(state)) + 1) % len(rows)] + 1


def handle_press(state: State, name: EventName) -> Settings:
    if name == "draw" or name == "draw-ten":
        return advance_seed(state, 1 if name == "draw" else 10)
    if name == "warmer" or name == "colder":
        sample, row = get_sample(state), get_selected_row(state)
        offset = TEMPERATURE_STEP if name == "warmer" else -TEMPERATURE_STEP
        return move_selected_point(state, sample["xs"][row], sample["ys"][row] + offset)
    if name == "next-point":
        return {"point": find_next_point(state)}
    if name == "put-back":
        return {"moved": ""}
    return {"ghosts": 0} if name == "clear" else {}


def handle_event(state: State, event: Event[EventName]) -> Reply[Settings] | None:
    if event["kind"] == "press":
        return {"settings": handle_press(state, event["name"])}
    if event["kind"] == "pick":
        return {"settings": {"point": event["index"] + 1}}
    if event["kind"] == "drag":
        return {"settings": move_selected_point(state, event["x"], event["y"])}
    if event["kind"] == "tap":
        return {"settings": {"degree": round(event["x"])}}
    return None
