"""Seeded datasets for the labs that accept a custom table, and helpers that simulate input."""

import numpy as np

from regression_lab.app.labs.common.teaching_dataset import (
    build_custom_dataset,
    load_study_hours_dataset,
)
from regression_lab.widgets.lesson.conditions import matches_conditions
from regression_lab.widgets.setting_values import dispatch_event

# (row count, slope, noise, x offset)
SHAPES = {
    "three rows": (3, 2, 3, 0),
    "small": (12, 3, 5, 1),
    "falling": (25, -4, 8, 0),
    "flat": (60, 0, 5, 0),
    "tight": (20, 2.37, 0.01, 1),
    "tight and far": (30, -1.73, 0.002, 2000),
    "exact": (6, 1.37, 0, 2),
    "years": (40, 0.8, 2, 1990),
    "skewed": (200, 1.5, 6, 0),
    "large": (2000, 2, 6, 0),
}
TABLES = ["study", *SHAPES, "no trend"]


def generate_dataset(name, seed=0):
    if name == "study":
        return load_study_hours_dataset()
    if name == "no trend":
        return build_custom_dataset("dose", "effect", [1, 2, 3, 4, 5], [4, 1, 0, 1, 4])
    rows, slope, noise, x_offset = SHAPES[name]
    rng = np.random.default_rng([seed, rows])
    xs = rng.exponential(3, rows) if name == "skewed" else rng.uniform(0, 10, rows)
    ys = 30 + slope * xs + rng.normal(0, noise, rows)
    return build_custom_dataset("dose", "effect", (xs + x_offset).tolist(), ys.tolist())


def get_columns(lab):
    return np.array(lab.dataset["xs"], float), np.array(lab.dataset["ys"], float)


def get_tasks_by_name(lab):
    return {task.name: task for task in lab.get_lesson().tasks}


def is_goal_met(lab, task, **changes):
    return matches_conditions(task.until, lab.get_snapshot(task.start | changes)["values"])


def list_slider_values(lab, setting, **settings):
    """Return every value that the slider of `setting` can take."""
    span = (
        lab.scene(**settings).get("ranges", {}).get(setting, lab.get_schemas()[setting]["slider"])
    )
    count = round((span["high"] - span["low"]) / span["step"])
    return span["low"] + span["step"] * np.arange(count + 1)


def apply_control_event(lab, settings, kind, name, value):
    """Return `settings` after a control's event and the end of any tween."""
    event = {"kind": kind, "name": name, "index": 0, "value": value}
    reply = dispatch_event(
        lab.get_schemas(), lab.program.handle_event, lab.get_state(**settings), event
    )
    return settings | reply["settings"] | reply.get("tween", {})
