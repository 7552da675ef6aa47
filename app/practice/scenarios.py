"""The everyday settings of the questions, and samples drawn from them."""

from regression_lab.app.practice.sampling import (
    compute_sum,
    draw_integer,
    draw_item,
    draw_noise,
    is_rounded,
    round_to,
    shuffle_items,
)
from regression_lab.app.practice.types import Sample, Scenario
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate, translate_in_context


def list_scenarios() -> list[Scenario]:
    return [
        {
            "name": "exam",
            "introduction": translate(
                "A teacher recorded how long each student studied, and the student’s exam mark."
            ),
            "x_name": translate("study time"),
            "y_name": translate("exam mark"),
            "x_title": translate("Study time (hours)"),
            "y_title": translate("Exam mark"),
            "x_unit": translate_in_context("after 1", "hour"),
            "y_unit": translate_in_context("after a number", "marks"),
            "columns": ["hours", "mark", "sleep", "absences"],
            "x_low": 1,
            "x_high": 12,
            "slopes": [2, 2.5, 3, 3.5, 4],
            "intercepts": [22, 38],
            "noise": 9,
        },
        {
            "name": "taxi",
            "introduction": translate(
                "A taxi driver recorded the distance and the travel time of each trip."
            ),
            "x_name": translate("distance"),
            "y_name": translate("travel time"),
            "x_title": translate("Distance (km)"),
            "y_title": translate("Travel time (minutes)"),
            "x_unit": translate_in_context("after 1", "km"),
            "y_unit": translate_in_context("after a number", "minutes"),
            "columns": ["distance", "minutes", "signals", "lanes"],
            "x_low": 3,
            "x_high": 15,
            "slopes": [1.5, 2, 2.5, 3, 3.5],
            "intercepts": [7, 15],
            "noise": 7,
        },
        {
            "name": "phones",
            "introduction": translate("A shop recorded the age and the price of each used phone."),
            "x_name": translate("age"),
            "y_name": translate("price"),
            "x_title": translate("Age (months)"),
            "y_title": translate("Price (dollars)"),
            "x_unit": translate_in_context("after 1", "month"),
            "y_unit": translate_in_context("after a number", "dollars"),
            "columns": ["age", "price", "battery", "scratches"],
            "x_low": 4,
            "x_high": 18,
            "slopes": [-2, -2.5, -3, -3.5, -4],
            "intercepts": [110, 150],
            "noise": 10,
        },
        {
            "name": "juice",
            "introduction": translate(
                "A juice seller recorded the temperature and the amount of juice sold on each day."
            ),
            "x_name": translate("temperature"),
            "y_name": translate("amount sold"),
            "x_title": translate("Temperature (°C)"),
            "y_title": translate("Juice sold (litres)"),
            "x_unit": "°C",
            "y_unit": translate_in_context("after a number", "litres"),
            "columns": ["temp", "litres", "sunshine", "wind"],
            "x_low": 22,
            "x_high": 34,
            "slopes": [2, 2.5, 3, 3.5],
            "intercepts": [-25, -10],
            "noise": 8,
        },
        {
            "name": "rice",
            "introduction": translate(
                "A farmer recorded the amount of fertiliser and the rice harvest of each field."
            ),
            "x_name": translate("amount of fertiliser"),
            "y_name": translate("harvest"),
            "x_title": translate("Fertiliser (kg)"),
            "y_title": translate("Harvest (kg)"),
            "x_unit": translate_in_context("after 1", "kg"),
            "y_unit": translate_in_context("after a number", "kg"),
            "columns": ["fertiliser", "harvest", "water", "weeds"],
            "x_low": 1,
            "x_high": 12,
            "slopes": [2.5, 3, 3.5, 4, 4.5, 5],
            "intercepts": [45, 80],
            "noise": 10,
        },
        {
            "name": "tea",
            "introduction": translate(
                "A café recorded the waiting time and the temperature of each cup of tea."
            ),
            "x_name": translate("waiting time"),
            "y_name": translate("temperature"),
            "x_title": translate("Waiting time (minutes)"),
            "y_title": translate("Temperature (°C)"),
            "x_unit": translate_in_context("after 1", "minute"),
            "y_unit": "°C",
            "columns": ["wait", "temp", "volume", "milk"],
            "x_low": 1,
            "x_high": 13,
            "slopes": [-1.5, -2, -2.5, -3],
            "intercepts": [80, 92],
            "noise": 6,
        },
    ]


def draw_scenario(rng: RandomState) -> Scenario:
    return draw_item(rng, list_scenarios())


def draw_line(rng: RandomState) -> Sample:
    """Return a scenario and a plausible line, with no points."""
    scenario = draw_scenario(rng)
    slope = draw_item(rng, scenario["slopes"])
    intercept = draw_integer(rng, scenario["intercepts"][0], scenario["intercepts"][1])
    return {"scenario": scenario, "slope": slope, "intercept": intercept, "x": [], "y": []}


def draw_sample(rng: RandomState, count: int) -> Sample:
    """Return a scenario, a plausible line, and `count` (at most 12) integer points around it."""
    return draw_points(rng, draw_line(rng), count)


def draw_points(rng: RandomState, line: Sample, count: int) -> Sample:
    """Return a copy of `line` with `count` new integer points around it."""
    sample: Sample = {**line, "x": draw_x_values(rng, line["scenario"], count)}
    sample["y"] = draw_y_values(rng, sample, 0)
    return sample


def draw_x_values(rng: RandomState, scenario: Scenario, count: int) -> list[float]:
    candidates: list[float] = [x for x in range(scenario["x_low"], scenario["x_high"] + 1)]
    return sorted(shuffle_items(rng, candidates)[:count])


def draw_y_values(rng: RandomState, sample: Sample, decimals: int) -> list[float]:
    noise = sample["scenario"]["noise"]
    return [round_to(y + draw_noise(rng, noise), decimals) for y in compute_predictions(sample)]


def draw_sample_with_integer_means(rng: RandomState, count: int) -> Sample:
    """Return a sample whose deviations from the means are integers, for working by hand."""
    sample = draw_line(rng)
    while len(sample["x"]) == 0 or compute_sum(sample["x"]) % count != 0:
        sample["x"] = draw_x_values(rng, sample["scenario"], count)
    sample["y"] = draw_y_values_with_integer_mean(rng, sample)
    return sample


def draw_y_values_with_integer_mean(rng: RandomState, sample: Sample) -> list[float]:
    ys = draw_y_values(rng, sample, 0)
    while compute_sum(ys) % len(ys) != 0:
        ys[draw_integer(rng, 0, len(ys) - 1)] += 1
    return ys


def draw_fitted_sample(rng: RandomState, count: int) -> Sample:
    """Return a sample whose line is its least-squares line, which is exact to one decimal."""
    sample = draw_sample_with_integer_means(rng, count)
    while True:
        fit = fit_line(sample["x"], sample["y"])
        slope = fit["sxy"] / fit["sxx"]
        intercept = round_to(fit["mean_y"] - slope * fit["mean_x"], 1)
        if is_rounded(slope, 1) and 0.7 < slope / sample["slope"] < 1.3 and abs(intercept) > 2:
            return {**sample, "slope": round_to(slope, 1), "intercept": intercept}
        sample["y"] = draw_y_values_with_integer_mean(rng, sample)


def draw_cloud(rng: RandomState, count: int, strength: float) -> Sample:
    """Return evenly spread points, to one decimal, whose usual slope is scaled by `strength`."""
    sample = draw_line(rng)
    scenario = sample["scenario"]
    low, span = scenario["x_low"], scenario["x_high"] - scenario["x_low"]
    sample["intercept"] += (1 - strength) * sample["slope"] * (low + span / 2)
    sample["slope"] *= strength
    sample["x"] = [
        round_to(low + span * (index + 0.5 + draw_noise(rng, 0.5)) / count, 1)
        for index in range(count)
    ]
    sample["y"] = draw_y_values(rng, sample, 1)
    return sample


def compute_predictions(sample: Sample) -> list[float]:
    return [sample["slope"] * x + sample["intercept"] for x in sample["x"]]


def compute_residuals(sample: Sample) -> list[float]:
    return [y - predicted for y, predicted in zip(sample["y"], compute_predictions(sample))]
