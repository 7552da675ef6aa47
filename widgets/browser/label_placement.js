// Moves each label of a figure the shortest distance that clears handles, marks and other labels.
import { isSameList } from "./equality.js";
import { computeAnchorPixel, computeLabelBox, GAP, measureLabel } from "./labels.js";
import { SHAPE_MAPPERS, toPixels } from "./off_scale.js";

const MAX_OBSTACLE_POINTS = 500; // per layer; a denser cloud has no gaps
const MAX_OBSTACLE_SEGMENTS = 12; // per layer
const HANDLE_RADIUS = 15; // pixels at the default font size, with a margin
const POINT_RADIUS = 5;
const STEP = 12; // pixels between candidate positions
const MAX_STEPS = { alongLine: 8, fromPoint: 2 };
// The cost of covering an obstacle. Moving a label by one step costs 1.
const COSTS = { handle: 100, label: 40, segment: 35, point: 10, flip: 1.5 };

const createSquare = (x, y, radius, cost) => ({
  left: x - radius,
  right: x + radius,
  top: y - radius,
  bottom: y + radius,
  cost,
});

// Return each segment's bounding box, its `slope` (0 if vertical) and the y of its left end.
function listSegments(mark, frame) {
  const { sx0, sy0, sx1, sy1 } = SHAPE_MAPPERS.segments(mark, frame);
  return sx0.map((x, i) => ({
    left: Math.min(x, sx1[i]),
    right: Math.max(x, sx1[i]),
    top: Math.min(sy0[i], sy1[i]),
    bottom: Math.max(sy0[i], sy1[i]),
    cost: COSTS.segment,
    leftY: x < sx1[i] ? sy0[i] : sy1[i],
    slope: x === sx1[i] ? 0 : (sy1[i] - sy0[i]) / (sx1[i] - x),
  }));
}

function listObstacles({ handles, layers, frame, theme }) {
  const obstacles = [...handles.elements.values()].map(({ position: { left, top } }) =>
    createSquare(left, top, HANDLE_RADIUS * theme.fontScale, COSTS.handle),
  );
  const radius = POINT_RADIUS * theme.strokeScale;
  for (const { kind, count, mark } of layers) {
    if (kind === "segments" && count > 0 && count <= MAX_OBSTACLE_SEGMENTS)
      obstacles.push(...listSegments(mark, frame));
    if (kind !== "dots" || count === 0 || count > MAX_OBSTACLE_POINTS) continue;
    const { sx, sy } = toPixels(mark, frame);
    sx.forEach((x, i) => obstacles.push(createSquare(x, sy[i], radius, COSTS.point)));
  }
  return obstacles;
}

function computeOverlapCost({ left, right, top, bottom }, obstacles) {
  let cost = 0;
  for (const other of obstacles) {
    if (!(left < other.right && right > other.left && top < other.bottom && bottom > other.top))
      continue;
    if (other.leftY !== undefined && other.slope !== 0) {
      const ys = [left, right].map((x) => other.leftY + (x - other.left) * other.slope);
      if (Math.max(...ys) <= top || Math.min(...ys) >= bottom) continue;
    }
    cost += other.cost;
  }
  return cost;
}

// Call `tryOffset(dx, dy, cost)` for positions along the line, on either side of it, nearest first.
function tryLineOffsets({ width, height, anchor, slope }, tryOffset) {
  const flipX = (2 * anchor.x - 1) * (width + 2 * GAP);
  const flipY = (2 * anchor.y - 1) * (height + 2 * GAP);
  const run = STEP / Math.hypot(1, slope);
  for (let step = 0; step <= MAX_STEPS.alongLine; step++) {
    for (const dx of [step * run, -step * run]) {
      tryOffset(dx, dx * slope, step);
      tryOffset(dx + flipX, dx * slope + flipY, step + COSTS.flip);
    }
  }
}

// The same for positions away from the point, or on its other sides.
function tryPointOffsets({ width, height, anchor }, tryOffset) {
  const [awayX, awayY] = [1 - 2 * anchor.x, 1 - 2 * anchor.y];
  for (let step = 0; step <= MAX_STEPS.fromPoint; step++) {
    for (const flipsX of [0, 1]) {
      for (const flipsY of [0, 1]) {
        const distance = step * STEP;
        const dx = awayX * (flipsX ? -width - 2 * GAP - distance : distance);
        const dy = awayY * (flipsY ? -height - 2 * GAP - distance : distance);
        tryOffset(dx, dy, 2 * step + (flipsX + flipsY) * COSTS.flip);
      }
    }
  }
}

function findBestBox(label, bbox, obstacles) {
  let [bestBox, bestCost] = [null, Infinity];
  const tryOffsets = label.slope === null ? tryPointOffsets : tryLineOffsets;
  tryOffsets(label, (dx, dy, moveCost) => {
    if (moveCost >= bestCost) return;
    const box = computeLabelBox(label, dx, dy, bbox);
    const cost = moveCost + computeOverlapCost(box, obstacles);
    if (cost >= bestCost) return;
    bestBox = box;
    bestCost = cost;
  });
  return bestBox;
}

// Set `labelPixels` on each label layer of `figure`. Return the layers whose labels have moved.
export function layOutLabels(figure) {
  const layers = figure.layers.filter(({ kind, count }) => kind === "labels" && count > 0);
  const obstacles = layers.length > 0 ? listObstacles(figure) : [];
  return layers.filter((layer) => {
    const { frame } = figure;
    const labels = layer.mark.text.map((_, i) => measureLabel(layer.mark, i, frame, layer.glyph));
    const boxes = labels.map((label) => {
      const box = findBestBox(label, frame.bbox, obstacles);
      // Rows of a long list may touch, and must stay beside their bars.
      if (layer.count <= 2) obstacles.push({ ...box, cost: COSTS.label });
      return box;
    });
    if (layer.count > 2) obstacles.push(...boxes.map((box) => ({ ...box, cost: COSTS.label })));
    const pixels = labels.map((label, i) => computeAnchorPixel(label, boxes[i]));
    const [sx, sy] = [pixels.map(({ x }) => x), pixels.map(({ y }) => y)];
    const previous = layer.labelPixels;
    layer.labelPixels = { sx, sy };
    return !(previous && isSameList(sx, previous.sx) && isSameList(sy, previous.sy));
  });
}
