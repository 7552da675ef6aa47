"""Fragments of the scikit-learn code that "Show the Python" generates."""

from regression_lab.app.labs.common.types import AxisNames
from regression_lab.app.stats.types import Vector
from regression_lab.data.types import Split
from regression_lab.widgets.number_format import format_exact

IMPORT_LINEAR_REGRESSION = "from sklearn.linear_model import LinearRegression"
IMPORT_DUMMY = "from sklearn.dummy import DummyRegressor"
IMPORT_PIPELINE = "from sklearn.pipeline import make_pipeline"
IMPORT_TRAIN_TEST_SPLIT = "from sklearn.model_selection import train_test_split"
IMPORT_DIABETES = "from sklearn.datasets import load_diabetes"
IMPORT_NUMPY = "import numpy as np"
IMPORT_PYPLOT = "import matplotlib.pyplot as plt"
IMPORT_SCIPY = "from scipy import stats"


def generate_metrics_import(names: str) -> str:
    return "from sklearn.metrics import " + names


def format_string_literal(text: str) -> str:
    """Return `text` as an escaped Python string literal, so a column name cannot inject code."""
    parts = ['"']
    for character in text:
        if character == '"' or character == "\\":
            parts.append("\\" + character)
        else:
            parts.append(" " if ord(character) < 32 else character)
    return "".join(parts) + '"'


def format_list_literal(values: Vector) -> str:
    return "[" + ", ".join([format_exact(value) for value in values]) + "]"


def generate_points_code(names: AxisNames, xs: Vector, ys: Vector) -> str:
    x_name, y_name = format_string_literal(names["x_name"]), format_string_literal(names["y_name"])
    return "\n".join(
        [
            f"# x is {x_name} and y is {y_name}",
            f"x = np.array({format_list_literal(xs)}, dtype=float)",
            f"y = np.array({format_list_literal(ys)}, dtype=float)",
            "X = x.reshape(-1, 1)  # scikit-learn wants one row per point",
        ]
    )


def generate_line_prints(model: str) -> str:
    return f'print("Slope:", {model}.coef_[0])\nprint("Intercept:", {model}.intercept_)'


def generate_patients_code(names: list[str], split: Split, *, scaled: bool) -> str:
    """Return code that defines X_train and y_train, and X_test and y_test if `split` has any."""
    lines = [
        "diabetes = load_diabetes(" + ("" if scaled else "scaled=False") + ")",
        "features = [" + ", ".join([format_string_literal(name) for name in names]) + "]",
        "X = diabetes.data[:, [diabetes.feature_names.index(name) for name in features]]",
        "y = diabetes.target",
    ]
    test_count = len(split["test"])
    if split["test_size"] is not None:
        lines.append("X_train, X_test, y_train, y_test = train_test_split(")
        lines.append(
            f"    X, y, test_size={float(split['test_size'])}, random_state={split['seed']}\n)"
        )
    elif test_count > 0:
        lines.append(f"X_train, X_test = X[:-{test_count}], X[-{test_count}:]")
        lines.append(f"y_train, y_test = y[:-{test_count}], y[-{test_count}:]")
    else:
        lines.append("X_train, y_train = X, y  # no test set")
    return "\n".join(lines)


def assemble_script(imports: list[str], paragraphs: list[str]) -> str:
    """Join `imports` and `paragraphs` into a script, omitting empty strings."""
    import_block = "\n".join([line for line in imports if line != ""])
    return import_block + "\n\n" + "\n\n".join([part for part in paragraphs if part != ""]) + "\n"


def generate_figure_code(plot_calls: list[str], x_title: str, y_title: str) -> str:
    """Append axis titles and a legend to `plot_calls`. The script needs `IMPORT_PYPLOT`."""
    titles = [
        f"plt.xlabel({format_title_literal(x_title)})",
        f"plt.ylabel({format_title_literal(y_title)})",
    ]
    return "\n".join([*plot_calls, *titles, "plt.legend()", "plt.show()"])


def format_title_literal(text: str) -> str:
    """Return a string literal with `$` escaped, because Matplotlib parses `$…$` as mathtext."""
    return format_string_literal(text.replace("$", "\\$"))
