"""Builds the scene for each view of the chance lab."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.chance.batching import generate_next_batch
from regression_lab.app.labs.chance.facts import MAX_DRAWS, compute_facts, format_facts
from regression_lab.app.labs.chance.formula_plots import build_bands_plot, build_t_plot
from regression_lab.app.labs.chance.formula_steps import build_formula_steps
from regression_lab.app.labs.chance.messages import (
    describe_degenerate_resamples,
    describe_exact_fit,
    describe_formula_verdict,
    describe_latest_draw,
    describe_limits,
    describe_method,
    explain_bootstrap,
    explain_formula,
    explain_shuffle,
)
from regression_lab.app.labs.chance.population_plots import (
    build_intervals_plot,
    build_population_plot,
    build_slopes_plot,
)
from regression_lab.app.labs.chance.table_plots import (
    build_draw_plot,
    build_resamples_plot,
    build_shuffles_plot,
)
from regression_lab.app.labs.chance.types import Facts, State
from regression_lab.app.labs.common.drawing import typeset_numbers
from regression_lab.widgets.i18n import join_sentences, translate
from regression_lab.widgets.number_format import format_significant, typeset_number
from regression_lab.widgets.plot_types import PlotScene
from regression_lab.widgets.types import Scene, Slots

PARTS_BY_VIEW = {
    "sample": ["population", "slopes", "intervals", "population-controls", "population-scores"],
    "shuffle": ["shuffled", "shuffles", "meaning", "shuffle-scores"],
    "bootstrap": ["resampled", "resamples", "meaning", "bootstrap-scores"],
    "formula": ["bands", "t-curve", "meaning", "formula-scores", "prediction", "working"],
}
ALL_PARTS = [part for parts in PARTS_BY_VIEW.values() for part in parts]


def assemble_scene(
    facts: Facts, plots: dict[str, PlotScene], slots: Slots, summary: str
) -> Scene[Facts]:
    return {"facts": facts, "plots": plots, "slots": slots, "announcement": summary}


def describe_spread(spread: float | None, text: str) -> str:
    sentence = translate("The standard deviation of the slopes is {spread}.", {"spread": text})
    return "" if spread is None else sentence


def build_sample_scene(state: State, facts: Facts, texts: dict[str, str]) -> Scene[Facts]:
    count, latest = facts["count"], describe_latest_draw(facts, typeset_numbers(texts))
    slope_sentence = translate(
        "The true slope is {slope}.",
        {"slope": format_significant(state["settings"]["true_slope"], 4)},
    )
    spread = describe_spread(facts["spread"], texts["spread"])
    missed = translate("Intervals that miss the true slope: {misses} of {count}.", texts)
    plots = {
        "population": build_population_plot(state, count, join_sentences(slope_sentence, latest)),
        "slopes": build_slopes_plot(
            state, facts, typeset_number(texts["latest"]), join_sentences(slope_sentence, spread)
        ),
        "intervals": build_intervals_plot(state, count, missed),
    }
    slots: Slots = {
        "latest": latest,
        "mean-slope": texts["mean_slope"],
        "spread": texts["spread"],
        "true-se": texts["true_se"],
        "missed": translate("{misses} of {count}", texts),
        "detected-percent": texts["detected_share"],
    }
    return assemble_scene(facts, plots, slots, join_sentences(latest, spread, missed))


def build_shuffle_scene(state: State, facts: Facts, texts: dict[str, str]) -> Scene[Facts]:
    latest = describe_latest_draw(facts, typeset_numbers(texts))
    slope_sentence = translate("The table’s slope is {slope}.", texts)
    steep = translate("Shuffles that are at least as steep: {as_steep} of {count}.", texts)
    plots = {
        "shuffled": build_draw_plot(
            state, "shuffle", facts["count"], join_sentences(slope_sentence, latest)
        ),
        "shuffles": build_shuffles_plot(
            state, facts, typeset_numbers(texts), join_sentences(slope_sentence, steep)
        ),
    }
    slots: Slots = {
        "latest": latest,
        "table-slope": texts["slope"],
        "steep": translate("{as_steep} of {count}", texts),
        "steep-percent": texts["steep_share"],
        "meaning": explain_shuffle(facts),
    }
    return assemble_scene(facts, plots, slots, join_sentences(latest, steep))


def format_interval(low: str, high: str, *, exists: bool) -> str:
    return translate("{low} to {high}", {"low": low, "high": high}) if exists else translate("none")


def build_bootstrap_slots(texts: dict[str, str]) -> Slots:
    return {f"bootstrap-{name}": texts[f"bootstrap_{name}"] for name in ["se", "low", "high"]}


def build_bootstrap_scene(state: State, facts: Facts, texts: dict[str, str]) -> Scene[Facts]:
    latest = describe_latest_draw(facts, typeset_numbers(texts))
    slope_sentence = translate("The table’s slope is {slope}.", texts)
    spread = describe_spread(facts["bootstrap_se"], texts["bootstrap_se"])
    plots = {
        "resampled": build_draw_plot(
            state, "bootstrap", facts["count"], join_sentences(slope_sentence, latest)
        ),
        "resamples": build_resamples_plot(
            state, facts, typeset_numbers(texts), join_sentences(slope_sentence, spread)
        ),
    }
    exists = facts["bootstrap_low"] is not None
    slots: Slots = {
        "latest": join_sentences(latest, describe_degenerate_resamples(facts)),
        "table-slope": texts["slope"],
        **build_bootstrap_slots(texts),
        "middle": format_interval(texts["bootstrap_low"], texts["bootstrap_high"], exists=exists),
        "meaning": explain_bootstrap(state, facts),
    }
    return assemble_scene(facts, plots, slots, join_sentences(latest, spread))


def build_formula_scene(state: State, facts: Facts, texts: dict[str, str]) -> Scene[Facts]:
    slope_sentence = translate("The table’s slope is {slope}.", texts)
    exists = facts["band"] is not None
    result = translate("t is {t}, and p is {p}.", texts) if exists else describe_exact_fit()
    mean_interval, prediction_interval = [
        format_interval(
            texts.get(prefix + "_low", ""), texts.get(prefix + "_high", ""), exists=exists
        )
        for prefix in ["band.mean", "band.new"]
    ]
    values = {
        "x": format_significant(state["settings"]["ask"], 12),
        "mean": mean_interval,
        "new": prediction_interval,
    }
    mean_sentence = translate("At {x}, the interval for the mean is {mean}.", values)
    prediction_sentence = translate("For one new row it is {new}.", values)
    bands_description = (
        join_sentences(slope_sentence, mean_sentence, prediction_sentence)
        if exists
        else slope_sentence
    )
    cache_key = [state["settings"]["seed"], facts["count"]]
    plots = {
        "bands": build_bands_plot(state, facts, bands_description),
        "t-curve": memoize(
            state,
            "t plot",
            cache_key,
            lambda: build_t_plot(
                state, facts, typeset_numbers(texts), join_sentences(slope_sentence, result)
            ),
        ),
    }
    slots: Slots = {
        "table-slope": texts["slope"],
        "se": texts["se"],
        "t": texts["t"],
        "p": texts["p"],
        "ci-low": texts["ci_low"],
        "ci-high": texts["ci_high"],
        **build_bootstrap_slots(texts),
        "shuffled-p": translate("{as_steep} of {count}", texts)
        if facts["count"] > 0
        else translate("none"),
        "latest": describe_formula_verdict(state),
        "mean-interval": mean_interval,
        "new-interval": prediction_interval,
        "meaning": explain_formula(state, typeset_numbers(texts)),
    }
    scene = assemble_scene(facts, plots, slots, join_sentences(bands_description, result))
    scene["slot_sentences"] = {"t": result, "new-interval": prediction_sentence}
    scene["lazy_slots"] = {
        "steps": lambda: memoize(state, "steps", [], lambda: build_formula_steps(state, texts))
    }
    return scene


SCENE_BUILDERS = {
    "sample": build_sample_scene,
    "shuffle": build_shuffle_scene,
    "bootstrap": build_bootstrap_scene,
    "formula": build_formula_scene,
}


def build_scene(state: State) -> Scene[Facts]:
    generate_next_batch(state)
    view, facts = state["settings"]["view"], compute_facts(state)
    scene = SCENE_BUILDERS[view](state, facts, format_facts(state, facts))
    scene["slots"]["method"] = describe_method(state, facts)
    scene["slots"]["limit"] = describe_limits(state, facts)
    scene["hidden"] = [part for part in ALL_PARTS if part not in PARTS_BY_VIEW[view]]
    if facts["band"] is None:
        scene["hidden"].extend(["prediction", "working"])
    scene["unfinished"] = facts["count"] < state["settings"]["draws"]
    is_at_limit = state["settings"]["draws"] == MAX_DRAWS
    scene["disabled"] = ["one", "ten", "thousand"] if is_at_limit else []
    return scene
