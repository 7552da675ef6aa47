"""The current table as (x, y) points: column selection, edits, split and fit."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.data.types import Columns, PointSet, Settings, SplitFit, State
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.sampling import (
    compute_test_count,
    select_by_index,
    shuffle_row_indexes,
)
from regression_lab.app.tables.columns import list_preferred_columns, list_usable_columns
from regression_lab.app.tables.types import Column, Selection
from regression_lab.app.workspace.source import (
    build_source_cache_key,
    find_columns_by_name,
    get_current_table,
    get_edited_rows,
    get_selection,
    has_line,
)
from regression_lab.app.workspace.types import WorkspaceAdapter
from regression_lab.app.workspace.work import FIRST_ADDED_ROW, get_current_edits


def build_table_cache_key(state: State) -> list[object]:
    return [build_source_cache_key(state), state["settings"]["x"], state["settings"]["y"]]


def get_xy_columns(state: State) -> Columns:
    """Return the x and y columns by name, falling back to the first unused column."""

    def choose_columns() -> Columns:
        table = get_current_table(state)
        usable_columns, fallback_columns = list_usable_columns(table), list_preferred_columns(table)
        x = find_columns_by_name(usable_columns, state["settings"]["x"])
        y = [
            column
            for column in find_columns_by_name(usable_columns, state["settings"]["y"])
            if len(x) == 0 or column is not x[0]
        ]
        x = x or [column for column in fallback_columns if len(y) == 0 or column is not y[0]]
        y = y or [column for column in fallback_columns if column is not x[0]]
        return {"x": x[0], "y": y[0]}

    return memoize(state, "columns", build_table_cache_key(state), choose_columns)


def get_column_names(state: State) -> list[str]:
    columns = get_xy_columns(state)
    return [columns["x"]["name"], columns["y"]["name"]]


def create_adapter(state: State) -> WorkspaceAdapter:
    def get_columns() -> list[Column]:
        chosen = get_xy_columns(state)
        return [chosen["x"], chosen["y"]]

    def rename_columns(names: dict[str, str]) -> Settings:
        x, y = get_column_names(state)
        return {"x": names[x], "y": names[y]}

    return {
        "state": state,
        "can_add_points": True,
        "view_defaults": {"slope": None, "intercept": None, "ask": None, "point": 1},
        "column_defaults": {"x": "", "y": ""},
        "columns": get_columns,
        "rename_columns": rename_columns,
    }


def get_xy_selection(state: State) -> Selection:
    return get_selection(create_adapter(state))


def has_row(point_set: PointSet, row: int) -> bool:
    return has_line(point_set["rows"], row)


def get_original_points(state: State) -> PointSet:
    selection = get_xy_selection(state)
    xs, ys = selection["values"]
    return {"xs": xs, "ys": ys, "rows": selection["lines"]}


def get_edited_points(state: State) -> PointSet:
    rows = get_edited_rows(create_adapter(state))
    xs, ys = rows["values"]
    return {"xs": xs, "ys": ys, "rows": rows["lines"]}


def get_next_row_id(state: State) -> int:
    return max([FIRST_ADDED_ROW, *[edit["row"] + 1 for edit in get_current_edits(state)]])


def select_points(point_set: PointSet, indexes: list[int]) -> PointSet:
    xs, ys = select_by_index(point_set["xs"], indexes), select_by_index(point_set["ys"], indexes)
    return {"xs": xs, "ys": ys, "rows": select_by_index(point_set["rows"], indexes)}


def exclude_row(point_set: PointSet, row: int) -> PointSet:
    rows = point_set["rows"]
    return (
        point_set
        if row < 0
        else select_points(point_set, [index for index in range(len(rows)) if rows[index] != row])
    )


def get_moved_row(state: State) -> int:
    """Return the row that the last edit moved (a drag may be in progress), or -1."""
    edits = get_current_edits(state)
    return edits[-1]["row"] if len(edits) > 0 and edits[-1]["action"] == "move" else -1


def build_static_cache_key(state: State) -> list[object]:
    """Return a cache key for all points except the last moved one. It is constant in a drag."""
    edits, row = get_current_edits(state), get_moved_row(state)
    columns = [] if row < 0 else [cell["position"] for cell in edits[-1]["cells"]]
    return [build_table_cache_key(state), edits if row < 0 else edits[:-1], row, columns]


def build_fit_cache_key(state: State) -> list[object]:
    return [build_table_cache_key(state), get_current_edits(state), state["settings"]["holdout"]]


def get_holdout_order(state: State, n: int) -> list[int]:
    return memoize(state, "order", [n], lambda: shuffle_row_indexes(n, 0))


def get_split_fit(state: State) -> SplitFit:
    def compute_split_fit() -> SplitFit:
        point_set = get_edited_points(state)
        n = len(point_set["xs"])
        test_count = compute_test_count(n, state["settings"]["holdout"] / 100)
        train, test = point_set, select_points(point_set, [])
        if test_count > 0 and n - test_count >= 2:
            order = get_holdout_order(state, n)
            train = select_points(point_set, order[test_count:])
            test = select_points(point_set, order[:test_count])
        fit = fit_line(train["xs"], train["ys"])
        return {"all_points": point_set, "train": train, "test": test, "fit": fit}

    return memoize(state, "split fit", build_fit_cache_key(state), compute_split_fit)


def get_selected_index(state: State) -> int:
    """Return the selected point's index, or -1 if there are no points."""
    return int(min(state["settings"]["point"], len(get_split_fit(state)["all_points"]["xs"])) - 1)
