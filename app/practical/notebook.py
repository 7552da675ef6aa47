"""Assembles the practical's steps into a notebook, in the current language."""

import json
import re
from typing import Any

from regression_lab.app.practical.library_steps import build_library_steps
from regression_lab.app.practical.scratch_steps import build_scratch_steps
from regression_lab.app.practical.step import Step
from regression_lab.widgets.i18n import translate

BLANK = "____"  # IPython defines the names of one to three underscores
BLANK_PATTERN = re.compile("«(.*?)»")
SETUP_CODE = """
import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from sklearn.datasets import load_diabetes
from sklearn.linear_model import LinearRegression
from sklearn.metrics import mean_squared_error, r2_score
from sklearn.model_selection import train_test_split


def add_ones(table):
    return np.insert(np.asarray(table, dtype=float), 0, 1, axis=1)


def is_close(actual, expected):
    return np.shape(actual) == np.shape(expected) and np.allclose(actual, expected, rtol=1e-4)


def require_variables(*names):
    assert all(name in globals() for name in names), {message!r}
"""

type Cell = dict[str, Any]


def build_notebook(*, solutions: bool = False) -> dict[str, Any]:
    """Return the practical in nbformat 4.5. If `solutions`, the blanks are filled in."""
    introduction = translate(
        "Run the cells in order, in Google Colab or Jupyter. In each step, replace every `____` "
        "with your code and run the cell. Then run the check below it."
    )
    missing_message = translate("Fill in every blank in the cell above, and run it first.")
    cells = [
        _build_markdown_cell(f"# {translate('Linear regression in Python')}", introduction),
        _build_code_cell(SETUP_CODE.format(message=missing_message)),
    ]
    parts = {
        translate("With scikit-learn"): build_library_steps(),
        translate("From scratch"): build_scratch_steps(),
    }
    step_number = 0
    for title, steps in parts.items():
        cells.append(_build_markdown_cell(f"## {title}"))
        for step in steps:
            step_number += 1
            cells += _build_step_cells(step_number, step, solutions=solutions)
    return {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {
            "kernelspec": {"name": "python3", "display_name": "Python 3", "language": "python"}
        },
        "cells": [{"id": f"cell-{index}", **cell} for index, cell in enumerate(cells)],
    }


def format_notebook(*, solutions: bool = False) -> str:
    return json.dumps(build_notebook(solutions=solutions), ensure_ascii=False, indent=1) + "\n"


def _build_step_cells(number: int, step: Step, *, solutions: bool) -> list[Cell]:
    success_message = translate("✓ Step {number} is right.", {"number": str(number)})
    comment = translate("Run this to check your answer.")
    check_lines = [
        "# " + " ".join(comment.split()),
        f"require_variables({', '.join(map(repr, step.variables))})",
        step.reference.strip(),
        *(f"assert {condition}, {message!r}" for condition, message in step.checks.items()),
        f"print({success_message!r})",
    ]
    return [
        _build_markdown_cell(
            f"### {number}. {step.title}",
            step.instruction,
            f"<details><summary>{translate('Hint')}</summary>",
            step.hint,
            "</details>",
        ),
        _build_code_cell(BLANK_PATTERN.sub(r"\1" if solutions else BLANK, step.code), "exercise"),
        _build_code_cell("\n".join(filter(None, check_lines)), "check"),
    ]


def _build_markdown_cell(*paragraphs: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": "\n\n".join(paragraphs)}


def _build_code_cell(source: str, tag: str = "setup") -> Cell:
    return {
        "cell_type": "code",
        "metadata": {"tags": [tag]},
        "source": source.strip(),
        "outputs": [],
        "execution_count": None,
    }
