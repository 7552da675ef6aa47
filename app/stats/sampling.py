"""Row selection: scikit-learn's test split, and the sample of rows to plot."""

import math
from collections.abc import Sequence
from typing import Any

from regression_lab.app.stats.random_state import create_random_state, draw_permutation
from regression_lab.app.stats.types import LineFit, Vector

NOTABLE_ROW_COUNT = 8  # for each criterion: residual and influence
GOLDEN_RATIO_CONJUGATE = 0.6180339887498949  # its multiples mod 1 form a low-discrepancy sequence


def shuffle_row_indexes(n: int, seed: int) -> list[int]:
    """Return the row order of `train_test_split` and `KFold` for `random_state=seed`."""
    return draw_permutation(create_random_state(seed), n)


def compute_test_count(n: int, test_size: float) -> int:
    """Return how many of the first shuffled rows scikit-learn holds out."""
    return math.ceil(test_size * n)


def find_largest_rows(values: Vector, count: int) -> list[int]:
    """Return the indexes of the `count` largest `values`, descending; on ties, earlier first."""
    rows: list[int] = []
    threshold = -math.inf  # the smallest selected value, once `count` are selected
    for row in range(len(values)):
        value = values[row]
        if value > threshold:
            index = len(rows)
            while index > 0 and value > values[rows[index - 1]]:
                index -= 1
            rows.insert(index, row)
            if len(rows) > count:
                rows.pop()
            if len(rows) == count:
                threshold = values[rows[-1]]
    return rows


def find_notable_rows(xs: Vector, ys: Vector, fit: LineFit) -> list[int]:
    """Return the rows of extreme x and y, then alternately of large residual and influence."""
    n = len(xs)
    line = fit["line"]
    slope = 0 if line is None else line["slope"]
    errors: Vector = []
    influences: Vector = []
    mean_x, mean_y, sxx = fit["mean_x"], fit["mean_y"], math.inf if line is None else fit["sxx"]
    for x, y in zip(xs, ys):
        dx = x - mean_x
        error = abs(y - mean_y - slope * dx)
        leverage = 1 / n + dx * dx / sxx
        errors.append(error)
        # Monotonic in Cook's distance.
        influences.append(error * math.sqrt(leverage) / max(1 - leverage, 1e-12))
    extremes = [
        values.index(extreme) for values in [xs, ys] for extreme in [max(values), min(values)]
    ]
    pairs = list(
        zip(
            find_largest_rows(errors, NOTABLE_ROW_COUNT),
            find_largest_rows(influences, NOTABLE_ROW_COUNT),
        )
    )
    return [*extremes, *[row for pair in pairs for row in pair]]


def limit_notable_rows(notable_rows: list[int], max_count: int) -> list[int]:
    """Truncate `notable_rows`, so that they do not dominate a sample of `max_count` rows."""
    return notable_rows[: 4 + 2 * math.ceil(max_count / 50)]


def sample_rows(n: int, max_count: int, required: list[int] | None = None) -> list[int]:
    """Return `required` plus evenly spread rows, up to `max_count`. Samples are nested."""
    if n <= max_count:
        return [row for row in range(n)]
    is_selected, count, iteration = [False] * n, 0, 0
    for row in required or []:
        count += 0 if is_selected[row] else 1
        is_selected[row] = True
    while count < max_count:
        row = math.floor((iteration * GOLDEN_RATIO_CONJUGATE) % 1 * n)
        count += 0 if is_selected[row] else 1
        is_selected[row] = True
        iteration += 1
    return [row for row in range(n) if is_selected[row]]


def select_by_index(values: list[Any], rows: list[int]) -> list[Any]:
    return [values[row] for row in rows]


def find_sorted_index(ordered: Sequence[float], value: float) -> int:
    """Return the leftmost insertion index of `value` in `ordered`, like `bisect_left`."""
    low, high = 0, len(ordered)
    while low < high:
        middle = (low + high) // 2
        if ordered[middle] < value:
            low = middle + 1
        else:
            high = middle
    return low
