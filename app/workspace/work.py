"""Accessors for the user's tables, stored as parts of `state["work"]`.

    table/<key>   a `TableWork`. The key is a built-in source's name, or own-1, own-2 and so on.
    text/<key>    an opened table's text, which never changes
    text/<key>/<encoding>   the same file, decoded in another encoding
    history       a `History`
    paging        a `Paging`
    refused       an `IncomingTable` without text: the last file rejected for its encoding

Parts are replaced, never mutated: the page detects changes to store by identity.
"""

from typing import cast

from regression_lab.app.tables.choices import build_default_choices
from regression_lab.app.workspace.types import BundledSource, Edit, Settings, State, TableWork

USER_SOURCE = "own"
BLANK_SOURCE = "blank"
USER_KEY_PREFIX = "own-"
TABLE_PREFIX = "table/"
TEXT_PREFIX = "text/"
HISTORY_KEY = "history"
PAGING_KEY = "paging"
REJECTED_FILE_KEY = "refused"
STORAGE_NAMESPACE = "data"  # also the lab key assumed for stored records that have none
FIRST_ADDED_ROW = 100000000  # row ID of the first added point; above any file's line count


def merge_settings(settings: Settings, changes: Settings) -> Settings:
    return {**settings, **changes}


def create_table_work() -> TableWork:
    return {
        "name": "",
        "fingerprint": 0,
        "file": "",
        "reading": build_default_choices(),
        "edits": [],
        "closed": False,
        "views": {},
        "saved": [],
    }


def get_table_work(state: State, key: str) -> TableWork:
    return (
        cast(TableWork, state["work"][TABLE_PREFIX + key])
        if TABLE_PREFIX + key in state["work"]
        else create_table_work()
    )


def set_table_work(state: State, key: str, table: TableWork) -> None:
    state["work"][TABLE_PREFIX + key] = table


def build_text_key(key: str, encoding: str) -> str:
    return TEXT_PREFIX + key + "/" + encoding


def get_table_text(state: State, key: str) -> str:
    work = state["work"]
    part = build_text_key(key, get_table_work(state, key)["reading"]["encoding"])
    return cast(str, work[part] if part in work else work.get(TEXT_PREFIX + key, ""))


def is_text_lost(state: State, key: str) -> bool:
    """Return whether table `key` had a text that was not restored after a reload."""
    return get_table_work(state, key)["fingerprint"] != 0 and get_table_text(state, key) == ""


def list_table_keys(state: State) -> list[str]:
    return [part[len(TABLE_PREFIX) :] for part in state["work"] if part.startswith(TABLE_PREFIX)]


def is_user_key(key: str) -> bool:
    return key.startswith(USER_KEY_PREFIX)


def parse_user_key_number(key: str) -> int:
    return int(key[len(USER_KEY_PREFIX) :])


def list_user_keys(state: State) -> list[str]:
    """Return the keys of the user tables, oldest first, including closed ones."""
    return sorted(
        [key for key in list_table_keys(state) if is_user_key(key)], key=parse_user_key_number
    )


def list_open_keys(state: State) -> list[str]:
    return [key for key in list_user_keys(state) if not get_table_work(state, key)["closed"]]


def generate_user_key(state: State) -> str:
    keys = list_user_keys(state)
    return USER_KEY_PREFIX + str(1 if len(keys) == 0 else parse_user_key_number(keys[-1]) + 1)


def resolve_user_key(state: State, settings: Settings) -> str:
    """Return `settings["table"]` if open, else the newest open user table, else a new key."""
    key: str = settings["table"]
    if (
        is_user_key(key)
        and TABLE_PREFIX + key in state["work"]
        and not get_table_work(state, key)["closed"]
    ):
        return key
    keys = list_open_keys(state)
    return keys[-1] if len(keys) > 0 else generate_user_key(state)


def resolve_table_key(state: State, settings: Settings) -> str:
    source: str = settings["source"]
    return resolve_user_key(state, settings) if source == USER_SOURCE else source


def get_current_key(state: State) -> str:
    return resolve_table_key(state, state["settings"])


def get_current_work(state: State) -> TableWork:
    return get_table_work(state, get_current_key(state))


def get_current_edits(state: State) -> list[Edit]:
    return get_current_work(state)["edits"]


def get_bundled_tables(state: State) -> dict[str, BundledSource]:
    """Return this lab's bundled tables. Labs share the edits of tables with the same key."""
    data = state["data"]
    return cast(dict[str, BundledSource], data["samples"] if "samples" in data else data["tables"])


def is_table_in_lab(state: State, key: str) -> bool:
    return is_user_key(key) or key == BLANK_SOURCE or key in get_bundled_tables(state)
