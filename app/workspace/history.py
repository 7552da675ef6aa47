"""Undo and Redo. Every change to a table's edits or reading choices is recorded as a step."""

from typing import cast

from regression_lab.app.workspace.types import (
    Edit,
    History,
    HistoryStep,
    Settings,
    State,
    TableChange,
)
from regression_lab.app.workspace.work import (
    HISTORY_KEY,
    get_current_edits,
    get_current_key,
    get_table_work,
    is_table_in_lab,
    merge_settings,
    resolve_table_key,
    set_table_work,
)

MAX_UNDO_STEPS = 500


def get_history(state: State) -> History:
    return (
        cast(History, state["work"][HISTORY_KEY])
        if HISTORY_KEY in state["work"]
        else {"undo": [], "redo": []}
    )


def create_empty_change(state: State, key: str) -> TableChange:
    """Return a change that leaves table `key` unmodified, as a base for other changes."""
    table = get_table_work(state, key)
    return {
        "table": key,
        "keep": len(table["edits"]),
        "edits": [],
        "reading": table["reading"],
        "closed": table["closed"],
    }


def apply_change(state: State, change: TableChange) -> TableChange:
    """Apply `change` and return its inverse."""
    key, keep_count = change["table"], change["keep"]
    edits = get_table_work(state, key)["edits"]
    inverse: TableChange = {
        **create_empty_change(state, key),
        "keep": keep_count,
        "edits": edits[keep_count:],
    }
    edits = edits[:keep_count] + change["edits"]
    set_table_work(
        state,
        key,
        {
            **get_table_work(state, key),
            "edits": edits,
            "reading": change["reading"],
            "closed": change["closed"],
        },
    )
    return inverse


def apply_step(state: State, step: HistoryStep) -> HistoryStep:
    """Apply `step` and return its inverse."""
    changes = [apply_change(state, change) for change in step["changes"]]
    return {"lab": step["lab"], "changes": changes, "start": step["end"], "end": step["start"]}


def list_step_tables(state: State, step: HistoryStep) -> list[str]:
    """Return the keys of the tables that `step` changes, or else of the table that it opens."""
    keys = [change["table"] for change in step["changes"]]
    return keys if len(keys) > 0 else [resolve_table_key(state, step["end"])]


def exclude_dependent_steps(
    state: State, steps: list[HistoryStep], keys: list[str]
) -> list[HistoryStep]:
    """Return `steps` without those on the tables `keys` and those that depend on them."""
    remaining_steps: list[HistoryStep] = []
    for step in reversed(steps):
        tables = list_step_tables(state, step)
        if any([key in keys for key in tables]):
            keys = keys + tables
        else:
            remaining_steps.insert(0, step)
    return remaining_steps


def record_step(state: State, changes: list[TableChange], settings: Settings) -> None:
    """Apply `changes` as one undo step ending on `settings`. Other tables keep their redo steps."""
    start, history = state["settings"].copy(), get_history(state)
    end = merge_settings(start, settings)
    step: HistoryStep = {"lab": state["lab"], "changes": changes, "start": start, "end": end}
    undo = history["undo"][-(MAX_UNDO_STEPS - 1) :]
    undo.append(apply_step(state, step))
    redo = exclude_dependent_steps(state, history["redo"], list_step_tables(state, step))
    state["work"][HISTORY_KEY] = {"undo": undo, "redo": redo}


def record_edit(state: State, edit: Edit, settings: Settings) -> None:
    record_step(
        state, [{**create_empty_change(state, get_current_key(state)), "edits": [edit]}], settings
    )


def continue_edit(state: State, edit: Edit) -> None:
    """Replace the previous edit of the same row with `edit`, so that a drag is one undo step."""
    key, edits, steps = get_current_key(state), get_current_edits(state), get_history(state)["undo"]
    undo_change: TableChange = {**create_empty_change(state, key), "keep": len(edits) - 1}
    if len(steps) > 0 and steps[-1]["changes"] == [undo_change] and edits[-1]["row"] == edit["row"]:
        apply_change(state, {**undo_change, "edits": [edit]})
    else:
        record_edit(state, edit, {})


def find_next_step_index(state: State, direction: str) -> int:
    """Return the index of this lab's next step in `direction` ("undo" or "redo"), or -1.

    Another lab's step qualifies if this lab also has all the tables that it changes.
    """
    history = get_history(state)
    steps = history["redo"] if direction == "redo" else history["undo"]
    blocked_keys: list[str] = []
    for index in range(len(steps) - 1, -1, -1):
        keys = [change["table"] for change in steps[index]["changes"]]
        is_applicable = all(
            [is_table_in_lab(state, key) and key not in blocked_keys for key in keys]
        )
        if is_applicable and (len(keys) > 0 or steps[index]["lab"] == state["lab"]):
            return index
        blocked_keys.extend(keys)
    return -1


def apply_history_step(state: State, direction: str) -> HistoryStep | None:
    """Apply and return the next step in `direction` ("undo" or "redo"), or None."""
    history, index = get_history(state), find_next_step_index(state, direction)
    source_stack, target_stack = history["undo"][:], history["redo"][:]
    if direction == "redo":
        source_stack, target_stack = target_stack, source_stack
    if index < 0:
        return None
    step = source_stack.pop(index)
    if step["lab"] == state["lab"] and resolve_table_key(state, step["start"]) == get_current_key(
        state
    ):
        step = {**step, "start": state["settings"].copy()}
    target_stack.append(apply_step(state, step))
    new_history: History = (
        {"undo": target_stack, "redo": source_stack}
        if direction == "redo"
        else {"undo": source_stack, "redo": target_stack}
    )
    state["work"][HISTORY_KEY] = new_history
    return step


def discard_table_steps(state: State, key: str) -> None:
    history = get_history(state)
    state["work"][HISTORY_KEY] = {
        "undo": exclude_dependent_steps(state, history["undo"], [key]),
        "redo": exclude_dependent_steps(state, history["redo"], [key]),
    }
