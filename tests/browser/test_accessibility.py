import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from regression_lab.app.labs import LABS
from support.student import get_lesson_tasks, solve_task

AXE_OPTIONS = {
    "runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa", "best-practice"],
    "resultTypes": ["violations"],
}
ADDRESSES = [
    "home",
    *LABS,
    "fit?task=close",
    "fit?task=summary",
    "fit?reveal=1&tried_slope=1",
    "outliers?outlier=0&absolute=1",
    "features?split=none",
    "solve?data=study&step=8",
    "descent?use=bmi,s5&projector=1",
    "chance?view=formula",
    "data?mine=1&holdout=20",
]


def find_violations(lab):
    violations = Axe().run(lab.page, options=AXE_OPTIONS).response["violations"]
    return [(rule["id"], rule["nodes"][0]["html"][:200]) for rule in violations]


@pytest.mark.parametrize("theme", ["light", "dark"])
@pytest.mark.parametrize("address", ADDRESSES)
def test_axe_finds_nothing(open_lab, address, theme):
    assert find_violations(open_lab(address, color_scheme=theme)) == []


@pytest.mark.parametrize("theme", ["light", "dark"])
def test_axe_finds_nothing_in_dialogs_or_solved_tasks(open_lab, theme):
    task = next(task for task in get_lesson_tasks("r2") if task.answer)
    lab = open_lab(f"r2?task={task.name}", color_scheme=theme)
    for _ in range(3):  # predict, try, why
        assert find_violations(lab) == []
        lab.evaluate("lab.lessonController.advance(1)")
    solve_task(lab.navigate(f"r2?task={task.name}"), task)
    assert find_violations(lab) == []
    lab.navigate("data")
    for command in ("python", "table", "keys", "paste"):
        lab.locator(f"[data-command={command}]").first.click()
        assert find_violations(lab) == []
        lab.page.keyboard.press("Escape")


@pytest.mark.parametrize(
    ("width", "height"), [(360, 740), (320, 600), (683, 384)]
)  # 683: 200% zoom
def test_nothing_scrolls_sideways(open_lab, width, height):
    lab = open_lab("home", viewport={"width": width, "height": height})
    for address in ADDRESSES:
        assert lab.navigate(address).measure_overflow()[0] == 0, address


@pytest.mark.parametrize("key", LABS)
def test_each_plot_has_a_description_and_a_table(open_lab, key):
    lab = open_lab(key)
    for figure in lab.locator("[data-plot]:visible").all():
        expect(figure.get_by_role("img")).to_have_accessible_name(re.compile(r"\. .*\d"))
        figure.locator("[data-command=table]").click()
        assert lab.locator("dialog[open] tbody tr").count() >= 2
        lab.press("Close")


def test_a_drag_is_announced_once_when_it_ends(open_lab):
    lab = open_lab("fit")
    announcer = lab.locator(".announcer")
    announcer.evaluate(
        """(element) => {
            window.announcementCount = 0;
            new MutationObserver(() => announcementCount++).observe(element, { childList: true });
        }"""
    )
    lab.drag(lab.get_handle("right"), 0, -100)
    expect(announcer).to_contain_text(f"MSE {lab.get_readout_text('mse')}")
    assert lab.page.evaluate("announcementCount") == 1
    description = re.compile(f"MSE {lab.get_readout_text('mse')}")
    expect(lab.locator("[data-plot=line] [role=img]")).to_have_accessible_name(description)
