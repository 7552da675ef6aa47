import csv
import io
import random
import zipfile
from datetime import datetime, timedelta

import openpyxl
import pytest

from regression_lab.app.errors import UserError
from regression_lab.app.stats.line import fit_line
from regression_lab.app.tables.choices import build_default_choices
from regression_lab.app.tables.dates import parse_date
from regression_lab.app.tables.reader import read_table
from regression_lab.app.tables.selection import count_skipped_rows
from regression_lab.app.tables.writer import format_csv
from regression_lab.app.workspace.opening import compute_fingerprint
from regression_lab.widgets.dates import format_date
from support.tables import (
    AMBIGUOUS_TABLES,
    NAMED,
    PLAIN,
    ROWS,
    TABLE_FILES,
    TABLES_WITH_WARNINGS,
    format_rows,
)


@pytest.mark.parametrize("name", TABLE_FILES)
def test_tables_as_people_save_them(read_file, name):
    saved = TABLE_FILES[name]
    points = read_file(saved.to_bytes())
    fit = fit_line(points.xs, points.ys)
    assert (points.x["name"], points.y["name"]) == saved.names
    assert (fit["n"], count_skipped_rows(points.selection)) == (8, saved.skipped)
    assert fit["line"]["slope"] == pytest.approx(saved.slope, rel=1e-12)
    assert fit["line"]["intercept"] == pytest.approx(saved.intercept, rel=1e-12)


@pytest.mark.parametrize("encoding", ["cp1252", "utf-8", "utf-8-sig", "utf-16", "utf-32"])
def test_accented_names_survive(read_file, encoding):
    points = read_file(PLAIN.replace("hours", "durée").replace("marks", "Größe").encode(encoding))
    assert (points.x["name"], points.y["name"]) == ("durée", "Größe")


@pytest.mark.parametrize("seed", range(300))
def test_reads_back_what_the_csv_module_writes(read_file, seed):
    rng = random.Random(seed)
    words = ["a b", 'say "hi"', "x,y;z", "two\nlines", "1 2 3 go", "2026-01-02", "ঘণ্টা", "", "t\tab"]
    separator = rng.choice(",;\t|")
    mark = rng.choice(".,")
    decimals = rng.choice([0, 1, 2, 4, 6])
    kinds = rng.sample(["x", "y", "text", "text", "other"], 5)[: rng.randint(2, 5)]
    kinds += [kind for kind in "xy" if kind not in kinds]
    header = [
        f"{kind} {rng.choice(['(cm)', 'a, b', 'é', '%'])} #{i}" for i, kind in enumerate(kinds)
    ]
    rows, expected = [], []
    for index in range(rng.randint(3, 40)):
        values = {kind: round(rng.gauss(0, 10 ** rng.randint(0, 5)), decimals) for kind in kinds}
        cells = {kind: f"{value:.{decimals}f}".replace(".", mark) for kind, value in values.items()}
        if index % 7 == 3:
            cells[rng.choice("xy")] = rng.choice(["", "NA", "?"])
        else:
            expected.append((values["x"], values["y"]))
        rows.append([rng.choice(words) if kind == "text" else cells[kind] for kind in kinds])
    text = io.StringIO()
    text.write(rng.choice(["", "My results\n", "# a note\n\n", "Term 2, 2026\n"]))
    writer = csv.writer(
        text,
        delimiter=separator,
        lineterminator=rng.choice(["\n", "\r\n"]),
        quoting=rng.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    )
    writer.writerows([header, *rows])
    points = read_file(text.getvalue(), *(header[kinds.index(kind)] for kind in "xy"))
    assert list(zip(points.xs, points.ys)) == expected
    assert count_skipped_rows(points.selection) == len(rows) - len(expected)


@pytest.mark.parametrize(
    "text",
    [
        "hours\tmarks\n" + format_rows("{x}\t{y},000"),
        "hours;marks\n" + format_rows("{x};{y}.000"),
        "hours\tmarks\n" + format_rows("{x}\t{y}.000") + "9\t1,5\n",
    ],
)
def test_an_ambiguous_column_asks_and_can_be_answered(read_file, text):
    with pytest.raises(UserError, match=r"“39[,.]000” in the column “marks” \(line 2\).*--decimal"):
        read_file(text)
    firsts = {read_file(text, options=f"--decimal {mark}").ys[0] for mark in ("point", "comma")}
    assert firsts == {39, 39000}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "nothing in it"),
        ("just words\nand more", "two columns of numbers"),
        ("hours\n" + format_rows("{x},5"), "one column of numbers with decimal commas"),
        ("hours,marks\n" + format_rows("{x},"), "“marks” has no values"),
        (format_rows("{y}"), "two columns of numbers"),
        ("a,b\n", "two columns of numbers"),
        ("hours,pay\n" + format_rows("{x},{y},000"), "2 names, but the rows have 3 cells"),
        (b"\x89PNG\r\n\x1a\n\x00\x00", "format is PNG"),
        (b"PK\x03\x04xl/workbook.xml", r"not a readable Excel \(.xlsx"),
        (b"\xd0\xcf\x11\xe0", "not a readable .*xls.* or it is locked"),
        ("run,time\n" + format_rows("{x},{y}:30"), "“time” holds times, such as “39:30” .line 2"),
        ("a,b\n1,2 m\n2,300 cm\n3,4 m\n4,90 cm\n", "“b” mixes units: line 3 has “300 cm”"),
        ("name,b\nAnn,2\nBo,3\nCy,5\n", "“name” does not hold numbers: line 2 has “Ann”"),
        ("a,b,c\n1,2,3\n4,5,7\n", "Choose the columns.*a, b, c"),
        ("x,y\n" + "1,2\n" * 100_001, "more than 100,000 rows"),
        ("1,2\n" * 5_300_000, "limit is 20 MB"),
        ("1," * 60_000, "A line is over"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_bad_input_is_rejected_with_the_cause(read_file, content, message):
    with pytest.raises(UserError, match=message):
        read_file(content)


@pytest.mark.parametrize("text", AMBIGUOUS_TABLES, ids=lambda text: AMBIGUOUS_TABLES[text][1])
def test_an_ambiguity_names_the_option_that_resolves_it(read_file, text):
    question, option = AMBIGUOUS_TABLES[text]
    with pytest.raises(UserError, match=f"{question}.*{option}"):
        read_file(text)
    points = read_file(text, options=option)
    assert [x - points.xs[0] for x in points.xs] == list(range(8))
    assert points.ys[1] / points.ys[0] == pytest.approx(59 / 39)


@pytest.mark.parametrize("name", TABLES_WITH_WARNINGS)
def test_an_anomalous_row_gets_a_warning(read_file, name):
    text, warning, option = TABLES_WITH_WARNINGS[name]
    assert warning in read_file(text).format_notes()
    assert option in read_file(text).format_notes()
    points = read_file(text, options=option)
    assert (points.x["name"], points.y["name"]) == ("hours", "marks")
    assert list(zip(points.xs, points.ys)) == ROWS
    assert points.selection["warnings"] == []


def test_clean_class_lists_seldom_get_a_warning():
    rng = random.Random(0)
    warned_count = 0
    for _ in range(300):
        hours = [rng.randint(1, 10) for _ in range(rng.choice([8, 12, 30]))]
        rows = [f"Anna,{x},{round(30 + 6 * x + rng.gauss(0, 8))}\n" for x in hours]
        table = read_table("name,hours,marks\n" + "".join(rows), build_default_choices())
        warned_count += bool(table["ambiguities"] or table["warnings"])
    assert warned_count < 15


def test_a_fingerprint_tells_files_apart():
    long = PLAIN * 20_000
    texts = [PLAIN, PLAIN.replace("59", "95"), long, long + "1,2", long.replace("59", "95")]
    assert len({compute_fingerprint(text) for text in texts}) == len(texts)


def test_a_few_rows_that_add_up_are_data(read_file):
    assert read_file("x,y\n0,0\n1,2\n2,4\n3,6\n").xs == [0, 1, 2, 3]
    assert read_file("n,x,y\nA,10,25\nB,20,50\nC,30,75\nD,60,150\n").xs == [10, 20, 30, 60]


def test_every_column_is_kept_with_its_kind():
    text = "id,day,name,ok,mass\n" + format_rows("{x},2026-03-0{x},P{x},yes,{y} kg").replace(
        "yes", "no", 3
    )
    kinds = [column["kind"] for column in read_table(text, build_default_choices())["columns"]]
    assert kinds == ["number", "date", "text", "category", "number"]


def test_options_override_detected_rows_and_header(read_file):
    assert read_file(NAMED, options="--omit-rows 2-3,9").xs == [3, 4, 5, 6, 7]
    assert (
        "your choice (line 2 and 2 more)"
        in read_file(NAMED, options="--omit-rows 2-3,9").format_notes()
    )
    assert read_file("a,b\n" + PLAIN, options="--header 1").x["name"] == "a"
    assert read_file("1,2\n3,5\n", options="--sideways --header none").ys == [3, 5]
    with pytest.raises(UserError, match="x and y are both “hours”"):
        read_file(NAMED, "hours", "2")


def test_the_encoding_option_is_applied_and_suggested_in_errors(read_file):
    content = PLAIN.replace("hours", "時間").encode("shift_jis")
    assert read_file(content, "時間", "marks", options="--encoding shift_jis").x["name"] == "時間"
    for options in ["", "--encoding utf-8"]:
        with pytest.raises(UserError, match="--encoding"):
            read_file(content, "時間", "marks", options=options)
    with pytest.raises(UserError, match="no encoding “rot13”"):
        read_file(content, options="--encoding rot13")


def test_dates_agree_with_the_standard_library():
    rng = random.Random(0)
    for _ in range(500):
        timestamp = datetime(1970, 1, 1) + timedelta(minutes=rng.randrange(-(10**8), 10**8))
        days = (timestamp - datetime(1970, 1, 1)) / timedelta(days=1)
        for pattern in ["%Y-%m-%dT%H:%M", "%m/%d/%Y %I:%M %p", "%a, %d %b %Y %H:%M:%S"]:
            assert parse_date(timestamp.strftime(pattern), "mdy") == pytest.approx(days, abs=1e-9)
        assert datetime.fromisoformat(format_date(days)) == timestamp
    assert parse_date("2026-02-29", "dmy") is None


def test_another_code_page_keeps_its_numbers(read_file):
    assert read_file(PLAIN.replace("hours", "時間").encode("cp932")).xs == [x for x, _ in ROWS]


def test_a_million_empty_rows_are_not_rows(read_file):
    assert len(read_file(PLAIN + ",\n" * 1_048_000).xs) == 8


def test_the_row_limit_itself_is_allowed(read_file):
    assert len(read_file("x,y\n" + "1,2\n3,5\n\n" * 50_000).xs) == 100_000


def test_rows_left_out_are_explained(read_file):
    points = read_file(PLAIN + "9,NA\n,3\n10,absent\nTotal,1\n")
    assert points.format_notes() == (
        "Left out 4 rows: a missing value (line 10 and 1 more); text in place of a number (line 12); "
        "a summary row (line 13). "
        "If such a row is data, pass --keep-totals, or --use-rows with its number."
    )
    assert len(read_file(PLAIN + "36,496\n", options="--keep-totals").xs) == 9


def test_columns_by_name_or_position(read_file):
    text = "name,Hours,marks,marks\n" + format_rows("P,{x},{y},0")
    assert read_file(text, "hours", "marks (2)").ys == [0] * 8
    assert read_file(text, "3", "2").x["name"] == "marks"
    with pytest.raises(UserError, match=r"no column “mark”.*Hours, marks.*Other columns: name"):
        read_file(text, "Hours", "mark")
    with pytest.raises(UserError, match="“name” does not hold numbers"):
        read_file(text, "marks", "name")


def build_series(name, values, dated=False):
    return {"name": name, "values": values, "dated": dated}


@pytest.mark.parametrize(
    "columns",
    [
        [build_series("2019", [12000, 4300, 900]), build_series("2020", [12550, 4600, 943])],
        [build_series("x", [650, 1.451, 1.702]), build_series("y", [1, 2, 4])],
        [build_series("x", [*range(1, 9), 36]), build_series("y", [y for _, y in ROWS] + [496])],
        [
            build_series("# a", [20514, 20515.5, -3.25], dated=True),
            build_series("(kg)", [1, 2e-30, 4]),
        ],
        [build_series("x", [1]), build_series("y", [2])],
    ],
)
def test_what_is_saved_reads_back_the_same(read_file, columns):
    points = read_file(format_csv(columns))
    assert [
        build_series(column["name"], values, column["kind"] == "date")
        for column, values in [(points.x, points.xs), (points.y, points.ys)]
    ] == columns


def test_saved_csv_keeps_formulas_as_text_and_reads_back(read_file):
    names, xs, ys = ["=1+1", '@a,"b"'], [1.234, -2e-9, 1700000001], [0.1 + 0.2, 5, 7]
    text = format_csv([build_series(names[0], xs), build_series(names[1], ys)])
    assert next(csv.reader(io.StringIO(text))) == ["'=1+1", '\'@a,"b"']
    points = read_file(text)
    assert ([points.x["name"], points.y["name"]], points.xs, points.ys) == (
        names,
        xs,
        ys,
    )


def build_workbook(**sheets):
    book = openpyxl.Workbook()
    book.active.append(["Read me"])
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
            if title == "percent":
                sheet.cell(sheet.max_row, 2).number_format = "0%"
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def test_workbooks(read_file):
    marks = [["Term 1"], [], ["hours", "marks"], *[[x + 0.125, f"{y},5"] for x, y in ROWS]]
    assert read_file(build_workbook(marks=marks)).xs[:2] == [1.125, 2.125]
    both = build_workbook(marks=marks, percent=[["a", "b"], [1, 0.07], [2, 0.5]])
    assert read_file(both, options="--sheet percent").ys == [7, 50]
    with pytest.raises(UserError, match=r"marks, percent\. Choose with --sheet"):
        read_file(both)
    with pytest.raises(UserError, match="no sheet “other”"):
        read_file(both, options="--sheet other")


def test_a_workbook_counts_at_its_unpacked_size(read_file):
    content = io.BytesIO(build_workbook(marks=ROWS))
    with zipfile.ZipFile(content, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("padding", b" " * 21_000_000)
    with pytest.raises(UserError, match="unpacked size"):
        read_file(content.getvalue())


def build_modified_workbook(modify):
    book = openpyxl.Workbook()
    for row in [("hours", "marks"), *ROWS]:
        book.active.append(row)
    modify(book)
    content = io.BytesIO()
    book.save(content)
    return content.getvalue()


def test_a_workbook_is_read_as_it_is_shown(read_file):
    def apply_formatting(book):
        hidden = book.copy_worksheet(book.active)
        hidden.sheet_state = "hidden"
        for day, mark in book.active["A2:B9"]:
            day.value, mark.number_format = datetime(1970, 1, 1 + day.value), '0"%"'

    points = read_file(build_modified_workbook(apply_formatting))
    assert list(zip(points.xs, points.ys)) == ROWS


def test_a_formula_with_no_value_is_named(read_file):
    assert (
        "formula with no stored value (line 10)"
        in read_file(
            build_modified_workbook(lambda book: book.active.append([9, "=A10*2"]))
        ).format_notes()
    )

    def replace_with_formulas(book):
        for cell in book.active["B"][1:]:
            cell.value = "=A2*2"

    with pytest.raises(UserError, match="“marks” holds formulas with no stored value"):
        read_file(build_modified_workbook(replace_with_formulas))


def test_a_damaged_workbook_gets_a_message(read_file):
    original, rng, rejected_count = build_modified_workbook(lambda book: None), random.Random(0), 0
    for _ in range(150):
        content = bytearray(original)
        content[rng.randrange(4, len(content))] ^= 1 << rng.randrange(8)
        try:
            assert read_file(bytes(content)).ys == [y for _, y in ROWS]
        except UserError:
            rejected_count += 1
    assert rejected_count > 20
