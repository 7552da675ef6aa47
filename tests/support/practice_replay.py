"""A headless equivalent of the practice page. Runs in CPython and, compiled, in the browser."""

from regression_lab.app.practice.session.attempt import (
    draw_seed,
    is_solution_due,
    parse_seed,
    start_attempt,
    submit_response,
)
from regression_lab.app.practice.session.mastery import read_record
from regression_lab.app.practice.session.page_view import build_skill_list, build_solution
from regression_lab.app.practice.session.question_view import (
    build_context,
    build_figure,
    build_inputs,
    build_warm_up_figure,
)
from regression_lab.app.practice.session.responses import create_response, update_response
from regression_lab.app.practice.session.review import select_review_skill


def replay_practice(plan, steps):
    """Each step opens a skill, or a review if it names none. Return all that the page would show."""
    records = {name: read_record({"seeds": "corrupt"}) for name in plan["skills"]}
    observations, skill = [], ""
    for step in steps:
        skill = step["skill"] or select_review_skill(records, skill, step["now"], step["uniform"])
        seed = parse_seed(step["seed"])
        if seed is None:
            seed = draw_seed(records[skill], step["uniform"])
        attempt = start_attempt(skill, seed)
        question = attempt["question"]
        response = create_response(question)
        for event in step["events"]:
            response = update_response(question, response, event)
        observations.append([build_context(question), build_inputs(question, response, False)])
        if question["figure"] is not None:
            observations.append(build_figure(question, question["figure"], response, False))
        answer = f"{question['answer']:.6f}" if question["kind"] == "number" else question["answer"]
        for submitted in [answer] if step["is_correct"] else [response, response, answer]:
            record = submit_response(attempt, submitted, records[skill], step["now"])
            records[skill] = record or records[skill]
            observations.append([attempt["feedback"], record, is_solution_due(attempt)])
        observations.append(build_solution(plan, attempt))
    return [observations, build_skill_list(plan, records, "fit"), build_warm_up_figure()]
