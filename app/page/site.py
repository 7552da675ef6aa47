"""Renders an edition as one self-contained HTML page."""

import json
import re
from collections.abc import Iterator
from importlib.resources import files
from typing import Any

import jinja2
from markupsafe import Markup
from rcssmin import cssmin

from regression_lab.app.bundler.bokeh_bundle import build_trimmed_bokeh
from regression_lab.app.bundler.scripts import join_scripts
from regression_lab.app.compiler.program import compile_in_parts
from regression_lab.app.editions.edition import Edition
from regression_lab.app.hand_in.exporting import HAND_IN_MODULES, build_form
from regression_lab.app.hand_in.pages import FORM_BLOCK_ID
from regression_lab.app.labs.common.lab import BINDING_MODULES
from regression_lab.app.locale.language import use_language
from regression_lab.app.page.contents import group_into_chapters
from regression_lab.app.page.hand_in import build_hand_in_dialog
from regression_lab.app.page.home import build_home_page
from regression_lab.app.page.lab_assets import build_lab_assets
from regression_lab.app.page.notices import collect_notices
from regression_lab.app.page.practice import (
    PRACTICE_MODULES,
    build_practice_link,
    build_practice_parts,
    build_practice_plan,
)
from regression_lab.app.page.profile import build_profile_dialog, build_restore_dialog
from regression_lab.app.wiring import check_wiring
from regression_lab.widgets.html import build_command, build_icon, to_html
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.stylesheet import read_stylesheet

PACKAGE = "regression_lab.app.page"
BOKEH_REQUIRE = re.compile(r'Bokeh\.require\("([^"]+)"\)')
FAVICON = (
    "data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 16 16'%3E"
    "%3Cpath d='M1 14 15 2' stroke='%231560c4' stroke-width='2'/%3E"
    "%3Cpath d='M4 6h0M12 11h0' stroke='%23c8321b' stroke-width='4' stroke-linecap='round'/%3E"
    "%3C/svg%3E"
)


def render_site(edition: Edition, *, served: bool = False) -> str:
    """Return the HTML. If `served`, it loads BokehJS from Panel's server and may connect to it."""
    with use_language(edition.language):
        return _render_page(edition, served)


def _render_page(edition: Edition, served: bool) -> str:
    check_wiring(edition.labs)
    assets = {lab.key: build_lab_assets(lab) for lab in edition.labs}
    datasets = {name: value for lab in edition.labs for name, value in lab.get_datasets().items()}
    models = {
        name: value
        for lab_assets in assets.values()
        for name, value in lab_assets["models"].items()
    }
    practice_plan = build_practice_plan(edition.labs)
    models |= practice_plan.pop("models")
    shell = join_scripts(PACKAGE, "shell.js")
    bokeh = build_trimmed_bokeh(set(_iter_model_names(models)), BOKEH_REQUIRE.findall(shell))
    modules_by_page = {lab.key: lab.list_modules() for lab in edition.labs}
    modules_by_page["practice"] = PRACTICE_MODULES
    program, lab_scripts = compile_in_parts([*BINDING_MODULES, *HAND_IN_MODULES], modules_by_page)
    code = "".join([program, *lab_scripts.values(), shell])
    blocks: dict[str, object] = {"words": edition.language.build_page_catalogue(code, datasets)}
    blocks |= {
        "models": models,
        "plan-practice": practice_plan,
        FORM_BLOCK_ID: build_form(edition, [lab_assets["form"] for lab_assets in assets.values()]),
    }
    blocks |= {f"plan-{key}": lab_assets["plan"] for key, lab_assets in assets.items()}
    blocks |= {f"data-{name}": content for name, content in datasets.items()}
    template = jinja2.Template(
        _read_resource("page.html"), autoescape=True, undefined=jinja2.StrictUndefined
    )
    page: str = template.render(
        edition=edition,
        served=served,
        labs=[
            {"key": key, "markup": Markup(lab_assets["markup"])}
            for key, lab_assets in assets.items()
        ],
        chapters=group_into_chapters(edition.labs),
        translate=translate,
        favicon=FAVICON,
        command=lambda *args, **kwargs: Markup(to_html(build_command(*args, **kwargs))),
        icon=lambda name: Markup(to_html(build_icon(name))),
        style=_embed_style(
            read_stylesheet()
            + "".join(
                map(
                    _read_resource,
                    ("shell.css", "header.css", "projector.css", "hand_in.css", "profile.css"),
                )
            )
        ),
        home=Markup(to_html(build_home_page(edition, assets, collect_notices(), served=served))),
        dialogs=[
            Markup(to_html(build_dialog()))
            for build_dialog in (build_hand_in_dialog, build_profile_dialog, build_restore_dialog)
        ],
        practice=Markup("".join(map(to_html, build_practice_parts(edition.labs)))),
        practice_style=_embed_style(_read_resource("practice.css")),
        practice_link=Markup(to_html(build_practice_link())),
        blocks={name: _embed_json(content) for name, content in blocks.items()},
        script=_embed_script(f"{program}\n{shell};"),
        lab_scripts={lab_keys: _embed_script(script) for lab_keys, script in lab_scripts.items()},
        bokeh="" if served else _embed_script(bokeh),
        guard=_embed_script(_read_resource("guard.js")),
        startup_errors=_build_startup_errors(),
        noscript_paragraphs=_build_noscript_paragraphs(),
        first_paint=_embed_script(_read_resource("first_paint.js")),
    )
    # Browsers decode and scan a page markedly faster when all of it is ASCII.
    return page.encode("ascii", "xmlcharrefreplace").decode()


def _build_startup_errors() -> dict[str, str]:
    """Return the error messages of `guard.js`, as attributes of its script element."""
    return {
        "data-old": translate(
            "This browser is too old for the lab. "
            "Open it in Chrome 109, Edge 109, Firefox 115 or Safari 15.4, or a later version."
        ),
        "data-cut-off": translate(
            "Part of this file is missing, so the lab cannot start. "
            "Reload the page, or download the file again."
        ),
        "data-failed": translate(
            "The lab could not start. Reload the page. "
            "If that does not help, download the file again or try another browser."
        ),
    }


def _build_noscript_paragraphs() -> list[str]:
    return [
        translate("This lab needs JavaScript, which is not running here."),
        translate(
            "If this is a preview, as in Canvas or an email, download the file. "
            "Then open it in a browser. It needs no internet."
        ),
        translate("On an iPhone or an iPad, ask your lecturer for a web link to the lab."),
        translate(
            "If the file is already open in a browser, allow JavaScript and reload the page."
        ),
    ]


def _read_resource(name: str) -> str:
    return files(PACKAGE).joinpath(name).read_text(encoding="utf-8")


def _embed_json(content: object) -> Markup:
    """Serialize `content` with "<" escaped, so that user text cannot close the script element."""
    text = json.dumps(content, separators=(",", ":"), allow_nan=False)
    return Markup(text.replace("<", "\\u003c"))


def _embed_script(code: str) -> Markup:
    """Escape non-ASCII characters, and sequences in `code` that could close the script element."""
    code = re.sub(r"<(?=/script|!--)", r"\\x3c", code, flags=re.IGNORECASE)
    return Markup(re.sub(r"[^\x00-\x7f]", lambda match: json.dumps(match[0])[1:-1], code))


def _embed_style(css: str) -> Markup:
    """Minify `css` and escape non-ASCII as CSS, which has no HTML character references."""
    # An escape consumes one following space, so each gets its own.
    return Markup(re.sub(r"[^\x00-\x7f]", lambda match: f"\\{ord(match[0]):x} ", cssmin(css)))


def _iter_model_names(serialized: Any) -> Iterator[str]:
    if isinstance(serialized, dict):
        if serialized.get("type") == "object":
            yield serialized["name"]
        serialized = list(serialized.values())
    if isinstance(serialized, list):
        for child in serialized:
            yield from _iter_model_names(child)
