"""Chapters on the home page and in the header, with many labs and in editions."""

import re

import pytest
from playwright.sync_api import expect

from regression_lab.app.editions.edition import LEGACY_DEFAULT_LABS, edition_of
from regression_lab.app.labs import CHAPTERS, LABS
from regression_lab.app.page.contents import group_into_chapters

KEYS = list(LABS)
MENU = "[data-command=menu]"


@pytest.mark.parametrize(
    ("keys", "sizes"),
    [
        (LEGACY_DEFAULT_LABS, [4, 3, 1]),
        (LEGACY_DEFAULT_LABS[::-1], [1, 3, 4]),
        (["fit", "solve", "outliers", "descent", "r2", "diabetes"], [6]),  # chapters are split
        (["fit", "r2", "solve", "data", "penalty"], [5]),  # most would hold one lab
        (["fit", "r2", "solve", "descent"], [4]),
        (["r2"], [1]),
    ],
)
def test_an_edition_keeps_its_order_and_has_chapters_where_they_help(keys, sizes):
    chapters = group_into_chapters(edition_of(keys=keys).labs)
    listed = [(number, lab.key) for chapter in chapters for number, lab in chapter.labs]
    assert listed == list(enumerate(keys, start=1))
    assert [len(chapter.labs) for chapter in chapters] == sizes
    assert all(bool(chapter.title) == (len(sizes) > 1) for chapter in chapters)


def test_the_home_page_and_the_menu_show_the_chapters(open_lab):
    lab = open_lab("home")
    expect(lab.locator(".home h2")).to_have_text([*CHAPTERS, "Practice"])
    lab.locator(MENU).click()
    for title, lab_classes in CHAPTERS.items():
        links = lab.page.get_by_role("group", name=title).get_by_role("link")
        expect(links).to_contain_text([lab_class.question for lab_class in lab_classes])
    lab.locator(".chapter b").first.click()
    expect(lab.locator("nav")).to_be_visible()
    lab.locator(".home > .lead").click(position={"x": 5, "y": 5})
    expect(lab.locator("nav")).to_be_hidden()


@pytest.mark.parametrize(
    ("width", "height", "query"),
    [(1920, 1000, ""), (1366, 768, ""), (1024, 768, ""), (1024, 768, "?projector=1")],
)
def test_a_wide_header_keeps_its_tools_and_both_neighbours(open_lab, width, height, query):
    lab = open_lab(f"features{query}", as_typed=True, viewport={"width": width, "height": height})
    for part in ("[data-command=link]", "[data-command=projector]", "[rel=prev]", "[rel=next]"):
        expect(lab.locator(f"header {part}")).to_be_in_viewport(ratio=1)
    expect(lab.locator(MENU)).to_have_accessible_name("Find the weights 5 Features")
    lab.page.get_by_role("link", name="Next lab: 6 Solve").click()
    lab.wait_until_ready("solve").page.get_by_role("link", name="Previous lab: 5 Features").click()
    expect(lab.wait_until_ready("features").page).to_have_url(
        re.compile(f"#features{re.escape(query)}$")
    )
    lab.locator(MENU).click()
    for link in lab.locator("nav a").all():
        expect(link).to_be_in_viewport(ratio=1)
    assert lab.measure_overflow()[0] == 0


def test_the_header_by_keyboard(open_lab):
    lab = open_lab("outliers")
    press, focused = lab.page.keyboard.press, lab.locator(":focus")
    lab.locator(MENU).focus()
    for key, expected_key in [
        ("ArrowDown", "outliers"),
        ("ArrowRight", "solve"),
        ("ArrowUp", "features"),
        ("End", KEYS[-1]),
        ("ArrowDown", "fit"),
    ]:
        press(key)
        expect(focused).to_have_attribute("data-opens-lab", expected_key)
    press("Escape")
    expect(lab.locator(MENU)).to_be_focused()
    for key in ("ArrowDown", "End", "Tab"):
        press(key)
    expect(lab.locator("nav")).to_be_hidden()
    expect(focused).to_have_attribute("rel", "next")
    for key, expected_key in [("n", "diabetes"), ("Shift+N", "outliers"), ("Shift+N", "fit")]:
        press(key)
        lab.wait_until_ready(expected_key)
    press("Shift+N")
    expect(lab.wait_until_ready("home").locator("[rel=prev]")).to_be_hidden()
    expect(lab.navigate(KEYS[-1]).locator("[rel=next]")).to_be_hidden()


def test_a_phones_menu_holds_every_lab_and_tool_on_one_screen(open_lab):
    lab = open_lab("r2", viewport={"width": 360, "height": 640})
    lab.locator(MENU).click()
    items = lab.locator("nav a, .page-tools > :not([data-command=fullscreen])").all()
    assert len(items) == len(KEYS) + 6
    for item in items:
        expect(item).to_be_in_viewport(ratio=1)


def test_a_short_edition_has_its_labs_in_the_header_in_its_own_order(open_lab, export):
    lab = open_lab("home", export("--labs", "r2,fit"))
    expect(lab.locator("nav .short-title:visible")).to_have_text(["1 R²", "2 Fit"])
    expect(lab.locator(MENU)).to_be_hidden()
    expect(lab.locator(".home h2")).to_contain_text([LABS["r2"].question, LABS["fit"].question])
