"""Checks the descent lesson's statements against a NumPy loop and scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression
from sklearn.preprocessing import scale

from regression_lab.app.labs import LABS
from regression_lab.widgets.lesson.conditions import matches_conditions
from regression_lab.widgets.lesson.records import to_plain_text
from support.reference import NAMES, run_reference_descent, split_patients

LAB = LABS["descent"]()
LESSON = LAB.get_lesson()
TASKS = {task.name: task for task in LESSON.tasks}


def get_task_facts(name, **changes):
    return LAB.get_snapshot(TASKS[name].start | changes)["values"]


def is_goal_met(name, **changes):
    return matches_conditions(TASKS[name].until, get_task_facts(name, **changes))


def get_near_miss_text(name, **changes):
    values = get_task_facts(name, **changes)
    return str(
        next(miss for miss in TASKS[name].nearly if matches_conditions(miss["when"], values))
    )


def compute_curvatures(columns):
    design = np.column_stack([np.ones(len(columns)), columns])
    return np.linalg.eigvalsh(2 / len(design) * design.T @ design)


def test_the_lesson_opens_at_step_0_with_circular_contours():
    scene = LAB.scene(**LESSON.tasks[0].start)
    marks = scene["plots"]["contour"]["marks"]
    dx, dy = (np.subtract(marks["rings"][f"{n}s"][3], marks["bottom"][n]) for n in "xy")
    assert np.ptp(np.hypot(dx, dy)) < 1e-6
    assert (marks["path"]["x"], marks["path"]["y"]) == ([pytest.approx(0)], [pytest.approx(0)])


def test_steps_go_down_and_get_shorter():
    runs = [run_reference_descent(["bmi"], "none", 0.1, steps, True) for steps in range(8)]
    lengths = np.linalg.norm(np.diff([run[0] for run in runs], axis=0), axis=1)
    assert (np.diff(lengths) < 0).all()
    assert [is_goal_met("step", steps=steps) for steps in range(8)] == [
        run[1] < 6000 for run in runs
    ]


def test_rate_half_converges_in_one_step_and_rates_above_one_diverge():
    def compute_losses(rate):
        return [run_reference_descent(["bmi"], "none", rate, steps, True)[1] for steps in range(6)]

    assert compute_losses(0.5)[1] == pytest.approx(3890.46, abs=0.005)
    for rate in (0.3, 0.9, 0.99, 1.01, 2):
        assert (
            is_goal_met("diverge", rate=rate)
            == (np.diff(compute_losses(rate)) > 0).all()
            == (rate > 1)
        )
    assert "downhill" not in str(LESSON.instruction)


def test_the_ill_conditioned_loss_needs_about_a_thousand_steps():
    train, _, y, _ = split_patients(["bmi"], "none")
    best = LinearRegression().fit(train, y).coef_[0]
    for steps in (100, 1128, 1129, 2000):
        slope = run_reference_descent(["bmi"], "none", 0.9, steps)[0][1]
        assert (
            is_goal_met("narrow", steps=steps) == (abs(slope / best - 1) <= 0.01) == (steps > 1128)
        )
    assert f"{train.std():.2g}" in str(TASKS["narrow"].why)


def test_the_best_of_four_rates_is_the_answer():
    task = TASKS["rates"]
    losses = {
        rate: run_reference_descent(task.start["use"], "none", float(rate), 1000)[1]
        for rate in task.predict.options
    }
    assert min(losses, key=losses.get) == task.predict.right
    for rate, loss in losses.items():
        assert f"{loss:,.0f}" in str(task.why)
        assert is_goal_met("rates", rate=float(rate)) == (rate == task.predict.right)


def test_the_unfinished_run_wins_only_on_the_test_set():
    train, test, y_train, y_test = split_patients(NAMES, "last-20")
    model = LinearRegression().fit(train, y_train)
    assert np.linalg.matrix_rank(np.column_stack([np.ones(len(train)), train])) == 11
    for steps in (1000, 10_000, 30_000):
        weights, train_mse, test_mse = run_reference_descent(NAMES, "last-20", 0.05, steps)
        wins = test_mse < np.mean((model.predict(test) - y_test) ** 2)
        assert is_goal_met("unfinished", steps=steps) == wins == (steps == 30_000)
        assert train_mse > np.mean((model.predict(train) - y_train) ** 2)
        assert get_task_facts("unfinished", steps=steps)["weights"]["s1"] == pytest.approx(
            weights[5]
        )
    assert get_task_facts("unfinished", steps=100_000)["status"] != "converged"


def test_standardising_narrows_the_gap_in_curvature_but_leaves_the_correlations():
    train = split_patients(NAMES, "last-20")[0]
    before, after = compute_curvatures(train), compute_curvatures(scale(train))
    notes = " ".join(to_plain_text(text) for _, text in LESSON.notes)
    assert f"about {round(before.max() / before.min(), -4):,.0f} times" in notes
    assert f"to about {round(after.max() / after.min(), -2):.0f}." in notes
    assert f"falls from {2 / before.max():.2f} to {2 / after.max():.2f}" in notes
    assert f"{np.corrcoef(scale(train).T)[4, 5]:.2f}" in notes
    unscaled, standardised = (
        get_task_facts("standardise", standardise=enabled) for enabled in (False, True)
    )
    assert standardised["exact_train_mse"] == pytest.approx(unscaled["exact_train_mse"])


@pytest.mark.parametrize("steps", [0, 250, 100_000])
def test_standardise_is_met_whenever_the_page_says_that_it_arrives_in_time(steps):
    run = {"standardise": True, "rate": 0.05, "steps": steps}
    assert (
        "after 8,117 steps"
        in LAB.scene(**TASKS["standardise"].start | run)["slots"]["behaviour"][1]
    )
    assert is_goal_met("standardise", **run)
    assert not is_goal_met("standardise", standardise=True, steps=steps)


def test_advice_on_the_rate_points_the_right_way():
    for rate in [*np.geomspace(0.001, 2, 40).round(4), 0.248, 0.2488, 0.249, 0.99, 0.999, 1]:
        assert not is_goal_met("standardise", rate=rate)
        if not is_goal_met("standardise", standardise=True, rate=rate):
            advice = get_near_miss_text("standardise", standardise=True, rate=rate)
            assert ("Raise" in advice) == (rate < 0.1), rate
        if not is_goal_met("rates", rate=rate):
            assert ("too small" in get_near_miss_text("rates", rate=rate)) == (rate < 0.5), rate
