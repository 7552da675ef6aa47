"""The data lab's work as a browser stores it, and seeded corruption of it."""

import copy
import json
from pathlib import Path

from support.replay import apply_event

# Session storage as the first release left it: two files, each edited, and Anscombe's set 3 edited.
RELEASED_STORAGE = json.loads(Path(__file__).with_name("format_1.json").read_text())
FORMAT_1 = {key.split("/data/")[1]: json.loads(text) for key, text in RELEASED_STORAGE.items()}
# The same release's storage after a move, a removal and an addition, and the points that it showed.
EDITED_FILES = json.loads(Path(__file__).with_name("format_1_files.json").read_text())
# Both storages as the second release left them, and its hand-in. The first row of first.csv and
# of Anscombe's set 1 is removed.
SECOND_RELEASE = json.loads(Path(__file__).with_name("format_2.json").read_text())
INVALID_VALUES = [
    None,
    True,
    -1,
    0.5,
    1e300,
    "",
    "own-1",
    "x",
    [],
    [None],
    [[]],
    {},
    {"constructor": 1},
]


def build_format_1(text, edits):
    """Return format 1 storage with one opened file."""
    parts = {"work/file": {"name": "a.csv", "text": text}, "work/edits": {"own": edits}}
    return {"index": {"settings": {"source": "own"}}, **parts}


def build_format_2(lab):
    """Return `FORMAT_1` as migrated by `lab`, after an add, an undo and a CSV save."""
    plan, state = lab.build()[1], {**lab.get_state(), "memo": {}}
    lab.program.restore(state, plan["rules"], {"1": FORMAT_1, "2": {}})
    for name in ("add", "undo", "save"):
        apply_event(lab.program, plan, state, {"kind": "press", "name": name})
    return json.loads(json.dumps({**state["work"], "settings": state["settings"]}))


def corrupt_value(value, rng):
    """Return a copy of `value` with one item, at any depth, deleted or made invalid."""
    if not (isinstance(value, dict | list) and value and rng.random() < 0.85):
        return copy.deepcopy(rng.choice(INVALID_VALUES))
    value = copy.copy(value)
    key = rng.choice(list(value) if isinstance(value, dict) else range(len(value)))
    if rng.random() < 0.15:
        del value[key]
    else:
        value[key] = corrupt_value(value[key], rng)
    return value


def corrupt_storage(formats, rng):
    formats = copy.deepcopy(formats)
    for parts in formats.values():
        for name in rng.sample(sorted(parts), min(3, len(parts))):
            parts[name] = corrupt_value(parts[name], rng)
    return formats
