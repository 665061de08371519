"""The permutation test of two players' whole scores, by random shuffles."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from math import ceil, sqrt
from random import Random

from dicebook.statistics.means import Sample

_CLASSES_A_SIDE = 14


class Shuffles:
    """Deals the cards out anew, and tallies by how much the first player's mean then leads.

    A deal is the places of the first player's cards among all `scores`. The leads are tallied in
    classes of one `width`, which lie alike on both sides: 1, 2, … upwards, and −1, −2, … downwards.
    """

    def __init__(self, first: Sequence[int], second: Sequence[int]) -> None:
        self.scores = (*first, *second)
        self.real_deal = range(len(first))
        self._total = sum(self.scores)
        self.real_lead = self.lead(self.real_deal)
        self.tally: Counter[int] = Counter()
        self.as_large: Counter[int] = Counter()
        """The part of the tally in which either player leads by at least the real lead."""
        spread = Sample.of(self.scores).standard_deviation * sqrt(1 / len(first) + 1 / len(second))
        size = abs(self.real_lead)
        reach = Fraction(ceil(max(3.5 * spread, 1.1 * size, 1)))
        # The real lead lies between two classes, unless it is too small for that.
        steps = round(size / reach * _CLASSES_A_SIDE)
        self.width = size / steps if steps else reach / _CLASSES_A_SIDE
        self._usual_classes = ceil(reach / self.width)

    def lead(self, deal: Sequence[int]) -> Fraction:
        """Exact, so that rounding loses no tie."""
        points = sum(map(self.scores.__getitem__, deal))
        mine, theirs = len(deal), len(self.scores) - len(deal)
        return Fraction(points * theirs - (self._total - points) * mine, mine * theirs)

    def shuffle(self, random: Random) -> Sequence[int]:
        """Tally a random deal, and return it."""
        deal = random.sample(range(len(self.scores)), len(self.real_deal))
        lead = self.lead(deal)
        place = (abs(lead) // self.width + 1) * (-1 if lead < 0 else 1)
        self.tally[place] += 1
        self.as_large[place] += abs(lead) >= abs(self.real_lead)
        return deal

    @property
    def classes(self) -> dict[int, Fraction]:
        """The middle of each class, as far out as any lead has been or is likely."""
        last = max([self._usual_classes, *map(abs, self.tally)])
        return {
            place: (place - Fraction(1 if place > 0 else -1, 2)) * self.width
            for place in range(-last, last + 1)
            if place
        }

    @property
    def p_value(self) -> Fraction:
        """The real deal counts as one more shuffle, so that a few shuffles cannot give 0."""
        return Fraction(self.as_large.total() + 1, self.tally.total() + 1)
