"""Every compiled function gives the same answers in CPython and in the browser.

Labs are used at random through the controls, handles and buttons that they declare, so a new lab
is covered with no new test. The last check fails if any compiled function never ran.
"""

import ast
import cProfile
import importlib
import inspect
import json
import math
import pstats
import random

import numpy as np

from regression_lab.app.bundler.scripts import join_scripts
from regression_lab.app.compiler.program import (
    compile_program,
    compile_source,
    compile_with_dependencies,
)
from regression_lab.app.labs import LABS, DataLab
from regression_lab.app.labs.common.course_lab import CourseLab
from regression_lab.app.labs.common.teaching_dataset import build_custom_dataset
from regression_lab.app.stats.line import create_line
from support import replay
from support.answer_calls import iter_answer_calls
from support.column_cases import COLUMN_CASES
from support.fuzzing import generate_events, generate_settings
from support.messy_tables import format_messy_table, generate_points
from support.stored_work import FORMAT_1, build_format_1, build_format_2, corrupt_storage
from support.tables import AMBIGUOUS_TABLES, TABLE_FILES, format_rows

EVENTS_PER_LAB = 90
REPLAY = """([code, planText, stateText, eventsText]) => {
    const { apply_event, observe_lab } = new Function(code)()(loadModule);
    const [plan, state, events] = [planText, stateText, eventsText].map((text) => JSON.parse(text));
    const program = createProgram(plan.program);
    return events.map((event, i) => JSON.stringify(
        [apply_event(program, plan, state, event), observe_lab(program, plan, state, i % 15 === 0)],
        (_, value) => (value === undefined || Number.isNaN(value) ? "missing" : value)));
}"""
RESTORE = """([code, argumentsText]) => {
    const [plan, state, formats] = JSON.parse(argumentsText);
    const { restore_and_load } = new Function(code)()(loadModule);
    return JSON.stringify(restore_and_load(createProgram(plan.program), plan, state, formats));
}"""
CALL = "([module, name, calls]) => calls.map((args) => loadModule(module)[name](...args))"


def iter_differences(python, browser, path=""):
    if isinstance(python, dict) and isinstance(browser, dict) and python.keys() == browser.keys():
        for key in python:
            yield from iter_differences(python[key], browser[key], f"{path}/{key}")
    elif isinstance(python, list) and isinstance(browser, list) and len(python) == len(browser):
        for index, pair in enumerate(zip(python, browser)):
            yield from iter_differences(*pair, f"{path}/{index}")
    elif isinstance(python, float) and isinstance(browser, int | float):
        if not math.isclose(python, browser, rel_tol=1e-8, abs_tol=1e-9 * (python != 0)):
            yield path, python, browser
    elif python != browser:
        yield path, str(python)[:600], str(browser)[:600]


def build_clustering_events():
    """Return events that drag most points to one x, leaving too few distinct xs for a fit.

    Random events would never reach this state.
    """
    events = [{"kind": "slide", "name": "count", "value": 20}]
    for row in range(12):
        events.append({"kind": "pick", "name": "grips", "index": row})
        events.append({"kind": "drag", "name": "grips", "x": 6, "y": row, "continued": False})
    return [*events, {"kind": "slide", "name": "degree", "value": 12}]


def build_model_events():
    """Return events that cover each term type, the 3D plane, and categorical or collinear data."""

    def build_visit_event(**settings):
        return {"kind": "visit", "name": "address", "value": settings, "extras": {}}

    def build_edit_event(name, index, value=""):
        return {"kind": "edit", "name": name, "index": index, "value": value}

    def build_drag_event(name):
        return {"kind": "drag", "name": name, "x": 0.4, "y": 0.3, "continued": False}

    two_predictors = "flipper_length_mm,bill_length_mm"
    rows = "".join(f"2026-03-{x + 1:02d},{'abc'[x % 3]},{x * x % 11 + 1}\n" for x in range(12))
    return [
        build_visit_event(source="penguins", y="body_mass_g", use=two_predictors),
        *map(build_drag_event, ["turn", "tilt", "plane"]),
        build_visit_event(
            use=f"{two_predictors},sex",
            log="body_mass_g,bill_length_mm",
            square="flipper_length_mm",
        ),
        build_edit_event("along", 0, ""),
        {"kind": "pick", "name": "solid-1", "index": 3},
        build_edit_event("interact", 0, "2"),
        build_visit_event(use="species,year,sex", category="year", interact="species,sex"),
        build_edit_event("at", 1, "2009"),
        {"kind": "press", "name": "save-fitted"},
        {"kind": "load", "name": "", "value": "group,y\na,1\nb,2\na,3\nb,5\na,2\n"},
        {"kind": "load", "name": "", "value": 'day,"a, b",y\n' + rows},
        build_edit_event("use", 1),
        build_edit_event("header", 0, "0"),
        {"kind": "press", "name": "undo"},
        build_edit_event("at", 0, "2026-04-01"),
        {"kind": "load", "name": "", "value": "a,b,y\n1,2,0\n2,4,3\n3,6,4\n4,8,4\n"},
        build_edit_event("log", 2),
        build_edit_event("log", 2),
        build_edit_event("use", 1),
        *(
            event
            for case in COLUMN_CASES.values()
            for event in [
                {"kind": "load", "name": "", "value": case.text},
                build_visit_event(use="x", y="y"),
                build_edit_event("answer", 0),
                build_visit_event(use="x", category="x"),
                build_edit_event("missing", 0, "999; NA"),
                build_edit_event("type", 0, "date"),
            ]
        ),
        build_edit_event("first-column", 0, "30"),
        build_visit_event(source="cars"),
        build_drag_event("ask"),
        {"kind": "press", "name": "influential"},
    ]


def build_initial_events(lab):
    if lab.key == "curves":
        return build_clustering_events()
    if lab.key == "model":
        return build_model_events()
    if not lab.program.restore:
        return []
    texts = [
        "",
        "PK\x03\x04",
        "a\tb\n" + format_rows("{x}\t{y},000"),
        "constructor,__proto__\n1,2\n3,5",
    ]
    texts += ["x,y\n" + "".join(f"{i},{i * i % 97}\n" for i in range(2100)), "x,y\n1,2\n3,5\n4,4"]
    rng = random.Random(0)
    irregular_texts = [format_messy_table(*generate_points(rng), rng, 0.5) for _ in range(12)]
    irregular_texts += [
        "a,b\n1,2:30\n2,3:10",
        "#       b      c\n1   2.5   30\n1   3.5   20\n",
        "a,b\n令和8年3月2日 午後3時5分,1\n2026년 3월 4일,2\n",
        "a\x00,\x00b\x00",
        "a,b\n1,\ufffd2\n2,\ufffd3",
        "A,1,2,3,5\nB,70,90,80,60\nC,9,8,9,7",
    ]
    saved_texts = [saved.text for saved in TABLE_FILES.values()]
    close_event = {"kind": "press", "name": "close-table"}  # the number of open tables is limited
    load_and_close_events = [
        event
        for text in [*saved_texts, *irregular_texts, *AMBIGUOUS_TABLES, "1,2\n" * 101_000]
        for event in ({"kind": "load", "name": "", "value": text}, close_event)
    ]
    loads = [{"kind": "load", "name": "table.csv", "value": text} for text in texts]
    dated = "d\ufffd,y\n2020-03-02,1\n2023-03-05,4\n2026-01-09,2\n"
    edits = {"ask-date": "2024-01-01", "encoding": "big5", "page": "1", "answer": "", "header": "2"}
    reparse_events = [
        {"kind": "load", "name": "d.csv", "value": dated, "file": "d"},
        *(
            {"kind": "edit", "name": name, "index": 0, "value": value}
            for name, value in edits.items()
        ),
        {"kind": "load", "name": "d.csv", "value": dated[1:], "file": "d", "encoding": "big5"},
        {"kind": "edit", "name": "point", "index": 1, "value": "7"},
        {"kind": "edit", "name": "use-row", "index": 3, "value": ""},
        {"kind": "edit", "name": "left-out-only", "index": 0, "value": ""},
    ]
    visits = [
        {"kind": "visit", "name": "address", "value": {"decimal": "comma"}, "extras": extras}
        for extras in ({"points": "a;b\n1;2\n2;5"}, {})
    ]
    presses = ["add", "save", "close-table", "undo", "redo", "undo", "reset", "undo"]
    drag = {"kind": "drag", "name": "point", "x": 9, "y": 9, "continued": True}
    large = [loads[-2], {"kind": "press", "name": "add"}, drag, drag | {"name": "left"}]
    return [
        {"kind": "offer", "name": "big.csv", "value": 30_000_000},
        *load_and_close_events,
        *reparse_events,
        *loads,
        *large,
        *visits,
        *({"kind": "press", "name": name} for name in presses),
    ]


def record_random_session(lab, rng):
    """Return the plan, the initial state, random events, and CPython's output after each."""
    markup, plan = lab.build()
    state = {**lab.get_state(**generate_settings(lab, rng)), "memo": {}}
    initial_state = json.dumps(state)
    events, observations, pending = [], [], build_initial_events(lab)
    for index in range(EVENTS_PER_LAB + len(pending)):
        if not pending:
            scene = lab.program.build_scene(state)
            choices = generate_events(markup, plan, scene, state["settings"], rng)
            unused = {(e["kind"], e["name"]) for e in choices} - {
                (e["kind"], e["name"]) for e in events
            }
            pending = [
                rng.choice([e for e in choices if (e["kind"], e["name"]) in unused] or choices)
            ]
        events.append(pending.pop(0))
        reply = replay.apply_event(lab.program, plan, state, events[-1])
        observed = replay.observe_lab(lab.program, plan, state, index % 15 == 0)
        observations.append(json.loads(json.dumps([reply, observed], allow_nan=False)))
    return json.dumps(plan), initial_state, events, observations


def iter_direct_calls(rng):
    """Yield (module, function, argument lists) for edge cases that random events seldom reach."""
    ties = [rng.randrange(-9999, 9999) / 2 ** rng.randrange(8) for _ in range(300)]
    values = ties + [rng.uniform(-1, 1) * 10 ** rng.randrange(-30, 30) for _ in range(300)]
    typed = [
        "",
        " 7 ",
        "0x10",
        "1e3",
        "1,5",
        "1,234",
        "Infinity",
        "১২",
        "$-3",
        "(4)",
        "5%",
        "1 000",
    ]
    yield "widgets.number_format", "format_fixed", [[value, rng.randrange(6)] for value in values]
    yield (
        "widgets.number_format",
        "format_significant",
        [[value, rng.randint(1, 9)] for value in values],
    )
    yield "widgets.number_format", "format_exact", [[value] for value in values]
    yield "widgets.number_format", "format_grouped", [[value] for value in values]
    yield "widgets.i18n", "use_catalogue", [[{"{count} row": ["a", "b", "c"]}, [0, 1, 2] * 67]]
    yield (
        "widgets.i18n",
        "translate_plural",
        [["{count} row", "{count} rows", n] for n in (1, 5, 212, 10**6)],
    )
    yield "widgets.i18n", "use_catalogue", [[{}, []]]
    yield (
        "widgets.graphemes",
        "truncate_graphemes",
        [["😀 লক্ষ্মী নম্বর", max_length] for max_length in range(16)],
    )
    yield "widgets.i18n", "translate_in_context", [["of a file", "Line"]]
    yield "widgets.i18n", "mark_for_translation", [["a"]]
    yield "widgets.i18n", "translate", [["{a} and {b}", {"a": "{b}", "b": "$&"}], ["plain"]]
    yield (
        "widgets.i18n",
        "translate_plural",
        [["{count} row", "{count} rows", n] for n in (0, 1, 2000)],
    )
    yield "widgets.i18n", "translate_nodes", [["{a} is {b}", {"a": ["b", {}, ["x"]], "b": "y"}]]
    yield (
        "widgets.lesson.answers",
        "parse_answer",
        [[text, 0.5] for text in [*typed, "x = 7 marks", "1 or 2"]],
    )
    yield from iter_answer_calls()
    yield "widgets.lesson.answers", "check_answer", [[value, 7, 0.5] for value in (7.5, -7, 8, 20)]
    xs = [rng.random() for _ in range(5000)]
    fit_arguments = [xs, [x + rng.expovariate(1) for x in xs], create_line(1, 1)]
    yield "app.stats.least_absolute", "fit_least_absolute_line", [fit_arguments]


def iter_stored_work(rng):
    """Yield stored work in both formats, intact and corrupted, then with too many tables."""
    lab = DataLab()
    plan = lab.build()[1]
    intact = [{"1": FORMAT_1, "2": {}}, {"1": {}, "2": build_format_2(lab)}]
    intact.append({"1": build_format_1("n,2019,2020\n,(h),(m)\nA,1,2\nB,2,4\n", []), "2": {}})
    too_many_tables = {f"table/own-{number}": {"closed": True} for number in range(1, 101)}
    for formats in [
        *intact,
        *(corrupt_storage(original, rng) for original in intact * 10),
        {"1": {}, "2": too_many_tables},
    ]:
        yield plan, {**lab.get_state(), "memo": {}}, formats


def iter_compiled_functions():
    for name in compile_with_dependencies(
        module for lab_class in LABS.values() for module in lab_class().list_modules()
    ):
        module = importlib.import_module(name)
        for node in ast.walk(ast.parse(inspect.getsource(module))):
            if isinstance(node, ast.FunctionDef):
                yield module.__file__, node.name


def test_compiled_python_agrees_with_cpython(chromium):
    page = chromium.new_page()
    modules = [module for lab_class in LABS.values() for module in lab_class().list_modules()]
    driver = compile_source(inspect.getsource(replay), "replay")
    modules += [f"regression_lab.{name}" for name, *_ in iter_direct_calls(random.Random(0))]
    program = compile_program([*modules, *driver.imports], checked=True)
    loader = join_scripts("regression_lab.widgets.browser", "modules.js")
    page.add_script_tag(
        content=f"'use strict';{program}\nconst {{ loadModule, createProgram }} = {loader};"
    )
    code = f"return {driver.code};"
    years = np.arange(1950.0, 2020)
    offset_dataset = build_custom_dataset(
        "year", "level", years.tolist(), (np.sin(years) - years / 9).tolist()
    )
    labs = [lab_class() for lab_class in LABS.values()]
    labs += [
        lab_class(offset_dataset)
        for lab_class in LABS.values()
        if issubclass(lab_class, CourseLab) and not lab_class.program.restore
    ]
    exact_fit_dataset = build_custom_dataset("x", "y", [1, 2, 4, 7], [3, 5, 9, 15])
    labs.append(LABS["chance"](exact_fit_dataset))
    profile, mismatches = cProfile.Profile(builtins=False), []
    run_profiled = profile.runcall
    for seed, lab in enumerate(labs):
        plan, state, events, observations = run_profiled(
            record_random_session, lab, random.Random(seed)
        )
        replayed = page.evaluate(REPLAY, [code, plan, state, json.dumps(events)])
        for event, python, browser in zip(events, observations, replayed, strict=True):
            mismatches += [
                (lab.key, event, *difference)
                for difference in iter_differences(python, json.loads(browser))
            ][:2]
    for plan, state, formats in iter_stored_work(random.Random(0)):
        browser = json.loads(page.evaluate(RESTORE, [code, json.dumps([plan, state, formats])]))
        python = run_profiled(replay.restore_and_load, DataLab.program, plan, state, formats)
        mismatches += iter_differences(json.loads(json.dumps(python)), browser, "restore")
    for module, name, calls in iter_direct_calls(random.Random(0)):
        module = f"regression_lab.{module}"
        function = getattr(importlib.import_module(module), name)
        expected = [run_profiled(function, *arguments) for arguments in calls]
        mismatches += iter_differences(expected, page.evaluate(CALL, [module, name, calls]), name)
    page.close()
    assert mismatches[:5] == []
    executed = {(file, name) for file, _, name in pstats.Stats(profile).stats}
    assert set(iter_compiled_functions()) - executed == set()
