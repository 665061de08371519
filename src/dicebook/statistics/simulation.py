"""The χ² test by simulation: fair dice for its p-value, a biased die for its power."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from dicebook.estimate import Estimate
from dicebook.statistics.chi_squared import MAX_COUNT, checked_chances
from dicebook.statistics.fairness import FAIR, Comparison, fair_tail
from dicebook.support.arguments import checked_seed, of_type, real_number, whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

MAX_REPEATS = 10**6
_REPEATS_AT_A_TIME = 10_000
# Equal statistics can differ in their last bits when their terms are added in another order.
_TIE = 1e-9


def simulate_statistics(
    comparison: Comparison, trials: int = 10_000, seed: int | None = None
) -> NDArray[np.float64]:
    """χ² in each of up to 1,000,000 repeats of the same experiment with fair dice.

    >>> from dicebook.classroom import compare_counts
    >>> len(simulate_statistics(compare_counts([10] * 6), trials=100))
    100
    """
    chances = of_type(comparison, Comparison, "comparison").chances
    return _statistics(sum(comparison.observed), chances, chances, trials, seed)


def simulate_p_value(
    comparison: Comparison, trials: int = 10_000, seed: int | None = None
) -> Estimate:
    """The share of repeats with fair dice whose χ² is at least the one observed.

    >>> from dicebook.classroom import compare_counts
    >>> round(simulate_p_value(compare_counts([5, 8, 9, 10, 12, 16]), seed=1).value, 1)
    0.2
    """
    statistics = simulate_statistics(comparison, trials, seed)
    extreme = statistics >= float(comparison.statistic) * (1 - _TIE)
    return Estimate.of_share(int(extreme.sum()), trials)


def detection_chance(
    chances: Iterable[Fraction | float],
    throws: int,
    level: float = 0.05,
    trials: int = 10_000,
    seed: int | None = None,
) -> Estimate:
    """How often `throws` throws of one die with these six `chances` give p ≤ `level`.

    >>> detection_chance([0.1] * 5 + [0.5], throws=600, seed=1).value
    1.0
    """
    actual = checked_chances(chances)
    if len(actual) != len(FAIR):
        raise Refusal(_("A die has 6 chances, not {number}.", number=len(actual)))
    if real_number(level, "level", 1) in (0, 1):
        raise Refusal(
            _("{name} must be above 0 and below 1, not {value}.", name="level", value=quoted(level))
        )
    throws = whole_number(throws, "throws", 1, MAX_COUNT)
    statistics = _statistics(throws, actual, FAIR, trials, seed)
    noticed = statistics > _critical_value(level, throws) + _TIE
    return Estimate.of_share(int(noticed.sum()), trials)


def _statistics(
    total: int,
    actual: tuple[Fraction, ...],
    assumed: tuple[Fraction, ...],
    trials: int,
    seed: int | None,
) -> NDArray[np.float64]:
    trials = whole_number(trials, "trials", 1, MAX_REPEATS)
    generator = np.random.default_rng(checked_seed(seed))
    expected = np.array([float(total * chance) for chance in assumed])
    statistics = np.empty(trials)
    for batch in np.split(statistics, range(_REPEATS_AT_A_TIME, trials, _REPEATS_AT_A_TIME)):
        counts = generator.multinomial(total, np.array(actual, dtype=float), size=len(batch))
        batch[:] = ((counts - expected) ** 2 / expected).sum(axis=1)
    return statistics


def _critical_value(level: float, throws: int) -> float:
    """The χ² beyond which a die's p-value is at most `level`, by bisection."""
    low, high = 0.0, 2000.0
    while high - low > 1e-12:
        middle = (low + high) / 2
        tail = fair_tail(Fraction(middle), throws, FAIR)
        assert tail is not None  # one die can always be counted
        if tail > level * (1 + _TIE):
            low = middle
        else:
            high = middle
    return high
