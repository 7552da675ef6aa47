"""The curves lab's readings and fits in NumPy alone, in a different basis from the lab's."""

import numpy as np
from sklearn.model_selection import KFold


def compute_true_curve(hours):
    return 15 - 7 * np.cos(np.pi * (hours - 4) / 12)


_rng = np.random.RandomState(382528)
HOURS, _test_hours = _rng.uniform(0, 24, (2, 200)).round(2)
TEST = _test_hours, (compute_true_curve(_test_hours) + 2 * _rng.standard_normal(200)).round(2)


def generate_readings(seed=0, count=20):
    noise = 2 * np.random.RandomState(seed).standard_normal(count)
    return HOURS[:count].copy(), (compute_true_curve(HOURS[:count]) + noise).round(2)


def fit_polynomial(x, y, degree):
    return np.polynomial.Chebyshev.fit(x, y, degree)


def compute_mse(curve, x, y):
    return np.mean((curve(x) - y) ** 2)


def compute_cv_mses(x, y, degree):
    return [
        compute_mse(fit_polynomial(x[train], y[train], degree), x[held_out], y[held_out])
        for train, held_out in KFold(5).split(x)
    ]
