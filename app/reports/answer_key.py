"""The answer key for an edition's tasks."""

from collections.abc import Iterator
from urllib.parse import quote, urlencode

from regression_lab.app.editions.edition import Edition
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.locale.language import use_language
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.lesson.records import Task, to_plain_text
from regression_lab.widgets.number_format import format_significant
from regression_lab.widgets.setting_values import format_setting


def format_answer_key(edition: Edition) -> list[str]:
    with use_language(edition.language):
        return list(_iter_lines(edition))


def _iter_lines(edition: Edition) -> Iterator[str]:
    yield f"{edition.title}: answer key"
    for lab in edition.labs:
        yield f"\n{lab.key}: {translate(lab.question)}"
        for number, task in enumerate(lab.get_lesson().tasks, start=1):
            yield f"\n  {number}. {task.title}"
            for label, text in _iter_task_lines(lab, task):
                if text:
                    yield f"     {label + ':':9}" + text.strip().replace("\n", "\n" + " " * 14)


def _iter_task_lines(lab: Lab, task: Task) -> Iterator[tuple[str, str]]:
    if task.introduction:
        yield "Given", to_plain_text(task.introduction)
    if task.predict:
        yield "Predict", f"{to_plain_text(task.predict.question)} → {task.predict.right}"
    if task.goal:
        yield "Try", to_plain_text(task.goal)
    if task.writing:
        yield (
            "Write",
            f"{to_plain_text(task.writing.question)} (at most {task.writing.limit} characters)",
        )
    if task.answer:
        within = f" (within {format_significant(task.answer.tolerance, 3)})"
        yield "Answer", task.answer.format_value() + (within if task.answer.tolerance else "")
        yield "Worked", "\n".join(map(to_plain_text, task.answer.worked_steps))
        for mistake in task.answer.mistakes:
            yield (
                "Mistake",
                f"{format_significant(mistake['value'], 4)} → {to_plain_text(mistake['then'])}",
            )
    elif task.solution or task.presses:
        yield "Answer" if task.until else "See", _format_solution(lab, task)
    yield "Why", to_plain_text(task.why)


def _format_solution(lab: Lab, task: Task) -> str:
    schemas = lab.get_schemas()
    texts = {name: format_setting(schemas[name], value) for name, value in task.solution.items()}
    query = urlencode({"task": task.name, **texts}, safe=",", quote_via=quote)
    return ", then ".join([f"#{lab.key}?{query}", *task.presses])
