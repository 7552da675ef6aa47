"""The model lab in CPython: messages, edge cases, generated code and shared tables."""

import io
import json
import random
import re
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from scipy.stats import norm, rankdata

from regression_lab.app.labs import ModelLab
from regression_lab.app.labs.model import analysis
from regression_lab.app.labs.model.names import join_names, parse_names
from support.fuzzing import generate_events
from support.lab_driver import DATA, MODEL, LabDriver
from support.models import ModelSpec, compute_test_r2, generate_frame, get_sorted_coefficients
from support.reference import matches_rounded
from support.stored_work import corrupt_storage

NUMBER_PATTERN = r"(-?[\d.]+(?:e-?\d+)?)\."


def create_random_model(seed):
    frame, spec = generate_frame(seed), ModelSpec.generate_random(seed)
    return LabDriver(text=frame.to_csv(index=False), **spec.settings()), spec, frame


@pytest.mark.parametrize("seed", range(12))
def test_facts_plots_and_code_agree_with_statsmodels(seed):
    driver, spec, frame = create_random_model(seed)
    fit, scene = spec.fit(frame), driver.build_scene()
    facts, influence = scene["facts"], fit.get_influence()
    table = sorted(list(row.values()) for row in facts["coefficients"])
    assert np.array(table) == pytest.approx(np.array(get_sorted_coefficients(fit)), rel=1e-6)
    assert facts["test_r2"] == pytest.approx(compute_test_r2(fit))
    assert facts["top_cook"] == pytest.approx(influence.cooks_distance[0].max())
    marks = {name: mark for plot in scene["plots"].values() for name, mark in plot["marks"].items()}
    studentized = influence.resid_studentized_internal
    for name, expected in {
        "by-fitted": [fit.fittedvalues, fit.resid],
        "by-leverage": [influence.hat_matrix_diag, studentized],
        "by-rank": [norm.ppf((rankdata(studentized) - 0.5) / len(studentized)), studentized],
    }.items():
        drawn = np.array([marks[name]["x"], marks[name]["y"]])
        assert drawn == pytest.approx(np.array(expected), abs=1e-7), name
    namespace = driver.run_code()
    assert np.array(sorted(namespace["table"].tolist())) == pytest.approx(np.array(table), rel=1e-6)
    ends = namespace["guess"] + np.array([-1, 1]) * namespace["margin"]
    expected = np.exp(ends) if "y" in spec.log else ends
    assert [facts["prediction_low"], facts["prediction_high"]] == pytest.approx(expected)


@pytest.mark.parametrize("seed", range(30))
def test_coefficient_interpretations_agree_with_statsmodels(seed):
    """Apply each interpretation's instructions to a row, and predict with statsmodels."""
    driver, spec, frame = create_random_model(seed)
    fit = spec.fit(frame)

    def set_value(row, name, value, add=False):
        column = name.removeprefix("log(").removesuffix(")")
        if column in ("group", "year"):
            return row | {column: value if column == "group" else float(value)}
        if column != name:
            return row | {column: np.exp(float(value)) * (row[column] if add else 1)}
        return row | {column: float(value) + (row[column] if add else 0)}

    def predict_row(row):
        return fit.predict(pd.DataFrame([row])).iloc[0]

    def compute_slope(row, name):  # a central difference, exact for a parabola
        return predict_row(set_value(row, name, 0.5, add=True)) - predict_row(
            set_value(row, name, -0.5, add=True)
        )

    meanings = driver.build_scene()["slots"]["meanings"]
    assert meanings
    for item in meanings:
        text, row = item[2][1], frame.dropna().iloc[seed].to_dict()
        text = re.sub(r"(?<=\d),(?=\d)", "", text.replace("−", "-"))
        for names, value in re.findall(r"(?:Keep|Set) (.+?) (?:at|to) “?(0|[^”]+)”?\.", text):
            for name in names.split(", "):
                row = set_value(row, name, value)
        after = row
        if step := re.search(r"Change (\w+) from “(.+?)” to “(.+?)”", text):
            row, after = set_value(row, step[1], step[2]), set_value(row, step[1], step[3])
        elif step := re.search(r"Raise (\S+) by 1", text):
            after = set_value(row, step[1], 1, add=True)
        elif step := re.search(r"Double (\w+)", text):
            after = row | {step[1]: 2 * row[step[1]]}
        change = predict_row(after) - predict_row(row)
        if match := re.search(rf"against (\S+) changes by {NUMBER_PATTERN} ?(?:$|T)", text):
            expected = compute_slope(after, match[1]) - compute_slope(row, match[1])
        elif match := re.search(rf"Where (\S+) is 0, .* is {NUMBER_PATTERN} ", text):
            expected = compute_slope(set_value(row, match[1], 0), match[1])
        elif match := re.search(
            rf"for “(.+?)” minus that for “(.+?)” changes by {NUMBER_PATTERN}", text
        ):
            name = "year" if match[1].isdigit() else "group"
            gaps = [
                predict_row(set_value(point, name, match[1]))
                - predict_row(set_value(point, name, match[2]))
                for point in (row, after)
            ]
            expected = gaps[1] - gaps[0]
        elif match := re.search(rf"multiplied by {NUMBER_PATTERN} ", text):
            expected = np.exp(change)
        elif match := re.search(rf"(rises|falls) by {NUMBER_PATTERN}", text):
            expected = change if match[1] == "rises" else -change
        else:
            match, expected = (
                re.search(rf"The predicted \S+ is {NUMBER_PATTERN}", text),
                predict_row(row),
            )
        last_digit = 10.0 ** Decimal(match.groups()[-1]).as_tuple().exponent
        assert float(match.groups()[-1]) == pytest.approx(expected, abs=0.51 * last_digit), text


def join_lines(*rows):
    return "\n".join(rows) + "\n"


MANY_LEVELS_CSV = join_lines(
    "who,x,y", *(f"p{index % 300}q,{index % 17},{index * index % 13}" for index in range(600))
)
MANY_TERMS_CSV = join_lines(
    "a,b,y", *(f"a{index % 9}z,b{index // 9 % 9}z,{index * index % 13}" for index in range(200))
)
SMALL_CSV = join_lines("a,b,c,y", "1,2,7,0", "2,4,7,3", "3,6,7,4", "4,8,7,4", "6,12,7,9")


@pytest.mark.parametrize(
    ("text", "settings", "slot", "sentence"),
    [
        (SMALL_CSV, {"use": "a,b"}, "trouble", "“b” can be worked out exactly from “a”"),
        (SMALL_CSV, {"use": "c"}, "trouble", "“c” is the same in every row"),
        (SMALL_CSV, {"use": "a", "log": "y"}, "trouble", "“y” has no log where it is 0"),
        (SMALL_CSV, {"use": "a,b", "category": "a"}, "trouble", "too few rows"),
        (SMALL_CSV, {"use": "a", "category": "a"}, "notes", "fits every row exactly"),
        (SMALL_CSV, {"use": "a", "y": "c"}, "r2", "not defined"),
        (SMALL_CSV, {"use": "a,z"}, "status", "no column “z”"),
        (SMALL_CSV, {"use": ""}, "meaning", "predicts the mean of y: 4"),
        (
            SMALL_CSV,
            {"use": "a", "square": "a", "at": "a,1e100"},
            "answer",
            "too far from the data",
        ),
        (SMALL_CSV, {"use": "a", "at": "a,7"}, "answer", "Extrapolation"),
        (MANY_LEVELS_CSV, {"use": "who"}, "trouble", "300 different values"),
        (MANY_TERMS_CSV, {"use": "a,b", "interact": "a,b"}, "trouble", "The limit is 50"),
        (join_lines("g,y", "u,1", "u,2", "v,5", "u,4", "u,3"), {}, "notes", "1 row has leverage 1"),
        (
            join_lines("x\ty", "1\t2,000", "2\t3,000", "3\t1,000"),
            {},
            "trouble",
            "could be 2000 or 2",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) and "\n" not in value else "",
)
def test_an_edge_case_shows_a_message(text, settings, slot, sentence):
    driver = LabDriver(text=text, **settings)
    assert sentence in driver.get_slot_text(slot)
    assert not re.search(
        r"\b(nan|inf)\b", json.dumps(driver.build_scene(), allow_nan=False).lower()
    )
    driver.run_code()


@pytest.mark.parametrize("scale", [1e-90, 1e-9, 1e9, 1e70])
def test_random_use_at_any_scale_gives_no_nan(scale):
    frame, rng = generate_frame(1, 14), random.Random(str(scale))
    frame[["a", "y"]] *= scale
    driver, (markup, plan) = LabDriver(text=frame.to_csv(index=False)), MODEL.build()
    for _ in range(120):
        scene = driver.build_scene()
        json.dumps(scene, allow_nan=False)
        events = generate_events(markup, plan, scene, driver.state["settings"], rng)
        names = (
            "use",
            "log",
            "square",
            "category",
            "interact",
            "along",
            "at",
            "ask",
            "y",
            "leave-out",
        )
        driver.send(rng.choice([e for e in events if e["name"] in (*names, "influential")]))


def test_any_name_survives_a_setting_and_the_code():
    names = ["a, b", 'say "hi"', "<b>x</b>", '"]);raise SystemExit#\\', "__proto__", "$x$ {y}"]
    assert parse_names(join_names(names)) == names
    frame = pd.DataFrame(np.random.RandomState(0).rand(30, 6).round(3), columns=names)
    frame["kind"] = ['"+1/0+"', "=A1, <i>"] * 15
    driver = LabDriver(
        text=frame.to_csv(index=False), y=names[-1], use=join_names([*names[:-1], "kind"])
    )
    namespace = driver.run_code()
    assert namespace["names"] == ["intercept", *names[:-1], "kind: =A1, <i>"]
    assert namespace["estimates"] == pytest.approx(driver.compute_facts()["estimates"])
    saved = pd.read_csv(io.StringIO(driver.dispatch("press", "save-fitted")["file"][1][1:]))
    assert set(saved["kind"]) == {'"+1/0+"', "'=A1, <i>"}
    assert saved.iloc[:, -1].to_numpy() == pytest.approx(namespace["residuals"])


def test_the_code_keeps_a_square_far_from_zero():
    xs = np.arange(30.0)
    frame = pd.DataFrame({"x": xs + 1e7, "y": (xs - 12) ** 2 + np.sin(xs * xs)})
    driver = LabDriver(text=frame.to_csv(index=False), use="x", square="x")
    expected = np.polyfit(xs, frame.y, 2)[0]
    assert driver.compute_facts()["estimates"][-1] == pytest.approx(expected, rel=1e-4)
    assert driver.run_code()["estimates"][-1] == pytest.approx(expected, rel=1e-4)


def test_rotating_and_predicting_never_refit(monkeypatch):
    driver = LabDriver(y="body_mass_g", use="flipper_length_mm,bill_depth_mm")
    before = driver.build_scene()
    monkeypatch.setattr(analysis, "fit_model", None)
    monkeypatch.setattr(analysis, "factorise", None)
    driver.dispatch("drag", "plane", x=1, y=0, continued=False)
    driver.dispatch("edit", "at", index=0, value="210")
    after = driver.build_scene()
    assert after["plots"]["plane"]["marks"]["mesh"] != before["plots"]["plane"]["marks"]["mesh"]
    assert after["facts"]["prediction"] > before["facts"]["prediction"]


def test_from_its_edge_the_plane_is_a_line_on_which_every_residual_ends():
    settings = {"y": "body_mass_g", "use": "flipper_length_mm,bill_depth_mm"}
    driver = LabDriver(**settings, turn=MODEL.compute_constants()["edge_on"])
    marks = driver.build_scene()["plots"]["plane"]["marks"]
    xs, ys = (marks["residuals"][end] + marks["mesh"][end] for end in ("x1", "y1"))
    assert np.corrcoef(xs, ys)[0, 1] > 0.9999
    assert marks["residuals"]["x0"] == marks["residuals"]["x1"] == marks["solid-0"]["x"]


@pytest.mark.parametrize("tilt", [0, 25, 50, 80])
@pytest.mark.parametrize("turn", [-120, -35, 35, 55, 145])
def test_the_floors_titles_stand_a_line_below_their_numbers_and_above_the_track(turn, tilt):
    driver = LabDriver(y="body_mass_g", use="flipper_length_mm,bill_depth_mm", turn=turn, tilt=tilt)
    marks = driver.build_scene()["plots"]["plane"]["marks"]
    numbers, line = marks["ticks"]["y"], 0.29
    for title, tick_ys in zip(marks["titles"]["y"], [numbers[:2], numbers[2:4]]):
        assert marks["tracks"]["y0"][0] + line < title < min(tick_ys) - line


def test_a_lecturers_table_is_where_explore_opens_and_the_lesson_keeps_its_own():
    frame = generate_frame(0).dropna()
    frame.iloc[-1, [0, 1, 4]] = frame.iloc[:-1, [0, 1, 4]].sum()  # a totals row; no prompt
    lab = ModelLab({"text": frame.to_csv(index=False), "y": "y", "use": ["a", "group"]})
    expected = ModelSpec(["a", "group"], [], [], []).fit(frame)
    assert matches_rounded(lab.scene()["slots"]["r2"], expected.rsquared)
    assert [task.build_plan() for task in lab.get_lesson().tasks] == [
        task.build_plan() for task in MODEL.get_lesson().tasks
    ]


def create_linked_drivers(text=SMALL_CSV):
    work = {}
    data, model = LabDriver(DATA, work, text), LabDriver(MODEL, work)
    model.dispatch("set", "source", value="own")
    return data, model


def test_edits_made_in_data_are_fitted_and_added_points_are_accounted_for():
    data, model = create_linked_drivers()
    data.dispatch("set", "y", value="y")
    data.dispatch("edit", "point", index=1, value="2")
    data.dispatch("press", "add")
    assert model.compute_facts()["slope"] == pytest.approx(data.compute_facts()["best_slope"])
    model.state["settings"]["use"] = "b"
    assert model.compute_facts()["n"] == 5
    assert "1 added point is left out" in model.get_slot_text("status")


def test_either_lab_undoes_a_change_to_a_table_that_both_have():
    data, model = create_linked_drivers()
    model.state["settings"]["row"] = 3
    model.dispatch("press", "leave-out")
    model.dispatch("set", "source", value="penguins")
    model.state["settings"]["row"] = 1
    model.dispatch("press", "leave-out")
    assert (data.compute_facts()["n"], model.compute_facts()["n"]) == (4, 341)
    data.dispatch("press", "undo")
    assert (data.compute_facts()["n"], model.compute_facts()["n"]) == (5, 341)
    data.dispatch("press", "reset")
    assert model.compute_facts()["n"] == 341
    model.dispatch("press", "redo")
    assert (model.state["settings"]["source"], model.compute_facts()["n"]) == ("own", 4)


def test_a_new_header_keeps_the_model():
    driver = LabDriver(text=SMALL_CSV, use="b", square="b")
    before = driver.compute_facts()["estimates"]
    driver.dispatch("edit", "header", index=0, value="0")
    assert driver.state["settings"]["square"] == "column 2"
    assert driver.compute_facts()["estimates"] == pytest.approx(before)


@pytest.mark.parametrize("seed", range(10))
def test_corrupt_shared_work_opens_in_both_labs(seed):
    data, model = create_linked_drivers()
    data.dispatch("press", "add")
    model.dispatch("edit", "use-row", index=2, value="")
    model.dispatch("edit", "square", index=0, value="")
    stored = json.loads(json.dumps(model.state["work"]))
    parts, work = corrupt_storage({"2": stored}, random.Random(seed))["2"], {}
    for lab in (MODEL, DATA)[:: 1 if seed % 2 else -1]:
        driver = LabDriver(lab, work)
        lab.program.restore(driver.state, driver.schemas, {"1": {}, "2": dict(work) or parts})
        driver.dispatch("set", "source", value="own")
        for name in ("undo", "undo", "undo", "redo", "redo", "redo"):
            driver.dispatch("press", name)
            json.dumps(driver.build_scene(), allow_nan=False)
