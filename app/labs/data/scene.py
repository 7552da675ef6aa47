"""The data lab's scene."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import (
    build_line_equation,
    build_prediction_range_label,
    describe_drawn_counts,
)
from regression_lab.app.labs.data.facts import (
    MAX_DIGITS,
    compute_facts,
    format_facts,
    format_scores,
)
from regression_lab.app.labs.data.plots import (
    build_line_plot,
    build_residual_plot,
    compute_base_axes,
    compute_min_steps,
    get_user_line,
)
from regression_lab.app.labs.data.points import (
    build_table_cache_key,
    create_adapter,
    get_column_names,
    get_selected_index,
    get_split_fit,
    get_xy_columns,
)
from regression_lab.app.labs.data.sample import (
    get_drawn_point_indexes,
    get_drawn_residual_indexes,
    get_unselected_points,
)
from regression_lab.app.labs.data.types import Facts, State
from regression_lab.app.stats.line import create_line, evaluate_line, explain_missing_line
from regression_lab.app.stats.messages import describe_significance
from regression_lab.app.stats.sampling import find_sorted_index
from regression_lab.app.tables.columns import list_usable_columns
from regression_lab.app.workspace.scene import (
    build_table_view_slots,
    build_toolbar_slots,
    get_reading_settings,
    get_toolbar_visibility,
    list_disabled_history_buttons,
)
from regression_lab.app.workspace.source import format_cell_value, get_current_table
from regression_lab.app.workspace.types import PredictionColumns
from regression_lab.app.workspace.unsaved import has_user_points
from regression_lab.widgets.axes import build_slider_span
from regression_lab.widgets.i18n import translate, translate_nodes, translate_plural
from regression_lab.widgets.nodes import build_edit_box, build_node, build_option
from regression_lab.widgets.number_format import format_exact, format_grouped, format_stable
from regression_lab.widgets.plot_table import format_position
from regression_lab.widgets.types import Node, Scene, Slots, Span


def describe_prediction(facts: Facts, prediction: str) -> list[Node]:
    if not facts["has_line"]:
        return []
    if facts["r2"] is None:
        return [translate("Every y is the same. The line is flat, and R² has nothing to explain.")]
    value = build_node("b", {"data-slot": "prediction", "data-readout": "prediction"}, [prediction])
    sentence = translate_nodes("The line says {value}.", {"value": value})
    return [*sentence, " ", build_prediction_range_label(inside=facts["interpolates"])]


def build_point_editor(state: State) -> list[Node]:
    point_set = get_split_fit(state)["all_points"]
    point_index = get_selected_index(state)
    columns = get_xy_columns(state)
    if point_index < 0:
        return []
    texts = [
        format_cell_value(point_set["xs"][point_index], columns["x"]),
        format_cell_value(point_set["ys"][point_index], columns["y"]),
    ]
    boxes: list[Node] = []
    for axis_index, letter in enumerate(["x", "y"]):
        label = translate("{letter} of the selected point", {"letter": letter})
        box = build_edit_box("point", axis_index, label, texts[axis_index])
        boxes.append(
            build_node("label", {"class": "number-box"}, [build_node("span", {}, [letter]), box])
        )
    return boxes


def build_query_date_box(state: State, facts: Facts) -> list[Node]:
    """Return a date box to replace the slider's number box, which would show a day count."""
    if get_xy_columns(state)["x"]["kind"] != "date":
        return []
    label = translate("Ask the line at x =")
    text = format_position(compute_base_axes(state)["x"], facts["asked"])
    return [build_node("span", {}, [label]), build_edit_box("ask-date", 0, label, text)]


def compute_query_span(state: State) -> Span:
    span, min_step = build_slider_span(compute_base_axes(state)["x"]), compute_min_steps(state)["x"]
    if min_step == 0:
        return span
    return {"low": span["low"] // 1, "high": span["high"], "step": max(1, span["step"])}


def build_column_options(state: State) -> list[Node]:
    def build_options() -> list[Node]:
        return [
            build_option(column["name"], column["name"])
            for column in list_usable_columns(get_current_table(state))
        ]

    return memoize(state, "column options", build_table_cache_key(state), build_options)


def list_hidden_parts(state: State) -> list[str]:
    dated = get_xy_columns(state)["x"]["kind"] == "date"
    visibility = {
        **get_toolbar_visibility(create_adapter(state)),
        "share": has_user_points(state),
        "mine": state["settings"]["mine"],
        "ask-number": not dated,
        "ask-date": dated,
    }
    return [name for name, is_visible in visibility.items() if not is_visible]


def build_prediction_columns(state: State) -> PredictionColumns:
    def format_cells(point_index: int) -> list[str]:
        result, y_axis = get_split_fit(state), compute_base_axes(state)["y"]
        line, point_set = result["fit"]["line"], result["all_points"]
        if line is None:
            return ["", ""]
        predicted = evaluate_line(line, point_set["xs"][point_index])
        span = y_axis["high"] - y_axis["low"]
        prediction_text = (
            format_position(y_axis, predicted)
            if y_axis["kind"] == "dates"
            else format_stable(predicted, span, 4)
        )
        return [prediction_text, format_stable(point_set["ys"][point_index] - predicted, span, 4)]

    return {
        "model_label": translate("best line"),
        "texts": format_cells,
        "key": [state["settings"]["holdout"]],
    }


def list_disabled_controls(state: State, facts: Facts) -> list[str]:
    disabled = list_disabled_history_buttons(state)
    disabled.extend([] if facts["n"] > 0 else ["save", "remove-point", "point", "ask"])
    return disabled if facts["has_line"] else [*disabled, "save-fitted"]


def describe_unrounded_line(state: State) -> str:
    line = get_split_fit(state)["fit"]["line"]
    if line is None:
        return ""
    values = {"slope": format_exact(line["slope"]), "intercept": format_exact(line["intercept"])}
    return translate(
        "Before rounding, the slope is {slope} and the intercept is {intercept}.", values
    )


def build_best_equation(state: State, facts: Facts, texts: dict[str, str]) -> list[Node]:
    """Return the best line's equation, at the same precision as the readouts."""
    if not facts["has_line"]:
        return [explain_missing_line(get_split_fit(state)["fit"])]
    x_name, y_name = get_column_names(state)
    line = create_line(float(texts["best_slope"]), float(texts["best_intercept"]))
    return build_line_equation(
        {"x_name": x_name, "y_name": y_name}, line, "best", digits=MAX_DIGITS
    )


def build_slots(state: State, facts: Facts, texts: dict[str, str]) -> Slots:
    test_count, has_user_line = facts["held"], state["settings"]["mine"]
    sampling_note = describe_drawn_counts(
        facts["n"], len(get_drawn_point_indexes(state)), len(get_drawn_residual_indexes(state))
    )
    slots: Slots = {
        **build_toolbar_slots(create_adapter(state), [sampling_note]),
        "columns": build_column_options(state),
        "equation": build_best_equation(state, facts, texts),
        "slope": texts["best_slope"],
        "intercept": texts["best_intercept"],
        "best": translate("Train") if test_count > 0 else translate("Best line"),
        "test": translate("Test ({count})", {"count": format_grouped(test_count)})
        if test_count > 0
        else "",
        "your": translate("Your line") if has_user_line else "",
        "answer": describe_prediction(facts, texts["prediction"]),
        "ask-date": build_query_date_box(state, facts),
        "editor": build_point_editor(state),
        "chance": describe_significance(facts["estimate"]) if facts["has_line"] else "",
    }
    for name in ["n", "r", "mae", "rmse", "r2", "prediction", "ci-low", "ci-high", "p"]:
        slots[name] = texts[name]
    if test_count > 0:
        slots.update(format_scores(state, "test-", facts["test_scores"]))
    if has_user_line:
        slots.update(format_scores(state, "your-", facts["your_scores"]))
    return slots


def build_scene(state: State) -> Scene[Facts]:
    facts = compute_facts(state)
    (x_name, y_name) = get_column_names(state)
    user_line = get_user_line(state)
    texts = format_facts(state, facts)
    summary = explain_missing_line(get_split_fit(state)["fit"])
    if facts["has_line"]:
        summary = translate_plural(
            "{count} point. Slope {best_slope}, R² {r2}.",
            "{count} points. Slope {best_slope}, R² {r2}.",
            facts["n"],
            texts,
        )
    line_description = translate(
        "{y} against {x}. {summary}", {"x": x_name, "y": y_name, "summary": summary}
    )
    return {
        "facts": facts,
        "plots": {
            "line": build_line_plot(
                state, line_description, is_insignificant=facts["could_be_chance"]
            ),
            "residuals": build_residual_plot(
                state, translate("The best line’s residuals. RMSE {rmse}.", texts)
            ),
        },
        "slots": build_slots(state, facts, texts),
        "lazy_slots": build_table_view_slots(
            create_adapter(state),
            build_prediction_columns(state),
            lambda: describe_unrounded_line(state),
        ),
        "hidden": list_hidden_parts(state),
        "disabled": list_disabled_controls(state, facts),
        "display_values": {
            "x": x_name,
            "y": y_name,
            **get_reading_settings(state),
            "ask": facts["asked"],
            "slope": user_line["slope"],
            "intercept": user_line["intercept"],
            "point": max(1, get_selected_index(state) + 1),
        },
        "ranges": {"ask": compute_query_span(state)},
        "announcement": summary,
    }


def describe_mark(state: State, layer: str, index: int) -> str:
    point_set = get_unselected_points(state, "test" if layer.startswith("test") else "train")
    columns = get_xy_columns(state)
    point_index = find_sorted_index(
        get_split_fit(state)["all_points"]["rows"], point_set["rows"][index]
    )
    lines = [
        translate("Point {number}", {"number": str(point_index + 1)}),
        columns["x"]["name"] + " " + format_cell_value(point_set["xs"][index], columns["x"]),
        columns["y"]["name"] + " " + format_cell_value(point_set["ys"][index], columns["y"]),
    ]
    return "\n".join(lines)
