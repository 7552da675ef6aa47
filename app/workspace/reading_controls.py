"""Controls for a file's reading choices and for resolving ambiguities."""

from regression_lab.app.tables.messages import format_location, truncate_text
from regression_lab.app.tables.types import ChoiceAnswer, Table
from regression_lab.app.workspace.history import find_next_step_index
from regression_lab.app.workspace.rereading import (
    get_pending_diagnostic,
    get_rejected_file,
    list_offered_answers,
)
from regression_lab.app.workspace.source import get_file_table, get_source_text
from regression_lab.app.workspace.types import State, WorkspaceAdapter
from regression_lab.app.workspace.work import get_current_work
from regression_lab.widgets.i18n import (
    mark_for_translation,
    translate,
    translate_in_context,
    translate_plural,
)
from regression_lab.widgets.nodes import build_edit_button, build_edit_menu, build_option
from regression_lab.widgets.types import Node

MAX_HEADER_OPTIONS = 100
SEPARATORS = {
    ",": mark_for_translation("Commas"),
    ";": mark_for_translation("Semicolons"),
    "\t": mark_for_translation("Tabs"),
    "|": mark_for_translation("Bars"),
    " ": mark_for_translation("Spaces"),
    "  ": mark_for_translation("Two or more spaces"),
}
DECIMAL_MARKS = {
    "auto": mark_for_translation("Automatic"),
    "point": mark_for_translation("A point: 1.5"),
    "comma": mark_for_translation("A comma: 1,5"),
}
DATE_ORDERS = {
    "auto": mark_for_translation("Automatic"),
    "dmy": mark_for_translation("Day, month, year"),
    "mdy": mark_for_translation("Month, day, year"),
    "ymd": mark_for_translation("Year, month, day"),
}
COLUMN_ANSWERS = {
    "type number": mark_for_translation("The column holds numbers"),
    "type date": mark_for_translation("The column holds dates"),
    "type category": mark_for_translation("The column holds categories"),
    "units percent": mark_for_translation("Read 0.5 as 50%"),
    "units ignore": mark_for_translation("Use the numbers as written"),
    "units omit": mark_for_translation("Leave those rows out"),
    "missing": mark_for_translation("It means missing"),
    "not-missing": mark_for_translation("It is a real value"),
}
ENCODINGS = {
    "utf-8": mark_for_translation("Unicode (UTF-8)"),
    "windows-1252": mark_for_translation("Western European (Windows-1252)"),
    "windows-1250": mark_for_translation("Central European (Windows-1250)"),
    "windows-1251": mark_for_translation("Cyrillic (Windows-1251)"),
    "windows-1253": mark_for_translation("Greek (Windows-1253)"),
    "windows-1254": mark_for_translation("Turkish (Windows-1254)"),
    "windows-1255": mark_for_translation("Hebrew (Windows-1255)"),
    "windows-1256": mark_for_translation("Arabic (Windows-1256)"),
    "windows-1257": mark_for_translation("Baltic (Windows-1257)"),
    "windows-1258": mark_for_translation("Vietnamese (Windows-1258)"),
    "windows-874": mark_for_translation("Thai (Windows-874)"),
    "shift_jis": mark_for_translation("Japanese (Shift-JIS)"),
    "gb18030": mark_for_translation("Simplified Chinese (GB 18030)"),
    "big5": mark_for_translation("Traditional Chinese (Big5)"),
    "euc-kr": mark_for_translation("Korean (EUC-KR)"),
    "macintosh": mark_for_translation("Old Mac (Mac Roman)"),
    "utf-16le": mark_for_translation("Unicode (UTF-16 LE)"),
    "utf-16be": mark_for_translation("Unicode (UTF-16 BE)"),
}


def build_labelled_menu(name: str, label: str, value: str, labels: dict[str, str]) -> Node:
    return build_edit_menu(
        name, label, value, [build_option(key, translate(text)) for key, text in labels.items()]
    )


def build_encoding_menu(encoding: str) -> Node:
    return build_labelled_menu("encoding", translate("Encoding"), encoding or "utf-8", ENCODINGS)


def build_checkbox(name: str, index: int, label: str, *, checked: bool) -> Node:
    attributes = {
        "role": "checkbox",
        "aria-checked": "true" if checked else "false",
        "class": "tick",
    }
    return build_edit_button(name, index, label, attributes)


def build_step_button(
    name: str, index: int, label: str, *, enabled: bool, aria_label: str = ""
) -> Node:
    """Return a button that uses `aria-disabled`, so that it keeps focus when not `enabled`."""
    return build_edit_button(
        name,
        index,
        label,
        {"aria-disabled": "false" if enabled else "true", "aria-label": aria_label or label},
    )


def format_answer_label(answer: ChoiceAnswer) -> str:
    choice, value = answer["choice"], answer["value"]
    if choice == "columns":
        option = value[0]["option"]
        return translate(
            COLUMN_ANSWERS.get(option) or COLUMN_ANSWERS[option + " " + value[0]["value"]]
        )
    if choice == "used":
        return translate_plural("Use this row", "Use these {count} rows", len(value))
    if choice == "omitted":
        return translate_plural("Leave this row out", "Leave these {count} rows out", len(value))
    if choice == "sideways":
        return (
            translate("Each row is a variable") if value else translate("Each column is a variable")
        )
    if choice == "row_names":
        return (
            translate("The first column has no name")
            if value
            else translate("The last column has no name")
        )
    if choice == "header":
        return translate("They are names") if value > 0 else translate("There is no header")
    if choice == "encoding":
        return translate("Read it as Western European")
    return translate(SEPARATORS[value] if choice == "separator" else DATE_ORDERS[value])


def build_answer_controls(adapter: WorkspaceAdapter) -> list[Node]:
    state = adapter["state"]
    answers = list_offered_answers(adapter)
    controls = [
        build_edit_button("answer", index, format_answer_label(answer))
        for index, answer in enumerate(answers)
    ]
    rejected, diagnostic = get_rejected_file(state), get_pending_diagnostic(adapter)
    if rejected is not None:
        controls.append(build_encoding_menu(rejected["reading"]["encoding"]))
    elif (
        state.get("rejection", "") == ""
        and diagnostic is not None
        and any([candidate["choice"] == "encoding" for candidate in diagnostic["answers"]])
    ):
        controls.append(build_encoding_menu(get_current_work(state)["reading"]["encoding"]))
    return controls


def build_header_menu(table: Table) -> Node:
    options = [build_option("0", translate_in_context("header row", "None"))]
    for index, row in enumerate(table["rows"]):
        if index < MAX_HEADER_OPTIONS or row["line"] == table["header"]:
            location = format_location([row["line"]], table["sideways"])
            values = {"place": location, "cells": truncate_text(" · ".join(row["cells"][:6]))}
            options.append(build_option(str(row["line"]), translate("{place}: {cells}", values)))
    return build_edit_menu("header", translate("Header"), str(table["header"]), options)


def build_reading_controls(state: State) -> list[Node]:
    if get_source_text(state) == "":
        return []
    table, work = get_file_table(state), get_current_work(state)
    reading = work["reading"]
    controls = [
        build_header_menu(table),
        build_labelled_menu("mark", translate("Decimals"), reading["decimal"], DECIMAL_MARKS),
        build_labelled_menu("separator", translate("Separator"), table["separator"], SEPARATORS),
        build_checkbox(
            "sideways", 0, translate("Swap rows and columns"), checked=table["sideways"]
        ),
    ]
    if reading["row_names"] is not None:
        label = translate("The first column has no name")
        controls.append(build_checkbox("row-names", 0, label, checked=reading["row_names"]))
    if reading["dates"] != "auto" or any([column["kind"] == "date" for column in table["columns"]]):
        controls.append(
            build_labelled_menu("dates", translate("Dates"), reading["dates"], DATE_ORDERS)
        )
    if work["file"] != "" and (table["has_decoding_errors"] or reading["encoding"] != ""):
        controls.append(build_encoding_menu(reading["encoding"]))
    return controls


def build_history_buttons(state: State) -> list[Node]:
    return [
        build_step_button(
            "retrace", -1, translate("Undo"), enabled=find_next_step_index(state, "undo") >= 0
        ),
        build_step_button(
            "retrace", 1, translate("Redo"), enabled=find_next_step_index(state, "redo") >= 0
        ),
    ]
