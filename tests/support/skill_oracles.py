"""Solves each skill's questions with NumPy, scikit-learn and statsmodels.

An oracle reads only what a student sees: the English text, the tables and the figure. It returns
the number, the line, or the truth value of each option.
"""

import re

import numpy as np
import statsmodels.api as sm
from scipy import stats
from sklearn import metrics
from sklearn.linear_model import Lasso, Ridge, ridge_regression
from sklearn.model_selection import KFold
from statsmodels.stats.diagnostic import het_breuschpagan

NUMBER = r"[−-]?\d+(?:,\d{3})*(?:\.\d+)?"
ORACLES = {}


def register_oracle(function):
    ORACLES[function.__name__.removeprefix("solve_").replace("_", "-")] = function
    return function


def parse_number(text):
    return float(text.replace("−", "-").replace(",", "").replace(" ", ""))


class PrintedQuestion:
    def __init__(self, question):
        self.prompt, self.options = question["prompt"], question["options"]
        self.text = f"{question['context']}\n{self.prompt}".replace("\u00a0", " ")
        self.tables = question["tables"]
        self.marks = question["figure"] and question["figure"]["marks"]

    def find_numbers(self, template):
        """Return the numbers at each "#" of `template`."""
        match = re.search(re.escape(template).replace(r"\#", f"({NUMBER})"), self.text)
        return [parse_number(group) for group in match.groups()]

    def find_number(self, template):
        return self.find_numbers(template)[0]

    def read_line(self):
        """Return (slope, intercept), whichever of them the equation starts with."""
        first, x, second = re.search(rf"ŷ = ({NUMBER})(x?) ([+−] {NUMBER})", self.text).groups()
        coefficients = [parse_number(first), parse_number(second)]
        return coefficients if x else coefficients[::-1]

    def read_row(self, heading):
        rows = [row for table in self.tables for row in table["rows"]]
        (row,) = [row for row in rows if row[0].split(" =")[0] == heading]
        return np.array([parse_number(cell) for cell in row[1:]])

    def read_matrix(self, index=0):
        rows = self.tables[index]["rows"]
        return np.array([[parse_number(cell) for cell in row[1:]] for row in rows])

    def read_points(self, layer="points"):
        return np.array(self.marks[layer]["x"]), np.array(self.marks[layer]["y"])

    def read_actual_and_predicted(self, prefix=""):
        xs, ys = self.read_row(prefix + "x"), self.read_row(prefix + "y")
        return ys, np.polyval(self.read_line(), xs)

    def match_options(self, text):
        return [text in option for option in self.options]

    def match_pair_options(self, names, flags):
        selected = [name for name, flag in zip(names, flags) if flag]
        expected = ["Neither", f"Only {''.join(selected)}", "Both"][len(selected)]
        return [option == expected for option in self.options]


def assert_least_squares_line(printed, xs, ys):
    np.testing.assert_allclose(printed.read_line(), np.polyfit(xs, ys, 1), atol=1e-8)


@register_oracle
def solve_prediction(printed):
    line = printed.read_line()
    if "For which x" in printed.prompt:
        return np.roots([line[0], line[1] - printed.find_number("predict ŷ = #")])[0]
    if "change" in printed.prompt:
        return np.diff(np.polyval(line, printed.find_numbers("from # to #")))[0]
    return np.polyval(line, printed.find_number("for x = #"))


@register_oracle
def solve_slope_meaning(printed):
    change = np.diff(np.polyval(printed.read_line(), [0, 1]))[0]
    size = re.escape(f"{abs(change):g}")
    pattern = rf"{'rises' if change > 0 else 'falls'} by {size} (?!percent)\S+ on average\.$"
    return [bool(re.search(pattern, option)) for option in printed.options]


@register_oracle
def solve_intercept_meaning(printed):
    assert printed.find_number("the number #") == np.polyval(printed.read_line(), 0)
    low, high = printed.find_numbers("from # to #")
    verdict = "The data supports this." if low <= 0 <= high else "This is extrapolation."
    # Every introduction names x before y, so the predicted variable must come last in it.
    introduction = printed.text.split("\n")[0]
    truths = []
    for option in printed.options:
        match = re.fullmatch(rf"It is the predicted (.+) when the (.+) is 0\. {verdict}", option)
        positions = match and [
            introduction.find(name.replace("amount sold", "sold")) for name in match.groups()
        ]
        truths.append(bool(match) and positions[0] > positions[1] and positions[0] > 0)
    return truths


@register_oracle
def solve_residual(printed):
    x, y = map(parse_number, re.findall(NUMBER, printed.prompt))
    return y - np.polyval(printed.read_line(), x)


@register_oracle
def solve_fit_by_eye(printed):
    return np.polyfit(*printed.read_points(), 1)


@register_oracle
def solve_mae(printed):
    return metrics.mean_absolute_error(*printed.read_actual_and_predicted())


@register_oracle
def solve_mse(printed):
    return metrics.mean_squared_error(*printed.read_actual_and_predicted())


@register_oracle
def solve_rmse(printed):
    return metrics.root_mean_squared_error(printed.read_row("y"), printed.read_row("ŷ"))


@register_oracle
def solve_r2(printed):
    return metrics.r2_score(*printed.read_actual_and_predicted())


@register_oracle
def solve_r2_meaning(printed):
    r2 = printed.find_number("R² = #")
    # Predictions that scikit-learn scores at this R².
    actual = np.array([-1.0, 1.0])
    predicted = actual * (1 - np.sqrt(1 - r2))
    assert np.isclose(metrics.r2_score(actual, predicted), r2)
    change = round(100 * (np.mean((actual - predicted) ** 2) / actual.var() - 1))
    claims = [f"MSE is {abs(change)}% {'higher' if change > 0 else 'lower'}"]
    if r2 > 0:
        claims += [f"explains {100 * r2:.0f}% of", f"x and y is {round(np.sqrt(r2), 2):g}."]
    return [any(claim in option for claim in claims) for option in printed.options]


def build_points_with_sums(printed):
    """Return three points with the printed Sxx, Syy and Sxy, and with means of 0."""
    sxx, syy, sxy = (printed.read_row(name)[0] for name in ("Sxx", "Syy", "Sxy"))
    first, second = np.array([-1, 0, 1]) / np.sqrt(2), np.array([1, -2, 1]) / np.sqrt(6)
    remainder = syy - sxy**2 / sxx
    assert remainder >= -1e-9
    return np.sqrt(sxx) * first, sxy / np.sqrt(sxx) * first + np.sqrt(abs(remainder)) * second


@register_oracle
def solve_correlation(printed):
    if printed.options:
        r = np.corrcoef(*printed.read_points())[0, 1]
        distances = sorted(abs(parse_number(option) - r) for option in printed.options)
        assert distances[1] > 0.3, "two options are too close to tell apart by eye"
        return [abs(parse_number(option) - r) < 0.0051 for option in printed.options]
    if printed.tables:
        return np.corrcoef(*build_points_with_sums(printed))[0, 1]
    return np.sign(printed.read_line()[0]) * np.sqrt(printed.find_number("R² is #"))


@register_oracle
def solve_outliers(printed):
    xs, ys = printed.read_points()
    x, y = printed.find_numbers("x = # and y = #")
    assert printed.marks["focus"] == {"x": [x], "y": [y]}
    assert printed.find_number("mean of x is #") == xs.mean()
    assert_least_squares_line(printed, xs, ys)
    changes = np.polyfit([*xs, x], [*ys, y], 1) - printed.read_line()
    slope, intercept = np.sign(changes.round(8))
    assert slope == 0 or abs(changes[0]) > 0.2
    if slope:
        return printed.match_options(f"slope {'increases' if slope > 0 else 'decreases'}")
    words = {1: "intercept increases", -1: "intercept decreases", 0: "intercept stay the same"}
    return printed.match_options(words[intercept])


@register_oracle
def solve_extrapolation(printed):
    xs = printed.read_row("x")
    assert_least_squares_line(printed, xs, printed.read_row("y"))
    requests = printed.find_numbers("at x = # and at x = #")
    flags = [x != np.clip(x, xs.min(), xs.max()) for x in requests]
    return printed.match_pair_options([f"x = {x:g}" for x in requests], flags)


@register_oracle
def solve_train_test(printed):
    training_points = printed.read_row("Training x"), printed.read_row("Training y")
    assert_least_squares_line(printed, *training_points)
    prefix = "Test " if "new data" in printed.prompt else "Training "
    return metrics.mean_squared_error(*printed.read_actual_and_predicted(prefix))


@register_oracle
def solve_several_features(printed):
    terms = dict(map(reversed, re.findall(rf"([+−] {NUMBER}) × (\w+)", printed.text)))
    weights = [parse_number(terms[name]) for name in printed.tables[0]["headings"][1:]]
    predictions = printed.read_matrix() @ weights + printed.find_number(" = #")
    return np.diff(predictions)[0] if "minus" in printed.prompt else predictions[0]


@register_oracle
def solve_least_squares_slope(printed):
    return np.polyfit(printed.read_row("x"), printed.read_row("y"), 1)[0]


@register_oracle
def solve_least_squares_intercept(printed):
    if "mean of x" in printed.text:
        xs, ys = build_points_with_sums(printed)
        mean_x, mean_y = printed.find_numbers("x is #, and the mean of y is #")
        return np.polyfit(xs + mean_x, ys + mean_y, 1)[1]
    slope, intercept = np.polyfit(printed.read_row("x"), printed.read_row("y"), 1)
    assert np.isclose(slope, printed.find_number("line is #"))
    return intercept


@register_oracle
def solve_normal_equation(printed):
    if "Solve" in printed.prompt:
        weights = np.linalg.solve(printed.read_matrix(0), printed.read_matrix(1))
        return weights[int("slope" in printed.prompt), 0]
    design = sm.add_constant(printed.read_row("x"))
    if "Xᵀy" in printed.prompt:
        return (design.T @ printed.read_row("y"))[-1]
    return (design.T @ design)[-1, -1]


@register_oracle
def solve_descent_step(printed):
    (slope, intercept), rate = printed.read_line(), printed.find_number("learning rate is #")
    if not printed.tables:
        return slope - rate * printed.find_number("for the slope is #")
    xs, ys = printed.read_row("x"), printed.read_row("y")
    # The MSE is quadratic, so a central difference is its exact derivative.
    losses = [np.mean((ys - (slope + offset) * xs - intercept) ** 2) for offset in (-1, 1)]
    return slope - rate * (losses[1] - losses[0]) / 2


@register_oracle
def solve_learning_rate(printed):
    """Run gradient descent on a standardised x, and match the decay of the MSE with each row."""
    rate, design = printed.find_number("the learning rate #"), np.array([[1.0, -1], [1, 1]])
    assert rate in printed.find_numbers("rates #, #, #, #")
    weights, losses = np.array([1.0, 1]), []
    for _ in range(4):
        losses.append(np.mean((design @ weights) ** 2))
        weights = weights - rate * 2 / len(design) * design.T @ design @ weights
    rows = printed.read_matrix()
    # The rows differ from `losses` by the same scale and offset, which the fastest run reveals.
    excess = rows[0, 0] - rows.min()
    expected = rows.min() + excess * np.array(losses) / losses[0]
    return [np.allclose(row, expected, rtol=0.01, atol=0.005 * excess + 1) for row in rows]


@register_oracle
def solve_residual_plots(printed):
    predictions, residuals = printed.read_points()
    np.testing.assert_allclose(
        np.polyfit(predictions - predictions.mean(), residuals, 1), 0, atol=0.01
    )
    scaled = stats.zscore(predictions)
    curve_r2 = sm.OLS(residuals, np.vander(scaled, 3)).fit().rsquared
    funnel_p = het_breuschpagan(residuals, sm.add_constant(scaled))[1]
    second, largest = np.sort(abs(residuals))[-2:]
    is_curve, is_funnel, has_outlier = curve_r2 > 0.5, funnel_p < 0.01, largest > 2 * second
    # The other patterns must be clearly absent, not only below their thresholds.
    assert is_curve or curve_r2 < 0.2
    assert is_funnel or funnel_p > 0.05
    assert has_outlier or largest < 1.6 * second
    claims = {
        "Nothing is wrong|Keep the line": not (is_curve or is_funnel or has_outlier),
        "curved|x²": is_curve,
        "not constant|Transform y": is_funnel,
        "outlier|recording mistake": has_outlier,
    }
    return [
        any(is_true and re.search(pattern, option) for pattern, is_true in claims.items())
        for option in printed.options
    ]


def read_slope_estimate(printed):
    template = "# points has the slope #, with a standard error of #"
    n, slope, se = printed.find_numbers(template)
    return slope, se, n - 2


@register_oracle
def solve_confidence_interval(printed):
    slope, se, df = read_slope_estimate(printed)
    critical_t = stats.t.ppf(0.975, df)
    if printed.options:
        interval = slope + np.array([-1, 1]) * critical_t * se
        np.testing.assert_allclose(printed.find_numbers("from # to #"), interval, atol=0.01)
        claims = re.findall(rf"is ({NUMBER})\.", printed.prompt)
        flags = [abs(slope - parse_number(claim)) / se > critical_t for claim in claims]
        return printed.match_pair_options(claims, flags)
    printed_df, printed_t = printed.find_numbers(
        "With # degrees of freedom, the critical t for 95% is #"
    )
    assert (printed_df, printed_t) == (df, round(critical_t, 3))
    return slope + (1 if "upper" in printed.prompt else -1) * printed_t * se


@register_oracle
def solve_p_value(printed):
    slope, se, df = read_slope_estimate(printed)
    p = 2 * stats.t.sf(abs(slope) / se, df)
    assert printed.find_number("p-value of the slope is #") == round(p, 3)
    if "mean?" in printed.prompt:
        return printed.match_options(f"were 0, {round(100 * p, 1):g}% of samples")
    is_significant = p < printed.find_number("the #% significance") / 100
    return printed.match_options("is evidence" if is_significant else "too little evidence")


def assert_summary_matches(printed, parameters):
    """Compare every printed cell with statsmodels' summary of the rows behind the question."""
    design = sm.add_constant(np.transpose(parameters["features"]))
    fit = sm.OLS(parameters["y"], design).fit()
    overall = [parse_number(row[1]) for row in printed.tables[0]["rows"][1:]]
    np.testing.assert_allclose(overall, [fit.nobs, fit.rsquared, fit.rsquared_adj], atol=5.01e-4)
    expected = np.column_stack([fit.params, fit.bse, fit.tvalues, fit.pvalues, fit.conf_int()])
    for row, expected_row in zip(printed.tables[1]["rows"], expected, strict=True):
        for cell, value, decimals in zip(row[1:], expected_row, [4, 3, 3, 3, 3, 3], strict=True):
            assert cell == "?" or abs(float(cell) - value) < 0.501 * 10**-decimals


@register_oracle
def solve_regression_output(printed):
    rows = {row[0]: row[1:] for row in printed.tables[1]["rows"]}
    if printed.options:
        is_negated = "not significant" in printed.prompt
        return [(float(rows[name][3]) < 0.05) != is_negated for name in printed.options]
    if "share" in printed.prompt:
        return 1 - printed.read_row("R-squared:")[0]
    row = rows[re.search(r"(?:missing t of|The feature) (\w+)", printed.prompt)[1]]
    if "missing" in printed.prompt:
        assert row[2] == "?"
        return float(row[0]) / float(row[1])
    return float(row[0]) * printed.find_number("rises by #")


@register_oracle
def solve_overfitting(printed):
    (degrees, train), (_, test) = printed.read_points("train"), printed.read_points("test")
    assert (np.diff(train) < 0).all() and (test > train).all() and train.min() > 0
    lowest, second = np.sort(test)[:2]
    assert second - lowest > 0.04 * test.max(), "the minimum is too shallow to see"
    best_degree = degrees[test.argmin()]
    if not printed.options:
        return best_degree
    side = np.sign(printed.find_number("model of degree #") - best_degree)
    return printed.match_options({-1: "underfits", 0: "about right", 1: "overfits"}[side])


@register_oracle
def solve_cross_validation(printed):
    if printed.tables:
        return printed.read_matrix().mean(axis=1).min()
    folds = KFold(int(printed.find_number("with # folds")))
    if "How many fits" in printed.prompt:
        return printed.find_number("degrees 1 to #") * folds.get_n_splits() + 1
    row_count, test_size = printed.find_numbers("Of # rows, # are")
    (size,) = {len(train) for train, _ in folds.split(np.arange(row_count - test_size))}
    return size


@register_oracle
def solve_penalties(printed):
    alpha = printed.find_number("alpha = #")
    if "slope" in printed.prompt:
        xs, ys = build_points_with_sums(printed)
        return Ridge(alpha).fit(xs[:, None], ys).coef_[0]
    assert printed.tables[0]["rows"][0][0] == "Intercept"
    order = 2 if "ridge" in printed.prompt else 1
    return alpha * np.linalg.norm(printed.read_matrix()[1:, 0], order) ** order


@register_oracle
def solve_ridge_or_lasso(printed):
    """Refit each row with scikit-learn, on uncorrelated standardised features."""
    rows = printed.read_matrix()
    design = np.array([[1.0, 1, 1], [1, -1, -1], [-1, 1, -1], [-1, -1, 1]])
    exact = rows[abs(rows).sum(axis=1).argmax()]
    ys, ridge_alphas, methods = design @ exact, {}, {}
    for index, row in enumerate(rows):
        ridge_alpha, lasso_alpha = 4 * (exact[0] / row[0] - 1), abs(exact[0] - row[0])
        if (row == exact).all():
            methods[index] = "least squares"
        elif (row == 0).any():
            np.testing.assert_allclose(Lasso(lasso_alpha).fit(design, ys).coef_, row, atol=1e-6)
            methods[index] = "lasso"
        else:
            np.testing.assert_allclose(ridge_regression(design, ys, ridge_alpha), row, atol=0.011)
            ridge_alphas[index] = ridge_alpha
    smaller, larger = sorted(ridge_alphas, key=ridge_alphas.get)
    methods |= {smaller: "smaller alpha", larger: "larger alpha"}
    return [methods[index] in printed.prompt for index in range(len(rows))]


@register_oracle
def solve_categories(printed):
    dummy_names = [row[0] for row in printed.tables[0]["rows"][2:]]
    levels = re.findall("“(.+?)”", printed.prompt)
    x = 0 if len(levels) == 2 else printed.find_number("for x = #")
    design = np.array([[1, x, *(name == level for name in dummy_names)] for level in levels])
    predictions = design @ printed.read_matrix()[:, 0]
    return predictions[0] - predictions[1:].sum()
