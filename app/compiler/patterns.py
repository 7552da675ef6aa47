"""Translates a regular expression from CPython's parse tree to an equivalent JavaScript one."""

import importlib
import re
from typing import Any

PARSER: Any = importlib.import_module("re._parser")
SPACE = r"\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000"
CATEGORIES = {"DIGIT": r"\p{Nd}", "SPACE": SPACE, "WORD": r"\p{L}\p{N}_"}
ANCHORS = {
    "AT_BEGINNING": "^",
    "AT_BEGINNING_STRING": "^",
    "AT_END": r"(?=\n?$)",
    "AT_END_STRING": "$",
}


def translate_pattern(pattern: str) -> str:
    """Return `pattern` for JavaScript's `u` flag. Raise `re.error` if it is unsupported."""
    tree = PARSER.parse(pattern)
    if tree.state.flags != re.UNICODE:
        raise re.error("flags differ in the browser: lower the text, or write both cases")
    if tree.state.groupdict:
        raise re.error("named groups cannot be compiled: number them")
    return _translate_sequence(tree, repeated=False)


def can_match_empty(pattern: str) -> bool:
    return bool(PARSER.parse(pattern).getwidth()[0] == 0)


def _translate_sequence(tree: Any, *, repeated: bool) -> str:
    return "".join(_translate_node(str(opcode), value, repeated=repeated) for opcode, value in tree)


def _translate_node(opcode: str, value: Any, *, repeated: bool) -> str:
    match opcode:
        case "LITERAL":
            return _escape_character(value)
        case "NOT_LITERAL":
            return f"[^{_escape_character(value)}]"
        case "ANY":
            return r"[^\n]"
        case "IN":
            return _translate_character_class(value)
        case "AT" if str(value) in ANCHORS:
            return ANCHORS[str(value)]
        case "BRANCH":
            return f"(?:{'|'.join(_translate_sequence(branch, repeated=repeated) for branch in value[1])})"
        case "SUBPATTERN" if not value[1] and not value[2]:
            if value[0] and repeated:
                raise re.error("a repeated group differs in the browser: write (?:...)")
            return f"({'' if value[0] else '?:'}{_translate_sequence(value[3], repeated=repeated)})"
        case "ASSERT" | "ASSERT_NOT" if value[0] == 1:
            lookahead = "?=" if opcode == "ASSERT" else "?!"
            return f"({lookahead}{_translate_sequence(value[1], repeated=repeated)})"
        case "MAX_REPEAT" | "MIN_REPEAT":
            min_count, max_count, body = value
            if body.getwidth()[0] == 0:
                raise re.error("a repeat of what can be empty differs in the browser: use + inside")
            inner = _translate_sequence(body, repeated=repeated or max_count > 1)
            quantifier = f"{{{min_count},{'' if max_count == PARSER.MAXREPEAT else max_count}}}"
            quantifier = {"{0,}": "*", "{1,}": "+", "{0,1}": "?"}.get(quantifier, quantifier)
            is_atom = len(body) == 1 and "REPEAT" not in str(body[0][0])
            return (
                (inner if is_atom else f"(?:{inner})") + quantifier + "?" * (opcode == "MIN_REPEAT")
            )
    raise re.error(
        r"lookbehind, \b, backreferences, flags and atomic groups cannot be compiled: "
        "match the neighbouring character instead, as in (?:^| )"
    )


def _translate_character_class(members: Any) -> str:
    class_members, negated_categories, negated = "", [], False
    for opcode, value in members:
        if str(opcode) == "NEGATE":
            negated = True
        elif str(opcode) == "LITERAL":
            class_members += _escape_character(value)
        elif str(opcode) == "RANGE":
            class_members += f"{_escape_character(value[0])}-{_escape_character(value[1])}"
        elif "_NOT_" in str(value):
            negated_categories.append(f"[^{CATEGORIES[str(value).rpartition('_')[2]]}]")
        else:
            class_members += CATEGORIES[str(value).rpartition("_")[2]]
    if not negated_categories:
        return f"[{'^' * negated}{class_members}]"
    choices = "|".join([*negated_categories, f"[{class_members}]"])
    return f"(?:(?!{choices})[^])" if negated else f"(?:{choices})"


def _escape_character(code_point: int) -> str:
    text = chr(code_point)
    return (
        text if re.fullmatch(r"[\w !\"#%&',:;=>@~]", text, re.ASCII) else f"\\u{{{code_point:x}}}"
    )
