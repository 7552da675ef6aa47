"""Use the coefficients of a categorical feature's dummy variables."""

from regression_lab.app.practice.formatting import (
    build_coefficient_table,
    describe_variables,
    format_number,
    format_operand,
    format_result,
    format_term,
    format_values,
)
from regression_lab.app.practice.questions import build_number_question
from regression_lab.app.practice.sampling import draw_integer, shuffle_items
from regression_lab.app.practice.scenarios import draw_sample
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def list_levels() -> dict[str, list[str]]:
    """Return, by scenario, the name of a categorical feature and then its three levels."""
    times = [
        translate("time of day"),
        translate("morning"),
        translate("afternoon"),
        translate("evening"),
    ]
    return {
        "taxi": times,
        "exam": times,
        "rice": [translate("soil"), translate("clay"), translate("silt"), translate("sand")],
        "juice": [
            translate("location"),
            translate("park"),
            translate("market"),
            translate("station"),
        ],
        "phones": [translate("colour"), translate("black"), translate("white"), translate("blue")],
    }


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_sample(rng, 1)
    scenario, slope, intercept, x = (
        sample["scenario"],
        sample["slope"],
        sample["intercept"],
        sample["x"][0],
    )
    names = list_levels().get(scenario["name"])
    if names is None:
        return None
    levels = shuffle_items(rng, names[1:])
    offsets: list[float] = [0, *shuffle_items(rng, [-6, -5, -4, -3, 2, 3, 4, 7, 8, 9])[:2]]
    values = format_values(scenario, {"x": x})
    values.update(
        {"category": names[0], "reference": levels[0], "first": levels[1], "second": levels[2]}
    )
    context = (
        describe_variables(scenario)
        + "\n"
        + translate(
            "A model also uses the {category}: {reference}, {first} or {second}. "
            "The last two each have a dummy variable, which is 0 or 1.",
            values,
        )
    )
    tables = [
        build_coefficient_table(
            [translate("Intercept"), "x", levels[1], levels[2]],
            [intercept, slope, offsets[1], offsets[2]],
        )
    ]
    parameters = {"slope": slope, "intercept": intercept, "offsets": offsets}
    reference_step = translate(
        "The reference category is “{reference}”. For it, both dummy variables are 0.", values
    )
    if draw_integer(rng, 0, 2) == 0:
        difference = offsets[2] - offsets[1]
        values["working"] = (
            f"{format_number(offsets[2])} − {format_operand(offsets[1])}{format_result(difference)}"
        )
        return build_number_question(
            context,
            translate(
                "At the same x, what is the prediction for “{second}” minus the prediction for “{first}”?",
                values,
            ),
            difference,
            [
                (
                    offsets[2],
                    translate(
                        "That compares “{second}” with “{reference}”, the reference category.",
                        values,
                    ),
                ),
                (
                    offsets[2] + offsets[1],
                    translate("You added the two coefficients. Subtract one from the other."),
                ),
            ],
            solution=[
                reference_step,
                translate(
                    "Each coefficient compares its category with that one, so subtract them: {working}.",
                    values,
                ),
            ],
            parameters=parameters,
            tables=tables,
        )
    index, base = draw_integer(rng, 0, 2), slope * x + intercept
    values["level"] = levels[index]
    dummy_terms = "".join(
        [f"{format_term(offsets[level])} × {1 if level == index else 0}" for level in [1, 2]]
    )
    dummy_step = (
        reference_step
        if index == 0
        else translate("For “{level}”, its own dummy variable is 1 and the other is 0.", values)
    )
    return build_number_question(
        context,
        translate(
            "What does the model predict for x = {x}, when the {category} is “{level}”?", values
        ),
        base + offsets[index],
        [
            *[(base + offsets[level], dummy_step) for level in range(3) if level != index],
            (
                base + offsets[1] + offsets[2],
                translate("You added both coefficients. A row is in only one category."),
            ),
            (
                slope * x + offsets[index],
                translate("You left the intercept out of the prediction."),
            ),
        ],
        solution=[
            dummy_step,
            f"ŷ = {format_number(intercept)}{format_term(slope)} × {format_number(x)}{dummy_terms}"
            f"{format_result(base + offsets[index])}",
        ],
        parameters={**parameters, "x": [x], "level": index},
        tables=tables,
    )
