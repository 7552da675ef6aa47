"""Compiles expressions other than calls."""

import ast
import itertools
import json
import math
import re
from abc import ABC, abstractmethod
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from regression_lab.app.compiler import library, operators
from regression_lab.app.compiler.errors import UnsupportedSyntaxError, build_unsupported_error
from regression_lab.app.compiler.inferred_types import ARRAY_TYPES, COUNT, FLOAT, INTEGER_TYPES
from regression_lab.app.compiler.operators import Operand
from regression_lab.app.compiler.scopes import Comprehension, Function, Scope, get_literal_value

SIMPLE_EXPRESSION = re.compile(r"[\w$.]+")
PROPERTY_NAME = re.compile(r"(?!__proto__$)[A-Za-z_]\w*", re.ASCII)
# A key that a JavaScript object keeps in order, and as an ordinary property.
ORDINARY_KEY = re.compile(r"(?![0-9]|__proto__$).*", re.DOTALL)
FORMAT_SPEC = re.compile(r"\+?,?(\.\d{1,2}[ef%]|d)|,|0\d+d")


def quote_string(text: str) -> str:
    return json.dumps(text)


def strip_parentheses(node: ast.expr, code: str) -> str:
    """Remove the outer parentheses from `code`, if the type of `node` always has them."""
    parenthesized_nodes = (
        ast.BinOp | ast.BoolOp | ast.Compare | ast.Dict | ast.IfExp | ast.JoinedStr | ast.Lambda
    )
    return (
        code[1:-1]
        if isinstance(node, parenthesized_nodes | ast.UnaryOp) and code[0] == "("
        else code
    )


def has_call(node: ast.AST) -> bool:
    return any(isinstance(descendant, ast.Call | ast.NamedExpr) for descendant in ast.walk(node))


def is_constant_arithmetic(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return is_constant_arithmetic(node.left) and is_constant_arithmetic(node.right)
    return isinstance(node, ast.Constant) and isinstance(node.value, int | float)


def is_type(value: object) -> bool:
    module_name = getattr(value, "__module__", "") if callable(value) else ""
    return (
        isinstance(value, type)
        or "typing" in (module_name, type(value).__module__)
        or (type(value).__name__ in ("GenericAlias", "UnionType", "_CallableGenericAlias"))
    )


class ExpressionCompiler(ABC):
    def __init__(self, scope: Scope, tree: ast.Module, *, checked: bool) -> None:
        self.scope = scope
        self.checked = checked
        self.id_counter = itertools.count()
        self.type_names: set[str] = set()
        self.parents: dict[ast.AST, ast.AST] = {}
        queue: list[ast.AST] = [tree]
        for node in queue:
            for child in ast.iter_child_nodes(node):
                self.parents[child] = node
                if not isinstance(child, ast.Name | ast.Constant | ast.arg):
                    queue.append(child)

    @abstractmethod
    def compile_call(self, node: ast.Call) -> str: ...

    @abstractmethod
    def compile_function(self, node: Function) -> str: ...

    @abstractmethod
    def compile_comprehension(self, node: Comprehension) -> str: ...

    @contextmanager
    def use_scope(self, scope: Scope) -> Iterator[None]:
        outer, self.scope = self.scope, scope
        yield
        self.scope = outer

    def compile_operand(self, node: ast.expr) -> Operand:
        return Operand(self.compile_expression(node), self.scope.infer_type(node))

    def store_in_temporary(self, code: str) -> tuple[str, str]:
        """Return code that evaluates `code` once, and code that reuses the result."""
        if SIMPLE_EXPRESSION.fullmatch(code) and "." not in code:
            return code, code
        name = self.scope.allocate_temporary()
        return f"({name}={code})", name

    def compile_truth_test(self, node: ast.expr) -> str:
        """Return code that is truthy in JavaScript when `node` is truthy in Python."""
        if isinstance(node, ast.BoolOp):
            operator = "&&" if isinstance(node.op, ast.And) else "||"
            return f"({operator.join(map(self.compile_truth_test, node.values))})"
        return operators.compile_truthiness(self.compile_operand(node))

    def compile_iterable(self, node: ast.expr) -> str:
        """Return code for an array of the items that iterating over `node` yields."""
        code = self.compile_expression(node)
        return code if self.scope.infer_type(node).name in ARRAY_TYPES else f"$asArray({code})"

    def compile_unparenthesized(self, node: ast.expr) -> str:
        """Compile `node` for a position that has no adjacent operator, such as an argument."""
        return strip_parentheses(node, self.compile_expression(node))

    def compile_expression_list(self, nodes: list[ast.expr]) -> str:
        return ",".join(
            f"...{self.compile_iterable(node.value)}"
            if isinstance(node, ast.Starred)
            else self.compile_unparenthesized(node)
            for node in nodes
        )

    def compile_expression(self, node: ast.expr) -> str:
        """Return code for `node` that is safe as an operand of any operator."""
        match node:
            case ast.Constant(value):
                return self.compile_constant(node, value)
            case ast.Name():
                return self.compile_name(node)
            case ast.Attribute():
                return self.compile_attribute(node)
            case ast.Subscript():
                return self.compile_subscript(node)
            case ast.Call():
                return self.compile_call(node)
            case ast.JoinedStr(parts):
                return f"({'+'.join(map(self.compile_expression, parts)) or quote_string('')})"
            case ast.FormattedValue():
                return self.compile_formatted_value(node)
            case ast.List(parts):
                return f"[{self.compile_expression_list(parts)}]"
            case ast.Tuple(parts):
                return (
                    f"$tuple([{self.compile_expression_list(parts)}])"
                    if self.checked
                    else f"[{self.compile_expression_list(parts)}]"
                )
            case ast.Dict():
                return self.compile_dict(node)
            case ast.ListComp() | ast.DictComp() | ast.GeneratorExp():
                return self.compile_comprehension(node)
            case ast.Lambda():
                return f"({self.compile_function(node)})"
            case ast.IfExp(test, body, else_value):
                condition = self.compile_truth_test(test)
                if_true, if_false = map(self.compile_expression, (body, else_value))
                return f"({condition}?{if_true}:{if_false})"
            case ast.BoolOp(operator, values):
                return self.compile_boolean_operation(
                    values, stops_at_true=isinstance(operator, ast.Or)
                )
            case ast.UnaryOp():
                return self.compile_unary_operation(node)
            case ast.BinOp():
                return self.compile_binary_operation(node)
            case ast.Compare():
                return self.compile_comparison_chain(node)
            case ast.NamedExpr(target, value):
                if self.scope.is_comprehension:
                    raise UnsupportedSyntaxError(
                        node, ":= cannot be in a comprehension: write a loop"
                    )
                return f"({self.scope.get_js_name(target.id)}={self.compile_expression(value)})"
        raise build_unsupported_error(node)

    def compile_constant(self, node: ast.expr, value: Any) -> str:
        if type(value) is int and abs(value) > 2**53:
            raise UnsupportedSyntaxError(
                node, "an int above 2**53 loses digits in the browser: write a float"
            )
        if not isinstance(value, str | int | float | None):
            raise UnsupportedSyntaxError(
                node, f"{value!r} cannot be compiled: use text, numbers and None"
            )
        code = json.dumps(value).removesuffix(".0")
        return f"({code})" if code.startswith("-") else code

    def compile_name(self, node: ast.Name) -> str:
        name, owner = node.id, self.scope.find_owner(node.id)
        if owner is None:
            if name in library.FIRST_CLASS_BUILT_INS:
                return library.BUILT_INS[name].code
            if name in library.BUILT_INS:
                raise UnsupportedSyntaxError(
                    node, f"{name} cannot be passed as a value: write a lambda"
                )
            alternative = library.ALTERNATIVES.get(name, "a function in docs/compiled-python.md")
            raise UnsupportedSyntaxError(
                node, f"{name} does not exist in the browser: use {alternative}"
            )
        if owner.parent is None and name in self.type_names:
            raise UnsupportedSyntaxError(
                node, f"{name} is only a type: write a literal, such as {{...}}"
            )
        if owner.parent is None and self.scope.module_globals.get(name) in (math, re):
            raise UnsupportedSyntaxError(
                node, f"{name} is not a value in the browser: write {name}.name"
            )
        code = self.scope.get_js_name(name)
        is_parameter = isinstance(owner.bindings[name][0], ast.arg)
        may_be_unbound = self.checked and owner.parent and not is_parameter
        return f"$requireBound({code})" if may_be_unbound else code

    def compile_attribute(self, node: ast.Attribute) -> str:
        module = self.scope.resolve_global(node.value)
        if module is math and node.attr in library.MATH_CONSTANTS:
            return library.MATH_CONSTANTS[node.attr]
        if (
            module is not math
            and module is not re
            and self.scope.infer_type(node.value).name == "module"
        ):
            return f"{self.compile_expression(node.value)}.{node.attr}"
        raise UnsupportedSyntaxError(
            node,
            f"{ast.unparse(node)} cannot be compiled as a value: "
            "call a function in docs/compiled-python.md, in a lambda if need be",
        )

    def compile_key(self, node: ast.expr) -> str:
        if self.scope.infer_type(node).name in ("tuple", "list", "bool", "None", "float"):
            raise UnsupportedSyntaxError(
                node, "a key or index must be text or an int: write an f-string"
            )
        return self.compile_expression(node)

    def compile_member_access(self, container: str, key: ast.expr) -> str:
        name = get_literal_value(key)
        is_property_name = isinstance(name, str) and PROPERTY_NAME.fullmatch(name)
        return (
            f"{container}.{name}" if is_property_name else f"{container}[{self.compile_key(key)}]"
        )

    def compile_slice_bounds(self, node: ast.Slice) -> str:
        parts = [
            self.compile_expression(part) if part else "null"
            for part in (node.lower, node.upper, node.step)
        ]
        return ",".join(parts).removesuffix(",null").removesuffix(",null")

    def compile_subscript(self, node: ast.Subscript) -> str:
        container = self.compile_expression(node.value)
        container_type = self.scope.infer_type(node.value)
        if isinstance(node.slice, ast.Slice):
            return f"$slice({container},{self.compile_slice_bounds(node.slice)})"
        key_type = self.scope.infer_type(node.slice)
        if self.checked:
            return f"$getItemChecked({container},{self.compile_key(node.slice)})"
        if (
            container_type.name == "dict"
            or key_type.name == "str"
            or (container_type.name in ARRAY_TYPES and key_type == COUNT)
        ):
            return self.compile_member_access(container, node.slice)
        index = self.compile_key(node.slice)
        if container_type.name not in ARRAY_TYPES:
            return f"$getItem({container},{index})"
        if SIMPLE_EXPRESSION.fullmatch(container) and SIMPLE_EXPRESSION.fullmatch(index):
            return f"{container}[{index}<0?{index}+{container}.length:{index}]"
        return f"{container}.at({index})"

    def compile_dict(self, node: ast.Dict) -> str:
        parts: list[str] = []
        fields: list[str] = []
        for key, value in zip(node.keys, node.values):
            name = get_literal_value(key)
            if isinstance(name, str) and ORDINARY_KEY.fullmatch(name):
                key_code = name if PROPERTY_NAME.fullmatch(name) else quote_string(name)
                fields.append(f"{key_code}:{self.compile_unparenthesized(value)}")
                continue
            if fields:
                parts.append(f"{{{','.join(fields)}}}")
                fields = []
            parts.append(
                f"[[{self.compile_key(key)},{self.compile_expression(value)}]]"
                if key
                else self.compile_expression(value)
            )
        last = f"{{{','.join(fields)}}}"
        return f"$dict({','.join([*parts, last] if fields else parts)})" if parts else f"({last})"

    def compile_str_conversion(self, node: ast.expr) -> str:
        """Compile `str(node)`."""
        value = self.compile_operand(node)
        if (
            value.inferred_type.name == "str"
            and not value.inferred_type.optional
            and not self.checked
        ):
            return value.code
        if value.inferred_type.name == FLOAT.name:
            return f"$formatFloat({value.code})"
        if value.inferred_type.name in ("number", "maybe float"):
            raise UnsupportedSyntaxError(
                node,
                f"the browser cannot tell whether {ast.unparse(node)} is 2 or 2.0: use "
                "number_format, write int(...) or float(...) round it, or annotate it",
            )
        if value.inferred_type.name in (*ARRAY_TYPES, "dict", "function"):
            raise UnsupportedSyntaxError(
                node, f"a {value.inferred_type.name} cannot be printed: join its parts"
            )
        return f"$str({value.code})"

    def compile_formatted_value(self, node: ast.FormattedValue) -> str:
        if node.conversion != -1:
            raise UnsupportedSyntaxError(
                node, "!r, !s and = cannot be compiled: write the quotes yourself"
            )
        if not isinstance(node.format_spec, ast.JoinedStr):
            return self.compile_str_conversion(node.value)
        self.check_format(
            node, "".join(get_literal_value(part) or "1" for part in node.format_spec.values)
        )
        value, spec = map(self.compile_expression, (node.value, node.format_spec))
        return f"$formatNumber({value},{spec})"

    def check_format(self, node: ast.expr, spec: str) -> None:
        value_type = (
            self.scope.infer_type(node.value) if isinstance(node, ast.FormattedValue) else None
        )
        if not FORMAT_SPEC.fullmatch(spec) or (
            spec == "," and not (value_type and value_type.name in INTEGER_TYPES)
        ):
            raise UnsupportedSyntaxError(
                node, f"the format :{spec} cannot be compiled: use number_format, .2f, .2e or ,d"
            )

    def compile_boolean_operation(self, values: list[ast.expr], *, stops_at_true: bool) -> str:
        """Compile `and` or `or`, which evaluate to one of their operands."""
        first = self.compile_operand(values[0])
        if len(values) == 1:
            return first.code
        rest = self.compile_boolean_operation(values[1:], stops_at_true=stops_at_true)
        if operators.compile_truthiness(first) == first.code:
            return f"({first.code}{'||' if stops_at_true else '&&'}{rest})"
        first_use, reuse = self.store_in_temporary(first.code)
        return (
            f"($isTruthy({first_use})?{reuse}:{rest})"
            if stops_at_true
            else f"($isTruthy({first_use})?{rest}:{reuse})"
        )

    def compile_unary_operation(self, node: ast.UnaryOp) -> str:
        if isinstance(node.op, ast.Not):
            return f"(!{self.compile_truth_test(node.operand)})"
        if get_literal_value(node) is not None:
            return self.compile_constant(node, get_literal_value(node))
        value = self.compile_operand(node.operand)
        minus = "0-" if value.inferred_type.name in (*INTEGER_TYPES, "bool") else "-"
        sign = {ast.USub: minus, ast.UAdd: "+", ast.Invert: "-1-"}[type(node.op)]
        return f"({sign}{value.compile_as_number(checked=self.checked)})"

    def compile_binary_operation(self, node: ast.BinOp) -> str:
        if is_constant_arithmetic(node):
            try:
                return self.compile_constant(node, eval(ast.unparse(node)))
            except (ArithmeticError, TypeError) as error:
                raise UnsupportedSyntaxError(
                    node, f"{error}: write math.inf or another value"
                ) from None
        left, right = self.compile_operand(node.left), self.compile_operand(node.right)
        return operators.compile_arithmetic(node, left, right, checked=self.checked)

    def compile_comparison_chain(self, node: ast.Compare) -> str:
        left, comparisons = self.compile_operand(node.left), []
        for operator, side in zip(node.ops, node.comparators):
            right = self.compile_operand(side)
            first_use, reuse = (
                (right.code, "")
                if side is node.comparators[-1]
                else self.store_in_temporary(right.code)
            )
            right_operand = Operand(first_use, right.inferred_type)
            comparisons.append(
                operators.compile_comparison(
                    node, operator, left, right_operand, checked=self.checked
                )
            )
            left = Operand(reuse, right.inferred_type)
        return comparisons[0] if len(comparisons) == 1 else f"({'&&'.join(comparisons)})"
