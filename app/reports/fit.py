"""Formats the output of `regression-lab fit`."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from regression_lab.app.errors import UserError
from regression_lab.app.stats.design import create_numeric_variable, fit_model
from regression_lab.app.stats.inference import estimate_coefficients
from regression_lab.app.stats.line import explain_missing_line, fit_line
from regression_lab.app.stats.messages import (
    describe_significance,
    format_fit_error,
    is_insignificant_estimate,
)
from regression_lab.app.stats.types import Estimate, Regression, Variable
from regression_lab.app.tables.points import Points
from regression_lab.app.tables.selection import count_skipped_rows, to_variables
from regression_lab.widgets.number_format import format_signed_term, format_significant

HEADINGS = {
    "estimate": "estimate",
    "se": "standard error",
    "t": "t",
    "p": "p",
    "low": "95% from",
    "high": "to",
}
DIGITS = {"estimate": 10, "t": 5, "p": 4}
EXACT_FIT_MESSAGE = "The model fits every row exactly, so chance cannot be measured."


def format_fit_report(points: Points, as_json: bool) -> str:
    *predictors, y = to_variables(points.columns, points.selection)
    is_line = len(predictors) == 1 and points.x["kind"] in ("number", "date")
    names, fit = _fit_model(points, predictors, is_line)
    weights, noise = [fit["intercept"], *fit["weights"]["slopes"]], fit["noise"]
    coefficient_estimates = estimate_coefficients(fit, noise) if noise else None
    summary = {
        "n": len(points.ys),
        "skipped": count_skipped_rows(points.selection),
        **({"slope": weights[1]} if is_line else {}),
        "intercept": weights[0],
        "mae": sum(map(abs, fit["factors"]["residuals"])) / len(points.ys) if noise else 0.0,
        "mse": fit["mse"] if noise else 0.0,
        "r2": fit["r2"],
        "adjusted_r2": fit["adjusted_r2"],
        "f": noise["f"] if noise else None,
        "f_p": noise["p"] if noise else None,
    }
    if as_json:
        estimate_only_rows = [dict.fromkeys(HEADINGS) | {"estimate": weight} for weight in weights]
        rows = (
            [dict(row) for row in coefficient_estimates]
            if coefficient_estimates
            else estimate_only_rows
        )
        coefficients = [{"name": name, **row} for name, row in zip(["intercept", *names], rows)]
        return json.dumps(summary | {"coefficients": coefficients})
    terms = [
        f"{format_significant(value, 10)} × {_format_term_name(name)}"
        for name, value in zip(names, weights[1:])
    ]
    first, *rest = [*terms, format_significant(weights[0], 10)]
    width = max(map(len, summary))
    scores = [
        f"{name:<{width}} "
        + ("not defined: every y is the same" if value is None else format_significant(value, 10))
        for name, value in summary.items()
        if value is not None or name == "r2"
    ]
    blocks = [
        [" ".join([y["name"], "=", first, *map(format_signed_term, rest)])],
        scores,
        _format_coefficient_table(["intercept", *names], coefficient_estimates)
        if coefficient_estimates
        else [],
        [
            *(_describe_reference_level(item) for item in predictors if item["levels"]),
            describe_significance(coefficient_estimates[1] if coefficient_estimates else None)
            if is_line
            else _describe_insignificant_terms(names, coefficient_estimates),
        ],
    ]
    return "\n\n".join("\n".join(lines) for lines in blocks if lines)


def _fit_model(
    points: Points, predictors: list[Variable], is_line: bool
) -> tuple[list[str], Regression]:
    if is_line and (line := fit_line(points.xs, points.ys))["line"] is None:
        raise UserError(
            f"No line can be fitted. {explain_missing_line(line)} {points.format_notes()}".strip()
        )
    model = fit_model(create_numeric_variable(points.y["name"], points.ys), predictors, [])
    if model["fit"] is None:
        assert model["error"]
        error_message = format_fit_error(model["error"])
        raise UserError(f"No model can be fitted. {error_message} {points.format_notes()}".strip())
    return model["names"], model["fit"]


def _format_term_name(name: str) -> str:
    return f"[{name}]" if ": " in name else name


def _format_coefficient_table(names: list[str], coefficient_estimates: list[Estimate]) -> list[str]:
    rows: Sequence[Mapping[str, Any]] = coefficient_estimates
    columns = [
        [heading, *(format_significant(row[key], DIGITS.get(key, 6)) for row in rows)]
        for key, heading in HEADINGS.items()
    ]
    cells = [[cell.rjust(max(map(len, column))) for cell in column] for column in columns]
    width = max(map(len, names))
    return ["  ".join([name.ljust(width), *row]) for name, *row in zip(["", *names], *cells)]


def _describe_reference_level(category: Variable) -> str:
    return f"Each level of “{category['name']}” is compared with “{category['levels'][0]}”."


def _describe_insignificant_terms(
    names: list[str], coefficient_estimates: list[Estimate] | None
) -> str:
    if coefficient_estimates is None:
        return EXACT_FIT_MESSAGE
    insignificant_names = [
        f"“{name}”"
        for name, row in zip(names, coefficient_estimates[1:])
        if is_insignificant_estimate(row)
    ]
    if not insignificant_names:
        return "Chance alone would rarely give any of these coefficients."
    return f"These could be chance, as their 95% intervals include 0: {', '.join(insignificant_names)}."


def describe_date_columns(points: Points) -> str:
    """Return a note on the unit of each date column, or "" if there is none."""
    date_columns = [column for column in points.columns if column["kind"] == "date"]
    notes = [f"“{column['name']}” is counted in days since 1970-01-01." for column in date_columns]
    if date_columns and date_columns[0] is not points.y:
        notes.append(
            "The slope is per day." if len(points.columns) == 2 else "Its coefficient is per day."
        )
    return " ".join(notes)
