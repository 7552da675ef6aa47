"""Checks the curves lab's statements against NumPy fits and simulation."""

import random

import numpy as np
import pytest
from numpy.polynomial.chebyshev import chebvander

from regression_lab.app.labs import CurvesLab
from support.editions import get_tasks_by_name, is_goal_met
from support.feedback import find_mistake_text, list_worked_steps
from support.temperatures import (
    HOURS,
    TEST,
    compute_cv_mses,
    compute_mse,
    compute_true_curve,
    fit_polynomial,
    generate_readings,
)

LAB = CurvesLab()
TASKS = get_tasks_by_name(LAB)
DEGREES = range(1, 13)


def get_facts(**settings):
    return LAB.get_snapshot(settings)["values"]


def find_solving_degrees(name):
    return [degree for degree in DEGREES if is_goal_met(LAB, TASKS[name], degree=degree)]


def test_train_error_keeps_falling_and_test_error_makes_a_u():
    curves = [fit_polynomial(*generate_readings(), degree) for degree in DEGREES]
    train, test = (
        np.array([compute_mse(curve, *part) for curve in curves])
        for part in (generate_readings(), TEST)
    )
    assert all(np.diff(train) < 0)
    assert find_solving_degrees("test") == [1 + test.argmin()]
    assert min(test[0], test[-1]) > 3 * test.min()
    verdicts = [get_facts(degree=degree)["verdict"] for degree in (1, 1 + test.argmin(), 12)]
    assert verdicts == ["underfit", "good", "overfit"]


def test_a_degree_that_loses_by_luck_is_not_said_to_underfit():
    facts = [get_facts(degree=6, seed=seed) for seed in range(240)]
    assert facts[0]["variance"] > 10 * facts[0]["squared_bias"]
    assert {result["verdict"] for result in facts} == {"good", "overfit", "beaten"}


@pytest.mark.parametrize("offset", [5, -5])
def test_the_shift_is_the_largest_gap_on_the_plot(offset):
    task, (x, y) = TASKS["one-point"], generate_readings()
    plot, solving_rows = LAB.scene(**task.start)["plots"]["curve"], []
    grid = np.linspace(plot["x"]["low"], plot["x"]["high"], 251)
    for row in range(20):
        wrong = y + offset * (np.arange(20) == row)
        moved = f"{row + 1}_{x[row]}_{wrong[row]:.2f}"
        facts = get_facts(**task.start, moved=moved)
        for name, degree in ("shift", task.start["degree"]), ("line_shift", 1):
            curves = np.array([fit_polynomial(x, ys, degree)(grid) for ys in (y, wrong)])
            is_visible = (plot["y"]["low"] <= curves) & (curves <= plot["y"]["high"])
            gaps = np.ptp(curves, axis=0)[is_visible.all(axis=0)]
            assert facts[name] == pytest.approx(gaps.max(), abs=1e-4)
        marker = LAB.scene(**task.start, moved=moved)["plots"]["curve"]["marks"]["misses"]
        assert abs(marker["y1"][0] - marker["y0"][0]) == pytest.approx(facts["shift"])
        solving_rows += [row] if is_goal_met(LAB, task, moved=moved) else []
    assert {x.argmin(), x.argmax()} <= set(solving_rows), "the hint names these points"


def test_the_average_is_drawn_above_the_fitted_curve():
    names = [layer.name for layer in LAB.build_view().get_plots()[0].layers]
    assert names.index("average") > max(names.index("fit"), names.index("ghosts"))


def test_whatever_move_meets_the_task_moves_a_line_less():
    rng, met_count = random.Random(0), 0
    for _ in range(60):
        move = f"{rng.randint(1, 20)}_{rng.randint(0, 24)}_{rng.randint(0, 30)}"
        if is_goal_met(LAB, TASKS["one-point"], moved=move):
            facts, met_count = get_facts(degree=10, moved=move), met_count + 1
            assert facts["line_shift"] < facts["shift"] / 2
    assert met_count > 10


@pytest.mark.parametrize(("degree", "count"), [(1, 20), (4, 20), (12, 20), (12, 200)])
def test_bias_and_variance_are_those_of_many_samples(degree, count):
    rng, hours, new = np.random.default_rng(0), HOURS[:count], TEST[0]
    samples = compute_true_curve(hours)[:, None] + 2 * rng.normal(size=(count, 8000))
    weights = np.linalg.lstsq(chebvander(hours / 12 - 1, degree), samples, rcond=None)[0]
    curves = chebvander(new / 12 - 1, degree) @ weights
    tests = compute_true_curve(new)[:, None] + 2 * rng.normal(size=curves.shape)
    facts, variance = get_facts(degree=degree, count=count), curves.var(axis=1).mean()
    assert facts["variance"] == pytest.approx(variance, rel=0.05)
    assert facts["expected_mse"] == pytest.approx(np.mean((curves - tests) ** 2), rel=0.05)
    bias = np.mean((curves.mean(axis=1) - compute_true_curve(new)) ** 2)
    assert facts["squared_bias"] == pytest.approx(bias, rel=0.02, abs=variance / 1000)


@pytest.mark.parametrize("count", [20, 50, 200])
def test_a_higher_degree_trades_bias_for_variance(count):
    facts = [get_facts(degree=degree, count=count) for degree in DEGREES]
    assert all(np.diff([result["variance"] for result in facts]) > 0)
    assert all(np.diff([round(result["squared_bias"], 2) for result in facts]) <= 0)
    assert facts[0]["squared_bias"] > 20 * facts[0]["variance"], "bias dominates at degree 1"
    assert facts[-1]["squared_bias"] < 1e-6


def test_a_near_miss_names_the_larger_error_component():
    assert find_solving_degrees("trade-off") == [3, 4, 5]
    for degree in {*DEGREES} - {3, 4, 5}:
        facts = get_facts(degree=degree)
        assert (facts["squared_bias"] > facts["variance"]) == (degree < 4)


def test_more_data_lowers_the_variance_only_past_100_points():
    variances = [get_facts(degree=12, count=count)["variance"] for count in range(20, 201, 20)]
    assert all(np.diff(variances) < 0)
    assert variances[4] > 0.5 > variances[-1]


def test_the_mean_of_the_folds_is_no_single_score_on_the_screen():
    task = TASKS["folds"]
    scores = compute_cv_mses(*generate_readings(), task.start["degree"])
    assert task.answer.value == pytest.approx(np.mean(scores))
    assert min(abs(np.array(scores) - task.answer.value)) > task.answer.tolerance
    assert get_facts(**task.start)["train_mse"] < get_facts(**task.start)["test_mse"]
    listed = ", ".join(f"{score:.2f}" for score in scores)
    assert listed in LAB.scene(**task.start | task.solution)["slots"]["folds"]


def test_the_worked_mean_adds_up_and_each_mistake_is_named():
    task = TASKS["folds"]
    scores = np.round(compute_cv_mses(*generate_readings(), task.start["degree"]), 2)
    terms, total = " + ".join(f"{score:.2f}" for score in scores), scores.sum()
    assert list_worked_steps(task) == [
        f"Add the five MSEs: {terms} = {total:.2f}.",
        f"Divide by 5: {total:.2f} ÷ 5 ≈ {total / 5:.2f}.",
    ]
    assert "sum" in find_mistake_text(task, total)
    assert "divide by 4" in find_mistake_text(task, total / 4)
    assert "lowest" in find_mistake_text(task, scores.min())
    assert "one fold" in find_mistake_text(task, scores[-1])


def test_cross_validation_chooses_well_for_most_seeds():
    best = 1 + np.argmin(
        [np.mean(compute_cv_mses(*generate_readings(), degree)) for degree in DEGREES]
    )
    assert find_solving_degrees("choose") == [best]
    chosen = [get_facts(seed=seed, degree=get_facts(seed=seed)["cv_degree"]) for seed in range(30)]
    assert sum(result["verdict"] == "good" for result in chosen) >= 20
