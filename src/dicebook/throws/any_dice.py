"""The best chance of any event, with any dice. `throws` exports it.

With one roll left, the value of a keep is the mean over the face of one more die::

    mean(keep) = sum(chance[face] * mean(keep + face) for face in faces)

down from the whole throws, whose values are known. With one more roll to come, a throw is worth
the best of its keeps, which is found one die at a time as well::

    best(dice) = max(mean(dice), *(best(dice - face) for face in dice))

Values are whole numbers over one denominator, since a `Fraction` takes a gcd at every step.
"""

from bisect import bisect
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Set
from fractions import Fraction
from itertools import combinations_with_replacement, islice
from math import comb, factorial, gcd, lcm, log10, prod
from numbers import Rational
from typing import Any, TypeAlias

from dicebook.support.arguments import real_number, whole_number, yes_or_no
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _

Weight: TypeAlias = float | Fraction
Faces: TypeAlias = tuple[int, ...]
# For each size of keep, for each keep and for each face: where the keep is with that face added.
Links: TypeAlias = list[list[list[int]]]

_MAX_COUNT = 100  # of dice, of sides and of rolls
_MAX_DISTINCT_THROWS = 200_000
_MAX_SEARCH_STEPS = 2_000_000
MAX_DIGITS = 4000  # Python will not print a whole number much longer than this


def probability(
    event: Callable[[Faces], object],
    dice: int = 5,
    sides: int = 6,
    rolls: int = 1,
    weights: Iterable[Weight] | Mapping[int, Weight] | None = None,
) -> Fraction:
    """The exact chance that `event` holds after the last of `rolls`, with the best play for it.

    `event` is given a throw, a sorted tuple of faces from 1 to `sides`, and returns True or False.
    Between rolls any dice may be kept, as in Kniffel. `weights` loads the dice: it has a number
    for each face, in a list or as ``{face: weight}``, and the chances are in proportion to them.
    A float counts as the fraction that was meant, so 0.1 is one tenth and ``1 / 3`` one third.

    `dice`, `sides` and `rolls` are each at most 100. Between them they may make 200,000 different
    throws, 2,000,000 steps (a keep, a face and a reroll) and a denominator of 4,000 digits. That
    allows 26 ordinary dice in one roll, 19 in three, or five dice of 20 sides in ten rolls.

    >>> probability(lambda throw: sum(throw) == 7, dice=2)
    Fraction(1, 6)
    >>> probability(lambda throw: len(set(throw)) == 1, rolls=3)
    Fraction(347897, 7558272)
    >>> probability(lambda throw: 6 in throw, dice=2, weights=[1, 1, 1, 1, 1, 2])
    Fraction(24, 49)
    """
    if not callable(event):
        raise Refusal(
            _(
                "event must be a function of a throw, like {example}, not {value}.",
                example="lambda throw: sum(throw) > 20",
                value=quoted(event),
            )
        )
    dice = whole_number(dice, "dice", 1, _MAX_COUNT)
    sides = whole_number(sides, "sides", 2, _MAX_COUNT)
    rolls = whole_number(rolls, "rolls", 1, _MAX_COUNT)
    shares = [1] * sides if weights is None else _whole_weights(weights, sides)
    _check_size(dice, shares, rolls)

    throws = _throws(dice, sides)
    values = [int(yes_or_no(event(throw), "event(throw)")) for throw in throws]
    links = _links(dice, sides) if rolls > 1 else []
    for _reroll in range(rolls - 1):
        values = _with_a_reroll(values, links, shares)
    ways = sum(
        _weight(throw, shares) * value for throw, value in zip(throws, values, strict=True) if value
    )
    return Fraction(ways, sum(shares) ** (dice * rolls))


def _throws(dice: int, sides: int) -> list[Faces]:
    return list(combinations_with_replacement(range(1, sides + 1), dice))


def _weight(throw: Faces, shares: list[int]) -> int:
    counts = Counter(throw)
    orders = factorial(len(throw)) // prod(map(factorial, counts.values()))
    return orders * prod(shares[face - 1] for face in throw)


def _links(dice: int, sides: int) -> Links:
    links, faces = [], range(1, sides + 1)
    for size in range(dice):
        places = {keep: place for place, keep in enumerate(_throws(size + 1, sides))}
        links.append([[places[_with(keep, f)] for f in faces] for keep in _throws(size, sides)])
    return links


def _with(keep: Faces, face: int) -> Faces:
    place = bisect(keep, face)
    return (*keep[:place], face, *keep[place:])


def _with_a_reroll(values: list[int], links: Links, shares: list[int]) -> list[int]:
    """The throws' values with one more roll to come. Their denominator grows by one roll's."""
    means = [values]
    for keeps in reversed(links):
        larger = means[-1]
        means.append(
            [sum(s * larger[place] for s, place in zip(shares, row, strict=True)) for row in keeps]
        )
    best = means.pop()
    for size, keeps in enumerate(links, start=1):
        scale = sum(shares) ** size  # a kept die is not rolled, so its factor is still missing
        smaller, best = best, [mean * scale for mean in means.pop()]
        for value, row in zip(smaller, keeps, strict=True):
            for place in row:
                best[place] = max(best[place], value)
    return best


def _whole_weights(weights: object, sides: int) -> list[int]:
    """The smallest whole numbers in the proportion of the `weights`."""
    faces = range(1, sides + 1)
    if isinstance(weights, Mapping):
        listed = [weights[face] for face in faces] if set(weights) == set(faces) else []
    elif isinstance(weights, str | bytes | Set) or not getattr(weights, "ndim", 1):
        listed = []
    else:
        listed = list(islice(weights, sides + 1)) if isinstance(weights, Iterable) else []
    if len(listed) != sides:
        raise Refusal(
            _(
                "With sides={sides}, weights needs one number for each face from 1 to {sides}, "
                "not {value}.",
                sides=sides,
                value=quoted(weights),
            )
        )
    exact = list(map(_fraction, listed))
    if not any(exact):
        raise Refusal(_("At least one face needs a weight above 0."))
    scale = lcm(*(weight.denominator for weight in exact))
    whole = [int(weight * scale) for weight in exact]
    common = gcd(*whole)
    return [weight // common for weight in whole]


def _fraction(weight: Any) -> Fraction:  # noqa: ANN401
    rounded = real_number(weight, _("A weight"))
    if isinstance(weight, Rational):
        return Fraction(int(weight.numerator), int(weight.denominator))
    simple = Fraction(rounded).limit_denominator(10**6)
    return simple if float(simple) == rounded else Fraction(str(rounded))


def _check_size(dice: int, shares: list[int], rolls: int) -> None:
    sides = len(shares)
    if comb(dice + sides - 1, dice) > _MAX_DISTINCT_THROWS:
        raise Refusal(
            _(
                "{dice} dice with {sides} sides make more than {limit} different throws. "
                "Take fewer dice or fewer sides.",
                dice=dice,
                sides=sides,
                limit=_MAX_DISTINCT_THROWS,
            )
        )
    if (rolls - 1) * comb(dice + sides - 1, sides) * sides > _MAX_SEARCH_STEPS:
        raise Refusal(
            _(
                "{rolls} rolls of {dice} dice with {sides} sides take more than {limit} steps. "
                "Take fewer rolls, dice or sides.",
                rolls=rolls,
                dice=dice,
                sides=sides,
                limit=_MAX_SEARCH_STEPS,
            )
        )
    if dice * rolls * log10(sum(shares)) > MAX_DIGITS:
        raise Refusal(
            _(
                "The exact chance could run to more than {limit} digits. "
                "Take fewer rolls or dice, or rounder weights.",
                limit=MAX_DIGITS,
            )
        )
