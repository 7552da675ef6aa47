"""The coefficient table and the notes on a fit."""

from typing import Any, cast

from regression_lab.app.labs.model.facts import format_coefficient, format_estimate
from regression_lab.app.labs.model.interpretation import describe_coefficient
from regression_lab.app.labs.model.types import Facts, ModelAnalysis, State
from regression_lab.app.stats.messages import format_fit_error
from regression_lab.app.workspace.status import describe_table_error
from regression_lab.app.workspace.types import WorkspaceAdapter
from regression_lab.widgets.i18n import join_sentences, translate, translate_plural
from regression_lab.widgets.nodes import (
    build_body_row,
    build_edit_button,
    build_heading_row,
    build_node,
)
from regression_lab.widgets.number_format import format_fixed, format_p_value, format_significant
from regression_lab.widgets.types import Node


def list_term_titles(analysis: ModelAnalysis) -> list[str]:
    return [translate("Intercept"), *analysis["model"]["names"]]


def get_selected_term(state: State, facts: Facts) -> int:
    return min(state["settings"]["term"], len(facts["estimates"]) - 1)


def format_coefficient_cells(facts: Facts, index: int) -> list[str]:
    if len(facts["coefficients"]) == 0:
        return [format_coefficient(facts, index)]
    row = facts["coefficients"][index]
    estimate, se, low, high = format_estimate(row)
    t = format_fixed(row["t"], 2) if abs(row["t"]) < 1e4 else format_significant(row["t"], 4)
    return [estimate, se, t, format_p_value(row["p"]), low, high]


def build_coefficient_table(
    analysis: ModelAnalysis, facts: Facts, selected_index: int
) -> list[Node]:
    headings: list[Node] = [translate("Term"), translate("Estimate")]
    if len(facts["coefficients"]) > 0:
        headings.extend(
            [translate("Standard error"), "t", "p", translate("95% low"), translate("95% high")]
        )
    rows: list[Node] = []
    for index, title in enumerate(list_term_titles(analysis) if facts["has_fit"] else []):
        pressed = {"aria-pressed": "true" if index == selected_index else "false"}
        row = cast(
            list[Any],
            build_body_row(
                [
                    build_edit_button("term", index, title, pressed),
                    *[
                        build_node("span", {"data-number": ""}, [text])
                        for text in format_coefficient_cells(facts, index)
                    ],
                ]
            ),
        )
        rows.append(
            build_node("tr", {"class": "chosen"} if index == selected_index else {}, row[2])
        )
    return (
        [build_node("thead", {}, [build_heading_row(headings)]), build_node("tbody", {}, rows)]
        if len(rows) > 0
        else []
    )


def build_interpretation_list(analysis: ModelAnalysis, facts: Facts) -> list[Node]:
    titles = list_term_titles(analysis) if facts["has_fit"] else []
    return [
        build_node(
            "li",
            {},
            [build_node("b", {}, [title]), " " + describe_coefficient(analysis, facts, index)],
        )
        for index, title in enumerate(titles)
    ]


def describe_fit_error(adapter: WorkspaceAdapter, analysis: ModelAnalysis) -> str:
    error = analysis["model"]["error"]
    return "" if error is None else describe_table_error(adapter) or format_fit_error(error)


def describe_fit_caveats(analysis: ModelAnalysis, facts: Facts) -> str:
    """Return the caveats on the scores, and the reasons for any missing score."""
    diagnostics = analysis["diagnostics"]
    if not facts["has_fit"]:
        return ""
    unit_leverage_count = 0 if diagnostics is None else len(diagnostics["unit_leverage_rows"])
    return join_sentences(
        translate("The model fits every row exactly, so chance cannot be measured.")
        if diagnostics is None
        else "",
        translate("These scores are for log(y). Do not compare them with those for y.")
        if analysis["y"]["log"]
        else "",
        translate(
            "There is no test R²: the training rows or the test rows are too few or too alike."
        )
        if facts["test_r2"] is None
        else "",
        translate_plural(
            "{count} row has leverage 1. The Q-Q and leverage plots leave it out.",
            "{count} rows have leverage 1. The Q-Q and leverage plots leave them out.",
            unit_leverage_count,
        )
        if unit_leverage_count > 0
        else "",
    )
