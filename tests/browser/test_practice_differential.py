"""The practice page's compiled functions give the same results in CPython and in the browser."""

import ast
import cProfile
import importlib
import inspect
import json
import pstats
import random

import pytest

from regression_lab.app.bundler.scripts import join_scripts
from regression_lab.app.compiler.program import compile_program, compile_source
from regression_lab.app.labs import LABS
from regression_lab.app.page.practice import SESSION_MODULES
from regression_lab.app.practice.registry import SKILLS
from support import practice_replay
from support.practice import find_example

REPLAY = """([code, argumentsText]) => JSON.stringify(
    new Function(code)()(loadModule).replay_practice(...JSON.parse(argumentsText)))"""


def generate_steps(rng):
    questions = [find_example(mode) for mode in ("gap", "order", "bug")]
    questions += [(skill, seed) for skill in SKILLS for seed in (1, 1, "")] + [("", "")] * 60
    return [
        {
            "skill": skill,
            "seed": str(seed),
            "now": 1_800_000_000 + 9000 * index,
            "uniform": rng.random(),
            "is_correct": rng.random() < 0.7,
            "events": [
                {
                    "text": rng.choice(["", "abc", "12", "-0.5"]),
                    "index": rng.randrange(2),
                    "name": rng.choice(["left", "right"]),
                    "y": rng.uniform(0, 100),
                }
                for _ in range(rng.randrange(4))
            ],
        }
        for index, (skill, seed) in enumerate(questions)
    ]


def parse_approximately(text):
    return json.loads(text, parse_float=lambda number: pytest.approx(float(number), rel=1e-9))


def test_a_random_session_agrees_with_cpython(chromium):
    plan = {"skills": list(SKILLS), "labs": {key: lab.short_title for key, lab in LABS.items()}}
    arguments = [plan, generate_steps(random.Random(0))]
    profile = cProfile.Profile(builtins=False)
    expected = profile.runcall(practice_replay.replay_practice, *arguments)
    driver = compile_source(inspect.getsource(practice_replay), "practice_replay")
    program = compile_program(driver.imports, checked=True)
    loader = join_scripts("regression_lab.widgets.browser", "modules.js")
    with chromium.new_page() as page:
        page.add_script_tag(content=f"'use strict';{program}\nconst {{ loadModule }} = {loader};")
        actual = page.evaluate(REPLAY, [f"return {driver.code};", json.dumps(arguments)])
    assert json.loads(actual) == parse_approximately(json.dumps(expected))
    compiled_functions = {
        (module.__file__, node.name)
        for module in map(importlib.import_module, SESSION_MODULES)
        for node in ast.walk(ast.parse(inspect.getsource(module)))
        if isinstance(node, ast.FunctionDef)
    }
    executed = {(file, name) for file, _, name in pstats.Stats(profile).stats}
    assert compiled_functions - executed == set()
