"""The types of a scene's plots."""

from typing import Any, Literal, TypedDict

# Columns of equal length, named as the layer's kind expects. Values are unclipped and finite;
# drawing clips them to the frame. Only drawing reads `nudge` (added to a dot's x) and `gap`
# (pixels between boxes). A plot's table gives a box's `x` or `y`, if it has one, not its extent.
type Mark = dict[str, list[Any]]
# Each has one meaning in every lab. `focus` is the selected point. A category's levels take
# `ink`, `second` and `third` in turn.
type Colour = Literal[
    "yours", "best", "error", "baseline", "train", "test", "focus", "absolute", "ink",
    "second", "third",
]  # fmt: skip


class Axis(TypedDict):
    low: float
    high: float
    title: str
    ticks: list[float]
    labels: list[str]
    # "names": tick k is labels[k]. "steps": k is drawn at log10(k + 1). "log": at log10(k).
    # "dates": values are epoch days.
    kind: Literal["linear", "names", "steps", "log", "dates"]


class Handle(TypedDict):
    """A dot over the plot. It can be dragged along each axis whose step is not 0."""

    name: str
    label: str
    colour: Colour
    x: float
    y: float
    step_x: float
    step_y: float
    nudge: float  # added to x, for drawing only
    is_data: bool  # if true, print and PNG output draw it as a dot; otherwise they omit it


class PlotScene(TypedDict):
    x: Axis
    y: Axis
    marks: dict[str, Mark]
    handles: list[Handle]
    description: str
