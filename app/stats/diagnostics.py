"""Per-row diagnostics: leverage, standardised residual and Cook's distance."""

import math

from regression_lab.app.stats.linear_algebra import create_vector
from regression_lab.app.stats.types import Regression, ResidualStatistics, RowDiagnostics

UNIT_LEVERAGE = 1 - 1e-9  # above this, leverage is treated as 1


def compute_diagnostics(fit: Regression, noise: ResidualStatistics) -> RowDiagnostics:
    factors = fit["factors"]
    n, residuals, parameter_count = factors["n"], factors["residuals"], len(factors["q"]) + 1
    leverages = create_vector(n, 1 / n)
    standardised = create_vector(n, 0)
    cooks = create_vector(n, 0)
    for basis_vector in factors["q"]:
        for row in range(n):
            leverages[row] += basis_vector[row] * basis_vector[row]
    unit_leverage_rows: list[int] = []
    for row in range(n):
        leverage = leverages[row]
        if leverage > UNIT_LEVERAGE:
            unit_leverage_rows.append(row)
        else:
            residual = residuals[row] / (noise["sd"] * math.sqrt(1 - leverage))
            standardised[row] = residual
            cooks[row] = residual * residual * leverage / (1 - leverage) / parameter_count
    return {
        "leverages": leverages,
        "standardised": standardised,
        "cooks": cooks,
        "unit_leverage_rows": unit_leverage_rows,
    }
