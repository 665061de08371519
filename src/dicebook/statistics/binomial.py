"""The binomial distribution."""

from fractions import Fraction
from math import fsum
from typing import Any

from dicebook.distribution import Distribution
from dicebook.support.arguments import real_number, whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_TRIALS = 10_000
MAX_EXACT_TRIALS = 2000
_BILLION = 10**9


def binomial(trials: int, chance: Fraction | float) -> Distribution[Any]:
    """The number of hits in up to 10,000 independent `trials`, each with this `chance`.

    Up to 2,000 trials its chances are exact, and beyond that floats.

    The chance is taken as the nearest fraction of up to nine digits, so the float 1/6 is one sixth.
    Within a billionth of 0 or 1 there is no such fraction, and the chance is refused.

    >>> binomial(5, 1 / 6).at_least(3)
    Fraction(23, 648)
    """
    trials = whole_number(trials, "trials", 0, MAX_TRIALS)
    hit, whole = as_fraction(chance, "chance").as_integer_ratio()
    if trials > MAX_EXACT_TRIALS:
        return Distribution(dict(enumerate(count_chances(trials, hit / whole))))
    if hit == whole:
        return Distribution.of_counts(dict.fromkeys(range(trials), 0) | {trials: 1})
    # Each weight from the one before, since powers with thousands of digits are slow.
    miss = whole - hit
    weights = [miss**trials]
    for k in range(trials):
        weights.append(weights[-1] * ((trials - k) * hit) // ((k + 1) * miss))
    return Distribution.of_counts(dict(enumerate(weights)))


def count_chances(trials: int, chance: float) -> list[float]:
    """The binomial chances of 0 to `trials` hits, in floats and so quick for any size."""
    # Working outwards from the likeliest count, nothing can overflow.
    likeliest = min(trials, int((trials + 1) * chance))
    weights = [1.0] * (trials + 1)
    for hits in range(likeliest, trials):
        weights[hits + 1] = weights[hits] * (trials - hits) / (hits + 1) * chance / (1 - chance)
    for hits in range(likeliest, 0, -1):
        weights[hits - 1] = weights[hits] * hits / (trials - hits + 1) * (1 - chance) / chance
    total = fsum(weights)
    return [weight / total for weight in weights]


def as_fraction(chance: Fraction | float, name: str) -> Fraction:
    """A chance from 0 to 1 as a fraction. One that is a fraction of nine digits stays exact."""
    real_number(chance, name, 1)
    given = chance if isinstance(chance, Fraction) else Fraction(str(chance))
    if 0 < min(given, 1 - given) * _BILLION < 1:
        raise Refusal(
            _(
                "{name} must be 0, 1 or at least a billionth away from both, not {value}.",
                name=name,
                value=quoted(chance),
            )
        )
    return given.limit_denominator(_BILLION)
