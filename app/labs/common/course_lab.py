"""Base class of the labs that use the study-hours dataset or a lecturer's custom table."""

import math
from collections.abc import Hashable
from typing import Any, Self

lazy import pandas as pd

from regression_lab.app.labs.common.composable import build_points_frame, pop_name_argument
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.labs.common.teaching_dataset import (
    build_custom_dataset,
    load_study_hours_dataset,
)
from regression_lab.app.labs.common.teaching_table import TeachingTable
from regression_lab.app.stats.types import TeachingDataset
from regression_lab.widgets.axes import clamp
from regression_lab.widgets.types import AnyState, Span
lazy from regression_lab.app.tables.frames import FrameText

DENSE_POINT_COUNT = 60  # above this count, a drag does not repaint the points
SPARSE_POINT_COUNT = 12  # up to this count, dots have their full size
MAX_DOT_SIZE, MIN_DOT_SIZE = 11, 4  # pixels


def _build_dataset_from_frame(
    frame: object, x: Hashable | None, y: Hashable | None
) -> TeachingDataset:

    (x_name, xs), (y_name, ys) = FrameText(frame).select_points(x, y).to_teaching_columns()
    return build_custom_dataset(x_name, y_name, xs, ys)


class CourseLab(Lab):
    def __init__(
        self, course: TeachingDataset | pd.DataFrame | None = None, **settings: Any
    ) -> None:
        """A DataFrame needs the column labels `x` and `y` unless it has two numeric columns."""
        source: Any = settings.pop("frame", course)
        is_dataset = isinstance(source, dict) and "built_in" in source
        course, frame = (source, None) if is_dataset else (None, source)
        if frame is not None and not self.has_workspace():
            course = _build_dataset_from_frame(
                frame, settings.pop("x", None), settings.pop("y", None)
            )
            frame = None
        self.dataset: TeachingDataset = course or load_study_hours_dataset()
        super().__init__(**pop_name_argument(settings))
        self.configure_for_dataset()
        self.initialize_state(frame, settings)

    def configure_for_dataset(self) -> None:
        """Adapt the ranges and defaults of the settings to `self.dataset`."""

    def configure_slider(self, name: str, default: float, slider: Span, **attributes: Any) -> None:
        for attribute, value in {
            "softbounds": (slider["low"], slider["high"]),
            "step": slider["step"],
            "default": default,
            **attributes,
        }.items():
            setattr(self.param[name], attribute, value)
        self.param.update(**{name: default})

    @classmethod
    def from_teaching_table(cls, table: TeachingTable) -> Self:
        return cls(table.dataset)

    def get_datasets(self) -> dict[str, Any]:
        return {"course": self.dataset}

    def get_points(self, state: AnyState) -> list[list[float]]:
        return [self.dataset["xs"], self.dataset["ys"]]

    def build_frame(self, state: AnyState) -> pd.DataFrame:
        return build_points_frame(
            [self.dataset["x_name"], self.dataset["y_name"]], self.get_points(state)
        )

    def compute_constants(self) -> dict[str, Any]:
        dataset = self.dataset
        return {
            "built_in": dataset["built_in"],
            "x_name": dataset["x_name"],
            "y_name": dataset["y_name"],
            "rows": len(dataset["xs"]),
        }

    def has_custom_table(self) -> bool:
        return not self.dataset["built_in"]

    def has_many_points(self) -> bool:
        return len(self.dataset["xs"]) > DENSE_POINT_COUNT

    def has_long_numbers(self, *readouts: str) -> bool:
        """Return whether any of `readouts` is long enough to need a smaller font."""
        slots = self.scene()["slots"]
        return any(len(slots[name]) > 7 for name in readouts)

    def get_square_style(self) -> dict[str, Any]:
        """Return options of `declare_squares`: fainter for many squares, which overlap."""
        return {} if len(self.dataset["xs"]) <= 15 else {"alpha": 0.05, "width": 0.5}

    def get_dot_size(self, max_count: float = math.inf) -> float:
        """Return a diameter that keeps the dots' total area constant, so that they stay apart."""
        drawn_count = min(len(self.dataset["xs"]), max_count)
        size = round(MAX_DOT_SIZE * math.sqrt(SPARSE_POINT_COUNT / drawn_count))
        return clamp(size, MIN_DOT_SIZE, MAX_DOT_SIZE)
