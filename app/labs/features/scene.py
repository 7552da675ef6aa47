"""Build the features lab's scene from its facts."""

from regression_lab.app.labs.common.drawing import format_r2
from regression_lab.app.labs.common.patients import (
    TARGET,
    decode_subset,
    describe_split,
    format_feature_label,
    get_feature,
)
from regression_lab.app.labs.common.types import SplitPart
from regression_lab.app.labs.features.correlation import (
    build_correlation_plot,
    describe_pair,
    describe_strongest_pair,
)
from regression_lab.app.labs.features.facts import (
    compute_facts,
    compute_subset_r2s,
    format_facts,
    get_selected_features,
    get_split,
    get_split_parts,
)
from regression_lab.app.labs.features.plots import build_prediction_plots, build_subsets_plot
from regression_lab.app.labs.features.seed_scores import build_seed_plot, describe_seed_scores
from regression_lab.app.labs.features.types import Facts, State
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.i18n import (
    join_sentences,
    mark_for_translation,
    translate,
    translate_plural,
)
from regression_lab.widgets.nodes import build_coloured_text, build_node, build_table_sections
from regression_lab.widgets.number_format import format_fixed, format_signed_term
from regression_lab.widgets.types import Node, Scene


def build_model_equation(state: State, weights: Vector) -> list[Node]:
    parts: list[Node] = [
        f"{translate(TARGET)} = ",
        build_coloured_text("best", format_fixed(weights[0], 0)),
    ]
    for name, weight in zip(get_selected_features(state), weights[1:]):
        parts.append(" ")
        number = build_coloured_text("best", format_signed_term(format_fixed(weight, 0)))
        parts.append(build_node("span", {"class": "term"}, [number, f" × {name}"]))
    return parts


def build_weights_table(state: State, weights: Vector) -> list[Node]:
    rows: list[list[Node]] = [[translate("intercept"), format_fixed(weights[0], 2)]]
    for name, weight in zip(get_selected_features(state), weights[1:]):
        rows.append(
            [
                format_feature_label(get_feature(state["data"]["diabetes"], name)),
                format_fixed(weight, 2),
            ]
        )
    return build_table_sections([translate("Feature"), translate("Weight")], rows, [])


def describe_weights(state: State) -> str:
    if len(get_selected_features(state)) == 0:
        return translate("With no features, the model predicts the training mean.")
    return translate("The weights are for scaled features.")


def build_scene(state: State) -> Scene[Facts]:
    facts, has_test_set = compute_facts(state), "test" in get_split_parts(state)
    texts, weights = format_facts(state, facts), facts["weights"]
    scores = {
        f"{part}-{score}": texts[f"{part}_{score}"]
        for part in ("train", "test")
        for score in ("mse", "rmse", "r2")
    }
    return {
        "facts": facts,
        "plots": {
            **build_prediction_plots(state, weights),
            "subsets": build_subsets_plot(
                state, translate("R² for all {set_count} sets of features.", texts)
            ),
            "luck": build_seed_plot(state, facts["reshuffles"]),
            "correlation": build_correlation_plot(state),
        },
        "slots": {
            **scores,
            "equation": build_model_equation(state, weights),
            "weights": build_weights_table(state, weights),
            "about-weights": describe_weights(state),
            "about-split": describe_split(get_split(state)),
            "about-pair": describe_strongest_pair(state, facts["closest_pair"]),
            "about-luck": describe_seed_scores(state, facts["reshuffles"]),
        },
        "hidden": ["no-test"] if has_test_set else ["test"],
        "announcement": join_sentences(
            translate_plural(
                "{count} feature.", "{count} features.", len(get_selected_features(state))
            ),
            translate("Train R² {train_r2}, test R² {test_r2}.", texts)
            if has_test_set
            else translate("Train R² {train_r2}. There is no test set.", texts),
        ),
    }


def describe_mark(state: State, layer: str, index: int) -> str:
    if layer == "pairs":
        return describe_pair(state, index)
    names = ", ".join(decode_subset(state["data"]["diabetes"], index)) or translate("no features")
    part: SplitPart = "train" if layer == "train" else "test"
    score = (
        mark_for_translation("train R² {r2}")
        if part == "train"
        else mark_for_translation("test R² {r2}")
    )
    return (
        names + "\n" + translate(score, {"r2": format_r2(compute_subset_r2s(state, part)[index])})
    )
