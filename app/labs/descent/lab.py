"""Gradient descent on the diabetes data."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import param

from regression_lab.app.labs.common.patient_lab import (
    DIABETES,
    PatientLab,
    build_feature_chips,
    create_features_setting,
    create_split_setting,
)
from regression_lab.app.labs.common.patients import get_scaled_columns
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.descent.code import generate_code
from regression_lab.app.labs.descent.events import handle_event
from regression_lab.app.labs.descent.facts import compute_facts, format_facts
from regression_lab.app.labs.descent.plots import COMPARED_RATES, MAX_STEPS
from regression_lab.app.labs.descent.scene import build_scene
from regression_lab.data import load_data
from regression_lab.widgets.controls import (
    build_button,
    build_chips,
    build_number_box,
    build_play_button,
    build_row,
    build_slider,
    build_switch,
)
from regression_lab.widgets.figure import (
    Dash,
    Plot,
    declare_curve,
    declare_dots,
    declare_labels,
    declare_outlines,
    declare_rings,
    declare_segments,
)
from regression_lab.widgets.html import build_scroller, build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate, translate_nodes
from regression_lab.widgets.nodes import build_coloured_text
from regression_lab.widgets.readouts import (
    Sheet,
    build_card,
    build_readout,
    build_remark_slot,
    build_score_table,
    build_slot,
    build_table_slot,
)
from regression_lab.widgets.types import AnyState
from regression_lab.widgets.view import View

RATE_DASHES: list[Dash] = ["dotted", "dashed", "solid", "dashdot"]


def _declare_loss_plot(name: str, title: str, tab: str) -> Plot:
    comparison_layers = [
        declare_curve(
            f"rate-{index}",
            "baseline",
            width=1.5,
            dash=dash,
            title=translate("Rate {rate}", {"rate": str(rate)}),
        )
        for index, (rate, dash) in enumerate(zip(COMPARED_RATES, RATE_DASHES))
    ]
    layers = [
        *([declare_labels("lowest-label", "best")] if name == "zoom" else []),
        declare_segments("lowest", "best", width=1.5, dash="dashed", title=translate("Lowest MSE")),
        *comparison_layers,
        declare_curve("loss", "yours", moving=True, title=translate("Your rate")),
        declare_labels("rates-label", "baseline", moving=True),  # above "loss"
    ]
    return Plot(name, title, layers, tab=tab)


class DescentLab(PatientLab):
    key = "descent"
    short_title = mark_for_translation("Descent")
    question = mark_for_translation("How does a machine find the line?")
    summary = mark_for_translation(
        "Walk downhill in small steps, and see what the learning rate does."
    )
    program = Program(compute_facts, format_facts, build_scene, generate_code, handle_event)
    logarithmic = ("rate", "steps")

    use = create_features_setting(["bmi"])
    split = create_split_setting("none")
    rate = param.Number(
        default=0.9,
        bounds=(1e-6, 100),
        softbounds=(0.001, 2),
        label=mark_for_translation("Learning rate"),
    )
    steps = param.Integer(default=250, bounds=(0, MAX_STEPS), label=mark_for_translation("Steps"))
    standardise = param.Boolean(default=False, label=mark_for_translation("Standardise"))
    compare = param.Boolean(default=False, label=mark_for_translation("Four rates"))
    start_slope = param.Number(
        default=0, bounds=(-1e4, 1e4), label=mark_for_translation("Starting slope")
    )
    start_intercept = param.Number(
        default=0, bounds=(-1e4, 1e4), label=mark_for_translation("Starting intercept")
    )

    def get_datasets(self) -> dict[str, Any]:
        return {"diabetes": DIABETES, "subsets": load_data("subsets")}

    def build_view(self) -> View:
        # Moving labels would slow every drag, so the captions identify the moving layers.
        contour = Plot(
            "contour",
            translate("MSE valley"),
            [
                declare_outlines("rings", "baseline"),
                declare_dots(
                    "bottom", "best", size=12, shape="diamond", title=translate("Lowest MSE")
                ),
                declare_labels("bottom-label", "best"),
                declare_curve(
                    "path", "yours", width=1.8, alpha=0.6, moving=True, title=translate("Path")
                ),
                declare_dots("footsteps", "yours", size=5, moving=True),
                declare_segments("gradient", "ink", width=2.5, moving=True),
            ],
            tab=translate("Path"),
            key=(("→", "ink", translate("gradient")),),
            same_scale=True,
            taps=True,
        )
        line = Plot(
            "line",
            translate("Descent’s line"),
            [
                declare_dots("patients", "train", size=4.5, alpha=0.4, title=translate("Patient")),
                declare_labels("best-label", "best"),
                declare_segments("best", "best", dash="dashed", title=translate("Best line")),
                declare_segments("line", "yours", moving=True, title=translate("Descent’s line")),
            ],
            tab=translate("Fit"),
        )
        weights = Plot(
            "weights",
            translate("The weights"),
            [
                declare_rings("exact", "best", title=translate("Exact")),
                declare_segments("gaps", "error", width=2, moving=True),
                declare_dots("weights", "yours", size=9, moving=True, title=translate("Descent")),
            ],
            tab=translate("Path"),
            area="contour",
            key=(("●", "yours", translate("descent")), ("○", "best", translate("exact"))),
        )
        table = build_table_slot("methods", translate("Three methods"))
        figures: list[Plot | Sheet] = [
            contour,
            weights,
            line,
            Sheet(
                "methods", translate("Three methods"), [table], tab=translate("Fit"), area="line"
            ),
            _declare_loss_plot("curve", translate("The loss"), translate("Loss")),
            _declare_loss_plot("zoom", translate("The loss, zoomed in"), translate("Zoom")),
        ]
        scores = build_score_table(
            translate("Scores"),
            [
                build_coloured_text("yours", translate("Descent")),
                build_coloured_text("best", translate("Exact")),
            ],
            [
                translate("Train MSE"),
                build_readout("train-mse", "train"),
                build_slot("exact-train-mse"),
            ],
            [
                translate("Test MSE"),
                build_readout("test-mse", "test"),
                build_slot("exact-test-mse"),
            ],
        )
        sidebar = [
            build_tag(
                "div",
                build_slider(self.param.rate),
                build_tag(
                    "p",
                    *translate_nodes(
                        "Largest stable rate: {rate}",
                        {"rate": build_readout("stable-rate", small=True)},
                    ),
                    class_="remark",
                ),
            ),
            build_slider(self.param.steps),
            build_row(
                build_play_button("play"),
                build_button("step", translate("+1 step")),
                build_button("rewind", translate("To start")),
            ),
            # A card is not updated during a drag while it is off screen.
            build_tag(
                "div", build_slot("next-step", "div", class_="next-step"), class_="card lesson-only"
            ),
            build_remark_slot("behaviour"),
            scores,
            build_row(
                build_switch(self.param.standardise),
                build_switch(self.param.compare, tab=translate("Loss")),
            ),
            build_tag(
                "div",
                build_feature_chips(self.param.use),
                build_button("all", translate("All ten")),
                class_="with-all",
            ),
            build_chips(self.param.split),
        ]
        start = build_row(
            build_number_box(self.param.start_slope), build_number_box(self.param.start_intercept)
        )
        arithmetic = build_scroller(
            translate("The next step"), build_slot("next-step", "div", class_="next-step")
        )
        below = [
            build_card(
                translate("The next step"),
                arithmetic,
                build_remark_slot("step-units", 0),
                data_part="arithmetic",
            ),
            build_card(translate("Three methods, one answer"), table, start, data_part="single"),
        ]
        grid = '"contour line" 11fr "curve zoom" 8fr / 1fr 1fr'
        return View(figures, grid, sidebar, below=below, keeps_grid=True)

    def iter_sample_states(self) -> Iterator[AnyState]:
        yield from super().iter_sample_states()
        yield self.get_state(use=["bmi", "s5"])

    def compute_constants(self) -> dict[str, Any]:
        columns = get_scaled_columns(self.get_state(), ["s1", "s2"], "last-20", "train")
        return super().compute_constants() | {
            "s1_s2_correlation": np.asarray(np.corrcoef(columns))[0, 1],
            "feature_sd": np.std(get_scaled_columns(self.get_state(), ["bmi"], "none", "train")),
        }
