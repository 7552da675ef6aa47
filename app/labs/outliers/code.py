"""Generate the scikit-learn code that reproduces the outliers lab's current state."""

from regression_lab.app.labs.common.code import (
    IMPORT_LINEAR_REGRESSION,
    IMPORT_NUMPY,
    IMPORT_PYPLOT,
    assemble_script,
    generate_figure_code,
    generate_line_prints,
    generate_points_code,
)
from regression_lab.app.labs.outliers.facts import collect_points, fit_absolute_line
from regression_lab.app.labs.outliers.types import State
from regression_lab.app.stats.least_absolute import has_ties
from regression_lab.app.stats.types import Vector
from regression_lab.widgets.axes import compute_extent
from regression_lab.widgets.number_format import format_exact


def needs_standardising(values: Vector) -> bool:
    """Return whether `values` are outside the scale that the linear program's tolerances suit."""
    low, high = compute_extent(values)
    size = max(abs(low), abs(high))
    return high - low < 0.01 or size > 1e6 or size > 1e4 * (high - low)


def generate_absolute_fit(xs: Vector, ys: Vector) -> str:
    model = "absolute = QuantileRegressor(quantile=0.5, alpha=0)"
    if not (needs_standardising(xs) or needs_standardising(ys)):
        return model + ".fit(X, y)"
    return "\n".join(
        [
            "# This solver is inexact for very small or very large numbers.",
            "# So fit standardised values, then convert the line back.",
            model,
            "absolute.fit((X - x.mean()) / x.std(), (y - y.mean()) / y.std())",
            "absolute.coef_ *= y.std() / x.std()",
            "absolute.intercept_ = y.mean() + y.std() * absolute.intercept_",
            "absolute.intercept_ -= absolute.coef_[0] * x.mean()",
        ]
    )


def generate_code(state: State) -> str:
    dataset, settings = state["data"]["course"], state["settings"]
    xs, ys = collect_points(state)
    data_code = generate_points_code(dataset, xs, ys)
    fit_statements = [
        "model = LinearRegression().fit(X, y)",
        generate_line_prints("model"),
        f'print("Prediction:", model.predict([[{format_exact(settings["ask"])}]])[0])',
    ]
    plot_statements = [
        'plt.scatter(x, y, color="black", label="data")',
        'plt.plot(x, model.predict(X), color="green", label="least squares")',
    ]
    if settings["outlier"]:
        plot_statements.append('plt.scatter(x[-1], y[-1], color="deeppink", label="unusual point")')
    absolute_statements: list[str] = []
    if settings["absolute"]:
        absolute_statements = [
            generate_absolute_fit(xs, ys),
            'print("Absolute slope:", absolute.coef_[0])',
            'print("Absolute intercept:", absolute.intercept_)',
        ]
        plot_statements.append(
            'plt.plot(np.sort(x), absolute.predict(np.sort(X, axis=0)), "-.", label="least absolute error")'
        )
        if has_ties(xs, ys, fit_absolute_line(state)):
            absolute_statements.insert(
                0, "# Several lines tie here. scikit-learn may print another of them."
            )
    return assemble_script(
        [
            IMPORT_PYPLOT,
            IMPORT_NUMPY,
            IMPORT_LINEAR_REGRESSION + (", QuantileRegressor" if settings["absolute"] else ""),
        ],
        [
            ("# The last point is the unusual one.\n" if settings["outlier"] else "") + data_code,
            "\n".join(fit_statements),
            "\n".join(absolute_statements),
            generate_figure_code(
                plot_statements, dataset["x_axis"]["title"], dataset["y_axis"]["title"]
            ),
        ],
    )
