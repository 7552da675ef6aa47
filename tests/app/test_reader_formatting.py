"""For any formatting, the reader returns the correct points or reports an ambiguity."""

import random

from regression_lab.app.tables.choices import build_default_choices
from regression_lab.app.tables.columns import list_preferred_columns
from regression_lab.app.tables.reader import read_table
from regression_lab.app.tables.selection import check_column_pair, select_points
from support.messy_tables import format_messy_table, generate_points


def classify_outcome(seed, probability):
    rng = random.Random(seed)
    points, decimals = generate_points(rng)
    table = read_table(
        format_messy_table(points, decimals, rng, probability), build_default_choices()
    )
    if check_column_pair(table):
        return "refused"
    columns = list_preferred_columns(table)
    selection = select_points(table, columns, build_default_choices())
    if selection["ambiguities"]:
        return "asked"
    names = [column["name"] for column in columns]
    is_correct = names == ["hours", "marks"] and list(zip(*selection["values"])) == points
    return "right" if is_correct else "wrong"


def test_randomly_formatted_tables_give_the_same_points_or_an_ambiguity():
    outcomes = {seed: classify_outcome(seed, 0.3) for seed in range(600)}
    assert [seed for seed in outcomes if outcomes[seed] in ("wrong", "refused")] == []
    assert list(outcomes.values()).count("asked") < 30


def test_clean_tables_are_unambiguous():
    outcomes = [classify_outcome(seed, 0) for seed in range(600)]
    assert "wrong" not in outcomes
    assert outcomes.count("right") >= 597
