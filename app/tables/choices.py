"""Constructors for the user's reader choices and for diagnostics."""

from typing import Any, cast

from regression_lab.app.tables.types import ChoiceAnswer, Choices, ColumnChoice, Diagnostic

COLUMN_OPTIONS = ["type", "missing", "not-missing", "base", "units"]
COLUMN_KINDS = ["number", "category", "date", "text"]
UNIT_POLICIES = ["percent", "ignore", "omit"]  # for numbers that lack their column's unit


def build_default_choices() -> Choices:
    return {
        "encoding": "",
        "separator": "",
        "sideways": None,
        "header": None,
        "row_names": None,
        "decimal": "auto",
        "dates": "auto",
        "keep_totals": False,
        "used": [],
        "omitted": [],
        "columns": [],
        "trusted": False,
    }


def build_answer(choice: str, value: object) -> ChoiceAnswer:
    return {"choice": choice, "value": value}


def build_column_answer(position: int, option: str, values: list[str]) -> ChoiceAnswer:
    entries = [{"position": position, "option": option, "value": value} for value in values]
    return build_answer("columns", entries)


def build_diagnostic(
    code: str,
    lines: list[int] | None = None,
    facts: dict[str, str] | None = None,
    answers: list[ChoiceAnswer] | None = None,
) -> Diagnostic:
    return {"code": code, "lines": lines or [], "facts": facts or {}, "answers": answers or []}


def build_row_diagnostic(code: str, lines: list[int]) -> Diagnostic:
    """Build a diagnostic that is resolved by including or omitting `lines`."""
    answers = [build_answer("omitted", lines), build_answer("used", lines)]
    return build_diagnostic(code, lines, {}, answers)


def build_line_set(lines: list[int]) -> dict[int, bool]:
    return {line: True for line in lines}


def format_choice_key(entry: ColumnChoice) -> str:
    """Return a key that two column choices share if the later one overrides the earlier."""
    subject = ":" + entry["value"] if entry["option"].endswith("missing") else entry["option"]
    return str(entry["position"]) + subject


def apply_answer(choices: Choices, answer: ChoiceAnswer) -> Choices:
    changed: Any = choices.copy()
    name, value = answer["choice"], answer["value"]
    if name == "used" or name == "omitted":
        line_set = build_line_set(value)
        for key in ["used", "omitted"]:
            changed[key] = [line for line in changed[key] if line not in line_set]
        value = changed[name] + value
    elif name == "columns":
        keys = [format_choice_key(entry) for entry in value]
        value = [old for old in choices["columns"] if format_choice_key(old) not in keys] + value
    elif name == "header":  # the rows above it are now titles
        changed["used"] = [line for line in choices["used"] if line > value]
    elif name == "sideways" or name == "separator":  # line numbers now identify different rows
        changed.update({"header": None, "row_names": None})
        changed.update({"used": [], "omitted": [], "columns": []})
    changed[name] = value
    return cast(Choices, changed)
