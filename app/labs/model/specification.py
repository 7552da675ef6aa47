"""Resolves the settings to a model specification: its columns and their transforms."""

from collections.abc import Callable
from typing import Any, cast

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.model.default_columns import (
    choose_default_predictors,
    choose_default_y,
)
from regression_lab.app.labs.model.names import join_names, join_pairs, parse_names, parse_pairs
from regression_lab.app.labs.model.types import ColumnSpec, ModelSpec, Settings, State
from regression_lab.app.tables.cells import get_cell
from regression_lab.app.tables.columns import UNUSABLE, configure_column, list_usable_columns
from regression_lab.app.tables.selection import can_be_category
from regression_lab.app.tables.types import Column, Table
from regression_lab.app.tables.values import get_column_values
from regression_lab.app.workspace.source import (
    build_source_cache_key,
    find_columns_by_name,
    get_current_table,
)
from regression_lab.app.workspace.types import WorkspaceAdapter
from regression_lab.app.workspace.work import get_bundled_tables
from regression_lab.widgets.i18n import translate

AUTOMATIC = "auto"  # the value of `use` until predictors are selected
DEFAULT_SELECTION: Settings = {
    "y": "",
    "use": AUTOMATIC,
    "log": "",
    "square": "",
    "category": "",
    "interact": "",
    "along": "",
    "at": "",
}


def find_columns(columns: list[Column], names: list[str]) -> list[Column]:
    """Return the columns that match `names`, in that order and without duplicates."""
    matches: list[Column] = []
    for name in names:
        for column in find_columns_by_name(columns, name)[:1]:
            if find_column_index(matches, column) < 0:
                matches.append(column)
    return matches


def find_column_index(columns: list[Column], target: Column) -> int:
    positions = [column["position"] for column in columns]
    return positions.index(target["position"]) if target["position"] in positions else -1


def convert_to_category(table: Table, column: Column) -> Column:
    """Return `column` as a category. Plain numbers keep their values, so that edits still apply."""
    position, values = column["position"], get_column_values(table, column)
    if column["kind"] == "number" and column["unit"] == "":
        rows = [
            row
            for row, value in zip(table["rows"], values)
            if value is None and row["role"] == "data"
        ]
        if all([get_cell(row, position) in ["", *column["options"]["missing"]] for row in rows]):
            return {**column, "kind": "category"}
    return configure_column(
        table, column, [{"position": position, "option": "type", "value": "category"}]
    )


def parse_interactions(columns: list[Column], text: str) -> list[list[int]]:
    products: list[list[int]] = []
    for pair in parse_pairs(text):
        indices = sorted(
            [find_column_index(columns, column) for column in find_columns(columns, pair)]
        )
        if len(indices) == 2 and indices not in products:
            products.append(indices)
    return products


def get_axis_titles(source: str) -> dict[str, str]:
    """Return translated axis titles for the lesson's tables. Other tables use column names."""
    if source not in ["penguins", "cars", "salaries", "flats"]:
        return {}
    return {
        "bill_length_mm": translate("bill length (mm)"),
        "bill_depth_mm": translate("bill depth (mm)"),
        "flipper_length_mm": translate("flipper length (mm)"),
        "body_mass_g": translate("body mass (g)"),
        "speed_kmh": translate("speed (km/h)"),
        "distance_m": translate("stopping distance (m)"),
        "years_of_work": translate("years of work"),
        "area_m2": translate("area (m²)"),
        "salary": translate("salary"),
        "rent": translate("rent"),
    }


def build_spec(state: State) -> ModelSpec:
    settings, table = state["settings"], get_current_table(state)
    sample = cast(dict[str, Any], get_bundled_tables(state).get(settings["source"], {}))
    eligible = [
        column
        for column in table["columns"]
        if column["rank"] < UNUSABLE or can_be_category(table, column)
    ]
    automatic = settings["use"] == AUTOMATIC and len(find_columns_by_name(eligible, AUTOMATIC)) == 0
    names: list[str] = sample.get("use", []) if automatic else parse_names(settings["use"])
    predictors = find_columns(eligible, names)
    named_ys = find_columns(list_usable_columns(table), [settings["y"], sample.get("y", "")])
    y = named_ys[0] if len(named_ys) > 0 else choose_default_y(table, predictors)
    candidates = [column for column in eligible if column["position"] != y["position"]]
    predictors = [column for column in predictors if column["position"] != y["position"]]
    if len(predictors) == 0 and (automatic or len(names) > len(find_columns(eligible, names))):
        predictors = choose_default_predictors(table, candidates)
    logs, squares, groups = [
        find_columns(eligible, parse_names(text))
        for text in [settings["log"], settings["square"], settings["category"]]
    ]

    def build_column_spec(column: Column, *, is_y: bool) -> ColumnSpec:
        is_declared = (
            not is_y and find_column_index(groups, column) >= 0 and column["kind"] != "date"
        )
        is_category = is_declared or column["rank"] == UNUSABLE
        return {
            "column": convert_to_category(table, column) if is_declared else column,
            "is_declared": is_declared,
            "title": get_axis_titles(settings["source"]).get(column["name"], column["name"]),
            "log": not is_category
            and column["kind"] != "date"
            and find_column_index(logs, column) >= 0,
            "square": not is_category and not is_y and find_column_index(squares, column) >= 0,
            "category": is_category,
        }

    requested_names = [name for name in [settings["y"], *names] if name != ""]
    return {
        "candidates": candidates,
        "y": build_column_spec(y, is_y=True),
        "predictors": [build_column_spec(column, is_y=False) for column in predictors],
        "products": parse_interactions(predictors, settings["interact"]),
        "unknown_names": [
            name
            for name in requested_names
            if len(find_columns_by_name(table["columns"], name)) == 0
        ],
    }


def get_spec_key(state: State) -> list[object]:
    settings = state["settings"]
    transforms = [settings["log"], settings["square"], settings["category"], settings["interact"]]
    return [build_source_cache_key(state), settings["y"], settings["use"], transforms]


def get_spec(state: State) -> ModelSpec:
    return memoize(state, "spec", get_spec_key(state), lambda: build_spec(state))


def serialize_spec(spec: ModelSpec, get_name: Callable[[Column], str]) -> Settings:
    """Return settings that state `spec` explicitly, with no unused names."""
    predictors = spec["predictors"]
    names = [get_name(column_spec["column"]) for column_spec in predictors]
    return {
        "y": get_name(spec["y"]["column"]),
        "use": join_names(names),
        "log": join_names(
            [
                get_name(column_spec["column"])
                for column_spec in [spec["y"], *predictors]
                if column_spec["log"]
            ]
        ),
        "square": join_names(
            [get_name(column_spec["column"]) for column_spec in predictors if column_spec["square"]]
        ),
        "category": join_names(
            [
                get_name(column_spec["column"])
                for column_spec in predictors
                if column_spec["is_declared"]
            ]
        ),
        "interact": join_pairs([[names[index] for index in pair] for pair in spec["products"]]),
    }


def create_adapter(state: State) -> WorkspaceAdapter:
    """Create the workspace adapter. It caches the spec, so use it for one scene or event only.

    Column names are specific to a table, so each table starts with `DEFAULT_SELECTION`.
    """
    cache: list[ModelSpec] = []

    def get_cached_spec() -> ModelSpec:
        if len(cache) == 0:
            cache.append(get_spec(state))
        return cache[0]

    return {
        "state": state,
        "can_add_points": False,
        "view_defaults": {**DEFAULT_SELECTION, "term": 1, "row": None, "turn": None},
        "column_defaults": DEFAULT_SELECTION,
        "columns": lambda: [
            column_spec["column"]
            for column_spec in [*get_cached_spec()["predictors"], get_cached_spec()["y"]]
        ],
        "rename_columns": lambda names: serialize_spec(
            get_cached_spec(), lambda column: names[column["name"]]
        ),
    }
