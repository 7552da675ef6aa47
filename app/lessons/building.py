"""Builds a `Lesson` from its source and its lab."""

from dataclasses import replace

from regression_lab.app.lessons.authorship import Authorship
from regression_lab.app.lessons.errors import LessonError, prefix_errors
from regression_lab.app.lessons.lab_protocol import LabProtocol
from regression_lab.app.lessons.reading import format_task_location, load_glossary
from regression_lab.app.lessons.screens import ScreenBuilder
from regression_lab.app.lessons.tasks import TaskBuilder, resolve_settings
from regression_lab.app.lessons.templates import TemplateRenderer
from regression_lab.app.lessons.types import ExerciseSource, LessonSource, Text
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.lesson.records import Exercise, Lesson, Task, to_plain_text
from regression_lab.widgets.lesson.types import LabSnapshot, Sentence


def build_lesson(
    bundled: LessonSource, lab: LabProtocol, custom: LessonSource | None = None
) -> Lesson:
    """Build the `custom` lesson if there is one, else the `bundled` lesson."""
    source = custom or bundled
    if source["lab"] != lab.key:
        raise LessonError(f"This lesson says that it is for the lab “{source['lab']}”.")
    source = {**source, "cases": bundled.get("cases", {}) | source.get("cases", {})}
    renderer = _create_renderer(source, bundled, lab)
    builder = TaskBuilder(lab, ScreenBuilder(lab, bundled), Authorship(source, bundled), renderer)
    tasks, omitted_tasks = _build_tasks(source, builder)
    if custom and not tasks:
        raise LessonError(
            "No task suits your table."
            if omitted_tasks
            else "It has no task. Start each with [[tasks]]."
        )

    def render_field(location: str, text: Text | None, original: Text) -> Sentence:
        with prefix_errors(location):
            text = original if text is None else text
            return renderer.with_translation(text == original).render_sentence(text)

    notes = []
    for number, note in enumerate(source.get("notes", []), start=1):
        with prefix_errors(f"note {number}"):
            note_renderer = renderer.with_translation(note in bundled.get("notes", []))
            notes.append(
                (
                    note_renderer.render_text(note["lead"]),
                    note_renderer.render_sentence(note["text"]),
                )
            )
    exercise = None
    if exercise_source := source.get("exercise"):
        with prefix_errors("exercise"):
            is_bundled = (
                "exercise" in bundled and exercise_source["prompt"] == bundled["exercise"]["prompt"]
            )
            exercise = _build_exercise(exercise_source, renderer.with_translation(is_bundled))
    return Lesson(
        render_field("instruction", source.get("instruction"), bundled.get("instruction", [])),
        notes,
        tasks,
        to_plain_text(render_field("credit", source.get("credit"), bundled.get("credit", []))),
        exercise,
        omitted_tasks,
        renderer.meanings,
    )


def _create_renderer(
    source: LessonSource, bundled: LessonSource, lab: LabProtocol
) -> TemplateRenderer:
    bundled_terms = load_glossary() | bundled.get("terms", {})
    custom_terms = source.get("terms", {}).items() - bundled_terms.items()
    terms = {name: translate(meaning) for name, meaning in bundled_terms.items()} | dict(
        custom_terms
    )
    cases: dict[str, LabSnapshot] = {}
    renderer = TemplateRenderer(lab.get_snapshot({}), cases, lab.fixed_facts, terms)
    for name, case_settings in source["cases"].items():
        with prefix_errors(f"case “{name}”"):
            is_bundled = case_settings == bundled.get("cases", {}).get(name)
            cases[name] = lab.get_snapshot(
                resolve_settings(case_settings, lab.get_schemas(), renderer, clamp=is_bundled)
            )
    return renderer


def _build_tasks(source: LessonSource, builder: TaskBuilder) -> tuple[list[Task], list[str]]:
    """Return the tasks in use, and the locations of those that the lab's table rules out."""
    built_tasks, omitted_tasks = [], []
    for number, task_source in enumerate(source.get("tasks", []), start=1):
        with prefix_errors(format_task_location(task_source, number)):
            task = builder.build_task(builder.authorship.upgrade_task(task_source))
        if task:
            built_tasks.append((task, task_source.get("spare", False)))
        elif not task_source.get("spare"):
            omitted_tasks.append(format_task_location(task_source, number))
    unused = [task for task, is_spare in built_tasks if is_spare][len(omitted_tasks) :]
    tasks: dict[str, Task] = {}
    for task in (task for task, _ in built_tasks if task not in unused):
        key = task.key
        while key in tasks:  # two tasks have the same question
            key += "~"
        tasks[key] = replace(task, key=key)
    return list(tasks.values()), omitted_tasks


def _build_exercise(source: ExerciseSource, renderer: TemplateRenderer) -> Exercise:
    code = (source.get("starter", ""), source.get("solution", ""), source.get("check", ""))
    return Exercise(renderer.render_text(source["prompt"]), *(part.strip("\n") for part in code))
