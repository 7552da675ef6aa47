"""The workflow of docs/set-and-mark.md: a custom table and lesson, Bengali, and marking."""

import csv
import re
import shlex
import textwrap
from pathlib import Path

from playwright.sync_api import expect
from sklearn.linear_model import LinearRegression

from regression_lab.app.cli import main
from support.hand_ins import copy_hand_in, get_name_box, open_hand_in_dialog, read_csv_rows
from support.student import PHONE

GUIDE = Path(__file__).parents[2] / "docs" / "set-and-mark.md"
RAIN = [110, 135, 150, 170, 185, 205, 220, 245]
RICE = [3.1, 3.9, 3.3, 4.2, 3.7, 4.6, 3.9, 4.8]
R2 = LinearRegression().fit([[x] for x in RAIN], RICE).score([[x] for x in RAIN], RICE)
WRITTEN_ANSWER = "রেখাটি গড়ের চেয়ে ভালো।\nR² > 0"


def extract_code_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE.read_text(encoding="utf-8"), re.DOTALL)


def run_command(command):
    assert main(shlex.split(command)[1:]) == 0


def open_task(lab, name):
    return lab.navigate(f"r2?task={name}").locator(f'[data-task="{name}"]')


def complete_lesson(lab, option, number=None, written_answer=None):
    open_task(lab, "above-one").get_by_role("button", name=option, exact=True).click()
    if number:
        card = open_task(lab, "negative")
        lab.type("tilt", -0.5)
        expect(card).to_contain_class("solved")
        lab.type(open_task(lab, "best").locator("[data-answer]"), number)
    if written_answer:
        card = open_task(lab, "meaning")
        card.locator("textarea").fill(written_answer)
        if written_answer == WRITTEN_ANSWER:
            card.locator("[data-command=check]").click()
    open_hand_in_dialog(lab)


def test_from_a_lesson_to_a_mark_sheet(open_lab, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    rows = "".join(f"{x},{y}\n" for x, y in zip(RAIN, RICE))
    Path("rice.csv").write_text("rain,yield\n" + rows)
    Path("week3.toml").write_text(extract_code_blocks("toml")[0], encoding="utf-8-sig")
    export, marks = (block.strip() for block in extract_code_blocks("sh"))
    run_command(export)
    run_command(export.replace("week3.html", "english.html").replace(" --language bn", ""))
    run_command(export.replace("week3.html", "other.html").replace("Week 3", "Week 2"))
    Path("handed-in").mkdir()

    ayesha = open_lab("home", tmp_path / "week3.html", **PHONE)
    expect(ayesha.locator("html")).to_have_attribute("lang", "bn")
    complete_lesson(ayesha, "না", f"{R2:.2f}", WRITTEN_ANSWER)
    get_name_box(ayesha).fill("আয়েশা রহমান")
    file = ayesha.download(ayesha.locator("[data-command=save-hand-in]"))
    Path("handed-in/ayesha.txt").write_bytes(file)

    pasted = []
    for name, page, *answers in [
        ("Bashir", "week3.html", "হ্যাঁ", "0.1", "=not sure"),
        ("Chitra", "english.html", "হ্যাঁ"),
        ("Dipu", "other.html", "না"),
    ]:
        lab = open_lab("home", tmp_path / page)
        complete_lesson(lab, *answers)
        pasted.append(["10:15", "Sir, mine: " + textwrap.fill(copy_hand_in(lab, name), 60)])
    with Path("handed-in/form.csv").open("w", encoding="utf-8", newline="") as form:
        csv.writer(form).writerows([["Time", "Your hand-in"], *pasted])

    capsys.readouterr()
    run_command(marks)
    assert ["|".join(list(row.values())[:-2]) for row in read_csv_rows("mark-sheet.csv")] == [
        "Bashir|2|4|0|1||0|2|1|wrong: হ্যাঁ|1|0|0.1|1|0|0|'=not sure",
        "Chitra|1|4|0|1||0|1|1|wrong: হ্যাঁ|0|0|||0|0|",
        f"আয়েশা রহমান|4|4|1|1||0|4|1|right: না|1|1|{R2:.2f}||0|1|{WRITTEN_ANSWER}",
    ]
    output = capsys.readouterr().out
    assert extract_code_blocks("text")[0] in output
    assert "form.csv, row 4: the hand-in of Dipu is from another edition" in output
