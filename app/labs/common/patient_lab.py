"""Base class and shared declarations of the labs that use the diabetes dataset."""

from typing import Any

import param

from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.labs.common.patients import format_feature_label, list_feature_names
from regression_lab.app.labs.common.types import SplitPart
from regression_lab.data import load_data
from regression_lab.widgets.controls import build_chips
from regression_lab.widgets.figure import Layer, declare_dots
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.types import Node

DIABETES = load_data("diabetes")
FEATURE_NAMES = list_feature_names(DIABETES)
PART_TITLES: dict[SplitPart, str] = {
    "train": mark_for_translation("Train"),
    "test": mark_for_translation("Test"),
}


class PatientLab(Lab):
    def compute_constants(self) -> dict[str, Any]:
        return {"all_ten": FEATURE_NAMES, "patient_count": len(DIABETES["target"])}


def create_features_setting(default: list[str]) -> Any:
    return param.ListSelector(
        default=default, objects=FEATURE_NAMES, label=mark_for_translation("Features")
    )


def create_split_setting(default: str) -> Any:
    splits = {split["label"]: name for name, split in DIABETES["splits"].items()}
    return param.Selector(default=default, objects=splits, label=mark_for_translation("Split"))


def get_feature_labels() -> dict[str, str]:
    return {feature["name"]: format_feature_label(feature) for feature in DIABETES["features"]}


def build_feature_chips(setting: Any) -> Node:
    return build_chips(setting, get_feature_labels())


def build_split_part_layer(
    name: str, part: SplitPart, size: float, *, alpha: float = 0.55, **layer_options: Any
) -> Layer:
    shape = "circle" if part == "train" else "triangle"
    size *= 1 if part == "train" else 1.25  # a triangle looks smaller than a circle
    return declare_dots(
        name,
        part,
        size=size,
        alpha=alpha,
        shape=shape,
        title=translate(PART_TITLES[part]),
        **layer_options,
    )


def build_train_test_legend() -> tuple[tuple[str, Colour, str], ...]:
    return ("●", "train", translate("train")), ("▲", "test", translate("test"))
