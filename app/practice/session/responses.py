"""A response while the student enters it. It has the form that `check_answer` takes."""

from regression_lab.app.practice.session.types import ResponseEvent
from regression_lab.app.practice.types import Answer, Question
from regression_lab.widgets.axes import clamp, interpolate_axis
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.plot_types import PlotScene

NO_SELECTION = -1
HANDLE_FRACTIONS = {"left": 0.2, "right": 0.8}  # of the x axis


def get_input_mode(question: Question) -> str:
    """Return "number", "choice", "drag", "gap", "order" or "bug"."""
    return question["code"]["mode"] if "code" in question else question["kind"]


def create_response(question: Question) -> Answer:
    match get_input_mode(question):
        case "number":
            return ""
        case "drag":
            return question["start"]
        case "order":
            return []
    return NO_SELECTION


def update_response(question: Question, response: Answer, event: ResponseEvent) -> Answer:
    match get_input_mode(question):
        case "number":
            return event["text"]
        case "drag":
            assert question["figure"] is not None
            return move_line(question["figure"], response, event["name"], event["y"])
        case "order":
            others = [index for index in response if index != event["index"]]
            return others if len(others) < len(response) else [*others, event["index"]]
    return event["index"]


def get_handle_x(plot: PlotScene, name: str) -> float:
    return interpolate_axis(plot["x"], HANDLE_FRACTIONS[name])


def move_line(plot: PlotScene, line: list[float], name: str, y: float) -> list[float]:
    """Return the [slope, intercept] with the handle `name` at `y`, and the other one unmoved."""
    fixed_x = get_handle_x(plot, "right" if name == "left" else "left")
    fixed_y = line[0] * fixed_x + line[1]
    rise = clamp(y, plot["y"]["low"], plot["y"]["high"]) - fixed_y
    slope = rise / (get_handle_x(plot, name) - fixed_x)
    return [slope, fixed_y - slope * fixed_x]


def describe_missing_response(question: Question, response: Answer) -> str:
    """Return an instruction if `response` is incomplete, otherwise ""."""
    match get_input_mode(question):
        case "number":
            return translate("Type one number.") if response.strip() == "" else ""
        case "drag":
            return translate("Move the line first.") if response == question["start"] else ""
        case "order":
            is_complete = len(response) == len(question["code"]["lines"])
            return "" if is_complete else translate("Use every line once.")
    return translate("Choose an answer first.") if response == NO_SELECTION else ""
