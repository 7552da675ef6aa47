"""Calculate a ridge or lasso penalty, or the slope that ridge gives."""

from regression_lab.app.practice.formatting import (
    build_coefficient_table,
    describe_extra_features,
    describe_variables,
    format_number,
    format_product,
    format_result,
    format_sum,
    get_feature_names,
)
from regression_lab.app.practice.metrics import build_sums_table, compute_squares, format_total
from regression_lab.app.practice.questions import build_number_question
from regression_lab.app.practice.sampling import (
    compute_sum,
    draw_boolean,
    draw_integer,
    draw_item,
    round_to,
)
from regression_lab.app.practice.scenarios import (
    draw_line,
    draw_sample_with_integer_means,
)
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    if draw_integer(rng, 0, 2) == 0:
        return build_slope_question(rng)
    sample, is_ridge = draw_line(rng), draw_boolean(rng)
    scenario, intercept = sample["scenario"], sample["intercept"]
    weights = [sample["slope"], draw_integer(rng, 1, 6) / 2, -draw_integer(rng, 1, 8) / 2]
    alpha = draw_item(rng, [0.1, 0.2, 0.5, 2, 3, 5, 10])
    squares, sizes = compute_squares(weights), [abs(weight) for weight in weights]
    terms, other_terms = (squares, sizes) if is_ridge else (sizes, squares)
    total, signed_sum = compute_sum(terms), compute_sum(weights)
    values = {
        "alpha": format_number(alpha),
        "sum": format_total(terms),
        "working": format_product(alpha, total) + format_result(alpha * total),
    }
    return build_number_question(
        describe_extra_features(scenario),
        translate("What is the ridge (L2) penalty of this model, with alpha = {alpha}?", values)
        if is_ridge
        else translate(
            "What is the lasso (L1) penalty of this model, with alpha = {alpha}?", values
        ),
        alpha * total,
        [
            (
                alpha * compute_sum(other_terms),
                translate(
                    "That is the other penalty. "
                    "Ridge squares the weights, and lasso takes their absolute values."
                ),
            ),
            (total, translate("Now multiply by alpha.")),
            (
                alpha * (total + abs(intercept) * (abs(intercept) if is_ridge else 1)),
                translate("The intercept is not part of the penalty."),
            ),
            (
                alpha * signed_sum * (signed_sum if is_ridge else 1),
                translate(
                    "Positive and negative weights cancelled. Every weight adds to the penalty."
                ),
            ),
        ],
        solution=[
            translate("The intercept is not part of the penalty."),
            translate("Square the weights and add: {sum}.", values)
            if is_ridge
            else translate("Drop the signs and add: {sum}.", values),
            translate("Multiply by alpha: {working}.", values),
        ],
        parameters={"intercept": intercept, "weights": weights, "alpha": alpha},
        tables=[
            build_coefficient_table(
                [translate("Intercept"), *get_feature_names(scenario)], [intercept, *weights]
            )
        ],
    )


def build_slope_question(rng: RandomState) -> Question | None:
    sample = draw_sample_with_integer_means(rng, 5)
    fit, alpha = fit_line(sample["x"], sample["y"]), draw_item(rng, [5, 10, 20, 25, 50, 100])
    sxx, sxy = fit["sxx"], fit["sxy"]
    slope = sxy / (sxx + alpha)
    values = {"alpha": str(alpha), "plain": format_number(round_to(sxy / sxx, 2))}
    values["working"] = f"{format_number(sxy)} ÷ ({format_sum([sxx, alpha])}){format_result(slope)}"
    return build_number_question(
        describe_variables(sample["scenario"])
        + "\n"
        + translate(
            "Ridge minimises the sum of squared residuals plus alpha × slope². "
            "This adds alpha to Sxx in the formula for the slope."
        ),
        translate("What is the ridge slope, with alpha = {alpha}?", values),
        slope,
        [
            (sxy / sxx, translate("That is the least-squares slope, with no penalty.")),
            (sxy / sxx + alpha, translate("Add alpha to Sxx before you divide.")),
            ((sxx + alpha) / sxy, translate("The fraction is upside down. Sxy goes on top.")),
        ],
        solution=[
            translate("The slope is Sxy ÷ (Sxx + alpha) = {working}.", values),
            translate("The least-squares slope is {plain}. Ridge shrinks it towards 0.", values),
        ],
        parameters={"sxx": sxx, "syy": fit["syy"], "sxy": sxy, "alpha": alpha},
        tables=[build_sums_table(fit)],
    )
