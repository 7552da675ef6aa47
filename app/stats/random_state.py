"""A port of NumPy's `RandomState` that produces the same random stream.

It is a Mersenne Twister whose stream NumPy keeps fixed, and scikit-learn's `random_state` uses it.
So the page holds out the same rows, and draws the same samples, as a student's notebook.
"""

import math

from regression_lab.app.stats.types import RandomState, Vector

STATE_LENGTH = 624
WORD_MODULUS = 4294967296


def create_random_state(seed: int) -> RandomState:
    words: list[int] = [seed]
    for index in range(1, STATE_LENGTH):
        mixed = words[-1] ^ (words[-1] >> 30)
        # Multiplied in halves: the whole product would not fit a double.
        upper = ((mixed >> 16) * 1812433253) % 65536
        words.append((upper * 65536 + (mixed & 0xFFFF) * 1812433253 + index) % WORD_MODULUS)
    return {"words": words, "position": STATE_LENGTH, "cached_normal": None}


def advance_state(words: list[int]) -> None:
    for index in range(STATE_LENGTH):
        joined = (words[index] & 0x80000000) | (words[(index + 1) % STATE_LENGTH] & 0x7FFFFFFF)
        word = words[(index + 397) % STATE_LENGTH] ^ (joined >> 1)
        words[index] = word ^ 0x9908B0DF if (joined & 1) == 1 else word


def draw_uint32(rng: RandomState) -> int:
    if rng["position"] == STATE_LENGTH:
        advance_state(rng["words"])
        rng["position"] = 0
    word = rng["words"][rng["position"]]
    rng["position"] += 1
    word = word ^ (word >> 11)
    word = word ^ ((word << 7) & 0x9D2C5680)
    word = word ^ ((word << 15) & 0xEFC60000)
    return word ^ (word >> 18)


def compute_bit_mask(maximum: int) -> int:
    mask = 0
    while mask < maximum:
        mask = 2 * mask + 1
    return mask


def draw_bounded_integer(rng: RandomState, maximum: int, mask: int) -> int:
    value = draw_uint32(rng) & mask
    while value > maximum:
        value = draw_uint32(rng) & mask
    return value


def draw_permutation(rng: RandomState, n: int) -> list[int]:
    """`random.permutation(n)`"""
    rows = [row for row in range(n)]
    mask = compute_bit_mask(n - 1)
    for last in range(n - 1, 0, -1):
        if mask >> 1 >= last:
            mask = mask >> 1
        other = draw_bounded_integer(rng, last, mask)
        rows[last], rows[other] = rows[other], rows[last]
    return rows


def draw_bootstrap_rows(rng: RandomState, n: int) -> list[int]:
    """`random.randint(0, n, n)`, for n from 2"""
    mask = compute_bit_mask(n - 1)
    return [draw_bounded_integer(rng, n - 1, mask) for _ in range(n)]


def draw_double(rng: RandomState) -> float:
    upper = draw_uint32(rng) >> 5
    return (upper * 67108864 + (draw_uint32(rng) >> 6)) / 9007199254740992.0


def draw_uniform(rng: RandomState, low: float, high: float, count: int) -> Vector:
    """`random.uniform(low, high, count)`"""
    return [low + (high - low) * draw_double(rng) for _ in range(count)]


def draw_normal(rng: RandomState) -> float:
    """Draw by the polar method, which yields two values. The second is cached for the next call."""
    cached_normal = rng["cached_normal"]
    if cached_normal is not None:
        rng["cached_normal"] = None
        return cached_normal
    first = second = square = 0.0
    while square >= 1 or square == 0:
        first = 2 * draw_double(rng) - 1
        second = 2 * draw_double(rng) - 1
        square = first * first + second * second
    scale = math.sqrt(-2 * math.log(square) / square)
    rng["cached_normal"] = scale * first
    return scale * second


def draw_standard_normals(rng: RandomState, count: int) -> Vector:
    """`random.standard_normal(count)`"""
    return [draw_normal(rng) for _ in range(count)]
