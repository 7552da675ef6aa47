"""Messages for the reader's diagnostics, shared by the page and the command line."""

from regression_lab.app.tables.selection import count_skipped_rows
from regression_lab.app.tables.types import Diagnostic, Selection
from regression_lab.widgets.graphemes import truncate_graphemes
from regression_lab.widgets.i18n import mark_for_translation, translate, translate_plural
from regression_lab.widgets.number_format import format_grouped

MAX_QUOTED_LENGTH = 40  # characters of a cell or a name
MAX_QUOTED_CELLS = 4

MESSAGES = {
    # Errors
    "empty": mark_for_translation("There is nothing in it."),
    "no-numbers": mark_for_translation(
        "No row has two numbers in it. The table needs two columns of numbers."
    ),
    "format": mark_for_translation(
        "This file’s format is {format}, which cannot be read here. "
        "Save the table as CSV in the program that opens it, or paste its cells into the page."
    ),
    "archive": mark_for_translation(
        "This file is packed as {format}. Unpack it, and use the table inside, saved as CSV."
    ),
    "binary": mark_for_translation(
        "This file’s format is not known, or the file is damaged. Save the table as CSV."
    ),
    "not-text": mark_for_translation(
        "This file cannot be read as text. If it is text, name its encoding, "
        "or save it as “CSV UTF-8”."
    ),
    "too-large": mark_for_translation("The data is {size} MB, and the limit is 20 MB."),
    "too-many-rows": mark_for_translation(
        "The table has more than {limit} rows, which is the limit."
    ),
    "long-line": mark_for_translation("A line is over {limit} characters, which is the limit."),
    "too-long-to-turn": mark_for_translation(
        "Rows and columns can be swapped only up to {limit} rows."
    ),
    "no-such-line": mark_for_translation("The table has no row at {place}."),
    "empty-column": mark_for_translation(
        "The column “{column}” has no values. Fill it in, or use another."
    ),
    "declared-column": mark_for_translation("The type of the column “{column}” is not numbers."),
    "text-column": mark_for_translation(
        "The column “{column}” does not hold numbers: {place} has “{cell}”. "
        "Write one number in each cell, or use another column."
    ),
    "clock-column": mark_for_translation(
        "The column “{column}” holds times, such as “{cell}” ({place}). "
        "Write each as one number, such as minutes."
    ),
    "mixed-units": mark_for_translation(
        "The column “{column}” mixes units: {place} has “{cell}”. Write every value in one unit."
    ),
    "formula-column": mark_for_translation(
        "The column “{column}” holds formulas with no stored value, such as “{cell}” ({place}). "
        "Open the file in a spreadsheet and save it again."
    ),
    # Ambiguities
    "lost-sign": mark_for_translation(
        "“{cell}” in the column “{column}” ({place}) has a sign that could not be read. "
        "The file has another encoding."
    ),
    "decimal": mark_for_translation(
        "“{cell}” in the column “{column}” ({place}) could be {point} or {comma}."
    ),
    "date-order": mark_for_translation(
        "The order of day, month and year is not certain in the column “{column}”: "
        "{place} has “{cell}”."
    ),
    "other-type": mark_for_translation(
        "The column “{column}” has values such as “{usual}”, but also {examples} ({place})."
    ),
    "other-unit": mark_for_translation(
        "The column “{column}” has “{usual}”, but also {examples} ({place}). The units may differ."
    ),
    "far-value": mark_for_translation(
        "In the column “{column}”, {examples} is far from the rest ({place}). It may mean missing."
    ),
    "separator": mark_for_translation("The cells could be separated in two ways."),
    "sideways": mark_for_translation("This table may lie sideways, with one variable in each row."),
    "perhaps-header": mark_for_translation(
        "The numbers in {place} could be the columns’ names, or data."
    ),
    "short-header": mark_for_translation(
        "The header ({place}) has {names} names, but the rows have {cells} cells. If commas stand "
        "inside the numbers, put those numbers in quotes. If not, say which column has no name."
    ),
    "one-column": mark_for_translation(
        "This may be one column of numbers with decimal commas, such as “{cell}”. "
        "A line needs two columns."
    ),
    "second-table": mark_for_translation(
        "Another table, with other names, seems to start above {first}."
    ),
    "perhaps-summary": mark_for_translation(
        "This could be data, or a summary of other rows: {place}."
    ),
    "perhaps-limits": mark_for_translation(
        "This could be data, or the highest possible marks: {place}."
    ),
    "stands-apart": mark_for_translation(
        "This is unlike the other rows, and may not be data: {place}."
    ),
    # Warnings
    "like-summary": mark_for_translation(
        "Used as data, but it looks like a summary of other rows: {place}."
    ),
    "like-limits": mark_for_translation(
        "Used as data, but it could be the highest possible marks: {place}."
    ),
    "unlike-others": mark_for_translation(
        "Used as data, but it is unlike the other rows: {place}."
    ),
    "dropped-level": mark_for_translation(
        "In the column “{column}”, {examples} was read as missing ({place}). It may name a group."
    ),
    "kept-level": mark_for_translation(
        "In the column “{column}”, {examples} was read as a group ({place}). It may mean missing."
    ),
    "numbered-levels": mark_for_translation(
        "The column “{column}” is read as numbers, but {examples} may name groups."
    ),
    "passed-over": mark_for_translation(
        "Passed over as a title or a note, but it holds numbers: {place}."
    ),
    "numbers-as-names": mark_for_translation(
        "The numbers in {place} were read as the columns’ names."
    ),
    "other-header": mark_for_translation("The columns’ names could also be the words in {place}."),
    "turned": mark_for_translation("The table was read sideways, with one variable in each row."),
    "decimal-assumed": mark_for_translation(
        "“{cell}” in the column “{column}” was read as {point}, not {comma}."
    ),
    "spellings": mark_for_translation(
        "“{one}” and “{cell}” in the column “{column}” are counted as two groups. "
        "If they are one group, write them the same way."
    ),
    "lost-letters": mark_for_translation(
        "Some letters in the names could not be read. The file has another encoding."
    ),
}

REASONS = {
    "title": mark_for_translation("a title"),
    "header": mark_for_translation("the header"),
    "units": mark_for_translation("units"),
    "note": mark_for_translation("a note"),
    "summary": mark_for_translation("a summary row"),
    "limits": mark_for_translation("the highest possible marks"),
    "ragged": mark_for_translation("too many or too few cells"),
    "omitted": mark_for_translation("your choice"),
    "missing": mark_for_translation("a missing value"),
    "text": mark_for_translation("text in place of a number"),
    "not-date": mark_for_translation("text in place of a date"),
    "other-unit": mark_for_translation("another unit"),
    "formula": mark_for_translation("a formula with no stored value"),
    "huge": mark_for_translation("a number beyond 1e100"),
}


def format_location(lines: list[int], sideways: bool) -> str:
    """Format `lines` as line numbers, or as column numbers if `sideways`."""
    values = {"first": str(lines[0]), "more": format_grouped(len(lines) - 1)}
    if sideways:
        if len(lines) == 1:
            return translate("column {first}", values)
        return translate("column {first} and {more} more", values)
    if len(lines) == 1:
        return translate("line {first}", values)
    return translate("line {first} and {more} more", values)


def truncate_text(text: str) -> str:
    is_short = len(text) <= MAX_QUOTED_LENGTH
    return text if is_short else truncate_graphemes(text, MAX_QUOTED_LENGTH - 1) + "…"


def format_diagnostic(diagnostic: Diagnostic, *, sideways: bool = False) -> str:
    values = {name: truncate_text(value) for name, value in diagnostic["facts"].items()}
    lines, cells = diagnostic["lines"], diagnostic["facts"].get("examples", "").split("\n")
    quoted = ["“" + truncate_text(cell) + "”" for cell in cells[:MAX_QUOTED_CELLS]]
    values["examples"] = ", ".join(quoted) + (", …" if len(cells) > len(quoted) else "")
    if len(lines) > 0:
        values["place"] = format_location(lines, sideways)
        values["first"] = format_location(lines[:1], sideways)
    return translate(MESSAGES[diagnostic["code"]], values)


def format_reason(code: str) -> str:
    return translate(REASONS[code])


def describe_exclusions(selection: Selection, *, sideways: bool) -> str:
    reasons: list[str] = []
    for group in selection["exclusions"]:
        reason, location = format_reason(group["code"]), format_location(group["lines"], sideways)
        reasons.append(translate("{reason} ({place})", {"reason": reason, "place": location}))
    if len(reasons) == 0:
        return ""
    return translate_plural(
        "Left out {count} row: {reasons}.",
        "Left out {count} rows: {reasons}.",
        count_skipped_rows(selection),
        {"reasons": "; ".join(reasons)},
    )
