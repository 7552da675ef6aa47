"""Summary statistics of simulated slopes."""

import math

from regression_lab.app.stats.least_squares import centre_values
from regression_lab.app.stats.line import compute_mean
from regression_lab.app.stats.linear_algebra import compute_dot_product
from regression_lab.app.stats.types import Vector

BINS_PER_SD = 3  # histogram bins per standard deviation


def compute_proportion(count: int, total: int) -> float | None:
    return count / total if total > 0 else None


def compute_sample_sd(values: Vector) -> float | None:
    """Return `np.std(values, ddof=1)`, or None for fewer than two values."""
    if len(values) < 2:
        return None
    offsets = centre_values(values, compute_mean(values))
    return math.sqrt(compute_dot_product(offsets, offsets) / (len(values) - 1))


def compute_quantile(sorted_values: Vector, probability: float) -> float:
    """Return `np.quantile(sorted_values, probability)`. `probability` must be below 1."""
    position = probability * (len(sorted_values) - 1)
    index = math.floor(position)
    return sorted_values[index] + (position - index) * (
        sorted_values[index + 1] - sorted_values[index]
    )
