"""The diagnostic plots: residuals against fitted values, normal Q-Q and leverage."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import append_segment, create_empty_segments
from regression_lab.app.labs.model.analysis import get_selected_index
from regression_lab.app.labs.model.groups import (
    build_variable_axis,
    format_row_name,
    mark_selected_row,
)
from regression_lab.app.labs.model.lines import CURVE_SEGMENT_COUNT
from regression_lab.app.labs.model.types import ModelAnalysis, State
from regression_lab.app.stats.distributions import compute_normal_quantile
from regression_lab.app.stats.sampling import find_largest_rows, select_by_index
from regression_lab.app.stats.types import Regression, RowDiagnostics, Vector
from regression_lab.app.tables.choices import build_line_set
from regression_lab.widgets.axes import build_axis, compute_extent
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    build_horizontal,
    build_label,
    build_plot,
    build_points,
    build_segment,
    copy_plot,
)
from regression_lab.widgets.number_format import format_exact, format_fixed, format_significant
from regression_lab.widgets.plot_types import Axis, PlotScene

COOK_THRESHOLD = 0.5  # a row with a larger Cook's distance counts as influential


def build_symmetric_axis(values: Vector, title: str, min_limit: float) -> Axis:
    low, high = compute_extent(values)
    limit = max(-low, high, min_limit) * 1.12
    return build_axis(-limit, limit, title)


def list_standardised_indices(analysis: ModelAnalysis, diagnostics: RowDiagnostics) -> list[int]:
    """Return the indices of the plotted rows that have a standardised residual."""
    return [
        index
        for index in analysis["plotted_indices"]
        if index not in diagnostics["unit_leverage_rows"]
    ]


def rank_residuals(diagnostics: RowDiagnostics) -> list[int]:
    """Return each row's 0-based rank by ascending standardised residual."""
    standardised = diagnostics["standardised"]
    unit_leverage_rows = build_line_set(diagnostics["unit_leverage_rows"])
    order = sorted(
        [index for index in range(len(standardised)) if index not in unit_leverage_rows],
        key=lambda index: standardised[index],
    )
    ranks = [0 for _ in standardised]
    for rank in range(len(order)):
        ranks[order[rank]] = rank
    return ranks


def compute_normal_score(
    state: State, analysis: ModelAnalysis, diagnostics: RowDiagnostics, row_index: int
) -> float:
    """Return the theoretical normal quantile for the rank of the residual at `row_index`."""
    ranks = memoize(state, "ranks", [analysis["key"]], lambda: rank_residuals(diagnostics))
    return compute_normal_quantile(
        (ranks[row_index] + 0.5) / (len(ranks) - len(diagnostics["unit_leverage_rows"]))
    )


def build_residual_plot(analysis: ModelAnalysis, fit: Regression) -> PlotScene:
    residuals, indices = fit["factors"]["residuals"], analysis["plotted_indices"]
    x_axis = build_variable_axis(analysis["spec"]["y"], analysis["y"], analysis["fitted"])
    x_axis["title"] = translate("fitted value")
    low, high = [format_significant(end, 3) for end in compute_extent(residuals)]
    description = translate(
        "Residuals from {low} to {high}. Look for a curve or a funnel.", {"low": low, "high": high}
    )
    view = build_plot(
        x_axis, build_symmetric_axis(residuals, translate("residual"), 0), description
    )
    view["marks"]["zero"] = build_horizontal(x_axis, 0)
    view["marks"]["by-fitted"] = build_points(
        select_by_index(analysis["fitted"], indices), select_by_index(residuals, indices)
    )
    return view


def build_qq_plot(state: State, analysis: ModelAnalysis, diagnostics: RowDiagnostics) -> PlotScene:
    indices = list_standardised_indices(analysis, diagnostics)
    standardised = diagnostics["standardised"]
    xs = [compute_normal_score(state, analysis, diagnostics, index) for index in indices]
    x_axis = build_symmetric_axis(xs, translate("normal quantile"), 2)
    low, high = [format_fixed(end, 1) for end in compute_extent(standardised)]
    description = translate(
        "Standardised residuals from {low} to {high}. Normal ones would lie near the line.",
        {"low": low, "high": high},
    )
    view = build_plot(
        x_axis,
        build_symmetric_axis(standardised, translate("standardised residual"), 2),
        description,
    )
    view["marks"]["diagonal"] = build_segment(
        x_axis["low"], x_axis["low"], x_axis["high"], x_axis["high"]
    )
    view["marks"]["by-rank"] = build_points(xs, select_by_index(standardised, indices))
    return view


def build_leverage_plot(analysis: ModelAnalysis, diagnostics: RowDiagnostics) -> PlotScene:
    indices = list_standardised_indices(analysis, diagnostics)
    coefficient_count = len(analysis["model"]["terms"]) + 1
    leverages = select_by_index(diagnostics["leverages"], indices)
    cooks = select_by_index(diagnostics["cooks"], indices)
    x_axis = build_axis(0, min(1, compute_extent(leverages)[1] * 1.15), translate("leverage"))
    y_axis = build_symmetric_axis(
        diagnostics["standardised"], translate("standardised residual"), 2
    )
    top_index = indices[find_largest_rows(cooks, 1)[0]]
    values = {
        "row": format_row_name(analysis["lines"][top_index]),
        "cook": format_significant(diagnostics["cooks"][top_index], 2),
    }
    view = build_plot(
        x_axis, y_axis, translate("{row} has the largest Cook’s distance: {cook}.", values)
    )
    view["marks"]["zero"] = build_horizontal(x_axis, 0)
    view["marks"]["by-leverage"] = build_points(
        leverages, select_by_index(diagnostics["standardised"], indices)
    )
    # Cook's distance is standardised residual² × leverage / (1 − leverage) / coefficient_count.
    contour, limit = create_empty_segments(), COOK_THRESHOLD * coefficient_count
    start_x = limit / (limit + y_axis["high"] * y_axis["high"])
    xs = [
        start_x + (x_axis["high"] - start_x) * (index / CURVE_SEGMENT_COUNT) ** 2
        for index in range(CURVE_SEGMENT_COUNT + 1)
    ]
    ys = [math.sqrt(max(0, limit * (1 - x) / x)) for x in xs if start_x < x_axis["high"]]
    for index in range(1, len(ys)):
        append_segment(contour, xs[index - 1], ys[index - 1], xs[index], ys[index])
        append_segment(contour, xs[index - 1], -ys[index - 1], xs[index], -ys[index])
    view["marks"]["bound"] = contour
    x, y = diagnostics["leverages"][top_index], diagnostics["standardised"][top_index]
    if len(ys) > 0:
        text = translate("Cook’s distance {cook}", {"cook": format_exact(COOK_THRESHOLD)})
        side = 1 if y < 0 else -1
        anchor = "bottom_right" if y < 0 else "top_right"
        view["marks"]["bound-label"] = build_label(
            xs[-1], side * ys[len(ys) // 2 + 4], text, anchor
        )
    text = translate("largest Cook’s distance: {cook}", values)
    view["marks"]["top"] = build_points([x], [y])
    above = y > 0 if abs(y) < 0.7 * y_axis["high"] else y < 0  # away from y = 0, if the label fits
    anchor = ("bottom_" if above else "top_") + ("right" if x > x_axis["high"] / 2 else "left")
    view["marks"]["top-label"] = build_label(
        x, y + y_axis["high"] / (20 if above else -20), text, anchor
    )
    return view


def build_diagnostic_plots(
    state: State, analysis: ModelAnalysis, fit: Regression, diagnostics: RowDiagnostics
) -> dict[str, PlotScene]:
    def build_base_plots() -> list[PlotScene]:
        return [
            build_residual_plot(analysis, fit),
            build_qq_plot(state, analysis, diagnostics),
            build_leverage_plot(analysis, diagnostics),
        ]

    bases = memoize(state, "diagnostics", [analysis["key"]], build_base_plots)
    row_index = get_selected_index(state, analysis)
    fitted, normal, leverage = [copy_plot(base, base["description"]) for base in bases]
    if row_index >= 0:
        mark_selected_row(
            fitted,
            analysis,
            row_index,
            analysis["fitted"][row_index],
            fit["factors"]["residuals"][row_index],
        )
    if row_index >= 0 and row_index not in diagnostics["unit_leverage_rows"]:
        standardised = diagnostics["standardised"][row_index]
        mark_selected_row(
            normal,
            analysis,
            row_index,
            compute_normal_score(state, analysis, diagnostics, row_index),
            standardised,
        )
        mark_selected_row(
            leverage, analysis, row_index, diagnostics["leverages"][row_index], standardised
        )
    return {"residuals": fitted, "normal": normal, "leverage": leverage}
