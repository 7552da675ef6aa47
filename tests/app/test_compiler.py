"""Compiled Python gives the same results as CPython, or is rejected with advice."""

import json
import math
import random
import textwrap
from pathlib import Path

import pytest

from regression_lab.app.bundler.scripts import join_scripts
from regression_lab.app.compiler import library
from regression_lab.app.compiler.program import CompileError, compile_program, compile_source
from support import probes

RUN_PROBES_SCRIPT = """(names) => names.map((name) => {
    const isNonJson = (value) => value === undefined || (typeof value === "number" && !isFinite(value));
    try {
        return JSON.stringify(probes[name](), (_, value) => (isNonJson(value) ? `<${value}>` : value));
    } catch (error) {
        return JSON.stringify(error instanceof ReferenceError ? error.message : "raised");
    }
})"""
BOTH_BUILDS = pytest.mark.parametrize("checked", [False, True], ids=["release", "test build"])
VALUES = {
    "int": ["0", "1", "-1", "2", "7", "-3", "i", "j"],
    "float": ["0.5", "-2.5", "0.1", "3.0", "1e-7", "x"],
    "str": ["''", "'a'", "' a b '", "'10'", "'😀é'", "s"],
    "list": ["[]", "[0]", "[3, -1, 2]", "a"],
    "bool": ["True", "False"],
}
FORMS = {
    "int": "<int>+<int> ; <int>-<int> ; <int>*<int> ; <int>//<int> ; <int>%<int> ; -<int> ; "
    "<int>&<int> ; <int>|<int> ; <int>^<int> ; <int>>>2 ; len(<str>) ; <list>[<int>] ; sum(<list>) ; "
    "round(<float>) ; max(<int>,<int>) ; min(<list>) ; <str>.find(<str>) ; math.floor(<float>)",
    "float": "<float>+<int> ; <float>*<float> ; <int>/<int> ; <float>%<float> ; <float>//<float> ; "
    "abs(<float>) ; round(<float>,1)",
    "str": "<str>+<str> ; <str>*<int> ; <str>[<int>] ; <str>[<int>:<int>] ; <str>.strip(<str>) ; "
    "str(<int>) ; str(<bool>) ; <str>.replace(<str>,<str>) ; <str>.join(<str>.split()) ; "
    "'{:.1f}'.format(abs(<float>)) ; '{:.1e}'.format(abs(<float>))",
    "list": "<list>+<list> ; <list>*<int> ; <list>[<int>:<int>:<int>] ; sorted(<list>,reverse=<bool>) ; "
    "[i*<int> for i in <list> if <bool>] ; [*<list>,<int>] ; list(range(<int>,<int>))",
    "bool": "<int><<float><=<int> ; <str><<str> ; <list>>=<list> ; <list>==<list> ; <str>==<int> ; "
    "<int>!=<bool> ; <int> in <list> ; <str> in <str> ; not <list> ; not <float> ; bool(<str>)",
}


def build_probe_module(bodies):
    functions = (
        f"def probe{index}():\n{textwrap.indent(body, ' ')}\n" for index, body in enumerate(bodies)
    )
    return probes.PRELUDE + "".join(functions)


def normalize_value(value):
    """Return `value` in a form whose equality distinguishes True from 1, and dict key order."""
    if isinstance(value, float) and not math.isfinite(value):
        return f"<{json.dumps(value)}>"
    if isinstance(value, list | tuple):
        return [normalize_value(item) for item in value]
    if isinstance(value, dict):
        return ("dict", normalize_value(list(value.items())))
    return ("bool", value) if isinstance(value, bool) else value


def run_in_cpython(bodies):
    names, results = {}, []
    exec(build_probe_module(bodies), names)
    for index in range(len(bodies)):
        try:
            results.append(normalize_value(names[f"probe{index}"]()))
        except Exception:
            results.append("raised")
    return results


@pytest.fixture
def run_in_browser(chromium):
    def run(bodies, checked):
        module = compile_source(build_probe_module(bodies), "probes", checked=checked)
        program = compile_program(module.imports, checked=checked)
        loader = join_scripts("regression_lab.widgets.browser", "modules.js")
        with chromium.new_page() as page:
            page.evaluate(
                f"() => {{'use strict';{program}\nwindow.probes = ({module.code})({loader}.loadModule);}}"
            )
            texts = page.evaluate(
                RUN_PROBES_SCRIPT, [f"probe{index}" for index in range(len(bodies))]
            )
        return [normalize_value(json.loads(text, parse_int=float)) for text in texts]

    return run


def find_mismatches(bodies, expected, actual):
    return [row for row in zip(bodies, expected, actual, strict=True) if row[1] != row[2]]


@BOTH_BUILDS
def test_edge_cases_agree_with_cpython(run_in_browser, checked):
    expected = run_in_cpython(probes.AGREEING_BODIES)
    assert "raised" not in expected
    assert (
        find_mismatches(
            probes.AGREEING_BODIES, expected, run_in_browser(probes.AGREEING_BODIES, checked)
        )
        == []
    )


def test_the_test_build_throws_where_cpython_raises_or_differs(run_in_browser):
    assert run_in_cpython(probes.RAISING_BODIES) == ["raised"] * len(probes.RAISING_BODIES)
    assert "raised" not in run_in_cpython(probes.UNREPRESENTABLE_BODIES)
    bodies = probes.RAISING_BODIES + probes.UNREPRESENTABLE_BODIES
    assert find_mismatches(bodies, ["raised"] * len(bodies), run_in_browser(bodies, True)) == []


def generate_expression(rng, kind, depth):
    if depth == 0:
        return f"({rng.choice(VALUES[kind])})"
    placeholder = f"<{kind}>"
    general = [
        f"as_any({placeholder})",
        f"{placeholder} or {placeholder}",
        f"{placeholder} and {placeholder}",
        f"{placeholder} if <list> else {placeholder}",
    ]
    code = rng.choice(general if rng.random() < 0.3 else FORMS[kind].split(" ; "))
    for inner in VALUES:
        while f"<{inner}>" in code:
            part = generate_expression(rng, inner, rng.randrange(depth))
            code = code.replace(f"<{inner}>", part, 1)
    return f"({code})"


def is_accepted(expression):
    """Exclude division by a literal zero, which the compiler rejects."""
    return not any(f"{sign}(0)" in expression for sign in "/%")


@BOTH_BUILDS
def test_random_expressions_agree_with_cpython(run_in_browser, checked):
    rng = random.Random(checked)
    start = "i = 3; j = -2; x = -1.25; s = 'b😀 '; a = [4, 0, -5, 4]; return "
    expressions = [generate_expression(rng, rng.choice(list(VALUES)), 3) for _ in range(600)]
    bodies = [start + expression for expression in expressions if is_accepted(expression)]
    if not checked:
        bodies = [
            body for body, result in zip(bodies, run_in_cpython(bodies)) if result != "raised"
        ]
    assert len(bodies) > 400
    assert find_mismatches(bodies, run_in_cpython(bodies), run_in_browser(bodies, checked)) == []


@pytest.mark.filterwarnings("ignore::SyntaxWarning")
@pytest.mark.parametrize(("body", "advice"), probes.UNSUPPORTED_BODIES)
def test_unsupported_syntax_is_rejected_with_the_line_and_advice(body, advice):
    line = probes.PRELUDE.count("\n") + 2
    with pytest.raises(CompileError, match=f"^probe.py, line {line}: ") as error_info:
        compile_source(build_probe_module([body]), "probe.py")
    assert advice in str(error_info.value)


@pytest.mark.parametrize(
    ("source", "advice"),
    [
        ("import numpy", "cannot import numpy"),
        ("from math import *", "each name"),
        ("from regression_lab.widgets.types import __doc__", "holds only types"),
        ("class Point: pass", "TypedDict"),
        ("lazy import math", "remove `lazy`"),
        ("a = missing", "NameError"),
    ],
)
def test_unsupported_imports_and_definitions_are_rejected(source, advice):
    with pytest.raises(CompileError, match=f"line 1: .*{advice}"):
        compile_source(source, "probe.py")


def test_the_docs_list_every_function():
    docs = (Path(__file__).parents[2] / "docs/compiled-python.md").read_text(encoding="utf-8")
    names = [*library.BUILT_INS, *library.MATH, *library.MATH_CONSTANTS, *library.METHODS]
    assert [name for name in names if f"`{name}`" not in docs] == []


def test_an_imported_module_that_cannot_be_compiled_is_named():
    with pytest.raises(CompileError, match=r"errors.py, line \d+: "):
        compile_program(["regression_lab.app.errors"])


@pytest.mark.parametrize(
    ("declaration", "annotation"),
    [
        ("type Row = list[float]", "Row"),
        ("type Cells = list[float]; type Row = Cells", "Row"),
        ("type Row[Item] = list[Item]", "Row[float]"),
        ("type Cell = float", "list[Cell]"),
        ("from regression_lab.app.stats.types import Vector", "Vector"),
    ],
)
def test_a_type_alias_compiles_to_the_same_code_as_its_value(declaration, annotation):
    def compile_function(hint):
        function = f"def double(xs: {hint}):\n return [xs[i] * 2 for i in range(len(xs))]"
        return compile_source(f"{declaration}\n{function}", "probe.py").body

    assert compile_function(annotation) == compile_function("list[float]")
    assert compile_function(annotation) != compile_function("object")


def test_type_parameters_and_recursive_aliases_keep_the_outer_type():
    for header in ["def count[Item](xs: list[Item])", "type T = list[T]\ndef count(xs: T)"]:
        assert ".length" in compile_source(f"{header}: return len(xs)", "probe.py").body
