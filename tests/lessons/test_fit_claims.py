"""Checks the fit lab's statements and plots on a range of tables."""

from functools import cache

import numpy as np
import pytest

from regression_lab.app.labs import FitLab
from regression_lab.app.labs.common.teaching_dataset import build_custom_dataset
from regression_lab.widgets.lesson.records import to_plain_text
from support.editions import (
    SHAPES,
    TABLES,
    apply_control_event,
    generate_dataset,
    get_columns,
    get_tasks_by_name,
    is_goal_met,
    list_slider_values,
)
from support.feedback import find_mistake_text


@cache
def build_lab_and_tasks(name, seed=0):
    lab = FitLab(generate_dataset(name, seed))
    return lab, get_tasks_by_name(lab)


def compute_residuals(lab, line):
    xs, ys = get_columns(lab)
    return ys - line["slope"] * xs - line["intercept"]


def move_sliders_to_best_line(lab, settings):
    """Move the slope slider, then the intercept slider, to the step nearest the best fit."""
    xs, ys = get_columns(lab)
    best = np.polyfit(xs, ys, 1)[0]
    slope = min(list_slider_values(lab, "slope"), key=lambda m: abs(m - best))
    settings = apply_control_event(lab, settings, "slide", "slope", slope)
    best_intercept = np.mean(ys - slope * xs)
    intercept = min(
        list_slider_values(lab, "intercept", **settings), key=lambda b: abs(b - best_intercept)
    )
    return apply_control_event(lab, settings, "slide", "intercept", intercept)


@pytest.mark.parametrize("name", TABLES)
def test_the_sliders_reach_each_mse_goal_by_their_steps(name):
    for seed in range(4 if name in SHAPES else 1):
        lab, tasks = build_lab_and_tasks(name, seed)
        for task in tasks["close"], tasks["beat-mse"]:
            assert not is_goal_met(lab, task)
            assert is_goal_met(lab, task, **move_sliders_to_best_line(lab, task.start))


@pytest.mark.parametrize("name", TABLES)
def test_every_solution_is_on_the_sliders(name):
    lab, tasks = build_lab_and_tasks(name)
    for task in tasks.values():
        for setting in {"slope", "intercept"} & set(task.solution):
            values = list_slider_values(lab, setting, **task.start | task.solution)
            assert abs(values - task.solution[setting]).min() < 1e-6 * (values[1] - values[0])


def test_hiding_the_best_line_restores_the_users_line():
    lab, tasks = build_lab_and_tasks("study")
    user_line = {"slope": 2.5, "intercept": 41}
    revealed = apply_control_event(lab, user_line, "set", "reveal", True)
    assert (revealed["slope"], revealed["intercept"]) == (6, 35)
    for settings in revealed, revealed | {"slope": 4.2, "intercept": 37.5}:
        hidden = apply_control_event(lab, settings, "set", "reveal", False)
        assert user_line.items() <= hidden.items()
        assert not is_goal_met(lab, tasks["close"], **settings)
        assert not is_goal_met(lab, tasks["close"], **hidden)
    assert (
        user_line.items()
        <= apply_control_event(lab, user_line | {"reveal": True}, "set", "reveal", False).items()
    )


def test_the_best_line_is_beaten_only_while_it_is_shown():
    lab, tasks = build_lab_and_tasks("study")
    assert is_goal_met(lab, tasks["beat-mae"], slope=6, intercept=33)
    assert not is_goal_met(lab, tasks["beat-mae"], slope=6, intercept=33, reveal=False)
    assert not is_goal_met(lab, tasks["beat-mae"], slope=6, intercept=34.5)


def test_a_lower_mae_costs_mse():
    offered = [
        build_lab_and_tasks(name) for name in TABLES if "beat-mae" in build_lab_and_tasks(name)[1]
    ]
    assert len(offered) >= 4
    for lab, tasks in offered:
        task = tasks["beat-mae"]
        best, solved = compute_residuals(lab, task.start), compute_residuals(lab, task.solution)
        assert abs(solved).mean() < abs(best).mean()
        assert (solved**2).mean() > (best**2).mean()
        assert task.predict.right == "Yes"


def test_sliding_towards_most_points_lowers_the_mae_and_not_the_mse():
    lab, tasks = build_lab_and_tasks("study")
    best, lower = ({"slope": 6, "intercept": intercept} for intercept in (35, 33))
    assert (compute_residuals(lab, best) < 0).sum() == 5
    before, after = (lab.get_snapshot(line)["values"] for line in (best, lower))
    assert (before["mae"], after["mae"], before["mse"], after["mse"]) == (5.5, 5, 42.25, 46.25)
    assert "most points lowers the MAE" in to_plain_text(tasks["beat-mae"].why)
    assert not any("lowers the MSE" in to_plain_text(task.why) for task in tasks.values())


def test_half_the_side_leaves_a_quarter_of_the_square():
    offered = [
        build_lab_and_tasks(name) for name in TABLES if "squares" in build_lab_and_tasks(name)[1]
    ]
    assert len(offered) >= 7
    for lab, tasks in offered:
        task = tasks["squares"]
        first, last = (
            abs(compute_residuals(lab, task.start | changes)).max()
            for changes in ({}, task.solution)
        )
        assert last / first == pytest.approx(0.5, abs=0.04)
        assert not is_goal_met(lab, task, squares=True)
        assert not is_goal_met(lab, task, **task.solution | {"squares": False})


@pytest.mark.parametrize("name", ["study", "falling", "large"])
def test_each_square_stands_on_a_residual(name):
    lab, _ = build_lab_and_tasks(name)
    assert "squares" not in lab.scene()["plots"]["line"]["marks"]
    marks = lab.scene(squares=True)["plots"]["line"]["marks"]
    drawn, largest = marks["squares"], marks["largest"]
    assert drawn["y1"] == pytest.approx(lab.slope * np.array(drawn["x0"]) + lab.intercept)
    assert set(zip(drawn["x0"], drawn["y0"])) <= set(zip(*get_columns(lab)))
    max_residual = abs(compute_residuals(lab, lab.settings())).max()
    assert abs(largest["y0"][0] - largest["y1"][0]) == pytest.approx(max_residual)


@pytest.mark.parametrize("name", TABLES)
def test_the_lowest_dot_is_at_the_minimum_of_the_loss_curve(name):
    lab, _ = build_lab_and_tasks(name)
    xs, ys = get_columns(lab)
    plot = lab.scene(reveal=True)["plots"]["bowl"]
    dot, curve = plot["marks"]["lowest"], plot["marks"]["best-bowl"]
    slope, intercept = np.polyfit(xs, ys, 1)
    pixel = plot["y"]["high"] / 400
    assert dot["y"][0] == pytest.approx(np.mean((ys - slope * xs - intercept) ** 2), abs=1e-6)
    assert np.interp(dot["x"][0], curve["x"], curve["y"]) == pytest.approx(
        dot["y"][0], abs=2 * pixel
    )
    assert min(*curve["y"], *plot["marks"]["bowl"]["y"]) >= dot["y"][0] - 1e-9


@pytest.mark.parametrize("name", TABLES)
def test_the_change_of_prediction_is_the_slopes_alone(name):
    lab, tasks = build_lab_and_tasks(name)
    line, stride = np.polyfit(*get_columns(lab), 1), lab.compute_constants()["stride"]
    change = np.polyval(line, 3 + stride) - np.polyval(line, 3)
    assert tasks["read-slope"].answer.value == pytest.approx(change, abs=1e-7)


@pytest.mark.parametrize("name", TABLES)
def test_following_the_advice_meets_the_goal(name):
    lab, tasks = build_lab_and_tasks(name)
    task, dataset = tasks["beat-mse"], lab.dataset
    settings, mean_x = lab.settings() | task.start, np.mean(dataset["xs"])
    for _ in range(500):
        if is_goal_met(lab, task, **settings):
            break
        verb, part = lab.get_snapshot(settings)["values"]["adjustment"].split()
        step = dataset["slopes" if part == "slope" else "intercepts"]["step"]
        step *= 1 if verb == "raise" else -1
        settings["slope"] += step if part == "slope" else 0
        settings["intercept"] += -step * mean_x if part == "slope" else step
    assert is_goal_met(lab, task, **settings)


def test_an_mse_that_reads_as_the_goal_meets_it():
    lab, tasks = build_lab_and_tasks("study")
    for mse, text, is_met in (46.504, "46.50", True), (46.506, "46.51", False):
        line = {"slope": 6, "intercept": 35 + (mse - 42.25) ** 0.5}
        assert lab.scene(**line)["slots"]["mse"] == text
        assert is_goal_met(lab, tasks["close"], **line) == is_met


def test_each_likely_mistake_in_the_change_has_its_own_feedback():
    mistakes = build_lab_and_tasks("study")[1]["read-slope"].answer.mistakes
    expected = [6, 35, 2, 6 * 2 + 35, 6 + 2, 6 / 2, 35 * 2, (6 + 35) * 2]
    assert [mistake["value"] for mistake in mistakes] == pytest.approx(expected)
    assert len({to_plain_text(mistake["then"]) for mistake in mistakes}) == len(expected)


def test_a_large_goal_has_separators():
    xs, ys = get_columns(build_lab_and_tasks("study")[0])
    lab = FitLab(build_custom_dataset("area", "price", xs.tolist(), (ys * 1e5).tolist()))
    assert "465,000,000,000 or less" in to_plain_text(get_tasks_by_name(lab)["close"].goal)


def test_dots_shrink_as_the_rows_grow():
    sizes = [build_lab_and_tasks(name)[0].get_dot_size() for name in ("study", "falling", "flat")]
    assert sizes == [11, 8, 5]


def test_small_mistakes_are_told_apart_beside_a_large_answer():
    xs, ys = get_columns(build_lab_and_tasks("study")[0])
    lab = FitLab(build_custom_dataset("area", "price", (xs * 500).tolist(), (ys * 1e5).tolist()))
    task = get_tasks_by_name(lab)["read-slope"]
    assert (task.answer.value, task.answer.tolerance) == pytest.approx((1.2e6, 2e4))
    assert "when you add 1" in find_mistake_text(task, 1200)
    assert "Do not add them" in find_mistake_text(task, 2200)
    assert "Do not divide" in find_mistake_text(task, 1.2)
