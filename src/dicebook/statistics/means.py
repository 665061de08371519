"""An interval for a mean, and two means compared, by Student's t."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice
from math import exp, fsum, lgamma, log1p, pi, sqrt
from typing import TypeAlias

from dicebook.statistics.beta import beta_area, turning_point
from dicebook.statistics.significance import proper_share
from dicebook.support.arguments import real_number, several, whole_number
from dicebook.support.refusal import Refusal
from dicebook.wording import numbers
from dicebook.wording.sentences import _

MAX_VALUES = 10**6
MAX_MEASUREMENT = 1e15
_WIDEST_T = 1e17


@dataclass(frozen=True)
class Sample:
    """All that matters of 2 to 1,000,000 values: their `size`, `mean` and `standard_deviation`.

    The last comes from dividing by one less than the size.

    >>> Sample.of([1, 3, 5])
    Sample(size=3, mean=3.0, standard_deviation=2.0)
    """

    size: int
    mean: float
    standard_deviation: float

    def __post_init__(self) -> None:
        spread = real_number(self.standard_deviation, "standard_deviation", 2 * MAX_MEASUREMENT)
        object.__setattr__(self, "size", whole_number(self.size, "size", 2, MAX_VALUES))
        object.__setattr__(self, "mean", _measurement(self.mean, "mean"))
        object.__setattr__(self, "standard_deviation", spread)

    @staticmethod
    def of(values: "Values") -> "Sample":
        """That of a list of `values`."""
        if isinstance(values, Sample):
            return values
        is_list = isinstance(values, Iterable) and not isinstance(values, str | bytes)
        first = several(islice(values, MAX_VALUES + 1) if is_list else values, "values")
        if hasattr(values, "keys") and not hasattr(values, "dtype"):
            raise Refusal(_("Expected a list of numbers, not a dictionary."))
        if not 2 <= len(first) <= MAX_VALUES:
            raise Refusal(_("A sample needs from 2 to {limit} values.", limit=MAX_VALUES))
        found = [_measurement(value, _("A value")) for value in first]
        # Measured from one of them, equal values have a spread of exactly 0.
        mean = found[0] + fsum(value - found[0] for value in found) / len(found)
        squares = fsum((value - mean) ** 2 for value in found)
        return Sample(len(found), mean, sqrt(squares / (len(found) - 1)))

    @property
    def standard_error(self) -> float:
        """That of the mean."""
        return self.standard_deviation / sqrt(self.size)


Values: TypeAlias = Iterable[Fraction | float] | Sample


def mean_interval(values: Values, confidence: Fraction | float = 0.95) -> tuple[float, float]:
    """The lowest and the highest true mean that fit these `values`, or a `Sample`, by Student's t.

    The `confidence` is the share of such intervals that cover the true mean.

    >>> [round(end, 1) for end in mean_interval([212, 248, 187, 301, 236, 259])]
    [199.2, 281.8]
    """
    sample = Sample.of(values)
    margin = t_around(confidence, sample.size - 1) * sample.standard_error
    return sample.mean - margin, sample.mean + margin


@dataclass(frozen=True, repr=False)
class MeanComparison:
    """Welch's test: the `difference` of two means, its `standard_error`, and the `degrees` of
    freedom. `compare_means` makes it."""

    difference: float
    standard_error: float
    degrees: float

    @property
    def statistic(self) -> float:
        """t, which is the difference in standard errors."""
        return self.difference / self.standard_error

    @property
    def p_value(self) -> float:
        """The chance of a t as far from 0, on either side, if the true means are equal."""
        return t_outside(self.statistic, self.degrees)

    def interval(self, confidence: Fraction | float = 0.95) -> tuple[float, float]:
        """The lowest and the highest true difference that fit, with this `confidence`."""
        margin = t_around(confidence, self.degrees) * self.standard_error
        return self.difference - margin, self.difference + margin

    def __repr__(self) -> str:
        return _(
            "The means differ by {difference}. The two-sided p-value is {chance}.",
            difference=numbers.significant(self.difference, 4),
            chance=numbers.percent(self.p_value),
        )


def compare_means(first: Values, second: Values) -> MeanComparison:
    """Welch's test of two independent samples. `first` and `second` are values, or a `Sample`.

    >>> compare_means([212, 248, 187, 301, 236, 259], [198, 221, 176, 240, 205])
    The means differ by 32.5. The two-sided p-value is 13.0%.
    """
    one, other = Sample.of(first), Sample.of(second)
    if not (variance := one.standard_error**2 + other.standard_error**2):
        raise Refusal(_("Neither sample has any spread, so there is nothing to measure by."))
    shares = fsum((s.standard_error**2 / variance) ** 2 / (s.size - 1) for s in (one, other))
    return MeanComparison(one.mean - other.mean, sqrt(variance), 1 / shares)


def t_outside(t: float, degrees: float) -> float:
    """The area under Student's curve outside −t to t."""
    square = min(t * t, 1e300)
    return beta_area(degrees / (degrees + square), degrees / 2, 0.5, square / (degrees + square))


def t_around(confidence: Fraction | float, degrees: float) -> float:
    """The t with this area between −t and t."""
    outside = 1 - proper_share(confidence, "confidence")
    return turning_point(lambda t: t_outside(t, degrees) <= outside, 0, _WIDEST_T)


def t_density(t: float, degrees: float) -> float:
    half = (degrees + 1) / 2
    height = lgamma(half) - lgamma(degrees / 2) - half * log1p(t * t / degrees)
    return exp(height) / sqrt(degrees * pi)


def _measurement(value: object, name: str) -> float:
    return real_number(value, name, MAX_MEASUREMENT, -MAX_MEASUREMENT)
