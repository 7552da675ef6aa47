"""The markup and the plan of the practice page. `practice.js` implements its behaviour."""

import base64
import zlib
from collections.abc import Sequence
from typing import Any

from regression_lab.app.hand_in.packing import RAW_DEFLATE
from regression_lab.app.labs.common.lab import Lab
from regression_lab.app.practical.notebook import format_notebook
from regression_lab.app.practice.plot import declare_question_plot
from regression_lab.app.practice.registry import SKILLS
from regression_lab.widgets.html import build_command, build_icon, build_tag
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.types import Node
from regression_lab.widgets.view import build_table_dialog

SESSION_MODULES = [
    f"regression_lab.app.practice.session.{name}"
    for name in ("attempt", "mastery", "page_view", "question_view", "responses", "review")
]
PRACTICE_MODULES = [*SESSION_MODULES, "regression_lab.app.hand_in.inflate"]


def list_skills(labs: Sequence[Lab]) -> list[str]:
    """Return the names of the skills that `labs` teach, in teaching order."""
    keys = {lab.key for lab in labs}
    return [name for name, skill in SKILLS.items() if skill["lab"] in keys]


def build_practice_plan(labs: Sequence[Lab]) -> dict[str, Any]:
    plot = declare_question_plot()
    notebook = zlib.compress(format_notebook().encode(), 9, RAW_DEFLATE)  # a third of its size
    return {
        "key": "practice",
        "skills": list_skills(labs),
        "labs": {lab.key: translate(lab.short_title) for lab in labs},
        "plots": {plot.name: plot.build_plan()},
        "models": plot.serialize_models(),
        "notebook": base64.b64encode(notebook).decode(),
    }


def build_practice_link() -> Node:
    return build_tag(
        "a",
        build_icon("practice"),
        build_tag("span", translate("Practice")),
        href="#practice",
        class_="practice-link",
        title=translate("Practice"),
        data_opens_address="practice",
    )


def build_practice_card(labs: Sequence[Lab]) -> Node:
    """Return the home page's section that leads to the practice page."""
    skills = list_skills(labs)
    card = build_tag(
        "a",
        build_tag("h3", translate("Can you do it yourself?"), class_="lab-question"),
        build_tag("p", _describe_practice(skills)),
        _build_mastery_bar(skills),
        href="#practice",
        class_="practice-card",
        data_opens_address="practice",
    )
    return build_tag("section", build_tag("h2", translate("Practice")), card)


def _build_mastery_bar(skills: Sequence[str]) -> Node | None:
    return build_tag("span", class_="progress", data_skills=" ".join(skills)) if skills else None


def _describe_practice(skills: Sequence[str]) -> str:
    if not skills:
        return translate("Write the code yourself, in a notebook that checks each step.")
    return translate(
        "Exam questions with new numbers every time. "
        "To master a skill, get three in a row right on your first try."
    )


def build_practice_parts(labs: Sequence[Lab]) -> list[Node]:
    top = build_tag(
        "div",
        build_tag(
            "a",
            build_icon("previous"),
            build_tag("span", translate("All skills")),
            href="#practice",
            data_opens_address="practice",
        ),
        build_tag("h1", translate("Practice"), tabindex=-1, data_slot=True),
        build_tag("span", translate("Mixed review"), class_="review-label"),
        build_tag("span", class_="skill-mastery"),
        class_="practice-top",
    )
    return [
        top,
        _build_overview(list_skills(labs)),
        build_question_markup(_build_outcome()),
        build_tag("p", class_="toast", role="status"),
    ]


def build_question_markup(footer: Sequence[Node]) -> Node:
    """Return the element that a `QuestionView` fills. `footer` goes below the inputs."""
    return build_tag(
        "div",
        build_tag("div", class_="question-context"),
        declare_question_plot().build_markup(),
        build_tag(
            "div", build_tag("div", class_="question-inputs"), *footer, class_="question-work"
        ),
        build_table_dialog(),
        class_="question",
        hidden=True,
    )


def _build_outcome() -> list[Node]:
    actions = build_tag(
        "div",
        build_command("check", translate("Check"), class_="primary"),
        build_command("show-solution", translate("Worked solution")),
        build_command("next-question", translate("Next question")),
        class_="question-actions",
    )
    return [
        build_tag("p", data_feedback=True, role="status"),
        actions,
        build_tag("div", class_="question-solution"),
    ]


def _build_overview(skills: Sequence[str]) -> Node:
    review = build_tag(
        "p",
        build_tag(
            "a", translate("Mixed review"), class_="onward", data_opens_address="practice?review=1"
        ),
        build_tag("span", translate("Mixed review returns to your weak skills and your old ones.")),
        class_="go-on",
        hidden=not skills,
    )
    practical = build_tag(
        "section",
        build_tag("h2", translate("Linear regression in Python")),
        build_tag(
            "p",
            translate(
                "A notebook for Google Colab or Jupyter, with blanks, hints and checks. "
                "Fit the diabetes data with scikit-learn, and then from scratch."
            ),
        ),
        build_tag("p", build_command("practical", translate("Download the practical"), "code")),
        class_="practical",
    )
    return build_tag(
        "div",
        build_tag("p", class_="address-notice", role="alert"),
        build_tag("p", _describe_practice(skills), class_="lead"),
        review,
        _build_mastery_bar(skills),
        build_tag("div", class_="skill-list"),
        practical,
        class_="practice-overview",
    )
