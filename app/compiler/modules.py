"""Compiles a module: its imports, type-only declarations and exports."""

import ast
import inspect
import itertools
import typing

from regression_lab.app.compiler import library
from regression_lab.app.compiler.errors import UnsupportedSyntaxError, build_unsupported_error
from regression_lab.app.compiler.expressions import is_type
from regression_lab.app.compiler.linking import WHOLE_MODULE, CompiledModule
from regression_lab.app.compiler.statements import StatementCompiler, generate_declaration

TYPE_ONLY_MODULES = ("__future__", "typing", "collections.abc")


def is_type_only_module(module: str) -> bool:
    return module in TYPE_ONLY_MODULES or module.endswith("types")


def check_imports(tree: ast.Module) -> None:
    for node in tree.body:
        if isinstance(node, ast.ImportFrom) and (node.level or node.names[0].name == "*"):
            raise UnsupportedSyntaxError(
                node, "write the module's whole name, and each name that you need"
            )
        if isinstance(node, ast.Import | ast.ImportFrom):
            if node.is_lazy:
                raise UnsupportedSyntaxError(
                    node, "a lazy import cannot be compiled: remove `lazy`"
                )
            source = getattr(node, "module", None)
            if source == "unicodedata" and [alias.name for alias in node.names] == ["normalize"]:
                continue
            for module in [source] if source else [alias.name for alias in node.names]:
                is_project_module = source and module.startswith("regression_lab.")
                if not (is_project_module or module in (*TYPE_ONLY_MODULES, "types", "math", "re")):
                    advice = "use math, re, typing or `from regression_lab... import name`"
                    raise UnsupportedSyntaxError(
                        node, f"cannot import {module} in the browser: {advice}"
                    )


class ModuleCompiler(StatementCompiler):
    imports: dict[str, dict[str, str]]

    def compile_module(self, tree: ast.Module) -> CompiledModule:
        self.imports = {}
        self.constants: list[str] = []
        body = [node for node in tree.body if not self.register_if_type_only(node)]
        lines = [line for node in body if (line := self.compile_top_level(node))]
        exports = {
            name: self.scope.get_js_name(name)
            for name, binding_nodes in self.scope.bindings.items()
            if name not in self.type_names and not isinstance(binding_nodes[0], ast.alias)
        }
        variables = generate_declaration(self.scope, [*self.constants, *self.type_names])
        for index in range(1, len(lines)):  # consecutive constants share one `const`
            if lines[index].startswith("const ") and lines[index - 1].startswith(("const ", ",")):
                lines[index - 1], lines[index] = (
                    lines[index - 1][:-1],
                    "," + lines[index].removeprefix("const "),
                )
        return CompiledModule(variables + "\n".join(lines), self.imports, exports)

    def register_if_type_only(self, node: ast.stmt) -> bool:
        values = self.scope.module_globals
        match node:
            case ast.If(ast.Name("TYPE_CHECKING"), body, []):
                guarded_nodes = [item for part in body for item in ast.walk(part)]
                names = [
                    name
                    for name, binding_nodes in self.scope.bindings.items()
                    if binding_nodes[0] in guarded_nodes
                ]
            case ast.ClassDef(name):
                if not (
                    typing.is_typeddict(values[name]) or typing.Protocol in values[name].__bases__
                ):
                    raise build_unsupported_error(node)
                names = [name]
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)) if is_type(
                values.get(name)
            ):
                names = [name]
            case ast.TypeAlias(ast.Name(name)):
                names = [name]
            case ast.Import(aliases) if all(is_type_only_module(item.name) for item in aliases):
                names = [item.asname or item.name for item in aliases]
            case ast.ImportFrom(module, aliases) if module and is_type_only_module(module):
                names = [item.asname or item.name for item in aliases]
                for name in names if module not in TYPE_ONLY_MODULES else ():
                    if not is_type(values[name]):
                        advice = f"{module} holds only types: move {name} to a compiled module"
                        raise UnsupportedSyntaxError(node, advice)
            case _:
                return False
        self.type_names.update(names)
        return True

    def compile_top_level(self, node: ast.stmt) -> str:
        self.id_counter = itertools.count()
        if isinstance(node, ast.Import):
            return ""
        if isinstance(node, ast.ImportFrom):
            return self.compile_import(node)
        match node:
            case (
                ast.FunctionDef(name)
                | ast.Assign([ast.Name(name)])
                | ast.AnnAssign(ast.Name(name), value=ast.expr())
            ) if self.scope.is_global(name):
                self.constants.append(name)  # `const` lets the JavaScript engine inline it
                return f"const {self.compile_statement(node)}"
        return self.compile_statement(node)

    def compile_import(self, node: ast.ImportFrom) -> str:
        module, code = str(node.module), ""
        for alias in node.names:
            name = alias.asname or alias.name
            value, js_name = self.scope.module_globals[name], self.scope.get_js_name(name)
            if not self.scope.is_global(name):
                raise UnsupportedSyntaxError(
                    node, f"{name} is both imported and assigned: rename one"
                )
            self.constants.append(name)
            submodule_name = value.__name__ if inspect.ismodule(value) else ""
            if module == "math" and alias.name in library.MATH_CONSTANTS:
                code += f"const {js_name}={library.MATH_CONSTANTS[alias.name]};"
            elif (
                module in ("math", "re", "unicodedata")
                or is_type(value)
                or is_type_only_module(submodule_name)
            ):
                self.type_names.add(name)
            elif submodule_name:
                self.imports.setdefault(submodule_name, {})[js_name] = WHOLE_MODULE
            else:
                self.imports.setdefault(module, {})[js_name] = alias.name
        return code
