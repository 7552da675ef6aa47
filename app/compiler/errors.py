"""The compiler's errors."""

import ast

from regression_lab.app.errors import UserError


class CompileError(UserError):
    """Python that cannot be compiled. The message gives the file, the line and an alternative."""


class UnsupportedSyntaxError(Exception):
    """Carries only the line. The compiler's entry point converts it to a `CompileError`."""

    def __init__(self, node: ast.AST, advice: str) -> None:
        super().__init__(advice)
        self.line: int = getattr(node, "lineno", 1)


ADVICE_BY_NODE_TYPE = {
    "ClassDef": "a class cannot be compiled: write functions and a TypedDict",
    "Try": "try cannot be compiled: test the value first",
    "Set": "a set cannot be compiled: write a list, or a dict with the members as keys",
    "SetComp": "a set cannot be compiled: write a dict with the members as keys",
    "Yield": "yield cannot be compiled: return a list",
    "YieldFrom": "yield cannot be compiled: return a list",
    "Global": "global cannot be compiled: pass the value in and return the new one",
    "Slice": "a slice cannot be used here: build a new list",
}


def build_unsupported_error(node: ast.AST) -> UnsupportedSyntaxError:
    name = type(node).__name__
    default_advice = f"{name} cannot be compiled: use the forms in docs/compiled-python.md"
    return UnsupportedSyntaxError(node, ADVICE_BY_NODE_TYPE.get(name, default_advice))
