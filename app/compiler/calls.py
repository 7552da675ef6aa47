"""Compiles calls. Keyword arguments become positional at compile time."""

import ast
import inspect
import math
import re
import string
import typing
import unicodedata
from abc import abstractmethod
from inspect import Parameter, Signature

from regression_lab.app.compiler import library, patterns
from regression_lab.app.compiler.errors import UnsupportedSyntaxError
from regression_lab.app.compiler.expressions import ExpressionCompiler, has_call, quote_string
from regression_lab.app.compiler.inferred_types import ARRAY_TYPES, FLOAT, contains_float
from regression_lab.app.compiler.library import LibraryFunction
from regression_lab.app.compiler.scopes import get_literal_value

DOCS_ADVICE = "use one in docs/compiled-python.md"


def _build_signature(node: ast.FunctionDef) -> Signature:
    arguments = node.args
    positional_only = [(argument, Parameter.POSITIONAL_ONLY) for argument in arguments.posonlyargs]
    positional_or_keyword = [
        (argument, Parameter.POSITIONAL_OR_KEYWORD) for argument in arguments.args
    ]
    variadic = [(arguments.vararg, Parameter.VAR_POSITIONAL)] if arguments.vararg else []
    keyword_only = [(argument, Parameter.KEYWORD_ONLY) for argument in arguments.kwonlyargs]
    required = [None] * (
        len(positional_only) + len(positional_or_keyword) - len(arguments.defaults)
    )
    defaults = [*required, *arguments.defaults, *[None] * len(variadic), *arguments.kw_defaults]
    return Signature(
        [
            Parameter(argument.arg, kind, default=default or Parameter.empty)
            for (argument, kind), default in zip(
                [*positional_only, *positional_or_keyword, *variadic, *keyword_only], defaults
            )
        ]
    )


class CallCompiler(ExpressionCompiler):
    @abstractmethod
    def compile_short_circuit(self, node: ast.GeneratorExp, name: str, default: str) -> str: ...

    def compile_call(self, node: ast.Call) -> str:
        function = self.scope.resolve_global(node.func)
        module_name = getattr(function, "__module__", "")
        if name := self.scope.get_builtin_name(node):
            return self.compile_builtin_call(node, name)
        if function is typing.cast and len(node.args) == 2:
            return self.compile_expression(node.args[1])
        if function is typing.assert_never:
            return '$fail("AssertionError")'
        if function is unicodedata.normalize:
            return self.compile_library_call(node, library.NORMALIZE)
        if module_name == math.__name__:
            return self.compile_math_call(node, function.__name__)
        if module_name == re.__name__ and inspect.isfunction(function):
            return self.compile_regex_call(node, function.__name__)
        if (
            isinstance(node.func, ast.Attribute)
            and self.scope.infer_type(node.func.value).name != "module"
        ):
            return self.compile_method_call(node, node.func)
        code, signature = self.compile_expression(node.func), self.find_signature(node.func)
        if signature and (node.keywords or not any(isinstance(a, ast.Starred) for a in node.args)):
            return self.compile_positional_call(node, code, signature)
        if node.keywords:
            raise UnsupportedSyntaxError(
                node, "keyword arguments need a function called by its def's name: pass by position"
            )
        return f"{code}({self.compile_expression_list(node.args)})"

    def find_signature(self, node: ast.expr) -> Signature | None:
        if isinstance(node, ast.Name) and (owner := self.scope.find_owner(node.id)):
            match owner.bindings[node.id]:
                case [ast.FunctionDef() as definition]:
                    return _build_signature(definition)
        function = self.scope.resolve_global(node)
        return inspect.signature(function) if inspect.isfunction(function) else None

    def compile_positional_call(
        self, node: ast.Call, code: str, signature: Signature, first_argument: str = ""
    ) -> str:
        """Compile the call with positional arguments only, preserving their evaluation order."""
        source_arguments = [*node.args, *(argument.value for argument in node.keywords)]
        keywords = {argument.arg: argument.value for argument in node.keywords if argument.arg}
        if len(keywords) < len(node.keywords) or any(isinstance(a, ast.Starred) for a in node.args):
            raise UnsupportedSyntaxError(
                node, "* and ** cannot be used in this call: name each argument"
            )
        try:
            bound = signature.bind(*node.args, **keywords).arguments
        except TypeError as error:
            names = ", ".join(signature.parameters)
            advice = f"{ast.unparse(node.func)}: {error}: in the browser it takes ({names})"
            raise UnsupportedSyntaxError(node, advice) from None
        slots: list[ast.expr | None] = []
        for name in signature.parameters:
            bound_value = bound.get(name)
            slots += bound_value if isinstance(bound_value, tuple) else [bound_value]
        while slots and slots[-1] is None:
            slots.pop()
        codes = {argument: self.compile_unparenthesized(argument) for argument in source_arguments}
        steps = []
        if [slot for slot in slots if slot] != source_arguments and any(
            map(has_call, source_arguments)
        ):
            for argument in source_arguments:
                name = self.scope.allocate_temporary()
                steps.append(f"{name}={codes[argument]}")
                codes[argument] = name
        arguments = [codes[slot] if slot else "undefined" for slot in slots]
        call = f"{code}({','.join([first_argument, *arguments] if first_argument else arguments)})"
        return f"({','.join([*steps, call])})" if steps else call

    def compile_library_call(
        self, node: ast.Call, library_function: LibraryFunction, first_argument: str = ""
    ) -> str:
        return self.compile_positional_call(
            node, library_function.code, library_function.signature, first_argument
        )

    def compile_builtin_call(self, node: ast.Call, name: str) -> str:
        if name not in library.BUILT_INS:
            return self.compile_expression(node.func)  # raises UnsupportedSyntaxError
        library_function, arguments = library.BUILT_INS[name], node.args
        if name in library.LAZY:
            self.check_consumed_immediately(node)
        match name, arguments, node.keywords:
            case "str", [value], []:
                return self.compile_str_conversion(value)
            case "len", [value], [] if self.scope.infer_type(value).name in ARRAY_TYPES:
                return f"{self.compile_expression(value)}.length"
            case "isinstance", [value, types], []:
                return self.compile_isinstance(value, types)
            case "any" | "all" | "next", [ast.GeneratorExp() as source, *default], []:
                return self.compile_short_circuit(
                    source, name, self.compile_expression_list(default)
                )
            case "next" | "isinstance", _, _:
                raise UnsupportedSyntaxError(
                    node, "write next(x for x in ...) or isinstance(x, type)"
                )
            case "getattr" | "hasattr", [owner, *_], _ if (
                self.scope.infer_type(owner).name != "module"
            ):
                raise UnsupportedSyntaxError(
                    node, f"{name} works only on a module: annotate it as ModuleType"
                )
            case "min" | "max", [left, right], []:
                return f"${name}OfTwo({self.compile_expression(left)},{self.compile_expression(right)})"
        if name == "zip" or (name in ("min", "max") and len(arguments) > 1):
            argument_list = ast.copy_location(ast.List(arguments), node)
            node = ast.copy_location(ast.Call(node.func, [argument_list], node.keywords), node)
        return self.compile_library_call(node, library_function)

    def check_consumed_immediately(self, node: ast.expr) -> None:
        match self.parents.get(node):
            case ast.For() | ast.Starred() | ast.Assign([ast.Tuple()]):
                return
            case ast.comprehension(_, source) if source is node:
                return
            case ast.Compare(_, [ast.In() | ast.NotIn()], [right]) if right is node:
                return
            case ast.Call(ast.Name(name) | ast.Attribute(_, name)) if name in library.CONSUMERS:
                return
            case ast.Assign([ast.Name(name)]) as statement if self.is_consumed_by_return(
                statement, name
            ):
                return
        raise UnsupportedSyntaxError(
            node, "this is lazy in CPython but not in the browser: put it in list(...)"
        )

    def is_consumed_by_return(self, statement: ast.stmt, name: str) -> bool:
        """Return whether `name` is used once, by a comprehension in the `return` that follows."""
        body = getattr(self.parents[statement], "body", [])
        match body[-2:]:
            case [previous, ast.Return() as last] if previous is statement:
                uses = [n for n in ast.walk(last) if isinstance(n, ast.Name) and n.id == name]
                return len(uses) == 1 and isinstance(self.parents[uses[0]], ast.comprehension)
        return False

    def compile_isinstance(self, value: ast.expr, types: ast.expr) -> str:
        names = set(re.findall(r"[\w.]+", ast.unparse(types)))
        if not names <= library.INSTANCE_TESTS.keys() or ("int" in names) != ("float" in names):
            raise UnsupportedSyntaxError(
                types, "the browser can test only str, bool, list, dict and int | float"
            )
        first_use, reuse = self.store_in_temporary(self.compile_expression(value))
        tests = sorted({library.INSTANCE_TESTS[name] for name in names})
        codes = [test.format(reuse if index else first_use) for index, test in enumerate(tests)]
        return f"({'||'.join(codes)})"

    def compile_math_call(self, node: ast.Call, name: str) -> str:
        if name not in library.MATH:
            raise UnsupportedSyntaxError(
                node, f"math.{name} does not exist in the browser: {DOCS_ADVICE}"
            )
        library_function = library.MATH[name]
        if self.checked and library_function.result == FLOAT:
            return self.compile_positional_call(
                node, "$callInDomain", library_function.signature, library_function.code
            )
        return self.compile_library_call(node, library_function)

    def compile_regex_call(self, node: ast.Call, name: str) -> str:
        if name != "compile" and name not in library.PATTERN_METHODS:
            raise UnsupportedSyntaxError(
                node, f"re.{name} does not exist in the browser: {DOCS_ADVICE}"
            )
        argument_count = 1 if name == "compile" else 3 if name == "sub" else 2
        if node.keywords or len(node.args) != argument_count:
            raise UnsupportedSyntaxError(
                node, "flags and counts cannot be compiled: lower the text first"
            )
        source = node.args[0]
        names = [item.id for item in ast.walk(source) if isinstance(item, ast.Name)]
        if not all(self.scope.is_global(item) for item in names):
            raise UnsupportedSyntaxError(
                node, "a pattern must be known in advance: build it from constants"
            )
        pattern = eval(ast.unparse(source), self.scope.module_globals)
        try:
            code = f"$compilePattern({quote_string(patterns.translate_pattern(pattern))})"
        except re.error as error:
            raise UnsupportedSyntaxError(node, str(error)) from None
        if name == "compile":
            return code
        self.check_pattern_use(node, name, pattern, node.args[1:])
        return f"${name}({code},{self.compile_expression_list(node.args[1:])})"

    def check_pattern_use(
        self, node: ast.Call, name: str, pattern: str, arguments: list[ast.expr]
    ) -> None:
        if name in ("findall", "split", "sub") and patterns.can_match_empty(pattern):
            raise UnsupportedSyntaxError(
                node, f"{name} with empty matches differs in the browser: use + for *"
            )
        if name == "sub" and arguments and "\\" in str(get_literal_value(arguments[0])):
            raise UnsupportedSyntaxError(
                node, "a backslash in a replacement cannot be compiled: pass a lambda"
            )

    def compile_method_call(self, node: ast.Call, function: ast.Attribute) -> str:
        name = function.attr
        if name not in library.METHODS:
            raise UnsupportedSyntaxError(
                node, f"the method {name} does not exist in the browser: {DOCS_ADVICE}"
            )
        if name in library.LAZY:
            self.check_consumed_immediately(node)
        if isinstance(pattern := self.scope.resolve_global(function.value), re.Pattern):
            self.check_pattern_use(node, name, pattern.pattern, node.args)
        if name == "format" and isinstance(template := get_literal_value(function.value), str):
            self.check_template(node, template)
        receiver = self.compile_expression(function.value)
        if name == "append" and len(node.args) == 1 and isinstance(self.parents[node], ast.Expr):
            return f"{receiver}.push({self.compile_expression(node.args[0])})"
        return self.compile_library_call(node, library.METHODS[name], receiver)

    def check_template(self, node: ast.Call, template: str) -> None:
        fields = [part for part in string.Formatter().parse(template) if part[1] is not None]
        for (_, field, spec, conversion), value in zip(fields, [*node.args, *[node] * len(fields)]):
            if field or conversion or (not spec and contains_float(self.scope.infer_type(value))):
                raise UnsupportedSyntaxError(
                    node, "this use of format cannot be compiled: write an f-string"
                )
            if spec:
                self.check_format(node, spec)
