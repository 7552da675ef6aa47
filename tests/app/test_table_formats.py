"""Workbooks, statistical packages' files and JSON, and the formats that are only named."""

import datetime
import gzip
import io
import json
import random
import re
import zipfile

import openpyxl
import pandas as pd
import pyreadstat
import pytest
import xlwt

from regression_lab.app.cli import main
from regression_lab.app.errors import UserError
from regression_lab.app.tables.selection import to_variables
from support.lab_driver import DATA, LabDriver
from support.tables import PLAIN, ROWS

# Each workbook has the groups in merged cells, dates, percentages, and line 4 hidden.
HEADER, GROUPS = ["group", "day", "marks"], ["north"] * 4 + ["south"] * 4
EPOCH_SERIAL = 25569  # of 1970-01-01
ODF = "urn:oasis:names:tc:opendocument:xmlns"


def build_zip(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def save_workbook(book):
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def build_xlsx():
    book = openpyxl.Workbook()
    book.active.append(HEADER)
    for group, (x, y) in zip(GROUPS, ROWS):
        book.active.append([group, EPOCH_SERIAL + x, y / 100])
        book.active.cell(x + 1, 2).number_format = "mm-dd-yy"  # built-in format 14
        book.active.cell(x + 1, 3).number_format = "0%"
    for cells in ("A2:A5", "A6:A9"):
        book.active.merge_cells(cells)
    book.active.row_dimensions[4].hidden = True
    archive = zipfile.ZipFile(io.BytesIO(save_workbook(book)))
    members = {name: archive.read(name) for name in archive.namelist()}
    styles = members["xl/styles.xml"]
    assert b'numFmtId="14"' in styles
    return build_zip(
        members | {"xl/styles.xml": styles.replace(b'numFmtId="14"', b'numFmtId="31"')}
    )


def build_xls():
    book = xlwt.Workbook()
    sheet = book.add_sheet("marks")
    for position, name in enumerate(HEADER):
        sheet.write(0, position, name)
    for x, y in ROWS:
        sheet.write(x, 1, EPOCH_SERIAL + x, xlwt.easyxf(num_format_str='yyyy"年"m"月"d"日"'))
        sheet.write(x, 2, y / 100, xlwt.easyxf(num_format_str="0%"))
    for first in (1, 5):
        sheet.write_merge(first, first + 3, 0, 0, GROUPS[first])
    sheet.row(3).hidden = True
    return save_workbook(book)


def build_ods(last_row_attributes=""):
    def build_text_cell(text, attributes=""):
        start = f'<table:table-cell office:value-type="string" {attributes}>'
        return f"{start}<text:p>{text}</text:p></table:table-cell>"

    rows = [f"<table:table-row>{''.join(map(build_text_cell, HEADER))}</table:table-row>"]
    for group, (x, y) in zip(GROUPS, ROWS):
        attributes = {3: 'table:visibility="filter"', 8: last_row_attributes}.get(x, "")
        merged = build_text_cell(group, 'table:number-rows-spanned="4"')
        rows.append(
            f"<table:table-row {attributes}>{merged if x % 4 == 1 else '<table:covered-table-cell/>'}"
            f'<table:table-cell office:value-type="date" office:date-value="1970-01-0{x + 1}"/>'
            f'<table:table-cell office:value-type="percentage" office:value="{y / 100}"/>'
            "</table:table-row>"
        )
    namespaces = " ".join(
        f'xmlns:{name}="{ODF}:{name}:1.0"' for name in ("office", "table", "text")
    )
    content = (
        f"<office:document-content {namespaces}><office:body><office:spreadsheet>"
        f'<table:table table:name="marks">{"".join(rows)}</table:table>'
        "</office:spreadsheet></office:body></office:document-content>"
    )
    return build_zip(
        {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": f'<manifest:manifest xmlns:manifest="{ODF}:manifest:1.0"/>',
            "content.xml": content,
        }
    )


WORKBOOK_BUILDERS = [build_xlsx, build_xls, build_ods]


@pytest.mark.parametrize("build_workbook", WORKBOOK_BUILDERS)
def test_a_workbook_has_its_merged_cells_dates_and_percentages(read_file, build_workbook):
    points = read_file(build_workbook(), "day", "marks", options="--x group --hidden-rows use")
    groups = to_variables(points.columns, points.selection)[1]
    assert list(zip(points.xs, points.ys)) == ROWS
    assert [groups["levels"][int(value)] for value in groups["values"]] == GROUPS


@pytest.mark.parametrize("build_workbook", WORKBOOK_BUILDERS)
def test_hidden_rows_are_not_published_without_a_question(
    read_file, build_workbook, tmp_path, capsys
):
    assert read_file(build_workbook(), options="--hidden-rows omit").xs == [1, 2, 4, 5, 6, 7, 8]
    assert main(["export", str(tmp_path / "lab.html"), "--data", str(tmp_path / "table")]) == 1
    assert re.search("hides some rows.*line 4.*--hidden-rows omit", capsys.readouterr().err)
    assert not (tmp_path / "lab.html").exists()


def test_repeated_rows_count_towards_the_limit(read_file):
    with pytest.raises(UserError, match="more than 10,000,000 cells"):
        read_file(build_ods('table:number-rows-repeated="900000000"'))


@pytest.fixture(params=["sav", "dta"])
def labelled_file(request, tmp_path):
    """Return a file with labelled groups, a labelled missing value for `mark`, and dates."""
    is_spss, path = request.param == "sav", tmp_path / "labelled"
    code = 99 if is_spss else "a"
    frame = pd.DataFrame(ROWS, columns=["hours", "mark"], dtype=object).assign(group=[1, 2] * 4)
    frame["day"] = [datetime.date(1970, 1, 1 + x) for x, _ in ROWS]
    frame.loc[2, "mark"] = code
    write = pyreadstat.write_sav if is_spss else pyreadstat.write_dta
    write(
        frame,
        path,
        variable_value_labels={"group": {1: "NA", 2: "3+ rooms"}, "mark": {code: "refused"}},
        **{"missing_ranges" if is_spss else "missing_user_values": {"mark": [code]}},
    )
    return path.read_bytes()


def test_value_labels_and_declared_missing_values(read_file, labelled_file):
    points = read_file(labelled_file, "day", "mark", options="--x group --base group=NA")
    assert list(zip(points.xs, points.ys)) == ROWS[:2] + ROWS[3:]
    assert to_variables(points.columns, points.selection)[1]["levels"] == ["NA", "3+ rooms"]
    assert "a missing value (line 3)" in points.format_notes()
    assert (
        read_file(labelled_file, "hours", "group", options="--type group=number").ys == [1, 2] * 4
    )


def test_a_truncated_file_gets_a_message(read_file, labelled_file):
    rng = random.Random(0)
    for content in [labelled_file, build_xls(), build_ods()]:
        for _ in range(8):
            with pytest.raises(UserError):
                read_file(content[: rng.randrange(12, len(content) // 3)], "hours", "mark")


RECORDS = [{"x": x, "result": {"y": y}} for x, y in ROWS] + [{"x": 9, "result": {"y": None}}]


@pytest.mark.parametrize(
    "text",
    [
        json.dumps(RECORDS, indent=2),
        json.dumps({"source": "school", "data": RECORDS}),
        "\n".join(map(json.dumps, RECORDS)),
        pd.json_normalize(RECORDS).to_json(),
    ],
    ids=["records", "wrapped", "lines", "columns"],
)
@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_json_records(read_file, text, encoding):
    points = read_file(text.encode(encoding), "x", "result.y")
    assert list(zip(points.xs, points.ys)) == ROWS


@pytest.mark.parametrize(
    "text",
    ['[{"x": 1},', "[[1, 2], [3, 4]]", '// marks\n[{"x": 1}]', '{"x": 1}', "[" * 100_000],
    ids=len,
)
def test_other_json_is_rejected(read_file, text):
    with pytest.raises(UserError, match="not a list of records"):
        read_file(text)


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (b"% a comment\n@relation study\n@data\n1,2\n3,5\n4,9\n", "Weka"),
        (gzip.compress(PLAIN.encode()), "gzip"),
        (build_zip({"marks.csv": PLAIN}), "ZIP"),
        (build_zip({"word/document.xml": ""}), "Word"),
        (b"PAR1\x15\x04\x15\x80\x00", "Parquet"),
        (bytes(12) + b"\xc2\xea\x81\x60", "SAS"),
        (b"%PDF-1.7\n1 0 obj\n2 0 obj\n", "PDF"),
        (b"<table>\n<tr><td>1</td></tr>", "HTML"),
        (bytes(range(256)), "not known"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_format_is_named_with_the_way_out(read_file, content, name):
    with pytest.raises(UserError, match=f"{name}.*CSV") as error:
        read_file(content)
    assert "encoding" not in str(error.value)
    assert get_page_rejection(content).endswith(str(error.value).removeprefix("table: "))


def get_page_rejection(content):
    driver = LabDriver(DATA)
    return driver.dispatch("load", "t", value=content.decode(errors="replace"), file="t")[
        "rejection"
    ]


def test_the_page_names_the_formats_that_only_commands_read(labelled_file):
    contents = [build() for build in WORKBOOK_BUILDERS] + [
        labelled_file,
        json.dumps(RECORDS).encode(),
    ]
    for content, name in zip(contents, [".xlsx", ".xls", ".ods", ".sav|.dta", "JSON"], strict=True):
        assert re.search(f"({name}).*CSV", get_page_rejection(content))
