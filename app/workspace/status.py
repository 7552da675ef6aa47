"""The Data menu, the status line and the warning about work that is not stored."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.tables.messages import describe_exclusions, format_diagnostic
from regression_lab.app.workspace.source import (
    get_active_edits,
    get_current_table,
    get_file_error,
    get_file_table,
    get_selection,
    get_source_text,
)
from regression_lab.app.workspace.types import State, WorkspaceAdapter
from regression_lab.app.workspace.work import (
    BLANK_SOURCE,
    TABLE_PREFIX,
    TEXT_PREFIX,
    USER_SOURCE,
    get_bundled_tables,
    get_current_edits,
    get_current_key,
    get_table_text,
    get_table_work,
    is_text_lost,
    list_open_keys,
    resolve_user_key,
)
from regression_lab.widgets.i18n import mark_for_translation, translate, translate_plural
from regression_lab.widgets.nodes import build_coloured_text, build_option
from regression_lab.widgets.types import Node

BLANK_TITLE = mark_for_translation("An empty plot")
USER_TABLE_TITLE = mark_for_translation("Your file or cells")
# Stored in English and translated on display.
LINK_TITLE = mark_for_translation("Points from a link")


def is_showing_user_work(state: State) -> bool:
    """Return whether a user table or the blank plot is shown. Starting a task would replace it."""
    return state["settings"]["source"] in [USER_SOURCE, BLANK_SOURCE]


def format_table_name(name: str) -> str:
    return translate(LINK_TITLE) if name == LINK_TITLE else name


def format_user_table_title(state: State, key: str) -> str:
    table = get_table_work(state, key)
    if table["fingerprint"] == 0:
        return translate("Your own points")
    return format_table_name(table["name"]) or translate("Pasted cells")


def build_source_options(adapter: WorkspaceAdapter) -> list[Node]:
    """Return the Data menu's options. The current user table has the value `USER_SOURCE`."""
    state = adapter["state"]
    titles = [[key, translate(table["title"])] for key, table in get_bundled_tables(state).items()]
    if (
        adapter["can_add_points"]
        or get_current_key(state) == BLANK_SOURCE
        or len(get_table_work(state, BLANK_SOURCE)["edits"]) > 0
    ):
        titles.append([BLANK_SOURCE, translate(BLANK_TITLE)])
    keys, current = list_open_keys(state), resolve_user_key(state, state["settings"])
    title_counts: dict[str, int] = {}
    for key in keys:
        title = format_user_table_title(state, key)
        occurrence = title_counts.get("title " + title, 0) + 1
        title_counts["title " + title] = occurrence
        titles.append([key, title if occurrence == 1 else f"{title} ({occurrence})"])
    if len(keys) == 0:
        titles.append([current, translate(USER_TABLE_TITLE)])
    options: list[Node] = []
    for key, title in titles:
        edited = len(get_table_work(state, key)["edits"]) > 0
        label = translate("Edited: {title}", {"title": title}) if edited else title
        options.append(build_option(USER_SOURCE if key == current else key, label))
    return memoize(state, "sources", [options], lambda: options)


def describe_source(adapter: WorkspaceAdapter) -> str:
    state = adapter["state"]
    key, edited = get_current_key(state), len(get_current_edits(state)) > 0
    if get_table_text(state, key) != "":
        return translate(
            "{name}. It stays on this device.", {"name": format_user_table_title(state, key)}
        )
    if (
        is_showing_user_work(state)
        and not edited
        and not (key == BLANK_SOURCE and adapter["can_add_points"])
    ):
        return translate(
            "No table is open on this device. Open a file, drop one here, or paste cells."
        )
    if is_showing_user_work(state):
        return (
            translate("Click the plot to add points.")
            if adapter["can_add_points"]
            else translate("Your own points.")
        )
    credit = translate(get_bundled_tables(state)[key]["credit"])
    return (
        translate("Edited by you. These are no longer the original points.") if edited else credit
    )


def describe_table_error(adapter: WorkspaceAdapter) -> str:
    state = adapter["state"]
    key = get_current_key(state)
    name = format_user_table_title(state, key)
    if is_text_lost(state, key):
        return translate(
            "The browser could not keep “{name}”. Open it again, and your edits come back.",
            {"name": name},
        )
    sideways = get_source_text(state) != "" and get_file_table(state)["sideways"]
    problem = get_file_error(state)
    if problem is not None:
        values = {"name": name, "problem": format_diagnostic(problem, sideways=sideways)}
        return translate("“{name}” cannot be read. {problem}", values)
    ambiguities = get_selection(adapter)["ambiguities"]
    return format_diagnostic(ambiguities[0], sideways=sideways) if len(ambiguities) > 0 else ""


def describe_date_units(adapter: WorkspaceAdapter) -> str:
    dated = [column["kind"] == "date" for column in adapter["columns"]()]
    if any(dated[:-1]):
        return translate("Dates count as days since 1970-01-01. The slope is per day.")
    return translate("Dates count as days since 1970-01-01.") if dated[-1] else ""


def list_reading_notes(adapter: WorkspaceAdapter) -> list[str]:
    """Return the notes on how the table was read. Some may be empty strings."""
    state = adapter["state"]
    selection, sideways = get_selection(adapter), get_current_table(state)["sideways"]
    notes = [describe_exclusions(selection, sideways=sideways), describe_date_units(adapter)]
    notes.extend(
        [format_diagnostic(warning, sideways=sideways) for warning in selection["warnings"]]
    )
    if len(get_active_edits(state)) < len(get_current_edits(state)):
        notes.append(
            translate(
                "Some edits are for other rows and columns. They come back with that reading."
            )
        )
    return notes


def build_status(adapter: WorkspaceAdapter, extra_notes: list[str]) -> list[Node]:
    problem = adapter["state"].get("rejection", "") or describe_table_error(adapter)
    if problem != "":
        return [build_coloured_text("error", problem)]
    return [
        " ".join(
            [
                note
                for note in [describe_source(adapter), *list_reading_notes(adapter), *extra_notes]
                if note != ""
            ]
        )
    ]


def format_reload_warning(state: State) -> str:
    """Return an inline warning, because mobile browsers may not prompt on `beforeunload`."""
    unstored_parts = state.get("unpersisted", [])
    if len(unstored_parts) == 0:
        return ""
    if any([part.startswith(TABLE_PREFIX) for part in unstored_parts]):
        return translate(
            "This browser cannot keep your work. Use Save CSV before you reload or leave."
        )
    names = [
        format_user_table_title(state, key)
        for key in list_open_keys(state)
        if TEXT_PREFIX + key in unstored_parts
    ]
    if len(names) == 0:
        return ""
    return translate_plural(
        "The browser has no room for {names}. After a reload, open it again. Edits are kept.",
        "The browser has no room for {names}. After a reload, open them again. Edits are kept.",
        len(names),
        {"names": ", ".join(names)},
    )
