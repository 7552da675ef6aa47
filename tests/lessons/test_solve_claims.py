"""Checks the solve lesson's statements against NumPy and scikit-learn."""

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from regression_lab.app.labs import LABS
from regression_lab.precompute.examples import HOUSES
from regression_lab.widgets.lesson.conditions import matches_conditions

LAB = LABS["solve"]()
TASKS = {task.name: task for task in LAB.get_lesson().tasks}
FIVE = np.arange(1, 6), np.array([1, 3, 2, 5, 4])


def join_cells(values):
    return ",".join(map(str, values))


def is_goal_met(name, **changes):
    return matches_conditions(
        TASKS[name].until, LAB.get_snapshot(TASKS[name].start | changes)["values"]
    )


def test_the_lesson_opens_at_step_1_and_explore_at_step_2():
    assert (LAB.get_lesson().tasks[0].start, LAB.step) == ({"step": 1}, 2)


@pytest.mark.parametrize("seed", range(25))
def test_the_means_the_products_and_the_matrices_give_the_best_line(seed):
    x, y = np.random.default_rng(seed).uniform(0, 12, (2, 4)).round(1)
    scene = LAB.scene(xs=join_cells(x), ys=join_cells(y), step=2)
    facts, marks = scene["facts"], scene["plots"]["line"]["marks"]
    slope, intercept = np.polyfit(x, y, 1)
    assert slope * marks["centre"]["x"][0] + intercept == pytest.approx(marks["centre"]["y"][0])
    products = (x - x.mean()) * (y - y.mean())
    assert marks["takes"]["x1"] == x[products < -1e-9].tolist()
    assert set(x[(x > x.mean()) & (y < y.mean())]) <= set(marks["takes"]["x1"])
    assert facts["sxy"] == pytest.approx(products.sum())
    assert is_goal_met("products", xs=join_cells(x), ys=join_cells(y)) == (slope < 0)
    design = np.column_stack([np.ones(4), x])
    weights = np.linalg.solve(design.T @ design, design.T @ y)
    assert [facts["intercept"], facts["slope"]] == pytest.approx(weights, rel=1e-4)
    assert facts["determinant"] == pytest.approx(np.linalg.det(design.T @ design))


def test_a_positive_product_is_not_said_to_raise_the_slope():
    x, y = FIVE
    assert np.polyfit(x, y, 1)[0] < np.polyfit(x[:4], y[:4], 1)[0]
    assert "pushes" not in str(LAB.get_lesson()).lower()


@pytest.mark.parametrize(
    ("name", "x", "y", "new_x"),
    [("predict", *FIVE, 6), ("matrices", [2, 4, 1, 1], [6, 11, 4, 3], 3)],
)
def test_the_typed_answers_and_their_mistakes(name, x, y, new_x):
    slope, intercept = np.polyfit(x, y, 1)
    assert TASKS[name].answer.value == pytest.approx(slope * new_x + intercept)
    expected = [slope * new_x, intercept * new_x + slope, slope * new_x - intercept]
    expected += [slope * (new_x + intercept), slope, intercept]
    assert [mistake["value"] for mistake in TASKS[name].answer.mistakes] == pytest.approx(expected)


def test_guesses_beat_the_line_only_by_leaving_it():
    x, y = FIVE
    assert is_goal_met("guesses", guesses=join_cells(y))
    assert not is_goal_met("guesses", guesses=join_cells(y[:4]))
    for slope, intercept in [(0.8, 0.6), (0.81, 0.57), (1, 0)]:
        assert not is_goal_met("guesses", guesses=join_cells((slope * x + intercept).round(6)))


def test_only_equal_x_break_the_inverse():
    assert is_goal_met("no-inverse", xs="3,3,3,3")
    assert not is_goal_met("no-inverse", ys="3,3,3,3")


def test_four_weights_fit_these_houses_whatever_their_prices():
    for prices in np.random.default_rng(0).uniform(1, 20, (5, 4)):
        assert LinearRegression().fit(HOUSES, prices).predict(HOUSES) == pytest.approx(prices)
    assert str(HOUSES) in LAB.get_lesson().exercise.starter
