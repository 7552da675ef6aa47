import gzip
import json
import socket
import subprocess
import sys
import urllib.error
import urllib.request
from pathlib import Path

import pytest

from regression_lab.app.cli import main
from regression_lab.app.labs import LABS
from support.tables import PLAIN, format_rows

COMMAND = [sys.executable, "-m", "regression_lab.app.cli"]
NO_PROXY_OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@pytest.fixture
def table(tmp_path):
    path = tmp_path / "marks.csv"
    path.write_text(PLAIN + "9,NA\n")
    return str(path)


def test_fit_prints_json(table, capsys):
    assert main(["fit", table, "--json"]) == 0
    out, err = capsys.readouterr()
    expected = {"n": 8, "skipped": 1, "slope": 6, "intercept": 35, "mae": 5.5, "mse": 42.25}
    expected["r2"] = 1 - 338 / 1850
    assert {name: json.loads(out)[name] for name in expected} == pytest.approx(expected)
    assert "a missing value (line 10)" in err


def test_server_options_may_precede_another_command(table, capsys):
    assert main(["--no-browser", "--port", "9000", "--y", "1", "fit", str(table), "--json"]) == 0
    before = capsys.readouterr().out
    assert main(["fit", str(table), "--y", "1", "--json"]) == 0
    assert capsys.readouterr().out == before


def test_fit_prints_the_equation(table, capsys):
    assert main(["fit", table, "--x", "hours", "--y", "marks"]) == 0
    assert capsys.readouterr().out.startswith("marks = 6 × hours + 35\n")


@pytest.mark.parametrize(
    ("text", "status", "expected_text"),
    [
        ("x,y\n1,2\n", 1, "only one point"),
        ("x,y\n1,2\n1,3\n", 1, "Every x is the same"),
        ("x,y\n1,2\n3,2\n", 0, "every y is the same"),
        ("x\x1b[2J,y\n1,2\n3,5\n", 0, "x\ufffd[2J"),
    ],
)
def test_edge_cases_print_a_message(tmp_path, capsys, text, status, expected_text):
    (tmp_path / "t").write_text(text)
    assert main(["fit", str(tmp_path / "t")]) == status
    assert expected_text in "".join(capsys.readouterr())


@pytest.mark.parametrize(
    ("arguments", "expected_text"),
    [
        (["fit", "nowhere.csv"], "nowhere.csv"),
        (["export", "a.html", "--labs", "fit,nope"], "no lab “nope”"),
        (["export", "a.html", "--labs", ""], "at least one lab"),
        (["export", "a.html", "--x", "hours"], "--data"),
        (["export", "a.html", "--data", "marks.csv", "--labs", "solve"], "uses your table"),
        (["export", "marks.csv", "--data", "marks.csv", "--force"], "is your table"),
    ],
)
def test_invalid_arguments_print_an_error_and_write_nothing(
    table, monkeypatch, capsys, arguments, expected_text
):
    monkeypatch.chdir(Path(table).parent)
    assert main(arguments) == 1
    assert expected_text in capsys.readouterr().err
    assert [path.name for path in Path.cwd().iterdir()] == ["marks.csv"]


@pytest.mark.parametrize(
    ("arguments", "absent_module"),
    [(["--help"], "panel"), (["fit", "marks.csv"], "panel"), (["export", "a.html"], "sklearn")],
)
def test_commands_import_only_what_they_need(table, arguments, absent_module):
    command = [sys.executable, "-X", "importtime", *COMMAND[1:], *arguments]
    process = subprocess.run(
        command, cwd=Path(table).parent, capture_output=True, text=True, check=True
    )
    imported = {line.split("|")[-1].strip() for line in process.stderr.splitlines()}
    assert "argparse" in imported
    assert absent_module not in imported


def test_export_replaces_only_its_own_files(tmp_path):
    path = tmp_path / "lab.html"
    path.write_text("my notes")
    arguments = ["export", str(path), "--labs", "r2"]
    assert (main(arguments), path.read_text()) == (1, "my notes")
    assert main([*arguments, "--force"]) == 0
    assert main(arguments) == 0


def test_export_to_a_directory(tmp_path):
    assert main(["export", str(tmp_path / "site"), "--labs", "r2"]) == 0
    assert [path.name for path in (tmp_path / "site").iterdir()] == ["index.html"]


def test_a_failed_export_leaves_the_old_file(exported, tmp_path, monkeypatch):
    def raise_disk_full(path, content):
        path.write_text("half")
        raise OSError(28, "No space left on device")

    path = tmp_path / "lab.html"
    path.write_bytes(exported.read_bytes())
    monkeypatch.setattr(Path, "write_bytes", raise_disk_full)
    assert main(["export", str(path), "--labs", "r2"]) == 1
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_bytes() == exported.read_bytes()


def test_export_carries_its_licences(exported):
    page = exported.read_bytes()
    for holder in (
        b"Regression Lab contributors",
        b"Bokeh Contributors",
        b"HoloViz",
    ):
        assert holder in page


def test_only_the_chosen_labs_data_goes_in(export):
    page = export("--labs", "r2,fit").read_text(encoding="utf-8")
    assert page.index('href="#r2"') < page.index('href="#fit"')
    assert "cholesterol" not in page
    assert "Anscombe" not in page


def test_only_two_columns_of_a_mark_sheet_go_in(export, tmp_path, capsys):
    sheet = tmp_path / "secret-name.csv"
    rows = format_rows("Pupil{x},77665544{x},{y},{x}").splitlines()
    sheet.write_text("\n".join(["Secret title", "name,phone,essay,exam", *rows]))
    page = export("--data", sheet, "--x", "essay", "--y", "exam").read_text(encoding="utf-8")
    assert not [
        text for text in ("Pupil", "77665544", "Secret title", "secret-name") if text in page
    ]
    assert '"xs":[39.0,49.0,50.0,59.0' in page  # sorted, not in the file's row order
    assert "8 rows of two columns, “essay” and “exam”" in capsys.readouterr().out


@pytest.mark.parametrize("command", [["answers"], ["export", "lab.html"]])
def test_editions_ask_and_report_as_fit_does(tmp_path, monkeypatch, capsys, command):
    monkeypatch.chdir(tmp_path)
    Path("t.csv").write_text("day,marks\n" + format_rows("0{x}/03/2026,{y}") + "09/03/2026,NA\n")
    arguments = [*command, "--data", "t.csv", "--labs", "fit"]
    assert main(arguments) == 1
    assert "--dates dmy" in capsys.readouterr().err
    assert main([*arguments, "--dates", "dmy"]) == 0
    assert "a missing value (line 10)" in "".join(capsys.readouterr())
    if command[0] == "export":
        assert "days since 2026-03-01 (day)" in Path("lab.html").read_text(encoding="utf-8")


def test_answers_cover_every_task(capsys):
    assert main(["answers"]) == 0
    key = capsys.readouterr().out
    assert key.count("Answer:") == sum(
        len(lab_class().get_lesson().tasks) for lab_class in LABS.values()
    )
    assert "Answer:  12 (within 0.2)" in key


def test_serving_survives_a_busy_port_and_offers_one_page(table):
    with socket.create_server(("127.0.0.1", 0)) as busy_socket:
        arguments = ["--no-browser", "--port", str(busy_socket.getsockname()[1])]
        options = {"stdout": subprocess.PIPE, "text": True, "cwd": Path(table).parent}
        with subprocess.Popen([*COMMAND, *arguments], **options) as server:
            try:
                assert "is busy" in server.stdout.readline()
                url = server.stdout.readline().split()[4]
                assert url.startswith("http://127.0.0.1:")
                assert b"Which line fits best?" in NO_PROXY_OPENER.open(url).read()
                for path in ("marks.csv", "../marks.csv"):
                    with pytest.raises(urllib.error.HTTPError, match="404"):
                        NO_PROXY_OPENER.open(url + path)
            finally:
                server.terminate()


def test_the_export_is_within_its_size_limits(exported):
    page = exported.read_bytes()
    assert len(page) <= 2_000_000
    assert len(gzip.compress(page)) <= 560_000
