"""R² as the area of squares."""

import math
from typing import Any

import param

from regression_lab.app.labs.common.course_lab import CourseLab
from regression_lab.app.labs.common.drawing import MAX_DRAWN_SQUARES
from regression_lab.app.labs.common.goals import compute_goal_margin
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.r2.code import generate_code
from regression_lab.app.labs.r2.events import handle_event
from regression_lab.app.labs.r2.facts import (
    MIN_TREND_R2,
    PERFECT_R2,
    TILT_RANGE,
    compute_facts,
    compute_r2_decimals,
    format_facts,
)
from regression_lab.app.labs.r2.scene import build_scene
from regression_lab.widgets.axes import round_step
from regression_lab.widgets.controls import build_slider
from regression_lab.widgets.figure import (
    Dash,
    Plot,
    declare_boxes,
    declare_dots,
    declare_labels,
    declare_segments,
    declare_squares,
)
from regression_lab.widgets.html import build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.readouts import (
    build_equation_slot,
    build_readout,
    build_remark_slot,
    build_slot,
)
from regression_lab.widgets.view import View


def _declare_squares_plot(
    name: str,
    title: str,
    *,
    fill: Colour,
    line: Colour,
    dash: Dash,
    style: dict[str, Any],
    dot_size: float,
) -> Plot:
    moving = name == "yours"
    layers = [
        declare_dots("points", "ink", size=dot_size, title=translate("Data")),
        declare_squares("squares", fill, moving=moving, title=translate("Residual"), **style),
        declare_segments("line", line, dash=dash, moving=moving, title=translate("Line")),
    ]
    if moving:
        layers.insert(0, declare_segments("baseline", "baseline", width=2, dash="dotted"))
        layers.append(declare_labels("baseline-label", "baseline", moving=True))
    else:
        layers.append(declare_labels("line-label", line))
    return Plot(name, title, layers, tab=title)


class R2Lab(CourseLab):
    key = "r2"
    short_title = mark_for_translation("R²")
    question = mark_for_translation("What does R² measure?")
    summary = mark_for_translation(
        "See every residual as a square, and R² as the share of area your line removes."
    )
    program = Program(compute_facts, format_facts, build_scene, generate_code, handle_event)
    cover = "yours"

    tilt = param.Number(
        default=0.5,
        bounds=(-10, 10),
        softbounds=(TILT_RANGE["low"], TILT_RANGE["high"]),
        step=TILT_RANGE["step"],
        label=mark_for_translation("Tilt"),
    )

    def build_view(self) -> View:
        totals = Plot(
            "totals",
            translate("Total areas"),
            [
                declare_boxes("flat", "baseline", alpha=0.45, title=translate("Flat line’s total")),
                declare_labels("flat-label", "baseline"),
                declare_boxes(
                    "removed", "best", alpha=0.15, moving=True, title=translate("Removed")
                ),
                declare_boxes(
                    "yours", "error", alpha=0.55, moving=True, title=translate("Your total")
                ),
                declare_labels("change", "ink", moving=True),
            ],
            tab=translate("The totals"),
        )
        style, dot_size = self.get_square_style(), min(9, self.get_dot_size(MAX_DRAWN_SQUARES))
        # A narrow screen initially shows the first figure.
        figures = [
            _declare_squares_plot(
                "yours",
                translate("Your line"),
                fill="error",
                line="yours",
                dash="solid",
                dot_size=dot_size,
                style=style,
            ),
            _declare_squares_plot(
                "flat",
                translate("Flat line"),
                fill="baseline",
                line="baseline",
                dash="dotted",
                dot_size=dot_size,
                style=style,
            ),
            totals,
        ]
        sidebar = [
            build_equation_slot(),
            build_slider(self.param.tilt),
            build_tag(
                "p", translate("Tilt 0 is the flat line. Tilt 1 is the best line."), class_="remark"
            ),
            build_tag("hr"),
            build_slot("formula", "div"),
            build_tag("p", "R² = ", build_readout("r2", "yours"), class_="headline"),
            build_remark_slot("verdict"),
            build_remark_slot("correlation"),
            build_remark_slot("sample", 0),
        ]
        return View(
            figures, '"flat yours" 1fr "totals totals" 10rem / 1fr 1fr', sidebar, keeps_grid=True
        )

    def compute_constants(self) -> dict[str, Any]:
        best_r2 = compute_facts(self.get_state())["best_r2"]
        target_r2 = math.floor(best_r2 * 15) / 20  # about 75% of best_r2, in steps of 0.05
        margin = round_step(max(best_r2, MIN_TREND_R2) / 250)
        decimals = compute_r2_decimals(best_r2)
        rounding = compute_goal_margin(decimals)
        return super().compute_constants() | {
            "has_trend": best_r2 >= MIN_TREND_R2,
            "is_perfect": best_r2 >= PERFECT_R2,
            "share_low": target_r2,
            "share_high": target_r2 + 0.1,
            "share_low_limit": target_r2 - rounding,
            "share_high_limit": target_r2 + 0.1 + rounding,
            "share_tilt": math.ceil(
                100 - 100 * math.sqrt(1 - target_r2 / max(best_r2, MIN_TREND_R2))
            )
            / 100,
            "top_margin": margin,
            "near_top": round(best_r2, decimals) - margin - rounding,
            "half_tilt_loss": best_r2 / 4,
        }
