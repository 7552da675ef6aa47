"""Formats a reading choice as the command-line option that selects it."""

from itertools import groupby

from regression_lab.app.tables.types import ChoiceAnswer

SEPARATORS = {"comma": ",", "semicolon": ";", "tab": "\t", "bar": "|", "space": " ", "spaces": "  "}


def _format_lines(lines: list[int]) -> str:
    groups = groupby(enumerate(lines), lambda pair: pair[1] - pair[0])
    runs = [[line for _, line in run] for _, run in groups]
    return ",".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in runs)


def split_column_option(text: str, names: list[str]) -> tuple[str | None, str]:
    """Split COLUMN=VALUE, either side of which may contain "=". Without "=", there is no column."""
    matches = [name for name in names if text.startswith(name + "=")]
    name = max(matches, key=len, default=text.split("=")[0])
    return (name, text[len(name) + 1 :]) if "=" in text else (None, text)


def format_option(answer: ChoiceAnswer, column_name: str) -> str:
    """Return the command-line option that applies `answer`."""
    name, value = answer["choice"], answer["value"]
    if name in ("used", "omitted"):
        return f"--{'use' if name == 'used' else 'omit'}-rows {_format_lines(value)}"
    if name == "columns":
        option, values = value[0]["option"], ",".join(entry["value"] for entry in value)
        if (option, values) == ("type", "category"):
            return f'--category "{column_name}"'
        return f'--{option} "{column_name}={values}"'
    if isinstance(value, bool):
        return f"--{'' if value else 'no-'}{name.replace('_', '-')}"
    if name == "separator":
        return f"--separator {next(key for key in SEPARATORS if SEPARATORS[key] == value)}"
    return f"--{name} {value or ('none' if name == 'header' else 'NAME')}"
