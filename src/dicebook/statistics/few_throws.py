"""The p-value of χ² where its curve cannot be trusted, from the counts' own distribution.

With n throws, χ² = Σ count² / (n × chance) − n. So the classes take their counts one after
another, each a binomial share of the throws that are left, and all that matters of the earlier
ones is their *score*: the sum of count² / chance.
"""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from dicebook.statistics.binomial import count_chances

# About a second. The faces and the patterns of dice never need a tenth of it.
_MAX_TERMS = 2_000_000
# Scores are whole numbers of this many parts, so that equal ones are gathered.
_PARTS = 10**30


def counted_tail(statistic: Fraction, throws: int, chances: Iterable[Fraction]) -> float | None:
    """The chance of a χ² of at least `statistic`, or None if there is too much to count.

    >>> round(1 / counted_tail(Fraction(20), 4, [Fraction(1, 6)] * 6))
    216
    """
    # Rounding to parts takes less than throws² from a score, and must not lose a tie.
    target = int((statistic + throws) * throws * _PARTS) - throws**2
    *classes, commonest = sorted(chances)
    undecided: dict[int, dict[int, float]] = {throws: {0: 1.0}}  # by throws left, then by score
    reached, missed, rest, steps = 0.0, 0.0, Fraction(1), 0
    for chance, rarest_to_come in zip(classes, [*classes[1:], commonest], strict=True):
        steps += sum((left + 1) * (len(scores) + 1) for left, scores in undecided.items())
        if steps > _MAX_TERMS:
            return None
        share, rest = float(chance / rest), rest - chance
        # The throws left score least if spread as expected, and most if all in the rarest class.
        own, least, most = (_PARTS // p for p in (chance, rest, rarest_to_come))
        earlier, undecided = undecided, defaultdict(lambda: defaultdict(float))
        for before, scores in earlier.items():
            for count, likelihood in enumerate(count_chances(before, share)):
                left, gain = before - count, own * count**2
                sure, possible = (target - gain - each * left**2 for each in (least, most))
                for score, so_far in scores.items():
                    if score >= sure:
                        reached += so_far * likelihood
                    elif score >= possible:
                        undecided[left][score + gain] += so_far * likelihood
                    else:
                        missed += so_far * likelihood
    # The two miss 1 by their rounding, and a certainty must not.
    return reached / (reached + missed)
