"""Build the outliers lab's scene from its facts."""

from regression_lab.app.labs.common.drawing import (
    build_line_equation,
    build_prediction_range_label,
    compute_digit_count,
    describe_point_sampling,
    typeset_numbers,
)
from regression_lab.app.labs.outliers.facts import (
    compute_current_line,
    compute_facts,
    fit_absolute_line,
    format_facts,
    format_slope,
    format_y,
    get_original_line,
)
from regression_lab.app.labs.outliers.plots import build_line_plot, build_query_plot
from regression_lab.app.labs.outliers.types import Facts, QueryRegion, State
from regression_lab.app.stats.line import evaluate_line
from regression_lab.app.stats.types import Line
from regression_lab.widgets.i18n import join_sentences, translate
from regression_lab.widgets.nodes import build_lead_in
from regression_lab.widgets.number_format import format_exact, format_significant
from regression_lab.widgets.types import Node, Scene


def describe_limit_violation(state: State, region: QueryRegion) -> str:
    limits = state["data"]["course"]["limits"]
    if limits is not None and region == "impossible x":
        return translate("A day has from 0 to {most} hours.", {"most": format_exact(limits["x"])})
    if limits is not None and region == "impossible y":
        return translate("Marks go from 0 to {most}.", {"most": format_exact(limits["y"])})
    return ""


def describe_query_region(state: State, facts: Facts, texts: dict[str, str]) -> list[Node]:
    region, gap = facts["reach"], facts["gap"]
    if region == "gap" and gap is not None:
        gap_bounds = {
            "low": format_significant(gap["low"], 12),
            "high": format_significant(gap["high"], 12),
        }
        gap_text = translate("There is no point between {low} and {high}.", gap_bounds)
        return build_lead_in("test", translate("Little support."), gap_text)
    if region == "inside":
        region_text = translate(
            "This is inside the data, which runs from {lowest_x} to {highest_x}.", texts
        )
    elif region == "outside":
        region_text = translate(
            "This is outside the data, which runs from {lowest_x} to {highest_x}.", texts
        )
    else:
        reason = join_sentences(
            describe_limit_violation(state, region), translate("The line cannot know.")
        )
        return build_lead_in("error", translate("Impossible."), reason)
    return [build_prediction_range_label(inside=region == "inside"), " " + region_text]


def build_line_slots(state: State, prefix: str, line: Line) -> dict[str, str]:
    return {
        prefix + "slope": format_slope(state, line["slope"]),
        prefix + "intercept": format_y(state, line["intercept"]),
        prefix + "prediction": format_y(state, evaluate_line(line, state["settings"]["ask"])),
    }


def build_scene(state: State) -> Scene[Facts]:
    dataset, settings, facts = state["data"]["course"], state["settings"], compute_facts(state)
    texts = typeset_numbers(format_facts(state, facts))
    current_line = compute_current_line(state)
    digits = compute_digit_count(dataset["x_axis"])
    coefficient_slots = build_line_slots(state, "", current_line) | build_line_slots(
        state, "before-", get_original_line(state)
    )
    if settings["absolute"]:
        coefficient_slots |= build_line_slots(state, "absolute-", fit_absolute_line(state))
    slope_description = translate("The slope is {slope}.", texts)
    leverage = translate("The unusual point is not in the data.")
    if settings["outlier"]:
        slope_description = translate(
            "The slope is {slope}. Without the unusual point it is {before_slope}. "
            "That point’s residual is {residual}.",
            texts,
        )
        leverage = translate("The unusual point’s leverage is {leverage}.", texts)
    prediction_description = translate("At {ask} the line predicts {prediction}.", texts)
    return {
        "facts": facts,
        "plots": {
            "line": build_line_plot(
                state, translate("residual {residual}", texts), slope_description
            ),
            "ask": build_query_plot(state, prediction_description),
        },
        "slots": {
            **coefficient_slots,
            "equation": build_line_equation(dataset, current_line, "best", digits=digits),
            "verdict": describe_query_region(state, facts, texts),
            "leverage": leverage,
            "asked": translate("At {ask}", texts),
            "now": translate("Least squares") if settings["absolute"] else translate("Now"),
            "absolute": translate("Least absolute") if settings["absolute"] else "",
            "sample": describe_point_sampling(len(dataset["xs"]), errors_drawn=False),
        },
        "disabled": [] if settings["outlier"] else ["hours", "marks"],
        "announcement": join_sentences(
            translate("Slope {slope}.", texts),
            prediction_description,
            describe_limit_violation(state, facts["reach"]),
        ),
    }
