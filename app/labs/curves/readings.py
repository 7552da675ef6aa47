"""Simulated temperatures over one day, and the student's moves of individual points.

All samples share the same hours and differ only in noise. That makes bias and variance exact,
and no seed can give badly distributed x values.
"""

import math
import re

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.curves.types import FixedDesign, PointMove, Readings, State
from regression_lab.app.stats.random_state import (
    create_random_state,
    draw_standard_normals,
    draw_uniform,
)
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.axes import clamp
from regression_lab.widgets.number_format import format_exact

MAX_HOUR, MAX_TEMPERATURE = 24, 30  # upper bounds of a moved point; the lower bounds are 0
HOUR_LIMITS, TEMPERATURE_LIMITS = [-0.5, MAX_HOUR + 0.5], [-1, MAX_TEMPERATURE + 1]  # of the plot
NOISE_SD = 2
MIN_SAMPLE_SIZE = 20  # each fold leaves 16 points for degree 12's 13 weights
MAX_SAMPLE_SIZE = 200
TEST_COUNT = 200
SEED_COUNT = 10000
DESIGN_SEED = 382528  # outside the sample seeds; its first 20 hours span the day, with gaps
MOVE_PATTERN = re.compile(r"([0-9]{1,3})_(-?[0-9]{1,6}(?:\.[0-9]+)?)_(-?[0-9]{1,6}(?:\.[0-9]+)?)")


def evaluate_true_curve(hours: Vector) -> Vector:
    """Return the noiseless temperatures: a cosine with its minimum at 04:00, not a polynomial."""
    return [15 - 7 * math.cos(math.pi * (hour - 4) / 12) for hour in hours]


def round_to_hundredths(value: float) -> float:
    """Round as NumPy's `round(2)` does."""
    return round(value * 100) / 100


def simulate_readings(hours: Vector, noise: Vector) -> Vector:
    return [
        round_to_hundredths(true_value + NOISE_SD * deviate)
        for true_value, deviate in zip(evaluate_true_curve(hours), noise)
    ]


def generate_design() -> FixedDesign:
    rng = create_random_state(DESIGN_SEED)
    hours = [round_to_hundredths(hour) for hour in draw_uniform(rng, 0, MAX_HOUR, MAX_SAMPLE_SIZE)]
    xs = [round_to_hundredths(hour) for hour in draw_uniform(rng, 0, MAX_HOUR, TEST_COUNT)]
    ys = simulate_readings(xs, draw_standard_normals(rng, TEST_COUNT))
    return {"hours": hours, "test": {"xs": xs, "ys": ys}}


def get_design(state: State) -> FixedDesign:
    return memoize(state, "design", [], generate_design)


def generate_temperatures(state: State, seed: int) -> Vector:
    """Return a reading for every hour of the design. A smaller sample is a prefix of these."""
    return simulate_readings(
        get_design(state)["hours"],
        draw_standard_normals(create_random_state(seed), MAX_SAMPLE_SIZE),
    )


def get_unmoved_sample(state: State) -> Readings:
    seed, count = state["settings"]["seed"], state["settings"]["count"]
    ys = memoize(state, "temperatures", [seed], lambda: generate_temperatures(state, seed))
    return {"xs": get_design(state)["hours"][:count], "ys": ys[:count]}


def create_move(row: int, x: float, y: float) -> PointMove:
    return {
        "row": row,
        "x": round_to_hundredths(clamp(x, 0, MAX_HOUR)),
        "y": round_to_hundredths(clamp(y, 0, MAX_TEMPERATURE)),
    }


def parse_moves(text: str) -> list[PointMove]:
    """Parse `text`, skipping invalid entries: `3_12.5_20,7_4_9` moves point 3 to (12.5, 20)."""
    moves: dict[int, PointMove] = {}
    for part in text.split(","):
        match = MOVE_PATTERN.fullmatch(part)
        if match is not None and 1 <= int(match[1]) <= MAX_SAMPLE_SIZE:
            moves[int(match[1])] = create_move(int(match[1]) - 1, float(match[2]), float(match[3]))
    return sorted(moves.values(), key=lambda move: move["row"])


def add_move(text: str, move: PointMove) -> str:
    moves = [*[entry for entry in parse_moves(text) if entry["row"] != move["row"]], move]
    return ",".join(
        [
            f"{entry['row'] + 1}_{format_exact(entry['x'])}_{format_exact(entry['y'])}"
            for entry in moves
        ]
    )


def get_moves(state: State) -> list[PointMove]:
    """Return the moves of rows below `count`. The others stay in the `moved` setting."""
    text, count = state["settings"]["moved"], state["settings"]["count"]
    moves = memoize(state, "moves", [text], lambda: parse_moves(text))
    return [move for move in moves if move["row"] < count]


def get_sample_key(state: State) -> list[int | str]:
    settings = state["settings"]
    return [settings["seed"], settings["count"], settings["moved"]]


def get_sample(state: State) -> Readings:
    def apply_moves() -> Readings:
        sample = get_unmoved_sample(state)
        for move in get_moves(state):
            sample["xs"][move["row"]] = move["x"]
            sample["ys"][move["row"]] = move["y"]
        return sample

    return memoize(state, "sample", get_sample_key(state), apply_moves)


def get_selected_row(state: State) -> int:
    return min(state["settings"]["point"], state["settings"]["count"]) - 1
