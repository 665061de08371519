"""The binomial test: is this count too high, or too low, for a given chance?"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import ceil, floor, fsum, inf, sqrt

from dicebook.statistics import normal
from dicebook.statistics.binomial import count_chances
from dicebook.support.arguments import chosen_word, one_of, real_number, whole_number, yes_or_no
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording import numbers
from dicebook.wording.sentences import _, any_of, paragraph

MAX_TEST_TRIALS = 100_000
_SIDE_WORDS = {side: side for side in ("more", "fewer", "both")} | {
    "greater": "more",
    "right": "more",
    "less": "fewer",
    "left": "fewer",
    "two-sided": "both",
}
# A p-value that equals the level rejects, and rounding must not decide that.
TIE_FACTOR = 1 + 1e-10


@dataclass(frozen=True, repr=False)
class BinomialTest:
    """A test of the null hypothesis that each of 1 to 100,000 `trials` hits with this `chance`.

    The `side` says what you suspect: "more" hits than that, "fewer", or "both". A two-sided test
    gives half the `level` to each tail. A notebook shows the test as its decision rule.

    >>> test = BinomialTest(100, 1 / 6, "more")
    >>> test
    Reject the null hypothesis if the count is at least 24. A true one ... 3.79%.
    >>> round(test.p_value(20), 3), round(test.power(1 / 4), 3)
    (0.22, 0.629)
    """

    trials: int
    chance: Fraction | float
    side: str
    level: Fraction | float = 0.05

    def __post_init__(self) -> None:
        object.__setattr__(self, "trials", whole_number(self.trials, "trials", 1, MAX_TEST_TRIALS))
        object.__setattr__(self, "chance", real_number(self.chance, "chance", 1))
        object.__setattr__(self, "side", one_of(self.side, _SIDE_WORDS, "side"))
        object.__setattr__(self, "level", proper_share(self.level, "level"))

    def p_value(self, hits: int, two_sided: str = "doubled") -> float:
        """The chance of `hits` or a more extreme count.

        For "both" there are two conventions, and `two_sided` names one. "doubled" is twice the
        smaller tail, and the test decides by that. "unlikely" adds up every count that is no
        likelier than this one.

        >>> test = BinomialTest(50, 1 / 6, "both")
        >>> round(test.p_value(14), 4), round(test.p_value(14, "unlikely"), 4)
        (0.0614, 0.0373)
        """
        hits = whole_number(hits, "hits", 0, self.trials)
        convention = chosen_word(two_sided, ("doubled", "unlikely"), "two_sided")
        if (self.side, convention) == ("both", "unlikely"):
            chances = count_chances(self.trials, float(self.chance))
            return min(1.0, fsum(p for p in chances if p <= chances[hits] * TIE_FACTOR))
        return min(1.0, *(tail[hits] for tail in self._tails.values()))

    def rejects(self, hits: int) -> bool:
        """Whether the p-value of so many `hits` is at most the level."""
        return self.p_value(hits) <= self.level * TIE_FACTOR

    @cached_property
    def critical_counts(self) -> tuple[int | None, int | None]:
        """The test rejects up to the first count, and from the second. None stands for never."""
        limit = self.level * TIE_FACTOR
        fewer, more = (
            [hits for hits, tail in enumerate(self._tails.get(side, ())) if tail <= limit]
            for side in ("fewer", "more")
        )
        return max(fewer, default=None), min(more, default=None)

    def power(self, chance: Fraction | float) -> float:
        """How likely the test is to reject if this is the true `chance`."""
        chances = count_chances(self.trials, real_number(chance, "chance", 1))
        low, high = self.critical_counts
        below = [] if low is None else chances[: low + 1]
        above = [] if high is None else chances[high:]
        return min(1.0, fsum(below + above))

    def by_normal_curve(self, *, corrected: bool = False) -> "NormalTest":
        """The same test with the normal curve for the count; if `corrected`, for continuity."""
        proper_share(self.chance, "chance")
        return NormalTest(self, yes_or_no(corrected, "corrected"))

    def __repr__(self) -> str:
        low, high = self.critical_counts
        regions = [] if low is None else [_("at most {count}", count=low)]
        regions += [] if high is None else [_("at least {count}", count=high)]
        if not regions:
            return _("At this level, no count rejects the null hypothesis.")
        return paragraph(
            _("Reject the null hypothesis if the count is {region}.", region=any_of(regions)),
            _(
                "A true one is rejected with chance {chance}.",
                chance=numbers.percent(self.power(self.chance)),
            ),
        )

    def _repr_markdown_(self) -> str:
        return repr(self)

    @cached_property
    def _tails(self) -> dict[str, list[float]]:
        """Each count's tail on the sides that are tested, doubled if there are two."""
        chances = count_chances(self.trials, float(self.chance))
        tails = {"fewer": list(accumulate(chances)), "more": list(accumulate(chances[::-1]))[::-1]}
        if self.side == "both":
            return {side: [2 * tail for tail in values] for side, values in tails.items()}
        return {self.side: tails[self.side]}


@dataclass(frozen=True)
class NormalTest:
    """An `exact` test, approximated. If it is `corrected`, a count reaches half a unit each way.

    >>> test = BinomialTest(100, 1 / 6, "more").by_normal_curve()
    >>> test.critical_counts, round(test.p_value(20), 3), round(test.power(1 / 4), 3)
    ((None, 23), 0.186, 0.695)
    """

    exact: BinomialTest
    corrected: bool

    @property
    def critical_z(self) -> float:
        """How many standard deviations from the mean the test begins to reject."""
        return normal.z_above(float(self.exact.level) / (2 if self.exact.side == "both" else 1))

    @property
    def limits(self) -> tuple[float, float]:
        """Those two places. On a side that is not tested, the limit is infinite."""
        mean, spread = self._curve(self.exact.chance)
        side, margin = self.exact.side, self.critical_z * spread
        return -inf if side == "more" else mean - margin, inf if side == "fewer" else mean + margin

    @property
    def critical_counts(self) -> tuple[int | None, int | None]:
        """The test rejects up to the first count, and from the second. None stands for never."""
        low, high = self.limits[0] - self._half, self.limits[1] + self._half
        return floor(low) if low >= 0 else None, ceil(high) if high <= self.exact.trials else None

    def statistic(self, hits: int) -> float:
        """z, which is the distance of so many `hits` from the mean, in standard deviations."""
        mean, spread = self._curve(self.exact.chance)
        distance = whole_number(hits, "hits", 0, self.exact.trials) - mean
        inwards = max(-self._half, min(distance, self._half))
        shifts = {"more": self._half, "fewer": -self._half, "both": inwards}
        return (distance - shifts[self.exact.side]) / spread

    def p_value(self, hits: int) -> float:
        """The area beyond the `statistic` of so many `hits`; for "both", on either side."""
        z = self.statistic(hits)
        areas = {"more": normal.area(z), "fewer": normal.area(-z), "both": 2 * normal.area(abs(z))}
        return areas[self.exact.side]

    def power(self, chance: Fraction | float) -> float:
        """The area beyond the `limits`, under the curve of this true `chance`.

        If `corrected`, it is the area over the counts that reject.
        """
        mean, spread = self._curve(proper_share(chance, "chance"))
        low, high = self.limits
        if self.corrected:
            last, first = self.critical_counts
            low, high = -inf if last is None else last + 0.5, inf if first is None else first - 0.5
        return normal.area(high=(low - mean) / spread) + normal.area((high - mean) / spread)

    @property
    def _half(self) -> float:
        return 0.5 * self.corrected

    def _curve(self, chance: Fraction | float) -> tuple[float, float]:
        mean = self.exact.trials * float(chance)
        return mean, sqrt(mean * (1 - chance))


def proper_share(value: object, name: str) -> float:
    """A level or a confidence, which is neither 0 nor 1."""
    share = real_number(value, name, 1)
    if share in (0, 1):
        raise Refusal(
            _("{name} must be above 0 and below 1, not {value}.", name=name, value=quoted(value))
        )
    return share
