"""χ² in random repeats of an experiment. It needs NumPy, which a browser has to fetch."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np
from numpy.typing import NDArray

from dicebook.support.arguments import checked_seed, whole_number

MAX_REPEATS = 10**6
# Equal statistics can differ in their last bits when their terms are added in another order.
ROUNDING_ERROR = 1e-9
_REPEATS_AT_A_TIME = 10_000


def repeat_chi_square(
    throws: int,
    actual: Sequence[Fraction],
    assumed: Sequence[Fraction],
    trials: int,
    seed: int | None,
) -> NDArray[np.float64]:
    """χ² against the `assumed` chances, in each of so many `trials` under the `actual` ones."""
    trials = whole_number(trials, "trials", 1, MAX_REPEATS)
    generator = np.random.default_rng(checked_seed(seed))
    expected = np.array([float(throws * chance) for chance in assumed])
    statistics = np.empty(trials)
    for batch in np.split(statistics, range(_REPEATS_AT_A_TIME, trials, _REPEATS_AT_A_TIME)):
        counts = generator.multinomial(throws, np.array(actual, dtype=float), size=len(batch))
        batch[:] = ((counts - expected) ** 2 / expected).sum(axis=1)
    return statistics


def count_reaching(statistics: NDArray[np.float64], observed: Fraction) -> int:
    return int((statistics >= float(observed) * (1 - ROUNDING_ERROR)).sum())
