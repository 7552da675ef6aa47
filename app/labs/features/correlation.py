"""The correlation matrix plot: one cell for each pair of features."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.patients import format_feature_label, list_feature_names
from regression_lab.app.labs.features.facts import get_selected_mask, list_all_pairs, list_pairs
from regression_lab.app.labs.features.types import FeaturePair, State
from regression_lab.widgets.axes import build_category_axis
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import build_plot, build_points, copy_plot
from regression_lab.widgets.number_format import format_fixed, typeset_number
from regression_lab.widgets.plot_types import Mark, PlotScene

# Each layer darkens the cells whose absolute correlation is at least its threshold.
SHADE_THRESHOLDS = {"any": 0, "weak": 0.25, "moderate": 0.45, "strong": 0.65, "strongest": 0.85}
CELL_HALF_WIDTH = 0.47


def compute_cell_centres(state: State, pairs: list[FeaturePair]) -> Mark:
    """Return each pair's cell centre: `first` is the column, `second` the row from the top."""
    last_index = len(state["data"]["diabetes"]["features"]) - 1
    return build_points(
        [pair["first"] for pair in pairs], [last_index - pair["second"] for pair in pairs]
    )


def find_pair_at(state: State, x: float, y: float) -> list[str] | None:
    """Return the two feature names of the cell at (`x`, `y`), or None if there is no cell."""
    names = list_feature_names(state["data"]["diabetes"])
    first, second = round(x), len(names) - 1 - round(y)
    return [names[first], names[second]] if 0 <= first < second < len(names) else None


def build_cells(state: State, pairs: list[FeaturePair]) -> Mark:
    centres = compute_cell_centres(state, pairs)
    return {
        "x0": [x - CELL_HALF_WIDTH for x in centres["x"]],
        "x1": [x + CELL_HALF_WIDTH for x in centres["x"]],
        "y0": [y - CELL_HALF_WIDTH for y in centres["y"]],
        "y1": [y + CELL_HALF_WIDTH for y in centres["y"]],
    }


def build_correlation_background(state: State) -> PlotScene:
    names, pairs = list_feature_names(state["data"]["diabetes"]), list_all_pairs(state)
    x_axis = build_category_axis(names[:-1])
    x_axis["title"] = translate("Feature")
    counts = {"pairs": str(len(pairs)), "patients": str(len(state["data"]["diabetes"]["target"]))}
    description = translate(
        "The correlation of {pairs} pairs of features, over all {patients} patients.", counts
    )
    view = build_plot(x_axis, build_category_axis(list(reversed(names[1:]))), description)
    for shade, threshold in SHADE_THRESHOLDS.items():
        shaded = [pair for pair in pairs if abs(pair["correlation"]) >= threshold]
        view["marks"][shade] = build_cells(state, shaded)
    view["marks"]["pairs"] = compute_cell_centres(state, pairs)
    view["marks"]["values"] = {
        **view["marks"]["pairs"],
        "text": [typeset_number(format_fixed(pair["correlation"], 1)) for pair in pairs],
        "anchor": ["center" for _ in pairs],
    }
    return view


def build_correlation_plot(state: State) -> PlotScene:
    background = memoize(state, "correlation", [], lambda: build_correlation_background(state))
    view = copy_plot(background, background["description"])
    view["marks"]["chosen"] = build_cells(state, list_pairs(state, get_selected_mask(state)))
    return view


def describe_strongest_pair(state: State, strongest_pair: FeaturePair | None) -> str:
    if strongest_pair is None:
        return translate("Tick two features to see their correlation.")
    features = state["data"]["diabetes"]["features"]
    return translate(
        "The strongest correlation in your set is {correlation}: {first} with {second}.",
        {
            "correlation": typeset_number(format_fixed(strongest_pair["correlation"], 2)),
            "first": format_feature_label(features[strongest_pair["first"]]),
            "second": format_feature_label(features[strongest_pair["second"]]),
        },
    )


def describe_pair(state: State, index: int) -> str:
    pair, names = list_all_pairs(state)[index], list_feature_names(state["data"]["diabetes"])
    return translate(
        "{first} and {second}: correlation {correlation}",
        {
            "first": names[pair["first"]],
            "second": names[pair["second"]],
            "correlation": typeset_number(format_fixed(pair["correlation"], 2)),
        },
    )
