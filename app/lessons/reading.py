"""Parses and validates the text of a lesson file."""

import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib.resources import files
from types import UnionType
from typing import Any, cast, get_args, get_origin, get_type_hints, is_typeddict

from regression_lab.app.errors import describe_unknown_name
from regression_lab.app.lessons.errors import LessonError, prefix_errors
from regression_lab.app.lessons.types import LessonSource, TaskSource, Text
from regression_lab.app.type_hints import resolve_alias
from regression_lab.widgets.lesson.records import SUMMARY
from regression_lab.widgets.number_parsing import MAX_ABS_VALUE

TYPE_DESCRIPTIONS = {
    bool: "true or false",
    float: "a number",
    str: "text in quotes",
    list: "a list in [ ]",
    dict: "a table in { }",
}
MAX_ITEMS = 60  # in any list or table
MAX_TEXT_LENGTH = 5000
MAX_DOTS_PER_LINE = 200  # tomllib's time grows with the square of a dotted key's length
NAME = re.compile(r"[A-Za-z0-9_-]{1,60}")
CURLY_QUOTES = "“”„‘’«»"
# Common TOML errors: a pattern for the line, with each string masked as §, and the advice.
SYNTAX_ADVICE = {
    r"\{[^\"]*[<>≤≥]": "Write a bound as in until = { r2 = { below = 0 } }.",
    r"= *[−–]": "Type a plain minus sign (-).",
    r"\b(True|False|TRUE|FALSE)\b": "Write true and false in small letters.",
    r"= *-?(\d+,|\.)\d": "Write a number as in 0.5, with a point and a digit before it.",
    r"= *\{[\w.]+\}": 'A fact needs quotes round its braces, as in "{r2}".',
    r"§\w.*§": 'To write a quote inside a text, type \\" or use “curly” ones.',
    '"': 'A text must end on its line, or have three quotes (""") at each end.',
    r"^\s*\w+:": "Put = after a key, not a colon.",
}
# Advice for keys that belong one level deeper, or that are a common guess at a key's name.
MISPLACED_KEY_ADVICE = {
    **dict.fromkeys(
        ["question", "options", "right", "correct"],
        'A prediction is predict = { question = "…", options = ["…", "…"], right = "…" }.',
    ),
    "mistakes": 'Write answer = { value = 2, mistakes = [{ value = 4, then = "…" }] }.',
    "within": "Write answer = { value = 0.5, within = 0.1 }.",
}
EMPTY_TASK: TaskSource = {"name": ""}


@cache
def read_lesson(text: str) -> LessonSource:
    source = _parse_toml(text)
    tasks = source.get("tasks")
    for number, task in enumerate(tasks if isinstance(tasks, list) else [], start=1):
        with prefix_errors(format_task_location(task, number)):
            if isinstance(task, dict):
                task.setdefault("name", f"task-{number}")
            _check_type(task, TaskSource)
            _check_name(
                task["name"],
                [
                    SUMMARY,
                    *(earlier_task["name"] for earlier_task in source["tasks"][: number - 1]),
                ],
            )
    if isinstance(tasks, dict):
        raise LessonError("Start each task with [[tasks]], in double brackets.")
    if misplaced_keys := [key for key in source if key in _get_type_hints(TaskSource)]:
        advice = " The page’s title is --title." if misplaced_keys[0] == "title" else ""
        raise LessonError(
            f"“{misplaced_keys[0]}” belongs to a task. Put a line with [[tasks]] above it.{advice}"
        )
    _check_type(source, LessonSource)
    for name in source.get("cases", {}):
        with prefix_errors(f"case “{name}”"):
            _check_name(name, ["start", "solution"])
    return cast(LessonSource, source)


def read_bundled_lesson_text(key: str) -> str:
    return (files(f"regression_lab.app.labs.{key}") / "lesson.toml").read_text(encoding="utf-8")


def format_task_location(task: object, number: int) -> str:
    """Return how error messages refer to `task`, the lesson's `number`th."""
    keys = task if isinstance(task, Mapping) else {}
    name, title = keys.get("name"), keys.get("title")
    if isinstance(name, str) and name != f"task-{number}":
        return f"task “{name[:60]}”"
    return f"task {number}" + (f", “{title[:60]}”" if isinstance(title, str) else "")


def _check_name(name: str, used_names: list[str]) -> None:
    if not NAME.fullmatch(name):
        raise LessonError(
            "A name can have only the letters a to z, digits, - and _, and at most 60."
        )
    if name in used_names:
        raise LessonError(f"The name “{name}” is taken. Choose another.")


def _parse_toml(text: str) -> dict[str, Any]:
    lines = text.split("\n")
    try:
        if any(line.count(".") > MAX_DOTS_PER_LINE for line in lines):
            raise LessonError(f"A line has more than {MAX_DOTS_PER_LINE} full stops. Split it.")
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise LessonError(_describe_syntax_error(str(error), lines)) from None
    except RecursionError:
        raise LessonError("Its brackets are nested too deeply.") from None
    except ValueError:  # an integer exceeds Python's digit limit
        raise LessonError("It has a number that is too long.") from None


def _describe_syntax_error(error: str, lines: list[str]) -> str:
    cause, _, position = error.rpartition(" (at ")
    match = re.prefixmatch(r"line (\d+), column (\d+)", position)
    line_number = int(match[1]) if match else len("\n".join(lines).rstrip().split("\n"))
    line = lines[line_number - 1].rstrip()
    character = line[int(match[2]) - 1 :][:1] if match else ""
    masked_line = re.sub(r'"[^"]*"', "§", line).partition("#")[0]
    advice = f"This is not valid TOML. {cause}."
    if (character and character in CURLY_QUOTES) or (line.count('"') % 2 and set(line) & set("“”")):
        advice = 'It has curly quotes, as Word makes them. Put straight ones (") round text.'
    elif character == "\xa0":
        advice = "It has a non-breaking space, as Word makes them. Type a plain space there."
    elif "\\" in line:
        advice += " To write a backslash, double it."
    elif cause.startswith("Cannot overwrite"):
        advice = "This key is given twice. Start each new task with a line that has [[tasks]]."
    elif hints := [
        hint for pattern, hint in SYNTAX_ADVICE.items() if re.search(pattern, masked_line)
    ]:
        advice = f"This is not valid TOML. {hints[0]}"
    elif cause == "Invalid value":
        advice += ' Text needs straight quotes (") round it.'
    headers = re.findall(r"^\s*\[+\s*(\w+)(\.?)", "\n".join(lines[:line_number]), re.MULTILINE)
    in_task = headers and headers[-1][0] == "tasks"
    task = f"task {headers.count(('tasks', ''))}, " if in_task else ""
    return f"{task}line {line_number}: {advice}\n    {line.strip()[:200]}"


_get_type_hints = cache(get_type_hints)


@cache
def load_glossary() -> dict[str, str]:
    file = files("regression_lab.app.labs.common") / "glossary.toml"
    return tomllib.loads(file.read_text(encoding="utf-8"))


def iter_lesson_sentences(source: LessonSource) -> Iterator[str]:
    """Yield every translatable text in `source`."""
    texts: list[Text] = [source.get("instruction", []), source.get("credit", [])]
    texts += source.get("terms", {}).values()
    texts += [source["exercise"]["prompt"]] if "exercise" in source else []
    for note in source.get("notes", []):
        texts += [note["lead"], note["text"]]
    yield from _iter_alternatives(texts)
    for task in source.get("tasks", []):
        yield from iter_task_sentences(task)


def iter_task_sentences(task: TaskSource) -> Iterator[str]:
    texts: list[Text] = [task.get("title", []), task.get("introduction", [])]
    if predict := task.get("predict"):
        texts += [predict["question"], *predict["options"]]
    answer, write = task.get("answer"), task.get("write", [])
    texts += [task.get("try", []), answer.get("label", []) if isinstance(answer, dict) else []]
    if isinstance(answer, dict):
        texts += [mistake["then"] for mistake in answer.get("mistakes", [])]
    texts += [task.get("worked", [])]
    texts += [write["question"] if isinstance(write, dict) else write]
    return _iter_alternatives(
        [*texts, task.get("nearly", []), task.get("hint", []), task.get("why", [])]
    )


def _iter_alternatives(texts: Iterable[Text]) -> Iterator[str]:
    for text in texts:
        yield from (
            [text] if isinstance(text, str) else [alternative["then"] for alternative in text]
        )


def _get_runtime_type(annotation: Any) -> Any:
    return dict if is_typeddict(annotation) else get_origin(annotation) or annotation


def _check_type(value: Any, expected_type: Any) -> None:
    expected_type = resolve_alias(expected_type)
    annotations = (
        get_args(expected_type) if isinstance(expected_type, UnionType) else [expected_type]
    )
    by_runtime_type = {_get_runtime_type(annotation): annotation for annotation in annotations}
    annotation = by_runtime_type.get(float if type(value) is int else type(value))
    if annotation is None:
        descriptions = (TYPE_DESCRIPTIONS[runtime_type] for runtime_type in by_runtime_type)
        raise LessonError(f"This must be {' or '.join(descriptions)}.")
    _check_size(value)
    if isinstance(value, list):
        for number, item in enumerate(value, start=1):
            with prefix_errors(f"item {number}"):
                _check_type(item, get_args(annotation)[0])
    elif isinstance(value, dict):
        fields = _validate_keys(value, annotation)
        for key, item in value.items():
            with prefix_errors(key):
                _check_type(item, fields[key])


def _check_size(value: Any) -> None:
    if isinstance(value, int | float) and not abs(value) <= MAX_ABS_VALUE:
        raise LessonError("This must be a number from -1e100 to 1e100.")
    if isinstance(value, str) and len(value) > MAX_TEXT_LENGTH:
        raise LessonError(f"This has more than {MAX_TEXT_LENGTH:,} characters.")
    if isinstance(value, list | dict) and len(value) > MAX_ITEMS:
        raise LessonError(f"This has more than {MAX_ITEMS} items.")


def _validate_keys(table: dict[str, Any], annotation: Any) -> dict[str, Any]:
    if not is_typeddict(annotation):
        return dict.fromkeys(table, get_args(annotation)[1])
    fields = _get_type_hints(annotation)
    if unknown := [key for key in table if key not in fields]:
        key = unknown[0][:60]
        advice = MISPLACED_KEY_ADVICE.get(key)
        raise LessonError(
            f"There is no key “{key}” here. {advice}"
            if advice
            else describe_unknown_name("key", key, fields)
        )
    if missing := sorted(annotation.__required_keys__ - table.keys()):
        raise LessonError(f"“{missing[0]}” is missing.")
    return fields
