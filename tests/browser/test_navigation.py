import re

import pytest
from playwright.sync_api import expect

from regression_lab.app.labs import LABS
from regression_lab.data import get_scikit_learn_version


def test_home_links_every_lab_and_history_works(open_lab):
    lab = open_lab("home")
    expect(lab.locator("main")).to_contain_text(f"scikit-learn {get_scikit_learn_version()}")
    expect(lab.locator("main li a svg")).to_have_count(len(LABS))
    lab.locator("main a").first.click()
    lab.wait_until_ready("fit").type("slope", 7)
    lab.choose_lab("r2").page.go_back()
    assert lab.wait_until_ready("fit").get_box_value("slope") == 7
    lab.page.go_forward()
    assert lab.wait_until_ready("r2").choose_lab("fit").get_box_value("slope") == 7


def test_a_drag_updates_the_address_without_adding_history(open_lab):
    lab = open_lab("fit")
    entries = lab.page.evaluate("history.length")
    lab.drag(lab.get_handle("right"), 0, -100)
    expect(lab.page).to_have_url(re.compile(f"#fit\\?slope={lab.get_box('slope').input_value()}&"))
    assert lab.page.evaluate("history.length") == entries
    mse = lab.get_readout_text("mse")
    lab.page.reload()
    lab.wait_until_ready("fit").expect_readouts(mse=mse)


@pytest.mark.parametrize("key", LABS)
def test_no_address_breaks_a_lab(open_lab, key):
    lab = open_lab(key)
    for text in ["NaN", "1e999", "-1e99", "1e99", "", "%", "constructor", "<b>,,", "1e-320", "0"]:
        query = "&".join(f"{name}={text}" for name in [*LABS[key]().settings(), "unknown"])
        lab.navigate(f"{key}?{query}")
        shown = lab.locator("main").inner_text()
        shown = re.sub("“[^”]*”", "", shown)  # error messages quote the invalid value
        assert not re.search(r"NaN|undefined|Infinity|null|\[object", shown), query
        assert all(lab.locator("[data-readout]:visible").all_inner_texts()), query


@pytest.mark.parametrize("address", ["", "nowhere", "constructor?x=1", "%E0"])
def test_an_unknown_lab_opens_the_home_page(open_lab, exported, address):
    lab = open_lab("fit")
    lab.page.goto(f"{exported.as_uri()}#{address}")
    expect(lab.wait_until_ready("home").locator("main h1")).to_have_text("Regression Lab")


def test_out_of_range_settings_clamp_and_unknown_ones_fall_back(open_lab):
    lab = open_lab("descent?steps=1e%2B9&rate=oops&split=half&use=s5,nope")
    assert (lab.get_box_value("steps"), lab.get_box_value("rate")) == (100000, 0.9)
    checked = lab.locator(".side input:checked").evaluate_all("all => all.map((box) => box.value)")
    assert checked == ["s5", "none"]


def navigate_history(lab, steps):
    lab.page.evaluate(
        """steps => new Promise((done) => {
            addEventListener("popstate", () => setTimeout(done), { once: true });
            history.go(steps);
        })""",
        steps,
    )
    return lab.wait_for_frame()


def test_back_gives_the_source_that_was_left(open_lab):
    lab = open_lab("data").navigate("data?source=anscombe-2")
    navigate_history(lab, -1).expect_readouts(n="20")
    navigate_history(lab, 1).expect_readouts(n="11")
    lab.navigate("data").expect_readouts(n="11")  # a new address changes only what it names
    navigate_history(lab, -2).page.reload()
    lab.wait_until_ready("data").expect_readouts(n="20")


def test_back_gives_the_points_of_the_link_that_was_left(open_lab):
    lab = open_lab("data?source=own&points=a,b%0A1,2.777%0A2,4.777")
    lab.navigate("data?source=own&points=a,b%0A1,3.777%0A2,6.777").expect_readouts(slope="3")
    navigate_history(lab, -1).expect_readouts(slope="2")
    lab.press("Add a point")
    navigate_history(lab, 1).expect_readouts(slope="3", n="2")
    lab.page.reload()
    lab.wait_until_ready("data").expect_readouts(slope="3")
    navigate_history(lab, -1).expect_readouts(n="3")
    assert "777" not in lab.page.evaluate("location.href + JSON.stringify(history.state)")


def test_back_keeps_the_projector_closes_dialogs_and_loses_no_typing(open_lab):
    lab = open_lab("fit").navigate("r2")
    lab.press("Projector")
    lab.get_box("tilt").fill("0.25")
    navigate_history(lab, -1).wait_until_ready("fit")
    expect(lab.locator("html.projector")).to_have_count(1)
    expect(lab.page).to_have_url(re.compile("#fit\\?.*projector=1$"))
    lab.press("Projector")
    assert navigate_history(lab, 1).wait_until_ready("r2").get_box_value("tilt") == 0.25
    expect(lab.locator("html.projector")).to_have_count(0)
    lab.press("Show the Python")
    navigate_history(lab, -1).wait_until_ready("fit").press("Keys")
    navigate_history(lab, 1).wait_until_ready("r2")
    expect(lab.locator("dialog[open]")).to_have_count(0)


def test_the_address_holds_the_tab(open_lab):
    lab = open_lab("data?tab=residuals", viewport={"width": 360, "height": 640})
    errors = lab.locator("[data-plot=residuals]")
    expect(errors).to_be_visible()
    lab.press("Edit a point")
    lab.press("Copy link")
    assert lab.read_clipboard().endswith("&tab=editor")
    lab.navigate("data?tab=residuals")
    navigate_history(lab, -1)
    expect(errors).to_be_hidden()
    lab.press("Reset")
    expect(lab.locator("[data-plot=line]")).to_be_visible()
    expect(lab.page).not_to_have_url(re.compile("tab="))


COUNT_WRITES = """{
    const write = history.replaceState.bind(history);
    window.writes = 0;
    history.replaceState = (...args) => {
        if (++window.writes % 7 === 0 || window.writes === 31) throw new Error("refused");
        write(...args);
    };
}"""


def test_a_held_key_seldom_writes_the_address_and_it_ends_up_right(open_lab):
    lab = open_lab("r2?tilt=0", before=COUNT_WRITES)
    lab.locator("[type=range]").focus()
    for _ in range(150):
        lab.page.keyboard.down("ArrowRight")
    expect(lab.page).to_have_url(re.compile("tilt=1.5$"))
    seconds = lab.page.evaluate("performance.now()") / 1000
    assert lab.page.evaluate("writes") < 35 + 2 * seconds


def test_full_screen_is_not_offered_in_a_frame_that_forbids_it(open_lab, exported, tmp_path):
    lab = open_lab("fit?projector=1")
    expect(lab.page.get_by_role("button", name="Full screen")).to_be_visible()
    host = tmp_path / "host.html"
    source = f"{exported.as_uri()}#fit?projector=1"
    host.write_text(f"""<iframe src="{source}" width=1200 height=700 allow="fullscreen 'none'">""")
    lab.page.goto(host.as_uri())
    frame = lab.page.frame_locator("iframe")
    frame.locator("html[data-ready=fit] main h1").press("f")
    expect(frame.get_by_text("Full screen")).to_have_count(0)
