"""Picking a patient, and picking a pair of features, on the screen."""

import numpy as np
import pytest
from playwright.sync_api import expect

from support.reference import NAMES, PATIENTS, fit_reference_line, split_patients

PHONE = {"width": 360, "height": 640}
ERROR_RED = (0xC8, 0x32, 0x1B)


@pytest.mark.parametrize("input_method", ["mouse", "touch", "keyboard"])
def test_a_picked_patients_residual_is_drawn(open_lab, input_method):
    lab = open_lab("diabetes?split=80-20", has_touch=True)
    train, _, y_train, _ = split_patients(["bmi"], "80-20")
    slope, intercept = fit_reference_line(train, y_train)
    bmi = PATIENTS.data[:, NAMES.index("bmi")]
    row = int(bmi.argmax())
    x, actual, predicted = bmi[row], PATIENTS.target[row], slope * bmi[row] + intercept

    def get_colour_below_line():
        left, top = lab.wait_for_frame().to_pixel("patients", x, 0.8 * predicted + 0.2 * actual)
        box = lab.locator("[data-plot=patients] .plot-area").bounding_box()
        return lab.capture_plot("patients").getpixel((int(left - box["x"]), int(top - box["y"])))

    assert get_colour_below_line() != ERROR_RED
    if input_method == "keyboard":
        lab.type("patient", row)
        lab.locator("[type=range][data-setting=patient]").press("ArrowRight")
    else:
        click = lab.page.mouse.click if input_method == "mouse" else lab.page.touchscreen.tap
        click(*lab.to_pixel("patients", x, actual))
    expect(lab.get_slot("about-patient")).to_contain_text(f"Patient {row + 1} ")
    expected_text = f"residual {actual - predicted:.0f}.".replace("-", "−")
    expect(lab.get_slot("about-patient")).to_contain_text(expected_text)
    assert get_colour_below_line() == ERROR_RED


def test_a_cell_picks_its_pair_on_a_phone(open_lab):
    lab = open_lab("features?use=bmi", viewport=PHONE, has_touch=True)
    figure = lab.locator("[data-plot=correlation]")
    figure.scroll_into_view_if_needed()
    expect(figure.locator("canvas").first).to_be_attached()
    x_labels, y_labels = lab.evaluate(
        "['x', 'y'].map((axis) => lab.scene.plots.correlation[axis].labels)"
    )
    for first, second in [("s1", "s2"), ("s3", "s4"), ("age", "s6")]:
        pixel = lab.wait_for_frame().to_pixel(
            "correlation", x_labels.index(first) + 0.4, y_labels.index(second) - 0.4
        )
        lab.page.touchscreen.tap(*pixel)
        assert lab.wait_for_frame().evaluate("lab.state.settings.use") == [first, second]


def test_the_correlation_table_lists_each_pair_once(open_lab):
    lab = open_lab("features?use=bmi")
    lab.press("Table of “Correlation”")
    expect(lab.locator("dialog[open] tbody tr")).to_have_count(45)
    rows = {
        tuple(row.split("\t")) for row in lab.locator("dialog[open] tbody tr").all_inner_texts()
    }
    expected = np.corrcoef(PATIENTS.data.T)
    assert rows == {
        (f"{first} and {second}: correlation {expected[i, j]:.2f}".replace("-", "−"), first, second)
        for i, first in enumerate(NAMES)
        for j, second in enumerate(NAMES)
        if i < j
    }
