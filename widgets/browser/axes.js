// A figure's scales, with Bokeh's axes and grids. The frame is the area inside the axes.
import { buildModelView, deserializeModel, getBokehClasses, setSilently } from "./bokeh.js";
import { isSameList } from "./equality.js";
import { applyTheme } from "./theme.js";

const MARGIN = { left: 5, top: 12, right: 18, bottom: 5 }; // minimum, in pixels
const LABEL_GAP = [0.4, 0.1]; // minimum between tick labels on x and y, in label heights
const LABEL_EXTENT_STEP = 16; // pixels; rounding up to it keeps the frame stable as labels change

function isSameAxis(a, b) {
  return (
    a.low === b?.low && a.high === b.high && a.title === b.title && isSameList(a.labels, b.labels)
  );
}

// Keep every nth label, counted from `zeroIndex`, for the smallest n at which all are apart.
function selectTickLabels(indices, zeroIndex, areApart) {
  for (let stride = 1; ; stride++) {
    const selected = indices.filter((index) => (index - zeroIndex) % stride === 0);
    if (selected.slice(1).every((index, rank) => areApart(selected[rank], index))) return selected;
  }
}

function createScale() {
  const { LinearScale, Range1d } = getBokehClasses();
  return new LinearScale({ source_range: new Range1d(), target_range: new Range1d() });
}

export class Axes {
  shown = {}; // the scene's x and y axes
  grids = [];
  // The plot properties that Bokeh's views read from their parent.
  root = this;
  axis_views = [];
  canvas_view = {};

  constructor(figure) {
    this.sameScale = figure.plan.sameScale;
    this.request_paint = () => figure.forceRedraw(); // when a font has loaded
    this.coordinates = new (getBokehClasses().Coordinates)(createScale(), createScale());
  }

  async build(guides) {
    const [axes, grids] = deserializeModel(guides);
    const views = await Promise.all(
      [...axes, ...grids].map((model) => buildModelView(model, this)),
    );
    for (const view of views) view.coordinates = this.coordinates;
    [this.axis_views, this.grids] = [views.slice(0, axes.length), views.slice(axes.length)];
    this.axis_views.forEach((view, direction) => {
      view.panel = new (getBokehClasses().SidePanel)(["below", "left"][direction]);
      let zeroIndex = 0;
      view.model.formatter.doFormat = (ticks) => {
        const axis = this.shown["xy"[direction]];
        zeroIndex = Math.max(0, ticks.indexOf(0));
        return ticks.map((tick) => axis.labels[axis.ticks.indexOf(tick)]);
      };
      view.model.major_label_policy.filter = (indices, boxes, measureGap) => {
        if (this.shown["xy"[direction]].kind === "names") return indices;
        const minGap = LABEL_GAP[direction] * boxes[0].height;
        return selectTickLabels([...indices], zeroIndex, (i, j) => measureGap(i, j) >= minGap);
      };
    });
    const [, yAxis] = this.axis_views;
    const measureExtents = yAxis._tick_label_extents.bind(yAxis);
    yAxis._tick_label_extents = () =>
      measureExtents().map((extent) => Math.ceil(extent / LABEL_EXTENT_STEP) * LABEL_EXTENT_STEP);
  }

  applyTheme(theme) {
    for (const view of [...this.axis_views, ...this.grids]) {
      applyTheme(view.model, view.model.tags[0], theme);
    }
  }

  // Return true if either axis changed, in which case `computeLayout` must be called.
  show(scene) {
    const changed = ["x", "y"].filter((name) => !isSameAxis(scene[name], this.shown[name]));
    for (const name of changed) {
      const { ticks, title } = (this.shown[name] = scene[name]);
      const view = this.axis_views["xy".indexOf(name)];
      if (!view) continue;
      setSilently(view.model.ticker, { ticks });
      setSilently(view.model.axis_label, { text: title });
    }
    return changed.length > 0;
  }

  computeLayout({ width, height }) {
    const { x, y } = this.shown;
    this.canvas_view.bbox = new (getBokehClasses().BBox)({ x: 0, y: 0, width, height });
    this.setRanges([x.low, x.high], [y.low, y.high]);
    this.positionFrame();
    if (this.sameScale) this.matchScales();
    else if (this.axis_views.length > 0) this.fitCategoryLabels();
    // Bokeh's `compute` recomputes the scale's coefficients for every value.
    const [x_scale, y_scale] = this.coordinates.scales.map((scale) => ({
      compute: scale.s_compute,
      invert: scale.s_invert,
    }));
    this.frame = { bbox: this.frameBox, x_scale, y_scale };
  }

  setRanges(...ranges) {
    ranges.forEach(([start, end], i) => setSilently(this.coordinates.ranges[i], { start, end }));
  }

  positionFrame() {
    const { BBox } = getBokehClasses();
    const { width, height } = this.canvas_view.bbox;
    const [below = MARGIN.bottom, left = MARGIN.left] = this.axis_views.map(
      (view) => view.get_size().height,
    );
    const { top } = MARGIN;
    const [right, bottom] = [Math.max(width - MARGIN.right, left), Math.max(height - below, top)];
    this.frameBox = new BBox({ left, right, top, bottom });
    const sides = [
      { left, right, top: bottom, bottom: bottom + below },
      { left: 0, right: left, top, bottom },
    ];
    this.axis_views.forEach((view, i) => (view.layout = { bbox: new BBox(sides[i]) }));
    setSilently(this.coordinates.x_scale.target_range, { start: left, end: right });
    setSilently(this.coordinates.y_scale.target_range, { start: bottom, end: top });
  }

  // Shrink the category labels of the y axis if they are taller than their rows.
  fitCategoryLabels() {
    const { kind, low, high } = this.shown.y;
    const [xAxis, yAxis] = this.axis_views;
    const defaultSize = parseFloat(xAxis.model.major_label_text_font_size);
    const rowHeight =
      kind === "names" ? Math.floor(this.frameBox.height / (high - low)) : defaultSize;
    const size = `${Math.max(1, Math.min(defaultSize, rowHeight))}px`;
    if (size === yAxis.model.major_label_text_font_size) return;
    setSilently(yAxis.model, { major_label_text_font_size: size });
    this.positionFrame();
  }

  // Extend twice: a longer range can produce wider tick labels, and so a narrower frame.
  matchScales() {
    this.extendRanges();
    this.positionFrame();
    this.extendRanges();
  }

  extendRanges() {
    const { width, height } = this.frameBox;
    const { x, y } = this.shown;
    const perPixel = Math.max((x.high - x.low) / width, (y.high - y.low) / height);
    if (!(perPixel < Infinity)) return;
    const computeCentredRange = ({ low, high }, pixels) =>
      [-1, 1].map((side) => (low + high + side * perPixel * pixels) / 2);
    this.setRanges(computeCentredRange(x, width), computeCentredRange(y, height));
  }

  paintGrids(ctx) {
    for (const grid of this.grids) grid._paint(ctx);
  }

  // Labels lie outside the frame, so `withLabels` is false when only the frame was cleared.
  paint(ctx, withLabels) {
    for (const axis of this.axis_views) {
      if (!axis.is_renderable) continue;
      if (withLabels) axis._paint(ctx);
      else axis._draw_rule(ctx);
    }
  }
}
