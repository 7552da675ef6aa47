"""Builds hand-ins for a synthetic edition, drives the hand-in dialog, and reads mark sheets."""

import csv
import io
import zipfile
from pathlib import Path

from playwright.sync_api import expect

from regression_lab.app.cli import main
from regression_lab.app.hand_in.format import build_hand_in_text
from regression_lab.app.hand_in.outline import Outline, Question
from regression_lab.app.hand_in.packing import pack_value

QUESTIONS = [
    Question("r2", "sign", "~1", 2, 0, False),
    Question("r2", "size", "size", 3, 2, True),
    Question("fit", "explain", "~3", 0, -1, True),
]
QUESTION_TEXTS = {
    "r2": [["Can R² be negative?", "Yes", "No"], ["How large?", "Small", "Middling", "Large"]],
    "fit": [[""]],
}
RIGHT = {"first": 0, "done": True}
WRONG = {"first": 1}


def build_hand_in(
    name, *records, identity="a1", title="Week 3", seconds=1_800_000_000, as_file=False, **extras
):
    """`extras` are `profile_id` and `skills`."""
    form = build_synthetic_form(identity, title)
    sign, size, explain = [*records, {}, {}, {}][:3]
    return build_hand_in_text(form, name, seconds, [[sign, size], [explain]], as_file, **extras)


def build_synthetic_form(identity="a1", title="Week 3", assignment="own"):
    outline = Outline(identity, title, dict.fromkeys(QUESTION_TEXTS, 0), QUESTIONS, assignment)
    labs = [
        {"key": key, "title": key, "wording": pack_value([key, *texts]), "is_custom": True}
        for key, texts in QUESTION_TEXTS.items()
    ]
    return {"outline": outline.pack(), "labs": labs}


def open_hand_in_dialog(lab):
    button = lab.locator(".page-tools [data-command=hand-in]")
    if not button.is_visible():
        lab.locator("[data-command=menu]").click()
    button.click()


def get_name_box(lab):
    return lab.locator("[data-dialog=hand-in] input")


def copy_hand_in(lab, name):
    get_name_box(lab).fill(name)
    lab.locator("[data-command=copy-hand-in]").click()
    expect(lab.locator("[data-dialog=hand-in] [role=status]")).not_to_be_empty()
    return lab.read_clipboard()


def read_csv_rows(path):
    with Path(path).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def run_marks_command(capsys, sheet, *arguments):
    """Run `marks`. Return the rows of `sheet` by student name, and the captured stdout."""
    capsys.readouterr()
    assert main(["marks", *map(str, arguments), "--output", str(sheet)]) == 0
    return {row["Name"]: row for row in read_csv_rows(sheet)}, capsys.readouterr().out


def build_zip(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, member_content in files.items():
            archive.writestr(name, member_content)
    return content.getvalue()


def find_line(substring, out):
    [line] = [line for line in out.splitlines() if substring in line]
    return line
