"""`regression-lab lesson`"""

import argparse
from pathlib import Path

from regression_lab.app.commands.editions import build_edition_parser, load_edition
from regression_lab.app.commands.output import print_message
from regression_lab.app.commands.table_options import build_table_option_parser
from regression_lab.app.errors import UserError
lazy from regression_lab.app.lessons.starter_file import generate_starter_file


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False, parents=[build_table_option_parser()])
    parser.add_argument("labs", metavar="LAB", help="such as r2")
    parser.add_argument("--data", type=Path, metavar="FILE", help="list the values for this table")
    parser.add_argument("--output", "-o", type=Path, metavar="FILE", help="save it as a new file")
    return parser


def run(options: argparse.Namespace) -> None:
    edition, _ = load_edition(build_edition_parser().parse_args([], options))
    if len(edition.labs) > 1:
        raise UserError("Name one lab. Each lesson is a file of its own.")

    text = generate_starter_file(edition.labs[0])
    if options.output is None:
        return print_message(text)
    with options.output.open("x", encoding="utf-8") as file:  # never overwrite an existing file
        print(text, file=file)
    print_message(f"Wrote {options.output}.")
