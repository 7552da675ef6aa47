"""The practice page's list of skills, its mastery indicator and the worked solution."""

from regression_lab.app.practice.registry import SKILLS, SKILLS_BY_CHAPTER
from regression_lab.app.practice.session.mastery import MASTERY_STREAK
from regression_lab.app.practice.session.types import Attempt, EditionPlan, MasteryRecord
from regression_lab.app.practice.types import Skill
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.nodes import build_node
from regression_lab.widgets.types import Node


def get_skill_title(name: str) -> str:
    return translate(SKILLS[name]["title"])


def build_link(address: str, children: list[Node]) -> Node:
    """The shell sets the `href` from `address`, and adds projector mode to it."""
    return build_node("a", {"data-opens-address": address}, children)


def build_mastery_indicator(record: MasteryRecord) -> Node:
    streak = min(record["streak"], MASTERY_STREAK)
    if record["mastered"]:
        needs_review = streak < MASTERY_STREAK
        text = translate("✓ Mastered, needs review") if needs_review else translate("✓ Mastered")
        return build_node("span", {"class": "mastery mastered"}, [text])
    text = translate(
        "{count} of {all} in a row", {"count": str(streak), "all": str(MASTERY_STREAK)}
    )
    dots = [
        build_node("i", {"class": "filled" if index < streak else "empty"}, [])
        for index in range(MASTERY_STREAK)
    ]
    label = text if record["attempts"] > 0 else translate("Not started")
    return build_node("span", {"class": "mastery"}, [*dots, label])


def build_skill_section(title: str, skills: list[Skill], records: dict[str, MasteryRecord]) -> Node:
    links = [
        build_link(
            "practice?skill=" + skill["name"],
            [
                build_node("b", {}, [get_skill_title(skill["name"])]),
                build_mastery_indicator(records[skill["name"]]),
            ],
        )
        for skill in skills
    ]
    items = build_node("ul", {}, [build_node("li", {}, [link]) for link in links])
    return build_node("section", {}, [build_node("h2", {}, [title]), items])


def build_skill_list(plan: EditionPlan, records: dict[str, MasteryRecord], lab: str) -> list[Node]:
    """List the skills in `records` by chapter, after those of `lab`, if it has any."""
    groups = [(translate(title), skills) for title, skills in SKILLS_BY_CHAPTER.items()]
    if lab in plan["labs"]:
        title = translate("From the lab “{lab}”", {"lab": plan["labs"][lab]})
        groups.insert(0, (title, [skill for skill in SKILLS.values() if skill["lab"] == lab]))
    sections: list[Node] = []
    for title, skills in groups:
        included = [skill for skill in skills if skill["name"] in records]
        if len(included) > 0:
            sections.append(build_skill_section(title, included, records))
    return sections


def build_solution_step(step: str) -> Node:
    text, separator, line = step.partition("\n")
    code = [build_node("code", {}, [line])] if line != "" else []
    return build_node("li", {}, [text + separator, *code])


def build_solution(plan: EditionPlan, attempt: Attempt) -> Node:
    question, skill = attempt["question"], SKILLS[attempt["skill"]]
    answer = [build_node("b", {}, [translate("Answer:")]), " ", question["answer_text"]]
    # The steps of a code question already show its lines.
    answer_nodes = [] if question["kind"] == "code" else [build_node("p", {}, [*answer])]
    link_text = translate("See the idea in the lab “{lab}”", {"lab": plan["labs"][skill["lab"]]})
    return build_node(
        "section",
        {"data-solution": ""},
        [
            build_node("h2", {"tabindex": "-1"}, [translate("Worked solution")]),
            build_node("ol", {}, [build_solution_step(step) for step in question["solution"]]),
            *answer_nodes,
            build_link(skill["lab"] + "?task=" + skill["task"], [link_text]),
        ],
    )
