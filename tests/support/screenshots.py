"""Checks in a screenshot that plots are painted at the positions of their scenes' marks."""

import io

import numpy as np
from PIL import Image

SEARCH_RADIUS = 5  # pixels: more than half the gap in a dashed line
MIN_CONTRAST = 35  # above the contrast of a grid line
HIDE_OVERLAYS_CSS = ".handle, .pin, .tip, .toast { visibility: hidden }"

# For each data layer of each visible plot, a sample of window positions that should be painted.
SAMPLE_POSITIONS_SCRIPT = """lab.figureManager.figures.flatMap((figure) => {
    if (!figure.area.offsetParent) return [];
    const scene = lab.plots[figure.name];
    const box = figure.area.getBoundingClientRect();
    if (box.top > innerHeight - 100 || box.bottom < 100) return [];
    const { backgroundColor } = getComputedStyle(figure.element);
    const background = backgroundColor.match(/\\d+/g).map(Number);
    const { width, height } = figure.drawnSize ?? {};
    const fits = Math.abs(width - box.width) < 2 && Math.abs(height - box.height) < 2;
    if (!(fits && figure.frame.bbox.height > 0)) {
        return [{ name: `${figure.name} (not laid out)`, background, positions: null }];
    }
    const isInside = ({ low, high }, value) => value > low && value < high;
    return Object.entries(figure.plan.layers).flatMap(([name, { kind, title }]) => {
        const mark = scene.marks[name];
        if (!title || !mark || !["dots", "curve", "segments", "boxes"].includes(kind)) return [];
        if (kind === "boxes" && !mark.x && !mark.y) return []; // a faint band, not a bar
        const getMidpoints = (a, b) => a.map((value, i) => (value + b[i]) / 2);
        const xs = mark.x0
            ? getMidpoints(mark.x0, mark.x1)
            : mark.x.map((x, i) => x + (mark.nudge?.[i] ?? 0));
        const ys = mark.y0 ? getMidpoints(mark.y0, mark.y1) : mark.y;
        const positions = xs
            .map((x, i) => [x, ys[i]])
            .filter((_, i) => i % Math.ceil(xs.length / 20) === 0)
            .filter(([x, y]) => isInside(scene.x, x) && isInside(scene.y, y))
            .map(([x, y]) => [figure.frame.x_scale.compute(x), figure.frame.y_scale.compute(y)])
            .map(([left, top]) => [box.left + left, box.top + top]);
        const isInPlot = ([x, y]) => x > box.left && x < box.right && y > box.top && y < box.bottom;
        const isUncovered = (position) =>
            figure.area.contains(document.elementFromPoint(...position));
        const visible = positions.every(isInPlot) ? positions.filter(isUncovered) : null;
        return [{ name: `${figure.name}/${name}`, background, positions: visible }];
    });
})"""


def measure_painted_fractions(lab):
    """Return the fraction of sampled marks that are painted, for each visible `plot/layer`."""
    layers = lab.evaluate(SAMPLE_POSITIONS_SCRIPT)
    screenshot = Image.open(io.BytesIO(lab.page.screenshot(style=HIDE_OVERLAYS_CSS))).convert("RGB")
    pixels, scale = np.array(screenshot, int), screenshot.width / lab.page.evaluate("innerWidth")

    def is_painted(x, y, background):
        rows, columns = (
            slice(
                max(0, int((coordinate - SEARCH_RADIUS) * scale)),
                int((coordinate + SEARCH_RADIUS) * scale) + 1,
            )
            for coordinate in (y, x)
        )
        return np.abs(pixels[rows, columns] - background[:3]).max() > MIN_CONTRAST

    fractions = {layer["name"]: 0.0 for layer in layers if layer["positions"] is None}
    for layer in layers:
        if layer["positions"]:
            fractions[layer["name"]] = np.mean(
                [is_painted(*position, layer["background"]) for position in layer["positions"]]
            )
    return fractions


def assert_figures_shown(lab, context=""):
    """Assert that the visible plots are painted, or else that a sheet or card has text."""
    if lab.locator(".figures > [data-plot]:visible").count():
        assert_plots_painted(lab, context)
    else:
        assert lab.locator(".figures > :visible").first.inner_text().strip(), context


def assert_plots_painted(lab, context=""):
    """Scroll to the figures and assert that each one in the viewport is painted."""
    lab.locator(".display").scroll_into_view_if_needed()
    fractions = measure_painted_fractions(lab.wait_for_frame().wait_for_frame())
    assert fractions, f"No plot is on screen. {context}"
    # A label may cover a mark or two.
    blank = [name for name, fraction in fractions.items() if fraction < 0.75]
    assert not blank, f"Layers not painted: {blank}. {context}"
