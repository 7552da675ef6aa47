"""The step-by-step derivation of a table's least-squares line, with its actual numbers.

Each equation follows from its printed numbers. No rounded value is reused, and ≈ marks rounding.
"""

from regression_lab.app.labs.solve.decimals import (
    compute_dot_product,
    convert_to_decimal,
    divide_decimals,
    format_decimal,
    multiply_decimals,
    negate_decimal,
    subtract_decimals,
)
from regression_lab.app.labs.solve.sums import (
    SIGNIFICANT_DIGITS,
    compute_determinant,
    compute_exact_slope,
    compute_prediction_numerator,
    has_line,
)
from regression_lab.app.labs.solve.types import Decimal, ExactColumn, ExactSums
from regression_lab.widgets.i18n import mark_for_translation, translate
from regression_lab.widgets.mathml import (
    build_derivation,
    build_factor,
    build_formula,
    build_fraction,
    build_group,
    build_math_text,
    build_matrix,
    build_mean_symbol,
    build_number,
    build_operator,
    build_power,
    build_symbol,
    wrap_in_brackets,
)
from regression_lab.widgets.nodes import build_node, build_table_sections
from regression_lab.widgets.number_format import typeset_number
from regression_lab.widgets.types import Node

STEP_TITLES = [
    mark_for_translation("Find the two means"),
    mark_for_translation("Measure each point from the means"),
    mark_for_translation("Divide to get the slope"),
    mark_for_translation("Go back to x = 0 for the intercept"),
    mark_for_translation("Now with matrices: write X and y"),
    mark_for_translation("Multiply by Xᵀ"),
    mark_for_translation("Invert XᵀX"),
    mark_for_translation("Multiply to get w"),
]

EQUALS = build_operator("=")
MINUS = build_operator("−")
TIMES = build_operator("×")
ONE = convert_to_decimal(1)
X_TRANSPOSED = build_power(build_symbol("X"), build_node("mtext", {}, ["T"]))
XTX = build_group([X_TRANSPOSED, build_symbol("X")])
XTY = build_group([X_TRANSPOSED, build_symbol("y")])
INVERSE = build_power(wrap_in_brackets([XTX]), build_number("-1"))
DX = wrap_in_brackets([build_symbol("x"), MINUS, build_mean_symbol("x")])
DY = wrap_in_brackets([build_symbol("y"), MINUS, build_mean_symbol("y")])


def render_decimal(value: Decimal) -> Node:
    return build_number(format_decimal(value))


def render_matrix(rows: list[list[Decimal]]) -> Node:
    return build_matrix([[format_decimal(cell) for cell in row] for row in rows])


def build_paragraph(text: str) -> Node:
    return build_node("p", {}, [text])


def build_equation_chain(name: Node, stages: list[list[Node]], result: Node | None = None) -> Node:
    """Build `name` = stage = stage …, then `result`, which includes its own = or ≈."""
    pieces = [build_formula([name])]
    for stage in stages:
        pieces.append(build_formula([EQUALS, build_group(stage)]))
    if result is not None:
        pieces.append(result)
    return build_derivation(pieces)


def render_quotients(numerators: list[list[Decimal]], denominator: Decimal) -> Node:
    """Render the quotients after =, or after ≈ if any is rounded. Several rows form a matrix."""
    rows = [
        [divide_decimals(numerator, denominator, SIGNIFICANT_DIGITS) for numerator in row]
        for row in numerators
    ]
    sign = "="
    for numerator_row, row in zip(numerators, rows):
        for numerator, quotient in zip(numerator_row, row):
            if subtract_decimals(multiply_decimals(quotient, denominator), numerator)["sign"] != 0:
                sign = "≈"
    return build_formula(
        [build_operator(sign), render_matrix(rows) if len(rows) > 1 else render_decimal(rows[0][0])]
    )


def build_means_step(sums: ExactSums) -> list[Node]:
    def build_mean_equation(name: str, column: ExactColumn) -> Node:
        symbolic_fraction = build_fraction(
            [build_operator("Σ"), build_symbol(name)], [build_symbol("n")]
        )
        numeric_fraction = build_fraction(
            [render_decimal(column["total"])], [render_decimal(sums["n"])]
        )
        return build_equation_chain(
            build_mean_symbol(name),
            [[symbolic_fraction], [numeric_fraction], [render_decimal(column["mean"])]],
        )

    return [
        build_paragraph(
            translate("The best line always passes through the mean of x and the mean of y.")
        ),
        build_mean_equation("x", sums["x"]),
        build_mean_equation("y", sums["y"]),
    ]


def build_sums_step(sums: ExactSums) -> list[Node]:
    x, y = sums["x"], sums["y"]
    rows: list[list[Node]] = []
    for row in range(len(x["values"])):
        x_deviation, y_deviation = x["deviations"][row], y["deviations"][row]
        cells = [x["values"][row], y["values"][row], x_deviation, y_deviation]
        cells.extend(
            [
                multiply_decimals(x_deviation, y_deviation),
                multiply_decimals(x_deviation, x_deviation),
            ]
        )
        rows.append([typeset_number(format_decimal(cell)) for cell in cells])
    headings: list[Node] = ["x", "y", "x − x̄", "y − ȳ", translate("product"), "(x − x̄)²"]
    totals: list[Node] = [
        translate("sum"),
        "",
        "0",
        "0",
        typeset_number(format_decimal(sums["sxy"])),
        typeset_number(format_decimal(sums["sxx"])),
    ]
    text = translate(
        "Multiply each point’s two distances to get its product. Then add up each column."
    )
    return [
        build_paragraph(text),
        build_node("table", {"class": "values"}, build_table_sections(headings, rows, [totals])),
    ]


def build_slope_fraction(sums: ExactSums) -> Node:
    return build_fraction([render_decimal(sums["sxy"])], [render_decimal(sums["sxx"])])


def build_slope_step(sums: ExactSums) -> list[Node]:
    stages = [
        [
            build_fraction(
                [build_operator("Σ"), DX, DY],
                [build_operator("Σ"), build_power(DX, build_number("2"))],
            )
        ],
        [build_slope_fraction(sums)],
    ]
    if not has_line(sums):
        text = translate("We cannot divide by 0. Every x is the same, so no slope is best.")
        return [
            build_paragraph(text),
            build_equation_chain(build_math_text(translate("slope")), stages),
        ]
    text = translate("The top says how x and y move together. The bottom says how much x moves.")
    return [
        build_paragraph(text),
        build_equation_chain(
            build_math_text(translate("slope")),
            stages,
            render_quotients([[sums["sxy"]]], sums["sxx"]),
        ),
    ]


def build_intercept_step(sums: ExactSums) -> list[Node]:
    if not has_line(sums):
        return [
            build_paragraph(
                translate("With no slope there is no intercept. Move one point sideways.")
            )
        ]
    slope = compute_exact_slope(sums)
    is_exact = subtract_decimals(multiply_decimals(slope, sums["sxx"]), sums["sxy"])["sign"] == 0
    slope_used = build_factor(format_decimal(slope)) if is_exact else build_slope_fraction(sums)
    mean_x = build_factor(format_decimal(sums["x"]["mean"]))
    stages = [
        [
            build_mean_symbol("y"),
            MINUS,
            build_math_text(translate("slope")),
            TIMES,
            build_mean_symbol("x"),
        ],
        [render_decimal(sums["y"]["mean"]), MINUS, slope_used, TIMES, mean_x],
    ]
    answer = render_quotients([[compute_prediction_numerator(sums, 0)]], sums["sxx"])
    text = translate("Start at the two means, and follow the slope back to x = 0.")
    return [
        build_paragraph(text),
        build_equation_chain(build_math_text(translate("intercept")), stages, answer),
    ]


def build_matrices_step(sums: ExactSums) -> list[Node]:
    design = build_formula(
        [build_symbol("X"), EQUALS, render_matrix([[ONE, x] for x in sums["x"]["values"]])]
    )
    target = build_formula(
        [build_symbol("y"), EQUALS, render_matrix([[y] for y in sums["y"]["values"]])]
    )
    text = translate("X has one row per point. Its column of ones is there for the intercept.")
    return [build_paragraph(text), build_node("div", {"class": "working apart"}, [design, target])]


def compute_sum_of_squares(sums: ExactSums) -> Decimal:
    return compute_dot_product(sums["x"]["values"], sums["x"]["values"])


def compute_xty(sums: ExactSums) -> list[Decimal]:
    return [sums["y"]["total"], compute_dot_product(sums["x"]["values"], sums["y"]["values"])]


def compute_adjugate(sums: ExactSums) -> list[list[Decimal]]:
    off_diagonal = negate_decimal(sums["x"]["total"])
    return [[compute_sum_of_squares(sums), off_diagonal], [off_diagonal, sums["n"]]]


def build_determinant_reciprocal(sums: ExactSums) -> Node:
    return build_fraction([build_number("1")], [render_decimal(compute_determinant(sums))])


def build_products_step(sums: ExactSums) -> list[Node]:
    sum_x = sums["x"]["total"]
    return [
        build_paragraph(
            translate("The best weights w solve the normal equation. Its entries are plain sums.")
        ),
        build_derivation([build_formula([XTX, build_symbol("w"), EQUALS, XTY])]),
        build_equation_chain(
            XTX, [[render_matrix([[sums["n"], sum_x], [sum_x, compute_sum_of_squares(sums)]])]]
        ),
        build_equation_chain(XTY, [[render_matrix([[cell] for cell in compute_xty(sums)])]]),
    ]


def build_inverse_step(sums: ExactSums) -> list[Node]:
    expansion = [
        render_decimal(sums["n"]),
        TIMES,
        render_decimal(compute_sum_of_squares(sums)),
        MINUS,
    ]
    base = format_decimal(sums["x"]["total"])
    squared = wrap_in_brackets([build_number(base)]) if "e" in base else build_factor(base)
    expansion.append(build_power(squared, build_number("2")))
    determinant_equation = build_equation_chain(
        build_math_text(translate("determinant")),
        [expansion, [render_decimal(compute_determinant(sums))]],
    )
    if not has_line(sums):
        reason = translate(
            "There is no inverse. Every x is the same, so the x column is a multiple of the column "
            "of ones. It tells us nothing new, and the determinant is 0."
        )
        return [build_paragraph(reason), determinant_equation]
    adjugate = compute_adjugate(sums)
    scaled = [build_determinant_reciprocal(sums), render_matrix(adjugate)]
    return [
        build_paragraph(
            translate(
                "Swap the diagonal, change the other two signs, and divide by the determinant."
            )
        ),
        determinant_equation,
        build_equation_chain(
            INVERSE, [scaled], render_quotients(adjugate, compute_determinant(sums))
        ),
    ]


def build_weights_step(sums: ExactSums) -> list[Node]:
    if not has_line(sums):
        return [build_paragraph(translate("With no inverse, no single w is best."))]
    adjugate = compute_adjugate(sums)
    xty = compute_xty(sums)
    scale = build_determinant_reciprocal(sums)
    numerators = [[compute_dot_product(row, xty)] for row in adjugate]
    stages = [
        [INVERSE, XTY],
        [scale, render_matrix(adjugate), render_matrix([[cell] for cell in xty])],
        [scale, render_matrix(numerators)],
    ]
    text = translate(
        "The top number is the intercept and the bottom one is the slope: the same line."
    )
    return [
        build_paragraph(text),
        build_equation_chain(
            build_symbol("w"), stages, render_quotients(numerators, compute_determinant(sums))
        ),
    ]


STEP_BUILDERS = [
    build_means_step,
    build_sums_step,
    build_slope_step,
    build_intercept_step,
    build_matrices_step,
    build_products_step,
    build_inverse_step,
    build_weights_step,
]


def build_step_content(step: int, sums: ExactSums) -> list[Node]:
    """Return the title and body of the 1-based `step`."""
    build_step = STEP_BUILDERS[step - 1]
    body = build_step(sums)
    body.insert(
        0,
        build_node("h2", {"class": "step-title"}, [f"{step}. {translate(STEP_TITLES[step - 1])}"]),
    )
    return body
