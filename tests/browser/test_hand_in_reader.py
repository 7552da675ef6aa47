"""The page's hand-in reader returns what was written, in Chromium as in CPython."""

import json
import random
import zlib
from pathlib import Path

import pytest

from regression_lab.app.bundler.scripts import join_scripts
from regression_lab.app.compiler.program import compile_program
from regression_lab.app.grading.reading import find_hand_ins
from regression_lab.app.hand_in.exporting import HAND_IN_MODULES
from regression_lab.app.hand_in.format import build_envelope
from regression_lab.app.hand_in.inflate import inflate
from support.hand_ins import RIGHT, build_hand_in, build_synthetic_form

VERSION_1_TEXT = (Path(__file__).parents[1] / "support" / "hand_in_1.txt").read_text("utf-8")
SKILLS = {
    "mse": {"attempts": 7, "correct": 4, "streak": 3, "mastered": True, "last": 1_799_000_000},
    "r2": {"attempts": 1, "correct": 0, "streak": 0, "mastered": False, "last": 1_800_000_009},
}
NUMBER = {"first": 1, "typed": "-0.5", "misses": 12, "shown": True}
WRITTEN = {"typed": "রেখাটি খারাপ।\n🙂", "done": True}
TEXT = build_hand_in("আয়েশা", RIGHT, NUMBER, WRITTEN, profile_id="p-1", skills=SKILLS)
LABEL, CODE, _ = TEXT.splitlines()


@pytest.fixture(scope="module", params=[False, True], ids=["export build", "test build"])
def read_in_browser(chromium, request):
    page = chromium.new_page()
    program = compile_program(HAND_IN_MODULES, checked=request.param)
    reader = join_scripts("regression_lab.app.page", "hand_in_reader.js")
    page.add_script_tag(content=f"{program}\nconst {{ readHandIn }} = {reader};")
    yield lambda text, **edition: page.evaluate(
        "([text, form]) => readHandIn(text, form)", [text, build_synthetic_form(**edition)]
    )
    page.close()


def test_every_field_round_trips(read_in_browser):
    expected = {
        "status": "ok",
        "title": "Week 3",
        "name": "আয়েশা",
        "seconds": 1_800_000_000,
        "profile": "p-1",
        "tasks": {"r2": {"~1": RIGHT, "size": NUMBER}, "fit": {"~3": WRITTEN}},
        "skills": SKILLS,
    }
    for text in (
        TEXT,
        f"> {LABEL}\r\n> {CODE[:3]}\r\n> {CODE[3:].lower()} Thanks",
        f"{CODE[:99]}\n04/01/2027, 10:15 - Abida: {CODE[99:]}\nEND",
        CODE[:80] + TEXT,
    ):
        assert read_in_browser(text) == expected


def test_version_1_is_read_whole(read_in_browser):
    [(_, hand_in)] = find_hand_ins(VERSION_1_TEXT)
    work = read_in_browser(VERSION_1_TEXT, identity=hand_in.outline.identity[:12])
    assert (work["status"], work["name"], work["profile"]) == ("ok", "আয়েশা রহমান", "")
    assert list(work["tasks"]["r2"]) == [question.key for question in hand_in.outline.questions]
    assert list(work["tasks"]["r2"].values()) == [
        {"first": 1, "done": True},
        {"done": True},
        {"typed": "0.62", "done": True},
        {"typed": "রেখাটি গড়ের চেয়ে ভালো।\nR² > 0", "done": True},
    ]


def test_each_unusable_text_has_its_status(read_in_browser):
    assert read_in_browser(TEXT, identity="b2")["status"] == "other-edition"
    assert read_in_browser(TEXT, assignment="week4")["status"] == "other-edition"
    for text, status in {
        "": "missing",
        "Buy chalk.": "missing",
        "RLX2X": "damaged",
        CODE[:-1]: "damaged",
        CODE.replace("RLX2X", "RLX3X"): "newer",
        build_envelope("A", ["84", "0123"]): "damaged",
        build_envelope("A", ["84", CODE[16:].split("W")[1]]): "damaged",
    }.items():
        assert read_in_browser(text) == {"status": status}


@pytest.mark.parametrize("level", [0, 1, 9])
def test_inflate_agrees_with_zlib(level):
    rng = random.Random(level)
    words = [rng.randbytes(rng.randrange(1, 40)) for _ in range(150)]
    samples = [b"", b"a" * 900, json.dumps(SKILLS).encode(), b"".join(rng.choices(words, k=2000))]
    for content in samples:
        compressed = list(zlib.compress(content, level, -15))
        assert bytes(inflate(compressed)) == content
        with pytest.raises(ValueError, match="truncated"):
            inflate(compressed[:-1])
