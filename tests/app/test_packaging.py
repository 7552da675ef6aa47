"""Installs the project as a user would, and uses it away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
PIP = [sys.executable, "-m", "pip", "--quiet"]


def run_command(*command, **options):
    return subprocess.run(
        [*map(str, command)], check=True, capture_output=True, encoding="utf-8", **options
    )


@pytest.fixture
def source(tmp_path):
    copy = tmp_path / "source"
    ignore_generated = shutil.ignore_patterns(".*", "*.egg-info", "__pycache__")

    def list_ignored(directory, names):
        return ignore_generated(directory, names) | (
            {"build"} if Path(directory) == ROOT else set()
        )

    return shutil.copytree(ROOT, copy, ignore=list_ignored)


def build_wheel(source):
    run_command(*PIP, "wheel", "--no-deps", "--wheel-dir", source.parent, source)
    wheel = next(source.parent.glob("*.whl"))
    top_level_names = {name.split("/")[0] for name in zipfile.ZipFile(wheel).namelist()}
    assert {top for top in top_level_names if not top.endswith(".dist-info")} == {"regression_lab"}
    return wheel


def create_git_url(source):
    identity_options = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for command in (["init"], ["add", "."], [*identity_options, "commit", "-m", "test"]):
        run_command("git", *command, cwd=source)
    return f"git+{source.as_uri()}"


@pytest.mark.parametrize("build_package", [build_wheel, create_git_url])
def test_an_installed_copy_exports_a_working_file(build_package, source, tmp_path, open_lab):
    installed = tmp_path / "installed"
    run_command(*PIP, "install", "--no-deps", "--target", installed, build_package(source))
    source.rename(tmp_path / "moved")  # Windows cannot delete git's read-only files
    options = {
        "cwd": tmp_path,
        "env": {**os.environ, "PYTHONPATH": str(installed), "PYTHONUTF8": "1"},
    }
    script = "import regression_lab.app.cli as cli; print(cli.__file__)"
    assert run_command(sys.executable, "-c", script, **options).stdout.startswith(str(installed))
    search_path = os.pathsep.join(str(installed / name) for name in ("bin", "Scripts"))
    command = shutil.which("regression-lab", path=search_path)  # on Windows it ends in .exe
    run_command(command, "export", "lab.html", **options)
    open_lab("fit?slope=5&intercept=30", tmp_path / "lab.html").expect_readouts(mse="137.75")
