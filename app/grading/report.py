"""The class report: the distribution of each prediction, mastery, and what to teach again."""

from collections import Counter
from collections.abc import Iterator

from regression_lab.app.grading.reading import NO_ANSWER, Answer
from regression_lab.app.grading.roster import Roster
from regression_lab.app.hand_in.outline import Question
from regression_lab.app.hand_in.question_texts import ELLIPSIS, QuestionTexts, get_option_name
from regression_lab.app.hand_in.types import SkillRecord

BAR_WIDTH = 10  # characters at 100%
MAX_NUMBER_LENGTH = 30  # characters
REVIEW_THRESHOLD = 0.5  # teach again if at most this share was right

type OptionCounts = Counter[int]
type AnswersByQuestion = dict[Question, list[Answer]]
type ReviewItem = tuple[float, str]  # the share that was right, and the text


def format_count(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_class_report(roster: Roster, question_texts: QuestionTexts) -> Iterator[str]:
    answers_by_question = _group_answers(roster)
    counts_by_question = _count_predictions(answers_by_question)
    records_by_skill = _group_skill_records(roster)
    yield f"{roster.title}: {format_count(len(roster.students), 'student')}"
    yield (
        "How they first predicted (✓ is the right option):"
        if counts_by_question
        else "\nNobody made a prediction."
    )
    for question, counts in counts_by_question.items():
        yield f"\n{_format_heading(question, roster, question_texts)}"
        for option in range(question.options):
            share = counts[option] / counts.total()
            tick = "✓" if option == question.right else " "
            name = get_option_name(question_texts, question, option)
            bar = "█" * round(BAR_WIDTH * share)
            yield f"  {counts[option]:>4} {share:>4.0%} {bar:<{BAR_WIDTH}} {tick} {name}"
    yield from _format_mastery(records_by_skill)
    unfinished = list(_format_unfinished_tasks(answers_by_question, roster))
    if unfinished:
        yield "\nUnfinished (by most of those who began):"
        yield from unfinished
    review_items = [
        *_iter_prediction_reviews(counts_by_question, roster, question_texts),
        *_iter_number_reviews(answers_by_question, roster),
        *_iter_skill_reviews(records_by_skill),
    ]
    low_scoring = [item for item in review_items if item[0] <= REVIEW_THRESHOLD]
    if low_scoring:
        yield "\nTeach again (half or more were wrong; the worst first):"
        yield from (text for _, text in sorted(low_scoring, key=lambda item: item[0]))
    elif review_items and not unfinished:
        yield "\nNothing to teach again: most were right on every question that they tried."
    if not all(
        question in question_texts and question_texts[question].is_complete()
        for question in counts_by_question
    ):
        yield "\nSome words are missing above. To see them all, name your export: --page lab.html"


def _group_answers(roster: Roster) -> AnswersByQuestion:
    """Return the answers of the students who began each task."""
    answers_by_question: AnswersByQuestion = {question: [] for question in roster.headings}
    for student in roster.students:
        for question, answer in student.answers.items():
            if answer != NO_ANSWER:
                answers_by_question[question].append(answer)
    return answers_by_question


def _group_skill_records(roster: Roster) -> dict[str, list[SkillRecord]]:
    records_by_skill: dict[str, list[SkillRecord]] = {}
    for student in roster.students:
        for name, record in student.skills.items():
            if record["attempts"] > 0:
                records_by_skill.setdefault(name, []).append(record)
    return dict(sorted(records_by_skill.items()))


def _count_predictions(answers_by_question: AnswersByQuestion) -> dict[Question, OptionCounts]:
    counts_by_question = {
        question: Counter(answer.predicted for answer in answers if answer.predicted is not None)
        for question, answers in answers_by_question.items()
    }
    return {question: counts for question, counts in counts_by_question.items() if counts}


def _format_heading(question: Question, roster: Roster, question_texts: QuestionTexts) -> str:
    text = question_texts[question].question if question in question_texts else ""
    return (
        f"{roster.headings[question]}: {text}"
        if text.strip(ELLIPSIS)
        else roster.headings[question]
    )


def _format_mastery(records_by_skill: dict[str, list[SkillRecord]]) -> Iterator[str]:
    if records_by_skill:
        yield "\nPractice (mastered, of those who tried):"
    for name, records in records_by_skill.items():
        yield f"  {sum(record['mastered'] for record in records):>4} of {len(records):<4} {name}"


def _format_unfinished_tasks(
    answers_by_question: AnswersByQuestion, roster: Roster
) -> Iterator[str]:
    for question, answers in answers_by_question.items():
        done_count = sum(answer.done for answer in answers)
        if 2 * done_count < len(answers):
            yield f"  {roster.headings[question]}: {done_count} of {len(answers)} finished."


def _format_link(question: Question) -> str:
    return f"Open #{question.lab}?task={question.task}"


def _iter_prediction_reviews(
    counts_by_question: dict[Question, OptionCounts], roster: Roster, question_texts: QuestionTexts
) -> Iterator[ReviewItem]:
    for question, counts in counts_by_question.items():
        right = get_option_name(question_texts, question, question.right)
        clauses = [f"{counts[question.right]} of {counts.total()} chose “{right}”, which is right"]
        clauses += [
            f"{count} chose “{get_option_name(question_texts, question, option)}”"
            for option, count in counts.most_common()
            if option != question.right
        ][:1]
        heading = _format_heading(question, roster, question_texts)
        yield (
            counts[question.right] / counts.total(),
            f"  {heading}\n      {'; '.join(clauses)}. {_format_link(question)}",
        )


def _is_number_task(answers: list[Answer]) -> bool:
    """Infer it from `answers`: an outline does not say whether a box takes a number or words."""
    number_count = sum(
        len(answer.typed) <= MAX_NUMBER_LENGTH and any(map(str.isdecimal, answer.typed))
        for answer in answers
    )
    return 2 * number_count > len(answers) or any(
        answer.misses or answer.shown for answer in answers
    )


def _iter_number_reviews(
    answers_by_question: AnswersByQuestion, roster: Roster
) -> Iterator[ReviewItem]:
    for question, answers in answers_by_question.items():
        tried = [answer for answer in answers if answer.typed or answer.misses or answer.shown]
        if not _is_number_task(tried):
            continue
        right_count = sum(answer.done and not (answer.misses or answer.shown) for answer in tried)
        clauses = [f"{right_count} of {len(tried)} were right at the first try"]
        if shown_count := sum(answer.shown for answer in tried):
            clauses.append(f"{shown_count} saw the worked solution")
        if unfinished := [" ".join(answer.typed.split()) for answer in tried if not answer.done]:
            clauses.append(f"{len(unfinished)} did not finish")
        wrong_counts = Counter(text for text in unfinished if 0 < len(text) <= MAX_NUMBER_LENGTH)
        clauses += [f"{count} typed “{text}”" for text, count in wrong_counts.most_common(1)]
        yield (
            right_count / len(tried),
            f"  {roster.headings[question]}: the number\n"
            f"      {'; '.join(clauses)}. {_format_link(question)}",
        )


def _iter_skill_reviews(records_by_skill: dict[str, list[SkillRecord]]) -> Iterator[ReviewItem]:
    for name, records in records_by_skill.items():
        correct_count = sum(record["correct"] for record in records)
        attempt_count = sum(record["attempts"] for record in records)
        yield (
            correct_count / attempt_count,
            f"  practice/{name}\n      {format_count(len(records), 'student')} tried it, and got "
            f"{correct_count} of {format_count(attempt_count, 'answer')} right. "
            f"Open #practice?skill={name}",
        )
