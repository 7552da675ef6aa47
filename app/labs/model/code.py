"""Generates the scikit-learn script that reproduces the current scene."""

from regression_lab.app.labs.common.code import (
    IMPORT_DUMMY,
    IMPORT_LINEAR_REGRESSION,
    IMPORT_NUMPY,
    IMPORT_PIPELINE,
    IMPORT_PYPLOT,
    IMPORT_SCIPY,
    IMPORT_TRAIN_TEST_SPLIT,
    assemble_script,
    format_list_literal,
    format_string_literal,
    generate_figure_code,
)
from regression_lab.app.labs.model.analysis import TEST_FRACTION, get_analysis
from regression_lab.app.labs.model.coefficients import describe_fit_error
from regression_lab.app.labs.model.facts import compute_facts
from regression_lab.app.labs.model.prediction import get_query_values
from regression_lab.app.labs.model.specification import create_adapter
from regression_lab.app.labs.model.types import ColumnSpec, ModelAnalysis, State
from regression_lab.app.stats.design import NUMERIC_LEVEL, is_square
from regression_lab.app.stats.types import Term, Variable, Vector
from regression_lab.widgets.number_format import format_exact

INFERENCE_CODE = """# scikit-learn gives no standard errors. They come from the residuals and from X.
design = np.column_stack([np.ones(n), X])
df = n - design.shape[1]
noise = np.sqrt(residuals @ residuals / df)
spread = np.linalg.inv(np.linalg.qr(design, mode="r"))  # spread @ spread.T is the inverse of XᵀX
errors = noise * np.linalg.norm(spread, axis=1)
reach = stats.t.ppf(0.975, df)
t = estimates / errors
low, high = estimates - reach * errors, estimates + reach * errors
table = np.column_stack([estimates, errors, t, 2 * stats.t.sf(abs(t), df), low, high])
width = max(map(len, names))
print(" " * width + "".join(f"{name:>13}" for name in ["estimate", "se", "t", "p", "low", "high"]))
for name, row in zip(names, table):
    print(name.ljust(width) + "".join(f"{value:13.5g}" for value in row))
r2 = model.score(X, y)
print("Adjusted R2:", 1 - (1 - r2) * (n - 1) / df)"""
F_TEST_CODE = """f = np.sum((fitted - y.mean()) ** 2) / X.shape[1] / noise**2
print("F:", f)
print("p:", stats.f.sf(f, X.shape[1], df))"""


def generate_values_code(column_spec: ColumnSpec, variable: Variable, values: Vector) -> str:
    if not column_spec["category"]:
        return f"np.array({format_list_literal(values)}, dtype=float)"
    levels = [format_string_literal(level) for level in variable["levels"]]
    return "np.array([" + ", ".join([levels[int(value)] for value in values]) + "])"


def generate_table_code(name: str, analysis: ModelAnalysis, columns: list[Vector]) -> str:
    column_specs = [*analysis["spec"]["predictors"], analysis["spec"]["y"]]
    lines = [
        f"    {format_string_literal(variable['name'])}: "
        + f"{generate_values_code(column_spec, variable, values)},"
        for column_spec, variable, values in zip(
            column_specs, [*analysis["predictors"], analysis["y"]], columns
        )
    ]
    return "\n".join([name + " = {", *lines, "}"])


def generate_column_code(variable: Variable, table: str) -> str:
    column = f"{table}[{format_string_literal(variable['name'])}]"
    return f"np.log({column})" if variable["log"] else column


def generate_term_code(analysis: ModelAnalysis, term: Term) -> str:
    parts: list[str] = []
    for part in term:
        variable, level = analysis["predictors"][part["predictor"]], part["level"]
        column = generate_column_code(variable, "rows")
        parts.append(
            column
            if level == NUMERIC_LEVEL
            else f"({column} == {format_string_literal(variable['levels'][level])})"
        )
    return parts[0] + " ** 2" if is_square(term) else " * ".join(parts)


def generate_fit_code(analysis: ModelAnalysis) -> str:
    terms, y = analysis["model"]["terms"], "y = " + generate_column_code(analysis["y"], "data")
    names = (
        "names = ["
        + ", ".join(
            [format_string_literal(name) for name in ["intercept", *analysis["model"]["names"]]]
        )
        + "]"
    )
    if len(terms) == 0:
        lines = [
            names,
            y,
            "X = np.empty((n, 0))  # no predictor",
            "model = DummyRegressor().fit(X, y)",
        ]
        lines.append("estimates = model.constant_[0]")
    else:
        lines = [
            "\ndef terms(rows):",
            "    return np.column_stack([",
            *[f"        {generate_term_code(analysis, term)}," for term in terms],
            "    ]).astype(float)\n\n",
            names,
            "X = terms(data)",
            y,
            "# Scaling changes no prediction. It keeps every digit when the columns differ in size.",
            "linear = LinearRegression()",
            "linear.tol = 1e-15  # the default can drop a nearly collinear term, with no warning",
            "model = make_pipeline(StandardScaler(), linear).fit(X, y)",
            "slopes = linear.coef_ / model[0].scale_",
            "estimates = np.array([linear.intercept_ - slopes @ model[0].mean_, *slopes])",
        ]
    return "\n".join([*lines, "fitted = model.predict(X)", "residuals = y - fitted"])


def generate_prediction_code(state: State, analysis: ModelAnalysis) -> str:
    inverse_function = "np.exp" if analysis["y"]["log"] else "float"
    query_code = generate_table_code(
        "asked", analysis, [[value] for value in get_query_values(state, analysis)]
    )
    lines = (
        [query_code, "new = terms(asked)"] if len(analysis["predictors"]) > 0 else ["new = X[:1]"]
    )
    lines.extend(
        ["guess = model.predict(new)[0]", f'print("Prediction:", {inverse_function}(guess))']
    )
    if analysis["diagnostics"] is not None:
        lines.append("margin = reach * noise * np.sqrt(1 + np.sum(([1, *new[0]] @ spread) ** 2))")
        lines.append(f'print("Prediction low:", {inverse_function}(guess - margin))')
        lines.append(f'print("Prediction high:", {inverse_function}(guess + margin))')
    return "\n".join(lines)


def generate_code(state: State) -> str:
    analysis, facts = get_analysis(state), compute_facts(state)
    columns = [variable["values"] for variable in [*analysis["predictors"], analysis["y"]]]
    count = f'n = len(data[{format_string_literal(analysis["y"]["name"])}])\nprint("n:", n)'
    data = generate_table_code("data", analysis, columns) + "\n" + count
    if any([column["kind"] == "date" for column in create_adapter(state)["columns"]()]):
        data = "# Dates are days since 1970-01-01\n" + data
    if not facts["has_fit"]:
        name = analysis["y"]["name"]
        figure = generate_figure_code(
            [f'plt.plot(data[{format_string_literal(name)}], "o", label="data")'], "row", name
        )
        return assemble_script(
            [IMPORT_PYPLOT, IMPORT_NUMPY],
            [
                data,
                "# " + format_string_literal(describe_fit_error(create_adapter(state), analysis)),
                figure,
            ],
        )
    has_noise, has_test_score = analysis["diagnostics"] is not None, facts["test_r2"] is not None
    test = [
        "X_train, X_test, y_train, y_test = "
        + f"train_test_split(X, y, test_size={format_exact(TEST_FRACTION)}, random_state=0)",
        'print("Test R2:", deepcopy(model).fit(X_train, y_train).score(X_test, y_test))',
    ]
    plot_statements = [
        'plt.scatter(fitted, residuals, label="rows")',
        'plt.axhline(0, color="green")',
    ]
    return assemble_script(
        [
            "from copy import deepcopy" if has_test_score else "",
            IMPORT_PYPLOT,
            IMPORT_NUMPY,
            IMPORT_SCIPY if has_noise else "",
            IMPORT_LINEAR_REGRESSION if facts["terms"] > 0 else IMPORT_DUMMY,
            IMPORT_TRAIN_TEST_SPLIT if has_test_score else "",
            IMPORT_PIPELINE if facts["terms"] > 0 else "",
            "from sklearn.preprocessing import StandardScaler" if facts["terms"] > 0 else "",
        ],
        [
            data,
            generate_fit_code(analysis),
            INFERENCE_CODE if has_noise else 'print("Estimates:", estimates)',
            'print("R2:", model.score(X, y))' if facts["r2"] is not None else "",
            F_TEST_CODE if facts["f"] is not None else "",
            "\n".join(test) if has_test_score else "",
            generate_prediction_code(state, analysis) if facts["prediction"] is not None else "",
            generate_figure_code(plot_statements, "fitted value", "residual"),
        ],
    )
