"""Persistence of the data lab's work: reloads, full or corrupt storage, and migrations."""

import json
import random

import pytest
from playwright.sync_api import expect

from regression_lab.app.labs import DataLab
from support.profiles import FILL_STORAGE, build_clock_script
from support.reference import fit_reference_line
from support.stored_work import (
    FORMAT_1,
    RELEASED_STORAGE,
    SECOND_RELEASE,
    build_format_2,
    corrupt_storage,
)
from support.tables import PLAIN

KEY_PREFIX = "regression-lab/{}/9781017a6928/data/"


def read_session_storage(lab):
    return lab.page.evaluate("({ ...sessionStorage })")


def reload_page(lab):
    """Reload the page and return whether it showed a `beforeunload` prompt."""
    dialog_types = []

    def accept_dialog(dialog):
        dialog_types.append(dialog.type)
        dialog.accept()

    lab.page.on("dialog", accept_dialog)
    lab.page.reload()
    lab.page.remove_listener("dialog", accept_dialog)
    lab.wait_until_ready("data")
    return dialog_types == ["beforeunload"]


def get_y_input(lab):
    return lab.page.get_by_label("y of the selected point")


def select_source(lab, label):
    lab.locator("[data-setting=source]").select_option(label=label)


@pytest.mark.parametrize("touch", [False, True])
@pytest.mark.parametrize("box", ["y", "point"])
def test_typing_is_committed_before_a_click_on_a_point(open_lab, box, touch):
    lab = open_lab("data?points=a,b%0A1,1%0A2,5%0A3,4%0A4,9", has_touch=touch)
    (get_y_input(lab) if box == "y" else lab.get_box("point")).fill("4")
    (lab.page.touchscreen.tap if touch else lab.page.mouse.click)(*lab.to_pixel("line", 3, 4))
    expect(lab.get_box("point")).to_have_value("3")
    lab.locator("main h1").click()
    lab.assert_readouts_match(
        n=4, slope=fit_reference_line([1, 2, 3, 4], [4 if box == "y" else 1, 5, 4, 9])[0]
    )
    expect(lab.get_box("point")).to_have_value("3")


def test_every_table_stays_in_the_list_with_its_edits_and_columns(open_lab):
    lab = open_lab("data")
    lab.open_file("a,b,c\n1,5,2\n2,3,4\n3,8,6\n", "one.csv")
    lab.set("y", "c")
    lab.type(get_y_input(lab), "0")
    lab.open_file(PLAIN, "two.csv")
    lab.open_file("p,q\n1,1\n2,8\n", "three.csv")
    lab.press("Reset")
    assert not reload_page(lab)
    select_source(lab, "Edited: one.csv")
    lab.expect_readouts(slope="3")
    lab.press("Close this table")
    lab.expect_readouts(slope="7")
    lab.press("Undo")
    lab.expect_readouts(slope="3")


def test_work_stored_by_the_first_release_is_fully_restored(open_lab):
    lab = open_lab("data", stored={"sessionStorage": RELEASED_STORAGE})
    for _ in range(2):
        lab.assert_readouts_match(n=3, slope=fit_reference_line([1, 3, 5], [2, 5, 12])[0])
        assert not any(key.startswith("regression-lab/1/") for key in read_session_storage(lab))
        reload_page(lab)
    for _ in range(2):
        lab.press("Undo")
    lab.assert_readouts_match(n=4, slope=fit_reference_line([1, 2, 3, 5], [1, 4, 5, 12])[0])
    lab.press("Undo")
    lab.assert_readouts_match(n=3, slope=fit_reference_line([1, 2, 4], [0, 3, 4])[0])
    lab.set("source", "anscombe-3")
    lab.expect_readouts(n="10")
    lab.set("source", "example")
    lab.expect_readouts(slope=DataLab().scene()["slots"]["slope"])


def test_corrupt_storage_never_stops_the_lab(open_lab):
    rng, lab = random.Random(1), open_lab("data")
    intact = [{"1": FORMAT_1}, {"2": build_format_2(DataLab())}]
    for iteration in range(4):
        items = {
            KEY_PREFIX.format(number) + name: json.dumps(value)[: rng.choice([None, None, None, 9])]
            for number, parts in corrupt_storage(intact[iteration % 2], rng).items()
            for name, value in parts.items()
        }
        other = open_lab("data", stored={"sessionStorage": items}, context=lab.page.context)
        other.set("source", "anscombe-1")
        other.expect_readouts(n="11")


def test_a_table_too_large_to_store_warns_and_loses_no_edits(open_lab):
    large = "a,b,note\n" + "".join(f"{x},{2 * x},{'n' * 60_000}\n" for x in range(100))
    lab = open_lab("data")
    lab.open_file(PLAIN, "small.csv")
    lab.press("Remove")
    lab.open_file(large, "large.csv")
    lab.press("Remove")
    expect(lab.get_slot("reload-warning")).to_contain_text("large.csv")
    assert reload_page(lab)
    expect(lab.get_slot("status")).to_contain_text("Open it again")
    select_source(lab, "Edited: small.csv")
    lab.expect_readouts(n="7")
    lab.open_file(large, "large.csv")
    lab.expect_readouts(n="99", slope="2")


def test_full_storage_keeps_the_stored_table_and_warns_about_the_edit(open_lab):
    lab = open_lab("data")
    lab.open_file(PLAIN)
    lab.press("Remove")
    lab.evaluate("lab.flushDeferredUpdates()")
    lab.page.evaluate(FILL_STORAGE)
    lab.press("Remove")
    expect(lab.get_slot("reload-warning")).to_contain_text("cannot keep your work")
    expect(lab.locator("[data-storage-warning]")).to_be_visible()
    assert reload_page(lab)
    lab.expect_readouts(n="7")


def test_a_table_leaves_room_for_answers(open_lab):
    lab = open_lab("data")
    lab.page.evaluate(FILL_STORAGE)
    lab.page.evaluate("() => { localStorage.filler = localStorage.filler.slice(60_000); }")
    lab.open_file("a,b,note\n1,2,x\n3,5," + "n" * 50_000)
    expect(lab.locator("[data-storage-warning]")).to_contain_text("too large")
    assert "nnnn" not in lab.page.evaluate("JSON.stringify(localStorage)")


def test_leaving_for_a_minute_erases_nothing(open_lab, blank_page):
    lab = open_lab("data")
    lab.open_file(PLAIN)
    lab.press("Remove")
    lab.page.goto(blank_page.as_uri())
    lab.page.add_init_script(build_clock_script(1 / 60))
    lab.page.go_back()
    lab.wait_until_ready("data").expect_readouts(n="7")
    lab.press("Undo")
    lab.expect_readouts(n="8")


def test_the_tables_of_two_tabs_of_the_second_release_are_restored(open_lab):
    stored = {"sessionStorage": SECOND_RELEASE["sessionStorage"]}
    first = open_lab("model", stored=stored)
    assert not any("/data/" in key for key in read_session_storage(first))
    renamed = json.loads(json.dumps(stored).replace("first.csv", "second.csv"))
    lab = open_lab("data", stored=renamed, context=first.page.context)
    expect(lab.get_slot("status")).to_contain_text("second.csv")
    assert not reload_page(lab)
    lab.press("Undo")
    lab.assert_readouts_match(n=4, slope=fit_reference_line([1, 2, 3, 4], [2, 4, 7, 8])[0])
    select_source(lab, "Edited: first.csv")
    lab.assert_readouts_match(n=3, slope=fit_reference_line([2, 3, 4], [4, 7, 8])[0])
    lab.set("source", "anscombe-1")
    lab.expect_readouts(n="10")


DELAY_PERMISSION_QUERY = """
    window.touched = [];
    for (const name of ["localStorage", "sessionStorage"]) {
        const { get } = Object.getOwnPropertyDescriptor(window, name);
        Object.defineProperty(window, name, { get: () => touched.push(name) && get.call(window) });
    }
    Permissions.prototype.query = () => new Promise((resolve) => (window.answer = resolve));
"""


@pytest.mark.parametrize("address", ["data", "data?source=own"])
def test_storage_is_not_opened_until_the_browser_has_noted_the_page(open_lab, address):
    lab = open_lab(address, as_typed=True, stored={"sessionStorage": RELEASED_STORAGE})
    lab.page.add_init_script(DELAY_PERMISSION_QUERY)
    lab.page.on("dialog", lambda dialog: dialog.accept())
    lab.page.reload()
    lab.wait_for_frame().wait_for_frame()
    expect(lab.locator("main h1")).to_be_visible()
    assert lab.page.evaluate("touched") == []
    lab.page.evaluate("answer()")
    lab.wait_until_ready("data").expect_readouts(n="3")
    assert "localStorage" in lab.page.evaluate("touched")
