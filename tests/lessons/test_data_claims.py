"""Checks the data lab's statements, and the precision of its printed line."""

from functools import cache

import numpy as np
import pytest

from regression_lab.app.labs import DataLab
from regression_lab.app.labs.data.lab import TABLES
from regression_lab.widgets.lesson.conditions import matches_conditions
from regression_lab.widgets.setting_values import dispatch_event
from support.editions import generate_dataset, get_tasks_by_name
from support.feedback import find_mistake_text, list_worked_steps


@cache
def build_default_lab():
    lab = DataLab()
    return lab, get_tasks_by_name(lab)


def get_anscombe_set(number):
    return np.array(TABLES[f"anscombe-{number}"]["columns"], float)


def compute_residuals(xs, ys):
    return ys - np.polyval(np.polyfit(xs, ys, 1), xs)


def compute_r2(xs, ys):
    return np.corrcoef(xs, ys)[0, 1] ** 2


def apply_event(event, **settings):
    lab, _ = build_default_lab()
    state = lab.get_state(**settings)
    state["settings"].update(
        dispatch_event(lab.get_schemas(), lab.program.handle_event, state, event)["settings"]
    )
    return state


def build_scene_for_points(xs, ys):
    text = "x,y\n" + "".join(f"{float(x)!r},{float(y)!r}\n" for x, y in zip(xs, ys))
    state = apply_event({"kind": "load", "name": "", "value": text, "file": ""})
    return DataLab.program.build_scene(state)


def test_the_four_sets_share_their_numbers():
    for number in 1, 2, 3, 4:
        xs, ys = get_anscombe_set(number)
        assert f"{np.polyfit(xs, ys, 1)[0]:.2f} {compute_r2(xs, ys):.2f}" == "0.50 0.67"
    gap = np.ptp([compute_r2(*get_anscombe_set(number)) for number in (1, 2, 3, 4)])
    assert build_default_lab()[1]["same-numbers"].answer.value == round(gap, 4)


def test_the_worked_gap_adds_up_and_each_r2_is_named_as_a_mistake():
    task = build_default_lab()[1]["same-numbers"]
    scores = [round(compute_r2(*get_anscombe_set(number)), 4) for number in (1, 2, 3, 4)]
    listing, subtraction = list_worked_steps(task)
    assert "{}, {}, {} and {}".format(*scores) in listing
    assert f"{max(scores)} − {min(scores)} = {np.ptp(scores):.4f}" in subtraction
    for score in scores:
        assert ("is the highest" if score == max(scores) else "one set") in find_mistake_text(
            task, score
        )


def test_only_an_edition_leaves_the_lessons_table_on_explore():
    assert DataLab(generate_dataset("small")).build()[1]["resetsOnExplore"]
    assert not build_default_lab()[0].build()[1]["resetsOnExplore"]


def test_only_set_2_has_an_arch():
    def is_arch(xs, ys):
        second_differences = np.diff(compute_residuals(xs, ys)[np.argsort(xs)], 2)
        return all(second_differences < 0)

    assert [number for number in (1, 2, 3, 4) if is_arch(*get_anscombe_set(number))] == [2]


@pytest.mark.parametrize(
    ("name", "number", "is_goal"),
    [
        ("one-off", 3, lambda xs, ys: compute_r2(xs, ys) > 0.99),
        ("one-lever", 4, lambda xs, _: np.ptp(xs) == 0),
    ],
)
def test_exactly_one_point_meets_the_task(name, number, is_goal):
    lab, tasks = build_default_lab()
    task, points = tasks[name], range(1, 12)
    expected = [
        point
        for point in points
        if is_goal(*np.delete(get_anscombe_set(number), point - 1, axis=1))
    ]
    met = [
        point
        for point in points
        if matches_conditions(
            task.until, lab.get_snapshot(task.start | {"point": point}, task.presses)["values"]
        )
    ]
    assert met == expected == [task.solution["point"]]


def test_the_outlier_has_the_longest_residual_and_the_lever_has_none():
    _, tasks = build_default_lab()
    assert (
        np.argmax(abs(compute_residuals(*get_anscombe_set(3)))) + 1
        == tasks["one-off"].solution["point"]
    )
    lever = tasks["one-lever"].solution["point"] - 1
    assert compute_residuals(*get_anscombe_set(4))[lever] == pytest.approx(0, abs=1e-9)


def test_a_stray_tap_is_noticed():
    state = apply_event({"kind": "tap", "name": "", "x": 9, "y": 5}, source="anscombe-2")
    assert DataLab.program.compute_facts(state)["points_moved"]


def test_an_edition_has_the_same_tasks():
    assert list(get_tasks_by_name(DataLab(generate_dataset("no trend")))) == list(
        build_default_lab()[1]
    )


def test_twenty_people_give_four_digits_and_the_table_view_has_them_all():
    scene = DataLab.program.build_scene(build_default_lab()[0].get_state())
    slope, intercept = np.polyfit(*TABLES["example"]["columns"][:2], 1)
    assert scene["slots"]["slope"] == f"{slope:.4g}"
    assert scene["slots"]["intercept"] == f"{intercept:.4g}"
    assert f"{slope:.9f}" in scene["lazy_slots"]["reading-status"]()[0]


@pytest.mark.parametrize("x_offset", [0, 2000, -1e6, 1e9])
@pytest.mark.parametrize("noise", [0, 1e-3, 5])
@pytest.mark.parametrize("rows", [3, 200])
def test_the_printed_line_still_predicts(x_offset, noise, rows):
    rng = np.random.default_rng(rows)
    xs = x_offset + rng.uniform(0, 10, rows)
    ys = 30 + (xs - x_offset) / 3 + rng.normal(0, noise, rows)
    slots, errors = build_scene_for_points(xs, ys)["slots"], compute_residuals(xs - x_offset, ys)
    printed = float(slots["slope"]) * xs + float(slots["intercept"])
    standard_error = np.sqrt((errors**2).mean() / (rows - 2))
    assert abs(printed - (ys - errors)).max() <= standard_error / 10 + 1e-8 + abs(x_offset) * 1e-13
    equation = str(slots["equation"]).replace(",", "")
    assert slots["slope"].lstrip("-") in equation
    assert slots["intercept"].lstrip("-") in equation


def test_an_exact_fit_shows_no_rounding_noise():
    years = np.arange(2000, 2021)
    slots = build_scene_for_points(years, 0.1 * years + 0.3)["slots"]
    assert (slots["slope"], slots["intercept"]) == ("0.1", "0.3")
