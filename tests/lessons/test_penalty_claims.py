"""Checks the statements of the penalty lab and its lesson against scikit-learn."""

from functools import cache

import numpy as np
import pytest
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.model_selection import KFold

from regression_lab.app.labs import PenaltyLab
from regression_lab.data import DATA_DIRECTORY
from regression_lab.widgets.lesson.conditions import find_near_miss, matches_conditions
from support.reference import NAMES, SPLITS, split_patients

LAB = PenaltyLab()
TASKS = {task.name: task for task in LAB.get_lesson().tasks}
ALPHAS = LAB.get_schemas()["alpha"]["stops"]
KINDS = {"ridge": Ridge, "lasso": Lasso}


@cache
def fit_reference(kind, alpha, split="80-20"):
    train, test, y_train, y_test = split_patients(NAMES, split)
    model = KINDS[kind](alpha=alpha) if kind else LinearRegression()

    def compute_mse(rows, target):
        return np.mean((model.predict(rows) - target) ** 2) if len(rows) else None

    folds = []
    for fit_rows, held_out_rows in KFold(5).split(train):
        model.fit(train[fit_rows], y_train[fit_rows])
        folds.append(compute_mse(train[held_out_rows], y_train[held_out_rows]))
    model.fit(train, y_train)
    scores = {
        "train": compute_mse(train, y_train),
        "test": compute_mse(test, y_test),
        "cv": np.mean(folds),
    }
    return scores | dict(zip(NAMES, model.coef_)) | {"weights": model.coef_}


def find_solving_alphas(name):
    task = TASKS[name]
    facts_by_alpha = {
        alpha: LAB.get_snapshot(task.start | {"alpha": alpha})["values"] for alpha in ALPHAS
    }
    return [alpha for alpha in ALPHAS if matches_conditions(task.until, facts_by_alpha[alpha])]


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("split", SPLITS)
def test_every_printed_digit_at_every_step(split, kind):
    unpenalised = fit_reference(None, 0, split)
    for alpha in ALPHAS:
        snapshot = LAB.get_snapshot({"kind": kind, "alpha": alpha, "split": split})
        texts, expected = snapshot["printed"], fit_reference(kind, alpha, split)
        for start, model in (("", expected), ("plain_", unpenalised)):
            for error in ("train", "test", "cv"):
                mse = model[error]
                assert texts[f"{start}{error}_mse"] == ("none" if mse is None else f"{mse:.2f}")
            weights = {name: float(f"{model[name]:.1f}") for name in NAMES}
            assert snapshot["values"][f"{start}weight"] == weights
        nonzero_names = [name for name in NAMES if expected[name] != 0]
        assert (snapshot["values"]["kept_names"], texts["kept"]) == (
            nonzero_names,
            str(len(nonzero_names)),
        )
    best = min(ALPHAS, key=lambda alpha: fit_reference(kind, alpha, split)["cv"])
    assert snapshot["values"]["chosen_alpha"] == best
    train = [
        unpenalised["train"],
        *(fit_reference(kind, alpha, split)["train"] for alpha in ALPHAS),
    ]
    assert train == sorted(train), "a penalty never lowers the train MSE"


def test_the_steps_hold_each_power_of_ten_and_the_file_is_small():
    assert {0.001, 0.01, 0.1, 1, 10, 100} <= set(ALPHAS)
    assert (DATA_DIRECTORY / "penalty.json").stat().st_size < 25_000


def test_an_alpha_set_in_a_notebook_shows_its_nearest_step_throughout():
    between, step = PenaltyLab(alpha=0.11), PenaltyLab(alpha=0.1)
    assert between.scene()["display_values"] == {"alpha": 0.1}
    assert between.scene()["slots"] == step.scene()["slots"]
    assert between.python() == step.python()


@pytest.mark.parametrize("kind", KINDS)
def test_the_remark_names_what_is_minimised(kind):
    train, _, target, _ = split_patients(NAMES, "80-20")

    def compute_cost(weights):
        residuals = target - train @ weights
        squares = np.sum((residuals - residuals.mean()) ** 2)
        if kind == "ridge":
            return squares + 0.5 * np.sum(weights**2)
        return squares / len(target) / 2 + 0.5 * np.sum(np.abs(weights))

    best = fit_reference(kind, 0.5)["weights"]
    assert all(
        compute_cost(best + offset) > compute_cost(best)
        for offset in np.vstack([np.eye(10), -np.eye(10)])
    )


def test_small_weights_cost_train_error():
    start = fit_reference("ridge", TASKS["shrink"].start["alpha"])
    for alpha in find_solving_alphas("shrink"):
        assert np.abs(fit_reference("ridge", alpha)["weights"]).max() < 100
        assert fit_reference("ridge", alpha)["train"] > start["train"]


def test_some_ridge_predicts_better_and_too_much_does_not():
    unpenalised = fit_reference(None, 0)["test"]
    assert fit_reference("ridge", TASKS["better"].start["alpha"])["test"] > unpenalised
    assert all(
        fit_reference("ridge", alpha)["test"] < unpenalised
        for alpha in find_solving_alphas("better")
    )
    assert fit_reference("ridge", 0.1)["test"] < unpenalised


def test_ridge_shrinks_s1_and_s2_most():
    start, train = fit_reference("ridge", 0.001), split_patients(NAMES, "80-20")[0]
    for alpha in find_solving_alphas("calm"):
        change = {name: abs(fit_reference("ridge", alpha)[name] - start[name]) for name in NAMES}
        assert sorted(NAMES, key=change.get)[-2:] == ["s2", "s1"]
        assert change["bmi"] < 0.1 * start["bmi"]
        assert fit_reference("ridge", alpha)["train"] < 1.02 * start["train"]
    s1, s2 = (train[:, NAMES.index(name)] * start[name] for name in ("s1", "s2"))
    assert np.corrcoef(s1, s2)[0, 1] < -0.85, "s2 cancels part of s1"


@pytest.mark.parametrize("name", ["calm", "drop"])
def test_neither_the_paths_nor_the_unpenalised_weights_precede_the_prediction(name):
    screen = TASKS[name].screen
    assert screen.show == ["figure.weights"] and "paths" in screen.then_show
    assert "weights/plain" in screen.hide


def test_lasso_drops_features_in_turn_and_ridge_none():
    counts = [np.count_nonzero(fit_reference("lasso", alpha)["weights"]) for alpha in ALPHAS]
    assert (counts[0], counts[-1]) == (10, 0)
    assert len(set(counts)) >= 8
    assert find_solving_alphas("drop") == [1]
    assert [name for name in NAMES if fit_reference("lasso", 1)[name]] == ["bmi", "bp", "s5"]
    assert all(fit_reference("ridge", alpha)["weights"].all() for alpha in ALPHAS)


def test_cross_validation_chooses_one_alpha():
    best = min(ALPHAS, key=lambda alpha: fit_reference("lasso", alpha)["cv"])
    assert find_solving_alphas("choose") == [best] == [TASKS["always"].start["alpha"]]


def test_lasso_wins_on_one_split_and_loses_on_another():
    task = TASKS["always"]
    for split in SPLITS[:-1]:
        loses = (
            fit_reference("lasso", task.start["alpha"], split)["test"]
            > fit_reference(None, 0, split)["test"]
        )
        assert (
            matches_conditions(
                task.until, LAB.get_snapshot(task.start | {"split": split})["values"]
            )
            == loses
        )
    assert fit_reference("lasso", task.start["alpha"])["test"] < fit_reference(None, 0)["test"]


@pytest.mark.parametrize("name", ["better", "calm", "drop", "choose"])
def test_each_near_miss_points_towards_a_solution(name):
    task, solved = TASKS[name], find_solving_alphas(name)
    for alpha in set(ALPHAS) - set(solved):
        near_miss = find_near_miss(
            task.nearly, LAB.get_snapshot(task.start | {"alpha": alpha})["values"]
        )
        advises_lower = any(
            word in near_miss["template"] for word in ("Lower", "smaller", "too strong")
        )
        assert advises_lower == (alpha > solved[-1]), alpha


def test_in_the_exercise_a_penalty_helps_a_lot(capsys):
    exercise, namespace = LAB.get_lesson().exercise, {}
    code = LAB.python().partition("alphas = ")[0]
    exec(f"{code}\n{exercise.solution}\n{exercise.check}", namespace)
    unpenalised = float(capsys.readouterr().out.split()[-1].rstrip("."))
    assert namespace["lasso_test_mse"] < 0.7 * unpenalised
