"""Caches results for bundled labs. A lab with a custom table, lesson or work is never cached."""

import inspect
import json
from collections.abc import Callable
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import cast

from regression_lab.app.caching.disk import get_cached, is_tracked_source
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.locale.language import get_current_language

LIBRARIES = ("bokeh", "markdown-it-py", "numpy", "panel", "param")


@cache
def _get_library_versions() -> list[str]:
    return [version(name) for name in LIBRARIES]


def get_cached_for_lab[Result](lab: Lab, cache_name: str, compute: Callable[[], Result]) -> Result:
    source = Path(inspect.getfile(type(lab)))
    if lab.has_custom_table() or lab.custom_lesson or lab.work or not is_tracked_source(source):
        return compute()
    language = get_current_language()
    language_inputs = [dict(language.entries), language.plural_forms, lab.language is language]
    inputs = json.dumps(
        [type(lab).__qualname__, lab.settings(), language_inputs, _get_library_versions()]
    )
    return cast(Result, get_cached(source, cache_name, compute, inputs))
