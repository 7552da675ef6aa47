"""Draws a program, and builds the parts that every code question has."""

from regression_lab.app.practice.code.fitting import (
    draw_fit_program,
    draw_predict_program,
    draw_reshape_program,
)
from regression_lab.app.practice.code.scoring import draw_broadcasting_program, draw_metric_program
from regression_lab.app.practice.code.splitting import draw_leakage_program, draw_split_program
from regression_lab.app.practice.code.types import Dataset, Program, Statement, Step
from regression_lab.app.practice.sampling import draw_integer, draw_item
from regression_lab.app.practice.scenarios import draw_scenario
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate

PROGRAMS_BY_TOPIC = {
    "reshape": draw_reshape_program,
    "split": draw_split_program,
    "fit": draw_fit_program,
    "predict": draw_predict_program,
    "metrics": draw_metric_program,
    "leakage": draw_leakage_program,
    "broadcasting": draw_broadcasting_program,
}
# Not 100, with which a percentage would equal a row count.
ROW_COUNTS = [60, 80, 120, 140, 160, 200, 240]
TEST_PERCENTS = [10, 15, 20, 25, 30]


def draw_statement(rng: RandomState) -> Statement:
    scenario = draw_scenario(rng)
    dataset: Dataset = {
        "scenario": scenario,
        "row_count": draw_item(rng, ROW_COUNTS),
        "test_percent": draw_item(rng, TEST_PERCENTS),
        "random_state": draw_integer(rng, 0, 42),
        "new_x": draw_integer(rng, scenario["x_low"], scenario["x_high"]),
    }
    topic = draw_item(rng, list(PROGRAMS_BY_TOPIC))
    program = PROGRAMS_BY_TOPIC[topic](rng, dataset)
    table = translate(
        "The table df has {count} rows. The imports are not shown.",
        {"count": str(dataset["row_count"])},
    )
    return {
        "program": program,
        "context": join_sentences(scenario["introduction"], table) + "\n" + program["goal"],
        "parameters": {
            "topic": topic,
            "result": program["result"],
            "columns": scenario["columns"][:3],
            "row_count": dataset["row_count"],
            "test_percent": dataset["test_percent"],
            "random_state": dataset["random_state"],
            "new_x": dataset["new_x"],
        },
    }


def draw_faulty_step(rng: RandomState, program: Program) -> Step:
    """Return one of the steps that have `faults`."""
    return draw_item(rng, [step for step in program["steps"] if len(step["faults"]) > 0])
