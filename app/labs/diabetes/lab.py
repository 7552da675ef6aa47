"""The diabetes lab: single-feature fits to real patient data."""

from collections import Counter
from collections.abc import Iterator
from typing import Any

import param

from regression_lab.app.labs.common.patient_lab import (
    DIABETES,
    FEATURE_NAMES,
    PatientLab,
    build_split_part_layer,
    build_train_test_legend,
    create_split_setting,
    get_feature_labels,
)
from regression_lab.app.labs.common.patients import get_feature
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.diabetes.code import generate_code
from regression_lab.app.labs.diabetes.events import handle_event
from regression_lab.app.labs.diabetes.facts import compute_facts, format_facts
from regression_lab.app.labs.diabetes.scene import build_scene, describe_mark
from regression_lab.data import load_data
from regression_lab.widgets.controls import build_chips, build_menu, build_slider
from regression_lab.widgets.figure import (
    Plot,
    declare_boxes,
    declare_dots,
    declare_labels,
    declare_rings,
    declare_segments,
)
from regression_lab.widgets.i18n import mark_for_translation, translate, translate_plural
from regression_lab.widgets.nodes import build_coloured_text
from regression_lab.widgets.readouts import (
    build_equation_slot,
    build_readout,
    build_remark_slot,
    build_score_table,
    build_slot,
)
from regression_lab.widgets.types import AnyState
from regression_lab.widgets.view import View


class DiabetesLab(PatientLab):
    key = "diabetes"
    short_title = mark_for_translation("Real data")
    question = mark_for_translation("What predicts how diabetes progresses?")
    summary = mark_for_translation(
        "Fit a line to real patients, then test it on patients it has not seen."
    )
    program = Program(
        compute_facts, format_facts, build_scene, generate_code, handle_event, describe_mark
    )

    feature: param.Selector[str] = param.Selector(
        default="bmi",
        objects=FEATURE_NAMES,
        label=mark_for_translation("Feature"),
    )
    units: param.Selector[str] = param.Selector(
        default="scaled",
        objects={
            mark_for_translation("Scaled"): "scaled",
            mark_for_translation("Real units"): "real",
        },
        label=mark_for_translation("Units"),
    )
    split = create_split_setting("75-25")
    patient = param.Integer(
        default=0, bounds=(0, len(DIABETES["target"])), label=mark_for_translation("Patient")
    )

    def get_datasets(self) -> dict[str, Any]:
        return {"diabetes": DIABETES}

    def build_view(self) -> View:
        patients = Plot(
            "patients",
            translate_plural("{count} patient", "{count} patients", len(DIABETES["target"])),
            [
                build_split_part_layer("train", "train", 6.5, alpha=0.5, pointer="pick", tips=True),
                build_split_part_layer("test", "test", 6.8, alpha=0.9, pointer="pick", tips=True),
                declare_labels("baseline-label", "baseline"),
                declare_labels("line-label", "best"),
                declare_segments(
                    "baseline", "baseline", width=2.5, dash="dotted", title=translate("Baseline")
                ),
                declare_segments("line", "best", width=3.5, title=translate("Fitted line")),
                declare_labels("residual-label", "error", moving=True),
                declare_segments("residual", "error", title=translate("Residual"), moving=True),
                declare_dots("prediction", "best", title=translate("Prediction"), moving=True),
                declare_rings(
                    "picked", "focus", size=16, title=translate("Picked patient"), moving=True
                ),
            ],
            tab=translate("Patients"),
            key=build_train_test_legend(),
        )
        ranking = Plot(
            "ranking",
            translate("Each feature alone"),
            [
                declare_boxes(
                    "bars",
                    "best",
                    alpha=0.35,
                    title=translate("Feature"),
                    pointer="pick",
                    tips=True,
                ),
                declare_boxes("together", "baseline", alpha=0.4, title=translate("All ten")),
                declare_labels("values", "ink"),
                declare_boxes("chosen-row", "best", alpha=0.1, moving=True),
                declare_boxes("chosen", "best", alpha=1, moving=True),
            ],
            tab=translate("Ranking"),
            hint=translate("Pick a bar."),
        )
        scores = build_score_table(
            translate("Scores"),
            [build_slot("mae-title"), build_slot("r2-title")],
            [
                build_coloured_text("best", translate("This line")),
                build_readout("mae", "best"),
                build_readout("r2", "best"),
            ],
            [
                translate("Baseline"),
                build_readout("baseline-mae", "baseline"),
                build_slot("baseline-r2"),
            ],
            [translate("All ten"), build_slot("all-mae"), build_slot("all-r2")],
        )
        sidebar = [
            build_menu(self.param.feature, labels=get_feature_labels()),
            build_chips(self.param.units),
            build_remark_slot("about-units"),
            build_chips(self.param.split),
            build_remark_slot("about-split", 3),
            build_equation_slot(lines=2),
            scores,
            build_slider(self.param.patient, "focus", tab=translate("Patients")),
            build_remark_slot("about-patient"),
        ]
        return View([patients, ranking], '"patients ranking" 100% / 3fr 2fr', sidebar)

    def compute_constants(self) -> dict[str, Any]:
        r2_by_seed = load_data("luck")["splits"]["75-25"]
        seeds = range(len(r2_by_seed["bmi"]))
        wins = Counter(
            max(FEATURE_NAMES, key=lambda name: r2_by_seed[name][seed]) for seed in seeds
        )
        absolute_residuals = {
            patient_number: compute_facts(
                self.get_state(feature="bmi", split="75-25", patient=patient_number)
            )["residual_size"]
            or 0
            for patient_number in range(1, len(DIABETES["target"]) + 1)
        }
        ages = get_feature(DIABETES, "age")["values"]
        return super().compute_constants() | {
            "test_count": len(DIABETES["splits"]["75-25"]["test"]),
            "most_missed": max(
                absolute_residuals, key=lambda patient_number: absolute_residuals[patient_number]
            ),
            "largest_miss": round(max(absolute_residuals.values())),
            "youngest_age": min(ages),
            "oldest_age": max(ages),
            "seed_count": len(seeds),
            "wins": dict(wins),
        }

    def iter_sample_states(self) -> Iterator[AnyState]:
        yield from super().iter_sample_states()
        yield self.get_state(patient=1)
