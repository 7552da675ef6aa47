import shlex
from pathlib import Path

import pytest

from regression_lab.app.commands.table_options import build_table_option_parser, load_points
from support.hand_ins import run_marks_command


@pytest.fixture
def input_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    return Path("in")


@pytest.fixture
def run_marks_on(input_directory, capsys):
    """Return a function that writes `files` to `input_directory` and runs `marks` on it."""

    def write_and_mark(files, *options, sheet="sheet.csv"):
        for name, content in files.items():
            (input_directory / name).parent.mkdir(parents=True, exist_ok=True)
            (input_directory / name).write_bytes(
                content.encode() if isinstance(content, str) else content
            )
        rows, out = run_marks_command(capsys, sheet, input_directory, *options)
        return rows, out.replace("\\", "/")

    return write_and_mark


@pytest.fixture
def read_file(tmp_path):
    def read_content(content, *columns, options=""):
        path = tmp_path / "table"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        named = [word for pair in zip(["--x", "--y"], columns) for word in pair]
        parsed = build_table_option_parser().parse_args([*named, *shlex.split(options)])
        parsed.data = path
        return load_points(parsed)

    return read_content
