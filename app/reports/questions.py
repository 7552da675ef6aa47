"""Formats practice questions as a printable sheet with a key, or as JSON."""

import json
from collections.abc import Sequence
from string import ascii_lowercase

from regression_lab.app.practice.formatting import format_number
from regression_lab.app.practice.registry import SKILLS
from regression_lab.app.practice.types import Code, Question, Table
from regression_lab.app.reports.text_plot import format_plot
from regression_lab.widgets.i18n import translate

type Variant = tuple[str, int, Question]  # the skill's name, the seed and their question


def format_sheet(variants: Sequence[Variant]) -> str:
    """Return the questions, then the key with each one's worked solution and URL fragment."""
    questions, key = [], []
    for number, (name, seed, question) in enumerate(variants, start=1):
        title = translate(SKILLS[name]["title"])
        questions.append(f"{number}. {title}\n\n{_format_question(question)}\n")
        steps = "".join(f"   {step.replace('\n', '\n       ')}\n" for step in question["solution"])
        fragment = f"#practice?skill={name}&seed={seed}"
        key.append(f"{number}. {_format_answer(question)}\n{steps}   {fragment}\n")
    heading = translate("Answer key")
    return "\n".join([*questions, f"{heading}\n{'=' * len(heading)}\n", *key]).rstrip()


def format_json(variants: Sequence[Variant]) -> str:
    records = [
        {
            "skill": name,
            "seed": seed,
            "kind": question["kind"],
            "text": _format_question(question),
            "options": question["options"],
            "code": question.get("code"),
            "parameters": question["parameters"],
            "answer": question["answer"],
            "tolerance": question["tolerance"],
            "wrong_answers": question["wrong_answers"],
            "solution": question["solution"],
        }
        for name, seed, question in variants
    ]
    return json.dumps(records, ensure_ascii=False, indent=1)


def _format_question(question: Question) -> str:
    blocks = [question["context"], *map(_format_table, question["tables"])]
    if question["figure"] and not question["tables"]:  # with a table, the figure only repeats it
        blocks.append(format_plot(question["figure"]))
    if "code" in question:
        blocks.append(_format_code(question["code"]))
    options = [f"  {letter}) {text}" for letter, text in zip(ascii_lowercase, question["options"])]
    blocks.append("\n".join([question["prompt"], *options]))
    return "\n\n".join(filter(None, blocks))


def _format_table(table: Table) -> str:
    rows = [table["headings"], *table["rows"]] if table["headings"] else table["rows"]
    widths = [max(map(len, column)) for column in zip(*rows)]
    return "\n".join(
        "  ".join(["", row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])])
        for row in rows
    )


def _format_code(code: Code) -> str:
    """Number the lines if the answer refers to them."""
    lines = [
        f"{'' if code['mode'] == 'gap' else number:>3}  {line}"
        for number, line in enumerate(code["lines"], start=1)
    ]
    return "\n".join([*(f"     {line}" for line in code["setup"]), *lines])


def _format_answer(question: Question) -> str:
    answer, text = question["answer"], question["answer_text"]
    if question["options"]:
        return f"{ascii_lowercase[answer]}) {text}"
    if question["kind"] == "number":
        return f"{text} (±{format_number(question['tolerance'])})"
    if question["kind"] == "code":
        indices = answer if isinstance(answer, list) else [answer]
        return ", ".join(str(index + 1) for index in indices)
    return text
