"""Typos injected into copies of a lab are caught by mypy or by the export's wiring check."""

import importlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from regression_lab.app import labs
from regression_lab.app.bundler import bokeh_bundle
from regression_lab.app.cli import main
from regression_lab.app.editions.edition import edition_of

LABS_DIRECTORY = Path(labs.__file__).parent
VAREA = """__import__("regression_lab.widgets.figure", fromlist=["Layer"]).Layer(
    "removed", "boxes", __import__("bokeh.models").models.VArea, {}, {"fill_color": "best"})"""
CONFLICTING_DATASET = (
    "    def get_datasets(self):\n        return {'course': self.dataset | {'built_in': False}}\n"
)

# The file, the text, its replacement, and what the error must say.
EXPORT_TYPOS = [
    ("scene.py", '"verdict":', '"verdcit":', ["slot “verdcit”", "“verdict”"]),
    ("lab.py", 'slot("verdict")', 'slot("verdcit")', ["slot “verdict”", "“verdcit”"]),
    ("plots.py", '"removed":', '"remvoed":', ["“totals/remvoed”", "/removed”"]),
    ("scene.py", '"totals":', '"total":', ["plot “total”", "“totals”"]),
    ("scene.py", '"announcement":', '"hidden": ["flta"], "announcement":', ["“flta”", "“flat”"]),
    ("scene.py", '"announcement":', '"disabled": ["tlt"], "announcement":', ["“tlt”", "“tilt”"]),
    ("plots.py", '"tilt", text, "yours"', '"tilt", text, "yuors"', ["“yuors”", "“yours”"]),
    ("lab.py", 'readout("r2", "yours")', 'readout("r2", "yorus")', ["“yorus”", "“yours”"]),
    ("lab.py", '"totals totals"', '"total total"', ["figure “total”", "“totals”"]),
    ("lab.py", 'cover = "yours"', 'cover = "your"', ["plot “your”", "“yours”"]),
    ("types.py", "tilt: float", "tlit: float", ["setting “tlit”", "“tilt”"]),
    ("types.py", 'Literal["tilt"]', 'Literal["tlit"]', ["“tlit”", "“tilt”"]),
    ("scene.py", "{share}% larger", "{shrae}% larger", ["“shrae”", "“share”", "scene, line"]),
    ("scene.py", "R² is {r2}.", "R² is {r3}.", ["“r3”", "“r2”"]),
    ("facts.py", '["settings"]["tilt"]', '["settings"]["tlit"]', ["“tlit”", "“tilt”"]),
    ("lesson.toml", "{r2}. More", "{r3}. More", ["task “top”", "“r3”", "“r2”"]),
    ("lesson.toml", "{best.r2}", "{bset.r2}", ["task “half”", "“bset”", "“best”"]),
    ("lesson.toml", "{ r2 = { below", "{ area2 = { below", ["“area2”", "“area”"]),
    ("lesson.toml", "below = 0 }", "belwo = 0 }", ["negative", "“belwo”", "“below”"]),
    ("lesson.toml", "{ tilt = -0.5 }", "{ tlit = -0.5 }", ["setting “tlit”", "“tilt”"]),
    ("lesson.toml", "{ tilt = -0.5 }", "{ tilt = 0.7 }", ["negative", "does not meet"]),
    ("lesson.toml", "below = 0 }", "below = 1 }", ["negative", "starts solved"]),
    ("lesson.toml", 'right = "Two"', 'right = "Tow"', ["option “Tow”", "“Two”"]),
    ("lesson.toml", 'hint = "Tilt the', 'hnit = "Tilt the', ["“hnit”", "“hint”"]),
    ("lesson.toml", "within = 0.02", "within = [0.02]", ["second-zero", "within", "a number"]),
    ("lab.py", "handle_event)", "lambda state, event: None)", ["handle_event", "lambda"]),
    ("lab.py", 'declare_labels("change"', f"{VAREA} or declare_labels(0", ["“VArea”"]),
    ("lab.py", "    def build_view", f"{CONFLICTING_DATASET}    def build_view", ["lab fit", "“course”"]),
]  # fmt: skip
MYPY_TYPOS = [
    ("facts.py", '["settings"]["tilt"]', '["settings"]["tlit"]'),
    ("facts.py", '["data"]["course"]', '["data"]["cuorse"]'),
    ("facts.py", 'facts["flat_area"]', 'facts["flat_aera"]'),
    ("events.py", '!= "drag"', '!= "darg"'),
    ("events.py", 'event["y"]', 'event["value"]'),
    ("events.py", 'event["kind"] != "drag"', 'event["kind"] != "drag" or event["name"] == "tlit"'),
    ("events.py", '{"tilt":', '{"tlit":'),
    ("scene.py", '"baseline", translate', '"basline", translate'),
]


def copy_lab_with_edit(directory, key, file, old, new):
    """Copy the R² lab to `directory / key`, replacing the first `old` in `file` with `new`."""
    copy = shutil.copytree(
        LABS_DIRECTORY / "r2", directory / key, ignore=lambda *_: ["__pycache__"]
    )
    for path in copy.iterdir():
        text = path.read_text(encoding="utf-8")
        if path.name == file:
            assert old in text
            text = text.replace(old, new, 1)
        for form in ("labs.{}.", 'key = "{}"', 'lab = "{}"'):
            text = text.replace(form.format("r2"), form.format(key))
        path.write_text(text, encoding="utf-8")


@pytest.fixture
def export_copy(tmp_path, monkeypatch):
    def export(key, *change):
        copy_lab_with_edit(tmp_path, key, *change)
        monkeypatch.setattr(labs, "__path__", [*labs.__path__, str(tmp_path)])
        module = importlib.import_module(f"regression_lab.app.labs.{key}.lab")
        monkeypatch.setitem(labs.LABS, key, module.R2Lab)
        return main(["export", str(tmp_path / "lab.html"), "--labs", f"fit,{key}"])

    return export


def test_an_unmodified_copy_exports(export_copy):
    assert export_copy("unmodified", "lab.py", "class", "class") == 0


@pytest.mark.parametrize("index", range(len(EXPORT_TYPOS)))
def test_the_export_names_the_lab_the_typo_and_the_nearest(export_copy, tmp_path, capsys, index):
    *change, expected_fragments = EXPORT_TYPOS[index]
    assert export_copy(f"typo{index}", *change) == 1
    error = capsys.readouterr().err
    assert [
        fragment for fragment in [f"typo{index}", *expected_fragments] if fragment not in error
    ] == [], error
    assert not (tmp_path / "lab.html").exists()


def test_mypy_sees_a_misspelt_key_kind_or_colour(tmp_path):
    package = tmp_path / "regression_lab"
    for package_name in ("app", "widgets", "data"):
        shutil.copytree(LABS_DIRECTORY.parents[1] / package_name, package / package_name)
    directory = package / "app" / "labs"
    (directory / "__init__.py").write_text("")  # it would bring in Panel, which is slow to check
    for index, change in enumerate([*MYPY_TYPOS, ("scene.py", "def", "def")]):
        copy_lab_with_edit(directory, f"typo{index}", *change)
    files = [path for name in ("scene.py", "events.py") for path in directory.glob(f"typo*/{name}")]
    command = [sys.executable, "-m", "mypy", "--strict", "--explicit-package-bases", *files]
    env = {**os.environ, "PYTHONPATH": ""}
    report = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True).stdout
    reported_files = {
        Path(line.split(":")[0]).parts[-2:] for line in report.splitlines() if "error:" in line
    }
    assert reported_files == {
        (f"typo{index}", file) for index, (file, *_) in enumerate(MYPY_TYPOS)
    }, report


def test_an_editions_identity_survives_a_new_lab(monkeypatch):
    first = list(labs.LABS)[:8]
    monkeypatch.setitem(labs.LABS, "later", labs.R2Lab)
    assert edition_of().identity == edition_of(keys=first).identity == "9781017a6928"
    assert edition_of(keys=first[::-1]).identity != "9781017a6928"


@pytest.mark.parametrize("fault", ["version", "bundle", "module"])
def test_an_incompatible_bokeh_stops_the_export(tmp_path, monkeypatch, capsys, fault):
    shutil.copytree(bokeh_bundle.static_path() / "js", tmp_path / "js", ignore=list_non_core_files)
    readable = tmp_path / "js" / "bokeh.js"
    old, new = {
        "bundle": ("/* core/resolvers.js */ function _(", "function _("),
        "module": ("/* core/resolvers.js */", "/* core/renamed.js */"),
        "version": ("", ""),
    }[fault]
    readable.write_text(readable.read_text(encoding="utf-8").replace(old, new), encoding="utf-8")
    monkeypatch.setattr(bokeh_bundle, "static_path", lambda: tmp_path)
    monkeypatch.setattr(bokeh_bundle, "_parse_bundle", bokeh_bundle._parse_bundle.__wrapped__)
    if fault == "version":
        monkeypatch.setattr(bokeh_bundle.bokeh, "__version__", "99.0.0")
    assert main(["export", str(tmp_path / "lab.html"), "--labs", "r2"]) == 1
    assert "cannot be cut down for the page" in capsys.readouterr().err
    assert not (tmp_path / "lab.html").exists()


def list_non_core_files(_, names):
    return set(names) - {"bokeh.js", "bokeh.min.js"}
