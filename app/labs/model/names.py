"""Encodes a list of names as one CSV line, so that a name can contain any character."""

import re

NAME_PATTERN = re.compile(r'"(?:[^"]|"")*"|[^,]+')
QUOTED_PATTERN = re.compile(r'"(?:[^"]|"")*"')
PLAIN_NAME_PATTERN = re.compile(r'[^", ](?:[^",]*[^", ])?')


def parse_names(text: str) -> list[str]:
    names = [
        field.strip() if QUOTED_PATTERN.fullmatch(field) is None else field[1:-1].replace('""', '"')
        for field in NAME_PATTERN.findall(text)
    ]
    return [name for name in names if name != ""]


def join_names(names: list[str]) -> str:
    cells = [
        '"' + name.replace('"', '""') + '"' if PLAIN_NAME_PATTERN.fullmatch(name) is None else name
        for name in names
    ]
    return ",".join(cells)


def parse_pairs(text: str) -> list[list[str]]:
    names = parse_names(text)
    return [names[index : index + 2] for index in range(0, len(names) - 1, 2)]


def join_pairs(pairs: list[list[str]]) -> str:
    return join_names([name for pair in pairs for name in pair])
