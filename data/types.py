"""The shape of each bundled file's content."""

from typing import TypedDict


class Coefficients(TypedDict):
    slope: float
    intercept: float


class Example(TypedDict):
    """A small two-column table with its least-squares and least-absolute-error lines."""

    x_name: str
    y_name: str
    xs: list[float]
    ys: list[float]
    best: Coefficients
    least_absolute: Coefficients


class BundledTable(TypedDict):
    title: str
    credit: str
    names: list[str]
    columns: list[list[float]]


class Sample(TypedDict):
    """A bundled table that may have categorical columns and missing values."""

    title: str
    credit: str
    text: str  # clean CSV, with a header
    y: str  # the default response; `use` has the default predictors
    use: list[str]


class Examples(TypedDict):
    worked: dict[str, Example]
    houses_all_features_rmse: float
    tables: dict[str, BundledTable]


class Feature(TypedDict):
    """One diabetes column in real units; scikit-learn's value is (value - centre) / scale."""

    name: str
    label: str
    unit: str
    values: list[float]
    centre: float
    scale: float


class Split(TypedDict):
    label: str
    train: list[int]
    test: list[int]
    test_size: float | None
    seed: int | None


class Score(TypedDict):
    mae: float
    r2: float


class SingleFit(Score):
    scaled: Coefficients
    real: Coefficients


class FeatureComparison(TypedDict):
    """Each feature alone, on one split. Scores are on its test rows, or all rows if it has none."""

    singles: dict[str, SingleFit]
    baseline: Score
    all_ten: Score
    training_mean: float


class Diabetes(TypedDict):
    features: list[Feature]
    target: list[float]
    correlations: list[list[float]]  # between features, over all patients
    splits: dict[str, Split]
    contests: dict[str, FeatureComparison]  # by split


class SplitFits(TypedDict):
    """Each list is indexed by subset: bit k is set when feature k is used."""

    train_mse: list[float]
    test_mse: list[float]
    train_variance: float
    test_variance: float | None


class Subsets(TypedDict):
    splits: dict[str, SplitFits]


class PenaltyPath(TypedDict):
    """One kind of penalty on one split. Each list has an entry for each alpha."""

    weights: list[list[float]]  # of the ten features, to one decimal
    train_mse: list[float]  # each MSE is to two decimals
    test_mse: list[float]  # empty with no test set
    cv_mse: list[float]  # five-fold, on the training rows


class Penalties(TypedDict):
    alphas: list[float]
    splits: dict[str, dict[str, PenaltyPath]]  # ridge, lasso, and `plain`, which has one entry


class SeedScores(TypedDict):
    """Test R² for each seed, by split and then by comma-joined feature names."""

    splits: dict[str, dict[str, list[float]]]
