"""Permutations and bootstrap resamples of the teaching dataset."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.chance.summaries import (
    compute_proportion,
    compute_quantile,
    compute_sample_sd,
)
from regression_lab.app.labs.chance.types import (
    BootstrapFacts,
    DrawStream,
    ResamplingMethod,
    ShuffleFacts,
    State,
)
from regression_lab.app.labs.common.drawing import get_dataset_sums
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.random_state import (
    create_random_state,
    draw_bootstrap_rows,
    draw_permutation,
)
from regression_lab.app.stats.sampling import select_by_index
from regression_lab.app.stats.types import Vector

MIN_DRAWS_FOR_INTERVAL = 40  # with fewer, a 2.5% tail holds less than one draw


def create_draw_stream(seed: int) -> DrawStream:
    return {"random": create_random_state(seed), "lines": [], "rows": []}


def get_draw_stream(state: State, method: ResamplingMethod) -> DrawStream:
    seed = state["settings"]["seed"]
    return memoize(state, method, [seed], lambda: create_draw_stream(seed))


def generate_draws(state: State, method: ResamplingMethod, count: int) -> DrawStream:
    """Return the stream with exactly `count` draws. It restarts only if `count` has decreased."""
    stream, dataset = get_draw_stream(state, method), state["data"]["course"]
    if len(stream["lines"]) > count:
        stream.update(create_draw_stream(state["settings"]["seed"]))
    xs, ys = dataset["xs"], dataset["ys"]
    for _ in range(count - len(stream["lines"])):
        if method == "shuffle":
            stream["rows"] = draw_permutation(stream["random"], len(xs))
            fit = fit_line(xs, select_by_index(ys, stream["rows"]))
        else:
            stream["rows"] = draw_bootstrap_rows(stream["random"], len(xs))
            fit = fit_line(select_by_index(xs, stream["rows"]), select_by_index(ys, stream["rows"]))
        stream["lines"].append(fit["line"])
    return stream


def generate_slopes(state: State, method: ResamplingMethod, count: int) -> Vector:
    lines = generate_draws(state, method, count)["lines"] if count > 0 else []
    return [line["slope"] for line in lines if line is not None]


def compute_table_slope(state: State) -> float:
    return get_dataset_sums(state)["sxy"] / get_dataset_sums(state)["sxx"]


def compute_shuffle_sd(state: State) -> float:
    """Return the standard deviation of the slopes over all permutations."""
    fit = get_dataset_sums(state)
    return math.sqrt(fit["syy"] / (fit["n"] - 1)) / math.sqrt(fit["sxx"])


def compute_steepness_threshold(state: State) -> float:
    """Return |observed slope| minus a tolerance, so that ties count despite rounding error."""
    return abs(compute_table_slope(state)) - 1e-9 * compute_shuffle_sd(state)


def filter_steep_slopes(state: State, slopes: Vector) -> Vector:
    threshold = compute_steepness_threshold(state)
    return [slope for slope in slopes if abs(slope) >= threshold]


def compute_shuffle_facts(state: State, count: int) -> ShuffleFacts:
    def compute_summary() -> ShuffleFacts:
        steep_count = len(filter_steep_slopes(state, generate_slopes(state, "shuffle", count)))
        return {"as_steep": steep_count, "steep_share": compute_proportion(steep_count, count)}

    return memoize(state, "shuffle facts", [state["settings"]["seed"], count], compute_summary)


def compute_bootstrap_facts(state: State, count: int) -> BootstrapFacts:
    def compute_summary() -> BootstrapFacts:
        slopes = sorted(generate_slopes(state, "bootstrap", count))
        has_interval = len(slopes) >= MIN_DRAWS_FOR_INTERVAL
        return {
            "bootstrap_se": compute_sample_sd(slopes),
            "bootstrap_low": compute_quantile(slopes, 0.025) if has_interval else None,
            "bootstrap_high": compute_quantile(slopes, 0.975) if has_interval else None,
            "lineless": count - len(slopes),
        }

    return memoize(state, "bootstrap facts", [state["settings"]["seed"], count], compute_summary)
