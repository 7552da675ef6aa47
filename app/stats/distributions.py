"""The tails and quantiles of t, F and the normal distribution."""

import math

CONFIDENCE = 0.95
HALF_LOG_TAU = 0.5 * math.log(2 * math.pi)
# Stirling's series: the coefficients of 1/x, 1/x³, 1/x⁵ and so on.
STIRLING = [1 / 12, -1 / 360, 1 / 1260, -1 / 1680, 1 / 1188]


def compute_log_gamma(x: float) -> float:
    product = 1.0
    while x < 15:  # from 15, the series is accurate to double precision
        product *= x
        x += 1
    series, power = 0.0, x
    for term in STIRLING:
        series += term / power
        power *= x * x
    return (x - 0.5) * math.log(x) - x + HALF_LOG_TAU + series - math.log(product)


def compute_log_beta(a: float, b: float) -> float:
    return compute_log_gamma(a) + compute_log_gamma(b) - compute_log_gamma(a + b)


def compute_incomplete_beta(x: float, complement: float, a: float, b: float) -> float:
    """Return the regularised incomplete beta function. `complement` is 1 − x at full precision."""
    if x <= 0:
        return 0
    if x * (b + 1) > complement * (a + 1):  # use the symmetric form, which converges faster here
        return 1 - compute_incomplete_beta(complement, x, b, a)
    # Lentz's method for 1 + d₁ / (1 + d₂ / (1 + …)).
    value, upper, lower, step = 1.0, 1.0, 0.0, 0
    while abs(upper * lower - 1) > 1e-15 and step < 10000:
        step += 1
        m = step // 2
        numerator = m * (b - m) if step % 2 == 0 else -(a + m) * (a + b + m)
        term = numerator * x / ((a + step - 1) * (a + step))
        upper, lower = 1 + term / upper, 1 / (1 + term * lower)
        value *= upper * lower
    return math.exp(a * math.log(x) + b * math.log(complement) - compute_log_beta(a, b)) / (
        a * value
    )


def compute_f_p_value(f: float, term_count: float, df: float) -> float:
    """Return P(F ≥ `f`) with (`term_count`, `df`) degrees of freedom."""
    denominator = df + term_count * f
    return compute_incomplete_beta(
        df / denominator, term_count * f / denominator, df / 2, term_count / 2
    )


def compute_t_p_value(t: float, df: float) -> float:
    """Return the two-sided p-value of `t` with `df` degrees of freedom."""
    return compute_f_p_value(t * t, 1, df)


def compute_t_density(t: float, df: float) -> float:
    log_decay = (df + 1) / 2 * math.log1p(t * t / df)
    return math.exp(-compute_log_beta(df / 2, 0.5) - log_decay) / math.sqrt(df)


def compute_t_critical(df: float) -> float:
    """Return the two-sided critical t for `CONFIDENCE`, by Newton's method from below."""
    t, step = 1.95, 1.0
    while step > 1e-9 * t:
        step = (compute_t_p_value(t, df) - (1 - CONFIDENCE)) / (2 * compute_t_density(t, df))
        t += step
    return t


def compute_normal_quantile(probability: float) -> float:
    """Return the quantile for `probability` in [1e-6, 1 − 1e-6], by Newton's method from 0."""
    z, step = 0.0, 1.0
    while abs(step) > 1e-7:
        # The area from 0 to z is the density at z times z + z³/3 + z⁵/(3·5) + …
        series, term, odd = z, z, 1
        while abs(term) > 1e-17 * abs(series):
            odd += 2
            term *= z * z / odd
            series += term
        step = (probability - 0.5) * math.exp(z * z / 2 + HALF_LOG_TAU) - series
        z += step
    return z
