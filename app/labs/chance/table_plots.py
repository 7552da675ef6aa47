"""Plots of the teaching dataset's shuffles and resamples, and histograms of their slopes."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.chance.animation import (
    MAX_PREVIOUS_LINES,
    build_bars,
    build_count_axis,
    compute_point_progress,
    draw_histogram,
    draw_latest_slope,
    draw_lines,
    draw_observed_value,
    draw_tails,
    is_animating,
)
from regression_lab.app.labs.chance.facts import compute_slope_scale
from regression_lab.app.labs.chance.resampling import (
    compute_shuffle_sd,
    compute_steepness_threshold,
    compute_table_slope,
    filter_steep_slopes,
    generate_draws,
    generate_slopes,
)
from regression_lab.app.labs.chance.summaries import BINS_PER_SD
from regression_lab.app.labs.chance.types import Facts, ResamplingMethod, State
from regression_lab.app.labs.common.drawing import (
    MAX_DRAWN_POINTS,
    draw_line,
    get_dataset_sums,
    sample_dataset_points,
)
from regression_lab.app.labs.common.histogram import count_bins
from regression_lab.app.stats.line import create_line_through
from regression_lab.app.stats.linear_algebra import create_vector
from regression_lab.app.stats.sampling import sample_rows, select_by_index
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.axes import build_axis, build_axis_around, compute_extent
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    add_label,
    build_empty_labels,
    build_plot,
    build_points,
    build_segment,
    build_verticals,
)
from regression_lab.widgets.plot_types import Axis, PlotScene

MAX_LABELLED_ROWS = 30  # with more rows, the labels would hide the points
Y_MARGIN_RATIO = 0.15  # of the range of y; space for the bands and the line's label


def build_y_axis(state: State) -> Axis:
    """Unlike the dataset's axis, this need not cover the intercept."""
    dataset = state["data"]["course"]
    low, high = compute_extent(dataset["ys"])
    margin = Y_MARGIN_RATIO * (high - low)
    return build_axis_around([low - margin, high + margin], dataset["y_axis"]["title"])


def build_table_plot(state: State, name: str, description: str) -> PlotScene:
    dataset, fit = state["data"]["course"], get_dataset_sums(state)
    y_axis = memoize(state, "y axis", [], lambda: build_y_axis(state))
    view = build_plot(dataset["x_axis"], y_axis, description)
    best_line = create_line_through(fit["mean_x"], fit["mean_y"], compute_table_slope(state))
    draw_line(view, "best", best_line, name, label_position=0.01, above=best_line["slope"] < 0)
    view["marks"]["points"] = sample_dataset_points(state, MAX_DRAWN_POINTS)
    return view


def get_plotted_rows(state: State) -> list[int]:
    return memoize(
        state,
        "plotted rows",
        [],
        lambda: sample_rows(get_dataset_sums(state)["n"], MAX_DRAWN_POINTS),
    )


def draw_shuffle(state: State, view: PlotScene, rows: list[int]) -> None:
    """Draw each y between its original x and the x that the permutation `rows` assigns to it."""
    dataset = state["data"]["course"]
    progress = compute_point_progress(state)
    targets = get_plotted_rows(state)
    xs, sources = dataset["xs"], select_by_index(rows, targets)
    animated_xs = [
        xs[target] + (1 - progress) * (xs[source] - xs[target])
        for source, target in zip(sources, targets)
    ]
    view["marks"]["points"] = build_points(animated_xs, select_by_index(dataset["ys"], sources))


def draw_resample(state: State, view: PlotScene, rows: list[int]) -> None:
    """Draw the resample `rows`, revealing them in order as the animation progresses."""
    xs, ys = state["data"]["course"]["xs"], state["data"]["course"]["ys"]
    pick_counts = create_vector(len(xs), 0)
    for row in rows[: round(compute_point_progress(state) * len(rows))]:
        pick_counts[row] += 1
    selected_rows = [row for row in get_plotted_rows(state) if pick_counts[row] > 0]
    unselected_rows = [row for row in get_plotted_rows(state) if pick_counts[row] == 0]
    view["marks"]["points"] = build_points(
        select_by_index(xs, selected_rows), select_by_index(ys, selected_rows)
    )
    view["marks"]["left-out"] = build_points(
        select_by_index(xs, unselected_rows), select_by_index(ys, unselected_rows)
    )
    view["marks"]["times"] = build_empty_labels()
    for row in selected_rows if len(xs) <= MAX_LABELLED_ROWS else []:
        if pick_counts[row] > 1:
            add_label(
                view["marks"]["times"], xs[row], ys[row], f"×{round(pick_counts[row])}", "top_left"
            )


def build_draw_plot(
    state: State, method: ResamplingMethod, count: int, description: str
) -> PlotScene:
    view = build_table_plot(state, translate("the table’s line"), description)
    if count > 0:
        stream = generate_draws(state, method, count)
        draw_lines(state, view, stream["lines"][-MAX_PREVIOUS_LINES - 1 :])
        if method == "shuffle":
            draw_shuffle(state, view, stream["rows"])
        else:
            draw_resample(state, view, stream["rows"])
    return view


def get_completed_slopes(state: State, method: ResamplingMethod, facts: Facts) -> Vector:
    slopes = generate_slopes(state, method, facts["count"])
    return slopes[:-1] if is_animating(state) and facts["latest"] is not None else slopes


def compute_bin_width(default_width: float, edge: float) -> float:
    """Return a width near `default_width` that puts `edge` on a bin boundary, if possible."""
    return edge / round(edge / default_width) if edge > default_width * 0.6 else default_width


def build_shuffles_plot(
    state: State, facts: Facts, texts: dict[str, str], description: str
) -> PlotScene:
    slope, slopes = facts["slope"], get_completed_slopes(state, "shuffle", facts)
    width = compute_bin_width(
        compute_shuffle_sd(state) / BINS_PER_SD, compute_steepness_threshold(state)
    )
    bin_counts = count_bins(slopes, 0, width)
    x_limit = max(4 * compute_shuffle_sd(state), 1.3 * abs(slope))
    y_axis = build_count_axis(facts["count"], bin_counts, translate("shuffles"))
    view = build_plot(
        build_axis(-x_limit, x_limit, translate("a shuffle’s slope")), y_axis, description
    )
    draw_histogram(view, bin_counts, 0, width)
    view["marks"]["steep"] = build_bars(
        view, count_bins(filter_steep_slopes(state, slopes), 0, width), 0, width
    )
    draw_tails(view, slope)
    draw_observed_value(view, slope, texts["slope"])
    draw_latest_slope(state, view, facts["latest"], texts["latest"])
    return view


def build_resamples_plot(
    state: State, facts: Facts, texts: dict[str, str], description: str
) -> PlotScene:
    slope, scale = facts["slope"], compute_slope_scale(state)
    width = scale / BINS_PER_SD
    bin_counts = count_bins(
        get_completed_slopes(state, "bootstrap", facts), slope - width / 2, width
    )
    x_limits = [slope - 5 * scale, slope + 5 * scale]
    if abs(slope) < 10 * scale:  # 0 is close to the distribution, so include it in the axis
        x_limits = [min(x_limits[0], -scale), max(x_limits[1], scale)]
    y_axis = build_count_axis(facts["count"], bin_counts, translate("resamples"))
    view = build_plot(
        build_axis(x_limits[0], x_limits[1], translate("a resample’s slope")), y_axis, description
    )
    draw_histogram(view, bin_counts, slope - width / 2, width)
    low, high = facts["bootstrap_low"], facts["bootstrap_high"]
    if low is not None and high is not None:
        view["marks"]["middle"] = build_segment(low, 0, high, y_axis["high"])
        view["marks"]["ends"] = build_verticals(
            [low, high], [0, 0], [y_axis["high"], y_axis["high"]]
        )
    draw_observed_value(view, slope, texts["slope"])
    draw_latest_slope(state, view, facts["latest"], texts["latest"])
    return view
