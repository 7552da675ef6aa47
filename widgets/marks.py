"""Builds the data that a scene supplies to each kind of layer."""

from regression_lab.widgets.axes import clamp, interpolate_axis
from regression_lab.widgets.plot_types import Axis, Colour, Handle, Mark, PlotScene
from regression_lab.widgets.types import Scene


def resolve_lazy_slots[FactsT](scene: Scene[FactsT]) -> Scene[FactsT]:
    """Evaluate the `lazy_slots` of `scene` into its `slots`, and return `scene`."""
    for name, compute_slot in scene.get("lazy_slots", {}).items():
        scene["slots"][name] = compute_slot()
    scene["lazy_slots"] = {}
    return scene


def build_plot(x_axis: Axis, y_axis: Axis, description: str) -> PlotScene:
    return {"x": x_axis, "y": y_axis, "marks": {}, "handles": [], "description": description}


def build_points(xs: list[float], ys: list[float]) -> Mark:
    return {"x": xs, "y": ys}


def build_segment(x0: float, y0: float, x1: float, y1: float) -> Mark:
    """Return a mark with one segment, or one box with these opposite corners."""
    return {"x0": [x0], "y0": [y0], "x1": [x1], "y1": [y1]}


def build_verticals(xs: list[float], ys: list[float], ends: list[float]) -> Mark:
    return {"x0": xs, "y0": ys, "x1": xs, "y1": ends}


def build_bars(rows: list[int], lengths: list[float], thickness: float) -> Mark:
    """Return horizontal bars that start at zero, on the `rows` of a category axis."""
    return {
        "x": lengths,
        "x0": [0 for _ in rows],
        "y0": [row - thickness / 2 for row in rows],
        "x1": lengths,
        "y1": [row + thickness / 2 for row in rows],
    }


def build_horizontal(axis: Axis, y: float) -> Mark:
    return build_segment(axis["low"], y, axis["high"], y)


def build_squares(xs: list[float], ys: list[float], ends: list[float], sides: list[int]) -> Mark:
    """Return squares on vertical edges. `sides` holds -1 (extend left) or 1 (extend right)."""
    return {"x0": xs, "y0": ys, "y1": ends, "side": sides}


def build_empty_labels() -> Mark:
    return {"x": [], "y": [], "text": [], "anchor": []}


def add_label(labels: Mark, x: float, y: float, text: str, anchor: str) -> Mark:
    """Append a label. `anchor` is the point of its box at (x, y), such as "bottom_left"."""
    labels["x"].append(x)
    labels["y"].append(y)
    labels["text"].append(text)
    labels["anchor"].append(anchor)
    return labels


def build_label(x: float, y: float, text: str, anchor: str) -> Mark:
    return add_label(build_empty_labels(), x, y, text, anchor)


def build_spanning_line(plot: PlotScene, left: float, right: float) -> Mark:
    """Return a line from y = `left` at the left edge of `plot` to y = `right` at the right edge.

    If part of it is visible, the `seen_*` columns hold that part's endpoints, for its label.
    """
    low, high = plot["y"]["low"], plot["y"]["high"]
    mark = build_segment(plot["x"]["low"], left, plot["x"]["high"], right)
    if min(left, right) > high or max(left, right) < low:
        return mark
    y0, y1 = clamp(left, low, high), clamp(right, low, high)
    start = 0 if y0 == left else (y0 - left) / (right - left)
    end = 1 if y1 == right else (y1 - left) / (right - left)
    mark["seen_x0"], mark["seen_y0"] = [interpolate_axis(plot["x"], start)], [y0]
    mark["seen_x1"], mark["seen_y1"] = [interpolate_axis(plot["x"], end)], [y1]
    return mark


def build_line_label(line: Mark, text: str, *, fraction: float, above: bool) -> Mark:
    """Return a label at `fraction` along a `build_spanning_line` mark, anchored clear of it."""
    if "seen_x0" not in line:
        return build_empty_labels()
    x, y = line["seen_x0"][0], line["seen_y0"][0]
    run, rise = line["seen_x1"][0] - x, line["seen_y1"][0] - y
    anchor = ("bottom_" if above else "top_") + ("right" if above == (rise >= 0) else "left")
    mark = build_label(x + fraction * run, y + fraction * rise, text, anchor)
    mark["run"], mark["rise"] = [run], [rise]  # the direction to shift it to stay in the plot
    return mark


def build_handle(
    name: str,
    text: str,
    colour: Colour,
    *,
    x: float,
    y: float,
    step_x: float = 0,
    step_y: float = 0,
    is_data: bool = True,
    nudge: float = 0,
) -> Handle:
    """Return a draggable dot. An arrow key moves it one step; with both steps 0 it is read-only.

    Moving it repaints no canvas. Print and PNG output include it only if `is_data` is true.
    """
    return {
        "name": name,
        "label": text,
        "colour": colour,
        "x": x,
        "y": y,
        "step_x": step_x,
        "step_y": step_y,
        "nudge": nudge,
        "is_data": is_data,
    }


def copy_plot(base: PlotScene, description: str) -> PlotScene:
    """Return a copy of `base` with no handles. Adding marks to it leaves `base` unchanged."""
    return {**base, "marks": base["marks"].copy(), "handles": [], "description": description}
