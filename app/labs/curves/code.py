"""Generates the scikit-learn script that reproduces the current scene."""

from regression_lab.app.labs.common.code import (
    IMPORT_LINEAR_REGRESSION,
    IMPORT_NUMPY,
    IMPORT_PIPELINE,
    IMPORT_PYPLOT,
    assemble_script,
    generate_figure_code,
    generate_metrics_import,
)
from regression_lab.app.labs.curves.facts import compute_facts, get_fold_number
from regression_lab.app.labs.curves.polynomials import FOLD_COUNT
from regression_lab.app.labs.curves.readings import (
    DESIGN_SEED,
    MAX_HOUR,
    MAX_SAMPLE_SIZE,
    MAX_TEMPERATURE,
    NOISE_SD,
    TEST_COUNT,
    get_moves,
)
from regression_lab.app.labs.curves.types import Facts, State
from regression_lab.widgets.number_format import format_exact

IMPORTS = [
    IMPORT_PYPLOT,
    IMPORT_NUMPY,
    IMPORT_LINEAR_REGRESSION,
    generate_metrics_import("mean_squared_error"),
    "from sklearn.model_selection import KFold, cross_val_score",
    IMPORT_PIPELINE,
    "from sklearn.preprocessing import MinMaxScaler, PolynomialFeatures",
]
# `tol` is set as an attribute: scikit-learn 1.6 has no such argument, and does not need it.
FUNCTIONS_CODE = """def true_curve(hours):
    return 15 - 7 * np.cos(np.pi * (hours - 4) / 12)

def polynomial(degree):
    linear = LinearRegression()
    linear.tol = 1e-15  # the default can smooth a high degree, with no warning
    powers = PolynomialFeatures(degree, include_bias=False)
    return make_pipeline(MinMaxScaler((-1, 1)), powers, linear)"""


def generate_readings_code(state: State) -> str:
    count, seed = state["settings"]["count"], state["settings"]["seed"]
    lines = [
        f"day = np.random.RandomState({DESIGN_SEED})  # the hours and the test set never change",
        f"hours = day.uniform(0, {MAX_HOUR}, {MAX_SAMPLE_SIZE}).round(2)[:{count}]",
        f"x_test = day.uniform(0, {MAX_HOUR}, {TEST_COUNT}).round(2)",
        f"y_test = (true_curve(x_test) + {NOISE_SD} * day.standard_normal({TEST_COUNT})).round(2)",
        f"noise = {NOISE_SD} * np.random.RandomState({seed}).standard_normal({count})",
        "x, y = hours.copy(), (true_curve(hours) + noise).round(2)",
    ]
    for move in get_moves(state):
        row = move["row"]
        lines.append(
            f"x[{row}], y[{row}] = {format_exact(move['x'])}, {format_exact(move['y'])}  # moved"
        )
    return "\n".join([*lines, "X, X_test = x.reshape(-1, 1), x_test.reshape(-1, 1)"])


def generate_scores_code(degree: int, facts: Facts) -> str:
    fit = f"degree = {degree}\nmodel = polynomial(degree).fit(X, y)\n"
    if facts["train_mse"] is None:
        return fit + "# These points do not fix a curve of this degree, so it is not scored."
    return (
        fit
        + 'print("Train MSE:", mean_squared_error(y, model.predict(X)))\n'
        + 'print("Test MSE:", mean_squared_error(y_test, model.predict(X_test)))'
    )


def generate_folds_code(facts: Facts) -> str:
    folds = f"folds = KFold({FOLD_COUNT})  # the points are already in a random order\n"
    if facts["cv_mse"] is None:
        return folds + "# With a fold held out, the other points do not fix a curve of this degree."
    return (
        folds
        + 'fold_mses = -cross_val_score(model, X, y, cv=folds, scoring="neg_mean_squared_error")\n'
        + 'print("Fold MSEs:", fold_mses)\nprint("CV MSE:", fold_mses.mean())'
    )


def generate_decomposition_code() -> str:
    lines = [
        "# Each prediction is a weighted sum of the readings. Its weights give bias and variance.",
        "pulls = polynomial(degree).fit(hours.reshape(-1, 1), np.eye(len(hours))).predict(X_test)",
        'print("Squared bias:", np.mean((pulls @ true_curve(hours) - true_curve(x_test)) ** 2))',
        f'print("Variance:", {NOISE_SD}**2 * np.mean((pulls**2).sum(axis=1)))',
    ]
    return "\n".join(lines)


def generate_plot_code(state: State) -> str:
    lines = [
        f"grid = np.linspace(0, {MAX_HOUR}, 241)",
        'plt.scatter(x, y, color="rebeccapurple", label="train")',
    ]
    if get_fold_number(state) > 0:
        lines.append(f"kept, held = list(folds.split(X))[{get_fold_number(state) - 1}]")
        lines.append("model = polynomial(degree).fit(X[kept], y[kept])")
        lines.append(
            'plt.scatter(x[held], y[held], color="deeppink", marker="s", label="held out")'
        )
    if state["settings"]["test"]:
        lines.append('plt.plot(x_test, y_test, "^", color="orange", alpha=0.4, label="test")')
    if state["settings"]["truth"]:
        lines.append('plt.plot(grid, true_curve(grid), "k--", label="true curve")')
    lines.append('plt.plot(grid, model.predict(grid.reshape(-1, 1)), color="green", label="fit")')
    return generate_figure_code(
        [*lines, f"plt.ylim(0, {MAX_TEMPERATURE})"], "hour of the day", "temperature (°C)"
    )


def generate_code(state: State) -> str:
    facts = compute_facts(state)
    scores = generate_scores_code(state["settings"]["degree"], facts)
    return assemble_script(
        IMPORTS,
        [
            FUNCTIONS_CODE,
            generate_readings_code(state),
            scores,
            generate_folds_code(facts),
            generate_decomposition_code(),
            generate_plot_code(state),
        ],
    )
