"""Extracts the outline and the question texts from an exported page."""

import json
import re

from regression_lab.app.hand_in.outline import Outline, read_outline
from regression_lab.app.hand_in.question_texts import QuestionTexts, read_question_texts

FORM_BLOCK_ID = "hand-in-form"
FORM_PATTERN = re.compile(
    rb'<script type="application/json" id="%b">([^<]*)<' % FORM_BLOCK_ID.encode()
)


def read_page(content: bytes) -> tuple[Outline, QuestionTexts] | None:
    match = FORM_PATTERN.search(content)
    try:
        form = json.loads(match[1] if match else "")
        outline = read_outline(form["outline"])
        parts = [read_question_texts(outline, lab["wording"]) for lab in form["labs"]]
    except ValueError, LookupError, TypeError:
        return None
    return outline, {question: text for part in parts for question, text in part.items()}
