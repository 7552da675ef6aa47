"""The facts of the features lab: the fit of any subset of the ten features, on any split."""

import math

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import format_r2
from regression_lab.app.labs.common.patients import (
    encode_subset,
    fit_best_weights,
    list_feature_names,
    list_split_parts,
    sort_feature_names,
)
from regression_lab.app.labs.common.types import SplitPart
from regression_lab.app.labs.features.types import Facts, FeaturePair, SelectedSeedScores, State
from regression_lab.app.stats.types import Vector
from regression_lab.data.types import Split, SplitFits
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_fixed, format_grouped

TARGET_R2 = 0.5  # the test R² that the lesson asks about


def get_selected_features(state: State) -> list[str]:
    return sort_feature_names(state["data"]["diabetes"], state["settings"]["use"])


def get_selected_mask(state: State) -> int:
    return encode_subset(state["data"]["diabetes"], state["settings"]["use"])


def get_split(state: State) -> Split:
    return state["data"]["diabetes"]["splits"][state["settings"]["split"]]


def get_split_parts(state: State) -> list[SplitPart]:
    return list_split_parts(get_split(state))


def get_split_fits(state: State) -> SplitFits:
    return state["data"]["subsets"]["splits"][state["settings"]["split"]]


def get_subset_mses(state: State, part: SplitPart) -> Vector:
    """Return the MSE on `part` of every subset, indexed by its bit mask."""
    return (
        get_split_fits(state)["train_mse"] if part == "train" else get_split_fits(state)["test_mse"]
    )


def compute_subset_r2s(state: State, part: SplitPart) -> Vector:
    def compute_r2s() -> Vector:
        fits = get_split_fits(state)
        variance = fits["train_variance"] if part == "train" else fits["test_variance"]
        return (
            [] if variance is None else [1 - mse / variance for mse in get_subset_mses(state, part)]
        )

    return memoize(state, f"r2 {state['settings']['split']} {part}", [], compute_r2s)


def find_best_subset(state: State) -> int:
    r2s = compute_subset_r2s(state, get_split_parts(state)[-1])
    return r2s.index(max(r2s))


def get_seed_scores(state: State) -> SelectedSeedScores:
    """Return the test R² by seed. Fall back to 75-25, or all features, if not precomputed."""
    splits, names = state["data"]["luck"]["splits"], get_selected_features(state)
    split = state["settings"]["split"] if state["settings"]["split"] in splits else "75-25"
    if ",".join(names) not in splits[split]:
        names = list_feature_names(state["data"]["diabetes"])
    return {"split": split, "names": names, "r2s": splits[split][",".join(names)]}


def list_pairs(state: State, subset: int) -> list[FeaturePair]:
    correlations = state["data"]["diabetes"]["correlations"]
    feature_indices = [bit for bit in range(len(correlations)) if (subset >> bit) & 1 == 1]
    pairs: list[FeaturePair] = []
    for index, first in enumerate(feature_indices):
        for second in feature_indices[index + 1 :]:
            pairs.append(
                {"first": first, "second": second, "correlation": correlations[first][second]}
            )
    return pairs


def list_all_pairs(state: State) -> list[FeaturePair]:
    full_mask = len(get_subset_mses(state, "train")) - 1
    return memoize(state, "pairs", [], lambda: list_pairs(state, full_mask))


def compute_facts(state: State) -> Facts:
    subset = get_selected_mask(state)
    parts = get_split_parts(state)
    seed_scores = get_seed_scores(state)
    r2s = compute_subset_r2s(state, parts[-1])
    names = get_selected_features(state)
    weights = fit_best_weights(state, get_selected_features(state), state["settings"]["split"])
    pairs = list_pairs(state, subset)
    strongest_pair = (
        max(pairs, key=lambda pair: abs(pair["correlation"])) if len(pairs) > 0 else None
    )
    return {
        "feature_count": len(names),
        "weights": weights,
        "s1_weight": weights[names.index("s1") + 1] if "s1" in names else None,
        "closest_pair": strongest_pair,
        "correlation": None if strongest_pair is None else strongest_pair["correlation"],
        "train_mse": get_subset_mses(state, "train")[subset],
        "train_r2": compute_subset_r2s(state, "train")[subset],
        "test_mse": get_subset_mses(state, "test")[subset] if "test" in parts else None,
        "test_r2": r2s[subset] if "test" in parts else None,
        "top_r2": max(r2s),
        "sets_above_goal": len([r2 for r2 in r2s if r2 > TARGET_R2]),
        "reshuffles": seed_scores,
        "luckiest_r2": max(seed_scores["r2s"]),
        "unluckiest_r2": min(seed_scores["r2s"]),
        "luck_gap": max(seed_scores["r2s"]) - min(seed_scores["r2s"]),
    }


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    mse, r2, none_text = facts["test_mse"], facts["test_r2"], translate("none")
    weight, correlation = facts["s1_weight"], facts["correlation"]
    return {
        "use": ", ".join(get_selected_features(state)),
        "s1_weight": none_text if weight is None else format_fixed(weight, 0),
        "correlation": none_text if correlation is None else format_fixed(correlation, 2),
        "train_mse": format_fixed(facts["train_mse"], 2),
        "train_rmse": format_fixed(math.sqrt(facts["train_mse"]), 2),
        "train_r2": format_r2(facts["train_r2"]),
        "test_mse": none_text if mse is None else format_fixed(mse, 2),
        "test_rmse": none_text if mse is None else format_fixed(math.sqrt(mse), 2),
        "test_r2": none_text if r2 is None else format_r2(r2),
        "top_r2": format_r2(facts["top_r2"]),
        "sets_above_goal": format_grouped(facts["sets_above_goal"]),
        "set_count": format_grouped(len(get_subset_mses(state, "train")) - 1),
        "goal": format_fixed(TARGET_R2, 2),
    }
