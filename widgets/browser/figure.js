// Renders one plot of the scene. Layers declared `moving` are painted on a separate canvas.
import { Axes } from "./axes.js";
import { createCanvasLayer } from "./bokeh.js";
import { isSameMark } from "./equality.js";
import { Handles } from "./handles.js";
import { layOutLabels } from "./label_placement.js";
import { EMPTY_MARK, Layer } from "./layer.js";
import { clamp } from "./off_scale.js";
import { readTheme } from "./theme.js";

const AXIS_OVERHANG = 2; // pixels by which an axis line can extend past the frame
const MAX_CANVAS_RATIO = 1.2; // canvas size divided by figure size
const ALL_STALE = { still: true, moving: true, labels: true };

export class Figure {
  size = null; // null while it is not displayed
  drawnSize = null; // the size at the last draw
  layers = [];

  constructor(element, plan, lab) {
    this.element = element;
    this.plan = plan;
    this.lab = lab;
    this.name = element.dataset.plot;
    this.title = element.querySelector("figcaption b").textContent;
    this.area = element.querySelector(".plot-area");
    this.picture = element.querySelector(".picture");
    this.handles = new Handles(this, lab);
  }

  // Update `size`, and return the bounding box in viewport coordinates.
  measure() {
    const box = this.area.getBoundingClientRect();
    const size = { width: Math.floor(box.width), height: Math.floor(box.height) };
    this.size = size.width > 0 ? size : null;
    return box;
  }

  get frame() {
    return this.axes?.frame;
  }

  get isResized() {
    const { size, drawnSize } = this;
    return (
      drawnSize !== null && (size.width !== drawnSize.width || size.height !== drawnSize.height)
    );
  }

  async mount() {
    this.axes = new Axes(this);
    if (this.plan.hasAxes) await this.axes.build(this.lab.plan.models.guides);
    const plans = Object.entries(this.plan.layers);
    this.layers = plans.map(([name, plan]) => new Layer(name, plan, this));
    this.still = this.addCanvas();
    this.moving = this.layers.some((layer) => layer.moving) ? this.addCanvas() : null;
  }

  addCanvas() {
    const layer = createCanvasLayer();
    // A mobile browser that is low on memory discards canvas contents.
    layer.canvas.addEventListener("contextrestored", () => this.forceRedraw());
    this.picture.append(layer.canvas);
    return layer;
  }

  forceRedraw() {
    return this.lab.figureManager.forceRedraw([this]);
  }

  async draw(scene, freezeAxes) {
    if (!this.axes) await this.mount();
    const themeChanged = !this.theme || this.still.pixel_ratio_changed;
    if (themeChanged) this.axes.applyTheme((this.theme = readTheme(this.element)));
    const stale = { still: false, moving: false, labels: false };
    for (const layer of this.layers) {
      const mark = scene.marks[layer.name] ?? EMPTY_MARK;
      if (!themeChanged && isSameMark(mark, layer.mark)) continue;
      stale[layer.moving ? "moving" : "still"] = true;
      const preparing = layer.show(mark);
      if (preparing) await preparing;
    }
    const axesChanged = !(freezeAxes && this.frame) && this.axes.show(scene);
    const needsLayout = this.isResized || axesChanged || themeChanged;
    if (needsLayout) {
      this.handles.showTooltip(null);
      this.drawnSize = this.size;
      this.fitCanvases(this.size);
      this.axes.computeLayout(this.size);
    }
    this.scene = scene;
    this.handles.updatePositions();
    for (const layer of layOutLabels(this)) stale[layer.moving ? "moving" : "still"] = true;
    this.paint(needsLayout ? ALL_STALE : stale);
  }

  // Resizing a canvas is expensive, so a slightly larger one is reused. `.picture` crops it.
  fitCanvases({ width, height }) {
    const { bbox, pixel_ratio_changed } = this.still;
    const isReusable = (actual, required) =>
      actual >= required && actual <= MAX_CANVAS_RATIO * required;
    if (isReusable(bbox.width, width) && isReusable(bbox.height, height) && !pixel_ratio_changed)
      return;
    for (const layer of [this.still, this.moving]) {
      layer?.resize(width, height);
      layer?.canvas.setAttribute("style", `width:${width}px;height:${height}px`);
    }
  }

  paint({ still, moving, labels }) {
    if (still) this.repaint(this.still, labels, (ctx) => this.paintStatic(ctx, labels));
    if (moving && this.moving)
      this.repaint(this.moving, true, (ctx) => this.paintMoving(ctx, !still));
  }

  repaint({ ctx, canvas, pixel_ratio: ratio }, clearAll, paint) {
    const { left, top, width, height } = this.frame.bbox;
    // Clearing the entire canvas lets the browser skip copying its previous contents.
    if (clearAll) ctx.clearRect(0, 0, canvas.width, canvas.height);
    ctx.save();
    ctx.setTransform(ratio, 0, 0, ratio, ratio / 2, ratio / 2); // thin lines fall on whole pixels
    if (!clearAll)
      ctx.clearRect(
        left - AXIS_OVERHANG,
        top - AXIS_OVERHANG,
        width + 2 * AXIS_OVERHANG,
        height + 2 * AXIS_OVERHANG,
      );
    paint(ctx);
    ctx.restore();
  }

  paintStatic(ctx, withLabels = true) {
    this.clipToFrame(ctx, () => {
      this.axes.paintGrids(ctx);
      for (const layer of this.layers) if (!layer.moving) layer.paint(ctx, false);
    });
    this.axes.paint(ctx, withLabels);
  }

  // `isOnlyRepaint` is true when the static canvas is not repainted, as in a drag.
  paintMoving(ctx, isOnlyRepaint = false) {
    this.clipToFrame(ctx, () => {
      for (const layer of this.layers) if (layer.moving) layer.paint(ctx, isOnlyRepaint);
    });
  }

  clipToFrame(ctx, paint) {
    const { left, top, width, height } = this.frame.bbox;
    ctx.save();
    ctx.beginPath();
    ctx.rect(left, top, width, height);
    ctx.clip();
    paint();
    ctx.restore();
  }

  // Clamp the pixel (`left`, `top`) to the frame and convert it to data units.
  toDataCoordinates(left, top) {
    const { x_scale, y_scale, bbox } = this.frame;
    const x = x_scale.invert(clamp(left, bbox.left, bbox.right));
    return { x, y: y_scale.invert(clamp(top, bbox.top, bbox.bottom)) };
  }
}
