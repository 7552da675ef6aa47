"""The options that make an edition, for every command that takes them."""

import argparse
from pathlib import Path

from regression_lab.app.commands.output import print_message
from regression_lab.app.commands.table_options import (
    build_table_option_parser,
    has_table_options,
    load_points,
)
from regression_lab.app.errors import UserError
from regression_lab.app.locale.language import ENGLISH, Language, use_language
lazy from regression_lab.app.editions.edition import Edition, edition_of
lazy from regression_lab.app.labs.common.teaching_table import build_teaching_table
lazy from regression_lab.app.lessons.files import open_lesson
lazy from regression_lab.app.locale.reading import load_language
lazy from regression_lab.app.tables.points import Points


def build_edition_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False, parents=[build_table_option_parser()])
    add = parser.add_argument_group("edition options").add_argument
    add("--data", type=Path, metavar="FILE", help="teach with this table")
    add("--title", help="the name at the top of the page")
    add("--labs", metavar="fit,r2", help="which labs, in what order")
    add(
        "--lesson",
        type=Path,
        action="append",
        default=[],
        metavar="FILE",
        help="replace a lab's lesson with your own; repeat it for other labs",
    )
    add("--language", metavar="bn|FILE.po", help="Bengali, or your own translation")
    return parser


def load_edition(options: argparse.Namespace) -> tuple[Edition, Points | None]:
    if options.data is None and has_table_options(options):
        raise UserError("Name the table with --data FILE.")
    points = load_points(options) if options.data else None  # fail before the slow import of Panel
    language = load_language_option(options.language)

    table = build_teaching_table(points) if points else None
    keys = None if options.labs is None else options.labs.replace(",", " ").split()
    lessons = [open_lesson(path) for path in options.lesson]
    with use_language(language):
        edition = edition_of(options.title, keys, table, lessons=lessons)
    _print_lesson_warnings(edition)
    return edition, points


def _print_lesson_warnings(edition: Edition) -> None:
    for lab in edition.labs:
        if custom_lesson := lab.custom_lesson:
            warnings = [custom_lesson.warning] if custom_lesson.warning else []
            warnings += [
                f"{location} does not suit this table, so it is left out."
                for location in lab.get_lesson().omitted_tasks
            ]
            for warning in warnings:
                print_message(f"{custom_lesson.location}: {warning}", to_stderr=True)


def load_language_option(name: str | None) -> Language:
    if name is None:
        return ENGLISH

    language = load_language(name)
    print_message(language.report, to_stderr=True)
    return language
