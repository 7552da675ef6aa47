"""Aligns a header with the columns, when it does not have one name for each."""

import re

from regression_lab.app.tables.cells import count_numbers, is_number
from regression_lab.app.tables.choices import build_answer, build_diagnostic
from regression_lab.app.tables.header import extract_names, is_label
from regression_lab.app.tables.splitting import is_spaces
from regression_lab.app.tables.types import Row, Table, TableShape

COUNT = re.compile(r"[0-9]{1,9}")


def is_row_number_sequence(cells: list[str]) -> bool:
    if not all([COUNT.fullmatch(cell) is not None for cell in cells]) or float(cells[0]) > 1:
        return False
    return all([float(cells[index]) == float(cells[0]) + index for index in range(len(cells))])


def list_word_spans(line: str) -> list[list[int]]:
    spans: list[list[int]] = []
    end = 0
    for word in line.split():
        start = end + line[end:].find(word)
        end = start + len(word)
        spans.append([start, end])
    return spans


def align_comment_names(above: str, comment: str, data_line: str) -> list[str] | None:
    """Name each column by the words of two lines over it. Return None if each has one word."""
    words, cells = list_word_spans(comment.replace("#", " ", 1)), list_word_spans(data_line)
    if len(words) == len(cells) and (words[0][0] <= cells[0][1] or words[-1][0] >= cells[-1][1]):
        return None
    names = ["" for _ in cells]
    for line in [above if above.startswith("#  ") else "", comment]:
        text = line.replace("#", " ", 1)
        is_aligned = "  " in text.strip() and "\t" not in text + data_line
        for start, end in list_word_spans(text if is_aligned else ""):
            distances = [max(left - end, start - right) for left, right in cells]
            nearest = distances.index(min(distances))
            names[nearest] = (names[nearest] + " " + text[start:end]).strip()
    return names


def has_row_names(
    names: list[str], shape: TableShape, separator: str, raw_lines: list[str]
) -> bool | None:
    """Return whether the unnamed column is the first, as R and pandas write it; None if unknown.

    `raw_lines` holds the unparsed header line and first data line.
    """
    rows, extra_count = shape["regular_rows"], shape["width"] - len(names)
    if not is_spaces(separator) and raw_lines[0].rstrip(" ").endswith(separator):
        return False
    extra_cells = [row["cells"][len(names)] for row in rows]
    if all([cell == "" for cell in extra_cells]):
        return False  # notes beside the table
    first_cells = [row["cells"][0] for row in rows]
    header_line, line = raw_lines
    is_quoted = line.startswith('"') and header_line.startswith('"') and not line.endswith('"')
    if extra_count == 1 and (is_quoted or (is_spaces(separator) and header_line.startswith(" "))):
        return True
    ends_in_text, is_numbered = count_numbers(extra_cells) == 0, is_row_number_sequence(first_cells)
    could_be_names = (is_numbered or not is_number(first_cells[0])) and not is_label(names[0])
    if ends_in_text and (extra_count > 1 or not could_be_names):
        return False
    # With commas, "1,5" and "1,500" would look just the same.
    is_unmistakable = separator != "," and could_be_names and not ends_in_text
    is_evident = is_unmistakable or (line.startswith('"') and is_numbered)
    return True if extra_count == 1 and is_evident else None


def resolve_header_names(table: Table, row: Row, shape: TableShape, lines: list[str]) -> list[str]:
    """Return the names in the header `row`, aligned with the column positions."""
    separator, width, regular = table["separator"], shape["width"], shape["regular_rows"]
    names, has_index = extract_names(row, shape, separator), table["choices"]["row_names"]
    raw_lines = [lines[item["line"] - 1] for item in [row, regular[0]] if len(lines) > 0]
    is_numbered = is_row_number_sequence([item["cells"][0] for item in regular])
    is_comment = row["commented"] and not (is_numbered and names[:1] == ["#"])
    is_aligned = is_comment and is_spaces(separator) and len(raw_lines[1].split()) == width
    if is_aligned and not table["choices"]["trusted"]:  # stored settings use the unaligned names
        is_detected = row["line"] > 1 and table["choices"]["header"] is None
        above = lines[row["line"] - 2] if is_detected else ""
        names = align_comment_names(above, raw_lines[0], raw_lines[1]) or names
    if has_index is None and len(names) < width and len(lines) > 0:
        has_index = has_row_names(names, shape, separator, raw_lines)
        if has_index is None:
            facts = {"names": str(len(names)), "cells": str(width)}
            options = [True, False] if len(names) == width - 1 else [False]
            answers = [build_answer("row_names", option) for option in options]
            ambiguity = build_diagnostic("short-header", [row["line"]], facts, answers)
            table["ambiguities"].append(ambiguity)
    return ["", *names] if has_index else names
