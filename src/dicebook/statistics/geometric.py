"""The wait for a first hit. It has no last value, so it is no `Distribution`."""

from fractions import Fraction
from math import ceil, exp, expm1, floor, log1p, sqrt

from dicebook.statistics.binomial import as_fraction
from dicebook.statistics.significance import proper_share
from dicebook.support.arguments import whole_number

MAX_WAIT = 10**12
_EXACT_BITS = 10_000


class Geometric:
    """The number of trials up to and including the first hit, if each hits with this `chance`.

    The chance is read as in `binomial`, and is neither 0 nor 1. A result is a fraction, unless that
    would have thousands of digits.

    >>> wait = Geometric(1 / 6)
    >>> wait[2], wait.at_most(2), wait.mean, wait.quantile(0.5)
    (Fraction(5, 36), Fraction(11, 36), Fraction(6, 1), 4)
    """

    def __init__(self, chance: Fraction | float) -> None:
        proper_share(chance, "chance")
        self._hit = as_fraction(chance, "chance")

    def __repr__(self) -> str:
        return f"Geometric({self._hit!r})"

    def __getitem__(self, trials: int) -> Fraction | float:
        return self.between(trials, trials)

    @property
    def mean(self) -> Fraction:
        """The expected value."""
        return 1 / self._hit

    @property
    def variance(self) -> Fraction:
        """The mean squared distance from the mean."""
        return (1 - self._hit) / self._hit**2

    @property
    def standard_deviation(self) -> float:
        """The root of the variance."""
        return sqrt(self.variance)

    def at_most(self, limit: int) -> Fraction | float:
        """The chance of `limit` or less."""
        return self.between(0, limit)

    def at_least(self, limit: int) -> Fraction | float:
        """The chance of `limit` or more."""
        misses = max(whole_number(limit, "limit", -MAX_WAIT, MAX_WAIT) - 1, 0)
        if self._is_exact(misses):
            return (1 - self._hit) ** misses
        return exp(misses * log1p(-self._hit))

    def between(self, low: int, high: int) -> Fraction | float:
        """The chance of `low` to `high`, both included."""
        low = max(whole_number(low, "low", -MAX_WAIT, MAX_WAIT), 1)
        tries = max(whole_number(high, "high", -MAX_WAIT, MAX_WAIT) - low + 1, 0)
        if self._is_exact(tries):
            return self.at_least(low) * (1 - (1 - self._hit) ** tries)
        return self.at_least(low) * -expm1(tries * log1p(-self._hit))

    def quantile(self, share: Fraction | float) -> int:
        """The lowest value whose `at_most` reaches `share`, which is neither 0 nor 1."""
        about = log1p(-proper_share(share, "share")) / log1p(-self._hit)
        # The logarithms may fall on either side of a tie.
        near = range(max(floor(about), 1), ceil(about) + 2)
        return next(k for k in near if self.at_most(k) >= Fraction(str(share)))

    def _is_exact(self, power: int) -> bool:
        return power * self._hit.denominator.bit_length() <= _EXACT_BITS
