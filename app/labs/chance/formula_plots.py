"""Plots of the formula view: confidence and prediction bands, and the t distribution."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.chance.animation import draw_histogram, draw_observed_value, draw_tails
from regression_lab.app.labs.chance.formula import compute_band
from regression_lab.app.labs.chance.resampling import compute_shuffle_sd, generate_slopes
from regression_lab.app.labs.chance.summaries import BINS_PER_SD
from regression_lab.app.labs.chance.table_plots import build_table_plot
from regression_lab.app.labs.chance.types import Facts, State
from regression_lab.app.labs.common.drawing import get_dataset_sums
from regression_lab.app.labs.common.histogram import count_bins
from regression_lab.app.stats.distributions import compute_t_density
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.axes import (
    build_axis,
    clamp,
    compute_key_step,
    interpolate_axis,
    widen_axis,
)
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    build_handle,
    build_plot,
    build_points,
    build_segment,
    copy_plot,
)
from regression_lab.widgets.plot_types import Mark, PlotScene

BAND_SEGMENT_COUNT = 40  # per edge


def draw_band(view: PlotScene, name: str, xs: Vector, lows: Vector, highs: Vector) -> None:
    outline_xs, outline_ys = [*xs, *xs[::-1]], [*highs, *lows[::-1]]
    view["marks"][name] = {"xs": [outline_xs], "ys": [outline_ys]}
    view["marks"][name + "-edge"] = build_points(outline_xs, outline_ys)


def build_bands_base_plot(state: State) -> PlotScene:
    view = build_table_plot(state, "", "")
    centre_band = compute_band(state, get_dataset_sums(state)["mean_x"])
    if centre_band is None:
        return view
    view["y"] = widen_axis(view["y"], [centre_band["new_low"], centre_band["new_high"]])
    # Extend one segment past each end of the x axis, so that the outline closes outside the plot.
    xs = [
        interpolate_axis(view["x"], index / BAND_SEGMENT_COUNT)
        for index in range(-1, BAND_SEGMENT_COUNT + 2)
    ]
    bands = [compute_band(state, x) or centre_band for x in xs]
    draw_band(
        view, "new", xs, [band["new_low"] for band in bands], [band["new_high"] for band in bands]
    )
    draw_band(
        view,
        "mean",
        xs,
        [band["mean_low"] for band in bands],
        [band["mean_high"] for band in bands],
    )
    return view


def build_bands_plot(state: State, facts: Facts, description: str) -> PlotScene:
    view = copy_plot(memoize(state, "bands", [], lambda: build_bands_base_plot(state)), description)
    band, x = facts["band"], state["settings"]["ask"]
    if band is not None:
        view["marks"]["new-here"] = build_segment(x, band["new_low"], x, band["new_high"])
        view["marks"]["mean-here"] = build_segment(x, band["mean_low"], x, band["mean_high"])
        text, step = translate("Where to predict"), compute_key_step(view["x"])
        view["handles"] = [
            build_handle("ask", text, "yours", x=x, y=band["value"], step_x=step, is_data=False)
        ]
    return view


def compute_shuffled_t_values(state: State, count: int) -> Vector:
    """Derive t from each shuffle's slope, via r: shuffling preserves the variances of x and y."""
    n = get_dataset_sums(state)["n"]
    max_slope = compute_shuffle_sd(state) * math.sqrt(n - 1)
    rs = [slope / max_slope for slope in generate_slopes(state, "shuffle", count)]
    return [r * math.sqrt((n - 2) / max(1 - r * r, 1e-12)) for r in rs]


def build_t_curve(t_limit: float, df: int) -> Mark:
    ts = [t_limit * step / 60 for step in range(-60, 61)]
    return build_points(ts, [compute_t_density(t, df) for t in ts])


def build_t_plot(state: State, facts: Facts, texts: dict[str, str], description: str) -> PlotScene:
    t, count, df = facts["t"], facts["count"], get_dataset_sums(state)["n"] - 2
    width, t_limit = 1 / BINS_PER_SD, clamp(1.25 * abs(t or 0), 4.5, 10)
    bin_counts = count_bins(compute_shuffled_t_values(state, count), 0, width)
    bin_counts["heights"] = [bin_count / count / width for bin_count in bin_counts["heights"]]
    y_axis = build_axis(0, 1.15 * max([0.45, *bin_counts["heights"]]), translate("density"))
    view = build_plot(
        build_axis(-t_limit, t_limit, translate("t = slope / standard error")), y_axis, description
    )
    draw_histogram(view, bin_counts, 0, width)
    if df > 0:
        view["marks"]["curve"] = build_t_curve(t_limit, df)
    if t is not None:
        draw_tails(view, t)
        draw_observed_value(view, t, texts["t"])
        view["marks"]["best-beyond"] = (
            build_points([t], [y_axis["high"] / 2]) if abs(t) > t_limit else build_points([], [])
        )
    return view
