"""Name resolution and type inference."""

import ast
import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from string import ascii_lowercase, ascii_uppercase
from typing import Any, cast

from regression_lab.app.compiler import inferred_types
from regression_lab.app.compiler.inferred_types import (
    BOOL,
    COUNT,
    FLOAT,
    INT,
    INTEGER_TYPES,
    MAYBE_FLOAT,
    NONE,
    NUMBER,
    STR,
    UNKNOWN,
    InferredType,
    get_element_type,
    get_member_type,
    join_types,
    widen_type,
)
from regression_lab.app.compiler.library import BUILT_INS, MATH, METHODS

Function = ast.FunctionDef | ast.Lambda
Comprehension = ast.ListComp | ast.GeneratorExp | ast.DictComp
LEAF_NODES = Function | Comprehension | ast.ClassDef | ast.Name | ast.Constant | ast.arg
INSERTING_METHODS = ("append", "extend", "insert", "setdefault", "update")


def get_literal_value(node: ast.AST | None) -> Any:
    """Return the value of a constant such as "a" or -1, or None for any other node."""
    match node:
        case ast.Constant(value):
            return value
        case ast.UnaryOp(ast.USub(), ast.Constant(int() | float() as number)):
            return -number
    return None


def iter_scope_nodes(nodes: Sequence[ast.AST]) -> Iterator[ast.AST]:
    """Yield `nodes` and their descendants in source order, without entering inner scopes."""
    stack = list(reversed(nodes))
    while stack:
        yield (node := stack.pop())
        if not isinstance(node, LEAF_NODES):
            stack += reversed(list(ast.iter_child_nodes(node)))


def list_parameters(node: Function) -> list[ast.arg]:
    arguments = node.args
    return [
        *arguments.posonlyargs,
        *arguments.args,
        *arguments.kwonlyargs,
        *filter(None, [arguments.vararg]),
    ]


class Scope:
    """A module, a function or a comprehension."""

    def __init__(
        self, parent: Scope | None, module_globals: dict[str, Any], *, readable_names: bool = False
    ) -> None:
        self.parent = parent
        self.depth: int = parent.depth + 1 if parent else 0
        self.module_globals = module_globals  # from executing the module in CPython
        self.readable_names: bool = parent.readable_names if parent else readable_names
        self.type_parameters: dict[str, Any] = parent.type_parameters if parent else {}
        self.is_comprehension = False
        # The total for all enclosing functions.
        self.outer_variable_count: int = (
            parent.outer_variable_count + len(parent.bindings) if parent and parent.parent else 0
        )
        self.bindings: dict[str, list[ast.AST]] = {}
        self.variable_types: dict[str, InferredType] = {}
        self.annotated_names: set[str] = set()
        self.temporaries: list[str] = []
        self.nodes: list[ast.AST] = []

    def find_owner(self, name: str) -> Scope | None:
        if name in self.bindings:
            return self
        return self.parent.find_owner(name) if self.parent else None

    def get_js_name(self, name: str) -> str:
        """Return a letter and optional number, which is no keyword and shadows no outer variable."""
        owner = self.find_owner(name) or self
        letters = ascii_lowercase if owner.parent else ascii_uppercase
        suffix, letter = divmod(
            owner.outer_variable_count + list(owner.bindings).index(name), len(letters)
        )
        return f"{name}$" * self.readable_names + f"{letters[letter]}{suffix or ''}"

    def allocate_temporary(self) -> str:
        self.temporaries.append(f"${self.depth}_{len(self.temporaries)}")
        return self.temporaries[-1]

    def is_global(self, name: str) -> bool:
        """Return whether `name` is a module-level name that is bound exactly once."""
        owner = self.find_owner(name)
        return bool(owner and not owner.parent and len(owner.bindings[name]) == 1)

    def resolve_global(self, node: ast.expr) -> Any:
        """Return the value of a global name or of an imported module's attribute, or None."""
        if isinstance(node, ast.Name) and self.is_global(node.id):
            return self.module_globals.get(node.id)
        if isinstance(node, ast.Attribute) and isinstance(
            self.resolve_global(node.value), type(ast)
        ):
            return getattr(self.resolve_global(node.value), node.attr, None)
        return None

    def get_builtin_name(self, node: ast.expr) -> str:
        """Return the name of the built-in function that `node` calls, or ""."""
        match node:
            case ast.Call(ast.Name(name)) if not self.find_owner(name):
                return name
        return ""

    def resolve_annotation(self, node: ast.expr | None) -> InferredType:
        if node is None:
            return MAYBE_FLOAT
        try:
            if isinstance(node, ast.Name):  # the common case, and much faster than compile()
                return inferred_types.infer_from_annotation(
                    eval(node.id, self.module_globals, self.type_parameters)
                )
            code = compile(ast.Expression(node), "", "eval")
            return inferred_types.infer_from_annotation(
                eval(code, self.module_globals, self.type_parameters)
            )
        except NameError, TypeError:  # a type that only mypy sees
            return UNKNOWN

    def collect_bindings(self, body: Sequence[ast.AST], parameters: Sequence[ast.arg] = ()) -> None:
        """Record the variables that `body` and `parameters` bind, and their annotated types."""
        self.nodes = list(iter_scope_nodes([*parameters, *body]))
        for node in self.nodes:
            if isinstance(node, ast.FunctionDef):
                self.type_parameters |= {vars(item)["name"]: Any for item in node.type_params}
        nonlocal_names = {
            name for n in self.nodes if isinstance(n, ast.Nonlocal) for name in n.names
        }
        for node in self.nodes:
            if (name := _get_bound_name(node)) and name not in nonlocal_names:
                self.bindings.setdefault(name, []).append(node)
        for node in self.nodes:
            match node:
                case ast.arg(name, hint) | ast.AnnAssign(ast.Name(name), hint) if hint:
                    if getattr(hint, "id", "") != "Final":
                        self.variable_types[name] = self.resolve_annotation(hint)
                        self.annotated_names.add(name)
                case ast.arg(name):
                    self.variable_types[name] = (
                        UNKNOWN if isinstance(body[0], ast.expr) else MAYBE_FLOAT
                    )
                case ast.FunctionDef():
                    for inner in ast.walk(node) if self.parent else ():
                        for name in inner.names if isinstance(inner, ast.Nonlocal) else ():
                            self.widen_variable(name, UNKNOWN)

    def infer_variable_types(self) -> None:
        binding_node_types = ast.stmt | ast.NamedExpr | ast.alias
        binding_nodes = [node for node in self.nodes if isinstance(node, binding_node_types)]
        previous_types = None
        while previous_types != self.variable_types:
            previous_types = dict(self.variable_types)
            for node in binding_nodes:
                match node:
                    case ast.Assign(targets, value):
                        for target in targets:
                            self.bind_target(target, self.infer_type(value))
                    case ast.AnnAssign(target, _, value) | ast.NamedExpr(target, value) if value:
                        self.bind_target(target, self.infer_type(value))
                    case ast.AugAssign(target, operator, value):
                        self.bind_target(
                            target, self.infer_type(ast.BinOp(target, operator, value))
                        )
                    case ast.Expr(
                        ast.Call(ast.Attribute(ast.Name(name), method_name), arguments)
                    ) if method_name in INSERTING_METHODS:
                        self.widen_item_type(name, widen_type(*map(self.infer_type, arguments)))
                    case ast.For(target, source):
                        self.bind_target(target, self.infer_element_type(source))
                    case ast.FunctionDef(name):
                        self.widen_variable(
                            name, InferredType("function", self.resolve_annotation(node.returns))
                        )
                    case ast.alias():
                        name = _get_bound_name(node)
                        self.widen_variable(
                            name,
                            inferred_types.infer_from_value(self.module_globals.get(name, ...)),
                        )

    def widen_variable(self, name: str, value_type: InferredType) -> None:
        if name in self.bindings and name not in self.annotated_names:
            self.variable_types[name] = join_types(
                self.variable_types.get(name, value_type), value_type
            )

    def widen_item_type(self, name: str, value_type: InferredType) -> None:
        container_type = self.variable_types.get(name, UNKNOWN)
        if container_type.item == UNKNOWN:
            self.widen_variable(name, replace(container_type, item=widen_type(value_type)))

    def bind_target(self, target: ast.expr, value_type: InferredType) -> None:
        match target:
            case ast.Name(name):
                self.widen_variable(name, value_type)
            case ast.Subscript(ast.Name(name)):
                self.widen_item_type(name, value_type)
            case ast.Starred(inner):
                self.bind_target(inner, InferredType("list", widen_type(value_type)))
            case ast.Tuple(parts) | ast.List(parts):
                is_same_length = value_type.name == "tuple" and len(parts) == len(value_type.parts)
                for index, part in enumerate(parts):
                    self.bind_target(
                        part,
                        value_type.parts[index] if is_same_length else get_element_type(value_type),
                    )

    def create_comprehension_scope(self, node: Comprehension) -> Scope:
        inner = Scope(self, self.module_globals)
        inner.is_comprehension = True
        inner.collect_bindings([loop.target for loop in node.generators])
        for index, loop in enumerate(node.generators):
            inner.bind_target(loop.target, (inner if index else self).infer_element_type(loop.iter))
        return inner

    def infer_element_type(self, node: ast.expr) -> InferredType:
        """Return the item type of `node`. A list literal or comprehension cannot have been mutated."""
        if isinstance(node, ast.List) and node.elts:
            return join_types(*map(self.infer_type, node.elts))
        if isinstance(node, ast.ListComp | ast.GeneratorExp):
            return self.create_comprehension_scope(node).infer_type(node.elt)
        return get_element_type(self.infer_type(node))

    def infer_type(self, node: ast.expr) -> InferredType:
        match node:
            case ast.Constant(value):
                return inferred_types.infer_from_value(value)
            case ast.Name(name):
                return (self.find_owner(name) or self).variable_types.get(name, UNKNOWN)
            case ast.Attribute() if (value := self.resolve_global(node)) is not None:
                return inferred_types.infer_from_value(value)
            case ast.JoinedStr():
                return STR
            case ast.Compare() | ast.UnaryOp(ast.Not()):
                return BOOL
            case ast.UnaryOp(_, operand):
                return _infer_arithmetic_type(ast.Sub(), COUNT, self.infer_type(operand))
            case ast.BinOp(left, operator, right):
                return _infer_arithmetic_type(
                    operator, self.infer_type(left), self.infer_type(right)
                )
            case ast.BoolOp(_, values):
                return join_types(*map(self.infer_type, values))
            case ast.IfExp(_, body, else_value):
                return join_types(self.infer_type(body), self.infer_type(else_value))
            case ast.NamedExpr(_, value):
                return self.infer_type(value)
            case ast.Tuple(parts) if not any(isinstance(part, ast.Starred) for part in parts):
                return InferredType(
                    "tuple",
                    parts=tuple(_flatten_tuple_type(self.infer_type(part)) for part in parts),
                )
            case ast.Tuple():
                return inferred_types.TUPLE
            case ast.List() | ast.ListComp() | ast.GeneratorExp():
                empty = isinstance(node, ast.List) and not node.elts
                return InferredType(
                    "list", UNKNOWN if empty else widen_type(self.infer_element_type(node))
                )
            case ast.Dict(_, values):
                return InferredType("dict", widen_type(*map(self.infer_type, values)))
            case ast.DictComp(_, ast.expr() as value):
                return InferredType(
                    "dict", widen_type(self.create_comprehension_scope(node).infer_type(value))
                )
            case ast.Subscript(value, ast.Slice()):
                sliced_type = self.infer_type(value)
                return (
                    InferredType("tuple", get_element_type(sliced_type))
                    if sliced_type.name == "tuple"
                    else sliced_type
                )
            case ast.Subscript(value, key):
                return get_member_type(self.infer_type(value), get_literal_value(key))
            case ast.Lambda():
                return InferredType("function", UNKNOWN)
            case ast.Call():
                return self._infer_call_result(node)
        return UNKNOWN

    def _infer_call_result(self, node: ast.Call) -> InferredType:
        if (name := self.get_builtin_name(node)) in BUILT_INS:
            return self._infer_builtin_result(name, node)
        function = self.resolve_global(node.func)
        if function is cast and len(node.args) == 2:
            return self.resolve_annotation(node.args[0])
        if getattr(function, "__module__", "") == math.__name__ and function.__name__ in MATH:
            return MATH[function.__name__].result
        if isinstance(node.func, ast.Attribute) and function is None:
            return self._infer_method_result(
                node.func.attr, self.infer_type(node.func.value), node.args
            )
        callee_type = self.infer_type(node.func)
        return callee_type.item or UNKNOWN if callee_type.name == "function" else UNKNOWN

    def _infer_method_result(
        self, name: str, receiver_type: InferredType, arguments: list[ast.expr]
    ) -> InferredType:
        if name not in METHODS or receiver_type.name == "module":
            return UNKNOWN
        member_type = get_member_type(receiver_type, None)
        match name:
            case "copy":
                return receiver_type
            case "keys":
                return InferredType("list", get_element_type(receiver_type))
            case "values":
                return InferredType("list", member_type)
            case "items":
                return InferredType(
                    "list",
                    InferredType("tuple", parts=(get_element_type(receiver_type), member_type)),
                )
            case "get" | "pop" | "setdefault":
                item_type = (
                    get_member_type(receiver_type, get_literal_value(arguments[0]))
                    if arguments
                    else member_type
                )
                return join_types(
                    item_type, self.infer_type(arguments[1]) if len(arguments) > 1 else NONE
                )
            case "split" if receiver_type.name == "str":
                return InferredType("list", STR)
        return METHODS[name].result

    def _infer_builtin_result(self, name: str, node: ast.Call) -> InferredType:
        arguments = node.args
        if not arguments or any(isinstance(argument, ast.Starred) for argument in arguments):
            return BUILT_INS[name].result
        keyword_types = [
            self.infer_type(argument.value) for argument in node.keywords if argument.arg != "key"
        ]
        match name:
            case "abs":
                return _infer_arithmetic_type(ast.Add(), COUNT, self.infer_type(arguments[0]))
            case "round":
                return (
                    INT
                    if len(arguments) == 1 and not keyword_types
                    else self.infer_type(arguments[0])
                )
            case "min" | "max" if len(arguments) > 1:
                return join_types(*map(self.infer_type, arguments))
            case "min" | "max" | "next":
                return join_types(
                    self.infer_element_type(arguments[0]),
                    *keyword_types,
                    *map(self.infer_type, arguments[1:]),
                )
            case "sum":
                start = (
                    join_types(*keyword_types, *map(self.infer_type, arguments[1:]))
                    if arguments[1:] or keyword_types
                    else COUNT
                )
                return join_types(
                    start,
                    _infer_arithmetic_type(ast.Add(), start, self.infer_element_type(arguments[0])),
                )
            case "divmod":
                return InferredType("tuple", widen_type(*map(self.infer_type, arguments)))
            case "range":
                is_ascending = len(arguments) < 3 or self.infer_type(arguments[2]) == COUNT
                is_non_negative = len(arguments) == 1 or (
                    is_ascending and self.infer_type(arguments[0]) == COUNT
                )
                return InferredType("tuple", COUNT if is_non_negative else INT)
            case "enumerate":
                start = INT if arguments[1:] or keyword_types else COUNT
                return InferredType(
                    "list",
                    InferredType(
                        "tuple",
                        parts=(start, _flatten_tuple_type(self.infer_element_type(arguments[0]))),
                    ),
                )
            case "zip":
                parts = tuple(
                    _flatten_tuple_type(self.infer_element_type(argument)) for argument in arguments
                )
                return InferredType("list", InferredType("tuple", parts=parts))
            case "reversed":
                return InferredType("list", self.infer_element_type(arguments[0]))
            case "list" | "sorted" | "tuple":
                return InferredType(
                    "tuple" if name == "tuple" else "list",
                    widen_type(self.infer_element_type(arguments[0])),
                )
        return BUILT_INS[name].result


def _get_bound_name(node: ast.AST) -> str:
    match node:
        case ast.Name(name, ast.Store()) | ast.FunctionDef(name) | ast.arg(name):
            return name
        case ast.ClassDef(name):
            return name
        case ast.alias(name, alias):
            return alias or name
    return ""


def _flatten_tuple_type(value_type: InferredType) -> InferredType:
    """Drop a tuple's part types, so that inference terminates for `pair = (pair, 1)` in a loop."""
    return (
        replace(value_type, item=widen_type(value_type), parts=())
        if value_type.name == "tuple"
        else value_type
    )


def _infer_arithmetic_type(
    operator: ast.operator, left: InferredType, right: InferredType
) -> InferredType:
    type_names = {left.name, right.name}
    if isinstance(operator, ast.Div) or "float" in type_names:
        return FLOAT
    if type_names <= {*INTEGER_TYPES, "bool"}:
        if isinstance(operator, ast.Pow) and right != COUNT:
            return NUMBER
        if isinstance(operator, ast.BitAnd | ast.BitOr | ast.BitXor) and type_names == {"bool"}:
            return BOOL
        if isinstance(operator, ast.Mod) and right.name == "count":
            return COUNT
        return COUNT if type_names == {"count"} and not isinstance(operator, ast.Sub) else INT
    is_repetition = isinstance(operator, ast.Mult) and not type_names <= {
        *inferred_types.NUMERIC_TYPES,
        "bool",
    }
    if "number" in type_names and not is_repetition:
        return NUMBER
    for side in (left, right):
        if side.name in ("str", "list", "tuple", "dict"):
            return STR if side.name == "str" else InferredType(side.name, widen_type(left, right))
    return widen_type(left, right)
