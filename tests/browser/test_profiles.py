"""Work belongs to a student: shared devices, two tabs, failed writes and restoring."""

import json

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.hand_ins import copy_hand_in, get_name_box, open_hand_in_dialog, run_marks_command
from support.profiles import (
    BLOCK_STORAGE,
    FILL_STORAGE,
    FREE_STORAGE,
    build_clock_script,
    choose_in_profile_dialog,
    dump_browser_state,
    get_profile_dialog,
    parse_answers,
    restore_text,
    submit_hand_in,
    wait_for_page,
)
from support.stored_work import RELEASED_STORAGE, SECOND_RELEASE
from support.student import (
    PHONE,
    assert_on_one_screen,
    get_lesson_tasks,
    get_task_card,
    solve_task,
    submit_answer,
    submit_prediction,
)

TASKS = {task.name: task for task in get_lesson_tasks("r2")}
NEGATIVE, HALF = TASKS["negative"], TASKS["half"]
ACCEPTED = HALF.answer.format_value()
SECRET_TABLE = "a,b\n1,2.777\n2,3\n"
LEGACY_PROGRESS = {"regression-lab/1/9781017a6928/r2/negative": '{"predicted":1,"done":true}'}


@pytest.fixture(scope="module")
def writing_export(export, tmp_path_factory):
    path = tmp_path_factory.mktemp("lesson") / "week.toml"
    path.write_text('lab = "r2"\n[[tasks]]\nname = "explain"\nwrite = { question = "Why?" }')
    return export("--labs", "r2", "--lesson", path)


def get_essay_box(lab):
    return lab.locator("[data-task=explain] textarea")


def read_answers(lab):
    """Return the answers in a hand-in, and continue as the same student."""
    answers = parse_answers(submit_hand_in(lab, "Asha"))
    choose_in_profile_dialog(lab, "Continue")
    return answers


@pytest.mark.parametrize("before", [None, BLOCK_STORAGE], ids=["stored", "blocked"])
def test_two_students_on_one_phone_get_their_own_marks(open_lab, before, tmp_path, capsys):
    lab = open_lab("r2?task=negative", before=before, **PHONE)
    solve_task(lab, NEGATIVE, "Yes")
    (tmp_path / "1.txt").write_text(submit_hand_in(lab, "Rahim"))
    expect(lab.locator("main")).to_be_empty()
    assert lab.measure_overflow("dialog[open]") == [0, 0]
    submit_prediction(choose_in_profile_dialog(lab, "New student"), NEGATIVE, "No")
    assert_on_one_screen(lab, "with or without the storage warning")
    expect(lab.locator("[data-profile]")).to_have_text("No name")
    (tmp_path / "2.txt").write_text(submit_hand_in(lab, "Asha"))
    rows, _ = run_marks_command(capsys, tmp_path / "sheet.csv", tmp_path)
    assert {name: row["Predictions right"] for name, row in rows.items()} == {
        "Asha": "0",
        "Rahim": "1",
    }
    choose_in_profile_dialog(lab, "Rahim")
    expect(lab.locator("[data-profile]")).to_have_text("Rahim")
    expect(get_task_card(lab, NEGATIVE).locator(".verdict")).to_contain_text("as you predicted")


def test_a_second_name_on_one_profile_is_reported(open_lab, tmp_path, capsys):
    lab = open_lab("r2?task=negative")
    submit_prediction(lab, NEGATIVE)
    (tmp_path / "1.txt").write_text(submit_hand_in(lab, "Rahim"))
    open_hand_in_dialog(choose_in_profile_dialog(lab, "Continue"))
    expect(get_name_box(lab)).to_have_value("Rahim")
    get_name_box(lab).fill("Asha")
    expect(lab.locator("dialog[open] [role=status]")).to_contain_text("the work of Rahim")
    (tmp_path / "2.txt").write_text(copy_hand_in(lab, "Asha"))
    _, report = run_marks_command(capsys, tmp_path / "sheet.csv", tmp_path)
    assert "handed in from one profile" in " ".join(report.split())


def test_after_hours_away_no_table_is_shown_before_the_question(open_lab):
    lab = open_lab("data")
    lab.open_file(SECRET_TABLE, "secret.csv")
    lab.evaluate("lab.flushDeferredUpdates()")
    context = lab.page.context
    lab.page.close()
    record_text = """window.seen = "";
        new MutationObserver(() => (seen += document.querySelector("main")?.textContent))
            .observe(document, { subtree: true, childList: true, characterData: true });"""
    soon = open_lab("data", context=context, before=build_clock_script(1) + record_text)
    assert "secret.csv" in soon.page.evaluate("seen")
    soon.page.close()
    later = open_lab("data", context=context, before=build_clock_script(4) + record_text)
    for _ in range(3):
        later.page.keyboard.press("Escape")
    expect(get_profile_dialog(later.wait_for_frame())).to_be_visible()
    assert Axe().run(later.page, context="dialog[open]").violations_count == 0
    choose_in_profile_dialog(later, "New student").navigate("data?source=own")
    later.expect_readouts(n="0")
    assert "secret.csv" not in later.page.evaluate("seen")
    choose_in_profile_dialog(later, "No name").navigate("data?source=own").expect_readouts(n="2")


def test_an_open_page_asks_after_hours_only_if_it_has_work(open_lab):
    lab = open_lab("data")
    lab.navigate("r2?task=negative").page.evaluate(build_clock_script(3))
    submit_prediction(lab, NEGATIVE, "No")
    lab.page.evaluate(build_clock_script(3))
    lab.page.keyboard.press("Shift")
    expect(lab.locator("main")).to_be_empty()
    choose_in_profile_dialog(lab, "Continue")
    expect(get_task_card(lab, NEGATIVE).locator("[data-phase=try]")).to_be_visible()


@pytest.mark.parametrize("is_legacy_entry", [False, True])
def test_back_shows_none_of_the_previous_students_screens(open_lab, is_legacy_entry):
    lab = open_lab("r2?task=negative")
    solve_task(lab, NEGATIVE)
    lab.navigate("home").page.go_back()
    if is_legacy_entry:  # an earlier release's screen has no `profile`
        lab.wait_until_ready("r2").page.evaluate(
            "history.replaceState({ id: 1, screen: { ...history.state.screen, profile: undefined } }, '')"
        )
    lab.page.go_forward()
    choose_in_profile_dialog(lab.wait_until_ready("home"), "New student").page.go_back()
    lab.wait_until_ready("r2")
    expect(get_task_card(lab, NEGATIVE).locator("[data-phase=predict]")).to_be_visible()
    assert lab.page.url.endswith("#r2?task=negative")


def test_removal_covers_every_lab_tab_and_edition_of_one_student(open_lab, writing_export):
    stored = {"localStorage": LEGACY_PROGRESS, "sessionStorage": RELEASED_STORAGE}
    lab = open_lab("r2?task=half", stored=stored)
    submit_prediction(lab, HALF)
    table_tab = open_lab("data", context=lab.page.context)
    table_tab.open_file(SECRET_TABLE)
    essay_tab = open_lab("r2?task=explain", writing_export, context=lab.page.context)
    get_essay_box(essay_tab).fill("My essay")
    submit_hand_in(lab, "Zubaida")
    choose_in_profile_dialog(lab, "Remove my work").press("Bring it back")
    expect(get_essay_box(essay_tab)).to_have_value("My essay")
    assert set(parse_answers(submit_hand_in(wait_for_page(lab), "Zubaida"))) == {
        "r2/half",
        "r2/negative",
    }
    choose_in_profile_dialog(lab, "Remove my work")
    expect(get_essay_box(essay_tab)).to_have_value("")
    for tab in (table_tab, essay_tab, lab):
        expect(tab.locator("[data-profile]")).to_have_text("No name")
        wait_for_page(tab).page.reload()
        state = dump_browser_state(wait_for_page(tab))
        for trace in ("Zubaida", "2.777", "My essay", "predicted", "regression-lab/1/"):
            assert trace not in state


def test_released_work_belongs_to_the_first_student_only(open_lab):
    stored = {"localStorage": LEGACY_PROGRESS, "sessionStorage": RELEASED_STORAGE}
    lab = open_lab("home", stored=stored)
    choose_in_profile_dialog(lab, "New student").navigate("data?source=own").expect_readouts(n="0")
    assert parse_answers(submit_hand_in(lab, "Asha")) == {}
    choose_in_profile_dialog(lab, "Remove my work")
    choose_in_profile_dialog(lab, "No name").expect_readouts(n="3")
    assert read_answers(lab) == {"r2/negative": (1, True, "")}
    lab.navigate("r2?task=summary").press("Clear progress")
    assert read_answers(lab) == {}


def test_clearing_reaches_every_tab_and_is_not_undone_over_a_later_answer(open_lab):
    lab = open_lab("r2?task=negative")
    solve_task(lab, NEGATIVE, "Yes")
    other = open_lab("r2?task=negative", context=lab.page.context)
    lab.navigate("r2?task=summary").press("Clear progress")
    expect(lab.locator("[data-command=undo-clear]")).to_be_visible()
    submit_prediction(other, NEGATIVE, "No")
    expect(lab.locator("[data-command=undo-clear]")).to_be_hidden()
    assert read_answers(other) == {"r2/negative": (1, False, "")}


@pytest.mark.parametrize("is_frozen", [False, True])
def test_a_second_tab_shows_an_answer_and_never_blanks_it(open_lab, writing_export, is_frozen):
    first = open_lab("r2?task=explain", writing_export)
    drop_events = is_frozen and "addEventListener('storage', (e) => e.stopImmediatePropagation())"
    second = open_lab("r2?task=explain", writing_export, drop_events, context=first.page.context)
    get_essay_box(first).fill("Because")
    if is_frozen:
        second.page.wait_for_function("() => JSON.stringify(localStorage).includes('Because')")
        expect(get_essay_box(second)).to_have_value("")
        second.page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(get_essay_box(second)).to_have_value("Because")
    second.press("Save")
    assert read_answers(first) == {"r2/explain": (None, True, "Because")}


def test_the_home_page_follows_another_tab(open_lab):
    home = open_lab("home")
    solve_task(open_lab("r2?task=negative", context=home.page.context), NEGATIVE)
    expect(home.locator("main [data-opens-lab=r2]")).to_contain_text("1 of")


@pytest.mark.parametrize("damaged_text", ["{", "[7]", '{"current":7,"name":7,"lastUse":"x"}'])
def test_damaged_profile_values_never_stop_the_lab(open_lab, damaged_text):
    prefix = "regression-lab/3/0123456789abcdef/"
    keys = ["profile", "skills/mse", "9781017a6928/r2/negative", "9781017a6928/data/work/history"]
    items = {prefix + key: damaged_text for key in keys} | {"regression-lab/3/device": damaged_text}
    lab = open_lab("data", stored={"localStorage": items})
    choose_in_profile_dialog(lab, "No name").expect_readouts(n="11")
    submit_prediction(lab.navigate("r2?task=negative"), NEGATIVE, "No")
    assert read_answers(lab) == {"r2/negative": (1, False, "")}


def test_tables_from_two_tabs_are_merged(open_lab):
    first = open_lab("data")
    second = open_lab("model", context=first.page.context)
    first.open_file("a,b\n1,1\n2,2\n3,4\n", "one.csv")
    expect(second.locator("[data-setting=source]")).to_contain_text("one.csv")
    second.open_file("a,b\n1,5\n2,3\n3,2\n4,0\n", "two.csv")
    expect(first.locator("[data-setting=source]")).to_contain_text("two.csv")
    first.press("Remove")
    expect(second.locator("[data-setting=source]")).to_contain_text("Edited: one.csv")
    second.expect_readouts(n="4")
    third = open_lab("data", context=first.page.context)
    for label, row_count in [("two.csv", "4"), ("Edited: one.csv", "2")]:
        third.locator("[data-setting=source]").select_option(label=label)
        third.expect_readouts(n=row_count)


def test_only_an_accepted_number_replaces_an_accepted_number(open_lab):
    lab = open_lab("r2?task=half")
    solve_task(lab, HALF)
    card = get_task_card(lab, HALF)
    card.get_by_role("button", name="Try again").click()
    submit_prediction(lab, HALF)
    expect(card.locator("[data-answer]")).to_have_value("")
    assert read_answers(lab)["r2/half"][1:] == (True, ACCEPTED)
    submit_answer(lab, HALF, "123")
    assert read_answers(lab)["r2/half"][1:] == (True, ACCEPTED)
    submit_answer(lab, HALF, ACCEPTED + "0")
    assert read_answers(lab)["r2/half"][1:] == (True, ACCEPTED + "0")


def test_a_failed_write_keeps_the_old_value_warns_and_is_retried(open_lab, writing_export):
    lab = open_lab("r2?task=explain", writing_export)
    warning, essay = lab.locator("[data-storage-warning]"), "A much longer answer than before"
    get_essay_box(lab).fill("Short")
    expect(warning).to_be_hidden()
    lab.page.evaluate(FILL_STORAGE)
    get_essay_box(lab).fill(essay)
    lab.press("Save")
    expect(lab.locator("[data-task=explain] .done")).to_contain_text("not saved")
    other = open_lab("r2?task=explain", writing_export, context=lab.page.context)
    expect(get_essay_box(other)).to_have_value("Short")
    warning.get_by_role("button", name="Hand in").click()
    assert parse_answers(copy_hand_in(lab, "Asha")) == {"r2/explain": (None, True, essay)}
    lab.press("Close")
    lab.page.evaluate(FREE_STORAGE)
    choose_in_profile_dialog(lab, "Continue")
    expect(warning).to_be_hidden()
    expect(get_essay_box(other)).to_have_value(essay)


def test_the_next_visit_asks_after_a_hand_in_with_full_storage(open_lab):
    lab = open_lab("r2?task=negative")
    submit_prediction(lab, NEGATIVE)
    lab.page.evaluate(FILL_STORAGE)
    submit_hand_in(lab, "Rahim")
    next_visit = open_lab("r2?task=negative", context=lab.page.context)
    expect(get_profile_dialog(next_visit)).to_be_visible()
    expect(next_visit.locator("main")).to_be_empty()


def test_a_hand_in_restores_the_work_on_another_device(open_lab):
    lab = open_lab("r2?task=negative", before=BLOCK_STORAGE)
    expect(lab.locator("[data-storage-warning]")).to_be_visible()
    solve_task(lab, NEGATIVE, "No")
    solve_task(lab.navigate("r2?task=half"), HALF)
    text = submit_hand_in(lab, "আয়েশা <b>")
    device = open_lab("r2?task=negative")
    solve_task(device, NEGATIVE, "Yes")
    submit_hand_in(device, "Rahim")
    device.press("Restore from a hand-in")
    file = {"name": "a.txt", "mimeType": "text/plain", "buffer": text.encode("utf-16")}
    device.locator("dialog[open] [type=file]").set_input_files(file)
    expect(device.locator("[data-profile]")).to_have_text("আয়েশা <b>")
    expect(get_task_card(wait_for_page(device), NEGATIVE)).to_contain_class("solved")
    submit_prediction(device.navigate("r2?task=top"), TASKS["top"])
    restore_text(device, text)
    answers = read_answers(wait_for_page(device))
    assert answers.pop("r2/top") and answers == parse_answers(text)
    assert read_answers(choose_in_profile_dialog(device, "Rahim")) == {"r2/negative": (0, True, "")}


def test_restoring_keeps_the_profile_id_misses_and_skills(open_lab):
    skill = {"attempts": 7, "correct": 5, "streak": 3, "mastered": True, "last": 1_700_000_000}
    task = {"first": 1, "predicted": 1, "typed": "9", "misses": 2, "shown": True, "questions": 2}
    profile_id = "0123456789abcdef"
    records = {
        f"regression-lab/3/{profile_id}/skills/mse": skill,
        f"regression-lab/3/{profile_id}/9781017a6928/r2/half": task,
    }
    items = records | {"regression-lab/3/device": {"current": profile_id}}
    lab = open_lab("home", stored={"localStorage": {k: json.dumps(v) for k, v in items.items()}})
    text = submit_hand_in(choose_in_profile_dialog(lab, "Continue"), "Asha")
    device = open_lab("home")
    restore_text(device, text)
    restored = wait_for_page(device).page.evaluate("({ ...localStorage })")
    assert {key: json.loads(restored[key]) for key in records} == records


def test_a_bad_hand_in_is_refused_and_changes_nothing(open_lab, writing_export):
    text = submit_hand_in(open_lab("r2?task=explain", writing_export), "Asha")
    lab = open_lab("data")
    restore_text(lab, "a,b\n1,2")
    before = lab.page.evaluate("Object.keys(localStorage).sort()")
    for candidate, error in [("a,b", "not a hand-in"), (text[:-20], "missing"), (text, "another")]:
        lab.page.get_by_label("Or paste its text").fill(candidate)
        lab.press("Restore from the text")
        expect(lab.locator("[data-dialog=restore] [role=status]")).to_contain_text(error)
    assert lab.page.evaluate("Object.keys(localStorage).sort()") == before


@pytest.mark.parametrize("source", ["hand_in", "localStorage"])
def test_the_second_releases_answers_open_whole(open_lab, source):
    if source == "hand_in":
        restore_text(lab := open_lab("home"), SECOND_RELEASE[source])
    else:
        lab = open_lab("home", stored={source: SECOND_RELEASE[source]})
    expected = {"r2/half": (1, False, "0.5"), "r2/negative": (1, False, "")}
    assert read_answers(wait_for_page(lab)) == expected
