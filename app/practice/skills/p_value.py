"""Draw the right conclusion from a slope's p-value."""

from regression_lab.app.practice.estimates import draw_slope_estimate
from regression_lab.app.practice.formatting import format_values
from regression_lab.app.practice.questions import build_choice_question
from regression_lab.app.practice.sampling import draw_integer, draw_item, round_to
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.distributions import compute_t_p_value
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate


def generate_question(rng: RandomState) -> Question | None:
    estimate = draw_slope_estimate(rng)
    n, slope, se = estimate["n"], estimate["slope"], estimate["se"]
    p, level = round_to(compute_t_p_value(slope / se, n - 2), 3), draw_item(rng, [1, 5, 5, 10])
    if p < 0.002 or abs(100 * p - level) < 0.25:
        return None
    values = format_values(
        estimate["scenario"],
        {
            "p": p,
            "level": level,
            "threshold": level / 100,
            "percent": 100 * p,
            "complement": 100 - 100 * p,
            "size": abs(slope),
        },
    )
    definition = translate(
        "If the true slope were 0, {percent}% of samples would give a slope at least this far from 0.",
        values,
    )
    reversed_condition = translate(
        "A p-value assumes that the true slope is 0. It is not the chance that this is so."
    )
    probability = (
        translate(
            "Given this sample, there is a {percent}% chance that the true slope is exactly 0.",
            values,
        ),
        reversed_condition,
    )
    if draw_integer(rng, 0, 2) == 0:
        prompt, correct_option = translate("What does this p-value mean?"), definition
        distractors = [
            probability,
            (
                translate(
                    "If the true slope were 0, {complement}% of samples would give a slope at "
                    "least this far from 0.",
                    values,
                ),
                translate("That is 1 − p: the share of samples whose slope would be closer to 0."),
            ),
            (
                translate(
                    "Given this sample, there is a {complement}% chance that the true slope is not 0.",
                    values,
                ),
                reversed_condition,
            ),
        ]
        solution = [
            translate("As a percentage, {p} is {percent}%.", values),
            reversed_condition,
            definition,
        ]
    else:
        is_significant = 100 * p < level
        evidence = translate("There is evidence that the true slope is not 0.")
        no_evidence = translate("There is too little evidence that the true slope is not 0.")
        comparison = (
            translate("{p} is below {threshold}, so reject a true slope of 0.", values)
            if is_significant
            else translate("{p} is above {threshold}, so do not reject a true slope of 0.", values)
        )
        cause = translate(
            "A test of the slope cannot show a cause. Something else may affect both x and y."
        )
        absence = translate(
            "A test can never show that the slope is 0. A real slope can be missed in a small sample."
        )
        prompt = translate("What can you conclude at the {level}% significance level?", values)
        correct_option = evidence if is_significant else no_evidence
        distractors = [
            (no_evidence if is_significant else evidence, comparison),
            (
                translate(
                    "The test shows that the {x_name} causes the {y_name} to change.", values
                ),
                cause,
            ),
            (translate("The test shows that the true slope is 0."), absence),
        ]
        solution = [definition, comparison, cause if is_significant else absence]
    return build_choice_question(
        rng,
        join_sentences(estimate["context"], translate("The p-value of the slope is {p}.", values)),
        prompt,
        correct_option,
        distractors,
        solution=solution,
        parameters={"n": n, "slope": slope, "se": se, "p": p},
    )
