"""Errors that the command line reports without a traceback."""

from collections.abc import Iterable
from difflib import get_close_matches


class UserError(Exception):
    """An error that the user can fix. The message says how."""


def describe_unknown_name(kind: str, name: str, valid_names: Iterable[str]) -> str:
    nearest = get_close_matches(name, sorted(valid_names), n=1, cutoff=0)
    return f"There is no {kind} “{name}”." + "".join(f" The nearest is “{n}”." for n in nearest)
