"""The penalty lab's plots: weights and MSE against alpha, and the weights at one alpha."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import append_segment, create_empty_segments
from regression_lab.app.labs.penalty.facts import (
    find_alpha_index,
    find_best_alpha_index,
    get_alpha,
    get_feature_names,
    get_mses,
    get_penalty_path,
    get_unpenalised_fit,
    list_mse_kinds,
)
from regression_lab.app.labs.penalty.types import Facts, State
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.axes import (
    build_axis,
    build_category_axis,
    build_log_axis,
    compute_log_position,
    interpolate_axis,
)
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.marks import (
    add_label,
    build_bars,
    build_empty_labels,
    build_handle,
    build_label,
    build_plot,
    build_points,
    build_segment,
    copy_plot,
)
from regression_lab.widgets.number_format import format_exact
from regression_lab.widgets.plot_types import Axis, PlotScene

MSE_LABELS = {
    "train": mark_for_translation("train"),
    "test": mark_for_translation("test"),
    "cv": mark_for_translation("CV"),
}
AXIS_MARGIN_RATIO, LABEL_MARGIN_RATIO = 1.5, 14  # as ratios of alpha
KEYBOARD_STEP = 0.11  # in log10 units; from any alpha, this snaps to the adjacent one
MSE_AXIS_MARGIN = 650  # more would flatten the minimum, so the curves are clipped instead
MIN_WEIGHT, MAX_WEIGHT = -1050, 850
HANDLE_MARGIN = 330  # in weight units; keeps the handle below the lowest path and its label
BAR_THICKNESS, UNPENALISED_BAR_THICKNESS = 0.5, 0.8  # in rows; the thicker stays visible behind


def compute_alpha_positions(state: State) -> Vector:
    return [compute_log_position(alpha) for alpha in state["data"]["penalty"]["alphas"]]


def build_alpha_axis(state: State, margin_ratio: float) -> Axis:
    """Return a log axis that starts at the lowest alpha divided by `margin_ratio`."""
    alphas = state["data"]["penalty"]["alphas"]
    powers = [alpha for alpha in alphas if format_exact(alpha).strip("0.") == "1"]
    return build_log_axis(
        alphas[0] / margin_ratio,
        alphas[-1] * AXIS_MARGIN_RATIO,
        translate("alpha (log scale)"),
        powers,
    )


def build_weight_axis(low: float) -> Axis:
    """Return a fixed axis, so that splits and penalty kinds can be compared."""
    return build_axis(low, MAX_WEIGHT, translate("weight"))


def add_cursor(state: State, view: PlotScene) -> float:
    """Add a vertical line and a handle at the current alpha, and return their x position."""
    x, y_axis = compute_log_position(get_alpha(state)), view["y"]
    view["marks"]["cursor"] = build_segment(x, y_axis["low"], x, y_axis["high"])
    y = interpolate_axis(y_axis, 0.06)
    view["handles"].append(
        build_handle(
            "alpha", translate("Alpha"), "yours", x=x, y=y, step_x=KEYBOARD_STEP, is_data=False
        )
    )
    return x


def build_paths_background(state: State) -> PlotScene:
    positions, rows = compute_alpha_positions(state), get_penalty_path(state)["weights"]
    view = build_plot(
        build_alpha_axis(state, LABEL_MARGIN_RATIO),
        build_weight_axis(MIN_WEIGHT - HANDLE_MARGIN),
        "",
    )
    names, followed = build_empty_labels(), create_empty_segments()
    for column, name in enumerate(get_feature_names(state)):
        weights = [row[column] for row in rows]
        view["marks"][name] = build_points(positions, weights)
        add_label(names, positions[0], weights[0], name, "center_right")
        if name in state["settings"]["follow"]:
            for index in range(1, len(positions)):
                append_segment(
                    followed,
                    positions[index - 1],
                    weights[index - 1],
                    positions[index],
                    weights[index],
                )
    view["marks"]["names"] = names
    view["marks"]["followed"] = followed
    return view


def build_paths_plot(state: State, facts: Facts, description: str) -> PlotScene:
    settings = state["settings"]
    inputs = [settings["split"], settings["kind"], settings["follow"]]
    view = copy_plot(
        memoize(state, "paths", inputs, lambda: build_paths_background(state)), description
    )
    x = add_cursor(state, view)
    view["marks"]["now"] = build_points([x for _ in facts["weights"]], facts["weights"])
    return view


def build_mse_background(state: State) -> PlotScene:
    positions = compute_alpha_positions(state)
    path = get_penalty_path(state)
    unpenalised = get_unpenalised_fit(state)
    unpenalised_mses = [get_mses(unpenalised, mse_kind)[0] for mse_kind in list_mse_kinds(state)]
    y_axis = build_axis(
        min(unpenalised_mses) - 280, max(unpenalised_mses) + MSE_AXIS_MARGIN, translate("MSE")
    )
    view = build_plot(build_alpha_axis(state, AXIS_MARGIN_RATIO), y_axis, "")
    for mse_kind in list_mse_kinds(state):
        mses = get_mses(path, mse_kind)
        view["marks"][mse_kind] = build_points(positions, mses)
        name = translate(MSE_LABELS[mse_kind])
        anchor = "top_left" if mse_kind == "train" else "bottom_left"
        view["marks"][f"{mse_kind}-label"] = build_label(positions[0], mses[0], name, anchor)
    if "test" in list_mse_kinds(state):
        mse = unpenalised["test_mse"][0]
        view["marks"]["plain"] = build_segment(positions[0], mse, view["x"]["high"], mse)
        view["marks"]["plain-label"] = build_label(
            view["x"]["high"], mse, translate("no penalty"), "top_right"
        )
    best_index = find_best_alpha_index(path)
    x, y = positions[best_index], path["cv_mse"][best_index]
    view["marks"]["lowest"] = build_points([x], [y])
    if x > positions[0] + 1.2:  # further left, the label would overlap the curve's label
        view["marks"]["lowest-label"] = build_label(x, y + 30, translate("lowest"), "bottom_center")
    return view


def build_mse_plot(state: State, description: str) -> PlotScene:
    inputs = [state["settings"]["split"], state["settings"]["kind"]]
    view = copy_plot(
        memoize(state, "errors", inputs, lambda: build_mse_background(state)), description
    )
    x = add_cursor(state, view)
    for mse_kind in list_mse_kinds(state):
        view["marks"][f"{mse_kind}-now"] = build_points(
            [x], [get_mses(get_penalty_path(state), mse_kind)[find_alpha_index(state)]]
        )
    return view


def list_rows_descending(row_count: int) -> list[int]:
    """Return the row positions that put the first feature at the top."""
    return list(range(row_count - 1, -1, -1))


def build_weights_background(state: State) -> PlotScene:
    names = get_feature_names(state)
    view = build_plot(build_weight_axis(MIN_WEIGHT), build_category_axis(list(reversed(names))), "")
    view["marks"]["plain"] = build_bars(
        list_rows_descending(len(names)),
        get_unpenalised_fit(state)["weights"][0],
        UNPENALISED_BAR_THICKNESS,
    )
    return view


def build_weights_plot(state: State, facts: Facts, description: str) -> PlotScene:
    background = memoize(
        state, "weights", [state["settings"]["split"]], lambda: build_weights_background(state)
    )
    view = copy_plot(background, description)
    names = get_feature_names(state)
    weights = facts["weights"]
    rows = list_rows_descending(len(names))
    followed = [index for index, name in enumerate(names) if name in state["settings"]["follow"]]
    dropped = [row for row, name in zip(rows, names) if name not in facts["kept_names"]]
    view["marks"]["bars"] = build_bars(rows, weights, BAR_THICKNESS)
    view["marks"]["followed"] = build_bars(
        [rows[index] for index in followed], [weights[index] for index in followed], BAR_THICKNESS
    )
    view["marks"]["dropped"] = build_points([0 for _ in dropped], [row * 1.0 for row in dropped])
    return view
