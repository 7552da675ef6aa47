"""Builds the scene of the model lab."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import (
    MAX_DRAWN_POINTS,
    MAX_DRAWN_RESIDUALS,
    build_prediction_range_label,
    describe_drawn_counts,
)
from regression_lab.app.labs.model.analysis import get_analysis, get_selected_index
from regression_lab.app.labs.model.coefficients import (
    build_coefficient_table,
    build_interpretation_list,
    describe_fit_caveats,
    describe_fit_error,
    get_selected_term,
)
from regression_lab.app.labs.model.controls import (
    build_interaction_controls,
    build_plot_menu,
    build_predictor_chips,
    build_query_inputs,
    build_transform_chips,
    build_transform_rows,
    build_y_options,
)
from regression_lab.app.labs.model.diagnostic_plots import build_diagnostic_plots
from regression_lab.app.labs.model.facts import compute_facts, format_facts
from regression_lab.app.labs.model.interpretation import describe_coefficient
from regression_lab.app.labs.model.lines import build_lines_plot
from regression_lab.app.labs.model.plane import build_plane_plot, get_turn, is_plane_shown
from regression_lab.app.labs.model.prediction import is_extrapolation
from regression_lab.app.labs.model.row_selection import describe_selected_row
from regression_lab.app.labs.model.specification import create_adapter
from regression_lab.app.labs.model.types import Facts, ModelAnalysis, State
from regression_lab.app.stats.design import format_variable_name
from regression_lab.app.tables.messages import truncate_text
from regression_lab.app.workspace.scene import (
    build_table_view_slots,
    build_toolbar_slots,
    get_reading_settings,
    get_toolbar_visibility,
    list_disabled_history_buttons,
)
from regression_lab.app.workspace.source import get_active_edits, has_line
from regression_lab.app.workspace.status import is_showing_user_work
from regression_lab.app.workspace.types import PredictionColumns
from regression_lab.app.workspace.work import FIRST_ADDED_ROW, list_open_keys
from regression_lab.widgets.i18n import translate, translate_nodes, translate_plural
from regression_lab.widgets.nodes import build_node
from regression_lab.widgets.number_format import format_stable
from regression_lab.widgets.plot_types import PlotScene
from regression_lab.widgets.types import Node, Scene, Slots


def describe_prediction(
    state: State, analysis: ModelAnalysis, facts: Facts, texts: dict[str, str]
) -> list[Node]:
    def build_readout(name: str) -> Node:
        return build_node("b", {"data-slot": name, "data-readout": name}, [texts[name]])

    fit = analysis["model"]["fit"]
    if fit is None:
        return []
    if facts["prediction"] is None:
        return [translate("These values are too far from the data for a prediction.")]
    values = {"y": truncate_text(analysis["y"]["name"]), "value": build_readout("prediction")}
    nodes = translate_nodes("The predicted {y} is {value}.", values)
    if facts["prediction_low"] is not None:
        bounds = {"low": build_readout("prediction-low"), "high": build_readout("prediction-high")}
        nodes.extend(
            [" ", *translate_nodes("The 95% interval for one new row is {low} to {high}.", bounds)]
        )
    if analysis["y"]["log"]:
        nodes.extend([" ", translate("With the log of y, the prediction is a median, not a mean.")])
    return (
        [*nodes, " ", build_prediction_range_label(inside=False)]
        if is_extrapolation(state, analysis, fit)
        else nodes
    )


def list_warnings(state: State, analysis: ModelAnalysis) -> list[str]:
    n, unknown_names = len(analysis["ys"]), analysis["spec"]["unknown_names"]
    plotted_count = min(
        n, MAX_DRAWN_RESIDUALS if is_plane_shown(state, analysis) else MAX_DRAWN_POINTS
    )
    added = {
        edit["row"]: edit["action"]
        for edit in get_active_edits(state)
        if edit["row"] >= FIRST_ADDED_ROW
    }
    incomplete_lines = [
        line
        for line in added
        if added[int(line)] == "move" and not has_line(analysis["lines"], int(line))
    ]
    has_hidden_user_tables = not is_showing_user_work(state) and len(list_open_keys(state)) > 0
    return [
        translate("This table has no column “{name}”.", {"name": truncate_text(unknown_names[0])})
        if len(unknown_names) > 0 and len(analysis["lines"]) > 0
        else "",
        translate_plural(
            "{count} added point is left out: it lacks a value in these columns.",
            "{count} added points are left out: they lack a value in these columns.",
            len(incomplete_lines),
        )
        if len(incomplete_lines) > 0
        else "",
        describe_drawn_counts(n, plotted_count, n),
        translate("Your own tables are in the Data list.") if has_hidden_user_tables else "",
    ]


def build_fitted_columns(analysis: ModelAnalysis) -> PredictionColumns:
    def format_row(row_index: int) -> list[str]:
        fit = analysis["model"]["fit"]
        if fit is None:
            return ["", ""]
        size = math.sqrt(fit["factors"]["total"] / len(analysis["ys"]))
        return [
            format_stable(values[row_index], size, 4)
            for values in [analysis["fitted"], fit["factors"]["residuals"]]
        ]

    return {
        "model_label": truncate_text(format_variable_name(analysis["y"])),
        "texts": format_row,
        "key": analysis["key"],
    }


def build_model_slots(
    state: State, analysis: ModelAnalysis, facts: Facts, texts: dict[str, str]
) -> Slots:
    """Return the slots that depend only on `analysis` and the `term` and `along` settings."""
    spec, selected_term = analysis["spec"], get_selected_term(state, facts)
    error_message = describe_fit_error(create_adapter(state), analysis)
    return {
        "columns": build_y_options(state),
        "y-log": build_transform_chips(spec["y"], is_y=True),
        "predictors": build_predictor_chips(spec),
        "shapes": build_transform_rows(spec),
        "pairs": build_interaction_controls(spec),
        "plots": build_plot_menu(state, analysis),
        "trouble": error_message,
        "terms": build_coefficient_table(analysis, facts, selected_term),
        "meaning": describe_coefficient(analysis, facts, selected_term) if facts["has_fit"] else "",
        "notes": describe_fit_caveats(analysis, facts),
        "n": texts["n"],
        "r2": texts["r2"],
        "adjusted-r2": texts["adjusted_r2"],
        "test-r2": texts["test_r2"],
        "f": texts["f"],
        "p": texts["p"],
        "slope": texts["slope"],
    }


def build_plots(state: State, analysis: ModelAnalysis, summary: str) -> dict[str, PlotScene]:
    fit, diagnostics = analysis["model"]["fit"], analysis["diagnostics"]
    if fit is None:
        return {}
    plots = {} if diagnostics is None else build_diagnostic_plots(state, analysis, fit, diagnostics)
    if is_plane_shown(state, analysis):
        return {"plane": build_plane_plot(state, analysis, summary), **plots}
    return {"lines": build_lines_plot(state, analysis, fit, summary), **plots}


def build_scene(state: State) -> Scene[Facts]:
    adapter = create_adapter(state)
    analysis = get_analysis(state)
    facts = compute_facts(state)
    settings = state["settings"]
    key, texts, has_fit = analysis["key"], format_facts(state, facts), facts["has_fit"]
    summary = describe_fit_error(adapter, analysis) or translate_plural(
        "{count} row. R² {r2}.", "{count} rows. R² {r2}.", facts["n"], texts
    )
    plots = build_plots(state, analysis, summary)
    visibility = {
        **get_toolbar_visibility(adapter),
        **{name: name in plots for name in ["lines", "plane", "residuals", "normal", "leverage"]},
        "no-model": not has_fit,
        "coefficients": has_fit,
        "asking": has_fit,
        "picking": has_fit,
        "in-words": has_fit,
    }
    slots: Slots = {
        **build_toolbar_slots(adapter, list_warnings(state, analysis)),
        **memoize(
            state,
            "slots",
            [key, settings["term"], settings["along"]],
            lambda: build_model_slots(state, analysis, facts, texts),
        ),
        "asked": memoize(
            state,
            "query inputs",
            [key, settings["at"]],
            lambda: build_query_inputs(state, analysis),
        ),
        "answer": memoize(
            state,
            "prediction description",
            [key, settings["at"]],
            lambda: describe_prediction(state, analysis, facts, texts),
        ),
        **{name: texts[name] for name in ["prediction", "prediction-low", "prediction-high"]},
        "picked": describe_selected_row(state, analysis, facts),
    }
    turn = get_turn(state, analysis) if "plane" in plots else 0
    disabled = list_disabled_history_buttons(state)
    disabled.extend([] if get_selected_index(state, analysis) >= 0 else ["leave-out"])
    disabled.extend([] if analysis["diagnostics"] is not None else ["influential"])
    return {
        "facts": facts,
        "plots": plots,
        "slots": slots,
        "lazy_slots": {
            **build_table_view_slots(adapter, build_fitted_columns(analysis), lambda: ""),
            "meanings": lambda: memoize(
                state, "interpretations", [key], lambda: build_interpretation_list(analysis, facts)
            ),
        },
        "hidden": [name for name, is_visible in visibility.items() if not is_visible],
        "disabled": disabled if facts["n"] > 0 else [*disabled, "save-fitted"],
        "display_values": {"y": analysis["y"]["name"], "turn": turn, **get_reading_settings(state)},
        "slot_sentences": {"r2": summary} if has_fit else {},
        "announcement": summary,
    }
