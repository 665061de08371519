"""What `rules.entries` allows, asked once instead of once for each state."""

from functools import cache

from dicebook.kniffel.boxes import DICE, LOWER, UPPER, Box
from dicebook.kniffel.position import Entry, Position
from dicebook.kniffel.rules import Rules, entries
from dicebook.kniffel.solver.hands import THROWS
from dicebook.throws import FACES

FIVE_ALIKE = {THROWS.index((face,) * DICE): face for face in FACES}
"""The only throws whose entries depend on the position: their place in THROWS, and their face."""


@cache
def plain_entries() -> tuple[tuple[Entry, ...], tuple[tuple[int, ...], ...]]:
    """Every distinct entry on an empty card, and for each throw the numbers of its thirteen."""
    numbers: dict[Entry, int] = {}
    empty = Position()
    by_throw = tuple(
        tuple(numbers.setdefault(entry, len(numbers)) for entry in entries(empty, throw).values())
        for throw in THROWS
    )
    return tuple(numbers), by_throw


def five_alike_entries(
    face: int, matching_filled: bool, lower: Position, rules: Rules
) -> dict[Box, Entry]:
    """The entries for five alike. Those in boxes that are filled must still be left out.

    The rules look at the Kniffel box, at the matching upper box, and at whether any lower box is
    open. So the emptiest card that agrees on these three answers for all the others.
    """
    filled = lower.filled if len(lower.filled) == len(LOWER) else lower.filled & {Box.KNIFFEL}
    if matching_filled:
        filled |= {UPPER[face - 1]}
    return _ask(face, filled, lower.kniffel_holds_50, rules)


@cache
def _ask(face: int, filled: frozenset[Box], holds_50: bool, rules: Rules) -> dict[Box, Entry]:
    return entries(Position(filled, 0, holds_50), (face,) * DICE, rules)
