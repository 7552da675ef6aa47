"""Tracks which edits have not been saved to a CSV."""

from regression_lab.app.workspace.source import get_active_edits, get_edited_rows, has_line
from regression_lab.app.workspace.types import Edit, State, WorkspaceAdapter
from regression_lab.app.workspace.work import (
    get_current_edits,
    get_current_key,
    get_current_work,
    get_table_text,
    get_table_work,
    list_table_keys,
    set_table_work,
)
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_exact
from regression_lab.widgets.types import Link


def summarize_edits(edits: list[Edit]) -> list[str]:
    """Return the net effect of `edits`: "<row> removed", or "<row> <column> <value>" per cell."""
    rows: dict[str, dict[int, str]] = {}
    for edit in edits:
        row = edit["grid"] + str(edit["row"])
        cells = rows.get(row, {}) if edit["action"] == "move" else {-1: f"{row} removed"}
        for cell in edit["cells"]:
            cells[cell["position"]] = f"{row} {cell['position']} {format_exact(cell['value'])}"
        rows[row] = cells
    return sorted([cell for row_cells in rows.values() for cell in row_cells.values()])


def has_unsaved_edits(state: State) -> bool:
    for key in list_table_keys(state):
        table = get_table_work(state, key)
        unsaved = [cell for cell in summarize_edits(table["edits"]) if cell not in table["saved"]]
        if len(unsaved) > 0 and not table["closed"]:
            return True
    return False


def has_user_points(state: State) -> bool:
    return get_table_text(state, get_current_key(state)) != "" or len(get_current_edits(state)) > 0


def mark_edits_saved(adapter: WorkspaceAdapter) -> None:
    """Mark as saved the edits that a CSV contains: selected columns of complete rows only."""
    state, lines = adapter["state"], get_edited_rows(adapter)["lines"]
    positions = [column["position"] for column in adapter["columns"]()]
    saved_edits: list[Edit] = []
    for edit in get_active_edits(state):
        if edit["action"] == "remove" or has_line(lines, edit["row"]):
            cells = [cell for cell in edit["cells"] if cell["position"] in positions]
            saved_edits.append({**edit, "cells": cells})
    saved = get_current_work(state)["saved"] + summarize_edits(saved_edits)
    current = [cell for cell in summarize_edits(get_current_edits(state)) if cell in saved]
    set_table_work(state, get_current_key(state), {**get_current_work(state), "saved": current})


def build_csv_download(name: str, text: str) -> list[str]:
    """Return [name, content]. The byte-order mark makes Excel decode it as UTF-8."""
    return [name, "\ufeff" + text]


def build_link_without_points(state: State) -> Link:
    if has_user_points(state):
        return {"message": translate("Link copied. Your own points are not in it.")}
    return {}
