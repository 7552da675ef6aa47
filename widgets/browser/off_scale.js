// Scenes hold unclipped values of any magnitude. This module clips them to the frame, and marks
// off-scale values with a hollow arrowhead at the edge.

const CLIP_MARGIN = 8; // pixels outside the frame, so that a clipped edge is invisible
const ARROW_SIZE = 8; // pixels from an arrowhead's middle to its tip

export const clamp = (value, low, high) => Math.max(Math.min(value, high), low);

const isNearFrame = ({ bbox }, left, top, tolerance) =>
  left >= bbox.left - tolerance &&
  left <= bbox.right + tolerance &&
  top >= bbox.top - tolerance &&
  top <= bbox.bottom + tolerance;

// Return true if both ends of a segment are above the frame, or both below it.
const isOutsideVertically = ({ bbox }, from, to) =>
  Math.max(from, to) < bbox.top - CLIP_MARGIN || Math.min(from, to) > bbox.bottom + CLIP_MARGIN;

// Return the pixel of (x, y), clamped to the frame. `angle` points to the value; null if on scale.
export function computeClampedPosition(frame, x, y) {
  const { bbox, x_scale, y_scale } = frame;
  const [trueLeft, trueTop] = [x_scale.compute(x), y_scale.compute(y)];
  const left = clamp(trueLeft, bbox.left, bbox.right);
  const top = clamp(trueTop, bbox.top, bbox.bottom);
  const isOnScale = isNearFrame(frame, trueLeft, trueTop, 1);
  return { left, top, angle: isOnScale ? null : Math.atan2(trueTop - top, trueLeft - left) };
}

// The tip is at (`left`, `top`), so the whole arrowhead is inside the frame.
export function drawArrowhead(ctx, { left, top, angle }, colour, theme) {
  const size = ARROW_SIZE * theme.strokeScale;
  ctx.save();
  ctx.translate(left, top);
  ctx.rotate(angle);
  ctx.beginPath();
  ctx.moveTo(-1, 0);
  ctx.lineTo(-1.6 * size, 0.75 * size);
  ctx.lineTo(-1.6 * size, -0.75 * size);
  ctx.closePath();
  ctx.setLineDash([]);
  Object.assign(ctx, {
    fillStyle: theme.getColour("card"),
    strokeStyle: colour,
    lineJoin: "round",
  });
  ctx.lineWidth = 1.75 * theme.strokeScale;
  ctx.fill();
  ctx.stroke();
  ctx.restore();
}

// Keep one position per bucket of the edge, so that arrowheads do not overlap.
export function deduplicateArrows(positions) {
  const toBucket = (pixel) => Math.round(pixel / (1.5 * ARROW_SIZE));
  return new Map(
    positions.map((position) => [`${toBucket(position.left)} ${toBucket(position.top)}`, position]),
  ).values();
}

// Move `end` along the segment until its coordinate on `axis` equals `limit`. Return false if
// floating-point error is too large to locate the intersection.
function clipEndpoint(end, other, axis, limit, limits) {
  const otherAxis = 1 - axis;
  const endIsNearer = Math.abs(end[axis] - limit) < Math.abs(other[axis] - limit);
  const [near, far] = endIsNearer ? [end, other] : [other, end];
  const [low, high] = limits[otherAxis];
  if (Math.abs(near[otherAxis] - low) > (high - low) * 1e13) return false;
  const [step, run, rise] = [
    limit - near[axis],
    far[axis] - near[axis],
    far[otherAxis] - near[otherAxis],
  ];
  end[otherAxis] = near[otherAxis] + (step / run) * rise;
  end[axis] = limit;
  return true;
}

// Return the pixels of both ends of the segment's visible part, or null. Clipping is done in data
// units, because distant pixel coordinates overflow.
function clipSegment({ bbox, x_scale, y_scale }, ...ends) {
  const limits = [
    [x_scale.invert(bbox.left - CLIP_MARGIN), x_scale.invert(bbox.right + CLIP_MARGIN)],
    [y_scale.invert(bbox.bottom + CLIP_MARGIN), y_scale.invert(bbox.top - CLIP_MARGIN)],
  ];
  for (const [axis, [low, high]] of limits.entries()) {
    const [first, second] = ends.map((end) => end[axis]);
    if (!(Math.max(first, second) >= low && Math.min(first, second) <= high)) return null;
    for (const [index, end] of ends.entries()) {
      const limit = clamp(end[axis], low, high);
      if (limit !== end[axis] && !clipEndpoint(end, ends[1 - index], axis, limit, limits))
        return null;
    }
  }
  return ends.flatMap(([x, y]) => [x_scale.compute(x), y_scale.compute(y)]);
}

// Append the clipped rectangle to `pixels`, and an arrow for each clipped side to `arrows`.
function clipRectangle(pixels, [x0, x1], [y0, y1], { bbox }, arrows) {
  const left = clamp(Math.min(x0, x1), bbox.left - CLIP_MARGIN, bbox.right + CLIP_MARGIN);
  const right = clamp(Math.max(x0, x1), bbox.left - CLIP_MARGIN, bbox.right + CLIP_MARGIN);
  const top = clamp(Math.min(y0, y1), bbox.top - CLIP_MARGIN, bbox.bottom + CLIP_MARGIN);
  const bottom = clamp(Math.max(y0, y1), bbox.top - CLIP_MARGIN, bbox.bottom + CLIP_MARGIN);
  pixels.sleft.push(left);
  pixels.sright.push(right);
  pixels.stop.push(top);
  pixels.sbottom.push(bottom);
  if (right < bbox.left || left > bbox.right || bottom < bbox.top || top > bbox.bottom) return;
  const [middle, centre] = [(top + bottom) / 2, (left + right) / 2];
  if (left < bbox.left - 2) arrows.push({ left: bbox.left, top: middle, angle: Math.PI });
  if (right > bbox.right + 2) arrows.push({ left: bbox.right, top: middle, angle: 0 });
  if (top < bbox.top - 2) arrows.push({ left: centre, top: bbox.top, angle: -Math.PI / 2 });
  if (bottom > bbox.bottom + 2) arrows.push({ left: centre, top: bbox.bottom, angle: Math.PI / 2 });
}

export function toPixels({ x, y, nudge }, { x_scale, y_scale }) {
  const nudgedX = nudge ? x.map((value, i) => value + nudge[i]) : x;
  return { sx: nudgedX.map(x_scale.compute), sy: y.map(y_scale.compute) };
}

// By layer kind: convert a mark to Bokeh's screen-coordinate arrays, and append to `arrows`.
export const SHAPE_MAPPERS = {
  dots(mark, frame, arrows) {
    const { sx, sy } = toPixels(mark, frame);
    for (let i = 0; i < sx.length; i++) {
      if (isNearFrame(frame, sx[i], sy[i], 1)) continue;
      arrows.push(computeClampedPosition(frame, mark.x[i] + (mark.nudge?.[i] ?? 0), mark.y[i]));
      sx[i] = NaN;
    }
    return { sx, sy };
  },

  segments({ x0, y0, x1, y1 }, frame) {
    const { sx: sx0, sy: sy0 } = toPixels({ x: x0, y: y0 }, frame);
    const { sx: sx1, sy: sy1 } = toPixels({ x: x1, y: y1 }, frame);
    for (let i = 0; i < sx0.length; i++) {
      if (
        isNearFrame(frame, sx0[i], sy0[i], CLIP_MARGIN) &&
        isNearFrame(frame, sx1[i], sy1[i], CLIP_MARGIN)
      )
        continue;
      const clipped = clipSegment(frame, [x0[i], y0[i]], [x1[i], y1[i]]);
      [sx0[i], sy0[i], sx1[i], sy1[i]] = clipped ?? [NaN, NaN, NaN, NaN];
    }
    return { sx0, sy0, sx1, sy1 };
  },

  curve({ x, y }, frame) {
    const { sx, sy } = toPixels({ x, y }, frame);
    const pixels = { sx: [], sy: [] };
    const isInside = (i) => isNearFrame(frame, sx[i], sy[i], CLIP_MARGIN);
    const addPoint = (left, top) => pixels.sx.push(left) && pixels.sy.push(top);
    for (let i = 0; i < sx.length; i++) {
      if (isInside(i) && (i === 0 || isInside(i - 1))) {
        addPoint(sx[i], sy[i]);
      } else if (i > 0 && !isOutsideVertically(frame, sy[i - 1], sy[i])) {
        const clipped = clipSegment(frame, [x[i - 1], y[i - 1]], [x[i], y[i]]);
        if (clipped && !isInside(i - 1)) addPoint(clipped[0], clipped[1]);
        if (clipped) addPoint(clipped[2], clipped[3]);
        if (!isInside(i)) addPoint(NaN, NaN); // breaks the line
      }
    }
    return pixels;
  },

  outlines({ xs, ys }, { x_scale, y_scale }) {
    const mapShapes = (lists, scale) =>
      new Map(lists.map((list, i) => [i, list.map(scale.compute)]));
    return { sxs: mapShapes(xs, x_scale), sys: mapShapes(ys, y_scale) };
  },

  boxes({ x0, y0, x1, y1, gap }, frame, arrows) {
    const { x_scale, y_scale } = frame;
    const pixels = { sleft: [], sright: [], stop: [], sbottom: [] };
    x0.forEach((_, i) => {
      const inset = (gap?.[i] ?? 0) / 2;
      const xRange = [x_scale.compute(x0[i]) + inset, x_scale.compute(x1[i]) - inset];
      clipRectangle(
        pixels,
        xRange,
        [y_scale.compute(y0[i]), y_scale.compute(y1[i])],
        frame,
        arrows,
      );
    });
    return pixels;
  },

  // A square takes its width from its height in pixels.
  squares({ x0, y0, y1, side }, frame, arrows) {
    const { x_scale, y_scale } = frame;
    const pixels = { sleft: [], sright: [], stop: [], sbottom: [] };
    x0.forEach((_, i) => {
      const left = x_scale.compute(x0[i]);
      const [top, bottom] = [y_scale.compute(y0[i]), y_scale.compute(y1[i])];
      const xRange = [left, left + side[i] * Math.abs(top - bottom)];
      clipRectangle(pixels, xRange, [top, bottom], frame, arrows);
    });
    return pixels;
  },
};
