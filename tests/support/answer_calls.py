"""Calls that the differential test makes to the parser and checker of typed answers."""

import random

from regression_lab.widgets.lesson.records import build_literal_sentence

PIECES = [
    *"0123456789.,-+/%=²⁻³½$ ",
    *["7", "7", "7.5", " x 10^", "e-2", " million", "k", " হাজার", " marks", "minus ", " or ", "।"],
]


def iter_answer_calls():
    rng = random.Random(0)
    texts = ["".join(rng.choices(PIECES, k=rng.randint(1, 4))) for _ in range(400)]
    texts += ["7", "7%", "3.5", "70", "0.7", "-7", "8", "1/7", "200", "1 1/2", "2 x 10^-3"]
    yield "widgets.lesson.answers", "parse_answer", [[text, 0.5, True] for text in texts]
    sentence = build_literal_sentence("Half.")
    answer = {
        "value": 7,
        "within": 0.25,
        "percent": False,
        "mistakes": [{"value": 3.5, "then": sentence}],
    }
    condition = {"name": "typed", "relation": "above", "target": 100}
    arguments = [answer, [{"when": [condition], "then": sentence}], {"values": {}, "printed": {}}]
    yield "widgets.lesson.feedback", "build_feedback", [[text, *arguments, True] for text in texts]
