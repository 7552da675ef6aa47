"""Maps plotted points to table rows, and describes the selected or hovered row."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.model.analysis import (
    EXTREME_ROW_COUNT,
    get_analysis,
    get_selected_index,
)
from regression_lab.app.labs.model.diagnostic_plots import list_standardised_indices
from regression_lab.app.labs.model.groups import format_row_name, format_variable_value
from regression_lab.app.labs.model.lines import group_plotted_rows
from regression_lab.app.labs.model.plane import get_geometry, has_plane
from regression_lab.app.labs.model.types import Facts, ModelAnalysis, State
from regression_lab.app.stats.sampling import find_largest_rows, find_sorted_index
from regression_lab.app.stats.types import RowDiagnostics
from regression_lab.app.tables.messages import truncate_text
from regression_lab.widgets.i18n import join_sentences, translate
from regression_lab.widgets.nodes import build_lead_in
from regression_lab.widgets.number_format import format_significant
from regression_lab.widgets.types import Node

MAX_LISTED_VALUES = 8  # per row


def list_layer_rows(state: State, analysis: ModelAnalysis, layer: str) -> list[int]:
    """Return the row indices in `layer`, or [] if the model has changed since it was drawn."""
    diagnostics, (kind, _, level) = analysis["diagnostics"], layer.partition("-")
    if kind == "by":
        return (
            analysis["plotted_indices"]
            if diagnostics is None or level == "fitted"
            else list_standardised_indices(analysis, diagnostics)
        )
    if analysis["model"]["fit"] is None or (kind == "solid" and not has_plane(analysis)):
        return []
    groups = (
        get_geometry(state, analysis)["groups"]
        if kind == "solid"
        else group_plotted_rows(state, analysis)
    )
    return groups[int(level)] if int(level) < len(groups) else []


def find_line_number(state: State, layer: str, index: int) -> int:
    analysis = get_analysis(state)
    key = [analysis["key"], state["settings"]["along"], layer]
    row_indices = memoize(state, "layer rows", key, lambda: list_layer_rows(state, analysis, layer))
    return analysis["lines"][row_indices[index]] if index < len(row_indices) else 0


def format_row_values(analysis: ModelAnalysis, row_index: int) -> list[str]:
    variables = [analysis["y"], *analysis["predictors"]][:MAX_LISTED_VALUES]
    return [
        truncate_text(variable["name"])
        + " "
        + format_variable_value(analysis, index - 1, variable["values"][row_index])
        for index, variable in enumerate(variables)
    ]


def describe_mark(state: State, layer: str, index: int) -> str:
    analysis, line = get_analysis(state), find_line_number(state, layer, index)
    if line == 0:
        return ""
    return "\n".join(
        [
            format_row_name(line),
            *format_row_values(analysis, find_sorted_index(analysis["lines"], line)),
        ]
    )


def find_next_influential_line(
    state: State, analysis: ModelAnalysis, diagnostics: RowDiagnostics
) -> int:
    """Return the line number of the row after the selected one, by descending Cook's distance."""
    unit_leverage_rows = diagnostics["unit_leverage_rows"][:EXTREME_ROW_COUNT]
    row_index = get_selected_index(state, analysis)
    # Rows with leverage 1 have no Cook's distance, and come first.
    order = unit_leverage_rows + [
        index
        for index in find_largest_rows(diagnostics["cooks"], EXTREME_ROW_COUNT)
        if index not in unit_leverage_rows
    ]
    return analysis["lines"][
        order[(order.index(row_index) + 1) % len(order) if row_index in order else 0]
    ]


def describe_selected_row(state: State, analysis: ModelAnalysis, facts: Facts) -> list[Node]:
    line = state["settings"]["row"] or 0
    row_index = get_selected_index(state, analysis)
    row_facts = facts["picked"]
    if line == 0:
        return [translate("Click a point to mark its row in every plot.")]
    if row_index < 0:
        return [translate("{row} is not in this fit.", {"row": format_row_name(line)})]
    values = " · ".join(format_row_values(analysis, row_index)) + "."
    if row_facts is None:
        return build_lead_in("focus", format_row_name(line) + ":", values)
    cook = row_facts["cook"]
    if cook is None:
        scores = translate("Its leverage is 1: the fit follows it wherever it is.")
    else:
        texts = {
            "residual": format_significant(row_facts["residual"], 3),
            "leverage": format_significant(row_facts["leverage"], 3),
            "cook": format_significant(cook, 3),
        }
        scores = translate(
            "Residual {residual}, leverage {leverage}, Cook’s distance {cook}.", texts
        )
    return build_lead_in("focus", format_row_name(line) + ":", join_sentences(values, scores))
