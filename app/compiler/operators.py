"""Compiles operators to native JavaScript if the operand types allow, else to runtime calls."""

import ast
from dataclasses import dataclass

from regression_lab.app.compiler.errors import UnsupportedSyntaxError
from regression_lab.app.compiler.inferred_types import (
    ARRAY_TYPES,
    INTEGER_TYPES,
    NONE,
    NUMERIC_TYPES,
    InferredType,
)

ARITHMETIC_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/"}
ORDERING_OPERATORS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
RUNTIME_HELPERS = {
    ast.Add: "$add",
    ast.Mult: "$multiply",
    ast.Div: "$divide",
    ast.FloorDiv: "$floorDivide",
    ast.Mod: "$modulo",
    ast.Pow: "$pow",
    ast.BitAnd: "$bitAnd",
    ast.BitOr: "$bitOr",
    ast.BitXor: "$bitXor",
    ast.LShift: "$shiftLeft",
    ast.RShift: "$shiftRight",
}


@dataclass(frozen=True)
class Operand:
    code: str
    inferred_type: InferredType

    @property
    def is_number(self) -> bool:
        return self.inferred_type.name in NUMERIC_TYPES

    def compile_as_number(self, *, checked: bool) -> str:
        return f"$requireNumber({self.code})" if checked else self.code


def compile_truthiness(value: Operand) -> str:
    if value.inferred_type.name in ("bool", "str", "None", "function", *INTEGER_TYPES):
        return value.code
    if value.inferred_type.name in ARRAY_TYPES and not value.inferred_type.optional:
        return f"{value.code}.length"
    return f"$isTruthy({value.code})"


def compile_arithmetic(node: ast.BinOp, left: Operand, right: Operand, *, checked: bool) -> str:
    operator, type_names = type(node.op), {left.inferred_type.name, right.inferred_type.name}
    if operator is ast.MatMult:
        raise UnsupportedSyntaxError(node, "@ cannot be compiled: write the sum of products")
    if operator is ast.Mod and left.inferred_type.name == "str":
        raise UnsupportedSyntaxError(node, "% on text cannot be compiled: write an f-string")
    are_integers = type_names <= set(INTEGER_TYPES)
    if checked and are_integers and operator in (ast.Add, ast.Sub, ast.Mult, ast.Pow, ast.LShift):
        return f'$computeExactly("{operator.__name__}",{left.code},{right.code})'
    if operator is ast.Add and "str" in type_names and not checked:
        return f"({left.code}+{right.code})"
    can_use_native = {
        ast.Add: left.is_number or right.is_number,
        ast.Sub: True,
        ast.Mult: type_names <= set(NUMERIC_TYPES) or "float" in type_names,
        ast.Div: not checked,
    }
    if can_use_native.get(operator):
        # An int has no negative zero.
        zero = "+0" if operator is ast.Mult and are_integers and "int" in type_names else ""
        operands = (operand.compile_as_number(checked=checked) for operand in (left, right))
        return f"({ARITHMETIC_OPERATORS[operator].join(operands)}{zero})"
    if operator is ast.Mod and type_names == {"count"} and not checked:
        return f"({left.code}%{right.code})"
    return f"{RUNTIME_HELPERS[operator]}({left.code},{right.code})"


def compile_comparison(
    node: ast.Compare, operator: ast.cmpop, left: Operand, right: Operand, *, checked: bool
) -> str:
    type_names = {left.inferred_type.name, right.inferred_type.name}
    if type(operator) in ORDERING_OPERATORS:
        symbol = ORDERING_OPERATORS[type(operator)]
        if (left.is_number or right.is_number) and not checked:
            return f"({left.code}{symbol}{right.code})"
        return f"($compare({left.code},{right.code}){symbol}0)"
    negation = "!" if isinstance(operator, ast.NotEq | ast.IsNot | ast.NotIn) else ""
    loose, strict = (
        f"({left.code}{negation or '='}{symbols}{right.code})" for symbols in ("=", "==")
    )
    if isinstance(operator, ast.In | ast.NotIn):
        if type_names == {"str"} and not checked and left.code.startswith('"'):
            return f"({negation}{right.code}.includes({left.code}))"
        return f"({negation}$contains({left.code},{right.code}))"
    if NONE in (left.inferred_type, right.inferred_type):
        return loose  # a script's `undefined` is None too
    if isinstance(operator, ast.Is | ast.IsNot):
        if type_names & {"str", *NUMERIC_TYPES} and "bool" not in type_names:
            raise UnsupportedSyntaxError(
                node, "`is` on numbers or text differs in the browser: write =="
            )
        return strict
    if type_names == {"list", "tuple"}:
        raise UnsupportedSyntaxError(node, "a list never equals a tuple: make both lists")
    if type_names <= {"bool", *NUMERIC_TYPES}:
        return loose  # True == 1
    if any(
        operand.inferred_type.name == "str" and not operand.inferred_type.optional
        for operand in (left, right)
    ):
        return strict
    return f"({negation}$isEqual({left.code},{right.code}))"
