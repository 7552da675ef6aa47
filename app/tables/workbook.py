"""The sheets of an .xlsx, .xls or .ods workbook as CSV text, for the command line."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any, cast

lazy import openpyxl
lazy import xlrd
lazy from defusedxml import ElementTree
lazy from openpyxl.utils import datetime as excel_dates
lazy from openpyxl.utils import escape, range_boundaries
lazy from python_calamine import CalamineWorkbook, SheetVisibleEnum

from regression_lab.app.errors import UserError
from regression_lab.app.tables.formats import ODS, XLS, XLSX
from regression_lab.app.tables.messages import format_diagnostic
from regression_lab.app.tables.reader import MAX_LINES, build_row_limit_error, check_size
from regression_lab.widgets.number_format import format_exact
from regression_lab.widgets.number_parsing import COULD_BE_THOUSANDS

MAX_CELLS = 10_000_000  # as many as 20 MB of text can hold
LITERAL_TEXT = re.compile(r'"[^"]*"|[\\_*].|\[[^\]]*\]')  # in a number format
UNCALCULATED = re.compile(
    rb"(?:</(?:\w+:)?f>|<(?:\w+:)?f [^>]*/>)\s*(?:<(?:\w+:)?v ?/>|<v></v>)?\s*</"
)
EAST_ASIAN_DATE_FORMATS = {*range(27, 37), *range(50, 59)}  # built-in IDs that openpyxl lacks
ODS_TABLE = "{urn:oasis:names:tc:opendocument:xmlns:table:1.0}"
ODS_VALUE_TYPE = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"


@dataclass
class Sheet:
    is_visible: bool
    rows: list[list[str]] = field(default_factory=list)
    hidden_lines: list[int] = field(default_factory=list)
    merged: list[tuple[int, int, int]] = field(default_factory=list)  # column, first and last line

    def add_rows(self, rows: Iterable[list[str]]) -> None:
        cell_count = row_count = 0
        for cells in rows:
            cell_count, row_count = cell_count + len(cells) + 1, row_count + any(cells)
            _check_extent(cell_count, row_count)
            self.rows.append(cells if any(cells) else [])

    def to_csv(self) -> str:
        """Return one line for each row. A merged cell's value is repeated in each of its rows."""
        for position, first, last in self.merged:
            top, *below = self.rows[first - 1 : last] or [[]]
            for cells in filter(None, below) if position < len(top) else []:
                cells += [""] * (position + 1 - len(cells))
                cells[position] = top[position]
        text = io.StringIO()
        csv.writer(text, lineterminator="\n").writerows(self.rows)
        return text.getvalue()


def read_sheets(content: bytes, title: str | None, format_name: str = XLSX) -> dict[str, Sheet]:
    """Return the sheet `title`, or every visible sheet if it is None."""
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles, which are not used
            sheets = {XLSX: _read_xlsx, XLS: _read_xls, ODS: _read_ods}[format_name](content, title)
    except UserError:
        raise
    except Exception as exception:  # zipfile, zlib, XML and each library raise different types
        message = f"This is not a readable {format_name} workbook, or it is locked. Save it as CSV."
        raise UserError(message) from exception
    if title is not None and title not in sheets:
        raise UserError(f"There is no sheet “{title}”. It has: {', '.join(sheets)}.")
    return {name: sheet for name, sheet in sheets.items() if _is_requested(sheet, name, title)}


def read_sheet_texts(content: bytes, title: str | None) -> dict[str, str]:
    return {name: sheet.to_csv() for name, sheet in read_sheets(content, title).items()}


def _is_requested(sheet: Sheet, name: str, title: str | None) -> bool:
    return sheet.is_visible if title is None else name == title


def _check_extent(cell_count: int, row_count: int) -> None:
    if cell_count > MAX_CELLS:
        raise UserError(f"The sheet spans more than {MAX_CELLS:,} cells.")
    if row_count > MAX_LINES:
        raise UserError(format_diagnostic(build_row_limit_error()))


def _open_archive(content: bytes) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(io.BytesIO(content))
    if error := check_size(sum(part.file_size for part in archive.infolist())):
        raise UserError(f"{format_diagnostic(error)} A workbook counts at its unpacked size.")
    return archive


def _format_value(value: object, number_format: str = "") -> str:
    if isinstance(value, datetime.datetime) and value.time() == datetime.time():
        return value.date().isoformat()
    if isinstance(value, bool) or not isinstance(value, int | float):
        # One line for each row, so that messages give the sheet's own row numbers.
        return "" if value is None else " ".join(escape.unescape(str(value)).splitlines())
    if "%" in LITERAL_TEXT.sub("", number_format):  # shown, and saved to CSV, as 45%
        value *= 100.0
    text = format_exact(float(f"{value:.14e}")) if isinstance(value, float) else str(value)
    return f"{text}e0" if COULD_BE_THOUSANDS.fullmatch(text) else text


def _read_xlsx(content: bytes, title: str | None) -> dict[str, Sheet]:
    def format_cell(cell: Any, source: Any) -> str:
        # A formula whose result is empty text has the type "str".
        if source.data_type == "f" and cell.value is None and cell.data_type == "n":
            return source.value if isinstance(source.value, str) else "="
        is_number = cell.data_type == "n" and cell.value is not None
        if is_number and cell.style_array.numFmtId in EAST_ASIAN_DATE_FORMATS:
            return _format_value(excel_dates.from_excel(cell.value, workbook.epoch))
        return _format_value(cell.value, cell.number_format)

    archive, sheets = _open_archive(content), dict[str, Sheet]()
    load = partial(openpyxl.load_workbook, io.BytesIO(content), read_only=True)
    workbook: Any = load(data_only=True)
    for worksheet in workbook.worksheets:
        sheet = sheets[worksheet.title] = Sheet(worksheet.sheet_state == "visible")
        if not _is_requested(sheet, worksheet.title, title):
            continue
        xml = archive.read(worksheet._worksheet_path)  # for the layout, which it does not expose
        formulas: Any = load()[worksheet.title] if UNCALCULATED.search(xml) else worksheet
        for view in (worksheet, formulas):
            view.reset_dimensions()  # the stated size is often wrong
        has_formulas = formulas is not worksheet
        pairs = zip(worksheet, formulas) if has_formulas else ((row, row) for row in worksheet)
        sheet.add_rows(list(map(format_cell, *pair)) for pair in pairs)
        if re.search(rb"""hidden=["'](?:1|true)|mergeCell""", xml):
            root, line = ElementTree.fromstring(xml), 0
            for row in root.iterfind("{*}sheetData/{*}row"):
                line = int(row.get("r", line + 1))
                sheet.hidden_lines += [line] if row.get("hidden") in ("1", "true") else []
            for merged in root.iterfind("{*}mergeCells/{*}mergeCell"):
                left, top, _, bottom = range_boundaries(merged.attrib["ref"])
                sheet.merged.append(((left or 1) - 1, top or 1, bottom or 1))
    return sheets


def _read_xls(content: bytes, title: str | None) -> dict[str, Sheet]:
    """Use xlrd, because calamine does not expose hidden rows or number formats."""

    def format_cell(cell: Any) -> str:
        if cell.ctype == xlrd.XL_CELL_DATE:
            date = xlrd.xldate_as_datetime(cell.value, workbook.datemode)
            return _format_value(date.time() if cell.value < 1 else date)
        if cell.ctype in (xlrd.XL_CELL_ERROR, xlrd.XL_CELL_BOOLEAN):
            return "#N/A" if cell.ctype == xlrd.XL_CELL_ERROR else str(bool(cell.value))
        style = workbook.format_map[workbook.xf_list[cell.xf_index].format_key]
        return _format_value(cell.value, style.format_str or "")

    workbook = xlrd.open_workbook(None, io.StringIO(), file_contents=content, formatting_info=True)
    sheets = {}
    for worksheet in workbook.sheets():
        sheet = sheets[worksheet.name] = Sheet(worksheet.visibility == 0)
        sheet.add_rows(list(map(format_cell, row)) for row in worksheet.get_rows())
        sheet.hidden_lines = [key + 1 for key, row in worksheet.rowinfo_map.items() if row.hidden]
        sheet.merged = [(left, top + 1, bottom) for top, bottom, left, _ in worksheet.merged_cells]
    return sheets


def _read_ods(content: bytes, title: str | None) -> dict[str, Sheet]:
    """Take values from calamine, and from the XML the layout, which calamine does not expose."""
    root = ElementTree.fromstring(_open_archive(content).read("content.xml"))
    layouts = [_read_ods_layout(table) for table in root.iterfind(f"{{*}}body/*/{ODS_TABLE}table")]
    workbook, sheets = CalamineWorkbook.from_filelike(io.BytesIO(content)), {}
    for metadata, (sheet, percentages) in zip(workbook.sheets_metadata, layouts, strict=True):
        sheets[metadata.name] = sheet
        sheet.is_visible = metadata.visible == SheetVisibleEnum.Visible
        rows = workbook.get_sheet_by_name(metadata.name, load_merged_cells=False).to_python(False)
        for line, position in percentages:
            rows[line - 1][position] = cast(float, rows[line - 1][position]) * 100.0
        sheet.add_rows(list(map(_format_value, row)) for row in rows)
    return sheets


def _read_ods_layout(table: Any) -> tuple[Sheet, set[tuple[int, int]]]:
    """Return a sheet without rows, and the (line, position) of each percentage."""
    sheet, percentages, lines, width = Sheet(True), set[tuple[int, int]](), range(1), 0
    for row in table.iter(ODS_TABLE + "table-row"):
        lines = range(lines.stop, lines.stop + int(row.get(ODS_TABLE + "number-rows-repeated", 1)))
        positions, is_filled = range(0), False
        for cell in row:
            count = int(cell.get(ODS_TABLE + "number-columns-repeated", 1))
            positions = range(positions.stop, positions.stop + count)
            if cell.get(ODS_VALUE_TYPE) or len(cell):
                width, is_filled = max(width, positions.stop), True
                _check_extent(width * lines.stop, 0)  # before calamine expands the repeats
            if cell.get(ODS_VALUE_TYPE) == "percentage":
                percentages.update((line, position) for line in lines for position in positions)
            if span := cell.get(ODS_TABLE + "number-rows-spanned"):
                sheet.merged.append((positions.start, lines.start, lines.start + int(span) - 1))
        if row.get(ODS_TABLE + "visibility", "visible") != "visible" and is_filled:
            sheet.hidden_lines += lines
    return sheet, percentages
