"""Generates seeded random settings and events for any lab, from its declarations."""

import math
import re

from regression_lab.widgets.setting_values import from_slider_position


def generate_value(schema, rng, slider=None):
    if schema["kind"] == "boolean":
        return rng.random() < 0.5
    if schema["kind"] == "choice":
        return rng.choice(schema["options"])
    if schema["kind"] == "subset":
        return rng.sample(schema["options"], rng.choice([0, 1, 1, 2, 3, 5, len(schema["options"])]))
    if schema["kind"] == "text":
        return schema["initial"]
    if schema["stops"]:
        return rng.choice(schema["stops"])
    low, high = (slider or schema["slider"])["low"], (slider or schema["slider"])["high"]
    if high > 1e6:
        low, high = -20, 20
    if schema["logarithmic"]:
        value = from_slider_position(schema, rng.uniform(math.log10(low or 1), math.log10(high)))
    else:
        value = float(f"{rng.uniform(low, high):.4g}")
    return round(value) if schema["kind"] == "integer" else value


def generate_settings(lab, rng):
    return {name: generate_value(schema, rng) for name, schema in lab.get_schemas().items()}


def _find_attribute_values(attribute, markup):
    return re.findall(rf'{attribute}="?([^" >]+)', markup)


def generate_events(markup, plan, scene, settings, rng):
    assert _find_attribute_values("data-setting", markup), "no control was found"
    events = [
        {"kind": "press", "name": name} for name in _find_attribute_values("data-press", markup)
    ]
    events.append({"kind": "press", "name": "reset"})
    for name in sorted(set(_find_attribute_values("data-setting", markup))):
        schema = plan["rules"][name]
        value = generate_value(schema, rng, scene.get("ranges", {}).get(name))
        if schema["kind"] in ("number", "integer"):
            events.append({"kind": "slide", "name": name, "value": value})
            value = rng.choice([str(value), str(value), "1e99", "-3,5", "oops"])
        elif schema["kind"] == "boolean":
            value = not settings[name]
        elif schema["kind"] == "text":
            value = rng.choice(scene["slots"]["columns"])[1]["value"]
        elif name == "source":
            value = rng.choice(scene["slots"]["sources"])[1]["value"]
        events.append({"kind": "set", "name": name, "value": value})
    lazy_slots = [
        compute_slot()
        for compute_slot in scene.get("lazy_slots", {}).values()
        if callable(compute_slot)
    ]
    controls = {}  # events by control; buttons with the same name count as one control
    for nodes in [*scene["slots"].values(), *lazy_slots]:
        for element, attributes, children in _iter_edit_controls(nodes):
            name, index = attributes["data-edit"], int(attributes["data-index"])
            inputs = ["", "x", "1,234", "2,5", f"{rng.uniform(-9, 9):.2f}", "1e50"]
            if element == "select":
                inputs = [option[1]["value"] for option in children]
            event = {"kind": "edit", "name": name, "index": index, "value": rng.choice(inputs)}
            controls.setdefault(name if element == "button" else (name, index), []).append(event)
    events += [rng.choice(candidates) for candidates in controls.values()]
    for plot_name, plot in scene["plots"].items():
        events += _generate_pointer_events(plot_name, plot, plan["plots"][plot_name], rng)
    return events


def _iter_edit_controls(nodes):
    for node in [] if isinstance(nodes, str) else nodes:
        if not isinstance(node, str):
            yield from [node] if "data-edit" in node[1] else _iter_edit_controls(node[2])


def _generate_pointer_events(plot_name, plot, plan, rng):
    def generate_position():
        return {axis: rng.uniform(plot[axis]["low"], plot[axis]["high"]) for axis in "xy"}

    for handle in plot["handles"]:
        if handle["step_x"] or handle["step_y"]:
            yield {
                "kind": "drag",
                "name": handle["name"],
                "continued": rng.random() < 0.5,
                **generate_position(),
            }
    if plan["taps"]:
        yield {"kind": "tap", "name": plot_name, **generate_position()}
    for name, layer in plan["layers"].items():
        count = len(next(iter(plot["marks"].get(name, {}).values()), []))
        if "pointer" in layer and count:
            index, mark = rng.randrange(count), plot["marks"][name]
            values = {axis: mark[axis][index] for axis in "xy" if axis in mark}
            yield {"kind": "pick", "name": name, "index": index, **values}
