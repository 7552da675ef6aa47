"""The data lab's two plots."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import (
    MAX_DRAWN_RESIDUALS,
    MAX_TITLE_LENGTH,
    add_line_handles,
    build_residual_segments,
    draw_line,
)
from regression_lab.app.labs.data.points import (
    build_fit_cache_key,
    build_static_cache_key,
    build_table_cache_key,
    exclude_row,
    get_moved_row,
    get_original_points,
    get_selected_index,
    get_split_fit,
    get_xy_columns,
    has_row,
)
from regression_lab.app.labs.data.sample import get_drawn_points, get_unselected_points
from regression_lab.app.labs.data.types import Axes, Point, State
from regression_lab.app.stats.line import create_line, evaluate_line, evaluate_line_at_all, fit_line
from regression_lab.app.stats.sampling import find_sorted_index
from regression_lab.app.stats.types import Line, Vector
from regression_lab.app.tables.types import Column
from regression_lab.widgets.axes import (
    build_axis,
    build_axis_around,
    compute_extent,
    compute_key_step,
    interpolate_axis,
    snap,
    widen_axis,
)
from regression_lab.widgets.date_axis import with_date_ticks
from regression_lab.widgets.graphemes import truncate_graphemes
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    build_handle,
    build_horizontal,
    build_plot,
    build_points,
    build_segment,
    build_squares,
)
from regression_lab.widgets.plot_types import Axis, PlotScene

MAX_LARGE_DOTS = 40  # more would merge on a phone


def build_stable_axis(original: Vector, current: Vector, title: str) -> Axis:
    """Return the axis of `original`, widened for `current`, or refitted if `current` is narrow."""
    first, last = compute_extent(original)
    low, high = compute_extent(current)
    if len(original) > 0 and len(current) > 2 and 0 < high - low < (last - first) / 2:
        return build_axis_around(current, title)
    return widen_axis(build_axis_around(original, title), current)


def apply_date_labels(base_axis: Axis, column: Column) -> Axis:
    return (
        with_date_ticks(base_axis)
        if column["kind"] == "date" and base_axis["kind"] != "dates"
        else base_axis
    )


def compute_base_axes(state: State) -> Axes:
    """Return axes that exclude the last moved point, so they stay fixed during a drag."""

    def compute_axes() -> Axes:
        original, columns = get_original_points(state), get_xy_columns(state)
        static_points = exclude_row(get_split_fit(state)["all_points"], get_moved_row(state))
        x_axis = build_stable_axis(
            original["xs"],
            static_points["xs"],
            truncate_graphemes(columns["x"]["name"], MAX_TITLE_LENGTH),
        )
        y_axis = build_stable_axis(
            original["ys"],
            static_points["ys"],
            truncate_graphemes(columns["y"]["name"], MAX_TITLE_LENGTH),
        )
        return {
            "x": apply_date_labels(x_axis, columns["x"]),
            "y": apply_date_labels(y_axis, columns["y"]),
        }

    return memoize(state, "axes", build_static_cache_key(state), compute_axes)


def compute_min_steps(state: State) -> Point:
    """Return the minimum step per axis: 1 for a column of whole days, else 0."""

    def compute_min_step(column: Column, values: Vector) -> float:
        return 1 if column["kind"] == "date" and all([value % 1 == 0 for value in values]) else 0

    def compute_steps() -> Point:
        original, columns = get_original_points(state), get_xy_columns(state)
        return {
            "x": compute_min_step(columns["x"], original["xs"]),
            "y": compute_min_step(columns["y"], original["ys"]),
        }

    return memoize(state, "min steps", build_table_cache_key(state), compute_steps)


def get_query_x(state: State) -> float:
    x_axis, ask = compute_base_axes(state)["x"], state["settings"]["ask"]
    step = max(10 * compute_key_step(x_axis), compute_min_steps(state)["x"])
    return snap(interpolate_axis(x_axis, 0.7), step) if ask is None else ask


def compute_plot_axes(state: State) -> Axes:
    base, columns = compute_base_axes(state), get_xy_columns(state)
    x_axis, y_axis = base["x"], base["y"]
    point_set, row = get_split_fit(state)["all_points"], get_moved_row(state)
    if has_row(point_set, row):
        index = find_sorted_index(point_set["rows"], row)
        x_axis = widen_axis(x_axis, [point_set["xs"][index]])
        y_axis = widen_axis(y_axis, [point_set["ys"][index]])
    x_axis = widen_axis(x_axis, [get_query_x(state)])
    return {
        "x": apply_date_labels(x_axis, columns["x"]),
        "y": apply_date_labels(y_axis, columns["y"]),
    }


def compute_point_steps(state: State) -> Point:
    """Return the distance that an arrow key moves a point on each axis."""
    axes, min_steps = compute_plot_axes(state), compute_min_steps(state)
    return {
        "x": max(compute_key_step(axes["x"]), min_steps["x"]),
        "y": max(compute_key_step(axes["y"]), min_steps["y"]),
    }


def get_user_line(state: State) -> Line:
    """Return the user's line. By default it is horizontal, at the middle of the y axis."""
    settings, y_axis = state["settings"], compute_base_axes(state)["y"]
    middle = snap(interpolate_axis(y_axis, 0.5), compute_key_step(y_axis))
    intercept = middle if settings["intercept"] is None else settings["intercept"]
    return create_line(settings["slope"] or 0, intercept)


def get_train_range(state: State) -> Vector:
    return memoize(
        state,
        "range",
        build_fit_cache_key(state),
        lambda: compute_extent(get_split_fit(state)["train"]["xs"]),
    )


def draw_residuals(state: State, view: PlotScene, line: Line) -> None:
    point_set = get_drawn_points(state, "train", MAX_DRAWN_RESIDUALS)
    xs, ys = point_set["xs"], point_set["ys"]
    if state["settings"]["errors"] == "segments":
        view["marks"]["segments"] = build_residual_segments(build_points(xs, ys), line)
    elif state["settings"]["errors"] == "squares":
        predictions = evaluate_line_at_all(line, xs)
        # Each opens away from the line, so that the line does not cut through it.
        sides = [
            -1 if (y > prediction) == (line["slope"] > 0) else 1
            for y, prediction in zip(ys, predictions)
        ]
        view["marks"]["squares"] = build_squares(xs, ys, predictions, sides)


def choose_dot_layer(state: State, layer: str) -> str:
    """Return `layer`, or its "-small" variant for more than `MAX_LARGE_DOTS` points."""
    point_count = len(get_split_fit(state)["all_points"]["xs"])
    return layer + "-small" if point_count > MAX_LARGE_DOTS else layer


def build_line_plot(state: State, description: str, *, is_insignificant: bool) -> PlotScene:
    result = get_split_fit(state)
    selected_index = get_selected_index(state)
    has_user_line = state["settings"]["mine"]
    axes = compute_plot_axes(state)
    y_axis = axes["y"]
    view = build_plot(axes["x"], y_axis, description)
    if selected_index < 0:
        return view
    for part in ["train", "test"]:
        point_set = get_unselected_points(state, part)
        layer = part if len(result["test"]["xs"]) > 0 else ("points" if part == "train" else "test")
        view["marks"][choose_dot_layer(state, layer)] = build_points(
            point_set["xs"], point_set["ys"]
        )
    steps = compute_point_steps(state)
    view["handles"].append(
        build_handle(
            "point",
            translate("Point {number}", {"number": str(selected_index + 1)}),
            "focus",
            x=result["all_points"]["xs"][selected_index],
            y=result["all_points"]["ys"][selected_index],
            step_x=steps["x"],
            step_y=steps["y"],
        )
    )
    best = result["fit"]["line"]
    if best is not None:
        low, high = get_train_range(state)
        view["marks"]["known"] = build_segment(low, y_axis["low"], high, y_axis["high"])
        text = (
            translate("best line: could be chance") if is_insignificant else translate("best line")
        )
        draw_line(view, "unsure" if is_insignificant else "best", best, text, above=True)
        x = get_query_x(state)
        view["handles"].append(
            build_handle("ask", translate("The prediction"), "best", x=x, y=evaluate_line(best, x))
        )
    if has_user_line:
        draw_line(view, "yours", get_user_line(state), translate("your line"))
        add_line_handles(view, get_user_line(state), ["left", "right"], steps["y"])
    reference_line = get_user_line(state) if has_user_line else best
    if reference_line is not None:
        draw_residuals(state, view, reference_line)
    return view


def compute_base_residual_limit(state: State) -> float:
    """Return a residual axis limit that the unedited points fill, or any positive one."""

    def compute_limit() -> float:
        original = get_original_points(state)
        line = fit_line(original["xs"], original["ys"])["line"]
        predictions = [] if line is None else evaluate_line_at_all(line, original["xs"])
        sizes = [abs(y - prediction) for y, prediction in zip(original["ys"], predictions)]
        return 1.25 * compute_extent(sizes)[1] or 1

    return memoize(state, "residual limit", build_table_cache_key(state), compute_limit)


def build_residual_plot(state: State, description: str) -> PlotScene:
    axes = compute_plot_axes(state)
    x_axis, y_axis = axes["x"], axes["y"]
    line = get_split_fit(state)["fit"]["line"]
    marks = {"zero": build_horizontal(x_axis, 0)}
    # A minimum range, so that the rounding noise of an exact fit is not magnified.
    max_residual = (y_axis["high"] - y_axis["low"]) / 1e6
    for part in [] if line is None else ["train", "test"]:
        point_set = get_drawn_points(state, part, MAX_DRAWN_RESIDUALS)
        predicted = [] if line is None else evaluate_line_at_all(line, point_set["xs"])
        errors = [y - prediction for y, prediction in zip(point_set["ys"], predicted)]
        marks[choose_dot_layer(state, part) if part == "train" else part] = build_points(
            point_set["xs"], errors
        )
        for error in errors:
            max_residual = max(max_residual, abs(error))
    half_range = compute_base_residual_limit(state)
    while half_range < max_residual * 1.1:
        half_range *= 2
    while half_range > max_residual * 2.2:  # by powers of two, so that the axis rarely changes
        half_range /= 2
    view = build_plot(
        x_axis, build_axis(-half_range, half_range, translate("residual")), description
    )
    view["marks"] = marks
    return view
