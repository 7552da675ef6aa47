"""Predict with several features, or compare the predictions for two rows."""

from regression_lab.app.practice.formatting import (
    build_row,
    describe_extra_features,
    format_list,
    format_number,
    format_product,
    format_result,
    format_term,
    get_feature_names,
)
from regression_lab.app.practice.metrics import format_total
from regression_lab.app.practice.questions import build_number_question
from regression_lab.app.practice.sampling import (
    compute_sum,
    draw_boolean,
    draw_integer,
    shuffle_items,
)
from regression_lab.app.practice.scenarios import draw_sample
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_sample(rng, 2)
    scenario, intercept = sample["scenario"], sample["intercept"]
    names = get_feature_names(scenario)
    weights = [sample["slope"], draw_integer(rng, 3, 18) / 10, -draw_integer(rng, 11, 25) / 10]
    rows = [
        [x, draw_integer(rng, 4, 9), draw_integer(rng, 1, 4)]
        for x in shuffle_items(rng, sample["x"])
    ]
    terms = "".join([f"{format_term(weight)} × {name}" for weight, name in zip(weights, names)])
    equation = f"{scenario['columns'][1]} = {format_number(intercept)}{terms}"
    context = describe_extra_features(scenario) + "\n" + equation
    row = rows[0]
    products = [weight * value for weight, value in zip(weights, row)]
    total = compute_sum(products)
    if draw_boolean(rng):
        return build_number_question(
            context,
            translate("What does the model predict for row A?"),
            intercept + total,
            [
                (total, translate("You left the intercept out of the prediction.")),
                (
                    intercept + total - 2 * products[2],
                    translate("The last weight is negative, so subtract its term."),
                ),
                (
                    intercept + products[0],
                    translate("You used only the first feature. Add a term for each feature."),
                ),
            ],
            solution=[
                translate(
                    "Multiply each feature by its weight: {values}.",
                    {"values": format_products(weights, row)},
                ),
                translate(
                    "Add these to the intercept: {sum}.",
                    {"sum": format_total([intercept, *products])},
                ),
            ],
            parameters={"intercept": intercept, "weights": weights, "rows": [row]},
            tables=[{"headings": ["", *names], "rows": [build_row("A", row)]}],
        )
    fixed_index = draw_integer(rng, 0, 2)
    rows[1][fixed_index] = row[fixed_index]
    changes = [after - before for before, after in zip(row, rows[1])]
    effects = [weight * change for weight, change in zip(weights, changes)]
    difference = compute_sum(effects)
    if changes.count(0) > 1:
        return None
    return build_number_question(
        context,
        translate("What is the prediction for row B minus the prediction for row A?"),
        difference,
        [
            (-difference, translate("That is A minus B. Subtract the other way round.")),
            (
                difference + intercept,
                translate("The intercept is in both predictions, so it cancels."),
            ),
            (
                intercept + total + difference,
                translate("That is the prediction for B. Subtract the prediction for A."),
            ),
            *[
                (
                    effect,
                    translate("Two features differ between the rows. Add the effects of both."),
                )
                for effect in effects
                if effect != 0
            ],
        ],
        solution=[
            translate(
                "From A to B, the features change by {values}.", {"values": format_list(changes)}
            ),
            translate(
                "Multiply each change by its weight: {values}.",
                {"values": format_products(weights, changes)},
            ),
            translate(
                "The intercept cancels, so add only these: {sum}.", {"sum": format_total(effects)}
            ),
        ],
        parameters={"intercept": intercept, "weights": weights, "rows": rows},
        tables=[{"headings": ["", *names], "rows": [build_row("A", row), build_row("B", rows[1])]}],
    )


def format_products(weights: list[float], values: list[float]) -> str:
    return "; ".join(
        [
            format_product(weight, value) + format_result(weight * value)
            for weight, value in zip(weights, values)
        ]
    )
