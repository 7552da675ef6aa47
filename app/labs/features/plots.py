"""The features lab's plots: the R² of every subset, and the selected subset's predictions."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.patients import (
    build_target_axis,
    get_scaled_columns,
    get_targets,
)
from regression_lab.app.labs.common.types import SplitPart
from regression_lab.app.labs.features.facts import (
    TARGET_R2,
    compute_subset_r2s,
    get_selected_features,
    get_selected_mask,
    get_split_parts,
    get_subset_mses,
)
from regression_lab.app.labs.features.types import State
from regression_lab.app.stats.descent import predict
from regression_lab.app.stats.sampling import GOLDEN_RATIO_CONJUGATE
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.axes import build_axis, build_axis_with_step, compute_extent
from regression_lab.widgets.i18n import join_sentences, mark_for_translation, translate
from regression_lab.widgets.marks import (
    build_handle,
    build_horizontal,
    build_label,
    build_plot,
    build_points,
    build_segment,
)
from regression_lab.widgets.number_format import format_fixed
from regression_lab.widgets.plot_types import Axis, Mark, PlotScene

R2_MARGIN = 0.04
PART_X_OFFSETS = {"train": -0.2, "test": 0.2}
SELECTED_SET_LABELS = {
    "train": mark_for_translation("Your set (train)"),
    "test": mark_for_translation("Your set (test)"),
}
RESIDUAL_DESCRIPTIONS = {
    "train": mark_for_translation(
        "For {count} train patients, a typical residual (the RMSE) is {rmse}."
    ),
    "test": mark_for_translation(
        "For {count} test patients, a typical residual (the RMSE) is {rmse}."
    ),
}


def count_features(subset: int) -> int:
    size = 0
    for bit in range(10):
        size += (subset >> bit) & 1
    return size


def compute_jitter(part: SplitPart, subset: int) -> float:
    """Return a deterministic x offset for the dot of `subset`, to reduce overlap."""
    return PART_X_OFFSETS[part] + ((subset * GOLDEN_RATIO_CONJUGATE) % 1 - 0.5) * 0.3


def build_subset_scatter(state: State, part: SplitPart) -> Mark:
    def build_mark() -> Mark:
        r2s = compute_subset_r2s(state, part)
        return {
            "x": [count_features(subset) for subset in range(len(r2s))],
            "y": r2s,
            "nudge": [compute_jitter(part, subset) for subset in range(len(r2s))],
        }

    return memoize(state, f"scatter {state['settings']['split']} {part}", [], build_mark)


def build_r2_axis(state: State) -> Axis:
    r2s = [TARGET_R2 + R2_MARGIN]  # room for the goal's label
    for part in get_split_parts(state):
        r2s.extend(compute_extent(compute_subset_r2s(state, part)))
    return build_axis_with_step(min(r2s) - R2_MARGIN, max(r2s) + R2_MARGIN, "R²", 0.1)


def build_subsets_plot(state: State, description: str) -> PlotScene:
    x_axis = build_axis_with_step(-0.6, 10.6, translate("number of features"), 1)
    y_axis = memoize(state, "r2 axis", [state["settings"]["split"]], lambda: build_r2_axis(state))
    view = build_plot(x_axis, y_axis, description)
    subset = get_selected_mask(state)
    for part in get_split_parts(state):
        view["marks"][part] = build_subset_scatter(state, part)
        x = count_features(subset)
        y = compute_subset_r2s(state, part)[subset]
        jitter = compute_jitter(part, subset)
        view["handles"].append(
            build_handle(part, translate(SELECTED_SET_LABELS[part]), part, x=x, y=y, nudge=jitter)
        )
    view["marks"]["goal"] = build_horizontal(x_axis, TARGET_R2)
    view["marks"]["goal-label"] = build_label(
        x_axis["low"], TARGET_R2, f"R² = {format_fixed(TARGET_R2, 2)}", "bottom_left"
    )
    return view


def build_prediction_plots(state: State, weights: Vector) -> dict[str, PlotScene]:
    split = state["settings"]["split"]
    residuals = build_plot(
        build_target_axis(translate("predicted score")),
        build_axis(-220, 220, translate("residual")),
        "",
    )
    residuals["marks"]["zero"] = build_horizontal(residuals["x"], 0)
    plots = {"residuals": residuals}
    for part in get_split_parts(state):
        actual = get_targets(state, split, part)
        columns = get_scaled_columns(state, get_selected_features(state), split, part)
        predicted = predict(columns, weights, len(actual))
        rmse = format_fixed(math.sqrt(get_subset_mses(state, part)[get_selected_mask(state)]), 1)
        text = translate(RESIDUAL_DESCRIPTIONS[part], {"count": str(len(actual)), "rmse": rmse})
        view = build_plot(
            build_target_axis(translate("actual score")),
            build_target_axis(translate("predicted score")),
            text,
        )
        view["marks"]["patients"] = build_points(actual, predicted)
        view["marks"]["perfect"] = build_segment(0, 0, 360, 360)
        view["marks"]["perfect-label"] = build_label(335, 335, translate("perfect"), "bottom_right")
        plots[part] = view
        residuals["marks"][part] = build_points(
            predicted, [a - p for a, p in zip(actual, predicted)]
        )
        residuals["description"] = join_sentences(residuals["description"], text)
    return plots
