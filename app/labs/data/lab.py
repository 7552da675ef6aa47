"""The data lab: simple regression on the user's data."""

from collections.abc import Iterator
from typing import Any, cast

import param

from regression_lab.app.labs.common.course_lab import CourseLab
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.data.code import generate_code
from regression_lab.app.labs.data.events import handle_event
from regression_lab.app.labs.data.facts import compute_facts, format_facts
from regression_lab.app.labs.data.migration import restore_work
from regression_lab.app.labs.data.saving import build_link
from regression_lab.app.labs.data.scene import build_scene, describe_mark
from regression_lab.app.tables.reader import MAX_ROWS
from regression_lab.app.workspace.busy_notice import get_fitting_notice
from regression_lab.app.workspace.status import is_showing_user_work
from regression_lab.app.workspace.unsaved import has_unsaved_edits
from regression_lab.app.workspace.view import (
    CUSTOM_TABLE_LABELS,
    build_fact_entry,
    build_source_labels,
    build_toolbar,
    create_decimal_setting,
    create_totals_setting,
)
from regression_lab.data import load_data
from regression_lab.widgets.controls import (
    LocalText,
    build_button,
    build_chips,
    build_menu,
    build_number_box,
    build_row,
    build_slider,
    build_switch,
)
from regression_lab.widgets.event_types import WorkEvent
from regression_lab.widgets.figure import (
    Layer,
    Plot,
    declare_boxes,
    declare_dots,
    declare_labels,
    declare_segments,
    declare_squares,
)
from regression_lab.widgets.html import build_command, build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate, translate_nodes
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.readouts import (
    Sheet,
    build_equation_slot,
    build_readout,
    build_remark_slot,
    build_score_table,
    build_slot,
)
from regression_lab.widgets.setting_values import dispatch_event
from regression_lab.widgets.types import AnyState, Node
from regression_lab.widgets.view import View

DEFAULT_SOURCE = "example"
TABLES = load_data("examples")["tables"]


def _build_point_layers() -> list[Layer]:
    """Return the dot layers, each with a "-small" variant for large tables."""
    kinds: list[tuple[str, Colour, str]] = [
        ("points", "ink", "circle"),
        ("train", "train", "circle"),
        ("test", "test", "triangle"),
    ]
    layer_options: dict[str, Any] = {"title": translate("Point"), "pointer": "grab", "tips": True}
    return [
        declare_dots(name + suffix, colour, size=size, alpha=alpha, shape=shape, **layer_options)
        for name, colour, shape in kinds
        for suffix, size, alpha in [("", 10, 0.9), ("-small", 5, 0.65)]
    ]


class DataLab(CourseLab):
    key = "data"
    short_title = mark_for_translation("Your data")
    question = mark_for_translation("What does a line say about your data?")
    summary = mark_for_translation(
        "Open a file, paste cells, or click to add points. Your table stays on your device."
    )
    program = Program(
        compute_facts,
        format_facts,
        build_scene,
        generate_code,
        handle_event,
        describe_mark,
        restore_work,
        has_unsaved_edits,
        build_link,
        is_showing_user_work,
        get_fitting_notice,
    )

    source: param.Selector[str] = param.Selector(
        default=DEFAULT_SOURCE,
        objects=build_source_labels(TABLES),
        label=mark_for_translation("Data"),
    )
    table = LocalText(doc="Which opened table the source `own` stands for.")
    x = param.String(label="x", doc="A column's name.")
    y = param.String(label="y", doc="A column's name.")
    errors: param.Selector[str] = param.Selector(
        default="segments",
        objects={
            mark_for_translation("Lines"): "segments",
            mark_for_translation("Squares"): "squares",
            mark_for_translation("Off"): "off",
        },
        label=mark_for_translation("Residuals"),
    )
    mine = param.Boolean(default=False, label=mark_for_translation("Your own line"))
    slope = param.Number(default=None, allow_None=True, label=mark_for_translation("Slope"))
    intercept = param.Number(default=None, allow_None=True, label=mark_for_translation("Intercept"))
    ask = param.Number(
        default=None, allow_None=True, label=mark_for_translation("Ask the line at x =")
    )
    holdout = param.Integer(default=0, bounds=(0, 50), label=mark_for_translation("Test share (%)"))
    point = param.Integer(default=1, bounds=(1, MAX_ROWS), label=mark_for_translation("Point"))
    decimal = create_decimal_setting()
    totals = create_totals_setting()

    def configure_for_dataset(self) -> None:
        self._tables = dict(TABLES)
        if not self.dataset["built_in"]:
            self._tables[DEFAULT_SOURCE] = {
                "title": CUSTOM_TABLE_LABELS["title"],
                "credit": CUSTOM_TABLE_LABELS["credit"],
                "names": [self.dataset["x_name"], self.dataset["y_name"]],
                "columns": [self.dataset["xs"], self.dataset["ys"]],
            }
            self.param.source.objects = build_source_labels(self._tables)

    def get_datasets(self) -> dict[str, Any]:
        return {"tables": self._tables}

    def build_view(self) -> View:
        line = Plot(
            "line",
            translate("The points and the best line"),
            [
                declare_boxes(
                    "known",
                    "baseline",
                    alpha=0.07,
                    moving=True,
                    title=translate("Range of the data"),
                ),
                *_build_point_layers(),
                declare_squares("squares", "error", alpha=0.1, moving=True),
                declare_segments("segments", "error", width=1.5, alpha=0.7, moving=True),
                declare_labels("best-label", "best", moving=True),
                declare_labels("yours-label", "yours", moving=True),
                declare_segments("best", "best", moving=True, title=translate("Best line")),
                declare_labels("unsure-label", "best", moving=True),
                declare_segments(
                    "unsure", "best", dash="dotted", moving=True, title=translate("Best line")
                ),
                declare_segments(
                    "yours", "yours", dash="dashed", moving=True, title=translate("Your line")
                ),
            ],
            tab=translate("The line"),
            taps=True,
        )
        residuals = Plot(
            "residuals",
            translate("The best line’s residuals"),
            [
                declare_segments("zero", "best", width=2),
                *(
                    declare_dots(
                        name,
                        "error",
                        size=size,
                        alpha=0.8,
                        moving=True,
                        title=translate("Residual"),
                    )
                    for name, size in [("train", 9), ("train-small", 5)]
                ),
                declare_dots(
                    "test",
                    "test",
                    size=8,
                    shape="triangle",
                    moving=True,
                    title=translate("Test residual"),
                ),
            ],
            tab=translate("Residuals"),
        )
        editor = [
            build_number_box(self.param.point),
            build_slot("editor", "div", class_="editor"),
            build_row(
                build_button("add", translate("Add a point")),
                build_button("remove-point", translate("Remove")),
            ),
        ]
        figures: list[Plot | Sheet] = [
            line,
            residuals,
            Sheet("editor", translate("The selected point"), editor, tab=translate("Edit a point")),
        ]
        grid = '"line residuals" 1fr "line editor" 10.6rem / 3fr 2fr'
        return View(figures, grid, self._build_sidebar(), above=self._build_toolbar())

    def _build_toolbar(self) -> list[Node]:
        share_button = build_command(
            "link-with-work", translate("Copy link with points"), data_part="share", class_="prose"
        )
        return build_toolbar(
            self.param, build_button("save", translate("Save CSV"), class_="prose"), share_button
        )

    def _build_sidebar(self) -> list[Node]:
        bounds = {end: build_readout(f"ci-{end}", small=True) for end in ("low", "high")}
        interval = build_tag("dd", *translate_nodes("{low} to {high}", bounds), class_="range")
        facts = [
            build_fact_entry(translate("Slope"), "slope"),
            build_fact_entry("n", "n"),
            build_tag("div", build_tag("dt", translate("95% interval")), interval),
            build_fact_entry("p", "p"),
            build_fact_entry(translate("Intercept"), "intercept"),
            build_fact_entry("r", "r"),
        ]
        columns = {"best": "best", "test": "test", "your": "yours"}
        scores = build_score_table(
            translate("Scores"),
            [build_slot(name, class_=f"is-{colour}") for name, colour in columns.items()],
            *(
                [
                    title,
                    build_readout(name, "best", small=True),
                    build_slot(f"test-{name}"),
                    build_slot(f"your-{name}"),
                ]
                for name, title in (
                    ("mae", translate("MAE")),
                    ("rmse", translate("RMSE")),
                    ("r2", "R²"),
                )
            ),
        )
        return [
            build_row(build_menu(self.param.x, "columns"), build_menu(self.param.y, "columns")),
            build_equation_slot(),
            build_tag("dl", *facts, class_="facts"),
            build_remark_slot("chance", 1),
            scores,
            build_chips(self.param.errors),
            build_switch(self.param.mine),
            build_row(
                build_number_box(self.param.slope),
                build_number_box(self.param.intercept),
                data_part="mine",
            ),
            self._build_query_slider(),
            build_remark_slot("answer", 1),
            build_slider(self.param.holdout, "test"),
        ]

    def _build_query_slider(self) -> Node:
        """Return the `ask` slider, with a date box that replaces the number box for date columns."""
        element, attributes, (box, track) = cast(list[Any], build_slider(self.param.ask, "best"))
        dated = build_slot("ask-date", "label", class_="number-box dated", data_part="ask-date")
        return [element, attributes, [build_tag("div", box, data_part="ask-number"), dated, track]]

    def iter_sample_states(self) -> Iterator[AnyState]:
        yield from super().iter_sample_states()
        large_csv = "".join(f"{x},{x % 7}\n" for x in range(200))
        for holdout in (0, 20):
            yield self.get_state(holdout=holdout)
            yield self._load_sample_state(large_csv, holdout=holdout)
        dated = self._load_sample_state("d\ufffd,y\n1,01/02/2026,3\n2,02/02/2026,4\n3,04/02/2026,6")
        yield dated
        self._dispatch_event(dated, {"kind": "edit", "name": "answer", "index": 0, "value": ""})
        yield dated

    def _load_sample_state(self, text: str, **changes: Any) -> AnyState:
        state = self.get_state(**changes)
        self._dispatch_event(state, {"kind": "load", "name": "", "value": text, "file": "sample"})
        return state

    def _dispatch_event(self, state: AnyState, event: WorkEvent[str]) -> None:
        state["settings"].update(
            dispatch_event(self.get_schemas(), self.program.handle_event, state, event)["settings"]
        )

    def compute_constants(self) -> dict[str, Any]:
        third, fourth = (TABLES[f"anscombe-{number}"]["columns"] for number in (3, 4))
        return {
            "anscombe_credit": translate(TABLES["anscombe-1"]["credit"]),
            "third_set_outlier": third[1].index(max(third[1])) + 1,
            "fourth_set_lever": fourth[0].index(max(fourth[0])) + 1,
        }
