"""Build the R² lab's scene from its facts."""

from regression_lab.app.labs.common.drawing import (
    MAX_DRAWN_SQUARES,
    build_line_equation,
    compute_digit_count,
    typeset_numbers,
)
from regression_lab.app.labs.r2.facts import compute_facts, compute_r2_decimals, format_facts
from regression_lab.app.labs.r2.plots import (
    build_baseline_plot,
    build_totals_plot,
    build_user_line_plot,
)
from regression_lab.app.labs.r2.types import Facts, State
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.mathml import (
    build_derivation,
    build_formula,
    build_fraction,
    build_math_text,
    build_number,
    build_operator,
    build_power,
    build_symbol,
)
from regression_lab.widgets.nodes import build_lead_in, build_node
from regression_lab.widgets.number_format import format_grouped
from regression_lab.widgets.types import Node, Scene


def describe_r2(facts: Facts, texts: dict[str, str]) -> list[Node]:
    r2 = facts["r2"]
    if abs(r2) < 0.5 / 10 ** compute_r2_decimals(facts["best_r2"]):
        return build_lead_in(
            "baseline", translate("No gain."), translate("Your squares equal the flat line’s.")
        )
    if r2 < 0:
        return build_lead_in(
            "error",
            translate("Worse than the mean."),
            translate("Your squares are {share}% larger.", texts),
        )
    return build_lead_in(
        "best",
        translate("Better than the mean."),
        translate("Your line removes {share}% of the area.", texts),
    )


def build_r2_formula(user_area: str, flat_area: str) -> list[Node]:
    def build_right_side(numerator: Node, denominator: Node) -> list[Node]:
        numerator_node = build_node("mrow", {"class": "is-error"}, [numerator])
        denominator_node = build_node("mrow", {"class": "is-baseline"}, [denominator])
        return [
            build_operator("="),
            build_number("1"),
            build_operator("−"),
            build_fraction([numerator_node], [denominator_node]),
        ]

    symbolic_form = [
        build_power(build_symbol("R"), build_number("2")),
        *build_right_side(
            build_math_text(translate("yours")), build_math_text(translate("flat line’s"))
        ),
    ]
    return [
        build_derivation(
            [
                build_formula(symbolic_form),
                build_formula(build_right_side(build_number(user_area), build_number(flat_area))),
            ]
        )
    ]


def describe_sampling(row_count: int) -> str:
    counts = {"drawn": str(MAX_DRAWN_SQUARES), "all": format_grouped(row_count)}
    return (
        ""
        if row_count <= MAX_DRAWN_SQUARES
        else translate("The plots draw {drawn} of {all} points. The numbers use all.", counts)
    )


def build_scene(state: State) -> Scene[Facts]:
    dataset, facts = state["data"]["course"], compute_facts(state)
    printed = format_facts(state, facts)
    texts = typeset_numbers(printed)
    summary = translate(
        "Your squares cover {area} and the flat line’s cover {flat_area}. R² is {r2}.", texts
    )
    baseline_description = translate(
        "Each point’s residual from the mean is a square. Their total area is {flat_area}.", texts
    )
    user_line_description = translate(
        "Each point’s residual from your line is a square. Their total area is {area}.", texts
    )
    return {
        "facts": facts,
        "plots": {
            "flat": build_baseline_plot(state, baseline_description),
            "yours": build_user_line_plot(state, facts["line"], user_line_description),
            "totals": build_totals_plot(state, facts, texts, summary),
        },
        "slots": {
            "equation": build_line_equation(
                dataset, facts["line"], "yours", digits=compute_digit_count(dataset["x_axis"])
            ),
            "formula": build_r2_formula(texts["area"], texts["flat_area"]),
            "r2": printed["r2"],
            "verdict": describe_r2(facts, texts),
            "correlation": translate(
                "The correlation r is {correlation}. At tilt 1, R² is r × r = {best_r2}.", texts
            ),
            "sample": describe_sampling(len(dataset["xs"])),
        },
        "announcement": summary,
    }
