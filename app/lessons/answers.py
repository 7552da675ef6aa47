"""Builds a task's numeric answer, with its likely mistakes and its worked solution."""

import re
from dataclasses import replace

from regression_lab.app.lessons.errors import LessonError, prefix_errors
from regression_lab.app.lessons.templates import TemplateRenderer
from regression_lab.app.lessons.types import AnswerSource, TaskSource
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.lesson.answers import is_within
from regression_lab.widgets.lesson.records import Answer, build_literal_sentence
from regression_lab.widgets.lesson.types import Mistake, Sentence
from regression_lab.widgets.number_format import compute_magnitude, typeset_number

# A % after a number or a placeholder, as in "the 95% interval", does not ask for a percentage.
PERCENT_REQUEST = re.compile(r"per ?cent(?!ile)|শতাংশ|শতকরা|(?<![\d}])%(?!\})", re.IGNORECASE)


def get_answer_source(task: TaskSource) -> AnswerSource:
    source = task["answer"]
    return source if isinstance(source, dict) else {"value": source}


def build_answer(task: TaskSource, before: TemplateRenderer, after: TemplateRenderer) -> Answer:
    source = get_answer_source(task)
    with prefix_errors("answer"):
        label = (
            before.render_text(source["label"]) if "label" in source else translate("Your answer")
        )
        value = after.resolve_number(source["value"])
        tolerance = _resolve_tolerance(source, value, after)
        with prefix_errors("mistakes"):
            mistakes = _build_mistakes(source, value, tolerance, after)
    asks_for_percent = PERCENT_REQUEST.search(f"{source.get('label')} {task['try']}") is not None
    answer = Answer(label, value, tolerance, source.get("percent", asks_for_percent), mistakes, [])
    with prefix_errors("worked"):
        return replace(answer, worked_steps=_build_worked_steps(task, answer, before, after))


def describe_answer(answer: Answer) -> str:
    number = typeset_number(answer.format_value())
    return translate("The number is {number}.", {"number": number})


def _resolve_tolerance(source: AnswerSource, value: float, renderer: TemplateRenderer) -> float:
    if "within" in source:
        tolerance = renderer.resolve_number(source["within"])
        if tolerance < 0:
            raise LessonError("“within” cannot be negative.")
        return tolerance
    if isinstance(renderer.resolve_value(source["value"]), int):
        return 0
    # Accept two significant digits, and also the value as it is displayed.
    half_digit = float(f"5e{compute_magnitude(value if abs(value) > 1e-9 else 0.1) - 2}")
    return max(half_digit, renderer.compute_rounding_error(source["value"]))


def _build_mistakes(
    source: AnswerSource, answer: float, tolerance: float, renderer: TemplateRenderer
) -> list[Mistake]:
    """Omit a mistake that, for this table, has no value or text, or gives the right answer."""
    mistakes: list[Mistake] = []
    for mistake in source.get("mistakes", []):
        sentence = renderer.render_sentence(mistake["then"])
        if renderer.resolve_value(mistake["value"]) is None or not sentence["template"]:
            continue
        value = renderer.resolve_number(mistake["value"])
        if not is_within(value, answer, tolerance):
            mistakes.append({"value": value, "then": sentence})
    return mistakes


def _build_worked_steps(
    task: TaskSource, answer: Answer, before: TemplateRenderer, after: TemplateRenderer
) -> list[Sentence]:
    """Return one sentence for each line of `worked`, or else the hint and the answer."""
    worked = after.render_sentence(task.get("worked", []))
    if lines := [line.strip() for line in worked["template"].split("\n") if line.strip()]:
        return [{**worked, "template": line} for line in lines]
    hints = [before.render_sentence(task["hint"])] if "hint" in task else []
    return [*hints, build_literal_sentence(describe_answer(answer))]
