"""Plots of the samples' lines, slopes and confidence intervals."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.chance.animation import (
    MAX_PREVIOUS_LINES,
    build_count_axis,
    compute_expected_peak,
    compute_point_progress,
    draw_histogram,
    draw_latest_slope,
    draw_lines,
    is_animating,
)
from regression_lab.app.labs.chance.population import (
    X_RANGE,
    compute_sample_lines,
    compute_true_line,
    generate_normals,
    generate_samples,
    get_critical_t,
    get_sample_xs,
    summarise_samples,
)
from regression_lab.app.labs.chance.summaries import BINS_PER_SD
from regression_lab.app.labs.chance.types import Facts, State
from regression_lab.app.labs.common.drawing import append_segment, create_empty_segments, draw_line
from regression_lab.app.stats.line import evaluate_line
from regression_lab.widgets.axes import build_axis, build_axis_with_step
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import build_label, build_plot, build_points, build_segment
from regression_lab.widgets.plot_types import Axis, PlotScene

SLOPE_AXIS_LIMIT = 8
MIN_INTERVAL_ROWS, MAX_VISIBLE_INTERVALS = 10, 40
MIN_DRAWS_FOR_SPREAD = 20  # below this, the SD marker is not drawn


def build_population_axes(state: State) -> list[Axis]:
    """Return the x, y and slope axes. A custom dataset's titles would misdescribe simulated data."""
    dataset = state["data"]["course"]
    return [
        build_axis(0, X_RANGE, dataset["x_axis"]["title"] if dataset["built_in"] else "x"),
        build_axis(0, 100, dataset["y_axis"]["title"] if dataset["built_in"] else "y"),
        build_axis_with_step(-SLOPE_AXIS_LIMIT, SLOPE_AXIS_LIMIT, translate("slope"), 2),
    ]


def get_population_axes(state: State) -> list[Axis]:
    return memoize(state, "population axes", [], lambda: build_population_axes(state))


def build_population_plot(state: State, count: int, description: str) -> PlotScene:
    view = build_plot(get_population_axes(state)[0], get_population_axes(state)[1], description)
    true_line = compute_true_line(state)
    draw_line(view, "truth", true_line)
    draw_lines(
        state, view, [*compute_sample_lines(state, max(0, count - MAX_PREVIOUS_LINES - 1), count)]
    )
    if count > 0:
        xs, noise = get_sample_xs(state), state["settings"]["noise"] * compute_point_progress(state)
        values = generate_normals(state, count * len(xs))[(count - 1) * len(xs) : count * len(xs)]
        ys = [evaluate_line(true_line, x) + noise * value for x, value in zip(xs, values)]
        view["marks"]["points"] = build_points(xs, ys)
    return view


def count_completed_draws(state: State, count: int) -> int:
    return max(0, count - 1) if is_animating(state) else count


def build_slopes_plot(state: State, facts: Facts, latest_text: str, description: str) -> PlotScene:
    """Plot the slopes. Bins shift with `true_slope` and scale with `noise`, so counts are fixed."""
    count, true_slope = facts["count"], state["settings"]["true_slope"]
    bin_counts = summarise_samples(state, count_completed_draws(state, count))["bin_counts"]
    view = build_plot(
        get_population_axes(state)[2],
        build_count_axis(count, bin_counts, translate("samples")),
        description,
    )
    draw_histogram(view, bin_counts, true_slope, facts["true_se"] / BINS_PER_SD)
    view["marks"]["truth"] = build_segment(true_slope, 0, true_slope, view["y"]["high"])
    mean_slope, spread = facts["mean_slope"], facts["spread"]
    if mean_slope is not None and spread is not None and count >= MIN_DRAWS_FOR_SPREAD:
        y = 0.6 * compute_expected_peak(count)  # the height of the normal curve at ±1 SD
        view["marks"]["spread"] = build_segment(mean_slope - spread, y, mean_slope + spread, y)
        label = translate("± 1 SE")
        view["marks"]["spread-label"] = build_label(mean_slope - spread, y, label, "center_right")
    draw_latest_slope(state, view, facts["latest"], latest_text)
    return view


def build_intervals_plot(state: State, count: int, description: str) -> PlotScene:
    count, true_slope = count_completed_draws(state, count), state["settings"]["true_slope"]
    first, noise = max(0, count - MAX_VISIBLE_INTERVALS), state["settings"]["noise"]
    row_count = max(MIN_INTERVAL_ROWS, count - first)
    y_axis = build_axis_with_step(
        first + 0.01,
        first + row_count + 1,
        translate("sample number"),
        5 if row_count <= 20 else 10,
    )
    view = build_plot(get_population_axes(state)[2], y_axis, description)
    samples = generate_samples(state, count)
    for name in ["hits", "misses"]:
        view["marks"][name] = create_empty_segments()
    for draw in range(first, count):
        deviation, margin = samples["slopes"][draw], get_critical_t(state) * samples["errors"][draw]
        mark = view["marks"]["misses" if abs(deviation) > margin else "hits"]
        low = true_slope + noise * (deviation - margin)
        high = true_slope + noise * (deviation + margin)
        append_segment(mark, low, draw + 1, high, draw + 1)
    view["marks"]["truth"] = build_segment(true_slope, y_axis["low"], true_slope, y_axis["high"])
    view["marks"]["zero"] = build_segment(0, y_axis["low"], 0, y_axis["high"])
    return view
