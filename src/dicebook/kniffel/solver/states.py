"""Numbering the positions, so that their values fit one flat table.

A *state* is a position less what cannot matter any more. It is a pair of an upper and a lower
section, and an entry changes only one of the two.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from itertools import combinations, starmap
from typing import TypeAlias

from dicebook.kniffel.boxes import LOWER, UPPER, UPPER_TARGET, Box
from dicebook.kniffel.position import Entry, Position, upper_totals
from dicebook.kniffel.rules import Rules

START = 0
"""The state of an empty card."""

_UPPER = frozenset(UPPER)
# A section's filled boxes, and what else matters of it.
_Key: TypeAlias = tuple[frozenset[Box], int]


class States:
    """All states under some rules. A state's number is ``lower * len(uppers) + upper``.

    Each of `uppers` and `lowers` is a position that stands for all those with the same future.
    """

    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        uppers = {
            _upper_key(frozenset(boxes), total): (boxes, total)
            for boxes in _selections(UPPER)
            for total in sorted(upper_totals(boxes))
        }
        lowers = {
            self._lower_key(frozenset(boxes), holds_50): (boxes, 0, holds_50)
            for boxes in _selections(LOWER)
            for holds_50 in (False, Box.KNIFFEL in boxes)
        }
        self.uppers = tuple(starmap(Position, uppers.values()))
        self.lowers = tuple(starmap(Position, lowers.values()))
        self._width = len(uppers)
        self._upper_numbers = {key: number for number, key in enumerate(uppers)}
        self._lower_numbers = {key: number for number, key in enumerate(lowers)}

    def __len__(self) -> int:
        return len(self.lowers) * len(self.uppers)

    def number(self, position: Position) -> int:
        """The state that a position belongs to."""
        lower = self._lower_key(position.filled - _UPPER, position.kniffel_holds_50)
        upper = _upper_key(position.filled & _UPPER, position.upper_total)
        return self._lower_numbers[lower] * self._width + self._upper_numbers[upper]

    def after(self, state: int, entry: Entry) -> tuple[int, int]:
        """The state that an entry leads to, and all that it gains."""
        row, column = divmod(state, self._width)
        if entry.box.face:
            section = self.uppers[column]
            after = section.after(entry)
            column = self._upper_numbers[_upper_key(after.filled, after.upper_total)]
        else:
            section = self.lowers[row]
            after = section.after(entry)
            row = self._lower_numbers[self._lower_key(after.filled, after.kniffel_holds_50)]
        return row * self._width + column, section.gain(entry)

    def _lower_key(self, filled: frozenset[Box], kniffel_holds_50: bool) -> _Key:
        return filled, kniffel_holds_50 and self.rules.extra != 0


@cache
def states_of(rules: Rules) -> States:
    """The states under these rules, numbered once."""
    return States(rules)


@cache
def _upper_key(filled: frozenset[Box], total: int) -> _Key:
    # Totals are one state if the same sums still earn the bonus: with only Sixes open, needing
    # 13 is needing 18. A bonus that is won or out of reach needs nothing.
    sums = _sums_to_come(filled)
    enough = sums[bisect_left(sums, UPPER_TARGET - total) :]
    return filled, enough[0] if enough else 0


@cache
def _sums_to_come(filled: frozenset[Box]) -> tuple[int, ...]:
    return tuple(sorted(upper_totals(tuple(box for box in UPPER if box not in filled))))


def _selections(boxes: tuple[Box, ...]) -> Iterator[tuple[Box, ...]]:
    for size in range(len(boxes) + 1):
        yield from combinations(boxes, size)
