"""Gradient descent on the MSE, with the gradient (2/n) Xᵀ(Xw − y).

The loss is quadratic. Along an eigenvector of (2/n) XᵀX with eigenvalue λ, each step multiplies
the distance from the optimum by (1 − rate × λ). So any step is computed in constant time, and
descent is stable exactly when rate < 2 / (the largest λ).
"""

import math

from regression_lab.app.stats.line import compute_mean, score_predictions
from regression_lab.app.stats.linear_algebra import (
    add_scaled,
    compute_dot_product,
    compute_eigenpairs,
    create_vector,
)
from regression_lab.app.stats.types import Behaviour, Descent, LossSurface, Matrix, Vector

MAX_GROWTH = 1e140  # after growth by this much, the MSE is about to overflow
CONVERGENCE_TOLERANCE = 0.01
MAX_STEP = 2**50  # by this step every convergent component has decayed to 0
ROUNDING_TOLERANCE = 1e-12


def predict(columns: Matrix, weights: Vector, row_count: int) -> Vector:
    return add_scaled(create_vector(row_count, weights[0]), columns, weights[1:])


def build_loss_surface(columns: Matrix, ys: Vector, standardise: bool) -> LossSurface:
    n = len(ys)
    centres: Vector = []
    scales: Vector = []
    design = [create_vector(n, 1)]
    for column in columns:
        centre = compute_mean(column) if standardise else 0
        centred = [value - centre for value in column]
        scale = math.sqrt(compute_dot_product(centred, centred) / n) if standardise else 1
        centres.append(centre)
        scales.append(scale)
        design.append([value / scale for value in centred])
    hessian = [create_vector(len(design), 0) for _ in design]
    for row in range(len(design)):
        for other in range(row + 1):
            hessian[row][other] = hessian[other][row] = (
                2 * compute_dot_product(design[row], design[other]) / n
            )
    curvature = compute_eigenpairs(hessian)
    # The normal equation XᵀX w = Xᵀy, solved one eigenvector at a time.
    right_side = [2 * compute_dot_product(column, ys) / n for column in design]
    coefficients = [
        compute_dot_product(vector, right_side) / value
        for vector, value in zip(curvature["vectors"], curvature["values"])
    ]
    optimum = add_scaled(create_vector(len(design), 0), curvature["vectors"], coefficients)
    return {
        "centres": centres,
        "scales": scales,
        "curvature": curvature,
        "bottom": optimum,
        "lowest": score_predictions(ys, predict(design[1:], optimum, n))["mse"],
    }


def to_feature_units(surface: LossSurface, weights: Vector) -> Vector:
    """Undo standardisation, so that `weights` are comparable with scikit-learn's."""
    result = [weight / scale for weight, scale in zip(weights[1:], surface["scales"])]
    result.insert(0, weights[0] - compute_dot_product(result, surface["centres"]))
    return result


def to_descent_units(surface: LossSurface, weights: Vector) -> Vector:
    result = [weight * scale for weight, scale in zip(weights[1:], surface["scales"])]
    result.insert(0, weights[0] + compute_dot_product(weights[1:], surface["centres"]))
    return result


def create_descent(surface: LossSurface, start: Vector, rate: float) -> Descent:
    displacement = [
        weight - optimal_weight for weight, optimal_weight in zip(start, surface["bottom"])
    ]
    offsets = [
        compute_dot_product(vector, displacement) for vector in surface["curvature"]["vectors"]
    ]
    return {"surface": surface, "rate": rate, "offsets": offsets}


def compute_max_stable_rate(surface: LossSurface) -> float:
    return 2 / max(surface["curvature"]["values"])


def compute_step_factors(descent: Descent) -> Vector:
    """Return each offset's per-step multiplier. At the maximum stable rate, one is exactly −1."""
    result = [1 - descent["rate"] * value for value in descent["surface"]["curvature"]["values"]]
    return [-1 if abs(factor + 1) < ROUNDING_TOLERANCE else factor for factor in result]


def compute_spectral_radius(descent: Descent) -> float:
    return max([abs(factor) for factor in compute_step_factors(descent)])


def find_last_finite_step(descent: Descent) -> int:
    """Return the last step that does not overflow. Callers must not pass a later `step`."""
    factor = compute_spectral_radius(descent)
    return MAX_STEP if factor <= 1 else math.floor(math.log(MAX_GROWTH) / math.log(factor))


def compute_offsets(descent: Descent, step: int) -> Vector:
    offsets = compute_step_factors(descent)
    for index in range(len(offsets)):
        offsets[index] = descent["offsets"][index] * offsets[index] ** step
    return offsets


def compute_step_weights(descent: Descent, step: int) -> Vector:
    surface = descent["surface"]
    return add_scaled(
        surface["bottom"], surface["curvature"]["vectors"], compute_offsets(descent, step)
    )


def compute_gradient(descent: Descent, step: int) -> Vector:
    curvature = descent["surface"]["curvature"]
    coefficients = [
        value * offset for value, offset in zip(curvature["values"], compute_offsets(descent, step))
    ]
    return add_scaled(create_vector(len(coefficients), 0), curvature["vectors"], coefficients)


def compute_loss(descent: Descent, step: int) -> float:
    values = descent["surface"]["curvature"]["values"]
    offsets = compute_offsets(descent, step)
    loss = descent["surface"]["lowest"]
    for index in range(len(offsets)):
        loss += values[index] / 2 * offsets[index] * offsets[index]
    return loss


def compute_error_components(descent: Descent) -> Matrix:
    """Return, per weight in feature units, each eigenvector's initial relative error."""
    surface = descent["surface"]
    directions = [to_feature_units(surface, vector) for vector in surface["curvature"]["vectors"]]
    return [
        [
            offset * direction[index] / optimal_weight
            for direction, offset in zip(directions, descent["offsets"])
        ]
        for index, optimal_weight in enumerate(to_feature_units(surface, surface["bottom"]))
    ]


def can_exceed_tolerance(components: Matrix, multipliers: Vector, first: int, last: int) -> bool:
    """Return False only if all weights are in tolerance at steps `first`, `first` + 2, … `last`.

    Over these steps each component keeps its sign and shrinks, so the endpoints bound it.
    """
    first_powers = [factor**first for factor in multipliers]
    last_powers = [factor**last for factor in multipliers]
    for row in components:
        low = high = 0.0
        for index in range(len(row)):
            low += min(row[index] * first_powers[index], row[index] * last_powers[index])
            high += max(row[index] * first_powers[index], row[index] * last_powers[index])
        if low < -CONVERGENCE_TOLERANCE or high > CONVERGENCE_TOLERANCE:
            return True
    return False


def find_last_unconverged_step(
    components: Matrix, multipliers: Vector, first: int, last: int
) -> int:
    """Return the last of `first`, `first` + 2, … `last` that is out of tolerance, or −1."""
    if not can_exceed_tolerance(components, multipliers, first, last):
        return -1
    if first == last:
        return first
    middle = first + 2 * ((last - first) // 4)
    last_step = find_last_unconverged_step(components, multipliers, middle + 2, last)
    return (
        last_step
        if last_step >= 0
        else find_last_unconverged_step(components, multipliers, first, middle)
    )


def count_steps_to_converge(descent: Descent) -> int | None:
    """Return the first step from which all weights stay within 1% of the optimum, or None."""
    if compute_spectral_radius(descent) > 1:
        return None
    components, multipliers = compute_error_components(descent), compute_step_factors(descent)
    even = find_last_unconverged_step(components, multipliers, 0, MAX_STEP)
    if even == MAX_STEP:
        return None
    odd = find_last_unconverged_step(
        components, multipliers, even + 1 if even >= 0 else 1, MAX_STEP + 1
    )
    return None if odd > MAX_STEP else max(even, odd) + 1


def classify_behaviour(descent: Descent, step: int, convergence_step: int | None) -> Behaviour:
    """Classify `step`. `convergence_step` is the result of `count_steps_to_converge`."""
    if compute_spectral_radius(descent) > 1:
        return "diverging"
    if convergence_step is not None and step >= convergence_step:
        return "converged"
    surface, loss = descent["surface"], compute_loss(descent, step)
    current_offsets = compute_offsets(descent, step)
    next_offsets = compute_offsets(descent, step + 1)
    # Negative when consecutive steps are on opposite sides of the optimum.
    inner_product = 0.0
    for index, value in enumerate(surface["curvature"]["values"]):
        inner_product += value / 2 * current_offsets[index] * next_offsets[index]
    if inner_product < -0.001 * (loss - surface["lowest"]):
        return "oscillating"
    return "crawling" if loss - compute_loss(descent, step + 1) < loss / 1000 else "descending"


def compute_contour(surface: LossSurface, excess_loss: float) -> Matrix:
    """Return points on the ellipse where the one-feature MSE is `excess_loss` above its minimum."""
    radii = [math.sqrt(2 * excess_loss / value) for value in surface["curvature"]["values"]]
    angles = [2 * math.pi * corner / 72 for corner in range(72)]
    return [
        add_scaled(
            surface["bottom"],
            surface["curvature"]["vectors"],
            [radii[0] * math.cos(angle), radii[1] * math.sin(angle)],
        )
        for angle in angles
    ]
