"""Reports the cells that disagree with their column's type, unit or range."""

import re

from regression_lab.app.tables.cells import CLOCK, get_cell, is_missing, list_distinct, read_amount
from regression_lab.app.tables.choices import UNIT_POLICIES, build_column_answer, build_diagnostic
from regression_lab.app.tables.columns import UNUSABLE, is_category, is_label_affix
from regression_lab.app.tables.types import Column, Diagnostic, Selection, Table
from regression_lab.app.tables.values import (
    build_cell_diagnostic,
    build_lost_sign_diagnostic,
    get_unit,
    has_lost_sign,
    is_missing_code,
    normalize_level,
    parse_codes,
)
from regression_lab.widgets.number_format import format_exact

CONVENTIONAL_CODE = re.compile(r"-?9+[789](?:\.9+)?|-?9\.9+|-?(?:777+|888+)")
MAX_FAR_VALUES = 3  # at each end of a column, such as 997, 998 and 999


def explain_unusable_column(table: Table, column: Column) -> Diagnostic:
    """Return a diagnostic for the first cell that prevents `column` from being numeric."""
    unit = None
    for row in table["rows"]:
        cell = get_cell(row, column["position"])
        if row["role"] != "data" or is_missing(cell):
            continue
        if has_lost_sign(cell):
            return build_lost_sign_diagnostic(column, row)
        if read_amount(cell) is None:
            code = "text-column" if CLOCK.fullmatch(cell) is None else "clock-column"
            return build_cell_diagnostic("formula-column" if cell[0] == "=" else code, column, row)
        if unit is not None and get_unit(cell) != unit:
            return build_cell_diagnostic("mixed-units", column, row)
        unit = get_unit(cell)
    code = "empty-column" if unit is None else "declared-column"
    return build_diagnostic(code, [], {"column": column["name"]})


def find_far_values(values: list[float]) -> list[float]:
    """Return the first items of `values`, sorted in either direction, that may be missing codes."""
    distinct = values[:1] + [value for before, value in zip(values, values[1:]) if value != before]
    for count in range(min(MAX_FAR_VALUES, len(distinct) - 2), 0, -1):
        far, rest = distinct[:count], distinct[count:]
        gap, spread = abs(far[-1] - rest[0]), abs(rest[0] - rest[-1])
        is_repeated, is_negative = values[count] in far, far[-1] < 0 <= min(rest[0], rest[-1])
        is_spike = is_negative and values.count(far[-1]) > 10 * values.count(rest[0])
        is_far = gap > 3 * spread or is_spike or (is_negative and gap * len(rest) > 4 * spread)
        is_suspect = is_repeated or (is_negative and gap > 3 * spread and far[0] == round(far[0]))
        if all([CONVENTIONAL_CODE.fullmatch(format_exact(value)) is not None for value in far]):
            if is_far or (is_repeated and gap > spread / 2):
                return far
        # A geometric series, such as doses, has a long last step and is no evidence.
        elif count == 1 and is_suspect and len(rest) >= 4 and 2 * abs(rest[0] - rest[1]) < spread:
            is_survey_code = abs(far[0]) == 9 and gap >= spread and len(values) >= 4 * len(rest)
            return far if is_far or is_survey_code else []
    return []


def check_column(
    table: Table, column: Column, indexes: list[int], selection: Selection, *, is_y: bool
) -> None:
    """Add the ambiguities and warnings of `column`, in the rows at `indexes`, to `selection`."""
    rows, values, unit, options = table["rows"], column["values"], column["unit"], column["options"]
    name, position = column["name"], column["position"]
    cells = [get_cell(row, position) for row in rows]
    present = [index for index in indexes if values[index] is not None]
    is_declared, as_category = len(options["type"]) > 0, [] if is_y else [["type", "category"]]

    def list_cells(row_indexes: list[int]) -> list[str]:
        return list_distinct([cells[index] for index in row_indexes])

    def report(code: str, odd: list[int], answers: list[list[str]], is_blocking: bool) -> None:
        """Report the rows `odd`, if any. Each of `answers` is an option, then its values."""
        if len(odd) > 0:
            usual = next((cells[index] for index in present if get_unit(cells[index]) == unit), "")
            facts = {"column": name, "examples": "\n".join(list_cells(odd)), "usual": usual}
            choices = [build_column_answer(position, item[0], item[1:]) for item in answers]
            is_ambiguity = is_blocking and not table["trusted"]
            target = selection["ambiguities"] if is_ambiguity else selection["warnings"]
            lines = [rows[index]["line"] for index in odd]
            target.append(build_diagnostic(code, lines, facts, choices))

    def check_levels() -> None:
        decided = ["", "None", "none"] + options["missing"] + options["not-missing"]
        codes = [cell for cell in list_cells(indexes) if is_missing(cell) and cell not in decided]
        odd = [index for index in indexes if cells[index] in codes]
        answers = [["missing", *codes], ["not-missing", *codes]]
        report("kept-level" if is_declared else "dropped-level", odd, answers, False)
        spellings: dict[str, str] = {}  # not merged: “AA” and “Aa” may differ
        for level in [normalize_level(cell) for cell in list_cells(present)]:
            if spellings.setdefault(":" + level.lower(), level) != level:
                facts = {"column": name, "one": spellings[":" + level.lower()], "cell": level}
                selection["warnings"].append(build_diagnostic("spellings", [], facts))
                break
        error = explain_unusable_column(table, column)
        is_text = error["code"] in ("text-column", "declared-column")
        if not (is_declared or is_text or is_label_affix(get_unit(error["facts"].get("cell", "")))):
            error["answers"].append(build_column_answer(position, "type", ["category"]))
            selection["ambiguities"].append(error)

    def is_other_type(cell: str, is_grouped: bool) -> bool:
        is_explained = cell[:1] == "=" or has_lost_sign(cell) or cell in options["missing"]
        # Among a few levels, "none" and "not treated" are likely to be levels too.
        is_word = not is_missing_code(column, cell) or (is_grouped and cell[:2].lower() == "no")
        return is_word and not is_explained and (column["kind"] == "date" or not read_amount(cell))

    def check_types() -> None:
        absent = [index for index in indexes if values[index] is None]
        is_labelled = is_label_affix(unit) and not is_y
        candidates = indexes if len(absent) > 0 or is_labelled else []
        is_grouped = is_category([cells[index] for index in candidates])
        words = {":" + cell: True for cell in list_cells(absent) if is_other_type(cell, is_grouped)}
        odd = [index for index in absent if ":" + cells[index] in words]
        is_stray = len(odd) == len(words) and 4 * len(odd) <= len(present) and not is_grouped
        report("other-type", odd, [["type", column["kind"]], *as_category], not is_stray)
        if len(odd) == 0 and is_grouped and is_labelled:
            report("numbered-levels", present, [*as_category, ["type", "number"]], False)

    def check_units() -> None:
        other_rows = {index: True for index in column["other_unit_rows"] if values[index] != 0}
        odd = [index for index in indexes if index in other_rows]
        odd = [index for index in odd if not is_missing_code(column, cells[index])]
        usual = [abs(values[index] or 0) for index in present if index not in other_rows]
        low, high = min([1e300] + [size for size in usual if size > 0]), max([0.0, *usual])
        sizes = [abs(values[index] or 0) for index in odd]
        units = list_distinct([unit] + [get_unit(cell) for cell in list_cells(odd)])
        has_fractions = sorted(units) == ["", "%"] and (min(sizes) if unit == "%" else high) <= 1
        is_plausible = len(units) == 2 and all([low / 2 <= size <= 2 * high for size in sizes])
        answers = [["units", policy] for policy in UNIT_POLICIES[0 if has_fractions else 1 :]]
        report("other-unit", odd, answers, has_fractions or unit != "" or not is_plausible)

    def check_range() -> None:
        numbers = sorted([values[index] or 0.0 for index in present])
        far = find_far_values(numbers) + find_far_values(numbers[::-1])
        far = [value for value in far if value not in parse_codes(options["not-missing"])]
        odd = [index for index in present if values[index] in far] if len(far) > 0 else []
        odd = [index for index in odd if cells[index] not in options["not-missing"]]
        texts = list_distinct([format_exact(values[index] or 0) for index in odd])
        codes = list_cells(odd) if column["kind"] == "date" else texts
        report("far-value", odd, [["missing", *codes], ["not-missing", *codes]], True)

    selection["ambiguities"].extend([] if column["ambiguity"] is None else [column["ambiguity"]])
    selection["warnings"].extend([] if column["warning"] is None else [column["warning"]])
    if column["rank"] == UNUSABLE:
        check_levels()
    elif not is_declared:
        check_types()
    if len(column["other_unit_rows"]) > 0 and len(options["units"]) == 0:
        check_units()
    if column["kind"] in ("number", "date"):
        check_range()
