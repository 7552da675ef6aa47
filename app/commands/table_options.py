"""The command line's options for reading a table."""

import argparse
import re
from collections.abc import Callable, Sequence

from regression_lab.app.tables.choices import COLUMN_KINDS, COLUMN_OPTIONS, UNIT_POLICIES
from regression_lab.app.tables.options import SEPARATORS
from regression_lab.app.tables.types import Choices
lazy from regression_lab.app.tables.files import read_points
lazy from regression_lab.app.tables.points import Points

MAX_LINE_NUMBER = 2_000_000


def _parse_lines(text: str) -> list[int]:
    lines: list[int] = []
    for line_range in text.split(","):
        match = re.fullmatch(r" *([0-9]{1,7})(?:-([0-9]{1,7}))? *", line_range)
        if not match or not 1 <= int(match[1]) <= int(match[2] or match[1]) <= MAX_LINE_NUMBER:
            raise argparse.ArgumentTypeError(f"“{text}” is not a list of lines such as 2,9-11")
        lines += range(int(match[1]), int(match[2] or match[1]) + 1)
    return lines


def _parse_header(text: str) -> int:
    if text != "none" and not re.fullmatch(r"[0-9]{1,7}", text):
        raise argparse.ArgumentTypeError(f"“{text}” is neither a line’s number nor “none”")
    return 0 if text == "none" else int(text)


def _create_assignment_parser(values: Sequence[str] = ()) -> Callable[[str], str]:
    """Return a validator of COL=VALUE, where VALUE is one of `values` if there are any."""

    def validate_assignment(text: str) -> str:
        name, _, value = text.rpartition("=")
        if not name or not value or (values and value not in values):
            expected = ", ".join(f"COL={option}" for option in values or ["LEVEL"])
            raise argparse.ArgumentTypeError(f"“{text}” is not of the form {expected}")
        return text

    return validate_assignment


def build_table_option_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    add = parser.add_argument_group("table options").add_argument
    boolean_action = argparse.BooleanOptionalAction
    add("--x", action="append", metavar="COL", help="a column's name or position; repeat for more")
    add("--category", action="append", metavar="COL", help="an x whose numbers name groups")
    add("--y", metavar="COL", help="the y column")
    for name, metavar, parse, description in [
        ("type", "COL=TYPE", _create_assignment_parser(COLUMN_KINDS), ", ".join(COLUMN_KINDS)),
        ("missing", "[COL=]CODES", str, "cells that stand for no value, such as age=998,999"),
        ("not-missing", "[COL=]CODES", str, "cells that are data, such as market=NA"),
        ("base", "COL=LEVEL", _create_assignment_parser(), "the level to compare the others with"),
        (
            "units",
            "COL=HOW",
            _create_assignment_parser(UNIT_POLICIES),
            "for cells in another unit: percent (0.95 is 95%%), ignore the unit, or omit the row",
        ),
    ]:
        add(f"--{name}", dest=name, action="append", type=parse, metavar=metavar, help=description)
    add("--sheet", help="which sheet of a workbook")
    add("--hidden-rows", choices=["use", "omit"], help="what to do with a workbook's hidden rows")
    add("--encoding", metavar="NAME", help="such as windows-1252 or shift_jis")
    add("--separator", choices=list(SEPARATORS), help="what stands between the cells")
    add("--header", type=_parse_header, metavar="LINE", help="the line with the names, or none")
    add("--row-names", action=boolean_action, help="the header has no name for the first column")
    add("--sideways", action=boolean_action, help="each row is a variable")
    add("--decimal", choices=["point", "comma"], help="how to read 1,234 and 1.234")
    add("--dates", choices=["dmy", "mdy", "ymd"], help="how to read 02/03/04")
    add("--keep-totals", action="store_true", help="use rows that look like summaries")
    lines = {"type": _parse_lines, "action": "extend", "metavar": "LINES"}
    add("--use-rows", **lines, help="lines that are data, such as 2,9-11")  # type: ignore[arg-type]
    add("--omit-rows", **lines, help="lines to leave out")  # type: ignore[arg-type]
    return parser


def has_table_options(options: argparse.Namespace) -> bool:
    defaults = vars(build_table_option_parser().parse_args([]))
    return any(getattr(options, name) is not default for name, default in defaults.items())


def build_choices(options: argparse.Namespace) -> Choices:
    return {
        "encoding": options.encoding or "",
        "separator": SEPARATORS.get(options.separator, ""),
        "sideways": options.sideways,
        "header": options.header,
        "row_names": options.row_names,
        "decimal": options.decimal or "auto",
        "dates": options.dates or "auto",
        "keep_totals": options.keep_totals,
        "used": options.use_rows or [],
        "omitted": options.omit_rows or [],
        "columns": [],  # `read_points` resolves the column options, which give names
        "trusted": False,
    }


def load_points(options: argparse.Namespace) -> Points:
    return read_points(
        options.data,
        options.x or [],
        options.y,
        build_choices(options),
        sheet=options.sheet,
        categories=options.category or [],
        column_options=[
            (name, text) for name in COLUMN_OPTIONS for text in getattr(options, name) or []
        ],
        hidden_rows=options.hidden_rows,
    )
