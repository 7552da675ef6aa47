"""Reference results from scikit-learn and NumPy. Imports nothing from the product."""

from decimal import Decimal

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression
from sklearn.model_selection import train_test_split

HOURS = np.arange(1.0, 9)
MARKS = np.array([39, 59, 50, 49, 63, 75, 72, 89.0])
PATIENTS = load_diabetes()
NAMES = PATIENTS.feature_names
ALL_FEATURES = ",".join(NAMES)
SPLITS = ["75-25", "80-20", "last-20", "none"]


def fit_reference_line(xs, ys):
    model = LinearRegression().fit(np.reshape(xs, (-1, 1)), ys)
    return model.coef_[0], model.intercept_


def split_patients(names, split):
    """Return the train features, test features, train target and test target."""
    features, target = PATIENTS.data[:, [NAMES.index(name) for name in names]], PATIENTS.target
    if split == "75-25":
        return train_test_split(features, target, test_size=0.25, random_state=0)
    if split == "80-20":
        return train_test_split(features, target, test_size=0.2, random_state=42)
    split_index = len(target) - (20 if split == "last-20" else 0)
    return (
        features[:split_index],
        features[split_index:],
        target[:split_index],
        target[split_index:],
    )


def run_reference_descent(names, split, rate, steps, standardise=False):
    """Return the weights (intercept first), the train MSE and the test MSE."""
    train, test, y_train, y_test = split_patients(names, split)
    if standardise:
        mean, std = train.mean(axis=0), train.std(axis=0)
        train, test = (train - mean) / std, (test - mean) / std
    train, test = (np.column_stack([np.ones(len(part)), part]) for part in (train, test))
    weights = np.zeros(train.shape[1])
    for _ in range(steps):
        weights -= rate * 2 / len(train) * train.T @ (train @ weights - y_train)
    test_mse = np.mean((test @ weights - y_test) ** 2) if len(test) else None
    return weights, np.mean((train @ weights - y_train) ** 2), test_mse


def matches_rounded(text, value):
    """Return whether `text` equals `value` rounded to the digits of `text`."""
    if text.startswith("< "):
        return value < float(text[2:])
    last_digit = 10.0 ** Decimal(text).as_tuple().exponent
    if "." not in text:  # trailing zeros may have been trimmed
        last_digit = min(last_digit, max(abs(value) * 1e-3, 1e-9))
    return abs(float(text) - value) <= last_digit * 0.501 + abs(value) * 1e-9
