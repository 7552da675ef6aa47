"""The outliers lab: the influence of one outlier, and extrapolation."""

from typing import Any

import param

from regression_lab.app.labs.common.course_lab import CourseLab
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.outliers.code import generate_code
from regression_lab.app.labs.outliers.events import handle_event
from regression_lab.app.labs.outliers.facts import collect_points, compute_facts, format_facts
from regression_lab.app.labs.outliers.goals import compute_goals
from regression_lab.app.labs.outliers.plots import build_extrapolation_axis, build_outlier_axis
from regression_lab.app.labs.outliers.scene import build_scene
from regression_lab.widgets.axes import (
    build_slider_span,
    compute_extent,
    compute_key_step,
    interpolate_axis,
    snap,
)
from regression_lab.widgets.controls import build_slider, build_switch
from regression_lab.widgets.figure import (
    Layer,
    Plot,
    declare_boxes,
    declare_dots,
    declare_labels,
    declare_rings,
    declare_segments,
)
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.plot_types import Axis
from regression_lab.widgets.readouts import (
    build_equation_slot,
    build_readout,
    build_remark_slot,
    build_score_table,
    build_slot,
)
from regression_lab.widgets.types import AnyState
from regression_lab.widgets.view import View


def _compute_extended_bounds(axis: Axis, margin_ratio: float) -> tuple[float, float]:
    return interpolate_axis(axis, -margin_ratio), interpolate_axis(axis, 1 + margin_ratio)


def _declare_line_layers() -> list[Layer]:
    return [
        declare_segments(
            "before", "baseline", width=2.5, dash="dotted", title=translate("Line before")
        ),
        declare_segments(
            "absolute",
            "absolute",
            dash="dashdot",
            moving=True,
            title=translate("Least absolute line"),
        ),
        declare_segments(
            "now", "best", width=3.5, moving=True, title=translate("Least-squares line")
        ),
    ]


class OutliersLab(CourseLab):
    key = "outliers"
    short_title = mark_for_translation("Outliers")
    question = mark_for_translation("Can one point move the whole line?")
    summary = mark_for_translation(
        "Add one unusual point and watch the line. Then predict far from the data."
    )
    program = Program(compute_facts, format_facts, build_scene, generate_code, handle_event)

    outlier = param.Boolean(default=True, label=mark_for_translation("Add an unusual point"))
    hours = param.Number(doc="The outlier's x.")
    marks = param.Number(doc="The outlier's y.")
    absolute = param.Boolean(default=False, label=mark_for_translation("Least-absolute-error line"))
    ask = param.Number()

    def configure_for_dataset(self) -> None:
        dataset, y_axis = self.dataset, self.dataset["y_axis"]
        outlier_axis = build_outlier_axis(dataset)
        extrapolation_axis = build_extrapolation_axis(dataset)
        left, right = compute_extent(dataset["xs"])
        x = snap(right + (right - left) / 7, compute_key_step(outlier_axis))
        y = snap(
            interpolate_axis(y_axis, 0.2 if dataset["best"]["slope"] >= 0 else 0.8),
            compute_key_step(y_axis),
        )
        x_bounds = _compute_extended_bounds(outlier_axis, 1)
        y_bounds = _compute_extended_bounds(y_axis, 1)
        x_label = translate("Unusual {name}", {"name": dataset["x_name"]})
        y_label = translate("Unusual {name}", {"name": dataset["y_name"]})
        if limits := dataset["limits"]:
            x_bounds, y_bounds = (0, limits["x"]), (0, limits["y"])
            x_label = mark_for_translation("Their hours")
            y_label = mark_for_translation("Their marks")
            self.param.outlier.label = mark_for_translation("Add an unusual student")
        self.configure_slider(
            "hours", x, build_slider_span(outlier_axis), bounds=x_bounds, label=x_label
        )
        self.configure_slider("marks", y, build_slider_span(y_axis), bounds=y_bounds, label=y_label)
        query_x = snap(
            interpolate_axis(extrapolation_axis, 0.5), compute_key_step(extrapolation_axis)
        )
        label = translate("Ask about {name}", {"name": dataset["x_name"]})
        self.configure_slider(
            "ask",
            query_x,
            build_slider_span(extrapolation_axis),
            bounds=_compute_extended_bounds(extrapolation_axis, 100),
            label=label,
        )

    def get_points(self, state: AnyState) -> list[list[float]]:
        return collect_points(state)

    def build_view(self) -> View:
        outlier_tab, query_tab = translate("Move the point"), translate("Ask the line")
        outlier_plot = Plot(
            "line",
            translate("The points and their line"),
            [
                declare_labels("before-label", "baseline"),
                declare_dots("points", "ink", size=self.get_dot_size(), title=translate("Data")),
                declare_segments("pull", "error", width=2.5, moving=True),
                declare_segments(
                    "absolute-before",
                    "absolute",
                    width=1.5,
                    dash="dotted",
                    title=translate("Least absolute line before"),
                ),
                declare_labels("now-label", "best", moving=True),
                declare_labels("absolute-label", "absolute", moving=True),
                *_declare_line_layers(),
                declare_labels("pull-label", "error", moving=True),
                declare_rings("pending", "focus", size=13, moving=True),
                declare_dots("unusual", "focus", size=13, moving=True),
            ],
            tab=outlier_tab,
        )
        query_plot = Plot(
            "ask",
            translate("Predictions near and far"),
            [
                declare_segments(
                    "limits", "error", width=1.5, dash="dashed", title=translate("Limit")
                ),
                declare_labels("limits-label", "error"),
                declare_labels("before-label", "baseline"),
                declare_dots("points", "ink", size=max(3, self.get_dot_size() * 0.65)),
                declare_boxes(
                    "known", "baseline", alpha=0.14, title=translate("Range of the data")
                ),
                declare_labels("known-label", "baseline"),
                declare_segments("now-inside", "best", width=3.5, moving=True),
                declare_dots(
                    "outlier", "focus", size=9, moving=True, title=translate("The unusual point")
                ),
                *_declare_line_layers(),
            ],
            tab=query_tab,
        )
        names = ["slope", "intercept", "prediction"]
        rows = [
            [
                title,
                build_slot(f"before-{name}"),
                build_readout(name, "best"),
                build_slot(f"absolute-{name}"),
            ]
            for name, title in zip(
                names, [translate("Slope"), translate("Intercept"), build_slot("asked")]
            )
        ]
        headings = [
            translate("Before"),
            build_slot("now", class_="is-best"),
            build_slot("absolute", class_="is-absolute"),
        ]
        sidebar = [
            build_equation_slot(),
            build_switch(self.param.outlier, "focus", outlier_tab),
            build_slider(self.param.hours, "focus", outlier_tab),
            build_slider(self.param.marks, "focus", outlier_tab),
            build_remark_slot("leverage", 1),
            build_score_table(
                translate("Before and after"),
                headings,
                *rows,
                tight=self.has_long_numbers("slope", "intercept"),
            ),
            build_switch(self.param.absolute, "absolute", outlier_tab),
            build_slider(self.param.ask, "yours", query_tab),
            build_remark_slot("verdict"),
            build_remark_slot("sample", 0),
        ]
        return View([outlier_plot, query_plot], '"line ask" 100% / 4fr 3fr', sidebar)

    def compute_constants(self) -> dict[str, Any]:
        return super().compute_constants() | compute_goals(self.get_initial_state())
