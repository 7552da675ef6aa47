// Clamps labels to the frame. A line's label is moved along that line.
import { createCanvasLayer } from "./bokeh.js";
import { clamp } from "./off_scale.js";

export const GAP = 4; // pixels between a label and its point

// The canvas transform is offset by half a pixel, so device pixels start at -0.5.
const snapToDevicePixel = (coordinate) =>
  Math.round((coordinate + 0.5) * devicePixelRatio) / devicePixelRatio - 0.5;

// Return label `i`'s size, anchor and preferred top left corner, in pixels. `slope` is that of its
// line in pixels, or null if it labels a point.
export function measureLabel(mark, i, { x_scale, y_scale }, { swidth, sheight, anchor_ }) {
  const [width, height, anchor] = [swidth[i], sheight[i], anchor_.get(i)];
  const [x, y] = [x_scale.compute(mark.x[i] + (mark.nudge?.[i] ?? 0)), y_scale.compute(mark.y[i])];
  const left = x + GAP * (1 - 2 * anchor.x) - anchor.x * width;
  const top = y + GAP * (1 - 2 * anchor.y) - anchor.y * height;
  const ratio =
    mark.run &&
    (y_scale.compute(mark.y[i] + mark.rise[i]) - y) /
      (x_scale.compute(mark.x[i] + mark.run[i]) - x);
  return { left, top, width, height, anchor, slope: Number.isFinite(ratio) ? ratio : null };
}

// Return the box of `label`, offset by (`dx`, `dy`) pixels and clamped to `bbox`.
export function computeLabelBox(label, dx, dy, bbox) {
  const { width, height, slope } = label;
  const [maxLeft, maxTop] = [bbox.right - width, bbox.bottom - height];
  let left = clamp(label.left + dx, bbox.left, maxLeft);
  const unclampedTop = label.top + dy + (slope ? (left - label.left - dx) * slope : 0);
  const top = clamp(unclampedTop, bbox.top, maxTop);
  if (Math.abs(slope) > 0.2) left = clamp(left + (top - unclampedTop) / slope, bbox.left, maxLeft);
  return { left, top, right: left + width, bottom: top + height };
}

// Return the pixel at which Bokeh must anchor `label` for it to fill `box`.
export function computeAnchorPixel({ width, height, anchor }, box) {
  return {
    x: snapToDevicePixel(box.left) + anchor.x * width,
    y: snapToDevicePixel(box.top) + anchor.y * height,
  };
}

// Return a function that draws label `i` from a bitmap, which is faster than rendering text.
export function createSprite(glyph, i) {
  const { x, y } = glyph.anchor_.get(i);
  const [width, height, ratio] = [glyph.swidth[i], glyph.sheight[i], devicePixelRatio];
  const margin = Math.ceil(height) / ratio; // for letters that are taller than their line
  const layer = createCanvasLayer();
  const { canvas, ctx } = layer;
  layer.resize(Math.ceil(width + 2 * margin), Math.ceil(height + 2 * margin));
  const [left, top] = [margin + x * width, margin + y * height];
  ctx.scale(ratio, ratio);
  glyph.paint(ctx, [i], { sx: { [i]: left }, sy: { [i]: top } });
  return (target, sx, sy) =>
    target.drawImage(canvas, sx - left, sy - top, canvas.width / ratio, canvas.height / ratio);
}
