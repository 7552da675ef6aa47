// The colours, sizes and font that the stylesheet gives a figure.
import { setSilently } from "./bokeh.js";

const SIZE_PROPERTIES = [
  "size",
  "line_width",
  "text_font_size",
  "major_label_text_font_size",
  "axis_label_text_font_size",
];
const declaredSizes = new WeakMap();

export function readTheme(element) {
  const style = getComputedStyle(element);
  const fontScale = parseFloat(style.fontSize) / 16;
  // Cached, because `getPropertyValue` can force a style recalculation during a paint.
  const cache = {};
  const getColour = (name) => (cache[name] ??= style.getPropertyValue(`--${name}`).trim());
  getColour("card"); // cache now: the first arrowhead may be drawn during printing
  return {
    getColour,
    fontScale,
    strokeScale: fontScale * Number(getColour("stroke")),
    font: style.fontFamily,
  };
}

function getDeclaredSizes(model) {
  if (!declaredSizes.has(model)) {
    const names = SIZE_PROPERTIES.filter((name) => name in model.properties);
    const sizes = names.map((name) => [name, parseFloat(model[name].value ?? model[name])]);
    declaredSizes.set(model, sizes);
  }
  return declaredSizes.get(model);
}

// `colours` maps each colour property of `model` to the name of a CSS custom property.
export function applyTheme(model, colours, { getColour, fontScale, strokeScale, font }) {
  const changes = {};
  for (const [name, role] of Object.entries(colours)) changes[name] = getColour(role);
  for (const [name, size] of getDeclaredSizes(model)) {
    const isDenseScatter = name === "size" && size < 7; // bigger dots would merge
    changes[name] = name.endsWith("font_size")
      ? `${Math.round(size * fontScale)}px`
      : size * (isDenseScatter ? fontScale : strokeScale);
    if (name.endsWith("font_size")) changes[name.replace("_size", "")] = font;
  }
  setSilently(model, changes);
}
