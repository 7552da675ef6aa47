"""Reads type hints at run time. `typing.get_args` does not look inside a `type` statement's alias."""

import functools
import operator
from typing import Any, Literal, TypeAliasType, Union, get_args, get_origin


def resolve_alias(hint: Any) -> Any:
    """Return `hint` with its outermost aliases expanded, and unions and literals flattened."""
    origin, arguments = get_origin(hint), get_args(hint)
    if isinstance(hint, TypeAliasType):
        return resolve_alias(hint.__value__)
    if isinstance(origin, TypeAliasType):
        substitutions = dict(zip(origin.__type_params__, arguments))
        value = origin.__value__
        if value in origin.__type_params__:
            return resolve_alias(substitutions.get(value, Any))
        parameters = getattr(value, "__parameters__", ())
        bound = tuple(substitutions.get(parameter, Any) for parameter in parameters)
        return resolve_alias(value[bound] if bound else value)
    if origin is Union:
        return functools.reduce(operator.or_, map(resolve_alias, arguments))
    if origin is Literal:
        return Literal[tuple(map(resolve_alias, arguments))]
    return hint
