"""The facts of the outliers lab: the influence of one outlier, and extrapolation."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import compute_digit_count, get_dataset_sums
from regression_lab.app.labs.outliers.types import Facts, Gap, QueryRegion, State
from regression_lab.app.stats.least_absolute import fit_least_absolute_line
from regression_lab.app.stats.line import (
    create_line_from_coefficients,
    evaluate_line,
    refit_with_point,
)
from regression_lab.app.stats.types import Line, Matrix
from regression_lab.widgets.axes import compute_extent
from regression_lab.widgets.number_format import (
    compute_magnitude,
    count_stable_decimals,
    format_significant,
    format_stable,
)

Y_DIGITS = 4
MIN_POINTS_FOR_GAP = 5  # with fewer points, wide intervals between them are normal


def collect_points(state: State) -> Matrix:
    dataset = state["data"]["course"]
    xs, ys = dataset["xs"][:], dataset["ys"][:]
    if state["settings"]["outlier"]:
        xs.append(state["settings"]["hours"])
        ys.append(state["settings"]["marks"])
    return [xs, ys]


def get_outlier_coordinates(state: State) -> list[float]:
    settings = state["settings"]
    return [settings["hours"], settings["marks"]] if settings["outlier"] else []


def get_original_line(state: State) -> Line:
    """Return the dataset's least-squares line, excluding the outlier."""
    return create_line_from_coefficients(state["data"]["course"]["best"])


def compute_current_line(state: State) -> Line:
    settings, fit = state["settings"], get_dataset_sums(state)
    if settings["outlier"]:
        return refit_with_point(fit, settings["hours"], settings["marks"])
    return fit["line"] or get_original_line(state)


def get_original_absolute_line(state: State) -> Line:
    return create_line_from_coefficients(state["data"]["course"]["least_absolute"])


def fit_absolute_line(state: State) -> Line:
    def refit_line() -> Line:
        xs, ys = collect_points(state)
        return fit_least_absolute_line(xs, ys, get_original_absolute_line(state))

    return memoize(state, "absolute", get_outlier_coordinates(state), refit_line)


def compute_dataset_range(state: State) -> list[float]:
    """Return the dataset's minimum and maximum x, excluding the outlier."""
    return memoize(state, "range", [], lambda: compute_extent(state["data"]["course"]["xs"]))


def compute_range_with_outlier(state: State) -> list[float]:
    return compute_extent([*compute_dataset_range(state), *get_outlier_coordinates(state)[:1]])


def find_dataset_gap(state: State) -> list[float]:
    """Return the bounds of an empty x interval over half the dataset's range wide, or []."""
    xs = state["data"]["course"]["xs"]
    low, high = compute_dataset_range(state)
    middle = (low + high) / 2
    left = compute_extent([x for x in xs if x <= middle])[1]
    right = compute_extent([x for x in xs if x >= middle])[0]
    return (
        [left, right] if len(xs) >= MIN_POINTS_FOR_GAP and right - left > (high - low) / 2 else []
    )


def find_gap_at(state: State, query_x: float) -> Gap | None:
    """Return the gap that contains `query_x`, or None.

    The interval between the dataset and an outlier outside its range counts as a gap.
    """
    (low, high), (lowest, highest) = compute_dataset_range(state), compute_range_with_outlier(state)
    if high < query_x <= highest:
        return {"low": high, "high": highest}
    if lowest <= query_x < low:
        return {"low": lowest, "high": low}
    gap_bounds = memoize(state, "gap", [], lambda: find_dataset_gap(state))
    if len(gap_bounds) == 0 or not gap_bounds[0] < query_x < gap_bounds[1]:
        return None
    gap: Gap = {"low": gap_bounds[0], "high": gap_bounds[1]}
    for x in get_outlier_coordinates(state)[:1]:
        if gap_bounds[0] < x < gap_bounds[1]:
            gap = (
                {"low": x, "high": gap_bounds[1]}
                if x < query_x
                else {"low": gap_bounds[0], "high": x}
            )
    return gap


def compute_leverage(state: State, x: float) -> float:
    """Return the hat value of an additional point at `x`."""
    fit = get_dataset_sums(state)
    odds = 1 / fit["n"] + (x - fit["mean_x"]) ** 2 / fit["sxx"]
    return odds / (1 + odds)


def compute_y_scale(state: State, value: float) -> float:
    y_axis = state["data"]["course"]["y_axis"]
    return max(y_axis["high"] - y_axis["low"], abs(value))


def classify_query(state: State, query_x: float, prediction: float) -> QueryRegion:
    limits = state["data"]["course"]["limits"]
    if limits is not None and not 0 <= query_x <= limits["x"]:
        return "impossible x"
    rounded_prediction = round(
        prediction, count_stable_decimals(compute_y_scale(state, prediction), Y_DIGITS)
    )
    if limits is not None and not 0 <= rounded_prediction <= limits["y"]:
        return "impossible y"
    if find_gap_at(state, query_x) is not None:
        return "gap"
    low, high = compute_range_with_outlier(state)
    return "inside" if low <= query_x <= high else "outside"


def compute_facts(state: State) -> Facts:
    settings = state["settings"]
    current_line = compute_current_line(state)
    original_line = get_original_line(state)
    prediction = evaluate_line(current_line, settings["ask"])
    absolute_slope = fit_absolute_line(state)["slope"] if settings["absolute"] else None
    low, high = compute_range_with_outlier(state)
    has_outlier = settings["outlier"]
    original_absolute_slope = get_original_absolute_line(state)["slope"]
    residual = settings["marks"] - evaluate_line(current_line, settings["hours"])
    return {
        "slope": current_line["slope"],
        "intercept": current_line["intercept"],
        "prediction": prediction,
        "before_slope": original_line["slope"],
        "swing": abs(current_line["slope"] - original_line["slope"]),
        "flipped": float(format_slope(state, current_line["slope"])) * original_line["slope"] < 0,
        "residual": residual if has_outlier else None,
        "miss": abs(residual) if has_outlier else None,
        "leverage": compute_leverage(state, settings["hours"]) if has_outlier else None,
        "absolute_slope": absolute_slope,
        "absolute_before_slope": original_absolute_slope,
        "absolute_swing": None
        if absolute_slope is None
        else abs(absolute_slope - original_absolute_slope),
        "gap": find_gap_at(state, settings["ask"]),
        "lowest_x": low,
        "highest_x": high,
        "reach": classify_query(state, settings["ask"], prediction),
    }


def format_y(state: State, value: float) -> str:
    return format_stable(value, compute_y_scale(state, value), Y_DIGITS)


def compute_slope_digits(state: State) -> int:
    """Return more digits for more rows, where one outlier changes the slope less."""
    dataset = state["data"]["course"]
    digits = max(
        compute_digit_count(dataset["x_axis"]) - 1, 2 + compute_magnitude(4 * len(dataset["xs"]))
    )
    return min(digits, 6)


def compute_slope_scale(state: State) -> float:
    return state["data"]["course"]["slopes"]["step"] * 50


def format_slope(state: State, value: float | None) -> str:
    return (
        ""
        if value is None
        else format_stable(value, compute_slope_scale(state), compute_slope_digits(state))
    )


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    residual, leverage = facts["residual"], facts["leverage"]
    return {
        "slope": format_slope(state, facts["slope"]),
        "before_slope": format_slope(state, facts["before_slope"]),
        "swing": format_slope(state, facts["swing"]),
        "absolute_slope": format_slope(state, facts["absolute_slope"]),
        "absolute_before_slope": format_slope(state, facts["absolute_before_slope"]),
        "absolute_swing": format_slope(state, facts["absolute_swing"]),
        "residual": "" if residual is None else format_y(state, residual),
        "miss": "" if residual is None else format_y(state, abs(residual)),
        "leverage": ""
        if leverage is None
        else format_stable(leverage, 1 / get_dataset_sums(state)["n"], 2),
        "prediction": format_y(state, facts["prediction"]),
        "ask": format_significant(state["settings"]["ask"], 12),
        "lowest_x": format_significant(facts["lowest_x"], 12),
        "highest_x": format_significant(facts["highest_x"], 12),
    }
