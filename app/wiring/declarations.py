"""Checks what a lab declares: its program, and the `types.py` that mypy trusts."""

import sys
from collections.abc import Collection, Iterator
from typing import get_type_hints

from regression_lab.app.errors import describe_unknown_name
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.type_hints import resolve_alias


def find_program_errors(lab: Lab) -> list[str]:
    return [
        f"The browser cannot find the program’s {role}, {name}. "
        "Define it with def, at the top level of a compiled module."
        for role, (module, name) in lab.program.build_plan().items()
        if getattr(sys.modules[module], name, None) is not getattr(lab.program, role)
    ]


def find_type_errors(lab: Lab) -> list[str]:
    types = lab.import_submodule("types")
    return [
        *_iter_differences(
            "setting", get_type_hints(resolve_alias(types.Settings)), lab.settings()
        ),
        *_iter_differences(
            "dataset", get_type_hints(resolve_alias(types.Data)), lab.get_datasets()
        ),
        *(
            f"“{name}” is both a setting and a fact. A lesson could not tell which it means."
            for name in get_type_hints(resolve_alias(types.Facts))
            if name in lab.settings()
        ),
    ]


def _iter_differences(kind: str, typed: Collection[str], actual: Collection[str]) -> Iterator[str]:
    for name in typed:
        if name not in actual:
            yield f"types.py names what lab.py lacks. {describe_unknown_name(kind, name, actual)}"
    for name in actual:
        if name not in typed:
            yield f"lab.py names what types.py lacks. {describe_unknown_name(kind, name, typed)}"
