"""Plots of the fitted curve, the errors by degree and the bias-variance decomposition."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.curves.facts import (
    NOISE_VARIANCE,
    find_max_shift,
    get_average_family,
    get_decomposition,
    get_evaluation,
    get_selected_fold,
    get_unmoved_family,
)
from regression_lab.app.labs.curves.polynomials import (
    MAX_DEGREE,
    build_design_rows,
    evaluate_polynomial,
    predict_rows,
    refit_family,
)
from regression_lab.app.labs.curves.readings import (
    HOUR_LIMITS,
    MAX_HOUR,
    MAX_TEMPERATURE,
    SEED_COUNT,
    TEMPERATURE_LIMITS,
    evaluate_true_curve,
    generate_temperatures,
    get_design,
    get_moves,
    get_sample,
    get_selected_row,
)
from regression_lab.app.labs.curves.types import ErrorSeries, PolynomialFamily, Readings, State
from regression_lab.app.stats.linear_algebra import create_vector
from regression_lab.app.stats.types import Matrix, Vector
from regression_lab.widgets.axes import (
    build_axis_with_step,
    build_log_axis,
    clamp,
    compute_log_position,
)
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    build_handle,
    build_label,
    build_plot,
    build_points,
    build_segment,
    build_verticals,
    copy_plot,
)
from regression_lab.widgets.plot_types import Axis, Mark, PlotScene

SERIES: list[ErrorSeries] = ["train", "test", "cv"]
DEGREES = [degree * 1.0 for degree in range(1, MAX_DEGREE + 1)]
CURVE_XS = [step / 5 for step in range(-5, 5 * MAX_HOUR + 6)]
BAR_HALF_WIDTH = 0.36
MAX_LARGE_DOTS = 40  # more would merge on a phone


def build_points_mark(readings: Readings) -> Mark:
    return build_points(readings["xs"], readings["ys"])


def build_curve_mark(family: PolynomialFamily, degree: int) -> Mark:
    return build_points(CURVE_XS, evaluate_polynomial(family, degree, CURVE_XS))


def get_previous_samples(state: State) -> Matrix:
    seed, previous_count = state["settings"]["seed"], state["settings"]["ghosts"]
    seeds = [(seed + SEED_COUNT - offset) % SEED_COUNT for offset in range(1, previous_count + 1)]
    return memoize(
        state,
        "previous samples",
        seeds,
        lambda: [generate_temperatures(state, previous_seed) for previous_seed in seeds],
    )


def build_previous_curves(state: State) -> Mark:
    """Return all previous curves as one path, which reverses direction outside the plot."""
    settings, family = state["settings"], get_average_family(state)
    xs, path = CURVE_XS[:], build_points([], [])
    rows = build_design_rows(family["midpoint"], family["half_range"], xs)
    for ys in get_previous_samples(state):
        previous_family = refit_family(family, ys[: settings["count"]])
        path["x"].extend(xs)
        path["y"].extend(predict_rows(previous_family, settings["degree"], rows))
        xs.reverse()
        rows.reverse()
    return path


def label_curve(view: PlotScene, name: str, text: str, x: float, y: float, hour: int) -> None:
    """Label the curve `name` at (`x`, `y`), with a leader line to its value at `hour`."""
    height = view["marks"][name]["y"][CURVE_XS.index(hour)]
    view["marks"][name + "-leader"] = build_segment(x, y, hour, clamp(height, 0, MAX_TEMPERATURE))
    anchor = "top_center" if height > y else "bottom_center"
    view["marks"][name + "-label"] = build_label(x, y, text, anchor)


def build_base_plot(state: State) -> PlotScene:
    """Return the axes and the marks that do not change while a point is dragged."""
    settings, degree = state["settings"], state["settings"]["degree"]
    x_axis = build_axis_with_step(HOUR_LIMITS[0], HOUR_LIMITS[1], translate("hour of the day"), 4)
    view = build_plot(
        x_axis,
        build_axis_with_step(
            TEMPERATURE_LIMITS[0], TEMPERATURE_LIMITS[1], translate("temperature (°C)"), 5
        ),
        "",
    )
    if settings["truth"]:
        view["marks"]["truth"] = build_points(CURVE_XS, evaluate_true_curve(CURVE_XS))
        label_curve(view, "truth", translate("true curve"), 10, 6, 7)
    if settings["test"]:
        view["marks"]["test"] = build_points_mark(get_design(state)["test"])
    if settings["ghosts"] > 0 and settings["fold"] == "none":
        view["marks"]["ghosts"] = build_previous_curves(state)
        view["marks"]["average"] = build_curve_mark(get_average_family(state), degree)
        label_curve(view, "average", translate("average"), 18, 12, 17)
    if len(get_moves(state)) > 0 and settings["fold"] == "none":
        view["marks"]["before"] = build_curve_mark(get_unmoved_family(state), degree)
        label_curve(view, "before", translate("before"), 10, 25, 13)
    return view


def build_curve_plot(state: State, description: str) -> PlotScene:
    settings, sample, fold = state["settings"], get_sample(state), get_selected_fold(state)
    degree, row = settings["degree"], get_selected_row(state)
    key = [degree, settings["count"], settings["truth"], settings["test"], settings["fold"]]
    key.extend([settings["ghosts"], settings["seed"], len(get_moves(state)) > 0])
    view = copy_plot(memoize(state, "base plot", key, lambda: build_base_plot(state)), description)
    marks = view["marks"]
    family = get_evaluation(state)["family"] if fold is None else fold["family"]
    marks["grips"] = build_points_mark(sample)
    layer = "train-small" if settings["count"] > MAX_LARGE_DOTS else "train"
    marks[layer] = build_points_mark(sample if fold is None else fold["train"])
    if degree <= family["max_degree"]:
        marks["fit"] = build_curve_mark(family, degree)
    if fold is not None:
        xs, ys = fold["validation"]["xs"], fold["validation"]["ys"]
        marks["held"] = build_points(xs, ys)
        if degree <= family["max_degree"]:
            marks["misses"] = build_verticals(xs, ys, evaluate_polynomial(family, degree, xs))
    elif (shift := find_max_shift(state, degree)) is not None:
        marks["misses"] = build_verticals([shift["x"]], [shift["start"]], [shift["end"]])
    text, x, y = translate("The point in hand"), sample["xs"][row], sample["ys"][row]
    view["handles"] = [build_handle("point", text, "train", x=x, y=y, step_x=0.2, step_y=0.5)]
    return view


def build_degree_plot(y_axis: Axis) -> PlotScene:
    return build_plot(
        build_axis_with_step(0.4, MAX_DEGREE + 0.6, translate("degree"), 1), y_axis, ""
    )


def highlight_degree(state: State, base: PlotScene, description: str) -> PlotScene:
    view, degree = copy_plot(base, description), state["settings"]["degree"]
    view["marks"]["chosen"] = build_segment(
        degree - 0.5, base["y"]["low"], degree + 0.5, base["y"]["high"]
    )
    return view


def build_errors_plot(state: State, description: str) -> PlotScene:
    def build_empty_plot() -> PlotScene:
        ticks: Vector = [1, 3, 10, 30, 100, 300]
        return build_degree_plot(build_log_axis(0.4, 600, translate("MSE (log scale)"), ticks))

    view = highlight_degree(
        state, memoize(state, "empty errors plot", [], build_empty_plot), description
    )
    for name in SERIES:
        errors = get_evaluation(state)[name]
        mark = build_points(
            DEGREES[: len(errors)], [compute_log_position(error) for error in errors]
        )
        view["marks"][name] = mark
        view["marks"][name + "-line"] = mark
    return view


def build_stacked_bars(bottoms: Vector, sizes: Vector) -> Mark:
    return {
        "x": DEGREES,
        "x0": [degree - BAR_HALF_WIDTH for degree in DEGREES],
        "y0": bottoms,
        "x1": [degree + BAR_HALF_WIDTH for degree in DEGREES],
        "y1": [bottom + size for bottom, size in zip(bottoms, sizes)],
    }


def build_decomposition_plot(state: State, description: str) -> PlotScene:
    def build_bar_plot() -> PlotScene:
        view = build_degree_plot(build_axis_with_step(0, 22, translate("expected test MSE"), 4))
        marks = view["marks"]
        marks["noise"] = build_stacked_bars(
            create_vector(MAX_DEGREE, 0), create_vector(MAX_DEGREE, NOISE_VARIANCE)
        )
        marks["bias"] = build_stacked_bars(
            marks["noise"]["y1"], get_decomposition(state)["squared_bias"]
        )
        marks["variance"] = build_stacked_bars(
            marks["bias"]["y1"], get_decomposition(state)["variance"]
        )
        marks["noise-label"] = build_label(6.5, NOISE_VARIANCE / 2, translate("noise"), "center")
        marks["bias-label"] = build_label(
            2 + BAR_HALF_WIDTH, NOISE_VARIANCE + 5, translate("bias²"), "center_left"
        )
        top = min(marks["variance"]["y1"][-1], 14)
        marks["variance-label"] = build_label(
            MAX_DEGREE + BAR_HALF_WIDTH, top, translate("variance"), "bottom_right"
        )
        return view

    base = memoize(state, "bars", [state["settings"]["count"]], build_bar_plot)
    return highlight_degree(state, base, description)
