"""Converts a file of any supported format to text for the reader, for the command line."""

import io
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

lazy import pandas as pd
lazy import pyreadstat

from regression_lab.app.errors import UserError
from regression_lab.app.files.decoding import decode_text
from regression_lab.app.tables.choices import build_default_choices
from regression_lab.app.tables.columns import list_usable_columns
from regression_lab.app.tables.formats import JSON, ODS, SPSS, STATA, XLS, XLSX, detect_format
from regression_lab.app.tables.messages import format_diagnostic
from regression_lab.app.tables.reader import MAX_BYTES, MAX_ROWS, check_size, read_table
from regression_lab.app.tables.types import Choices
from regression_lab.app.tables.workbook import Sheet, read_sheets
lazy from regression_lab.app.tables.frames import FRAME_LAYOUT, FrameText

ABSENT_RECORD_VALUE = "<NA>"


@dataclass(frozen=True)
class Source:
    text: str
    layout: dict[str, Any] = field(default_factory=dict)  # the `Choices` that the format implies
    is_encoding_guessed: bool = False
    hidden_lines: list[int] = field(default_factory=list)
    labels: list[dict[Any, str]] | None = None  # each column's value labels, if it holds records


def read_source(path: Path, encoding: str, sheet: str | None) -> Source:
    if error := check_size(path.stat().st_size):
        raise UserError(format_diagnostic(error))
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)  # a pipe has no size to check first
    if len(content) > MAX_BYTES:
        raise UserError("The data is over the limit of 20 MB.")
    text = content.decode(errors="replace")
    format_name = detect_format(text)
    if format_name in (XLSX, XLS, ODS):
        return _select_sheet(read_sheets(content, sheet, format_name))
    if sheet is not None:
        raise UserError("--sheet is for workbooks, and this is not one.")
    if format_name in (SPSS, STATA):
        return _read_labelled_records(content, format_name, encoding or None)
    if format_name not in ("", JSON):
        return Source(text)  # the reader names the format
    try:
        decoded = (content.decode(encoding), False) if encoding else decode_text(content)
    except LookupError:
        raise UserError(f"There is no encoding “{encoding}”.") from None
    except ValueError:
        raise UserError(f"This is not {encoding} text. Try another --encoding.") from None
    text, is_guess = decoded or (text, False)
    return _read_json(text) if detect_format(text) == JSON else Source(text, {}, is_guess)


def _select_sheet(sheets: dict[str, Sheet]) -> Source:
    choices: Choices = {**build_default_choices(), "separator": ","}
    texts, scores = {title: sheet.to_csv() for title, sheet in sheets.items()}, {}
    for title, text in texts.items():  # its first rows show whether a sheet holds a table
        preview = read_table("\n".join(text.lstrip("\n").split("\n", 500)[:500]), choices)
        kinds = [column["kind"] for column in list_usable_columns(preview)]
        scores[title] = min(2, len(kinds)) + (kinds.count("number") >= 2)
    best = [title for title, score in scores.items() if score == max(scores.values())]
    if len(best) > 1 and scores[best[0]] >= 2:
        raise UserError(f"Several sheets hold numbers: {', '.join(best)}. Choose with --sheet.")
    if not best:
        raise UserError("Every sheet is hidden. Choose one with --sheet.")
    return Source(texts[best[0]], {"separator": ","}, hidden_lines=sheets[best[0]].hidden_lines)


def _convert_records(frame: pd.DataFrame, labels: dict[str, dict[Any, str]]) -> Source:
    text = FrameText(frame.reset_index(drop=True), ABSENT_RECORD_VALUE).text
    return Source(text, FRAME_LAYOUT, labels=[labels.get(name, {}) for name in frame.columns])


def _read_labelled_records(content: bytes, format_name: str, encoding: str | None) -> Source:
    """Read an SPSS or Stata file. pyreadstat returns its declared missing values as NaN."""
    read: Any = pyreadstat.read_sav if format_name == SPSS else pyreadstat.read_dta
    try:
        frame, metadata = read(io.BytesIO(content), row_limit=MAX_ROWS + 1, encoding=encoding)
    except Exception as exception:  # readstat, and the conversion of its text and dates
        raise UserError(f"This {format_name} file is not readable: {exception}.") from exception
    return _convert_records(frame, metadata.variable_value_labels)


def _read_json(text: str) -> Source:
    """Read a list of records, perhaps inside an object; one record a line; or a list a column."""
    text = text.strip("\ufeff \t\r\n")
    try:
        data, end = json.JSONDecoder().raw_decode(text)
        if text[end:]:
            data = [json.loads(line) for line in text.split("\n") if line.strip()]
        nested = [*filter(_has_records, data.values())] if isinstance(data, dict) else []
        records: Any = nested[0] if len(nested) == 1 else data
        frame = pd.json_normalize(records) if _has_records(records) else pd.DataFrame({**records})
    except (ValueError, TypeError, RecursionError) as error:
        example = '[{"hours": 2, "mark": 45}, …]'
        raise UserError(f"This JSON is not a list of records, as in {example}: {error}.") from error
    return _convert_records(frame, {})


def _has_records(value: object) -> bool:
    return isinstance(value, list) and bool(value) and all(isinstance(item, dict) for item in value)
