"""Programs about the train/test split, and about fitting on test data."""

from regression_lab.app.practice.code.steps import (
    SPLIT_NAMES,
    add_faults,
    build_model_step,
    build_print_step,
    build_score_step,
    build_setup,
    build_split_step,
    build_step,
    build_training_step,
    format_test_size,
)
from regression_lab.app.practice.code.types import Dataset, Program, Step
from regression_lab.app.practice.sampling import draw_boolean
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def build_test_score_program(dataset: Dataset, split: Step, fit: Step, score: Step) -> Program:
    return {
        "goal": translate(
            "The code should keep {percent}% of the rows for testing, and print the test R².",
            {"percent": str(dataset["test_percent"])},
        ),
        "result": "test-r2",
        "setup": build_setup(dataset, 2),
        "steps": [
            split,
            build_model_step(),
            fit,
            score,
            build_print_step("r2"),
        ],
    }


def draw_split_program(rng: RandomState, dataset: Dataset) -> Program:
    percent = dataset["test_percent"]
    size, values = format_test_size(percent), {"percent": str(percent), "rest": str(100 - percent)}
    if draw_boolean(rng):
        fragment = SPLIT_NAMES
        faults = [
            (
                "X_train, y_train, X_test, y_test",
                translate("Both parts of X come first, then both parts of y."),
            ),
            (
                "X_test, X_train, y_test, y_train",
                translate("In each pair, the training part comes first."),
            ),
            (
                "X_train, X_test, y_test, y_train",
                translate("In each pair, the training part comes first."),
            ),
        ]
    else:
        fragment = f"test_size={size}"
        swap_feedback = translate(
            "That trains on {percent}% of the rows and tests on {rest}%.", values
        )
        faults = [
            (f"train_size={size}", swap_feedback),
            (f"test_size={format_test_size(100 - percent)}", swap_feedback),
            (
                f"test_size={percent}",
                translate("A whole number means {percent} rows, not {percent}%.", values),
            ),
        ]
    split = add_faults(build_split_step(dataset), fragment, faults)
    score = add_faults(
        build_score_step(),
        "X_test, y_test",
        [
            ("X_train, y_train", translate("That gives the training R², not the test R².")),
            ("X, y", translate("X includes the training rows, which the model has already seen.")),
            ("X_test, y_train", translate("X and y must come from the same rows.")),
        ],
    )
    return build_test_score_program(dataset, split, build_training_step("model", "X_train"), score)


def draw_leakage_program(rng: RandomState, dataset: Dataset) -> Program:
    test_feedback = translate("That fits on the test rows, so they are no longer a fair test.")
    all_feedback = translate("X includes the test rows, so they are no longer a fair test.")
    split = build_split_step(dataset)
    if draw_boolean(rng):
        faults = [
            ("X_test, y_test", test_feedback),
            ("X, y", all_feedback),
            ("X_train, y_test", translate("X and y must come from the same rows.")),
        ]
        fit = add_faults(build_training_step("model", "X_train"), "X_train, y_train", faults)
        return build_test_score_program(dataset, split, fit, build_score_step())
    scaler = add_faults(
        build_step(
            "scaler = StandardScaler().fit(X_train)",
            translate("It learns the scale of each feature from the training rows only."),
        ),
        "X_train",
        [
            ("X_test", test_feedback),
            ("X", all_feedback),
            ("y_train", translate("The scaler is for the features, not for the target.")),
        ],
    )
    test_scaling = add_faults(
        build_step(
            "Z_test = scaler.transform(X_test)",
            translate("It scales the test rows in the same way as the training rows."),
        ),
        "transform(X_test)",
        [
            ("fit_transform(X_test)", test_feedback),
            ("fit(X_test)", test_feedback),
            ("transform(X_train)", translate("X and y must come from the same rows.")),
        ],
    )
    return {
        "goal": translate(
            "The code should scale the features, fit ridge, and print a fair test R²."
        ),
        "result": "ridge-test-r2",
        "setup": build_setup(dataset, 2),
        "steps": [
            split,
            scaler,
            build_step(
                "Z_train = scaler.transform(X_train)", translate("It scales the training rows.")
            ),
            test_scaling,
            build_training_step("model = Ridge()", "Z_train"),
            build_step("print(model.score(Z_test, y_test))", build_score_step()["purpose"]),
        ],
    }
