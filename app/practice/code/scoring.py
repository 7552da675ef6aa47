"""Programs about metrics, and about broadcasting (n, 1) against (n,)."""

from regression_lab.app.practice.code.steps import (
    add_faults,
    build_fit_step,
    build_model_step,
    build_prediction_step,
    build_print_step,
    build_setup,
    build_step,
)
from regression_lab.app.practice.code.types import Dataset, Program
from regression_lab.app.practice.sampling import draw_boolean, draw_item
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import join_sentences, translate

METRIC_CALLS = {
    "MAE": "mean_absolute_error(y, y_pred)",
    "MSE": "mean_squared_error(y, y_pred)",
    "RMSE": "np.sqrt(mean_squared_error(y, y_pred))",
    "R²": "r2_score(y, y_pred)",
}


def describe_goal(metric: str) -> str:
    return translate(
        "The code should fit a line and print its {metric} on these rows.", {"metric": metric}
    )


def describe_metric_step(metric: str) -> str:
    return translate("It calculates the {metric}.", {"metric": metric})


def draw_metric_program(rng: RandomState, dataset: Dataset) -> Program:
    metric = draw_item(rng, list(METRIC_CALLS))
    faults = [
        (
            call,
            translate(
                "That gives the {other}, not the {metric}.", {"other": other, "metric": metric}
            ),
        )
        for other, call in METRIC_CALLS.items()
        if other != metric
    ][:2]
    cancel_feedback = translate("Positive and negative residuals cancel in that mean.")
    common_faults = {
        "MAE": ("abs(np.mean(y - y_pred))", cancel_feedback),
        "MSE": ("np.mean(y - y_pred) ** 2", cancel_feedback),
        "RMSE": (
            METRIC_CALLS["MSE"] + " ** 2",
            translate("The RMSE is the square root of the MSE, not its square."),
        ),
        "R²": (
            "r2_score(y_pred, y)",
            translate("The order matters: the actual values come first."),
        ),
    }
    score = add_faults(
        build_step(f"score = {METRIC_CALLS[metric]}", describe_metric_step(metric)),
        METRIC_CALLS[metric],
        [*faults, common_faults[metric]],
    )
    return {
        "goal": describe_goal(metric),
        "result": metric,
        "setup": build_setup(dataset, 1),
        "steps": [
            build_model_step(),
            build_fit_step("model"),
            build_prediction_step(),
            score,
            build_print_step("score"),
        ],
    }


def draw_broadcasting_program(rng: RandomState, dataset: Dataset) -> Program:
    values = {"n": str(dataset["row_count"])}
    feedback = translate(
        "That mixes the shapes ({n}, 1) and ({n},). NumPy broadcasts them to ({n}, {n}), with no warning.",
        values,
    )
    row_feedback = translate("That takes only the first row, and uses it for all {n} rows.", values)
    purpose = translate(
        "It subtracts two arrays of shape ({n},), so each row has one residual.", values
    )
    flatten = draw_item(rng, [".ravel()", "[:, 0]", ".reshape(-1)"])
    setup = build_setup(dataset, 1)
    if draw_boolean(rng):
        column = "X"
        second_step = build_step(
            "w, b = model.coef_[0], model.intercept_",
            translate("It reads the slope and the intercept."),
        )
        line = f"residuals = y - (w * X{flatten} + b)"
    else:
        column = "y_column"
        setup.append("y_column = y.reshape(-1, 1)")
        second_step = build_prediction_step()
        line = f"residuals = y_column{flatten} - y_pred"
    residuals = add_faults(
        build_step(line, purpose),
        column + flatten,
        [
            (column, feedback),
            (f"{column}.reshape(-1, 1)", feedback),
            (f"{column}[0]", row_feedback),
        ],
    )
    shape = translate("{name} has the shape ({n}, 1).", {**values, "name": column})
    return {
        "goal": join_sentences(shape, describe_goal("MSE")),
        "result": "MSE",
        "setup": setup,
        "steps": [
            build_fit_step("model = LinearRegression()"),
            second_step,
            residuals,
            build_step("mse = np.mean(residuals ** 2)", describe_metric_step("MSE")),
            build_print_step("mse"),
        ],
    }
