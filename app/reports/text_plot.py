"""Draws a question's figure with characters, for a terminal or a printed sheet."""

from regression_lab.widgets.plot_types import Axis, PlotScene

COLUMN_COUNT = 60
ROW_COUNT = 19
# By layer, in drawing order.
LINE_SYMBOLS = {"reference": "-", "line": "·", "given-line": "·"}
POINT_SYMBOLS = {"train": "o", "test": "x", "points": "o", "focus": "◆"}


def format_plot(plot: PlotScene) -> str:
    x_axis, y_axis, marks = plot["x"], plot["y"], plot["marks"]
    grid = [[" "] * COLUMN_COUNT for _ in range(ROW_COUNT)]

    def draw_symbol(x: float, y: float, symbol: str) -> None:
        row = _compute_cell_index(y_axis, y, ROW_COUNT)
        if 0 <= row < ROW_COUNT:
            grid[row][_compute_cell_index(x_axis, x, COLUMN_COUNT)] = symbol

    for layer, symbol in LINE_SYMBOLS.items():
        if line := marks.get(layer):
            x0, y0, x1, y1 = (line[name][0] for name in ("x0", "y0", "x1", "y1"))
            for column in range(COLUMN_COUNT):
                fraction = column / (COLUMN_COUNT - 1)
                draw_symbol(x0 + fraction * (x1 - x0), y0 + fraction * (y1 - y0), symbol)
    legend = ""
    for layer, symbol in POINT_SYMBOLS.items():
        if points := marks.get(layer):
            for x, y in zip(points["x"], points["y"]):
                draw_symbol(x, y, symbol)
        if label := marks.get(f"{layer}-label"):
            legend += f"    {symbol} {label['text'][0]}"

    y_labels = _index_labels(y_axis, ROW_COUNT)
    rows = [f"{y_labels.get(row, ''):>6} │{''.join(grid[row])}" for row in range(ROW_COUNT)]
    x_labels = ""
    for column, text in _index_labels(x_axis, COLUMN_COUNT).items():
        x_labels = x_labels.ljust(8 + column - len(text) // 2) + text
    lines = [
        f"  {y_axis['title']}{legend}",
        *reversed(rows),
        f"{'':7}└{'─' * COLUMN_COUNT}",
        x_labels,
        f"{'':8}{x_axis['title']:^{COLUMN_COUNT}}",
    ]
    return "\n".join(line.rstrip() for line in lines)


def _compute_cell_index(axis: Axis, value: float, cell_count: int) -> int:
    return round((value - axis["low"]) / (axis["high"] - axis["low"]) * (cell_count - 1))


def _index_labels(axis: Axis, cell_count: int) -> dict[int, str]:
    ticks = zip(axis["ticks"], axis["labels"])
    return {_compute_cell_index(axis, tick, cell_count): label for tick, label in ticks}
