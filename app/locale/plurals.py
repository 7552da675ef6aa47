"""Converts a plural rule to a lookup table, so that a page runs no code from a .po file."""

import gettext

from babel.messages.catalog import Catalog

from regression_lab.app.errors import UserError
from regression_lab.widgets.i18n import MILLION, classify_count

CLASS_REPRESENTATIVES = [*range(200), MILLION]
SAMPLE_COUNTS = [*range(1200), *range(1200, 3 * MILLION, 997), *range(0, 3 * MILLION, 10_000)]


def build_plural_table(catalog: Catalog) -> list[int]:
    try:
        # This parser takes only n, whole numbers and C's operators.
        rule = gettext.c2py(catalog.plural_expr)
        table = [rule(count) for count in CLASS_REPRESENTATIVES]
        mismatches = [
            count for count in SAMPLE_COUNTS if rule(count) != table[classify_count(count)]
        ]
    except (ValueError, SyntaxError, ArithmeticError) as error:
        raise UserError(f"Plural-Forms: “{catalog.plural_expr}” is not a rule ({error}).") from None
    if mismatches:
        raise UserError(
            f"Plural-Forms: the rule singles out {mismatches[0]:,}. From 100 up, it can depend "
            "only on the last two digits and on whole millions."
        )
    if out_of_range := [form for form in table if form not in range(catalog.num_plurals)]:
        raise UserError(
            f"Plural-Forms: the rule picks form {out_of_range[0]}, "
            f"but nplurals is {catalog.num_plurals}."
        )
    return table
