"""The binomial test: is this count too high, or too low, for a given chance?"""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from math import fsum

from dicebook.support.arguments import one_of, real_number, whole_number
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
_TIE_FACTOR = 1 + 1e-10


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

    def p_value(self, hits: int) -> float:
        """The chance of `hits` or a more extreme count; for "both", twice the smaller tail."""
        hits = whole_number(hits, "hits", 0, self.trials)
        return min(1.0, *(tail[hits] for tail in self._tails.values()))

    def rejects(self, hits: int) -> bool:
        """Whether the p-value of so many `hits` is at most the level."""
        return self.p_value(hits) <= self.level * _TIE_FACTOR

    @cached_property
    def critical_counts(self) -> tuple[int | None, int | None]:
        """The test rejects up to the first count, and from the second. None stands for never."""
        limit = self.level * _TIE_FACTOR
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


def proper_share(value: object, name: str) -> float:
    """A level or a confidence, which is neither 0 nor 1."""
    share = real_number(value, name, 1)
    if share in (0, 1):
        raise Refusal(
            _("{name} must be above 0 and below 1, not {value}.", name=name, value=quoted(value))
        )
    return share
