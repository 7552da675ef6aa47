"""Checks that a lab's modules agree on names. A misspelt name would otherwise fail silently."""

from collections.abc import Iterator, Sequence
from traceback import walk_tb
from typing import Any

from regression_lab.app.errors import UserError, describe_unknown_name
from regression_lab.app.labs.common.cache import get_cached_for_lab
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.wiring.declarations import find_program_errors, find_type_errors
from regression_lab.app.wiring.placeholders import find_placeholder_errors
from regression_lab.app.wiring.view_names import find_view_errors


def check_wiring(labs: Sequence[Lab]) -> None:
    errors = [f"{lab.key}: {error}" for lab in labs for error in _find_lab_errors(lab)]
    errors += _iter_dataset_errors(labs)
    if errors:
        raise UserError("\n".join(["These labs cannot be built.", *dict.fromkeys(errors)]))


def _find_lab_errors(lab: Lab) -> list[str]:
    """Check `lab` with its bundled data: names do not depend on a custom table, which may be large."""
    lab = type(lab)() if lab.has_custom_table() else lab

    def run_checks() -> list[str]:
        """Stop at the first failing check, because each requires the previous ones to pass."""
        return (
            find_program_errors(lab)
            or find_placeholder_errors(lab)
            or find_type_errors(lab)
            or _run_view_check(lab)
        )

    return get_cached_for_lab(lab, "wiring", run_checks)


def _run_view_check(lab: Lab) -> list[str]:
    try:
        return find_view_errors(lab)
    except KeyError as error:
        frame, line = list(walk_tb(error.__traceback__))[-1]
        values = [*lab.get_state().values(), *frame.f_locals.values()]
        keys = [key for value in values if isinstance(value, dict) for key in value]
        location = f"{frame.f_globals['__name__']}, line {line}"
        return [f"{location}: {describe_unknown_name('key', str(error.args[0]), map(str, keys))}"]


def _iter_dataset_errors(labs: Sequence[Lab]) -> Iterator[str]:
    first_by_name: dict[str, tuple[str, Any]] = {}
    for lab in labs:
        for name, content in lab.get_datasets().items():
            owner, first_content = first_by_name.setdefault(name, (lab.key, content))
            if first_content != content:
                yield f"{lab.key}: The lab {owner} has other data called “{name}”. Rename one."
