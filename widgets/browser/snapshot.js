// Renders a figure to a static image, for slides and for print.
import { getBokehClasses } from "./bokeh.js";
import { canMove } from "./handles.js";
import { drawArrowhead } from "./off_scale.js";

const PIXEL_RATIO = 3; // image pixels per CSS pixel

function drawPoint(ctx, position, theme) {
  const colour = theme.getColour(position.handle.colour);
  if (position.angle !== null) return drawArrowhead(ctx, position, colour, theme);
  ctx.beginPath();
  ctx.arc(position.left, position.top, 6.5 * theme.strokeScale, 0, 2 * Math.PI);
  Object.assign(ctx, { fillStyle: colour, strokeStyle: theme.getColour("card"), lineWidth: 2 });
  ctx.fill();
  ctx.stroke();
  if (canMove(position.handle)) return;
  // As on screen, a ring distinguishes a fixed handle from dots of the same colour.
  ctx.beginPath();
  ctx.arc(position.left, position.top, 8.5 * theme.strokeScale, 0, 2 * Math.PI);
  Object.assign(ctx, { strokeStyle: colour, lineWidth: 2 }).stroke();
}

// Handles that are not data points are omitted.
export function renderSnapshot(figure) {
  const { drawnSize, theme } = figure;
  const layer = new (getBokehClasses().CanvasLayer)("canvas", false);
  layer.resize(drawnSize.width * PIXEL_RATIO, drawnSize.height * PIXEL_RATIO);
  const { ctx } = layer;
  ctx.scale(PIXEL_RATIO, PIXEL_RATIO);
  figure.paintStatic(ctx);
  figure.paintMoving(ctx);
  for (const { position } of figure.handles.elements.values()) {
    if (position.handle.is_data) drawPoint(ctx, position, theme);
  }
  return layer.canvas;
}

// Return a promise of a PNG blob: the snapshot below its title and legend, on a solid background.
export function renderSlideImage(figure) {
  const plot = renderSnapshot(figure);
  const size = 15 * figure.theme.fontScale * PIXEL_RATIO;
  const legend = [...figure.element.querySelectorAll(".swatch")];
  const top = size * (legend.length ? 3.4 : 2);
  const canvas = Object.assign(document.createElement("canvas"), {
    width: plot.width,
    height: plot.height + top,
  });
  const ctx = canvas.getContext("2d");
  ctx.fillStyle = figure.theme.getColour("card");
  ctx.fillRect(0, 0, canvas.width, canvas.height);
  ctx.drawImage(plot, 0, top);
  ctx.font = `bold ${size}px ${figure.theme.font}`;
  ctx.fillStyle = figure.theme.getColour("ink");
  ctx.fillText(figure.title, size, size * 1.5, canvas.width - 2 * size);
  ctx.font = `${size * 0.85}px ${figure.theme.font}`;
  let left = size;
  for (const swatch of legend) {
    const text = `${swatch.textContent} ${swatch.nextSibling.data}`;
    ctx.fillStyle = getComputedStyle(swatch).color;
    ctx.fillText(text, left, size * 2.9);
    left += ctx.measureText(text).width + size;
  }
  return new Promise((resolve) => canvas.toBlob(resolve, "image/png"));
}
