"""A partial repaint gives the same pixels as a full repaint."""

import pytest

from regression_lab.app.labs import LABS
from support.screenshots import assert_plots_painted

# For each visible figure, counts the pixel values that a full repaint changes.
COUNT_CHANGED_PIXELS = """(async () => {
    const readPixels = ({ still, moving, drawnSize }) => {
        const width = drawnSize.width * devicePixelRatio;
        const height = drawnSize.height * devicePixelRatio;
        const ctx = new OffscreenCanvas(width, height).getContext("2d");
        ctx.fillStyle = "white";
        ctx.fillRect(0, 0, width, height);
        for (const layer of [still, moving]) if (layer) ctx.drawImage(layer.canvas, 0, 0);
        return ctx.getImageData(0, 0, width, height).data;
    };
    await lab.flushDeferredUpdates();
    const visible = lab.figureManager.figures.filter(({ size }) => size);
    const before = visible.map(readPixels);
    await Promise.all(visible.map((figure) => figure.forceRedraw()));
    return Object.fromEntries(visible.map((figure, index) => {
        const isChanged = (value, i) => Math.abs(value - before[index][i]) > 64;
        return [figure.name, readPixels(figure).filter(isChanged).length];
    }));
})()"""


def assert_matches_full_repaint(lab, note):
    changed = lab.wait_for_frame().evaluate(COUNT_CHANGED_PIXELS)
    assert changed and not any(changed.values()), f"{note}: {changed}"


@pytest.mark.parametrize("key", LABS)
def test_no_control_leaves_stale_pixels(open_lab, key):
    lab = open_lab(key, device_scale_factor=[1, 1.5][list(LABS).index(key) % 2])
    for slider in lab.locator(".stage [type=range]:visible").all()[:2]:
        lab.drag(slider, 40, 0)
        assert_matches_full_repaint(lab, slider.get_attribute("data-setting"))
    for box in lab.locator(".stage :is(.chips, .switch) input:enabled:visible").all()[:-4:-1]:
        box.dispatch_event("click")
        lab.evaluate("lab.tween.stop()")
        assert_matches_full_repaint(lab, box.get_attribute("data-setting"))


@pytest.mark.parametrize("ratio", [1, 1.25, 3])
def test_a_dragged_label_is_copied_exactly(open_lab, ratio):
    lab = open_lab("fit", device_scale_factor=ratio)
    lab.drag(lab.get_handle("middle"), 0, -60)
    assert lab.wait_for_frame().evaluate(
        "lab.figureManager.figures[0].layers.some(({ sprites }) => sprites)"
    )
    assert_matches_full_repaint(lab, "the line")


def test_a_figure_that_shrinks_a_little_keeps_its_canvas(open_lab):
    lab = open_lab("fit")
    sizes = "[lab.figureManager.figures[0]].map((f) => [f.still.bbox.width, f.drawnSize.width])[0]"
    canvas, figure = lab.evaluate(sizes)
    lab.page.set_viewport_size({"width": 1300, "height": 768})
    assert_plots_painted(lab)
    assert lab.evaluate(sizes)[0] == canvas and lab.evaluate(sizes)[1] < figure
    assert_matches_full_repaint(lab, "narrower")


def test_a_canvas_that_the_browser_emptied_is_painted_again(open_lab):
    lab = open_lab("fit")
    lab.evaluate("""lab.root.querySelectorAll(".picture canvas").forEach((canvas) => {
        canvas.width += 0;
        canvas.dispatchEvent(new Event("contextrestored"));
    })""")
    assert_plots_painted(lab)


def test_bokeh_can_ask_for_a_paint_when_a_font_has_loaded(open_lab):
    lab = open_lab("fit")
    for view in ("axes.axis_views[0]", "layers.find(({ glyph }) => glyph).glyph"):
        lab.evaluate("lab.figureManager.figures[0].moving.canvas.width += 0")
        lab.evaluate(f"lab.figureManager.figures[0].{view}.request_paint()")
        assert_plots_painted(lab)


def test_the_controls_keep_their_height_only_while_something_is_held(open_lab):
    lab = open_lab("fit", viewport={"width": 360, "height": 640})
    stack = lab.locator(".stack")
    before = stack.bounding_box()["height"]
    lab.start_drag(lab.get_handle("middle"), 0, -20)
    stack.evaluate("stack => (stack.lastElementChild.style.paddingBottom = '50px')")
    assert stack.bounding_box()["height"] == pytest.approx(before, abs=0.1)
    lab.page.mouse.up()
    assert stack.bounding_box()["height"] > before + 10
