"""Fill the gap in a program."""

from regression_lab.app.practice.code.programs import draw_faulty_step, draw_statement
from regression_lab.app.practice.code.steps import format_line
from regression_lab.app.practice.questions import build_choice_question
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question:
    statement = draw_statement(rng)
    program = statement["program"]
    gap_step = draw_faulty_step(rng, program)
    question = build_choice_question(
        rng,
        statement["context"],
        translate("What fills the gap?"),
        gap_step["fragment"],
        gap_step["faults"],
        solution=[
            translate("The right line is:") + "\n" + format_line(gap_step),
            gap_step["purpose"],
        ],
        parameters=statement["parameters"],
    )
    lines = [
        step["template"] if step is gap_step else format_line(step) for step in program["steps"]
    ]
    question["kind"] = "code"
    question["code"] = {"mode": "gap", "setup": program["setup"], "lines": lines, "constraints": []}
    return question
