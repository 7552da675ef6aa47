"""Generate the scikit-learn code that reproduces the solve lab's current state."""

from regression_lab.app.labs.common.code import (
    IMPORT_LINEAR_REGRESSION,
    IMPORT_NUMPY,
    IMPORT_PYPLOT,
    assemble_script,
    format_list_literal,
    generate_figure_code,
    generate_line_prints,
    generate_metrics_import,
    generate_points_code,
)
from regression_lab.app.labs.solve.facts import compute_facts
from regression_lab.app.labs.solve.table import (
    build_edited_table,
    get_column_names,
    get_example,
    get_guesses,
    get_query_x,
)
from regression_lab.app.labs.solve.types import State
from regression_lab.widgets.number_format import format_exact


def generate_code(state: State) -> str:
    data, facts = get_example(state), compute_facts(state)
    xs, ys = build_edited_table(state)
    code_blocks = [generate_points_code(data, xs, ys)]
    design_matrix_code = "A = np.column_stack([np.ones(len(x)), x])  # X with its column of ones\n"
    plot_statements = ['plt.scatter(x, y, label="points")']
    if not facts["has_line"]:
        code_blocks.append(
            design_matrix_code + 'print("Rank, of 2:", np.linalg.matrix_rank(A))  # no inverse'
        )
    else:
        code_blocks.append(
            design_matrix_code + 'print("Normal equation:", np.linalg.inv(A.T @ A) @ A.T @ y)'
        )
        fit_statements = [
            "model = LinearRegression().fit(X, y)",
            generate_line_prints("model"),
            'print("RMSE:", root_mean_squared_error(y, model.predict(X)))',
            f'print("Prediction:", model.predict([[{format_exact(get_query_x(state))}]])[0])',
        ]
        code_blocks.append("\n".join(fit_statements))
        plot_statements.append('plt.plot(x, model.predict(X), color="green", label="best line")')
    if facts["guessed"] is not None:
        guesses = f"guesses = {format_list_literal(get_guesses(state))}\n"
        code_blocks.append(guesses + 'print("Guess RMSE:", root_mean_squared_error(y, guesses))')
        plot_statements.append('plt.scatter(x, guesses, marker="D", label="your guesses")')
    code_blocks.append(
        generate_figure_code(
            plot_statements, get_column_names(state)["x_name"], get_column_names(state)["y_name"]
        )
    )
    imports = [
        IMPORT_PYPLOT,
        IMPORT_NUMPY,
        IMPORT_LINEAR_REGRESSION,
        generate_metrics_import("root_mean_squared_error"),
    ]
    return assemble_script(imports, code_blocks)
