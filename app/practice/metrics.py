"""The data, working and mistakes that the skills on a line's errors share."""

from regression_lab.app.practice.figures import add_line, build_line_plot
from regression_lab.app.practice.formatting import (
    build_row,
    format_division,
    format_list,
    format_number,
    format_result,
    format_sum,
)
from regression_lab.app.practice.sampling import compute_sum, draw_integer
from regression_lab.app.practice.scenarios import (
    compute_predictions,
    compute_residuals,
    draw_sample_with_integer_means,
)
from regression_lab.app.practice.types import Sample, Table
from regression_lab.app.stats.types import LineFit, RandomState
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import build_verticals
from regression_lab.widgets.plot_types import PlotScene


def draw_scored_sample(rng: RandomState) -> Sample:
    """Return 4 or 5 points, with a residual of at least 1 on each side of the line."""
    while True:
        sample = draw_sample_with_integer_means(rng, draw_integer(rng, 4, 5))
        residuals = compute_residuals(sample)
        if min(residuals) <= -1 and max(residuals) >= 1:
            return sample


def compute_squares(values: list[float]) -> list[float]:
    return [value * value for value in values]


def compute_mae(sample: Sample) -> float:
    return compute_sum([abs(value) for value in compute_residuals(sample)]) / len(sample["x"])


def compute_residual_ss(sample: Sample) -> float:
    return compute_sum(compute_squares(compute_residuals(sample)))


def format_total(values: list[float]) -> str:
    return format_sum(values) + format_result(compute_sum(values), 4)


def explain_coefficients(sample: Sample) -> str:
    values = {
        "slope": format_number(sample["slope"]),
        "intercept": format_number(sample["intercept"]),
    }
    return translate(
        "The slope is {slope}, which multiplies x. The intercept is {intercept}.", values
    )


def explain_residuals(sample: Sample) -> list[str]:
    predictions = {"values": format_list(compute_predictions(sample))}
    residuals = {"values": format_list(compute_residuals(sample))}
    return [
        translate("Put each x into the line. The predictions ŷ are {values}.", predictions),
        translate("Subtract each ŷ from its y. The residuals are {values}.", residuals),
    ]


def explain_residual_ss(sample: Sample) -> list[str]:
    total = {"sum": format_total(compute_squares(compute_residuals(sample)))}
    return [*explain_residuals(sample), translate("Square the residuals and add: {sum}.", total)]


def explain_mean(symbol: str, total: float, count: int) -> str:
    working = f"{symbol} = {format_division(total, count)}{format_result(total / count, 4)}"
    return translate("Divide by the number of points: {working}.", {"working": working})


def explain_slope(sxy: float, sxx: float) -> str:
    working = format_division(sxy, sxx) + format_result(sxy / sxx)
    return translate("The slope is Sxy ÷ Sxx = {working}.", {"working": working})


def build_sums_table(fit: LineFit) -> Table:
    return {
        "headings": [],
        "rows": [
            build_row("Sxx = Σ(x − x̄)²", [fit["sxx"]]),
            build_row("Syy = Σ(y − ȳ)²", [fit["syy"]]),
            build_row("Sxy = Σ(x − x̄)(y − ȳ)", [fit["sxy"]]),
        ],
    }


def build_residual_plot(sample: Sample) -> PlotScene:
    plot = build_line_plot(sample, [], [])
    add_line(plot, "given-line", sample["slope"], sample["intercept"])
    plot["marks"]["residuals"] = build_verticals(
        sample["x"], sample["y"], compute_predictions(sample)
    )
    return plot
