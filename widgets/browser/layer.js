// One kind of mark in a figure, painted by one Bokeh glyph.
import { buildModelView, deserializeModel, getBokehClasses } from "./bokeh.js";
import { isSameList } from "./equality.js";
import { createSprite } from "./labels.js";
import { deduplicateArrows, drawArrowhead, SHAPE_MAPPERS } from "./off_scale.js";
import { drawLeaders, stackLabels } from "./stacked_labels.js";
import { applyTheme } from "./theme.js";

export const EMPTY_MARK = {};
const SPRITE_THRESHOLD = 3; // repaints of unchanged text before it is cached as a bitmap
const PIXEL_MAPPERS = { ...SHAPE_MAPPERS, names: stackLabels };

// Record the context state that Bokeh sets for `visuals`, and return a function that reapplies it.
// Computing the state costs more than assigning it.
function captureContextStyle(visuals) {
  let dash = [];
  const recorded = Object.create({ setLineDash: (pattern) => (dash = pattern) });
  for (const visual of visuals) if (visual.isEnabled) visual.set_vectorize(recorded, 0);
  return (ctx) => Object.assign(ctx, recorded).setLineDash(dash);
}

export class Layer {
  mark = EMPTY_MARK;
  count = 0;
  labelPixels = null; // set by `layOutLabels`, in a layer of labels

  constructor(name, { glyph, ...plan }, figure) {
    Object.assign(this, plan, { name, figure, serialized: figure.lab.plan.models[glyph] });
  }

  // Return true if the glyph already has the figure's theme and this mark's text.
  isReadyFor({ text, anchor }) {
    const { appliedTheme, figure, mark } = this;
    if (appliedTheme !== figure.theme) return false;
    return !text || (isSameList(text, mark.text) && isSameList(anchor, mark.anchor));
  }

  // Many layers start empty, so the glyph is built lazily, for the first non-empty mark.
  async build() {
    const source = { get_length: () => 0 };
    // The renderer properties that a glyph view reads from its parent.
    const rendererStub = {
      root: this.figure.axes,
      coordinates: this.figure.axes.coordinates,
      request_paint: this.figure.axes.request_paint,
      parent: { canvas_view: {} },
      plot_view: { model: {} },
      data_source: { get_value: () => source },
    };
    this.glyph = await buildModelView(deserializeModel(this.serialized), rendererStub);
    this.glyph.index_data = () => {}; // only Bokeh's tools use the spatial index
    // A layer has one style, so it is set once per paint and not once per point.
    const { fill, line } = this.glyph.visuals;
    this.visuals = [fill, line].filter((visual) => visual?.set_vectorize);
    if (this.visuals.includes(fill)) fill.apply = (ctx) => fill.isEnabled && ctx.fill();
    if (this.visuals.includes(line)) line.apply = (ctx) => line.isEnabled && ctx.stroke();
  }

  // Load the style and any text into the glyph. Coordinates are passed at each paint.
  async prepare(mark) {
    if (!this.glyph) await this.build();
    const { glyph, figure } = this;
    if (this.appliedTheme !== figure.theme) applyTheme(glyph.model, this.colours, figure.theme);
    this.appliedTheme = figure.theme;
    const count = mark.text?.length ?? 0;
    const source = { get_length: () => count, get_column: (name) => (count ? mark[name] : []) };
    const indices = getBokehClasses().Indices.all_set(count);
    await glyph.set_data(source, indices);
    glyph.set_visuals(source, indices);
    glyph.after_visuals();
    [this.repaintCount, this.sprites] = [0, null];
    for (const visual of this.visuals) visual.isEnabled = visual.doit;
    this.applyContextStyle = captureContextStyle(this.visuals);
  }

  // Return a promise if the glyph has to be prepared, otherwise false.
  show(mark) {
    this.count = Object.values(mark)[0]?.length ?? 0;
    const preparing = this.count > 0 && !this.isReadyFor(mark) && this.prepare(mark);
    this.mark = mark;
    return preparing;
  }

  paint(ctx, inDrag) {
    if (this.count === 0) return;
    const { glyph, mark } = this;
    const { frame, theme } = this.figure;
    const arrows = [];
    const pixels = (this.pixels =
      this.labelPixels ?? PIXEL_MAPPERS[this.kind](mark, frame, arrows, glyph));
    const usesSprites = this.kind === "labels" && inDrag && ++this.repaintCount >= SPRITE_THRESHOLD;
    if (usesSprites) return this.drawSprites(ctx, pixels);
    const count = pixels.sx?.length ?? this.count; // clipping adds vertices to a curve
    if (this.indices?.length !== count) this.indices = [...Array(count).keys()];
    this.applyContextStyle(ctx);
    glyph.paint(ctx, this.indices, pixels);
    if (this.kind === "names") drawLeaders(ctx, pixels, mark, frame, theme);
    if (arrows.length === 0) return;
    const colour = theme.getColour(Object.values(this.colours)[0]);
    for (const position of deduplicateArrows(arrows)) drawArrowhead(ctx, position, colour, theme);
  }

  drawSprites(ctx, { sx, sy }) {
    this.sprites ??= sx.map((_, i) => createSprite(this.glyph, i));
    this.sprites.forEach((drawSprite, i) => drawSprite(ctx, sx[i], sy[i]));
  }
}
