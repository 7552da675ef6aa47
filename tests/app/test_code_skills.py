"""Every variant of a code question runs on scikit-learn: only an accepted one prints the goal."""

import warnings
from functools import cache
from itertools import permutations

import numpy as np
import pandas as pd
import pytest
from sklearn import linear_model, metrics, model_selection, preprocessing

from regression_lab.app.practice.checking import check_answer
from regression_lab.app.practice.questions import GAP
from regression_lab.app.practice.registry import generate_question

TOPICS = {"reshape", "split", "fit", "predict", "metrics", "leakage", "broadcasting"}
IMPORTS = {"np": np} | {
    name: getattr(module, name)
    for module in (linear_model, metrics, model_selection, preprocessing)
    for name in module.__all__
    if name in vars(module)
}


@cache
def build_frame(columns, row_count):
    rng = np.random.default_rng(row_count)
    x, other = rng.uniform(1, 30, (2, row_count))
    return pd.DataFrame(dict(zip(columns, [x, 3 * x - other + rng.normal(9, 8, row_count), other])))


def get_frame(parameters):
    return build_frame(tuple(parameters["columns"]), parameters["row_count"])


def solve_least_squares(features, target, alpha=0):
    """Return the intercept and the weights, by the normal equation."""
    design = np.column_stack([np.ones(len(target)), features])
    penalty = np.diag([0, *[alpha] * features.shape[1]])
    intercept, *weights = np.linalg.solve(design.T @ design + penalty, design.T @ target)
    return intercept, np.array(weights)


def compute_r2(target, residuals):
    return 1 - np.mean(residuals**2) / np.var(target)


def compute_goal(parameters):
    """Return the value that the question asks for, without scikit-learn."""
    table = get_frame(parameters).to_numpy()
    target, features, result = table[:, 1], table[:, [0, 2]], parameters["result"]
    if result in ("intercept", "weights"):
        return solve_least_squares(features, target)[result == "weights"]
    if result in ("test-r2", "ridge-test-r2"):
        order = np.random.RandomState(parameters["random_state"]).permutation(len(target))
        test, train = np.split(order, [len(target) * parameters["test_percent"] // 100])
        scaled = (features - features[train].mean(axis=0)) / features[train].std(axis=0)
        alpha = int(result == "ridge-test-r2")
        intercept, weights = solve_least_squares(scaled[train], target[train], alpha)
        return compute_r2(target[test], target[test] - scaled[test] @ weights - intercept)
    slope, intercept = np.polyfit(features[:, 0], target, 1)
    residuals = target - slope * features[:, 0] - intercept
    return {
        "slope": slope,
        "prediction": slope * parameters["new_x"] + intercept,
        "MAE": np.mean(np.abs(residuals)),
        "MSE": np.mean(residuals**2),
        "RMSE": np.sqrt(np.mean(residuals**2)),
        "R²": compute_r2(target, residuals),
    }[result]


def is_correct_program(question, lines):
    """Run `lines` after the question's setup. A warning counts as a failure."""
    printed = []
    namespace = IMPORTS | {"df": get_frame(question["parameters"]), "print": printed.append}
    expected = compute_goal(question["parameters"])
    try:
        with warnings.catch_warnings(action="error"):
            exec("\n".join([*question["code"]["setup"], *lines]), namespace)
    except ValueError, TypeError, AttributeError, NameError, IndexError:
        return False
    [actual] = printed
    return np.shape(actual) == np.shape(expected) and np.allclose(actual, expected, 1e-9, 0)


def is_accepted(question, response):
    verdict = check_answer(question, response)
    assert (verdict["status"] == "correct") == (verdict["feedback"] == "")
    return verdict["status"] == "correct"


def check_gap(question):
    lines, options = question["code"]["lines"], question["options"]
    assert "".join(lines).count(GAP) == 1 and len(set(options)) == 4
    for index, option in enumerate(options):
        works = is_correct_program(question, [line.replace(GAP, option) for line in lines])
        assert works == is_accepted(question, index) == (index == question["answer"]), option


def check_bug(question):
    """The program fails as shown, and works once the accepted line alone is corrected."""
    lines = question["code"]["lines"]
    [bug_index] = [index for index in range(len(lines)) if is_accepted(question, index)]
    corrected = [
        *lines[:bug_index],
        question["parameters"]["correct_line"],
        *lines[bug_index + 1 :],
    ]
    assert not is_correct_program(question, lines), lines
    assert is_correct_program(question, corrected), corrected


def check_order(question, orders):
    lines = question["code"]["lines"]
    for order in orders:
        ordered_lines = [lines[index] for index in order]
        assert is_correct_program(question, ordered_lines) == is_accepted(question, list(order)), (
            ordered_lines
        )


def check_listed_orders(question):
    shown_order = sorted(question["answer"])
    wrong_orders = [shown_order, *(wrong["answer"] for wrong in question["wrong_answers"])]
    assert is_accepted(question, question["answer"]) and len(wrong_orders) > 1
    assert not any(is_accepted(question, order) for order in wrong_orders)
    check_order(question, [question["answer"], *wrong_orders])


CHECKS = {"code-gap": check_gap, "code-bug": check_bug, "code-order": check_listed_orders}


@cache
def list_variants(skill):
    """Return one question for each program of 1,000 seeds, ignoring its numbers and columns."""
    variants = {}
    for seed in range(1000):
        question = generate_question(skill, seed)
        code = "\n".join(sorted(question["code"]["lines"] + question["options"]))
        variants.setdefault(code.translate(dict.fromkeys(b"0123456789")), question)
    return list(variants.values())


@pytest.mark.parametrize("skill", CHECKS)
def test_every_variant_of_every_topic(skill):
    assert {question["parameters"]["topic"] for question in list_variants(skill)} == TOPICS
    for question in list_variants(skill):
        CHECKS[skill](question)


@pytest.mark.slow
def test_an_order_is_accepted_exactly_if_it_works():
    for question in list_variants("code-order"):
        check_order(question, permutations(range(len(question["code"]["lines"]))))


@pytest.mark.slow
@pytest.mark.parametrize("skill", CHECKS)
def test_a_thousand_seeds(skill):
    for seed in range(1000):
        CHECKS[skill](generate_question(skill, seed))


def test_the_broadcasting_bug_raises_nothing_and_has_the_shape_that_its_feedback_names():
    bugs = [
        question
        for question in list_variants("code-bug")
        if "broadcasts" in question["solution"][1]
    ]
    assert bugs
    for question in bugs:
        namespace = IMPORTS | {"df": get_frame(question["parameters"])}
        exec("\n".join(question["code"]["setup"] + question["code"]["lines"]), namespace)
        assert f"to {namespace['residuals'].shape}" in question["solution"][1]
