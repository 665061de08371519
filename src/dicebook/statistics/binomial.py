"""The binomial distribution."""

from fractions import Fraction

from dicebook.distribution import Distribution
from dicebook.support.arguments import real_number, whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_EXACT_TRIALS = 2000
_BILLION = 10**9


def binomial(trials: int, chance: Fraction | float) -> Distribution[Fraction]:
    """The number of hits in up to 2,000 independent `trials`, each with this `chance`.

    The chance is taken as the nearest fraction of up to nine digits, so the float 1/6 is one sixth.
    Within a billionth of 0 or 1 there is no such fraction, and the chance is refused.

    >>> binomial(5, 1 / 6).at_least(3)
    Fraction(23, 648)
    """
    trials = whole_number(trials, "trials", 0, MAX_EXACT_TRIALS)
    hit, whole = _as_fraction(chance, "chance").as_integer_ratio()
    if hit == whole:
        return Distribution.of_counts(dict.fromkeys(range(trials), 0) | {trials: 1})
    # Each weight from the one before, since powers with thousands of digits are slow.
    miss = whole - hit
    weights = [miss**trials]
    for k in range(trials):
        weights.append(weights[-1] * ((trials - k) * hit) // ((k + 1) * miss))
    return Distribution.of_counts(dict(enumerate(weights)))


def _as_fraction(chance: Fraction | float, name: str) -> Fraction:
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
