"""Builds a question of each kind."""

from typing import Any

from regression_lab.app.practice.formatting import build_row, format_list, format_number
from regression_lab.app.practice.sampling import draw_integer, is_rounded, round_to
from regression_lab.app.practice.types import Question, Sample, Table, WrongAnswer
from regression_lab.app.stats.random_state import draw_permutation
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate
from regression_lab.widgets.plot_types import PlotScene

GAP = "____"
LETTERS = ["A", "B", "C", "D"]
# The least distance between any two listed answers, in tolerances.
MIN_SEPARATION = 3


def get_line_parameters(sample: Sample) -> dict[str, Any]:
    return {
        "x": sample["x"],
        "y": sample["y"],
        "slope": sample["slope"],
        "intercept": sample["intercept"],
    }


def build_number_question(
    context: str,
    prompt: str,
    answer: float,
    mistakes: list[tuple[float, str]],
    *,
    solution: list[str],
    parameters: dict[str, Any],
    tables: list[Table] | None = None,
    figure: PlotScene | None = None,
    decimals: int = 2,
) -> Question | None:
    """Return None if one of `mistakes` gives `answer`: the question could not detect it.

    Of two mistakes that give the same value, only the first is listed.
    """
    tolerance = float(f"1e-{decimals}")
    separation = MIN_SEPARATION * tolerance
    wrong_answers: list[WrongAnswer] = []
    for value, feedback in mistakes:
        if abs(value - answer) < separation:
            return None
        if all(abs(value - other["answer"]) >= separation for other in wrong_answers):
            wrong_answers.append({"answer": round_to(value, 6), "feedback": feedback})
    rounding = translate("Round to {count} decimal places.", {"count": str(decimals)})
    return {
        "kind": "number",
        "context": context,
        "tables": tables or [],
        "figure": figure,
        "prompt": prompt if is_rounded(answer, decimals) else join_sentences(prompt, rounding),
        "options": [],
        "parameters": parameters,
        "answer": round_to(answer, 6) if is_rounded(answer, 6) else answer,
        "answer_text": format_number(round_to(answer, decimals)),
        "tolerance": tolerance,
        "wrong_answers": wrong_answers,
        "solution": solution,
    }


def build_choice_question(
    rng: RandomState,
    context: str,
    prompt: str,
    correct_option: str,
    distractors: list[tuple[str, str]],
    *,
    solution: list[str],
    parameters: dict[str, Any],
    tables: list[Table] | None = None,
    figure: PlotScene | None = None,
) -> Question:
    """Shuffle `correct_option` among `distractors`, which are (option, feedback) pairs."""
    choices = [(correct_option, ""), *distractors]
    order = draw_permutation(rng, len(choices))
    return build_ordered_choice_question(
        context,
        prompt,
        [choices[index] for index in order],
        order.index(0),
        solution=solution,
        parameters=parameters,
        tables=tables,
        figure=figure,
    )


def build_pair_question(
    context: str,
    prompt: str,
    names: list[str],
    is_selected: list[bool],
    reasons: list[str],
    *,
    solution: list[str],
    parameters: dict[str, Any],
    tables: list[Table] | None = None,
) -> Question:
    """Ask which of two `names` have a property. `reasons` is the feedback for misjudging each."""
    options = [
        translate("Neither"),
        translate("Only {value}", {"value": names[0]}),
        translate("Only {value}", {"value": names[1]}),
        translate("Both"),
    ]
    answer = (1 if is_selected[0] else 0) + (2 if is_selected[1] else 0)
    choices = [(options[index], reasons[1 if index % 2 == answer % 2 else 0]) for index in range(4)]
    return build_ordered_choice_question(
        context, prompt, choices, answer, solution=solution, parameters=parameters, tables=tables
    )


def build_matching_question(
    rng: RandomState,
    context: str,
    headings: list[str],
    rows: list[list[float]],
    prompts: list[str],
    descriptions: list[str],
    solution: list[str],
) -> Question:
    """Shuffle and letter four `rows`, and ask for one. The other lists are in the order of `rows`.

    `descriptions` name each row's pattern, as feedback. `solution` gives each pattern's cause.
    """
    order, target = draw_permutation(rng, len(rows)), draw_integer(rng, 0, len(rows) - 1)
    shuffled_rows = [rows[index] for index in order]
    table_rows = [build_row(letter, row) for letter, row in zip(LETTERS, shuffled_rows)]
    return build_ordered_choice_question(
        context,
        prompts[target],
        [
            (translate("Row {name}", {"name": letter}), descriptions[index])
            for letter, index in zip(LETTERS, order)
        ],
        order.index(target),
        solution=[
            f"{letter} ({format_list(rows[index])}): {descriptions[index]} {solution[index]}"
            for letter, index in zip(LETTERS, order)
        ],
        parameters={"rows": shuffled_rows},
        tables=[{"headings": headings, "rows": table_rows}],
    )


def build_ordered_choice_question(
    context: str,
    prompt: str,
    choices: list[tuple[str, str]],
    answer: int,
    *,
    solution: list[str],
    parameters: dict[str, Any],
    tables: list[Table] | None = None,
    figure: PlotScene | None = None,
) -> Question:
    """Keep the order of `choices`, which are (option, feedback if it is wrong) pairs."""
    return {
        "kind": "choice",
        "context": context,
        "tables": tables or [],
        "figure": figure,
        "prompt": prompt,
        "options": [choice[0] for choice in choices],
        "parameters": parameters,
        "answer": answer,
        "answer_text": choices[answer][0],
        "tolerance": 0,
        "wrong_answers": [
            {"answer": index, "feedback": choices[index][1]}
            for index in range(len(choices))
            if index != answer
        ],
        "solution": solution,
    }
