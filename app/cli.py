"""The `regression-lab` command."""

import argparse
import gc
import sys
from collections.abc import Sequence

from regression_lab.app.commands import (
    answers,
    catalogue,
    export,
    fit,
    lesson,
    marks,
    notebook,
    panel,
    precompute,
    questions,
    serve,
)
from regression_lab.app.commands.output import configure_output_encoding, print_message
from regression_lab.app.errors import UserError
from regression_lab.app.files.interrupts import INTERRUPTED_EXIT_CODE, exit_on_interrupt

COMMANDS = {
    "export": (export, "write one offline HTML file"),
    "fit": (fit, "fit a line, or several predictors, to a table"),
    "answers": (answers, "print the tasks' answer key"),
    "questions": (questions, "print practice questions with a key"),
    "lesson": (lesson, "print a lab's lesson, to start your own from"),
    "marks": (marks, "make a mark sheet from students' hand-ins"),
    "notebook": (notebook, "write the practical, a Jupyter notebook with blanks and checks"),
    "catalogue": (catalogue, "start a translation, or bring one up to date"),
    "panel": (panel, "run the site on Panel's server, with Python behind each lab"),
    "precompute": (precompute, "rebuild the bundled scikit-learn results"),
}


def main(arguments: Sequence[str] | None = None) -> int:
    try:
        configure_output_encoding()
        options = _build_parser().parse_args(
            _move_command_first(sys.argv[1:] if arguments is None else arguments)
        )
        options.run(options)
    except KeyboardInterrupt:
        return INTERRUPTED_EXIT_CODE
    except BrokenPipeError:
        pass  # the reader, such as `head`, closed the pipe
    except UserError as error:
        print_message(f"regression-lab: {error}", to_stderr=True)
        return 1
    except OSError as error:
        location = f"{error.filename}: " if error.filename else ""
        print_message(f"regression-lab: {location}{error.strerror or error}", to_stderr=True)
        return 1
    return 0


def _move_command_first(arguments: Sequence[str]) -> list[str]:
    """Move the command first: argparse resets options before it to the subcommand's defaults."""
    command_parser = argparse.ArgumentParser(
        "regression-lab", add_help=False, parents=[serve.build_parser()]
    )
    command_parser.add_argument("rest", nargs=argparse.REMAINDER)
    rest: list[str] = command_parser.parse_known_args(arguments)[0].rest
    if not rest or rest[0] not in COMMANDS:
        return [*arguments]
    before = arguments[: -len(rest)]
    if rest[0] != "panel":  # an alias may put the server's options before every command
        before = serve.build_server_parser().parse_known_args(before)[1]
    return [rest[0], *before, *rest[1:]]


def _build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="regression-lab",
        description="With no command, serves the lab and opens a browser.",
        parents=[serve.build_parser()],
    )
    parser.set_defaults(run=serve.run)
    commands = parser.add_subparsers(metavar="COMMAND")
    for name, (module, help_text) in COMMANDS.items():
        command = commands.add_parser(name, parents=[module.build_parser()], help=help_text)
        command.set_defaults(run=module.run)
    return parser


def run() -> None:
    """Run the CLI and exit. This is the console script's entry point."""
    exit_on_interrupt()
    # Importing Panel allocates many long-lived objects, which the GC would scan repeatedly.
    gc.set_threshold(1_000_000)
    status = main()
    gc.freeze()
    sys.exit(status)


if __name__ == "__main__":
    run()
