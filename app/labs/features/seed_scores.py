"""The distribution of test R² over the seeds of the train/test split."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.histogram import build_histogram, count_bins
from regression_lab.app.labs.common.patients import list_feature_names
from regression_lab.app.labs.features.facts import get_selected_features
from regression_lab.app.labs.features.types import SelectedSeedScores, State
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.axes import build_axis, build_axis_with_step
from regression_lab.widgets.i18n import join_sentences, translate
from regression_lab.widgets.marks import build_label, build_plot, build_segment
from regression_lab.widgets.number_format import format_fixed
from regression_lab.widgets.plot_types import PlotScene

BIN_WIDTH = 0.02
# An axis fitted to the scores would show their spread, which a task asks the student to predict.
MIN_AXIS_R2, MAX_AXIS_R2 = -0.1, 0.7


def describe_seed_scores(state: State, seed_scores: SelectedSeedScores) -> str:
    data, r2s = state["data"]["diabetes"], seed_scores["r2s"]
    split, sorted_r2s = data["splits"][seed_scores["split"]], sorted(r2s)
    seed, has_all_features = split["seed"] or 0, seed_scores["names"] == list_feature_names(data)
    values = {
        "features": translate("all ten features")
        if has_all_features
        else ", ".join(seed_scores["names"]),
        "split": translate(split["label"]),
        "lowest": format_fixed(sorted_r2s[0], 3),
        "highest": format_fixed(sorted_r2s[-1], 3),
        "count": str(len(r2s)),
        "median": format_fixed((sorted_r2s[len(r2s) // 2 - 1] + sorted_r2s[len(r2s) // 2]) / 2, 3),
        "seed": str(seed),
        "r2": format_fixed(r2s[seed], 3),
        "rank": str(sorted_r2s.index(r2s[seed]) + 1),
    }
    fallback_note = translate(
        "Seeds were tried for one feature, for bmi, bp and s5, and for all ten."
    )
    return join_sentences(
        ""
        if seed_scores["split"] == state["settings"]["split"]
        else translate("This split has no seed."),
        "" if seed_scores["names"] == get_selected_features(state) else fallback_note,
        translate(
            "With {features} on {split}, test R² runs from {lowest} to {highest} "
            "over {count} seeds (median {median}).",
            values,
        ),
        translate("Seed {seed} gives {r2}: number {rank} from the bottom.", values),
    )


def build_seed_histogram(r2s: Vector, seed: int) -> PlotScene:
    bars = build_histogram(count_bins(r2s, 0, BIN_WIDTH), 0, BIN_WIDTH)
    top = max(bars["y1"]) * 1.2
    x_axis = build_axis_with_step(
        min(MIN_AXIS_R2, bars["x0"][0]), max(MAX_AXIS_R2, bars["x1"][-1]), translate("test R²"), 0.1
    )
    description = translate(
        "How many of {count} seeds give each test R².", {"count": str(len(r2s))}
    )
    view = build_plot(x_axis, build_axis(0, top, translate("number of seeds")), description)
    view["marks"]["seeds"] = bars
    view["marks"]["seed"] = build_segment(r2s[seed], 0, r2s[seed], top)
    view["marks"]["seed-label"] = build_label(
        r2s[seed], top, translate("seed {seed}", {"seed": str(seed)}), "top_right"
    )
    return view


def build_seed_plot(state: State, seed_scores: SelectedSeedScores) -> PlotScene:
    seed = state["data"]["diabetes"]["splits"][seed_scores["split"]]["seed"] or 0
    inputs = [seed_scores["split"], seed_scores["names"]]
    return memoize(
        state, "seed histogram", inputs, lambda: build_seed_histogram(seed_scores["r2s"], seed)
    )
