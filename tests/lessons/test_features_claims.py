"""Checks the statements of the features lab and its lesson against scikit-learn."""

from itertools import combinations

import numpy as np
import pytest
from sklearn import config_context
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

from regression_lab.app.labs import LABS
from regression_lab.app.labs.common.patients import fit_best_weights
from support.reference import NAMES, PATIENTS, SPLITS, split_patients

LAB = LABS["features"]()
TASKS = {task.name: task for task in LAB.get_lesson().tasks}
CORRELATIONS = np.corrcoef(PATIENTS.data.T)


def fit_reference(names, split="80-20"):
    train, test, y_train, y_test = split_patients(names, split)
    model = LinearRegression().fit(train, y_train)
    return {
        "weights": dict(zip(names, model.coef_)),
        "train": model.score(train, y_train),
        "test": model.score(test, y_test) if len(test) else None,
    }


def test_the_lesson_starts_from_one_feature():
    first = LAB.get_lesson().tasks[0]
    assert first.start["use"] == ["bp"]
    assert first.predict.right == f"About {fit_reference(['bp'], 'none')['train']:.1f}"
    assert fit_reference(first.solution["use"], "none")["train"] > 0.36


def test_all_ten_overfit():
    three, ten = fit_reference(["bmi", "bp", "s5"]), fit_reference(NAMES)
    assert ten["train"] > three["train"] + 0.04
    assert 0 < three["test"] - ten["test"] < 0.005
    assert TASKS["all-ten"].predict.right == "It hardly changes"


def test_no_set_beats_a_half_and_the_opening_screen_does_not_say_so():
    train, test, y_train, y_test = split_patients(NAMES, "80-20")
    train, test = (np.column_stack([np.ones(len(part)), part]) for part in (train, test))
    sets = ([0, *columns] for size in range(1, 11) for columns in combinations(range(1, 11), size))
    predictions = (
        test[:, subset] @ np.linalg.lstsq(train[:, subset], y_train)[0] for subset in sets
    )
    top = 1 - min(np.mean((predicted - y_test) ** 2) for predicted in predictions) / y_test.var()
    scene = LAB.scene()
    assert scene["facts"]["top_r2"] == pytest.approx(top)
    assert top < 0.5
    assert TASKS["beat-half"].predict.right == "No"
    assert fit_reference(["sex", "bmi", "bp", "s5"])["test"] > 0.46  # the hint
    texts = [scene["slots"], [plot["description"] for plot in scene["plots"].values()]]
    assert f"{top:.4f}" not in str(texts)


def tap_correlation_plot(x, y):
    return LAB.program.handle_event(
        LAB.get_state(), {"kind": "tap", "name": "correlation", "x": x, "y": y}
    )


@pytest.mark.parametrize("position", [(8, 8), (1, 8), (-0.6, 3), (3, -0.6), (0, 8.6)])
def test_a_tap_outside_the_cells_changes_nothing(position):
    assert tap_correlation_plot(*position) is None


def test_each_cell_prints_and_shades_its_correlation():
    plot = LAB.scene()["plots"]["correlation"]
    marks = plot["marks"]
    shades = [marks[name] for name in ("any", "weak", "moderate", "strong", "strongest")]
    darkness = {}
    for x, y, text in zip(marks["values"]["x"], marks["values"]["y"], marks["values"]["text"]):
        first, second = plot["x"]["labels"][x], plot["y"]["labels"][y]
        expected = CORRELATIONS[NAMES.index(first), NAMES.index(second)]
        assert float(text.replace("−", "-")) == round(expected, 1)
        assert tap_correlation_plot(x - 0.45, y + 0.45) == {"settings": {"use": [first, second]}}
        darkness[abs(expected)] = sum(
            x0 < x < x1 and y0 < y < y1
            for shade in shades
            for x0, x1, y0, y1 in zip(shade["x0"], shade["x1"], shade["y0"], shade["y1"])
        )
    in_order = [darkness[size] for size in sorted(darkness)]
    assert len(in_order) == 45
    assert in_order == sorted(in_order)
    assert in_order[-1] > in_order[-2]


@pytest.mark.parametrize(
    ("use", "pair"), [(NAMES, ("s1", "s2")), (["bmi", "s3", "s4", "s5"], ("s3", "s4"))]
)
def test_the_strongest_correlation_of_a_set(use, pair):
    expected = {
        (a, b): CORRELATIONS[NAMES.index(a), NAMES.index(b)] for a, b in combinations(use, 2)
    }
    assert max(expected, key=lambda candidate: abs(expected[candidate])) == pair
    text = LAB.scene(use=use)["slots"]["about-pair"].replace("−", "-")
    assert all(part in text for part in (f" {expected[pair]:.2f}:", *pair))


def test_a_correlated_feature_flips_the_sign_of_the_s1_weight():
    assert fit_reference(["s1"])["weights"]["s1"] > 0
    sign_flippers = []
    for other in sorted(set(NAMES) - {"s1"}):
        weight = fit_reference(["s1", other])["weights"]["s1"]
        assert LAB.scene(use=["s1", other])["facts"]["s1_weight"] == pytest.approx(weight)
        sign_flippers += [other] * int(weight < 0)
    assert sign_flippers == ["s4", "s5"]
    assert all(CORRELATIONS[NAMES.index("s1"), NAMES.index(name)] > 0.5 for name in sign_flippers)
    assert TASKS["weight"].predict.right == "Yes"


def test_the_gap_between_seeds():
    r2s = []
    for seed in range(200):
        train, test, y_train, y_test = train_test_split(
            PATIENTS.data, PATIENTS.target, test_size=0.25, random_state=seed
        )
        r2s.append(LinearRegression().fit(train, y_train).score(test, y_test))
    assert TASKS["luck"].answer.value == pytest.approx(np.ptp(r2s), abs=1e-5)
    assert np.ptp(r2s) > 0.2
    assert TASKS["luck"].predict.right == "More than 0.2"


def test_the_exercise_overfits_after_the_code_for_no_features():
    exercise, namespace = LAB.get_lesson().exercise, {}
    code = LAB.python(use=[], split="none").replace("plt.show()", "plt.close()")
    exec("\n".join([code, exercise.solution, exercise.check]), namespace)
    assert namespace["noisy_train_r2"] > 0.7
    assert namespace["noisy_test_r2"] < 0.2


@pytest.mark.parametrize("split", SPLITS)
def test_the_weights_of_every_set_print_as_scikit_learns(split):
    state = LAB.get_state()
    train, _, target, _ = split_patients(NAMES, split)
    for subset in range(1, 1024):
        used = [bit for bit in range(10) if subset >> bit & 1]
        with config_context(assume_finite=True, skip_parameter_validation=True):
            model = LinearRegression().fit(train[:, used], target)
        actual = fit_best_weights(state, [NAMES[bit] for bit in used], split)
        assert [f"{weight:.2f}" for weight in actual] == [
            f"{weight:.2f}" for weight in (model.intercept_, *model.coef_)
        ]
