"""One player's score card."""

from dataclasses import dataclass
from functools import cached_property, reduce

from dicebook.kniffel.boxes import Box
from dicebook.kniffel.position import Entry, Position, upper_bonus


@dataclass(frozen=True)
class Card:
    """The `entries` made so far, in the order they were made.

    >>> Card((Entry(Box.SIXES, 24), Entry(Box.CHANCE, 19))).total
    43
    """

    entries: tuple[Entry, ...] = ()

    def points(self, box: Box | str) -> int | None:
        """What a `box` holds; None while it is open."""
        box = Box(box)
        return next((entry.points for entry in self.entries if entry.box is box), None)

    @property
    def upper_total(self) -> int:
        """The sum of Ones to Sixes."""
        return sum(entry.points for entry in self.entries if entry.box.face)

    @property
    def bonus(self) -> int:
        """35 once the upper total has reached 63."""
        return int(upper_bonus(self.upper_total))

    @property
    def extra(self) -> int:
        """The extra points for further Kniffels."""
        return sum(entry.extra for entry in self.entries)

    @property
    def total(self) -> int:
        """All boxes, the bonus and the extra points."""
        return sum(entry.points for entry in self.entries) + self.bonus + self.extra

    @cached_property
    def position(self) -> Position:
        """What the rest of the game depends on."""
        return reduce(Position.after, self.entries, Position())
