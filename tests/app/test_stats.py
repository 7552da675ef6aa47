import random

import numpy as np
import pytest
from sklearn.linear_model import QuantileRegressor
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
from sklearn.model_selection import train_test_split
from statsmodels.regression.quantile_regression import QuantReg

from regression_lab.app.stats import descent, least_absolute
from regression_lab.app.stats.least_absolute import fit_least_absolute_line, has_ties
from regression_lab.app.stats.line import (
    compute_mse_from_sums,
    fit_line,
    refit_with_point,
    score_line,
)
from regression_lab.app.stats.sampling import compute_test_count, sample_rows, shuffle_row_indexes
from support.reference import (
    NAMES,
    SPLITS,
    fit_reference_line,
    run_reference_descent,
    split_patients,
)

# Norris, "Calibration of Ozone Monitors", from NIST's Statistical Reference Datasets.
NORRIS_X = """0.2 337.4 118.2 884.6 10.1 226.5 666.3 996.3 448.6 777.0 558.2 0.4 0.6 775.5 666.9 338.0
447.5 11.6 556.0 228.1 995.8 887.6 120.2 0.3 0.3 556.8 339.1 887.2 999.0 779.0 11.1 118.3 229.2 669.1
448.9 0.5"""
NORRIS_Y = """0.1 338.8 118.1 888.0 9.2 228.1 668.5 998.5 449.1 778.9 559.2 0.3 0.1 778.1 668.8 339.3
448.9 10.8 557.7 228.3 998.0 888.8 119.6 0.3 0.6 557.6 339.3 888.0 998.5 778.9 10.2 117.6 228.9 668.4
449.2 0.2"""


def test_nist_certified_values():
    xs, ys = ([float(cell) for cell in text.split()] for text in (NORRIS_X, NORRIS_Y))
    line = fit_line(xs, ys)["line"]
    scores = score_line(xs, ys, line)
    actual = [line["intercept"], line["slope"], scores["r2"], scores["mse"] * len(xs)]
    certified = [-0.262323073774029, 1.00211681802045, 0.999993745883712, 26.6173985294224]
    assert actual == pytest.approx(certified, rel=1e-10)


@pytest.mark.parametrize("seed", range(40))
def test_line_agrees_with_scikit_learn_at_any_scale(seed):
    rng = np.random.default_rng(seed)
    n, x_scale, y_scale = rng.integers(3, 200), *(10.0 ** rng.integers(-9, 10, 2))
    xs = (rng.normal(size=n) + rng.choice([0, 1e4])) * x_scale
    ys = (xs / x_scale * rng.normal() + rng.normal(size=n)) * y_scale
    fit = fit_line(xs.tolist(), ys.tolist())
    slope, intercept = fit_reference_line(xs, ys)
    scores, predicted = score_line(xs.tolist(), ys.tolist(), fit["line"]), slope * xs + intercept
    actual = [
        fit["line"]["slope"],
        fit["line"]["intercept"],
        *map(scores.get, ["mae", "mse", "r2"]),
    ]
    metrics = [
        metric(ys, predicted) for metric in (mean_absolute_error, mean_squared_error, r2_score)
    ]
    assert actual == pytest.approx([slope, intercept, *metrics], rel=1e-7, abs=0)
    assert compute_mse_from_sums(fit, fit["line"]) == pytest.approx(scores["mse"], rel=1e-7, abs=0)


@pytest.mark.parametrize("xs", [[], [3], [0.1] * 7, [1700000001.1] * 3])
def test_no_line_without_two_different_x(xs):
    assert fit_line(xs, list(range(len(xs))))["line"] is None


@pytest.mark.parametrize(("x", "y"), [(15, 35), (18, 41), (12, 24.2)])
def test_a_line_that_is_flat_has_a_slope_of_exactly_zero(x, y):
    xs, ys = [1, 2, 3, 4, 5, 6, 7, 8], [39, 59, 50, 49, 63, 75, 72, 89]
    assert fit_reference_line([*xs, x], [*ys, y])[0] == pytest.approx(0, abs=1e-14)
    assert fit_line([*xs, x], [*ys, y])["line"]["slope"] == 0
    assert refit_with_point(fit_line(xs, ys), x, y)["slope"] == 0
    assert refit_with_point(fit_line(xs, ys), x, y + 1e-9)["slope"] > 0


def test_equal_y_gives_a_flat_line_and_no_r2():
    line = fit_line([1, 2, 4], [0.1] * 3)["line"]
    assert (line["slope"], line["intercept"]) == (0, 0.1)
    assert score_line([1, 2, 4], [0.1] * 3, line)["r2"] is None


@pytest.mark.parametrize("seed", range(160))
def test_least_absolute_line_agrees_with_scikit_learn(seed, monkeypatch):
    rng = np.random.default_rng(seed)
    n = rng.integers(3, 60)
    if seed >= 120:  # force the large-table path, with a band that often misses the optimum
        n += 60
        monkeypatch.setattr(least_absolute, "BAND_SAMPLE_SIZE", 30)
        monkeypatch.setattr(least_absolute, "BAND_FRACTION", rng.choice([0.1, 0.3, 0.6]))
    # Points on a coarse grid are often collinear, which is the degenerate case.
    xs, ys = rng.integers(0, 6, (2, n)) / 10 if seed % 2 else rng.normal(size=(2, n))
    xs[:2] = 0, 1
    points = xs.tolist(), ys.tolist()
    line = fit_least_absolute_line(*points, fit_line(*points)["line"])
    model = QuantileRegressor(quantile=0.5, alpha=0).fit(xs[:, None], ys)
    lowest = mean_absolute_error(ys, model.predict(xs[:, None]))
    assert score_line(*points, line)["mae"] == pytest.approx(lowest, abs=1e-9)
    assert has_ties(*points, line) or line["slope"] == pytest.approx(model.coef_[0], abs=1e-7)


@pytest.mark.parametrize("shift", [0, 1e9])
@pytest.mark.parametrize("noise", ["normal", "exponential"])
def test_a_large_table_is_searched_in_a_band_and_only_confirmed_whole(noise, shift, monkeypatch):
    rng = np.random.default_rng(0)
    xs = rng.uniform(0, 50, 6000)
    ys = 3 * xs + 20 * getattr(rng, noise)(size=len(xs))
    sizes, original = [], least_absolute.fit_through_pivot
    monkeypatch.setattr(
        least_absolute,
        "fit_through_pivot",
        lambda band, pinned: sizes.append(len(band["xs"])) or original(band, pinned),
    )
    points = (xs + shift).tolist(), ys.tolist()
    line = fit_least_absolute_line(*points, fit_line(*points)["line"])
    lowest = QuantReg(ys, np.vander(xs, 2)).fit(p_tol=1e-9)
    assert line["slope"] == pytest.approx(lowest.params[0], abs=1e-5)
    assert max(sizes) < len(xs) / 5


@pytest.mark.parametrize("seed", range(20))
def test_one_more_point_gives_scikit_learns_line(seed):
    rng = np.random.default_rng(seed)
    n = rng.choice([3, 10, 5000])
    xs, ys = rng.normal(size=(2, n)) * 10.0 ** rng.integers(-6, 7, (2, 1))
    xs += rng.choice([0, 1e5]) * xs.std()
    ys[-1] *= 100
    line = refit_with_point(fit_line(xs[:-1].tolist(), ys[:-1].tolist()), xs[-1], ys[-1])
    assert (line["slope"], line["intercept"]) == pytest.approx(
        fit_reference_line(xs, ys), rel=1e-8, abs=0
    )


@pytest.mark.parametrize(("n", "percent"), [(4, 50), (20, 15), (100, 7), (442, 25), (5000, 33)])
def test_held_out_rows_are_scikit_learns(n, percent):
    _, test = train_test_split(list(range(n)), test_size=percent / 100, random_state=0)
    assert shuffle_row_indexes(n, 0)[: compute_test_count(n, percent / 100)] == test


@pytest.mark.parametrize("n", [0, 400, 401, 799, 100_000])
def test_a_sample_has_no_row_twice(n):
    rows = sample_rows(n, 400)
    assert len(set(rows)) == min(n, 400)
    assert all(0 <= row < n for row in rows)


def build_descent_from_zero(names, split, rate, standardise=False):
    train, _, y_train, _ = split_patients(names, split)
    surface = descent.build_loss_surface(train.T.tolist(), y_train.tolist(), standardise)
    return descent.create_descent(surface, [0] * (len(names) + 1), rate)


@pytest.mark.parametrize("seed", range(30))
def test_closed_form_descent_is_the_plain_loop(seed):
    rng = random.Random(seed)
    names, split = rng.sample(NAMES, rng.randint(1, 10)), rng.choice(SPLITS)
    rate, steps, standardise = 10 ** rng.uniform(-3, -0.65), rng.randrange(2000), seed % 2
    weights, loss, _ = run_reference_descent(names, split, rate, steps, standardise)
    trajectory = build_descent_from_zero(names, split, rate, standardise)
    assert descent.compute_step_weights(trajectory, steps) == pytest.approx(
        weights, rel=1e-7, abs=1e-7
    )
    assert descent.compute_loss(trajectory, steps) == pytest.approx(loss, rel=1e-9)


@pytest.mark.parametrize(
    ("rate", "steps", "name"),
    [
        (0.01, 10, "descending"),
        (0.01, 1000, "crawling"),
        (0.5, 100_000, "converged"),
        (0.99, 5, "oscillating"),
        (1.0, 100_000, "oscillating"),
        (1.001, 0, "diverging"),
        (100, 100_000, "diverging"),
    ],
)
def test_descent_behaviour_is_classified(rate, steps, name):
    trajectory = build_descent_from_zero(["bmi", "bp", "s5"], "none", rate)
    assert (
        descent.classify_behaviour(trajectory, steps, descent.count_steps_to_converge(trajectory))
        == name
    )
