"""Splits lines into rows of cells."""

import re

from regression_lab.app.tables.cells import count_numbers, get_cell
from regression_lab.app.tables.types import Row

SPACES = " "  # any run of spaces and tabs
WIDE_SPACES = "  "  # two or more spaces, so that a name can contain one
BLANK = " \t\u00a0"
MAX_QUOTED_LINES = 200  # a quote still open after this many lines is a literal character

WORD = re.compile(r'"(?:[^"]|"")*"|[^ \t]+')
WIDE_GAP = re.compile(r"[ \t]{2,}|\t")
SPECIAL_CHARACTERS = r'"\u00a0〃'
SPECIAL_CHARACTER = re.compile("[" + SPECIAL_CHARACTERS + "]")
# Fast path: most lines do not match.
SPECIAL_OR_SPACE = re.compile("[" + SPECIAL_CHARACTERS + r" \t]")
COMMENT = re.compile(r"^ *(?:#(?!N/A|[A-Z/0]+[!?])|//)")


def is_spaces(separator: str) -> bool:
    return separator in (SPACES, WIDE_SPACES)


def create_row(line: int, cells: list[str]) -> Row:
    return {"line": line, "cells": cells, "role": "data", "after_gap": False, "commented": False}


def strip_quotes(cell: str) -> str:
    cell = cell.strip(BLANK)
    if len(cell) >= 2 and cell[0] == '"' and cell[-1] == '"':
        return cell[1:-1].replace('""', '"').strip(BLANK)
    return cell


def split_quoted_row(lines: list[str], first: int, separator: str) -> tuple[list[str], int]:
    """Return the cells and last line index of a row whose quotes may span separators or lines."""
    naive_cells = lines[first].split(separator)
    cells: list[str] = []
    buffer = ""
    quote_count = 0
    for last in range(first, min(first + MAX_QUOTED_LINES, len(lines))):
        delimiter = "\n"
        pieces = naive_cells if last == first else lines[last].split(separator)
        is_next_row = last == first + 1 and len(pieces) == len(naive_cells)
        if is_next_row and count_numbers(naive_cells[len(cells) :]) > 0:
            break  # two complete rows: the quote is literal, or it would enclose a number
        for piece in pieces:
            if quote_count == 0 and not piece.lstrip(BLANK).startswith('"'):
                cells.append(piece)
            else:
                buffer = piece if quote_count == 0 else buffer + delimiter + piece
                quote_count += piece.count('"')
                if quote_count % 2 == 0:
                    if last > first and not buffer.rstrip(BLANK).endswith('"'):
                        return naive_cells, first
                    cells.append(buffer)
                    quote_count = 0
            delimiter = separator
        if quote_count == 0:
            return cells, last
    return naive_cells, first


def needs_cleanup(line: str, separator: str) -> bool:
    padded = line != line.strip(" ") or " " + separator in line or separator + " " in line
    has_tab = separator != "\t" and "\t" in line
    return padded or has_tab or SPECIAL_CHARACTER.search(line) is not None


def split_rows(lines: list[str], separator: str, max_rows: int) -> list[Row]:
    """Return the non-empty rows, at most `max_rows` of them."""
    rows: list[Row] = []
    index = width = 0
    after_gap = False
    while index < len(lines) and len(rows) < max_rows:
        line, number = lines[index], index + 1
        if separator == SPACES:
            cells = WORD.findall(line)
        elif separator == WIDE_SPACES:
            cells = WIDE_GAP.split(line.strip(BLANK))
        else:
            cells = line.split(separator)
        if SPECIAL_OR_SPACE.search(line) is not None and needs_cleanup(line, separator):
            if len(cells) == width and len(rows) > 0 and ('"' in cells or "〃" in cells):
                above = [get_cell(rows[-1], position) for position in range(width)]
                cells = [old if cell in ('"', "〃") else cell for cell, old in zip(cells, above)]
            elif '"' in line and not is_spaces(separator):
                cells, index = split_quoted_row(lines, index, separator)
            cells = [strip_quotes(cell) for cell in cells]
        count = len(cells)
        while len(cells) > 0 and cells[-1] == "":
            cells.pop()
        if len(cells) > 0:
            commented = line[0] in "#/ " and COMMENT.search(line) is not None
            rows.append(create_row(number, cells))
            rows[-1]["after_gap"], rows[-1]["commented"] = after_gap, commented
            width = count
        after_gap = len(cells) == 0
        index += 1
    return rows


def transpose_rows(rows: list[Row]) -> list[Row]:
    """Transpose `rows`, dropping single-cell rows, which are titles and notes."""
    table_rows = [row for row in rows if len(row["cells"]) > 1]
    transposed: list[Row] = []
    for row_index, row in enumerate(table_rows):
        for position, cell in enumerate(row["cells"]):
            if position == len(transposed):
                transposed.append(create_row(position + 1, []))
            cells = transposed[position]["cells"]
            while cell != "" and len(cells) <= row_index:
                cells.append(cell if len(cells) == row_index else "")
    return [row for row in transposed if len(row["cells"]) > 0]
