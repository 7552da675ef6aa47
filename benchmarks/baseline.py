"""The baseline: a small lab as Panel exports it by default. Usage: baseline.py OUT.html"""

import sys
from pathlib import Path

import panel as pn
from bokeh.models import ColumnDataSource
from bokeh.plotting import figure
from bokeh.resources import INLINE

XS = list(range(1, 11))
YS = [39, 59, 50, 49, 63, 75, 72, 89, 85, 96]


def main(output_path: str) -> None:
    points = ColumnDataSource({"x": XS, "y": YS, "predicted": [-2 * x + 30 for x in XS]})
    line = ColumnDataSource({"x": [0, 11], "y": [30, 8]})
    plot = figure(width=700, height=450, x_range=(0, 11), y_range=(0, 110))
    plot.segment("x", "y", "x", "predicted", source=points, color="red")
    plot.scatter("x", "y", source=points, size=10)
    plot.line("x", "y", source=line, line_width=3)
    slope = pn.widgets.FloatSlider(label="Slope", start=-5, end=15, step=0.1, value=-2)
    intercept = pn.widgets.FloatSlider(label="Intercept", start=0, end=100, step=0.5, value=30)
    readout = pn.pane.HTML("MSE")
    code = Path(__file__).with_name("baseline.js").read_text()
    callback_args = {"slope": slope, "intercept": intercept, "points": points, "line": line}
    for slider in (slope, intercept):
        slider.jscallback(args={**callback_args, "readout": readout}, value=code)
    pn.Row(plot, pn.Column(slope, intercept, readout)).save(output_path, resources=INLINE)


if __name__ == "__main__":
    main(sys.argv[1])
