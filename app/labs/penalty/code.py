"""Generate the scikit-learn code that reproduces the penalty lab's current state."""

from regression_lab.app.labs.common.code import (
    IMPORT_DIABETES,
    IMPORT_NUMPY,
    IMPORT_PYPLOT,
    assemble_script,
    generate_figure_code,
    generate_metrics_import,
    generate_patients_code,
)
from regression_lab.app.labs.common.patients import list_split_parts
from regression_lab.app.labs.penalty.facts import get_alpha, get_feature_names, get_split
from regression_lab.app.labs.penalty.types import State
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_exact

CROSS_VALIDATION_CODE = """# Five-fold cross-validation uses only the training rows.
scores = cross_val_score(model, X_train, y_train, cv=5, scoring="neg_mean_squared_error")
print("CV MSE:", -scores.mean())"""


def generate_paths_code(model: str) -> str:
    plot_statements = [
        "alphas = np.logspace(-3, 2, 41)",
        f"paths = [{model}(alpha=each).fit(X_train, y_train).coef_ for each in alphas]",
        "plt.semilogx(alphas, paths, label=features)",
        'plt.axvline(alpha, color="grey", linestyle="--")',
    ]
    return generate_figure_code(
        plot_statements, translate("alpha (log scale)"), translate("weight")
    )


def generate_code(state: State) -> str:
    split, model = get_split(state), state["settings"]["kind"].capitalize()
    fit_statements = [
        f"alpha = {format_exact(get_alpha(state))}",
        f"model = {model}(alpha=alpha).fit(X_train, y_train)",
        'print("Weights:", model.coef_.round(1))  # for scaled features',
        'print("Kept:", np.count_nonzero(model.coef_))',
    ]
    for part in list_split_parts(split):
        mse_expression = f"mean_squared_error(y_{part}, model.predict(X_{part}))"
        fit_statements.append(f'print("{part.capitalize()} MSE:", {mse_expression})')
    imports = [
        IMPORT_PYPLOT,
        IMPORT_NUMPY,
        IMPORT_DIABETES,
        f"from sklearn.linear_model import {model}",
        generate_metrics_import("mean_squared_error"),
        "from sklearn.model_selection import cross_val_score"
        + ("" if split["seed"] is None else ", train_test_split"),
    ]
    data_code = generate_patients_code(get_feature_names(state), split, scaled=True)
    return assemble_script(
        imports,
        [data_code, "\n".join(fit_statements), CROSS_VALIDATION_CODE, generate_paths_code(model)],
    )
