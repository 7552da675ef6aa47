"""Checks the R² lab's statements on a range of tables."""

from decimal import Decimal
from functools import cache

import numpy as np
import pytest
from sklearn.metrics import r2_score

from regression_lab.app.labs import R2Lab
from regression_lab.widgets.lesson.records import to_plain_text
from support.editions import (
    TABLES,
    generate_dataset,
    get_columns,
    get_tasks_by_name,
    is_goal_met,
    list_slider_values,
)

TRENDS = [name for name in TABLES if name != "no trend"]


@cache
def build_lab_and_tasks(name):
    lab = R2Lab(generate_dataset(name))
    return lab, get_tasks_by_name(lab)


def compute_r2(lab, tilt):
    xs, ys = get_columns(lab)
    centred = xs - xs.mean()
    return r2_score(ys, ys.mean() + tilt * np.polyfit(centred, ys, 1)[0] * centred)


@pytest.mark.parametrize("name", TRENDS)
def test_r2_is_the_square_of_the_correlation_at_tilt_1_only(name):
    lab, tasks = build_lab_and_tasks(name)
    r = np.corrcoef(*get_columns(lab))[0, 1]
    assert lab.get_snapshot({})["values"]["correlation"] == pytest.approx(r)
    assert compute_r2(lab, tasks["correlation"].answer.value) == pytest.approx(r * r)
    for tilt in -0.5, 0.9, 1.1, 2.5:
        assert lab.get_snapshot({"tilt": tilt})["values"]["r2"] == pytest.approx(
            compute_r2(lab, tilt)
        )
        assert compute_r2(lab, tilt) < r * r


@pytest.mark.parametrize("name", TRENDS)
def test_the_answer_keys_agree_with_scikit_learn(name):
    lab, tasks = build_lab_and_tasks(name)
    best = compute_r2(lab, 1)
    assert tasks["top"].predict.right == ("Yes" if name == "exact" else "No")
    assert (float(lab.scene(tilt=1)["slots"]["r2"]) == 1) == (name == "exact")
    assert compute_r2(lab, tasks["negative"].solution["tilt"]) < 0
    assert compute_r2(lab, tasks["second-zero"].answer.value) == pytest.approx(0, abs=1e-9)
    half, whole = (float(lab.scene(tilt=tilt)["slots"]["r2"]) for tilt in (0.5, 1))
    assert compute_r2(lab, 0.5) / best == pytest.approx(tasks["half"].answer.value)
    assert half / whole == pytest.approx(0.75, abs=tasks["half"].answer.tolerance)
    tilts = [
        tilt
        for tilt in list_slider_values(lab, "tilt")
        if is_goal_met(lab, tasks["top"], tilt=tilt)
    ]
    assert 0.9 < min(tilts) < 0.98
    assert 1.02 < max(tilts) < 1.1


def test_the_share_removed_is_r2():
    lab, tasks = build_lab_and_tasks("study")
    task = tasks["share"]
    assert "between 60% and 70%" in to_plain_text(task.goal)
    for tilt in list_slider_values(lab, "tilt")[::5]:
        assert is_goal_met(lab, task, tilt=tilt) == (0.6 <= compute_r2(lab, tilt) <= 0.7)


def test_a_table_with_no_trend_gets_a_task_that_needs_none():
    lab, tasks = build_lab_and_tasks("no trend")
    assert list(tasks) == ["no-trend"]
    assert compute_r2(lab, 1) == pytest.approx(tasks["no-trend"].answer.value)


def test_nothing_says_that_r2_can_be_negative_before_the_question():
    lab, tasks = build_lab_and_tasks("study")
    lesson, names = lab.get_lesson(), list(tasks)
    earlier = [tasks[name] for name in names[: names.index("negative")]]
    texts = [task.title for task in lesson.tasks]
    texts += [f"{lead} {to_plain_text(text)}" for lead, text in lesson.notes]
    texts += [to_plain_text(text) for task in earlier for text in (task.goal, task.hint, task.why)]
    texts += [to_plain_text(task.introduction) for task in [*earlier, tasks["negative"]]]
    texts += [str(lab.scene(**task.start)["slots"]) for task in [*earlier, tasks["negative"]]]
    for phrase in "negative", "below 0", "below zero", "worse than", "square of anything":
        assert phrase not in " ".join(texts).lower()


@pytest.mark.parametrize("name", TRENDS)
def test_the_printed_correlation_squares_to_the_printed_r2(name):
    for seed in range(1 if name in ("study", "large") else 10):
        printed = R2Lab(generate_dataset(name, seed)).get_snapshot({"tilt": 1})["printed"]
        r, r2 = Decimal(printed["correlation"]), Decimal(printed["r2"])
        assert (r * r).quantize(r2) == r2


@pytest.mark.parametrize("name", TRENDS)
def test_the_top_is_reached_exactly_when_the_readout_says_so(name):
    lab, tasks = build_lab_and_tasks(name)
    margin = Decimal(str(lab.compute_constants()["top_margin"]))
    for tilt in np.arange(90, 100) / 100:
        printed = lab.get_snapshot({"tilt": tilt})["printed"]
        distance = Decimal(printed["best_r2"]) - Decimal(printed["r2"])
        assert is_goal_met(lab, tasks["top"], tilt=tilt) == (distance <= margin)
