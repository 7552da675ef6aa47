import csv
import io

import numpy as np
import pytest
import statsmodels.api as sm
from playwright.sync_api import expect
from sklearn.linear_model import LinearRegression
from sklearn.metrics import root_mean_squared_error
from sklearn.model_selection import train_test_split

from support.reference import fit_reference_line, matches_rounded
from support.student import PHONE, get_lesson_tasks, get_task_card, solve_task, submit_prediction
from support.tables import PLAIN, TABLE_FILES, format_rows

HOSTILE = "</script><img src=x onerror=window.hacked=1> $$x$$"


def download_csv_rows(lab):
    content = lab.download(lab.page.get_by_role("button", name="Save CSV"))
    return list(csv.reader(io.StringIO(content.decode("utf-8-sig"))))


def test_tables_as_people_save_them(open_lab):
    lab = open_lab("data")
    for name, saved in TABLE_FILES.items():
        lab.open_file(saved.to_bytes(), f"{name}.csv")
        expect(lab.get_slot("status")).to_contain_text(f"{name}.csv. It stays on this device")
        assert ("Left out" in lab.get_slot("status").inner_text()) == (saved.skipped > 0), name
        assert tuple(lab.locator(f"[data-setting={c}]").input_value() for c in "xy") == saved.names
        lab.assert_readouts_match(n=8, slope=saved.slope, intercept=saved.intercept)


def test_paste_and_drop(open_lab):
    lab = open_lab("data")
    lab.page.evaluate("text => navigator.clipboard.writeText(text)", PLAIN.replace(",", "\t"))
    lab.page.keyboard.press("ControlOrMeta+V")
    lab.expect_readouts(n="8", slope="6")
    lab.press("Paste")
    lab.locator("dialog[open] textarea").fill("a b\n1 1\n2 3")
    lab.press("Use these cells")
    lab.expect_readouts(n="2", slope="2")
    data_transfer = lab.page.evaluate_handle(
        "() => { const t = new DataTransfer(); t.items.add(new File(['1,5\\n2,4\\n3,3'], 'a')); return t; }"
    )
    lab.locator("h1:visible").dispatch_event("drop", {"dataTransfer": data_transfer})
    lab.expect_readouts(n="3", slope="-1")
    lab.press("Undo")
    lab.expect_readouts(n="2", slope="2")


@pytest.mark.parametrize(
    ("content", "expected_text"),
    [
        (b"PK\x03\x04abc", "packed as ZIP"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", ".xls"),
        (b"\x00\x01\x02", "format is not known"),
        (b"words only", "two columns of numbers"),
        (b"1,2\n" * 100_001, "more than 100,000 rows"),
        (b"1" * 21_000_000, "limit is 20 MB"),
    ],
    ids=lambda value: repr(value[:12]),
)
def test_a_bad_file_says_what_to_do_and_loses_nothing(open_lab, content, expected_text):
    lab = open_lab("data")
    lab.open_file(PLAIN)
    lab.open_file(content)
    expect(lab.get_slot("status")).to_contain_text(expected_text)
    lab.expect_readouts(n="8", slope="6")


def test_an_ambiguous_column_is_asked_about(open_lab):
    lab = open_lab("data")
    lab.open_file("hours\tpay\n" + format_rows("{x}\t{y},000"))
    expect(lab.get_slot("status")).to_contain_text(
        "“39,000” in the column “pay” (line 2) could be 39000 or 39"
    )
    lab.set("decimal", "point")
    lab.expect_readouts(slope="6000")
    lab.set("decimal", "comma")
    lab.expect_readouts(slope="6")


def test_a_totals_row_can_be_kept(open_lab):
    lab = open_lab("data")
    lab.open_file(PLAIN + "36,496\n")
    expect(lab.get_slot("status")).to_contain_text("a summary row (line 10)")
    lab.set("totals", True)
    lab.expect_readouts(n="9")


def test_points_are_added_dragged_edited_removed_and_undone(open_lab):
    lab = open_lab("data?source=blank")
    for expected_text, position in [
        ("no points", (2, 3)),
        ("only one point", (2, 7)),
        ("Every x", (8, 7)),
    ]:
        expect(lab.get_slot("equation")).to_contain_text(expected_text)
        lab.page.mouse.click(*lab.to_pixel("line", *position))
    lab.expect_readouts(n="3")
    lab.page.mouse.move(*lab.to_pixel("line", 2, 3))
    lab.page.mouse.down()
    lab.page.mouse.move(*lab.to_pixel("line", 4, 7), steps=6)
    lab.page.mouse.up()
    expect(lab.get_slot("answer")).to_contain_text("Every y is the same")
    lab.type(lab.page.get_by_label("y of the selected point"), "1,25")
    slope, intercept = fit_reference_line([4, 2, 8], [1.25, 7, 7])
    lab.assert_readouts_match(slope=slope, intercept=intercept)
    lab.get_handle("point").press("Delete")
    assert download_csv_rows(lab)[1:] == [["2", "7"], ["8", "7"]]
    for _ in range(3):
        lab.press("Undo")
    assert download_csv_rows(lab)[1:] == [["2", "3"], ["2", "7"], ["8", "7"]]


def test_work_survives_other_columns_other_labs_and_a_reload(open_lab):
    lab = open_lab("data")
    lab.open_file("a,b,c\n" + format_rows("{x},{y},{x}{x}"))
    lab.type(lab.page.get_by_label("y of the selected point"), "0")
    slope = lab.get_readout_text("slope")
    lab.set("y", "c")
    lab.expect_readouts(slope="11")
    lab.set("y", "b")
    lab.navigate("fit").navigate("data").expect_readouts(slope=slope)
    dialog_types = []
    lab.page.on("dialog", lambda dialog: (dialog_types.append(dialog.type), dialog.accept()))
    lab.page.reload()
    lab.wait_until_ready("data").expect_readouts(slope=slope)
    assert dialog_types == []  # the edit is stored, so leaving loses nothing
    lab.press("Undo")
    lab.expect_readouts(slope="6")


def test_points_enter_a_link_only_on_request(open_lab):
    lab = open_lab("data")
    lab.open_file("a,b\n1,2.777\n2,3\n3,5.125\n6,10.902\n")
    slope = lab.get_readout_text("slope")
    lab.press("Copy link")
    assert "777" not in lab.read_clipboard() + lab.page.url
    open_lab(lab.read_clipboard().split("#")[1]).expect_readouts(n="0")
    lab.press("Copy link with points")
    other = open_lab(lab.read_clipboard().split("#")[1])
    other.expect_readouts(n="4", slope=slope)
    assert "777" not in other.page.url


def test_names_stay_text(open_lab):
    lab = open_lab("data")
    lab.open_file(f"{HOSTILE},=1+1\n" + format_rows("{x},{y}"), "<i>.csv")
    expect(lab.get_slot("equation")).to_have_text(f"=1+1 = 6.0 × {HOSTILE} + 35.0")
    lab.page.mouse.move(*lab.to_pixel("line", 8, 89))
    expect(lab.locator(".tip")).to_contain_text(HOSTILE)
    assert download_csv_rows(lab)[0] == [HOSTILE, "'=1+1"]
    assert lab.locator("img").count() == 0


def test_tiny_values(open_lab):
    lab = open_lab("data")
    lab.open_file("a,b\n" + format_rows("{x}e-3,{y}e-9"))
    lab.expect_readouts(slope="6e-6", intercept="3.5e-8", mae="5.5e-9", r2="0.8173")


def test_a_large_table_is_sampled_on_the_plot_only_and_split_as_scikit_learn_does(open_lab):
    rng = np.random.default_rng(0)
    xs = rng.uniform(0, 50, 100_000).round(3)
    ys = (3 * xs + rng.normal(0, 20, len(xs))).round(3)
    lab = open_lab("data")
    lab.open_file("a,b\n" + "".join(f"{x},{y}\n" for x, y in zip(xs, ys)))
    expect(lab.get_slot("status")).to_contain_text("of 100,000 points. The numbers use all.")
    lab.assert_readouts_match(n=100_000, slope=fit_reference_line(xs, ys)[0])
    lab.set("holdout", 30)
    train, test, y_train, y_test = train_test_split(xs[:, None], ys, test_size=0.3, random_state=0)
    model = LinearRegression().fit(train, y_train)
    lab.assert_readouts_match(slope=model.coef_[0], r2=model.score(train, y_train))
    assert matches_rounded(
        lab.get_slot("test-rmse").inner_text(), root_mean_squared_error(y_test, model.predict(test))
    )


def test_a_course_edition(open_lab, export, tmp_path):
    years = np.arange(1950, 2020)
    levels = (np.sin(years) + (years - 1990) / 20).round(2)
    path = tmp_path / "table.csv"
    path.write_text(f"{HOSTILE};=1+1\n" + "".join(f"{x};{y}\n" for x, y in zip(years, levels)))
    file = export(
        "--data", path, "--title", "<b>Stats</b> & {{ 7 }}", "--labs", "fit,outliers,r2,data"
    )
    slope, intercept = fit_reference_line(years, levels)
    lab = open_lab("home", file)
    expect(lab.locator("h1:visible")).to_have_text("<b>Stats</b> & {{ 7 }}")
    for key in ["home", "data", "r2", "outliers", "fit"]:
        page_text = lab.navigate(key).locator("main").text_content().split("Licences")[0].lower()
        assert [word for word in ("hour", "marks", "student", "made up") if word in page_text] == []
        assert (lab.locator("img").count(), lab.measure_overflow()[0]) == (0, 0)
    lab.drag(lab.locator("[type=range]").first, 40, 0)
    assert abs(lab.get_box_value("slope") * 1985 + lab.get_box_value("intercept")) < 3, (
        "the line stays on the plot"
    )
    lab.set("reveal", True)
    expect(lab.get_readout("mse")).to_have_text(lab.get_readout_text("best-mse"))
    lab.assert_readouts_match(best_mse=np.mean((slope * years + intercept - levels) ** 2))
    lab.navigate("outliers?outlier=0").assert_readouts_match(slope=slope, intercept=intercept)
    lab.navigate("r2?tilt=1").assert_readouts_match(r2=np.corrcoef(years, levels)[0, 1] ** 2)
    lab.navigate("data").assert_readouts_match(n=70, slope=slope, intercept=intercept)


def open_file_in_task(lab, text):
    with lab.page.expect_file_chooser() as chooser:
        lab.press("Open a file")
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": text.encode()})


def test_a_file_can_be_opened_in_every_task_and_a_rejection_is_visible(open_lab):
    lab = open_lab("data", as_typed=True, **PHONE)
    for task in get_lesson_tasks("data"):
        lab.locator(f'[data-command=task][value="{task.name}"]').click()
        expect(lab.locator("[data-command=open]")).to_be_in_viewport(ratio=1)
        submit_prediction(lab, task)
        expect(lab.locator("[data-command=open]")).to_be_in_viewport(ratio=1)
    open_file_in_task(lab, "words only")
    expect(lab.get_slot("refusal")).to_contain_text("two columns of numbers")
    expect(lab.get_slot("refusal")).to_be_in_viewport(ratio=1)
    expect(get_task_card(lab, task)).to_be_visible()


def test_opening_a_file_leaves_the_lesson_and_the_file_is_retained(open_lab):
    lab = open_lab("data", as_typed=True)
    submit_prediction(lab, get_lesson_tasks("data")[0])
    open_file_in_task(lab, PLAIN)

    def assert_explores(n):
        expect(lab.locator(".guide")).to_be_hidden()
        lab.expect_readouts(n=n)

    assert_explores("8")
    lab.press("Remove")
    lab.wait_for_frame().evaluate("lab.flushDeferredUpdates()")
    lab.page.reload()
    lab.wait_until_ready("data")
    assert_explores("7")
    lab.navigate("r2", True).navigate("data", True)
    assert_explores("7")
    lab.set("ask", 3.5)
    lab.press("Lesson")
    expect(lab.locator("[data-phase=try]:visible")).to_have_count(1)
    lab.press("Explore")
    lab.set("source", "own")
    assert_explores("7")
    assert lab.get_box_value("ask") == 3.5


def test_try_again_brings_a_removed_point_back(open_lab):
    task = next(task for task in get_lesson_tasks("data") if task.name == "one-off")
    lab = open_lab("data?task=one-off", as_typed=True)
    solve_task(lab, task)
    assert lab.evaluate("lab.scene.facts.n") == 10
    lab.press("Try again")
    submit_prediction(lab, task)
    assert lab.evaluate("lab.scene.facts.n") == 11
    lab.press("Remove")
    expect(get_task_card(lab, task).locator(".feedback")).to_contain_text("try another point")


@pytest.mark.parametrize("trend", [0, 0.5])
def test_an_insignificant_slope_is_flagged_in_text_and_plot(open_lab, trend):
    xs = np.arange(30)
    ys = (trend * xs + np.random.RandomState(1).randn(30) * 5).round(2)
    lab, reference = open_lab("data"), sm.OLS(ys, sm.add_constant(xs)).fit()
    lab.open_file("x,y\n" + "".join(f"{x},{y}\n" for x, y in zip(xs, ys)))
    low, high = reference.conf_int()[1]
    lab.assert_readouts_match(ci_low=low, ci_high=high, p=reference.pvalues[1])
    assert ("could be chance" in lab.get_slot("chance").inner_text()) == (trend == 0)
    layers = lab.evaluate("Object.keys(lab.scene.plots.line.marks)")
    assert ("unsure" in layers, "best" in layers) == (trend == 0, trend != 0)
