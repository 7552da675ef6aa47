"""Facts of the curves lab: training, test and cross-validation errors by degree."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.curves.polynomials import (
    decompose_error,
    evaluate_degrees,
    evaluate_polynomial,
    fit_family,
)
from regression_lab.app.labs.curves.readings import (
    HOUR_LIMITS,
    NOISE_SD,
    TEMPERATURE_LIMITS,
    evaluate_true_curve,
    get_design,
    get_moves,
    get_sample,
    get_sample_key,
    get_unmoved_sample,
)
from regression_lab.app.labs.curves.types import (
    CurveShift,
    DegreeEvaluation,
    ErrorDecomposition,
    ErrorsByDegree,
    Facts,
    Fold,
    PolynomialFamily,
    State,
    Verdict,
)
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_fixed, format_scientific

NOISE_VARIANCE = NOISE_SD * NOISE_SD
GOOD_FIT_MSE_RATIO = 1.2  # a test MSE up to this many times the lowest is a good fit
SHIFT_GRID_STEPS = 250


def get_evaluation(state: State) -> DegreeEvaluation:
    test = get_design(state)["test"]
    return memoize(
        state,
        "evaluation",
        get_sample_key(state),
        lambda: evaluate_degrees(get_sample(state), test),
    )


def get_unmoved_family(state: State) -> PolynomialFamily:
    key = [state["settings"]["seed"], state["settings"]["count"]]
    return memoize(state, "unmoved", key, lambda: fit_family(get_unmoved_sample(state)))


def get_average_family(state: State) -> PolynomialFamily:
    """Return the fit to noiseless data, which equals the mean fit over all possible samples."""
    hours = get_design(state)["hours"][: state["settings"]["count"]]
    return memoize(
        state,
        "average",
        [len(hours)],
        lambda: fit_family({"xs": hours, "ys": evaluate_true_curve(hours)}),
    )


def get_decomposition(state: State) -> ErrorDecomposition:
    def compute_decomposition() -> ErrorDecomposition:
        hours = get_design(state)["test"]["xs"]
        return decompose_error(
            get_average_family(state),
            {"xs": hours, "ys": evaluate_true_curve(hours)},
            NOISE_VARIANCE,
        )

    return memoize(state, "decomposition", [state["settings"]["count"]], compute_decomposition)


def get_fold_number(state: State) -> int:
    """Return the 1-based number of the held-out fold, or 0 if there is none."""
    return 0 if state["settings"]["fold"] == "none" else int(state["settings"]["fold"])


def get_selected_fold(state: State) -> Fold | None:
    return (
        None
        if get_fold_number(state) == 0
        else get_evaluation(state)["folds"][get_fold_number(state) - 1]
    )


def get_error_at_degree(errors: ErrorsByDegree, degree: int) -> float | None:
    return errors[degree - 1] if degree <= len(errors) else None


def find_best_degree(errors: ErrorsByDegree) -> int | None:
    """Return the lowest degree whose error equals the minimum, within rounding tolerance."""
    if len(errors) == 0:
        return None
    threshold = min(errors) * (1 + 1e-9) + 1e-9
    return 1 + [error <= threshold for error in errors].index(True)


def classify_degree(
    test_errors: ErrorsByDegree, degree: int, decomposition: ErrorDecomposition
) -> Verdict:
    """Classify `degree`. Underfit and overfit must hold for both the test and the expected MSE."""
    error, best = get_error_at_degree(test_errors, degree), find_best_degree(test_errors)
    if error is None or best is None:
        return "no curve"
    if error <= GOOD_FIT_MSE_RATIO * min(test_errors):
        return "good"
    totals = [
        bias + variance
        for bias, variance in zip(decomposition["squared_bias"], decomposition["variance"])
    ]
    ideal = 1 + totals.index(min(totals))
    if degree < min(best, ideal):
        return "underfit"
    return "overfit" if degree > max(best, ideal) else "beaten"


def is_on_plot(temperature: float) -> bool:
    return TEMPERATURE_LIMITS[0] <= temperature <= TEMPERATURE_LIMITS[1]


def find_max_shift(state: State, degree: int) -> CurveShift | None:
    """Find the curve's largest shift at any hour where it is on the plot, before and after."""
    current, unmoved = get_evaluation(state)["family"], get_unmoved_family(state)
    if len(get_moves(state)) == 0 or degree > current["max_degree"]:
        return None

    def search_grid() -> CurveShift:
        left, right = HOUR_LIMITS
        xs = [
            left + (right - left) * step / SHIFT_GRID_STEPS for step in range(SHIFT_GRID_STEPS + 1)
        ]
        starts = evaluate_polynomial(unmoved, degree, xs)
        ends = evaluate_polynomial(current, degree, xs)
        sizes = [
            abs(end - start) if is_on_plot(start) and is_on_plot(end) else 0
            for start, end in zip(starts, ends)
        ]
        index = sizes.index(max(sizes))
        return {"x": xs[index], "start": starts[index], "end": ends[index]}

    return memoize(state, f"shift {degree}", get_sample_key(state), search_grid)


def compute_shift_size(state: State, degree: int) -> float | None:
    shift = find_max_shift(state, degree)
    return None if shift is None else abs(shift["end"] - shift["start"])


def compute_facts(state: State) -> Facts:
    degree = state["settings"]["degree"]
    evaluation = get_evaluation(state)
    fold = get_selected_fold(state)
    bias = get_decomposition(state)["squared_bias"][degree - 1]
    variance = get_decomposition(state)["variance"][degree - 1]
    test_degree = find_best_degree(evaluation["test"])
    cv_degree = find_best_degree(evaluation["cv"])
    return {
        "train_mse": get_error_at_degree(evaluation["train"], degree),
        "test_mse": get_error_at_degree(evaluation["test"], degree),
        "cv_mse": get_error_at_degree(evaluation["cv"], degree),
        "fold_mses": [
            get_error_at_degree(cv_fold["errors"], degree) for cv_fold in evaluation["folds"]
        ],
        "fold_mse": None if fold is None else get_error_at_degree(fold["errors"], degree),
        "test_degree": test_degree,
        "cv_degree": cv_degree,
        "lowest_test": degree == test_degree,
        "lowest_cv": degree == cv_degree,
        "verdict": classify_degree(evaluation["test"], degree, get_decomposition(state)),
        "squared_bias": bias,
        "variance": variance,
        "expected_mse": bias + variance + NOISE_VARIANCE,
        "moved_count": len(get_moves(state)),
        "shift": compute_shift_size(state, degree),
        "line_shift": compute_shift_size(state, 1),
    }


def format_magnitude(value: float | None, decimals: int = 2) -> str:
    if value is None:
        return translate("none")
    return (
        format_fixed(value, decimals if value < 1000 else 0)
        if value < 1e5
        else format_scientific(value, 3)
    )


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    return {
        "train_mse": format_magnitude(facts["train_mse"]),
        "test_mse": format_magnitude(facts["test_mse"]),
        "cv_mse": format_magnitude(facts["cv_mse"]),
        "fold_mse": format_magnitude(facts["fold_mse"]),
        "squared_bias": format_magnitude(facts["squared_bias"]),
        "variance": format_magnitude(facts["variance"]),
        "noise": format_magnitude(NOISE_VARIANCE),
        "expected_mse": format_magnitude(facts["expected_mse"]),
        "shift": format_magnitude(facts["shift"], 1),
        "line_shift": format_magnitude(facts["line_shift"], 1),
        "degree": str(state["settings"]["degree"]),
        "count": str(state["settings"]["count"]),
    }
