"""Attempts, mastery and mixed review, without a browser."""

import json
import random
from collections import Counter

import pytest

from regression_lab.app.practice.registry import MAX_SEED, SKILLS, generate_question
from regression_lab.app.practice.session.attempt import (
    draw_seed,
    is_solution_due,
    parse_seed,
    start_attempt,
    submit_response,
)
from regression_lab.app.practice.session.mastery import read_record, record_response
from regression_lab.app.practice.session.question_view import (
    build_context,
    build_figure,
    build_inputs,
)
from regression_lab.app.practice.session.responses import create_response
from regression_lab.app.practice.session.review import SECONDS_PER_DAY, select_review_skill

NOW = 1_800_000_000


def build_record(*responses, age_days=0):
    """`responses` are (seed, is_correct) pairs."""
    record = read_record({})
    for seed, is_correct in responses:
        record = record_response(record, seed, is_correct, NOW - age_days * SECONDS_PER_DAY)
    return record


def count_selections(records, previous=""):
    return Counter(select_review_skill(records, previous, NOW, n / 1000) for n in range(1000))


MASTERY = [(1, True), (2, True), (3, True)]


@pytest.mark.parametrize(
    ("responses", "streak", "mastered"),
    [
        (MASTERY, 3, True),
        (MASTERY[:2], 2, False),
        ([(1, True)] * 3, 1, False),
        ([(1, True), (2, True), (1, True), (2, True)], 2, False),
        ([(1, True), (2, True), (3, False), (3, True)], 0, False),
        ([(1, False), (2, False), (3, False), *MASTERY], 0, False),
        ([*MASTERY, (4, False)], 0, True),
    ],
)
def test_only_first_responses_to_new_questions_master_a_skill(responses, streak, mastered):
    record = build_record(*responses)
    assert (record["streak"], record["mastered"]) == (streak, mastered)


def test_random_histories_agree_with_the_definition_of_mastery():
    rng = random.Random(0)
    for _ in range(500):
        responses = [(rng.randrange(8), rng.random() < 0.7) for _ in range(rng.randrange(12))]
        seeds = [seed for seed, _ in responses]
        marks = "".join(
            "x" if not is_correct else "" if seed in seeds[:index] else "o"
            for index, (seed, is_correct) in enumerate(responses)
        )
        record = build_record(*responses)
        assert record["mastered"] == ("ooo" in marks)
        assert (record["attempts"], record["correct"]) == (len(set(seeds)), marks.count("o"))


def test_corrupt_fields_are_read_as_empty():
    corrupt = {"attempts": "3", "correct": -1, "streak": 1e99, "mastered": 1, "seeds": "12"}
    assert read_record(corrupt) == read_record({})


def test_a_drawn_seed_is_new_and_a_typed_seed_is_validated():
    assert draw_seed(build_record((0, True), (1, False)), 0) == 2
    texts = ["0", "007", str(MAX_SEED), str(MAX_SEED + 1), "", "-1", "1.5", "1e3", "9" * 5000]
    assert [parse_seed(text) for text in texts] == [0, 7, MAX_SEED, *[None] * 6]


@pytest.mark.parametrize("skill", SKILLS)
def test_a_missing_response_is_not_a_miss_and_two_misses_give_the_solution(skill):
    attempt, record = start_attempt(skill, 1), read_record({})
    question = attempt["question"]
    assert submit_response(attempt, create_response(question), record, NOW) is None
    assert (attempt["status"], attempt["misses"]) == ("invalid", 0) and attempt["feedback"]
    to_response = str if question["kind"] == "number" else lambda answer: answer
    wrong = question["wrong_answers"][0]["answer"] if question["kind"] != "drag" else [0, 1e6]
    for expected in (False, True):
        record = submit_response(attempt, to_response(wrong), record, NOW)
        assert (attempt["status"], is_solution_due(attempt)) == ("wrong", expected)
    record = submit_response(attempt, to_response(question["answer"]), record, NOW)
    assert (attempt["status"], record["attempts"], record["streak"]) == ("correct", 1, 0)


@pytest.mark.parametrize("skill", SKILLS)
def test_the_question_view_does_not_need_the_answer(skill):
    question = generate_question(skill, 1)
    for key in ("answer", "answer_text", "wrong_answers", "solution", "solution_figure"):
        question.pop(key, None)
    response = create_response(question)
    nodes = [build_context(question), build_inputs(question, response, False)]
    assert json.dumps(question["prompt"]) in json.dumps(nodes)
    if question["figure"]:
        plot = build_figure(question, question["figure"], response, False)
        assert len(plot["handles"]) == (2 if question["kind"] == "drag" else 0)


def test_review_favours_weak_and_old_skills():
    records = {
        "fresh": build_record(*MASTERY),
        "old": build_record(*MASTERY, age_days=10),
        "weak": build_record((1, False)),
        "lapsed": build_record(*MASTERY, (4, False)),
        "next": build_record(),
        "later": build_record(),
    }
    counts = count_selections(records)
    assert min(counts["old"], counts["weak"], counts["lapsed"]) > 10 * counts["fresh"] > 0
    assert counts["weak"] > 5 * counts["next"] > 0 == counts["later"]
    assert "weak" not in count_selections(records, previous="weak")


def test_review_mixes_all_skills_for_a_new_student_and_can_repeat_a_single_skill():
    assert count_selections(dict.fromkeys("abcd", build_record())) == dict.fromkeys("abcd", 250)
    assert count_selections({"a": build_record((1, True))}, previous="a") == {"a": 1000}
