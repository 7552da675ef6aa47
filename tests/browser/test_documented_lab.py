"""docs/adding-a-lab.md works as written, on a copy of the project."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import expect

ROOT = Path(__file__).resolve().parents[2]
GUIDE = (ROOT / "docs" / "adding-a-lab.md").read_text(encoding="utf-8")
FILES = re.findall(r"^`([\w/]+\.\w+)`(?:(?!\n\n).)*\n\n```\w+\n(.*?)```", GUIDE, re.M | re.S)
COMMANDS = re.findall(r"^\.venv/bin/regression-lab (.*)", GUIDE, re.M)
# The two edits that the guide describes in words.
REGISTER = {
    "precompute/build.py": "from regression_lab.precompute.centre import build_centre\n"
    "BUILDERS['centre'] = build_centre\n",
    "app/labs/__init__.py": "from regression_lab.app.labs.centre.lab import CentreLab\n"
    "LABS['centre'] = CentreLab\n",
}


def test_the_example_lab_runs_in_an_export(tmp_path, open_lab):
    project = tmp_path / "regression_lab"
    for top in ("app", "widgets", "data", "precompute"):
        shutil.copytree(ROOT / top, project / top)
    (project / "app/labs/centre").mkdir()
    for name, text in [*FILES, *REGISTER.items(), ("app/labs/centre/__init__.py", "")]:
        with (project / name).open("a", encoding="utf-8") as file:
            file.write(text)
    assert (len(FILES), len(COMMANDS)) == (5, 2)
    for command in COMMANDS:
        program = [sys.executable, "-m", "regression_lab.app.cli", *command.split()]
        subprocess.run(program, cwd=tmp_path, env={**os.environ, "PYTHONPATH": ""}, check=True)
    lab = open_lab("centre?task=lowest&guess=61", tmp_path / "centre.html")
    lab.press("The mean")
    lab.get_handle("guess").press("ArrowUp")
    lab.expect_readouts(mse="231.25")
    expect(lab.locator(".solved .why")).to_have_text(
        "The mean is 62. No guess has a lower MSE than its 231.25."
    )
