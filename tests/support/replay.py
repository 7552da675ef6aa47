"""A headless equivalent of the binding. Runs in CPython and, compiled, in the browser."""

from types import ModuleType

from regression_lab.widgets.lesson.conditions import find_near_miss, matches_conditions
from regression_lab.widgets.lesson.text import render_sentence
from regression_lab.widgets.marks import resolve_lazy_slots
from regression_lab.widgets.plot_table import build_plot_table, format_handle_position
from regression_lab.widgets.setting_values import (
    dispatch_event,
    format_setting,
    interpolate_setting,
    parse_setting,
)


def apply_event(program: ModuleType, plan, state, event):
    get_notice = getattr(program, "waiting", None)
    notice = "" if get_notice is None else get_notice(state, event)
    reply = dispatch_event(plan["rules"], getattr(program, "handle_event", None), state, event)
    if notice != "":
        reply["waiting"] = notice
    settings = state["settings"].copy()
    settings.update(reply["settings"])
    for name, end in reply.get("tween", {}).items():
        settings[name] = interpolate_setting(plan["rules"][name], settings[name], end, 0.6)
    state["settings"] = settings
    return reply


def make_title_getter(program: ModuleType, state, layers):
    return lambda name, index: (
        program.describe_mark(state, name, index) if "tips" in layers[name] else name
    )


def observe_lab(program: ModuleType, plan, state, include_tables):
    scene = resolve_lazy_slots(program.build_scene(state))
    observation = {
        "scene": scene,
        "python": program.generate_code(state),
        "checks": [],
        "texts": [],
    }
    facts = program.compute_facts(state)
    snapshot = {
        "values": {**state["settings"], **facts},
        "printed": program.format_facts(state, facts),
    }
    for task in plan["tasks"]:
        observation["checks"].append(matches_conditions(task["until"] or [], snapshot["values"]))
        for sentence in [find_near_miss(task["nearly"], snapshot["values"]), task["why"]]:
            observation["texts"].append(
                None if sentence is None else render_sentence(sentence, snapshot)
            )
    for name, schema in plan["rules"].items():
        observation["texts"].append(
            parse_setting(schema, format_setting(schema, state["settings"][name]))
        )
    if include_tables:
        for name, plot in scene["plots"].items():
            layers = plan["plots"][name]["layers"]
            titled_layers = [layer for layer in layers if "title" in layers[layer]]
            observation["texts"].append(
                build_plot_table(plot, titled_layers, make_title_getter(program, state, layers))
            )
            observation["texts"].extend(
                [format_handle_position(plot, handle) for handle in plot["handles"]]
            )
    if plan["keepsWork"]:
        observation["links"] = [program.link(state, False), program.link(state, True)]
        observation["work"] = [program.has_unsaved_work(state), program.shows_work(state)]
    return observation


def restore_and_load(program: ModuleType, plan, state, formats):
    """Restore `formats`, then load one more table. Return the slots, work and settings."""
    program.restore(state, plan["rules"], formats)
    slots = program.build_scene(state)["slots"]
    apply_event(program, plan, state, {"kind": "load", "name": "", "value": "1,2\n3,5"})
    return [slots, state["work"], state["settings"]]
