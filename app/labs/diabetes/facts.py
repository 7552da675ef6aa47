"""The facts of the diabetes lab: single-feature fits, scored on the test set."""

from regression_lab.app.labs.common.drawing import format_r2
from regression_lab.app.labs.common.patients import get_feature, get_scaled_column, list_split_parts
from regression_lab.app.labs.common.types import SplitPart
from regression_lab.app.labs.diabetes.types import Facts, Patient, State
from regression_lab.app.stats.line import create_line_from_coefficients, evaluate_line
from regression_lab.app.stats.sampling import select_by_index
from regression_lab.app.stats.types import Line, Vector
from regression_lab.data.types import Feature, FeatureComparison, Split
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_fixed


def get_split(state: State) -> Split:
    return state["data"]["diabetes"]["splits"][state["settings"]["split"]]


def get_feature_comparison(state: State) -> FeatureComparison:
    return state["data"]["diabetes"]["contests"][state["settings"]["split"]]


def get_selected_feature(state: State) -> Feature:
    return get_feature(state["data"]["diabetes"], state["settings"]["feature"])


def get_feature_values(state: State, part: SplitPart) -> Vector:
    settings = state["settings"]
    if settings["units"] == "scaled":
        return get_scaled_column(state, settings["feature"], settings["split"], part)
    return select_by_index(get_selected_feature(state)["values"], get_split(state)[part])


def sort_features_by_r2(comparison: FeatureComparison) -> list[str]:
    single_feature_fits = comparison["singles"]
    return sorted(single_feature_fits.keys(), key=lambda name: single_feature_fits[name]["r2"])


def compute_selected_patient(state: State, line: Line) -> Patient | None:
    row, split = state["settings"]["patient"] - 1, get_split(state)
    if row < 0:
        return None
    part: SplitPart = "test" if row in split["test"] else "train"
    value = get_feature_values(state, part)[split[part].index(row)]
    actual, predicted = state["data"]["diabetes"]["target"][row], evaluate_line(line, value)
    return {
        "part": part,
        "value": value,
        "actual": actual,
        "predicted": predicted,
        "residual": actual - predicted,
    }


def compute_facts(state: State) -> Facts:
    comparison, settings = get_feature_comparison(state), state["settings"]
    feature_fit, baseline = comparison["singles"][settings["feature"]], comparison["baseline"]
    line = create_line_from_coefficients(feature_fit[settings["units"]])
    patient = compute_selected_patient(state, line)
    return {
        "has_test_set": "test" in list_split_parts(get_split(state)),
        "line": line,
        "picked": patient,
        "residual_size": None if patient is None else abs(patient["residual"]),
        "winner": sort_features_by_r2(comparison)[-1],
        "feature_mean": get_selected_feature(state)["centre"],
        "mae": feature_fit["mae"],
        "r2": feature_fit["r2"],
        "baseline_mae": baseline["mae"],
        "baseline_r2": baseline["r2"],
        "all_mae": comparison["all_ten"]["mae"],
        "all_r2": comparison["all_ten"]["r2"],
        "mae_removed": baseline["mae"] - feature_fit["mae"],
        "percent_left": 100 * feature_fit["mae"] / baseline["mae"],
        "percent_removed": 100 * (1 - feature_fit["mae"] / baseline["mae"]),
    }


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    residual_size = facts["residual_size"]
    return {
        "feature": translate(get_selected_feature(state)["label"]),
        "winner": translate(get_feature(state["data"]["diabetes"], facts["winner"])["label"]),
        "residual_size": translate("none")
        if residual_size is None
        else format_fixed(residual_size, 0),
        "mae": format_fixed(facts["mae"], 2),
        "r2": format_r2(facts["r2"]),
        "baseline_mae": format_fixed(facts["baseline_mae"], 2),
        "baseline_r2": format_r2(facts["baseline_r2"]),
        "all_mae": format_fixed(facts["all_mae"], 2),
        "all_r2": format_r2(facts["all_r2"]),
    }
