"""Build the solve lab's scene from its facts."""

from regression_lab.app.labs.common.drawing import build_line_equation, format_r2
from regression_lab.app.labs.solve.derivation import STEP_TITLES, build_step_content
from regression_lab.app.labs.solve.facts import compute_facts, compute_table_sums, format_facts
from regression_lab.app.labs.solve.plots import build_line_plot
from regression_lab.app.labs.solve.sums import SIGNIFICANT_DIGITS
from regression_lab.app.labs.solve.table import (
    build_edited_table,
    get_column_names,
    get_example,
    parse_column_edits,
)
from regression_lab.app.labs.solve.types import EditableColumn, Facts, State
from regression_lab.app.stats.line import create_line, explain_missing_line, fit_line
from regression_lab.app.stats.types import Scores
from regression_lab.widgets.i18n import join_sentences, translate, translate_plural
from regression_lab.widgets.nodes import build_edit_box, build_node, build_table_sections
from regression_lab.widgets.number_format import (
    format_exact,
    format_grouped,
    format_significant,
    format_stable,
)
from regression_lab.widgets.types import Node, Scene

DOLLARS_PER_PRICE = 100000


def build_editable_table(state: State) -> list[Node]:
    xs, ys = build_edited_table(state)
    x_name, y_name = get_column_names(state)["x_name"], get_column_names(state)["y_name"]

    def build_cell(column_name: EditableColumn, row: int, name: str, value: float | None) -> Node:
        label = translate("{name} of point {number}", {"name": name, "number": str(row + 1)})
        return build_edit_box(column_name, row, label, "" if value is None else format_exact(value))

    rows: list[list[Node]] = [
        [
            str(row + 1),
            build_cell("xs", row, x_name, xs[row]),
            build_cell("ys", row, y_name, ys[row]),
            build_cell("guesses", row, translate("Your guess"), guess),
        ]
        for row, guess in enumerate(parse_column_edits(state, "guesses"))
    ]
    return build_table_sections(["", x_name, y_name, translate("your guess")], rows, [])


def build_score_slots(prefix: str, scores: Scores | None, placeholder: str) -> dict[str, str]:
    return {
        prefix + "mse": placeholder
        if scores is None
        else format_stable(scores["mse"], max(scores["mse"], 0.1), 4),
        prefix + "rmse": placeholder
        if scores is None
        else format_stable(scores["rmse"], max(scores["rmse"], 0.1), 4),
        prefix + "r2": placeholder if scores is None else format_r2(scores["r2"]),
    }


def build_reference_slots(state: State, facts: Facts) -> dict[str, str]:
    """Return scikit-learn's precomputed coefficients, or empty slots if the table is edited."""
    best = get_example(state)["best"]
    slots = {
        "reference": "scikit-learn",
        "reference-slope": format_significant(best["slope"], SIGNIFICANT_DIGITS),
        "reference-intercept": format_significant(best["intercept"], SIGNIFICANT_DIGITS),
    }
    return {name: "" if facts["edited"] else text for name, text in slots.items()}


def describe_units(state: State, facts: Facts) -> str:
    missing_count, line_scores = facts["guesses_missing"], facts["fitted"]
    if 0 < missing_count < len(get_example(state)["xs"]):
        return translate(
            "Type {count} more to have your guesses scored.", {"count": str(missing_count)}
        )
    if line_scores is None:
        return ""
    if state["settings"]["data"] != "houses":
        return translate(
            "RMSE is a typical error, in the same units as {y}.",
            {"y": get_column_names(state)["y_name"]},
        )
    line_rmse, baseline_rmse = [
        format_grouped(scores["rmse"] * DOLLARS_PER_PRICE)
        for scores in [line_scores, facts["flat"]]
    ]
    return translate(
        "RMSE is ${line} with the line and ${mean} with the mean.",
        {"line": line_rmse, "mean": baseline_rmse},
    )


def build_scene(state: State) -> Scene[Facts]:
    facts, step, sums = compute_facts(state), state["settings"]["step"], compute_table_sums(state)
    texts = format_facts(state, facts)
    xs, ys = build_edited_table(state)
    fit, slope, intercept = fit_line(xs, ys), facts["slope"], facts["intercept"]
    summary = explain_missing_line(fit)
    equation_content: str | list[Node] = summary
    if slope is not None and intercept is not None:
        summary = translate("Slope {slope}, intercept {intercept}.", texts)
        equation_content = build_line_equation(
            get_column_names(state), create_line(slope, intercept), "best", digits=5
        )
    points_description = translate_plural(
        "{count} point that you can move.", "{count} points that you can move.", len(xs)
    )
    step_values = {
        "step": str(step),
        "all": str(len(STEP_TITLES)),
        "title": translate(STEP_TITLES[step - 1]),
    }
    return {
        "facts": facts,
        "plots": {
            "line": build_line_plot(
                state, fit, facts["prediction"], join_sentences(points_description, summary)
            )
        },
        "slots": {
            **texts,
            **build_score_slots("", facts["fitted"], translate("no line")),
            **build_score_slots("mean-", facts["flat"], ""),
            **build_score_slots("guess-", facts["guessed"], "–"),
            "step": build_step_content(step, sums),
            "count": translate("{step} of {all}", step_values),
            "table": build_editable_table(state),
            "equation": equation_content,
            **build_reference_slots(state, facts),
            "units": describe_units(state, facts),
        },
        "lazy_slots": {
            "working": lambda: [
                build_node("section", {}, build_step_content(index + 1, sums))
                for index in range(len(STEP_TITLES))
            ]
        },
        "display_values": {"ask": facts["asked"]},
        "disabled": ["back"] if step == 1 else (["next"] if step == len(STEP_TITLES) else []),
        "announcement": join_sentences(translate("Step {step}: {title}.", step_values), summary),
    }
