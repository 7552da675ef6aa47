"""Builds a task from its source, and checks that it is solvable."""

import json
from dataclasses import dataclass, replace
from typing import Any

from regression_lab.app.errors import describe_unknown_name
from regression_lab.app.lessons.answers import build_answer, describe_answer, get_answer_source
from regression_lab.app.lessons.authorship import Authorship
from regression_lab.app.lessons.errors import LessonError, prefix_errors
from regression_lab.app.lessons.lab_protocol import LabProtocol
from regression_lab.app.lessons.screens import ScreenBuilder
from regression_lab.app.lessons.templates import PLACEHOLDER, TemplateRenderer, is_number
from regression_lab.app.lessons.types import PredictSource, TaskSource, Value
from regression_lab.widgets.i18n import join_sentences, translate
from regression_lab.widgets.lesson.conditions import matches_conditions
from regression_lab.widgets.lesson.records import (
    Answer,
    Predict,
    Task,
    Writing,
    build_literal_sentence,
)
from regression_lab.widgets.lesson.types import LabSnapshot, Sentence
from regression_lab.widgets.number_format import format_significant
from regression_lab.widgets.setting_values import clamp_value, is_numeric, matches_schema_type
from regression_lab.widgets.types import AnySettings, SettingSchema

DEFAULT_WRITING_LIMIT, MAX_WRITING_LIMIT = 500, 2000  # characters
ACTIVITIES = ("until", "answer", "write")


@dataclass(frozen=True)
class TaskBuilder:
    lab: LabProtocol
    screen_builder: ScreenBuilder
    authorship: Authorship
    renderer: TemplateRenderer

    def build_task(self, source: TaskSource) -> Task | None:
        """Return the task, or None if the lab's table rules it out."""
        _check_activity_keys(source)
        self.screen_builder.check_names(source)
        lab, schemas = self.lab, self.lab.get_schemas()
        is_bundled = self.authorship.is_bundled(source)
        with prefix_errors("start"):
            start = resolve_settings(
                source.get("start", {}), schemas, self.renderer, clamp=is_bundled
            )
        start_snapshot = lab.get_snapshot(start)
        with prefix_errors("solution" if "solution" in source else "until"):
            solution_source = _get_solution(source, schemas)
            solution = resolve_settings(
                solution_source,
                schemas,
                self.renderer.with_snapshot(start_snapshot),
                clamp=is_bundled,
            )
        solution_snapshot = lab.get_snapshot(start | solution, source.get("presses", []))
        renderer = replace(
            self.renderer.with_translation(self.authorship.has_bundled_text(source)),
            cases={**self.renderer.cases, "start": start_snapshot, "solution": solution_snapshot},
        )
        before = renderer.with_snapshot(start_snapshot)
        after = renderer.with_snapshot(solution_snapshot)
        with prefix_errors("only_if"):
            if not after.evaluate_conditions(source.get("only_if", {})):
                return None
        task = self._assemble_task(source, start, solution, before=before, after=after)
        if error := _find_goal_error(source, task, before, after):
            if is_bundled and lab.has_custom_table():
                return None
            advice = (
                " Change it to suit your table, or delete it." if lab.has_custom_table() else ""
            )
            raise LessonError(error + advice)
        if not is_bundled and task.until:
            self.screen_builder.check_controls_visible(
                task.screen, _list_used_controls(source, solution, start_snapshot)
            )
        return task

    def _assemble_task(
        self,
        source: TaskSource,
        start: AnySettings,
        solution: AnySettings,
        *,
        before: TemplateRenderer,
        after: TemplateRenderer,
    ) -> Task:
        key, answer, near_miss_renderer = self.authorship.compute_progress_key(source), None, after
        facts = [*source.get("until", {})]
        if "answer" in source:
            answer = build_answer(source, before, after)
            facts += PLACEHOLDER.findall(str(get_answer_source(source)["value"]))
            near_miss_renderer = after.with_snapshot(
                {**after.snapshot, "values": {**after.snapshot["values"], "typed": answer.value}}
            )
        with prefix_errors("predict"):
            is_bundled_question = key == source["name"]
            predict_source = source.get("predict")
            predict = (
                _build_prediction(predict_source, before, after, is_bundled_question)
                if predict_source
                else None
            )
        with prefix_errors("until"):
            until = after.build_live_conditions(source["until"]) if "until" in source else None
        controls = _list_used_controls(source, solution, before.snapshot)
        with prefix_errors("introduction"):
            introduction = before.render_sentence(source.get("introduction", []))
        return Task(
            name=source["name"],
            key=key,
            title=before.render_text(source.get("title", [])).strip() or _get_default_title(source),
            start=start,
            screen=self.screen_builder.build_screen(source, start, controls, facts),
            is_live=self.authorship.is_live(source),
            introduction=introduction if introduction["template"] else None,
            predict=predict,
            goal=before.render_sentence(source["try"]) if "try" in source else None,
            until=until,
            answer=answer,
            writing=_build_writing(source, before),
            nearly=near_miss_renderer.build_near_misses(source.get("nearly", [])),
            solution=solution,
            presses=source.get("presses", []),
            hint=before.render_sentence(source["hint"])
            if "hint" in source
            else self._build_default_hint(controls),
            why=after.render_sentence(source["why"], live="until" in source)
            if "why" in source
            else build_literal_sentence(_get_default_explanation(source, answer)),
        )

    def _build_default_hint(self, controls: list[str]) -> Sentence | None:
        labels = [
            schema["label"]
            for name, schema in self.lab.get_schemas().items()
            if name in controls and self.screen_builder.parts.find_container(f"control.{name}")
        ]
        hints = [translate("Use the control “{name}”.", {"name": label}) for label in labels]
        return build_literal_sentence(join_sentences(*hints)) if hints else None


def _check_activity_keys(source: TaskSource) -> None:
    activities = [key for key in ACTIVITIES if key in source]
    if len(activities) > 1:
        raise LessonError(
            f"A task cannot have both “{activities[0]}” and “{activities[1]}”. Make two tasks."
        )
    if not activities and "predict" not in source:
        raise LessonError("It asks nothing. Give it “predict”, “until”, “answer” or “write”.")
    for key, required_key in (("worked", "answer"), ("live", "predict")):
        if key in source and required_key not in source:
            raise LessonError(f"“{key}” has no use unless the task has “{required_key}”.")
    is_graded = "until" in source or "answer" in source
    if is_graded and "try" not in source:
        raise LessonError("“try” is missing. It tells the student what to do.")
    for key, has_use in (("try", activities), ("hint", activities), ("nearly", is_graded)):
        if key in source and not has_use:
            required_keys = (
                "“until” or “answer”" if key == "nearly" else "“until”, “answer” or “write”"
            )
            raise LessonError(f"“{key}” is never shown unless the task has {required_keys}.")


def _get_solution(source: TaskSource, schemas: dict[str, SettingSchema]) -> dict[str, Value]:
    """Return the explicit solution, or else the setting values that `until` requires."""
    if "solution" in source or "presses" in source:
        return source.get("solution", {})
    conditions = source.get("until", {}).items()
    return {
        name: value for name, value in conditions if name in schemas and not isinstance(value, dict)
    }


def _list_used_controls(
    source: TaskSource, solution: AnySettings, start_snapshot: LabSnapshot
) -> list[str]:
    changed = [name for name, value in solution.items() if value != start_snapshot["values"][name]]
    return [*changed, *source.get("presses", [])]


def resolve_settings(
    source: dict[str, Value],
    schemas: dict[str, SettingSchema],
    renderer: TemplateRenderer,
    *,
    clamp: bool,
) -> AnySettings:
    """Validate `source`. Bundled tasks set `clamp`, because a custom table changes the ranges."""
    settings = {}
    for name, source_value in source.items():
        if name not in schemas:
            raise LessonError(describe_unknown_name("setting", name, schemas))
        schema, value = schemas[name], renderer.resolve_value(source_value)
        is_valid_type = matches_schema_type(schema, value)
        for chosen in (
            {"choice": [value], "subset": value}.get(schema["kind"], []) if is_valid_type else []
        ):
            if chosen not in schema["options"]:
                raise LessonError(
                    describe_unknown_name(f"{name} called", str(chosen), schema["options"])
                )
        if not is_valid_type or (
            is_numeric(schema) and not clamp and clamp_value(schema, value) != value
        ):
            raise LessonError(
                f"The setting “{name}” cannot be {format_toml_value(value)}. "
                f"It takes {describe_range(schema)}."
            )
        settings[name] = clamp_value(schema, value)
    return settings


def format_toml_value(value: Any) -> str:
    if value is None:
        return "none"
    return (
        format_significant(value, 6) if is_number(value) else json.dumps(value, ensure_ascii=False)
    )


def describe_range(schema: SettingSchema) -> str:
    if is_numeric(schema):
        kind = "a whole number" if schema["kind"] == "integer" else "a number"
        bounds = (
            f" from {format_toml_value(schema['lowest'])} to {format_toml_value(schema['highest'])}"
        )
        return kind + (bounds if schema["highest"] < 1e99 else "")
    options = ", ".join(map(format_toml_value, schema["options"]))
    return {
        "boolean": "true or false",
        "choice": f"one of {options}",
        "subset": f"a list, in square brackets, of any of {options}",
    }.get(schema["kind"], "text in quotes")


def _build_prediction(
    source: PredictSource,
    before: TemplateRenderer,
    after: TemplateRenderer,
    is_bundled_question: bool,
) -> Predict:
    options = [before.render_text(option) for option in source["options"]]
    if len(options) < 2 or "" in map(str.strip, options):
        raise LessonError("Give it two or more options, and words in each.")
    for index, text in enumerate(options):
        if (first := options.index(text)) != index:
            pair = "” and “".join(source["options"][item] for item in (first, index))
            raise LessonError(f"The options “{pair}” both read “{text}”. Make them differ.")

    def find_option_index(text: str) -> int:
        if text not in options:
            raise LessonError(describe_unknown_name("option", text, options))
        return options.index(text)

    right = options[find_option_index(after.render_text(source["right"]))]
    previous_options = source.get("replaces", []) if is_bundled_question else []
    new_indices = [
        find_option_index(before.render_text(item)) if item else None for item in previous_options
    ]
    return Predict(before.render_sentence(source["question"]), options, right, new_indices or None)


def _build_writing(source: TaskSource, before: TemplateRenderer) -> Writing | None:
    if "write" not in source:
        return None
    writing_source = source["write"]
    writing_source = (
        writing_source if isinstance(writing_source, dict) else {"question": writing_source}
    )
    limit = writing_source.get("limit", DEFAULT_WRITING_LIMIT)
    with prefix_errors("write"):
        if limit not in range(1, MAX_WRITING_LIMIT + 1):
            raise LessonError(f"“limit” must be a whole number from 1 to {MAX_WRITING_LIMIT}.")
        return Writing(before.render_sentence(writing_source["question"]), int(limit))


def _get_default_title(source: TaskSource) -> str:
    if "until" in source:
        return translate("Reach the goal")
    if "answer" in source:
        return translate("Find the number")
    return translate("Write an answer") if "write" in source else translate("Make a prediction")


def _get_default_explanation(source: TaskSource, answer: Answer | None) -> str:
    if answer:
        return describe_answer(answer)
    if "write" in source:
        return translate("Compare your answer with another student’s.")
    return translate("That meets the goal.") if "until" in source else ""


def _find_goal_error(
    source: TaskSource, task: Task, before: TemplateRenderer, after: TemplateRenderer
) -> str:
    if "until" not in source:
        return ""

    def describe_values(renderer: TemplateRenderer) -> str:
        values_by_name = {name: renderer.resolve_reference(name) for name in source["until"]}
        return " and ".join(
            f"{name} is {format_toml_value(value)}" for name, value in values_by_name.items()
        )

    if task.until is None or not matches_conditions(task.until, after.snapshot["values"]):
        if not (task.solution or task.presses):
            return "“solution” is missing. Give it the settings of one way to meet “until”."
        return f"Its solution does not meet it: there, {describe_values(after)}."
    if matches_conditions(task.until, before.snapshot["values"]):
        return (
            f"It starts solved: at its start, {describe_values(before) or 'nothing is asked for'}."
        )
    return ""
