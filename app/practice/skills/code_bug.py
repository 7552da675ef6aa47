"""Find the one wrong line in a program."""

from regression_lab.app.practice.code.programs import draw_faulty_step, draw_statement
from regression_lab.app.practice.code.steps import format_line
from regression_lab.app.practice.questions import GAP, build_ordered_choice_question
from regression_lab.app.practice.sampling import draw_item
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate


def generate_question(rng: RandomState) -> Question:
    statement = draw_statement(rng)
    program = statement["program"]
    bug_step = draw_faulty_step(rng, program)
    fragment, explanation = draw_item(rng, bug_step["faults"])
    bug_line, correct_line = bug_step["template"].replace(GAP, fragment), format_line(bug_step)
    lines = [bug_line if step is bug_step else format_line(step) for step in program["steps"]]
    question = build_ordered_choice_question(
        statement["context"],
        translate("One line has a bug. Which one?"),
        [
            (line, join_sentences(translate("That line has no bug."), step["purpose"]))
            for line, step in zip(lines, program["steps"])
        ],
        lines.index(bug_line),
        solution=[
            translate("The bug is in this line:") + "\n" + bug_line,
            explanation,
            translate("The right line is:") + "\n" + correct_line,
        ],
        parameters={**statement["parameters"], "correct_line": correct_line},
    )
    question["kind"] = "code"
    question["options"] = []
    question["code"] = {"mode": "bug", "setup": program["setup"], "lines": lines, "constraints": []}
    return question
