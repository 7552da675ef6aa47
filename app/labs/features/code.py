"""Generate the scikit-learn code that reproduces the features lab's current state."""

from regression_lab.app.labs.common.code import (
    IMPORT_DIABETES,
    IMPORT_DUMMY,
    IMPORT_LINEAR_REGRESSION,
    IMPORT_PYPLOT,
    IMPORT_TRAIN_TEST_SPLIT,
    assemble_script,
    generate_figure_code,
    generate_metrics_import,
    generate_patients_code,
)
from regression_lab.app.labs.common.patients import generate_scatter_code
from regression_lab.app.labs.features.facts import get_selected_features, get_split, get_split_parts
from regression_lab.app.labs.features.types import State
from regression_lab.widgets.i18n import translate


def generate_plot_code(state: State) -> str:
    plot_statements = [
        generate_scatter_code(f"y_{part}, model.predict(X_{part})", part)
        for part in get_split_parts(state)
    ]
    plot_statements.append(
        'plt.axline((0, 0), slope=1, color="grey", linestyle="--", label="perfect")'
    )
    return generate_figure_code(
        plot_statements, translate("actual score"), translate("predicted score")
    )


def generate_code(state: State) -> str:
    split = get_split(state)
    has_features = len(get_selected_features(state)) > 0
    fit_code = (
        "model = LinearRegression().fit(X_train, y_train)\n"
        + 'print("Intercept:", model.intercept_)\nprint("Weights:", model.coef_)  # for scaled features'
    )
    code_blocks = [
        generate_patients_code(get_selected_features(state), split, scaled=True),
        fit_code
        if has_features
        else "model = DummyRegressor().fit(X_train, y_train)  # predicts the mean",
    ]
    for part in get_split_parts(state):
        metric_arguments = f"(y_{part}, model.predict(X_{part})))"
        code_blocks.append(
            f'print("{part.capitalize()} MSE:", mean_squared_error{metric_arguments}\n'
            + f'print("{part.capitalize()} R2:", r2_score{metric_arguments}'
        )
    imports = [
        IMPORT_PYPLOT,
        IMPORT_DIABETES,
        IMPORT_LINEAR_REGRESSION if has_features else IMPORT_DUMMY,
        generate_metrics_import("mean_squared_error, r2_score"),
        "" if split["seed"] is None else IMPORT_TRAIN_TEST_SPLIT,
    ]
    return assemble_script(imports, [*code_blocks, generate_plot_code(state)])
