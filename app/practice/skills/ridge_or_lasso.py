"""Tell least squares, ridge and lasso apart by their weights."""

import math

from regression_lab.app.practice.formatting import describe_extra_features, get_feature_names
from regression_lab.app.practice.questions import build_matching_question
from regression_lab.app.practice.sampling import draw_integer, round_to, shuffle_items
from regression_lab.app.practice.scenarios import draw_line
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_line(rng)
    minor_sizes = shuffle_items(
        rng, [draw_integer(rng, 9, 20) / 10, draw_integer(rng, 40, 65) / 10]
    )
    weights = [
        math.copysign(draw_integer(rng, 70, 130) / 10, sample["slope"]),
        minor_sizes[0],
        -minor_sizes[1],
    ]
    # With uncorrelated standardised features, ridge scales the weights and lasso soft-thresholds them.
    threshold = min(minor_sizes) + draw_integer(rng, 2, 12) / 10
    factors = [draw_integer(rng, 70, 85) / 100, draw_integer(rng, 20, 45) / 100]
    rows = [
        weights,
        *[[round_to(factor * weight, 2) for weight in weights] for factor in factors],
        [round_to(math.copysign(max(abs(weight) - threshold, 0), weight), 2) for weight in weights],
    ]
    sentence = translate(
        "The table gives the weights of four fits to the standardised features: least squares, "
        "lasso, and ridge with two alphas."
    )
    return build_matching_question(
        rng,
        describe_extra_features(sample["scenario"]) + "\n" + sentence,
        ["", *get_feature_names(sample["scenario"])],
        rows,
        [
            translate("Which fit is least squares?"),
            translate("Which fit is ridge with the smaller alpha?"),
            translate("Which fit is ridge with the larger alpha?"),
            translate("Which fit is lasso?"),
        ],
        [
            translate("This fit has the largest weights, so nothing has shrunk them."),
            translate("This fit shrinks every weight a little, and sets none to 0."),
            translate("This fit shrinks every weight a lot, but sets none to 0."),
            translate("This fit sets a weight to exactly 0, which drops that feature."),
        ],
        [
            translate("It is least squares."),
            translate("It is ridge with the smaller alpha."),
            translate("It is ridge with the larger alpha."),
            translate("It is lasso."),
        ],
    )
