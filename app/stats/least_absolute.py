"""Least absolute deviations: the line with the lowest mean absolute error.

Such a line passes through two of the points. Through a fixed pivot point, the best slope is a
weighted median of the slopes to the others. The solver changes pivot until the error stops falling.

Near the solution, a distant point contributes only the sign of its residual. So a large dataset is
first solved on a band of points around the line, and that result is then verified on all points.
"""

from regression_lab.app.stats.line import compute_mean, create_line_through, evaluate_line_at_all
from regression_lab.app.stats.types import Band, Line, Vector

MAX_ITERATIONS = 100  # a few suffice; the limit guards against cycling on rounding noise
BAND_SAMPLE_SIZE = 2000  # residuals sampled to locate the band
BAND_FRACTION = 0.08  # wide enough to cover the sampling error


def compute_weighted_median(values: Vector, weights: Vector, extra_weight: float) -> float:
    """Return the median by quickselect (sorting is too slow). `extra_weight` lies at +∞."""
    target_weight = (sum(weights) + extra_weight) / 2
    while True:
        pivot = values[len(values) // 2]
        weight_below = weight_equal = 0.0
        for index in range(len(values)):
            if values[index] < pivot:
                weight_below += weights[index]
            elif values[index] == pivot:
                weight_equal += weights[index]
        go_left = weight_below >= target_weight
        if not go_left:
            target_weight -= weight_below + weight_equal
        remaining_values: Vector = []
        remaining_weights: Vector = []
        for index in range(len(values)):
            if values[index] < pivot if go_left else values[index] > pivot:
                remaining_values.append(values[index])
                remaining_weights.append(weights[index])
        if len(remaining_values) == 0 or (not go_left and target_weight <= 0):
            return pivot
        values, weights = remaining_values, remaining_weights


def build_full_band(xs: Vector, ys: Vector) -> Band:
    return {"xs": xs, "ys": ys, "centre": 0, "sign_sum": 0, "moment": 0}


def build_band_around(xs: Vector, ys: Vector, line: Line) -> Band:
    """Return the band of points whose residuals from `line` are near the median."""
    centre, slope, stride = xs[0], line["slope"], len(xs) // BAND_SAMPLE_SIZE
    sample = sorted([y - slope * (x - centre) for x, y in zip(xs[::stride], ys[::stride])])
    tail_count = int(len(sample) * (1 - BAND_FRACTION) / 2)
    low, high = sample[tail_count], sample[len(sample) - 1 - tail_count]
    band_xs: Vector = []
    band_ys: Vector = []
    sign_sum = moment = 0.0
    for x, y in zip(xs, ys):
        offset = x - centre
        level = y - slope * offset
        if level > high:
            sign_sum += 1
            moment += offset
        elif level < low:
            sign_sum -= 1
            moment -= offset
        else:
            band_xs.append(x)
            band_ys.append(y)
    return {"xs": band_xs, "ys": band_ys, "centre": centre, "sign_sum": sign_sum, "moment": moment}


def compute_moment(band: Band, x: float) -> float:
    return band["moment"] - band["sign_sum"] * (x - band["centre"])


def fit_through_pivot(band: Band, pivot_index: int) -> Line:
    slopes: Vector = []
    distances: Vector = []
    x0, y0 = band["xs"][pivot_index], band["ys"][pivot_index]
    for x, y in zip(band["xs"], band["ys"]):
        dx = x - x0
        if dx != 0:
            slopes.append((y - y0) / dx)
            distances.append(abs(dx))
    return create_line_through(
        x0, y0, compute_weighted_median(slopes, distances, compute_moment(band, x0))
    )


def find_best_pivot(band: Band, line: Line) -> tuple[int, float]:
    """Return (index, gain): the best point to rotate `line` about, and the error's rate of decrease.

    Points off the line contribute by their sign; points on it add cost. A gain of 0 is a tie.
    """
    xs, ys, x0, size = band["xs"], band["ys"], line["x0"], abs(line["y0"])
    sign_sum, moment, total_distance = band["sign_sum"], compute_moment(band, x0), 0.0
    rows_on_line: list[int] = []
    fitted = evaluate_line_at_all(line, xs)
    for index in range(len(xs)):
        offset = xs[index] - x0
        error = ys[index] - fitted[index]
        total_distance += abs(offset)
        if abs(error) <= 1e-12 * (abs(ys[index]) + size):
            rows_on_line.append(index)
        elif error > 0:
            sign_sum += 1
            moment += offset
        else:
            sign_sum -= 1
            moment -= offset
    rows_on_line = sorted(rows_on_line, key=lambda row: xs[row])
    offsets = [xs[row] - x0 for row in rows_on_line]
    total, prefix_sum = sum(offsets), 0.0
    best = (rows_on_line[0], -1.0)
    for rank, offset in enumerate(offsets):
        on_line_cost = offset * (2 * rank - len(offsets)) + total - 2 * prefix_sum
        gain = (abs(moment - sign_sum * offset) - on_line_cost) / total_distance
        if gain > best[1]:
            best = (rows_on_line[rank], gain)
        prefix_sum += offset
    return best


def compute_initial_line(band: Band, initial_line: Line) -> Line:
    absolute_errors = [
        abs(y - fitted)
        for y, fitted in zip(band["ys"], evaluate_line_at_all(initial_line, band["xs"]))
    ]
    return fit_through_pivot(band, absolute_errors.index(min(absolute_errors)))


def solve_from_line(band: Band, line: Line) -> Line:
    """Iterate to the optimum from `line`, which must pass through a point of `band`."""
    for _ in range(MAX_ITERATIONS):
        pivot_index, gain = find_best_pivot(band, line)
        if gain <= 1e-12:
            break
        line = fit_through_pivot(band, pivot_index)
    return line


def can_contain_optimum(band: Band) -> bool:
    """Return False if the points outside `band` are too unbalanced for it to hold the optimum."""
    middle = compute_mean(band["xs"])
    total_distance = sum([abs(x - middle) for x in band["xs"]])
    return (
        2 * abs(band["sign_sum"]) < len(band["xs"])
        and 2 * abs(compute_moment(band, middle)) < total_distance
    )


def fit_least_absolute_line(xs: Vector, ys: Vector, initial_line: Line) -> Line:
    """Fit `xs`, which needs two distinct values. A closer `initial_line` saves iterations."""
    full_band = build_full_band(xs, ys)
    if len(xs) > 2 * BAND_SAMPLE_SIZE:
        band = build_band_around(xs, ys, initial_line)
        if can_contain_optimum(band):
            return solve_from_line(
                full_band, solve_from_line(band, compute_initial_line(band, initial_line))
            )
    return solve_from_line(full_band, compute_initial_line(full_band, initial_line))


def has_ties(xs: Vector, ys: Vector, line: Line) -> bool:
    """Return whether other lines have the same minimum error. A solver may return any of them."""
    return find_best_pivot(build_full_band(xs, ys), line)[1] > -1e-12
