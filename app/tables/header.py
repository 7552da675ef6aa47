"""Detects the header among a table's first rows."""

import re

from regression_lab.app.tables.cells import (
    classify_cell,
    find_most_common,
    get_cell,
    is_missing,
    is_number,
    list_distinct,
)
from regression_lab.app.tables.keywords import ABSENT, LABEL_NAME, UNIT
from regression_lab.app.tables.splitting import create_row, is_spaces, strip_quotes
from regression_lab.app.tables.types import Row, TableShape

YEAR = re.compile(r"(?:18|19|20)[0-9]{2}")
COUNT_OF = re.compile(r"^# ?(?:of|de|di|von) ")
MAX_VALUE_COLUMNS = 40


def count_values(row: Row) -> int:
    """Count the value cells, capped at 2. A word with a number, such as "Quiz 1", counts 0.5."""
    count = 0.0
    for cell in row["cells"]:
        form = classify_cell(cell)
        if form != "":
            count += 0.5 if form.startswith("word") else 1
            if count >= 2:
                return 2
    return 2 if count > 1 else int(count + 0.5)


def infer_shape(rows: list[Row]) -> TableShape:
    counts = [count_values(row) for row in rows]
    pairs = [row for row, count in zip(rows, counts) if count == 2]
    singles = [row for row, count in zip(rows, counts) if count == 1 and len(row["cells"]) > 1]
    value_rows = pairs if len(pairs) >= 2 or len(pairs) >= len(singles) else singles
    if len(value_rows) == 0:  # the other columns have not been filled in
        value_rows = [row for row, count in zip(rows, counts) if count == 1]
    width = int(find_most_common([str(len(row["cells"])) for row in value_rows]) or "0")
    regular = [row for row in value_rows if len(row["cells"]) == width]
    positions: list[int] = []
    forms: list[str] = []
    for position in range(width):
        sample = [classify_cell(row["cells"][position]) for row in regular[-20:]]
        if 2 * sample.count("") <= len(sample) and len(positions) < MAX_VALUE_COLUMNS:
            positions.append(position)
            forms.append(find_most_common([form for form in sample if form != ""]))
    return {"width": width, "value_positions": positions, "forms": forms, "regular_rows": regular}


def list_non_value_cells(row: Row, shape: TableShape) -> list[str]:
    """Return the row's cells in value columns that do not have the column's form."""
    cells: list[str] = []
    for position, form in zip(shape["value_positions"], shape["forms"]):
        cell = get_cell(row, position)
        if not is_missing(cell) and not is_number(cell) and classify_cell(cell) != form:
            cells.append(cell)
    return cells


def is_units_row(row: Row, shape: TableShape) -> bool:
    words = list_non_value_cells(row, shape)
    units = [word for word in words if UNIT.fullmatch(word) is not None]
    return len(units) > 0 and 2 * len(units) >= len(words) and count_values(row) == 0


def has_absence_marker(row: Row, shape: TableShape) -> bool:
    words = list_non_value_cells(row, shape)
    return any([ABSENT.fullmatch(word.lower()) is not None for word in words])


def extract_names(row: Row, shape: TableShape, separator: str) -> list[str]:
    """Return the row's cells without a leading comment marker, such as NumPy's "# "."""
    cells = row["cells"]
    if not row["commented"] or COUNT_OF.search(cells[0]) is not None:
        return cells
    first = cells[0].lstrip("#/ ")
    if first == "":
        return cells[1:] if is_spaces(separator) and len(cells) > shape["width"] else cells
    if any([cell.startswith("#") for cell in cells[1:]]):
        return cells
    return [strip_quotes(first), *cells[1:]]


def has_year_names(cells: list[str], width: int) -> bool:
    """Detect a run of years that follows two names, or extends over columns that are empty."""
    years = [float(cell) for cell in cells[-3:] if YEAR.fullmatch(cell) is not None]
    steps = [abs(later - year) for year, later in zip(years, years[1:]) if later != year]
    if len(cells) > width:
        return len(steps) == 2 and max(steps) <= 10
    return steps == [1, 1] and len(cells) == width and not is_number(cells[1])


def score_header(row: Row, shape: TableShape, separator: str) -> int:
    """Return the number of value columns for which `row` has a distinct name."""
    cells, width = extract_names(row, shape, separator), shape["width"]
    if len(cells) < 2 or (is_spaces(separator) and len(cells) > width):
        return 0
    if row["commented"] and len(cells) < width:
        return 0
    if has_year_names(cells, width):
        return max(2, len(shape["value_positions"]))
    named = create_row(row["line"], cells)
    if len(cells) == width - 1 and not any([is_number(cell) for cell in cells]):
        return min(len(cells), len(shape["value_positions"]))  # one column has no name
    words = list_non_value_cells(named, shape)
    headings = [get_cell(named, position) for position in shape["value_positions"]]
    numbers = [cell for cell in headings if is_number(cell)]
    years = [cell for cell in numbers if YEAR.fullmatch(cell) is not None]
    if len(words) == 0 or (len(numbers) > len(years) and len(words) <= len(numbers)):
        return 0
    if len(years) > 0 and (is_number(headings[0]) and len(words) < 2 and not is_label(cells[0])):
        return 0
    return len(list_distinct(words + years))


def is_label(cell: str) -> bool:
    return LABEL_NAME.fullmatch(cell.lower()) is not None


def is_title_above(upper: Row, lower: Row, shape: TableShape, lines: list[str]) -> bool:
    """Given two header candidates, return whether `upper` is only a title."""
    if has_absence_marker(lower, shape):
        return False
    if upper["commented"] != lower["commented"] and COUNT_OF.search(upper["cells"][0]) is None:
        return upper["commented"] and not is_units_row(lower, shape)
    raw_lines = [lines[row["line"] - 1] if len(lines) > 0 else "" for row in [upper, lower]]
    is_prose = ", " in raw_lines[0] and ", " not in raw_lines[1] and '"' not in raw_lines[0]
    if upper["cells"][0].endswith(":") or (is_prose and len(upper["cells"]) <= len(lower["cells"])):
        return True
    if is_units_row(lower, shape):
        return False
    upper_count = len([cell for cell in upper["cells"] if cell != ""])
    lower_count = len([cell for cell in lower["cells"] if cell != ""])
    if is_label(upper["cells"][0]) and upper_count > lower_count:
        return lower["after_gap"]
    if lower["after_gap"] or lower_count > upper_count or is_label(lower["cells"][0]):
        return True
    # Below a full header, a labelled row without values is a student with no marks.
    return len(shape["value_positions"]) == shape["width"]


def find_text_header(
    rows: list[Row], shape: TableShape, separator: str, lines: list[str]
) -> Row | None:
    header, regular, value_count = None, shape["regular_rows"], len(shape["value_positions"])
    best_score, skipped_count, full_score = 0, 0, min(2, value_count)
    for row in rows:
        if len(regular) == 0 or row["line"] > regular[-1]["line"]:
            break
        score = score_header(row, shape, separator)
        if score == 0 and count_values(row) >= full_score and len(row["cells"]) >= shape["width"]:
            skipped_count += 0 if row["commented"] else 1
            # A title such as "Class, 10, 2024" looks like data, but a full header follows it.
            if skipped_count > (0 if best_score >= full_score else min(3, len(regular) / 2)):
                break
        elif score > 0:
            is_absent = (header is not None or skipped_count > 0) and has_absence_marker(row, shape)
            is_late = skipped_count > 0 and (score < max(2, value_count - 1) or row["commented"])
            if is_absent or is_late:
                continue
            if header is None or (score > best_score and not is_units_row(row, shape)):
                header, best_score = row, score
            elif score == best_score and is_title_above(header, row, shape, lines):
                header = row
    return header


def find_alternative_header(rows: list[Row], header: Row, shape: TableShape, separator: str) -> int:
    """Return the line of the topmost adjacent row of names, in case `header` holds units."""
    top = header
    for row in rows[::-1]:
        if row["line"] == top["line"] - 1 and len(shape["value_positions"]) == shape["width"]:
            is_full = score_header(row, shape, separator) == len(row["cells"]) == shape["width"]
            if is_full and not row["commented"] and not row["cells"][0].endswith(":"):
                top = row
    return top["line"]


def detect_numeric_header(shape: TableShape) -> str:
    """Return "yes", "perhaps" or "no": whether the first row's numbers are names, e.g. years."""
    first, below = shape["regular_rows"][0], shape["regular_rows"][1:]
    cells = [first["cells"][position] for position in shape["value_positions"]]
    cells = cells[1:] if len(cells) > 0 and not is_number(cells[0]) else cells
    is_short = all([cell.isdigit() and len(cell) <= 4 and cell <= "9999" for cell in cells])
    if len(below) == 0 or len(cells) < 2 or not is_short:
        return "no"
    steps = [float(cells[index]) - float(cells[index - 1]) for index in range(1, len(cells))]
    corner = first["cells"][0]
    has_corner_label = (corner == "" and below[0]["cells"][0] != "") or is_label(corner)
    positions = shape["value_positions"][-len(cells) :]
    cells_below = [row["cells"][position] for row in below for position in positions]
    if all([YEAR.fullmatch(cell) is not None for cell in cells]):
        if not all([0 < step * (1 if steps[0] > 0 else -1) <= 50 for step in steps]):
            return "no"
        if has_corner_label:
            return "yes"
        years = len([cell for cell in cells_below if YEAR.fullmatch(cell) is not None])
        has_regular_steps = all([abs(step) in (1, 5, 10) for step in steps])
        if 2 * years < len(cells_below):
            return "yes" if has_regular_steps or years == 0 else "perhaps"
        return "perhaps" if has_regular_steps and years < len(cells_below) else "no"
    if float(cells[0]) > 1 or not all([step == 1 for step in steps]):
        return "perhaps" if has_corner_label else "no"
    if has_corner_label:
        return "yes"
    single_digits = [cell for cell in cells_below if cell.isdigit() and len(cell) == 1]
    return "perhaps" if len(cells) >= 3 and len(single_digits) == 0 else "no"
