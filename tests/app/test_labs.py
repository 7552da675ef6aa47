import contextlib
import io
import json
import random
import re

import numpy as np
import pytest

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs import LABS, FitLab
from regression_lab.app.labs.common.course_lab import CourseLab
from regression_lab.app.labs.common.teaching_dataset import build_custom_dataset, sort_rows
from regression_lab.widgets.lesson.conditions import matches_conditions
from regression_lab.widgets.marks import resolve_lazy_slots
from support.fuzzing import generate_events, generate_settings
from support.replay import apply_event


def test_parameters_update_the_scene():
    lab = FitLab(slope=5)
    lab.intercept = 30
    assert lab.scene()["slots"]["mse"] == "137.75"
    assert FitLab().slope == 2
    with pytest.raises(ValueError, match="at most"):
        lab.slope = 1e9


@pytest.mark.parametrize("key", LABS)
def test_lesson_text_does_not_depend_on_the_settings(key):
    lab = LABS[key]()
    initial_plans = [task.build_plan() for task in lab.get_lesson().tasks]
    assert initial_plans
    for seed in range(5):
        lab = LABS[key](**generate_settings(lab, random.Random(seed)))
        assert [task.build_plan() for task in lab.get_lesson().tasks] == initial_plans


def generate_extreme_dataset(seed):
    rng = np.random.default_rng(seed)
    n = rng.choice([2, 3, 12, 500])
    xs, noise = rng.normal(size=(2, n))
    ys = rng.choice([-2, 0, 1]) * xs + rng.choice([0.01, 1]) * noise
    if seed % 7 == 0:
        xs, ys = np.arange(n), np.arange(n) * 2.0
    xs = (xs + rng.choice([0, 5, 2000, 1.7e9])) * rng.choice([1, 1e-9, 1e6])
    ys = (ys + rng.choice([0, -40])) * rng.choice([1, 1e-9, 1e9])
    return build_custom_dataset("dose", "effect", xs.tolist(), ys.tolist())


@pytest.mark.parametrize("seed", range(40))
def test_any_table_makes_a_valid_edition(seed):
    dataset = generate_extreme_dataset(seed)
    for lab_class in (lab_class for lab_class in LABS.values() if issubclass(lab_class, CourseLab)):
        lab = lab_class(dataset)
        lesson, scene = lab.get_lesson(), lab.scene()
        assert len(lesson.tasks) >= 3
        output = json.dumps([scene, [task.build_plan() for task in lesson.tasks]], allow_nan=False)
        text = output.lower().replace('"hours"', "")  # a setting name, the same in every edition
        assert not re.search(r"\b(nan|inf|too large|hours?|student)\b", text)
        for task in lesson.tasks:
            assert not (
                task.until
                and matches_conditions(task.until, lab.get_snapshot(task.start)["values"])
            )
    fit = FitLab(dataset)
    low, high = (fit.get_schemas()["slope"]["slider"][end] for end in ("low", "high"))
    assert low <= fit.slope <= high
    assert low < dataset["best"]["slope"] < high
    assert fit.scene()["plots"]["line"]["marks"]["yours"]["x0"], "the opening line is in view"


def test_a_tables_rows_are_sorted_and_keep_their_kind_of_number():
    rng = random.Random(0)
    rows = [(rng.randrange(3), rng.choice([-0.5, 2.0]), rng.random()) for _ in range(50)]
    ordered = sort_rows([list(column) for column in zip(*rows)])
    assert json.dumps(list(zip(*ordered))) == json.dumps(sorted(rows))  # input to the identity hash


def test_a_lesson_caches_every_result_and_a_drag_only_the_last():
    def list_computed_values(state):
        computed = []
        for value in (1, 2, 1, 1):
            assert memoize(state, "it", [value], lambda v=value: computed.append(v) or v) == value
        return computed

    assert list_computed_values(FitLab().get_initial_state()) == [1, 2]
    assert list_computed_values(FitLab().get_state()) == [1, 2, 1]


@pytest.mark.parametrize(
    "key", [key for key, lab_class in LABS.items() if issubclass(lab_class, CourseLab)]
)
def test_a_table_with_no_trend_prints_no_rounding_noise(key):
    lab = LABS[key](
        build_custom_dataset("a", "b", [0.1, 0.2, 0.3, 0.4, 0.5], [0.3, 0.1, 0.7, 0.1, 0.3])
    )
    assert re.findall(r"\de-1\d", lab.build()[0] + json.dumps(lab.scene()["slots"])) == []


def test_a_columns_name_cannot_become_code():
    dataset = build_custom_dataset('a"\nraise SystemExit #\\', "'''", [1, 2, 3], [1, 3, 4])
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(FitLab(dataset).python(), {})
    assert "MSE:" in output.getvalue()


@pytest.mark.parametrize("key", LABS)
def test_clearing_the_cache_does_not_change_the_scene(key):
    lab, rng = LABS[key](), random.Random(key)
    (markup, plan), state = lab.build(), lab.get_state()
    for _ in range(25):
        scene = resolve_lazy_slots(lab.program.build_scene(state))
        uncached = resolve_lazy_slots(lab.program.build_scene({**state, "memo": {}}))
        assert (uncached["facts"], uncached["slots"]) == (scene["facts"], scene["slots"])
        event = rng.choice(generate_events(markup, plan, scene, state["settings"], rng))
        apply_event(lab.program, plan, state, event)
