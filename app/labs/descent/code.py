"""Generate the NumPy and scikit-learn code that reproduces the descent lab's current state."""

from regression_lab.app.labs.common.code import (
    IMPORT_DIABETES,
    IMPORT_LINEAR_REGRESSION,
    IMPORT_NUMPY,
    IMPORT_PYPLOT,
    IMPORT_TRAIN_TEST_SPLIT,
    assemble_script,
    format_list_literal,
    generate_figure_code,
    generate_patients_code,
)
from regression_lab.app.labs.common.patients import list_split_parts
from regression_lab.app.labs.descent.facts import (
    get_loss_surface,
    get_selected_features,
    get_start_weights,
)
from regression_lab.app.labs.descent.types import State
from regression_lab.app.stats.descent import to_descent_units
from regression_lab.widgets.axes import snap
from regression_lab.widgets.number_format import format_exact

LOSS_CURVE_STATEMENTS = [
    "top = 1.15 * losses[0]  # a diverging run leaves the plot",
    'plt.plot(np.minimum(losses, 2 * top), label="your rate")',
    'plt.xscale("symlog")',
    "plt.xlim(left=0)",
    "plt.ylim(0, top)",
]


def generate_code(state: State) -> str:
    settings = state["settings"]
    split = state["data"]["diabetes"]["splits"][settings["split"]]
    parts = list_split_parts(split)
    setup_statements = [
        f"A_{part} = np.column_stack([np.ones(len(y_{part})), X_{part}])" for part in parts
    ]
    if settings["standardise"]:
        setup_statements = [
            line.replace(", X_", ", (X_").replace("])", " - mean) / std])")
            for line in setup_statements
        ]
        setup_statements.insert(0, "mean, std = X_train.mean(axis=0), X_train.std(axis=0)")
    start = to_descent_units(get_loss_surface(state), get_start_weights(state))
    loop = [
        f"w = np.array({format_list_literal([snap(weight, 1e-9) for weight in start])}, dtype=float)",
        "losses = [np.mean((A_train @ w - y_train) ** 2)]",
        f"for step in range({format_exact(settings['steps'])}):",
        "    gradient = 2 / len(y_train) * A_train.T @ (A_train @ w - y_train)",
        f"    w -= {format_exact(settings['rate'])} * gradient",
        "    losses.append(np.mean((A_train @ w - y_train) ** 2))",
    ]
    print_statements = [
        f'print("{part.capitalize()} MSE:", np.mean((A_{part} @ w - y_{part}) ** 2))'
        for part in parts
    ]
    weights = "w[1:] / std" if settings["standardise"] else "w[1:]"
    print_statements.append(f'print("Descent weights:", {weights})')
    has_features = len(get_selected_features(state)) > 0
    if has_features:
        print_statements.append(
            'print("Exact weights:", LinearRegression().fit(X_train, y_train).coef_)'
        )
    return assemble_script(
        [
            IMPORT_PYPLOT,
            IMPORT_NUMPY,
            IMPORT_DIABETES,
            IMPORT_LINEAR_REGRESSION if has_features else "",
            "" if split["seed"] is None else IMPORT_TRAIN_TEST_SPLIT,
        ],
        [
            generate_patients_code(get_selected_features(state), split, scaled=True),
            "# The column of ones makes w[0] the intercept.\n" + "\n".join(setup_statements),
            "\n".join(loop),
            "\n".join(print_statements),
            generate_figure_code(LOSS_CURVE_STATEMENTS, "step", "train MSE"),
        ],
    )
