"""“Show the Python” prints the numbers that are on the page."""

import ast
import json
import random
import warnings
from operator import itemgetter

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from playwright.sync_api import expect

from regression_lab.app.labs import LABS
from regression_lab.widgets.setting_values import format_setting
from support.fuzzing import generate_settings
from support.reference import matches_rounded

NON_NUMERIC_TEXTS = ("none", "no line", "too large", "not defined")
# By lab: getters for the printed labels that match no slot or top-level fact name.
FACT_GETTERS = {
    "fit": {
        "best-slope-and-intercept": lambda facts: [facts["best_slope"], facts["best_intercept"]]
    },
    "diabetes": {
        "slope": lambda facts: facts["line"]["slope"],
        "intercept": lambda facts: facts["line"]["intercept"],
        "predicted": lambda facts: facts["picked"]["predicted"],
        "residual": lambda facts: facts["picked"]["residual"],
    },
    "r2": {"your-squares": itemgetter("area"), "flat-squares": itemgetter("flat_area")},
    "features": {
        "intercept": lambda facts: facts["weights"][0],
        "weights": lambda facts: facts["weights"][1:],
    },
    "solve": {"normal-equation": itemgetter("intercept", "slope")},
    "descent": {
        "descent-weights": lambda facts: facts["walked"] and facts["walked"]["weights"][1:],
        "exact-weights": lambda facts: facts["stored"]["weights"][1:],
    },
    "chance": {
        "mean-band": lambda facts: itemgetter("mean_low", "mean_high")(facts["band"]),
        "new-band": lambda facts: itemgetter("new_low", "new_high")(facts["band"]),
    },
}


def capture_printed_numbers(code, namespace=None):
    """Run `code` and return its output: `print("Train MSE:", 3.1)` gives {"train-mse": 3.1}."""
    numbers, namespace = {}, {} if namespace is None else namespace

    def record_print(label, *values):
        if not values:  # a table's row
            return
        numbers[label.rstrip(":").lower().replace(" ", "-")] = (
            values[0] if len(values) == 1 else values
        )

    namespace["print"] = record_print
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", RuntimeWarning)  # a diverging descent overflows
        warnings.filterwarnings("ignore", "FigureCanvasAgg is non-interactive")
        plt.close("all")
        exec(code, namespace)
    return numbers


def compare_with_page(lab, key, name, value):
    """Assert that `value` matches the page's slot or fact `name`; raise KeyError if unknown.

    Return whether the page had a number to compare.
    """
    texts = lab.locator(f'[data-slot="{name}"]').all_text_contents()
    if texts and name not in FACT_GETTERS.get(key, {}):
        assert texts[0] in NON_NUMERIC_TEXTS or matches_rounded(texts[0], value), (
            name,
            texts[0],
            value,
        )
        return texts[0] not in NON_NUMERIC_TEXTS
    get_fact = FACT_GETTERS.get(key, {}).get(name, itemgetter(name.replace("-", "_")))
    fact = get_fact(json.loads(lab.evaluate("JSON.stringify(lab.scene.facts)")))
    if fact is not None:  # None after a descent diverges
        assert np.ravel(value) == pytest.approx(np.ravel(fact), rel=1e-4, abs=1e-5), name
    return fact is not None


def test_a_label_that_matches_nothing_fails(open_lab):
    with pytest.raises(KeyError):
        compare_with_page(open_lab("fit"), "fit", "mes", 190.25)


@pytest.mark.parametrize("key", LABS)
def test_the_code_prints_the_pages_numbers(open_lab, key):
    lab, model, rng = open_lab(key), LABS[key](), random.Random(key)
    compared_count = 0
    for _ in range(8):
        settings, schemas = generate_settings(model, rng), model.get_schemas()
        lab.navigate(
            f"{key}?"
            + "&".join(f"{name}={format_setting(schemas[name], v)}" for name, v in settings.items())
        )
        lab.press("Show the Python")
        code = lab.locator("dialog[open] pre").text_content()
        if "all values are in the copy" in code:
            lab.press("Copy the code")
            expect(lab.locator("dialog[open] [role=status]")).to_have_text("Copied.")
            code = lab.read_clipboard()
        lab.press("Close")
        for name, value in capture_printed_numbers(code).items():
            if not (name.startswith("absolute") and "lines tie" in code):
                compared_count += compare_with_page(lab, key, name, value)
    assert compared_count >= 8


@pytest.mark.parametrize("key", LABS)
def test_the_code_draws_and_its_exercise_is_checked(key):
    lab, rng = LABS[key](), random.Random(key)
    exercise = lab.get_lesson().exercise
    for settings in [{}, *(generate_settings(lab, rng) for _ in range(2))]:
        namespace = {}
        cells = [lab.python(**settings), exercise.starter, exercise.solution, exercise.check]
        ast.parse("\n".join(cells), feature_version=(3, 10))  # Colab's Python is older than ours
        capture_printed_numbers(lab.python(**settings), namespace)
        axes = plt.gcf().axes[0]
        assert axes.get_xlabel() and (axes.lines or axes.collections or axes.patches), settings
        with pytest.raises((AssertionError, TypeError)):
            capture_printed_numbers(f"{exercise.starter}\n{exercise.check}", dict(namespace))
        capture_printed_numbers(f"{exercise.solution}\n{exercise.check}", namespace)


def test_the_code_can_be_copied_or_downloaded_as_a_notebook(open_lab):
    lab = open_lab("fit?slope=5&intercept=30")
    lab.press("Show the Python")
    lab.press("Copy the code")
    expect(lab.locator("dialog[open] [role=status]")).to_have_text("Copied.")
    content = lab.download(lab.page.get_by_role("button", name="Download a notebook"))
    notebook = nbformat.reads(content.decode(), as_version=4)
    nbformat.validate(notebook)
    exercise = LABS["fit"]().get_lesson().exercise
    assert notebook.cells[1].source == lab.read_clipboard()
    assert [cell.source for cell in notebook.cells[3::2]] == [exercise.starter, exercise.check]
    assert capture_printed_numbers(lab.read_clipboard()) == {"mae": 9.75, "mse": 137.75}
