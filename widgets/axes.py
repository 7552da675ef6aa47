"""Builds axes whose ticks are round numbers."""

import math

from regression_lab.widgets.number_format import (
    compute_magnitude,
    format_fixed,
    format_scientific,
    format_significant,
    typeset_number,
)
from regression_lab.widgets.plot_types import Axis
from regression_lab.widgets.types import Span

MAX_ZERO_GAP = 0.2  # of the data's range: an axis this near to zero is extended to it


def clamp(value: float, low: float, high: float) -> float:
    return min(max(value, low), high)


def compute_extent(values: list[float]) -> list[float]:
    """Return the minimum and maximum of `values`, or [0, 10] if it is empty."""
    if len(values) == 0:
        return [0, 10]
    low = high = values[0]
    for value in values:
        if value < low:
            low = value
        elif value > high:
            high = value
    return [low, high]


def round_step(max_step: float) -> float:
    """Return the largest of …0.5, 1, 2, 5, 10… that does not exceed `max_step`."""
    exponent = compute_magnitude(max_step * 1.000001)
    for mantissa in [5, 2]:
        if float(f"{mantissa}e{exponent}") <= max_step * 1.000001:
            return float(f"{mantissa}e{exponent}")
    return float(f"1e{exponent}")


def snap(value: float, step: float) -> float:
    """Round `value` to a multiple of `step`, without float noise such as 0.30000000000000004."""
    return round_float_noise(math.floor(value / step + 0.5) * step)


def round_float_noise(value: float) -> float:
    """Round `value` to 15 significant digits, so that 6.000000000000001 becomes 6."""
    return float(f"{value:.14e}")


def snap_to_slider(span: Span, value: float) -> float:
    return snap(clamp(value, span["low"], span["high"]), span["step"])


def format_tick(value: float, step: float, max_abs_value: float) -> str:
    if not 1e-5 <= step < 1e7 or max_abs_value >= 1e12:
        return format_scientific(
            value, min(15, compute_magnitude(max_abs_value) - compute_magnitude(step) + 1)
        )
    return format_fixed(value, max(0, -compute_magnitude(step)))


def build_axis_with_step(low: float, high: float, title: str, step: float) -> Axis:
    first, last = math.ceil(low / step - 1e-9), math.floor(high / step + 1e-9)
    ticks = [snap(count * step, step) for count in range(first, last + 1)]
    labels = [typeset_number(format_tick(tick, step, max(abs(low), abs(high)))) for tick in ticks]
    return {
        "low": low,
        "high": high,
        "title": title,
        "ticks": ticks,
        "labels": labels,
        "kind": "linear",
    }


def build_axis(low: float, high: float, title: str) -> Axis:
    return build_axis_with_step(low, high, title, round_step((high - low) / 3.6))


def build_axis_around(values: list[float], title: str, max_zero_gap: float = MAX_ZERO_GAP) -> Axis:
    """Return an axis that covers `values` with a margin.

    It starts at zero if their minimum is above zero by at most `max_zero_gap` times their range.
    """
    low, high = compute_extent(values)
    span = high - low
    if span <= max(abs(high) * 1e-13, 1e-250):
        span = abs(high) if abs(high) > 1e-250 else 2
        low, high = low - span / 2, high + span / 2
    step = round_step(span / 10)
    start = 0 if 0 < low <= max_zero_gap * span else math.floor((low - span / 20) / step) * step
    return build_axis(start, math.ceil((high + span / 20) / step) * step, title)


def widen_axis(base: Axis, values: list[float]) -> Axis:
    """Return `base`, extended if necessary to cover `values`."""
    low, high = compute_extent(values)
    if len(values) == 0 or (base["low"] <= low and high <= base["high"]):
        return base
    wide_axis = build_axis_around([min(low, base["low"]), max(high, base["high"])], "")
    start = base["low"] if base["low"] <= low else wide_axis["low"]
    return build_axis(
        start, base["high"] if high <= base["high"] else wide_axis["high"], base["title"]
    )


def build_category_axis(names: list[str]) -> Axis:
    return {
        "low": -0.6,
        "high": len(names) - 0.4,
        "title": "",
        "ticks": [index * 1.0 for index in range(len(names))],
        "labels": names,
        "kind": "names",
    }


def compute_step_position(count: float) -> float:
    return math.log10(count + 1)


def build_steps_axis(max_count: int, title: str) -> Axis:
    """Return an axis for the counts 0 to `max_count`, on a log10(count + 1) scale."""
    counts = [0]
    for exponent in range(1, compute_magnitude(max_count) + 1):
        counts.append(10**exponent)
    return {
        "low": -0.1,
        "high": compute_step_position(max_count) + 0.1,
        "title": title,
        "ticks": [compute_step_position(count) for count in counts],
        "labels": [
            format_fixed(n / 1000, 0) + "k" if n >= 1000 else format_fixed(n, 0) for n in counts
        ],
        "kind": "steps",
    }


def compute_log_position(value: float) -> float:
    """Return log10(`value`). Zero maps to -300, far below any axis."""
    return math.log10(max(value, 1e-300))


def build_log_axis(low: float, high: float, title: str, ticks: list[float]) -> Axis:
    """Return a logarithmic axis. Draw each value at `compute_log_position(value)`."""
    return {
        "low": compute_log_position(low),
        "high": compute_log_position(high),
        "title": title,
        "ticks": [compute_log_position(tick) for tick in ticks],
        "labels": [format_significant(tick, 3) for tick in ticks],
        "kind": "log",
    }


def interpolate_axis(axis: Axis, fraction: float) -> float:
    return axis["low"] + fraction * (axis["high"] - axis["low"])


def build_slider_span(axis: Axis) -> Span:
    """Return the range and step of a slider that moves a point along `axis`."""
    return {"low": axis["low"], "high": axis["high"], "step": compute_key_step(axis)}


def compute_key_step(axis: Axis) -> float:
    """Return the distance that one arrow key press moves a point along `axis`."""
    return round_step((axis["high"] - axis["low"]) / 100)
