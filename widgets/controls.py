"""Controls built from param declarations, as native inputs for keyboard, touch and ARIA."""

from collections.abc import Mapping
from typing import Any

import param

from regression_lab.widgets.html import build_tag
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.nodes import build_option
from regression_lab.widgets.number_parsing import MAX_ABS_VALUE
from regression_lab.widgets.plot_types import Colour
from regression_lab.widgets.types import Node, SettingKind, SettingSchema

SETTING_KINDS: list[tuple[type[Any], SettingKind]] = [
    (param.Boolean, "boolean"),
    (param.Integer, "integer"),
    (param.Number, "number"),
    (param.ListSelector, "subset"),
    (param.Selector, "choice"),
    (param.String, "text"),
]


class LocalText(param.String[str]):
    """A text setting that is valid only in this browser tab, so it is omitted from the URL."""


class AnimationProgress(param.Number[float]):
    """An animation's progress. Omitted from the URL, so that no link opens mid-animation."""


class SteppedNumber(param.Number[float]):
    """A positive number whose slider has one position for each of the ascending `stops`."""

    __slots__ = ["stops"]

    def __init__(self, *, default: float, stops: list[float], **params: Any) -> None:
        self.stops = stops
        super().__init__(default=default, **{"bounds": (stops[0], stops[-1]), **params})


def build_schema(setting: Any, initial: object, logarithmic: bool) -> SettingSchema:
    """Return the schema of `setting`. `softbounds` limit the slider; `bounds` limit typed input."""
    bounds = getattr(setting, "bounds", None) or (-MAX_ABS_VALUE, MAX_ABS_VALUE)
    low, high = getattr(setting, "softbounds", None) or bounds
    stops = getattr(setting, "stops", [])
    step = 0.01 if logarithmic and not stops else getattr(setting, "step", None) or 1
    return {
        "kind": next(
            kind for param_class, kind in SETTING_KINDS if isinstance(setting, param_class)
        ),
        "label": translate(setting.label),
        "initial": initial,
        "lowest": bounds[0],
        "highest": bounds[1],
        "slider": {"low": low, "high": high, "step": step},
        "logarithmic": logarithmic,
        "stops": stops,
        "options": list(getattr(setting, "objects", [])),
        "in_address": not isinstance(setting, LocalText | AnimationProgress),
    }


def _build_input(setting: Any, kind: str, **attributes: object) -> Node:
    return build_tag(
        "input", type=kind, data_setting=setting.name, autocomplete="off", **attributes
    )


def build_number_box(setting: Any) -> Node:
    # A number input would silently drop the comma from "6,5".
    box = _build_input(setting, "text", class_="box", enterkeyhint="done")
    return build_tag("label", build_tag("span", translate(setting.label)), box, class_="number-box")


def build_slider(setting: Any, colour: Colour = "yours", tab: str | None = None) -> Node:
    """Return a slider with a number box. On a phone, moving it activates `tab`."""
    track = _build_input(setting, "range", aria_label=translate(setting.label))
    return build_tag(
        "div",
        build_number_box(setting),
        track,
        class_=f"slider is-{colour}",
        data_part=setting.name,
        data_opens=tab,
    )


def build_switch(setting: Any, colour: Colour = "yours", tab: str | None = None) -> Node:
    box = _build_input(setting, "checkbox", role="switch")
    return build_tag(
        "label",
        box,
        build_tag("span", translate(setting.label)),
        class_=f"switch is-{colour}",
        data_opens=tab,
    )


def _get_option_labels(setting: Any) -> Mapping[str, str]:
    """Map each option to its translated label. A label equal to its value is data: keep it."""
    options = setting.get_range().items()
    return {value: label if label == value else translate(label) for label, value in options}


def build_chips(setting: Any, hints: Mapping[str, str] | None = None) -> Node:
    """Return radio buttons for a `Selector`, or checkboxes for a `ListSelector`."""
    is_multiple = isinstance(setting, param.ListSelector)
    options = [
        build_tag(
            "label",
            _build_input(
                setting, "checkbox" if is_multiple else "radio", name=setting.name, value=value
            ),
            build_tag("span", label),
            build_tag("span", f" ({hints[value]})", class_="unseen") if hints else None,
            title=hints[value] if hints else None,
        )
        for value, label in _get_option_labels(setting).items()
    ]
    return build_tag(
        "div",
        build_tag("span", translate(setting.label), aria_hidden="true"),
        build_tag("div", *options),
        class_="chips many" if is_multiple else "chips",
        role="group" if is_multiple else "radiogroup",
        aria_label=translate(setting.label),
    )


def build_menu(
    setting: Any, slot: str | None = None, *, labels: Mapping[str, str] | None = None
) -> Node:
    """Return a drop-down list. If `slot` is given, the scene supplies the options."""
    labels = {} if slot else labels or _get_option_labels(setting)
    options = [build_option(value, text) for value, text in labels.items()]
    select = build_tag(
        "select", *options, data_setting=setting.name, data_slot=slot, autocomplete="off"
    )
    return build_tag("label", build_tag("span", translate(setting.label)), select, class_="menu")


def build_button(name: str, label: str, **attributes: object) -> Node:
    """Return a button that sends a `press` event called `name`."""
    return build_tag("button", label, type="button", data_press=name, **attributes)


def build_play_button(name: str) -> Node:
    """Return a button that starts the tween in the lab's reply, or pauses a running one."""
    return build_button(name, translate("Play"), class_="primary", data_pauses=True)


def build_row(*children: Node, **attributes: object) -> Node:
    return build_tag("div", *children, class_="row", **attributes)
