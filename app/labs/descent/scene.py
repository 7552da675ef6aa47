"""Build the descent lab's scene from its facts, and choose which plots are visible."""

from regression_lab.app.caching.memo import memoize
from regression_lab.app.labs.common.patients import get_scaled_column, get_targets
from regression_lab.app.labs.descent.arithmetic import build_next_step_table
from regression_lab.app.labs.descent.facts import (
    build_current_descent,
    build_descent_at_rate,
    build_problem_key,
    compute_facts,
    format_facts,
    format_result,
    get_loss_surface,
    get_selected_features,
    get_start_weights,
    list_weight_names,
)
from regression_lab.app.labs.descent.plots import (
    COMPARED_RATES,
    OVERFLOW_LOSS,
    add_comparison_curves,
    add_gradient,
    build_contour_background,
    build_contour_plot,
    build_line_background,
    build_line_plot,
    build_loss_background,
    build_loss_curve,
    build_loss_plot,
    build_weights_plot,
)
from regression_lab.app.labs.descent.types import Facts, State
from regression_lab.app.stats.types import Behaviour
from regression_lab.widgets.i18n import (
    join_sentences,
    mark_for_translation,
    translate,
    translate_plural,
)
from regression_lab.widgets.nodes import build_lead_in, build_table_sections
from regression_lab.widgets.number_format import format_grouped
from regression_lab.widgets.plot_types import Colour, PlotScene
from regression_lab.widgets.types import Node, Scene

MAX_REPORTED_STEPS = 10000000  # above this, rounding errors could change the convergence step
NEAR_LIMIT_RATIO = 0.7  # a fraction of the largest stable rate
STATUSES: dict[Behaviour, tuple[Colour, str]] = {
    "converged": ("best", mark_for_translation("Converged.")),
    "descending": ("yours", mark_for_translation("Descending.")),
    "crawling": ("test", mark_for_translation("Crawling.")),
    "oscillating": ("test", mark_for_translation("Oscillating.")),
    "diverging": ("error", mark_for_translation("Diverging.")),
}
EXPLANATIONS: dict[Behaviour, str] = {
    "converged": mark_for_translation("Every weight stays within 1% of exact."),
    "descending": mark_for_translation("Each step lowers the MSE."),
    "crawling": mark_for_translation("A step now barely changes the MSE."),
    "oscillating": mark_for_translation("The next step jumps across the valley."),
    "diverging": mark_for_translation("The jumps will grow without limit."),
}


def explain_status(state: State, facts: Facts) -> str:
    """Explain the status. Near the largest stable rate, a higher rate cannot fix "crawling"."""
    settings = state["settings"]
    if facts["status"] != "crawling" or settings["rate"] < NEAR_LIMIT_RATIO * facts["stable_rate"]:
        return translate(EXPLANATIONS[facts["status"]])
    if settings["standardise"]:
        return translate("The rate is near its limit: add steps.")
    return translate("The rate is near its limit: try Standardise.")


def build_methods_table(state: State, facts: Facts, texts: dict[str, str]) -> list[Node]:
    descent_solution = facts["walked"]
    normal_solution = facts["normal"]
    precomputed_solution = facts["stored"]
    rows: list[list[Node]] = [
        [
            name,
            *[
                format_result(None if solution is None else solution["weights"][index])
                for solution in [descent_solution, normal_solution, precomputed_solution]
            ],
        ]
        for index, name in enumerate(list_weight_names(state))
    ]
    precomputed_test_text = (
        translate("none")
        if precomputed_solution["test_mse"] is None
        else format_result(precomputed_solution["test_mse"])
    )
    totals: list[list[Node]] = [
        [
            translate("train MSE"),
            texts["train_mse"],
            texts["exact_train_mse"],
            format_result(precomputed_solution["train_mse"]),
        ],
        [translate("test MSE"), texts["test_mse"], texts["exact_test_mse"], precomputed_test_text],
    ]
    return build_table_sections(
        ["", translate("Descent"), translate("Normal equation"), "scikit-learn"], rows, totals
    )


def describe_convergence(convergence_step: int | None) -> str:
    if convergence_step is None:
        return translate("It never converges.")
    if convergence_step > MAX_REPORTED_STEPS:
        return translate(
            "It needs over {count} steps to converge.",
            {"count": format_grouped(MAX_REPORTED_STEPS)},
        )
    return translate_plural(
        "It converges after {count} step.", "It converges after {count} steps.", convergence_step
    )


def build_loss_plots(state: State, mse: float | None, description: str) -> dict[str, PlotScene]:
    settings, descent = state["settings"], build_current_descent(state)
    descent_key = [build_problem_key(state), get_start_weights(state)]
    curve = memoize(
        state, "curve", [descent_key, settings["rate"]], lambda: build_loss_curve(descent)
    )

    def build_backgrounds() -> list[PlotScene]:
        rates = COMPARED_RATES if settings["compare"] else []
        curves = [build_loss_curve(build_descent_at_rate(state, rate)) for rate in rates]
        return [
            add_comparison_curves(
                build_loss_background(get_loss_surface(state), zoomed=zoom), curves
            )
            for zoom in [False, True]
        ]

    full_background, zoomed_background = memoize(
        state, "losses", [descent_key, settings["compare"]], build_backgrounds
    )
    loss = OVERFLOW_LOSS if mse is None else mse
    return {
        "curve": build_loss_plot(full_background, curve, settings["steps"], loss, description),
        "zoom": build_loss_plot(zoomed_background, curve, settings["steps"], loss, description),
    }


def build_single_feature_plots(state: State, facts: Facts) -> dict[str, PlotScene]:
    settings = state["settings"]
    name = get_selected_features(state)[0]
    key = build_problem_key(state)
    weights = None if facts["walked"] is None else facts["walked"]["weights"]
    best_intercept, best_slope = facts["normal"]["weights"]
    description = translate(
        "Descent has slope {slope} and intercept {intercept}. "
        "The best line has {best_slope} and {best_intercept}.",
        {
            "slope": format_result(None if weights is None else weights[1]),
            "intercept": format_result(None if weights is None else weights[0]),
            "best_slope": format_result(best_slope),
            "best_intercept": format_result(best_intercept),
        },
    )
    xs = get_scaled_column(state, name, settings["split"], "train")
    ys = get_targets(state, settings["split"], "train")
    contour_background = memoize(
        state,
        "contour background",
        key,
        lambda: build_contour_background(
            get_loss_surface(state), standardised=settings["standardise"]
        ),
    )
    line_background = memoize(
        state,
        "line background",
        key,
        lambda: build_line_background(xs, ys, name, get_loss_surface(state)),
    )
    descent = build_current_descent(state)
    contour = build_contour_plot(contour_background, descent, settings["steps"], description)
    if weights is not None and facts["status"] != "converged":
        add_gradient(contour, descent, settings["steps"])
    return {
        "contour": contour,
        "line": build_line_plot(line_background, weights, description),
    }


def build_scene(state: State) -> Scene[Facts]:
    facts, has_single_feature = compute_facts(state), len(get_selected_features(state)) == 1
    texts = format_facts(state, facts)
    colour, status = STATUSES[facts["status"]]
    explanation = explain_status(state, facts)
    progress = translate_plural(
        "After {count} step the train MSE is {train_mse}.",
        "After {count} steps the train MSE is {train_mse}.",
        state["settings"]["steps"],
        texts,
    )
    summary = join_sentences(progress, translate(status))
    min_loss_text = translate("The lowest possible is {exact_train_mse}.", texts)
    plots = build_loss_plots(state, facts["train_mse"], join_sentences(summary, min_loss_text))
    if has_single_feature:
        plots |= build_single_feature_plots(state, facts)
    else:
        weights = None if facts["walked"] is None else facts["walked"]["weights"]
        text = join_sentences(translate("Each weight beside its exact value."), explanation)
        plots["weights"] = build_weights_plot(
            list_weight_names(state), weights, facts["normal"]["weights"], text
        )
    return {
        "facts": facts,
        "plots": plots,
        "slots": {
            "train-mse": texts["train_mse"],
            "test-mse": texts["test_mse"],
            "exact-train-mse": texts["exact_train_mse"],
            "exact-test-mse": texts["exact_test_mse"],
            "stable-rate": texts["stable_rate"],
            "behaviour": build_lead_in(
                colour,
                translate(status),
                join_sentences(explanation, describe_convergence(facts["arrival"])),
            ),
            "step-units": translate("These weights are for standardised features.")
            if state["settings"]["standardise"]
            else "",
            "methods": build_methods_table(state, facts, texts),
        },
        "lazy_slots": {"next-step": lambda: build_next_step_table(state)},
        "hidden": ["weights", "methods"] if has_single_feature else ["contour", "line", "single"],
        "announcement": summary,
    }
