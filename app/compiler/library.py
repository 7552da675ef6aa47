"""Every function and method that compiled code may call. `$name` is in `runtime/`."""

import inspect
from dataclasses import dataclass
from functools import cached_property

from regression_lab.app.compiler.inferred_types import (
    BOOL,
    COUNT,
    DICT,
    FLOAT,
    INT,
    NONE,
    STR,
    UNKNOWN,
    InferredType,
)

STR_LIST = InferredType("list", STR)


@dataclass(frozen=True)
class LibraryFunction:
    parameters: str  # as in a def
    code: str
    result: InferredType = UNKNOWN

    @cached_property
    def signature(self) -> inspect.Signature:
        return inspect.signature(eval(f"lambda {self.parameters}: 0"))


BUILT_INS = {
    "abs": LibraryFunction("x, /", "Math.abs"),
    "all": LibraryFunction("items, /", "$all", BOOL),
    "any": LibraryFunction("items, /", "$any", BOOL),
    "bool": LibraryFunction("x, /", "$isTruthy", BOOL),
    "chr": LibraryFunction("code, /", "String.fromCodePoint", STR),
    "dict": LibraryFunction("pairs=0, /", "$dict", DICT),
    "divmod": LibraryFunction("a, b, /", "$divmod"),
    "enumerate": LibraryFunction("items, /, start=0", "$enumerate"),
    "float": LibraryFunction("x, /", "$float", FLOAT),
    "getattr": LibraryFunction("module, name, default=0, /", "$getattr"),
    "hasattr": LibraryFunction("module, name, /", "Object.hasOwn", BOOL),
    "int": LibraryFunction("x, /", "$int", INT),
    "isinstance": LibraryFunction("x, types, /", "", BOOL),
    "len": LibraryFunction("x, /", "$len", COUNT),
    "list": LibraryFunction("items=0, /", "$list"),
    "max": LibraryFunction("items, /, *, key=0, default=0", "$max"),
    "min": LibraryFunction("items, /, *, key=0, default=0", "$min"),
    "next": LibraryFunction("generator, default=0, /", ""),
    "ord": LibraryFunction("character, /", "$ord", COUNT),
    "range": LibraryFunction("start, stop=0, step=0, /", "$range"),
    "reversed": LibraryFunction("items, /", "$reversed"),
    "round": LibraryFunction("x, /, ndigits=0", "$round"),
    "sorted": LibraryFunction("items, /, *, key=0, reverse=0", "$sorted"),
    "str": LibraryFunction("x, /", "$str", STR),
    "sum": LibraryFunction("items, /, start=0", "$sum"),
    "tuple": LibraryFunction("items=0, /", "$toTuple"),
    "zip": LibraryFunction("lists, /, *, strict=0", "$zip"),
}
# These behave the same when passed as a value, as in `key=abs`.
FIRST_CLASS_BUILT_INS = ("abs", "bool", "float", "int", "len", "ord")

FLOAT_FUNCTIONS = "acos asin atan cos exp expm1 log10 log1p log2 sin sqrt tan tanh"
MATH = {
    **{name: LibraryFunction("x, /", f"Math.{name}", FLOAT) for name in FLOAT_FUNCTIONS.split()},
    **{name: LibraryFunction("x, /", f"${name}", INT) for name in ("ceil", "floor")},
    **{name: LibraryFunction("x, /", f"${name}", BOOL) for name in ("isfinite", "isinf", "isnan")},
    "atan2": LibraryFunction("y, x, /", "Math.atan2", FLOAT),
    "copysign": LibraryFunction("x, y, /", "$copysign", FLOAT),
    "fabs": LibraryFunction("x, /", "Math.abs", FLOAT),
    "hypot": LibraryFunction("x, y, /", "Math.hypot", FLOAT),
    "log": LibraryFunction("x, base=0, /", "$log", FLOAT),
    "pow": LibraryFunction("x, y, /", "$pow", FLOAT),
    "trunc": LibraryFunction("x, /", "$int", INT),
}
MATH_CONSTANTS = {"e": "Math.E", "inf": "Infinity", "nan": "NaN", "pi": "Math.PI"}

NORMALIZE = LibraryFunction("form, text, /", "$normalize", STR)

# The runtime's function has the method's name, and takes the object first.
METHODS = {
    name: LibraryFunction(parameters, f"${name}", result)
    for names, parameters, result in [
        ("append extend remove update", "x, /", NONE),
        ("clear reverse", "", NONE),
        ("insert", "index, x, /", NONE),
        ("sort", "*, key=0, reverse=0", NONE),
        ("copy items keys values groups", "", UNKNOWN),
        ("count index", "x, /", COUNT),
        ("get setdefault", "key, default=0, /", UNKNOWN),
        ("pop", "key=0, default=0, /", UNKNOWN),
        ("capitalize lower upper", "", STR),
        ("isalpha isascii isdecimal isdigit isspace", "", BOOL),
        ("startswith endswith", "x, /", BOOL),
        ("find rfind", "x, /", INT),
        ("format", "*values", STR),
        ("join removeprefix removesuffix zfill", "x, /", STR),
        ("ljust rjust", "width, fill=0, /", STR),
        ("partition rpartition", "x, /", InferredType("tuple", STR)),
        ("replace", "old, new, count=0, /", STR),
        ("split", "sep=0, maxsplit=0", InferredType("list")),
        ("splitlines", "", STR_LIST),
        ("strip lstrip rstrip", "characters=0, /", STR),
        ("fullmatch prefixmatch search", "text, /", InferredType("list", optional=True)),
        ("findall", "text, /", InferredType("list")),
        ("sub", "replacement, text, /", STR),
        ("group", "index=0, /", UNKNOWN),
    ]
    for name in names.split()
}
PATTERN_METHODS = ("findall", "fullmatch", "prefixmatch", "search", "split", "sub")

# These are lazy in CPython and eager in the browser, so they must be consumed immediately.
LAZY = ("enumerate", "items", "keys", "reversed", "values", "zip")
CONSUMERS = (
    *("all", "any", "dict", "enumerate", "extend", "join", "len", "list", "max", "min"),
    *("reversed", "sorted", "sum", "tuple", "update", "zip"),
)

INSTANCE_TESTS = {
    "bool": 'typeof {0}==="boolean"',
    "dict": "$isDict({0})",
    "list": "$isList({0})",
    "str": 'typeof {0}==="string"',
    "int": 'typeof {0}==="boolean"',  # accepted only together with `float`
    "float": 'typeof {0}==="number"',
}
ALTERNATIVES = {
    "filter": "a comprehension",
    "map": "a comprehension",
    "pow": "**",
    "repr": "number_format.format_exact",
    "set": "a dict with the members as keys",
    "type": "isinstance",
}
