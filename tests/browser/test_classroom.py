"""Projector mode, copied links and PNG export."""

import io
import random
import re

import pytest
from PIL import Image
from playwright.sync_api import expect

from regression_lab.app.labs import LABS
from support.fuzzing import generate_settings
from support.page import get_centre
from support.reference import ALL_FEATURES

DENSEST_ADDRESSES = [
    *LABS,
    "fit?reveal=1&tried_slope=2&tried_intercept=45",
    "outliers?absolute=1&ask=30",
    f"features?use={ALL_FEATURES}&split=none",
    *(f"solve?data=study&step={step}" for step in (2, 5, 7, 8)),
    f"descent?use={ALL_FEATURES}&rate=0.05&split=last-20",
    "data?mine=1&holdout=25",
]


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1920, 1080)])
def test_projector_mode_fits_the_screen(open_lab, width, height):
    lab = open_lab("home", viewport={"width": width, "height": height})
    for address in DENSEST_ADDRESSES:
        lab.navigate(address + ("&" if "?" in address else "?") + "projector=1")
        assert (lab.measure_overflow(), lab.measure_overflow(".side")) == ([0, 0], [0, 0]), address
        for sheet in lab.locator(".sheet:visible, .sheet .scroller:visible").all():
            assert sheet.evaluate("e => e.scrollHeight - e.clientHeight") <= 1, address
        expect(lab.locator(".notice")).to_be_hidden()


@pytest.mark.parametrize("key", LABS)
def test_every_figure_and_table_can_be_projected(open_lab, key):
    lab = open_lab(f"{key}?projector=1", viewport={"width": 1024, "height": 768})
    names = "all => all.filter((part) => !part.hidden).map((part) => part.dataset.part)"
    unseen = set(
        lab.locator(":is(.figures, .lesson) > :is(figure, .sheet, .card)").evaluate_all(names)
    )
    assert lab.measure_overflow(".display")[0] == 0
    for tab in [None, *lab.locator("[data-command=tab]:visible").all()]:
        if tab:
            tab.click()
        unseen -= set(lab.locator(".figures > :visible").evaluate_all(names))
        assert lab.measure_overflow() == [0, 0]
    assert unseen == set()


def test_the_controls_and_numbers_fit_a_laptop_screen(open_lab):
    lab = open_lab("home")
    for address in DENSEST_ADDRESSES:
        assert lab.navigate(address).measure_overflow(".side") == [0, 0], address
        for part in (".side", ".figures"):
            expect(lab.locator(part), address).to_be_in_viewport(ratio=1)


def test_projector_keys(open_lab):
    lab = open_lab("fit")
    lab.page.keyboard.press("p")
    expect(lab.page).to_have_url(re.compile("projector=1"))
    expect(lab.page.get_by_role("button", name="Full screen")).to_be_visible()
    lab.locator("[type=range]").first.press("PageDown")
    lab.wait_until_ready("outliers").page.keyboard.press("PageUp")
    assert lab.wait_until_ready("fit").get_box_value("slope") == 2
    lab.page.keyboard.press("?")
    expect(lab.locator("dialog[open]")).to_contain_text("Page Down")
    lab.page.get_by_label("Use the keys").uncheck()
    lab.press("Close")
    lab.page.keyboard.press("p")
    expect(lab.locator("html")).to_contain_class("projector")
    lab.press("Projector")
    expect(lab.locator(".notice")).to_be_visible()


@pytest.mark.parametrize("key", LABS)
def test_a_copied_link_gives_the_exact_state_and_reset_undoes_it(open_lab, key):
    lab, state = open_lab(key), "lab.state.settings"
    initial_settings = lab.evaluate(state)
    for name, value in generate_settings(LABS[key](), random.Random(3)).items():
        if value != "" and lab.locator(f'[data-setting="{name}"]:visible:enabled').count():
            lab.set(name, value)
    lab.page.wait_for_function("() => !document.querySelector('[data-lab]').binding.tween.running")
    lab.press("Copy link")
    file, address = lab.read_clipboard().split("#")
    assert file == lab.file.as_uri()
    assert open_lab(address).evaluate(state) == lab.evaluate(state) != initial_settings
    lab.press("Reset")
    assert lab.evaluate(state) == initial_settings


def test_without_a_clipboard_the_link_is_shown(open_lab):
    block_copying = "delete Navigator.prototype.clipboard; document.execCommand = () => false"
    lab = open_lab("r2?tilt=2", before=block_copying)
    lab.press("Copy link")
    expect(lab.page.get_by_label("The link", exact=True)).to_have_value(re.compile(r"#r2\?tilt=2$"))


def get_colours(picture):
    return {colour for _, colour in picture.convert("RGB").getcolors(1 << 24)}


def test_a_plot_is_saved_as_a_sharp_png(open_lab):
    lab = open_lab("fit")
    picture = Image.open(io.BytesIO(lab.download(lab.locator("[data-command=image]").first)))
    assert picture.width > 1500
    assert picture.getpixel((2, 2))[:3] == (255, 255, 255)
    assert {(0x15, 0x60, 0xC4), (0xC8, 0x32, 0x1B)} <= get_colours(picture)


def test_plots_follow_the_theme(open_lab):
    lab = open_lab("fit", color_scheme="dark")
    assert (0xFF, 0x85, 0x70) in get_colours(lab.capture_plot("line"))
    lab.navigate("r2").page.emulate_media(color_scheme="light")
    assert (0xC8, 0x32, 0x1B) in get_colours(lab.navigate("fit").capture_plot("line"))


def download_png(lab, plot):
    button = lab.locator(f"[data-plot={plot}] [data-command=image]")
    return Image.open(io.BytesIO(lab.download(button))).convert("RGB")


@pytest.mark.parametrize(
    ("address", "plot", "handle", "colour", "is_drawn"),
    [
        ("fit", "line", "middle", (0x15, 0x60, 0xC4), False),
        ("outliers", "line", "outlier", (0xB0, 0x24, 0x7F), True),
        ("outliers", "ask", "ask", (0x15, 0x60, 0xC4), True),
        ("data", "line", "point", (0xB0, 0x24, 0x7F), True),
    ],
)
def test_a_png_draws_data_and_leaves_out_controls(
    open_lab, address, plot, handle, colour, is_drawn
):
    lab = open_lab(address)
    picture = download_png(lab, plot)
    area = lab.locator(f"[data-plot={plot}] .plot-area").bounding_box()
    x, y = get_centre(lab.get_handle(handle))
    scale = picture.width / int(area["width"])
    from_bottom = area["y"] + int(area["height"]) - (y - 4)  # beside a line, inside a dot
    pixel = picture.getpixel(((x - area["x"]) * scale, picture.height - from_bottom * scale))
    assert (pixel == colour) == is_drawn
