"""Ridge and lasso on the ten diabetes features."""

from dataclasses import replace
from typing import Any

import param

from regression_lab.app.labs.common.patient_lab import (
    DIABETES,
    FEATURE_NAMES,
    PatientLab,
    build_feature_chips,
    create_split_setting,
    get_feature_labels,
)
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.penalty.code import generate_code
from regression_lab.app.labs.penalty.events import handle_event
from regression_lab.app.labs.penalty.facts import compute_facts, format_facts
from regression_lab.app.labs.penalty.scene import build_scene, describe_mark
from regression_lab.data import load_data
from regression_lab.widgets.controls import (
    SteppedNumber,
    build_button,
    build_chips,
    build_row,
    build_slider,
)
from regression_lab.widgets.figure import (
    Dash,
    Layer,
    Plot,
    declare_boxes,
    declare_curve,
    declare_dots,
    declare_labels,
    declare_rings,
    declare_segments,
    declare_stacked_labels,
)
from regression_lab.widgets.html import build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.nodes import build_coloured_text
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.readouts import (
    build_card,
    build_equation_slot,
    build_readout,
    build_remark_slot,
    build_score_table,
    build_slot,
    build_table_slot,
)
from regression_lab.widgets.view import View

# The title, colour, dash and marker of each kind of MSE.
MSE_STYLES: dict[str, tuple[str, Colour, Dash, str]] = {
    "train": (mark_for_translation("Train MSE"), "train", "solid", "circle"),
    "test": (mark_for_translation("Test MSE"), "test", "solid", "triangle"),
    "cv": (mark_for_translation("CV MSE"), "focus", "dashed", "square"),
}


def _declare_cursor_layer() -> Layer:
    return declare_segments("cursor", "yours", width=2, alpha=0.7, moving=True)


def _declare_paths_plot() -> Plot:
    layers = [
        *(
            declare_curve(name, "baseline", width=1.6, title=title, pointer="pick", tips=True)
            for name, title in get_feature_labels().items()
        ),
        declare_segments("followed", "yours", width=3),
        declare_stacked_labels("names", "ink"),
        _declare_cursor_layer(),
        declare_dots("now", "best", size=6.5, moving=True),
    ]
    return Plot(
        "paths",
        translate("Each weight’s path"),
        layers,
        tab=translate("Paths"),
        hint=translate("Pick a path."),
    )


def _declare_mse_plot() -> Plot:
    layers = [
        declare_segments(
            "plain", "test", width=1.5, dash="dotted", title=translate("Test MSE with no penalty")
        ),
        declare_labels("plain-label", "test"),
    ]
    for name, (title, colour, dash, shape) in MSE_STYLES.items():
        layers += [
            declare_curve(name, colour, dash=dash, title=translate(title)),
            declare_labels(f"{name}-label", colour),
            declare_dots(f"{name}-now", colour, size=11, shape=shape, moving=True),
        ]
    layers += [
        declare_rings("lowest", "focus", size=16, title=translate("Lowest CV MSE")),
        declare_labels("lowest-label", "focus"),
    ]
    return Plot("errors", translate("Errors"), [_declare_cursor_layer(), *layers])


def _declare_weights_plot() -> Plot:
    dropped = declare_dots("dropped", "ink", size=9, shape="x", moving=True)
    layers = [
        declare_boxes("plain", "baseline", alpha=0.3, title=translate("No penalty")),
        declare_boxes(
            "bars",
            "best",
            alpha=1,
            title=translate("Weight"),
            moving=True,
            pointer="pick",
            tips=True,
        ),
        declare_boxes("followed", "yours", alpha=1, moving=True),
        replace(
            dropped,
            properties={"size": 8, "marker": "x", "line_width": 2},
            colours={"line_color": "ink"},
        ),
    ]
    key: tuple[tuple[str, Colour, str], ...] = (
        ("▒", "baseline", translate("no penalty")),
        ("×", "ink", translate("exactly 0")),
    )
    return Plot("weights", translate("Weights"), layers, key=key)


class PenaltyLab(PatientLab):
    key = "penalty"
    short_title = mark_for_translation("Penalty")
    question = mark_for_translation("Can smaller weights predict better?")
    summary = mark_for_translation("Shrink the weights with ridge, and drop features with lasso.")
    program = Program(
        compute_facts, format_facts, build_scene, generate_code, handle_event, describe_mark
    )
    logarithmic = ("alpha",)

    kind: param.Selector[str] = param.Selector(
        default="ridge",
        objects={mark_for_translation("Ridge"): "ridge", mark_for_translation("Lasso"): "lasso"},
        label=mark_for_translation("Penalty"),
    )
    alpha = SteppedNumber(
        default=0.1, stops=load_data("penalty")["alphas"], label=mark_for_translation("Alpha")
    )
    split = create_split_setting("80-20")
    follow = param.ListSelector(
        default=["s1", "s2"], objects=FEATURE_NAMES, label=mark_for_translation("Follow")
    )

    def get_datasets(self) -> dict[str, Any]:
        return {"diabetes": DIABETES, "penalty": load_data("penalty")}

    def build_view(self) -> View:
        scores = build_score_table(
            translate("Scores"),
            [translate("No penalty"), build_coloured_text("yours", translate("This alpha"))],
            *(
                [
                    translate(title),
                    build_readout(f"plain-{name}-mse", "baseline", small=True),
                    build_readout(f"{name}-mse", colour),
                ]
                for name, (title, colour, _, _) in MSE_STYLES.items()
            ),
            [
                translate("Features"),
                build_readout("plain-kept", "baseline", small=True),
                build_readout("kept"),
            ],
        )
        sidebar = [
            build_chips(self.param.kind),
            build_slider(self.param.alpha),
            build_chips(self.param.split),
            scores,
            build_remark_slot("about-kept", 1),
            build_feature_chips(self.param.follow),
            build_equation_slot("followed", long=True),
            build_remark_slot("about-kind"),
        ]
        scaling_note = translate(
            "These weights are for scaled features. Without scaling, the penalty would depend on "
            "each feature’s units. The intercept has no penalty."
        )
        selection_note = translate(
            "CV is cross-validation. The train patients are cut into five groups. Each group is "
            "predicted by a model that learned from the other four. The test set is not used."
        )
        below = [
            build_card(
                translate("Table of weights"),
                build_tag("p", scaling_note),
                build_table_slot("every-weight", translate("Table of weights")),
                class_="half",
            ),
            build_card(
                translate("Choosing alpha"),
                build_tag("p", selection_note),
                build_tag(
                    "p", translate("The same alpha has a different strength in ridge and in lasso.")
                ),
                build_slot("about-choice", "p"),
                build_row(build_button("choose", translate("Use that alpha"))),
                class_="half",
            ),
        ]
        grid = '"paths errors" 1fr "paths weights" 1fr / 1fr 1fr'
        return View(
            [_declare_paths_plot(), _declare_mse_plot(), _declare_weights_plot()],
            grid,
            sidebar,
            below=below,
            leading=["paths"],
        )
