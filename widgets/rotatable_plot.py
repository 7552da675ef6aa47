"""A rotatable 3D plot. The scene supplies the 2D projection."""

from dataclasses import dataclass
from typing import Any

from regression_lab.widgets.figure import Plot
from regression_lab.widgets.types import Node


@dataclass(frozen=True)
class RotatablePlot(Plot):
    """A plot without axes. A drag anywhere on it moves its horizontal and vertical handles.

    The `drag` event carries the plot's name.
    """

    has_axes = False

    def build_plan(self) -> dict[str, object]:
        return super().build_plan() | {"turns": True}

    def build_markup(self) -> Node:
        figure: Any = super().build_markup()
        return [figure[0], figure[1] | {"class": "turns"}, figure[2]]
