"""Each lesson file has its own progress, which survives a correction and an upgrade."""

import json

from playwright.sync_api import expect

from regression_lab.app.editions.edition import edition_of
from regression_lab.app.lessons.files import open_lesson
from support.profiles import restore_text, submit_hand_in

LESSON = """lab = "r2"
[[tasks]]
name = "meaning"
write = "What does this R² mean?"
[[tasks]]
write = "{}"
"""
TASK = "r2?task=meaning"


def get_answer_box(lab):
    return lab.locator("[data-task=meaning] textarea")


def test_two_weeks_share_no_progress(open_lab, export, tmp_path):
    def export_lesson(name, question):
        (tmp_path / name).write_text(LESSON.format(question), encoding="utf-8")
        return export("--labs", "r2", "--lesson", tmp_path / name)

    week3, week4 = export_lesson("week3.toml", "Tpyo?"), export_lesson("week4.toml", "Why?")
    # The previous release stored it under the identity of the same export with no lesson file.
    [lab] = edition_of(keys=["r2"], lessons=[open_lesson(tmp_path / "week3.toml")]).labs
    key = f"regression-lab/1/{edition_of(keys=['r2']).identity}/r2/{lab.get_lesson().tasks[0].key}"
    record = {"typed": "Released", "questions": 2}
    first = open_lab(TASK, week3, stored={"localStorage": {key: json.dumps(record)}})
    context = first.page.context
    expect(get_answer_box(first)).to_have_value("Released")
    get_answer_box(first).fill("Week 3")

    second = open_lab(TASK, week4, context=context)
    expect(get_answer_box(second)).to_have_value("Released")  # it names no assignment
    get_answer_box(second).fill("Week 4")

    corrected = open_lab(TASK, export_lesson("week3.toml", "Typo?"), context=context)
    expect(get_answer_box(corrected)).to_have_value("Week 3")
    expect(get_answer_box(open_lab(TASK, week4, context=context))).to_have_value("Week 4")

    restore_text(other_device := open_lab(TASK, week4), submit_hand_in(corrected, "Asha"))
    expect(other_device.locator("[data-dialog=restore] [role=status]")).to_contain_text("“week3”")
