"""Computes and formats the facts of each view of the chance lab."""

from regression_lab.app.labs.chance.batching import compute_draw_count
from regression_lab.app.labs.chance.formula import (
    compute_band,
    compute_formula_facts,
    get_slope_estimate,
)
from regression_lab.app.labs.chance.population import compute_population_facts, compute_sample_lines
from regression_lab.app.labs.chance.resampling import (
    compute_bootstrap_facts,
    compute_shuffle_facts,
    compute_shuffle_sd,
    generate_draws,
)
from regression_lab.app.labs.chance.types import Facts, State
from regression_lab.app.labs.common.drawing import get_dataset_sums
from regression_lab.app.stats.types import Line
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import (
    format_fixed,
    format_grouped,
    format_p_value,
    format_stable,
)

MAX_DRAWS = 10000


def get_latest_line(state: State, count: int) -> Line | None:
    view = state["settings"]["view"]
    if count == 0:
        return None
    if view == "sample":
        return compute_sample_lines(state, count - 1, count)[0]
    stream = generate_draws(state, "bootstrap" if view == "bootstrap" else "shuffle", count)
    return stream["lines"][-1]


def compute_facts(state: State) -> Facts:
    view = state["settings"]["view"]
    query_x = state["settings"]["ask"]
    count = compute_draw_count(state)
    x_axis, line = state["data"]["course"]["x_axis"], get_latest_line(state, count)
    return {
        **compute_population_facts(state, count if view == "sample" else 0),
        **compute_shuffle_facts(state, count if view in ("shuffle", "formula") else 0),
        **compute_bootstrap_facts(state, count if view in ("bootstrap", "formula") else 0),
        **compute_formula_facts(state),
        "count": count,
        "latest": None if line is None else line["slope"],
        "band": compute_band(state, query_x),
        "off_centre": abs(query_x - get_dataset_sums(state)["mean_x"])
        / (x_axis["high"] - x_axis["low"]),
    }


def compute_slope_scale(state: State) -> float:
    """Return the scale of slope differences: the standard error, else the shuffles' SD."""
    estimate = get_slope_estimate(state)
    return compute_shuffle_sd(state) if estimate is None else estimate["se"]


def format_optional_number(value: float | None, scale: float) -> str:
    """Format `value` to the third digit of `scale`, or to the units digit."""
    if value is None:
        return translate("none")
    return format_fixed(value, 0) if scale >= 100 else format_stable(value, scale, 3)


def format_percent(proportion: float | None) -> str:
    return translate("none") if proportion is None else format_fixed(100 * proportion, 1) + "%"


def format_band(facts: Facts) -> dict[str, str]:
    band = facts["band"]
    if band is None:
        return {}
    mean_margin = band["mean_high"] - band["value"]
    prediction_margin = band["new_high"] - band["value"]
    return {
        "band.mean_low": format_optional_number(band["mean_low"], mean_margin),
        "band.mean_high": format_optional_number(band["mean_high"], mean_margin),
        "band.new_low": format_optional_number(band["new_low"], prediction_margin),
        "band.new_high": format_optional_number(band["new_high"], prediction_margin),
    }


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    if state["settings"]["view"] == "sample":
        return {
            "count": format_grouped(facts["count"]),
            "latest": format_optional_number(facts["latest"], 1),
            "mean_slope": format_optional_number(facts["mean_slope"], 1),
            "spread": format_optional_number(facts["spread"], 1),
            "true_se": format_optional_number(facts["true_se"], 1),
            "misses": format_grouped(facts["misses"]),
            "miss_share": format_percent(facts["miss_share"]),
            "detected_share": format_percent(facts["detected_share"]),
        }
    scale = compute_slope_scale(state)
    return {
        "count": format_grouped(facts["count"]),
        "latest": format_optional_number(facts["latest"], scale),
        "as_steep": format_grouped(facts["as_steep"]),
        "steep_share": format_percent(facts["steep_share"]),
        "bootstrap_se": format_optional_number(facts["bootstrap_se"], scale),
        "bootstrap_low": format_optional_number(facts["bootstrap_low"], scale),
        "bootstrap_high": format_optional_number(facts["bootstrap_high"], scale),
        "slope": format_optional_number(facts["slope"], scale),
        "se": format_optional_number(facts["se"], scale),
        "t": format_optional_number(facts["t"], 1),
        "p": translate("none") if facts["p"] is None else format_p_value(facts["p"]),
        "ci_low": format_optional_number(facts["ci_low"], scale),
        "ci_high": format_optional_number(facts["ci_high"], scale),
        **format_band(facts),
    }
