"""Translates all user-facing text, as whole sentences.

The first arguments must be literals, so that Babel can extract them. Call these functions only
inside functions: module constants are evaluated before the language is known.
"""

import re

from regression_lab.widgets.types import Node

BRACE = re.compile(r"[{}]")
CONTEXT_SEPARATOR = "\x04"  # as in gettext, between a context and its message
MILLION = 1000000

# English to the page's language. A plural message is keyed by its singular, with one text per form.
catalogue: dict[str, list[str]] = {}
# The language's plural rule as a table: the form index for each result of `classify_count`.
plural_forms: list[int] = []


def use_catalogue(entries: dict[str, list[str]], forms: list[int]) -> None:
    catalogue.clear()
    catalogue.update(entries)
    plural_forms.clear()
    plural_forms.extend(forms)


def classify_count(count: int) -> int:
    """Return 0 to 200. Large counts differ only by their last two digits, or as whole millions."""
    if count < 200:
        return count
    return 200 if count % MILLION == 0 else 100 + count % 100


def mark_for_translation(message: str) -> str:
    """Mark a constant for extraction. Pass it to `translate` where it is shown."""
    return message


def translate(message: str, values: dict[str, str] | None = None) -> str:
    """Translate and fill `message`: `translate("The slope is {slope}.", {"slope": text})`."""
    return fill_template(catalogue.get(message, [message])[0], values)


def translate_in_context(context: str, message: str) -> str:
    """Translate an ambiguous `message`: `translate_in_context("of a file", "Line")`."""
    return catalogue.get(context + CONTEXT_SEPARATOR + message, [message])[0]


def translate_plural(
    singular: str, plural: str, count: int, values: dict[str, str] | None = None
) -> str:
    """Translate in the form for `count`: `translate_plural("{count} row", "{count} rows", n)`."""
    all_values = {"count": add_thousands_separators(str(count))}
    all_values.update(values or {})
    if singular in catalogue:
        return fill_template(
            catalogue[singular][plural_forms[classify_count(abs(count))]], all_values
        )
    return fill_template(singular if count == 1 else plural, all_values)


def translate_nodes(message: str, values: dict[str, Node]) -> list[Node]:
    """Translate `message` and fill its placeholders with nodes, such as a coloured number."""
    pieces = BRACE.split(translate(message))
    nodes = [
        pieces[index] if index % 2 == 0 else values[pieces[index]] for index in range(len(pieces))
    ]
    return [node for node in nodes if node != ""]


def join_sentences(*sentences: str) -> str:
    return " ".join([sentence for sentence in sentences if sentence != ""])


def add_thousands_separators(digits: str) -> str:
    groups = ""
    while len(digits) > 3 and digits.isdigit():
        groups = "," + digits[-3:] + groups
        digits = digits[:-3]
    return digits + groups


def fill_template(template: str, values: dict[str, str] | None) -> str:
    if values is None:
        return template
    pieces = BRACE.split(template)
    for index in range(1, len(pieces), 2):
        pieces[index] = values[pieces[index]]
    return "".join(pieces)
