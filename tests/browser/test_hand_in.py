"""Handing in, from the button to the mark sheet."""

import shutil
import time

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from regression_lab.app.grading.reading import find_hand_ins
from regression_lab.app.hand_in.format import build_hand_in_text
from regression_lab.app.labs import LABS
from regression_lab.widgets.lesson.records import to_plain_text
from support.hand_ins import (
    build_hand_in,
    copy_hand_in,
    get_name_box,
    open_hand_in_dialog,
    run_marks_command,
)
from support.profiles import (
    BLOCK_STORAGE,
    choose_in_profile_dialog,
    get_profile_dialog,
    parse_answers,
    submit_hand_in,
)
from support.student import PHONE, get_lesson_tasks, get_task_card, solve_task, submit_prediction

NAME = "আয়েশা Rahman"
TASKS = {task.name: task for task in get_lesson_tasks("r2")}


@pytest.mark.parametrize("storage", ["available", "blocked"])
def test_it_covers_every_lab_and_an_answer_just_typed(open_lab, storage):
    first = get_lesson_tasks("fit")[0]
    lab = open_lab(f"fit?task={first.name}", before=BLOCK_STORAGE if storage == "blocked" else None)
    submit_prediction(lab, first, first.predict.options[1])
    solve_task(lab.navigate("r2?task=negative"), TASKS["negative"], "No")
    if storage == "available":
        lab.page.reload()  # `fit` is now not opened in this visit
    submit_prediction(lab.wait_until_ready("r2").navigate("r2?task=half"), TASKS["half"], "Half")
    get_task_card(lab, TASKS["half"]).locator("[data-answer]").press_sequentially("0.5")
    open_hand_in_dialog(lab)
    expect(lab.locator(".labs-begun li")).to_have_count(2)
    text = copy_hand_in(lab, NAME)
    assert parse_answers(text) == {
        f"fit/{first.name}": (1, False, ""),
        "r2/negative": (1, True, ""),
        "r2/half": (1, False, "0.5"),
    }
    [(_, work)] = find_hand_ins(text)
    assert work.name == NAME and abs(work.seconds - time.time()) < 600
    assert list(work.outline.fingerprints) == list(LABS)


@pytest.mark.parametrize("storage", ["available", "blocked"])
def test_it_has_the_first_prediction(open_lab, storage):
    task = TASKS["negative"]
    lab = open_lab("r2?task=negative", before=BLOCK_STORAGE if storage == "blocked" else None)

    def get_submitted_prediction():
        first, _, _ = parse_answers(submit_hand_in(lab, NAME))["r2/negative"]
        choose_in_profile_dialog(lab, "Continue")
        return task.predict.options[first]

    solve_task(lab, task, "No")
    get_task_card(lab, task).get_by_role("button", name="Try again").click()
    solve_task(lab, task, "Yes")
    expect(get_task_card(lab, task).locator(".verdict")).to_contain_text("as you predicted")
    assert get_submitted_prediction() == "No"
    lab.navigate("r2?task=summary").press("Clear progress")
    submit_prediction(lab.navigate("r2?task=negative"), task, "Yes")
    assert get_submitted_prediction() == "Yes"


def test_a_prediction_from_an_earlier_export_counts_as_the_first(open_lab):
    lab = open_lab("home")
    key = f"regression-lab/1/{lab.locator('html').get_attribute('data-edition')}/r2/negative"
    lab.page.evaluate('(key) => { localStorage[key] = \'{"predicted":1,"done":true}\'; }', key)
    get_task_card(lab.navigate("r2?task=negative"), TASKS["negative"]).get_by_role(
        "button", name="Try again"
    ).click()
    submit_prediction(lab, TASKS["negative"], "Yes")
    open_hand_in_dialog(lab)
    assert parse_answers(copy_hand_in(lab, NAME)) == {"r2/negative": (1, True, "")}


def test_the_browser_writes_what_cpython_writes(open_lab):
    lab = open_lab("r2?task=half")
    typed = "রেখা। 字 🙂 \x7f é"
    submit_prediction(lab, TASKS["half"], "Half")
    get_task_card(lab, TASKS["half"]).locator("[data-answer]").fill(typed)
    open_hand_in_dialog(lab)
    get_name_box(lab).fill(NAME)
    with lab.page.expect_download() as download:
        lab.press("Save a file")
    assert download.value.suggested_filename == "hand-in-আয়েশা-Rahman.txt"
    text = download.value.path().read_text(encoding="utf-8")
    [(_, work)] = find_hand_ins(text)
    records = [
        [
            {"first": 1, "typed": typed} if question.title == "r2/half" else {}
            for question in work.outline.get_lab_questions(key)
        ]
        for key in LABS
    ]
    form = lab.locator("#hand-in-form").evaluate("block => JSON.parse(block.text)")
    assert text == build_hand_in_text(form, NAME, work.seconds, records, True, work.profile)


@pytest.mark.parametrize("address", ["home", "r2?task=summary"])
def test_it_is_visible_and_fits_a_phone(open_lab, address):
    lab = open_lab(address, **PHONE)
    scope = "regression-lab/1/" + lab.locator("html").get_attribute("data-edition")
    done_records = {
        f"{scope}/{key}/{get_lesson_tasks(key)[0].key}": '{"done":true}' for key in LABS
    }
    lab.page.evaluate("(items) => { Object.assign(localStorage, items); }", done_records)
    lab.locator("main").get_by_role("button", name="Hand in").tap()
    dialog = lab.locator("dialog[open]")
    expect(dialog).to_contain_text("not an exam")
    expect(dialog).to_contain_text(f"{len(LABS)} of ")
    assert len(parse_answers(copy_hand_in(lab, NAME))) == len(LABS)
    assert lab.measure_overflow("dialog[open]") == [0, 0]
    assert Axe().run(lab.page, context="dialog[open]").violations_count == 0


def test_by_keyboard_with_no_clipboard(open_lab):
    disable_clipboard = "delete Navigator.prototype.clipboard; document.execCommand = () => false"
    lab = open_lab("home", before=disable_clipboard)
    keys, button = lab.page.keyboard, lab.locator("main [data-command=hand-in]")
    button.press("Enter")
    keys.press("Tab")
    keys.press("Enter")
    expect(lab.locator("dialog[open] [role=status]")).to_have_text("Type your name first.")
    expect(get_name_box(lab)).to_be_focused()
    keys.type("Pip Fan")  # p and f are also keyboard shortcuts
    for key in ("Enter", "Tab", "Enter"):
        keys.press(key)
    expect(lab.locator("dialog[open] [role=status]")).to_have_text("Copy all of the text below.")
    selected = "box => box.value.slice(box.selectionStart, box.selectionEnd)"
    [(_, work)] = find_hand_ins(lab.locator("textarea:focus").evaluate(selected))
    assert work.name == "Pip Fan"
    keys.press("Escape")
    expect(get_profile_dialog(lab).get_by_role("button", name="Continue")).to_be_focused()
    keys.press("Enter")
    expect(lab.locator("main h1")).to_be_focused()


EXIT_ACTIONS = {
    "closed": lambda lab: lab.press("Close"),
    "left alone": lambda lab: lab.page.clock.fast_forward("02:05"),
    "another lab": lambda lab: lab.navigate("fit"),
    "hidden": lambda lab: lab.page.evaluate("dispatchEvent(new Event('pagehide'))"),
}


def test_however_a_hand_in_ends_the_page_asks_whose_work_it_is(open_lab):
    lab = open_lab("data")
    lab.page.clock.install()
    for exit_dialog in EXIT_ACTIONS.values():
        open_hand_in_dialog(lab)
        expect(get_name_box(lab)).to_have_value("")
        expect(get_name_box(lab)).to_have_attribute("autocomplete", "off")
        copy_hand_in(lab, "Zubaida")
        exit_dialog(lab)
        expect(lab.locator("body > [data-dialog=hand-in]")).to_have_count(0)
        expect(get_profile_dialog(lab)).to_contain_text("the work of Zubaida")
        expect(lab.locator("main")).to_be_empty()
        choose_in_profile_dialog(lab, "New student")


def test_the_page_names_the_edition_and_gives_every_word(open_lab, exported, tmp_path, capsys):
    # Its question quotes the table.
    task = next(task for task in get_lesson_tasks("chance") if task.name == "shuffle")
    lab = open_lab("chance?task=shuffle")
    submit_prediction(lab, task)
    open_hand_in_dialog(lab)
    directory, sheet = tmp_path / "in", tmp_path / "sheet.csv"
    directory.mkdir()
    (directory / "a.txt").write_text(copy_hand_in(lab, "Asha"))
    assert "slope is …" in run_marks_command(capsys, sheet, directory)[1]
    shutil.copy(exported, directory)
    _, out = run_marks_command(capsys, sheet, directory)
    assert to_plain_text(task.predict.question) in out and "To look at" not in out
    (directory / "others.txt").write_text(build_hand_in("Bo") + build_hand_in("Cy"))
    assert list(run_marks_command(capsys, tmp_path / "other.csv", directory)[0]) == ["Bo", "Cy"]
    assert list(run_marks_command(capsys, sheet, directory, "--page", exported)[0]) == ["Asha"]
