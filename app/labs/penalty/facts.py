"""The facts of the penalty lab: ridge or lasso at one alpha, precomputed by scikit-learn."""

from regression_lab.app.labs.common.patients import list_feature_names
from regression_lab.app.labs.penalty.types import Facts, MseKind, State
from regression_lab.app.stats.types import Vector
from regression_lab.data.types import PenaltyPath, Split
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_exact, format_fixed
from regression_lab.widgets.setting_values import find_nearest_stop


def get_feature_names(state: State) -> list[str]:
    return list_feature_names(state["data"]["diabetes"])


def get_split(state: State) -> Split:
    return state["data"]["diabetes"]["splits"][state["settings"]["split"]]


def get_penalty_path(state: State) -> PenaltyPath:
    settings = state["settings"]
    return state["data"]["penalty"]["splits"][settings["split"]][settings["kind"]]


def get_unpenalised_fit(state: State) -> PenaltyPath:
    return state["data"]["penalty"]["splits"][state["settings"]["split"]]["plain"]


def find_alpha_index(state: State) -> int:
    """Return the index of the nearest precomputed alpha. A notebook can set any other value."""
    return find_nearest_stop(state["data"]["penalty"]["alphas"], state["settings"]["alpha"])


def get_alpha(state: State) -> float:
    return state["data"]["penalty"]["alphas"][find_alpha_index(state)]


def list_mse_kinds(state: State) -> list[MseKind]:
    return ["train", "test", "cv"] if len(get_split(state)["test"]) > 0 else ["train", "cv"]


def get_mses(path: PenaltyPath, mse_kind: MseKind) -> Vector:
    if mse_kind == "cv":
        return path["cv_mse"]
    return path["train_mse"] if mse_kind == "train" else path["test_mse"]


def find_best_alpha_index(path: PenaltyPath) -> int:
    return path["cv_mse"].index(min(path["cv_mse"]))


def compute_facts(state: State) -> Facts:
    path = get_penalty_path(state)
    unpenalised = get_unpenalised_fit(state)
    alpha_index = find_alpha_index(state)
    names = get_feature_names(state)
    weights = path["weights"][alpha_index]
    has_test_set = "test" in list_mse_kinds(state)
    best_index = find_best_alpha_index(path)
    is_ridge = state["settings"]["kind"] == "ridge"  # ridge weights can round to 0, but are never 0
    nonzero_names = [name for name, weight in zip(names, weights) if is_ridge or weight != 0]
    return {
        "weights": weights,
        "weight": {name: weight for name, weight in zip(names, weights)},
        "largest": max([abs(weight) for weight in weights]),
        "kept": len(nonzero_names),
        "kept_names": nonzero_names,
        "train_mse": path["train_mse"][alpha_index],
        "test_mse": path["test_mse"][alpha_index] if has_test_set else None,
        "cv_mse": path["cv_mse"][alpha_index],
        "plain_weight": {name: weight for name, weight in zip(names, unpenalised["weights"][0])},
        "plain_train_mse": unpenalised["train_mse"][0],
        "plain_test_mse": unpenalised["test_mse"][0] if has_test_set else None,
        "plain_cv_mse": unpenalised["cv_mse"][0],
        "test_gain": unpenalised["test_mse"][0] - path["test_mse"][alpha_index]
        if has_test_set
        else None,
        "chosen_alpha": state["data"]["penalty"]["alphas"][best_index],
        "lowest_cv_mse": path["cv_mse"][best_index],
    }


def format_mse(mse: float | None) -> str:
    return translate("none") if mse is None else format_fixed(mse, 2)


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    return {
        "alpha": format_exact(get_alpha(state)),
        "chosen_alpha": format_exact(facts["chosen_alpha"]),
        "split": translate(get_split(state)["label"]),
        "largest": format_fixed(facts["largest"], 1),
        "kept": str(facts["kept"]),
        "kept_names": ", ".join(facts["kept_names"]),
        "train_mse": format_mse(facts["train_mse"]),
        "test_mse": format_mse(facts["test_mse"]),
        "cv_mse": format_mse(facts["cv_mse"]),
        "plain_train_mse": format_mse(facts["plain_train_mse"]),
        "plain_test_mse": format_mse(facts["plain_test_mse"]),
        "plain_cv_mse": format_mse(facts["plain_cv_mse"]),
    }
