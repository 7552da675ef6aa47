"""scikit-learn's lines through one x and one y."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression, QuantileRegressor

from regression_lab.data.types import Coefficients


def fit_least_squares(xs: Sequence[float], ys: Sequence[float]) -> Coefficients:
    return get_coefficients(LinearRegression().fit(np.reshape(xs, (-1, 1)), ys))


def fit_least_absolute(xs: Sequence[float], ys: Sequence[float]) -> Coefficients:
    return get_coefficients(
        QuantileRegressor(quantile=0.5, alpha=0).fit(np.reshape(xs, (-1, 1)), ys)
    )


def get_coefficients(model: Any) -> Coefficients:
    return {"slope": float(model.coef_[0]), "intercept": float(model.intercept_)}
