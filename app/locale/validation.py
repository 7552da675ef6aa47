"""Checks that a translation preserves the placeholders and terms of its English source."""

import re
from collections.abc import Iterator

from regression_lab.app.lessons.templates import PLACEHOLDER, TERM

BLANK_TERM = re.compile(r"\[\s*\|")


def find_translation_errors(english: list[str], form: str, *, in_lesson: bool) -> Iterator[str]:
    """Yield a message for each error in `form`. Brackets mark terms only if `in_lesson`."""
    if re.search("[{}]", PLACEHOLDER.sub("", form)):
        yield "A brace has no partner."
    allowed = {f"{{{name}}}" for text in english for name in PLACEHOLDER.findall(text)}
    optional = {"{count}"} if len(english) > 1 else set()  # as in "Use this row"
    used = {f"{{{name}}}" for name in PLACEHOLDER.findall(form)}
    yield from _describe_differences("placeholder", used, allowed | optional, allowed - optional)
    if not in_lesson:
        return
    if re.search(r"[][]", TERM.sub("", form)) or BLANK_TERM.search(form):
        yield "A term is broken. Write [your words|name], and keep the English name."
    terms = _find_terms(english[0])
    yield from _describe_differences("term", _find_terms(form), terms, terms)


def _find_terms(text: str) -> set[str]:
    return {f"[…|{name}]" for name in TERM.findall(text)}


def _describe_differences(
    kind: str, used: set[str], allowed: set[str], required: set[str]
) -> Iterator[str]:
    for name in sorted(used - allowed):
        allowed_text = ", ".join(sorted(allowed)) or "none"
        yield f"The English has no {kind} {name}. It has {allowed_text}."
    for name in sorted(required - used):
        yield f"The {kind} {name} is missing."
