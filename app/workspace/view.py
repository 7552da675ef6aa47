"""Settings and markup shared by the labs that open tables."""

from collections.abc import Mapping
from typing import Any

import param

from regression_lab.app.workspace.status import BLANK_TITLE, USER_TABLE_TITLE
from regression_lab.app.workspace.types import BundledSource
from regression_lab.app.workspace.work import BLANK_SOURCE, USER_SOURCE
from regression_lab.widgets.controls import (
    build_button,
    build_chips,
    build_menu,
    build_row,
    build_switch,
)
from regression_lab.widgets.html import build_command, build_dialog, build_scroller, build_tag
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.readouts import build_readout, build_remark_slot, build_slot
from regression_lab.widgets.types import Node

CUSTOM_TABLE_LABELS = {
    "title": mark_for_translation("The course’s table"),
    "credit": mark_for_translation("Your course’s table."),
}


def build_source_labels(tables: Mapping[str, BundledSource]) -> dict[str, str]:
    built_in = {table["title"]: name for name, table in tables.items()}
    return built_in | {BLANK_TITLE: BLANK_SOURCE, USER_TABLE_TITLE: USER_SOURCE}


def create_decimal_setting() -> param.Selector[str]:
    return param.Selector(
        default="auto",
        objects={
            mark_for_translation("Not sure"): "auto",
            mark_for_translation("A point: 1.5"): "point",
            mark_for_translation("A comma: 1,5"): "comma",
        },
        label=mark_for_translation("Decimals have"),
    )


def create_totals_setting() -> param.Boolean[bool]:
    return param.Boolean(default=False, label=mark_for_translation("That row is data: keep it"))


def build_fact_entry(title: str, name: str) -> Node:
    """Return one entry of a `facts` description list."""
    return build_tag(
        "div", build_tag("dt", title), build_tag("dd", build_readout(name, small=True))
    )


def _build_table_dialog() -> Node:
    """Return the table dialog. The class `card` defers its updates during a drag."""
    title = translate("The table as it was read")
    view = build_tag(
        "div",
        build_slot("reading-controls", "div", class_="choices"),
        build_slot("reading-status", "p", role="status"),
        build_slot("reading-answers", "div", class_="row answers"),
        build_slot("pager", "div", class_="row pager"),
        build_scroller(
            translate("Rows"), build_slot("rows", "table", class_="values", aria_label=title)
        ),
        build_row(
            build_slot("retrace", "div", class_="row"),
            build_button("save-fitted", translate("Save CSV with predictions")),
        ),
        class_="card reading",
    )
    return build_dialog("reading", title, view)


def build_toolbar(settings: Any, *extra_buttons: Node) -> list[Node]:
    """Return the toolbar, with `extra_buttons` appended. `settings` is the lab's `param`."""
    paste = build_dialog(
        "paste",
        translate("Paste cells from a spreadsheet"),
        build_tag("textarea", aria_label=translate("The cells"), spellcheck="false"),
        build_row(build_command("use-text", translate("Use these cells"), class_="primary")),
    )
    close_label = translate("Close this table")
    tools = build_row(
        build_menu(settings.source, "sources"),
        build_button(
            "close-table", "×", aria_label=close_label, title=close_label, data_part="close-table"
        ),
        build_command("open", translate("Open a file")),
        build_command("paste", translate("Paste"), class_="prose"),
        build_button("undo", translate("Undo")),
        build_button("redo", translate("Redo")),
        *extra_buttons,
    )
    return [
        tools,
        build_tag(
            "div",
            build_remark_slot("status", 1, role="status"),
            build_command("show-reading", translate("See the table"), data_part="see-table"),
            class_="status-line",
        ),
        # The status line is hidden during a task, so errors need a separate slot.
        build_slot("refusal", "p", class_="warning in-task", role="alert", data_part="refusal"),
        build_slot("answers", "div", class_="row answers"),
        build_slot(
            "reload-warning", "p", class_="warning", role="alert", data_part="reload-warning"
        ),
        build_tag("div", build_chips(settings.decimal), data_part="decimal"),
        build_tag("div", build_switch(settings.totals), data_part="totals"),
        build_tag("input", type="file", hidden=True),
        paste,
        _build_table_dialog(),
    ]
