"""Samples from a population whose true line is known.

A sample is the true line plus `noise` times standard normal deviates, and a fit is linear in y.
So each sample's deviates are fitted once, and changing `true_slope` or `noise` needs no refit.
"""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.chance.summaries import (
    BINS_PER_SD,
    compute_proportion,
    compute_sample_sd,
)
from regression_lab.app.labs.chance.types import (
    NormalStream,
    PopulationFacts,
    SampleFits,
    SampleSummary,
    State,
)
from regression_lab.app.labs.common.histogram import count_bins
from regression_lab.app.stats.distributions import compute_t_critical
from regression_lab.app.stats.line import compute_mean, create_line_through, fit_line
from regression_lab.app.stats.random_state import create_random_state, draw_normal
from regression_lab.app.stats.types import Line, Vector

X_RANGE = 10  # x is in [0, X_RANGE]
PIVOT_X, PIVOT_Y = 5, 50  # the true line always passes through this point


def get_sample_xs(state: State) -> Vector:
    """Return evenly spaced x values, which all samples share."""
    size = state["settings"]["size"]
    return memoize(
        state, "xs", [size], lambda: [(index + 0.5) * X_RANGE / size for index in range(size)]
    )


def compute_unit_standard_error(state: State) -> float:
    """Return the slope's true standard error for a noise of 1: 1 / √Σ(x − mean x)²."""
    size = state["settings"]["size"]
    return math.sqrt(12 * size / (size * size - 1)) / X_RANGE


def get_critical_t(state: State) -> float:
    size = state["settings"]["size"]
    return memoize(state, "critical t", [size], lambda: compute_t_critical(size - 2))


def generate_normals(state: State, min_count: int) -> Vector:
    """Return at least `min_count` deviates. All sample sizes share one cached stream per seed."""
    seed = state["settings"]["seed"]

    def create_stream() -> NormalStream:
        return {"random": create_random_state(seed), "values": []}

    stream = memoize(state, "normals", [seed], create_stream)
    rng, values = stream["random"], stream["values"]
    for _ in range(min_count - len(values)):
        values.append(draw_normal(rng))
    return values


def create_empty_samples() -> SampleFits:
    return {"slopes": [], "heights": [], "errors": []}


def generate_samples(state: State, count: int) -> SampleFits:
    """Return the fits of at least `count` samples, extending the cache as needed."""
    seed, size = state["settings"]["seed"], state["settings"]["size"]
    samples = memoize(state, "samples", [seed, size], create_empty_samples)
    xs, values = get_sample_xs(state), generate_normals(state, count * size)
    for draw in range(len(samples["slopes"]), count):
        fit = fit_line(xs, values[draw * size : (draw + 1) * size])
        slope = fit["sxy"] / fit["sxx"]
        residual_sum_of_squares = max(0, fit["syy"] - slope * fit["sxy"])
        samples["slopes"].append(slope)
        samples["heights"].append(fit["mean_y"])
        samples["errors"].append(math.sqrt(residual_sum_of_squares / (size - 2) / fit["sxx"]))
    return samples


def count_intervals_excluding_zero(state: State, count: int, shift: float) -> int:
    """Count the first `count` intervals that exclude 0, after adding `shift` to each slope."""
    samples, critical_t, total = generate_samples(state, count), get_critical_t(state), 0
    slopes, errors = samples["slopes"], samples["errors"]
    for draw in range(count):
        if abs(shift + slopes[draw]) > critical_t * errors[draw]:
            total += 1
    return total


def summarise_samples(state: State, count: int) -> SampleSummary:
    def compute_summary() -> SampleSummary:
        slopes = generate_samples(state, count)["slopes"][:count]
        return {
            "mean": compute_mean(slopes) if count > 0 else 0,
            "spread": compute_sample_sd(slopes),
            "misses": count_intervals_excluding_zero(state, count, 0),
            "bin_counts": count_bins(slopes, 0, compute_unit_standard_error(state) / BINS_PER_SD),
        }

    settings = state["settings"]
    return memoize(
        state, "sample summary", [settings["seed"], settings["size"], count], compute_summary
    )


def compute_true_line(state: State) -> Line:
    return create_line_through(PIVOT_X, PIVOT_Y, state["settings"]["true_slope"])


def compute_sample_lines(state: State, first: int, count: int) -> list[Line]:
    """Return the fitted lines of the draws in `range(first, count)`."""
    samples, noise = generate_samples(state, count), state["settings"]["noise"]
    return [
        create_line_through(
            PIVOT_X,
            PIVOT_Y + noise * samples["heights"][draw],
            state["settings"]["true_slope"] + noise * samples["slopes"][draw],
        )
        for draw in range(first, count)
    ]


def compute_population_facts(state: State, count: int) -> PopulationFacts:
    slope, noise = state["settings"]["true_slope"], state["settings"]["noise"]
    summary = summarise_samples(state, count)
    detected = count_intervals_excluding_zero(state, count, slope / noise)
    return {
        "mean_slope": slope + noise * summary["mean"] if count > 0 else None,
        "spread": None if summary["spread"] is None else noise * summary["spread"],
        "true_se": noise * compute_unit_standard_error(state),
        "misses": summary["misses"],
        "miss_share": compute_proportion(summary["misses"], count),
        "detected": detected,
        "detected_share": compute_proportion(detected, count),
    }
