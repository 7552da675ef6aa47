"""The page in Bengali and in other languages. It needs a Bengali font, such as fonts-noto-core."""

import io
import re

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

from regression_lab.app.labs import LABS
from support.catalogues import ARABIC_RULE, format_po_entry, write_po_file
from support.hosts import open_local_page, run_server, wait_for_lab
from support.student import (
    FIND_OVERFLOW_SCRIPT,
    PHONE,
    get_lesson_tasks,
    get_task_card,
    solve_task,
    submit_answer,
    submit_prediction,
)

# Steps through a lesson. Returns the step count and a list of overflows and clipped glyphs.
FIND_LAYOUT_FAULTS = """async ([lab, findOverflow]) => {
    const faults = [], context = document.createElement("canvas").getContext("2d");
    const isClipped = (element) => {
        const { fontWeight, fontSize, fontFamily, overflowY } = getComputedStyle(element);
        if (overflowY !== "hidden" || element.clientHeight < 2) return false;
        const box = element.getBoundingClientRect(), range = new Range();
        range.selectNodeContents(element);
        context.font = `${fontWeight} ${fontSize} ${fontFamily}`;
        const line = range.getBoundingClientRect(), metrics = context.measureText(element.textContent);
        const baseline = line.bottom - metrics.fontBoundingBoxDescent;
        return baseline - metrics.actualBoundingBoxAscent < box.top - 1
            || baseline + metrics.actualBoundingBoxDescent > box.bottom + 1
            || element.scrollWidth > element.clientWidth;
    };
    const isPaintedAtEdge = ({ still: { ctx, pixel_ratio }, drawnSize }) => {
        const [width, height] = [drawnSize.width * pixel_ratio, drawnSize.height * pixel_ratio];
        const edges = [[0, 0, 1, height], [0, 0, width, 1], [0, height - 1, width, 1]];
        return edges.some((edge) => ctx.getImageData(...edge).data.some((v, i) => i % 4 === 3 && v > 100));
    };
    let steps = 0;
    do {
        await lab.refresh();
        await lab.flushDeferredUpdates();
        const shown = lab.figureManager.figures.filter(({ area }) => area.offsetParent);
        const isDrawn = ({ drawnSize, area }) => Math.abs(drawnSize?.height - area.clientHeight) < 2;
        for (let frame = 0; frame === 0 || (frame < 200 && !shown.every(isDrawn)); frame += 1)
            await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
        const problems = eval(findOverflow)(lab.root);
        if (document.documentElement.scrollWidth > innerWidth) problems.push("wider than the window");
        for (const figure of shown) {
            if (figure.area.clientHeight < 140) problems.push(`${figure.name} is too low`);
            if (isPaintedAtEdge(figure)) problems.push(`${figure.name} has text past its edge`);
        }
        for (const item of document.querySelectorAll("header :is(a, span), figcaption *"))
            if (item.offsetParent && isClipped(item)) problems.push(`${item.textContent} is clipped`);
        const { stepName, phase } = lab.lessonController;
        faults.push(...problems.map((problem) => `${stepName}, ${phase}: ${problem}`));
        steps += 1;
    } while (lab.lessonController.advance(1) && lab.lessonController.card);
    return [steps, faults];
}"""

TWO_LANGUAGES = """
import panel as pn
from panel.io.server import get_server
from regression_lab.app.labs import FitLab
from regression_lab.app.locale.reading import in_language

def create_app():
    with in_language("bn"):
        lab = FitLab()
    return pn.Column(lab, FitLab(), width=1200)

server = get_server(create_app, 0, "127.0.0.1")
server.start()
print(f"http://localhost:{server.port}/")
server.io_loop.start()
"""


@pytest.fixture(scope="module")
def bengali(export):
    return export("--language", "bn")


def test_the_browser_can_join_bengali_letters(open_lab, bengali):
    """Without a Bengali font, the other tests would measure missing-glyph boxes."""
    widths = open_lab("r2", bengali).evaluate(
        """{
            const context = document.createElement("canvas").getContext("2d");
            const axis = lab.figureManager.figures[0].axes.axis_views[1].model;
            context.font = `40px ${axis.axis_label_text_font}`;
            return [context.font, ...argument.map((text) => context.measureText(text).width)];
        }""",
        ["ক্ষ", "কষ"],
    )
    assert "Nirmala UI" in widths[0] and widths[1] < widths[2], "Install fonts-noto-core."


@pytest.mark.parametrize("key", LABS)
def test_every_task_fits_a_phone_with_no_glyph_clipped(open_lab, bengali, key):
    # Chromium would warn that reading a canvas is slow.
    before = """const { getContext } = HTMLCanvasElement.prototype;
        HTMLCanvasElement.prototype.getContext = function (kind) {
            return getContext.call(this, kind, { willReadFrequently: true });
        };"""
    lab = open_lab(key, bengali, before, as_typed=True, reduced_motion="reduce", **PHONE)
    steps, faults = lab.evaluate(f"({FIND_LAYOUT_FAULTS})([lab, argument])", FIND_OVERFLOW_SCRIPT)
    assert (steps, faults) == (3 * len(get_lesson_tasks(key)), [])


def test_progress_carries_across_languages(open_lab, exported, bengali):
    first, *_, last = get_lesson_tasks("fit")
    english = open_lab("fit", exported, as_typed=True)
    solve_task(english, first, "All above it")
    english.navigate(f"fit?task={last.name}")
    submit_prediction(english, last)

    lab = open_lab(f"fit?task={first.name}", bengali, context=english.page.context)
    expect(lab.locator("html")).to_have_attribute("lang", "bn")
    expect(get_task_card(lab, first).locator(".verdict")).to_have_text(
        "উত্তর “দুই পাশেই”; তুমি বলেছিলে “সব ওপরে”।"
    )
    lab.navigate(f"fit?task={last.name}")
    submit_answer(
        lab, last, last.answer.format_value().translate(str.maketrans("0123456789", "০১২৩৪৫৬৭৮৯"))
    )
    expect(get_task_card(lab, last).locator(".why")).to_be_visible()

    english.page.reload()
    expect(english.wait_until_ready("fit").locator("[data-task].solved")).to_have_count(2)


def test_a_link_and_a_setting_are_the_same_in_both(open_lab, exported, bengali):
    addresses = []
    for file, slope in ((exported, "4.5"), (bengali, "৪.৫")):
        lab = open_lab("fit?tab=bowl", file, **PHONE)
        lab.type("slope", slope)
        lab.page.wait_for_function("() => location.hash.includes('slope=4.5')")
        addresses.append(lab.page.evaluate("location.hash"))
    assert addresses[0] == addresses[1]


def test_the_home_page_and_the_worksheet_credit_the_translator(open_lab, exported, bengali):
    lab = open_lab("home", bengali)
    note = lab.page.get_by_text("model-translated and not yet reviewed").locator("visible=true")
    expect(note).to_have_count(1)
    lab.page.emulate_media(media="print")
    lab.navigate("r2")
    expect(note).to_have_count(0)
    bengali_note = lab.page.get_by_text("এআই মডেলের করা").locator("visible=true")
    expect(bengali_note).to_have_count(1)
    lab.page.emulate_media(media="screen")
    expect(bengali_note).to_have_count(0)
    assert "model-translated" not in exported.read_text()


def test_two_languages_share_a_panel_page(chromium):
    with (
        run_server("-c", TWO_LANGUAGES, url_pattern=r"http://localhost:\d+/") as server,
        open_local_page(chromium) as page,
    ):
        page.goto(server.url)
        for index, (tag, expected_text) in enumerate(
            [("bn", "নম্বর 3.0 বেশি"), ("en", "3.0 more marks")]
        ):
            lab = wait_for_lab(page, page.locator("div:has(> [data-lab])").nth(index))
            lab.type("slope", 3)
            expect(lab.locator("[data-lab]")).to_contain_text(expected_text)
            expect(lab.locator("[data-lab]")).to_have_attribute("lang", tag)


def test_a_saved_picture_has_no_letter_at_its_edge(open_lab, bengali):
    lab = open_lab("descent", bengali)
    picture = Image.open(io.BytesIO(lab.download(lab.page.get_by_role("button", name="PNG").first)))
    pixels = np.array(picture.convert("L"), int)
    border = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
    assert border.min() > 200 and pixels[:90].min() < 80


def test_the_page_counts_by_the_catalogues_rule_and_keeps_its_words_as_text(
    open_lab, export, tmp_path
):
    hostile = "</script><img src=x onerror=alert(1)> $& '\"\\"
    rows = ("{count} row is used.", "{count} rows are used.")
    forms = [f"form {index}: {{count}} {hostile}" for index in range(6)]
    entries = [
        format_po_entry(rows, forms),
        format_po_entry("Explore", hostile),
        format_po_entry("Labs", hostile),
    ]
    file = write_po_file(tmp_path, *entries, language="ar", rule=ARABIC_RULE)
    lab = open_lab("data", export("--labs", "data", "--language", file))
    for count, form in ((2, 2), (7, 3), (11, 4), (101, 5), (205, 3)):
        table = "a,b\n" + "".join(f"{x},{x * x % 7}\n" for x in range(count))
        lab.evaluate("lab.send(argument)", {"kind": "load", "name": "", "value": table})
        lab.evaluate("lab.refresh().then(() => lab.flushDeferredUpdates())")
        expected_text = re.compile(re.escape(f"form {form}: {count} {hostile}"))
        expect(lab.locator("[data-lab]")).to_contain_text(expected_text)
    expect(lab.locator("[data-command=explore]")).to_have_text(hostile)
    expect(lab.locator("img")).to_have_count(0)
