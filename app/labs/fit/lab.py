"""Fit a line by hand."""

from collections.abc import Iterator
from typing import Any

import param

from regression_lab.app.labs.common.course_lab import CourseLab
from regression_lab.app.labs.common.drawing import get_dataset_sums
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.fit.code import generate_code
from regression_lab.app.labs.fit.events import handle_event
from regression_lab.app.labs.fit.facts import compute_facts, format_facts
from regression_lab.app.labs.fit.goals import compute_goals
from regression_lab.app.labs.fit.scene import build_scene
from regression_lab.widgets.axes import round_step, snap
from regression_lab.widgets.controls import build_slider, build_switch
from regression_lab.widgets.figure import (
    Plot,
    declare_curve,
    declare_dots,
    declare_labels,
    declare_segments,
    declare_squares,
)
from regression_lab.widgets.html import build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.nodes import build_coloured_text
from regression_lab.widgets.readouts import (
    build_card,
    build_equation_slot,
    build_readout,
    build_remark_slot,
    build_score_table,
    build_slot,
    build_table_slot,
)
from regression_lab.widgets.types import AnyState
from regression_lab.widgets.view import View


class FitLab(CourseLab):
    key = "fit"
    short_title = mark_for_translation("Fit")
    question = mark_for_translation("Which line fits best?")
    summary = mark_for_translation(
        "Move a line by hand, watch its residuals, then meet the best one."
    )
    program = Program(compute_facts, format_facts, build_scene, generate_code, handle_event)

    slope = param.Number(label=mark_for_translation("Slope"))
    intercept = param.Number(label=mark_for_translation("Intercept"))
    reveal = param.Boolean(default=False, label=mark_for_translation("Reveal the best line"))
    squares = param.Boolean(default=False, label=mark_for_translation("Show the squares"))
    tried_slope = param.Number(default=None, allow_None=True, doc="Just before the reveal.")
    tried_intercept = param.Number(default=None, allow_None=True)

    def configure_for_dataset(self) -> None:
        fit_sums = get_dataset_sums(self.get_state())
        slopes, intercepts = self.dataset["slopes"], self.dataset["intercepts"]
        # The default slope and intercept are both off, so that the user must move both sliders.
        slope = snap(self.dataset["best"]["slope"] * 0.35, 10 * slopes["step"])
        y_at_mean = fit_sums["mean_y"] - (fit_sums["syy"] / fit_sums["n"]) ** 0.5 / 2
        intercept = snap(y_at_mean - slope * fit_sums["mean_x"], 10 * intercepts["step"])
        slope_limit = 5 * max(abs(slopes["low"]), abs(slopes["high"]))
        intercept_limit = 5 * max(
            abs(intercepts["low"]), abs(intercepts["high"])
        ) + slope_limit * abs(fit_sums["mean_x"])
        self.configure_slider("slope", slope, slopes, bounds=(-slope_limit, slope_limit))
        intercept_limit = snap(intercept_limit, round_step(intercept_limit / 10))
        self.configure_slider(
            "intercept", intercept, intercepts, bounds=(-intercept_limit, intercept_limit)
        )

    def build_view(self) -> View:
        line = Plot(
            "line",
            translate("The points and your line"),
            [
                declare_squares("squares", "error", moving=True, **self.get_square_style()),
                declare_squares("largest", "error", moving=True),
                declare_segments(
                    "tried", "yours", width=2, dash="dotted", alpha=0.7, title=translate("Your try")
                ),
                declare_labels("tried-label", "yours"),
                declare_segments(
                    "errors",
                    "error",
                    width=max(1, round(self.get_dot_size() / 2.2) / 2),
                    moving=True,
                    title=translate("Residual"),
                ),
                declare_labels("best-label", "best", moving=True),
                declare_labels("yours-label", "yours", moving=True),
                declare_segments(
                    "yours", "yours", width=3.5, moving=True, title=translate("Your line")
                ),
                declare_segments(
                    "best", "best", dash="dashed", moving=True, title=translate("Best line")
                ),
                # Repainting the points above the residuals on every move is too slow for many rows.
                declare_dots(
                    "points",
                    "ink",
                    size=self.get_dot_size(),
                    moving=not self.has_many_points(),
                    title=translate("Data"),
                ),
                declare_labels("largest-label", "error", moving=True),
            ],
            tab=translate("The line"),
        )
        mse_plot = Plot(
            "bowl",
            translate("MSE at every slope"),
            [
                declare_curve("floor", "best", width=1.5, dash="dotted"),
                declare_curve("best-bowl", "best", width=2, dash="dashed"),
                declare_dots("lowest", "best", title=translate("Best line")),
                declare_labels("floor-label", "best"),
                declare_curve("bowl", "yours", moving=True, title=translate("MSE")),
                declare_labels("best-bowl-label", "best", moving=True),
            ],
            tab=translate("The bowl"),
        )
        scores = build_score_table(
            translate("Scores"),
            [
                build_coloured_text("yours", translate("Your line")),
                build_coloured_text("best", translate("Best line")),
                build_slot("tried"),
            ],
            [
                translate("MAE"),
                build_readout("mae", "yours"),
                build_readout("best-mae", "best"),
                build_slot("tried-mae"),
            ],
            [
                translate("MSE"),
                build_readout("mse", "yours"),
                build_readout("best-mse", "best"),
                build_slot("tried-mse"),
            ],
            tight=self.has_long_numbers("mse"),
        )
        sidebar = [
            build_equation_slot(),
            build_slider(self.param.slope),
            build_slider(self.param.intercept),
            scores,
            build_switch(self.param.squares, "error", translate("The line")),
            build_switch(self.param.reveal, "best"),
            build_remark_slot("meaning", 3),
            build_tag(
                "p",
                translate(
                    "MAE is the mean size of the red residuals. MSE is the mean of their squares."
                ),
                class_="remark prose",
            ),
            build_remark_slot("sample", 0),
        ]
        below = [
            build_card(
                translate("Point by point"),
                build_table_slot("table", translate("Each point’s residual")),
            )
        ]
        return View(
            [line, mse_plot], '"line bowl" 100% / 5fr 3fr', sidebar, below=below, leading=["bowl"]
        )

    def iter_sample_states(self) -> Iterator[AnyState]:
        yield from super().iter_sample_states()
        yield self.get_state(reveal=True, tried_slope=1, tried_intercept=0)

    def compute_constants(self) -> dict[str, Any]:
        return super().compute_constants() | compute_goals(self.get_initial_state())
