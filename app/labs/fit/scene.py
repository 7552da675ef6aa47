"""Build the fit lab's scene from its facts."""

from regression_lab.app.labs.common.drawing import (
    MAX_DRAWN_SQUARES,
    build_line_equation,
    compute_digit_count,
    describe_point_sampling,
    format_coefficient,
    get_dataset_sums,
    typeset_numbers,
)
from regression_lab.app.labs.fit.facts import (
    compute_error_scale,
    compute_facts,
    format_facts,
    format_mae,
    format_mse,
    get_user_line,
)
from regression_lab.app.labs.fit.plots import build_line_plot, build_mse_plot
from regression_lab.app.labs.fit.types import Facts, State
from regression_lab.app.stats.line import evaluate_line
from regression_lab.widgets.axes import snap
from regression_lab.widgets.i18n import (
    join_sentences,
    mark_for_translation,
    translate,
    translate_plural,
)
from regression_lab.widgets.nodes import build_table_sections
from regression_lab.widgets.number_format import (
    format_grouped,
    format_significant,
    format_stable,
    typeset_number,
)
from regression_lab.widgets.types import Node, Scene, Span

MAX_TABLE_ROWS = 30


def build_residual_table(state: State, texts: dict[str, str]) -> list[Node]:
    dataset = state["data"]["course"]
    line = get_user_line(state)
    error_scale = compute_error_scale(state)
    fit = get_dataset_sums(state)
    rows: list[list[Node]] = []
    for x, y in zip(dataset["xs"][:MAX_TABLE_ROWS], dataset["ys"][:MAX_TABLE_ROWS]):
        error = y - evaluate_line(line, x)
        row = [format_significant(x, 12), format_significant(y, 12)]
        row.extend(
            [format_stable(value, error_scale, 3) for value in [y - error, error, abs(error)]]
        )
        row.append(format_stable(error * error, error_scale * error_scale, 4))
        rows.append([typeset_number(cell) for cell in row])
    predicted = evaluate_line(line, fit["mean_x"])
    mean_label = translate("mean of all {count}", {"count": format_grouped(fit["n"])})
    means: list[Node] = [translate("mean") if fit["n"] <= MAX_TABLE_ROWS else mean_label]
    means.extend(
        [
            typeset_number(format_stable(v, error_scale, 3))
            for v in [fit["mean_y"], predicted, fit["mean_y"] - predicted]
        ]
    )
    means.extend([translate("MAE {mae}", texts), translate("MSE {mse}", texts)])
    headings: list[Node] = [
        dataset["x_name"],
        dataset["y_name"],
        translate("predicted"),
        translate("residual"),
        translate("its size"),
        translate("its square"),
    ]
    return build_table_sections(headings, rows, [means])


def describe_coefficients(state: State, texts: dict[str, str]) -> str:
    dataset, slope = state["data"]["course"], state["settings"]["slope"]
    values = {
        **texts,
        "x": dataset["x_name"],
        "change": format_coefficient(abs(slope), compute_digit_count(dataset["x_axis"])),
    }
    if dataset["built_in"]:
        negative_template = mark_for_translation(
            "Slope: one more hour goes with {change} fewer marks."
        )
        positive_template = mark_for_translation(
            "Slope: one more hour goes with {change} more marks."
        )
        intercept_text = translate(
            "Intercept: with no study, the line predicts {intercept} marks.", values
        )
    else:
        negative_template = mark_for_translation(
            "Slope: as {x} goes up by 1, the line goes down by {change}."
        )
        positive_template = mark_for_translation(
            "Slope: as {x} goes up by 1, the line goes up by {change}."
        )
        intercept_text = translate("Intercept: at 0, the line predicts {intercept}.", values)
    return join_sentences(
        translate(negative_template if slope < 0 else positive_template, values), intercept_text
    )


def compute_intercept_range(state: State) -> Span:
    """Return the range of intercepts that keeps the line visible at mean x, at this slope."""
    dataset = state["data"]["course"]
    step = dataset["intercepts"]["step"]
    shift = state["settings"]["slope"] * get_dataset_sums(state)["mean_x"]
    low, high = dataset["y_axis"]["low"] - shift, dataset["y_axis"]["high"] - shift
    return {"low": snap(low, step), "high": snap(high, step), "step": step}


def describe_sampling(state: State) -> str:
    row_count = len(state["data"]["course"]["xs"])
    note = describe_point_sampling(row_count, errors_drawn=True)
    if not state["settings"]["squares"] or row_count <= MAX_DRAWN_SQUARES:
        return note
    return join_sentences(note, translate("Only some of the squares are drawn."))


def build_scene(state: State) -> Scene[Facts]:
    dataset = state["data"]["course"]
    facts = compute_facts(state)
    revealed = state["settings"]["reveal"]
    texts = format_facts(state, facts)
    previous_scores = facts["tried"]
    row_count = len(dataset["xs"])
    summary = translate(
        "Your line has slope {slope} and intercept {intercept}. MAE {mae}, MSE {mse}.", texts
    )
    points_description = translate_plural(
        "{count} point, joined to your line.",
        "{count} points, each joined to your line.",
        row_count,
    )
    mse_description = translate(
        "A bowl of MSE against slope. You are at slope {slope}, where the MSE is {mse}.",
        {**texts, "slope": format_coefficient(state["settings"]["slope"], 4)},
    )
    largest_label = translate("side {longest}, area {largest_square}", typeset_numbers(texts))
    squares_description = translate(
        "Each residual is the side of a square. The largest has side {longest} and area {largest_square}.",
        texts,
    )
    line_description = join_sentences(
        points_description, "" if facts["longest"] is None else squares_description, summary
    )
    return {
        "facts": facts,
        "plots": {
            "line": build_line_plot(state, largest_label, line_description),
            "bowl": build_mse_plot(state, facts["mse"], mse_description),
        },
        "slots": {
            "equation": build_line_equation(
                dataset,
                get_user_line(state),
                "yours",
                digits=compute_digit_count(dataset["x_axis"]),
            ),
            "mae": texts["mae"],
            "mse": texts["mse"],
            "best-mae": texts["best_mae"] if revealed else "?",
            "best-mse": texts["best_mse"] if revealed else "?",
            "tried": "" if previous_scores is None else translate("Your try"),
            "tried-mae": ""
            if previous_scores is None
            else format_mae(state, previous_scores["mae"]),
            "tried-mse": ""
            if previous_scores is None
            else format_mse(state, previous_scores["mse"]),
            "meaning": describe_coefficients(state, typeset_numbers(texts)),
            "sample": describe_sampling(state),
        },
        "lazy_slots": {"table": lambda: build_residual_table(state, typeset_numbers(texts))},
        "ranges": {"intercept": compute_intercept_range(state)} if dataset["far_from_zero"] else {},
        "announcement": summary,
    }
