import ast
import importlib
import inspect

from babel.messages.pofile import read_po

from regression_lab.app.compiler.program import compile_with_dependencies
from regression_lab.app.labs import LABS
from regression_lab.app.locale.template import TEMPLATE_PATH, build_template


def test_the_template_lists_every_message():
    with TEMPLATE_PATH.open("rb") as file:
        stored = {message.id for message in read_po(file)}
    extracted = {message.id for message in build_template()}
    assert extracted ^ stored == set(), "Run: python -m regression_lab.app.locale.template"


def test_no_message_is_translated_at_import_time():
    offending_modules = []
    for name in compile_with_dependencies(
        module for lab_class in LABS.values() for module in lab_class().list_modules()
    ):
        for statement in ast.parse(inspect.getsource(importlib.import_module(name))).body:
            if isinstance(statement, ast.Assign | ast.AnnAssign):
                calls = [node for node in ast.walk(statement) if isinstance(node, ast.Call)]
                offending_modules += [
                    name for call in calls if ast.unparse(call.func).startswith("translate")
                ]
    assert offending_modules == []
