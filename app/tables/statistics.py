"""Matches a row's values to statistics of other rows, and estimates how likely a coincidence is."""

import math

from regression_lab.app.stats.sampling import find_sorted_index
from regression_lab.app.tables.cells import compute_precision, get_cell
from regression_lab.app.tables.types import (
    Accumulator,
    Column,
    ColumnStatistics,
    Row,
    StatisticMatch,
    SummaryRowSearch,
)

type Aggregates = dict[str, float]  # a group's statistics, by name

# Data rows often equal these, because they are values of the column.
ORDER_STATISTICS = ["min", "max", "median", "lower quartile", "upper quartile"]
NO_VALUES: Accumulator = {"count": 0, "total": 0, "squares": 0, "low": 1e300, "high": -1e300}


def accumulate_values(values: list[float], centre: float, previous: Accumulator) -> Accumulator:
    """Return the totals of `previous` and `values` together."""
    return {
        "count": previous["count"] + len(values),
        "total": previous["total"] + sum([value - centre for value in values]),
        "squares": previous["squares"]
        + sum([(value - centre) * (value - centre) for value in values]),
        "low": min([previous["low"], *values]),
        "high": max([previous["high"], *values]),
    }


def list_values(values: list[float | None], indexes: list[int]) -> list[float]:
    return [value for value in [values[index] for index in indexes] if value is not None]


def compute_common_factor(values: list[float], precision: float) -> float:
    factor = 0
    for value in values:
        other = math.floor(min(abs(value) / precision, 1e15) + 0.5)
        while other > 0:
            factor, other = other, factor % other
    return precision * max(1, factor)


def compute_column_statistics(column: Column, rows: list[Row], body: list[int]) -> ColumnStatistics:
    """`body` holds the indexes of the rows that could be data. At least one must have a value."""
    values, position = list_values(column["values"], body), column["position"]
    ordered, last = sorted(values), len(values) - 1
    sample = [index for index in body[:60] if column["values"][index] is not None]
    cells = [get_cell(rows[index], position) for index in sample]
    precisions = sorted([compute_precision(cell, value) for cell, value in zip(cells, values)])
    precision = precisions[len(precisions) // 2] if len(precisions) > 0 else 1
    return {
        "position": position,
        "values": column["values"],
        "sorted_values": ordered,
        "centre": ordered[len(values) // 2],
        "spread": 2 * (ordered[3 * last // 4] - ordered[last // 4]) or ordered[-1] - ordered[0],
        "precision": precision,
        "granularity": compute_common_factor(values[:60], precision),
        "accumulator": accumulate_values(values, ordered[len(values) // 2], NO_VALUES),
    }


def compute_aggregates(accumulator: Accumulator, centre: float) -> Aggregates:
    count, total = accumulator["count"], accumulator["total"]
    if count < 2:
        return {}
    sum_of_squares = max(0, accumulator["squares"] - total * total / count)
    return {
        "sum": accumulator["total"] + count * centre,
        "mean": accumulator["total"] / count + centre,
        "deviation": math.sqrt(sum_of_squares / (count - 1)),
        "population deviation": math.sqrt(sum_of_squares / count),
        "variance": sum_of_squares / (count - 1),
        "population variance": sum_of_squares / count,
        "standard error": math.sqrt(sum_of_squares / (count - 1) / count),
        "min": accumulator["low"],
        "max": accumulator["high"],
        "range": accumulator["high"] - accumulator["low"],
        "count": count,
    }


def compute_quantile(sorted_values: list[float], removed: list[float], fraction: float) -> float:
    """Return a quantile of `sorted_values` without `removed`. Both lists are ascending."""
    position = fraction * (len(sorted_values) - len(removed) - 1)
    ends: list[float] = []
    for rank in [math.floor(position), math.ceil(position)]:
        for value in removed:
            rank += 1 if value <= sorted_values[rank] else 0
        ends.append(sorted_values[rank])
    return ends[0] + (position - math.floor(position)) * (ends[1] - ends[0])


def compute_aggregates_without(stats: ColumnStatistics, indexes: list[int]) -> Aggregates:
    """Return the column's aggregates without the rows `indexes`, without rescanning it."""
    removed, sorted_values = sorted(list_values(stats["values"], indexes)), stats["sorted_values"]
    if len(sorted_values) - len(removed) < 2:
        return {}
    whole, part = stats["accumulator"], accumulate_values(removed, stats["centre"], NO_VALUES)
    remaining_rows: Accumulator = {
        "count": whole["count"] - part["count"],
        "total": whole["total"] - part["total"],
        "squares": whole["squares"] - part["squares"],
        "low": compute_quantile(sorted_values, removed, 0),
        "high": compute_quantile(sorted_values, removed, 1),
    }
    aggregates = compute_aggregates(remaining_rows, stats["centre"])
    for name, fraction in zip(ORDER_STATISTICS[2:], [0.5, 0.25, 0.75]):
        aggregates[name] = compute_quantile(sorted_values, removed, fraction)
    return aggregates


def estimate_sum_rounding(stats: ColumnStatistics, count: float) -> float:
    """Estimate a sum's rounding error: a spreadsheet sums digits that it does not display."""
    return stats["precision"] * math.sqrt(count) / 2 if stats["precision"] < 1 else 0


def compute_match_probabilities(
    stats: ColumnStatistics, aggregates: Aggregates, value: float, cell: str
) -> dict[str, float]:
    """For each aggregate that `value` matches, return the probability that a data cell would."""
    precision = compute_precision(cell, value)
    probabilities: dict[str, float] = {}
    for name, aggregate in aggregates.items():
        tolerance = precision / 2 + 1e-9 * abs(aggregate)
        if name == "sum":
            tolerance += estimate_sum_rounding(stats, aggregates["count"])
        elif name not in ORDER_STATISTICS and stats["precision"] < 1:
            tolerance += stats["precision"] / 2 / aggregates["count"]
        if abs(value - aggregate) > tolerance:
            continue
        is_more_precise = precision < stats["precision"] / 2
        width = 2 * tolerance if is_more_precise else max(2 * tolerance, stats["granularity"])
        scale = min(stats["spread"], abs(value) if name == "sum" else aggregates["range"])
        probability = 1.0 if scale <= width else width / scale
        distance = abs(value - stats["centre"])
        if distance > stats["spread"] > 0 and name not in ORDER_STATISTICS:
            probability *= (stats["spread"] / distance) ** 2
        elif name == "sum" and aggregates["count"] > 2 and value > aggregates["max"] > 0:
            probability *= (aggregates["max"] / value) ** 2
        values = stats["sorted_values"]
        low, high = [find_sorted_index(values, value + sign * tolerance) for sign in [-1, 1]]
        tie_probability = 0 if name == "sum" else (high - low - 2) / len(values)
        probabilities[name] = max(probability, tie_probability)
    return probabilities


def is_proportional(first: Aggregates, second: Aggregates) -> bool:
    """Detect columns such as x and 2x, whose matches are not independent evidence."""
    ends = [first["min"] * second["max"], first["max"] * second["min"]]
    means = [first["mean"] * second["max"], first["max"] * second["mean"]]
    return all([abs(pair[0] - pair[1]) <= 1e-9 * abs(pair[0]) for pair in [ends, means]])


def find_best_match(
    search: SummaryRowSearch, groups: list[Aggregates], index: int
) -> StatisticMatch | None:
    """Return the best statistic that matches at least half of the row. One group per column."""
    matches: list[dict[str, float]] = []
    first: Aggregates | None = None
    is_typical = True
    for stats, aggregates in zip(search["columns"], groups):
        value, cell = stats["values"][index], get_cell(search["rows"][index], stats["position"])
        if value is not None and len(aggregates) > 0:
            probabilities = compute_match_probabilities(stats, aggregates, value, cell)
            is_coarse = compute_precision(cell, value) > stats["precision"] / 2
            is_in_range = aggregates["min"] <= value <= aggregates["max"]
            is_typical = is_typical and is_coarse and is_in_range
            is_redundant = first is not None and is_proportional(first, aggregates)
            matches.append({name: 1 for name in probabilities} if is_redundant else probabilities)
            first = first or aggregates
    candidates: list[StatisticMatch] = []
    for name in first or {}:
        factors = [probabilities[name] for probabilities in matches if name in probabilities]
        if name == "sum" and len(factors) > 0:  # a totals row averages what cannot be added
            factors += [item["mean"] for item in matches if "mean" in item and name not in item]
        if len(factors) > 0 and 2 * len(factors) >= len(matches):
            probability = 1.0 if name == "sum" or name == "mean" else 10.0
            for item in factors:
                probability *= item
            candidates.append(
                {
                    "statistic": name,
                    "probability": probability * 30 ** (len(matches) - len(factors)),
                    "is_complete": len(factors) == len(matches),
                    "is_typical": is_typical,
                }
            )
    candidates = [match for match in candidates if match["is_complete"]] or candidates
    return min(candidates, key=lambda match: match["probability"]) if len(candidates) > 0 else None
