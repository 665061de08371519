"""Drawing without replacement."""

from fractions import Fraction
from math import comb

from dicebook.distribution import Distribution
from dicebook.support.arguments import whole_number

MAX_BALLS = 10**9
MAX_DRAWN = 2000


def hypergeometric(drawn: int, good: int, total: int) -> Distribution[Fraction]:
    """The number of good balls among up to 2,000 that are `drawn` without replacement, from an urn
    with so many `good` ones in a `total` of up to 10⁹.

    >>> hypergeometric(6, 6, 49)[6]
    Fraction(1, 13983816)
    """
    total = whole_number(total, "total", 1, MAX_BALLS)
    good = whole_number(good, "good", 0, total)
    drawn = whole_number(drawn, "drawn", 0, min(total, MAX_DRAWN))
    others = total - good
    least = max(0, drawn - others)
    ways = [comb(good, least) * comb(others, drawn - least)]
    for k in range(least, min(drawn, good)):
        ways.append(ways[-1] * ((good - k) * (drawn - k)) // ((k + 1) * (others - drawn + k + 1)))
    return Distribution.of_counts(dict(enumerate(ways, least)))
