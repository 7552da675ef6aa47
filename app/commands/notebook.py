"""`regression-lab notebook`"""

import argparse
from pathlib import Path

from regression_lab.app.commands.editions import load_language_option
from regression_lab.app.commands.output import print_message
from regression_lab.app.errors import UserError
from regression_lab.app.locale.language import use_language
lazy from regression_lab.app.files.output import write_atomically
lazy from regression_lab.app.practical.notebook import format_notebook


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("file", type=Path, metavar="FILE.ipynb", help="such as practical.ipynb")
    parser.add_argument("--solutions", action="store_true", help="fill in the blanks")
    parser.add_argument("--language", metavar="bn|FILE.po", help="Bengali, or your own translation")
    parser.add_argument("--force", action="store_true", help="replace a file that exists")
    return parser


def run(options: argparse.Namespace) -> None:
    path: Path = options.file
    if path.suffix.lower() != ".ipynb":
        raise UserError(f"“{path}” does not end in .ipynb. Name a file such as practical.ipynb.")
    with use_language(load_language_option(options.language)):
        content = format_notebook(solutions=options.solutions).encode()
    if path.exists():
        if not path.is_file():
            raise UserError(f"{path} is not a file. Choose another name.")
        # An existing notebook may contain a student's work.
        if not options.force and path.read_bytes() != content:
            raise UserError(f"{path} exists. Choose another name, or use --force to replace it.")
    write_atomically(path, content)
    print_message(f"Wrote {path}.")
