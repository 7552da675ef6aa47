"""Ridge and lasso on the ten diabetes features, at each alpha on each split."""

from typing import Any

from sklearn.datasets import load_diabetes
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.model_selection import cross_val_score

from regression_lab.data.types import Penalties, PenaltyPath, Split
from regression_lab.precompute.diabetes import Matrix, build_splits

MANTISSAS = (1, 1.5, 2, 2.5, 3, 4, 5, 7)  # nearly even on a log axis, and what people type
ALPHAS = [float(f"{mantissa}e{power}") for power in range(-3, 2) for mantissa in MANTISSAS] + [
    100.0
]


def build_penalties() -> Penalties:
    features, target = load_diabetes(return_X_y=True)
    # Cold starts with the default tolerance, as in a notebook. This affects Lasso's last digits.
    models = {
        "plain": [LinearRegression()],
        "ridge": [Ridge(alpha=alpha) for alpha in ALPHAS],
        "lasso": [Lasso(alpha=alpha) for alpha in ALPHAS],
    }
    return {
        "alphas": ALPHAS,
        "splits": {
            name: {
                kind: _compute_path(estimators, features, target, split)
                for kind, estimators in models.items()
            }
            for name, split in build_splits().items()
        },
    }


def _compute_path(models: list[Any], features: Matrix, target: Matrix, split: Split) -> PenaltyPath:
    train, test = split["train"], split["test"]
    path: PenaltyPath = {"weights": [], "train_mse": [], "test_mse": [], "cv_mse": []}
    for model in models:
        predicted = model.fit(features[train], target[train]).predict(features)
        folds = cross_val_score(
            model, features[train], target[train], cv=5, scoring="neg_mean_squared_error"
        )
        path["weights"].append([_round_for_display(weight, 1) for weight in model.coef_])
        path["cv_mse"].append(_round_for_display(-folds.mean(), 2))
        path["train_mse"].append(
            _round_for_display(mean_squared_error(target[train], predicted[train]), 2)
        )
        if test:
            path["test_mse"].append(
                _round_for_display(mean_squared_error(target[test], predicted[test]), 2)
            )
    return path


def _round_for_display(value: float, decimals: int) -> float:
    """Round to the displayed precision. The page must not round the result again."""
    return round(float(value), decimals) or 0
