"""Polynomials on a small noisy sample: overfitting, bias and variance, and cross-validation."""

from collections.abc import Iterator
from typing import Any

import param

from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.labs.common.patient_lab import (
    PART_TITLES,
    build_split_part_layer,
    build_train_test_legend,
)
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.curves.code import generate_code
from regression_lab.app.labs.curves.events import TEMPERATURE_STEP, handle_event
from regression_lab.app.labs.curves.facts import compute_facts, format_facts, format_magnitude
from regression_lab.app.labs.curves.polynomials import FOLD_COUNT, MAX_DEGREE
from regression_lab.app.labs.curves.readings import (
    MAX_SAMPLE_SIZE,
    MIN_SAMPLE_SIZE,
    NOISE_SD,
    SEED_COUNT,
    TEST_COUNT,
)
from regression_lab.app.labs.curves.scene import build_scene
from regression_lab.widgets.controls import (
    build_button,
    build_chips,
    build_number_box,
    build_row,
    build_slider,
    build_switch,
)
from regression_lab.widgets.figure import (
    Layer,
    Plot,
    declare_boxes,
    declare_curve,
    declare_dots,
    declare_labels,
    declare_segments,
)
from regression_lab.widgets.html import build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.nodes import build_coloured_text
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.readouts import (
    build_card,
    build_readout,
    build_remark_slot,
    build_score_table,
)
from regression_lab.widgets.types import AnyState
from regression_lab.widgets.view import View

MAX_PREVIOUS_SAMPLES = 20
FOLD_EXAMPLE_DEGREE = 4  # the degree in the task "folds"
FOLD_NAMES = {mark_for_translation("None"): "none"} | {
    str(fold): str(fold) for fold in range(1, FOLD_COUNT + 1)
}


def _build_label_layers(name: str, colour: Colour) -> list[Layer]:
    return [
        declare_segments(f"{name}-leader", colour, width=1),
        declare_labels(f"{name}-label", colour),
    ]


def _build_curve_plot() -> Plot:
    layers = [
        build_split_part_layer("test", "test", 5.5, alpha=0.5),
        declare_curve("ghosts", "best", width=1, alpha=0.4),  # width 1 is much faster to paint
        declare_curve("truth", "ink", width=2, dash="dashed", title=translate("True curve")),
        declare_curve(
            "before", "baseline", dash="dotted", title=translate("Curve before the move")
        ),
        *_build_label_layers("truth", "ink"),
        *_build_label_layers("average", "error"),
        *_build_label_layers("before", "baseline"),
        declare_segments("misses", "error", width=2.5, moving=True),
        declare_curve("fit", "best", width=3.5, moving=True, title=translate("Fitted curve")),
        # Above "fit", which covers it when the variance is low.
        declare_curve(
            "average",
            "error",
            width=2.5,
            dash="dashdot",
            moving=True,
            title=translate("Average curve"),
        ),
        build_split_part_layer("train", "train", 9, alpha=0.9, moving=True),
        build_split_part_layer("train-small", "train", 4.5, alpha=0.7, moving=True),
        declare_dots(
            "held", "focus", size=11, shape="square", moving=True, title=translate("Held out")
        ),
        # Invisible drag targets. A task can hide this layer to make the points immovable.
        declare_dots("grips", "train", alpha=0, moving=True, pointer="grab"),
    ]
    return Plot(
        "curve",
        translate("Readings"),
        layers,
        tab=translate("Curve"),
        key=(("━", "best", translate("fitted curve")),),
    )


def _build_selected_degree_layer() -> Layer:
    return declare_boxes("chosen", "yours", alpha=0.12, moving=True)


def _build_errors_plot() -> Plot:
    layers = [
        _build_selected_degree_layer(),
        declare_curve("train-line", "train", width=2, moving=True),
        declare_curve("cv-line", "focus", width=2, dash="dashed", moving=True),
        declare_curve("test-line", "test", width=2, moving=True),
        build_split_part_layer("train", "train", 7, alpha=1, moving=True),
        declare_dots(
            "cv", "focus", size=7, shape="square", moving=True, title=translate("Cross-validation")
        ),
        build_split_part_layer("test", "test", 7, alpha=1, moving=True),
    ]
    key = (*build_train_test_legend(), ("■", "focus", translate("CV")))
    return Plot("errors", translate("Errors"), layers, key=key, taps=True)


def _build_decomposition_plot() -> Plot:
    layers = [
        declare_boxes("noise", "baseline", alpha=0.4, title=translate("Noise")),
        declare_boxes("bias", "error", alpha=0.85, title=translate("Bias²")),
        declare_boxes("variance", "best", alpha=0.5, title=translate("Variance")),
        declare_labels("noise-label", "baseline"),
        declare_labels("bias-label", "error"),
        declare_labels("variance-label", "best"),
        _build_selected_degree_layer(),
    ]
    return Plot("parts", translate("Parts of the error"), layers, tab=translate("Parts"), taps=True)


class CurvesLab(Lab):
    key = "curves"
    short_title = mark_for_translation("Curves")
    question = mark_for_translation("When does a model learn the noise?")
    summary = mark_for_translation(
        "Bend a curve until it overfits. Then let cross-validation choose."
    )
    program = Program(compute_facts, format_facts, build_scene, generate_code, handle_event)

    degree = param.Integer(default=9, bounds=(1, MAX_DEGREE), label=mark_for_translation("Degree"))
    seed = param.Integer(default=0, bounds=(0, SEED_COUNT - 1), label=mark_for_translation("Seed"))
    count = param.Integer(
        default=MIN_SAMPLE_SIZE,
        bounds=(MIN_SAMPLE_SIZE, MAX_SAMPLE_SIZE),
        step=10,
        label=mark_for_translation("Training points"),
    )
    ghosts = param.Integer(
        default=0, bounds=(0, MAX_PREVIOUS_SAMPLES), doc="The number of previous samples plotted."
    )
    fold: Any = param.Selector(
        default="none", objects=FOLD_NAMES, label=mark_for_translation("Fold")
    )
    truth = param.Boolean(default=True, label=mark_for_translation("True curve"))
    test = param.Boolean(default=False, label=mark_for_translation("Test set"))
    point = param.Integer(default=1, bounds=(1, MAX_SAMPLE_SIZE), doc="The selected point, from 1.")
    moved = param.String(default="", doc="`3_12.5_20,…` puts the third point at (12.5, 20).")

    def get_datasets(self) -> dict[str, Any]:
        return {}

    def build_view(self) -> View:
        tab, step_values = translate("Curve"), {"degrees": str(TEMPERATURE_STEP)}
        scores = build_score_table(
            translate("Scores"),
            [
                *(
                    build_coloured_text(part, translate(title))
                    for part, title in PART_TITLES.items()
                ),
                build_coloured_text("focus", translate("CV")),
            ],
            [
                translate("MSE"),
                build_readout("train-mse", "train"),
                build_readout("test-mse", "test"),
                build_readout("cv-mse", "focus"),
            ],
        )
        side = [
            build_slider(self.param.degree),
            scores,
            build_remark_slot("verdict"),
            build_row(
                build_button("draw", translate("Draw again"), class_="primary", data_opens=tab),
                build_button("draw-ten", translate("Draw 10"), data_opens=tab),
                build_button("clear", translate("Clear"), data_opens=tab),
            ),
            build_slider(self.param.count, "train"),
            build_remark_slot("sum", 1),
            build_tag("div", build_remark_slot("bias-variance", 1), class_="in-task"),
            build_tag("div", build_chips(self.param.fold), data_opens=tab),
            build_remark_slot("folds"),
            build_row(
                build_switch(self.param.truth, "ink", tab),
                build_switch(self.param.test, "test", tab),
            ),
            build_row(
                build_button("next-point", translate("Next point"), data_opens=tab),
                build_button("warmer", translate("+{degrees} °C", step_values), data_opens=tab),
                build_button("colder", translate("−{degrees} °C", step_values), data_opens=tab),
            ),
            build_tag(
                "div",
                build_remark_slot("moving", 1),
                build_button("put-back", translate("Put back"), data_opens=tab),
                class_="status-line",
            ),
        ]
        sampling = translate(
            "A sample is the true curve plus random noise. The seed fixes that noise. "
            "The hours and the {count} test readings stay the same.",
            {"count": str(TEST_COUNT)},
        )
        averaging = translate(
            "The parts of the error are averages over all possible samples. "
            "So the seed and the points that you move do not change them."
        )
        seed = build_row(build_number_box(self.param.seed))
        samples_card = build_card(
            translate("The samples"),
            build_tag("p", sampling),
            build_tag("p", averaging),
            seed,
            data_part="samples",
        )
        grid = '"curve errors" 1fr "curve parts" 1fr / 4fr 3fr'
        return View(
            [_build_curve_plot(), _build_errors_plot(), _build_decomposition_plot()],
            grid,
            side,
            below=[samples_card],
            leading=["parts"],
        )

    def iter_sample_states(self) -> Iterator[AnyState]:
        yield from super().iter_sample_states()
        yield self.get_state(ghosts=1, moved="1_12_20")
        yield self.get_state(count=MAX_SAMPLE_SIZE)

    def compute_constants(self) -> dict[str, Any]:
        return {
            "test_count": TEST_COUNT,
            "noise_sd": NOISE_SD,
            "nudge": TEMPERATURE_STEP,
            "fold_example": self._compute_fold_example(),
        }

    def _compute_fold_example(self) -> dict[str, Any]:
        """Return the lesson's cross-validation arithmetic, from the fold MSEs as printed."""
        facts = compute_facts(self.get_initial_state(degree=FOLD_EXAMPLE_DEGREE))
        texts = [format_magnitude(mse) for mse in facts["fold_mses"]]
        mses = [float(text) for text in texts]
        return {
            "terms": " + ".join(texts),
            "total": sum(mses),
            "total_over_four": sum(mses) / 4,
            "first": mses[0],
            "last": mses[-1],
            "lowest": min(mses),
        }
