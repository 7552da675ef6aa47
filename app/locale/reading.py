"""Loads a language from its catalogue, validated so that no translation can break a page."""

import re
from contextlib import AbstractContextManager
from pathlib import Path

from babel.messages.catalog import Catalog, Message

from regression_lab.app.errors import UserError
from regression_lab.app.locale.language import ENGLISH, Language, use_language
from regression_lab.app.locale.plurals import build_plural_table
from regression_lab.app.locale.po_files import (
    CREDIT_KEY,
    TEMPLATE_PATH,
    find_bundled_catalogs,
    get_source_forms,
    get_translated_forms,
    index_messages,
    read_catalog,
)
from regression_lab.app.locale.validation import find_translation_errors

LANGUAGE_CODE = re.compile(r"[a-z]{2,3}([-_][A-Za-z0-9]{2,8})*")
MAX_REPORTED_ERRORS = 10


def in_language(name: str | Path) -> AbstractContextManager[None]:
    """Build labs in the language `name`: `with in_language("bn"): lab = FitLab()`."""
    return use_language(load_language(name))


def load_language(name: str | Path) -> Language:
    """Load the language `name`: a bundled language code, or the path of a .po file."""
    code = str(name).lower()
    if code == ENGLISH.tag:
        return ENGLISH
    path = find_bundled_catalogs().get(code, Path(name))
    if not (path.suffix or path.is_file()):
        codes = ", ".join([ENGLISH.tag, *find_bundled_catalogs()])
        raise UserError(f"There is no language “{name}”. Give {codes} or a .po file.")
    return build_language(read_catalog(path), path)


def build_language(catalog: Catalog, path: Path) -> Language:
    template = index_messages(read_catalog(TEMPLATE_PATH))
    translations = index_messages(catalog)
    # Retain messages that are not in the template: they may belong to a custom lesson.
    usable = {
        key: message
        for key, message in translations.items()
        if _is_usable(message, template.get(key, message))
    }
    credit = usable.pop(CREDIT_KEY, None)
    _validate_translations(usable, template, path)
    try:
        plural_forms = build_plural_table(catalog)
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
    tag = _get_language_tag(catalog, path)
    expected_keys = template.keys() - {CREDIT_KEY}
    untranslated = expected_keys - usable.keys()
    fuzzy_count = sum(key in translations and translations[key].fuzzy for key in untranslated)
    total_count = len(expected_keys)
    translated_count = total_count - len(untranslated)
    report = f"Language {tag}: {translated_count:,} of {total_count:,} messages are translated."
    if untranslated:
        missing_count = len(untranslated) - fuzzy_count
        report += f" Left in English: {missing_count:,} missing and {fuzzy_count:,} fuzzy."
    entries = {key: get_translated_forms(message) for key, message in usable.items()}
    return Language(
        tag, entries, plural_forms, get_translated_forms(credit)[0] if credit else "", report
    )


def _is_usable(message: Message, original: Message) -> bool:
    is_complete = all(form.strip() for form in get_translated_forms(message))
    return (
        is_complete
        and not message.fuzzy
        and get_source_forms(message) == get_source_forms(original)
    )


def _validate_translations(
    messages: dict[str, Message], template: dict[str, Message], path: Path
) -> None:
    errors = []
    for key, message in messages.items():
        english = get_source_forms(message)
        in_lesson = key not in template or any(
            file.endswith("lesson.toml") for file, _ in template[key].locations
        )
        problems = [
            problem
            for form in get_translated_forms(message)
            for problem in find_translation_errors(english, form, in_lesson=in_lesson)
        ]
        if problems:
            errors.append(f"{path}, line {message.lineno}, “{english[0]}”: {problems[0]}")
    if len(errors) > MAX_REPORTED_ERRORS:
        errors[MAX_REPORTED_ERRORS:] = [f"And {len(errors) - MAX_REPORTED_ERRORS:,} more."]
    if errors:
        raise UserError("\n".join(errors))


def _get_language_tag(catalog: Catalog, path: Path) -> str:
    code = (catalog.locale_identifier or path.stem).partition("@")[0]
    if not LANGUAGE_CODE.fullmatch(code):
        raise UserError(
            f'{path} does not name its language. Add a line such as "Language: pt_BR\\n" to its header.'
        )
    return code.replace("_", "-")
