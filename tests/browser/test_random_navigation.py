"""Plots stay painted through random navigation and window changes, while visible or hidden."""

import random

import pytest

from regression_lab.app.labs import LABS
from support.screenshots import (
    assert_figures_shown,
    assert_plots_painted,
    measure_painted_fractions,
)

SIZES = [(1920, 950), (1366, 768), (1024, 768), (960, 700), (360, 640), (740, 360)]


class RandomUser:
    """A simulated user. Each public method is one action."""

    def __init__(self, open_lab, seed):
        self.random = random.Random(seed)
        self.keys = ["home", *self.random.sample(list(LABS), 3)]  # few, so that labs are revisited
        self.lab = open_lab("home", viewport=None, no_viewport=True)
        self.page = self.lab.page
        self.devtools = self.page.context.new_cdp_session(self.page)
        self.screen = {"width": 1366, "height": 768, "deviceScaleFactor": 1, "mobile": False}
        self.resize()
        self.navigate()

    def _change_screen(self, **changes):
        self.screen |= changes
        self.devtools.send("Emulation.setDeviceMetricsOverride", self.screen)

    def _get_lab_key(self):
        return self.page.evaluate("location.hash").lstrip("#").partition("?")[0]

    def navigate(self):
        key = self.random.choice([key for key in self.keys if key != self._get_lab_key()])
        self.lab.locator(f":is(.brand, nav a)[data-opens-lab={key}]").dispatch_event("click")
        self.lab.wait_until_ready(key)

    def navigate_back(self):
        if self.devtools.send("Page.getNavigationHistory")["currentIndex"] > 1:
            self.page.go_back()
            self.lab.wait_until_ready(self._get_lab_key())

    def switch_tab(self):
        if tabs := self.lab.locator("[data-command=tab][aria-pressed=false]:visible").all():
            self.random.choice(tabs).click()

    def change_mode(self):
        for button in self.lab.locator(
            "[data-command=explore]:visible, [data-command=lesson]:visible"
        ).all():
            button.click()

    def change_task(self):
        if steps := self.lab.locator("[data-command=task]:visible").all()[:-1]:
            self.random.choice(steps).click()

    def resize(self):
        width, height = self.random.choice(SIZES)
        self._change_screen(width=width, height=height)

    def rotate(self):
        self._change_screen(width=self.screen["height"], height=self.screen["width"])

    def change_pixel_ratio(self):
        self._change_screen(deviceScaleFactor=2.5 - self.screen["deviceScaleFactor"])

    def simulate_pinch(self):
        for scale in (2, 1):
            self.devtools.send("Emulation.setPageScaleFactor", {"pageScaleFactor": scale})
            self.lab.wait_for_frame()

    def toggle_projector(self):
        self.page.keyboard.press("p")

    def toggle_theme(self):
        dark = self.page.evaluate("matchMedia('(prefers-color-scheme: dark)').matches")
        self.page.emulate_media(color_scheme="light" if dark else "dark")

    def print(self):
        self.page.pdf()


@pytest.mark.parametrize("seed", range(4))
def test_every_visible_plot_is_painted_after_every_step(open_lab, seed):
    user = RandomUser(open_lab, seed)
    steps = [name for name in vars(RandomUser) if not name.startswith("_")] * 2
    steps += ["navigate", "switch_tab"] * 3
    user.random.shuffle(steps)
    for count, step in enumerate(steps, start=1):
        getattr(user, step)()
        if user.lab.wait_for_frame().locator("[data-lab]").count():
            assert_figures_shown(user.lab, f"After {steps[:count]}, at {user.page.url}.")


def test_coming_back_past_a_page_with_no_scrollbar(open_lab):
    lab = open_lab("home", viewport={"width": 1920, "height": 950})
    for key in ("fit", "home", "outliers", "fit"):
        lab.navigate(key)
    assert_plots_painted(lab)


def test_coming_back_with_a_clicker(open_lab):
    lab = open_lab("fit?projector=1", viewport={"width": 1024, "height": 600})
    directions = ["Down", "Up", "Up", "Down", "Down"]
    for direction, key in zip(directions, ["outliers", "fit", "home", "fit", "outliers"]):
        lab.page.keyboard.press(f"Page{direction}")
        lab.wait_until_ready(key)
    assert_plots_painted(lab)


def test_the_paint_check_detects_a_blank_plot(open_lab):
    lab = open_lab("fit")
    lab.locator("[data-plot=line] .picture").evaluate("e => e.style.opacity = 0")
    fractions = measure_painted_fractions(lab)
    assert (fractions["line/points"], fractions["line/errors"], fractions["bowl/bowl"]) == (0, 0, 1)


def test_a_tab_is_identified_by_its_first_figure(open_lab):
    lab = open_lab("features", viewport={"width": 360, "height": 640})
    assert lab.evaluate("lab.figureManager.tab") is None
    lab.press("Predictions")
    assert lab.evaluate("lab.figureManager.tab") == "train"
    for name, tab, shown in [("nonsense", None, 1), ("test", "train", 2), (None, None, 1)]:
        assert (
            lab.evaluate("(lab.figureManager.showTab(argument), lab.figureManager.tab)", name)
            == tab
        )
        assert lab.locator(".figures figure:visible").count() == shown
