"""Match a learning rate with its run of gradient descent."""

from regression_lab.app.practice.formatting import format_list, format_number
from regression_lab.app.practice.questions import build_matching_question
from regression_lab.app.practice.sampling import draw_integer, draw_item, round_to
from regression_lab.app.practice.scenarios import draw_scenario
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate

RATE_CHOICES = [[0.005, 0.01, 0.02], [0.06, 0.08, 0.1], [0.3, 0.35, 0.4], [1.05, 1.1, 1.2]]


def generate_question(rng: RandomState) -> Question | None:
    scenario = draw_scenario(rng)
    lowest_mse, excess = draw_integer(rng, 10, 40), draw_integer(rng, 200, 800)
    rates = [draw_item(rng, choices) for choices in RATE_CHOICES]
    sentence = translate(
        "Gradient descent ran four times on the standardised x, with the learning rates {rates}. "
        "The table gives the MSE after each step.",
        {"rates": format_list(rates)},
    )
    question = build_matching_question(
        rng,
        scenario["introduction"] + "\n" + sentence,
        [translate("Step"), "0", "1", "2", "3"],
        [compute_losses(lowest_mse, excess, rate) for rate in rates],
        [
            translate("Which run had the learning rate {rate}?", {"rate": format_number(rate)})
            for rate in rates
        ],
        [
            translate("This run’s MSE falls the most slowly, so its steps are the shortest."),
            translate("This run’s MSE falls steadily, but one run is faster and one is slower."),
            translate("This run’s MSE falls the fastest. Its steps are long, but not too long."),
            translate(
                "This run diverges. Its steps are so long that each one jumps past the minimum."
            ),
        ],
        [
            translate("Its learning rate is {rate}.", {"rate": format_number(rate)})
            for rate in rates
        ],
    )
    question["parameters"]["rates"] = rates
    return question


def compute_losses(lowest_mse: float, excess: float, rate: float) -> list[float]:
    """With a standardised feature, a step multiplies the MSE's `excess` by (1 − 2 × `rate`)²."""
    losses: list[float] = []
    for _ in range(4):
        losses.append(round_to(lowest_mse + excess, 0))
        excess *= (1 - 2 * rate) * (1 - 2 * rate)
    return losses
