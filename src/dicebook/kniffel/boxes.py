"""The thirteen boxes of the score card, and their names."""

from enum import StrEnum
from functools import cached_property

from dicebook.support.arguments import one_of
from dicebook.wording.sentences import N_, translate

DICE = 5
ROLLS = 3
UPPER_TARGET = 63
UPPER_BONUS = 35


class Box(StrEnum):
    """A box of the score card. ``Box("Große Straße")`` reads English and German names alike.

    >>> Box("Große Straße").label
    'Large straight'
    """

    ONES = "ones"
    TWOS = "twos"
    THREES = "threes"
    FOURS = "fours"
    FIVES = "fives"
    SIXES = "sixes"
    THREE_OF_A_KIND = "three_of_a_kind"
    FOUR_OF_A_KIND = "four_of_a_kind"
    FULL_HOUSE = "full_house"
    SMALL_STRAIGHT = "small_straight"
    LARGE_STRAIGHT = "large_straight"
    KNIFFEL = "kniffel"
    CHANCE = "chance"

    @classmethod
    def _missing_(cls, value: object) -> "Box":
        return one_of(value, _BOX_BY_NAME, "box")

    @property
    def label(self) -> str:
        """The name as printed on the card."""
        return translate(_BOX_LABELS[self])

    @property
    def german(self) -> str:
        """The German name."""
        return _GERMAN[self]

    @property
    def gloss(self) -> str | None:
        """The German name that a card prints beside an English label, if it says something new.

        >>> Box.THREE_OF_A_KIND.gloss, Box.KNIFFEL.gloss
        ('Dreierpasch', None)
        """
        is_english = self.label == _BOX_LABELS[self]
        return self.german if is_english and self.german != self.label else None

    @cached_property
    def face(self) -> int:
        """The face that an upper box counts; 0 for a lower box."""
        return UPPER.index(self) + 1 if self in UPPER else 0


UPPER = tuple(Box)[:6]
LOWER = tuple(Box)[6:]

_BOX_LABELS = {
    Box.ONES: N_("Ones"),
    Box.TWOS: N_("Twos"),
    Box.THREES: N_("Threes"),
    Box.FOURS: N_("Fours"),
    Box.FIVES: N_("Fives"),
    Box.SIXES: N_("Sixes"),
    Box.THREE_OF_A_KIND: N_("Three of a kind"),
    Box.FOUR_OF_A_KIND: N_("Four of a kind"),
    Box.FULL_HOUSE: N_("Full House"),
    Box.SMALL_STRAIGHT: N_("Small straight"),
    Box.LARGE_STRAIGHT: N_("Large straight"),
    Box.KNIFFEL: N_("Kniffel"),
    Box.CHANCE: N_("Chance"),
}
_GERMAN = {
    Box.ONES: "Einser",
    Box.TWOS: "Zweier",
    Box.THREES: "Dreier",
    Box.FOURS: "Vierer",
    Box.FIVES: "Fünfer",
    Box.SIXES: "Sechser",
    Box.THREE_OF_A_KIND: "Dreierpasch",
    Box.FOUR_OF_A_KIND: "Viererpasch",
    Box.FULL_HOUSE: "Full House",
    Box.SMALL_STRAIGHT: "Kleine Straße",
    Box.LARGE_STRAIGHT: "Große Straße",
    Box.KNIFFEL: "Kniffel",
    Box.CHANCE: "Chance",
}
_BOX_BY_NAME = (
    {box.value: box for box in Box}
    | {name: box for box, name in _GERMAN.items() if name != _BOX_LABELS[box]}
    | {"yahtzee": Box.KNIFFEL}
    | {"3 of a kind": Box.THREE_OF_A_KIND, "4 of a kind": Box.FOUR_OF_A_KIND}
)
