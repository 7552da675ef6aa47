"""Custom lessons, from `regression-lab lesson` to `--lesson`."""

import codecs
import json
import random
import re
import tomllib
from contextlib import nullcontext, suppress
from functools import cache
from pathlib import Path

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression

from regression_lab.app.cli import main
from regression_lab.app.editions.edition import edition_of
from regression_lab.app.errors import UserError
from regression_lab.app.labs import LABS
from regression_lab.app.lessons.files import CustomLesson, open_lesson
from regression_lab.app.lessons.reading import (
    iter_lesson_sentences,
    read_bundled_lesson_text,
    read_lesson,
)
from regression_lab.app.lessons.starter_file import generate_starter_file
from regression_lab.app.server.static import PageServer
from regression_lab.widgets import i18n
from regression_lab.widgets.lesson.records import to_plain_text

EXAMPLE = Path(__file__).parents[1] / "support" / "own_lesson.toml"
FLAT_TABLE = "dose,effect\n1,4\n2,1\n3,0\n4,1\n5,4\n"
GOAL = 'try = "Go."\nuntil = { r2 = { below = 0 } }\n'
SOLVED = GOAL + "solution = { tilt = -1 }\n"
QUESTION = 'predict = { question = "Q", options = ["Yes", "No"], right = "No" }\n'


@cache
def get_starter_text(key):
    return generate_starter_file(LABS[key]())


def build_lab_with_lesson(text):
    source = read_lesson(text)
    lab = LABS[source["lab"]]()
    lab.replace_lesson(CustomLesson("mine.toml", source))
    return lab


def format_lesson(task, key="r2"):
    return f'lab = "{key}"\n[[tasks]]\n{task}'


def build_single_task(task):
    return build_lab_with_lesson(format_lesson(task)).get_lesson().tasks[0]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    """Return a function that writes `files`, runs `command`, and gives (status, out, err)."""
    monkeypatch.chdir(tmp_path)

    def run_with(command, **files):
        for name, content in files.items():
            content = content.encode() if isinstance(content, str) else content
            Path(name.replace("_", ".")).write_bytes(content)
        return main(command.split()), *capsys.readouterr()

    return run_with


@pytest.mark.parametrize("key", LABS)
def test_what_is_printed_gives_the_same_lab(run, key):
    status, text, _ = run(f"lesson {key}")
    assert status == 0
    assert build_lab_with_lesson(text).get_lesson() == LABS[key]().get_lesson()
    comments = text.partition(f'\nlab = "{key}"')[0]
    schemas = LABS[key]().get_schemas()
    assert [name for name in schemas if schemas[name]["in_address"] and name not in comments] == []


@pytest.mark.parametrize("key", LABS)
def test_every_name_in_the_comments_can_be_used(key):
    comments = re.sub(r"\n# {5,}", " ", get_starter_text(key))
    listed = comments.partition("# FACTS")[2].partition("# PARTS")[0]
    facts = re.findall(r"#   (\S+) = (?!.*not for text)", listed)
    parts = ", ".join(re.findall("#   (?:Figures|Controls|Numbers and text): (.+)", comments))
    marks = re.search("for “hide”: (.+)", comments)[1].split(", ")
    assert len(facts) > 3
    quoting = " ".join(f"{{{name}}}" for name in facts)
    tasks = [f'write = "{quoting}"'] + [
        f'write = "Q"\n{role} = {json.dumps(names[start : start + 50])}'
        for role, names in (("show", parts.split(", ")), ("hide", marks))
        for start in range(0, len(names), 50)
    ]
    lesson = build_lab_with_lesson(format_lesson("\n[[tasks]]\n".join(tasks), key)).get_lesson()
    assert len(lesson.tasks) == len(tasks)


@pytest.mark.parametrize(
    "save",
    [
        lambda text: text.encode(),
        lambda text: text.encode("utf-8-sig"),
        lambda text: text.encode("utf-16"),
        lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
        lambda text: text.encode("cp1252"),
    ],
    ids=["cmd", "BOM", "UTF-16", "big-endian", "ANSI"],
)
def test_a_file_saved_on_windows(tmp_path, save):
    (tmp_path / "r2.toml").write_bytes(save(get_starter_text("r2").replace("\n", "\r\n")))
    assert open_lesson(tmp_path / "r2.toml").source == read_lesson(read_bundled_lesson_text("r2"))


def test_utf_8_with_a_single_sign_is_not_taken_for_a_code_page(tmp_path):
    question = "Go from −100 to 100."
    (tmp_path / "r2.toml").write_bytes(format_lesson(f'write = "{question}"').encode())
    custom_lesson = open_lesson(tmp_path / "r2.toml")
    assert (custom_lesson.source["tasks"][0]["write"], custom_lesson.warning) == (question, "")


def test_a_lesson_is_saved_only_as_a_new_file(run):
    assert run("lesson r2 --output r2.toml")[0] == 0
    assert open_lesson(Path("r2.toml")).source == read_lesson(read_bundled_lesson_text("r2"))
    status, _, error = run("lesson r2 --output r2.toml", r2_toml="mine")
    assert (status, "exists" in error, Path("r2.toml").read_text()) == (1, True, "mine")


def test_a_txt_extension_added_by_notepad_is_reported(run):
    assert (
        "as my.toml.txt" in run("answers --lesson my.toml", my_toml_txt=format_lesson(QUESTION))[2]
    )
    assert "as my.toml.txt" in run("export old.html --force --lesson my.toml", old_html="old")[2]


# A task, and the texts that its error must contain besides the file name and task number.
TASK_ERRORS = [
    (SOLVED + 'hnit = "H"', ["“hnit”", "“hint”"]),
    (SOLVED + "hint = 3", ["hint", "text in quotes"]),
    (SOLVED + "hint = 2024-01-01", ["hint", "text in quotes"]),
    (SOLVED + "hint = “Tilt it.”", ["line 6", "curly quotes"]),
    (SOLVED + 'hint = "Tilt it.”', ["line 6", "curly quotes"]),
    (SOLVED + "hint = Tilt it.", ["line 6", "straight quotes"]),
    (SOLVED + r'hint = "\sum"', ["backslash"]),
    (SOLVED + 'hint = "{r3}"', ["“r3”", "“r2”"]),
    (SOLVED + 'hint = "[residaul]"', ["“residaul”", "“residual”", "double it"]),
    (SOLVED + 'hint = "a { b"', ["no partner", "double it"]),
    (SOLVED + 'hint = "{r2.__class__}"', ["no fact “__class__”"]),
    (SOLVED + 'hint = "{r2!r}"', ["no fact “r2!r”"]),
    (SOLVED + 'hint = "{r2:>999999999}"', ["cannot be printed"]),
    (SOLVED + 'hint = "{r2:.99g}"', ["cannot be printed"]),
    (SOLVED + 'hint = "{r2:.0g}"', ["cannot be printed"]),
    (SOLVED + 'hint = "{line}"', ["neither a number nor text"]),
    (SOLVED + f'hint = "{"x" * 6000}"', ["5,000 characters"]),
    (SOLVED + 'show = ["yuors"]', ["“yuors”", "“yours”"]),
    (SOLVED + 'show = ["yours"]', ["“tilt”", "not on show"]),
    (SOLVED + 'hide = ["yours/sqaures"]', ["“yours/squares”"]),
    (SOLVED + 'presses = ["go"]', ["no button “go”"]),
    (SOLVED + "start = { tilt = -2 }", ["starts solved"]),
    (SOLVED + "start = { tilt = 11 }", ["start", "cannot be 11", "from -10 to 10"]),
    (SOLVED + "start = { tilt = nan }", ["tilt", "must be a number"]),
    (SOLVED + f"start = {{ tilt = {'9' * 400} }}", ["tilt", "must be a number"]),
    (SOLVED + "start = { tlit = 1 }", ["“tlit”", "“tilt”"]),
    (SOLVED + "answer = 1", ["both “until” and “answer”"]),
    (GOAL + "solution = { tilt = 1 }", ["does not meet", "r2 is 0.817"]),
    ("until = { r2 < 0 }", ["line 3", "below = 0"]),
    (GOAL + "solution = { tilt = −1 }", ["plain minus"]),
    ("start = { reveal = True }", ["small letters"]),
    ("answer = 0,5", ["as in 0.5"]),
    ("answer = .5", ["as in 0.5"]),
    ("answer = {r2}", ["quotes round its braces"]),
    ('write = "What is "R2"?"', ["quote inside"]),
    ('write = "One\ntwo"', ["three quotes"]),
    ('write: "Why?"', ["not a colon"]),
    (QUESTION + QUESTION, ["given twice", "[[tasks]]"]),
    (QUESTION.replace("right", "correct"), ["“correct”", "right ="]),
    ('question = "Q"', ["predict = {"]),
    ('try = "Go."\nanswer = 1\nwithin = 1', ["answer = {"]),
    (GOAL, ["“solution” is missing"]),
    ("answer = 1", ["“try” is missing"]),
    ('try = "Go."\nanswer = "{x_name}"', ["not a number"]),
    ('try = "Go."\nanswer = { value = 1, within = -1 }', ["cannot be negative"]),
    ('write = { question = "Q", limit = 1e9 }', ["from 1 to 2000"]),
    ('hint = "H"', ["asks nothing"]),
    (QUESTION + 'try = "Go."', ["“try” is never shown"]),
    (QUESTION.replace('right = "No"', 'right = "Noo"'), ["“Noo”", "“No”"]),
    (QUESTION.replace('"Yes", ', ""), ["two or more"]),
]


@pytest.mark.parametrize("number", range(len(TASK_ERRORS)))
def test_an_error_names_the_file_the_task_and_the_cause(run, number):
    task, expected = TASK_ERRORS[number]
    status, _, error = run(
        "export lab.html --labs r2 --lesson my.toml", my_toml=format_lesson(task)
    )
    assert [word for word in ["my.toml: task 1", *expected] if word not in error] == [], error
    assert (status, Path("lab.html").exists()) == (1, False)


FILE_ERRORS = [
    ("", "“lab” is missing"),
    ('lab = "r2"', "no task"),
    (format_lesson(QUESTION, "r3"), "The nearest is “r2”"),
    (format_lesson(QUESTION, "fit"), "“fit” is not in this edition"),
    ('lab = "r2"\n' + QUESTION, "[[tasks]] above it"),
    ('lab = "r2"\n[tasks]\n' + QUESTION, "double brackets"),
    (
        format_lesson(f'name = "a"\n{QUESTION}[[tasks]]\nname = "a"\n{QUESTION}'),
        "“a” is taken",
    ),
    (format_lesson(f'name = "a&b"\n{QUESTION}'), "only the letters"),
    ("a = " + "[" * 5000, "nested too deeply"),
    ("a." * 50_000 + "a = 1", "full stops"),
    ("a = " + "9" * 5000, "too long"),
    ("# a line\n" * 40_000, "at most 300 kB"),
    (b"PK\x03\x04word/document.xml", "not plain text"),
]


@pytest.mark.parametrize("number", range(len(FILE_ERRORS)))
def test_a_file_level_error_names_the_file_and_the_cause(run, number):
    content, expected = FILE_ERRORS[number]
    status, key, error = run("answers --labs r2 --lesson my.toml", my_toml=content)
    assert (status, key, "my.toml: " in error, expected in error) == (1, "", True, True), error


def test_two_files_for_one_lab_and_an_export_over_the_lesson(run):
    both = {
        "a_toml": format_lesson(QUESTION),
        "b_toml": format_lesson(QUESTION),
    }
    assert "a.toml and b.toml are both" in run("--lesson a.toml answers --lesson b.toml", **both)[2]
    assert "is your lesson" in run("export a.toml --force --lesson a.toml")[2]
    assert Path("a.toml").read_text() == format_lesson(QUESTION)


def test_a_table_omits_a_bundled_task_but_not_a_custom_one(run):
    command = "answers --labs r2 --data flat.csv"
    bundled_key = run(command, flat_csv=FLAT_TABLE)[1]
    status, key, notes = run(f"{command} --lesson my.toml", my_toml=get_starter_text("r2"))
    assert (status, key) == (0, bundled_key)
    assert "my.toml: task “share” does not suit this table" in notes
    for changed in (
        format_lesson(SOLVED),
        get_starter_text("r2").replace("Shrink the", "Cut the"),
    ):
        status, _, error = run(f"{command} --lesson my.toml", my_toml=changed)
        assert (status, "suit your table, or delete it" in error) == (1, True)


@pytest.mark.parametrize("key", LABS)
def test_a_task_added_at_the_end_comes_last(key):
    lesson = build_lab_with_lesson(
        get_starter_text(key) + '\n[[tasks]]\nname = "mine"\nwrite = "Why?"'
    ).get_lesson()
    assert [task.name for task in lesson.tasks] == [
        *(task.name for task in LABS[key]().get_lesson().tasks),
        "mine",
    ]


def test_the_key_has_every_kind_and_follows_the_table(run):
    xs, ys = np.arange(9.0), np.array([3, 1, 4, 1, 5, 9, 2, 6, 8.0])
    table = "dose,effect\n" + "".join(f"{x},{y}\n" for x, y in zip(xs, ys))
    files = {"t_csv": table, "my_toml": EXAMPLE.read_bytes()}
    key = run("--labs r2 --data t.csv answers --lesson my.toml", **files)[1]
    value, within = map(float, re.search(r"Answer:  (\S+) \(within (\S+)\)", key).groups())
    score = LinearRegression().fit(xs[:, None], ys).score(xs[:, None], ys)
    assert abs(value - score) < within / 10 < 0.001
    for line in (
        "Predict: Can R² be above 1? → No",
        "Answer:  #r2?task=task-2&tilt=-0.5",
        "Write:   Why is R² for effect never in {2, 3} or [2, 3]? <b>Say</b> what a residual",
        "Write:   What do you notice? (at most 120 characters)",
        "Answer:  9\n",
    ):
        assert line in key


def test_an_inline_table_may_span_lines():
    """TOML 1.1, which `tomllib` implements from Python 3.15, allows this."""
    task = build_single_task(QUESTION.replace(", options", ",\noptions"))
    assert task == build_single_task(QUESTION)


def test_a_goal_of_settings_is_its_own_solution():
    assert build_single_task('try = "Go."\nuntil = { tilt = 2 }').solution == {"tilt": 2}


def test_a_task_with_no_show_gets_what_its_controls_need():
    task = 'try = "Go."\nuntil = { standardise = true }\nstart = { use = ["bmi", "bp"] }'
    screen = build_lab_with_lesson(format_lesson(task, "descent")).get_lesson().tasks[0].screen
    assert {"weights", "control.standardise"} <= {*screen.show}
    asked = build_single_task(QUESTION + SOLVED).screen
    assert (asked.show, "slot.r2" in asked.then_show) == (["flat", "yours"], True)


def test_doubled_braces_and_brackets_are_literals():
    task = build_single_task('write = "{{{rows}}} [[[slope]]] {{rows}} [[a|b]] }}{{"')
    assert to_plain_text(task.writing.question) == "{8} [slope] {rows} [a|b] }{"


def test_only_bundled_sentences_are_translated(monkeypatch):
    for sentence in iter_lesson_sentences(read_lesson(read_bundled_lesson_text("r2"))):
        monkeypatch.setitem(i18n.catalogue, sentence, ["Ж" + sentence])
    monkeypatch.setattr("regression_lab.app.labs.common.lab.use_language", nullcontext)
    text = (
        get_starter_text("r2").replace("Can R² be negative?", "Can it?")
        + f"\n[[tasks]]\n{QUESTION}"
    )
    tasks = build_lab_with_lesson(text).get_lesson().tasks
    assert [task.predict.options[0] for task in (tasks[1], tasks[2], tasks[-1])] == [
        "ЖYes",
        "Yes",
        "Yes",
    ]


def test_progress_follows_what_a_task_asks():
    def get_task_keys(text):
        return [task.key for task in build_lab_with_lesson(text).get_lesson().tasks]

    text = EXAMPLE.read_text(encoding="utf-8")
    before = get_task_keys(text)
    assert get_task_keys(text.replace("Watch R²", "See R²").replace("Two tilts", "Tilts")) == before
    assert (
        get_task_keys(text.replace("[[tasks]]", f"[[tasks]]\n{QUESTION}[[tasks]]", 1))[1:] == before
    )
    for old, new in (("above 1", "above 2"), ('["Yes", "No"]', '["No", "Yes"]')):
        first, *others = get_task_keys(text.replace(old, new, 1))
        assert (first in before, others) == (False, before[1:])
    assert len({*get_task_keys(format_lesson(f"{QUESTION}[[tasks]]\n{QUESTION}"))}) == 2
    assert get_task_keys(get_starter_text("r2").replace("Can R² be negative?", "Can it?"))[:2] == [
        "share",
        "top",
    ]
    assert "negative" not in get_task_keys(
        get_starter_text("r2").replace("Can R² be negative?", "Can it?")
    )
    assert edition_of(lessons=[open_lesson(EXAMPLE)]).base_identity == edition_of().identity


def test_the_server_shows_the_edition(run, monkeypatch):
    pages = []
    monkeypatch.setattr(PageServer, "serve_forever", lambda server: pages.append(server.page))
    options = "--title Week3 --labs r2 --data t.csv --lesson my.toml"
    files = {"t_csv": "a,b\n1,2\n2,5\n3,5\n4,9\n", "my_toml": EXAMPLE.read_bytes()}
    assert run(f"--port 0 --no-browser {options}", **files)[0] == 0
    assert [word for word in (b"<title>Week3", b"Two tilts") if word not in pages[0]] == []
    assert b"page-fit" not in pages[0]


def format_toml(value):
    if isinstance(value, dict):
        return (
            "{" + ", ".join(f"{json.dumps(k)} = {format_toml(v)}" for k, v in value.items()) + "}"
        )
    if isinstance(value, list):
        return "[" + ", ".join(map(format_toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def iter_entries(value):
    for key, item in list(value.items() if isinstance(value, dict) else enumerate(value)):
        yield value, key
        if isinstance(item, dict | list):
            yield from iter_entries(item)


def mutate_lesson(source, names, rng):
    """Return TOML for two tasks of `source`, with values replaced, renamed, removed or mistyped."""
    source = json.loads(json.dumps({**source, "tasks": rng.sample(source["tasks"], 2)}))
    for _ in range(rng.choice([1, 1, 2, 3])):
        entries = list(iter_entries(rng.choice([source, source.get("tasks") or source])))
        (container, key), name = rng.choice(entries), rng.choice(names)
        other, other_key = rng.choice(entries)
        replacements = [0, -1, 0.5, 1e99, True, "", [], {}, name, [name], {name: 1}, {"below": 1}]
        replacements += [f"{{{name}}}", f"{{{name}.x|]}}", f"{{start.{name}:.1%}}", f"[{{{name}}}]"]
        mutation = rng.randrange(6)
        if mutation == 0:
            del container[key]
        elif mutation == 1 and isinstance(container, dict):
            container[rng.choice([name, "answer", "write", "until", "start"])] = container.pop(key)
        elif mutation == 2:
            container[key] = json.loads(json.dumps(other[other_key]))
        else:
            same_type = [
                candidate
                for candidate in replacements
                if isinstance(candidate, str) == isinstance(container[key], str)
            ]
            container[key] = rng.choice(replacements if mutation == 3 else same_type)
        source["tasks"] = source.get("tasks") if isinstance(source.get("tasks"), list) else []
    text = "\n".join(f"{json.dumps(key)} = {format_toml(value)}" for key, value in source.items())
    index = rng.randrange(len(text))
    return text[:index] + rng.choice('{}[]|"“\\\n') + text[index:] if rng.random() < 0.1 else text


@pytest.mark.parametrize("key", LABS)
def test_no_mutation_gives_a_traceback(key, rounds=40):
    lab, rng, built_count = LABS[key](), random.Random(key), 0
    sources = [tomllib.loads(read_bundled_lesson_text(key))]
    sources += [tomllib.loads(EXAMPLE.read_text(encoding="utf-8"))] * (key == "r2")
    names = [*lab.get_snapshot({})["values"], *lab.get_snapshot({})["printed"]]
    for _ in range(rounds):
        text = mutate_lesson(rng.choice(sources), names, rng)
        with suppress(UserError):
            lab.replace_lesson(CustomLesson("mine.toml", read_lesson(text)))
            json.dumps([task.build_plan() for task in lab.get_lesson().tasks], allow_nan=False)
            built_count += 1
            if built_count == 1 or rounds > 40:
                lab.build()
    assert 0 < built_count < rounds
