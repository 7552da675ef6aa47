"""Fills a lesson's placeholders, terms and conditions from a lab's facts."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace
from typing import Any, cast

from regression_lab.app.errors import describe_unknown_name
from regression_lab.app.lessons.errors import LessonError
from regression_lab.app.lessons.types import Alternative, Conditions, Number, Text, Value
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.lesson.conditions import is_satisfied
from regression_lab.widgets.lesson.records import to_plain_text
from regression_lab.widgets.lesson.text import format_placeholder
from regression_lab.widgets.lesson.types import Condition, LabSnapshot, NearMiss, Relation, Sentence
from regression_lab.widgets.number_parsing import MAX_ABS_VALUE, parse_number_input

PLACEHOLDER = re.compile(r"\{([^{}]*)\}")
TERM = re.compile(r"\[(?:[^][|]*\|)?([^][|]*)\]")
FORMAT_SPEC = re.compile(r"|,|\.0[f%]|\.([1-9]|1[0-5])[fg%]")
REFERENCE = re.compile(r"[^][|]*")
# A doubled brace or bracket is an escape. It becomes a placeholder, so it is never parsed again.
ESCAPES = {"{{": "{(}", "}}": "{)}", "[[": "{<}", "]]": "{>}"}
TOKEN = re.compile(r"\{\{|\}\}|\[\[|\]\]|\{[^{}]*\}|\[[^][]*\]")
ESCAPED_CHARACTERS = {placeholder[1]: doubled[0] for doubled, placeholder in ESCAPES.items()}
ESCAPE_ADVICE = "To write a brace or a square bracket, double it."


@dataclass(frozen=True)
class TemplateRenderer:
    """Resolves `{r2}` in `snapshot`, `{top.r2}` in a case, and `{weights.s1}` in a nested fact."""

    snapshot: LabSnapshot
    cases: Mapping[str, LabSnapshot]
    constants: Collection[str]  # the names that no setting changes
    terms: Mapping[str, str]  # term -> translated meaning
    translates: bool = True  # False for a lecturer's custom text
    meanings: dict[str, str] = field(default_factory=dict)  # of the terms rendered so far

    def with_translation(self, translates: bool) -> TemplateRenderer:
        return replace(self, translates=translates)

    def with_snapshot(self, snapshot: LabSnapshot) -> TemplateRenderer:
        return replace(self, snapshot=snapshot)

    def _split_reference(self, reference: str) -> tuple[LabSnapshot, str]:
        first, _, rest = reference.partition(".")
        return (
            (self.cases[first], rest)
            if rest and first in self.cases
            else (self.snapshot, reference)
        )

    def resolve_reference(self, reference: str) -> Any:
        snapshot, path = self._split_reference(reference)
        value: Any = snapshot["values"]
        if path in snapshot["printed"] and path not in value:
            return snapshot["printed"][path]
        for name in path.split("."):
            if value is None and REFERENCE.fullmatch(path):  # a nested fact that is None here
                return None
            names = [*value] if isinstance(value, Mapping) else []
            if name not in names:
                if value is snapshot["values"]:
                    names += self.cases if "." in path else snapshot["printed"]
                raise LessonError(describe_unknown_name("fact", name, map(str, names)))
            value = value[name]
        return value

    def _is_live(self, reference: str) -> bool:
        return (
            self._split_reference(reference)[1] == reference
            and reference.split(".")[0] not in self.constants
        )

    def resolve_value(self, source: Value) -> Any:
        match = PLACEHOLDER.fullmatch(source) if isinstance(source, str) else None
        if not match:
            return source
        value = self.resolve_reference(match[1])
        parts = value if isinstance(value, list) else [value]
        if not all(isinstance(part, str | None) or _is_in_range(part) for part in parts):
            raise LessonError(f"{source} has no value that can be used here.")
        return value

    def resolve_number(self, source: Number) -> float:
        value = self.resolve_value(source)
        if isinstance(value, str) and value != source:  # a fact that exists only as formatted text
            value = parse_number_input(value, False)
        if not is_number(value):
            advice = (
                ' Write a number with no quotes, or a fact as "{name}".' if value == source else ""
            )
            raise LessonError(f"“{source}” is not a number here.{advice}")
        return float(value)

    def compute_rounding_error(self, source: Number) -> float:
        """Return the maximum difference between the fact `source` and its formatted value."""
        snapshot, path = self._split_reference(str(source).strip("{}"))
        digits = re.fullmatch(r"[-−]?[0-9,]+\.?([0-9]*)", snapshot["printed"].get(path, ""))
        return float(f"5e-{len(digits[1]) + 1}") if digits else 0

    def _build_conditions(self, source: Conditions) -> list[Condition]:
        conditions: list[Condition] = []
        for name, expected in source.items():
            current_value = self.resolve_reference(name)
            if not isinstance(expected, dict):
                conditions.append(
                    {"name": name, "relation": "is", "target": self.resolve_value(expected)}
                )
                continue
            if current_value is not None and not is_number(current_value):
                raise LessonError(f"“{name}” is not a number, so it cannot have bounds.")
            for relation, bound in cast(dict[Relation, Number], expected).items():
                conditions.append(
                    {"name": name, "relation": relation, "target": self.resolve_number(bound)}
                )
        return conditions

    def evaluate_conditions(self, when: Conditions) -> bool:
        return all(
            is_satisfied(condition, self.resolve_reference(condition["name"]))
            for condition in self._build_conditions(when)
        )

    def build_live_conditions(self, source: Conditions) -> list[Condition] | None:
        """Return the conditions that the browser evaluates, or None if a constant one is false."""
        live = {name: expected for name, expected in source.items() if self._is_live(name)}
        fixed = {name: expected for name, expected in source.items() if name not in live}
        conditions = self._build_conditions(live)
        return conditions if self.evaluate_conditions(fixed) else None

    def build_near_misses(self, source: list[Alternative]) -> list[NearMiss]:
        pairs = [
            (
                self.build_live_conditions(alternative.get("when", {})),
                self.render_sentence(alternative["then"], live=True),
            )
            for alternative in source
        ]
        return [{"when": when, "then": then} for when, then in pairs if when is not None]

    def render_text(self, source: Text) -> str:
        return to_plain_text(self.render_sentence(source))

    def render_sentence(self, source: Text, *, live: bool = False) -> Sentence:
        """Render the first applicable alternative. All are rendered, so that all are validated."""
        if not isinstance(source, str):
            rendered = [
                (
                    self.evaluate_conditions(item.get("when", {})),
                    self.render_sentence(item["then"], live=live),
                )
                for item in source
            ]
            return next((text for applies, text in rendered if applies), self.render_sentence(""))
        escaped_source = _replace_escapes(source)
        if re.search(r"[][{}]", TERM.sub("", PLACEHOLDER.sub("", escaped_source))):
            raise LessonError(f"A brace or a bracket in “{source}” has no partner. {ESCAPE_ADVICE}")
        template = (
            _replace_escapes(translate(source)) if self.translates and source else escaped_source
        )
        placeholders = [
            item for item in PLACEHOLDER.findall(escaped_source) if item not in ESCAPED_CHARACTERS
        ]
        escapes = {
            name: character
            for name, character in ESCAPED_CHARACTERS.items()
            if f"{{{name}}}" in template
        }
        self.meanings.update({term: self._get_meaning(term) for term in TERM.findall(template)})
        return {
            "template": template,
            "values": {item: self._format_placeholder(item) for item in placeholders} | escapes,
            "live": [item for item in placeholders if live and self._is_live(item.split(":")[0])],
        }

    def _get_meaning(self, term: str) -> str:
        meaning = self.terms.get(term) or self.terms.get(term.lower())
        if meaning is None:
            raise LessonError(f"{describe_unknown_name('term', term, self.terms)} {ESCAPE_ADVICE}")
        return meaning

    def _format_placeholder(self, placeholder: str) -> str:
        reference, colon, format_spec = placeholder.partition(":")
        try:
            value = self.resolve_reference(reference)
        except LessonError as error:
            raise LessonError(f"{error} {ESCAPE_ADVICE}") from None
        snapshot, path = self._split_reference(reference)
        if not FORMAT_SPEC.fullmatch(format_spec) or (
            format_spec and value is not None and not is_number(value)
        ):
            raise LessonError(
                f"{{{placeholder}}} cannot be printed. A number takes :.2f, :.3g, :.0% or :,"
            )
        if not (is_number(value) or isinstance(value, str | None) or path in snapshot["printed"]):
            raise LessonError(f"{{{placeholder}}} is neither a number nor text.")
        return format_placeholder(snapshot, path + colon + format_spec)


def _replace_escapes(text: str) -> str:
    return TOKEN.sub(lambda token: ESCAPES.get(token[0], token[0]), text)


def _is_in_range(value: object) -> bool:
    """Return whether `value` is a number within ±MAX_ABS_VALUE. A fact can be infinite."""
    return isinstance(value, int | float) and abs(value) <= MAX_ABS_VALUE


def is_number(value: object) -> bool:
    return isinstance(value, int | float) and not isinstance(value, bool)
