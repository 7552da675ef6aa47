"""The controls that depend on the table's columns."""

from typing import cast

from regression_lab.app.labs.model.lines import get_x_predictor_index
from regression_lab.app.labs.model.names import join_names
from regression_lab.app.labs.model.plane import has_plane, is_plane_shown
from regression_lab.app.labs.model.prediction import get_query_values
from regression_lab.app.labs.model.specification import find_column_index
from regression_lab.app.labs.model.types import ColumnSpec, ModelAnalysis, ModelSpec, State
from regression_lab.app.tables.columns import UNUSABLE, list_usable_columns
from regression_lab.app.tables.messages import truncate_text
from regression_lab.app.workspace.source import format_cell_value, get_current_table
from regression_lab.widgets.i18n import translate, translate_in_context
from regression_lab.widgets.nodes import (
    build_edit_box,
    build_edit_button,
    build_edit_menu,
    build_node,
    build_option,
)
from regression_lab.widgets.types import Node

MAX_INTERACTION_PREDICTORS = 30
PAIR_RADIX = 100  # a pair of indices is encoded as first × PAIR_RADIX + second


def build_chip(
    setting: str, index: int, text: str, aria_label: str, names: list[str], *, checked: bool
) -> Node:
    """Return a checkbox chip that toggles `names` in `setting`."""
    attributes = {
        "role": "checkbox",
        "class": "chip",
        "aria-checked": "true" if checked else "false",
        "aria-label": aria_label,
        "data-names": join_names(names),
    }
    return build_edit_button(setting, index, text, attributes)


def build_y_options(state: State) -> list[Node]:
    return [
        build_option(column["name"], column["name"])
        for column in list_usable_columns(get_current_table(state))
    ]


def build_predictor_chips(spec: ModelSpec) -> list[Node]:
    used_columns = [predictor["column"] for predictor in spec["predictors"]]
    return [
        build_chip(
            "use",
            column["position"],
            truncate_text(column["name"]),
            truncate_text(column["name"]),
            [column["name"]],
            checked=find_column_index(used_columns, column) >= 0,
        )
        for column in spec["candidates"]
    ]


def build_transform_chips(column_spec: ColumnSpec, *, is_y: bool) -> list[Node]:
    column, names = column_spec["column"], [column_spec["column"]["name"]]
    position, values = column["position"], {"name": truncate_text(column["name"])}
    is_date, chips = column["kind"] == "date", cast(list[Node], [])
    if not is_date:
        aria_label = translate("log of {name}", values)
        chips.append(
            build_chip(
                "log", position, translate("log"), aria_label, names, checked=column_spec["log"]
            )
        )
    if not is_y:
        aria_label = translate("square of {name}", values)
        chips.append(
            build_chip(
                "square",
                position,
                translate_in_context("x²", "square"),
                aria_label,
                names,
                checked=column_spec["square"],
            )
        )
    if not is_y and not is_date:
        aria_label = translate("{name} as a category", values)
        chips.append(
            build_chip(
                "category",
                position,
                translate("category"),
                aria_label,
                names,
                checked=column_spec["category"],
            )
        )
    return chips


def build_transform_rows(spec: ModelSpec) -> list[Node]:
    return [
        build_node(
            "div",
            {},
            [
                build_node("span", {}, [truncate_text(column_spec["column"]["name"])]),
                build_node("div", {}, build_transform_chips(column_spec, is_y=False)),
            ],
        )
        for column_spec in spec["predictors"]
        if spec["candidates"][find_column_index(spec["candidates"], column_spec["column"])]["rank"]
        != UNUSABLE
    ]


def build_interaction_controls(spec: ModelSpec) -> list[Node]:
    predictors = spec["predictors"][:MAX_INTERACTION_PREDICTORS]
    names = [predictor["column"]["name"] for predictor in predictors]
    pairs = [
        [first, second] for first in range(len(names)) for second in range(first + 1, len(names))
    ]
    controls: list[Node] = []
    options = [build_option("", translate("Add one"))]
    for first, second in pairs:
        index, checked = first * PAIR_RADIX + second, [first, second] in spec["products"]
        text = truncate_text(names[first]) + " × " + truncate_text(names[second])
        if checked or len(pairs) == 1:
            controls.append(
                build_chip(
                    "interact", index, text, text, [names[first], names[second]], checked=checked
                )
            )
        else:
            options.append(build_option(str(index), text))
    title = translate("Interaction")
    if len(options) > 1:
        return [build_edit_menu("interact", title, "", options), *controls]
    return [build_node("span", {}, [title]), *controls] if len(controls) > 0 else []


def build_plot_menu(state: State, analysis: ModelAnalysis) -> list[Node]:
    names = [predictor["name"] for predictor in analysis["predictors"]]
    if len(names) < 2 or analysis["model"]["fit"] is None:
        return []
    options = [build_option("", translate("A plane"))] if has_plane(analysis) else []
    options.extend([build_option(name, truncate_text(name)) for name in names])
    value = "" if is_plane_shown(state, analysis) else names[get_x_predictor_index(state, analysis)]
    return [build_edit_menu("along", translate("Plot"), value, options)]


def build_query_inputs(state: State, analysis: ModelAnalysis) -> list[Node]:
    inputs: list[Node] = []
    for index, value in enumerate(get_query_values(state, analysis)):
        variable = analysis["predictors"][index]
        column = analysis["spec"]["predictors"][index]["column"]
        name, levels = truncate_text(variable["name"]), variable["levels"]
        if len(levels) > 0:
            options = [build_option(level, truncate_text(level)) for level in levels]
            attributes = {"data-edit": "at", "data-index": str(index), "value": levels[int(value)]}
            control = build_node("select", attributes, options)
        else:
            control = build_edit_box("at", index, name, format_cell_value(value, column))
        inputs.append(
            build_node("label", {"class": "number-box"}, [build_node("span", {}, [name]), control])
        )
    return inputs
