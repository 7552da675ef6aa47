"""Compiles Python modules, and those that they import, to JavaScript. See docs/compiled-python.md."""

import ast
import importlib
import inspect
import traceback
from collections.abc import Collection, Iterable, Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any

from regression_lab.app.bundler.scripts import EXPORT, join_scripts
from regression_lab.app.caching.disk import get_cached
from regression_lab.app.compiler.errors import CompileError, UnsupportedSyntaxError
from regression_lab.app.compiler.linking import CompiledModule, link_modules
from regression_lab.app.compiler.modules import ModuleCompiler, check_imports
from regression_lab.app.compiler.scopes import Scope

__all__ = [
    "CompileError",
    "compile_in_parts",
    "compile_program",
    "compile_source",
    "compile_with_dependencies",
]

RUNTIME = "regression_lab.app.compiler.runtime"
RUNTIME_FILES = ("values.js", "numbers.js", "dicts.js", "lists.js", "text.js", "patterns.js")


def compile_source(source: str, filename: str, *, checked: bool = False) -> CompiledModule:
    """Compile `source`. `checked` selects the test build, which throws wherever CPython raises."""
    return _compile(source, filename, None, checked=checked)


def _compile(
    source: str, filename: str, module_globals: dict[str, Any] | None, *, checked: bool
) -> CompiledModule:
    try:
        tree = ast.parse(source, filename)
        check_imports(tree)
        scope = Scope(
            None,
            _execute_module(tree, filename) if module_globals is None else module_globals,
            readable_names=checked,
        )
        scope.collect_bindings(tree.body)
        scope.infer_variable_types()
        return ModuleCompiler(scope, tree, checked=checked).compile_module(tree)
    except UnsupportedSyntaxError as error:
        raise CompileError(f"{filename}, line {error.line}: {error}") from None


def _execute_module(tree: ast.Module, filename: str) -> dict[str, Any]:
    """Execute `tree` and return its globals, which supply types, signatures and patterns."""
    module_globals: dict[str, Any] = {"__name__": filename}
    try:
        exec(compile(tree, filename, "exec"), module_globals)
    except Exception as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [frame.lineno for frame in frames if frame.filename == filename]
        line = lines[-1] if lines else getattr(error, "lineno", 1)
        raise CompileError(f"{filename}, line {line}: CPython raises {error!r}") from error
    return module_globals


@cache
def _compile_module(name: str, *, checked: bool) -> CompiledModule:
    module = importlib.import_module(name)
    path = inspect.getfile(module)

    def compile_to_dict() -> dict[str, Any]:
        source = Path(path).read_text(encoding="utf-8")
        return vars(_compile(source, path, vars(module), checked=checked))

    return CompiledModule(
        **get_cached(Path(path), "checked" if checked else "script", compile_to_dict)
    )


def compile_with_dependencies(
    names: Iterable[str], *, checked: bool = False
) -> dict[str, CompiledModule]:
    """Compile the modules in `names` and their transitive imports."""
    modules: dict[str, CompiledModule] = {}
    pending_names = list(names)
    while pending_names:
        if (name := pending_names.pop()) not in modules:
            modules[name] = _compile_module(name, checked=checked)
            pending_names += modules[name].imports
    return dict(sorted(modules.items()))


@cache
def _build_runtime() -> str:
    """Return code that defines `$name` for each runtime export. No Python name starts with $."""
    sources = (files(RUNTIME).joinpath(name).read_text(encoding="utf-8") for name in RUNTIME_FILES)
    names = ",".join(f"{name}:${name}" for source in sources for name in EXPORT.findall(source))
    return f"const {{{names}}} = {join_scripts(RUNTIME, *RUNTIME_FILES)};"


def _format_object(modules: Iterable[str]) -> str:
    return "{\n" + ",\n".join(modules) + "\n}"


def _build_program(modules: Iterable[str], *, checked: bool = False) -> str:
    checked_flag = "$build.checked = true;\n" if checked else ""
    return f"{_build_runtime()}\n{checked_flag}const PYTHON_MODULES = {_format_object(modules)};"


def compile_program(names: Iterable[str], *, checked: bool = False) -> str:
    """Return JavaScript that defines `PYTHON_MODULES`, which `browser/modules.js` loads lazily."""
    entries = set(names)
    return _build_program(
        link_modules(compile_with_dependencies(entries, checked=checked), entries).values(),
        checked=checked,
    )


def compile_in_parts(
    shared: Collection[str], modules_by_consumer: Mapping[str, Collection[str]]
) -> tuple[str, dict[str, str]]:
    """Return a program with the `shared` modules, and scripts that add the other modules to it.

    Each script's key lists its consumers, separated by spaces, so that the browser parses only
    the code of the lab that is opened.
    """
    entries = {*shared, *(name for names in modules_by_consumer.values() for name in names)}
    modules = link_modules(compile_with_dependencies(entries), entries)
    program = _build_program(modules.pop(name) for name in compile_with_dependencies(shared))
    dependencies = {
        consumer: compile_with_dependencies(names)
        for consumer, names in modules_by_consumer.items()
    }
    parts: dict[str, list[str]] = {}
    for name, code in modules.items():
        parts.setdefault(
            " ".join(
                consumer for consumer in modules_by_consumer if name in dependencies[consumer]
            ),
            [],
        ).append(code)
    return program, {
        consumer_keys: f"Object.assign(PYTHON_MODULES,{_format_object(codes)});"
        for consumer_keys, codes in parts.items()
    }
