"""Choose a model by cross-validation, and count its rows and fits."""

from regression_lab.app.practice.formatting import (
    build_row,
    format_division,
    format_product,
    format_result,
    format_sum,
)
from regression_lab.app.practice.metrics import format_total
from regression_lab.app.practice.questions import build_number_question
from regression_lab.app.practice.sampling import compute_sum, draw_integer, draw_item
from regression_lab.app.practice.scenarios import draw_scenario
from regression_lab.app.practice.types import Question
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    introduction = draw_scenario(rng)["introduction"] + "\n"
    build = draw_item(
        rng,
        [
            build_score_question,
            build_score_question,
            build_score_question,
            build_row_count_question,
            build_fit_count_question,
        ],
    )
    return build(rng, introduction)


def build_score_question(rng: RandomState, introduction: str) -> Question | None:
    fold_count = draw_integer(rng, 3, 5)
    centres = [draw_integer(rng, 20, 30) for _ in range(3)]
    rows: list[list[float]] = [
        [centre + draw_integer(rng, -9, 9) for _ in range(fold_count)] for centre in centres
    ]
    means = [compute_sum(row) / fold_count for row in rows]
    best_index, lowest_scores = means.index(min(means)), [min(row) for row in rows]
    if sorted(means)[1] - means[best_index] < 0.5:
        return None
    other_model = translate("That is the mean of another degree. Choose the lowest mean.")
    workings = [
        f"({format_sum(row)}) ÷ {fold_count}{format_result(mean)}" for row, mean in zip(rows, means)
    ]
    solution = [
        translate(
            "Degree {degree}: {working}.", {"degree": str(index + 1), "working": workings[index]}
        )
        for index in range(3)
    ]
    return build_number_question(
        introduction
        + translate(
            "Three polynomials were compared by cross-validation. "
            "The table gives the MSE on each held-out fold."
        ),
        translate("Choose the best degree. What is its cross-validation MSE?"),
        means[best_index],
        [
            (
                min(lowest_scores),
                translate("That is one lucky fold. Take the mean of all the folds of each degree."),
            ),
            *[(means[index], other_model) for index in range(3) if index != best_index],
            (
                compute_sum(rows[best_index]),
                translate("That is the sum. Divide it by the number of folds."),
            ),
            (best_index + 1, translate("That is the right degree. Now give its mean MSE.")),
        ],
        solution=[
            *solution,
            translate("Degree {degree} has the lowest mean.", {"degree": str(best_index + 1)}),
        ],
        parameters={"fold_mse": rows},
        tables=[
            {
                "headings": [translate("Fold"), *[str(fold + 1) for fold in range(fold_count)]],
                "rows": [
                    build_row(translate("Degree {degree}", {"degree": str(index + 1)}), rows[index])
                    for index in range(3)
                ],
            }
        ],
    )


def build_row_count_question(rng: RandomState, introduction: str) -> Question | None:
    fold_count, fold_size, test_size = (
        draw_item(rng, [3, 4, 5, 10]),
        draw_integer(rng, 8, 40),
        10 * draw_integer(rng, 2, 6),
    )
    train_size = fold_count * fold_size
    values = {
        "rows": str(train_size + test_size),
        "test": str(test_size),
        "folds": str(fold_count),
        "train": format_total([train_size + test_size, -test_size]),
    }
    values["fold"] = format_division(train_size, fold_count) + format_result(fold_size)
    values["working"] = format_total([train_size, -fold_size])
    return build_number_question(
        introduction
        + translate(
            "Of {rows} rows, {test} are put aside as a test set. "
            "The others are used for cross-validation with {folds} folds.",
            values,
        ),
        translate("How many rows is each model fitted to?"),
        train_size - fold_size,
        [
            (
                fold_size,
                translate("That is the held-out fold. The model is fitted to all the other folds."),
            ),
            (train_size, translate("One fold is held out of each fit. Subtract it.")),
            (
                (train_size + test_size) * (fold_count - 1) / fold_count,
                translate("The test set takes no part in cross-validation. Subtract it first."),
            ),
        ],
        solution=[
            translate("Without the test set, there are {train} rows.", values),
            translate("Each fold has {fold} rows.", values),
            translate("Each fit leaves out one fold: {working}.", values),
        ],
        parameters={
            "row_count": train_size + test_size,
            "test_size": test_size,
            "fold_count": fold_count,
        },
    )


def build_fit_count_question(rng: RandomState, introduction: str) -> Question | None:
    fold_count, degree_count = draw_item(rng, [3, 4, 5, 10]), draw_integer(rng, 3, 9)
    fit_count = fold_count * degree_count
    values = {
        "degrees": str(degree_count),
        "folds": str(fold_count),
        "working": format_total([fit_count, 1]),
    }
    values["fits"] = format_product(degree_count, fold_count) + format_result(fit_count)
    return build_number_question(
        introduction
        + translate(
            "The degrees 1 to {degrees} are compared by cross-validation with {folds} folds. "
            "Then the best degree is fitted to all the training rows.",
            values,
        ),
        translate("How many fits are made in all?"),
        fit_count + 1,
        [
            (fit_count, translate("Add the last fit, to all the training rows.")),
            (degree_count + 1, translate("Each degree is fitted once for each fold.")),
            (
                degree_count * (fold_count - 1) + 1,
                translate("Each degree is fitted once for each fold."),
            ),
        ],
        solution=[
            translate("Each degree is fitted once for each fold."),
            values["fits"],
            translate("The last fit makes {working}.", values),
        ],
        parameters={"degree_count": degree_count, "fold_count": fold_count},
    )
