"""`regression-lab marks`"""

import argparse
import os
from dataclasses import replace
from itertools import count
from pathlib import Path

from regression_lab.app.commands.output import print_message
from regression_lab.app.errors import UserError
lazy from regression_lab.app.files.output import is_input_file, write_atomically
lazy from regression_lab.app.grading.editions import find_most_common_edition, infer_assignments
lazy from regression_lab.app.grading.report import format_class_report, format_count
lazy from regression_lab.app.grading.roster import Roster, build_roster
lazy from regression_lab.app.grading.sheet import (
    build_sheet,
    is_sheet_of_edition,
    is_unmodified_sheet,
)
lazy from regression_lab.app.grading.sources import SubmissionCollector
lazy from regression_lab.app.hand_in.outline import Outline
lazy from regression_lab.app.hand_in.pages import read_page
lazy from regression_lab.app.hand_in.question_texts import QuestionTexts, resolve_question_texts

DEFAULT_SHEET_NAME = "mark-sheet"
MAX_READ_BYTES = 100_000_000  # of a page or an earlier sheet


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    add = parser.add_argument
    add(
        "paths",
        nargs="+",
        type=Path,
        metavar="PATH",
        help="hand-in files, folders or .zip files of them, a form's .csv or .xlsx, or a saved chat",
    )
    add(
        "--output",
        "-o",
        type=Path,
        metavar="FILE",
        help=f"the mark sheet (default: {DEFAULT_SHEET_NAME}.csv)",
    )
    add_exclusive = parser.add_mutually_exclusive_group().add_argument
    add_exclusive(
        "--page",
        type=Path,
        metavar="FILE",
        help="your exported page: says which edition to mark, and gives every question's words",
    )
    add_exclusive(
        "--edition", metavar="ID", help="mark this edition, not the one with most students"
    )
    return parser


def run(options: argparse.Namespace) -> None:
    edition, texts = _load_page(options.page) if options.page else (None, {})
    collector = SubmissionCollector()
    for path in dict.fromkeys(options.paths):
        collector.add_path(path)
    outlines = infer_assignments(
        [*filter(None, [edition]), *(work.outline for _, work in collector.hand_ins)]
    )
    hand_ins = [
        (location, replace(work, outline=outlines[work.outline]))
        for location, work in collector.hand_ins
    ]
    candidates = [work for _, work in hand_ins if options.edition in (None, work.outline.identity)]
    edition = outlines[edition] if edition else find_most_common_edition(candidates)
    roster = build_roster(edition, hand_ins, collector.unreadable)
    warnings = [f"  {line}" for line in (*collector.skipped, *roster.warnings)]
    if edition is None or not roster.students:
        requested_edition = options.page or options.edition
        missing = f"No hand-in for {requested_edition}" if requested_edition else "No whole hand-in"
        raise UserError("\n".join([f"{missing} was found, so there is no mark sheet.", *warnings]))
    output_path = _resolve_output_path(options.output, options.paths, roster)
    for outline, page_texts in filter(None, map(read_page, collector.pages)):
        if edition.is_compatible_with(outline):
            texts = page_texts | texts
    graded_hand_ins = [work for _, work in hand_ins if edition.is_compatible_with(work.outline)]
    texts = resolve_question_texts(
        ((work.outline, work.text_sections) for work in graded_hand_ins), texts
    )
    verb = "Replaced" if output_path.exists() else "Wrote"
    write_atomically(output_path, build_sheet(roster, texts))
    print_message("\n".join(format_class_report(roster, texts)))
    if warnings:
        print_message("\n".join(["\nTo look at:", *warnings]))
    print_message(f"\n{verb} {output_path}, with {format_count(len(roster.students), 'row')}.")
    print_message("The answers are inside the page, so this shows practice and is no exam.")


def _load_page(path: Path) -> tuple[Outline, QuestionTexts]:

    if page := read_page(_read_limited(path)):
        return page
    raise UserError(f"{path} is not an exported page that has “Hand in”.")


def _read_limited(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(MAX_READ_BYTES)


def _resolve_output_path(output_path: Path | None, inputs: list[Path], roster: Roster) -> Path:
    if output_path is None:
        names = (
            Path(
                f"{DEFAULT_SHEET_NAME}-{number}.csv" if number > 1 else f"{DEFAULT_SHEET_NAME}.csv"
            )
            for number in count(1)
        )
        return next(path for path in names if not _find_overwrite_error(path, inputs, roster))
    if output_path.is_dir():
        output_path /= f"{DEFAULT_SHEET_NAME}.csv"
    if output_path.suffix.lower() in (".xlsx", ".xls", ".ods"):
        raise UserError(f"The mark sheet is a CSV file. Name it {output_path.with_suffix('.csv')}.")
    if error := _find_overwrite_error(output_path, inputs, roster):
        raise UserError(f"{output_path} {error}. Choose another name with --output.")
    return output_path


def _find_overwrite_error(path: Path, inputs: list[Path], roster: Roster) -> str:
    """Return why `path` may not be written, or "". Only the edition's unedited sheet may be."""
    if not os.path.lexists(path):
        return ""
    if not path.is_file():
        return "is not a file"
    if is_input_file(path, inputs):
        return "is one of the files to read"
    if not os.access(path, os.R_OK | os.W_OK) or not path.stat().st_mode & 0o200:
        return "is read-only"
    content = _read_limited(path)
    if not is_unmodified_sheet(content):
        return "exists, and is not a mark sheet or has been edited"
    if not is_sheet_of_edition(content, roster):
        return "is the mark sheet of another edition"
    return ""
