"""`regression-lab answers`"""

import argparse

from regression_lab.app.commands.editions import build_edition_parser, load_edition
from regression_lab.app.commands.output import print_message
lazy from regression_lab.app.reports.answer_key import format_answer_key


def build_parser() -> argparse.ArgumentParser:
    return build_edition_parser()


def run(options: argparse.Namespace) -> None:
    edition, points = load_edition(options)

    print_message("\n".join(format_answer_key(edition)))
    if points:
        print_message(points.format_notes(), to_stderr=True)
