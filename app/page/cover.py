"""A lab's picture on the home page, drawn from its opening scene."""

from collections.abc import Iterator
from itertools import repeat

from regression_lab.app.labs.common.lab import Lab
from regression_lab.widgets.axes import clamp
from regression_lab.widgets.figure import Layer
from regression_lab.widgets.html import build_tag
from regression_lab.widgets.plot_types import Axis, Mark, PlotScene
from regression_lab.widgets.types import Node

WIDTH, HEIGHT = 960, 520  # large enough for integer coordinates
MAX_DOTS = 250
MAX_OFFSET = 1000  # in plot widths; SVG rejects numbers as large as a scene may contain


def build_cover(lab: Lab) -> Node:
    scenes = lab.scene()["plots"]
    plots = [plot for plot in lab.build_view().get_plots() if plot.name in scenes]
    plot = next((plot for plot in plots if plot.name == lab.cover), plots[0])
    scene = scenes[plot.name]
    shapes = [
        _build_path(layer, " ".join(_iter_path_commands(scene, layer, scene["marks"][layer.name])))
        for layer in plot.layers
        if layer.name in scene["marks"] and layer.kind not in ("labels", "names")
    ]
    for handle in scene["handles"]:
        x, y = _to_pixels(scene, [handle["x"] + handle["nudge"]], [handle["y"]])[0]
        shapes.append(
            build_tag("circle", cx=x, cy=y, r=16, style=f"fill: var(--{handle['colour']})")
        )
    return build_tag("svg", *shapes, viewBox=f"0 0 {WIDTH} {HEIGHT}", aria_hidden="true")


def _to_pixels(scene: PlotScene, xs: list[float], ys: list[float]) -> list[tuple[float, float]]:
    def compute_fraction(axis: Axis, value: float) -> float:
        return clamp((value - axis["low"]) / (axis["high"] - axis["low"]), -MAX_OFFSET, MAX_OFFSET)

    return [
        (
            round(compute_fraction(scene["x"], x) * WIDTH),
            round((1 - compute_fraction(scene["y"], y)) * HEIGHT),
        )
        for x, y in zip(xs, ys)
    ]


def _iter_path_commands(scene: PlotScene, layer: Layer, mark: Mark) -> Iterator[str]:
    if layer.kind == "dots":
        stride = 1 + len(mark["x"]) // MAX_DOTS
        xs = [x + nudge for x, nudge in zip(mark["x"], mark.get("nudge", repeat(0)))]
        for x, y in _to_pixels(scene, xs[::stride], mark["y"][::stride]):
            yield f"M{x} {y}h0"
    elif layer.kind in ("curve", "outlines"):
        paths = zip(mark["xs"], mark["ys"]) if "xs" in mark else [(mark["x"], mark["y"])]
        for xs, ys in paths:
            yield "M" + " ".join(f"{x} {y}" for x, y in _to_pixels(scene, xs, ys))
    else:
        starts = _to_pixels(scene, mark["x0"], mark["y0"])
        ends = _to_pixels(scene, mark.get("x1", mark["x0"]), mark["y1"])
        for index, ((x0, y0), (x1, y1)) in enumerate(zip(starts, ends)):
            if layer.kind == "squares":
                x1 = round(x0 + mark["side"][index] * abs(y1 - y0))
            yield f"M{x0} {y0}" + (
                f"L{x1} {y1}" if layer.kind == "segments" else f"H{x1}V{y1}H{x0}Z"
            )


def _build_path(layer: Layer, path_data: str) -> Node:
    colour = f"var(--{next(iter(layer.colours.values()))})"
    style = layer.properties
    if layer.kind == "dots":
        paint = f"stroke-width: {style['size'] * 2.2:.1f}; opacity: {style.get('fill_alpha', 1)}"
    else:
        paint = f"stroke-width: {style.get('line_width', 0.8 * ('line_alpha' in style)) * 2.6:.1f}"
        if "fill_alpha" in style:
            paint += f"; fill: {colour}; fill-opacity: {style['fill_alpha']}"
    return build_tag("path", d=path_data, style=f"stroke: {colour}; {paint}")
