"""Plot marks and text formatting shared by several labs."""

from typing import Any

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.types import AxisNames, TeachingState
from regression_lab.app.stats.line import evaluate_line, evaluate_line_at_all
from regression_lab.app.stats.sampling import limit_notable_rows, sample_rows, select_by_index
from regression_lab.app.stats.types import Line, LineFit
from regression_lab.widgets.axes import interpolate_axis
from regression_lab.widgets.event_types import Drag
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.marks import (
    build_handle,
    build_line_label,
    build_points,
    build_spanning_line,
    build_squares,
    build_verticals,
)
from regression_lab.widgets.nodes import build_coloured_text
from regression_lab.widgets.number_format import (
    compute_magnitude,
    format_fixed,
    format_grouped,
    format_signed_term,
    format_significant,
    typeset_number,
)
from regression_lab.widgets.plot_types import Axis, Colour, Mark, PlotScene
from regression_lab.widgets.types import Node

# Drawing more marks only slows dragging. Statistics always use every row.
MAX_DRAWN_POINTS = 1000
MAX_DRAWN_RESIDUALS = 400
MAX_DRAWN_SQUARES = 40  # more would hide one another

MAX_TITLE_LENGTH = 60  # of an axis title, in characters

# Positions of a line's three handles, as fractions of the x axis.
HANDLE_POSITIONS = {"left": 0.17, "middle": 0.5, "right": 0.83}
HANDLE_LABELS = {
    "left": mark_for_translation("Your line, left handle"),
    "middle": mark_for_translation("Your line, middle handle"),
    "right": mark_for_translation("Your line, right handle"),
}


def draw_line(
    view: PlotScene,
    name: str,
    line: Line,
    text: str = "",
    *,
    label_position: float = 0.99,
    above: bool = False,
) -> None:
    """Draw `line` in layer `name`, and `text` in `name-label` at the fraction `label_position`."""
    segment = build_spanning_line(
        view, evaluate_line(line, view["x"]["low"]), evaluate_line(line, view["x"]["high"])
    )
    view["marks"][name] = segment
    if text != "":
        view["marks"][name + "-label"] = build_line_label(
            segment, text, fraction=label_position, above=above
        )


def create_empty_segments() -> Mark:
    """Return an empty mark for a `segments` layer."""
    return {"x0": [], "y0": [], "x1": [], "y1": []}


def append_segment(mark: Mark, x0: float, y0: float, x1: float, y1: float) -> None:
    mark["x0"].append(x0)
    mark["y0"].append(y0)
    mark["x1"].append(x1)
    mark["y1"].append(y1)


def build_residual_segments(sample: Mark, line: Line) -> Mark:
    return build_verticals(sample["x"], sample["y"], evaluate_line_at_all(line, sample["x"]))


def build_residual_squares(x_axis: Axis, sample: Mark, line: Line) -> Mark:
    middle = interpolate_axis(x_axis, 0.5)
    sides = [1 if x < middle else -1 for x in sample["x"]]  # inward, so they stay on the plot
    return build_squares(sample["x"], sample["y"], evaluate_line_at_all(line, sample["x"]), sides)


def add_line_handles(view: PlotScene, line: Line, handle_names: list[str], step: float) -> None:
    for name in handle_names:
        x = interpolate_axis(view["x"], HANDLE_POSITIONS[name])
        text, y = translate(HANDLE_LABELS[name]), evaluate_line(line, x)
        view["handles"].append(
            build_handle(name, text, "yours", x=x, y=y, step_y=step, is_data=False)
        )


def compute_dragged_line(x_axis: Axis, line: Line, event: Drag[Any]) -> tuple[float, float, float]:
    """Return (x, y, slope) of the dragged line. End handles rotate it; the middle one shifts it."""
    x = interpolate_axis(x_axis, HANDLE_POSITIONS[event["name"]])
    if event["name"] == "middle":
        return x, event["y"], line["slope"]
    pivot = interpolate_axis(x_axis, 1 - HANDLE_POSITIONS[event["name"]])
    return (
        pivot,
        evaluate_line(line, pivot),
        (event["y"] - evaluate_line(line, pivot)) / (x - pivot),
    )


def compute_digit_count(x_axis: Axis) -> int:
    """Return the significant digits for coefficients: more far from x = 0, where terms cancel."""
    max_magnitude = max(abs(x_axis["low"]), abs(x_axis["high"]))
    return min(14, 4 + max(0, compute_magnitude(max_magnitude / (x_axis["high"] - x_axis["low"]))))


def format_coefficient(value: float, digits: int) -> str:
    text = format_significant(value, digits)
    return text + ".0" if text.lstrip("-").isdigit() and abs(value) < 1000 else text


def build_line_equation(names: AxisNames, line: Line, colour: Colour, *, digits: int) -> list[Node]:
    return [
        f"{names['y_name']} = ",
        build_coloured_text(colour, typeset_number(format_coefficient(line["slope"], digits))),
        f" × {names['x_name']} ",
        build_coloured_text(
            colour,
            format_signed_term(typeset_number(format_coefficient(line["intercept"], digits))),
        ),
    ]


def typeset_numbers(texts: dict[str, str]) -> dict[str, str]:
    """Return the formatted facts `texts` as they are written in a sentence or a plot's label."""
    return {name: typeset_number(text) for name, text in texts.items()}


def format_r2(value: float | None) -> str:
    return translate("not defined") if value is None else format_fixed(value, 4)


def describe_drawn_counts(n: int, dot_count: int, residual_count: int) -> str:
    """Return a note if fewer than `n` points or residuals are drawn, else an empty string."""
    if dot_count < n:
        counts = {"drawn": format_grouped(dot_count), "all": format_grouped(n)}
        return translate("The plot draws {drawn} of {all} points. The numbers use all.", counts)
    if residual_count < n:
        counts = {"drawn": format_grouped(residual_count), "all": format_grouped(n)}
        return translate(
            "Residuals are drawn for {drawn} of {all} points. The numbers use all.", counts
        )
    return ""


def describe_point_sampling(n: int, *, errors_drawn: bool) -> str:
    return describe_drawn_counts(n, MAX_DRAWN_POINTS, MAX_DRAWN_RESIDUALS if errors_drawn else n)


def sample_dataset_points(state: TeachingState, max_count: int) -> Mark:
    dataset = state["data"]["course"]

    def compute_sample() -> Mark:
        rows = sample_rows(
            len(dataset["xs"]), max_count, limit_notable_rows(dataset["notable_rows"], max_count)
        )
        return build_points(
            select_by_index(dataset["xs"], rows), select_by_index(dataset["ys"], rows)
        )

    return memoize(state, f"sample {max_count}", [], compute_sample)


def get_dataset_sums(state: TeachingState) -> LineFit:
    return state["data"]["course"]["sums"]


def build_prediction_range_label(*, inside: bool) -> Node:
    return (
        build_coloured_text("best", translate("Interpolation."))
        if inside
        else build_coloured_text("test", translate("Extrapolation."))
    )
