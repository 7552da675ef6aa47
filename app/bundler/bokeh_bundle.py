"""Trims BokehJS to the modules reachable from the page's models and scripts.

Bokeh ships one bundle in two forms with the same numbered modules. The readable form names each
module and what it requires; the minified form supplies the code.
"""

import itertools
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

import bokeh
from bokeh.util.paths import static_path

from regression_lab.app.errors import UserError

TESTED_SERIES = "3.10."
MODULE_HEADER = re.compile(r"\n/\* (\S+)\.js \*/ function _\(")
MINIFIED_START = re.compile(r"\n(?=function _\(\w+,\w+,\w+,\w+,\w+\)\{)")
MINIFIED_END = re.compile(r"\n\], 0, \{.*\}, \{\}\);\}\);")
# A require inside `.then(() => …)` loads WebGL or MathJax, which no lab uses.
REQUIRE = re.compile(r"^(?!.*\.then\().*require\((\d+)\)", re.MULTILINE)
CLASS_NAME = re.compile(r"^    class (\w+) extends ", re.MULTILINE)
STATIC_BLOCK = re.compile(r"(?<=[{};])static\{")

# Modules that Bokeh's core imports for features that no lab uses. Each is replaced by a stub,
# which also drops its third-party dependencies.
UNUSED_MODULES = re.compile(
    r"document/(?!defs)|fflate/"
    r"|core/(bokeh_events|hittest|patching|visuals/patterns)$|core/util/(projections|spatial|svg)$"
    r"|models/(annotations|callbacks|dom|graphics|tools|ui/menus)/|models/text/(math_text|utils)"
    r"|models/glyphs/([hv]area|patch$)|models/ranges/(data|factor)_range"
    r"|models/(axes|scales)/(categorical|composite|datetime|log|mercator|timedelta)"
)


@dataclass(frozen=True)
class BokehModule:
    name: str
    source: str
    code: str

    def list_dependencies(self) -> list[int]:
        return [*map(int, REQUIRE.findall(self.source))]

    def list_models(self) -> list[str]:
        """Return the class names that Bokeh registers. Names outside `models/` may be duplicates."""
        return CLASS_NAME.findall(self.source) if self.name.startswith("models/") else []


@cache
def _parse_bundle() -> tuple[str, list[BokehModule]]:
    """Return the module loader, which includes Bokeh's licence, and the modules."""
    if not bokeh.__version__.startswith(TESTED_SERIES):
        raise _build_incompatibility_error(
            "The page extends its views, which change between minor versions."
        )
    js_directory = static_path() / "js"
    _, *readable = MODULE_HEADER.split((js_directory / "bokeh.js").read_text(encoding="utf-8"))
    body, *endings = MINIFIED_END.split((js_directory / "bokeh.min.js").read_text(encoding="utf-8"))
    loader, *minified = MINIFIED_START.split(body)
    if len(endings) != 1 or not minified or len(readable) != 2 * len(minified):
        raise _build_incompatibility_error("Its two bundles do not list the same modules.")
    return loader, [
        BokehModule(name, "", "moduleStub,")
        if UNUSED_MODULES.prefixmatch(name)
        else BokehModule(name, source, code)
        for name, source, code in zip(readable[::2], readable[1::2], minified, strict=True)
    ]


def _build_incompatibility_error(cause: str) -> UserError:
    return UserError(
        f"Bokeh {bokeh.__version__} cannot be cut down for the page. {cause} "
        f'Run: pip install --force-reinstall "bokeh=={TESTED_SERIES}*"'
    )


@cache
def get_available_models() -> set[str]:
    """Return the names of the Bokeh models that an export can include."""
    return {name for module in _parse_bundle()[1] for name in module.list_models()}


def _wrap_for_eager_parsing(code: str) -> str:
    """Parenthesize `code`, so that the browser compiles it eagerly instead of parsing it twice."""
    return f"({code.rstrip().removesuffix(',')}),\n"


def rewrite_static_blocks(code: str) -> str:
    """Replace each class static block in minified `code`, because Safari 15.4 cannot parse one.

    The block's body becomes a private static method, which a field at the same position calls.
    That keeps `this` and the order of evaluation, and needs no search for the closing brace.
    """
    indexes = itertools.count()
    template = "static #run{0}=this.#block{0}();static #block{0}(){{"
    return STATIC_BLOCK.sub(lambda _: template.format(next(indexes)), code)


def build_trimmed_bokeh(models: Iterable[str], required: Iterable[str]) -> str:
    """Return a script that registers `models` and can `Bokeh.require` each of `required`."""
    loader, modules = _parse_bundle()
    module_ids = {module.name: module_id for module_id, module in enumerate(modules)}
    model_names, required = set(models), {"base", *required}
    model_locations = [
        (module_id, name)
        for module_id, module in enumerate(modules)
        for name in module.list_models()
        if name in model_names
    ]
    if missing := sorted(
        (model_names - {name for _, name in model_locations}) | (required - module_ids.keys())
    ):
        raise _build_incompatibility_error(f"It lacks {', '.join(missing)}.")
    aliases = {name: module_ids[name] for name in sorted(required)}
    included_ids: set[int] = set()
    pending_ids = [*(module_id for module_id, _ in model_locations), *aliases.values()]
    while pending_ids:
        if (module_id := pending_ids.pop()) not in included_ids:
            included_ids.add(module_id)
            pending_ids += modules[module_id].list_dependencies()
    classes = ",".join(f"r({module_id}).{model}" for module_id, model in model_locations)
    entry = f"function(r){{r({aliases['base']}).register_models([{classes}])}},\n"
    codes = [
        _wrap_for_eager_parsing(module.code) if module_id in included_ids else ","
        for module_id, module in enumerate(modules)
    ]
    stub = (
        files("regression_lab.app.bundler").joinpath("module_stub.js").read_text(encoding="utf-8")
    )
    included_code = "".join(codes[1:])  # `entry` replaces module 0, which loads everything
    bundle = f"{loader}\n{entry}{rewrite_static_blocks(included_code)}], 0, {aliases}, {{}});}});"
    return f"'use strict';const moduleStub =\n{stub}{bundle}"
