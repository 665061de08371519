"""Real throws beside what fair dice would give."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import ceil
from typing import Any

from dicebook.statistics.chi_squared import (
    MAX_COUNT,
    checked_classes,
    chi_square,
    chi_square_tail,
)
from dicebook.statistics.few_throws import counted_tail
from dicebook.support.arguments import several, whole_number
from dicebook.support.refusal import Refusal, quoted
from dicebook.throws import FACES, Pattern, Throw, ThrowLike, parse, pattern, pattern_weights
from dicebook.wording.sentences import _, any_of, ngettext

FAIR = (Fraction(1, len(FACES)),) * len(FACES)
# The usual rule of thumb for when the χ² curve can be trusted.
LEAST_EXPECTED = 5
_SIMULATED_COUNTS = 10**7


@dataclass(frozen=True)
class Comparison:
    """Classes with their `labels`, `observed` counts and `chances` under fair dice."""

    labels: tuple[str, ...]
    observed: tuple[int, ...]
    chances: tuple[Fraction, ...]

    def __post_init__(self) -> None:
        observed, chances = checked_classes(self.observed, self.chances)
        labels = tuple(several(self.labels, "labels"))
        if len(labels) != len(observed):
            raise Refusal(
                ngettext(
                    "Expected {count} label, not {value}.",
                    "Expected {count} labels, not {value}.",
                    len(observed),
                    value=quoted(self.labels),
                )
            )
        object.__setattr__(self, "labels", labels)
        object.__setattr__(self, "observed", observed)
        object.__setattr__(self, "chances", chances)

    @property
    def expected(self) -> tuple[Fraction, ...]:
        """The mean count of each class under fair dice."""
        total = sum(self.observed)
        return tuple(total * chance for chance in self.chances)

    @property
    def statistic(self) -> Fraction:
        """χ²: how far the observed counts are from the expected ones."""
        return chi_square(self.observed, self.chances)

    @property
    def degrees(self) -> int:
        """The degrees of freedom: one less than the number of classes."""
        return len(self.observed) - 1

    @cached_property
    def p_value(self) -> float:
        """The chance that fair dice are at least this far off.

        It comes from the χ² curve if every class expects 5 or more, and is otherwise exact. Only
        with classes of your own can there be too much to count. It is then estimated from 10,000
        to 1,000,000 simulated repeats, always the same ones, and is at least one over their number.

        >>> round(compare_counts([4, 0, 0, 0, 0, 0]).p_value, 5)
        0.00463
        """
        statistic, throws, chances = self.statistic, sum(self.observed), self.chances
        if (tail := fair_tail(statistic, throws, chances)) is not None:
            return tail
        from dicebook.statistics.repeats import count_reaching, repeat_chi_square

        trials = min(10**6, _SIMULATED_COUNTS // len(chances))
        repeats = repeat_chi_square(throws, chances, chances, trials, seed=1)
        # The observed counts are one more repeat, so that the estimate errs on the safe side.
        return (count_reaching(repeats, statistic) + 1) / (trials + 1)


def compare_counts(counts: Iterable[int] | Mapping[Any, int]) -> Comparison:
    """Compare the `counts` of faces 1 to 6 with a fair die, or any that `read_counts` returns.

    >>> compare_counts([5, 8, 9, 10, 12, 16]).statistic
    Fraction(7, 1)
    """
    if isinstance(counts, Mapping):
        if counts and set(counts) <= set(Pattern):
            return _compare_patterns(
                {p: whole_number(counts.get(p, 0), _("A count"), 0, MAX_COUNT) for p in Pattern}
            )
        if not set(counts) <= set(FACES):
            raise Refusal(
                _(
                    "Counts go by the faces 1 to 6 or by patterns, not {value}.",
                    value=quoted(counts),
                )
            )
        counts = [counts.get(face, 0) for face in FACES]
    return Comparison(tuple(map(str, FACES)), *checked_classes(counts, FAIR))


def compare_faces(throws: Iterable[ThrowLike]) -> Comparison:
    """Compare how often each face fell, over all dice of all `throws`, with a fair die.

    >>> compare_faces(["11234", "66655"]).observed
    (2, 1, 1, 1, 2, 3)
    """
    tally = _tally(throws)
    return compare_counts(
        sum(throw.count(face) * times for throw, times in tally.items()) for face in FACES
    )


def compare_patterns(throws: Iterable[ThrowLike]) -> Comparison:
    """Compare the patterns of five dice, given 11 `throws` or more.

    The patterns with the most dice alike are pooled, until the pool expects 5 throws.

    >>> compare_patterns(["11234", "66655"] * 6).observed
    (0, 6, 6)
    """
    counts: Counter[Pattern] = Counter()
    for throw, times in _tally(throws).items():
        counts[pattern(throw)] += times
    return _compare_patterns(counts)


def _compare_patterns(counts: Mapping[Pattern, int]) -> Comparison:
    classes = _pool_patterns(sum(counts.values()))
    return Comparison(
        tuple(any_of([first.label, *(p.phrase for p in rest)]) for first, *rest in classes),
        tuple(sum(counts[member] for member in members) for members in classes),
        tuple(map(_chance, classes)),
    )


def _tally(throws: Iterable[ThrowLike]) -> Counter[Throw]:
    if isinstance(throws, str) or not isinstance(throws, Iterable):
        raise Refusal(_("Expected a list of throws, not {value}.", value=quoted(throws)))
    # A million throws from a file are a few hundred tuples over and over, so each is parsed
    # once. They are told apart by identity, because (True, 2) == (1, 2).
    listed = list(throws)
    distinct = dict(zip(map(id, listed), listed, strict=True))
    tally: Counter[Throw] = Counter()
    for identity, times in Counter(map(id, listed)).items():
        tally[parse(distinct[identity])] += times
    if not tally:
        raise Refusal(_("There are no throws to compare."))
    return tally


def _pool_patterns(throws: int) -> list[tuple[Pattern, ...]]:
    """The classes in the order of `Pattern`, with the pool of the most alike last.

    Invented throws have too few repeats. Pooled with the rare patterns, their surplus of "all
    different" would cancel their lack of those, so that class stays apart even while it is small.
    """
    needed = ceil(1 / _chance([Pattern.ALL_DIFFERENT]))
    if throws < needed:
        raise Refusal(
            ngettext(
                "Comparing patterns takes at least {count} throw, not {found}.",
                "Comparing patterns takes at least {count} throws, not {found}.",
                needed,
                found=throws,
            )
        )
    apart = list(Pattern)
    pool = [apart.pop()]
    while throws * _chance(pool) < LEAST_EXPECTED and apart[-1] is not Pattern.ONE_PAIR:
        pool.insert(0, apart.pop())
    return [*((kind,) for kind in apart), tuple(pool)]


def follows_curve(throws: int, chances: Iterable[Fraction]) -> bool:
    """Whether the χ² curve can be trusted."""
    return throws * min(chances) >= LEAST_EXPECTED


def fair_tail(statistic: Fraction, throws: int, chances: tuple[Fraction, ...]) -> float | None:
    """The chance that fair dice reach this χ², or None if only a simulation can tell."""
    if follows_curve(throws, chances):
        return chi_square_tail(statistic, len(chances) - 1)
    return counted_tail(statistic, throws, chances)


def _chance(members: Iterable[Pattern]) -> Fraction:
    weights = pattern_weights()
    return Fraction(sum(weights[member] for member in members), sum(weights.values()))
