"""Truncates text between graphemes. A Bengali grapheme is often several code points."""

import re

# Accents, joiners and variation selectors; then the vowel signs and marks of Devanagari and Bengali.
JOINS_PREVIOUS = re.compile(
    "[\u0300-\u036f\u200c\u200d\ufe00-\ufe0f"
    "\u0900-\u0903\u093a-\u093c\u093e-\u094f\u0981-\u0983\u09bc\u09be-\u09cd\u09d7]"
)
JOINS_NEXT = "\u094d\u09cd\u200d"  # a virama binds the next consonant


def truncate_graphemes(text: str, max_length: int) -> str:
    """Return at most `max_length` code points of `text`, without splitting a grapheme."""
    if len(text) <= max_length:
        return text
    for end in range(max_length, 0, -1):
        if JOINS_PREVIOUS.prefixmatch(text[end]) is None and text[end - 1] not in JOINS_NEXT:
            return text[:end]
    return text[:max_length]
