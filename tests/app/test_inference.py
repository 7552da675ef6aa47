"""The solver, the distributions and the random numbers, against independent answers."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy import stats

from regression_lab.app.stats import random_state
from regression_lab.app.stats.distributions import (
    compute_f_p_value,
    compute_normal_quantile,
    compute_t_critical,
    compute_t_p_value,
)
from regression_lab.app.stats.inference import (
    build_regression,
    compute_forecast,
    estimate_coefficients,
)
from regression_lab.app.stats.least_squares import factorise, predict, solve_weights


def fit_regression(columns, ys):
    return build_regression(factorise(np.array(columns, float).tolist(), list(map(float, ys))))


@pytest.mark.parametrize("seed", [0, 1, 42, 2**32 - 1])
def test_draws_follow_numpy_in_any_order(seed):
    rng, numpy_rng = random_state.create_random_state(seed), np.random.RandomState(seed)
    for n in (2, 3, 8, 9, 257, 700):
        assert random_state.draw_permutation(rng, n) == numpy_rng.permutation(n).tolist()
        assert random_state.draw_standard_normals(rng, n) == pytest.approx(
            numpy_rng.standard_normal(n), rel=1e-14
        )
        assert random_state.draw_bootstrap_rows(rng, n) == numpy_rng.randint(0, n, n).tolist()
        assert random_state.draw_uniform(rng, -1, 3, n) == pytest.approx(
            numpy_rng.uniform(-1, 3, n), abs=1e-15
        )


@pytest.mark.parametrize("df", [1, 2, 3, 6, 30, 339, 99_998])
def test_tails_agree_with_scipy(df):
    assert compute_t_critical(df) == pytest.approx(stats.t.ppf(0.975, df), rel=1e-9)
    for size in (0, 1e-9, 0.3, 1, 1.7, 2, 5, 30, 1e4, 1e12):
        assert compute_t_p_value(-size, df) == pytest.approx(
            2 * stats.t.sf(size, df), rel=1e-8, abs=1e-250
        )
        for terms in (2, 9, 50):
            expected = stats.f.sf(size, terms, df)
            assert compute_f_p_value(size, terms, df) == pytest.approx(
                expected, rel=1e-8, abs=1e-250
            )


def test_normal_quantiles_agree_with_scipy():
    for probability in (1e-6, 5e-6, 0.001, 0.3, 0.5, 0.975, 1 - 5e-6):
        assert compute_normal_quantile(probability) == pytest.approx(
            stats.norm.ppf(probability), abs=1e-8
        )


@pytest.mark.parametrize("seed", range(20))
def test_a_fit_agrees_with_statsmodels(seed):
    rng = np.random.RandomState(seed)
    terms = rng.randint(1, 7)
    n = terms + rng.randint(2, 60)
    x = (rng.randn(n, terms) + 5 * rng.randn(terms)) * 10.0 ** rng.randint(-2, 3, terms)
    y = x @ (rng.randn(terms) / x.std(0)) + rng.randn(n)
    reference, fit = sm.OLS(y, sm.add_constant(x)).fit(method="qr"), fit_regression(x.T, y)
    noise = fit["noise"]
    table = [
        reference.params,
        reference.bse,
        reference.tvalues,
        reference.pvalues,
        *reference.conf_int().T,
    ]
    actual = [list(row.values()) for row in estimate_coefficients(fit, noise)]
    np.testing.assert_allclose(actual, np.transpose(table), rtol=1e-7)
    assert [fit["r2"], fit["adjusted_r2"], noise["f"], noise["p"]] == pytest.approx(
        [reference.rsquared, reference.rsquared_adj, reference.fvalue, reference.f_pvalue],
        rel=1e-7,
        abs=0,
    )
    row = 2 * x[0]
    expected = reference.get_prediction([1, *row]).summary_frame().iloc[0]
    value, mean_margin, new_margin = compute_forecast(fit, noise, row.tolist()).values()
    assert [value, value + mean_margin, value - new_margin] == pytest.approx(
        [expected["mean"], expected["mean_ci_upper"], expected["obs_ci_lower"]]
    )


def test_one_pass_gives_every_degree_that_numpy_gives():
    rng = np.random.RandomState(3)
    xs, ys = rng.uniform(-1, 1, 16), rng.randn(16)
    factors = factorise([(xs**power).tolist() for power in range(1, 13)], ys.tolist())
    for degree in range(1, 13):
        weights, reference = (
            solve_weights(factors, degree),
            np.polynomial.Polynomial.fit(xs, ys, degree),
        )
        actual = [predict(weights, [x**power for power in range(1, 13)]) for x in xs]
        assert actual == pytest.approx(reference(xs), abs=1e-7)


@pytest.mark.parametrize("offset", [0, 1e3, 1e9])
def test_a_collinear_column_is_detected_with_its_dependencies(offset):
    a, b, c, ys = np.random.RandomState(0).randn(4, 30)
    a = a + offset
    assert fit_regression([a, b, c], ys)["factors"]["dependencies"] is None
    assert fit_regression([a, b, c, 0.3048 * (a - offset) - c + 7], ys)["factors"][
        "dependencies"
    ] == [0, 2]
    assert fit_regression([a, 0 * b + 0.1], ys)["factors"]["dependencies"] == []


@pytest.mark.parametrize("offset", [0, 1e9])
def test_an_exact_fit_has_no_noise(offset):
    xs = np.linspace(0.1, 2, 9) + offset
    assert fit_regression([xs], 0.7 * xs + 0.1)["noise"] is None
    assert fit_regression([xs], 0 * xs + 0.1)["noise"] is None
    assert fit_regression([xs[:2]], [1, 5])["noise"] is None
    assert fit_regression([xs], 0.7 * xs + 1e-4 * np.sin(9 * xs))["noise"] is not None
