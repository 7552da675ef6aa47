"""The lines that several programs share."""

from regression_lab.app.practice.code.types import Dataset, Fault, Step
from regression_lab.app.practice.questions import GAP
from regression_lab.widgets.i18n import translate

SPLIT_NAMES = "X_train, X_test, y_train, y_test"


def build_step(line: str, purpose: str) -> Step:
    return {"template": line, "fragment": "", "faults": [], "purpose": purpose}


def add_faults(step: Step, fragment: str, faults: list[Fault]) -> Step:
    """Return `step` with a gap at the last occurrence of `fragment`."""
    before, _, after = step["template"].rpartition(fragment)
    return {**step, "template": before + GAP + after, "fragment": fragment, "faults": faults}


def format_line(step: Step) -> str:
    return step["template"].replace(GAP, step["fragment"])


def build_setup(dataset: Dataset, feature_count: int) -> list[str]:
    x, y, other = dataset["scenario"]["columns"][:3]
    features = f'[["{x}"]].to_numpy()' if feature_count == 1 else f'[["{x}", "{other}"]]'
    return [f"X = df{features}", f'y = df["{y}"].to_numpy()']


def build_model_step() -> Step:
    return build_step(
        "model = LinearRegression()", translate("It makes a model that is not fitted yet.")
    )


def build_fit_step(target: str) -> Step:
    """`target` is the expression whose `fit` is called."""
    return build_step(
        f"{target}.fit(X, y)", translate("It fits the model: features first, then the target.")
    )


def build_training_step(target: str, features: str) -> Step:
    return build_step(
        f"{target}.fit({features}, y_train)",
        translate("It fits the model on the training rows only."),
    )


def format_test_size(percent: int) -> str:
    return f"{percent / 100:.2f}".rstrip("0")


def build_split_step(dataset: Dataset) -> Step:
    size, seed = format_test_size(dataset["test_percent"]), dataset["random_state"]
    return build_step(
        f"{SPLIT_NAMES} = train_test_split(X, y, test_size={size}, random_state={seed})",
        translate("It sets the test rows aside, before anything is fitted."),
    )


def build_score_step() -> Step:
    return build_step(
        "r2 = model.score(X_test, y_test)",
        translate("It calculates R² on rows that the model has not seen."),
    )


def build_prediction_step() -> Step:
    return build_step(
        "y_pred = model.predict(X)", translate("It gives one prediction for each row.")
    )


def build_print_step(name: str) -> Step:
    return build_step(f"print({name})", translate("It prints the result."))
