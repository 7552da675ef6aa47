"""Validates and converts setting values from controls, drags, storage and URLs."""

import math
from collections.abc import Callable
from typing import Any

from regression_lab.widgets.axes import clamp, snap
from regression_lab.widgets.event_types import Reply, WorkEvent
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_exact, format_significant
from regression_lab.widgets.number_parsing import MAX_ABS_VALUE, parse_number_input
from regression_lab.widgets.types import AnySettings, AnyState, SettingSchema


def is_numeric(schema: SettingSchema) -> bool:
    return schema["kind"] == "number" or schema["kind"] == "integer"


def find_nearest_stop(stops: list[float], value: float) -> int:
    """Return the index of the stop nearest to `value`, on a logarithmic scale."""
    index = 0
    while index + 1 < len(stops) and value > math.sqrt(stops[index] * stops[index + 1]):
        index += 1
    return index


def clamp_value(schema: SettingSchema, value: Any) -> Any:
    """Return the value nearest to `value` that `schema` allows."""
    if is_numeric(schema) and value is not None:
        value = clamp(value, schema["lowest"], schema["highest"])
        if len(schema["stops"]) > 0:
            return schema["stops"][find_nearest_stop(schema["stops"], value)]
        return math.floor(value + 0.5) if schema["kind"] == "integer" else value
    if schema["kind"] == "subset":
        return [name for name in schema["options"] if name in value]
    if schema["kind"] == "choice" and value not in schema["options"]:
        return schema["initial"]
    return value


def get_initial_settings(schemas: dict[str, SettingSchema]) -> AnySettings:
    settings: AnySettings = {}
    for name, schema in schemas.items():
        settings[name] = schema["initial"]
    return settings


def get_field(stored: Any, name: str) -> Any:
    """Return `stored[name]`, or None. `stored` may be corrupt, so it can have any type."""
    return stored.get(name) if isinstance(stored, dict) else None


def as_list(stored: Any) -> list[Any]:
    return stored if isinstance(stored, list) else []


def is_number(stored: Any) -> bool:
    return (
        isinstance(stored, int | float)
        and not isinstance(stored, bool)
        and abs(stored) <= MAX_ABS_VALUE
    )


def is_count(stored: Any) -> bool:
    return is_number(stored) and 0 <= stored < 1e15 and stored == math.floor(stored)


def matches_schema_type(schema: SettingSchema, value: Any) -> bool:
    if is_numeric(schema):
        return schema["initial"] is None if value is None else is_number(value)
    if schema["kind"] == "subset":
        return isinstance(value, list)
    return isinstance(value, bool) if schema["kind"] == "boolean" else isinstance(value, str)


def validate_settings(schemas: dict[str, SettingSchema], stored: Any) -> AnySettings:
    """Return the settings in `stored` that have the right type, clamped to `schemas`."""
    settings: AnySettings = {}
    for name, schema in schemas.items():
        if (
            isinstance(stored, dict)
            and name in stored
            and matches_schema_type(schema, stored[name])
        ):
            settings[name] = clamp_value(schema, stored[name])
    return settings


def parse_setting(schema: SettingSchema, text: str) -> Any:
    """Parse a setting's value from a URL. Return its initial value if `text` is invalid."""
    if is_numeric(schema):
        value = parse_number_input(text, schema["kind"] == "integer")
        return schema["initial"] if isinstance(value, str) else clamp_value(schema, value)
    if schema["kind"] == "boolean":
        return text == "1" if text == "0" or text == "1" else schema["initial"]
    if schema["kind"] == "subset":
        names = clamp_value(schema, [name.strip() for name in text.split(",")])
        return names if len(names) > 0 or text == "" else schema["initial"]
    return clamp_value(schema, text)


def format_setting(schema: SettingSchema, value: Any) -> str:
    if is_numeric(schema):
        return "" if value is None else format_exact(value)
    if schema["kind"] == "boolean":
        return "1" if value else "0"
    return ",".join(value) if schema["kind"] == "subset" else str(value)


def format_box_value(value: float | None) -> str:
    return "" if value is None else format_significant(value, 12)


def to_slider_position(schema: SettingSchema, value: float) -> float:
    if len(schema["stops"]) > 0:
        return find_nearest_stop(schema["stops"], value)
    if not schema["logarithmic"]:
        return value
    return math.log10(value + 1 if schema["kind"] == "integer" else value)


def from_slider_position(schema: SettingSchema, position: float) -> float:
    if len(schema["stops"]) > 0:
        return schema["stops"][math.floor(clamp(position + 0.5, 0, len(schema["stops"]) - 1))]
    if not schema["logarithmic"]:
        return position
    value = 10.0**position - (1 if schema["kind"] == "integer" else 0)
    return snap(value, 10.0 ** (math.floor(position) - 2))


def interpolate_setting(schema: SettingSchema, start: float, end: float, fraction: float) -> float:
    """Return the value at `fraction` from `start` to `end`, linear in slider position."""
    if fraction >= 1:
        return end
    first, last = to_slider_position(schema, start), to_slider_position(schema, end)
    position = first + fraction * (last - first)
    value: float = clamp_value(
        schema, from_slider_position(schema, snap(position, schema["slider"]["step"] / 10))
    )
    return value


def dispatch_event(
    schemas: dict[str, SettingSchema],
    handle_event: Callable[[AnyState, WorkEvent[str]], Reply[AnySettings] | None] | None,
    state: AnyState,
    event: WorkEvent[str],
) -> Reply[AnySettings]:
    """Return the reply of `handle_event`. If there is none, `set` and `slide` set the value."""
    message = ""
    changes: AnySettings = {}
    if event["kind"] == "press" and event["name"] == "reset":
        changes = get_initial_settings(schemas) | event.get("value", {})  # a task overrides these
        event = {"kind": "press", "name": "reset", "value": changes.copy()}
    if event["kind"] == "set" and is_numeric(schemas[event["name"]]):
        schema = schemas[event["name"]]
        value = parse_number_input(event["value"], schema["kind"] == "integer")
        if isinstance(value, str):
            return {"settings": {}, "message": value}
        low, high = schema["lowest"], schema["highest"]
        if not low <= value <= high:
            message = translate(
                "{name} goes from {low} to {high}.",
                {
                    "name": schema["label"],
                    "low": format_box_value(low),
                    "high": format_box_value(high),
                },
            )
        elif len(schema["stops"]) > 0 and value not in schema["stops"]:
            message = translate(
                "{name} moves in steps. The nearest is {value}.",
                {"name": schema["label"], "value": format_box_value(clamp_value(schema, value))},
            )
        event = {"kind": "set", "name": event["name"], "value": clamp_value(schema, value)}
    reply = None if handle_event is None else handle_event(state, event)
    if reply is None:
        reply = {}
        if event["kind"] == "set" or event["kind"] == "slide":
            reply["settings"] = {event["name"]: event["value"]}
    state["rejection"] = reply.get("rejection", "")
    for name, requested in reply.get("settings", {}).items():
        changes[name] = clamp_value(schemas[name], requested)
    reply["settings"] = changes
    if message != "":
        reply["message"] = message
    return reply
