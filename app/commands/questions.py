"""`regression-lab questions`"""

import argparse

from regression_lab.app.commands.editions import load_language_option
from regression_lab.app.commands.output import print_message
from regression_lab.app.errors import UserError, describe_unknown_name
from regression_lab.app.locale.language import use_language
lazy from regression_lab.app.practice.registry import MAX_SEED, SKILLS, generate_question
lazy from regression_lab.app.reports.questions import format_json, format_sheet

MAX_COUNT = 10_000


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    add = parser.add_argument
    add(
        "--skill",
        action="append",
        metavar="NAME",
        help="a skill, such as residual; repeat it for others (default: every skill)",
    )
    add("--seed", type=int, default=1, metavar="N", help="the first seed (default: 1)")
    add("--count", type=int, default=1, metavar="K", help="questions for each skill (default: 1)")
    add("--json", action="store_true", help="print JSON")
    add("--language", metavar="bn|FILE.po", help="Bengali, or your own translation")
    return parser


def run(options: argparse.Namespace) -> None:
    skill_names = list(dict.fromkeys(options.skill or SKILLS))
    for name in skill_names:
        if name not in SKILLS:
            raise UserError(describe_unknown_name("skill", name, SKILLS))
    if not 1 <= options.count <= MAX_COUNT:
        raise UserError(f"--count must be from 1 to {MAX_COUNT}, not {options.count}.")
    max_first_seed = MAX_SEED - options.count + 1
    if not 0 <= options.seed <= max_first_seed:
        raise UserError(f"--seed must be from 0 to {max_first_seed}, not {options.seed}.")

    with use_language(load_language_option(options.language)):
        variants = [
            (name, seed, generate_question(name, seed))
            for name in skill_names
            for seed in range(options.seed, options.seed + options.count)
        ]
        print_message(format_json(variants) if options.json else format_sheet(variants))
