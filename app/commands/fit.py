"""`regression-lab fit`"""

import argparse
from pathlib import Path

from regression_lab.app.commands.output import print_message
from regression_lab.app.commands.table_options import build_table_option_parser, load_points
lazy from regression_lab.app.reports.fit import describe_date_columns, format_fit_report


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False, parents=[build_table_option_parser()])
    parser.add_argument(
        "data", type=Path, metavar="FILE", help="text, a workbook, .sav, .dta or JSON"
    )
    parser.add_argument("--json", action="store_true", help="print JSON")
    return parser


def run(options: argparse.Namespace) -> None:

    points = load_points(options)
    print_message(format_fit_report(points, options.json))
    print_message(describe_date_columns(points), to_stderr=options.json)
    print_message(points.format_notes(), to_stderr=options.json)
