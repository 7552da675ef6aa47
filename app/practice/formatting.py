"""Formats the numbers, equations and tables of a question."""

from regression_lab.app.practice.sampling import is_rounded, round_to
from regression_lab.app.practice.types import Sample, Scenario, Table
from regression_lab.widgets.i18n import translate
from regression_lab.widgets.number_format import format_fixed, trim_zeros, typeset_number

MAX_DECIMALS = 4


def format_number(value: float) -> str:
    """Format `value` with a real minus sign and no trailing zeros."""
    return typeset_number(trim_zeros(format_fixed(round_to(value, MAX_DECIMALS), MAX_DECIMALS)))


def format_operand(value: float) -> str:
    """Format `value` to follow an operator: in brackets if it is negative."""
    return f"({format_number(value)})" if value < 0 else format_number(value)


def format_term(value: float) -> str:
    """Format `value` as the next term of a sum: " + 3" or " − 3"."""
    return (" − " if value < 0 else " + ") + format_number(abs(value))


def format_result(value: float, decimals: int = 2) -> str:
    """Format the end of a calculation: " = 2.5", or " ≈ 2.33" if it is rounded."""
    sign = " = " if is_rounded(value, decimals) else " ≈ "
    return sign + format_number(round_to(value, decimals))


def format_list(values: list[float]) -> str:
    return ", ".join([format_number(value) for value in values])


def format_sum(values: list[float]) -> str:
    return format_number(values[0]) + "".join([format_term(value) for value in values[1:]])


def format_product(first: float, second: float) -> str:
    return f"{format_number(first)} × {format_operand(second)}"


def format_dot_product(left: list[float], right: list[float]) -> str:
    products = [
        f"{format_operand(first)} × {format_operand(second)}" for first, second in zip(left, right)
    ]
    return " + ".join(products)


def format_division(numerator: float, denominator: float) -> str:
    return f"{format_number(numerator)} ÷ {format_operand(denominator)}"


def format_equation(slope: float, intercept: float, is_intercept_first: bool = False) -> str:
    """Format a line with no-break spaces, so that it does not wrap."""
    text = f"ŷ = {format_number(slope)}x{format_term(intercept)}"
    if is_intercept_first:
        text = f"ŷ = {format_number(intercept)}{format_term(slope)}x"
    return text.replace(" ", "\u00a0")


def format_substitution(slope: float, intercept: float, x: float) -> str:
    product = f"ŷ = {format_number(slope)} × {format_operand(x)}"
    return product + format_term(intercept) + format_result(slope * x + intercept)


def format_values(scenario: Scenario, numbers: dict[str, float]) -> dict[str, str]:
    """Return the placeholder values for `translate`: `numbers`, and the scenario's names."""
    values = {name: format_number(value) for name, value in numbers.items()}
    values["x_name"], values["y_name"] = scenario["x_name"], scenario["y_name"]
    values["x_unit"], values["y_unit"] = scenario["x_unit"], scenario["y_unit"]
    return values


def describe_variables(scenario: Scenario) -> str:
    return f"{scenario['introduction']}\nx = {scenario['x_title']}, y = {scenario['y_title']}"


def describe_model(sample: Sample, is_intercept_first: bool = False) -> str:
    equation = format_equation(sample["slope"], sample["intercept"], is_intercept_first)
    sentence = translate("A model predicts y with the line {equation}.", {"equation": equation})
    return describe_variables(sample["scenario"]) + "\n" + sentence


def describe_fitted_line(sample: Sample) -> str:
    equation = format_equation(sample["slope"], sample["intercept"])
    sentence = translate("The least-squares line is {equation}.", {"equation": equation})
    return describe_variables(sample["scenario"]) + "\n" + sentence


def describe_extra_features(scenario: Scenario) -> str:
    names = {"target": scenario["columns"][1], "features": ", ".join(get_feature_names(scenario))}
    sentence = translate(
        "A model predicts the column {target} from three columns: {features}.", names
    )
    return scenario["introduction"] + " " + sentence


def get_feature_names(scenario: Scenario) -> list[str]:
    return [scenario["columns"][0], *scenario["columns"][2:]]


def build_coefficient_table(names: list[str], coefficients: list[float]) -> Table:
    rows = [build_row(name, [coefficient]) for name, coefficient in zip(names, coefficients)]
    return {"headings": ["", translate("Coefficient")], "rows": rows}


def build_row(heading: str, values: list[float]) -> list[str]:
    return [heading, *[format_number(value) for value in values]]


def build_sample_table(sample: Sample) -> Table:
    return {"headings": [], "rows": [build_row("x", sample["x"]), build_row("y", sample["y"])]}
