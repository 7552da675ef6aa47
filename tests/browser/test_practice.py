"""The practice page, as a student uses it."""

import csv
import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from regression_lab.app.cli import main
from regression_lab.app.grading.sheet import SKILL_COLUMNS
from regression_lab.app.practical.notebook import format_notebook
from regression_lab.app.practice.registry import SKILLS, SKILLS_BY_CHAPTER
from support.page import get_centre
from support.practice import PracticePage, find_example
from support.profiles import BLOCK_STORAGE, choose_in_profile_dialog

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
MODES = ["number", "choice", "drag", "gap", "order", "bug"]
HAS_INK = """canvas => canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height)
    .data.some((value) => value > 0)"""
# Opens each skill and solves it, which shows its solution's figure. Returns those that overflow.
FIND_OVERFLOWS = """async ({ practice }) => {
    const overflows = [], html = document.documentElement;
    for (const skill of practice.plan.skills) {
        await practice.showQuestion(skill, 1, false);
        practice.showSolution();
        await practice.view.figureManager.queue;
        if (html.scrollWidth > html.clientWidth) overflows.push(skill);
    }
    return overflows;
}"""


@pytest.fixture
def open_practice(open_lab):
    def open_query(query="", **options):
        address = f"practice?{query}" if query else "practice"
        return PracticePage(open_lab(address, as_typed=True, **options))

    return open_query


def master_skill(practice):
    for _ in range(3):
        practice.submit_correct()
        practice.click_command("next-question")


@pytest.mark.parametrize("mode", MODES)
def test_two_misses_show_the_solution_on_a_phone(open_practice, mode):
    skill, seed = find_example(mode)
    practice = open_practice(f"skill={skill}&seed={seed}", **PHONE)
    question = practice.get_question()
    practice.click_command("check")  # a missing response is not a miss
    expect(practice.feedback).not_to_be_empty()
    expected = practice.submit_wrong()
    expect(practice.feedback).to_have_text(expected)
    expect(practice.feedback).to_be_in_viewport(ratio=1)
    expect(practice.solution).to_have_count(0)
    practice.submit_wrong()
    expect(practice.solution.locator("li")).to_have_text(question["solution"])
    expect(practice.solved).to_have_count(0)
    assert Axe().run(practice.page).response["violations"] == []
    practice.submit_correct()
    expect(practice.solved).to_be_visible()
    expect(practice.mastery).to_have_text("0 of 3 in a row")


@pytest.mark.parametrize("mode", MODES)
def test_a_question_is_solved_by_keyboard(open_practice, mode):
    practice = open_practice("skill={}&seed={}".format(*find_example(mode)))
    question, keyboard = practice.get_question(), practice.page.keyboard

    def tab_to(selector):
        for _ in range(40):
            if practice.locator(f"{selector}:focus").count():
                return
            keyboard.press("Tab")
        pytest.fail(f"Tab does not reach {selector}")

    if mode == "number":
        tab_to("[data-question] input")
        keyboard.type(str(question["answer"]))
    elif mode == "drag":
        slope, intercept = question["answer"]
        for name in ("left", "right"):
            tab_to(f"[data-handle={name}]")
            handle = practice.locator(":focus").evaluate("element => element.position.handle")
            step_count = round((slope * handle["x"] + intercept - handle["y"]) / handle["step_y"])
            for _ in range(abs(step_count)):
                keyboard.press("ArrowUp" if step_count > 0 else "ArrowDown")
    elif mode == "order":
        for index in question["answer"]:
            tab_to(f'.unused [data-index="{index}"]')
            keyboard.press("Space")
    else:
        tab_to("[data-question] input")
        for key in ["Space", *["ArrowDown"] * question["answer"]]:
            keyboard.press(key)
    keyboard.press("Enter")
    expect(practice.solved).to_be_visible()
    expect(practice.mastery).to_have_text("1 of 3 in a row")
    first = practice.get_skill_and_seed()
    keyboard.press("Enter")
    expect(practice.solved).to_have_count(0)
    skill, seed = practice.get_skill_and_seed()
    assert skill == first[0] and seed != first[1]
    assert practice.page.url.endswith(f"#practice?skill={skill}&seed={seed}")


def test_reloading_or_repeating_a_seed_does_not_master_a_skill(open_practice):
    practice = open_practice("skill=residual&seed=1")
    for _ in range(3):
        practice.submit_correct()
        expect(practice.mastery).to_have_text("1 of 3 in a row")
        practice.reload()
    practice.open_question("residual", 2).submit_wrong()
    practice.reload()
    practice.submit_correct()
    expect(practice.feedback).to_contain_text("does not count")
    expect(practice.mastery).to_have_text("0 of 3 in a row")

    practice.open_question("residual", 3)
    other_tab = open_practice("skill=residual&seed=3", context=practice.page.context)
    other_tab.submit_correct()
    expect(practice.mastery).to_have_text("1 of 3 in a row")
    practice.submit_correct()
    expect(practice.feedback).to_contain_text("does not count")


def test_mastery_reaches_the_list_the_home_page_and_the_mark_sheet(open_practice, tmp_path):
    practice = open_practice()
    expect(practice.locator(".skill-list h2")).to_have_text(list(SKILLS_BY_CHAPTER))
    expect(practice.locator(".skill-list a")).to_have_count(len(SKILLS))
    assert Axe().run(practice.page).response["violations"] == []
    link = practice.locator('.skill-list [href="#practice?skill=mse"]')
    link.click()
    expect(practice.page).to_have_url(re.compile(r"skill=mse&seed=\d+$"))
    assert practice.locator("canvas").first.evaluate(HAS_INK)
    master_skill(practice)
    practice.page.go_back()
    expect(link).to_contain_text("Mastered")
    expect(link).to_be_focused()
    practice.locator(".brand").click()
    expect(practice.locator(".practice-card")).to_contain_text(f"1 of {len(SKILLS)} skills")

    practice.locator("header [data-command=hand-in]").click()
    practice.locator("dialog[open] input[type=text]").fill("Student A")
    hand_in = tmp_path / "hand-in.txt"
    hand_in.write_bytes(practice.lab_page.download(practice.locator("[data-command=save-hand-in]")))
    assert main(["marks", str(hand_in), "--output", str(tmp_path / "marks.csv")]) == 0
    (row,) = csv.DictReader((tmp_path / "marks.csv").read_text(encoding="utf-8-sig").splitlines())
    assert row["Skills mastered"] == "1"
    assert [row[f"practice/mse {column}"] for column in SKILL_COLUMNS] == ["1", "3", "3"]

    practice.page.keyboard.press("Escape")
    choose_in_profile_dialog(practice.lab_page, "New student")
    expect(practice.locator(".practice-card")).to_contain_text(f"0 of {len(SKILLS)} skills")
    expect(practice.open_question("mse", 1).mastery).to_have_text("Not started")


def test_the_solution_links_to_its_lab_and_back_keeps_the_question(open_practice):
    practice = open_practice("skill=r2&seed=5")
    practice.submit_wrong()
    practice.submit_wrong()
    practice.solution.get_by_role("link").click()
    practice.lab_page.wait_until_ready(SKILLS["r2"]["lab"])
    expect(practice.locator(f"[data-task={SKILLS['r2']['task']}]")).to_be_visible()
    practice.page.go_back()
    expect(practice.solution).to_be_visible()
    assert practice.get_skill_and_seed() == ("r2", 5)


def test_mixed_review_returns_to_a_weak_skill_and_survives_a_reload(open_practice):
    practice = open_practice("skill=r2", before="Math.random = () => 0.5")
    practice.submit_wrong()
    practice.open_question("residual", 1)
    master_skill(practice)
    practice.page.get_by_role("link", name="All skills").click()
    practice.page.get_by_role("link", name="Mixed review").click()
    expect(practice.locator("main h1")).to_have_text(SKILLS["r2"]["title"])
    first = practice.get_skill_and_seed()
    practice.reload()
    assert practice.get_skill_and_seed() == first
    practice.click_command("next-question")
    assert practice.get_skill_and_seed()[0] != "r2"
    practice.click_command("next-question")
    assert practice.get_skill_and_seed()[0] == "r2"


def test_the_header_the_home_page_and_a_summary_lead_to_practice(open_lab):
    lab = open_lab("home")
    for selector in ("header .practice-link", ".go-on .practice-link", ".practice-card"):
        lab.navigate("home").locator(selector).click()
        lab.wait_until_ready("practice")
    lab.navigate("r2?task=summary").locator(".notice .practice-link").click()
    expected = [skill["title"] for skill in SKILLS.values() if skill["lab"] == "r2"]
    expect(lab.locator(".skill-list section").first.locator("b")).to_have_text(expected)


def test_a_bad_address_shows_the_list_with_a_notice(open_practice):
    practice = open_practice()
    for query in ["skill=__proto__", "skill=mse&seed=-1", "skill=<b>", "skill=mse&seed=1e99"]:
        practice.page.goto(f"{practice.lab_page.file.as_uri()}#practice?{query}")
        expect(practice.locator(".address-notice")).to_contain_text(
            "seed" if "seed" in query else "skill"
        )
        expect(practice.locator("[data-question]")).to_have_count(0)


def test_an_edition_has_only_the_skills_of_its_labs(open_practice, export):
    practice = open_practice("skill=residual&seed=1", file=export("--labs", "r2"))
    expect(practice.locator(".address-notice")).to_be_visible()
    expected = [skill["title"] for skill in SKILLS.values() if skill["lab"] == "r2"]
    expect(practice.locator(".skill-list b")).to_have_text(expected)
    notebook = practice.lab_page.download(practice.locator("[data-command=practical]"))
    assert notebook.decode() == format_notebook()


def test_an_edition_without_skills_has_only_the_practical(open_practice, export, monkeypatch):
    monkeypatch.setattr("regression_lab.app.page.practice.SKILLS", {})
    practice = open_practice("review=1", file=export("--labs", "r2"))
    expect(practice.locator("[data-command=practical]")).to_be_visible()
    expect(practice.locator("main").get_by_role("link")).to_have_count(0)


def test_a_finger_drags_the_line_after_a_hidden_first_draw_and_a_resize(open_practice):
    practice = open_practice("skill=residual", before=BLOCK_STORAGE, **PHONE)
    page = practice.page
    page.wait_for_function("() => document.querySelector('.practice').practice.view.figure.frame")
    page.set_viewport_size({"width": 400, "height": 700})
    practice.open_question(*find_example("drag"))
    devtools = page.context.new_cdp_session(page)
    slope, intercept = practice.get_question()["answer"]
    for name in ("left", "right"):
        x, y = get_centre(practice.lab_page.get_handle(name))
        end = practice.compute_handle_top(name, slope, intercept)
        for kind, tops in [("touchStart", [y]), ("touchMove", [end]), ("touchEnd", [])]:
            points = [{"x": x, "y": top} for top in tops]
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            practice.lab_page.wait_for_frame()
    practice.click_command("check")
    expect(practice.mastery).to_have_text("1 of 3 in a row")


@pytest.mark.parametrize(
    "options", [(), pytest.param(("--language", "bn"), marks=pytest.mark.slow)], ids=["en", "bn"]
)
def test_no_skill_is_wider_than_a_phone(open_practice, export, exported, options):
    practice = open_practice(file=export(*options) if options else exported, **PHONE)
    assert practice.lab_page.measure_overflow()[0] == 0
    assert practice.locator(".practice").evaluate(FIND_OVERFLOWS) == []


def test_a_figure_has_a_table_and_a_question_has_a_link(open_practice):
    practice = open_practice("skill=mse&seed=7")
    practice.click_command("table")
    for y in practice.get_question()["parameters"]["y"]:
        expect(practice.locator("dialog[open] table")).to_contain_text(f"{y:g}")
    practice.page.keyboard.press("Escape")
    practice.lab_page.press("Copy link")
    expect(practice.locator(".toast")).to_have_text("Link copied.")
    assert practice.lab_page.read_clipboard().endswith("#practice?skill=mse&seed=7")
