"""Builds a table of a plot's values, for screen readers and for reading exact numbers."""

import math
from collections.abc import Callable

from regression_lab.widgets.dates import format_date, is_date
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.nodes import build_table_sections
from regression_lab.widgets.number_format import compute_magnitude, format_fixed, format_significant
from regression_lab.widgets.plot_types import Axis, Handle, PlotScene
from regression_lab.widgets.types import Node


def convert_position_to_value(axis: Axis, position: float) -> float:
    """Return the data value at `position`, inverting a log or steps scale."""
    if axis["kind"] == "log":
        return math.pow(10, position) if position > -300 else 0
    return max(0, math.floor(10**position - 0.5)) if axis["kind"] == "steps" else position


def format_position(axis: Axis, value: float) -> str:
    if axis["kind"] == "names":
        return axis["labels"][math.floor(value + 0.5)]
    if axis["kind"] == "steps":
        return format_fixed(convert_position_to_value(axis, value), 0)
    if axis["kind"] == "log":
        return format_significant(convert_position_to_value(axis, value), 5)
    if axis["kind"] == "dates" and is_date(value):
        return format_date(math.floor(value * 1440 + 0.5) / 1440)  # to the minute
    span = axis["high"] - axis["low"]
    if abs(value) < span * 1e-9:
        return "0"
    if max(axis["low"] - value, value - axis["high"]) > max(span, abs(value) / 2):
        return format_significant(value, 6)  # far off the axis, whose span cannot set the digits
    return format_significant(
        value, min(15, max(4, 5 + compute_magnitude(value) - compute_magnitude(span)))
    )


def format_handle_y(plot: PlotScene, handle: Handle) -> str:
    """Format the y of `handle`. Return "" for a horizontal-only control, whose y is arbitrary."""
    return (
        format_position(plot["y"], handle["y"])
        if handle["is_data"] or handle["step_y"] != 0
        else ""
    )


def format_handle_position(plot: PlotScene, handle: Handle) -> str:
    x_text = f"{plot['x']['title']} {format_position(plot['x'], handle['x'])}"
    y_text = format_handle_y(plot, handle)
    return x_text if y_text == "" else f"{x_text}, {plot['y']['title']} {y_text}"


def format_range(axis: Axis, start: float, end: float) -> str:
    first, last = format_position(axis, start), format_position(axis, end)
    return (
        first if first == last else translate("{first} to {last}", {"first": first, "last": last})
    )


def build_mark_rows(
    plot: PlotScene, layer: str, get_title: Callable[[str, int], str]
) -> list[list[Node]]:
    mark = plot["marks"].get(layer, {})
    x0, y0 = mark.get("x", mark.get("x0", [])), mark.get("y", mark.get("y0", []))
    x1, y1 = mark.get("x", mark.get("x1", x0)), mark.get("y", mark.get("y1", y0))
    return [
        [
            get_title(layer, index),
            format_range(plot["x"], x0[index], x1[index]),
            format_range(plot["y"], y0[index], y1[index]),
        ]
        for index in range(len(x0))
    ]


def build_plot_table(
    plot: PlotScene, layers: list[str], get_title: Callable[[str, int], str]
) -> list[Node]:
    """Return a table of the handles of `plot` and the marks of its data `layers`."""
    rows: list[list[Node]] = [
        [handle["label"], format_position(plot["x"], handle["x"]), format_handle_y(plot, handle)]
        for handle in plot["handles"]
    ]
    for layer in layers:
        rows.extend(build_mark_rows(plot, layer, get_title))
    return build_table_sections(
        [translate("What"), plot["x"]["title"], plot["y"]["title"] or translate("Name")], rows, []
    )
