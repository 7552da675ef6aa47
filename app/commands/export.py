"""`regression-lab export`"""

import argparse

from regression_lab.app.commands.editions import build_edition_parser, load_edition
from regression_lab.app.commands.output import print_message
from regression_lab.app.errors import UserError
lazy from regression_lab.app.editions.edition import Edition
lazy from regression_lab.app.files.output import (
    is_input_file,
    resolve_output_path,
    write_atomically,
)
lazy from regression_lab.app.page.site import render_site


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False, parents=[build_edition_parser()])
    parser.add_argument("target", help="a file such as lab.html, or a folder for index.html")
    parser.add_argument("--force", action="store_true", help="replace a file that is not an export")
    return parser


def run(options: argparse.Namespace) -> None:

    path = resolve_output_path(options.target, options.force)
    if options.data and is_input_file(path, [options.data]):
        raise UserError(f"{path} is your table. Export to another name.")
    if is_input_file(path, options.lesson):
        raise UserError(f"{path} is your lesson. Export to another name.")
    edition, points = load_edition(options)

    write_atomically(path, render_site(edition).encode())
    labs = ", ".join(lab.key for lab in edition.labs)
    print_message(f"Wrote {path} ({path.stat().st_size / 1e6:.1f} MB) with the labs {labs}.")
    if edition.assignment:
        print_message(
            f"Students’ work is kept under the assignment “{edition.assignment}”. "
            "Keep the lesson file’s name when you correct it."
        )
    if points:
        print_message(_describe_included_data(edition, len(points.ys), options.data.name))
        print_message(points.format_notes())


def _describe_included_data(edition: Edition, row_count: int, file_name: str) -> str:
    *first, last = (f"“{name}”" for name in edition.columns)
    column_count = "two" if len(first) == 1 else len(first) + 1
    return (
        f"It includes {row_count:,} rows of {column_count} columns, {', '.join(first)} and {last}, "
        f"sorted by the first. Nothing else from {file_name} is in it."
    )
