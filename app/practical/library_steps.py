"""The steps that use scikit-learn. Their checks use NumPy, so that they show no solution."""

from regression_lab.app.practical.step import Step
from regression_lab.widgets.i18n import translate


def build_library_steps() -> list[Step]:
    return [
        _build_plot_step(),
        _build_fit_step(),
        _build_metrics_step(),
        _build_split_step(),
        _build_loop_step(),
    ]


def _build_plot_step() -> Step:
    return Step(
        translate("Load and plot the data"),
        translate(
            "Each row is one patient with diabetes. The target is the progression of the disease "
            "after one year. Plot the target against `bmi`, the body mass index."
        ),
        translate(
            "`diabetes.target` holds the target. `{code}` is one column. "
            "`ax.scatter` takes the x values first.",
            {"code": 'data["age"]'},
        ),
        """
diabetes = load_diabetes(as_frame=True, scaled=False)
data = diabetes.data
y = «diabetes.target»

figure, ax = plt.subplots()
points = ax.scatter(«data["bmi"]», «y», s=12)
ax.set(xlabel="bmi", ylabel="progression")
plt.show()
data.head()
""",
        ("y", "points"),
        {
            'is_close(y, diabetes.frame["target"])': translate(
                "y must hold the target of every patient."
            ),
            'is_close(points.get_offsets(), diabetes.frame[["bmi", "target"]])': translate(
                "Put bmi on the x axis and the target on the y axis."
            ),
        },
    )


def _build_fit_step() -> Step:
    return Step(
        translate("Fit a line"),
        translate(
            "Fit a line that predicts the target from `bmi`. scikit-learn needs `X` as a table: "
            "one row for each patient, and one column for each feature. "
            "Then make a prediction for a `bmi` of 30."
        ),
        translate(
            "`reshape(-1, 1)` makes one column. `fit` takes the features, then the target. "
            "`predict` also needs a table, such as `{code}`.",
            {"code": "[[25]]"},
        ),
        """
x = data["bmi"].to_numpy()
X = x.«reshape(-1, 1)»
model = LinearRegression()
model.«fit(X, y)»
prediction = model.predict(«[[30]]»)[0]
print("Slope:", model.coef_[0])
print("Intercept:", model.intercept_)
print("Prediction:", prediction)
""",
        ("X", "model", "prediction"),
        {
            'is_close(X, data[["bmi"]])': translate("X must be one column that holds bmi."),
            "is_close(model.coef_, [slope])": translate(
                "The slope is wrong. Fit the model to X and y, with every patient."
            ),
            "is_close(prediction, intercept + slope * 30)": translate(
                "The line is right. Make the prediction for a bmi of 30."
            ),
        },
        'slope, intercept = np.polyfit(data["bmi"], y, 1)',
    )


def _build_metrics_step() -> Step:
    return Step(
        translate("MSE and R² by hand"),
        translate(
            "Compute the residuals, the MSE and R² with NumPy alone. "
            "R² compares the MSE with that of the baseline, which always predicts the mean."
        ),
        translate(
            "A residual is actual minus predicted. The MSE is the mean of the squared residuals. "
            "R² = 1 − MSE ÷ baseline MSE."
        ),
        """
predicted = model.predict(X)
residuals = «y - predicted»
mse = «np.mean(residuals**2)»
baseline_mse = np.mean((y - y.mean()) ** 2)
r2 = «1 - mse / baseline_mse»
print("MSE:", mse)
print("R2:", r2)
""",
        ("residuals", "mse", "r2"),
        {
            "not is_close(y + residuals, predicted)": translate(
                "That is predicted minus actual. A residual is actual minus predicted."
            ),
            "is_close(predicted + residuals, y)": translate(
                "Each patient has one residual: actual minus predicted."
            ),
            "is_close(mse, mean_squared_error(y, predicted))": translate(
                "The MSE is not scikit-learn’s. Square each residual, then take the mean."
            ),
            "is_close(r2, r2_score(y, predicted))": translate(
                "R² is not scikit-learn’s. Divide the MSE by the baseline’s, and subtract from 1."
            ),
        },
    )


def _build_split_step() -> Step:
    return Step(
        translate("Train and test"),
        translate(
            "Use three features. Keep 20% of the patients as a test set, and train on the other "
            "80%. Then compute R² on the test set."
        ),
        translate(
            "`test_size` is a fraction. Fit on the training set only. "
            "`r2_score` takes the actual values first."
        ),
        """
features = data[["bmi", "bp", "s5"]]
X_train, X_test, y_train, y_test = train_test_split(
    features, y, test_size=«0.2», random_state=42
)
three_model = LinearRegression().fit(«X_train, y_train»)
test_r2 = r2_score(«y_test, three_model.predict(X_test)»)
print("Train R2:", three_model.score(X_train, y_train))
print("Test R2:", test_r2)
""",
        ("X_test", "three_model", "test_r2"),
        {
            "len(X_test) == np.ceil(len(y) / 5)": translate(
                "The test set must have 20% of the patients."
            ),
            "is_close(three_model.coef_, expected[1:])": translate(
                "Fit on the training set only. The model must not see the test set."
            ),
            "is_close(test_r2, 1 - np.mean(errors**2) / np.var(y_test))": translate(
                "Compute R² on the test set, with the actual values first."
            ),
        },
        """
expected = np.linalg.lstsq(add_ones(X_train), y_train, rcond=None)[0]
errors = y_test - add_ones(X_test) @ expected
""",
    )


def _build_loop_step() -> Step:
    return Step(
        translate("Loop over the features"),
        translate(
            "Which one feature predicts best? Fit a line to each feature on the training set, "
            "and store its MSE on the test set."
        ),
        translate(
            "`{code}` is a table with one column. "
            "`min(scores, key=scores.get)` gives the name with the lowest value.",
            {"code": "train[[name]]"},
        ),
        """
train, test = data.loc[X_train.index], data.loc[X_test.index]
scores = {}
for name in data.columns:
    line = LinearRegression().fit(«train[[name]]», y_train)
    scores[name] = mean_squared_error(«y_test, line.predict(test[[name]])»)
best_feature = «min(scores, key=scores.get)»
print("Best:", best_feature)
pd.Series(scores).sort_values()
""",
        ("scores", "best_feature"),
        {
            "is_close([scores.get(name, np.nan) for name in data], expected)": translate(
                "For each feature, fit on the training set and compute the MSE on the test set."
            ),
            "best_feature == data.columns[np.argmin(expected)]": translate(
                "Give the name of the feature with the lowest MSE."
            ),
        },
        """
expected = [
    np.mean((y_test - np.polyval(np.polyfit(train[name], y_train, 1), test[name])) ** 2)
    for name in data
]
""",
    )
