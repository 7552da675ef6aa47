"""CLI error handling: invalid paths, permissions, Ctrl+C, redirection and slow downloads."""

import contextlib
import os
import re
import socket
import subprocess
import sys
import tempfile
import threading
import time
from pathlib import Path

import pytest

from regression_lab.app.cli import main
from regression_lab.app.commands import export as export_command
from regression_lab.app.files.output import SIGNATURE
from regression_lab.app.labs.common.teaching_dataset import MAX_NAME_LENGTH, shorten_names
from regression_lab.app.server import static

COMMAND = [sys.executable, "-m", "regression_lab.app.cli"]
PAGE = SIGNATURE.decode() + " new"
NOBODY_UID = 65534
posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX links, modes or signals")


@pytest.fixture
def working_directory(monkeypatch):
    """Change to a world-writable temporary directory, and stub `render_site` for speed."""
    monkeypatch.setattr(export_command, "render_site", lambda edition: PAGE)
    with tempfile.TemporaryDirectory() as name, contextlib.chdir(name):
        Path(name).chmod(0o777)
        yield Path()


@contextlib.contextmanager
def drop_root_privileges():
    """Run the block as `NOBODY_UID` if the process is root, which bypasses file permissions."""
    if os.geteuid() != 0:
        yield
        return
    os.setresuid(NOBODY_UID, NOBODY_UID, 0)
    try:
        yield
    finally:
        os.setresuid(0, 0, 0)


def test_a_name_can_start_with_a_tilde(working_directory):
    assert main(["export", "~draft.html"]) == 0
    assert Path("~draft.html").read_text() == PAGE


@posix_only
@pytest.mark.parametrize("path", ["loop", "loop/a.html", "file/a.html", "n" * 300 + ".html"])
@pytest.mark.parametrize(
    "command", [["export"], ["export", "--force"], ["fit"], ["answers", "--data"]]
)
def test_a_path_error_names_the_path(working_directory, capsys, command, path):
    Path("loop").symlink_to("loop")
    Path("file").touch()
    assert main([*command, path]) == 1
    assert capsys.readouterr().err.startswith(f"regression-lab: {path}: ")
    assert sorted(map(str, working_directory.iterdir())) == ["file", "loop"]


def test_a_read_only_export_needs_force_and_stays_read_only(working_directory, capsys):
    path = Path("lab.html")
    path.write_bytes(SIGNATURE)
    path.chmod(0o444)
    assert (main(["export", "lab.html"]), path.read_bytes()) == (1, SIGNATURE)
    assert "lab.html is read-only" in capsys.readouterr().err
    assert (main(["export", "lab.html", "--force"]), path.read_text()) == (0, PAGE)
    assert path.stat().st_mode & 0o777 == 0o444


@posix_only
@pytest.mark.parametrize("target", ["locked/lab.html", "locked/new/lab.html"])
def test_an_unwritable_directory_names_the_target(working_directory, capsys, target):
    assert main(["export", "first.html"]) == 0  # imports all that an export needs
    Path("locked").mkdir(0o555)
    with drop_root_privileges():
        assert main(["export", target]) == 1
    assert capsys.readouterr().err == f"regression-lab: Cannot write {target}: Permission denied.\n"


# Raises SIGINT at the first matching audit event, inside code that swallows every exception.
INTERRUPT_SCRIPT = """
import signal, sys
from regression_lab.app.cli import run
signal.signal(signal.SIGINT, signal.default_int_handler)
event, detail = sys.argv.pop(1), sys.argv.pop(1)
def send_sigint(name, arguments):
    if name == event and detail in str(arguments[0]):
        try:
            signal.raise_signal(signal.SIGINT)
        except BaseException:
            pass
sys.addaudithook(send_sigint)
run()
"""


@pytest.mark.parametrize(
    ("audit_event", "command", "remaining_files"),
    [
        (["import", "numpy"], ["export", "a.html"], []),
        (["open", ".partial"], ["export", "a.html", "--labs", "r2"], ["a.html"]),
        (["import", "charset_normalizer"], ["fit", "a.csv"], []),
        (["import", "param"], ["answers"], []),
        (["import", "numpy"], ["precompute", "--check"], []),
        (["import", "numpy"], ["--no-browser", "--port", "0"], []),
    ],
)
def test_ctrl_c_is_silent_and_leaves_no_partial_file(
    tmp_path, audit_event, command, remaining_files
):
    program = [sys.executable, "-c", INTERRUPT_SCRIPT, *audit_event, *command]
    process = subprocess.run(program, cwd=tmp_path, capture_output=True, timeout=120)
    assert (process.returncode, process.stderr) == (130, b"")
    assert [path.name for path in tmp_path.iterdir()] == remaining_files
    assert all((tmp_path / name).read_text().endswith("</html>") for name in remaining_files)


def test_redirected_output_is_utf_8(tmp_path):
    (tmp_path / "t.csv").write_text("час,y\n1,2\n2,4\n", encoding="utf-8")
    windows_env = {**os.environ, "PYTHONIOENCODING": "cp1252"}
    output = subprocess.check_output([*COMMAND, "fit", "t.csv"], cwd=tmp_path, env=windows_env)
    assert output.decode().startswith("y = 2 × час")


@pytest.mark.parametrize("idle", [False, True])
def test_only_an_idle_download_times_out(monkeypatch, idle):
    monkeypatch.setattr(static.PageHandler, "timeout", 0.5)
    page, served = "x" * 12_000_000, threading.Event()
    monkeypatch.setattr(static.PageHandler, "finish", lambda handler: served.set())
    with static.open_server("127.0.0.1", 0, page) as server, socket.socket() as client:
        client.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 65536)
        client.connect(server.server_address)
        client.sendall(b"GET / HTTP/1.0\r\n\r\n")
        server.handle_request()
        download = client.makefile("rb")
        received = b""
        if idle:
            assert served.wait(60)
        else:
            for _ in range(30):  # read slowly for 1.5 s, three times the timeout
                received += download.read(32768)
                time.sleep(0.05)
        assert (received + download.read()).endswith(page.encode()) != idle


NAME_PREFIX = "How many hours did you spend on the course in each week of the term, "


@pytest.mark.parametrize(
    "names",
    [
        (NAME_PREFIX + "before the exam", NAME_PREFIX + "after the exam"),
        (NAME_PREFIX + "1" + NAME_PREFIX, NAME_PREFIX + "2" + NAME_PREFIX),
        ("a" * 60, "a" * 61),
        (NAME_PREFIX, NAME_PREFIX + "again"),
    ],
)
def test_long_names_stay_distinct(names):
    first, second = shorten_names(*names)
    assert first != second
    assert max(len(first), len(second)) <= MAX_NAME_LENGTH


def test_an_edition_with_long_names_keeps_its_released_identity(export, tmp_path):
    (tmp_path / "t.csv").write_text(
        f'"{NAME_PREFIX}before","{NAME_PREFIX}after"\n1,2\n2,5\n3,5\n4,9\n'
    )
    page = export("--data", tmp_path / "t.csv", "--labs", "fit").read_text()
    assert re.search(r'data-edition="(\w+)"', page)[1] == "e682e6497aa1"
    assert re.search(r'"x_name":"How many[^"]* before","y_name":"How many[^"]* after"', page)
