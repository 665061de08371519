"""A whole game of Kniffel: which events are allowed, and what follows from each."""

from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Self

from dicebook.kniffel.boxes import DICE, ROLLS, Box
from dicebook.kniffel.card import Card
from dicebook.kniffel.position import Entry
from dicebook.kniffel.rules import Rules, as_rules, entries, saved_rules
from dicebook.play.game import LoggedGame, require_running
from dicebook.play.log import Roll
from dicebook.play.seats import Players
from dicebook.support.refusal import IllegalMove
from dicebook.throws import Throw, parse, without
from dicebook.wording.sentences import _, any_of


@dataclass(frozen=True)
class Enter:
    """The event of writing the throw in a `box`."""

    box: Box

    def __post_init__(self) -> None:
        object.__setattr__(self, "box", Box(self.box))


@dataclass(frozen=True)
class Situation:
    """Everything about a game between two events.

    It has everyone's `cards`, the `player` to move (from 0), the `throw` and the `rolls_left`.
    """

    rules: Rules
    cards: tuple[Card, ...]
    player: int = 0
    throw: Throw = ()
    rolls_left: int = ROLLS

    @property
    def card(self) -> Card:
        """The card of the player whose turn it is."""
        return self.cards[self.player]

    @property
    def scores(self) -> tuple[int, ...]:
        """The total of each card."""
        return tuple(card.total for card in self.cards)

    @property
    def winners(self) -> tuple[int, ...]:
        """The players with the highest total, once every card is full."""
        if len(self.cards[-1].entries) < len(Box):
            return ()
        return tuple(i for i, score in enumerate(self.scores) if score == max(self.scores))

    def options(self) -> dict[Box, Entry]:
        """Where the throw may go, and what it would earn."""
        return entries(self.card.position, self.throw, self.rules) if self.throw else {}

    def dice_to_roll(self, keep: Throw) -> int:
        """How many dice are rolled after this `keep`. Refuses if that roll is not allowed."""
        require_running(self)
        if not self.rolls_left:
            raise IllegalMove(_("You have used all three rolls. Choose a box."))
        if keep and not self.throw:
            raise IllegalMove(_("There is nothing to keep yet. Roll all five dice first."))
        if self.throw and not without(self.throw, keep):
            raise IllegalMove(_("All five dice are held. Release one to roll, or choose a box."))
        return DICE - len(keep)

    def after(self, event: Roll | Enter) -> Self:
        """The situation that an `event` leads to."""
        if isinstance(event, Roll):
            throw = parse(event.keep + parse(event.fell, self.dice_to_roll(event.keep)))
            return replace(self, throw=throw, rolls_left=self.rolls_left - 1)
        cards = list(self.cards)
        cards[self.player] = Card((*self.card.entries, self._entry(event.box)))
        return type(self)(self.rules, tuple(cards), (self.player + 1) % len(cards))

    def _entry(self, box: Box) -> Entry:
        require_running(self)
        if not self.throw:
            raise IllegalMove(_("Roll the dice before you choose a box."))
        self.card.position.require_open(box)
        options = self.options()
        if box not in options:
            allowed = any_of(option.label for option in options)
            raise IllegalMove(
                _("Under these rules a further Kniffel must go in {boxes}.", boxes=allowed)
            )
        return options[box]


class Game(LoggedGame[Situation]):
    """A game for 1 to 8 `players`, given as a count, as names or as seats.

    An illegal move raises `IllegalMove` and changes nothing.

    >>> game = Game(["Anna", "Ben"])
    >>> game.roll(thrown="33356"), game.roll("3335", thrown="5")
    ((3, 3, 3, 5, 6), (5,))
    >>> game.enter("Full House").points
    25
    >>> Game.load(game.save()).scores
    (25, 0)
    """

    _KIND, _RULES, _TURN_ENDINGS = "kniffel", saved_rules, MappingProxyType({"enter": Enter})

    def __init__(
        self, players: Players = 1, rules: Rules | str = "basic", *, seed: int | None = None
    ) -> None:
        super().__init__(players, rules, seed)

    def _start(self, rules: Rules | str) -> Situation:
        return Situation(as_rules(rules), (Card(),) * len(self.seats))

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self.situation.rules

    @property
    def cards(self) -> tuple[Card, ...]:
        """Each player's card."""
        return self.situation.cards

    @property
    def card(self) -> Card:
        """The card of the player whose turn it is."""
        return self.situation.card

    @property
    def rolls_left(self) -> int:
        """3 at the start of a turn, 0 after its last roll."""
        return self.situation.rolls_left

    def options(self) -> dict[Box, Entry]:
        """Where the throw may go, and what it would earn."""
        return self.situation.options()

    def enter(self, box: Box | str) -> Entry:
        """Write the throw in a `box` and pass the dice on."""
        move = self._log.add(Enter(Box(box)))
        return move.after.cards[move.before.player].entries[-1]
