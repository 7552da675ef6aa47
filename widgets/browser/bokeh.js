// The BokehJS classes that figures use. An export bundles only these and their dependencies.
/* global Bokeh */

let classes;

// Resolved lazily: a notebook may load BokehJS after this script.
export function getBokehClasses() {
  return (classes ??= {
    BBox: Bokeh.require("core/util/bbox").BBox,
    CanvasLayer: Bokeh.require("core/util/canvas").CanvasLayer,
    Coordinates: Bokeh.require("models/coordinates/coordinate_mapping").CoordinateTransform,
    Indices: Bokeh.require("core/types").Indices,
    LinearScale: Bokeh.require("models/scales/linear_scale").LinearScale,
    Range1d: Bokeh.require("models/ranges/range1d").Range1d,
    SidePanel: Bokeh.require("core/layout/side_panel").SidePanel,
  });
}

// Decode the output of Bokeh's serializer. A Panel model also needs its class `definition`.
export function deserializeModel(serialized, definition) {
  const { Deserializer } = Bokeh.require("core/serialization/deserializer");
  const { ModelResolver } = Bokeh.require("core/resolvers");
  const deserializer = new Deserializer(new ModelResolver(Bokeh.require("base").default_resolver));
  if (definition) Bokeh.require("document/defs").decode_def(definition, deserializer);
  return deserializer.decode(serialized);
}

// Create a detached view of `model`. It connects no signals and paints only when called.
export async function buildModelView(model, parent) {
  const view = new model.default_view({ model, parent });
  view.initialize();
  // Otherwise Bokeh reads the computed style for each colour and width, on every paint.
  for (const visual of view.visuals) visual._get_css_value = () => "";
  await view.lazy_initialize();
  return view;
}

// Skip the change signals, since no view is connected to them.
export function setSilently(model, changes) {
  model.setv(changes, { silent: true });
}

export const createCanvasLayer = () => new (getBokehClasses().CanvasLayer)("canvas", true);
