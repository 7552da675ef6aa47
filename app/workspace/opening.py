"""Opening, selecting and closing tables. A table stays open until the user closes it."""

from regression_lab.app.tables.columns import list_usable_columns
from regression_lab.app.tables.messages import format_diagnostic
from regression_lab.app.tables.selection import is_row_diagnostic
from regression_lab.app.workspace.history import (
    apply_history_step,
    create_empty_change,
    discard_table_steps,
    record_step,
)
from regression_lab.app.workspace.source import check_fittable, parse_table_cached
from regression_lab.app.workspace.status import format_table_name
from regression_lab.app.workspace.types import IncomingTable, Settings, State, WorkspaceAdapter
from regression_lab.app.workspace.work import (
    REJECTED_FILE_KEY,
    TABLE_PREFIX,
    TEXT_PREFIX,
    USER_SOURCE,
    generate_user_key,
    get_current_key,
    get_table_text,
    get_table_work,
    is_text_lost,
    is_user_key,
    list_open_keys,
    list_user_keys,
    merge_settings,
    resolve_table_key,
    resolve_user_key,
    set_table_work,
)
from regression_lab.widgets.event_types import Reply
from regression_lab.widgets.i18n import translate

MAX_TABLES = 100
MAX_MEGABYTES = 60
FINGERPRINT_CHUNK_LENGTH = 500  # characters


def reset_view_settings(adapter: WorkspaceAdapter, changes: Settings) -> Settings:
    """Return `changes` over the defaults of the settings that depend on the chosen columns."""
    return merge_settings(adapter["view_defaults"], changes)


def get_view_settings(adapter: WorkspaceAdapter, key: str) -> Settings:
    """Return the settings that display table `key`, restoring a user table's saved view."""
    if not is_user_key(key):
        return reset_view_settings(adapter, {"source": key})
    state = adapter["state"]
    saved_view = get_table_work(state, key)["views"].get(state["lab"], {})
    return reset_view_settings(
        adapter, merge_settings(saved_view, {"source": USER_SOURCE, "table": key})
    )


def choose_source(adapter: WorkspaceAdapter, choice: str) -> Settings:
    state = adapter["state"]
    return get_view_settings(
        adapter, resolve_user_key(state, state["settings"]) if choice == USER_SOURCE else choice
    )


def save_view_settings(adapter: WorkspaceAdapter, settings: Settings) -> None:
    state = adapter["state"]
    key = resolve_table_key(state, settings)
    if key in list_user_keys(state):
        table = get_table_work(state, key)
        view = {
            name: settings[name]
            for name in merge_settings(adapter["column_defaults"], adapter["view_defaults"])
        }
        set_table_work(state, key, {**table, "views": {**table["views"], state["lab"]: view}})


def compute_fingerprint(text: str) -> int:
    """Hash a short `text` in full, or a long one's length and 1,000 evenly spaced chunks."""
    total = len(text)
    step = max(FINGERPRINT_CHUNK_LENGTH, total // 1000)
    for character in "".join(
        [text[start : start + FINGERPRINT_CHUNK_LENGTH] for start in range(0, total, step)]
    ):
        total = (total * 65599 + ord(character)) % 4294967291
    return total + 1


def has_capacity(state: State, keys: list[str], text: str) -> bool:
    size = len(text)
    for key in keys:
        size += len(get_table_text(state, key))
    return len(keys) < MAX_TABLES and size <= MAX_MEGABYTES * 1048576


def remove_closed_tables(state: State, text: str) -> None:
    """Delete closed tables, which are retained for Undo, until there is capacity for `text`."""
    for key in list_user_keys(state):
        if get_table_work(state, key)["closed"] and not has_capacity(
            state, list_user_keys(state), text
        ):
            discard_table_steps(state, key)
            for part in list(state["work"].keys()):
                if part in (TABLE_PREFIX + key, TEXT_PREFIX + key) or part.startswith(
                    TEXT_PREFIX + key + "/"
                ):
                    del state["work"][part]


def add_table(state: State, incoming: IncomingTable) -> str:
    """Add `incoming`, or reuse an identical table. Return its key, or "" if over capacity."""
    text, keys = incoming["text"], list_open_keys(state)
    fingerprint = compute_fingerprint(text)
    for key in keys:
        table = get_table_work(state, key)
        if table["fingerprint"] != fingerprint:
            continue
        has_same_options = (
            table["name"] == incoming["name"] and table["reading"] == incoming["reading"]
        )
        is_duplicate = (
            has_same_options and len(table["edits"]) == 0 and get_table_text(state, key) == text
        )
        other_keys = [other_key for other_key in keys if other_key != key]
        if is_duplicate or (is_text_lost(state, key) and has_capacity(state, other_keys, text)):
            state["work"][TEXT_PREFIX + key] = text
            set_table_work(state, key, {**table, "file": incoming["file"]})
            return key
    if not has_capacity(state, keys, text):
        return ""
    key = generate_user_key(state)
    remove_closed_tables(state, text)
    state["work"][TEXT_PREFIX + key] = text
    set_table_work(
        state,
        key,
        {
            **get_table_work(state, key),
            "name": incoming["name"],
            "fingerprint": fingerprint,
            "file": incoming["file"],
            "reading": incoming["reading"],
        },
    )
    return key


def reject_file(name: str, problem: str) -> Reply[Settings]:
    if name == "":
        return {
            "rejection": translate(
                "The pasted text was not opened. {problem}", {"problem": problem}
            )
        }
    values = {"name": format_table_name(name), "problem": problem}
    return {"rejection": translate("“{name}” was not opened. {problem}", values)}


def open_table(
    adapter: WorkspaceAdapter, incoming: IncomingTable, settings: Settings
) -> Reply[Settings]:
    """Validate, add and display `incoming`. `settings` are those from its link, if any."""
    state = adapter["state"]
    table = parse_table_cached(state, incoming["text"], incoming["reading"])
    problem = check_fittable(state, table)
    # Resolving a layout ambiguity may still produce two usable columns.
    has_layout_ambiguity = any(
        [not is_row_diagnostic(ambiguity) for ambiguity in table["ambiguities"]]
    )
    if problem is not None and not (has_layout_ambiguity and len(list_usable_columns(table)) > 0):
        if (
            incoming["file"] != ""
            and problem["code"] not in ("format", "archive", "binary")
            and (table["has_decoding_errors"] or problem["code"] == "not-text")
        ):
            rejected: IncomingTable = {**incoming, "text": ""}
            state["work"][REJECTED_FILE_KEY] = rejected
        return reject_file(incoming["name"], format_diagnostic(problem, sideways=table["sideways"]))
    key = add_table(state, incoming)
    if key == "":
        limit_message = translate(
            "This page holds up to {count} tables and {size} MB. Close a table first.",
            {"count": str(MAX_TABLES), "size": str(MAX_MEGABYTES)},
        )
        return reject_file(incoming["name"], limit_message)
    view = merge_settings(get_view_settings(adapter, key), settings)
    if key != get_current_key(state):
        record_step(state, [], view)
    return {"settings": view}


def close_table(adapter: WorkspaceAdapter) -> Reply[Settings]:
    state = adapter["state"]
    key = get_current_key(state)
    other_keys = [other_key for other_key in list_open_keys(state) if other_key != key]
    if len(other_keys) == len(list_open_keys(state)):
        return {}
    view = (
        get_view_settings(adapter, other_keys[-1])
        if len(other_keys) > 0
        else reset_view_settings(adapter, adapter["column_defaults"])
    )
    record_step(state, [{**create_empty_change(state, key), "closed": True}], view)
    return {"settings": view, "message": translate("The table is closed. Undo brings it back.")}


def apply_undo_or_redo(adapter: WorkspaceAdapter, direction: str) -> Settings:
    """Return the settings after Undo or Redo. Another lab's step only selects its table."""
    state = adapter["state"]
    previous_key, step = get_current_key(state), apply_history_step(state, direction)
    if step is None:
        return {}
    if step["lab"] == state["lab"]:
        return step["end"].copy()
    key = step["changes"][0]["table"]
    key = get_current_key(state) if get_table_work(state, key)["closed"] else key
    return {} if key == previous_key else get_view_settings(adapter, key)
