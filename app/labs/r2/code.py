"""Generate the scikit-learn code that reproduces the R² lab's current state."""

from regression_lab.app.labs.common.code import (
    IMPORT_LINEAR_REGRESSION,
    IMPORT_NUMPY,
    IMPORT_PYPLOT,
    assemble_script,
    generate_figure_code,
    generate_metrics_import,
    generate_points_code,
)
from regression_lab.app.labs.r2.types import State
from regression_lab.widgets.number_format import format_exact


def generate_code(state: State) -> str:
    dataset = state["data"]["course"]
    lines = [
        "best_slope = LinearRegression().fit(X, y).coef_[0]",
        f"tilt = {format_exact(state['settings']['tilt'])}",
        "predicted = y.mean() + tilt * best_slope * (x - x.mean())",
    ]
    print_statements = [
        'print("Your squares:", ((y - predicted) ** 2).sum())',
        'print("Flat squares:", ((y - y.mean()) ** 2).sum())',
        'print("R2:", r2_score(y, predicted))',
    ]
    plot_statements = [
        'plt.vlines(x, predicted, y, color="red", label="residuals")',
        'plt.scatter(x, y, color="black", label="data")',
        'plt.axhline(y.mean(), color="grey", linestyle=":", label="the mean")',
        'plt.plot(x, predicted, label="your line")',
    ]
    return assemble_script(
        [
            IMPORT_PYPLOT,
            IMPORT_NUMPY,
            IMPORT_LINEAR_REGRESSION,
            generate_metrics_import("r2_score"),
        ],
        [
            generate_points_code(dataset, dataset["xs"], dataset["ys"]),
            "\n".join(lines),
            "\n".join(print_statements),
            generate_figure_code(
                plot_statements, dataset["x_axis"]["title"], dataset["y_axis"]["title"]
            ),
        ],
    )
