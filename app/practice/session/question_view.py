"""Displays a question and a response. It does no marking, and never reads the answer."""

from regression_lab.app.practice.figures import add_line, add_line_label, build_scatter_plot
from regression_lab.app.practice.questions import GAP
from regression_lab.app.practice.session.responses import (
    HANDLE_FRACTIONS,
    NO_SELECTION,
    get_handle_x,
    get_input_mode,
)
from regression_lab.app.practice.types import Answer, Code, Question, Table
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.marks import build_handle, build_spanning_line, copy_plot
from regression_lab.widgets.nodes import build_body_row, build_heading_row, build_node
from regression_lab.widgets.plot_types import PlotScene
from regression_lab.widgets.types import Node

KEY_STEP_COUNT = 100  # arrow key presses that move a handle across the y axis
PROMPT_ID = "question-prompt"


def build_context(question: Question) -> list[Node]:
    paragraphs = [build_node("p", {}, [text]) for text in question["context"].split("\n") if text]
    return [*paragraphs, *[build_table(table) for table in question["tables"]]]


def build_table(table: Table) -> Node:
    sections: list[Node] = []
    if len(table["headings"]) > 0:
        sections.append(build_node("thead", {}, [build_heading_row([*table["headings"]])]))
    sections.append(build_node("tbody", {}, [build_body_row([*row]) for row in table["rows"]]))
    attributes = {"class": "output", "lang": "en"} if table.get("is_output", False) else {}
    return build_node(
        "div",
        {"class": "scroller", "role": "group", "aria-label": translate("Values"), "tabindex": "0"},
        [build_node("table", attributes, sections)],
    )


def build_figure(
    question: Question, figure: PlotScene, response: Answer, is_locked: bool
) -> PlotScene:
    """Return `figure`, with the student's line if `question` asks for one."""
    if question["kind"] != "drag":
        return figure
    plot = copy_plot(figure, figure["description"])
    slope, intercept = response
    plot["marks"]["yours"] = build_spanning_line(
        plot, slope * plot["x"]["low"] + intercept, slope * plot["x"]["high"] + intercept
    )
    step = (plot["y"]["high"] - plot["y"]["low"]) / KEY_STEP_COUNT
    labels = {
        "left": translate("Left end of your line"),
        "right": translate("Right end of your line"),
    }
    for name in [] if is_locked else list(HANDLE_FRACTIONS):
        x = get_handle_x(plot, name)
        y = slope * x + intercept
        plot["handles"].append(
            build_handle(name, labels[name], "yours", x=x, y=y, step_y=step, is_data=False)
        )
    return plot


def build_warm_up_figure() -> PlotScene:
    """Return a plot with dots, a line and a label. It is drawn, but never shown."""
    plot = build_scatter_plot([0, 1], [0, 1], "x", "y")
    add_line(plot, "line", 1, 0)
    add_line_label(plot, "line", "y", 0.5, True)
    return plot


def build_inputs(question: Question, response: Answer, is_locked: bool) -> list[Node]:
    """Return the prompt, with the code and the controls for the response."""
    prompt = build_node("p", {"id": PROMPT_ID}, [question["prompt"]])
    lock = {"disabled": ""} if is_locked else {}
    match get_input_mode(question):
        case "number":
            return [prompt, build_number_box(response, is_locked)]
        case "choice":
            return [
                prompt,
                build_radio_group("choice-list", [], question["options"], "span", response, lock),
            ]
        case "gap":
            return [
                build_gap_listing(question, response),
                prompt,
                build_radio_group("choice-list", [], question["options"], "code", response, lock),
            ]
        case "bug":
            code = question["code"]
            setup = build_lines(code["setup"])
            return [
                prompt,
                build_radio_group("listing", setup, code["lines"], "code", response, lock),
            ]
        case "order":
            return [prompt, *build_order_lists(question["code"], response, lock)]
    hint = translate("Drag the two handles. The arrow keys also move a handle.")
    return [prompt] if is_locked else [prompt, build_node("small", {}, [hint])]


def build_number_box(text: str, is_locked: bool) -> Node:
    attributes = {
        "type": "text",
        "class": "box",
        "autocomplete": "off",
        "maxlength": "100",
        "aria-describedby": PROMPT_ID,
        "value": text,
    }
    if is_locked:
        attributes["readonly"] = ""
    label = build_node("span", {}, [translate("Your answer")])
    return build_node(
        "label", {"class": "number-box"}, [label, build_node("input", attributes, [])]
    )


def build_lines(lines: list[str]) -> list[Node]:
    return [build_node("code", {}, [line]) for line in lines]


def build_radio_group(
    css_class: str,
    header: list[Node],
    options: list[str],
    tag: str,
    selected: int,
    lock: dict[str, str],
) -> Node:
    items = header.copy()
    for index, option in enumerate(options):
        attributes = {"type": "radio", "name": "response", "data-index": str(index), **lock}
        if index == selected:
            attributes["checked"] = ""
        radio = build_node("input", attributes, [])
        state = {"class": "selected"} if index == selected else {}
        items.append(build_node("label", state, [radio, build_node(tag, {}, [option])]))
    return build_node(
        "div", {"class": css_class, "role": "radiogroup", "aria-labelledby": PROMPT_ID}, items
    )


def build_gap_listing(question: Question, selected: int) -> Node:
    lines = build_lines(question["code"]["setup"])
    for line in question["code"]["lines"]:
        before, gap, after = line.partition(GAP)
        content = gap if selected == NO_SELECTION else question["options"][selected]
        parts = [before, build_node("mark", {}, [content]), after] if gap != "" else [line]
        lines.append(build_node("code", {}, [*parts]))
    return build_node("div", {"class": "listing"}, lines)


def build_order_lists(code: Code, order: list[int], lock: dict[str, str]) -> list[Node]:
    """Return the lines in `order`, then the unused lines. A tap moves a line to the other list."""

    def build_list(css_class: str, label: str, header: list[Node], indices: list[int]) -> Node:
        buttons = [
            build_node(
                "button",
                {"type": "button", "data-index": str(index), **lock},
                build_lines([code["lines"][index]]),
            )
            for index in indices
        ]
        caption = build_node("small", {"aria-hidden": "true"}, [label])
        attributes = {"class": css_class, "role": "group", "aria-label": label}
        return build_node("div", attributes, [caption, *header, *buttons])

    unused = [index for index in range(len(code["lines"])) if index not in order]
    program_label = translate("Your code. Tap a line to take it out.")
    lists = [build_list("listing ordered", program_label, build_lines(code["setup"]), order)]
    if len(unused) > 0:
        lists.append(build_list("unused", translate("Tap the line that comes next."), [], unused))
    return lists
