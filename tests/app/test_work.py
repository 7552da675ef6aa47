"""The data lab's work model: undo, redo, Reset, unsaved changes, corruption and sampling."""

import copy
import random

import numpy as np
import pytest

from regression_lab.app.labs import LABS, DataLab
from regression_lab.app.labs.common.teaching_dataset import build_custom_dataset
from regression_lab.app.labs.data.points import get_column_names, get_split_fit
from regression_lab.app.workspace import opening
from regression_lab.app.workspace.history import MAX_UNDO_STEPS
from regression_lab.widgets.marks import resolve_lazy_slots
from support.fuzzing import generate_events
from support.replay import apply_event
from support.stored_work import (
    EDITED_FILES,
    FORMAT_1,
    build_format_2,
    corrupt_storage,
    corrupt_value,
)

LAB = DataLab()
MARKUP, PLAN = LAB.build()
PROGRAM = LAB.program
THREE_COLUMNS = "a,b,c\n1,5,2\n2,3,4\n3,8,7\n"


class LabDriver:
    def __init__(self, formats=None):
        self.state = {**LAB.get_state(), "memo": {}}
        PROGRAM.restore(self.state, PLAN["rules"], {"1": {}, "2": {}, **(formats or {})})

    def dispatch(self, kind, name, value=None, **fields):
        event = {"kind": kind, "name": name, **fields} | ({} if value is None else {"value": value})
        return apply_event(PROGRAM, PLAN, self.state, event)

    def press(self, *names):
        for name in names:
            self.dispatch("press", name)

    def build_scene(self):
        return PROGRAM.build_scene(self.state)

    def get_displayed_data(self):
        points = get_split_fit(self.state)["all_points"]
        return get_column_names(self.state), points["xs"], points["ys"]

    def has_unsaved_work(self):
        return PROGRAM.has_unsaved_work(self.state)

    def apply_random_event(self, rng):
        events = generate_events(MARKUP, PLAN, self.build_scene(), self.state["settings"], rng)
        text = f"{THREE_COLUMNS}9,{rng.randrange(99)},1"
        events += [{"kind": "load", "name": "", "value": text}] * 2
        apply_event(PROGRAM, PLAN, self.state, rng.choice(events))


@pytest.mark.parametrize("seed", range(15))
def test_undo_and_redo_retrace_any_use_and_memo_holds_no_state(seed):
    rng, driver = random.Random(seed), LabDriver()
    for _ in range(60):
        driver.apply_random_event(rng)
        uncached_state = copy.deepcopy({**driver.state, "data": {}, "memo": {}})
        fresh = PROGRAM.build_scene({**uncached_state, "data": driver.state["data"]})
        assert resolve_lazy_slots(fresh) == resolve_lazy_slots(driver.build_scene())
    driver.dispatch("load", "last.csv", THREE_COLUMNS)
    driver.press("add")
    before, steps = driver.get_displayed_data(), 0
    edits = {name: part["edits"] for name, part in driver.state["work"].items() if "table/" in name}
    while "undo" not in driver.build_scene()["disabled"]:
        driver.press("undo")
        steps += 1
    assert not any(driver.state["work"][name]["edits"] for name in edits)
    driver.press("undo", *["redo"] * steps)
    assert {name: driver.state["work"][name]["edits"] for name in edits} == edits
    assert driver.get_displayed_data() == before


def test_undo_of_a_file_returns_on_the_columns_that_were_there():
    driver = LabDriver()
    driver.dispatch("load", "", THREE_COLUMNS)
    driver.dispatch("set", "y", "c")
    driver.press("add")
    first = driver.get_displayed_data()
    driver.dispatch("load", "other.csv", "p,q\n1,1\n2,4\n")
    driver.press("undo")
    assert driver.get_displayed_data() == first
    driver.press("undo", "undo", "add", "redo", "redo")  # another table's edit keeps Redo
    assert driver.get_displayed_data() == first


def test_parse_options_belong_to_their_file_and_can_be_undone():
    driver = LabDriver()
    driver.dispatch("load", "", "a\tb\n1\t2,000\n2\t5,000\n")
    driver.dispatch("set", "decimal", "point")
    driver.dispatch("set", "decimal", "comma")
    driver.press("undo")
    driver.dispatch("load", "", THREE_COLUMNS)
    driver.dispatch("set", "source", "own-1")
    assert driver.get_displayed_data()[2] == [2000, 5000]


@pytest.mark.parametrize("name", EDITED_FILES)
def test_edits_of_the_first_release_land_on_the_same_points(name):
    _, xs, ys = LabDriver({"1": EDITED_FILES[name]["parts"]}).get_displayed_data()
    assert [list(point) for point in zip(xs, ys)] == EDITED_FILES[name]["points"]


def test_reset_gives_the_opening_state_and_can_be_undone():
    driver = LabDriver()
    driver.dispatch("set", "source", "anscombe-3")
    unedited = driver.build_scene()["slots"]
    driver.press("remove-point")
    edited = driver.build_scene()["slots"]
    assert edited["status"][0].startswith("Edited by you")
    driver.press("reset")
    assert driver.build_scene()["plots"] == LAB.scene()["plots"]
    driver.dispatch("set", "source", "anscombe-3")
    assert driver.build_scene()["slots"] == unedited
    driver.press("undo")
    assert driver.build_scene()["slots"] == edited


def test_work_counts_as_saved_only_when_its_edits_were_written():
    driver = LabDriver()
    driver.dispatch("load", "", THREE_COLUMNS)
    driver.press("add")
    driver.dispatch("set", "y", "c")
    driver.press("save")
    assert driver.has_unsaved_work()
    driver.dispatch("set", "y", "b")
    driver.press("save")
    assert not driver.has_unsaved_work()
    driver.dispatch("edit", "point", "11", index=1)
    driver.dispatch("edit", "point", "12", index=1)
    driver.press("save", "undo")
    assert driver.has_unsaved_work()


def test_memory_is_bounded_and_only_a_closed_table_is_evicted(monkeypatch):
    monkeypatch.setattr(opening, "MAX_TABLES", 2)
    driver = LabDriver()
    replies = [driver.dispatch("load", "", f"1,2\n3,{y}") for y in range(3)]
    assert "Close a table first" in replies[2]["rejection"]
    driver.press("close-table")
    driver.dispatch("load", "", "1,2\n3,9")
    texts = [part for name, part in driver.state["work"].items() if "text/" in name]
    assert texts == ["1,2\n3,0", "1,2\n3,9"]
    for y in range(MAX_UNDO_STEPS + 5):
        driver.dispatch("edit", "point", str(y), index=1)
    assert len(driver.state["work"]["history"]["undo"]) == MAX_UNDO_STEPS


@pytest.mark.parametrize("seed", range(10))
def test_corrupt_work_never_stops_the_lab(seed):
    rng, intact = random.Random(seed), [{"1": FORMAT_1}, {"2": build_format_2(LAB)}]
    for formats in intact * 10:
        driver = LabDriver(corrupt_storage(formats, rng))
        for name in ["redo", *["undo"] * 9, "add", "save", "reset"]:
            driver.build_scene()
            driver.press(name)


def test_a_corrupt_part_does_not_affect_the_others():
    rng, parts = random.Random(0), build_format_2(LAB)
    intact = LabDriver({"2": parts}).state["work"]
    for name in sorted(parts) * 30:
        work = LabDriver({"2": {**parts, name: corrupt_value(parts[name], rng)}}).state["work"]
        others = [part_name for part_name in intact if part_name not in (name, "history")]
        assert [work[part_name] for part_name in others] == [
            intact[part_name] for part_name in others
        ]


def generate_points_with_outlier(seed, n=3000):
    """Return `n` points near y = x, with one outlier that is not an extreme of x or y."""
    rng = np.random.default_rng(seed)
    xs = rng.uniform(0, 100, n).round(6)
    ys = (xs + rng.normal(0, 1, n)).round(2)
    outlier_index = rng.integers(n)
    xs[outlier_index], ys[outlier_index] = 90, 10
    return xs.tolist(), ys.tolist()


def find_influential_points(xs, ys):
    """Return the points with extreme x or y, and the one with the largest Cook's distance."""
    design = np.column_stack([np.ones(len(xs)), xs])
    leverage = (np.linalg.qr(design)[0] ** 2).sum(axis=1)
    errors = ys - design @ np.linalg.lstsq(design, ys)[0]
    cook = errors**2 * leverage / (1 - leverage) ** 2
    rows = [pick(values) for pick in (np.argmin, np.argmax) for values in (xs, ys)]
    return {(xs[row], ys[row]) for row in [*rows, cook.argmax()]}


def collect_points(view, layers, x_key="x", y_key="y"):
    marks = [view["marks"][name] for name in layers if name in view["marks"]]
    return [point for mark in marks for point in zip(mark[x_key], mark[y_key], strict=True)]


def create_driver_with_table(xs, ys):
    driver = LabDriver()
    driver.dispatch(
        "load", "", "a,b\n" + "".join(f"{x},{y}\n" for x, y in zip(xs, ys, strict=True))
    )
    return driver


@pytest.mark.parametrize("seed", range(4))
def test_a_sample_includes_influential_points_and_every_residual_ends_at_a_point(seed):
    xs, ys = generate_points_with_outlier(seed)
    driver, edited = create_driver_with_table(xs, ys), set()
    driver.dispatch("set", "holdout", str(seed * 10))
    for iteration in range(6):
        driver.dispatch("set", "point", str(iteration * 401 + 7))
        driver.dispatch(
            "tap" if iteration % 2 else "drag", "point", x=40 + iteration, y=50, continued=False
        )
        edited.add((40 + iteration, 50))
    driver.dispatch("set", "point", "1234")
    scene = driver.build_scene()
    view = scene["plots"]["line"]
    dots = collect_points(view, ["points-small", "train-small", "test-small"])
    dots.append((view["handles"][0]["x"], view["handles"][0]["y"]))
    assert find_influential_points(*driver.get_displayed_data()[1:]) | edited <= set(dots)
    assert set() < set(collect_points(view, ["segments"], "x0", "y0")) <= set(dots)
    assert f"draws {len(dots):,} of 3,003 points" in scene["slots"]["status"][0]


@pytest.mark.parametrize("key", ["fit", "outliers", "r2"])
def test_an_editions_sample_includes_influential_points(key):
    xs, ys = generate_points_with_outlier(0)
    views = LABS[key](build_custom_dataset("a", "b", xs, ys)).scene()["plots"].values()
    views = [view for view in views if "points" in view["marks"]]
    assert views
    for view in views:
        dots = set(collect_points(view, ["points"]))
        assert find_influential_points(xs, ys) <= dots
        assert set(collect_points(view, ["errors", "squares"], "x0", "y0")) <= dots


@pytest.mark.parametrize("fix_event", [("press", "remove-point"), ("edit", "point", "50")])
def test_axes_shrink_when_the_outlier_goes_and_a_drag_keeps_its_sample(fix_event):
    xs, ys = generate_points_with_outlier(0)
    driver = create_driver_with_table(xs, [1e6, *ys[1:]])
    assert driver.build_scene()["plots"]["line"]["y"]["high"] > 1e6
    driver.dispatch(*fix_event, index=1)
    views = []
    for iteration in range(3):
        views.append(driver.build_scene()["plots"]["line"])
        driver.dispatch("drag", "point", x=20 + iteration, y=30, continued=iteration > 0)
    assert all(100 < view["y"]["high"] < 130 for view in views)
    assert views[1]["marks"]["points-small"] == views[2]["marks"]["points-small"]
