"""Names a file's format from its content, decoded as UTF-8 with replacement characters."""

import re

from regression_lab.app.tables.choices import build_answer, build_diagnostic
from regression_lab.app.tables.types import Diagnostic

XLSX, XLS, ODS = "Excel (.xlsx)", "Excel 97–2003 (.xls)", "OpenDocument (.ods)"
SPSS, STATA, JSON = "SPSS (.sav)", "Stata (.dta)", "JSON"
ZIP_MEMBERS = {
    "xl/workbook.bin": "Excel (.xlsb)",
    "xl/workbook": XLSX,
    "opendocument.spreadsheet": ODS,
    "opendocument.text": "OpenDocument (.odt)",
    "word/document": "Word (.docx)",
    "Index/Document.iwa": "Apple Numbers",
}
ARCHIVES = ["ZIP", "gzip (.gz, .rds, .RData)", "bzip2 / xz / 7z / RAR"]
SIGNATURES = {
    ARCHIVES[0]: re.compile(r"PK\x03\x04"),
    ARCHIVES[1]: re.compile(r"\x1f\ufffd\x08"),
    ARCHIVES[2]: re.compile(r"BZh[1-9]1AY|\ufffd7zXZ|7z\ufffd|Rar!\x1a"),
    XLS: re.compile(r"\ufffd\ufffd\x11"),
    SPSS: re.compile(r"\$FL[23]"),
    STATA: re.compile(r"<stata_dta>|[f-s][\x01\x02]\x01"),
    JSON: re.compile(r'\ufeff?(?:\s|(?:```|//)[^\n]*\n)*(?:\[\s*[\[{]|\{\s*"[^"]*"\s*:)'),
    "Weka (.arff)": re.compile(r"\ufeff?(?:\s|%[^\n]*\n)*@(?:relation|RELATION|Relation)\s"),
    "SAS": re.compile(r"\x00{12}\ufffd|HEADER RECORD\*"),
    "R (.rds, .RData)": re.compile(r"RD[XA][23]\n|X\n\x00\x00"),
    "Parquet / Arrow": re.compile(r"PAR1\x15|ARROW1\x00"),
    "SQLite": re.compile(r"SQLite format 3"),
    "MATLAB / HDF5 / NumPy": re.compile(r"MATLAB [0-9.]+ MAT|\ufffdHDF|\ufffdNUMPY"),
    "PDF": re.compile(r"%PDF-"),
    "PNG": re.compile(r"\ufffdPNG"),
    "JPEG": re.compile(r"\ufffd{3,4}[^\n]{1,3}(?:JFIF|Exif)"),
    "RTF": re.compile(r"\{\\rtf"),
    "HTML / XML": re.compile(r"\ufeff?\s*<(?:[?!]|html|HTML|table|TABLE|meta)"),
}
UTF_16_TEXT = re.compile(r"[0-9]\x00[,;\t\r\n ]\x00")


def detect_format(text: str) -> str:
    """Return a key of `SIGNATURES` or a value of `ZIP_MEMBERS`; "" for plain or unknown content."""
    head = text[:20000]
    names = [name for name, pattern in SIGNATURES.items() if pattern.prefixmatch(head) is not None]
    if names == ["ZIP"]:
        names = [name for member, name in ZIP_MEMBERS.items() if member in text] + names
    return "".join(names[:1])


def check_format(text: str) -> Diagnostic | None:
    """Return an error unless `text` is plain text."""
    name = detect_format(text)
    if name != "":
        return build_diagnostic("archive" if name in ARCHIVES else "format", [], {"format": name})
    if "\x00" in text and UTF_16_TEXT.search(text[:20000]) is not None:
        return build_diagnostic("not-text", [], {}, [build_answer("encoding", "")])
    return build_diagnostic("binary") if "\x00" in text else None
