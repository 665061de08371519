"""The keep-the-most chain, counted. Plain fractions, so that a browser needs no SymPy.

The state is the size of the largest group of equal dice. Each step keeps that group and rolls
the rest. The first roll starts from state 1: keeping one die is as good as rolling it.
"""

from collections import Counter
from collections.abc import Iterator
from fractions import Fraction
from math import comb, factorial, prod
from operator import mul
from typing import Any

from dicebook.chains.first_step import after, starting_in, waits
from dicebook.distribution import Distribution
from dicebook.support.arguments import whole_number
from dicebook.throws import MAX_DICE

MAX_SIDES = 1000
_MAX_MATCHING_ROLLS = 1000
_NEGLIGIBLE_TAIL = 1e-14

Row = tuple[Fraction, ...]


def count_outcomes(dice: int, held: int, sides: Any) -> list[Any]:  # noqa: ANN401
    """How many outcomes of the other dice lead from `held` alike to 1, 2, … alike.

    Only + and × touch `sides`, so it may be a number or a SymPy symbol.
    """
    rolled = dice - held
    counts = [0] * dice
    for matches in range(rolled + 1):
        for rivals in _partitions(rolled - matches, rolled):
            positions = comb(rolled, matches) * _groupings(rivals)
            faces = prod(sides - taken for taken in range(1, len(rivals) + 1))
            counts[max((held + matches, *rivals)) - 1] += positions * faces
    return counts


def matching_rows(dice: int = 5, sides: int = 6) -> tuple[Row, ...]:
    """The transition matrix for 2 to 10 dice with 2 to 1,000 `sides`.

    >>> matching_rows(dice=2)[0]
    (Fraction(5, 6), Fraction(1, 6))
    """
    dice = whole_number(dice, "dice", 2, MAX_DICE)
    sides = whole_number(sides, "sides", 2, MAX_SIDES)
    return tuple(
        tuple(Fraction(n, sides ** (dice - held)) for n in count_outcomes(dice, held, sides))
        for held in range(1, dice + 1)
    )


def matching_distribution(rolls: int, dice: int = 5, sides: int = 6) -> Row:
    """The chance of each state after 0 to 1,000 `rolls` of dice with `sides`; all alike is last.

    >>> matching_distribution(3)[-1]
    Fraction(347897, 7558272)
    """
    rolls = whole_number(rolls, "rolls", 0, _MAX_MATCHING_ROLLS)
    rows = matching_rows(dice, sides)
    return after(rows, starting_in(0, rows), rolls)


def matching_wait(dice: int = 5, sides: int = 6) -> Distribution[float]:
    """The roll on which all dice with `sides` first match, in floats, less a tail below 1e-14.

    >>> wait = matching_wait()
    >>> wait.mode, wait.median, round(wait.mean, 2)
    (7, 10, 11.09)
    """
    rows = matching_rows(dice, sides)
    columns = [list(map(float, column)) for column in zip(*rows, strict=True)]
    running, finishing = [1.0] + [0.0] * (len(rows) - 2), dict[int, float]()
    while sum(running) > _NEGLIGIBLE_TAIL:
        *running, finishing[len(finishing) + 1] = (sum(map(mul, running, c)) for c in columns)
    return Distribution(finishing)


def matching_mean(dice: int = 5, sides: int = 6) -> Fraction:
    """The mean number of rolls until all dice, with so many `sides`, are alike.

    >>> matching_mean(dice=2)
    Fraction(6, 1)
    """
    rows = matching_rows(dice, sides)
    return Fraction(waits(rows, [len(rows) - 1])[0])


def _partitions(total: int, largest: int) -> Iterator[tuple[int, ...]]:
    if total == 0:
        yield ()
    for first in range(1, min(total, largest) + 1):
        for rest in _partitions(total - first, first):
            yield (first, *rest)


def _groupings(sizes: tuple[int, ...]) -> int:
    """The ways to split distinct dice into unnamed groups of these sizes."""
    orders = prod(map(factorial, (*sizes, *Counter(sizes).values())))
    return factorial(sum(sizes)) // orders
