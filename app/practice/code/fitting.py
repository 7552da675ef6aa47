"""Programs about reshaping, fitting and predicting."""

from regression_lab.app.practice.code.steps import (
    add_faults,
    build_fit_step,
    build_model_step,
    build_print_step,
    build_setup,
    build_step,
)
from regression_lab.app.practice.code.types import Dataset, Program
from regression_lab.app.practice.sampling import draw_boolean, draw_item
from regression_lab.app.stats.types import RandomState
from regression_lab.widgets.i18n import translate


def draw_reshape_program(rng: RandomState, dataset: Dataset) -> Program:
    x, y = dataset["scenario"]["columns"][:2]
    values = {"n": str(dataset["row_count"])}
    size = draw_item(rng, ["-1", values["n"]])
    flat_feedback = translate(
        "That keeps the shape ({n},). The model needs a 2D array: ({n}, 1).", values
    )
    reshape = add_faults(
        build_step(
            f"X = x.reshape({size}, 1)",
            translate("It makes {n} rows and one column, as the model needs.", values),
        ),
        f"reshape({size}, 1)",
        [
            (
                f"reshape(1, {size})",
                translate("That makes one row of {n} features. The model needs {n} rows.", values),
            ),
            (f"reshape({size})", flat_feedback),
            (draw_item(rng, ["T", "ravel()"]), flat_feedback),
        ],
    )
    output = add_faults(
        build_step("print(model.coef_[0])", translate("The slope is the first weight in coef_.")),
        "coef_[0]",
        [
            ("intercept_", translate("intercept_ holds the intercept.")),
            ("coef_[1]", translate("There is only one weight, and its index is 0.")),
            ("score(X, y)", translate("score gives R², not the slope.")),
        ],
    )
    return {
        "goal": translate("The code should fit a line and print its slope."),
        "result": "slope",
        "setup": [f'x = df["{x}"].to_numpy()', f'y = df["{y}"].to_numpy()'],
        "steps": [
            reshape,
            build_model_step(),
            build_fit_step("model"),
            output,
        ],
    }


def draw_fit_program(rng: RandomState, dataset: Dataset) -> Program:
    weights = ("coef_", translate("coef_ holds the weights, one for each feature."))
    intercept = ("intercept_", translate("intercept_ holds the intercept."))
    asks_weights = draw_boolean(rng)
    (name, purpose), other = (weights, intercept) if asks_weights else (intercept, weights)
    model = add_faults(
        build_model_step(),
        "LinearRegression()",
        [
            ("LinearRegression", translate("Without (), that is the class and not a model.")),
            ("LinearRegression(X, y)", translate("The data goes to fit, not to LinearRegression.")),
            (
                "LogisticRegression()",
                translate("LogisticRegression predicts a category, not a number."),
            ),
        ],
    )
    fit = add_faults(
        build_fit_step("model"),
        "fit(X, y)",
        [
            ("fit(y, X)", translate("The order is wrong: X comes first, then y.")),
            ("fit(X)", translate("The model also needs y, the values to learn.")),
            ("predict(X)", translate("The model must be fitted before it is used.")),
        ],
    )
    result = add_faults(
        build_step(f"result = model.{name}", purpose),
        name,
        [
            other,
            (name[:-1], translate("The name of a fitted value ends with an underscore (_).")),
            (f"{name}()", translate("That is a value, not a function. Leave out the ().")),
        ],
    )
    return {
        "goal": translate("The code should fit a linear regression and print its weights.")
        if asks_weights
        else translate("The code should fit a linear regression and print its intercept."),
        "result": "weights" if asks_weights else "intercept",
        "setup": build_setup(dataset, 2),
        "steps": [model, fit, result, build_print_step("result")],
    }


def draw_predict_program(rng: RandomState, dataset: Dataset) -> Program:
    x, y = dataset["scenario"]["columns"][:2]
    value = str(dataset["new_x"])
    rows = f"[[{value}]]"
    values = {"x": x, "y": y, "value": value}
    predict = build_step(
        f"y_pred = model.predict({rows})",
        translate("It predicts for one row that has one feature."),
    )
    if draw_boolean(rng):
        flat_feedback = translate(
            "predict needs a list of rows, even for one row: {code}.", {"code": rows}
        )
        row_feedback = translate(
            "That takes the row with index {value} from X. It is not the value {value}.", values
        )
        faults = [
            (f"[{value}]", flat_feedback),
            (value, flat_feedback),
            (f"X[{value}]", row_feedback),
        ]
        predict = add_faults(predict, rows, faults)
    else:
        faults = [
            ("fit", translate("fit learns from known values. It does not predict.")),
            ("score", translate("score gives R², and needs the actual values too.")),
            ("transform", translate("A scaler has transform. A regression model does not.")),
        ]
        predict = add_faults(predict, "predict", faults)
    return {
        "goal": translate(
            "The code should print the prediction of “{y}” when “{x}” is {value}.", values
        ),
        "result": "prediction",
        "setup": build_setup(dataset, 1),
        "steps": [
            build_model_step(),
            build_fit_step("model"),
            predict,
            build_print_step("y_pred[0]"),
        ],
    }
