"""The exact solution, step by step."""

from typing import Any

import param
lazy import pandas as pd

from regression_lab.app.labs.common.composable import build_points_frame
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.solve.code import generate_code
from regression_lab.app.labs.solve.derivation import STEP_TITLES
from regression_lab.app.labs.solve.events import handle_event
from regression_lab.app.labs.solve.facts import compute_facts, format_facts
from regression_lab.app.labs.solve.scene import DOLLARS_PER_PRICE, build_scene
from regression_lab.app.labs.solve.table import build_edited_table, get_column_names
from regression_lab.data import load_data
from regression_lab.widgets.controls import build_button, build_chips, build_number_box, build_row
from regression_lab.widgets.figure import (
    Plot,
    declare_boxes,
    declare_dots,
    declare_labels,
    declare_segments,
)
from regression_lab.widgets.html import build_scroller, build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.nodes import build_coloured_text
from regression_lab.widgets.readouts import (
    Sheet,
    build_card,
    build_equation_slot,
    build_readout,
    build_remark_slot,
    build_score_table,
    build_slot,
)
from regression_lab.widgets.types import AnyState
from regression_lab.widgets.view import View


class SolveLab(Lab):
    key = "solve"
    short_title = mark_for_translation("Solve")
    question = mark_for_translation("Where does the best line come from?")
    summary = mark_for_translation("Work it out from a few sums, then again with matrices.")
    program = Program(compute_facts, format_facts, build_scene, generate_code, handle_event)

    data: param.Selector[str] = param.Selector(
        default="houses",
        objects={
            mark_for_translation("Houses"): "houses",
            mark_for_translation("Five points"): "five",
            mark_for_translation("Study"): "study",
        },
        label=mark_for_translation("Table"),
    )
    step = param.Integer(
        default=2, bounds=(1, len(STEP_TITLES)), label=mark_for_translation("Step")
    )
    ask = param.Number(
        default=None,
        allow_None=True,
        bounds=(-1e6, 1e6),
        label=mark_for_translation("Predict at x ="),
    )
    xs = param.String(doc="Edited x values, joined by commas. An empty one keeps the table's.")
    ys = param.String(doc="Edited y values, in the same form.")
    guesses = param.String(doc="The student's own predictions, in the same form.")
    houses_edits = param.String(doc="Saved while another table is selected: xs_ys_guesses_ask.")
    five_edits = param.String(doc="The same for Five points.")
    study_edits = param.String(doc="The same for Study.")

    def get_datasets(self) -> dict[str, Any]:
        return {"worked": load_data("examples")["worked"]}

    def build_frame(self, state: AnyState) -> pd.DataFrame:
        names = get_column_names(state)
        return build_points_frame([names["x_name"], names["y_name"]], build_edited_table(state))

    def build_view(self) -> View:
        line = Plot(
            "line",
            translate("Points and their best line"),
            [
                declare_boxes("adds", "best", alpha=0.16, moving=True),
                declare_boxes("takes", "error", alpha=0.2, moving=True),
                declare_labels("means-label", "baseline", moving=True),
                declare_labels("line-label", "best", moving=True),
                declare_segments("means", "baseline", width=2, dash="dotted", moving=True),
                declare_labels("sum-label", "ink", moving=True),
                declare_segments(
                    "line", "best", width=3.5, moving=True, title=translate("Best line")
                ),
                declare_dots(
                    "centre",
                    "baseline",
                    size=9,
                    shape="square",
                    moving=True,
                    title=translate("The two means"),
                ),
                declare_dots(
                    "guesses",
                    "yours",
                    size=13,
                    shape="diamond",
                    moving=True,
                    title=translate("Your guess"),
                ),
            ],
            tab=translate("The points"),
        )
        answers = build_score_table(
            translate("The answer"),
            [translate("Slope"), translate("Intercept")],
            [
                translate("These steps"),
                build_readout("slope", "best"),
                build_readout("intercept", "best"),
            ],
            [
                build_slot("reference"),
                build_slot("reference-slope"),
                build_slot("reference-intercept"),
            ],
        )
        steps = Sheet(
            "steps",
            translate("The steps"),
            [
                build_row(
                    build_button("back", translate("← Back")),
                    build_button("next", translate("Next →"), class_="primary"),
                    build_slot("count"),
                ),
                build_scroller(translate("This step"), build_slot("step", "div", class_="step")),
                answers,
            ],
            tab=translate("The steps"),
        )
        scores = build_score_table(
            translate("Scores"),
            [
                build_coloured_text("best", translate("Best line")),
                translate("The mean"),
                build_coloured_text("yours", translate("Your guesses")),
            ],
            *(
                [
                    title,
                    build_readout(name, "best", small=True),
                    build_slot(f"mean-{name}"),
                    build_slot(f"guess-{name}"),
                ]
                for name, title in (
                    ("mse", translate("MSE")),
                    ("rmse", translate("RMSE")),
                    ("r2", "R²"),
                )
            ),
        )
        sidebar = [
            build_chips(self.param.data),
            build_equation_slot(),
            build_row(
                build_number_box(self.param.ask),
                build_tag("span", "→ ", build_readout("prediction", "best"), class_="result"),
            ),
            scores,
            build_remark_slot("units", 1),
            build_slot(
                "table", "table", class_="values", aria_label=translate("The table: edit any value")
            ),
        ]
        below = [
            build_card(
                translate("All the working"), build_slot("working", "div", class_="all-steps")
            )
        ]
        return View([line, steps], '"line steps" 100% / 1fr 1fr', sidebar, below=below)

    def compute_constants(self) -> dict[str, Any]:
        examples = load_data("examples")
        return {
            "houses": len(examples["worked"]["houses"]["xs"]),
            "all_features_rmse": examples["houses_all_features_rmse"] * DOLLARS_PER_PRICE,
        }
