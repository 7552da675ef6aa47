"""The facts of the solve lab: the exact least-squares solution of a small table."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.solve.decimals import convert_to_float, format_decimal
from regression_lab.app.labs.solve.sums import (
    compute_determinant,
    compute_exact_prediction,
    compute_exact_slope,
    compute_exact_sums,
    has_line,
)
from regression_lab.app.labs.solve.table import (
    build_edited_table,
    get_example,
    get_guesses,
    get_query_x,
)
from regression_lab.app.labs.solve.types import ExactSums, Facts, State
from regression_lab.app.stats.line import (
    compute_mean,
    create_line,
    fit_line,
    score_line,
    score_predictions,
)
from regression_lab.app.stats.types import Scores
from regression_lab.widgets.axes import snap
from regression_lab.widgets.i18n import translate


def compute_table_sums(state: State) -> ExactSums:
    xs, ys = build_edited_table(state)
    return memoize(state, "sums", [xs, ys], lambda: compute_exact_sums(xs, ys))


def score_best_line(sums: ExactSums) -> Scores | None:
    """Score the fit on the exact deviations, which stay precise when the x are nearly equal."""
    x_deviations = [convert_to_float(deviation) for deviation in sums["x"]["deviations"]]
    y_deviations = [convert_to_float(deviation) for deviation in sums["y"]["deviations"]]
    line = fit_line(x_deviations, y_deviations)["line"]
    return None if line is None else score_line(x_deviations, y_deviations, line)


def compute_wrong_predictions(slope: float, intercept: float, x: float) -> dict[str, float]:
    """Return the results of the common errors in evaluating slope × x + intercept."""
    return {
        "without_intercept": slope * x,
        "swapped": intercept * x + slope,
        "subtracted": slope * x - intercept,
        "added_first": slope * (x + intercept),
    }


def compute_facts(state: State) -> Facts:
    xs, ys = build_edited_table(state)
    sums, guesses = compute_table_sums(state), get_guesses(state)
    is_solvable, line_scores = has_line(sums), score_best_line(sums)
    guess_scores = score_predictions(ys, guesses) if len(guesses) == len(ys) else None
    ratio = None
    if line_scores is not None and guess_scores is not None and line_scores["mse"] > 0:
        # Rounded, so that guesses equal to the line's predictions give exactly 1.
        ratio = snap(guess_scores["mse"] / line_scores["mse"], 1e-9)
    slope = convert_to_float(compute_exact_slope(sums)) if is_solvable else None
    intercept = convert_to_float(compute_exact_prediction(sums, 0)) if is_solvable else None
    return {
        "has_line": is_solvable,
        "edited": xs != get_example(state)["xs"] or ys != get_example(state)["ys"],
        "slope": slope,
        "intercept": intercept,
        "wrong_predictions": None
        if slope is None or intercept is None
        else compute_wrong_predictions(slope, intercept, get_query_x(state)),
        "asked": get_query_x(state),
        "prediction": convert_to_float(compute_exact_prediction(sums, get_query_x(state)))
        if is_solvable
        else None,
        "mean_x": convert_to_float(sums["x"]["mean"]),
        "mean_y": convert_to_float(sums["y"]["mean"]),
        "sxx": convert_to_float(sums["sxx"]),
        "sxy": convert_to_float(sums["sxy"]),
        "determinant": convert_to_float(compute_determinant(sums)),
        "fitted": line_scores,
        "flat": score_line(xs, ys, create_line(0, compute_mean(ys))),
        "guessed": guess_scores,
        "guesses_missing": len(ys) - len(guesses),
        "guess_ratio": ratio,
    }


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    """Format the exact decimals, which can have more digits than a float."""
    sums = compute_table_sums(state)
    if not facts["has_line"]:
        return {name: translate("no line") for name in ["slope", "intercept", "prediction"]}
    return {
        "slope": format_decimal(compute_exact_slope(sums)),
        "intercept": format_decimal(compute_exact_prediction(sums, 0)),
        "prediction": format_decimal(compute_exact_prediction(sums, facts["asked"])),
    }
