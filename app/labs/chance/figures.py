"""Plot definitions of the chance lab. The views' plots share three grid areas."""

from regression_lab.widgets.figure import (
    Layer,
    Plot,
    declare_boxes,
    declare_curve,
    declare_dots,
    declare_labels,
    declare_outlines,
    declare_rings,
    declare_segments,
)
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.plot_types import Colour

type LegendEntry = tuple[str, Colour, str]


def _build_draw_line_layers() -> list[Layer]:
    return [
        declare_segments("ghosts", "yours", width=1.5, alpha=0.26, moving=True),
        declare_segments("latest", "yours", moving=True, title=translate("The last draw’s line")),
    ]


def _build_table_line_layers() -> list[Layer]:
    return [
        declare_segments("best", "best", dash="dashed", title=translate("The table’s line")),
        declare_labels("best-label", "best"),
    ]


def _build_histogram_layers(title: str, *, moving: bool = False) -> list[Layer]:
    return [
        declare_boxes("pile", "yours", alpha=0.45, moving=moving, title=title),
        declare_dots("beyond", "yours", moving=moving),
    ]


def _build_latest_draw_layers() -> list[Layer]:
    return [
        declare_dots("latest", "yours", moving=True, title=translate("The last draw")),
        declare_labels("latest-label", "yours", moving=True),
    ]


def _build_observed_value_layers(*, mirrored: bool) -> list[Layer]:
    tails = [
        declare_boxes("tails", "error", alpha=0.08),
        declare_segments("mirror", "best", width=2, dash="dotted"),
    ]
    return [
        *(tails if mirrored else []),
        declare_segments("best", "best", width=2.5, dash="dashed", title=translate("The table")),
        declare_labels("best-label", "best"),
    ]


def _build_true_value_layer(title: str) -> Layer:
    return declare_segments("truth", "ink", width=2, dash="dashed", moving=True, title=title)


def _build_points_plot(name: str, title: str, layers: list[Layer], *key: LegendEntry) -> Plot:
    return Plot(name, title, layers, tab=translate("Points"), area="points", key=key)


def _build_histogram_plot(
    name: str, layers: list[Layer], *key: LegendEntry, title: str = ""
) -> Plot:
    return Plot(
        name, title or translate("Slopes"), layers, tab=translate("Slopes"), area="pile", key=key
    )


def build_population_plots() -> list[Plot]:
    sample = declare_dots("points", "ink", size=8, moving=True, title=translate("The last sample"))
    spread = declare_segments(
        "spread", "ink", moving=True, title=translate("One standard error each way")
    )
    intervals = [
        declare_segments("zero", "baseline", width=1.5),
        declare_segments(
            "hits", "yours", width=2, alpha=0.55, moving=True, title=translate("Holds it")
        ),
        declare_segments("misses", "error", width=3.5, moving=True, title=translate("Misses it")),
        _build_true_value_layer(translate("True slope")),
    ]
    return [
        _build_points_plot(
            "population",
            translate("Samples"),
            [*_build_draw_line_layers(), _build_true_value_layer(translate("True line")), sample],
            ("╌", "ink", translate("true")),
            ("━", "yours", translate("fitted")),
        ),
        _build_histogram_plot(
            "slopes",
            [
                *_build_histogram_layers(translate("Samples"), moving=True),
                _build_true_value_layer(translate("True slope")),
                spread,
                declare_labels("spread-label", "ink", moving=True),
                *_build_latest_draw_layers(),
            ],
            ("╌", "ink", translate("true")),
        ),
        Plot(
            "intervals",
            translate("95% intervals"),
            intervals,
            tab=translate("Intervals"),
            area="third",
            key=(("╌", "ink", translate("true")), ("━", "error", translate("miss"))),
        ),
    ]


def build_table_plots(dot_size: float) -> list[Plot]:
    rows = declare_dots("points", "ink", size=dot_size, moving=True, title=translate("Row"))
    previous_lines, latest_line = _build_draw_line_layers()
    selection_layers = [
        declare_rings(
            "left-out", "baseline", size=dot_size * 0.8, moving=True, title=translate("Not picked")
        ),
        declare_labels("times", "ink", moving=True),
    ]
    steep_bars = declare_boxes("steep", "error", alpha=1, title=translate("At least as steep"))
    interval_layers = [
        declare_boxes("middle", "yours", alpha=0.08),
        declare_segments("ends", "yours", width=1.5, title=translate("End of the middle 95%")),
    ]
    return [
        _build_points_plot(
            "shuffled",
            translate("Shuffles"),
            [*_build_table_line_layers(), previous_lines, rows, latest_line],
            ("━", "yours", translate("fitted lines")),
        ),
        _build_histogram_plot(
            "shuffles",
            [
                *_build_histogram_layers(translate("Shuffles")),
                steep_bars,
                *_build_observed_value_layers(mirrored=True),
                *_build_latest_draw_layers(),
            ],
            ("■", "error", translate("as steep")),
        ),
        _build_points_plot(
            "resampled",
            translate("Resamples"),
            [*_build_table_line_layers(), previous_lines, *selection_layers, rows, latest_line],
            ("○", "baseline", translate("not picked")),
        ),
        _build_histogram_plot(
            "resamples",
            [
                *interval_layers,
                *_build_histogram_layers(translate("Resamples")),
                *_build_observed_value_layers(mirrored=False),
                *_build_latest_draw_layers(),
            ],
            ("▯", "yours", translate("middle 95%")),
        ),
    ]


def build_formula_plots(dot_size: float) -> list[Plot]:
    bands = [
        declare_outlines("new", "test", alpha=0.07, edge_alpha=0),
        declare_curve(
            "new-edge", "test", width=2, dash="dotted", title=translate("Prediction band")
        ),
        declare_outlines("mean", "best", alpha=0.14, edge_alpha=0),
        declare_curve("mean-edge", "best", width=1.5, title=translate("Confidence band")),
        declare_dots("points", "ink", size=dot_size, title=translate("Row")),
        _build_table_line_layers()[0],  # above the points, which would otherwise hide it
        declare_segments("new-here", "test", moving=True, title=translate("One new row")),
        declare_segments("mean-here", "best", width=7, moving=True, title=translate("The mean")),
    ]
    t_curve = [
        *_build_histogram_layers(translate("Shuffles")),
        declare_curve("curve", "ink", width=2, title=translate("Formula")),
        declare_dots("best-beyond", "best"),
        *_build_observed_value_layers(mirrored=True),
    ]
    return [
        _build_points_plot(
            "bands",
            translate("95% bands"),
            bands,
            ("━", "best", translate("confidence")),
            ("┈", "test", translate("prediction")),
        ),
        _build_histogram_plot(
            "t-curve",
            t_curve,
            ("━", "ink", translate("formula")),
            ("■", "yours", translate("shuffles")),
            title=translate("t by chance"),
        ),
    ]
