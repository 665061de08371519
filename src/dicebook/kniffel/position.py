"""All that the rest of a game depends on between two turns, and what an entry makes of it."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

from dicebook.kniffel.boxes import DICE, UPPER, UPPER_BONUS, UPPER_TARGET, Box
from dicebook.support.arguments import whole_number, yes_or_no
from dicebook.support.refusal import IllegalMove, Refusal, quoted
from dicebook.wording.sentences import _

MAX_UPPER_TOTAL = DICE * sum(box.face for box in UPPER)


@dataclass(frozen=True)
class Entry:
    """The `points` written in a `box`, and the `extra` points that never count towards the 63."""

    box: Box
    points: int
    extra: int = 0


@dataclass(frozen=True, init=False)
class Position:
    """The `filled` boxes, the `upper_total` of Ones to Sixes, and whether `kniffel_holds_50`.

    An upper total above 63 counts as 63. A position that no game can reach is an error.

    >>> position = Position(["fours", "fives"], upper_total=45)
    >>> position.gain(Entry(Box.SIXES, 18)), position.after(Entry(Box.SIXES, 18)).upper_total
    (53, 63)
    """

    filled: frozenset[Box]
    upper_total: int
    kniffel_holds_50: bool

    def __init__(
        self,
        filled: Iterable[Box | str] = (),
        upper_total: int = 0,
        kniffel_holds_50: bool = False,
    ) -> None:
        if isinstance(filled, str) or not isinstance(filled, Iterable):
            raise Refusal(
                _("Expected a list of boxes like ['twos'], not {value}.", value=quoted(filled))
            )
        boxes = frozenset(box if type(box) is Box else Box(box) for box in filled)
        holds_50 = yes_or_no(kniffel_holds_50, "kniffel_holds_50")
        if holds_50 and Box.KNIFFEL not in boxes:
            raise Refusal(_("The Kniffel box cannot hold 50 while it is still open."))
        total = min(_checked_total(upper_total, boxes), UPPER_TARGET)
        vars(self).update(filled=boxes, upper_total=total, kniffel_holds_50=holds_50)

    @property
    def open(self) -> tuple[Box, ...]:
        """The boxes still to fill, in the order of the card."""
        return tuple(box for box in Box if box not in self.filled)

    def after(self, entry: Entry) -> Self:
        """The position once this `entry` is made."""
        box, points = entry.box, entry.points
        self.require_open(box)
        # The solver comes here often, and what follows from a checked position needs no check.
        following = object.__new__(type(self))
        fields = following.__dict__
        fields.update(self.__dict__)
        fields["filled"] = self.filled | {box}
        if face := box.face:
            if points % face or not 0 <= points <= DICE * face:
                raise Refusal(
                    _("“{box}” cannot hold {points}.", box=box.label, points=quoted(points))
                )
            fields["upper_total"] = min(self.upper_total + points, UPPER_TARGET)
        elif box is Box.KNIFFEL:
            fields["kniffel_holds_50"] = points > 0
        return following

    def gain(self, entry: Entry) -> int:
        """All that this `entry` adds to the score: its points, extra points, and any bonus."""
        gain, total = entry.points + entry.extra, self.upper_total
        if entry.box.face:
            gain += upper_bonus(total + entry.points) - upper_bonus(total)
        return gain

    def require_open(self, box: Box) -> None:
        """Refuse a `box` that is filled."""
        if box in self.filled:
            raise IllegalMove(
                _("“{box}” is already filled. Each box takes one entry.", box=box.label)
            )


def upper_bonus(upper_total: Any) -> Any:  # noqa: ANN401
    """The bonus for an upper total, or for each in an array."""
    return UPPER_BONUS * (upper_total >= UPPER_TARGET)


@cache
def upper_totals(boxes: tuple[Box, ...]) -> frozenset[int]:
    """Every total that these upper boxes can hold between them."""
    if not boxes:
        return frozenset({0})
    return frozenset(
        total + count * boxes[0].face
        for total in upper_totals(boxes[1:])
        for count in range(DICE + 1)
    )


def _checked_total(value: int, filled: frozenset[Box]) -> int:
    total = whole_number(value, "upper_total", 0, MAX_UPPER_TOTAL)
    possible = upper_totals(tuple(filter(filled.__contains__, UPPER)))
    if total not in possible and not UPPER_TARGET <= total <= max(possible):
        nearest = min(sorted(possible), key=lambda other: abs(other - total))
        raise Refusal(
            _(
                "The filled upper boxes cannot add up to {total}. The nearest possible total is "
                "{nearest}.",
                total=total,
                nearest=nearest,
            )
        )
    return total
