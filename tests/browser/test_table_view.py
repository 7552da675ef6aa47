"""The table view: parsed rows, parse options, encodings and dates."""

import csv
import io

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from support.column_cases import COLUMN_CASES
from support.reference import fit_reference_line, matches_rounded
from support.tables import AMBIGUOUS_TABLES, NAMED, PLAIN, ROWS, format_rows

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True}
XS, YS = zip(*ROWS)


def open_table_view(lab):
    lab.press("See the table")
    return lab.locator("dialog[open]")


def get_row_checkbox(view, line):
    return view.get_by_role("checkbox", name=str(line), exact=True)


def test_rows_show_their_reasons_predictions_and_residuals(open_lab):
    lab = open_lab("data")
    lab.open_file("Term 1\n" + NAMED + "P9,9,\nTotal,45,496\n")
    view = open_table_view(lab)
    expect(view.locator(".reason")).to_have_text(
        ["Not used: a title", "Not used: a missing value", "Not used: a summary row"]
    )
    expect(view.locator("thead .chosen")).to_have_text(["hoursx: numbers", "marksy: numbers"])
    shown = [float(text) for text in view.locator(".used .fitted").all_inner_texts()]
    assert shown == [value for x, y in ROWS for value in (6 * x + 35, y - 6 * x - 35)]
    assert Axe().run(lab.page).violations_count == 0
    content = lab.download(view.get_by_role("button", name="Save CSV with predictions"))
    header, *rows = csv.reader(io.StringIO(content.decode("utf-8-sig")))
    assert header == ["hours", "marks", "prediction", "residual"]
    assert np.allclose(np.array(rows, float)[:, 2:].ravel(), shown)


def test_changing_parse_options_by_keyboard_keeps_edits_and_can_be_undone(open_lab):
    lab = open_lab("data")
    lab.open_file(NAMED + "Total,36,496\n")
    lab.type(lab.page.get_by_label("y of the selected point"), "0")
    ys = [0, *YS[1:]]
    view = open_table_view(lab)
    for line, xs, values in [(10, [*XS, 36], [*ys, 496]), (2, [*XS[1:], 36], [*ys[1:], 496])]:
        get_row_checkbox(view, line).press("Space")
        expect(get_row_checkbox(view, line)).to_be_focused()
        lab.assert_readouts_match(n=len(xs), slope=fit_reference_line(xs, values)[0])
    get_row_checkbox(view, 2).press("Space")
    get_row_checkbox(view, 10).press("Space")
    view.get_by_label("Header").select_option("3")
    lab.assert_readouts_match(n=6, slope=fit_reference_line(XS[2:], YS[2:])[0])
    view.get_by_role("button", name="Undo").click()
    for _ in range(2):
        view.get_by_role("checkbox", name="Swap rows and columns").click()
    lab.assert_readouts_match(n=8, slope=fit_reference_line(XS, ys)[0])


@pytest.mark.parametrize(
    ("option", "label"),
    [
        ("--row-names", "The first column has no name"),
        ("--dates dmy", "Day, month, year"),
        ("--use-rows 5", "Use this row"),
        ("--omit-rows 12-14", "Leave these 3 rows out"),
        ("--header none", "There is no header"),
    ],
)
def test_an_ambiguity_gives_no_line_until_it_is_resolved(open_lab, option, label):
    lab = open_lab("data")
    lab.open_file(
        next(
            text
            for text, (_, resolving_option) in AMBIGUOUS_TABLES.items()
            if resolving_option == option
        )
    )
    lab.expect_readouts(n="0")
    lab.press(label)
    lab.expect_readouts(n="8", slope="6")
    lab.press("Undo")
    lab.expect_readouts(n="0")


def test_a_file_is_read_again_in_another_encoding(open_lab):
    lab = open_lab("data")
    lab.open_file(("hours,pay\n" + format_rows("{x},£{y}.00")).encode("cp1252"))
    expect(lab.get_slot("status")).to_contain_text("another encoding")
    lab.press("Read it as Western European")
    lab.expect_readouts(n="8", slope="6")
    lab.open_file(PLAIN.replace("hours", "時間").encode("shift_jis"), "other.csv")
    lab.press("Remove")
    lab.get_slot("answers").get_by_label("Encoding").select_option("shift_jis")
    expect(lab.get_slot("equation")).to_contain_text("時間")
    lab.expect_readouts(n="7")
    lab.press("Undo")
    expect(lab.get_slot("status")).to_contain_text("another encoding")


def test_dates_are_shown_typed_and_saved_as_dates(open_lab):
    lab = open_lab("data")
    lab.open_file("day,height\n" + format_rows("2026-03-0{x},{y}"))
    lab.expect_readouts(slope="6")
    expect(lab.get_slot("status")).to_contain_text("The slope is per day.")
    assert all(
        label.startswith("2026-0") for label in lab.evaluate("lab.scene.plots.line.x.labels")
    )
    lab.type(lab.locator("[data-edit=ask-date]"), "10 March 2026")
    lab.expect_readouts(prediction="95")
    box = lab.page.get_by_label("x of the selected point")
    lab.type(box, "2026-02-27")
    lab.get_handle("point").press("ArrowRight")
    expect(box).to_have_value("2026-02-28")
    slope = fit_reference_line([0, *XS[1:]], YS)[0]
    content = lab.download(lab.page.get_by_role("button", name="Save CSV"))
    assert b"\n2026-02-28,39\n" in content
    lab.open_file(content, "saved.csv")
    assert matches_rounded(lab.get_readout_text("slope"), slope)


@pytest.mark.parametrize(
    ("text", "button"),
    [
        ("town,2019,2020\n" + format_rows("T{x},{x},{y}"), None),
        ("day,height\n" + format_rows("2026-03-0{x},{y}"), None),
        (NAMED + "Total,36,496\n", "10"),
    ],
    ids=["years", "dates", "a last row that adds up"],
)
def test_a_saved_file_and_a_link_read_back_the_same(open_lab, text, button):
    lab = open_lab("data")
    lab.open_file(text)
    if button:
        get_row_checkbox(open_table_view(lab), button).press("Space")
        lab.page.keyboard.press("Escape")
    lab.expect_readouts(n="9" if button else "8")
    shown = {name: lab.get_readout_text(name) for name in ["n", "slope", "intercept"]}
    equation = lab.get_slot("equation").inner_text()
    content = lab.download(lab.page.get_by_role("button", name="Save CSV"))
    lab.press("Copy link with points")
    linked, reopened = open_lab(lab.read_clipboard().split("#")[1]), open_lab("data")
    reopened.open_file(content)
    for other in [linked, reopened]:
        other.expect_readouts(**shown)
        assert other.get_slot("equation").inner_text() == equation


def test_a_long_table_on_a_phone(open_lab):
    lab = open_lab("data", **PHONE)
    rows = [f"{x},{'NA' if x == 7000 else x * x % 97}\n" for x in range(10_000)]
    lab.open_file("a,b\n" + "".join(rows))
    view = open_table_view(lab)
    assert view.locator("tbody tr").count() == 50
    lab.type(view.get_by_label("Page", exact=True), 999)
    expect(view.locator("tbody th")).to_have_text(["10001"])
    view.get_by_role("button", name="Previous page").tap()
    expect(view.locator("tbody th").first).to_have_text("9951")
    view.get_by_role("checkbox", name="Only rows not used (1)").tap()
    expect(view.locator("tbody th")).to_have_text(["7002"])
    expect(view.locator(".reason span")).to_be_in_viewport()
    assert lab.measure_overflow("dialog[open]") == [0, 0]


def test_a_columns_type_codes_and_base_can_be_changed(open_lab):
    lab = open_lab("model", **PHONE)
    lab.open_file(COLUMN_CASES["placebo"].text)
    expect(lab.get_slot("status")).to_contain_text("“placebo”")
    view = open_table_view(lab)
    expect(view.get_by_label("Type of x")).to_have_value("number")
    view.get_by_label("Type of x").select_option("category")
    view.get_by_label("Base level of x").select_option("placebo")
    lab.type(view.get_by_label("Codes for missing in y"), "39, 59")
    expect(view.get_by_label("Codes for missing in y")).to_have_value("39; 59")
    assert Axe().run(lab.page).violations_count == 0
    assert lab.measure_overflow("dialog[open]") == [0, 0]
    lab.page.keyboard.press("Escape")
    lab.expect_readouts(n="10")
    expect(lab.get_slot("meanings")).to_contain_text("placebo")


def test_every_column_of_a_wide_table_can_be_shown(open_lab):
    lab = open_lab("data")
    lab.open_file(
        ",".join(f"c{index}" for index in range(40)) + "\n" + format_rows("{x}" + ",{y}" * 39)
    )
    view = open_table_view(lab)
    view.locator("[data-edit=first-column]").select_option("31–40")
    view.get_by_label("Type of c39").select_option("text")
    expect(view.locator("thead .text")).to_have_text("c39text")
