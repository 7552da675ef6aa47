"""Tests of `regression-lab marks` on realistic student submissions."""

import csv
import io
import re
import subprocess
import sys
from dataclasses import replace
from email.message import EmailMessage
from pathlib import Path

import openpyxl
import pytest

from regression_lab.app.cli import main
from regression_lab.app.editions.edition import edition_of
from regression_lab.app.grading import sources
from regression_lab.app.hand_in.exporting import build_form, build_lab_form
from regression_lab.app.hand_in.format import build_hand_in_text
from regression_lab.app.lessons.files import open_lesson
from support import hand_ins
from support.hand_ins import (
    QUESTIONS,
    RIGHT,
    WRONG,
    build_hand_in,
    build_zip,
    find_line,
    read_csv_rows,
)


def test_the_sheet_and_the_report(run_marks_on):
    rows, out = run_marks_on(
        {
            "c.txt": build_hand_in(
                "চৈতী", WRONG, {"first": 2}, {"typed": "এক,\n“দুই”", "done": True}
            ),
            "a.txt": build_hand_in("Asha", RIGHT, {"first": 2, "typed": "-0.5", "done": True}),
            "b.txt": build_hand_in("bo", WRONG),
        }
    )
    assert Path("sheet.csv").read_bytes().startswith(b"\xef\xbb\xbfName,")
    assert list(rows["bo"])[:-2] == [
        *("Name", "Tasks done", "Tasks", "Predictions right", "Predictions made", "Note"),
        *("r2 done", "fit done", "r2/sign done", "r2/sign prediction"),
        *("r2/size done", "r2/size prediction", "r2/size answer"),
        *("fit/explain done", "fit/explain answer"),
    ]
    assert ["|".join(list(row.values())[:-2]) for row in rows.values()] == [
        "Asha|2|3|2|2||2|0|1|right: Yes|1|right: Large|-0.5|0|",
        "bo|0|3|0|1||0|0|0|wrong: No|0|||0|",
        "চৈতী|1|3|1|2||0|1|0|wrong: No|0|right: Large||1|এক,\n“দুই”",
    ]
    counts_section, review_section = out.split("Teach again")
    assert find_line("Yes", counts_section).split() == ["1", "33%", "███", "✓", "Yes"]
    assert find_line(" No", counts_section).split() == ["2", "67%", "███████", "No"]
    assert "Can R² be negative?" in review_section and "How large?" not in review_section
    assert "1 of 3 chose “Yes”, which is right; 2 chose “No”" in review_section
    assert "no exam" in out and "To look at" not in out


def test_a_download_from_a_course_site(run_marks_on):
    mail = EmailMessage()
    mail.set_content("Attached.")
    mail.add_attachment(build_hand_in("Eve", RIGHT).encode(), "application", "octet-stream")
    paragraphs = "".join(
        f'<w:p w:id="1A"><w:r><w:t>{line[:30]}</w:t></w:r><w:r><w:t>{line[30:]}</w:t></w:r></w:p>'
        for line in build_hand_in("Fay", RIGHT).splitlines()
    )
    inner = build_zip({"d.txt": build_hand_in("Di", RIGHT), "__MACOSX/._d.txt": b"\0"})
    rows, out = run_marks_on(
        {
            "Asha_12_assignsubmission_file/hand-in-Asha.txt": build_hand_in(
                "Asha", RIGHT, as_file=True
            ),
            "Bo_13_onlinetext/onlinetext.html": build_hand_in("Bo", RIGHT).replace("\n", "<br>"),
            "Cy_14_assignsubmission_file/photo.png": b"\x89PNG\r\n\x1a\n\0\0\0" + bytes(range(256)),
            "late.zip": build_zip({"Di/work.zip": inner}),
            "eve.eml": mail.as_bytes(),
            "fay.docx": build_zip({"word/document.xml": paragraphs}),
            "broken.zip": inner[:40],
            "broken.xlsx": inner,
            "empty.txt": b"",
            ".DS_Store": b"\0\0",
        }
    )
    assert list(rows) == ["Asha", "Bo", "Di", "Eve", "Fay"]
    named = [line.split(":")[0].strip() for line in out.split("To look at:\n")[1].splitlines()[:-3]]
    assert named == [
        *("in/broken.xlsx", "in/broken.zip", "in/empty.txt"),
        "in/Cy_14_assignsubmission_file/photo.png",
    ]


FORM = [
    ["Time", "Paste it here", "Email"],
    ["10:00", build_hand_in("আয়েশা", RIGHT), "a@example.invalid"],
    ["10:01", "sorry,\nI forgot", "b@example.invalid"],
    ["10:02", build_hand_in("Cy", RIGHT)[:100], "c@example.invalid"],
    ["10:03", "Here: " + build_hand_in("Di", WRONG), "d@example.invalid"],
]


def check_form(rows, out):
    assert list(rows) == ["Di", "আয়েশা"]
    assert list(rows["Di"].values())[-1].endswith("row 5")
    assert "b@example.invalid" in find_line("row 3", out)
    assert "of Cy is damaged" in find_line("row 4", out)


@pytest.mark.parametrize(
    ("encoding", "separator"),
    [("utf-8", ","), ("utf-8-sig", ";"), ("utf-16", "\t"), ("utf-16-be", ","), ("cp1252", ",")],
)
def test_a_forms_table(run_marks_on, encoding, separator):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows(FORM)
    check_form(*run_marks_on({"form.csv": text.getvalue().encode(encoding, errors="replace")}))


def test_a_forms_workbook(run_marks_on, input_directory):
    workbook = openpyxl.Workbook()
    for row in FORM:
        workbook.active.append([cell.replace("\n", "_x000D_\n") for cell in row])  # as Excel does
    workbook.save(input_directory / "form.xlsx")
    check_form(*run_marks_on({}))


def test_each_invalid_hand_in_is_reported_and_the_rest_are_marked(run_marks_on):
    messages = [
        build_hand_in("Asha", RIGHT),
        build_hand_in("Bo", RIGHT)[:-30] + "\n\n",
        build_hand_in("Cy", RIGHT).replace("RLX2X", "RLX3X"),
        build_hand_in("Di", RIGHT, identity="b2", title="Week 2"),
        build_hand_in("ASHA", RIGHT, seconds=1_800_000_500),
        build_hand_in("Eve", WRONG),
    ]
    rows, out = run_marks_on(
        {"chat.txt": "".join(f"04/01/2027, 10:15 - +880: {m}" for m in messages)}
    )
    assert list(rows) == ["Asha", "Eve"]
    assert "chat.txt, line 5: the hand-in of Bo is damaged" in out
    assert "chat.txt, line 8: the hand-in of Cy is in a newer format" in out
    assert "chat.txt, line 11: the hand-in of Di is from another edition (“Week 2”" in out
    assert "line 14: the hand-in of ASHA is repeated: it is the same as in/chat.txt, line 2" in out


def test_the_other_edition_can_be_marked_as_it_says(run_marks_on):
    texts = [
        build_hand_in("Asha", RIGHT, identity="b2"),
        build_hand_in("Bo", RIGHT),
        build_hand_in("Cy", RIGHT),
    ]
    _, out = run_marks_on({"chat.txt": "".join(texts)})
    assert "with another table or lesson). Left out; --edition b2 marks" in find_line("Asha", out)
    assert list(run_marks_on({}, "--edition", "b2", sheet="b2.csv")[0]) == ["Asha"]


def test_a_corrected_right_option_is_pointed_out(run_marks_on, monkeypatch):
    before = build_hand_in("Asha", WRONG, seconds=10)
    monkeypatch.setattr(hand_ins, "QUESTIONS", [replace(QUESTIONS[0], right=1), *QUESTIONS[1:]])
    rows, out = run_marks_on({"chat.txt": before + build_hand_in("Bo", WRONG)})
    assert rows["Asha"]["r2/sign (version 2) prediction"] == "wrong: No"
    assert rows["Bo"]["r2/sign prediction"] == "right: No"
    assert "r2/sign (version 2): 1 of 2 had it" in out


def build_custom_hand_in(name, seconds, questions, *choices):
    """Build a hand-in for a real edition whose custom lesson has `questions` as unnamed tasks."""
    task = '[[tasks]]\npredict = {{ question = "{}", options = ["Yes", "No"], right = "No" }}\n'
    Path("own.toml").write_text('lab = "r2"\n' + "".join(map(task.format, questions)))
    edition = edition_of(keys=["r2"], lessons=[open_lesson(Path("own.toml"))])
    form = build_form(edition, [*map(build_lab_form, edition.labs)])
    records = [{"first": choice, "done": True} for choice in choices]
    return build_hand_in_text(form, name, seconds, [records], False)


def test_a_changed_lesson_is_marked_together_wherever_the_tasks_agree(run_marks_on):
    old, new = ["Kept?", "Tpyo?"], ["Added?", "Typo?", "Kept?"]
    texts = [
        build_custom_hand_in("Asha", 10, old, 0, 1),
        build_custom_hand_in("Bo", 20, old, 1, 0),
        build_custom_hand_in("Bo", 30, new, 1, 1, 1),
        build_custom_hand_in("Cy", 40, new, 0, 0, 0),
        build_custom_hand_in("Di", 50, ["Another week’s?"], 0),
    ]
    rows, out = run_marks_on({"chat.txt": "".join(texts)})
    tasks = ["task-1", "task-2", "task-3", "task-2 (version 2)"]
    assert {
        name: [row[f"r2/{task} prediction"][:5] for task in tasks] for name, row in rows.items()
    } == {
        "Asha": ["", "", "wrong", "right"],
        "Bo": ["right", "right", "right", "wrong"],
        "Cy": ["wrong", "wrong", "wrong", ""],
    }
    totals = [(row["Tasks done"], row["Tasks"]) for row in read_csv_rows("sheet.csv")]
    assert totals == [("2", "2"), ("3", "3"), ("3", "3")]
    assert [name for name in rows if "another version" in rows[name]["Note"]] == ["Asha"]
    assert "r2/task-3: Kept?\n      1 of 3 chose “No”" in out
    assert "r2/task-2 (version 2): Tpyo?" in out and "r2/task-2: Typo?" in out
    assert "r2/task-1: 2 of 3 had it" in out and "r2/task-3: 3 of" not in out
    other = re.search(r"of Di is from another edition.*--edition (\S+)", out)[1]
    assert list(run_marks_on({}, "--edition", other, sheet="other.csv")[0]) == ["Di"]


def test_a_recorded_hand_in_of_version_1(run_marks_on):
    recorded = Path(__file__).parents[1] / "support" / "hand_in_1.txt"
    [row] = run_marks_on({"a.txt": recorded.read_bytes()})[0].values()
    assert list(row.values())[:-2] == [
        *("আয়েশা রহমান", "4", "4", "1", "1", "", "4"),
        *("1", "right: না", "1", "1", "0.62", "1", "রেখাটি গড়ের চেয়ে ভালো।\nR² > 0"),
    ]


def test_one_name_twice_loses_no_work(run_marks_on):
    _, out = run_marks_on(
        {
            "a1.txt": build_hand_in("Asha", {"first": 0}),
            "a2.txt": build_hand_in("Asha", RIGHT, {"typed": "4"}),
            "b1.txt": build_hand_in("Bo", RIGHT, {}, {"typed": "mine"}, seconds=20),
            "b2.txt": build_hand_in("Bo", RIGHT, {}, {"typed": "another Bo’s"}, seconds=10),
        }
    )
    rows = read_csv_rows("sheet.csv")
    assert [(row["Name"], row["r2/size answer"], row["fit/explain answer"]) for row in rows] == [
        ("Asha", "4", ""),
        ("Bo", "", "another Bo’s"),
        ("Bo", "", "mine"),
    ]
    assert "2 of 2" in rows[2]["Note"]
    assert "is all contained in in/a2.txt" in find_line("a1.txt", out)
    assert "b2.txt; in/b1.txt: the name Bo is repeated" in out


@pytest.mark.parametrize(
    ("typed", "cell"),
    [
        *((text, "'" + text) for text in ("=1+1", "+A1", "-2+3", "@SUM(A1)", '"=1', "＝1")),
        *((text, "'" + text) for text in ("007", "3/4", "2027010412345", "+8801712345678", "12E3")),
        *((text, text) for text in ("-0.5", "0.5", "0", "a = b", "12")),
        ("a;=1+1", "a;'=1+1"),
    ],
)
def test_cells_are_escaped_against_formulas_and_auto_conversion(run_marks_on, typed, cell):
    rows, _ = run_marks_on({"a.txt": build_hand_in(typed, {}, {}, {"typed": typed})})
    assert rows[cell]["fit/explain answer"] == cell


def test_work_left_in_a_shared_browser_is_pointed_out(run_marks_on):
    long, short = "The line is better than the mean, but not by much.", "It fits."
    typed = {"Asha": long, "Bo": long, "Cy": short, "Di": short}
    texts = [build_hand_in(name, RIGHT, {}, {"typed": answer}) for name, answer in typed.items()]
    rows, out = run_marks_on({"chat.txt": "".join(texts)})
    assert len(rows) == 4
    assert find_line("shared a browser", out).startswith("  Asha, Bo:")


def test_terminal_escape_sequences_are_stripped(run_marks_on):
    _, out = run_marks_on({"a.txt": build_hand_in("A", RIGHT, title="\x1b[2J")})
    assert "\x1b" not in out


def test_with_no_option_it_replaces_only_its_own_untouched_sheet(
    input_directory, monkeypatch, capsys
):
    monkeypatch.chdir(input_directory)
    Path("a.txt").write_text(
        build_hand_in("Asha", {}, {}, {"typed": build_hand_in("Ghost", RIGHT)})
    )
    assert main(["marks", "."]) == 0
    Path("b.txt").write_text(build_hand_in("Bo", RIGHT))
    assert main(["marks", "."]) == 0
    assert [row["Name"] for row in read_csv_rows("mark-sheet.csv")] == ["Asha", "Bo"]
    edited = Path("mark-sheet.csv").read_bytes().replace(b"Bo,1", b"Bo,2")
    Path("mark-sheet.csv").write_bytes(edited)
    assert main(["marks", "."]) == 0
    assert Path("mark-sheet.csv").read_bytes() == edited
    assert [row["Name"] for row in read_csv_rows("mark-sheet-2.csv")] == ["Asha", "Bo"]
    assert "To look at" not in capsys.readouterr().out


@pytest.mark.parametrize(
    ("arguments", "substring"),
    [
        (["in/a.txt", "-o", "in/a.txt"], "is one of the files to read"),
        (["in", "-o", "in/a.txt"], "is not a mark sheet"),
        (["in", "-o", "marks.xlsx"], "Name it marks.csv"),
        (["in", "nowhere"], "nowhere"),
        (["in/notes.txt"], "notes.txt: no hand-in in it"),
        (["in", "--page", "in/notes.txt"], "not an exported page"),
    ],
)
def test_rejected_arguments_change_no_file(input_directory, capsys, arguments, substring):
    (input_directory / "a.txt").write_text(build_hand_in("Asha", RIGHT))
    (input_directory / "notes.txt").write_text("Buy chalk.")
    before = {path: path.read_bytes() for path in Path().rglob("*.*")}
    assert main(["marks", *arguments]) == 1
    assert substring in capsys.readouterr().err
    assert {path: path.read_bytes() for path in Path().rglob("*.*")} == before


def test_a_file_over_the_limit_is_named_also_in_an_archive(run_marks_on):
    large = build_hand_in("Bo", RIGHT).encode().ljust(sources.MAX_FILE_BYTES + 1)
    rows, out = run_marks_on(
        {"a.txt": build_hand_in("Asha"), "b.txt": large, "c.zip": build_zip({"c.txt": large})}
    )
    assert list(rows) == ["Asha"]
    assert "b.txt: over the limit of 20 MB" in out and "c.zip/c.txt: over the limit" in out


@pytest.mark.parametrize("limit", ["MAX_FILES", "MAX_HAND_INS", "MAX_TOTAL_BYTES"])
def test_input_over_a_total_limit_is_rejected(input_directory, monkeypatch, capsys, limit):
    monkeypatch.setattr(sources, limit, 2)
    (input_directory / "all.zip").write_bytes(
        build_zip({name: build_hand_in(name, RIGHT) for name in "abc"})
    )
    assert main(["marks", "in"]) == 1
    assert "over the limit" in capsys.readouterr().err


def test_500_hand_ins_need_no_large_library(input_directory):
    for number in range(500):
        (input_directory / f"{number}.txt").write_text(
            build_hand_in(f"S {number}", WRONG if number % 5 else RIGHT)
        )
    script = "import sys, regression_lab.app.cli as c; c.main(['marks', 'in']); print(*sys.modules)"
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert "100 of 500 chose “Yes”" in run.stdout
    assert not {"panel", "bokeh", "sklearn", "numpy", "babel"} & set(run.stdout.split())
    assert len(read_csv_rows("mark-sheet.csv")) == 500
