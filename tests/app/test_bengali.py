"""The bundled Bengali: complete, current and consistent."""

import re
import tomllib
import unicodedata

import pytest

from regression_lab.app.labs import LABS
from regression_lab.app.lessons.templates import PLACEHOLDER, TERM
from regression_lab.app.locale.po_files import (
    CREDIT_KEY,
    LOCALE_DIRECTORY,
    TEMPLATE_PATH,
    get_source_forms,
    get_translated_forms,
    index_messages,
    read_catalog,
)
from regression_lab.app.locale.reading import load_language

UPDATE_HINT = (
    "Run: regression-lab catalogue app/locale/bn.po, and translate what is empty or fuzzy."
)
BENGALI_PATTERN = re.compile("[\u0980-\u09ff]")
GLOSSARY = tomllib.loads((LOCALE_DIRECTORY / "bn.glossary.toml").read_text(encoding="utf-8"))
MESSAGES = index_messages(read_catalog(LOCALE_DIRECTORY / "bn.po"))
TRANSLATION_PAIRS = [
    pair
    for key, message in MESSAGES.items()
    for pair in zip(get_source_forms(message), get_translated_forms(message))
    if key != CREDIT_KEY and pair[1]
]


def strip_markup(text):
    return PLACEHOLDER.sub("…", re.sub(r"\|[^][|]*\]", "]", text))


def test_it_is_up_to_date_and_passes_the_checks():
    expected_keys = index_messages(read_catalog(TEMPLATE_PATH)).keys() - {CREDIT_KEY}
    assert expected_keys ^ load_language("bn").entries.keys() == set(), UPDATE_HINT


def test_it_says_who_translated_it_in_both_languages():
    credit = load_language("bn").credit
    assert "model-translated and not yet reviewed by a native speaker" in credit
    assert "--language bn.po" in credit and BENGALI_PATTERN.prefixmatch(credit)


def test_only_symbols_units_and_a_citation_stay_english():
    english_word = re.compile(r"\b[a-z]{3,}\b")
    untranslated = [
        text
        for _, text in TRANSLATION_PAIRS
        if english_word.search(strip_markup(text)) and not BENGALI_PATTERN.search(text)
    ]
    assert [text for text in untranslated if "Anscombe" not in text] == []


def test_letters_are_well_formed_and_digits_are_pythons():
    malformed = re.compile("[০-৯]|(?<![\u0980-\u09ff])[\u09bc-\u09cd]|[\u09be-\u09cc]{2}")
    assert [text for _, text in TRANSLATION_PAIRS if malformed.search(text)] == []
    assert [
        text for _, text in TRANSLATION_PAIRS if not unicodedata.is_normalized("NFC", text)
    ] == []


def test_no_number_is_changed_or_lost():
    def extract_numbers(text):
        # 0 and 1 are words in some sentences, and $100k is one lakh.
        text = re.sub(r"\$100(k|,000)", "", strip_markup(text))
        return set(re.findall(r"\d+(?:[.,]\d+)*", text)) - {"0", "1"}

    assert [
        text
        for english, text in TRANSLATION_PAIRS
        if extract_numbers(english) - extract_numbers(text)
    ] == []


def test_a_term_is_always_the_glossarys():
    exempt_prefixes = tuple(GLOSSARY["other_meanings"])
    mismatches = [
        f"{word}: {english}"
        for pattern, word in GLOSSARY["terms"].items()
        for english, text in TRANSLATION_PAIRS
        if word not in text
        and re.search(rf"\b({pattern})\b", strip_markup(english), re.IGNORECASE)
        and not english.startswith(exempt_prefixes)
    ]
    assert mismatches == []


def test_a_terms_meaning_gives_its_english_name():
    definitions = [
        (match[1], message.string)
        for message in MESSAGES.values()
        for comment in message.auto_comments
        if (match := re.prefixmatch("The meaning of the term “(.+)”", comment))
    ]
    assert len(definitions) > 30
    assert [term for term, meaning in definitions if term not in meaning] == []


@pytest.mark.parametrize("key", LABS)
def test_a_terms_first_use_includes_its_english_name(key):
    lesson, seen, unglossed = LABS[key]().get_lesson(), set(), []
    parts = [
        part
        for task in lesson.tasks
        for part in (task.predict and task.predict.question, task.goal, task.why)
    ]
    for part in filter(None, [*parts, *(text for _, text in lesson.notes)]):
        text = MESSAGES[part["template"]].string
        for term in TERM.finditer(text):
            is_named = re.prefixmatch(r"\[[A-Za-z]", term[0]) or re.prefixmatch(
                r"\S* \(", text[term.end() :]
            )
            unglossed += [] if is_named or term[1].lower() in seen else [text]
            seen.add(term[1].lower())
    assert seen and unglossed == []
