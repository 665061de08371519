"""A simulated value with its standard error."""

from dataclasses import dataclass
from math import sqrt
from typing import Self

from dicebook.support.arguments import whole_number
from dicebook.wording import numbers
from dicebook.wording.sentences import ngettext

__all__ = ["Estimate"]


@dataclass(frozen=True)
class Estimate:
    """The `value` that so many `trials` gave, and its `standard_error`: how far off it may be.

    >>> print(Estimate.of_share(2000, 10_000))
    0.20000 ± 0.00400 (10,000 trials)
    """

    value: float
    standard_error: float
    trials: int

    @classmethod
    def of_share(cls, hits: int, trials: int) -> Self:
        """Estimate a probability from the `hits`: in how many of the `trials` it happened."""
        trials = whole_number(trials, "trials", 1, 10**15)
        share = whole_number(hits, "hits", 0, trials) / trials
        return cls(share, sqrt(share * (1 - share) / trials), trials)

    def __str__(self) -> str:
        return ngettext(
            "{value} ± {error} ({count} trial)",
            "{value} ± {error} ({count} trials)",
            self.trials,
            value=numbers.decimal(self.value, 5),
            error=numbers.decimal(self.standard_error, 5),
        )
