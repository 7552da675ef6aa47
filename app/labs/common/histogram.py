"""Histogram binning and bar marks."""

import math

from regression_lab.app.labs.common.types import BinCounts
from regression_lab.app.stats.linear_algebra import create_vector
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.plot_types import Mark


def count_bins(values: Vector, edge: float, width: float) -> BinCounts:
    """Count `values` in bins of `width`. Bin 0 starts at `edge`."""
    counts: dict[int, int] = {}
    for value in values:
        bin_index = math.floor((value - edge) / width)
        counts[bin_index] = counts.get(bin_index, 0) + 1
    bins = sorted(counts.keys())
    return {"bins": bins, "heights": [counts[bin_index] for bin_index in bins]}


def build_histogram(bin_counts: BinCounts, edge: float, width: float, gap: float = 1) -> Mark:
    """Return the mark for a `boxes` layer. `gap` is in pixels."""
    bins = bin_counts["bins"]
    return {
        "x0": [edge + bin_index * width for bin_index in bins],
        "y0": create_vector(len(bins), 0),
        "x1": [edge + (bin_index + 1) * width for bin_index in bins],
        "y1": bin_counts["heights"],
        "y": bin_counts["heights"],
        "gap": create_vector(len(bins), gap),
    }
