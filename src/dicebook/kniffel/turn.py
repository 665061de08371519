"""Exact odds for one turn played for a single box, by search over every keep.

The search runs backwards. With no roll left, a throw is worth its payoff. A keep is worth the
mean over the throws it can become, and a throw with a roll left is worth its best keep.
"""

from collections.abc import Mapping
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from dicebook.kniffel.boxes import DICE, ROLLS, Box
from dicebook.kniffel.scoring import score
from dicebook.support.arguments import whole_number
from dicebook.throws import FACES, Pattern, Throw, ThrowLike, parse, pattern, subsets, weights

MAX_ROLLS = 100
_OUTCOMES = len(FACES) ** DICE


class Case(NamedTuple):
    """First rolls that leave the same `chance`: their `outcomes`, and one of their keeps."""

    chance: Fraction
    outcomes: int
    keep: Throw


def probability(box: Box | Pattern | str, rolls: int = ROLLS) -> Fraction:
    """The best chance of scoring above zero in a `box` within 1 to 100 `rolls`.

    For a `throws.Pattern` in its place, it is the best chance of just that pattern.

    >>> probability("kniffel", rolls=1)
    Fraction(1, 1296)
    """
    goal = box if isinstance(box, Pattern) else Box(box)
    return _value((), goal, whole_number(rolls, "rolls", 1, MAX_ROLLS), points=False)


def first_roll_cases(goal: Box | Pattern, rolls: int) -> list[Case]:
    """What `probability` is the mean of, for two or more rolls. The best case comes first."""
    later, cases = _numerators(goal, rolls - 1, False), dict[int, Case]()
    for throw, keeps in _keeps().items():
        keep = max(reversed(keeps), key=later.__getitem__)
        case = cases.get(later[keep]) or Case(_value(keep, goal, rolls - 1, False), 0, keep)
        cases[later[keep]] = case._replace(outcomes=case.outcomes + weights(DICE)[throw])
    return sorted(cases.values(), reverse=True)


def expected_score(box: Box | str, rolls: int = ROLLS) -> Fraction:
    """The best expected points in a `box` within 1 to 100 `rolls`.

    >>> expected_score("chance")
    Fraction(70, 3)
    """
    return _value((), Box(box), whole_number(rolls, "rolls", 1, MAX_ROLLS), points=True)


def keep_scores(throw: ThrowLike, box: Box | str, rolls_left: int) -> dict[Throw, Fraction]:
    """The expected points in a `box` for every keep of 0 to 5 dice, with the best play afterwards.

    `rolls_left` is 1 to 100. Keeping all five passes one roll up, and may still use later ones.

    >>> keep_scores("13446", "chance", 1)[4, 4, 6]
    Fraction(21, 1)
    """
    return _by_keep(throw, box, rolls_left, points=True)


def keep_chances(throw: ThrowLike, box: Box | str, rolls_left: int) -> dict[Throw, Fraction]:
    """Like `keep_scores`, but the chance of scoring above zero in `box` with the `rolls_left`.

    >>> keep_chances("23455", "large_straight", 1)[2, 3, 4, 5]
    Fraction(1, 3)
    """
    return _by_keep(throw, box, rolls_left, points=False)


def _by_keep(
    throw: ThrowLike, box: Box | str, rolls_left: int, points: bool
) -> dict[Throw, Fraction]:
    keeps = subsets(parse(throw, DICE))
    rolls_left = whole_number(rolls_left, "rolls_left", 1, MAX_ROLLS)
    box = Box(box)
    return {keep: _value(keep, box, rolls_left, points) for keep in keeps}


def _value(keep: Throw, box: Box | Pattern, rolls: int, points: bool) -> Fraction:
    """The worth of a keep with `rolls` to come, in points or as a chance of scoring."""
    return Fraction(_numerators(box, rolls, points)[keep], _OUTCOMES**rolls)


@lru_cache(maxsize=256)
def _numerators(box: Box | Pattern, rolls: int, points: bool) -> Mapping[Throw, int]:
    """Every keep's worth over one denominator, since whole numbers are faster than fractions."""
    if rolls == 1 and isinstance(box, Pattern):
        payoffs = {throw: int(pattern(throw) == box) for throw in weights(DICE)}
    elif rolls == 1 and isinstance(box, Box):
        scores = {throw: score(throw, box) for throw in weights(DICE)}
        payoffs = {throw: s if points else int(s > 0) for throw, s in scores.items()}
    else:
        later = _numerators(box, rolls - 1, points)
        payoffs = {throw: max(later[keep] for keep in keeps) for throw, keeps in _keeps().items()}
    values = {throw: payoff * _OUTCOMES for throw, payoff in payoffs.items()}
    # Rolling several dice is the same as rolling them one after another.
    for size in reversed(range(DICE)):
        for keep in weights(size):
            grown = (values[tuple(sorted((*keep, face)))] for face in FACES)
            values[keep] = sum(grown) // len(FACES)
    return values


@cache
def _keeps() -> Mapping[Throw, tuple[Throw, ...]]:
    return {throw: subsets(throw) for throw in weights(DICE)}
