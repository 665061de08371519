"""The Poisson distribution."""

from fractions import Fraction
from math import fsum

from dicebook.distribution import Distribution
from dicebook.support.arguments import real_number

MAX_MEAN = 10_000
_NEGLIGIBLE = 1e-300


def poisson(mean: Fraction | float) -> Distribution[float]:
    """The number of rare hits with this `mean`, of up to 10,000. It ends where floats do.

    >>> round(poisson(2).at_most(1), 4)
    0.406
    """
    rate = real_number(mean, "mean", MAX_MEAN)
    # Working outwards from the likeliest count, nothing can overflow.
    weights = [1.0] * (int(rate) + 1)
    for count in range(int(rate), 0, -1):
        weights[count - 1] = weights[count] * count / rate
    while (weight := weights[-1] * rate / len(weights)) > _NEGLIGIBLE:
        weights.append(weight)
    total = fsum(weights)
    return Distribution({count: weight / total for count, weight in enumerate(weights)})
