"""Every lab, from file://, in Firefox 115, today's Firefox and WebKit."""

import contextlib
import io
import os
import shutil
import subprocess
from collections import Counter

import pytest
from PIL import Image
from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from regression_lab.app.labs import LABS
from support.programs import get_firefox_115_directory
from support.tables import TABLE_FILES

pytestmark = pytest.mark.other_browsers

WAIT_FOR_DRAW = """const { binding } = document.querySelector("[data-lab]");
const flush = () => binding.flushDeferredUpdates().then(arguments[0]);
requestAnimationFrame(() => requestAnimationFrame(flush));"""
RECORD_ERRORS = (
    "window.faults = []; addEventListener('error', (event) => faults.push(event.message));"
)
CHECK_PAINTED = """const { figures } = document.querySelector("[data-lab]").binding.figureManager;
return figures.filter((f) => f.size && f.inView).map(({ still }) => {
    const { canvas, ctx } = still;
    return ctx.getImageData(0, 0, canvas.width, canvas.height).data.some((byte) => byte > 0);
})"""


def find_executable(*names, directory=None):
    path = next(filter(None, (shutil.which(name, path=directory) for name in names)), None)
    assert path, f"{names[0]} is not on PATH. `python tests/run.py --all-browsers` installs it."
    return path


@contextlib.contextmanager
def launch_firefox(binary=None):
    options = webdriver.FirefoxOptions()
    options.binary_location = binary or find_executable("firefox-esr", "firefox")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(
        find_executable("geckodriver", directory=get_firefox_115_directory() / "bin")
    )
    with webdriver.Firefox(options, service) as driver:
        yield driver


@contextlib.contextmanager
def launch_firefox_115():
    with launch_firefox(
        find_executable("firefox", directory=get_firefox_115_directory() / "bin" / "FirefoxApp")
    ) as driver:
        assert driver.capabilities["browserVersion"].startswith("115.")
        yield driver


@contextlib.contextmanager
def launch_webkit():
    command = [find_executable("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            env = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(find_executable("WebKitWebDriver"), env=env)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
                yield driver
        finally:
            screen.terminate()


def check_controls(driver):
    """Check controls by their pixels, because a browser silently ignores unsupported CSS."""
    screen = Image.open(io.BytesIO(driver.get_screenshot_as_png())).convert("L")

    def iter_middle_rows(selector):
        for control in driver.find_elements(By.CSS_SELECTOR, selector):
            box = driver.execute_script("return arguments[0].getBoundingClientRect()", control)
            y = (box["top"] + box["bottom"]) // 2
            if box["width"] and y < screen.height:
                xs = range(round(box["left"]), round(box["right"]))
                yield control, [screen.getpixel((x, y)) for x in xs]

    chips, sliders = (
        list(iter_middle_rows(f".side {kind}")) for kind in (".chips input", "[type=range]")
    )
    for chip, shades in chips:
        assert (shades[3] < 100) == chip.is_selected()
    for _, shades in sliders:
        assert sum(shade < 245 for shade in shades) > 0.9 * len(shades)
    return Counter(chips=len(chips), sliders=len(sliders))


@pytest.mark.parametrize("launch_browser", [launch_firefox_115, launch_firefox, launch_webkit])
def test_every_lab_draws_and_responds(launch_browser, exported):
    with launch_browser() as driver:
        wait = WebDriverWait(driver, 20).until

        def find_elements(selector):
            return driver.find_elements(By.CSS_SELECTOR, selector)

        def read_readouts():
            readouts = find_elements(
                "[data-readout]:not(.in-task *)"
            )  # Explore does not show those
            return {e.get_attribute("data-readout"): e.text for e in readouts}

        def choose_lab(key):
            if not find_elements("nav a")[0].is_displayed():
                find_elements("[data-command=menu]")[0].click()
            find_elements(f"nav [data-opens-lab={key}]")[0].click()
            wait(lambda _: find_elements(f"html[data-ready={key}]"))

        driver.set_window_size(1366, 900)
        driver.get(exported.as_uri())
        driver.execute_script(RECORD_ERRORS)
        control_counts = Counter()
        for key, lab_class in LABS.items():
            choose_lab(key)
            assert set(driver.execute_script(CHECK_PAINTED)) == {True}
            find_elements("[data-command=predict]")[0].click()
            wait(lambda _: find_elements("[data-phase=try]")[0].is_displayed())
            find_elements("[data-command=explore]")[0].click()
            find_elements("[data-command=reset]")[0].click()
            driver.execute_async_script(WAIT_FOR_DRAW)
            initial_readouts, slots = read_readouts(), lab_class().scene()["slots"]
            assert {name: text for name, text in initial_readouts.items() if name in slots} == {
                name: slots[name] for name in initial_readouts if name in slots
            }
            assert set(driver.execute_script(CHECK_PAINTED)) == {True}
            assert all(
                area.size["height"] > 100
                for area in find_elements(".in-front .plot-area")
                if area.is_displayed()
            )
            control_counts += check_controls(driver)
            actions = webdriver.ActionChains(driver)
            if handles := find_elements(".handle"):
                actions.click_and_hold(handles[0]).move_by_offset(30, -30).release().perform()
            elif key == "diabetes":
                find_elements("option[value=s5]")[0].click()
            elif key == "chance":
                actions.click(find_elements("[value=formula][data-setting]")[0]).perform()
            else:
                actions.click(find_elements(".chips input")[0]).perform()
            wait(
                lambda _, initial_readouts=initial_readouts: read_readouts() != initial_readouts,
                key,
            )
        assert min(control_counts["chips"], control_counts["sliders"]) > 5
        choose_lab("data")
        driver.execute_script(
            "document.querySelector('[data-lab]').binding"
            ".send({ kind: 'load', name: '', value: arguments[0] })",
            TABLE_FILES["money and an index"].text,
        )
        wait(lambda _: read_readouts()["slope"] == "6000")
        assert driver.execute_script("return faults") == []
