"""The beta curve. Its area gives binomial tails, Student's t and credible intervals."""

from collections.abc import Callable
from itertools import count
from math import exp, lgamma, log

_PRECISION = 1e-14
_TINY = 1e-300


def beta_density(x: float, a: float, b: float) -> float:
    """The curve's height at an x strictly between 0 and 1."""
    return exp(lgamma(a + b) - lgamma(a) - lgamma(b) + (a - 1) * log(x) + (b - 1) * log(1 - x))


def beta_quantile(area: float, a: float, b: float) -> float:
    """The x with this area to its left."""
    return turning_point(lambda x: beta_area(x, a, b) >= area, 0.0, 1.0)


def beta_area(x: float, a: float, b: float, rest: float | None = None) -> float:
    """The regularised incomplete beta function. `rest` is 1 − x, if that is known more closely."""
    rest = 1 - x if rest is None else rest
    if x <= 0 or rest <= 0:
        return float(x > 0)
    # The continued fraction converges quickly only to the left of the curve's middle.
    if x * (b + 1) > rest * (a + 1):
        return 1 - beta_area(rest, b, a, x)
    front = exp(lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log(rest)) / a
    fraction, upper, lower = 1.0, 1.0, 0.0  # Lentz's method
    for step in count(1):
        m = step // 2
        top = -(a + m) * (a + b + m) if step % 2 else m * (b - m)
        term = top * x / ((a + step - 1) * (a + step))
        upper, lower = (1 + term / upper) or _TINY, 1 / ((1 + term * lower) or _TINY)
        fraction *= upper * lower
        if step % 2 and abs(upper * lower - 1) < _PRECISION:
            break
    return front / fraction


def turning_point(is_past: Callable[[float], bool], low: float, high: float) -> float:
    """Where `is_past` turns from false to true, to twelve digits, by halving."""
    while high - low > 1e-12 * high and high > _TINY:
        middle = (low + high) / 2
        low, high = (low, middle) if is_past(middle) else (middle, high)
    return high
