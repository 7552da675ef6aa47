"""Caches a lab's intermediate results between scenes."""

from collections.abc import Callable
from typing import Any

from regression_lab.widgets.types import AnyState


def memoize[Result](
    state: AnyState, name: str, inputs: list[Any], compute: Callable[[], Result]
) -> Result:
    """Return `compute()`, cached under `name` and `inputs`. A cached mark is not redrawn."""
    entries: list[tuple[list[Any], Result]] = state["memo"].get(name, [])
    for cached_inputs, result in entries:
        if cached_inputs == inputs:
            return result
    result = compute()
    state["memo"][name] = [(inputs, result), *(entries if state.get("memoize_all", False) else [])]
    return result
