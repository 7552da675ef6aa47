"""Build the penalty lab's scene from its facts."""

from regression_lab.app.labs.common.patients import format_feature_label, get_feature
from regression_lab.app.labs.penalty.events import get_feature_at
from regression_lab.app.labs.penalty.facts import (
    compute_facts,
    find_alpha_index,
    format_facts,
    get_alpha,
    get_feature_names,
    get_penalty_path,
)
from regression_lab.app.labs.penalty.plots import (
    build_mse_plot,
    build_paths_plot,
    build_weights_plot,
)
from regression_lab.app.labs.penalty.types import Facts, State
from regression_lab.widgets.i18n import join_sentences, translate
from regression_lab.widgets.nodes import build_coloured_text, build_node, build_table_sections
from regression_lab.widgets.number_format import format_exact, format_fixed, typeset_number
from regression_lab.widgets.types import Node, Scene


def describe_penalty(state: State) -> str:
    if state["settings"]["kind"] == "ridge":
        return translate(
            "Ridge minimises the sum of squared residuals + alpha × the sum of squared weights."
        )
    return translate("Lasso minimises half the MSE + alpha × the sum of the weights’ sizes.")


def describe_nonzero_weights(facts: Facts, texts: dict[str, str]) -> str:
    if facts["kept"] == 0:
        return translate("Every weight is 0. It predicts the mean.")
    if facts["kept"] == len(facts["weights"]):
        return translate("No weight is exactly 0.")
    return translate("Kept: {kept_names}.", texts)


def build_followed_weights(state: State, facts: Facts) -> list[Node]:
    parts: list[Node] = []
    for name in state["settings"]["follow"]:
        number = build_coloured_text(
            "yours", typeset_number(format_fixed(facts["weight"][name], 1))
        )
        parts.extend([build_node("span", {"class": "term"}, [f"{name}: ", number]), "\u2003 "])
    return parts


def build_weights_table(state: State, facts: Facts, texts: dict[str, str]) -> list[Node]:
    rows: list[list[Node]] = [
        [
            format_feature_label(get_feature(state["data"]["diabetes"], name)),
            format_fixed(facts["plain_weight"][name], 1),
            format_fixed(facts["weight"][name], 1)
            if name in facts["kept_names"]
            else translate("dropped"),
        ]
        for name in get_feature_names(state)
    ]
    return build_table_sections(
        [translate("Feature"), translate("No penalty"), translate("Alpha {alpha}", texts)], rows, []
    )


def build_scene(state: State) -> Scene[Facts]:
    facts = compute_facts(state)
    texts = format_facts(state, facts)
    nonzero_description = describe_nonzero_weights(facts, texts)
    weights_description = join_sentences(
        translate("At alpha {alpha}, the largest weight has size {largest}.", texts),
        nonzero_description,
    )
    test_text = "" if facts["test_mse"] is None else translate("The test MSE is {test_mse}.", texts)
    cv_text = translate("The CV MSE is {cv_mse}.", texts)
    mse_description = join_sentences(
        translate("At alpha {alpha}, the train MSE is {train_mse}.", texts), test_text, cv_text
    )
    scores = {
        f"{prefix}{mse_kind}-mse": texts[f"{prefix}{mse_kind}_mse".replace("-", "_")]
        for prefix in ("", "plain-")
        for mse_kind in ("train", "test", "cv")
    }
    return {
        "facts": facts,
        "plots": {
            "paths": build_paths_plot(state, facts, weights_description),
            "errors": build_mse_plot(state, mse_description),
            "weights": build_weights_plot(state, facts, weights_description),
        },
        "slots": {
            **scores,
            "kept": texts["kept"],
            "plain-kept": str(len(facts["weights"])),
            "about-kind": describe_penalty(state),
            "about-kept": nonzero_description,
            "followed": build_followed_weights(state, facts),
            "about-choice": translate("Here the CV MSE is lowest at alpha {chosen_alpha}.", texts),
        },
        "lazy_slots": {"every-weight": lambda: build_weights_table(state, facts, texts)},
        "slot_sentences": {"test-mse": test_text, "cv-mse": cv_text},
        "display_values": {"alpha": get_alpha(state)},
        "announcement": join_sentences(mse_description, nonzero_description),
    }


def describe_mark(state: State, layer: str, index: int) -> str:
    name = get_feature_at(state, layer, index)
    alpha_index = index if layer == name else find_alpha_index(state)
    values = {
        "alpha": format_exact(state["data"]["penalty"]["alphas"][alpha_index]),
        "weight": format_fixed(
            get_penalty_path(state)["weights"][alpha_index][get_feature_names(state).index(name)], 1
        ),
    }
    title = format_feature_label(get_feature(state["data"]["diabetes"], name))
    return title + "\n" + translate("weight {weight} at alpha {alpha}", values)
