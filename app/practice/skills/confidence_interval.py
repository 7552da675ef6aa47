"""Calculate a slope's confidence interval, and draw conclusions from one."""

import math

from regression_lab.app.practice.estimates import draw_slope_estimate
from regression_lab.app.practice.formatting import (
    format_number,
    format_product,
    format_result,
    format_sum,
    format_values,
)
from regression_lab.app.practice.questions import build_number_question, build_pair_question
from regression_lab.app.practice.sampling import draw_integer, draw_item, round_to
from regression_lab.app.practice.types import Question, SlopeEstimate
from regression_lab.app.stats.distributions import compute_t_critical
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate


def generate_question(rng: RandomState) -> Question | None:
    estimate = draw_slope_estimate(rng)
    critical_t = round_to(compute_t_critical(estimate["n"] - 2), 3)
    if draw_integer(rng, 0, 2) == 0:
        return build_conclusion_question(rng, estimate, critical_t * estimate["se"])
    slope, se, n, sign = estimate["slope"], estimate["se"], estimate["n"], draw_item(rng, [-1, 1])
    margin = critical_t * se
    values = format_values(estimate["scenario"], {"df": n - 2, "t": critical_t})
    values["margin"] = format_product(critical_t, se) + format_result(margin, 4)
    values["working"] = format_sum([slope, sign * margin]) + format_result(slope + sign * margin)
    return build_number_question(
        join_sentences(
            estimate["context"],
            translate("With {df} degrees of freedom, the critical t for 95% is {t}.", values),
        ),
        translate("What is the upper end of the 95% confidence interval for the slope?")
        if sign > 0
        else translate("What is the lower end of the 95% confidence interval for the slope?"),
        slope + sign * margin,
        [
            (slope - sign * margin, translate("That is the other end of the interval.")),
            (slope + sign * se, translate("Multiply the standard error by the critical t first.")),
            (
                margin,
                translate(
                    "That is the margin. The interval is the slope plus or minus the margin."
                ),
            ),
            (
                slope + sign * margin / math.sqrt(n),
                translate("Do not divide by √n. The standard error already allows for n."),
            ),
            (
                slope + sign * 1.96 * se,
                translate("1.96 is for large samples. Use the critical t that is given."),
            ),
        ],
        solution=[
            translate("The margin is critical t × standard error: {margin}.", values),
            translate("Add it to the slope: {working}.", values)
            if sign > 0
            else translate("Subtract it from the slope: {working}.", values),
        ],
        parameters={"n": n, "slope": slope, "se": se, "critical_t": critical_t},
    )


def build_conclusion_question(
    rng: RandomState, estimate: SlopeEstimate, margin: float
) -> Question | None:
    slope = estimate["slope"]
    low, high = round_to(slope - margin, 2), round_to(slope + margin, 2)
    claims = [0, round_to(slope + math.copysign(margin, slope) * draw_integer(rng, 4, 16) / 10, 1)]
    if any(min(abs(claim - low), abs(claim - high)) < 0.1 for claim in claims):
        return None
    is_outside = [not low < claim < high for claim in claims]
    reasons: list[str] = []
    for claim, is_rejected in zip(claims, is_outside):
        values = format_values(estimate["scenario"], {"claim": claim, "low": low, "high": high})
        reasons.append(
            translate(
                "{claim} is outside the interval from {low} to {high}, so it is rejected.", values
            )
            if is_rejected
            else translate(
                "{claim} is inside the interval from {low} to {high}, so it is not rejected.",
                values,
            )
        )
    return build_pair_question(
        join_sentences(
            estimate["context"],
            translate("Its 95% confidence interval runs from {low} to {high}.", values),
        ),
        translate(
            "One person says that the true slope is 0. Another says that it is {claim}. "
            "Which value can you reject at the 5% level?",
            values,
        ),
        [format_number(claim) for claim in claims],
        is_outside,
        reasons,
        solution=[
            translate(
                "A 95% interval holds the slopes that a test at the 5% level does not reject."
            ),
            *reasons,
        ],
        parameters={
            "n": estimate["n"],
            "slope": slope,
            "se": estimate["se"],
            "interval": [low, high],
            "claims": claims,
        },
    )
