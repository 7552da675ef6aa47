"""A seed gives exactly the same question and verdicts in CPython and in the browser."""

import ast
import cProfile
import importlib
import inspect
import json
import pstats

from regression_lab.app.bundler.scripts import join_scripts
from regression_lab.app.compiler.program import compile_program, compile_with_dependencies
from regression_lab.app.practice import checking, registry

SEEDS = [*range(24), registry.MAX_SEED]
MODULES = [registry.__name__, checking.__name__]
GENERATE = """([[registry, checking], casesText]) => JSON.stringify(
    JSON.parse(casesText).map(([name, seed, responses]) => {
        const question = loadModule(registry).generate_question(name, seed);
        const { check_answer } = loadModule(checking);
        return [question, responses.map((response) => check_answer(question, response))];
    }))"""


def list_responses(question):
    answer = question["answer"]
    responses = [answer, *(wrong["answer"] for wrong in question["wrong_answers"])]
    if question["kind"] == "number":
        return [*responses, question["answer_text"], "", answer + 0.02, 10 * answer]
    if question["kind"] == "drag":
        changes = [(1, 9), (1, -9), (-1, 0), (1.1, 0), (0.9, 0)]
        return responses + [[answer[0] * factor, answer[1] + shift] for factor, shift in changes]
    return [*responses, answer[::-1], answer[1:]] if isinstance(answer, list) else responses


def run_cases():
    """Return the (skill, seed, responses) cases, and CPython's question and verdicts for each."""
    cases, results = [], []
    for name in registry.SKILLS:
        for seed in SEEDS:
            question = registry.generate_question(name, seed)
            responses = list_responses(question)
            cases.append([name, seed, responses])
            results.append(
                [question, [checking.check_answer(question, item) for item in responses]]
            )
    return cases, json.loads(json.dumps(results))


def iter_skill_functions():
    for name in compile_with_dependencies(MODULES):
        if name.startswith(registry.__package__):
            module = importlib.import_module(name)
            for node in ast.walk(ast.parse(inspect.getsource(module))):
                if isinstance(node, ast.FunctionDef):
                    yield module.__file__, node.name


def test_questions_agree_with_cpython(chromium):
    profile = cProfile.Profile(builtins=False)
    cases, expected = profile.runcall(run_cases)
    page = chromium.new_page()
    program = compile_program(MODULES, checked=True)
    loader = join_scripts("regression_lab.widgets.browser", "modules.js")
    page.add_script_tag(content=f"'use strict';{program}\nconst {{ loadModule }} = {loader};")
    actual = json.loads(page.evaluate(GENERATE, [MODULES, json.dumps(cases)]))
    page.close()
    for case, browser, python in zip(cases, actual, expected, strict=True):
        assert browser == python, case[:2]
    # `declare_skill` runs on import, before the profile starts.
    executed = {(file, name) for file, _, name in pstats.Stats(profile).stats}
    assert set(iter_skill_functions()) - executed == {(registry.__file__, "declare_skill")}
