"""Every task type of a custom lesson, on a phone, a laptop, a projector and in print."""

import io
from pathlib import Path

import pdfplumber
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from regression_lab.app.editions.edition import edition_of
from regression_lab.app.labs import LABS
from regression_lab.app.lessons.files import open_lesson
from support.student import (
    PHONE,
    assert_on_one_screen,
    get_task_card,
    solve_task,
    submit_prediction,
    submit_writing,
)

EXAMPLE = Path(__file__).parents[1] / "support" / "own_lesson.toml"


@pytest.fixture(scope="module")
def custom_export(export):
    return export("--labs", "r2", "--lesson", EXAMPLE)


@pytest.fixture(scope="module")
def tasks():
    return edition_of(keys=["r2"], lessons=[open_lesson(EXAMPLE)]).labs[0].get_lesson().tasks


@pytest.mark.parametrize("screen", [PHONE, {}], ids=["phone", "laptop"])
def test_a_student_does_every_kind(open_lab, custom_export, tasks, screen):
    lab = open_lab("r2", custom_export, as_typed=True, reduced_motion="reduce", **screen)
    for done_count, task in enumerate(tasks):
        assert_on_one_screen(lab, task.name)
        expect(lab.locator("[data-task].solved")).to_have_count(done_count)
        solve_task(lab, task, text="word " * 100)
        assert_on_one_screen(lab, f"{task.name}: why")
        expect(lab.locator(".tap-guard")).to_have_count(0)  # a retried click would scroll the page
        get_task_card(lab, task).locator("[data-command=next-task]").click()
    expect(lab.locator(".progress")).to_have_text("6 of 6 done")
    lab.navigate("home").page.reload()
    expect(lab.wait_until_ready("home").locator("main [data-opens-lab=r2] .progress")).to_have_text(
        "6 of 6 done"
    )


def test_a_written_answer_with_no_show_fits_a_phone_in_every_lab(open_lab, export, tmp_path):
    question = "Look at the figure. What do you think happens to the line when the noise grows?"
    for key in LABS:
        (tmp_path / key).write_text(f'lab = "{key}"\n[[tasks]]\nwrite = "{question}"')
    lab = open_lab("home", export(*(f"--lesson={tmp_path / key}" for key in LABS)), **PHONE)
    for key in LABS:
        assert_on_one_screen(lab.navigate(f"{key}?task=task-1"), key)


def test_a_written_answer_is_kept_limited_and_edited(open_lab, custom_export, tasks):
    task = tasks[4]
    lab = open_lab(f"r2?task={task.name}", custom_export)
    card = get_task_card(lab, task)
    box = card.locator("textarea")
    submit_prediction(lab, task)
    submit_writing(lab, task, "  ")
    expect(card.locator(".feedback")).to_have_text("Write your answer first.")
    box.fill("")
    box.press_sequentially("p <i>f</i>\nসমান")
    expect(card.locator(".length")).to_have_text("15 of 120 characters")
    assert Axe().run(lab.page).violations_count == 0
    lab.page.reload()
    lab.wait_until_ready("r2")
    expect(box).to_have_value("p <i>f</i>\nসমান")
    expect(card).not_to_contain_class("solved")
    lab.press("Save")
    expect(card.locator(".written")).to_have_text("p <i>f</i> সমান")
    lab.press("Edit my answer")
    lab.page.keyboard.insert_text("x" * 200)
    record = lab.evaluate("lab.lessonController.progress.getRecord(lab.lessonController.card.task)")
    assert (len(record["typed"]), record["done"]) == (120, True)
    box.fill("")
    expect(card).not_to_contain_class("solved")


@pytest.mark.parametrize("key", ["data", "model"])
def test_a_paste_into_a_written_answer_is_no_table(open_lab, export, tmp_path, key):
    (tmp_path / key).write_text(f'lab = "{key}"\n[[tasks]]\nwrite = "Why?"')
    lab = open_lab(f"{key}?task=task-1", export("--labs", key, "--lesson", tmp_path / key))
    pasted_text, before = "1 2\n3 5\n4 4", lab.evaluate("lab.state.work")
    lab.page.evaluate("text => navigator.clipboard.writeText(text)", pasted_text)
    lab.locator("[data-answer]").press("ControlOrMeta+V")
    expect(lab.locator("[data-answer]")).to_have_value(pasted_text)
    assert lab.evaluate("lab.state.work") == before


def test_a_question_with_a_term_stays_one_line_over_its_answer(open_lab, export, tmp_path):
    (tmp_path / "r2").write_text('lab = "r2"\n[[tasks]]\nwrite = "Is a [residual] bad?"')
    lab = open_lab("r2?task=task-1", export("--labs", "r2", "--lesson", tmp_path / "r2"))
    lab.locator("[data-answer]").fill("No")
    lab.press("Save")
    assert lab.locator("[data-phase=why] > :first-child").inner_text() == "Is a residual bad?"


def test_a_clicker_goes_through_every_kind_and_ticks_nothing(open_lab, custom_export, tasks):
    lab = open_lab(
        "r2?projector=1", custom_export, as_typed=True, viewport={"width": 1024, "height": 768}
    )
    phases = ["predict why", "try why", "try why", "try why", "predict try why", "try why"]
    steps = [
        (task, phase) for task, task_phases in zip(tasks, phases) for phase in task_phases.split()
    ]
    for key, order in (("PageDown", steps), ("PageUp", steps[::-1])):
        for task, phase in order:
            expect(get_task_card(lab, task).locator(f"[data-phase={phase}]")).to_be_visible()
            assert_on_one_screen(lab, f"{task.name}: {phase}")
            if phase == "why" and task.solution:
                assert lab.evaluate("lab.state.settings") == task.solution
            lab.page.keyboard.press(key)
        if key == "PageDown":
            lab.page.keyboard.press("PageUp")
            expect(lab.locator(".solved")).to_have_count(0)


def test_the_worksheet_has_every_question_and_no_answer(open_lab, custom_export, tasks):
    lab = open_lab("r2?task=explain", custom_export)
    submit_writing(lab, tasks[3], "My secret")
    with pdfplumber.open(io.BytesIO(lab.page.pdf(format="A4"))) as pdf:
        text = " ".join(page.extract_text() for page in pdf.pages)
    expected = [
        "be above 1?",
        "negative.",
        "Your answer (within",
        "{2, 3} or [2, 3]? <b>",
        "notice?",
    ]
    assert [phrase for phrase in expected if phrase not in text] == []
    assert "secret" not in text


def test_a_custom_task_with_a_builtin_name_does_not_inherit_progress(open_lab, export, tmp_path):
    lab = open_lab("r2?task=top", export("--labs", "r2"))
    solve_task(lab, edition_of(keys=["r2"]).labs[0].get_lesson().tasks[1])
    (tmp_path / "r2.toml").write_text(
        'lab = "r2"\n[[tasks]]\nname = "top"\n'
        'predict = { question = "Is it?", options = ["Yes", "No"], right = "No" }'
    )
    builtin_export, lab.file = lab.file, export("--labs", "r2", "--lesson", tmp_path / "r2.toml")
    expect(lab.navigate("home").locator("[data-tasks] .progress")).to_have_text("0 of 1 done")
    expect(lab.navigate("r2?task=top").locator("[data-phase=predict]")).to_be_visible()
    assert sum("/r2/" in key for key in lab.page.evaluate("Object.keys(localStorage)")) == 1
    lab.press("Yes")
    lab.file = builtin_export
    expect(lab.navigate("r2?task=top").locator("[data-task=top] .verdict")).to_contain_text(
        "you predicted"
    )
