"""The lesson's markup: the card beside the plot, the summary, and the worksheet questions."""

from collections.abc import Callable, Sequence

from regression_lab.widgets.html import build_command, build_tag
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.lesson.records import SUMMARY, Answer, Lesson, Predict, Task, Writing
from regression_lab.widgets.lesson.text import render_sentence
from regression_lab.widgets.lesson.types import Sentence
from regression_lab.widgets.number_format import format_significant, typeset_number
from regression_lab.widgets.types import Node

CHARACTERS_PER_RULED_LINE = 70
MAX_RULED_LINES = 16


def build_lesson_card(tasks: Sequence[Task]) -> Node:
    steps = [
        build_command(
            "task",
            str(number),
            value=task.name,
            aria_label=f"{number}. {task.title}",
            title=task.title,
        )
        for number, task in enumerate(tasks, start=1)
    ]
    summary = translate("What to notice")
    steps.append(
        build_command("task", summary, "list", value=SUMMARY, class_="icon-only", title=summary)
    )
    top = build_tag(
        "div",
        build_tag("div", *steps, class_="steps", role="group", aria_label=translate("Tasks")),
        build_command("explore", translate("Explore"), title=translate("Show the whole lab")),
        class_="guide-top",
    )
    cards = [
        _build_task_card(task, is_first=task is tasks[0], is_last=task is tasks[-1])
        for task in tasks
    ]
    return build_tag("section", top, *cards, class_="guide", aria_label=translate("Lesson"))


def _build_paragraph(lead: str, sentence: Sentence) -> Node:
    return build_tag("p", build_tag("b", lead), " ", *render_sentence(sentence))


def _build_task_card(task: Task, *, is_first: bool, is_last: bool) -> Node:
    phases = {
        "predict": _build_predict_phase(task),
        "try": _build_try_phase(task),
        "why": _build_why_phase(task, is_last=is_last),
    }
    active_phases = [name for name, parts in phases.items() if parts]
    phases[active_phases[0]].insert(0, _build_introduction(task))
    return build_tag(
        "div",
        build_tag("h2", task.title, build_tag("span", translate("✓ Done"), class_="done")),
        *(
            build_tag(
                "div", *phases[name], data_phase=name, tabindex=-1, hidden=name != active_phases[0]
            )
            for name in active_phases
        ),
        data_task=task.name,
        hidden=not is_first,
    )


def _build_introduction(task: Task) -> Node | None:
    if not task.introduction:
        return None
    # Not a `p`: the first paragraph of a phase is its question.
    return build_tag("div", *render_sentence(task.introduction), class_="introduction")


def _build_predict_phase(task: Task) -> list[Node | None]:
    if not task.predict:
        return []
    options = [
        build_command("predict", text, value=index)
        for index, text in enumerate(task.predict.options)
    ]
    return [
        _build_paragraph(translate("Predict."), task.predict.question),
        build_tag("div", *options, class_="options"),
    ]


def _build_instructions(task: Task) -> list[Node]:
    goal = [_build_paragraph(translate("Try."), task.goal)] if task.goal else []
    return (
        [*goal, _build_paragraph(translate("Write."), task.writing.question)]
        if task.writing
        else goal
    )


def _build_try_phase(task: Task) -> list[Node | None]:
    if not (task.goal or task.writing):
        return []
    restart_label = translate("Start again")
    return [
        *_build_instructions(task),
        _build_worked_solution(task.answer) if task.answer else None,
        _build_answer_box(task.answer) if task.answer else None,
        _build_writing_box(task.writing) if task.writing else None,
        build_tag("p", *render_sentence(task.hint), class_="task-hint", hidden=True)
        if task.hint
        else None,
        build_tag(
            "div",
            build_tag("span", class_="length") if task.writing else None,
            build_tag("p", class_="feedback", role="status"),
            build_command("hint", translate("Hint"), aria_expanded="false") if task.hint else None,
            build_command("worked", translate("Show solution"), aria_expanded="false", hidden=True)
            if task.answer
            else None,
            build_command("check", translate("Save"), class_="primary")
            if task.writing
            else build_command(
                "again", restart_label, "reset", class_="icon-only", title=restart_label
            ),
            class_="task-tools",
        ),
    ]


def _build_why_phase(task: Task, *, is_last: bool) -> list[Node | None]:
    why = build_tag("span", *render_sentence(task.why), class_="why")
    # If the task has no goal, repeat the question to give the explanation its context.
    prompt = None if task.goal else task.predict or task.writing
    return [
        build_tag("div", *render_sentence(prompt.question), class_="posed") if prompt else None,
        build_tag("p", *([build_tag("b", class_="verdict"), " "] if task.predict else []), why),
        build_tag("blockquote", class_="written") if task.writing else None,
        build_tag(
            "div",
            build_tag("p", class_="moved-on", hidden=True),
            build_command("rewrite", translate("Edit my answer"))
            if task.writing
            else build_command("again", translate("Try again")),
            build_command(
                "next-task",
                translate("Summary") if is_last else translate("Next task"),
                class_="primary",
            ),
            class_="task-tools",
        ),
    ]


def _format_answer_label(answer: Answer) -> str:
    values = {
        "label": answer.label,
        "tolerance": typeset_number(format_significant(answer.tolerance, 3)),
    }
    return translate("{label} (within {tolerance})", values) if answer.tolerance else answer.label


def _build_writing_box(writing: Writing) -> Node:
    label = translate("Your answer, in at most {limit} characters", {"limit": str(writing.limit)})
    return build_tag(
        "textarea", maxlength=writing.limit, aria_label=label, autocomplete="off", data_answer=True
    )


def _build_worked_solution(answer: Answer) -> Node:
    steps = [build_tag("li", *render_sentence(step)) for step in answer.worked_steps]
    label = translate("Worked solution")
    return build_tag("ol", *steps, class_="worked", aria_label=label, tabindex=-1, hidden=True)


def _build_answer_box(answer: Answer) -> Node:
    box = build_tag("input", type="text", class_="box", autocomplete="off", data_answer=True)
    label = build_tag("label", build_tag("span", _format_answer_label(answer)), box)
    return build_tag(
        "div", label, build_command("check", translate("Check"), class_="primary"), class_="answer"
    )


def build_summary(lesson: Lesson) -> Node:
    notes = [
        build_tag("li", build_tag("b", lead), " ", *render_sentence(text))
        for lead, text in lesson.notes
    ]
    footer = build_tag(
        "div",
        build_tag("span", class_="progress"),
        build_command("clear", translate("Clear progress")),
        build_command("undo-clear", translate("Undo clearing"), hidden=True),
        build_tag("a", class_="onward", hidden=True),
        class_="row",
    )
    css_class = "notice" if notes else "notice bare"
    heading = build_tag(
        "h2", translate("What to notice") if notes else translate("Summary"), tabindex=-1
    )
    return build_tag(
        "section", heading, build_tag("ul", *notes) if notes else None, footer, class_=css_class
    )


def _build_choices(predict: Predict) -> list[Node]:
    choices = build_tag(
        "p", *(build_tag("span", option) for option in predict.options), class_="choices"
    )
    return [_build_paragraph(translate("Predict."), predict.question), choices]


def _build_ruled_lines(writing: Writing) -> list[Node]:
    count = min(MAX_RULED_LINES, max(2, writing.limit // CHARACTERS_PER_RULED_LINE))
    return [build_tag("p", class_="ruled") for _ in range(count)]


def _build_paper_prediction(task: Task) -> list[Node | None]:
    return [_build_introduction(task), *_build_choices(task.predict)] if task.predict else []


def _build_paper_activity(task: Task) -> list[Node | None]:
    if not (task.goal or task.writing):
        return []
    return [
        None if task.predict else _build_introduction(task),
        *_build_instructions(task),
        build_tag("p", _format_answer_label(task.answer), class_="blank") if task.answer else None,
        *(_build_ruled_lines(task.writing) if task.writing else []),
    ]


def _build_paper_part(
    tasks: Sequence[Task],
    name: str,
    heading: str,
    build_content: Callable[[Task], list[Node | None]],
) -> Node | None:
    items = [
        build_tag(
            "li",
            build_tag("h3", f"{number}. {task.title}"),
            *content,
            class_="writing" if task.writing else None,
        )
        for number, task in enumerate(tasks, start=1)
        if (content := build_content(task))
    ]
    if not items:
        return None
    return build_tag("div", build_tag("h2", heading), build_tag("ol", *items), class_=name)


def build_worksheet_questions(tasks: Sequence[Task]) -> Node:
    """Return `tasks` for printing. The predictions come first, because a goal can answer one."""
    return build_tag(
        "section",
        build_tag("div", class_="opening-figures"),
        _build_paper_part(
            tasks, "predictions", translate("Predict first"), _build_paper_prediction
        ),
        _build_paper_part(tasks, "activities", translate("Try this"), _build_paper_activity),
        class_="questions",
    )
