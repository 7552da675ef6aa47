"""The current table as a pandas DataFrame, with the user's reading choices and edits."""

from collections import defaultdict

import pandas as pd

from regression_lab.app.tables.frames import build_dataframe
from regression_lab.app.tables.selection import select_points
from regression_lab.app.workspace.source import get_active_edits, get_current_table
from regression_lab.app.workspace.types import State
from regression_lab.app.workspace.work import FIRST_ADDED_ROW, get_current_work


def build_current_frame(state: State) -> pd.DataFrame:
    """Return the current table. It has no rows while an ambiguity is unresolved."""
    table = get_current_table(state)
    selection = select_points(table, [], get_current_work(state)["reading"])
    lines = dict.fromkeys(selection["lines"])
    cells: dict[int, dict[int, float]] = defaultdict(dict)
    for edit in [] if selection["ambiguities"] else get_active_edits(state):
        if edit["action"] == "remove":
            lines.pop(edit["row"], None)
        elif edit["row"] >= FIRST_ADDED_ROW:
            lines[edit["row"]] = None
        for cell in edit["cells"]:
            cells[cell["position"]][edit["row"]] = cell["value"]
    return build_dataframe(table, list(lines), cells)
