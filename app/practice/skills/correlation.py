"""Find a correlation from sums, from R², or from a scatter plot."""

import math

from regression_lab.app.practice.figures import build_sample_plot
from regression_lab.app.practice.formatting import (
    describe_fitted_line,
    describe_variables,
    format_number,
    format_result,
    format_values,
)
from regression_lab.app.practice.metrics import build_sums_table
from regression_lab.app.practice.questions import build_choice_question, build_number_question
from regression_lab.app.practice.sampling import draw_boolean, draw_integer, draw_item, round_to
from regression_lab.app.practice.scenarios import (
    draw_cloud,
    draw_line,
    draw_sample_with_integer_means,
)
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate


def generate_question(rng: RandomState) -> Question | None:
    return draw_item(rng, [build_sums_question, build_r2_question, build_plot_question])(rng)


def build_sums_question(rng: RandomState) -> Question | None:
    sample = draw_sample_with_integer_means(rng, 6)
    fit = fit_line(sample["x"], sample["y"])
    sxx, syy, sxy = fit["sxx"], fit["syy"], fit["sxy"]
    r = sxy / math.sqrt(sxx * syy)
    working = f"r = {format_number(sxy)} ÷ √({format_number(sxx)} × {format_number(syy)})"
    return build_number_question(
        describe_variables(sample["scenario"]),
        translate("What is the correlation r between x and y?"),
        r,
        [
            (
                r * r,
                translate(
                    "That is R². The correlation is its square root, with the sign of the slope."
                ),
            ),
            (sxy / sxx, translate("That is the slope. A correlation is always between −1 and 1.")),
            (sxy / (sxx * syy), translate("Take the square root of Sxx × Syy before you divide.")),
        ],
        solution=["r = Sxy ÷ √(Sxx × Syy)", working + format_result(r, 3)],
        parameters={"sxx": sxx, "syy": syy, "sxy": sxy},
        tables=[build_sums_table(fit)],
        decimals=3,
    )


def build_r2_question(rng: RandomState) -> Question | None:
    sample = draw_line(rng)
    r2 = draw_integer(rng, 20, 90) / 100
    r = math.copysign(math.sqrt(r2), sample["slope"])
    values = format_values(sample["scenario"], {"r2": r2, "slope": sample["slope"]})
    values["root"], values["r"] = (
        f"√{format_number(r2)}{format_result(abs(r))}",
        "r" + format_result(r),
    )
    return build_number_question(
        join_sentences(describe_fitted_line(sample), translate("Its R² is {r2}.", values)),
        translate("What is the correlation r between x and y?"),
        r,
        [
            (-r, translate("The correlation has the same sign as the slope.")),
            (
                r2,
                translate(
                    "That is R². The correlation is its square root, with the sign of the slope."
                ),
            ),
            (r2 * r2, translate("You squared R². Take its square root instead.")),
        ],
        solution=[
            translate("With one feature, R² = r². So the size of r is {root}.", values),
            translate("The slope is {slope}, and r has the same sign: {r}.", values),
        ],
        parameters={"slope": sample["slope"], "intercept": sample["intercept"], "r2": r2},
    )


def build_plot_question(rng: RandomState) -> Question | None:
    is_strong = draw_boolean(rng)
    sample = draw_cloud(rng, 30, 0.9 if is_strong else 0.16)
    fit = fit_line(sample["x"], sample["y"])
    r = round_to(fit["sxy"] / math.sqrt(fit["sxx"] * fit["syy"]), 2)
    low, high = (90, 97) if is_strong else (40, 55)
    if not low / 100 <= abs(r) <= high / 100 or r * sample["slope"] < 0:
        return None
    other = math.copysign(
        (draw_integer(rng, 40, 55) if is_strong else draw_integer(rng, 90, 97)) / 100, r
    )
    direction = (
        translate("The points rise from left to right, so r is positive.")
        if r > 0
        else translate("The points fall from left to right, so r is negative.")
    )
    strength = (
        translate("The points lie close to a line, so r is near 1 or −1.")
        if is_strong
        else translate("The points are widely scattered, so r is far from 1 and −1.")
    )
    return build_choice_question(
        rng,
        sample["scenario"]["introduction"],
        translate("What is the correlation r of these points?"),
        format_number(r),
        [
            (format_number(-r), direction),
            (format_number(other), strength),
            (format_number(-other), direction),
        ],
        solution=[direction, strength, "r ≈ " + format_number(r)],
        parameters={"x": sample["x"], "y": sample["y"]},
        figure=build_sample_plot(sample),
    )
