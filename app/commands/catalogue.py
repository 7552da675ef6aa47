"""`regression-lab catalogue`"""

import argparse
from pathlib import Path

from regression_lab.app.commands.output import print_message
from regression_lab.app.errors import UserError
lazy from regression_lab.app.files.output import write_atomically
lazy from regression_lab.app.locale.po_files import serialize_catalog
lazy from regression_lab.app.locale.reading import load_language
lazy from regression_lab.app.locale.updating import update_catalog


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument(
        "file", type=Path, help="such as es.po; a new bn.po starts as the bundled Bengali"
    )
    return parser


def run(options: argparse.Namespace) -> None:

    path: Path = options.file
    if path.suffix != ".po":
        raise UserError(f"“{path}” does not end in .po. Name a file such as es.po.")
    write_atomically(path, serialize_catalog(update_catalog(path)))
    print_message(f"Wrote {path}.")
    print_message(load_language(path).report)
