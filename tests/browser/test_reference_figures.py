"""The figures in students' notebooks, read from the exported page."""

import random

import numpy as np
import pytest
from playwright.sync_api import expect
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score

from support.reference import ALL_FEATURES, NAMES, SPLITS, run_reference_descent, split_patients

SINGLE_FEATURE_SCORES = {
    "s5": ("0.2287", "49.79"),
    "bmi": ("0.1577", "53.34"),
    "s4": ("0.1492", "52.94"),
    "s6": ("0.1443", "52.75"),
    "bp": ("0.1379", "50.82"),
    "s3": ("0.0640", "56.03"),
    "s2": ("0.0382", "56.26"),
    "s1": ("0.0382", "55.87"),
    "age": ("0.0356", "56.83"),
    "sex": ("-0.0003", "57.99"),
}
THREE_ON_ALL = "descent?use=bmi,bp,s5&split=none"
TEN_ON_LAST = f"descent?use={ALL_FEATURES}&split=last-20"

# The expected text of readouts and other slots, by address.
FIGURES = {
    "fit?slope=6&intercept=35": {"mae": "5.50", "mse": "42.25"},
    "fit?slope=6&intercept=33": {"mae": "5.00", "mse": "46.25"},
    "fit?slope=5&intercept=30&reveal=1": {"mae": "9.75", "mse": "137.75", "best-mse": "42.25"},
    "outliers?outlier=0&ask=20&absolute=1": {
        "prediction": "155.00",
        "absolute-slope": "6.00",
        "absolute-intercept": "33.00",
    },
    "outliers?outlier=1&hours=9&marks=20&absolute=1": {
        "slope": "1.40",
        "intercept": "50.33",
        "absolute-slope": "5.50",
        "absolute-intercept": "33.50",
    },
    **{
        f"r2?tilt={tilt}": {"r2": r2}
        for r2, tilts in {
            "0.0000": [0, 2],
            "0.6130": [0.5],
            "0.8173": [1],
            "-1.0216": [-0.5, 2.5],
        }.items()
        for tilt in tilts
    },
    **{
        f"diabetes?feature={name}": {"r2": r2, "mae": mae}
        for name, (r2, mae) in SINGLE_FEATURE_SCORES.items()
    },
    "diabetes?feature=bmi&units=scaled": {
        "equation": "progression = 1016.92 × bmi + 153.226",
        "baseline-mae": "58.31",
        "baseline-r2": "-0.0001",
        "all-mae": "45.12",
        "all-r2": "0.3594",
    },
    "diabetes?feature=bmi&units=real": {
        "equation": "progression = 10.9605 × bmi − 135.867",
        "mae": "53.34",
    },
    "features?use=s5&split=80-20": {"test-mse": "3270.59"},
    "features?use=bmi,bp,s5&split=80-20": {
        "train-mse": "3140.65",
        "test-mse": "2891.04",
        "train-r2": "0.4831",
        "test-r2": "0.4543",
    },
    f"features?use={ALL_FEATURES}&split=80-20": {
        "train-mse": "2868.55",
        "test-mse": "2900.19",
        "train-r2": "0.5279",
        "test-r2": "0.4526",
    },
    "features?use=sex,bmi,s3,s5,s6&split=80-20": {"test-r2": "0.4729"},
    f"features?use={ALL_FEATURES}&split=last-20": {"train-mse": "2901.57", "test-mse": "2004.52"},
    "features?use=&split=75-25": {"test-r2": "-0.0001", "train-r2": "0.0000"},
    "features?use=bmi&split=none": {
        "train-mse": "3890.46",
        "train-r2": "0.3439",
        "test-mse": "none",
    },
    "features?use=bp&split=none": {"train-mse": "4774.11", "train-r2": "0.1949"},
    "features?use=bmi,bp,s5&split=none": {"train-mse": "3083.05"},
    f"{THREE_ON_ALL}&rate=0.01&steps=0": {"train-mse": "29074.48", "stable-rate": "1"},
    f"{THREE_ON_ALL}&rate=0.01&steps=1000": {"train-mse": "5504.67"},
    f"{THREE_ON_ALL}&rate=0.1&steps=1000": {"train-mse": "3659.99"},
    f"{THREE_ON_ALL}&rate=0.5&steps=1000": {"train-mse": "3088.69"},
    f"{THREE_ON_ALL}&rate=1&steps=1000": {"train-mse": "26227.95"},
    f"{THREE_ON_ALL}&rate=1.5&steps=100000": {"train-mse": "too large"},
    f"{TEN_ON_LAST}&rate=0.05&steps=0": {"train-mse": "29468.65"},
    f"{TEN_ON_LAST}&rate=0.05&steps=5000": {"train-mse": "3048.21"},
    f"{TEN_ON_LAST}&rate=0.05&steps=95000": {"train-mse": "2918.03"},
    f"{TEN_ON_LAST}&rate=0.05&steps=100000": {"test-mse": "1993.49", "exact-test-mse": "2004.52"},
    "solve?data=houses": {"slope": "2.5", "intercept": "1", "rmse": "0.3536"},
    "solve?data=five&ask=6": {
        "slope": "0.8",
        "intercept": "0.6",
        "prediction": "5.4",
        "r2": "0.6400",
    },
    "solve?data=five&guesses=1.4,2.6,2.2,4.6,3.8": {"guess-mse": "0.1120", "guess-r2": "0.9440"},
    "solve?data=study&ask=20": {"slope": "6", "prediction": "155", "rmse": "6.500"},
}

PHRASES = {
    "features?use=bmi&split=75-25": ["0.124 to 0.515", "median 0.332", "number 3 from the bottom"],
    f"features?use={ALL_FEATURES}&split=75-25": ["0.287 to 0.650", "median 0.483", "number 5 from"],
    "features?split=80-20": ["353 train", "89 test", "scaled features"],
    "features?use=bmi&split=none": ["949.44", "152.13", "too good"],
    f"{TEN_ON_LAST}&rate=0.05&steps=100000": ["s1-176.10-814.11-814.11", "0.90", "50,000"],
    f"{TEN_ON_LAST}&rate=0.1&steps=4056&standardise=1": ["Crawling.", "after 4,057 steps"],
    f"{TEN_ON_LAST}&rate=0.1&steps=4057&standardise=1": ["Converged."],
    f"{THREE_ON_ALL}&rate=1&steps=1000": ["Oscillating."],
    f"{THREE_ON_ALL}&rate=1.01&steps=1000": ["Diverging."],
    "solve?data=houses": ["$35,355", "$308,221", "falls to $0."],
    "solve?data=houses&step=7": ["determinant=4×22−82=24", "0.91667−0.33333−0.333330.16667"],
    "solve?xs=170.5,171.2,169.8,170.9&step=7": ["4×116418.54−682.42=4.4"],
    "solve?xs=200000&step=7": ["3.3334e-11"],
    "descent?use=s1,s2&standardise=1&rate=0.5&steps=44": ["Oscillating."],
    "solve?data=houses&xs=2,2,2,2&step=7": ["There is no inverse. Every x is the same"],
    "outliers?outlier=0&ask=5": ["Interpolation."],
    "outliers?outlier=0&ask=10": ["Extrapolation."],
    "outliers?outlier=0&ask=20": ["Impossible. Marks go from 0 to 100."],
    "outliers?outlier=1&ask=25": ["Impossible. A day has from 0 to 24 hours."],
    "diabetes?split=none": ["There is no test set.", "Train R²", "0.3439"],
    "diabetes?feature=bmi": ["possibly the log of serum triglycerides", "331 train", "111 test"],
}


def test_figures(open_lab):
    lab = open_lab("home")
    for address, texts in FIGURES.items():
        lab.navigate(address)
        for name, text in texts.items():
            expect(lab.get_slot(name), f"{name} at #{address}").to_have_text(text)


def test_phrases(open_lab):
    lab = open_lab("home")
    for address, phrases in PHRASES.items():
        for phrase in phrases:
            expect(lab.navigate(address).locator("main"), f"at #{address}").to_contain_text(phrase)


def test_random_subsets_agree_with_scikit_learn(open_lab):
    lab, rng = open_lab("features"), random.Random(0)
    for _ in range(25):
        names, split = rng.sample(NAMES, rng.randint(1, 10)), rng.choice(SPLITS[:3])
        train, test, y_train, y_test = split_patients(names, split)
        model = LinearRegression().fit(train, y_train)
        lab.navigate(f"features?use={','.join(names)}&split={split}").assert_readouts_match(
            train_mse=mean_squared_error(y_train, model.predict(train)),
            test_mse=mean_squared_error(y_test, model.predict(test)),
            train_r2=r2_score(y_train, model.predict(train)),
            test_r2=r2_score(y_test, model.predict(test)),
        )


@pytest.mark.parametrize("standardise", [0, 1])
def test_random_descents_agree_with_a_plain_loop(open_lab, standardise):
    lab, rng = open_lab("descent"), random.Random(standardise)
    for _ in range(15):
        names, split = rng.sample(NAMES, rng.randint(1, 10)), rng.choice(SPLITS[:3])
        rate, steps = round(10 ** rng.uniform(-3, 0.1), 4), int(10 ** rng.uniform(0, 4))
        with np.errstate(all="ignore"):
            _, train_mse, test_mse = run_reference_descent(names, split, rate, steps, standardise)
        query = f"use={','.join(names)}&split={split}&rate={rate}&steps={steps}"
        lab.navigate(f"descent?{query}&standardise={standardise}")
        if train_mse < 1e190:
            lab.assert_readouts_match(train_mse=train_mse, test_mse=test_mse)
        else:
            expect(lab.get_slot("behaviour")).to_contain_text("Diverging")
