"""The χ² test by simulation: fair dice for its p-value, a biased die for its power."""

from collections.abc import Iterable
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from dicebook.estimate import Estimate
from dicebook.statistics.chi_squared import MAX_COUNT, checked_chances
from dicebook.statistics.fairness import FAIR, Comparison, fair_tail
from dicebook.statistics.repeats import ROUNDING_ERROR, count_reaching, repeat_chi_square
from dicebook.statistics.significance import proper_share
from dicebook.support.arguments import of_type, whole_number
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _


def simulate_statistics(
    comparison: Comparison, trials: int = 10_000, seed: int | None = None
) -> NDArray[np.float64]:
    """χ² in each of up to 1,000,000 `trials`, which repeat a `comparison` with fair dice.

    >>> from dicebook.classroom import compare_counts
    >>> len(simulate_statistics(compare_counts([10] * 6), trials=100))
    100
    """
    chances = of_type(comparison, Comparison, "comparison").chances
    return repeat_chi_square(sum(comparison.observed), chances, chances, trials, seed)


def simulate_p_value(
    comparison: Comparison, trials: int = 10_000, seed: int | None = None
) -> Estimate:
    """The share of so many `trials` with fair dice whose χ² is at least that of the `comparison`.

    >>> from dicebook.classroom import compare_counts
    >>> round(simulate_p_value(compare_counts([5, 8, 9, 10, 12, 16]), seed=1).value, 1)
    0.2
    """
    statistics = simulate_statistics(comparison, trials, seed)
    return Estimate.of_share(count_reaching(statistics, comparison.statistic), trials)


def detection_chance(
    chances: Iterable[Fraction | float],
    throws: int,
    level: float = 0.05,
    trials: int = 10_000,
    seed: int | None = None,
) -> Estimate:
    """How often `throws` throws of one die with these six `chances` give p ≤ `level`.

    That is estimated from up to 1,000,000 `trials`.

    >>> detection_chance([0.1] * 5 + [0.5], throws=600, seed=1).value
    1.0
    """
    actual = checked_chances(chances)
    if len(actual) != len(FAIR):
        raise Refusal(_("A die has 6 chances, not {number}.", number=len(actual)))
    level = proper_share(level, "level")
    throws = whole_number(throws, "throws", 1, MAX_COUNT)
    statistics = repeat_chi_square(throws, actual, FAIR, trials, seed)
    noticed = statistics > _critical_value(level, throws) + ROUNDING_ERROR
    return Estimate.of_share(int(noticed.sum()), trials)


def _critical_value(level: float, throws: int) -> float:
    """The χ² beyond which a die's p-value is at most `level`, by bisection."""
    low, high = 0.0, 2000.0
    while high - low > 1e-12:
        middle = (low + high) / 2
        tail = fair_tail(Fraction(middle), throws, FAIR)
        assert tail is not None  # one die can always be counted
        if tail > level * (1 + ROUNDING_ERROR):
            low = middle
        else:
            high = middle
    return high
