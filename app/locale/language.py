"""The current language, in which new labs are built. See docs/languages.md."""

import json
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from regression_lab.widgets import i18n


@dataclass(frozen=True)
class Language:
    tag: str  # for `lang` in HTML
    entries: Mapping[str, list[str]] = field(default_factory=dict, repr=False)
    plural_forms: Sequence[int] = field(default=(), repr=False)  # as in `i18n.py`
    credit: str = ""  # the translators' credit line
    report: str = ""  # a summary of translation coverage

    def build_page_catalogue(self, code: str, data: object) -> list[Any]:
        """Return the arguments of `use_catalogue`, with only the entries in `code` or `data`."""
        source = code + json.dumps(data) if self.entries else ""

        def is_quoted(key: str) -> bool:
            english = key.rpartition(i18n.CONTEXT_SEPARATOR)[2]
            return any(
                json.dumps(english, ensure_ascii=ascii_only) in source
                for ascii_only in (True, False)
            )

        entries = {key: forms for key, forms in self.entries.items() if is_quoted(key)}
        return [entries, list(self.plural_forms)]


ENGLISH = Language("en")
_current_language = ENGLISH
_language_lock = threading.RLock()  # the catalogue is global, and Panel may use threads


def get_current_language() -> Language:
    with _language_lock:
        return _current_language


@contextmanager
def use_language(language: Language) -> Iterator[None]:
    """Set the current language. Labs and editions built inside the block retain it."""
    with _language_lock:
        previous = _current_language
        _switch_language(language)
        try:
            yield
        finally:
            _switch_language(previous)


def _switch_language(language: Language) -> None:
    global _current_language
    if language is not _current_language:
        _current_language = language
        i18n.use_catalogue(dict(language.entries), list(language.plural_forms))
