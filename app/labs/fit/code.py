"""Generate the scikit-learn code that reproduces the fit lab's current state."""

from regression_lab.app.labs.common.code import (
    IMPORT_LINEAR_REGRESSION,
    IMPORT_NUMPY,
    IMPORT_PYPLOT,
    assemble_script,
    generate_figure_code,
    generate_metrics_import,
    generate_points_code,
)
from regression_lab.app.labs.fit.facts import get_user_line
from regression_lab.app.labs.fit.types import State
from regression_lab.widgets.number_format import format_exact


def generate_code(state: State) -> str:
    dataset = state["data"]["course"]
    line, revealed = get_user_line(state), state["settings"]["reveal"]
    user_line_statements = [
        f"predicted = {format_exact(line['slope'])} * x + {format_exact(line['intercept'])}  # your line",
        'print("MAE:", mean_absolute_error(y, predicted))',
        'print("MSE:", mean_squared_error(y, predicted))',
    ]
    best_line_statements = [
        "best = LinearRegression().fit(X, y)",
        'print("Best slope and intercept:", best.coef_[0], best.intercept_)',
        'print("Best MAE:", mean_absolute_error(y, best.predict(X)))',
        'print("Best MSE:", mean_squared_error(y, best.predict(X)))',
    ]
    plot_statements = [
        'plt.vlines(x, predicted, y, color="red", label="residuals")',
        'plt.scatter(x, y, color="black", label="data")',
        'plt.plot(x, predicted, label="your line")',
    ]
    if revealed:
        plot_statements.append('plt.plot(x, best.predict(X), "g--", label="best line")')
    return assemble_script(
        [
            IMPORT_PYPLOT,
            IMPORT_NUMPY,
            IMPORT_LINEAR_REGRESSION if revealed else "",
            generate_metrics_import("mean_absolute_error, mean_squared_error"),
        ],
        [
            generate_points_code(dataset, dataset["xs"], dataset["ys"]),
            "\n".join(user_line_statements),
            "\n".join(best_line_statements) if revealed else "",
            generate_figure_code(
                plot_statements, dataset["x_axis"]["title"], dataset["y_axis"]["title"]
            ),
        ],
    )
