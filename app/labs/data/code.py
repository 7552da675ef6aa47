"""The scikit-learn code for what is on screen."""

from regression_lab.app.labs.common.code import (
    IMPORT_LINEAR_REGRESSION,
    IMPORT_NUMPY,
    IMPORT_PYPLOT,
    IMPORT_SCIPY,
    IMPORT_TRAIN_TEST_SPLIT,
    assemble_script,
    generate_figure_code,
    generate_line_prints,
    generate_metrics_import,
    generate_points_code,
)
from regression_lab.app.labs.data.facts import compute_facts
from regression_lab.app.labs.data.plots import get_query_x, get_user_line
from regression_lab.app.labs.data.points import get_column_names, get_split_fit, get_xy_columns
from regression_lab.app.labs.data.types import State
from regression_lab.app.stats.line import compute_correlation, explain_missing_line
from regression_lab.widgets.number_format import format_exact


def generate_plot_calls(*, has_test_set: bool, has_user_line: bool) -> list[str]:
    predictions_code = "yours" if has_user_line else "model.predict(X)"
    lines = [
        f'plt.vlines(X[:, 0], {predictions_code}, y, color="red", label="residuals")',
        'plt.scatter(X[:, 0], y, color="black", label="'
        + ("train" if has_test_set else "data")
        + '")',
        'plt.plot(X[:, 0], model.predict(X), color="green", label="best line")',
    ]
    if has_test_set:
        lines.append('plt.scatter(X_test[:, 0], y_test, color="orange", marker="^", label="test")')
    if has_user_line:
        lines.append('plt.plot(X[:, 0], yours, label="your line")')
    return lines


INFERENCE_CODE = """slope = stats.linregress(X[:, 0], y)
reach = stats.t.ppf(0.975, len(y) - 2) * slope.stderr
print("CI low:", slope.slope - reach)
print("CI high:", slope.slope + reach)
print("p:", slope.pvalue)"""


def generate_code(state: State) -> str:
    result, has_test_set = get_split_fit(state), len(get_split_fit(state)["test"]["xs"]) > 0
    point_set, line = result["all_points"], get_user_line(state)
    x_name, y_name = get_column_names(state)
    data = (
        generate_points_code({"x_name": x_name, "y_name": y_name}, point_set["xs"], point_set["ys"])
        + '\nprint("n:", len(y))'
    )
    columns = get_xy_columns(state)
    if columns["x"]["kind"] == "date" or columns["y"]["kind"] == "date":
        data = "# Dates are days since 1970-01-01\n" + data
    if result["fit"]["line"] is None:
        scatter_code = generate_figure_code(
            ['plt.scatter(x, y, color="black", label="data")'], x_name, y_name
        )
        return assemble_script(
            [IMPORT_PYPLOT, IMPORT_NUMPY],
            [data, "# " + explain_missing_line(result["fit"]), scatter_code],
        )
    test_size = format_exact(state["settings"]["holdout"] / 100)
    split = f"X, X_test, y, y_test = train_test_split(X, y, test_size={test_size}, random_state=0)"
    fit_statements = [
        "model = LinearRegression().fit(X, y)",
        generate_line_prints("model"),
        'print("MAE:", mean_absolute_error(y, model.predict(X)))',
        'print("RMSE:", root_mean_squared_error(y, model.predict(X)))',
    ]
    if compute_correlation(result["fit"]) is not None:
        fit_statements.append('print("R2:", model.score(X, y))')
    fit_statements.append(
        f'print("Prediction:", model.predict([[{format_exact(get_query_x(state))}]])[0])'
    )
    if has_test_set:
        fit_statements.append(
            'print("Test RMSE:", root_mean_squared_error(y_test, model.predict(X_test)))'
        )
    user_line_code = (
        f"yours = {format_exact(line['slope'])} * X[:, 0] + {format_exact(line['intercept'])}\n"
    )
    user_line_code += 'print("Your RMSE:", root_mean_squared_error(y, yours))'
    metrics_import = generate_metrics_import("mean_absolute_error, root_mean_squared_error")
    has_estimate = compute_facts(state)["estimate"] is not None
    return assemble_script(
        [
            IMPORT_PYPLOT,
            IMPORT_NUMPY,
            IMPORT_SCIPY if has_estimate else "",
            IMPORT_LINEAR_REGRESSION,
            metrics_import,
            IMPORT_TRAIN_TEST_SPLIT if has_test_set else "",
        ],
        [
            data,
            split if has_test_set else "",
            "\n".join(fit_statements),
            INFERENCE_CODE if has_estimate else "",
            user_line_code if state["settings"]["mine"] else "",
            generate_figure_code(
                generate_plot_calls(
                    has_test_set=has_test_set, has_user_line=state["settings"]["mine"]
                ),
                x_name,
                y_name,
            ),
        ],
    )
