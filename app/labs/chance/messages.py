"""Student-facing messages of the chance lab."""

from regression_lab.app.labs.chance.facts import MAX_DRAWS
from regression_lab.app.labs.chance.formula import get_slope_estimate
from regression_lab.app.labs.chance.resampling import MIN_DRAWS_FOR_INTERVAL
from regression_lab.app.labs.chance.types import Facts, State
from regression_lab.app.labs.common.drawing import describe_point_sampling
from regression_lab.app.stats.messages import describe_significance, is_insignificant_estimate
from regression_lab.widgets.i18n import (
    join_sentences,
    mark_for_translation,
    translate,
    translate_plural,
)
from regression_lab.widgets.nodes import build_lead_in, build_node
from regression_lab.widgets.number_format import format_grouped
from regression_lab.widgets.types import Node

MIN_DRAWS_FOR_VERDICT = 100
SMALL_TABLE_ROWS = 30
METHOD_DESCRIPTIONS = {
    "sample": mark_for_translation(
        "Here the true line is known. Each draw is a new sample: the same x values, with new noise."
    ),
    "shuffle": mark_for_translation(
        "Each draw gives the table’s y values to its rows in a random order. That breaks any link."
    ),
    "bootstrap": mark_for_translation(
        "Each draw picks as many rows as the table has, at random. A row can be picked again."
    ),
    "formula": mark_for_translation(
        "The formula needs no draws. It assumes a straight line, and independent normal noise "
        "of one size."
    ),
}


def describe_latest_draw(facts: Facts, texts: dict[str, str]) -> str:
    if facts["count"] == 0:
        return translate("There are no draws yet.")
    if facts["latest"] is None:
        return translate("Draw number {count} picked only one x value, so it has no line.", texts)
    return translate("Draw number {count} has slope {latest}.", texts)


def describe_method(state: State, facts: Facts) -> str:
    requested = state["settings"]["draws"]
    if facts["count"] == requested:
        return translate(METHOD_DESCRIPTIONS[state["settings"]["view"]])
    counts = {"count": format_grouped(facts["count"]), "wanted": format_grouped(requested)}
    return translate(
        "Still drawing: {count} of {wanted}. The numbers show those made so far.", counts
    )


def describe_limits(state: State, facts: Facts) -> str:
    row_count = 0 if state["settings"]["view"] == "sample" else len(state["data"]["course"]["xs"])
    limit = translate("The limit is {most} draws.", {"most": format_grouped(MAX_DRAWS)})
    return join_sentences(
        limit if facts["count"] == MAX_DRAWS else "",
        describe_point_sampling(row_count, errors_drawn=False),
    )


def describe_degenerate_resamples(facts: Facts) -> str:
    if facts["lineless"] == 0:
        return ""
    return translate_plural(
        "{count} resample has only one x value, and so no slope. It is left out.",
        "{count} resamples have only one x value, and so no slope. They are left out.",
        facts["lineless"],
    )


def build_paragraphs(*parts: list[Node]) -> list[Node]:
    return [build_node("p", {}, part) for part in parts if part != [""]]


def describe_shuffle_verdict(facts: Facts) -> str:
    steep_share = facts["steep_share"]
    if steep_share is None or facts["count"] < MIN_DRAWS_FOR_VERDICT:
        return translate("So few shuffles give only a rough answer.") if facts["count"] > 0 else ""
    if steep_share == 0:
        return translate("No shuffle is as steep so far, so p is small. But p is never exactly 0.")
    if steep_share < 0.05:
        return translate("So far, chance rarely gives so steep a slope.")
    return translate(
        "So far, this slope could be chance. That does not show that the true slope is 0."
    )


def explain_shuffle(facts: Facts) -> list[Node]:
    explanation = translate(
        "Suppose that x and y have no link. How often is a slope at least as steep as the table’s, "
        "up or down? The red share estimates that."
    )
    return build_paragraphs(
        build_lead_in("error", translate("The p-value."), explanation),
        [describe_shuffle_verdict(facts)],
    )


def explain_bootstrap(state: State, facts: Facts) -> list[Node]:
    explanation = translate(
        "The table takes the place of the population. The spread of the slopes estimates the "
        "standard error. Their middle 95% is a confidence interval."
    )
    caution = ""
    if facts["se"] is None:
        caution = translate(
            "Here the line fits every point exactly, so all the slopes are the same."
        )
    elif facts["bootstrap_low"] is None:
        caution = translate(
            "An interval needs {count} slopes.", {"count": str(MIN_DRAWS_FOR_INTERVAL)}
        )
    elif len(state["data"]["course"]["xs"]) < SMALL_TABLE_ROWS:
        caution = translate("With so few rows, this interval is often too narrow.")
    return build_paragraphs(
        build_lead_in("yours", translate("The bootstrap."), explanation), [caution]
    )


def describe_exact_fit() -> str:
    return translate("The line fits every point exactly, so the formula has no noise to measure.")


def explain_formula(state: State, texts: dict[str, str]) -> list[Node]:
    estimate = get_slope_estimate(state)
    if estimate is None:
        return build_paragraphs(
            [describe_exact_fit()], [translate("The shuffles still give a p-value.")]
        )
    p_explanation = translate(
        "If the true slope were 0, this is the chance of a t at least as far from 0 as {t}.", texts
    )
    interval_explanation = translate("Of intervals made in this way, 95% hold the true slope.")
    return build_paragraphs(
        build_lead_in("best", translate("p is {p}.", texts), p_explanation),
        build_lead_in(
            "best", translate("The interval is {ci_low} to {ci_high}.", texts), interval_explanation
        ),
    )


def describe_formula_verdict(state: State) -> str:
    estimate = get_slope_estimate(state)
    if estimate is None:
        return ""
    if is_insignificant_estimate(estimate):
        return join_sentences(
            describe_significance(estimate),
            translate("That does not show that the true slope is 0."),
        )
    return join_sentences(
        describe_significance(estimate), translate("That does not show that x causes y.")
    )
