"""Decodes a text file whose encoding is unknown."""

from typing import NamedTuple

from charset_normalizer import CharsetMatch, from_bytes

# In order of preference. A free choice among all code pages would garble short files.
# Latin-1 decodes any byte, so an unlisted code page garbles letters but never digits.
ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "latin_1", "utf_16_le", "utf_16_be"]


class DecodedText(NamedTuple):
    text: str
    is_guess: bool  # a legacy code page was assumed, so non-ASCII letters may be wrong


def _rank_match(match: CharsetMatch) -> tuple[bool, bool, int]:
    """UTF-16 with no byte-order mark has many NULs as UTF-8, and no line feed in the wrong order."""
    text = str(match)
    return text.count("\0") > len(text) // 4, "\n" not in text, ENCODINGS.index(match.encoding)


def decode_text(content: bytes) -> DecodedText | None:
    """Decode `content` with the first of `ENCODINGS` that fits. Return None if it is binary."""
    best = min(
        from_bytes(content, cp_isolation=ENCODINGS, threshold=10), key=_rank_match, default=None
    )
    return None if best is None else DecodedText(str(best), not best.encoding.startswith("utf"))
