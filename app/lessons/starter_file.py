"""Generates a starter lesson file: the bundled lesson, with a reference in comments."""

import re
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from regression_lab.app.lessons.lab_protocol import LabProtocol
from regression_lab.app.lessons.reading import load_glossary, read_bundled_lesson_text, read_lesson
from regression_lab.app.lessons.screens import ScreenBuilder
from regression_lab.app.lessons.tasks import (
    DEFAULT_WRITING_LIMIT,
    describe_range,
    format_toml_value,
)
from regression_lab.app.lessons.templates import is_number
from regression_lab.widgets.number_format import format_significant
from regression_lab.widgets.setting_values import is_numeric

LINE_WIDTH = 96
MAX_EXAMPLE_LENGTH = 60

GUIDE = """\
The lesson of the lab “{key}”. Save it as {key}.toml, change it in a text editor, and look:

    regression-lab --labs {key} --lesson {key}.toml

Lines that start with # are comments. Put straight quotes (") round text.
Only the line lab = "{key}" and one task are needed: delete what you do not want.

TASKS
Each starts with [[tasks]], and is one of these four kinds. Any of the last three can have a
prediction too.

  A prediction
    predict = {{ question = "…", options = ["Yes", "No"], right = "Yes" }}
  A state to reach
    try = "What to do."
    until = {{ FACT = {{ below = 0 }} }}    or above, at_least, at_most; or FACT = VALUE
    solution = {{ SETTING = VALUE }}      one way to get there
  A number
    try = "What to work out."
    answer = "{{FACT}}"                   or {{ value = "{{FACT}}", within = 0.01, label = "…" }}
    That table can list likely errors: mistakes = [{{ value = 0.75, then = "…" }}]
  A written answer, of at most {limit} characters
    write = "The question."             or {{ question = "…", limit = 200 }}

A task can also have:
    title = "…"
    introduction = "…"                  above the first question
    name = "…"                          for its link, #{key}?task=NAME
    start = {{ SETTING = VALUE }}         the settings that it opens with
    show = ["PART", "PART"]             what is on screen
    then_show = ["PART"]                more, after the prediction
    live = true                         controls work before the prediction
    hide = ["PLOT/LAYER"]
    hint = "…"
    worked = "Step one.\\nStep two."     for a number: offered after two misses
    why = "…"                           shown when the task is done

In text, {{FACT}} or {{SETTING}} gives its value, {{FACT:.2f}} gives two decimals, and [TERM] shows
a meaning when tapped. To write a brace or a square bracket, double it: {{{{ }}}} [[ ]].
In “until”, put quotes round a fact that has a dot in its name.
"""


def generate_starter_file(lab: LabProtocol) -> str:
    text = read_bundled_lesson_text(lab.key)
    source = read_lesson(text)
    screen_builder = ScreenBuilder(lab, source)
    sections = {
        "SETTINGS, with their opening values": _describe_settings(lab),
        "FACTS, with example values": _describe_facts(lab, fixed=False),
        "MORE FACTS, which no setting changes": _describe_facts(lab, fixed=True),
        "PARTS": _describe_parts(screen_builder),
        "TERMS (add your own under [terms])": [
            _format_list("", load_glossary() | source.get("terms", {}))
        ],
    }
    lines = GUIDE.format(key=lab.key, limit=DEFAULT_WRITING_LIMIT).splitlines()
    for title, section in sections.items():
        entries = [*section]
        lines += ["", title] if entries else []
        for entry in entries:
            lines += textwrap.wrap(
                entry,
                LINE_WIDTH,
                initial_indent="  ",
                subsequent_indent=" " * 6,
                break_on_hyphens=False,
            )
    return "".join(f"# {line}".rstrip() + "\n" for line in lines) + "\n" + text.rstrip()


def _describe_settings(lab: LabProtocol) -> Iterator[str]:
    for name, schema in lab.get_schemas().items():
        if schema["in_address"]:
            entry = f"{name} = {format_toml_value(schema['initial'])}: {describe_range(schema)}"
            low, high = schema["slider"]["low"], schema["slider"]["high"]
            if is_numeric(schema) and (low, high) != (schema["lowest"], schema["highest"]):
                entry += (
                    f"; its slider goes from {format_toml_value(low)} to {format_toml_value(high)}"
                )
            yield entry


def _describe_facts(lab: LabProtocol, *, fixed: bool) -> Iterator[str]:
    initial_snapshot = lab.get_snapshot({})
    schemas = lab.get_schemas()
    selected_facts = {
        name: value
        for name, value in initial_snapshot["values"].items()
        if name not in schemas and (name in lab.fixed_facts) == fixed
    }
    examples = dict(_iter_leaves(selected_facts))
    # Take examples of the facts that are initially None from other sample states.
    for state in lab.iter_sample_states():
        missing_names = {name for name, value in examples.items() if value is None}
        if not missing_names:
            break
        for name, value in _iter_leaves(lab.get_snapshot(state["settings"])["values"]):
            if (root_name := name.partition(".")[0]) in missing_names and value is not None:
                examples.pop(root_name, None)
                examples[name] = value
    for name, value in examples.items():
        note = " (not for text)" if isinstance(value, bool | list) else ""
        yield f"{name} = {_format_example(value)}{' (in this state)' if value is None else note}"
    for name, printed in initial_snapshot["printed"].items():
        if name not in initial_snapshot["values"] and not fixed:
            yield f"{name} = {_format_example(printed)} (not for “until”)"


def _iter_leaves(values: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, Any]]:
    """Yield the (path, value) pairs that a lesson can use. Lists count only if they hold strings."""
    for name, value in values.items():
        if isinstance(value, Mapping):
            yield from _iter_leaves(value, f"{path}{name}.")
        elif isinstance(value, int | float | str | None) or (
            isinstance(value, list) and value and all(isinstance(item, str) for item in value)
        ):
            yield f"{path}{name}", value


def _format_example(value: Any) -> str:
    text = format_significant(value, 4) if is_number(value) else format_toml_value(value)
    return text if len(text) <= MAX_EXAMPLE_LENGTH else text[:MAX_EXAMPLE_LENGTH] + "…"


def _describe_parts(screen_builder: ScreenBuilder) -> Iterator[str]:
    while screen_builder.scan_next_scene():
        pass
    names = sorted({name for names in screen_builder.parts.unit_names for name in names})
    for kind, title in (
        ("figure", "Figures"),
        ("control", "Controls"),
        ("slot", "Numbers and text"),
    ):
        of_kind = [name for name in names if re.fullmatch(rf"{kind}\..+", name)]
        yield _format_list(f"{title}: ", map(screen_builder.parts.get_short_name, of_kind))
    yield _format_list("Layers and handles, for “hide”: ", sorted(screen_builder.marks))
    if screen_builder.buttons:
        yield _format_list(
            "Buttons, for “presses” beside a solution: ", sorted(screen_builder.buttons)
        )
    yield (
        "A task with no “show” has the controls and numbers that it names, and the parts of "
        f"our task with the same controls, or else: {', '.join(screen_builder.get_default_parts())}"
    )


def _format_list(prefix: str, names: Iterable[str]) -> str:
    return prefix + ", ".join(names)
