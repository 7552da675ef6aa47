"""Features, splits and fits of the diabetes dataset."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.types import PatientState, SplitPart
from regression_lab.app.stats.least_squares import factorise, predict, solve_weights
from regression_lab.app.stats.linear_algebra import create_vector
from regression_lab.app.stats.sampling import select_by_index
from regression_lab.app.stats.types import Matrix, Vector
from regression_lab.data.types import Diabetes, Feature, Split
from regression_lab.widgets.axes import build_axis
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.number_format import format_grouped
from regression_lab.widgets.plot_types import Axis

TARGET = mark_for_translation("progression")


def get_feature(diabetes: Diabetes, name: str) -> Feature:
    return diabetes["features"][get_feature_index(diabetes, name)]


def get_feature_index(diabetes: Diabetes, name: str) -> int:
    return list_feature_names(diabetes).index(name)


def format_feature_label(feature: Feature) -> str:
    label = translate(feature["label"])
    if label == feature["name"]:
        return label
    return translate("{feature} ({name})", {"feature": label, "name": feature["name"]})


def list_feature_names(diabetes: Diabetes) -> list[str]:
    return [feature["name"] for feature in diabetes["features"]]


def sort_feature_names(diabetes: Diabetes, names: list[str]) -> list[str]:
    return [name for name in list_feature_names(diabetes) if name in names]


def encode_subset(diabetes: Diabetes, names: list[str]) -> int:
    bitmask = 0
    for name in names:
        bitmask |= 1 << get_feature_index(diabetes, name)
    return bitmask


def decode_subset(diabetes: Diabetes, bitmask: int) -> list[str]:
    features = diabetes["features"]
    return [features[bit]["name"] for bit in range(len(features)) if (bitmask >> bit) & 1 == 1]


def scale_feature_values(feature: Feature, rows: list[int]) -> Vector:
    return [(feature["values"][row] - feature["centre"]) / feature["scale"] for row in rows]


def get_scaled_column(state: PatientState, name: str, split: str, part: SplitPart) -> Vector:
    diabetes = state["data"]["diabetes"]
    rows = diabetes["splits"][split][part]
    feature = get_feature(diabetes, name)
    return memoize(state, f"{name} {split} {part}", [], lambda: scale_feature_values(feature, rows))


def get_scaled_columns(
    state: PatientState, names: list[str], split: str, part: SplitPart
) -> Matrix:
    return [get_scaled_column(state, name, split, part) for name in names]


def get_targets(state: PatientState, split: str, part: SplitPart) -> Vector:
    diabetes = state["data"]["diabetes"]
    rows = diabetes["splits"][split][part]
    return memoize(
        state, f"target {split} {part}", [], lambda: select_by_index(diabetes["target"], rows)
    )


def fit_best_weights(state: PatientState, names: list[str], split: str) -> Vector:
    """Return [intercept, *slopes]. Precomputed for all subsets, they would be 1/6 of the page."""

    def compute_weights() -> Vector:
        columns = get_scaled_columns(state, names, split, "train")
        weights = solve_weights(factorise(columns, get_targets(state, split, "train")), len(names))
        return [predict(weights, create_vector(len(names), 0)), *weights["slopes"]]

    return memoize(state, "best weights", [names, split], compute_weights)


def list_split_parts(split: Split) -> list[SplitPart]:
    """Return the non-empty parts of `split`. Models are evaluated on the last one."""
    return ["train", "test"] if len(split["test"]) > 0 else ["train"]


def describe_split(split: Split) -> str:
    counts = {
        "train": format_grouped(len(split["train"])),
        "test": format_grouped(len(split["test"])),
    }
    if "test" in list_split_parts(split):
        return translate(
            "The model learns from {train} train patients. "
            "It is tested on {test} test patients that it has never seen.",
            counts,
        )
    return translate(
        "There is no test set. The model is scored on the same {train} patients "
        "that it learned from. So the score is too good.",
        counts,
    )


def generate_scatter_code(columns: str, part: SplitPart) -> str:
    """Return a Matplotlib call that plots `part` with the same marker as the page."""
    marker = "o" if part == "train" else "^"
    return f'plt.scatter({columns}, marker="{marker}", alpha=0.6, label="{part}")'


def build_target_axis(title: str) -> Axis:
    return build_axis(0, 360, title)
