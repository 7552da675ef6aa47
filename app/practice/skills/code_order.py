"""Put the lines of a program in an order that works."""

import re

from regression_lab.app.practice.checking import find_order_mistake
from regression_lab.app.practice.code.programs import draw_statement
from regression_lab.app.practice.code.steps import format_line
from regression_lab.app.practice.sampling import shuffle_items
from regression_lab.app.practice.types import Code, OrderConstraint, Question, WrongAnswer
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate

IDENTIFIER = re.compile(r"[A-Za-z_][A-Za-z0-9_]*")


def describe_dependency(earlier_line: str, later_line: str) -> str:
    """Return why `later_line` must follow `earlier_line`, or "" if it need not."""
    if earlier_line.startswith("model.fit(") and "model." in later_line:
        return translate("The model must be fitted before it is used.")
    used_names = IDENTIFIER.findall(later_line)
    for name in IDENTIFIER.findall(earlier_line.rpartition(" = ")[0]):
        if name in used_names:
            return translate(
                "A line uses {name} before the line that makes it. Python runs from top to bottom.",
                {"name": name},
            )
    return ""


def list_constraints(lines: list[str], answer: list[int]) -> list[OrderConstraint]:
    constraints: list[OrderConstraint] = []
    for position, after in enumerate(answer):
        for before in answer[:position]:
            if feedback := describe_dependency(lines[before], lines[after]):
                constraints.append({"before": before, "after": after, "feedback": feedback})
    return constraints


def list_wrong_orders(code: Code, answer: list[int]) -> list[WrongAnswer]:
    """Return the incorrect orders that swap two neighbours of `answer`."""
    wrong_answers: list[WrongAnswer] = []
    for index in range(len(answer) - 1):
        order = [*answer[:index], answer[index + 1], answer[index], *answer[index + 2 :]]
        if feedback := find_order_mistake(code, order):
            wrong_answers.append({"answer": order, "feedback": feedback})
    return wrong_answers


def generate_question(rng: RandomState) -> Question | None:
    statement = draw_statement(rng)
    steps = statement["program"]["steps"]
    ordered_lines = [format_line(step) for step in steps]
    lines = shuffle_items(rng, ordered_lines)
    answer = [lines.index(line) for line in ordered_lines]
    code: Code = {
        "mode": "order",
        "setup": statement["program"]["setup"],
        "lines": lines,
        "constraints": list_constraints(lines, answer),
    }
    if find_order_mistake(code, sorted(answer)) == "":
        return None
    return {
        "kind": "code",
        "context": statement["context"],
        "tables": [],
        "figure": None,
        "code": code,
        "prompt": translate("Put the lines in an order that works."),
        "options": [],
        "parameters": statement["parameters"],
        "answer": answer,
        "answer_text": "\n".join(ordered_lines),
        "tolerance": 0,
        "wrong_answers": list_wrong_orders(code, answer),
        "solution": [f"{step['purpose']}\n{line}" for line, step in zip(ordered_lines, steps)],
    }
