"""Recompute the solve lab's printed steps from their printed numbers, in exact arithmetic."""

import random
from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

import numpy as np
import pytest

from regression_lab.app.labs import LABS
from regression_lab.widgets.setting_values import dispatch_event

LAB = LABS["solve"]()
ROW_COUNTS = {"houses": 4, "five": 5, "study": 8}
CELL_GENERATORS = [
    lambda rng: rng.randint(-3, 9),
    lambda rng: rng.uniform(-1e6, 1e6),
    lambda rng: rng.randint(-9, 9) / 1e6,
    lambda rng: 999999 + rng.randint(0, 3) / 1e6,
    lambda rng: rng.randint(1690, 1720) / 10,
    lambda rng: rng.randint(-9, 9) / 3,
    lambda rng: rng.choice([1, 2, 200000]),
]


def find_nodes(node, tag):
    if isinstance(node, str):
        return []
    return (
        [node]
        if node[0] == tag
        else [match for child in node[2] for match in find_nodes(child, tag)]
    )


def get_text(node):
    return node if isinstance(node, str) else "".join(map(get_text, node[2]))


def extract_cells(node, row_tag):
    return [
        [get_text(cell).replace("−", "-").replace(",", "") for cell in row[2]]
        for row in find_nodes(node, row_tag)
    ]


def parse_matrix(rows):
    return np.array([[Fraction(cell) for cell in row] for row in rows])


def evaluate_mathml(node):
    """Evaluate the MathML `node` exactly, from the numbers as printed."""
    tag, _, parts = node
    if tag == "mn":
        return Fraction(get_text(node).replace("−", "-"))
    if tag == "mtable":
        return parse_matrix(extract_cells(node, "mtr"))
    if tag in ("mfrac", "msup"):
        first, second = map(evaluate_mathml, parts)
        return first / second if tag == "mfrac" else first**second
    terms = [1]
    for part in parts:
        if part[0] != "mo":
            terms[-1] = np.dot(terms[-1], evaluate_mathml(part))
        elif get_text(part) == "−":
            terms.append(-1)
    return sum(terms)


@np.vectorize(otypes=[object])
def round_significant(value):
    with localcontext(prec=80):
        number = Decimal(value.numerator) / value.denominator
        return Fraction(
            number.quantize(Decimal(10) ** min(0, number.adjusted() - 4), ROUND_HALF_UP)
        )


def check_line(line, expected):
    """Assert that each numeric stage of `line` equals `expected`, rounded if it starts with ≈."""
    stages = [piece for piece in line[2][1:] if not find_nodes(piece, "mi")]
    assert stages
    for stage in stages:
        is_rounded = get_text(stage).startswith("≈")
        assert np.all(
            evaluate_mathml(stage) == (round_significant(expected) if is_rounded else expected)
        ), get_text(line)
        assert is_rounded != np.all(evaluate_mathml(stage) == expected), get_text(line)


@pytest.mark.parametrize("seed", range(147))
def test_every_printed_line_works_out_by_hand(seed):
    rng = random.Random(seed)
    table = list(ROW_COUNTS)[seed // 49]
    n = ROW_COUNTS[table]
    xs, ys = (
        [f"{CELL_GENERATORS[kind % 7](rng):.6f}" for _ in range(n)] for kind in (seed, seed // 7)
    )
    slots = LAB.scene(data=table, xs=",".join(xs), ys=",".join(ys), ask=7.5)["slots"]
    lines = [[node for node in step[2] if node[0] in ("div", "table")] for step in slots["working"]]
    x, y = parse_matrix([xs, ys])
    dx, dy = x - x.sum() / n, y - y.sum() / n
    check_line(lines[0][0], x.sum() / n)
    check_line(lines[0][1], y.sum() / n)
    _, *rows, totals = extract_cells(lines[1][0], "tr")
    assert np.all([x, y, dx, dy, dx * dy, dx * dx] == parse_matrix(rows).T)
    assert np.all(parse_matrix([totals[2:]]) == parse_matrix(rows).sum(axis=0)[2:])
    design, target = (evaluate_mathml(matrix) for matrix in find_nodes(lines[4][0], "mtable"))
    assert (design.tolist(), target.tolist()) == ([[1, v] for v in x], [[v] for v in y])
    check_line(lines[5][1], design.T @ design)
    check_line(lines[5][2], design.T @ target)
    (a, b), (c, d) = design.T @ design
    check_line(lines[6][0], a * d - b * c)
    if len(set(x)) == 1:
        assert slots["slope"] == "no line"
        return
    slope = dx @ dy / (dx @ dx)
    intercept = (y.sum() - slope * x.sum()) / n
    check_line(lines[2][0], slope)
    check_line(lines[3][0], intercept)
    check_line(lines[6][1], np.array([[d, -b], [-c, a]]) / (a * d - b * c))
    check_line(lines[7][0], np.array([[intercept], [slope]]))
    readouts = [Fraction(slots[name]) for name in ("slope", "intercept", "prediction")]
    assert readouts == list(
        round_significant([slope, intercept, intercept + slope * Fraction("7.5")])
    )


@pytest.mark.parametrize(("ask", "height"), [(10, 26), (-40, -99), (1e6, 2500001)])
def test_the_axis_range_includes_the_prediction_and_the_guesses(ask, height):
    view = LAB.scene(ask=ask, guesses="-500")["plots"]["line"]
    assert (view["handles"][-1]["x"], view["handles"][-1]["y"]) == (ask, height)
    assert view["y"]["low"] < min(height, -500) < height < view["y"]["high"]


def test_each_table_keeps_its_own_edits():
    rng, state = random.Random(0), LAB.get_state()
    edits = {table: {"xs": "", "ys": "", "guesses": "", "ask": None} for table in ROW_COUNTS}
    for _ in range(60):
        table = rng.choice(list(ROW_COUNTS))
        event = {"kind": "set", "name": "data", "value": table}
        state["settings"] |= dispatch_event(
            LAB.get_schemas(), LAB.program.handle_event, state, event
        )["settings"]
        assert {name: state["settings"][name] for name in edits[table]} == edits[table]
        name = rng.choice(list(edits[table]))
        value = rng.choice([0, -2.5, None] if name == "ask" else ["", ",,3", "-1e-6,2.5"])
        state["settings"][name] = edits[table][name] = value


def test_scikit_learn_is_a_check_only_of_the_table_that_it_fitted():
    names = ["reference", "reference-slope", "reference-intercept"]
    assert [LAB.scene(ys="6")["slots"][name] for name in names] == ["scikit-learn", "2.5", "1"]
    assert [LAB.scene(ys="7")["slots"][name] for name in names] == ["", "", ""]
