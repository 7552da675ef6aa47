"""The facts of the descent lab: gradient descent on the diabetes data."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.patients import (
    encode_subset,
    fit_best_weights,
    get_scaled_columns,
    get_targets,
    sort_feature_names,
)
from regression_lab.app.labs.descent.types import Facts, Solution, State
from regression_lab.app.stats.descent import (
    build_loss_surface,
    classify_behaviour,
    compute_loss,
    compute_max_stable_rate,
    compute_step_weights,
    count_steps_to_converge,
    create_descent,
    find_last_finite_step,
    predict,
    to_descent_units,
    to_feature_units,
)
from regression_lab.app.stats.line import score_predictions
from regression_lab.app.stats.linear_algebra import create_vector
from regression_lab.app.stats.types import Descent, LossSurface, Vector
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import (
    compute_magnitude,
    format_fixed,
    format_grouped,
    format_scientific,
    format_significant,
)


def get_selected_features(state: State) -> list[str]:
    return sort_feature_names(state["data"]["diabetes"], state["settings"]["use"])


def list_weight_names(state: State) -> list[str]:
    return [translate("intercept"), *get_selected_features(state)]


def build_problem_key(state: State) -> list[object]:
    return [
        get_selected_features(state),
        state["settings"]["split"],
        state["settings"]["standardise"],
    ]


def get_loss_surface(state: State) -> LossSurface:
    def compute_surface() -> LossSurface:
        split = state["settings"]["split"]
        columns = get_scaled_columns(state, get_selected_features(state), split, "train")
        return build_loss_surface(
            columns, get_targets(state, split, "train"), state["settings"]["standardise"]
        )

    return memoize(state, "loss surface", build_problem_key(state), compute_surface)


def get_start_weights(state: State) -> Vector:
    """Return the initial weights in feature units: zeros unless exactly one feature is selected."""
    if len(get_selected_features(state)) != 1:
        return create_vector(len(get_selected_features(state)) + 1, 0)
    return [state["settings"]["start_intercept"], state["settings"]["start_slope"]]


def build_descent_at_rate(state: State, rate: float) -> Descent:
    return create_descent(
        get_loss_surface(state),
        to_descent_units(get_loss_surface(state), get_start_weights(state)),
        rate,
    )


def build_current_descent(state: State) -> Descent:
    return build_descent_at_rate(state, state["settings"]["rate"])


def find_convergence_step(state: State) -> int | None:
    inputs = [build_problem_key(state), get_start_weights(state), state["settings"]["rate"]]
    return memoize(
        state,
        "convergence step",
        inputs,
        lambda: count_steps_to_converge(build_current_descent(state)),
    )


def build_solution(state: State, weights: Vector, train_mse: float) -> Solution:
    """Convert `weights` from descent units to feature units, and score them on the test set."""
    split, weights = state["settings"]["split"], to_feature_units(get_loss_surface(state), weights)
    actual = get_targets(state, split, "test")
    predicted = predict(
        get_scaled_columns(state, get_selected_features(state), split, "test"), weights, len(actual)
    )
    test_mse = score_predictions(actual, predicted)["mse"] if len(actual) > 0 else None
    return {"weights": weights, "train_mse": train_mse, "test_mse": test_mse}


def compute_descent_solution(state: State) -> Solution | None:
    descent, step = build_current_descent(state), state["settings"]["steps"]
    if step > find_last_finite_step(descent):
        return None
    return build_solution(state, compute_step_weights(descent, step), compute_loss(descent, step))


def get_precomputed_solution(state: State) -> Solution:
    fits = state["data"]["subsets"]["splits"][state["settings"]["split"]]
    subset = encode_subset(state["data"]["diabetes"], get_selected_features(state))
    return {
        "weights": fit_best_weights(
            state, get_selected_features(state), state["settings"]["split"]
        ),
        "train_mse": fits["train_mse"][subset],
        "test_mse": fits["test_mse"][subset] if len(fits["test_mse"]) > 0 else None,
    }


def map_weights_to_features(state: State, solution: Solution) -> dict[str, float]:
    return dict(zip(get_selected_features(state), solution["weights"][1:]))


def compute_facts(state: State) -> Facts:
    surface, descent_solution = get_loss_surface(state), compute_descent_solution(state)
    normal_solution = memoize(
        state,
        "normal solution",
        build_problem_key(state),
        lambda: build_solution(state, surface["bottom"], surface["lowest"]),
    )
    curvatures = surface["curvature"]["values"]
    test_mse = None if descent_solution is None else descent_solution["test_mse"]
    exact_test_mse = normal_solution["test_mse"]
    convergence_step = find_convergence_step(state)
    return {
        "walked": descent_solution,
        "normal": normal_solution,
        "stored": get_precomputed_solution(state),
        "train_mse": None if descent_solution is None else descent_solution["train_mse"],
        "test_mse": test_mse,
        "exact_train_mse": normal_solution["train_mse"],
        "exact_test_mse": exact_test_mse,
        "test_gap": None
        if test_mse is None or exact_test_mse is None
        else test_mse - exact_test_mse,
        "weights": {}
        if descent_solution is None
        else map_weights_to_features(state, descent_solution),
        "exact_weights": map_weights_to_features(state, normal_solution),
        "status": classify_behaviour(
            build_current_descent(state), state["settings"]["steps"], convergence_step
        ),
        "arrival": convergence_step,
        "stable_rate": compute_max_stable_rate(surface),
        "condition": max(curvatures) / min(curvatures),
    }


def format_result(value: float | None) -> str:
    if value is None:
        return translate("too large")
    return format_fixed(value, 2) if abs(value) < 1e7 else format_scientific(value, 4)


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    has_test_set = facts["exact_test_mse"] is not None
    return {
        "train_mse": format_result(facts["train_mse"]),
        "test_mse": format_result(facts["test_mse"]) if has_test_set else translate("none"),
        "exact_train_mse": format_result(facts["exact_train_mse"]),
        "exact_test_mse": format_result(facts["exact_test_mse"])
        if has_test_set
        else translate("none"),
        "stable_rate": format_significant(facts["stable_rate"], 7),
        "condition": format_grouped(
            round(facts["condition"], -compute_magnitude(facts["condition"]))
        ),
    }
