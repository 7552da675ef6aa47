"""A page object for the exported page."""

import io
import json

from PIL import Image
from playwright.sync_api import expect

from support.reference import matches_rounded


class LabPage:
    def __init__(self, page, file):
        self.page, self.file = page, file
        self.locator = page.locator

    def navigate(self, address, as_typed=False):
        """Open `address`. Unless `as_typed`, add a setting so that the lesson does not open."""
        key, _, query = address.partition("?")
        if not as_typed and key != "home" and query in ("", "projector=1"):
            address = f"{key}?{query}&tab=".replace("?&", "?")
        self.page.goto(f"{self.file.as_uri()}#{address}")
        return self.wait_until_ready(key)

    def wait_until_ready(self, key):
        self.page.wait_for_selector(f'html[data-ready="{key}"]', state="attached")
        self.page.wait_for_function(
            "() => document.documentElement.dataset.address === location.hash"
        )
        return self.wait_for_frame()

    def wait_for_frame(self):
        self.page.evaluate("() => new Promise(r => requestAnimationFrame(() => setTimeout(r)))")
        return self

    def evaluate(self, expression, argument=None):
        """Evaluate the JavaScript `expression`, in which `lab` is the current lab's binding."""
        script = f"({{ binding: lab }}, argument) => {expression}"
        return self.locator("[data-lab]").evaluate(script, argument)

    def get_readout(self, name):
        return self.locator(f'[data-readout="{name}"]')

    def get_readout_text(self, name):
        return self.get_readout(name).inner_text()

    def get_slot(self, name):
        return self.locator(f'[data-slot="{name}"]:visible').first

    def expect_readouts(self, **texts):
        for name, text in texts.items():
            expect(self.get_readout(name.replace("_", "-"))).to_have_text(text)

    def assert_readouts_match(self, **values):
        expect(self.locator("[data-lab][aria-busy]")).to_have_count(0)
        for name, value in values.items():
            text = self.get_readout_text(name.replace("_", "-"))
            assert matches_rounded(text, value), f"{name} shows {text}, not {value}"

    def get_box(self, setting):
        return self.locator(f'[type=text][data-setting="{setting}"]')

    def get_box_value(self, setting):
        return float(self.get_box(setting).input_value())

    def type(self, field, text):
        field = self.get_box(field) if isinstance(field, str) else field
        field.fill(str(text))
        # A busy page may receive the key after `press` has returned, so wait for keyup.
        keyup_promise = (
            "new Promise((done) => addEventListener('keyup', done, { capture: true, once: true }))"
        )
        self.page.evaluate(f"() => {{ window.keyupPromise = {keyup_promise}; }}")
        field.press("Enter")
        self.page.evaluate("async () => { await window.keyupPromise; }")

    def set(self, setting, value):
        """Set `setting` to `value` through its control, of whatever type."""
        controls = self.locator(f'[data-setting="{setting}"]')
        cells = self.locator(f'[data-edit="{setting}"]')
        chips = self.locator(f'[data-edit="{setting}"][data-names]')
        if chips.count():
            for names in chips.evaluate_all("chips => chips.map((chip) => chip.dataset.names)"):
                chip = chips.and_(self.locator(f"[data-names={json.dumps(names)}]"))
                if chip.is_checked() != (f",{names}," in f",{value},"):
                    chip.click()
        elif cells.count() and not controls.count():
            for index, cell in enumerate(value.split(",")):
                if cells.nth(index).is_visible():
                    self.type(cells.nth(index), cell)
                elif cell:
                    self.drag_to(str(index), **{setting.removesuffix("s"): float(cell)})
        elif isinstance(value, bool):
            controls.set_checked(value)
        elif isinstance(value, list):
            for box in controls.all():
                box.set_checked(box.get_attribute("value") in value)
        elif not isinstance(value, str):
            self.type(setting, repr(value))
        elif controls.count() == 1:
            controls.select_option(value)
        else:
            controls.and_(self.locator(f'[value="{value}"]')).check()

    def press(self, name):
        in_menu = self.locator(".page-tools button:not(:visible)").all_text_contents()
        if name in in_menu:
            self.locator("[data-command=menu]").click()
        self.page.get_by_role("button", name=name, exact=True).click()

    def choose_lab(self, key):
        """Click the header link of the lab `key`, opening the menu first if necessary."""
        link = self.locator(f"nav [data-opens-lab={key}]")
        if not link.is_visible():
            self.locator("[data-command=menu]").click()
        link.click()
        return self.wait_until_ready(key)

    def get_handle(self, name):
        return self.locator(f'[data-handle="{name}"]').first

    def start_drag(self, locator, dx, dy):
        """Drag `locator` by (`dx`, `dy`) pixels without releasing the mouse button."""
        x, y = get_centre(locator)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + dx, y + dy, steps=5)

    def drag(self, locator, dx, dy):
        self.start_drag(locator, dx, dy)
        self.page.mouse.up()

    def drag_to(self, name, **values):
        """Drag the handle `name` to a new `x`, a new `y`, or both."""
        plot, current = self.get_handle(name).evaluate(
            "e => [e.closest('[data-plot]').dataset.plot, e.position.handle]"
        )
        target = current | values
        left, top = self.to_pixel(plot, target["x"], target["y"])
        x, y = get_centre(self.get_handle(name))
        self.drag(self.get_handle(name), left - x, top - y)

    def to_pixel(self, plot, x, y):
        """Return the window coordinates of the data point (`x`, `y`) in `plot`."""
        script = """{
            const [name, x, y] = argument;
            const figure = lab.figureManager.figures.find((figure) => figure.name === name);
            const box = figure.area.getBoundingClientRect(), { x_scale, y_scale } = figure.frame;
            return [box.left + x_scale.compute(x), box.top + y_scale.compute(y)];
        }"""
        return self.evaluate(script, [plot, x, y])

    def capture_plot(self, plot):
        screenshot = self.locator(f'[data-plot="{plot}"] .plot-area').screenshot()
        return Image.open(io.BytesIO(screenshot)).convert("RGB")

    def open_file(self, content, name="table.csv"):
        content = content.encode() if isinstance(content, str) else content
        before = self.get_slot("status").inner_text()
        with self.page.expect_file_chooser() as chooser:
            self.press("Open a file")
        chooser.value.set_files({"name": name, "mimeType": "text/csv", "buffer": content})
        expect(self.get_slot("status")).not_to_have_text(before)

    def download(self, button):
        with self.page.expect_download() as download:
            button.click()
        return download.value.path().read_bytes()

    def read_clipboard(self):
        return self.page.evaluate("navigator.clipboard.readText()")

    def measure_overflow(self, selector="html"):
        script = "e => [e.scrollWidth - e.clientWidth, e.scrollHeight - e.clientHeight]"
        return self.locator(selector).evaluate(script)


def get_centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
