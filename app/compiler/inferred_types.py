"""Statically inferred types. A known type lets the compiler emit native JavaScript operators."""

import collections.abc
import types
import typing
from dataclasses import dataclass, replace
from functools import cache
from typing import Any

from regression_lab.app.type_hints import resolve_alias


@dataclass(frozen=True)
class InferredType:
    name: str
    item: InferredType | None = None  # list item, dict value or return type
    parts: tuple[InferredType, ...] = ()  # items of a fixed-length tuple, or dict key
    record: Any = None  # the TypedDict
    optional: bool = False


UNKNOWN = InferredType("unknown")
MAYBE_FLOAT = InferredType("maybe float")  # unknown, but likely to be or contain a float
NONE, BOOL = InferredType("None"), InferredType("bool")
STR, MODULE = InferredType("str"), InferredType("module")
COUNT = InferredType("count")  # an int that is not negative
INT, FLOAT = InferredType("int"), InferredType("float")
NUMBER = InferredType("number")  # int or float, which is what the annotation `float` means
LIST, TUPLE, DICT = InferredType("list"), InferredType("tuple"), InferredType("dict")
INTEGER_TYPES = ("count", "int")
NUMERIC_TYPES = (*INTEGER_TYPES, "float", "number")
ARRAY_TYPES = ("list", "tuple", "sequence")
SIMPLE_TYPES = {
    bool: BOOL,
    int: INT,
    float: NUMBER,
    str: STR,
    type(None): NONE,
    types.ModuleType: MODULE,
}


def contains_float(value_type: InferredType) -> bool:
    inner = [*value_type.parts, *([value_type.item] if value_type.item else [])]
    return value_type.name in ("float", "number", "maybe float") or any(map(contains_float, inner))


def widen_type(*value_types: InferredType) -> InferredType:
    """Return MAYBE_FLOAT or UNKNOWN, as for the items of an unannotated, mutable list."""
    return MAYBE_FLOAT if any(map(contains_float, value_types)) else UNKNOWN


def join_types(first: InferredType, *others: InferredType) -> InferredType:
    for other in others:
        first = _join_pair(first, other)
    return first


def _join_pair(left: InferredType, right: InferredType) -> InferredType:
    if left == right:
        return left
    if NONE in (left, right):
        return replace(right if left == NONE else left, optional=True)
    optional, names = left.optional or right.optional, {left.name, right.name}
    if replace(left, optional=optional) == replace(right, optional=optional):
        return replace(left, optional=optional)
    if names <= set(NUMERIC_TYPES):
        return InferredType("int" if names <= set(INTEGER_TYPES) else "number", optional=optional)
    if len(names) == 1 and left.name in (*ARRAY_TYPES, "dict"):
        return InferredType(left.name, widen_type(left, right), optional=optional)
    return widen_type(left, right)


def get_element_type(value_type: InferredType) -> InferredType:
    """Return the type of the items that iterating over `value_type` yields."""
    if value_type.name == "str":
        return STR
    if value_type.name == "dict":
        return value_type.parts[0] if value_type.parts else UNKNOWN
    if value_type.name in ARRAY_TYPES:
        return join_types(*value_type.parts) if value_type.parts else value_type.item or UNKNOWN
    return widen_type(value_type)


def get_member_type(value_type: InferredType, key: object) -> InferredType:
    """Return the type of `value[key]`. `key` is None unless it is a literal."""
    if value_type.record is not None:
        return _get_field_types(value_type.record).get(key, UNKNOWN)
    if value_type.name == "dict":
        return value_type.item or UNKNOWN
    if isinstance(key, int) and 0 <= key < len(value_type.parts):
        return value_type.parts[key]
    return get_element_type(value_type)


@cache
def _get_field_types(record: Any) -> dict[object, InferredType]:
    typed_dict = typing.get_origin(record) or record
    type_arguments = dict(zip(getattr(typed_dict, "__parameters__", ()), typing.get_args(record)))
    try:
        hints = typing.get_type_hints(typed_dict)
    except NameError:  # a name that only mypy sees
        return {}
    return {
        name: infer_from_annotation(type_arguments.get(hint, hint)) for name, hint in hints.items()
    }


def infer_from_annotation(hint: Any, enclosing_hints: tuple[Any, ...] = ()) -> InferredType:
    if hint in enclosing_hints:  # a recursive alias, such as `type Tree = list[Tree]`
        return UNKNOWN
    enclosing_hints = (*enclosing_hints, hint)
    try:
        hint = resolve_alias(hint)
    except NameError:  # the alias refers to a name that is imported only for type checking
        return UNKNOWN
    origin, arguments = typing.get_origin(hint) or hint, typing.get_args(hint)
    if hint is None:
        return NONE
    if origin is typing.Literal:
        return join_types(*(infer_from_annotation(type(value)) for value in arguments))
    if origin in (typing.Union, types.UnionType):
        value_types = [infer_from_annotation(part, enclosing_hints) for part in arguments]
        # `str | float` is assumed to be narrowed by `isinstance` before use.
        return UNKNOWN if STR in value_types and NUMBER in value_types else join_types(*value_types)
    if origin is typing.Final and arguments:
        return infer_from_annotation(arguments[0])
    if typing.is_typeddict(origin):
        return InferredType("dict", parts=(STR,), record=hint)
    if origin is collections.abc.Callable and arguments:
        return InferredType("function", infer_from_annotation(arguments[-1], enclosing_hints))
    inner = [infer_from_annotation(part, enclosing_hints) for part in arguments if part is not ...]
    if origin is tuple and ... not in arguments:
        return InferredType("tuple", parts=tuple(inner))
    if origin in (list, tuple):
        return InferredType(origin.__name__, inner[0] if inner else None)
    if origin in (dict, collections.abc.Mapping):
        return InferredType("dict", inner[1], (inner[0],)) if inner else DICT
    if origin in (collections.abc.Sequence, collections.abc.Iterable):
        return widen_type(*inner)
    if getattr(origin, "_is_protocol", False):
        return MODULE
    return SIMPLE_TYPES.get(origin, UNKNOWN) if isinstance(origin, type) else UNKNOWN


def infer_from_value(value: object) -> InferredType:
    if isinstance(value, float):
        return FLOAT
    if type(value) is int and value >= 0:
        return COUNT
    if isinstance(value, list | tuple | dict):
        inner = value.values() if isinstance(value, dict) else value
        return InferredType(type(value).__name__, widen_type(*map(infer_from_value, inner)))
    if isinstance(value, types.FunctionType):
        return InferredType(
            "function", infer_from_annotation(value.__annotations__.get("return", Any))
        )
    return SIMPLE_TYPES.get(type(value), UNKNOWN)
