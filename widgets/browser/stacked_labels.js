// Positions labels to the left of their lines, without overlap at any plot size.
import { toPixels } from "./off_scale.js";

const LEADER_LENGTH = 12; // pixels from a label to its line, at the default font size

// Keep each label close to its y: overlapping labels form a cluster that shares the displacement.
export function stackLabels(mark, frame, _, { swidth, sheight }) {
  const { bbox } = frame;
  const { sx, sy } = toPixels(mark, frame);
  const order = [...sy.keys()].sort((a, b) => sy[a] - sy[b]);
  const pitch = Math.min(sheight[0], bbox.height / order.length);
  const clusters = []; // `total / size` is a cluster's mean of `sy - rank * pitch`
  order.forEach((index, rank) => {
    const cluster = { total: sy[index] - rank * pitch, size: 1 };
    while (
      clusters.length &&
      clusters.at(-1).total / clusters.at(-1).size > cluster.total / cluster.size
    ) {
      const { total, size } = clusters.pop();
      cluster.total += total;
      cluster.size += size;
    }
    clusters.push(cluster);
  });
  const [minStart, maxStart] = [bbox.top + pitch / 2, bbox.bottom - (order.length - 0.5) * pitch];
  const starts = clusters.flatMap(({ total, size }) => Array(size).fill(total / size));
  order.forEach((index, rank) => {
    sy[index] = Math.max(minStart, Math.min(starts[rank], maxStart)) + rank * pitch;
    sx[index] = Math.max(
      sx[index] - (LEADER_LENGTH * sheight[index]) / 14,
      bbox.left + swidth[index],
    );
  });
  return { sx, sy };
}

export function drawLeaders(ctx, { sx, sy }, { x, y }, frame, theme) {
  ctx.save();
  ctx.beginPath();
  x.forEach((_, i) => {
    ctx.moveTo(sx[i] + 1, sy[i]);
    ctx.lineTo(frame.x_scale.compute(x[i]), frame.y_scale.compute(y[i]));
  });
  ctx.setLineDash([]);
  Object.assign(ctx, { strokeStyle: theme.getColour("axis"), lineWidth: 0.75 * theme.strokeScale });
  ctx.stroke();
  ctx.restore();
}
