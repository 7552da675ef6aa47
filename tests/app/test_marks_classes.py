"""`regression-lab marks` with shared profiles, several assignments, misses and skills."""

import json
import random
import shutil
import time
from dataclasses import replace
from pathlib import Path

import pytest

from regression_lab.app.cli import main
from regression_lab.app.editions.edition import edition_of
from regression_lab.app.grading.reading import Answer, find_hand_ins
from regression_lab.app.grading.roster import build_roster
from regression_lab.app.hand_in.exporting import build_form, build_lab_form
from regression_lab.app.hand_in.format import build_hand_in_text
from regression_lab.app.hand_in.outline import read_outline
from regression_lab.app.lessons.files import open_lesson
from support.hand_ins import RIGHT, WRONG, build_hand_in, build_zip, find_line, read_csv_rows

SUPPORT = Path(__file__).parents[1] / "support"


def test_two_names_from_one_profile_are_reported(run_marks_on):
    texts = [
        build_hand_in("Rahim", RIGHT, profile_id="p1", seconds=10),
        build_hand_in("Asha", RIGHT, profile_id="p1", seconds=20),
        build_hand_in("Asha", RIGHT, {"first": 1}, profile_id="p2"),  # absorbs her other one
        build_hand_in("Cy", RIGHT, profile_id="p3"),
        build_hand_in("CY", RIGHT, profile_id="p3"),
        build_hand_in("Di", RIGHT),
        build_hand_in("Eve", RIGHT),
    ]
    rows, out = run_marks_on({"chat.txt": "".join(texts)})
    assert find_line("one profile", out).startswith("  Rahim, Asha: these names")
    assert [name for name in rows if "One profile" in rows[name]["Note"]] == ["Asha", "Rahim"]


def build_skill_record(attempts, correct, mastered):
    return {"attempts": attempts, "correct": correct, "streak": 0, "mastered": mastered, "last": 5}


def test_the_sheet_has_misses_worked_solutions_and_mastery(run_marks_on):
    helped = {"typed": "4", "done": True, "misses": 2, "shown": True}
    skills = {"mse": build_skill_record(4, 3, True), "r2": build_skill_record(5, 1, False)}
    texts = [
        build_hand_in("Asha", RIGHT, helped, skills=skills),
        # After Clear progress, and on another device: neither hides the first hand-in's records.
        build_hand_in("Asha", RIGHT, {"first": 2, "typed": "4", "done": True}),
        build_hand_in("Bo", RIGHT, {"typed": "4", "done": True}),
    ]
    rows, out = run_marks_on({"chat.txt": "".join(texts)})
    columns = ["Solutions shown", "r2/size misses", "r2/size shown", "Skills mastered"]
    columns += ["practice/mse mastered", "practice/r2 correct", "practice/r2 attempts"]
    assert {name: [row[column] for column in columns] for name, row in rows.items()} == {
        "Asha": ["1", "2", "1", "1", "1", "1", "5"],
        "Bo": ["0", "", "0", "0", "0", "0", "0"],
    }
    review_section = out.split("Teach again")[1]
    assert "1 of 2 were right at the first try; 1 saw the worked solution" in review_section
    assert (
        "1 student tried it, and got 1 of 5 answers right. Open #practice?skill=r2"
        in review_section
    )
    assert "mse" not in review_section and "1 of 1    mse" in out


@pytest.mark.parametrize("prediction", [RIGHT, {}])
@pytest.mark.parametrize("misses", [0, 3], ids=["version 1", "version 2"])
def test_failed_numbers_are_to_be_taught_again(run_marks_on, prediction, misses):
    texts = [
        build_hand_in(name, prediction, {"typed": typed, "misses": misses}, {"typed": "A draft"})
        for name, typed in {"Asha": "7", "Bo": "-5", "Cy": "-5"}.items()
    ]
    _, out = run_marks_on({"chat.txt": "".join(texts)})
    review_section = out.split("Teach again")[1]
    assert "0 of 3 were right at the first try; 3 did not finish; 2 typed “-5”" in review_section
    assert "#r2?task=size" in review_section and "explain" not in review_section
    assert "Nothing to teach" not in out


@pytest.mark.parametrize(
    ("record", "expected"), [({"first": 2}, False), ({"typed": "4", "done": True}, True)]
)
def test_nothing_to_teach_again_needs_finished_tasks(run_marks_on, record, expected):
    _, out = run_marks_on({"a.txt": build_hand_in("Asha", RIGHT, record)})
    assert ("Nothing to teach again" in out) is expected
    assert ("r2/size: 0 of 1 finished" in out) is not expected


@pytest.mark.parametrize("is_zipped", [False, True])
def test_moodle_names_with_a_leading_dot_are_read(run_marks_on, is_zipped):
    files = {
        ". Rahim_102_assignsubmission_file/hand-in.txt": build_hand_in("Rahim", RIGHT),
        ". Karim_103_assignsubmission_file_hand-in.txt": build_hand_in("Karim", RIGHT),
        ".Asha/.txt": build_hand_in("Asha", RIGHT),
        "Bo_104_assignsubmission_file/lab.html": "<!doctype html>\n<!-- Made by Regression Lab.",
        "__MACOSX/. Rahim_102_assignsubmission_file/._hand-in.txt": b"\0",
        ".git/config": "[core]",
    }
    rows, out = run_marks_on({"all.zip": build_zip(files)} if is_zipped else files)
    assert list(rows) == ["Asha", "Karim", "Rahim"]
    [warning] = out.split("To look at:\n")[1].split("\n\n")[0].splitlines()
    assert "Bo_104_assignsubmission_file/lab.html: the lab’s page" in warning


def test_a_telegram_export_repeats_only_who_sent_twice(run_marks_on):
    def build_message(message_id, text):
        entities = [{"type": "plain", "text": text[:40]}, {"type": "code", "text": text[40:]}]
        content = text if message_id % 2 else [text[:40], entities[1]]
        message = {"id": message_id, "type": "message", "date": "2027-01-04T10:15:00", "from": "A"}
        return message | {"text": content, "text_entities": entities}

    asha, bo, cy, di = (build_hand_in(name, RIGHT) for name in ["আয়েশা", "Bo", "Cy", "Di"])
    texts = [asha, "Thanks", bo, cy[:90], cy[90:], bo, di[:-30]]
    messages = [build_message(*entry) for entry in enumerate(texts, start=11)]
    rows, out = run_marks_on({"result.json": json.dumps({"messages": messages}, indent=1)})
    assert list(rows) == ["Bo", "Cy", "আয়েশা"]
    assert "message 16: the hand-in of Bo is repeated" in find_line("repeated", out)
    assert "message 17: the hand-in of Di" in find_line("damaged", out)


def test_another_editions_sheet_is_never_replaced(input_directory, capsys):
    Path("week3.txt").write_text(build_hand_in("Asha", RIGHT))
    Path("week4.txt").write_text(build_hand_in("Asha", WRONG, identity="b2"))
    assert main(["marks", "week3.txt"]) == 0
    week3_sheet = Path("mark-sheet.csv").read_bytes()
    for verb in ("Wrote", "Replaced"):
        assert main(["marks", "week4.txt"]) == 0
        assert f"{verb} mark-sheet-2.csv" in capsys.readouterr().out
    assert main(["marks", "week4.txt", "--output", "mark-sheet.csv"]) == 1
    assert "is the mark sheet of another edition" in capsys.readouterr().err
    assert Path("mark-sheet.csv").read_bytes() == week3_sheet


def test_a_released_sheet_is_replaced_only_by_its_own_class(input_directory, monkeypatch):
    monkeypatch.setattr(time, "localtime", time.gmtime)  # it was recorded in UTC
    shutil.copy(SUPPORT / "mark_sheet_1.csv", "sheet.csv")
    Path("other.txt").write_text(build_hand_in("আয়েশা রহমান", RIGHT), encoding="utf-8")
    assert main(["marks", "other.txt", "--output", "sheet.csv"]) == 1
    assert main(["marks", str(SUPPORT / "hand_in_1.txt"), "--output", "sheet.csv"]) == 0


def build_week_hand_in(name, file_name, questions, version=2, header=""):
    """Build a hand-in for an untitled edition. Each lesson ends with the same written task."""
    task = '[[tasks]]\nname = "{}"\npredict = {{ question = "{}", options = ["Y", "N"], right = "N" }}\n'
    tasks = "".join(task.format(*entry) for entry in questions.items())
    Path(file_name).write_text(f'lab = "r2"\n{header}{tasks}[[tasks]]\nwrite = "Explain."\n')
    edition = edition_of(keys=["r2", "fit"], lessons=[open_lesson(Path(file_name))])
    form = build_form(edition, [*map(build_lab_form, edition.labs)])
    if version == 1:
        form["outline"] = replace(read_outline(form["outline"]), assignment=None).pack()
    records = [[{"done": True}] * len(lab.get_lesson().tasks) for lab in edition.labs]
    return build_hand_in_text(form, name, 0, records, False)


def test_two_lesson_files_are_two_assignments_and_a_correction_is_not(run_marks_on):
    texts = [
        build_week_hand_in("Asha", "week3.toml", {"a": "Tpyo?"}, version=1),
        build_week_hand_in("Bo", "week3.toml", {"a": "Tpyo?"}),
        build_week_hand_in("Cy", "Week3.toml", {"a": "Typo?"}),
        build_week_hand_in("Di", "new.toml", {"a": "Typo?"}, header='assignment = "week3"\n'),
        build_week_hand_in("Eve", "week4.toml", {"a": "Other?"}),
        build_week_hand_in("Fay", "week4.toml", {"a": "Other?"}, version=1),
    ]
    rows, out = run_marks_on({"chat.txt": "".join(texts)})
    assert list(rows) == ["Asha", "Bo", "Cy", "Di"]
    warning = find_line("of Eve is from another edition", out)
    assert "the assignment “week4”" in warning
    identity = warning.split("--edition ")[1].split()[0]
    assert list(run_marks_on({}, "--edition", identity, sheet="week4.csv")[0]) == ["Eve", "Fay"]


def test_a_generic_file_name_takes_its_directorys(tmp_path):
    def get_identity(name):
        (path := tmp_path / name).parent.mkdir(exist_ok=True)
        path.write_text('lab = "r2"\n[[tasks]]\nwrite = "Explain."\n')
        return edition_of(keys=["r2"], lessons=[open_lesson(path)]).identity

    assert get_identity("week3/lesson.toml") != get_identity("week4/lesson.toml")
    assert get_identity("week3/r2.toml") != get_identity("week4/r2.toml")
    assert get_identity("old/week3.toml") == get_identity("new/week3.toml.txt")


def test_a_rejected_number_is_superseded_only_within_one_profile(run_marks_on):
    missed, solved = {"typed": "12345", "misses": 1}, {"typed": "4", "done": True}
    texts = [
        build_hand_in(name, RIGHT, record, profile_id=profile)
        for name, record, profile in [
            *(("Asha", missed, "p1"), ("Asha", solved, "p1")),
            *(("Bo", missed, "p2"), ("Bo", solved, "p3")),
        ]
    ]
    run_marks_on({"chat.txt": "".join(texts)})
    assert [row["Name"] for row in read_csv_rows("sheet.csv")] == ["Asha", "Bo", "Bo"]


def test_practice_is_merged_only_within_one_profile(run_marks_on):
    started, mastered = build_skill_record(1, 0, False), build_skill_record(4, 3, True)
    files = {
        f"{index}.txt": build_hand_in(name, profile_id=profile, skills={"mse": record})
        for index, (name, profile, record) in enumerate(
            [
                *(("Asha", "p1", started), ("Asha", "p1", mastered)),
                *(("Bo", "p2", started), ("Bo", "p3", mastered)),
            ]
        )
    }
    _, out = run_marks_on(files)
    marks = sorted((row["Name"], row["Skills mastered"]) for row in read_csv_rows("sheet.csv"))
    assert marks == [("Asha", "1"), ("Bo", "0"), ("Bo", "1")]
    assert find_line("is all contained in", out).endswith("1.txt. Counted once.")


def build_same_name_roster(record_lists):
    texts = "".join(build_hand_in("Asha", *records) for records in record_lists)
    hand_ins = [(str(line), hand_in) for line, hand_in in find_hand_ins(texts)]
    return build_roster(hand_ins[0][1].outline, hand_ins, [])


@pytest.mark.parametrize("seed", range(5))
def test_the_rows_of_one_name_are_its_maximal_hand_ins(seed):
    rng = random.Random(seed)
    choices = [("first", 0), ("first", 1), ("done", True), ("typed", "1"), ("typed", "22")]
    record_lists = [[dict(rng.sample(choices, rng.randrange(4))) for _ in "ab"] for _ in range(40)]
    term_sets = {
        frozenset((task, *item) for task, record in enumerate(records) for item in record.items())
        for records in record_lists
    }
    maximal = [terms for terms in term_sets if not any(terms < other for other in term_sets)]
    assert len(build_same_name_roster(record_lists).students) == len(maximal)


def test_the_work_for_one_name_grows_linearly(monkeypatch):
    read_count = 0

    def read_typed(answer):
        nonlocal read_count
        read_count += 1
        return answer[2]

    monkeypatch.setattr(Answer, "typed", property(read_typed))
    roster = build_same_name_roster([{}, {"typed": str(number)}] for number in range(400))
    assert len(roster.students) == 400
    assert read_count < 30 * 400  # comparing every pair takes at least 80,000
    assert max(map(len, roster.warnings)) < 300


def test_a_pasted_hand_in_for_the_released_lessons_has_their_words(run_marks_on):
    rows, _ = run_marks_on({"a.txt": (SUPPORT / "hand_in_1_pasted.txt").read_bytes()})
    [row] = rows.values()
    assert (row["Tasks done"], row["fit/close prediction"]) == ("75", "right: On both sides")
