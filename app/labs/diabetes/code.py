"""Generate the scikit-learn code that reproduces the diabetes lab's current state."""

from regression_lab.app.labs.common.code import (
    IMPORT_DIABETES,
    IMPORT_LINEAR_REGRESSION,
    IMPORT_PYPLOT,
    IMPORT_TRAIN_TEST_SPLIT,
    assemble_script,
    generate_figure_code,
    generate_line_prints,
    generate_metrics_import,
    generate_patients_code,
)
from regression_lab.app.labs.common.patients import generate_scatter_code, list_split_parts
from regression_lab.app.labs.diabetes.facts import get_split
from regression_lab.app.labs.diabetes.plots import format_feature_title, get_target_title
from regression_lab.app.labs.diabetes.types import State


def generate_patient_code(patient_number: int) -> str:
    return "\n".join(
        [
            f"row = {patient_number - 1}  # patient {patient_number}",
            "predicted = model.predict(X[[row]])[0]",
            'print("Predicted:", predicted)',
            'print("Residual:", y[row] - predicted)',
        ]
    )


def generate_plot_code(state: State) -> str:
    plot_statements = [
        generate_scatter_code(f"X_{part}, y_{part}", part)
        for part in list_split_parts(get_split(state))
    ]
    plot_statements.append('plt.plot(X, model.predict(X), color="green", label="fitted line")')
    plot_statements.append(
        'plt.axhline(y_train.mean(), color="grey", linestyle=":", label="baseline")'
    )
    if state["settings"]["patient"] > 0:
        plot_statements.append(
            'plt.vlines(X[row], predicted, y[row], color="red", label="residual")'
        )
    return generate_figure_code(plot_statements, format_feature_title(state), get_target_title())


def generate_code(state: State) -> str:
    settings, split = state["settings"], get_split(state)
    part = list_split_parts(split)[-1]
    fit_statements = [
        "model = LinearRegression().fit(X_train, y_train)",
        generate_line_prints("model"),
        f'print("MAE:", mean_absolute_error(y_{part}, model.predict(X_{part})))',
        f'print("R2:", r2_score(y_{part}, model.predict(X_{part})))',
    ]
    baseline_statements = [
        f"baseline = [y_train.mean()] * len(y_{part})",
        f'print("Baseline MAE:", mean_absolute_error(y_{part}, baseline))',
    ]
    imports = [
        IMPORT_PYPLOT,
        IMPORT_DIABETES,
        IMPORT_LINEAR_REGRESSION,
        generate_metrics_import("mean_absolute_error, r2_score"),
        "" if split["seed"] is None else IMPORT_TRAIN_TEST_SPLIT,
    ]
    return assemble_script(
        imports,
        [
            generate_patients_code(
                [settings["feature"]], split, scaled=settings["units"] == "scaled"
            ),
            "\n".join(fit_statements),
            "\n".join(baseline_statements),
            generate_patient_code(settings["patient"]) if settings["patient"] > 0 else "",
            generate_plot_code(state),
        ],
    )
