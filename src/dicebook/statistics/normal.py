"""Areas under the standard normal curve. Unlike `NormalDist`, they keep a tail's digits."""

from math import erfc, inf, sqrt
from statistics import NormalDist


def area(low: float = -inf, high: float = inf) -> float:
    """Between two values of z."""
    if low > -high:
        low, high = -high, -low
    return (erfc(-high / sqrt(2)) - erfc(-low / sqrt(2))) / 2


def z_above(tail: float) -> float:
    """The z with this area to its right."""
    return -NormalDist().inv_cdf(tail)


def z_around(middle: float) -> float:
    """The z with this area between −z and z."""
    return z_above((1 - middle) / 2)
