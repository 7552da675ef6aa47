"""The labs as Panel components, and the whole site as a Panel app."""

import signal
import socket
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect
from sklearn.datasets import load_diabetes
from sklearn.linear_model import HuberRegressor

from regression_lab.app.labs import LABS
from support.hand_ins import open_hand_in_dialog
from support.hosts import open_local_page, run_server, wait_for_lab, wait_for_sync
from support.page import LabPage
from support.profiles import choose_in_profile_dialog, get_profile_dialog

EXAMPLE = Path(__file__).parents[2] / "docs/live_model.py"
APPS = """
import sys
import pandas as pd, panel as pn
from panel.io.server import get_server
from regression_lab.app.labs import LABS, DataLab, FitLab, ModelLab
from regression_lab.app.panel_app import panel_app

def every():
    return pn.Column(*(lab() for lab in LABS.values()), width=1200)

def composed():
    lab = FitLab()
    move = pn.widgets.Button(label="Move", on_click=lambda _: lab.param.update(slope=5, intercept=30))
    slider = pn.widgets.FloatSlider.from_param(lab.param.slope)
    text = pn.bind(lambda slope, facts: f"{slope:g}, {facts['mse']:.2f}", lab.param.slope, lab.param.facts)
    lab.param.watch(lambda event: 1 / 0, "squares")
    return pn.Column(slider, move, pn.pane.Str(text, css_classes=["bound"]), lab, width=1200)

def table():
    frame = pd.DataFrame({"who": list("abc"), "p": [1.0, 2.0, 4.0], "q": [2.0, 5.0, 6.0]})
    lab = DataLab(frame, x="q", y="p")
    more = pn.widgets.Button(label="More", on_click=lambda _: lab.open(pd.concat([frame] * 2)))
    text = pn.bind(lambda frame: frame.to_csv(index=False), lab.param.frame)
    return pn.Column(more, lab, pn.pane.Str(text, css_classes=["bound"]), width=1200)

def model():
    lab = ModelLab(pd.DataFrame({"g": list("aabbb"), "v": [1, 2, 4, 7, 7]}), y="v", use=["g"])
    text = pn.bind(lambda frame, facts: f"{list(frame)} {facts['n']}", lab.param.frame, lab.param.facts)
    return pn.Column(lab, pn.pane.Str(text, css_classes=["bound"]), width=1200)

visits = []

def on_visit(labs):
    visits.append(labs)
    fit = labs["fit"]
    fit.param.watch(lambda event: setattr(fit, "intercept", 2 * event.new), "slope")
    fit.param.watch(lambda event: setattr(labs["outliers"], "ask", event.new), "slope")

def heard():
    return pn.pane.Str(repr([(lab.settings(), lab.work) for labs in visits for lab in labs.values()]))

apps = {app.__name__: app for app in (every, composed, table, model, heard)}
apps |= {"example": sys.argv[1], "site": panel_app(on_visit=on_visit)}
server = get_server(apps, 0, "127.0.0.1")
server.start()
print(f"http://localhost:{server.port}/")
server.io_loop.start()
"""
# Reports an old Bokeh version only to the lab's code, which runs from a blob: URL.
OLD_BOKEH = """addEventListener("DOMContentLoaded", () => {
    if (!window.Bokeh) return; // Panel opens a frame
    const told = (name) => name === "version" && new Error().stack.includes("blob:");
    window.Bokeh = new Proxy(Bokeh, { get: (real, name) => (told(name) ? "3.7.3" : real[name]) });
})"""
COMMAND = ["-m", "regression_lab.app.cli", "panel", "--no-browser"]


@pytest.fixture(scope="module")
def server_url():
    with run_server("-c", APPS, EXAMPLE, url_pattern=r"http://localhost:\d+/") as server:
        yield server.url


@pytest.fixture
def page(chromium):
    with open_local_page(chromium) as page:
        yield page


def open_component(page, url):
    page.goto(url)
    return wait_for_lab(page, page)


def visit_site(page, url):
    page.goto(url)
    return wait_for_route(page, urlsplit(url).fragment.partition("?")[0])


def wait_for_route(page, key):
    lab = LabPage(page, None).wait_until_ready(key)
    if key != "home":
        wait_for_sync(lab)
    return lab


def test_widgets_bound_functions_and_the_lab_move_each_other(server_url, page):
    lab = open_component(page, server_url + "composed")
    lab.start_drag(lab.get_handle("right"), 0, -80)
    assert lab.get_readout_text("mse") != "190.25"
    expect(page.locator(".bound pre")).to_have_text(
        f"{lab.get_box_value('slope'):g}, {lab.get_readout_text('mse')}"
    )
    page.mouse.up()
    lab.press("Move")
    lab.expect_readouts(mse="137.75")
    lab.set("squares", True)  # its callback raises, and the lab must go on
    page.locator(".noUi-handle").press("End")
    expect(lab.get_box("slope")).to_have_value(
        lab.locator("[type=range]").first.get_attribute("max")
    )
    lab.type("slope", 5)
    expect(page.locator(".bound pre")).to_have_text("5, 137.75")


def test_a_data_frame_goes_in_and_comes_back_edited(server_url, page):
    lab = open_component(page, server_url + "table")
    lab.expect_readouts(n="3")
    expect(lab.locator("[data-lab]")).not_to_contain_text("this device")
    lab.type(lab.locator("[data-edit=point]").first, 9)
    expect(page.locator(".bound pre")).to_have_text("who,p,q a,1.0,9.0 b,2.0,5.0 c,4.0,6.0")
    lab.press("More")
    lab.expect_readouts(n="6")
    lab.press("Undo")
    expect(page.locator(".bound pre")).to_have_text("who,p,q a,1.0,9.0 b,2.0,5.0 c,4.0,6.0")


def test_the_model_lab_takes_a_data_frame_and_gives_back_an_opened_file(server_url, page):
    lab = open_component(page, server_url + "model")
    lab.expect_readouts(n="5")
    lab.open_file("a,b,c\n1,2,3\n2,5,1\n3,5,8\n4,9,2\n")
    expect(page.locator(".bound pre")).to_have_text("['a', 'b', 'c'] 4")


def test_every_lab_is_drawn_as_a_component(server_url, page):
    page.goto(server_url + "every")
    for key in LABS:
        lab = wait_for_lab(page, page.locator(f"div:has(> [data-lab={key}])"))
        expect(lab.locator("[data-readout]").first).not_to_be_empty()


def test_another_bokeh_in_the_page_gets_a_message(server_url, page):
    page.add_init_script(OLD_BOKEH)
    page.goto(server_url + "composed")
    expect(page.get_by_text("needs Bokeh 3.10.x, but the page has loaded 3.7.3")).to_be_visible()


def test_the_example_refits_its_model_during_a_drag(server_url, page):
    lab = open_component(page, server_url + "example")
    lab.start_drag(lab.locator(".handle:visible").first, -40, -60)
    patients = load_diabetes(as_frame=True, scaled=False).frame.head(20)
    xs = [[x] for x in [*patients["bmi"], lab.get_box_value("hours")]]
    huber = HuberRegressor(max_iter=1000).fit(xs, [*patients["target"], lab.get_box_value("marks")])
    expect(page.locator("pre", has_text="Huber")).to_contain_text(
        f"Huber’s slope: {huber.coef_[0]:.2f}"
    )


def test_the_site_follows_python_and_keeps_its_history(server_url, page):
    visit_site(page, server_url + "site#home")
    page.locator("main [data-opens-lab=fit]").first.click()
    lab = wait_for_route(page, "fit")
    expect(lab.locator("[data-task]:visible")).to_have_count(1)
    lab.press("Explore")
    lab.type("slope", 7)
    expect(lab.get_box("intercept")).to_have_value("14")
    page.wait_for_url(lambda url: "slope=7&intercept=14" in url)

    page.evaluate("location.hash = 'outliers?absolute=1'")
    expect(wait_for_route(page, "outliers").get_box("ask")).to_have_value("7")
    page.go_back()
    expect(wait_for_route(page, "fit").get_box("intercept")).to_have_value("14")
    page.keyboard.press("p")
    page.wait_for_url(lambda url: url.endswith("projector=1"))
    page.keyboard.press("p")
    page.evaluate("() => { window.print = () => (document.body.dataset.printed = 'yes'); }")
    lab.press("Print a worksheet")
    expect(page.locator("body")).to_have_attribute("data-printed", "yes")
    page.evaluate("dispatchEvent(new Event('afterprint'))")
    for key in LABS:
        page.evaluate("key => (location.hash = `${key}?tab=`)", key)
        expect(wait_for_route(page, key).locator("[data-plot] canvas").first).to_be_visible()


def test_two_visitors_share_nothing_and_a_table_stays_in_its_tab(server_url, page, chromium):
    with open_local_page(chromium) as other_page:
        lab, other = (
            visit_site(visitor_page, server_url + "site#fit?tab=")
            for visitor_page in (page, other_page)
        )
        lab.type("slope", 7)
        expect(lab.get_box("intercept")).to_have_value("14")
        other.set("squares", True)
        wait_for_sync(other)  # the server's reply contains all of this session's settings
        assert (other.get_box_value("slope"), other.get_box_value("intercept")) == (2, 45)

        lab = visit_site(page, server_url + "site#data?tab=")
        lab.open_file("secret,score\n1,2\n2,5\n3,5\n")
        lab.set("x", "score")
        lab.set("source", "anscombe-2")
        wait_for_sync(lab)
        visit_site(page, server_url + "site#model?source=own").set("y", "secret")
        wait_for_sync(lab)
        other_page.goto(server_url + "heard")
        expect(other_page.locator("pre")).to_contain_text("'source': 'anscombe-2'")
        expect(other_page.locator("pre")).not_to_contain_text("secret")


def test_a_new_student_gets_a_new_session_and_python_hears_no_name(server_url, page):
    frames = []
    page.on("websocket", lambda socket: socket.on("framesent", lambda data: frames.append(data)))
    lab = visit_site(page, server_url + "site#fit?tab=")
    lab.type("slope", 3)
    open_hand_in_dialog(lab)
    page.get_by_label("Your name").fill("Zubaida")
    lab.download(lab.locator("[data-command=save-hand-in]"))
    page.reload()
    expect(get_profile_dialog(lab)).to_be_visible()
    wait_for_sync(choose_in_profile_dialog(lab, "Continue"))
    lab.type("slope", 4)
    expect(lab.get_box("intercept")).to_have_value("8")
    lab.locator("[data-profile]").click()
    with page.expect_event("load"):
        lab.press("New student")
    lab = wait_for_route(page, "fit")
    assert lab.evaluate("lab.state.settings.slope") == LABS["fit"]().slope
    assert any("slope" in str(frame) for frame in frames) and "Zubaida" not in str(frames)


def test_the_command_serves_an_edition_beside_a_busy_port_and_stops_silently(page, tmp_path):
    (tmp_path / "plants.csv").write_text("water,height\n1,3\n2,4\n3,8\n4,9\n6,11\n")
    title = "Botany {{ 1 + 1 }} </body>"
    edition = ["--title", title, "--labs", "r2,fit", "--data", tmp_path / "plants.csv"]
    with (
        socket.create_server(("127.0.0.1", 0)) as busy_socket,
        run_server(*COMMAND, "--port", busy_socket.getsockname()[1], *edition) as server,
    ):
        lab = visit_site(page, server.url + "#fit?tab=")
        expect(page.locator(".brand")).to_have_text(title)
        expect(lab.locator(".side")).to_contain_text("water")
        visit_site(page, server.url.replace("127.0.0.1", "localhost") + "#r2")
        server.send_signal(signal.SIGINT)
        assert server.wait() == 130
    assert "is busy" in server.lines[-2]
    assert server.lines[-1].startswith("Regression Lab is at")
