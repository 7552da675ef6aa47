"""Checks the placeholders of each translated message against the values passed with it."""

import ast
import inspect
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import TypedDict

from regression_lab.app.caching.disk import get_cached
from regression_lab.app.compiler.program import compile_with_dependencies
from regression_lab.app.errors import describe_unknown_name
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.lessons.templates import PLACEHOLDER

TRANSLATION_FUNCTIONS = ("translate", "translate_nodes", "translate_plural", "mark_for_translation")


class TranslationCall(TypedDict):
    line: int
    is_concatenated: bool
    placeholders: list[str]
    provided_names: list[str]
    has_dynamic_values: bool  # some values are not literal keys in the call


class ModuleScan(TypedDict):
    calls: list[TranslationCall]
    keys: list[str]  # of every dict in the module


def find_placeholder_errors(lab: Lab) -> list[str]:
    scans = {
        module: _scan_module(module) for module in compile_with_dependencies(lab.list_modules())
    }
    all_keys = {key for scan in scans.values() for key in scan["keys"]}
    return [
        f"{module}, line {call['line']}: {error}"
        for module, scan in scans.items()
        for call in scan["calls"]
        for error in _find_call_errors(call, all_keys)
    ]


def _find_call_errors(call: TranslationCall, all_keys: set[str]) -> list[str]:
    """Check `call`. With dynamic values, a placeholder only has to be in `all_keys`."""
    if call["is_concatenated"]:
        return ["A sentence made of pieces cannot be translated. Write it whole, with {names}."]
    missing = [name for name in call["placeholders"] if name not in call["provided_names"]]
    available_names = all_keys if call["has_dynamic_values"] else set(call["provided_names"])
    return [
        describe_unknown_name("value", name, available_names)
        for name in missing
        if name not in available_names
    ]


@cache
def _scan_module(module: str) -> ModuleScan:
    path = Path(inspect.getfile(import_module(module)))
    scan: ModuleScan = get_cached(
        path, "sentences", lambda: _scan_tree(ast.parse(path.read_bytes()))
    )
    return scan


def _scan_tree(tree: ast.Module) -> ModuleScan:
    scan: ModuleScan = {"calls": [], "keys": []}
    for node in ast.walk(tree):
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in TRANSLATION_FUNCTIONS:
            scan["calls"].append(_parse_translation_call(node))
        elif isinstance(node, ast.Dict):
            scan["keys"] += _get_literal_keys(node)
    return scan


def _get_literal_keys(values: ast.Dict) -> list[str]:
    return [str(key.value) for key in values.keys if isinstance(key, ast.Constant)]


def _parse_translation_call(call: ast.Call) -> TranslationCall:
    last_argument, function_name = call.args[-1], ast.unparse(call.func)
    is_plural = function_name == "translate_plural"
    literal_keys = _get_literal_keys(last_argument) if isinstance(last_argument, ast.Dict) else []
    has_only_literal_keys = isinstance(last_argument, ast.Dict) and len(literal_keys) == len(
        last_argument.keys
    )
    has_values = function_name == "mark_for_translation" or len(call.args) > (3 if is_plural else 1)
    texts = [str(argument.value) for argument in call.args if isinstance(argument, ast.Constant)]
    return {
        "line": call.lineno,
        "is_concatenated": isinstance(call.args[0], ast.JoinedStr | ast.BinOp),
        "placeholders": [name for text in texts for name in PLACEHOLDER.findall(text)],
        "provided_names": [*literal_keys, "count"] if is_plural else literal_keys,
        "has_dynamic_values": has_values and not has_only_literal_keys,
    }
