"""The chance lab: sampling, permutation tests, the bootstrap and analytic inference."""

import math
from collections.abc import Iterator
from typing import Any

import param

from regression_lab.app.labs.chance.code import generate_code
from regression_lab.app.labs.chance.events import handle_event
from regression_lab.app.labs.chance.facts import MAX_DRAWS, compute_facts, format_facts
from regression_lab.app.labs.chance.figures import (
    build_formula_plots,
    build_population_plots,
    build_table_plots,
)
from regression_lab.app.labs.chance.formula import get_slope_estimate
from regression_lab.app.labs.chance.scene import build_scene
from regression_lab.app.labs.common.course_lab import CourseLab
from regression_lab.app.labs.common.program import Program
from regression_lab.app.stats.line import compute_mean
from regression_lab.widgets.axes import (
    build_slider_span,
    interpolate_axis,
    round_step,
    snap,
    snap_to_slider,
)
from regression_lab.widgets.controls import (
    AnimationProgress,
    build_button,
    build_chips,
    build_number_box,
    build_row,
    build_slider,
)
from regression_lab.widgets.figure import Plot
from regression_lab.widgets.html import build_scroller, build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.nodes import build_body_row, build_coloured_text, build_heading_row
from regression_lab.widgets.number_format import compute_magnitude
from regression_lab.widgets.number_parsing import MAX_ABS_VALUE
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.readouts import (
    Sheet,
    build_card,
    build_readout,
    build_remark_slot,
    build_score_table,
    build_slot,
)
from regression_lab.widgets.types import AnyState, Node
from regression_lab.widgets.view import View

VIEWS = {
    mark_for_translation("Sample"): "sample",
    mark_for_translation("Shuffle"): "shuffle",
    mark_for_translation("Bootstrap"): "bootstrap",
    mark_for_translation("Formula"): "formula",
}
# Maximum row count -> draws that a task requests. Every export computes these draws.
LESSON_DRAWS_BY_MAX_ROWS = {250: 1000, 2500: 100}


def _build_readout_table(part: str, label: str, *rows: tuple[str, Node]) -> Node:
    body = build_tag("tbody", *(build_body_row([name, value]) for name, value in rows))
    # Tasks never hide a table's first row, so make that an empty header.
    head = build_tag("thead", build_heading_row(["", ""]), hidden=True)
    return build_tag("table", head, body, class_="scores", aria_label=label, data_part=part)


class ChanceLab(CourseLab):
    key = "chance"
    short_title = mark_for_translation("Chance")
    question = mark_for_translation("Is the slope real?")
    summary = mark_for_translation(
        "Draw again, shuffle and resample, and see what chance alone does to a line."
    )
    program = Program(compute_facts, format_facts, build_scene, generate_code, handle_event)
    cover = "slopes"

    view: Any = param.Selector(objects=VIEWS, label=mark_for_translation("Method"))
    seed = param.Integer(
        default=0, bounds=(0, 2**32 - 1), softbounds=(0, 999), label=mark_for_translation("Seed")
    )
    draws = param.Integer(
        default=100, bounds=(0, MAX_DRAWS), softbounds=(0, 200), label=mark_for_translation("Draws")
    )
    true_slope = param.Number(
        default=2, bounds=(-4, 4), step=0.1, label=mark_for_translation("True slope")
    )
    noise = param.Number(default=10, bounds=(1, 20), step=0.5, label=mark_for_translation("Noise"))
    size = param.Integer(default=10, bounds=(3, 100), label=mark_for_translation("Sample size"))
    ask = param.Number(default=0, label=mark_for_translation("Predict at"))
    moment = AnimationProgress(default=1, bounds=(0, 1), step=0.01)

    def configure_for_dataset(self) -> None:
        """Declare `ask`, with a default near the end of the x axis further from the mean of x."""
        x_axis, mean_x = self.dataset["x_axis"], compute_mean(self.dataset["xs"])
        span = build_slider_span(x_axis)
        axis_fraction = 0.8 if mean_x <= interpolate_axis(x_axis, 0.5) else 0.2
        self.configure_slider(
            "ask",
            snap(interpolate_axis(x_axis, axis_fraction), 20 * span["step"]),
            span,
            bounds=(span["low"], span["high"]),
        )

    def build_view(self) -> View:
        figures: list[Plot | Sheet] = [
            *build_population_plots(),
            *build_table_plots(self.get_dot_size()),
            *build_formula_plots(self.get_dot_size()),
            Sheet(
                "meaning",
                translate("Meaning"),
                [
                    build_scroller(
                        translate("Meaning"), build_slot("meaning", "div", class_="meanings")
                    )
                ],
                area="third",
            ),
        ]
        settings = self.param
        side = [
            build_row(
                build_button("one", translate("Draw 1"), class_="primary"),
                build_button("ten", "+10"),
                build_button("thousand", "+1,000", data_opens=translate("Slopes")),
                build_button("clear", translate("Clear")),
                build_number_box(settings.draws),
                build_number_box(settings.seed),
            ),
            build_tag(
                "div",
                *(build_slider(settings[name]) for name in ("true_slope", "noise", "size")),
                data_part="population-controls",
            ),
            *self._build_score_tables(),
            build_tag(
                "div",
                build_slider(settings.ask),
                _build_readout_table(
                    "bands-scores",
                    translate("95% intervals"),
                    (
                        translate("95% for the mean"),
                        build_readout("mean-interval", "best", small=True),
                    ),
                    (
                        translate("95% for a new row"),
                        build_readout("new-interval", "test", small=True),
                    ),
                ),
                data_part="prediction",
            ),
            build_remark_slot("latest", 0),
            build_remark_slot("limit", 0),
        ]
        above = [build_chips(settings.view), build_remark_slot("method", 1)]
        grid = '"points pile" 1fr "points third" 1fr / 1fr 1fr'
        steps = build_scroller(
            translate("The formula"), build_slot("steps", "div", class_="all-steps")
        )
        below = [build_card(translate("The formula"), steps, data_part="working")]
        return View(
            figures, grid, side, above=above, below=below, keeps_grid=True, leading=["slopes"]
        )

    def _build_score_tables(self) -> list[Node]:
        def build_small_readout(name: str, colour: Colour = "yours") -> Node:
            return build_readout(name, colour, small=True)

        table_slope_row = (
            translate("The table’s slope"),
            build_slot("table-slope", class_="readout small is-best"),
        )
        source_note = translate("Shuffles simulate p. The bootstrap gives the rest.")
        comparison_table = build_score_table(
            translate("The formula beside the draws"),
            [
                build_coloured_text("best", translate("Formula")),
                build_coloured_text("yours", translate("Simulated")),
            ],
            [translate("Slope"), table_slope_row[1], ""],
            [
                translate("Standard error"),
                build_small_readout("se", "best"),
                build_slot("bootstrap-se"),
            ],
            ["t", build_small_readout("t", "best"), ""],
            ["p", build_small_readout("p", "best"), build_slot("shuffled-p")],
            [
                translate("95% from"),
                build_small_readout("ci-low", "best"),
                build_slot("bootstrap-low"),
            ],
            [
                translate("95% to"),
                build_small_readout("ci-high", "best"),
                build_slot("bootstrap-high"),
            ],
        )
        return [
            _build_readout_table(
                "population-scores",
                translate("Samples"),
                (translate("Mean of the slopes"), build_small_readout("mean-slope")),
                (translate("The slopes’ standard deviation"), build_small_readout("spread")),
                (translate("True standard error"), build_small_readout("true-se", "ink")),
                (translate("Intervals that miss"), build_small_readout("missed", "error")),
                (translate("Intervals that leave out 0"), build_small_readout("detected-percent")),
            ),
            _build_readout_table(
                "shuffle-scores",
                translate("Shuffles"),
                table_slope_row,
                (translate("At least as steep"), build_small_readout("steep", "error")),
                (translate("Their share"), build_small_readout("steep-percent", "error")),
            ),
            _build_readout_table(
                "bootstrap-scores",
                translate("Resamples"),
                table_slope_row,
                (translate("Standard error"), build_small_readout("bootstrap-se")),
                (translate("Middle 95%"), build_small_readout("middle")),
            ),
            build_tag(
                "div",
                comparison_table,
                build_tag("p", source_note, class_="remark"),
                data_part="formula-scores",
            ),
        ]

    def iter_sample_states(self) -> Iterator[AnyState]:
        yield from super().iter_sample_states()
        for view in VIEWS.values():
            yield self.get_state(view=view, moment=0.8)

    def compute_constants(self) -> dict[str, Any]:
        estimate, row_count = get_slope_estimate(self.get_state()), len(self.dataset["xs"])
        return super().compute_constants() | {
            "many": next(
                (
                    draws
                    for max_rows, draws in LESSON_DRAWS_BY_MAX_ROWS.items()
                    if row_count <= max_rows
                ),
                0,
            ),
            "has_noise": estimate is not None,
            "t_within": round_step(abs(estimate["t"]) / 30 + 0.1) if estimate else 0,
            **(self._compute_t_constants() if estimate else {"rounded_t": None, "wrong_t": None}),
            "middle_x": snap_to_slider(
                build_slider_span(self.dataset["x_axis"]), compute_mean(self.dataset["xs"])
            ),
        }

    def _compute_t_constants(self) -> dict[str, Any]:
        """Return t and the results of likely mistakes, computed from the printed operands."""
        state = self.get_state(view="formula", draws=0)
        texts = format_facts(state, compute_facts(state))
        slope, se = float(texts["slope"]), float(texts["se"])
        t = slope / se
        results = {
            "slope": slope,
            "se": se,
            "inverse": se / slope if slope else math.inf,
            "product": slope * se,
            "difference": slope - se,
        }
        return {
            "rounded_t": round(t, min(1, 2 - compute_magnitude(t))),
            "wrong_t": {
                name: value if abs(value) <= MAX_ABS_VALUE else None
                for name, value in results.items()
            },
        }
