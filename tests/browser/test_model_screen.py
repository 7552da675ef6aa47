"""The model lab in the page, and the tables that it shares with the data lab."""

import re

import numpy as np
import pandas as pd
import pytest
from playwright.sync_api import expect

from regression_lab.app.editions.edition import Edition
from regression_lab.app.labs import ModelLab
from regression_lab.app.page.site import render_site
from support import longley
from support.models import ModelSpec, compute_test_r2, generate_frame, get_sorted_coefficients
from support.page import get_centre
from support.reference import matches_rounded
from support.screenshots import assert_plots_painted
from support.student import PHONE

PLANE_ADDRESS = "model?y=body_mass_g&use=flipper_length_mm,bill_depth_mm"
THREE_COLUMN_CSV = "a,b,y\n1,5,2\n2,3,4\n3,8,7\n5,1,8\n6,6,9\n"


def read_coefficient_table(lab):
    rows = lab.locator("[data-slot=terms] tbody tr").all()
    return {row.locator("th").inner_text(): row.locator("td").all_inner_texts() for row in rows}


def toggle_checkbox(lab, name):
    lab.page.get_by_role("checkbox", name=name, exact=True).click()


def navigate_to(lab, key):
    lab.locator(f"nav a[data-opens-lab={key}]").dispatch_event("click")
    lab.wait_until_ready(key)
    for button in lab.locator("[data-command=explore]:visible").all():
        button.click()


def test_the_penguins(open_lab):
    lab = open_lab("model?source=penguins&y=bill_depth_mm&use=bill_length_mm,species")
    lab.expect_readouts(n="342", r2="0.7690", adjusted_r2="0.7669", f="375.06")
    assert [cells[0] for cells in read_coefficient_table(lab).values()][1:] == [
        "0.1999",
        "-1.933",
        "-5.106",
    ]
    assert_plots_painted(lab)
    toggle_checkbox(lab, "bill_length_mm × species")
    lab.expect_readouts(r2="0.7697", adjusted_r2="0.7662")
    lab.press("species: Gentoo")
    expect(lab.get_slot("meaning")).to_contain_text("Keep bill_length_mm at 0.")
    toggle_checkbox(lab, "species")
    lab.expect_readouts(r2="0.0552")


def test_random_tables_agree_with_statsmodels_and_scikit_learn(open_lab):
    lab = open_lab("model")
    for seed in range(20, 25):
        frame, recipe = generate_frame(seed), ModelSpec.generate_random(seed)
        lab.open_file(frame.to_csv(index=False), f"{seed}.csv")
        lab.navigate(
            "model?" + "&".join(f"{name}={text}" for name, text in recipe.settings().items())
        )
        fit = recipe.fit(frame)
        lab.assert_readouts_match(
            n=fit.nobs, r2=fit.rsquared, adjusted_r2=fit.rsquared_adj, f=fit.fvalue
        )
        lab.assert_readouts_match(p=fit.f_pvalue, test_r2=compute_test_r2(fit))
        shown = sorted(read_coefficient_table(lab).values(), key=lambda cells: float(cells[0]))
        for cells, expected in zip(shown, get_sorted_coefficients(fit), strict=True):
            assert all(map(matches_rounded, cells, expected)), (cells, expected)
        row = frame.dropna().iloc[[3]]
        for index, name in enumerate(recipe.use):
            box, value = lab.locator(f'[data-edit=at][data-index="{index}"]'), row[name].iloc[0]
            if name in "ab":
                lab.type(box, value)
            else:
                box.select_option(value if name == "group" else f"{value:.0f}")
        prediction = fit.get_prediction(row).summary_frame().iloc[0]
        prediction = np.exp(prediction) if "y" in recipe.log else prediction
        lab.wait_for_frame().assert_readouts_match(
            prediction=prediction["mean"], prediction_low=prediction.obs_ci_lower
        )
        lab.assert_readouts_match(prediction_high=prediction.obs_ci_upper)


def test_longley_to_ten_digits_in_an_edition_with_no_other_lab(open_lab, export):
    lab = open_lab("model", export("--labs", "model"))
    lab.open_file(longley.CSV)
    lab.navigate("model?y=y&use=x1,x2,x3,x4,x5,x6")
    facts = lab.evaluate("lab.scene.facts")
    assert facts["estimates"] == pytest.approx(longley.ESTIMATES, rel=1e-10)
    errors = [row["se"] for row in facts["coefficients"]]
    assert errors == pytest.approx(longley.STANDARD_ERRORS, rel=1e-10)
    lab.assert_readouts_match(r2=longley.R2, f=longley.F)


def test_a_picked_point_is_marked_in_every_plot(open_lab):
    lab = open_lab("model?source=flats")
    lab.press("Residuals")
    top = lab.wait_for_frame().wait_for_frame().evaluate("lab.scene.plots.leverage.marks.top")
    lab.page.mouse.click(*lab.to_pixel("leverage", top["x"][0], top["y"][0]))
    expect(lab.get_slot("picked")).to_contain_text("Row 12")
    lab.evaluate("lab.flushDeferredUpdates()")
    layers = {
        "lines": "rows-0",
        "residuals": "by-fitted",
        "normal": "by-rank",
        "leverage": "by-leverage",
    }
    for plot, layer in layers.items():
        expect(lab.locator(f"[data-plot={plot}]")).to_be_in_viewport(ratio=1)
        assert lab.capture_plot(plot).height > 200
        mark = lab.evaluate("lab.scene.plots[argument[0]].marks[argument[1]]", [plot, layer])
        marker = get_centre(lab.locator(f"[data-plot={plot}] [data-handle=row]"))
        assert marker == pytest.approx(lab.to_pixel(plot, mark["x"][11], mark["y"][11]), abs=1.5)


def test_the_plane_turns_by_drag_and_by_keys_and_a_click_still_picks(open_lab):
    lab = open_lab(PLANE_ADDRESS)
    before = lab.capture_plot("plane")
    lab.drag(lab.locator("[data-plot=plane] .plot-area"), 90, 40)
    turn, tilt, row = lab.evaluate(
        "['turn', 'tilt', 'row'].map((name) => lab.state.settings[name])"
    )
    assert (turn > 60, tilt > 30, row) == (True, True, None)
    assert lab.capture_plot("plane") != before
    lab.page.keyboard.press("ArrowLeft")
    lab.get_handle("tilt").press("ArrowUp")
    assert lab.evaluate("[lab.state.settings.turn, lab.state.settings.tilt]") == [
        turn - 3,
        tilt - 3,
    ]
    assert_plots_painted(lab)
    dots = lab.wait_for_frame().evaluate("lab.scene.plots.plane.marks['solid-0']")
    highest = int(np.argmax(dots["y"]))
    lab.page.mouse.click(*lab.to_pixel("plane", dots["x"][highest], dots["y"][highest]))
    expect(lab.get_slot("picked")).to_contain_text("Cook’s distance")


def test_touch_rotates_the_plane_horizontally_and_scrolls_vertically(open_lab):
    lab = open_lab(PLANE_ADDRESS, **PHONE)
    lab.page.evaluate("scrollTo(0, 200)")
    devtools = lab.page.context.new_cdp_session(lab.page)

    def simulate_swipe(dx, dy):
        x, y = get_centre(lab.wait_for_frame().locator("[data-plot=plane] .plot-area"))
        for step in range(7):
            point = {"x": x + dx * step / 6, "y": y + dy * step / 6}
            kind = "touchMove" if step else "touchStart"
            devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        devtools.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    simulate_swipe(60, 0)
    assert lab.evaluate("lab.state.settings.turn") > 80
    simulate_swipe(0, -90)
    lab.page.wait_for_function("() => scrollY > 220")


def test_special_characters_in_names_stay_text_and_survive_the_address(open_lab):
    names = ["a, b", 'say "hi"', "<img src=x>&y=1#%", "y"]
    frame = pd.DataFrame(np.random.RandomState(0).rand(12, 4).round(3), columns=names)
    lab = open_lab("model")
    lab.open_file(frame.to_csv(index=False))
    for name in names[1:3]:
        toggle_checkbox(lab, name)
    lab.evaluate("lab.flushDeferredUpdates()")
    address, table = lab.page.url.partition("#")[2], read_coefficient_table(lab)
    assert list(table) == ["Intercept", *names[:3]]
    assert read_coefficient_table(lab.navigate("model?use=").navigate(address)) == table


def test_a_table_is_opened_once_and_read_one_way(open_lab):
    lab = open_lab("data")
    lab.open_file("a\tb\ty\n1\t5\t2,000\n2\t3\t4,000\n3\t8\t7,000\n5\t1\t8,000\n")
    lab.set("y", "y")
    navigate_to(lab, "model")
    lab.set("source", "own")
    expect(lab.get_slot("status")).to_contain_text("could be 2000 or 2")
    lab.set("decimal", "comma")
    toggle_checkbox(lab, "b")
    lab.set("row", 3)
    lab.press("Leave out")
    lab.expect_readouts(n="3")
    navigate_to(lab, "data")
    lab.assert_readouts_match(n=3, slope=np.polyfit([1, 3, 5], [2, 7, 8], 1)[0])
    lab.page.on("dialog", lambda dialog: dialog.accept())
    lab.page.reload()
    lab.wait_until_ready("data").press("Undo")
    lab.expect_readouts(n="4")
    navigate_to(lab, "model")
    lab.expect_readouts(n="4")
    assert list(read_coefficient_table(lab)) == ["Intercept", "a", "b"]


def test_a_button_that_has_done_its_work_keeps_the_focus(open_lab):
    lab = open_lab("model?source=flats&row=12")
    for name, n in [("leave-out", "29"), ("undo", "30")]:
        button = lab.locator(f"[data-press={name}]")
        button.press("Enter")
        lab.expect_readouts(n=n)
        expect(button).to_be_disabled()
        lab.wait_for_frame()
        expect(button).to_be_focused()
        lab.page.keyboard.press("Enter")
        lab.expect_readouts(n=n)
    expect(lab.locator("[data-press=leave-out]")).to_be_enabled()


def test_opening_one_lab_loses_nothing_of_the_other(open_lab):
    lab = open_lab("data?source=example")
    lab.press("Remove")
    lab.navigate("model").open_file(THREE_COLUMN_CSV)
    assert "2,3,4" not in lab.page.evaluate("location.href + JSON.stringify(history.state)")
    lab.page.on("dialog", lambda dialog: dialog.accept())
    for _ in range(2):
        lab.page.reload()
        lab.wait_until_ready("model").expect_readouts(n="5")
    lab.navigate("data").expect_readouts(n="19")
    lab.set("source", "own")
    lab.expect_readouts(n="5")


def test_a_large_table_says_that_it_is_working_before_it_does(open_lab):
    frame = pd.DataFrame(np.random.RandomState(0).rand(30_000, 3).round(4), columns=list("aby"))
    lab = open_lab("model")
    lab.evaluate("""{
        window.painted = [];
        const recordFrame = () => {
            const { n, terms } = lab.scene.facts;
            const frame = `${lab.jobQueue.notice.textContent}|${n}|${terms}`;
            if (frame !== painted.at(-1)) painted.push(frame);
            requestAnimationFrame(recordFrame);
        };
        recordFrame();
    }""")
    lab.open_file(frame.to_csv(index=False))
    expect(lab.locator("[aria-busy]")).to_have_count(0)
    toggle_checkbox(lab, "b")
    lab.page.wait_for_function("() => painted.at(-1) === '|30000|2'")
    assert {"Reading the table…|342|1", "Fitting…|30000|1"} <= set(lab.page.evaluate("painted"))
    assert_plots_painted(lab)


def test_explore_opens_on_a_lecturers_table(open_lab, tmp_path):
    edition = Edition(
        "Week 9", [ModelLab({"text": THREE_COLUMN_CSV, "y": "y", "use": ["a", "b"]})], "test"
    )
    (tmp_path / "lab.html").write_text(render_site(edition))
    lab = open_lab("model", tmp_path / "lab.html", as_typed=True)
    lab.expect_readouts(n="342")
    lab.press("Explore")
    lab.expect_readouts(n="5")
    expect(lab.locator("[data-plot=plane]")).to_be_visible()


def test_a_task_that_hides_r2_does_not_tell_it(open_lab):
    lab = open_lab("model?task=species")
    picture = lab.locator("[data-plot=lines] .picture")
    expect(picture).to_have_accessible_name(re.compile(r"against bill length \(mm\)\.$"))
    lab.press("Explore")
    expect(picture).to_have_accessible_name(re.compile("R² 0.0552"))


def test_a_projector_holds_the_side_panel_and_a_tall_plot_beside_the_table(open_lab):
    screen = {"width": 1024, "height": 768}
    lab = open_lab("model?use=bill_length_mm,species&row=20&projector=1", viewport=screen)
    for tab in "Model", "Leverage":
        lab.press(tab)
        assert lab.measure_overflow(".side") == [0, 0]
    lab.navigate("model?task=read&projector=1").press("Two")
    assert lab.wait_for_frame().capture_plot("lines").height > 300
    expect(lab.get_slot("meaning")).to_be_in_viewport(ratio=1)
