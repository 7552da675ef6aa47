"""Build an entry of the normal equation, or solve it."""

from regression_lab.app.practice.formatting import (
    build_row,
    build_sample_table,
    describe_variables,
    format_dot_product,
    format_list,
    format_number,
    format_product,
    format_result,
)
from regression_lab.app.practice.questions import build_number_question
from regression_lab.app.practice.sampling import compute_sum, draw_boolean, draw_integer
from regression_lab.app.practice.scenarios import draw_sample
from regression_lab.app.practice.types import Question, Sample, Table
from regression_lab.app.stats.linear_algebra import compute_dot_product
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def generate_question(rng: RandomState) -> Question | None:
    sample = draw_sample(rng, draw_integer(rng, 3, 4))
    if sample["x"][-1] > 12:
        return None
    context = (
        describe_variables(sample["scenario"])
        + "\n"
        + translate(
            "The normal equation is XᵀX w = Xᵀy. The first column of X is all ones, and the second is x."
        )
    )
    if draw_boolean(rng):
        return build_entry_question(sample, context, draw_boolean(rng))
    return build_weight_question(sample, context, draw_boolean(rng))


def build_entry_question(sample: Sample, context: str, uses_y: bool) -> Question | None:
    xs = sample["x"]
    others = sample["y"] if uses_y else xs
    answer, sum_x, other_sum = compute_dot_product(xs, others), compute_sum(xs), compute_sum(others)
    return build_number_question(
        context,
        translate("What is the bottom entry of Xᵀy?")
        if uses_y
        else translate("What is the bottom right entry of XᵀX?"),
        answer,
        [
            (
                other_sum,
                translate("That entry comes from the column of ones. The bottom row of Xᵀ is x."),
            ),
            (
                sum_x * other_sum,
                translate("You multiplied two sums. Multiply each pair first, then add."),
            ),
            (
                compute_dot_product(xs, xs if uses_y else sample["y"]),
                translate("XᵀX uses only x. Xᵀy uses both x and y."),
            ),
        ],
        solution=[
            translate(
                "The bottom row of Xᵀ is x. Multiply it by the column {name}, pair by pair, and add.",
                {"name": "y" if uses_y else "x"},
            ),
            format_dot_product(xs, others) + format_result(answer),
        ],
        parameters={"x": xs, "y": sample["y"]},
        tables=[build_sample_table(sample)],
    )


def build_weight_question(sample: Sample, context: str, is_slope: bool) -> Question | None:
    xs, ys = sample["x"], sample["y"]
    n, sum_x, sum_xx = len(xs), compute_sum(xs), compute_dot_product(xs, xs)
    sum_y, sum_xy = compute_sum(ys), compute_dot_product(xs, ys)
    determinant = n * sum_xx - sum_x * sum_x
    if determinant < 30:
        return None
    # The rows of the adjugate of XᵀX, which give the slope and the intercept.
    slope_row, intercept_row = [-sum_x, n], [sum_xx, -sum_x]
    row, other_row = (slope_row, intercept_row) if is_slope else (intercept_row, slope_row)
    xty = [sum_y, sum_xy]
    numerator = compute_dot_product(row, xty)
    values = {
        "determinant": (
            f"{format_product(n, sum_xx)} − {format_product(sum_x, sum_x)}"
            f"{format_result(determinant)}"
        ),
        "top": format_list(intercept_row),
        "bottom": format_list(slope_row),
        "working": f"({format_dot_product(row, xty)}) ÷ {format_number(determinant)}"
        + format_result(numerator / determinant),
    }
    return build_number_question(
        context,
        translate("Solve for w. What is the slope?")
        if is_slope
        else translate("Solve for w. What is the intercept?"),
        numerator / determinant,
        [
            (
                compute_dot_product(other_row, xty) / determinant,
                translate(
                    "That is the other weight. The intercept is first in w, and the slope is second."
                ),
            ),
            (numerator, translate("Now divide by the determinant of XᵀX.")),
            (
                (abs(row[0]) * sum_y + abs(row[1]) * sum_xy) / determinant,
                translate("In the inverse, the two entries off the diagonal change sign."),
            ),
            (
                sum_xy / sum_xx if is_slope else sum_y / n,
                translate("You cannot divide entry by entry. Multiply by the inverse of XᵀX."),
            ),
        ],
        solution=[
            translate("The determinant of XᵀX is {determinant}.", values),
            translate(
                "The inverse has the rows ({top}) and ({bottom}), divided by the determinant.",
                values,
            ),
            translate("Multiply its second row by Xᵀy: {working}.", values)
            if is_slope
            else translate("Multiply its first row by Xᵀy: {working}.", values),
        ],
        parameters={"xtx": [[n, sum_x], [sum_x, sum_xx]], "xty": xty},
        tables=[
            build_matrix_table("XᵀX", [[n, sum_x], [sum_x, sum_xx]]),
            build_matrix_table("Xᵀy", [[sum_y], [sum_xy]]),
        ],
    )


def build_matrix_table(name: str, rows: list[list[float]]) -> Table:
    headings = [
        translate("Column {name}", {"name": str(index + 1)}) for index in range(len(rows[0]))
    ]
    return {
        "headings": [name, *headings],
        "rows": [
            build_row(translate("Row {name}", {"name": str(index + 1)}), rows[index])
            for index in range(len(rows))
        ],
    }
