"""The features lab: the fit of any subset of the ten features, on any split."""

from dataclasses import replace
from typing import Any

from regression_lab.app.labs.common.patient_lab import (
    DIABETES,
    FEATURE_NAMES,
    PART_TITLES,
    PatientLab,
    build_feature_chips,
    build_split_part_layer,
    build_train_test_legend,
    create_features_setting,
    create_split_setting,
)
from regression_lab.app.labs.common.patients import decode_subset
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.common.types import SplitPart
from regression_lab.app.labs.features.code import generate_code
from regression_lab.app.labs.features.correlation import SHADE_THRESHOLDS
from regression_lab.app.labs.features.events import handle_event
from regression_lab.app.labs.features.facts import (
    TARGET_R2,
    compute_facts,
    find_best_subset,
    format_facts,
    get_seed_scores,
)
from regression_lab.app.labs.features.scene import build_scene, describe_mark
from regression_lab.data import load_data
from regression_lab.widgets.controls import build_button, build_chips, build_row
from regression_lab.widgets.figure import (
    Plot,
    declare_boxes,
    declare_dots,
    declare_labels,
    declare_segments,
)
from regression_lab.widgets.html import build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate, translate_in_context
from regression_lab.widgets.nodes import build_coloured_text
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.readouts import (
    Sheet,
    build_card,
    build_equation_slot,
    build_readout,
    build_remark_slot,
    build_score_table,
    build_slot,
    build_table_slot,
)
from regression_lab.widgets.view import View


def _declare_prediction_plot(part: SplitPart, title: str) -> Plot:
    layers = [
        declare_segments("perfect", "baseline", width=2, dash="dashed"),
        declare_labels("perfect-label", "baseline"),
        build_split_part_layer("patients", part, 5.5, moving=True),
    ]
    return Plot(part, title, layers, tab=translate("Predictions"))


def _declare_correlation_plot() -> Plot:
    values = declare_labels("values", "ink")
    cell_text_properties = {"text_font_size": "12px", "background_fill_alpha": 0, "padding": 0}
    layers = [
        *(
            declare_boxes(shade, "baseline", alpha=0.06 + threshold / 6)
            for shade, threshold in SHADE_THRESHOLDS.items()
        ),
        declare_boxes("chosen", "yours", alpha=0.25),
        replace(values, properties=values.properties | cell_text_properties),
        # Transparent dots give each cell its tooltip and its row in the plot's table.
        declare_dots("pairs", "ink", alpha=0, title=translate("Pair"), tips=True),
    ]
    key: tuple[tuple[str, Colour, str], ...] = (("■", "yours", translate("your set")),)
    return Plot(
        "correlation",
        translate("Correlation"),
        layers,
        key=key,
        taps=True,
        hint=translate("Pick a pair."),
    )


class FeaturesLab(PatientLab):
    key = "features"
    short_title = mark_for_translation("Features")
    question = mark_for_translation("Does adding features help?")
    summary = mark_for_translation(
        "Try every set of features, and see how much of a score is luck."
    )
    program = Program(
        compute_facts, format_facts, build_scene, generate_code, handle_event, describe_mark
    )

    use = create_features_setting(["bmi", "bp", "s5"])
    split = create_split_setting("80-20")

    def get_datasets(self) -> dict[str, Any]:
        return {"diabetes": DIABETES, "subsets": load_data("subsets"), "luck": load_data("luck")}

    def build_view(self) -> View:
        subsets = Plot(
            "subsets",
            translate("Every set"),
            [
                *(
                    build_split_part_layer(part, part, 4.5, pointer="pick", tips=True)
                    for part in PART_TITLES
                ),
                declare_segments("goal", "ink", width=1.5, dash="dotted"),
                declare_labels("goal-label", "ink"),
            ],
            tab=translate("Every set"),
            hint=translate("Pick a dot."),
            key=build_train_test_legend(),
        )
        no_test_note = build_tag(
            "p",
            translate(
                "There are no test patients. The model has already seen every answer, so its score "
                "cannot tell you how it will do on new people."
            ),
        )
        figures: list[Plot | Sheet] = [
            subsets,
            _declare_prediction_plot("train", translate("Train set")),
            _declare_prediction_plot("test", translate("Test set")),
            Sheet(
                "no-test",
                translate("No test set"),
                [no_test_note],
                tab=translate("Predictions"),
                area="test",
            ),
        ]
        scores = build_score_table(
            translate("Scores"),
            [build_coloured_text(part, translate(PART_TITLES[part])) for part in PART_TITLES],
            *(
                [title, *(build_readout(f"{part}-{name}", part) for part in PART_TITLES)]
                for name, title in (
                    ("mse", translate("MSE")),
                    ("rmse", translate("RMSE")),
                    ("r2", "R²"),
                )
            ),
        )
        sidebar = [
            build_feature_chips(self.param.use),
            build_row(
                build_button("all", translate("All ten")),
                build_button("none", translate_in_context("untick every feature", "None")),
            ),
            build_chips(self.param.split),
            build_remark_slot("about-split", 3),
            scores,
            build_equation_slot(lines=3, long=True),
            build_remark_slot("about-weights", 1),
            build_remark_slot("about-pair"),
        ]
        residuals = [
            declare_segments("zero", "baseline", width=2, dash="dashed"),
            *(build_split_part_layer(part, part, 5.5, moving=True) for part in PART_TITLES),
        ]
        seeds = [
            declare_boxes("seeds", "test", alpha=0.55, title=translate("Seeds")),
            declare_labels("seed-label", "ink"),
            declare_segments("seed", "ink", width=2, title=translate("The split’s seed")),
        ]
        scaling_note = translate(
            "scikit-learn scales every feature to mean 0 and the same spread. "
            "These weights are for those scaled values."
        )
        selection_note = translate(
            "This picks the set with the highest test R², or train R² if there is no test set. "
            "A score that was used to choose a model is no longer a fair test of it."
        )
        below = [
            _declare_correlation_plot(),
            build_card(
                translate("The weights"),
                build_tag("p", scaling_note),
                build_table_slot("weights", translate("The weights")),
                class_="half",
            ),
            Plot("luck", translate("Test R² over many seeds"), seeds),
            build_card(
                translate("Luck"),
                build_tag(
                    "p", translate("The seed decides who is in the test set. We tried many seeds.")
                ),
                build_slot("about-luck", "p"),
                class_="half",
            ),
            Plot("residuals", translate("Residuals"), residuals, key=build_train_test_legend()),
            build_card(
                translate("Choosing by score"),
                build_tag("p", selection_note),
                build_row(build_button("top", translate("Top score"))),
                class_="half",
            ),
        ]
        return View(
            figures, '"subsets train" 1fr "subsets test" 1fr / 5fr 3fr', sidebar, below=below
        )

    def compute_constants(self) -> dict[str, Any]:
        return super().compute_constants() | {
            "seed_count": len(get_seed_scores(self.get_state(split="75-25"))["r2s"]),
            "goal": TARGET_R2,
            "set_count": 2 ** len(FEATURE_NAMES) - 1,
            "top_set": decode_subset(DIABETES, find_best_subset(self.get_state(split="80-20"))),
        }
