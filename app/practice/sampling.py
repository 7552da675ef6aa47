"""Random draws for questions.

They use only exactly rounded arithmetic, so CPython and every browser draw the same numbers.
"""

import math

from regression_lab.app.stats.random_state import (
    compute_bit_mask,
    create_random_state,
    draw_bounded_integer,
    draw_permutation,
)
from regression_lab.app.stats.types import RandomState

SEED_COUNT = 4294967296


def create_skill_rng(skill_name: str, seed: int) -> RandomState:
    """Offset `seed` by a hash of `skill_name`, so that two skills never share their numbers."""
    offset = 0
    for index in range(len(skill_name)):
        offset = (offset * 131 + ord(skill_name[index])) % SEED_COUNT
    return create_random_state((offset + seed) % SEED_COUNT)


def draw_integer(rng: RandomState, low: int, high: int) -> int:
    """Return an integer from `low` to `high`, inclusive."""
    return low + draw_bounded_integer(rng, high - low, compute_bit_mask(high - low))


def draw_item[T](rng: RandomState, items: list[T]) -> T:
    return items[draw_integer(rng, 0, len(items) - 1)]


def draw_boolean(rng: RandomState) -> bool:
    return draw_integer(rng, 0, 1) == 1


def shuffle_items[T](rng: RandomState, items: list[T]) -> list[T]:
    """Return a shuffled copy of `items`."""
    return [items[index] for index in draw_permutation(rng, len(items))]


def draw_noise(rng: RandomState, limit: float) -> float:
    """Return a value from -`limit` to `limit`, with a triangular distribution."""
    return limit * (draw_integer(rng, 0, 1000) - draw_integer(rng, 0, 1000)) / 1000


def round_to(value: float, decimals: int) -> float:
    """Round half away from zero, as a student does, ignoring floating-point error."""
    scale = float(f"1e{decimals}")
    magnitude = math.floor(abs(value) * scale + 0.5000001) / scale
    return 0 - magnitude if value < 0 else magnitude


def is_rounded(value: float, decimals: int) -> bool:
    return abs(round_to(value, decimals) - value) < 1e-9


def compute_sum(values: list[float]) -> float:
    """Add in order. CPython's `sum` is compensated, so its last digit can differ from a browser's."""
    total = 0.0
    for value in values:
        total += value
    return total
