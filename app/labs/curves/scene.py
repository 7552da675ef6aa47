"""Builds the scene and the messages of the curves lab."""

from regression_lab.app.labs.curves.facts import (
    compute_facts,
    format_facts,
    format_magnitude,
    get_fold_number,
    get_selected_fold,
)
from regression_lab.app.labs.curves.plots import (
    build_curve_plot,
    build_decomposition_plot,
    build_errors_plot,
)
from regression_lab.app.labs.curves.readings import get_sample
from regression_lab.app.labs.curves.types import Facts, State
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.i18n import join_sentences, translate, translate_nodes
from regression_lab.widgets.nodes import build_coloured_text, build_lead_in
from regression_lab.widgets.types import Node, Scene, Slots


def explain_missing_curve(hours: Vector, degree: int) -> str:
    distinct_count = sum([1 for row in range(len(hours)) if hours.index(hours[row]) == row])
    counts = {"degree": str(degree), "needed": str(degree + 1), "found": str(distinct_count)}
    if distinct_count <= degree:
        return translate(
            "Degree {degree} needs points at {needed} different hours. These have {found}.", counts
        )
    return translate(
        "The points are too close together for degree {degree}. Spread them out.", counts
    )


def build_verdict(state: State, facts: Facts) -> list[Node]:
    if facts["verdict"] == "no curve":
        reason = explain_missing_curve(get_sample(state)["xs"], state["settings"]["degree"])
        return build_lead_in("error", translate("No curve."), reason)
    if facts["verdict"] == "underfit":
        return build_lead_in(
            "error", translate("Underfitting."), translate("A higher degree has a lower test MSE.")
        )
    if facts["verdict"] == "overfit":
        return build_lead_in(
            "error", translate("Overfitting."), translate("A lower degree has a lower test MSE.")
        )
    if facts["verdict"] == "beaten":
        return build_lead_in(
            "ink",
            translate("Not the best here."),
            translate("Another degree suits this sample better."),
        )
    return build_lead_in(
        "best", translate("A good degree."), translate("No other has a much lower test MSE.")
    )


def describe_folds(state: State, facts: Facts, texts: dict[str, str]) -> str:
    fold, number = get_selected_fold(state), get_fold_number(state)
    if fold is not None and facts["fold_mse"] is None:
        reason = explain_missing_curve(fold["train"]["xs"], state["settings"]["degree"])
        return join_sentences(translate("Without this fold there is no curve."), reason)
    if fold is None and facts["cv_mse"] is None:
        return translate(
            "With a fold held out, the other points are too close together for this degree."
        )
    scores = [format_magnitude(score) for score in facts["fold_mses"]]
    if fold is None:
        values = {"scores": ", ".join(scores), "degree": str(facts["cv_degree"])}
        return translate(
            "The folds’ MSEs are {scores}. Cross-validation (CV) chooses degree {degree}.", values
        )
    counts = {"kept": str(len(fold["train"]["xs"])), "held": str(len(fold["validation"]["xs"]))}
    return join_sentences(
        translate(
            "The curve learns from {kept} points. On the other {held}, its MSE is {fold_mse}.",
            {**counts, **texts},
        ),
        translate("So far: {scores}.", {"scores": ", ".join(scores[:number])})
        if number > 1
        else "",
    )


def build_decomposition_slots(texts: dict[str, str]) -> Slots:
    numbers = {
        "bias": build_coloured_text("error", texts["squared_bias"]),
        "variance": build_coloured_text("best", texts["variance"]),
        "noise": build_coloured_text("baseline", texts["noise"]),
        "total": build_coloured_text("ink", texts["expected_mse"]),
    }
    return {
        "sum": translate_nodes(
            "bias² {bias} + variance {variance} + noise {noise} ≈ {total}", numbers
        ),
        "bias-variance": translate_nodes("Bias² is {bias}. The variance is {variance}.", numbers),
    }


def describe_shift(facts: Facts, texts: dict[str, str]) -> str:
    if facts["shift"] is None or facts["fold_mse"] is not None:
        return translate("Drag any point, or move the ringed one.")
    return translate("On the plot, the curve has moved by up to {shift} °C.", texts)


def build_scene(state: State) -> Scene[Facts]:
    facts = compute_facts(state)
    texts = format_facts(state, facts)
    folds = describe_folds(state, facts, texts)
    test = translate("The test MSE is {test_mse}.", texts)
    cv = translate("The CV MSE is {cv_mse}.", texts)
    scores = join_sentences(
        translate("At degree {degree}, the train MSE is {train_mse}.", texts), test, cv
    )
    if facts["verdict"] == "no curve":
        scores = explain_missing_curve(get_sample(state)["xs"], state["settings"]["degree"])
    expected_mse_sentence = translate(
        "At degree {degree}, the expected test MSE is {expected_mse}.", texts
    )
    fold_description = folds if get_fold_number(state) > 0 else ""
    curve = fold_description or translate("A curve of degree {degree} for {count} readings.", texts)
    disabled = [] if state["settings"]["ghosts"] > 0 else ["clear"]
    return {
        "facts": facts,
        "plots": {
            "curve": build_curve_plot(state, curve),
            "errors": build_errors_plot(state, scores),
            "parts": build_decomposition_plot(state, expected_mse_sentence),
        },
        "slots": {
            "train-mse": texts["train_mse"],
            "test-mse": texts["test_mse"],
            "cv-mse": texts["cv_mse"],
            "verdict": build_verdict(state, facts),
            "folds": folds,
            **build_decomposition_slots(texts),
            "moving": describe_shift(facts, texts),
        },
        "slot_sentences": {"test-mse": test, "cv-mse": cv},
        "disabled": disabled if facts["moved_count"] > 0 else [*disabled, "put-back"],
        "announcement": fold_description or scores,
    }
