"""Checks a response to a question, for the page and the command line alike."""

import math

from regression_lab.app.practice.sampling import compute_sum
from regression_lab.app.practice.types import Answer, Code, Question, Verdict
from regression_lab.app.stats.line import compute_mean
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.lesson.answers import check_answer as check_number
from regression_lab.widgets.lesson.answers import parse_answer


def check_answer(question: Question, response: Answer) -> Verdict:
    """Check `response`, which has the form of `question["answer"]`. A number may be typed text."""
    if question["kind"] == "number" and isinstance(response, str):
        response = parse_answer(response, question["tolerance"])
        if isinstance(response, str):
            return {"status": "invalid", "feedback": response}
    feedback = find_mistake(question, response)
    return {"status": "correct" if feedback == "" else "wrong", "feedback": feedback}


def find_mistake(question: Question, response: Answer) -> str:
    """Return the feedback on `response`, or "" if it is correct."""
    if "code" in question and question["code"]["mode"] == "order":
        return find_order_mistake(question["code"], response)
    if is_match(question, response, question["answer"]):
        return ""
    for wrong_answer in question["wrong_answers"]:
        if is_match(question, response, wrong_answer["answer"]):
            return wrong_answer["feedback"]
    if question["kind"] == "number":
        return check_number(response, question["answer"], question["tolerance"], False)
    if question["kind"] == "drag":
        return describe_line_error(question["parameters"]["x"], response, question["answer"])
    return translate("Not yet. Try again.")


def is_match(question: Question, response: Answer, expected: Answer) -> bool:
    if question["kind"] == "drag":
        distance = compute_line_distance(question["parameters"]["x"], response, expected)
    else:
        distance = abs(response - expected)
    return distance <= question["tolerance"] * 1.000001


def compute_line_distance(xs: list[float], first: list[float], second: list[float]) -> float:
    """Return the RMS vertical distance at `xs` between two [slope, intercept] lines."""
    gaps = [(first[0] - second[0]) * x + first[1] - second[1] for x in xs]
    return math.sqrt(compute_sum([gap * gap for gap in gaps]) / len(xs))


def describe_line_error(xs: list[float], line: list[float], expected: list[float]) -> str:
    """Name the larger component of the error of `line`: its height or its slope."""
    offset = (line[0] - expected[0]) * compute_mean(xs) + line[1] - expected[1]
    if line[0] * expected[0] < 0:
        return translate("Your line slopes the wrong way. Follow the points from left to right.")
    if abs(offset) * math.sqrt(2) > compute_line_distance(xs, line, expected):
        if offset > 0:
            return translate(
                "Your line is too high. It should pass through the middle of the points."
            )
        return translate("Your line is too low. It should pass through the middle of the points.")
    if abs(line[0]) > abs(expected[0]):
        return translate("Your line is too steep. Compare it with the points at both ends.")
    return translate("Your line is not steep enough. Compare it with the points at both ends.")


def find_order_mistake(code: Code, order: list[int]) -> str:
    if sorted(order) != [index for index in range(len(code["lines"]))]:
        return translate("Use every line once.")
    for constraint in code["constraints"]:
        if order.index(constraint["before"]) > order.index(constraint["after"]):
            return constraint["feedback"]
    return ""
