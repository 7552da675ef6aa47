"""A lab as a Panel component, for notebooks and `panel serve`. It runs the page's own binding."""

import json
import zlib
from dataclasses import replace
from functools import cache
from html import escape
from typing import Any

import param

from regression_lab.app.bundler.bokeh_bundle import TESTED_SERIES
from regression_lab.app.bundler.scripts import join_scripts
from regression_lab.app.compiler.program import compile_program
from regression_lab.app.labs.common.composable import Composable
from regression_lab.app.labs.common.panel_link import LabLink
from regression_lab.app.locale.language import Language
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.stylesheet import read_stylesheet

# These privacy messages do not apply under Panel: tables are sent to Python, which may be remote.
MESSAGE_OVERRIDES = {
    "{name}. It stays on this device.": mark_for_translation("{name}. Python has this table too."),
    "Open or paste a table, click to add a point, or drag one. Your table stays on this device.": (
        mark_for_translation(
            "Open or paste a table, click to add a point, or drag one. Python gets the table too."
        )
    ),
}


class LiveLab(LabLink):
    content = param.String(doc="The lab's markup, styles, plan and data, as JSON.")


@cache
def _build_script(modules: tuple[str, ...]) -> str:
    binding = join_scripts("regression_lab.widgets.browser", "notebook.js")
    return f"{compile_program(modules)}\nconst binding = {binding};"


@cache
def _create_component_class(key: str, modules: tuple[str, ...], catalogue: str) -> type[LiveLab]:
    """Create one class per `catalogue`, so that labs in two languages can share a page."""
    script = (
        f"{_build_script(modules)}\nbinding.useCatalogue({catalogue});\nexport default binding;"
    )
    name = f"Live_{key}_{zlib.crc32(catalogue.encode()):x}"
    return type(name, (LiveLab,), {"_esm": script})


def build_live_view(
    lab: Composable,
    markup: str,
    plan: dict[str, Any],
    data: dict[str, Any],
    modules: tuple[str, ...],
    language: Language,
) -> LiveLab:
    entries = dict(language.entries)
    for original, replacement in MESSAGE_OVERRIDES.items():
        markup = markup.replace(escape(translate(original)), escape(translate(replacement)))
        entries[original] = [translate(replacement)]
    content = {
        "markup": markup,
        "styles": read_stylesheet(),
        "plan": plan,
        "data": data,
        "language": language.tag,
        "bokeh": TESTED_SERIES,
    }
    catalogue = json.dumps(
        replace(language, entries=entries).build_page_catalogue(_build_script(modules), data)
    )
    component = _create_component_class(lab.key, modules, catalogue)
    return component(lab, content=json.dumps(content), sizing_mode="stretch_width")
