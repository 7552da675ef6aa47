"""Read-only parameters computed from a lab's settings, which Panel can bind to."""

from typing import Any

import param


class ComputedParameter(param.Dynamic[Any]):
    """The result of the owner's `_compute_<name>` method, evaluated only if read or watched.

    param does not evaluate a `Dynamic` when it lists values, so an export never computes one.
    """

    def __init__(self, doc: str) -> None:
        # A negative precedence keeps it out of widgets and of the browser's model.
        super().__init__(doc=doc, precedence=-1, instantiate=True, constant=True)

    def __get__(self, obj: Any, objtype: Any = None) -> Any:
        return None if obj is None else getattr(obj, f"_compute_{self.name}")()


def notify_computed_changes(owner: param.Parameterized, names: list[str]) -> None:
    """Notify the watchers of each parameter in `names` whose value has changed."""
    changed_values = {}
    for name in names:
        previous_value = owner.param.get_value_generator(name)
        value = getattr(owner, name) if owner.param.watchers.get(name, {}).get("value") else None
        is_equal = getattr(value, "equals", None)  # of a DataFrame
        if not (is_equal(previous_value) if is_equal else value is previous_value):
            changed_values[name] = value
    if changed_values:
        with (
            param.parameterized.batch_call_watchers(owner),
            param.parameterized.edit_constant(owner),
        ):
            owner.param.update(changed_values)
