"""Builds the `TeachingDataset` of `fit`, `outliers` and `r2`: study hours or a custom table."""

from itertools import takewhile

import numpy as np

from regression_lab.app.errors import UserError
from regression_lab.app.stats.least_absolute import fit_least_absolute_line
from regression_lab.app.stats.line import compute_correlation, explain_missing_line, fit_line
from regression_lab.app.stats.sampling import find_notable_rows
from regression_lab.app.stats.types import LineFit, Matrix, TeachingDataset
from regression_lab.data import load_data
from regression_lab.data.types import Example
from regression_lab.widgets.axes import (
    build_axis,
    build_axis_around,
    compute_extent,
    round_step,
    snap,
)
from regression_lab.widgets.graphemes import truncate_graphemes
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.plot_types import Axis
lazy from regression_lab.precompute.lines import fit_least_squares

MAX_NAME_LENGTH = 60


def load_study_hours_dataset() -> TeachingDataset:
    table = load_data("examples")["worked"]["study"]
    table = {**table, "x_name": translate(table["x_name"]), "y_name": translate(table["y_name"])}
    x_axis = build_axis(0, max(table["xs"]) + 1, translate("hours of study"))
    y_axis = build_axis(0, 100, translate("marks out of 100"))
    dataset = _build_dataset(table, fit_line(table["xs"], table["ys"]), x_axis, y_axis)
    dataset["built_in"], dataset["limits"] = True, {"x": 24, "y": 100}
    return dataset


def sort_rows(columns: Matrix) -> Matrix:
    """Sort the rows of `columns`, so that file order cannot link a row to a student."""
    # `tolist` also reallocates the floats contiguously, which halves the time of later passes.
    arrays = [np.array(column) for column in columns]
    order = np.lexsort(arrays[::-1])
    return [array[order].tolist() for array in arrays]


def build_custom_dataset(
    x_name: str, y_name: str, xs: list[float], ys: list[float]
) -> TeachingDataset:

    xs, ys = sort_rows([xs, ys])
    fit = fit_line(xs, ys)
    if fit["line"] is None:
        raise UserError(f"The labs need a best line. {explain_missing_line(fit)}")
    if compute_correlation(fit) is None:
        raise UserError(f"Every “{y_name}” is the same, so there is nothing for a line to explain.")
    # scikit-learn's QuantileRegressor takes minutes on a large table.
    absolute = fit_least_absolute_line(xs, ys, fit["line"])
    best = fit_least_squares(xs, ys)
    if fit["line"]["slope"] == 0:  # scikit-learn leaves rounding noise, such as -1.4e-16
        best = {"slope": 0, "intercept": fit["mean_y"]}
    x_short, y_short = shorten_names(x_name, y_name)
    table: Example = {
        "x_name": x_short,
        "y_name": y_short,
        "xs": xs,
        "ys": ys,
        "best": best,
        "least_absolute": {"slope": absolute["slope"], "intercept": absolute["intercept"]},
    }
    # The axes show the origin only if the intercept is near enough to the data to be read.
    x_axis = build_axis_around(xs, x_short, max_zero_gap=1)
    shows_intercept = x_axis["low"] <= 0 <= x_axis["high"]
    y_axis = build_axis_around(
        [*compute_extent(ys), *([best["intercept"]] if shows_intercept else [])], y_short
    )
    return _build_dataset(table, fit, x_axis, y_axis)


def shorten_names(x_name: str, y_name: str) -> list[str]:
    """Truncate both names. If that makes them equal, elide their middles instead."""
    names = [x_name, y_name]
    truncated_names = [truncate_graphemes(name, MAX_NAME_LENGTH) for name in names]
    if x_name == y_name or truncated_names[0] != truncated_names[1]:
        return truncated_names
    common_prefix = "".join(x for x, _ in takewhile(lambda pair: pair[0] == pair[1], zip(*names)))
    min_start = len(common_prefix) - MAX_NAME_LENGTH // 4
    word_start = max(
        common_prefix.rfind(" ", min_start), len(truncate_graphemes(common_prefix, min_start))
    )
    joined = [
        f"{truncate_graphemes(name, MAX_NAME_LENGTH // 3)}…{name[word_start:]}" for name in names
    ]
    return [truncate_graphemes(name, MAX_NAME_LENGTH) for name in joined]


def _build_dataset(table: Example, fit: LineFit, x_axis: Axis, y_axis: Axis) -> TeachingDataset:
    (left, right), (bottom, top) = compute_extent(table["xs"]), compute_extent(table["ys"])
    slope, intercept = table["best"]["slope"], table["best"]["intercept"]
    slope_step = round_step((top - bottom) / (right - left) / 40)
    middle = snap(slope, 50 * slope_step)
    slopes = [min(middle - 100 * slope_step, 0), max(middle + 100 * slope_step, 0)]
    step = round_step((top - bottom) / 80)
    margin = (top - bottom) * 0.7
    intercepts = [min(y_axis["low"], intercept - margin), max(y_axis["high"], intercept + margin)]
    return {
        **table,
        "built_in": False,
        "sums": fit,
        "notable_rows": find_notable_rows(table["xs"], table["ys"], fit),
        "x_axis": x_axis,
        "y_axis": y_axis,
        "limits": None,
        "far_from_zero": not x_axis["low"] <= 0 <= x_axis["high"],
        "slopes": {
            "low": snap(slopes[0], slope_step),
            "high": snap(slopes[1], slope_step),
            "step": slope_step,
        },
        "intercepts": {
            "low": snap(intercepts[0], 10 * step),
            "high": snap(intercepts[1], 10 * step),
            "step": step,
        },
    }
