"""The facts of the R² lab: R² as a ratio of the areas of squared residuals."""

from regression_lab.app.labs.common.drawing import get_dataset_sums
from regression_lab.app.labs.r2.types import Facts, State
from regression_lab.app.stats.line import (
    compute_correlation,
    compute_mse_from_sums,
    create_line_through,
)
from regression_lab.app.stats.types import Line
from regression_lab.widgets.number_format import compute_magnitude, format_fixed, format_stable
from regression_lab.widgets.types import Span

TILT_RANGE: Span = {"low": -0.5, "high": 2.5, "step": 0.01}
MIN_TREND_R2 = 1e-6  # below this R², the best line counts as flat
PERFECT_R2 = 1 - 1e-12


def compute_tilted_line(state: State, tilt: float) -> Line:
    fit, best = get_dataset_sums(state), state["data"]["course"]["best"]
    return create_line_through(fit["mean_x"], fit["mean_y"], tilt * best["slope"])


def compute_squares_area(state: State, tilt: float) -> float:
    return (
        compute_mse_from_sums(get_dataset_sums(state), compute_tilted_line(state, tilt))
        * get_dataset_sums(state)["n"]
    )


def compute_facts(state: State) -> Facts:
    tilt, flat_area = state["settings"]["tilt"], get_dataset_sums(state)["syy"]
    r = compute_correlation(get_dataset_sums(state)) or 0
    best_r2 = r * r
    return {
        "line": compute_tilted_line(state, tilt),
        "area": compute_squares_area(state, tilt),
        "flat_area": flat_area,
        "r2": best_r2 * tilt * (2 - tilt),  # 1 − area / flat_area, exactly 0 at tilts 0 and 2
        "best_r2": best_r2,
        "correlation": r,
    }


def compute_r2_decimals(best_r2: float) -> int:
    """Return enough decimals to distinguish `best_r2` from both 0 and 1."""
    if best_r2 < MIN_TREND_R2 or best_r2 >= PERFECT_R2:
        return 4
    return max(4, 3 - compute_magnitude(best_r2), -compute_magnitude(1 - best_r2))


def format_correlation(r: float, decimals: int) -> str:
    """Format `r` with enough digits that its square rounds to the printed best R²."""
    digits, expected = decimals, format_fixed(r * r, decimals)
    while digits < 15 and format_fixed(float(format_fixed(r, digits)) ** 2, decimals) != expected:
        digits += 1
    return format_fixed(r, digits)


def format_facts(state: State, facts: Facts) -> dict[str, str]:
    flat_area, decimals = facts["flat_area"], compute_r2_decimals(facts["best_r2"])
    return {
        "area": format_stable(facts["area"], flat_area, 4),
        "flat_area": format_stable(flat_area, flat_area, 4),
        "r2": format_fixed(facts["r2"], decimals),
        "best_r2": format_fixed(facts["best_r2"], decimals),
        "correlation": format_correlation(facts["correlation"], decimals),
        "share": format_fixed(abs(facts["r2"]) * 100, decimals - 2),
    }
