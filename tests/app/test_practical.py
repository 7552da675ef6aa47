"""The practical notebook: its solutions pass, and its checks reject blanks and likely mistakes."""

import ast
import json

import matplotlib.pyplot as plt
import nbformat
import pytest

from regression_lab.app.cli import main
from regression_lab.app.practical.notebook import BLANK, build_notebook

pytestmark = pytest.mark.filterwarnings("ignore:.*non-interactive", "ignore::RuntimeWarning")

# The step's number, the solution's code, its replacement, and part of the expected message.
MISTAKES = [
    (1, "y = diabetes.target", 'y = data["bp"]', "y must hold the target"),
    (1, 'data["bmi"], y, s', 'y, data["bmi"], s', "bmi on the x axis"),
    (2, "x.reshape(-1, 1)", "x.reshape(-1, 1).round()", "one column that holds bmi"),
    (2, "fit(X, y)", "fit(y.to_numpy().reshape(-1, 1), x)", "slope is wrong"),
    (2, "[[30]]", "[[25]]", "bmi of 30"),
    (3, "= y - predicted", "= predicted - y", "That is predicted minus actual"),
    (3, "= y - predicted", "= abs(y - predicted)", "one residual"),
    (3, "np.mean(residuals**2)", "np.sum(residuals**2)", "take the mean"),
    (3, "np.mean(residuals**2)", "np.mean(residuals) ** 2", "Square each residual"),
    (3, "1 - mse / baseline_mse", "mse / baseline_mse", "subtract from 1"),
    (4, "test_size=0.2", "test_size=0.8", "20% of the patients"),
    (4, "test_size=0.2", "test_size=20", "20% of the patients"),
    (4, "fit(X_train, y_train)", "fit(X_test, y_test)", "training set only"),
    (4, "fit(X_train, y_train)", "fit(features, y)", "training set only"),
    (
        4,
        "r2_score(y_test, three_model.predict(X_test))",
        "r2_score(three_model.predict(X_test), y_test)",
        "actual values first",
    ),
    (
        5,
        "y_test, line.predict(test[[name]])",
        "y_train, line.predict(train[[name]])",
        "MSE on the test set",
    ),
    (5, "min(scores, key=scores.get)", "max(scores, key=scores.get)", "lowest MSE"),
    (5, "min(scores, key=scores.get)", "min(scores)", "lowest MSE"),
    (6, "np.sum(dx**2)", "np.sum(dy**2)", "squares of dx"),
    (6, "y.mean() - self", "y.mean() + self", "two means"),
    (6, "return self.intercept_ + self", "return self", "intercept plus the slope"),
    (7, "np.ones(len(X_train))", "np.arange(len(X_train))", "all ones"),
    (7, "A.T @ y_train", "A.T @ y[: len(A)]", "where y is"),
    (8, "2 / len(y)", "1 / len(y)", "factor 2"),
    (8, "(A @ w - y)", "(y - A @ w)", "its sign"),
    (8, "w - learning_rate", "w + learning_rate", "Subtract the learning rate"),
]


def get_sources(notebook, tag):
    return [cell["source"] for cell in notebook["cells"] if tag in cell["metadata"].get("tags", [])]


SOLVED = build_notebook(solutions=True)
SOLUTIONS, CHECKS = get_sources(SOLVED, "exercise"), get_sources(SOLVED, "check")


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


@pytest.fixture(scope="module")
def create_namespace():
    """Return a function that gives the variables of a student who has reached a step."""
    (setup,) = get_sources(SOLVED, "setup")
    namespace, snapshots = {}, []
    exec(setup, namespace)
    for solution, check in zip(SOLUTIONS, CHECKS):
        snapshots.append(dict(namespace))
        exec(solution, namespace)
        exec(check, namespace)

    def create_for_step(number):
        copy = dict(snapshots[number - 1])
        exec(setup, copy)  # binds the setup's functions to the copy
        return copy

    return create_for_step


def test_the_solutions_pass_in_order_and_every_check_passes_again_at_the_end(capsys):
    namespace = {}
    for cell in SOLVED["cells"]:
        if cell["cell_type"] == "code":
            exec(cell["source"], namespace)
    for check in reversed(CHECKS):
        exec(check, namespace)
    output = capsys.readouterr().out
    assert [output.count(f"Step {number} is right") for number in range(1, 10)] == [2] * 8 + [0]


@pytest.mark.parametrize("number", range(1, 9))
def test_a_check_fails_on_its_blank(create_namespace, number):
    namespace = create_namespace(number)
    with pytest.raises((NameError, AttributeError), match=BLANK):
        exec(get_sources(build_notebook(), "exercise")[number - 1], namespace)
    with pytest.raises(AssertionError, match="Fill in every blank"):
        exec(CHECKS[number - 1], namespace)


@pytest.mark.parametrize(("number", "correct", "mistake", "message"), MISTAKES)
def test_a_check_names_a_likely_mistake(create_namespace, number, correct, mistake, message):
    namespace = create_namespace(number)
    assert SOLUTIONS[number - 1].count(correct) == 1
    exec(SOLUTIONS[number - 1].replace(correct, mistake), namespace)
    with pytest.raises(AssertionError, match=message):
        exec(CHECKS[number - 1], namespace)


def test_every_assertion_is_reached_by_a_mistake():
    for number, check in enumerate(CHECKS, start=1):
        fragments = [message for step, _, _, message in MISTAKES if step == number]
        for node in ast.walk(ast.parse(check)):
            if isinstance(node, ast.Assert):
                assert any(fragment in node.msg.value for fragment in fragments), node.msg.value


@pytest.mark.parametrize("options", [[], ["--solutions"], ["--language", "bn"]])
def test_the_command_writes_a_valid_notebook_for_python_3_10(tmp_path, options):
    path = tmp_path / "practical.ipynb"
    assert main(["notebook", str(path), *options]) == 0
    notebook = json.loads(path.read_text(encoding="utf-8"))
    nbformat.validate(notebook)
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code":
            ast.parse(cell["source"], feature_version=(3, 10))
    has_blanks = [BLANK in source for source in get_sources(notebook, "exercise")]
    assert has_blanks == ["--solutions" not in options] * 8


def test_the_command_replaces_a_changed_notebook_only_with_force(tmp_path, capsys):
    path = tmp_path / "practical.ipynb"
    assert main(["notebook", str(path)]) == main(["notebook", str(path)]) == 0
    path.write_text("a student's work")
    assert main(["notebook", str(path)]) == 1
    assert "--force" in capsys.readouterr().err and path.read_text() == "a student's work"
    assert main(["notebook", str(path), "--force"]) == 0
    assert main(["notebook", str(tmp_path / "practical.txt")]) == 1
    assert list(tmp_path.iterdir()) == [path]
