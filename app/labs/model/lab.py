"""The model lab: multiple regression on any table."""

from collections.abc import Iterator
from typing import Any, Self, cast

import param
lazy import pandas as pd

from regression_lab.app.labs.common.composable import pop_name_argument
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.labs.common.program import Program
from regression_lab.app.labs.common.teaching_table import TeachingTable
from regression_lab.app.labs.common.types import CustomTable
from regression_lab.app.labs.model.analysis import get_analysis
from regression_lab.app.labs.model.code import generate_code
from regression_lab.app.labs.model.events import get_busy_message, handle_event
from regression_lab.app.labs.model.facts import compute_facts, format_facts
from regression_lab.app.labs.model.names import join_names, parse_names
from regression_lab.app.labs.model.plane import MAX_PLANES, MAX_TILT, MAX_TURN
from regression_lab.app.labs.model.row_selection import describe_mark
from regression_lab.app.labs.model.saving import build_link
from regression_lab.app.labs.model.scene import build_scene
from regression_lab.app.labs.model.specification import AUTOMATIC
from regression_lab.app.labs.model.types import Facts
from regression_lab.app.stats.design import MAX_LEVELS, MAX_TERMS
from regression_lab.app.tables.reader import MAX_ROWS
from regression_lab.app.workspace.restore import restore_tables
from regression_lab.app.workspace.status import is_showing_user_work
from regression_lab.app.workspace.types import BundledSource
from regression_lab.app.workspace.unsaved import has_unsaved_edits
from regression_lab.app.workspace.view import (
    CUSTOM_TABLE_LABELS,
    build_fact_entry,
    build_source_labels,
    build_toolbar,
    create_decimal_setting,
    create_totals_setting,
)
from regression_lab.app.workspace.work import FIRST_ADDED_ROW
from regression_lab.data import load_data
from regression_lab.data.types import Sample
from regression_lab.widgets.controls import (
    LocalText,
    build_button,
    build_menu,
    build_number_box,
    build_row,
    build_slider,
)
from regression_lab.widgets.event_types import WorkEvent
from regression_lab.widgets.figure import (
    Layer,
    Plot,
    declare_dots,
    declare_labels,
    declare_outlines,
    declare_rings,
    declare_segments,
)
from regression_lab.widgets.html import build_scroller, build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.number_format import format_grouped
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.readouts import Sheet, build_card, build_remark_slot, build_slot
from regression_lab.widgets.rotatable_plot import RotatablePlot
from regression_lab.widgets.setting_values import dispatch_event
from regression_lab.widgets.types import AnySettings, AnyState, Node
from regression_lab.widgets.view import View
lazy from regression_lab.app.tables.frames import FrameText

NAME_LIST_SETTINGS = ("use", "log", "square", "category", "interact")
CUSTOM_SOURCE = "course"
MARKER_SHAPES = ["circle", "triangle", "square", "diamond", "inverted_triangle", "star"]
COLOURS: list[Colour] = ["ink", "second", "third"]
SELECTABLE_OPTIONS: dict[str, Any] = {"pointer": "pick", "tips": True}


def _load_samples() -> dict[str, BundledSource]:
    """Load the bundled tables, except "example": a custom dataset can replace that one."""
    shared = {
        key: table for key, table in load_data("examples")["tables"].items() if key != "example"
    }
    return {**load_data("samples"), **shared}


def _build_group_layers(prefix: str, count: int, size: float, *, moving: bool) -> list[Layer]:
    """Return one point layer per category level, each with its own marker shape."""
    styles = list(enumerate(zip(MARKER_SHAPES[:count], COLOURS * 2)))
    options = {"moving": moving, "title": translate("Point"), **SELECTABLE_OPTIONS}
    return [
        declare_dots(f"{prefix}-{index}", colour, size=size, alpha=0.6, shape=shape, **options)
        for index, (shape, colour) in styles
    ]


def _build_group_labels(count: int, *, moving: bool) -> list[Layer]:
    return [
        declare_labels(f"name-{index}", COLOURS[index % len(COLOURS)], moving=moving)
        for index in range(count)
    ]


def _join_name_lists(settings: AnySettings) -> AnySettings:
    list_settings = [
        name for name in NAME_LIST_SETTINGS if isinstance(settings.get(name), list | tuple)
    ]
    return settings | {name: join_names(list(settings[name])) for name in list_settings}


class ModelLab(Lab):
    key = "model"
    uses_all_columns = True
    short_title = mark_for_translation("Model")
    question = mark_for_translation("What changes when the rest is held fixed?")
    summary = mark_for_translation(
        "Add predictors to any table. Read each coefficient, and check the fit."
    )
    program = Program(
        compute_facts,
        format_facts,
        build_scene,
        generate_code,
        handle_event,
        describe_mark,
        restore_tables,
        has_unsaved_edits,
        build_link,
        is_showing_user_work,
        get_busy_message,
    )

    source: param.Selector[str] = param.Selector(
        default="penguins",
        objects=build_source_labels(_load_samples()),
        label=mark_for_translation("Data"),
    )
    table = LocalText(doc="The key of the user's table, if `source` is `own`.")
    y = param.String(default="", label="y", doc="A column's name.")
    use = param.String(default=AUTOMATIC, doc="The predictors' names, as one line of CSV.")
    log = param.String(doc="The columns, including y, whose natural logs are fitted.")
    square = param.String(doc="The predictors whose squares are fitted too.")
    category = param.String(doc="The numeric columns treated as categories.")
    interact = param.String(doc="Two predictors for each interaction.")
    along = param.String(doc="The predictor that is plotted.")
    at = param.String(doc="Where to predict: a predictor's name and then its value, for each.")
    term = param.Integer(default=1, bounds=(0, MAX_TERMS), doc="The selected coefficient's index.")
    row = param.Integer(
        default=None,
        allow_None=True,
        bounds=(1, 2 * FIRST_ADDED_ROW),
        softbounds=(1, 30),
        label=mark_for_translation("Row"),
    )
    turn = param.Number(
        default=None,
        allow_None=True,
        bounds=(-MAX_TURN, MAX_TURN),
        step=1,
        label=mark_for_translation("Turn"),
    )
    tilt = param.Number(default=25, bounds=(0, MAX_TILT), step=1)
    decimal = create_decimal_setting()
    totals = create_totals_setting()

    def __init__(
        self, table: CustomTable | pd.DataFrame | str | None = None, **settings: Any
    ) -> None:
        """Use a lecturer's `table` as Explore's default source. A DataFrame is opened like a file."""
        if isinstance(table, str):  # the `table` setting, as returned by `settings()`
            table, settings["table"] = None, table
        frame: Any = settings.pop("frame", table)
        self._samples = _load_samples()
        super().__init__(**pop_name_argument(settings))
        if isinstance(table, dict) and "text" in table:
            frame = None
            self._samples = {
                CUSTOM_SOURCE: cast(Sample, CUSTOM_TABLE_LABELS | table),
                **self._samples,
            }
            self.param.source.objects = build_source_labels(self._samples)
            self.source = self.param.source.default = CUSTOM_SOURCE
        self.initialize_state(frame, _join_name_lists(settings) if frame is None else settings)

    def resolve_column_settings(self, text: FrameText, settings: AnySettings) -> AnySettings:
        resolved = super().resolve_column_settings(text, settings)
        for name in set(NAME_LIST_SETTINGS) & set(settings):
            value = settings[name]
            if isinstance(value, str):
                if value == AUTOMATIC:
                    continue
                value = [value] if value in text.labels else parse_names(value)
            resolved[name] = join_names(
                [text.get_usable_column(label, allow_categories=True)["name"] for label in value]
            )
        return resolved

    @classmethod
    def from_teaching_table(cls, table: TeachingTable) -> Self:
        return cls(table.to_model_table())

    def get_datasets(self) -> dict[str, Any]:
        return {"samples": self._samples}

    def has_custom_table(self) -> bool:
        return CUSTOM_SOURCE in self._samples

    def build_view(self) -> View:
        model = translate("Model")
        lines = Plot(
            "lines",
            translate("The data and the model"),
            [
                *_build_group_layers("rows", len(MARKER_SHAPES), 7, moving=False),
                declare_segments(
                    "alone",
                    "baseline",
                    width=2,
                    dash="dashed",
                    title=translate("With one predictor"),
                ),
                declare_segments("model", "best", title=model),
                declare_labels("held", "baseline"),
                *_build_group_labels(len(MARKER_SHAPES), moving=False),
                declare_labels("alone-label", "baseline"),  # last: it can slide along its line
                declare_segments(
                    "interval",
                    "best",
                    width=9,
                    alpha=0.3,
                    moving=True,
                    title=translate("95% interval"),
                ),
            ],
            tab=model,
        )
        plane = RotatablePlot(
            "plane",
            translate("The plane and its residuals"),
            [
                declare_segments("tracks", "yours", width=4, alpha=0.3),
                declare_segments("box", "baseline", width=1, moving=True),
                declare_outlines("sheets", "best", moving=True),
                declare_segments("residuals", "error", width=1, alpha=0.55, moving=True),
                *_build_group_layers("solid", MAX_PLANES, 5, moving=True),
                declare_segments("mesh", "best", width=1.5, alpha=0.8, moving=True),
                declare_labels("ticks", "baseline", moving=True),
                declare_labels("titles", "ink", moving=True),
                *_build_group_labels(MAX_PLANES, moving=True),
            ],
            tab=model,
            area="lines",
            hint=translate("Drag to turn"),
        )
        error_slot = build_slot("trouble", "p", class_="warning", role="status")
        table = [
            build_scroller(
                translate("Coefficients"),
                build_slot("terms", "table", class_="values coefficients"),
            ),
            build_slot("meaning", "p", class_="reading-out", role="status"),
        ]
        figures: list[Plot | Sheet] = [
            lines,
            plane,
            Sheet("no-model", translate("No model"), [error_slot], tab=model, area="lines"),
            Sheet("coefficients", translate("Coefficients"), table, tab=translate("Table")),
            *self._build_diagnostic_plots(),
        ]
        grid = '"lines residuals" minmax(0, 1fr) "coefficients leverage" minmax(0, 1fr) / 1fr 1fr'
        limits = translate(
            "Standard errors, p and intervals assume that the rows are independent. "
            "A model can have up to {rows} rows, {terms} coefficients besides the intercept, "
            "and {levels} groups in a category.",
            {"rows": format_grouped(MAX_ROWS), "terms": str(MAX_TERMS), "levels": str(MAX_LEVELS)},
        )
        interpretations_card = build_card(
            translate("Each coefficient in words"),
            build_slot("meanings", "ul"),
            build_tag("p", limits, class_="credit"),
            data_part="in-words",
        )
        above, leading = build_toolbar(self.param), ["coefficients", "residuals", "leverage"]
        return View(
            figures,
            grid,
            self._build_side_panel(),
            above,
            below=[interpretations_card],
            leading=leading,
        )

    def _build_diagnostic_plots(self) -> list[Plot]:
        def build_point_layer(name: str) -> Layer:
            return declare_dots(
                name, "error", size=7, alpha=0.6, title=translate("Point"), **SELECTABLE_OPTIONS
            )

        zero = declare_segments("zero", "best", width=2)
        influence = [
            declare_segments("bound", "baseline", width=1.5, dash="dashed"),
            declare_labels("bound-label", "baseline"),
            build_point_layer("by-leverage"),
            declare_rings("top", "ink"),
            declare_labels("top-label", "ink"),
        ]
        diagonal = declare_segments("diagonal", "baseline", width=1.5, dash="dashed")
        return [
            Plot(
                "residuals",
                translate("Residuals against fitted"),
                [zero, build_point_layer("by-fitted")],
                tab=translate("Residuals"),
            ),
            Plot(
                "normal",
                translate("Normal Q-Q"),
                [diagonal, build_point_layer("by-rank")],
                tab=translate("Q-Q"),
                area="coefficients",
            ),
            Plot(
                "leverage",
                translate("Leverage and influence"),
                [zero, *influence],
                tab=translate("Leverage"),
            ),
        ]

    def _build_side_panel(self) -> list[Node]:
        def build_group(title: str, *children: Node, **attributes: object) -> Node:
            heading = build_tag("span", title, aria_hidden="true")
            return build_tag(
                "div",
                heading,
                *children,
                class_="group",
                role="group",
                aria_label=title,
                **attributes,
            )

        scores = [
            build_fact_entry("R²", "r2"),
            build_fact_entry("n", "n"),
            build_fact_entry(translate("Adjusted R²"), "adjusted-r2"),
            build_fact_entry("F", "f"),
            build_fact_entry(translate("Test R²"), "test-r2"),
            build_fact_entry(translate("p of F"), "p"),
        ]
        tools = build_row(
            build_number_box(self.param.row),
            build_button("influential", translate("Most influential")),
            build_button("leave-out", translate("Leave out")),
        )
        return [
            build_row(build_menu(self.param.y, "columns"), build_slot("y-log", "div")),
            build_group(translate("Predictors"), build_slot("predictors", "div", class_="ticks")),
            build_slot("shapes", "div", class_="shapes"),
            build_slot("pairs", "div", class_="ticks pairs"),
            build_tag("div", build_slider(self.param.turn), class_="in-task"),
            build_tag("dl", build_fact_entry(translate("Slope"), "slope"), class_="facts in-task"),
            build_tag("dl", *scores, class_="facts"),
            build_slot("notes", "p", class_="remark"),
            build_slot("plots", "div"),
            build_group(
                translate("Predict"),
                build_slot("asked", "div", class_="asked"),
                build_remark_slot("answer", 2),
                data_part="asking",
            ),
            build_tag(
                "div",
                tools,
                build_remark_slot("picked", 1, role="status"),
                data_part="picking",
            ),
        ]

    def iter_sample_states(self) -> Iterator[AnyState]:
        """Yield states that use every layer. Only the penguins table has enough rows for that."""
        yield self.get_state(source="penguins", use="")
        yield self.get_state(source="penguins", use="body_mass_g,year,species", row=1, turn=35)
        yield self.get_state(source="penguins", use="body_mass_g,species,sex")
        yield self.get_state(source="flats")
        state = self.get_state()
        text = "x,group,y\n" + "".join(f"{x},{'abcdef'[x % 6]},{x * x % 7}\n" for x in range(18))
        load_event: WorkEvent[str] = {"kind": "load", "name": "", "value": text}
        reply = dispatch_event(self.get_schemas(), self.program.handle_event, state, load_event)
        state["settings"].update(reply["settings"], use="x,group")
        yield state

    def compute_constants(self) -> dict[str, Any]:
        def compute_initial_facts(**settings: Any) -> Facts:
            return compute_facts(self.get_initial_state(**settings))

        plane = {"source": "penguins", "y": "body_mass_g", "use": "flipper_length_mm,bill_depth_mm"}
        flats = get_analysis(self.get_initial_state(source="flats"))
        areas = flats["xs"][0]
        species_facts = compute_initial_facts(source="penguins", use="bill_length_mm,species")
        intercept, _, chinstrap, gentoo = species_facts["estimates"]
        return {
            "built_in": not self.has_custom_table(),
            "gentoo_gap": -gentoo,
            "gentoo_coefficient": gentoo,
            "gentoo_intercept": intercept + gentoo,
            "adelie_intercept": intercept,
            "chinstrap_gap": -chinstrap,
            "chinstrap_coefficient": chinstrap,
            "gentoo_chinstrap_gap": chinstrap - gentoo,
            "edge_on": min(
                range(-90, 1),
                key=lambda turn: compute_initial_facts(**plane, turn=turn)["edge"] or 0,
            ),
            "mistyped_row": flats["lines"][areas.index(max(areas))],
            "mistyped_area": max(areas),
        }
