"""The steps that implement regression with NumPy. Their checks compare with scikit-learn."""

from regression_lab.app.practical.step import Step
from regression_lab.widgets.i18n import translate


def build_scratch_steps() -> list[Step]:
    return [_build_estimator_step(), _build_normal_equation_step(), _build_descent_step()]


def _build_estimator_step() -> Step:
    return Step(
        translate("Write your own estimator"),
        translate(
            "Write a class with `fit` and `predict`, for one feature. "
            "The least-squares slope is Σ(x − x̄)(y − ȳ) ÷ Σ(x − x̄)². "
            "The line goes through the point (x̄, ȳ)."
        ),
        translate("`np.sum(dx * dy)` is the top of the fraction. The intercept is ȳ − slope × x̄."),
        """
class SimpleRegression:
    def fit(self, x, y):
        dx, dy = x - x.mean(), y - y.mean()
        self.slope_ = «np.sum(dx * dy) / np.sum(dx**2)»
        self.intercept_ = «y.mean() - self.slope_ * x.mean()»
        return self

    def predict(self, x):
        return «self.intercept_ + self.slope_ * x»


own_model = SimpleRegression().fit(data["bmi"], y)
own_prediction = own_model.predict(30)
print(own_model.slope_, own_model.intercept_, own_prediction)
""",
        ("own_prediction",),
        {
            "is_close(actual.slope_, expected.coef_[0])": translate(
                "The slope is not scikit-learn’s. Divide by the sum of the squares of dx."
            ),
            "is_close(actual.intercept_, expected.intercept_)": translate(
                "The intercept is not scikit-learn’s. The line goes through the two means."
            ),
            'is_close(actual.predict(data["bp"]), expected.predict(data[["bp"]]))': translate(
                "A prediction is the intercept plus the slope times x."
            ),
        },
        """
actual = SimpleRegression().fit(data["bp"], y)
expected = LinearRegression().fit(data[["bp"]], y)
""",
    )


def _build_normal_equation_step() -> Step:
    return Step(
        translate("The normal equation"),
        translate(
            "The matrix `A` has a column of ones, for the intercept, and then the three features. "
            "The best weights w solve the normal equation AᵀA w = Aᵀy. Solve it for the training set."
        ),
        translate(
            "`A.T` is Aᵀ, and `@` multiplies matrices. `np.linalg.solve(M, v)` solves M w = v."
        ),
        """
A = np.column_stack([«np.ones(len(X_train))», X_train])
weights = np.linalg.solve(«A.T @ A», «A.T @ y_train»)
print("Intercept:", weights[0])
print("Weights:", weights[1:])
""",
        ("A", "weights"),
        {
            "is_close(A, add_ones(X_train))": translate("The first column of A must be all ones."),
            "is_close(weights, [expected.intercept_, *expected.coef_])": translate(
                "The weights are not scikit-learn’s. Solve AᵀA w = Aᵀy, where y is `y_train`."
            ),
        },
        "expected = LinearRegression().fit(X_train, y_train)",
    )


def _build_descent_step() -> Step:
    return Step(
        translate("Gradient descent"),
        translate(
            "The features are standardised first, so that one learning rate suits them all. "
            "With n rows, the gradient of the MSE is (2 ÷ n) Aᵀ(Aw − y). "
            "Each step moves the weights against the gradient."
        ),
        translate(
            "`A @ w` gives the predictions, and `len(y)` is n. "
            "Subtract the learning rate times the gradient from `w`."
        ),
        """
def compute_gradient(A, y, w):
    return «2 / len(y) * A.T @ (A @ w - y)»


standardised = (X_train - X_train.mean()) / X_train.std()
design, target = add_ones(standardised), y_train.to_numpy()
w = np.zeros(4)
learning_rate = 0.1
losses = []
for step in range(300):
    gradient = compute_gradient(design, target, w)
    w = «w - learning_rate * gradient»
    losses.append(np.mean((target - design @ w) ** 2))

figure, loss_ax = plt.subplots()
loss_ax.plot(losses)
loss_ax.set(xlabel="step", ylabel="MSE")
plt.show()
print("Intercept and weights:", w)
""",
        ("gradient", "loss_ax"),
        {
            "is_close(compute_gradient(design, target, start), slopes)": translate(
                "The gradient is not the slope of the MSE. Check its sign, and the factor 2 ÷ n."
            ),
            "is_close(w, [expected.intercept_, *expected.coef_])": translate(
                "The weights are not scikit-learn’s. Subtract the learning rate times the gradient."
            ),
        },
        """
expected = LinearRegression().fit(standardised, y_train)
start = np.ones(4)
slopes = [  # central differences
    mean_squared_error(target, design @ (start + shift))
    - mean_squared_error(target, design @ (start - shift))
    for shift in np.eye(4) / 2
]
""",
    )
