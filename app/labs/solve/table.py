"""The selected example table, with the user's edits applied."""

from regression_lab.app.labs.common.types import AxisNames
from regression_lab.app.labs.solve.types import EditableColumn, State
from regression_lab.app.stats.types import Matrix, Vector
from regression_lab.data.types import Example
from regression_lab.widgets.axes import snap
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_exact
from regression_lab.widgets.number_parsing import parse_number_input

MAX_CELL_VALUE = 1000000
CELL_RESOLUTION = 1e-6


def get_example(state: State) -> Example:
    return state["data"]["worked"][state["settings"]["data"]]


def get_column_names(state: State) -> AxisNames:
    return {
        "x_name": translate(get_example(state)["x_name"]),
        "y_name": translate(get_example(state)["y_name"]),
    }


def parse_column_edits(state: State, name: EditableColumn) -> list[float | None]:
    """Parse the setting `name` into one value per row: None if it is missing or invalid."""
    cells = state["settings"][name].split(",")
    values: list[float | None] = []
    for index in range(len(get_example(state)["xs"])):
        value = parse_number_input(cells[index], False) if index < len(cells) else ""
        is_valid = not isinstance(value, str) and abs(value) <= MAX_CELL_VALUE
        values.append(snap(float(value), CELL_RESOLUTION) if is_valid else None)
    return values


def serialize_cell_edit(state: State, name: EditableColumn, row: int, value: float | None) -> str:
    column = parse_column_edits(state, name)
    column[row] = value
    return ",".join(["" if cell is None else format_exact(cell) for cell in column]).rstrip(",")


def build_edited_table(state: State) -> Matrix:
    def apply_edits(name: EditableColumn, original: Vector) -> Vector:
        edits = parse_column_edits(state, name)
        return [value if edit is None else edit for value, edit in zip(original, edits)]

    return [
        apply_edits("xs", get_example(state)["xs"]),
        apply_edits("ys", get_example(state)["ys"]),
    ]


def get_guesses(state: State) -> Vector:
    return [guess for guess in parse_column_edits(state, "guesses") if guess is not None]


def get_query_x(state: State) -> float:
    query_x = state["settings"]["ask"]
    return float(max(get_example(state)["xs"]) + 1 if query_x is None else query_x)
