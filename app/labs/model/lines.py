"""Plots y against one predictor, with the model's lines at fixed values of the others."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import (
    MAX_TITLE_LENGTH,
    append_segment,
    create_empty_segments,
    draw_line,
)
from regression_lab.app.labs.model.analysis import (
    get_selected_index,
    list_category_indices,
    list_numeric_indices,
    predict_value,
)
from regression_lab.app.labs.model.groups import (
    build_variable_axis,
    find_grouping_index,
    format_group_name,
    format_variable_value,
    group_rows,
    mark_selected_row,
)
from regression_lab.app.labs.model.prediction import (
    MAX_PREDICTION,
    apply_log,
    get_prediction,
    get_query_values,
    invert_log,
)
from regression_lab.app.labs.model.types import ModelAnalysis, State
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.sampling import GOLDEN_RATIO_CONJUGATE, select_by_index
from regression_lab.app.stats.types import Regression, Vector
from regression_lab.app.tables.messages import truncate_text
from regression_lab.widgets.axes import (
    build_axis_around,
    build_category_axis,
    compute_extent,
    compute_key_step,
    widen_axis,
)
from regression_lab.widgets.date_axis import with_date_ticks
from regression_lab.widgets.graphemes import truncate_graphemes
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    build_handle,
    build_label,
    build_plot,
    build_points,
    build_segment,
    copy_plot,
)
from regression_lab.widgets.plot_types import Axis, PlotScene

CURVE_SEGMENT_COUNT = 32
LEVEL_HALF_WIDTH = 0.35
MAX_LABELLED_LEVELS = 4  # with more levels, the axis omits overlapping labels


def get_x_predictor_index(state: State, analysis: ModelAnalysis) -> int:
    """Return the index of the predictor on the x axis, or -1 if there is none."""
    names = [predictor["name"] for predictor in analysis["predictors"]]
    if state["settings"]["along"] in names:
        return names.index(state["settings"]["along"])
    return [*list_numeric_indices(analysis), *list_category_indices(analysis), -1][0]


def is_numeric_predictor(analysis: ModelAnalysis, x_index: int) -> bool:
    return x_index in list_numeric_indices(analysis)


def get_x_value(analysis: ModelAnalysis, x_index: int, row_index: int) -> float:
    return row_index + 1 if x_index < 0 else analysis["xs"][x_index][row_index]


def compute_jitter(analysis: ModelAnalysis, x_index: int, row_index: int) -> float:
    """Return the x offset that separates rows of one level, or 0 for a numeric predictor."""
    is_category = x_index >= 0 and not is_numeric_predictor(analysis, x_index)
    return (
        ((row_index * GOLDEN_RATIO_CONJUGATE) % 1 - 0.5) * 1.6 * LEVEL_HALF_WIDTH
        if is_category
        else 0
    )


def build_x_axis(analysis: ModelAnalysis, x_index: int) -> Axis:
    if x_index < 0:
        return build_axis_around([1, len(analysis["ys"])], translate("the rows, in order"))
    variable = analysis["predictors"][x_index]
    if is_numeric_predictor(analysis, x_index):
        return build_variable_axis(
            analysis["spec"]["predictors"][x_index], variable, analysis["xs"][x_index]
        )
    x_axis = build_category_axis([truncate_text(level) for level in variable["levels"]])
    x_axis["title"] = truncate_graphemes(variable["name"], MAX_TITLE_LENGTH)
    if find_grouping_index(analysis, x_index) >= 0:  # space for the lines' labels
        x_axis["high"] += len(variable["levels"]) / 4
    x_axis["kind"] = "names" if len(variable["levels"]) <= MAX_LABELLED_LEVELS else "linear"
    return x_axis


def group_plotted_rows(state: State, analysis: ModelAnalysis) -> list[list[int]]:
    """Return the row indices of each point layer."""
    return group_rows(
        analysis,
        find_grouping_index(analysis, get_x_predictor_index(state, analysis)),
        analysis["plotted_indices"],
    )


def build_scatter_plot(state: State, analysis: ModelAnalysis, x_index: int) -> PlotScene:
    ys = analysis["ys"]
    view = build_plot(
        build_x_axis(analysis, x_index),
        build_variable_axis(analysis["spec"]["y"], analysis["y"], ys),
        "",
    )
    for level, indices in enumerate(group_plotted_rows(state, analysis)):
        mark = build_points(
            [get_x_value(analysis, x_index, index) for index in indices],
            select_by_index(ys, indices),
        )
        mark["nudge"] = [compute_jitter(analysis, x_index, index) for index in indices]
        view["marks"][f"rows-{level}"] = mark
    if is_numeric_predictor(analysis, x_index) and len(analysis["predictors"]) > 1:
        line = fit_line(analysis["xs"][x_index], ys)["line"]
        if line is not None:
            draw_line(view, "alone", line, translate("one predictor"))
    return view


def get_scatter_plot(state: State, analysis: ModelAnalysis, x_index: int) -> PlotScene:
    return memoize(
        state,
        "scatter plot",
        [analysis["key"], x_index],
        lambda: build_scatter_plot(state, analysis, x_index),
    )


def compute_line_xs(analysis: ModelAnalysis, x_index: int, grouping_index: int) -> list[Vector]:
    """Return the x values at which to evaluate each line. A line spans its own group's rows."""
    groups = group_rows(analysis, grouping_index, list(range(len(analysis["ys"]))))
    if x_index < 0:
        return [[1, len(analysis["ys"])]]
    if not is_numeric_predictor(analysis, x_index):
        count = len(analysis["predictors"][x_index]["levels"])
        return [[level * 1.0 for level in range(count)] for _ in groups]
    segment_count = CURVE_SEGMENT_COUNT if analysis["predictors"][x_index]["square"] else 1
    ranges = [
        compute_extent(select_by_index(analysis["xs"][x_index], indices)) for indices in groups
    ]
    return [
        [low + (high - low) * index / segment_count for index in range(segment_count + 1)]
        for low, high in ranges
    ]


def build_lines_base_plot(
    state: State, analysis: ModelAnalysis, fit: Regression, x_index: int
) -> PlotScene:
    key, grouping_index = [analysis["key"], x_index], find_grouping_index(analysis, x_index)
    view = copy_plot(get_scatter_plot(state, analysis, x_index), "")
    xs_by_line = memoize(
        state, "line xs", key, lambda: compute_line_xs(analysis, x_index, grouping_index)
    )
    values, segments = get_query_values(state, analysis)[:], create_empty_segments()
    for level, xs in enumerate(xs_by_line):
        ys: Vector = []
        for x in xs:
            if grouping_index >= 0:
                values[grouping_index] = level
            if x_index >= 0:
                values[x_index] = invert_log(analysis["predictors"][x_index], x)
            ys.append(predict_value(analysis, fit, values))
        if not all([abs(y) < MAX_PREDICTION for y in ys]):
            continue
        for index in range(len(xs)):
            if x_index >= 0 and not is_numeric_predictor(analysis, x_index):
                append_segment(
                    segments,
                    xs[index] - LEVEL_HALF_WIDTH,
                    ys[index],
                    xs[index] + LEVEL_HALF_WIDTH,
                    ys[index],
                )
            elif index > 0:
                append_segment(segments, xs[index - 1], ys[index - 1], xs[index], ys[index])
        if grouping_index >= 0:
            name = format_group_name(analysis, grouping_index, level)
            view["marks"][f"name-{level}"] = (
                build_label(xs[-1], ys[-1], name, "bottom_center")
                if is_numeric_predictor(analysis, x_index)
                else build_label(xs[-1] + LEVEL_HALF_WIDTH, ys[-1], name, "center_left")
            )
    view["marks"]["model"] = segments
    view["y"] = widen_axis(view["y"], segments["y0"] + segments["y1"])
    if analysis["spec"]["y"]["column"]["kind"] == "date" and view["y"]["kind"] != "dates":
        view["y"] = with_date_ticks(view["y"])
    add_fixed_values_label(state, analysis, view, [x_index, grouping_index])
    return view


def add_fixed_values_label(
    state: State, analysis: ModelAnalysis, view: PlotScene, free_indices: list[int]
) -> None:
    texts = [
        truncate_text(analysis["predictors"][index]["name"])
        + " = "
        + format_variable_value(analysis, index, value)
        for index, value in enumerate(get_query_values(state, analysis))
        if index not in free_indices
    ]
    if len(texts) > 0:
        text = translate(
            "held fixed: {values}", {"values": texts[0] + (", …" if len(texts) > 1 else "")}
        )
        view["marks"]["held"] = build_label(view["x"]["low"], view["y"]["high"], text, "top_left")


def add_prediction(state: State, analysis: ModelAnalysis, x_index: int, view: PlotScene) -> None:
    prediction = get_prediction(state, analysis)
    if prediction is None or x_index < 0:
        return
    x = apply_log(analysis["predictors"][x_index], get_query_values(state, analysis)[x_index])
    step = compute_key_step(view["x"]) if is_numeric_predictor(analysis, x_index) else 0
    view["marks"]["interval"] = build_segment(x, prediction["low"], x, prediction["high"])
    view["handles"].append(
        build_handle(
            "ask", translate("The prediction"), "best", x=x, y=prediction["value"], step_x=step
        )
    )


def build_lines_plot(
    state: State, analysis: ModelAnalysis, fit: Regression, summary: str
) -> PlotScene:
    x_index, row_index = get_x_predictor_index(state, analysis), get_selected_index(state, analysis)
    fixed_values = [
        value for index, value in enumerate(get_query_values(state, analysis)) if index != x_index
    ]
    key = [analysis["key"], x_index, fixed_values]
    base = memoize(
        state, "lines base plot", key, lambda: build_lines_base_plot(state, analysis, fit, x_index)
    )
    names = {"x": base["x"]["title"], "y": base["y"]["title"], "summary": summary}
    view = copy_plot(base, translate("{y} against {x}. {summary}", names))
    add_prediction(state, analysis, x_index, view)
    if row_index >= 0:
        mark_selected_row(
            view,
            analysis,
            row_index,
            get_x_value(analysis, x_index, row_index),
            analysis["ys"][row_index],
        )
        view["handles"][-1]["nudge"] = compute_jitter(analysis, x_index, row_index)
    return view
