"""Compiles statements, functions and loops."""

import ast
import re
from collections.abc import Callable, Sequence

from regression_lab.app.compiler.calls import CallCompiler
from regression_lab.app.compiler.errors import UnsupportedSyntaxError, build_unsupported_error
from regression_lab.app.compiler.expressions import (
    ORDINARY_KEY,
    SIMPLE_EXPRESSION,
    has_call,
    quote_string,
    strip_parentheses,
)
from regression_lab.app.compiler.inferred_types import (
    ARRAY_TYPES,
    COUNT,
    NUMERIC_TYPES,
    InferredType,
    widen_type,
)
from regression_lab.app.compiler.scopes import (
    Comprehension,
    Function,
    Scope,
    get_literal_value,
    list_parameters,
)


def generate_declaration(scope: Scope, excluded_names: Sequence[str] = ()) -> str:
    names = [scope.get_js_name(name) for name in scope.bindings if name not in excluded_names]
    return f"let {','.join([*names, *scope.temporaries])};" if names or scope.temporaries else ""


def _has_star(nodes: list[ast.expr]) -> bool:
    return any(isinstance(node, ast.Starred) for node in nodes)


class StatementCompiler(CallCompiler):
    def compile_block(self, body: Sequence[ast.stmt]) -> str:
        """Compile `body` without its final semicolon, since a closing brace follows."""
        return "".join(map(self.compile_statement, body)).removesuffix(";")

    def compile_condition(self, node: ast.expr) -> str:
        code = self.compile_truth_test(node)
        return strip_parentheses(node, code) if isinstance(node, ast.BoolOp | ast.Compare) else code

    def compile_statement(self, node: ast.stmt) -> str:
        match node:
            case ast.Pass() | ast.Nonlocal() | ast.Expr(ast.Constant()) | ast.AnnAssign(value=None):
                return ""
            case ast.Expr(value):
                return f"{self.compile_expression(value)};"
            case ast.Return(value):
                return f"return {self.compile_unparenthesized(value) if value else 'null'};"
            case ast.Break() | ast.Continue():
                return f"{type(node).__name__.lower()};"
            case ast.Assign(targets, value):
                return self.compile_assignment(targets, value)
            case ast.AnnAssign(target, _, value) if value:
                return self.compile_assignment([target], value)
            case ast.AugAssign():
                return self.compile_augmented_assignment(node)
            case ast.If(test, body, else_body):
                rest = f"else{{{self.compile_block(else_body)}}}" if else_body else ""
                return f"if({self.compile_condition(test)}){{{self.compile_block(body)}}}{rest}"
            case ast.For(orelse=[_, *_]) | ast.While(orelse=[_, *_]):
                raise UnsupportedSyntaxError(
                    node, "else after a loop cannot be compiled: return from the loop"
                )
            case ast.For(iter=ast.GeneratorExp()):
                raise UnsupportedSyntaxError(
                    node, "a loop cannot run a generator lazily: write [...]"
                )
            case ast.While(test, body):
                return f"while({self.compile_condition(test)}){{{self.compile_block(body)}}}"
            case ast.For(target, source, body):
                return f"{self.compile_loop_header(target, source, self.scope)}{self.compile_block(body)}}}"
            case ast.FunctionDef(name):
                return f"{self.scope.get_js_name(name)}={self.compile_function(node)};"
            case ast.Match():
                return self.compile_match(node)
            case ast.Delete([ast.Subscript(container, key)]):
                return f"$pop({self.compile_expression(container)},{self.compile_key(key)});"
            case ast.Assert(test):
                return f'if(!{self.compile_truth_test(test)})$fail("AssertionError");'
            case ast.Raise(ast.Call(ast.Name(name), [message], [])):
                return f"$fail({quote_string(name + ': ')}+{self.compile_expression(message)});"
            case ast.Raise(ast.Name(name)):
                return f"$fail({quote_string(name)});"
            case ast.Import() | ast.ImportFrom():
                raise UnsupportedSyntaxError(
                    node, "an import cannot be here: move it to the top of the file"
                )
        raise build_unsupported_error(node)

    def compile_assignment(self, targets: list[ast.expr], value: ast.expr) -> str:
        match targets, value:
            case [ast.Tuple(unpack_targets)], ast.Tuple(values) if len(unpack_targets) == len(
                values
            ) and not _has_star([*unpack_targets, *values]):
                names = [self.scope.allocate_temporary() for _ in values]
                steps = "".join(
                    f"{name}={self.compile_unparenthesized(node)};"
                    for name, node in zip(names, values)
                )
                return steps + "".join(map(self.compile_store, unpack_targets, names))
            case [target], _ if not (isinstance(target, ast.Subscript) and has_call(value)):
                return self.compile_store(target, self.compile_unparenthesized(value))
        # Python evaluates the value before the assignment target.
        name = self.scope.allocate_temporary()
        return f"{name}={self.compile_expression(value)};" + "".join(
            self.compile_store(node, name) for node in targets
        )

    def compile_store(self, target: ast.expr, code: str) -> str:
        match target:
            case ast.Name(name):
                return f"{self.scope.get_js_name(name)}={code};"
            case ast.Starred(inner):
                return self.compile_store(inner, code)
            case ast.Tuple(parts) | ast.List(parts):
                name = self.scope.allocate_temporary()
                stars = [
                    f",{index}" for index, part in enumerate(parts) if isinstance(part, ast.Starred)
                ]
                steps = (
                    self.compile_store(part, f"{name}[{index}]") for index, part in enumerate(parts)
                )
                return f"{name}=$unpack({code},{len(parts)}{''.join(stars)});{''.join(steps)}"
            case ast.Subscript(container, ast.Slice(step=None) as bounds):
                container_code = self.compile_expression(container)
                return f"$setSlice({container_code},{code},{self.compile_slice_bounds(bounds)});"
            case ast.Subscript(container, key):
                container_type, name = self.scope.infer_type(container), get_literal_value(key)
                container_code = self.compile_expression(container)
                in_list = container_type.name in ARRAY_TYPES and not self.checked
                if (in_list and self.scope.infer_type(key) == COUNT) or (
                    container_type.record and isinstance(name, str) and ORDINARY_KEY.fullmatch(name)
                ):
                    return f"{self.compile_member_access(container_code, key)}={code};"
                if (
                    in_list
                    and SIMPLE_EXPRESSION.fullmatch(container_code)
                    and SIMPLE_EXPRESSION.fullmatch(self.compile_key(key))
                ):
                    return f"{self.compile_subscript(target)}={code};"
                return f"$setItem({container_code},{self.compile_key(key)},{code});"
        raise UnsupportedSyntaxError(
            target, "this cannot be assigned to in the browser: use a dict"
        )

    def compile_augmented_assignment(self, node: ast.AugAssign) -> str:
        """Compile `+=` and similar operators, which mutate a list or a dict in place."""
        target, steps = node.target, ""
        if isinstance(target, ast.Subscript) and has_call(target):
            parts: list[ast.expr] = []
            for part in (target.value, target.slice):
                name = f"$v{next(self.id_counter)}"  # unlike a temporary, a variable has a type
                self.scope.variable_types[name] = self.scope.infer_type(part)
                self.scope.bindings[name] = [part]
                steps += f"{self.scope.get_js_name(name)}={self.compile_expression(part)};"
                parts.append(ast.Name(name))
            target = ast.Subscript(parts[0], parts[1])
        in_place_helper = {
            ast.Add: "$addInPlace",
            ast.Mult: "$multiplyInPlace",
            ast.BitOr: "$bitOrInPlace",
        }.get(type(node.op))
        result = ast.copy_location(ast.BinOp(target, node.op, node.value), node)
        type_names = self.scope.infer_type(target).name, self.scope.infer_type(result).name
        if in_place_helper and not (
            type_names[0] in (*NUMERIC_TYPES, "str", "tuple") or type_names[1] in NUMERIC_TYPES
        ):
            left, right = map(self.compile_expression, (target, node.value))
            code = f"{in_place_helper}({left},{right})"
        else:
            code = self.compile_expression(result)
        return steps + self.compile_store(target, code)

    def compile_match(self, node: ast.Match) -> str:
        name = self.scope.allocate_temporary()

        def compile_pattern(pattern: ast.pattern) -> str:
            match pattern:
                case ast.MatchValue(value) if get_literal_value(value) is not None:
                    return f"$isEqual({name},{self.compile_expression(value)})"
                case ast.MatchSingleton(None):
                    return f"{name}==null"
                case ast.MatchOr(choices):
                    return f"({'||'.join(map(compile_pattern, choices))})"
                case ast.MatchAs(None, None):
                    return "true"
            raise UnsupportedSyntaxError(
                pattern, "a case must be a literal, None or _: write an if"
            )

        cases = []
        for case in node.cases:
            condition = compile_pattern(case.pattern)
            if case.guard:
                condition += f"&&{self.compile_truth_test(case.guard)}"
            cases.append(f"if({condition}){{{self.compile_block(case.body)}}}")
        return f"{name}={self.compile_expression(node.subject)};{'else '.join(cases)}"

    def compile_loop_header(self, target: ast.expr, source: ast.expr, outer: Scope) -> str:
        """Return a loop header with its brace left open. `source` is evaluated in scope `outer`."""
        counter = f"_{next(self.id_counter)}"
        name, arguments = outer.get_builtin_name(source), getattr(source, "args", [])
        is_plain_call = name and not getattr(source, "keywords", []) and not _has_star(arguments)
        unpack_targets = (
            target.elts if isinstance(target, ast.Tuple) and not _has_star(target.elts) else []
        )
        with self.use_scope(outer):
            step = get_literal_value(arguments[2]) if len(arguments) == 3 else 1
            if (
                is_plain_call
                and name == "range"
                and 1 <= len(arguments) <= 3
                and type(step) is int
                and step
            ):
                bounds = [self.compile_expression(item) for item in arguments[:2]]
                bounds = [
                    f"$requireInteger({bound})" if self.checked else bound for bound in bounds
                ]
                start, stop = ["0", *bounds][-2:]
                comparison = "<" if step > 0 else ">"
                head, stores = (
                    f"{counter}={start},{counter}n={stop};{counter}{comparison}{counter}n;{counter}+={step}",
                    [(target, counter)],
                )
            else:
                is_enumerate = (
                    is_plain_call
                    and name == "enumerate"
                    and len(arguments) == 1
                    and len(unpack_targets) == 2
                )
                is_zip = (
                    is_plain_call and name == "zip" and len(unpack_targets) == len(arguments) > 0
                )
                lists = {
                    f"{counter}_{number or ''}": self.compile_iterable(item)
                    for number, item in enumerate(arguments if is_enumerate or is_zip else [source])
                }
                items = [counter] * bool(is_enumerate) + [f"{item}[{counter}]" for item in lists]
                stores = list(zip(unpack_targets if is_enumerate or is_zip else [target], items))
                starts = ",".join(f"{item}={code}" for item, code in lists.items())
                condition = "&&".join(f"{counter}<{item}.length" for item in lists)
                head = f"{starts},{counter}=0;{condition};{counter}++"
        assignments = "".join(self.compile_store(node, code) for node, code in stores)
        return f"for(let {head}){{{assignments}"

    def compile_comprehension_loops(
        self, node: Comprehension, prologue: str, compile_body: Callable[[], str], result: str
    ) -> str:
        if not isinstance(node, ast.DictComp) and isinstance(node.elt, ast.Starred):
            raise UnsupportedSyntaxError(
                node, "* in a comprehension cannot be compiled: add a second `for` clause"
            )
        outer, inner = self.scope, self.scope.create_comprehension_scope(node)
        code = ""
        with self.use_scope(inner):
            for index, loop in enumerate(node.generators):
                code += self.compile_loop_header(loop.target, loop.iter, inner if index else outer)
                code += "".join(
                    f"if(!{self.compile_truth_test(test)})continue;" for test in loop.ifs
                )
            code += compile_body() + "}" * len(node.generators)
        return f"(()=>{{{generate_declaration(inner)}{prologue}{code}return {result}}})()"

    def compile_comprehension(self, node: Comprehension) -> str:
        if isinstance(node, ast.DictComp):
            key, value = node.key, node.value
            if value is None:
                raise UnsupportedSyntaxError(
                    node, "** in a comprehension cannot be compiled: loop over items()"
                )
            return self.compile_comprehension_loops(
                node,
                "let $={};",
                lambda: f"$setItem($,{self.compile_key(key)},{self.compile_expression(value)})",
                "$",
            )
        if isinstance(node, ast.GeneratorExp):
            self.check_consumed_immediately(node)
        item = node.elt
        return self.compile_comprehension_loops(
            node, "let $=[];", lambda: f"$.push({self.compile_unparenthesized(item)})", "$"
        )

    def compile_short_circuit(self, node: ast.GeneratorExp, name: str, default: str) -> str:
        """Compile `any`, `all` or `next` over a generator expression, with short-circuiting."""
        if name == "any":
            return self.compile_comprehension_loops(
                node, "", lambda: f"if({self.compile_truth_test(node.elt)})return true", "false"
            )
        if name == "all":
            return self.compile_comprehension_loops(
                node, "", lambda: f"if(!{self.compile_truth_test(node.elt)})return false", "true"
            )
        first_match = self.compile_comprehension_loops(
            node, "", lambda: f"return {self.compile_expression(node.elt)}", "undefined"
        )
        return f"$requireValue({first_match},{default or 'undefined'})"

    def compile_function(self, node: Function) -> str:
        arguments = node.args
        if getattr(node, "decorator_list", []):
            raise UnsupportedSyntaxError(
                node, "a decorator cannot be compiled: call the wrapper yourself"
            )
        if arguments.kwarg or (arguments.vararg and arguments.kwonlyargs):
            raise UnsupportedSyntaxError(
                node, "these starred parameters cannot be compiled: pass a list or dict"
            )
        parameter_nodes = list_parameters(node)
        inner = Scope(self.scope, self.scope.module_globals)
        inner.collect_bindings(
            node.body if isinstance(node.body, list) else [node.body], parameter_nodes
        )
        if arguments.vararg:
            inner.variable_types[arguments.vararg.arg] = InferredType(
                "tuple", widen_type(inner.variable_types[arguments.vararg.arg])
            )
        inner.infer_variable_types()
        required = len(arguments.posonlyargs) + len(arguments.args) - len(arguments.defaults)
        defaults = [*[None] * required, *arguments.defaults, *arguments.kw_defaults, None]
        names: list[str] = []
        captured_defaults: dict[str, str] = {}  # evaluated once, at function definition
        for parameter, default in zip(parameter_nodes, defaults):
            name = "..." * (parameter is arguments.vararg) + inner.get_js_name(parameter.arg)
            if isinstance(default, ast.Constant):
                name += f"={self.compile_expression(default)}"
            elif default:
                captured_defaults[f"{name}$d"] = self.compile_expression(default)
                name += f"={name}$d"
            names.append(name)
        steps = node.body if isinstance(node.body, list) else [ast.Return(node.body)]
        with self.use_scope(inner):
            body = self.compile_block(
                steps if isinstance(steps[-1], ast.Return) else [*steps, ast.Return()]
            )
        body = generate_declaration(inner, [parameter.arg for parameter in parameter_nodes]) + body
        return_only = re.fullmatch(r"return ([^{;][^;]*)", body)
        code = f"({','.join(names)})=>{return_only[1] if return_only else f'{{{body}}}'}"
        return (
            f"(({','.join(captured_defaults)})=>{code})({','.join(captured_defaults.values())})"
            if captured_defaults
            else code
        )
