"""Builds the figures of questions, from the layers that `plot.py` declares."""

from regression_lab.app.practice.scenarios import compute_predictions
from regression_lab.app.practice.types import Sample
from regression_lab.widgets.axes import build_axis, compute_extent
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    build_line_label,
    build_plot,
    build_points,
    build_spanning_line,
)
from regression_lab.widgets.plot_types import Axis, PlotScene


def build_padded_axis(values: list[float], title: str, margin: float = 0.08) -> Axis:
    low, high = compute_extent(values)
    padding = margin * (high - low)
    return build_axis(low - padding, high + padding, title)


def build_scatter_plot(xs: list[float], ys: list[float], x_title: str, y_title: str) -> PlotScene:
    description = translate("A scatter plot of {y} against {x}.", {"x": x_title, "y": y_title})
    plot = build_plot(
        build_padded_axis(xs, x_title), build_padded_axis(ys, y_title, 0.15), description
    )
    plot["marks"]["points"] = build_points(xs, ys)
    return plot


def build_sample_plot(sample: Sample) -> PlotScene:
    scenario = sample["scenario"]
    return build_scatter_plot(sample["x"], sample["y"], scenario["x_title"], scenario["y_title"])


def build_line_plot(sample: Sample, xs: list[float], ys: list[float]) -> PlotScene:
    """Return the points of `sample` and the highlighted (`xs`, `ys`), framed to fit its line too."""
    all_xs = [*sample["x"], *xs]
    predictions = compute_predictions({**sample, "x": all_xs})
    plot = build_sample_plot({**sample, "x": all_xs, "y": [*sample["y"], *ys, *predictions]})
    plot["marks"]["points"] = build_points(sample["x"], sample["y"])
    if len(xs) > 0:
        plot["marks"]["focus"] = build_points(xs, ys)
    return plot


def add_line(plot: PlotScene, layer: str, slope: float, intercept: float) -> None:
    x_axis = plot["x"]
    plot["marks"][layer] = build_spanning_line(
        plot, slope * x_axis["low"] + intercept, slope * x_axis["high"] + intercept
    )


def add_line_label(plot: PlotScene, layer: str, text: str, fraction: float, is_above: bool) -> None:
    plot["marks"][layer + "-label"] = build_line_label(
        plot["marks"][layer], text, fraction=fraction, above=is_above
    )
