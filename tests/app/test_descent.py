"""The descent lab's text and plots, compared with a plain NumPy loop."""

import random
import re
from fractions import Fraction
from itertools import pairwise

import numpy as np
import pytest

from regression_lab.app.labs import LABS
from regression_lab.widgets.plot_table import format_position
from support.reference import NAMES, SPLITS, split_patients

LAB = LABS["descent"]()
STATUS_NAMES = {"Converged.", "Diverging.", "Oscillating.", "Crawling.", "Descending."}


class ReferenceDescent:
    """Gradient descent from zero weights, as a plain loop.

    `path[step]` holds the weights in the units that descent uses (standardised or not).
    `close[step]` is whether the unscaled weights are all within 1% of the optimum.
    """

    def __init__(self, steps, use, split, rate, standardise):
        train, _, y, _ = split_patients(use, split)
        mean, std = (train.mean(axis=0), train.std(axis=0)) if standardise else (0 * train[0], 1)
        design = np.column_stack([np.ones(len(y)), (train - mean) / std])
        self.hessian, moment_vector = 2 / len(y) * design.T @ design, 2 / len(y) * design.T @ y
        self.best = np.linalg.lstsq(design, y)[0]
        self.path = np.zeros((steps + 1, len(moment_vector)))
        for step in range(steps):
            self.path[step + 1] = self.path[step] - rate * (
                self.hessian @ self.path[step] - moment_vector
            )
        self.loss = lambda step: np.mean((design @ self.path[step] - y) ** 2)
        all_weights = np.vstack([self.path, self.best])
        slopes = all_weights[:, 1:] / std
        unscaled = np.column_stack([all_weights[:, 0] - slopes @ mean, slopes])
        self.close = (abs(unscaled[:-1] / unscaled[-1] - 1) <= 0.01).all(axis=1)


def get_status(**settings):
    name, sentences = LAB.scene(**settings)["slots"]["behaviour"]
    return name[2][0], sentences


@pytest.mark.parametrize("seed", range(60))
def test_the_status_is_true_at_any_step(seed):
    rng = random.Random(seed)
    use = ["s1", "s2"] if seed == 0 else rng.sample(NAMES, rng.randint(1, 5))
    problem = {"use": use, "split": rng.choice(SPLITS), "standardise": seed % 4 != 3}
    limit = 2 / np.linalg.eigvalsh(ReferenceDescent(0, rate=0, **problem).hessian).max()
    problem["rate"] = limit * rng.choice([0.1, 0.5, 0.8, 0.95, 0.99, 0.995, 1.002])
    reference = ReferenceDescent(20_000, **problem)
    convergence_step = int(np.flatnonzero(~reference.close)[-1]) + 1
    early_passes = np.flatnonzero(reference.close)[:2].tolist()
    steps = {0, 1, rng.randrange(300), convergence_step - 1, convergence_step, *early_passes}
    for step in steps - {20_000, 20_001}:
        name, sentences = get_status(steps=step, **problem)
        assert name in STATUS_NAMES
        assert (name == "Converged.") == (step >= convergence_step)
        assert (name == "Diverging.") == (reference.loss(20_000) > reference.loss(0))
        assert ("never" in sentences) == (name == "Diverging.")
        if name != "Diverging.":
            match = re.search(r"It (?:converges after|needs over) ([\d,]+) step", sentences)
            assert match, sentences
            assert min(int(match[1].replace(",", "")), 20_001) == convergence_step
        current, following = reference.path[step : step + 2] - reference.best
        relative_decrease = 1 - reference.loss(step + 1) / reference.loss(step)
        assert name != "Oscillating." or current @ reference.hessian @ following < 0
        assert name != "Crawling." or 0 <= relative_decrease < 0.001
        assert name != "Descending." or relative_decrease >= 0.001


def test_a_very_slow_descent_is_not_reported_as_divergent():
    assert "needs over 10,000,000 steps" in get_status(use=NAMES, rate=1e-6)[1]


@pytest.mark.parametrize("steps", [17, 250, 1000, 1001, 5000])
@pytest.mark.parametrize("rate", [0.9, 0.99, 0.999, 1, 1.001])
def test_the_zigzag_skips_only_strokes_that_overlap(rate, steps):
    reference = ReferenceDescent(steps, ["bmi"], "none", rate, False)
    view = LAB.scene(rate=rate, steps=steps)["plots"]["contour"]
    pixel = (view["x"]["high"] - view["x"]["low"]) / 500
    drawn = np.column_stack([view["marks"]["path"]["y"], view["marks"]["path"]["x"]])
    step_indices = np.array([abs(reference.path - corner).sum(axis=1).argmin() for corner in drawn])
    assert drawn == pytest.approx(reference.path[step_indices], rel=1e-6, abs=1e-6)
    assert (step_indices[0], step_indices[-1]) == (0, steps)
    for start, end in pairwise(step_indices):
        if end > start + 1 and abs(reference.path[start, 0] - reference.best[0]) > pixel:
            assert (end - start) % 2 == 1
            assert abs(reference.path[end, 1] - reference.path[start, 1]) < pixel


def test_a_diverging_descent_holds_true_values():
    reference = ReferenceDescent(3000, ["bmi"], "none", 1.05, False)
    plots = LAB.scene(rate=1.05, steps=250)["plots"]
    for name in ("curve", "zoom"):
        assert plots[name]["handles"][0]["y"] == pytest.approx(reference.loss(250))
        curve = plots[name]["marks"]["loss"]
        pairs = [(round(10**x - 1), y) for x, y in zip(curve["x"], curve["y"]) if 10**x < 3000]
        assert [y for _, y in pairs] == pytest.approx([reference.loss(step) for step, _ in pairs])
    assert plots["contour"]["handles"][1]["y"] == pytest.approx(reference.path[250, 0])
    contour = LAB.scene(rate=1.05, steps=3000)["plots"]["contour"]
    assert contour["marks"]["path"]["y"][-1] == pytest.approx(reference.path[3000, 0])


@pytest.mark.parametrize("use", [["bmi"], NAMES])
def test_what_cannot_be_computed_is_too_large_or_left_out(use):
    scene = LAB.scene(use=use, rate=100, steps=100_000)
    curve, *_, last = scene["plots"].values()
    assert scene["slots"]["train-mse"] == "too large"
    assert format_position(curve["y"], curve["handles"][0]["y"]) == "too large"
    assert not {"line", "weights"} & set(last["marks"])


def generate_run_settings(rng, max_features):
    use = sorted(rng.sample(NAMES, rng.randint(1, max_features)), key=NAMES.index)
    rate = rng.choice([0.001, 0.05, 0.1, 0.237, 0.9, 1.02])
    return {
        "use": use,
        "split": rng.choice(SPLITS),
        "rate": rate,
        "standardise": rng.random() < 0.5,
    }


@pytest.mark.parametrize("seed", range(60))
def test_the_next_step_is_true_and_works_out_by_hand(seed):
    rng = random.Random(seed)
    run, step = generate_run_settings(rng, 3), rng.choice([0, 1, 2, 5])
    reference = ReferenceDescent(step + 1, **run)
    [[_, _, (_, body, _)]] = LAB.scene(steps=step, **run)["slots"]["next-step"]
    assert len(body[2]) == len(reference.best)
    for index, row in enumerate(body[2]):
        line = " ".join(cell[2][0] for cell in row[2][1:]).replace("−", "-")
        printed = re.fullmatch(r"(\S+) - (\S+) × \(?([-.\d]+)\)? ≈ (\S+)", line)
        current, rate, gradient, following = map(Fraction, printed.groups())
        assert round(current - rate * gradient, 2) == following, line
        before, after = reference.path[step : step + 2, index]
        expected = [before, run["rate"], (before - after) / run["rate"], after]
        assert [*map(float, printed.groups())] == pytest.approx(expected, abs=0.00501)


@pytest.mark.parametrize("steps", [10, 100_000])
def test_an_overflowing_step_shows_no_arithmetic(steps):
    assert "too large" in str(LAB.scene(rate=100, steps=steps)["slots"]["next-step"])


@pytest.mark.parametrize("seed", range(30))
def test_the_arrow_points_along_the_gradient(seed):
    rng = random.Random(seed)
    run, step = generate_run_settings(rng, 1), rng.choice([0, 1, 2])
    reference, view = (
        ReferenceDescent(step + 1, **run),
        LAB.scene(steps=step, **run)["plots"]["contour"],
    )
    arrow = view["marks"]["gradient"]
    tail, tip = (np.array([arrow[f"y{end}"][0], arrow[f"x{end}"][0]]) for end in (0, 1))
    gradient = reference.path[step] - reference.path[step + 1]
    assert tail == pytest.approx(reference.path[step], abs=1e-6)
    assert (tip - tail) / np.hypot(*(tip - tail)) == pytest.approx(gradient / np.hypot(*gradient))
    assert step > 0 or all(
        view[name]["low"] < coordinate < view[name]["high"] for name, coordinate in zip("yx", tip)
    )


def test_there_is_no_arrow_at_the_minimum():
    assert "gradient" not in LAB.scene(steps=5000)["plots"]["contour"]["marks"]


def test_crawling_near_the_limit_does_not_invite_a_higher_rate():
    assert "near its limit: try Standardise" in get_status(rate=0.9)[1]
    assert "near its limit: add steps" in get_status(use=NAMES, standardise=True, rate=0.24)[1]
    name, sentences = get_status(rate=0.01, steps=1000)
    assert (name, "limit" in sentences) == ("Crawling.", False)
