"""Declares a plot: its Bokeh axes, one Bokeh glyph per layer, and its position in the view.

Colours are named after the stylesheet's variables, so that only the stylesheet defines themes.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache
from hashlib import sha256
from typing import Any, ClassVar, Literal

from bokeh import models
from bokeh.core.property.vectorization import field
from bokeh.core.serialization import Serializer
from bokeh.models.glyph import Glyph
from bokeh.models.glyphs import Patches

from regression_lab.widgets.html import build_command, build_tag
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.types import Node

type Dash = Literal["solid", "dashed", "dotted", "dashdot"]
DASHES = {"solid": [], "dashed": [9, 6], "dotted": [2, 5], "dashdot": [12, 5, 2, 5]}
ENDPOINT_FIELDS = {name: field(name) for name in ("x0", "y0", "x1", "y1")}
_serialized_glyphs: dict[str, Any] = {}


@dataclass(frozen=True)
class Layer:
    name: str
    kind: str
    glyph: type[Glyph]
    properties: dict[str, Any]
    colours: Mapping[str, str]
    title: str = ""  # its name in the plot's table; empty for a decorative layer
    moving: bool = False  # drawn on a second canvas, so a drag repaints nothing else
    pointer: Literal["", "pick", "grab"] = ""  # a click picks a point; grab also starts a drag
    tips: bool = False  # `describe_mark(state, layer, index)` gives each point's tooltip

    def compute_glyph_id(self) -> str:
        """Hash the kind and properties. Layers that differ only in colour share one glyph."""
        return sha256(f"{self.kind} {self.properties}".encode()).hexdigest()[:8]

    def serialize_glyph(self) -> Any:
        glyph_id = self.compute_glyph_id()
        if glyph_id not in _serialized_glyphs:  # building a Bokeh model is slow
            _serialized_glyphs[glyph_id] = Serializer().encode(self.glyph(**self.properties))
        return _serialized_glyphs[glyph_id]

    def build_plan(self) -> dict[str, object]:
        plan = {
            "kind": self.kind,
            "glyph": self.compute_glyph_id(),
            "colours": self.colours,
            "moving": self.moving,
            "title": self.title,
            "pointer": self.pointer,
            "tips": self.tips,
        }
        return {name: value for name, value in plan.items() if value}


def declare_dots(
    name: str,
    colour: Colour,
    *,
    size: float = 11,
    alpha: float = 1,
    shape: str = "circle",
    **options: Any,
) -> Layer:
    style = {"size": size, "marker": shape, "fill_alpha": alpha, "line_color": None}
    return Layer(name, "dots", models.Scatter, style, {"fill_color": colour}, **options)


def declare_rings(name: str, colour: Colour, *, size: float = 14, **options: Any) -> Layer:
    style = {"size": size, "fill_color": None, "line_width": 2}
    return Layer(name, "dots", models.Scatter, style, {"line_color": colour}, **options)


def _build_stroke(width: float, dash: Dash, alpha: float) -> dict[str, Any]:
    return {"line_width": width, "line_dash": DASHES[dash], "line_alpha": alpha}


def declare_segments(
    name: str,
    colour: Colour,
    *,
    width: float = 3,
    dash: Dash = "solid",
    alpha: float = 1,
    **options: Any,
) -> Layer:
    style = ENDPOINT_FIELDS | _build_stroke(width, dash, alpha)
    return Layer(name, "segments", models.Segment, style, {"line_color": colour}, **options)


def declare_curve(
    name: str,
    colour: Colour,
    *,
    width: float = 2.5,
    dash: Dash = "solid",
    alpha: float = 1,
    **options: Any,
) -> Layer:
    style = _build_stroke(width, dash, alpha)
    return Layer(name, "curve", models.Line, style, {"line_color": colour}, **options)


def declare_outlines(
    name: str, colour: Colour, *, alpha: float = 0.045, edge_alpha: float = 0.45, **options: Any
) -> Layer:
    """Declare translucent polygons, read from the columns `xs` and `ys`."""
    style = {"fill_alpha": alpha, "line_alpha": edge_alpha}
    colours = {"fill_color": colour, "line_color": colour}
    return Layer(name, "outlines", Patches, style, colours, **options)


def declare_boxes(name: str, colour: Colour, *, alpha: float = 0.1, **options: Any) -> Layer:
    corners = dict(zip(("left", "bottom", "right", "top"), ENDPOINT_FIELDS.values()))
    style = corners | {"fill_alpha": alpha, "line_color": None}
    return Layer(name, "boxes", models.Quad, style, {"fill_color": colour}, **options)


def declare_squares(
    name: str, colour: Colour, *, alpha: float = 0.18, width: float = 1.5, **options: Any
) -> Layer:
    """Declare rectangles whose pixel width equals their pixel height at any window size."""
    edges = {"left": field("x0"), "right": field("x0"), "bottom": field("y0"), "top": field("y1")}
    style = edges | {"fill_alpha": alpha, "line_width": width}
    colours = {"fill_color": colour, "line_color": colour}
    return Layer(name, "squares", models.Quad, style, colours, **options)


def declare_labels(name: str, colour: Colour, **options: Any) -> Layer:
    style = {
        "anchor": field("anchor"),
        "text_font_size": "13px",
        "text_font_style": "bold",
        "padding": (3, 1),
        "background_fill_alpha": 0.8,
    }
    colours = {"text_color": colour, "background_fill_color": "card"}
    return Layer(name, "labels", models.Text, style, colours, **options)


def declare_stacked_labels(name: str, colour: Colour, **options: Any) -> Layer:
    """Declare labels to the left of line starts, shifted vertically to avoid overlap."""
    label_layer = declare_labels(name, colour, **options)
    overrides = {"padding": (2, 0), "background_fill_alpha": 0}
    return replace(label_layer, kind="names", properties=label_layer.properties | overrides)


@dataclass(frozen=True)
class Plot:
    name: str
    title: str
    layers: list[Layer]
    tab: str = ""  # a narrow screen shows one tab at a time; defaults to `title`
    key: tuple[tuple[str, Colour, str], ...] = ()  # the legend: (symbol, colour, text)
    area: str = ""  # its cell in the lab's grid, if that is not its name
    same_scale: bool = False  # one unit has the same pixel length on both axes
    taps: bool = False  # a click on empty space sends a `tap` event
    hint: str = ""  # usage instruction; unlike `title`, shown on screen only
    has_axes: ClassVar[bool] = True

    def serialize_models(self) -> dict[str, Any]:
        """Return the serialized Bokeh models that `build_plan` refers to, by ID."""
        glyphs = {layer.compute_glyph_id(): layer.serialize_glyph() for layer in self.layers}
        return {"guides": _serialize_guides()} | glyphs

    def build_plan(self) -> dict[str, object]:
        return {
            "hasAxes": self.has_axes,
            "layers": {layer.name: layer.build_plan() for layer in self.layers},
            "sameScale": self.same_scale,
            "taps": self.taps,
        }

    def _build_legend_entry(self, symbol: str, colour: Colour, text: str) -> Node:
        """Return an entry that lists the layers in `colour`, so that it is hidden with them."""
        layers = [layer for layer in self.layers if colour in layer.colours.values()]
        layers = [layer for layer in layers if layer.title] or layers
        marks = " ".join(f"{self.name}/{layer.name}" for layer in layers)
        swatch = build_tag("i", symbol, class_=f"swatch is-{colour}", aria_hidden="true")
        return build_tag("span", swatch, text, data_marks=marks or None)

    def build_markup(self) -> Node:
        legend = [self._build_legend_entry(*entry) for entry in self.key]
        hint = build_tag("span", self.hint, class_="hint") if self.hint else None
        table_label = translate("Table of “{title}”", {"title": self.title})
        image_label = translate("Save “{title}” as PNG", {"title": self.title})
        caption = build_tag(
            "figcaption",
            build_tag("b", self.title),
            build_tag("span", *legend, hint, class_="key"),
            build_command("table", table_label, "table", class_="icon-only", title=table_label),
            build_command("image", image_label, "image", class_="icon-only", title=image_label),
        )
        picture = build_tag("div", class_="picture", role="img")
        return build_tag(
            "figure",
            caption,
            build_tag("div", picture, class_="plot-area takes-taps" if self.taps else "plot-area"),
            data_plot=self.name,
            **build_placement(self.name, self.tab or self.title, self.area),
        )


def build_placement(name: str, tab: str, area: str) -> dict[str, object]:
    return {"data_part": name, "data_tab": tab, "style": f"--area: {area or name}"}


@cache
def _serialize_guides() -> Any:
    """Serialize the axes and grids that every plot starts from, x before y."""
    x_axis, y_axis = _build_bokeh_axis(), _build_bokeh_axis()
    grids = [
        models.Grid(dimension=0, axis=x_axis, tags=[{"grid_line_color": "grid"}]),
        models.Grid(dimension=1, axis=y_axis, tags=[{"grid_line_color": "grid"}]),
    ]
    return Serializer().encode([[x_axis, y_axis], grids])


def _build_bokeh_axis() -> models.LinearAxis:
    colours = {
        "axis_line_color": "axis",
        "major_label_text_color": "soft",
        "axis_label_text_color": "ink",
    }
    return models.LinearAxis(
        ticker=models.FixedTicker(),  # type: ignore[arg-type]
        # A plain string would be searched for TeX, which Bokeh downloads a library to draw.
        axis_label=models.PlainText(text=""),
        axis_label_text_font_size="13px",
        axis_label_text_font_style="normal",
        major_label_text_font_size="12px",
        major_label_policy=models.NoOverlap(min_distance=2),
        major_tick_line_color=None,
        major_tick_out=2,
        tags=[colours],
    )
