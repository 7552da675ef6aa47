"""The small tables: three made up for this project, and two public sources."""

from collections.abc import Sequence

from sklearn.datasets import load_linnerud
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error

from regression_lab.data.types import BundledTable, Example, Examples
from regression_lab.precompute.lines import fit_least_absolute, fit_least_squares
from regression_lab.widgets.i18n import mark_for_translation

STUDY_MARKS = [39, 59, 50, 49, 63, 75, 72, 89]
HOUSES = [[2, 2000, 1999], [4, 3500, 1950], [1, 1200, 1980], [1, 1000, 2010]]  # beds, ft², year
HOUSE_PRICES = [6, 11, 4, 3]  # in $100k

ANSCOMBE_TITLES = [
    mark_for_translation("Anscombe’s set 1"),
    mark_for_translation("Anscombe’s set 2"),
    mark_for_translation("Anscombe’s set 3"),
    mark_for_translation("Anscombe’s set 4"),
]
ANSCOMBE_CREDIT = mark_for_translation(
    "F. J. Anscombe, “Graphs in Statistical Analysis”, The American Statistician, 1973."
)
ANSCOMBE_X: list[float] = [10, 8, 13, 9, 11, 14, 6, 4, 12, 7, 5]
ANSCOMBE: list[list[list[float]]] = [
    [ANSCOMBE_X, [8.04, 6.95, 7.58, 8.81, 8.33, 9.96, 7.24, 4.26, 10.84, 4.82, 5.68]],
    [ANSCOMBE_X, [9.14, 8.14, 8.74, 8.77, 9.26, 8.10, 6.13, 3.10, 9.13, 7.26, 4.74]],
    [ANSCOMBE_X, [7.46, 6.77, 12.74, 7.11, 7.81, 8.84, 6.08, 5.39, 8.15, 6.42, 5.73]],
    [
        [8, 8, 8, 8, 8, 8, 8, 19, 8, 8, 8],
        [6.58, 5.76, 7.71, 8.84, 8.47, 7.04, 5.25, 12.50, 5.56, 7.91, 6.89],
    ],
]


def build_examples() -> Examples:
    exact_fit = LinearRegression().fit(HOUSES, HOUSE_PRICES).predict(HOUSES)
    tables = {"example": _build_fitness_club()}
    for number, columns in enumerate(ANSCOMBE, start=1):
        tables[f"anscombe-{number}"] = {
            "title": ANSCOMBE_TITLES[number - 1],
            "credit": ANSCOMBE_CREDIT,
            "names": ["x", "y"],
            "columns": columns,
        }
    return {
        "worked": {
            "houses": _build_worked_example(
                mark_for_translation("beds"),
                mark_for_translation("price"),
                [house[0] for house in HOUSES],
                HOUSE_PRICES,
            ),
            "five": _build_worked_example("x", "y", range(1, 6), [1, 3, 2, 5, 4]),
            "study": _build_worked_example(
                mark_for_translation("hours"),
                mark_for_translation("marks"),
                range(1, 9),
                STUDY_MARKS,
            ),
        },
        "houses_all_features_rmse": float(root_mean_squared_error(HOUSE_PRICES, exact_fit)),
        "tables": tables,
    }


def _build_worked_example(
    x_name: str, y_name: str, xs: Sequence[float], ys: Sequence[float]
) -> Example:
    return {
        "x_name": x_name,
        "y_name": y_name,
        "xs": list(xs),
        "ys": list(ys),
        "best": fit_least_squares(xs, ys),
        "least_absolute": fit_least_absolute(xs, ys),
    }


def _build_fitness_club() -> BundledTable:
    club = load_linnerud()
    body = dict(zip(club.target_names, club.target.T.tolist()))
    exercise = dict(zip(club.feature_names, club.data.T.tolist()))
    columns = {
        "waist": body["Waist"],
        "sit-ups": exercise["Situps"],
        "weight": body["Weight"],
        "pulse": body["Pulse"],
        "chin-ups": exercise["Chins"],
        "jumps": exercise["Jumps"],
    }
    return {
        "title": mark_for_translation("A fitness club"),
        "credit": mark_for_translation(
            "Linnerud’s data, from scikit-learn (Tenenhaus, “La régression PLS”, 1998)."
        ),
        "names": list(columns),
        "columns": list(columns.values()),
    }
