"""The diabetes lab's plots: the patients, and the features ranked by R²."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import draw_line, format_r2
from regression_lab.app.labs.common.patients import (
    build_target_axis,
    get_feature,
    get_targets,
    list_split_parts,
)
from regression_lab.app.labs.diabetes.facts import (
    get_feature_comparison,
    get_feature_values,
    get_selected_feature,
    get_split,
    sort_features_by_r2,
)
from regression_lab.app.labs.diabetes.types import Facts, Patient, State
from regression_lab.app.stats.line import create_line
from regression_lab.widgets.axes import (
    build_axis,
    build_axis_around,
    build_category_axis,
    interpolate_axis,
)
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import (
    add_label,
    build_bars,
    build_empty_labels,
    build_label,
    build_plot,
    build_points,
    build_segment,
    copy_plot,
)
from regression_lab.widgets.number_format import format_fixed, typeset_number
from regression_lab.widgets.plot_types import PlotScene

BAR_THICKNESS = 0.72  # in rows


def format_feature_title(state: State) -> str:
    feature = get_selected_feature(state)
    unit = (
        translate("scaled")
        if state["settings"]["units"] == "scaled"
        else translate(feature["unit"])
    )
    return translate("{feature} ({unit})", {"feature": translate(feature["label"]), "unit": unit})


def get_target_title() -> str:
    return translate("progression score")


def get_r2_title(state: State) -> str:
    return (
        translate("Test R²")
        if "test" in list_split_parts(get_split(state))
        else translate("Train R²")
    )


def build_scatter_plot(state: State) -> PlotScene:
    x_axis = build_axis_around(
        get_feature_values(state, "train") + get_feature_values(state, "test"),
        format_feature_title(state),
    )
    view = build_plot(x_axis, build_target_axis(get_target_title()), "")
    for part in list_split_parts(get_split(state)):
        actual = get_targets(state, state["settings"]["split"], part)
        view["marks"][part] = build_points(get_feature_values(state, part), actual)
    return view


def draw_patient(view: PlotScene, patient: Patient) -> None:
    x, actual, predicted = patient["value"], patient["actual"], patient["predicted"]
    text = translate(
        "residual {residual}", {"residual": typeset_number(format_fixed(patient["residual"], 0))}
    )
    anchor = "center_left" if x < interpolate_axis(view["x"], 0.5) else "center_right"
    view["marks"]["picked"] = build_points([x], [actual])
    view["marks"]["prediction"] = build_points([x], [predicted])
    view["marks"]["residual"] = build_segment(x, predicted, x, actual)
    view["marks"]["residual-label"] = build_label(x, (actual + predicted) / 2, text, anchor)


def build_patients_plot(state: State, facts: Facts, description: str) -> PlotScene:
    settings = state["settings"]
    inputs = [settings["feature"], settings["units"], settings["split"]]
    view = copy_plot(
        memoize(state, "scatter", inputs, lambda: build_scatter_plot(state)), description
    )
    is_rising = facts["line"]["slope"] > 0
    baseline = create_line(0, get_feature_comparison(state)["training_mean"])
    draw_line(
        view, "baseline", baseline, translate("baseline"), label_position=1, above=not is_rising
    )
    draw_line(view, "line", facts["line"], translate("fitted line"), above=is_rising)
    if facts["picked"] is not None:
        draw_patient(view, facts["picked"])
    return view


def build_ranking_background(state: State) -> PlotScene:
    comparison = get_feature_comparison(state)
    names = sort_features_by_r2(comparison)
    r2s = [comparison["singles"][name]["r2"] for name in names]
    ticks = [translate(get_feature(state["data"]["diabetes"], name)["label"]) for name in names]
    all_features_r2 = comparison["all_ten"]["r2"]
    view = build_plot(
        build_axis(
            min(r2s[0], 0) - 0.005,
            all_features_r2 + (all_features_r2 - r2s[0]) / 2,
            get_r2_title(state),
        ),
        build_category_axis([*ticks, translate("all ten together")]),
        translate(
            "R² of each feature alone. The best here is {feature}, with {r2}. "
            "All ten together reach {together}.",
            {
                "feature": ticks[-1],
                "r2": format_r2(r2s[-1]),
                "together": format_r2(all_features_r2),
            },
        ),
    )
    view["marks"]["bars"] = build_bars(list(range(len(names))), r2s, BAR_THICKNESS)
    view["marks"]["together"] = build_bars([len(names)], [all_features_r2], BAR_THICKNESS)
    view["marks"]["values"] = build_empty_labels()
    for row, r2 in enumerate([*r2s, all_features_r2]):
        add_label(
            view["marks"]["values"], max(r2, 0), row, typeset_number(format_r2(r2)), "center_left"
        )
    return view


def build_ranking_plot(state: State, facts: Facts) -> PlotScene:
    background = memoize(
        state, "ranking", [state["settings"]["split"]], lambda: build_ranking_background(state)
    )
    row = sort_features_by_r2(get_feature_comparison(state)).index(state["settings"]["feature"])
    view = copy_plot(background, background["description"])
    view["marks"]["chosen"] = build_bars([row], [facts["r2"]], BAR_THICKNESS)
    view["marks"]["chosen-row"] = build_segment(
        background["x"]["low"], row - 0.5, background["x"]["high"], row + 0.5
    )
    return view
