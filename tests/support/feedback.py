"""Reads the feedback and the worked solution of a task with a typed answer."""

from regression_lab.widgets.lesson.feedback import find_mistake
from regression_lab.widgets.lesson.records import to_plain_text


def list_worked_steps(task):
    return [to_plain_text(step) for step in task.answer.worked_steps]


def find_mistake_text(task, typed):
    """Return the text of the first mistake that matches `typed`, or ""."""
    mistake = find_mistake(task.answer.build_plan(), typed)
    return to_plain_text(mistake["then"]) if mistake else ""
