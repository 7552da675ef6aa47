"""Checks the outliers lab's statements and plots on a range of tables."""

from functools import cache

import numpy as np
import pytest
from scipy.optimize import linprog
from sklearn.linear_model import QuantileRegressor

from regression_lab.app.labs import OutliersLab
from regression_lab.app.labs.common.teaching_dataset import build_custom_dataset
from regression_lab.widgets.lesson.records import to_plain_text
from support.editions import (
    TABLES,
    generate_dataset,
    get_columns,
    get_tasks_by_name,
    is_goal_met,
    list_slider_values,
)


@cache
def build_lab_and_tasks(name, seed=0):
    lab = OutliersLab(generate_dataset(name, seed))
    return lab, get_tasks_by_name(lab)


def append_outlier(lab, settings):
    xs, ys = get_columns(lab)
    point = lab.settings() | settings
    return np.append(xs, point["hours"]), np.append(ys, point["marks"])


def fit_least_squares_slope(xs, ys):
    return np.polyfit(xs - xs.mean(), ys, 1)[0]


def fit_least_absolute_slope(xs, ys):
    """Return the slope from the dual linear program, which is fast at 2,000 rows."""
    rows = [xs - xs.mean(), np.ones(len(xs))]
    return -linprog(-ys, A_eq=rows, b_eq=[0, 0], bounds=(-1, 1)).eqlin.marginals[0]


@pytest.mark.parametrize("name", TABLES)
def test_the_lesson_starts_without_the_outlier_and_predicts_its_effect(name):
    lab, tasks = build_lab_and_tasks(name)
    task = next(iter(tasks.values()))
    assert lab.scene(**task.start)["plots"]["line"]["handles"] == []
    change = fit_least_squares_slope(*append_outlier(lab, task.start)) - fit_least_squares_slope(
        *get_columns(lab)
    )
    assert task.predict.right == ("It will fall" if change < 0 else "It will rise")
    assert task.answer.value == pytest.approx(abs(change))
    slots = lab.scene(**task.start | task.solution)["slots"]
    displayed_change = abs(float(slots["slope"]) - float(slots["before-slope"]))
    assert displayed_change == pytest.approx(abs(change), abs=task.answer.tolerance)


def test_one_point_reverses_a_small_table_only():
    offered = [
        build_lab_and_tasks(name) for name in TABLES if "flip" in build_lab_and_tasks(name)[1]
    ]
    assert len(offered) >= 2
    for lab, tasks in offered:
        moved = append_outlier(lab, tasks["flip"].solution)
        assert fit_least_squares_slope(*moved) * fit_least_squares_slope(*get_columns(lab)) < 0
    assert "flip" not in build_lab_and_tasks("large")[1]


def test_each_line_is_measured_from_its_own_line_without_the_point():
    editions = [
        *(build_lab_and_tasks("large", seed) for seed in range(20)),
        build_lab_and_tasks("study"),
        build_lab_and_tasks("small"),
    ]
    offered = [(lab, tasks["absolute"]) for lab, tasks in editions if "absolute" in tasks]
    assert len(offered) >= 20
    for lab, task in offered:
        squares, absolute = (
            abs(slope(*append_outlier(lab, task.start)) - slope(*get_columns(lab)))
            for slope in (fit_least_squares_slope, fit_least_absolute_slope)
        )
        assert task.answer.value == pytest.approx(absolute, abs=1e-7)
        right = "Least squares" if squares > absolute else "Least absolute error"
        assert task.predict.right == right


def test_leverage_turns_the_least_absolute_line_too():
    lab, tasks = build_lab_and_tasks("study")
    xs, ys = append_outlier(lab, {"hours": 20, "marks": 0})
    slope = QuantileRegressor(alpha=0).fit(xs[:, None], ys).coef_[0]
    assert f"{slope:.2f}" == "-3.28"
    assert "-3.28" in to_plain_text(tasks["absolute"].why).replace("−", "-")


@pytest.mark.parametrize("name", TABLES)
def test_the_leverage_task_is_met_near_the_mean_and_nowhere_else(name):
    lab, tasks = build_lab_and_tasks(name)
    xs, task = get_columns(lab)[0], tasks["harmless"]
    schemas, heights = lab.get_schemas(), list_slider_values(lab, "marks")
    ends = [schemas["hours"]["lowest"], xs.min(), xs.max(), schemas["hours"]["highest"]]
    far = [x for x in list_slider_values(lab, "hours")[::12] if abs(x - xs.mean()) > np.ptp(xs) / 7]
    for x in [*ends, *far]:
        for y in [*heights[:: len(heights) // 5], schemas["marks"]["lowest"]]:
            assert not is_goal_met(lab, task, hours=x, marks=y)
    assert abs(list_slider_values(lab, "hours") - task.solution["hours"]).min() < 1e-6
    assert is_goal_met(lab, task, **task.solution)


@pytest.mark.parametrize("name", ["study", "years", "skewed"])
def test_leverage_is_the_hat_value_and_is_lowest_at_the_mean(name):
    lab, _ = build_lab_and_tasks(name)
    mean_x = get_columns(lab)[0].mean()
    leverages = []
    for x in mean_x, mean_x - 0.5, mean_x + 0.5, lab.hours:
        xs, _ = append_outlier(lab, {"hours": x})
        design = np.column_stack([np.ones(len(xs)), xs - mean_x])
        leverages.append(lab.get_snapshot({"hours": x})["values"]["leverage"])
        assert leverages[-1] == pytest.approx((design @ np.linalg.pinv(design))[-1, -1])
    assert leverages[0] == min(leverages)


@pytest.mark.parametrize(("hours", "ask"), [(20, 14), (20, 8.2), (20, 20), (0, 0.4)])
def test_the_gap_before_the_outlier_is_not_interpolation(hours, ask):
    lab, _ = build_lab_and_tasks("study")
    scene = lab.scene(hours=hours, marks=60, ask=ask)
    assert scene["facts"]["reach"] == "gap"
    assert "Interpolation" not in str(scene["slots"]["verdict"])
    shaded = scene["plots"]["ask"]["marks"]["known"]
    assert (shaded["x0"], shaded["x1"]) == ([1], [8])
    assert "Interpolation" in str(lab.scene(hours=hours, marks=60, ask=5)["slots"]["verdict"])


def test_a_wide_gap_in_the_table_is_not_interpolation():
    lab = OutliersLab(build_custom_dataset("a", "b", [1, 2, 3, 4, 30], [2, 5, 5, 9, 40]))
    assert lab.scene(outlier=False, ask=15)["facts"]["gap"] == {"low": 4, "high": 30}
    assert lab.scene(hours=10, ask=15)["facts"]["gap"] == {"low": 10, "high": 30}
    assert lab.scene(outlier=False, ask=2.5)["facts"]["reach"] == "inside"


@pytest.mark.parametrize("name", [name for name in TABLES if name != "no trend"])
def test_the_extrapolation_query_is_outside_the_data_and_on_the_line(name):
    lab, tasks = build_lab_and_tasks(name)
    (xs, ys), answer = get_columns(lab), tasks["extrapolate"].answer
    slope, intercept = np.polyfit(xs, ys, 1)
    assert xs.max() < answer.value <= list_slider_values(lab, "ask")[-1]
    query_x = (lab.compute_constants()["far_y"] - intercept) / slope
    assert query_x == pytest.approx(answer.value, abs=answer.tolerance)


def test_a_slope_change_that_reads_as_the_goal_meets_it():
    lab, tasks = build_lab_and_tasks("study")
    outcomes = set()
    for hours in np.arange(4720, 4750) / 1000:
        point = {"hours": hours, "marks": 0}
        swing = float(lab.get_snapshot(point)["printed"]["swing"])
        assert is_goal_met(lab, tasks["harmless"], **point) == (swing <= 0.3)
        outcomes.add(swing)
    assert {0.3, 0.31} <= outcomes


@pytest.mark.parametrize(
    ("x_scale", "x_offset", "y_scale"),
    [(1, 0, 1), (1e-10, 0, 1), (1e-30, 0, 1e-12), (1, 0, 1e-10), (1e16, 0, 1e22), (1, 1e9, 1)],
)
def test_the_least_absolute_code_prints_the_pages_line_at_any_scale(x_scale, x_offset, y_scale):
    xs, ys = get_columns(build_lab_and_tasks("falling")[0])
    xs, ys = xs * x_scale + x_offset, ys * y_scale
    lab, namespace = OutliersLab(build_custom_dataset("a", "b", xs.tolist(), ys.tolist())), {}
    code = lab.python(absolute=True)
    exec(code[: code.index("plt.scatter")], namespace)
    model, slots = namespace["absolute"], lab.scene(absolute=True)["slots"]
    expected = lab.get_snapshot({"absolute": True})["values"]["absolute_slope"]
    assert model.coef_[0] == pytest.approx(expected, rel=1e-6, abs=0)
    assert model.intercept_ == pytest.approx(float(slots["absolute-intercept"]), rel=1e-3, abs=0)
