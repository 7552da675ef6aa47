"""Fits on scikit-learn's diabetes data."""

from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.datasets import load_diabetes
from sklearn.dummy import DummyRegressor
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_absolute_error, mean_squared_error, r2_score
from sklearn.model_selection import train_test_split

from regression_lab.data.types import (
    Diabetes,
    FeatureComparison,
    Score,
    SeedScores,
    SingleFit,
    Split,
    SplitFits,
    Subsets,
)
from regression_lab.precompute.lines import get_coefficients
from regression_lab.widgets.i18n import mark_for_translation

type Matrix = NDArray[np.float64]

# scikit-learn's notes name the columns but give no units; these are the ones usual for each test.
FEATURES = {
    "age": (mark_for_translation("age"), mark_for_translation("years")),
    "sex": (mark_for_translation("sex"), mark_for_translation("coded 1 or 2")),
    "bmi": (mark_for_translation("body mass index"), mark_for_translation("kg/m²")),
    "bp": (mark_for_translation("blood pressure"), mark_for_translation("mm Hg")),
    "s1": (mark_for_translation("total cholesterol"), mark_for_translation("mg/dL")),
    "s2": (mark_for_translation("LDL cholesterol"), mark_for_translation("mg/dL")),
    "s3": (mark_for_translation("HDL cholesterol"), mark_for_translation("mg/dL")),
    "s4": (mark_for_translation("total ÷ HDL cholesterol"), mark_for_translation("ratio")),
    "s5": (mark_for_translation("triglycerides"), mark_for_translation("log, probably")),
    "s6": (mark_for_translation("blood sugar"), mark_for_translation("mg/dL")),
}
NAMES = list(FEATURES)
SEEDS = range(200)


@cache
def _load_patients() -> tuple[Matrix, Matrix, Matrix]:
    """Return the scaled features, the unscaled features and the target."""
    scaled, target = load_diabetes(return_X_y=True)
    return scaled, load_diabetes(scaled=False).data, target


def _build_shuffled_split(label: str, test_size: float, seed: int) -> Split:
    rows = list(range(len(_load_patients()[2])))
    train, test = train_test_split(rows, test_size=test_size, random_state=seed)
    return {"label": label, "train": train, "test": test, "test_size": test_size, "seed": seed}


def _build_ordered_split(label: str, test_rows: int) -> Split:
    rows = list(range(len(_load_patients()[2])))
    train_count = len(rows) - test_rows
    return {
        "label": label,
        "train": rows[:train_count],
        "test": rows[train_count:],
        "test_size": None,
        "seed": None,
    }


def build_splits() -> dict[str, Split]:
    return {
        "75-25": _build_shuffled_split("75–25", 0.25, 0),
        "80-20": _build_shuffled_split("80–20", 0.2, 42),
        "last-20": _build_ordered_split(mark_for_translation("Last 20"), 20),
        "none": _build_ordered_split(mark_for_translation("None"), 0),
    }


def _fit_model(features: Matrix, split: Split) -> Any:
    model = LinearRegression() if features.shape[1] else DummyRegressor()
    return model.fit(features[split["train"]], _load_patients()[2][split["train"]])


def _score_model(model: Any, features: Matrix, split: Split) -> Score:
    rows = split["test"] or split["train"]
    actual, predicted = _load_patients()[2][rows], model.predict(features[rows])
    return {"mae": mean_absolute_error(actual, predicted), "r2": r2_score(actual, predicted)}


def _compare_features(split: Split) -> FeatureComparison:
    scaled, real, target = _load_patients()

    def fit_single_feature(column: int) -> SingleFit:
        model = _fit_model(scaled[:, [column]], split)
        return {
            **_score_model(model, scaled[:, [column]], split),
            "scaled": get_coefficients(model),
            "real": get_coefficients(_fit_model(real[:, [column]], split)),
        }

    return {
        "singles": {name: fit_single_feature(column) for column, name in enumerate(NAMES)},
        "baseline": _score_model(_fit_model(scaled[:, :0], split), scaled[:, :0], split),
        "all_ten": _score_model(_fit_model(scaled, split), scaled, split),
        "training_mean": float(target[split["train"]].mean()),
    }


def build_diabetes() -> Diabetes:
    _, real, target = _load_patients()
    return {
        "features": [
            {
                "name": name,
                "label": label,
                "unit": unit,
                "values": _to_json_numbers(column),
                "centre": float(column.mean()),
                "scale": float(column.std() * np.sqrt(len(column))),
            }
            for (name, (label, unit)), column in zip(FEATURES.items(), real.T)
        ],
        "target": _to_json_numbers(target),
        "correlations": [
            [_round_value(value) for value in row] for row in np.atleast_2d(np.corrcoef(real.T))
        ],
        "splits": build_splits(),
        "contests": {name: _compare_features(split) for name, split in build_splits().items()},
    }


def build_subsets() -> Subsets:
    return {"splits": {name: _fit_all_subsets(split) for name, split in build_splits().items()}}


def _fit_all_subsets(split: Split) -> SplitFits:
    scaled, _, target = _load_patients()
    train, test = split["train"], split["test"]
    fits: SplitFits = {
        "train_mse": [],
        "test_mse": [],
        "train_variance": float(target[train].var()),
        "test_variance": float(target[test].var()) if test else None,
    }
    for subset in range(2 ** len(NAMES)):
        features = scaled[:, [column for column in range(len(NAMES)) if subset >> column & 1]]
        predicted = _fit_model(features, split).predict(features)
        fits["train_mse"].append(_round_value(mean_squared_error(target[train], predicted[train])))
        if test:
            fits["test_mse"].append(_round_value(mean_squared_error(target[test], predicted[test])))
    return fits


def build_seed_scores() -> SeedScores:
    scaled = _load_patients()[0]
    feature_sets = [*([name] for name in NAMES), ["bmi", "bp", "s5"], NAMES]
    result: SeedScores = {"splits": {}}
    for name, split in build_splits().items():
        if split["test_size"] is None:
            continue
        reshuffles = [_build_shuffled_split(name, split["test_size"], seed) for seed in SEEDS]
        result["splits"][name] = {}
        for names in feature_sets:
            features = scaled[:, [NAMES.index(feature) for feature in names]]
            result["splits"][name][",".join(names)] = [
                _round_value(_score_model(_fit_model(features, shuffled), features, shuffled)["r2"])
                for shuffled in reshuffles
            ]
    return result


def _round_value(value: float) -> float:
    """Round to six decimals: more than the page displays, and keeps the export small."""
    return round(float(value), 6)


def _to_json_numbers(values: Matrix) -> list[float]:
    return [int(value) if value.is_integer() else value for value in values.tolist()]
