"""Selects which points of a large table are drawn. The sample is cached during a drag."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.drawing import MAX_DRAWN_POINTS, MAX_DRAWN_RESIDUALS
from regression_lab.app.labs.data.points import (
    build_static_cache_key,
    exclude_row,
    get_holdout_order,
    get_moved_row,
    get_selected_index,
    get_split_fit,
    has_row,
    select_points,
)
from regression_lab.app.labs.data.types import PointSet, State
from regression_lab.app.stats.line import fit_line
from regression_lab.app.stats.sampling import (
    find_notable_rows,
    find_sorted_index,
    sample_rows,
    select_by_index,
)
from regression_lab.app.workspace.work import get_current_edits


def build_sample_cache_key(state: State) -> list[object]:
    return [build_static_cache_key(state), state["settings"]["holdout"], get_selected_index(state)]


def find_required_indexes(state: State) -> list[int]:
    result = get_split_fit(state)
    all_points = result["all_points"]
    rows = [edit["row"] for edit in get_current_edits(state) if has_row(all_points, edit["row"])]
    static_points = exclude_row(all_points, get_moved_row(state))
    xs, ys = static_points["xs"], static_points["ys"]
    fit = result["fit"] if static_points is result["train"] else fit_line(xs, ys)
    rows.extend(select_by_index(static_points["rows"], find_notable_rows(xs, ys, fit)))
    return [find_sorted_index(all_points["rows"], row) for row in rows]


def sample_point_indexes(state: State, max_count: int) -> list[int]:
    """Return indexes into all points. A smaller sample is a subset of a larger one."""

    def compute_sample() -> list[int]:
        n = len(get_split_fit(state)["all_points"]["rows"])
        if n <= max_count:
            return sample_rows(n, max_count)
        required = memoize(
            state,
            "required indexes",
            build_static_cache_key(state),
            lambda: find_required_indexes(state),
        )
        return sample_rows(n, max_count, [*required, get_selected_index(state)])

    return memoize(
        state,
        f"indexes {max_count}",
        [build_static_cache_key(state), get_selected_index(state)],
        compute_sample,
    )


def get_drawn_point_indexes(state: State) -> list[int]:
    return sample_point_indexes(state, MAX_DRAWN_POINTS)


def get_drawn_residual_indexes(state: State) -> list[int]:
    return sample_point_indexes(state, MAX_DRAWN_RESIDUALS)


def get_drawn_points(state: State, part: str, max_count: int) -> PointSet:
    """Return the sampled points in `part` ("train" or "test")."""
    result = get_split_fit(state)

    def compute_indexes() -> list[int]:
        n, test_count = len(result["all_points"]["rows"]), len(result["test"]["rows"])
        is_test = [False] * n
        for index in get_holdout_order(state, n)[:test_count] if test_count > 0 else []:
            is_test[index] = True
        return [
            index
            for index in sample_point_indexes(state, max_count)
            if is_test[index] == (part == "test")
        ]

    return select_points(
        result["all_points"],
        memoize(state, f"{part} {max_count}", build_sample_cache_key(state), compute_indexes),
    )


def get_unselected_points(state: State, part: str) -> PointSet:
    """Return the drawn points except the selected one, which is drawn as a handle."""
    selected_index = get_selected_index(state)
    row = -1 if selected_index < 0 else get_split_fit(state)["all_points"]["rows"][selected_index]
    key = [
        build_sample_cache_key(state),
        [] if row == get_moved_row(state) else get_current_edits(state)[-1:],
    ]
    return memoize(
        state,
        "unselected " + part,
        key,
        lambda: exclude_row(get_drawn_points(state, part, MAX_DRAWN_POINTS), row),
    )
