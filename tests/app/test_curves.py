"""The curves lab's arithmetic, against NumPy and the scikit-learn code that the lab writes."""

import json
import random

import numpy as np
import pytest

from regression_lab.app.labs import CurvesLab
from regression_lab.app.stats.least_squares import factorise, replace_response
from regression_lab.widgets.axes import build_log_axis, compute_log_position
from regression_lab.widgets.plot_table import format_position
from regression_lab.widgets.setting_values import dispatch_event
from support.reference import matches_rounded
from support.temperatures import (
    HOURS,
    TEST,
    compute_cv_mses,
    compute_mse,
    fit_polynomial,
    generate_readings,
)

LAB = CurvesLab()


def format_moved_points(points):
    return ",".join(f"{row}_{x}_{y}" for row, (x, y) in enumerate(points, 1))


def apply_events(*events, **settings):
    state = LAB.get_state(**settings)
    for event in events:
        event = {"kind": "press", "name": event} if isinstance(event, str) else event
        state["settings"] |= dispatch_event(
            LAB.get_schemas(), LAB.program.handle_event, state, event
        )["settings"]
    return state["settings"]


@pytest.mark.parametrize(("seed", "count"), [(0, 20), (1, 20), (9999, 23), (77, 59), (5, 200)])
def test_every_degree_agrees_with_numpy(seed, count):
    x, y = generate_readings(seed, count)
    for degree in range(1, 13):
        facts = LAB.scene(seed=seed, count=count, degree=degree)["facts"]
        curve, folds = fit_polynomial(x, y, degree), compute_cv_mses(x, y, degree)
        actual = [facts["train_mse"], facts["test_mse"], facts["cv_mse"], *facts["fold_mses"]]
        expected = [compute_mse(curve, x, y), compute_mse(curve, *TEST), np.mean(folds), *folds]
        assert actual == pytest.approx(expected, rel=1e-6)


@pytest.mark.parametrize("seed", range(12))
def test_the_code_prints_the_same_numbers_for_clustered_points(seed):
    rng = random.Random(seed)
    start, width = rng.uniform(0, 12), rng.choice([0.3, 2, 12])
    points = [
        (round(start + rng.uniform(0, width), 2), rng.randint(0, 30))
        for _ in range([0, 3, 9, 16, 19, 20][seed % 6])
    ]
    settings = {"moved": format_moved_points(points), "seed": seed}
    max_degree = len(LAB.scene(**settings)["plots"]["errors"]["marks"]["cv"]["x"])
    printed = {}
    code = LAB.python(**settings, degree=max_degree).split("grid =")[0]
    exec(code, {"print": printed.__setitem__})
    slots = LAB.scene(**settings, degree=max_degree)["slots"]
    for name in "Train", "Test", "CV":
        assert matches_rounded(slots[f"{name.lower()}-mse"], printed[f"{name} MSE:"]), name


@pytest.mark.parametrize("distinct_count", [1, 2, 5, 12])
def test_too_few_distinct_hours_show_a_message(distinct_count):
    text = format_moved_points((2 * (row % distinct_count), row) for row in range(20))
    for degree in range(1, 13):
        for fold in "none", "3":
            scene = LAB.scene(moved=text, degree=degree, fold=fold)
            json.dumps(scene, allow_nan=False)
            assert (scene["slots"]["train-mse"] == "none") == (degree >= distinct_count)
            if degree >= distinct_count:
                assert "fit" not in scene["plots"]["curve"]["marks"]
                assert scene["slots"]["verdict"][1].endswith(
                    f"needs points at {degree + 1} different hours. These have {distinct_count}."
                )
                assert "Train MSE" not in LAB.python(moved=text, degree=degree)


def test_ill_conditioned_points_show_a_message():
    scene = LAB.scene(
        moved=format_moved_points((f"5.{row:02}", row) for row in range(19)), degree=12
    )
    assert "too close together for degree 12" in scene["slots"]["verdict"][1]


def test_a_fold_can_lack_a_curve_that_the_whole_sample_has():
    settings = {
        "moved": format_moved_points([(20, 9), *[(5, row) for row in range(19)]]),
        "degree": 1,
    }
    slots = LAB.scene(**settings)["slots"]
    assert (slots["cv-mse"], slots["train-mse"] == "none") == ("none", False)
    assert "With a fold held out" in slots["folds"]
    assert "These have 1." in LAB.scene(**settings, fold="1")["slots"]["folds"]
    assert "So far: none, " in LAB.scene(**settings, fold="2")["slots"]["folds"]


def test_a_perfect_fit_chooses_the_simplest_degree():
    scene = LAB.scene(moved=format_moved_points((row, row + 3) for row in range(20)))
    assert (scene["slots"]["train-mse"], scene["facts"]["cv_degree"]) == ("0.00", 1)


@pytest.mark.parametrize(
    "text", ["x", "1_2", "0_1_1", "999_1_1", "1_nan_1", "1_1e9_1", ",,", "<b>"]
)
def test_an_invalid_move_is_ignored(text):
    valid_facts = LAB.scene(moved="2_24_0")["facts"]
    assert LAB.scene(moved=f"{text},2_99_-7")["facts"] == valid_facts != LAB.scene()["facts"]


def test_the_ghosts_are_the_samples_that_were_drawn():
    settings = apply_events("warmer", "draw", "draw", seed=9998, degree=12)
    assert (settings["seed"], settings["ghosts"], settings["moved"]) == (0, 2, "")
    path = LAB.scene(**settings)["plots"]["curve"]["marks"]["ghosts"]
    for seed, xs, ys in zip([9999, 9998], *(np.reshape(path[key], (2, -1)) for key in "xy")):
        assert ys == pytest.approx(fit_polynomial(*generate_readings(seed), 12)(xs), rel=1e-6)
        assert min(abs(xs[[0, -1]] - 12)) > 12.5, "the path turns outside the plot"
    assert apply_events("draw-ten", "draw-ten", "draw")["ghosts"] == 20


def test_next_point_goes_from_left_to_right():
    order = np.argsort(HOURS[:20]) + 1
    visited = [
        apply_events(*["next-point"] * times, point=order[-1])["point"] for times in range(1, 21)
    ]
    assert visited == list(order)


def test_a_moved_point_comes_back_when_the_sample_grows_again():
    settings = apply_events({"kind": "drag", "name": "point", "x": 3, "y": 4}, count=50, point=50)
    settings = apply_events("colder", **settings | {"count": 20})
    assert LAB.scene(**settings)["facts"]["moved_count"] == 1
    assert LAB.scene(**settings | {"count": 50})["facts"]["moved_count"] == 2


def test_refitting_equals_a_new_factorisation():
    *columns, first, second = np.random.default_rng(0).normal(size=(5, 9)).tolist()
    assert replace_response(factorise(columns, first), second) == factorise(columns, second)


def test_a_log_axis_formats_untransformed_values():
    axis = build_log_axis(0.1, 100, "", [1, 10])
    texts = [format_position(axis, compute_log_position(value)) for value in (0, 0.25, 31, 4e9)]
    assert (texts, axis["ticks"]) == (["0", "0.25", "31", "4000000000"], [0, 1])
