"""Checks the statements of the diabetes lab and its lesson against scikit-learn."""

from collections import Counter

import numpy as np
import pytest
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error, r2_score
from sklearn.model_selection import train_test_split

from regression_lab.app.labs import LABS
from regression_lab.widgets.lesson.conditions import matches_conditions
from support.reference import NAMES, PATIENTS, SPLITS, fit_reference_line, split_patients

LAB = LABS["diabetes"]()
TASKS = {task.name: task for task in LAB.get_lesson().tasks}


def compute_scores(names, split="75-25"):
    """Return the MAE and R² on the test set, or on the train set if there is no test set."""
    train, test, y_train, y_test = split_patients(names, split)
    model = (LinearRegression() if names else DummyRegressor()).fit(train, y_train)
    features, actual = (test, y_test) if len(test) else (train, y_train)
    predicted = model.predict(features)
    return mean_absolute_error(actual, predicted), r2_score(actual, predicted)


def compute_residuals(name, split):
    train, _, y_train, _ = split_patients([name], split)
    slope, intercept = fit_reference_line(train, y_train)
    return PATIENTS.target - slope * PATIENTS.data[:, NAMES.index(name)] - intercept


@pytest.mark.parametrize("split", SPLITS)
def test_scores_and_ranking_on_every_split(split):
    expected = {name: compute_scores([name], split) for name in NAMES}
    for name in NAMES:
        facts = LAB.scene(feature=name, split=split)["facts"]
        assert (facts["mae"], facts["r2"]) == pytest.approx(expected[name])
    assert (facts["baseline_mae"], facts["baseline_r2"]) == pytest.approx(compute_scores([], split))
    assert (facts["all_mae"], facts["all_r2"]) == pytest.approx(compute_scores(NAMES, split))
    assert facts["winner"] == max(NAMES, key=lambda name: expected[name][1])
    bars = LAB.scene(split=split)["plots"]["ranking"]["marks"]["bars"]
    assert bars["x1"] == pytest.approx(sorted(r2 for _, r2 in expected.values()))


@pytest.mark.parametrize("split", SPLITS)
@pytest.mark.parametrize("units", ["scaled", "real"])
def test_a_picked_dot_draws_that_patients_residual(split, units):
    settings = {"feature": "bp", "split": split, "units": units}
    marks = LAB.scene(**settings)["plots"]["patients"]["marks"]
    expected = compute_residuals("bp", split)
    for part in {"train", "test"} & marks.keys():
        event = {"kind": "pick", "name": part, "index": 7}
        chosen = LAB.program.handle_event(LAB.get_state(**settings), event)["settings"]
        drawn = LAB.scene(**settings, **chosen)["plots"]["patients"]["marks"]["residual"]
        assert (drawn["x1"], drawn["y1"]) == ([marks[part]["x"][7]], [marks[part]["y"][7]])
        assert drawn["y1"][0] - drawn["y0"][0] == pytest.approx(expected[chosen["patient"] - 1])


def test_the_code_finds_the_same_patient():
    namespace = {}
    exec(LAB.python(patient=368, units="real").replace("plt.show()", "plt.close()"), namespace)
    assert namespace["y"][367] - namespace["predicted"] == pytest.approx(
        compute_residuals("bmi", "75-25")[367]
    )


def test_with_no_test_set_nothing_is_called_a_test_score():
    scene = LAB.scene(split="none")
    assert scene["slots"]["about-split"].startswith("There is no test set.")
    assert (scene["slots"]["mae-title"], scene["slots"]["r2-title"]) == ("Train MAE", "Train R²")
    assert scene["plots"]["ranking"]["x"]["title"] == "Train R²"
    assert "test" not in scene["plots"]["patients"]["marks"]


def test_a_scaled_sex_is_a_code_and_not_below_average():
    assert "code 1" in LAB.scene(feature="sex")["slots"]["about-units"]
    scaled, real = (
        np.array(LAB.scene(feature="sex", units=units)["plots"]["patients"]["marks"]["train"]["x"])
        for units in ("scaled", "real")
    )
    assert set(real[scaled < 0]) == {1}


def test_the_largest_absolute_residual():
    abs_residuals = abs(compute_residuals("bmi", "75-25"))
    assert LAB.compute_constants()["largest_miss"] == round(abs_residuals.max()) > 150
    assert TASKS["one-patient"].predict.right == "More than 150"
    assert abs_residuals[:10].max() < 140  # a small slider move does not meet the goal


def test_body_mass_index_removes_less_than_a_quarter():
    removed = 1 - compute_scores(["bmi"])[0] / compute_scores([])[0]
    assert TASKS["baseline"].answer.value == pytest.approx(100 * removed)
    assert removed < 0.25
    assert TASKS["baseline"].predict.right == "Less than a quarter"


def test_one_feature_is_best_and_one_is_below_zero_yet_beats_the_baseline():
    assert [name for name in NAMES if compute_scores([name])[0] < 50] == ["s5"]
    assert TASKS["best-feature"].predict.right == "triglycerides"
    assert [name for name in NAMES if compute_scores([name])[1] < 0] == ["sex"]
    assert 0 < compute_scores([])[0] - compute_scores(["sex"])[0] < 0.5
    assert TASKS["worst-feature"].predict.right == "Yes"


def test_the_winner_depends_on_the_split():
    winners = [LAB.scene(split=split)["facts"]["winner"] for split in SPLITS]
    assert winners == ["s5", "s5", "bmi", "bmi"]
    assert TASKS["other-split"].predict.right == "No"
    wins = Counter()
    for seed in range(200):
        train, test, y_train, y_test = train_test_split(
            PATIENTS.data, PATIENTS.target, test_size=0.25, random_state=seed
        )
        errors = [
            np.sum((np.polyval(np.polyfit(x, y_train, 1), new) - y_test) ** 2)
            for x, new in zip(train.T, test.T)
        ]
        wins[NAMES[np.argmin(errors)]] += 1
    assert LAB.compute_constants()["wins"] == wins


def test_a_scaled_zero_is_the_mean_age():
    real = LAB.scene(feature="age", units="real", split="none")["plots"]["patients"]["marks"]
    age_at_zero = fit_reference_line(PATIENTS.data[:, 0], real["train"]["x"])[1]
    assert TASKS["real-ages"].answer.value == pytest.approx(age_at_zero)
    assert TASKS["real-ages"].predict.right == "It stays the same"


def test_the_plot_shows_one_of_the_features_that_are_compared():
    task = TASKS["best-feature"]
    assert LAB.get_snapshot(task.start)["printed"]["feature"] in task.predict.options


@pytest.mark.parametrize("name", NAMES)
def test_the_patients_fill_the_frame(name):
    plot = LAB.scene(feature=name, units="real", split="none")["plots"]["patients"]
    assert np.ptp(plot["marks"]["train"]["x"]) / (plot["x"]["high"] - plot["x"]["low"]) > 0.75


def test_a_residual_is_long_enough_exactly_when_it_reads_so():
    task = TASKS["one-patient"]
    for row in np.flatnonzero(abs(compute_residuals("bmi", "75-25")) > 130):
        snapshot = LAB.get_snapshot(task.start | {"patient": int(row) + 1})
        is_met = matches_conditions(task.until, snapshot["values"])
        assert is_met == (int(snapshot["printed"]["residual_size"]) > 140)
