"""A whole game of Zehntausend: which events are allowed, and what follows from each."""

from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Self

from dicebook.play.game import LoggedGame, require_running
from dicebook.play.log import Roll
from dicebook.play.seats import Players
from dicebook.support.arguments import whole_number
from dicebook.support.refusal import IllegalMove, Refusal
from dicebook.throws import Throw, ThrowLike, parse, parse_keep, spell, without
from dicebook.wording.sentences import _
from dicebook.zehntausend.rules import BUSTS_FOR_PENALTY, MAX_TOTAL, STEP, Rules, as_rules
from dicebook.zehntausend.scoring import idle_dice, keeps


@dataclass(frozen=True)
class Bank:
    """The event of setting `keep` aside and banking the turn's total."""

    keep: Throw

    def __post_init__(self) -> None:
        object.__setattr__(self, "keep", parse_keep(self.keep))


@dataclass(frozen=True)
class Turn:
    """A finished turn: its `player`, and the `total` that was banked, or lost in a `bust`."""

    player: int
    total: int
    bust: bool
    penalty: int = 0
    """What this bust cost besides, as the third in a row."""


@dataclass(frozen=True)
class Situation:
    """Everything about a game between two events.

    `scores` are the banked points, and `winners` is empty until the end. The `player` to move,
    counted from 0, has `set_aside` keeps that are worth `turn_total`.
    """

    rules: Rules
    scores: tuple[int, ...]
    player: int = 0
    throw: Throw = ()
    set_aside: tuple[Throw, ...] = ()
    turn_total: int = 0
    ended: Turn | None = None
    """The turn that the last event has ended, if it ended one."""
    winners: tuple[int, ...] = ()
    busts: tuple[int, ...] = ()
    """Each player's busts in a row. They are counted only where a penalty awaits."""
    penalties: tuple[int, ...] = ()
    """The points that each player has lost to penalties, once there is a count of `busts`."""
    turns_left: int | None = None
    """Once the target is banked: the turns still to be played, this one included."""

    @property
    def score(self) -> int:
        """The banked points of the player whose turn it is."""
        return self.scores[self.player]

    @property
    def busts_in_a_row(self) -> int:
        """How many of this player's last turns count towards the penalty."""
        return self.busts[self.player] if self.busts else 0

    @property
    def has_opened(self) -> bool:
        """Whether this player has banked before, though penalties may have taken it all."""
        return self.score + (self.penalties[self.player] if self.penalties else 0) > 0

    @property
    def least_bank(self) -> int:
        """The least total that this player may bank."""
        return self.rules.least_bank(STEP * self.has_opened)

    @property
    def leader(self) -> int:
        """Who has the highest score; of equal scores, the one whose turn was longer ago."""
        count = len(self.scores)
        order = ((self.player + later) % count for later in range(count))
        return max(order, key=self.scores.__getitem__)

    @property
    def winning_total(self) -> int:
        """The least total whose bank reaches the target or, after that, takes the lead."""
        goal = self.rules.target if self.turns_left is None else max(self.scores) + STEP
        return max(goal - self.score, self.least_bank)

    def wins(self, points: int) -> bool:
        """Whether this player wins, then and there, by banking a keep worth `points`."""
        return self.turn_total + points >= self.winning_total and not self._turns_to_follow()

    def can_bank(self, keep: Throw) -> bool:
        """Whether this `keep` from the throw may be banked."""
        try:
            self._banked(keep)
        except Refusal:
            return False
        return True

    def options(self) -> dict[Throw, int]:
        """The legal keeps from the throw, with their points."""
        return keeps(self.throw, self.rules) if self.throw else {}

    def dice_to_roll(self, keep: Throw) -> int:
        """How many dice are rolled after this `keep`. Refuses if that roll is not allowed."""
        require_running(self)
        if self.throw or keep:
            self._points(keep)
        return self.rules.dice_left(len(self.throw), len(keep))

    def after(self, event: Roll | Bank) -> Self:
        """The situation that an `event` leads to."""
        return self._rolled(event) if isinstance(event, Roll) else self._banked(event.keep)

    def after_points(self, points: int) -> Self:
        """The situation after a whole turn of which only the `points` are known; 0 is a bust."""
        require_running(self)
        total = whole_number(points, _("A turn's points"), 0, MAX_TOTAL, STEP)
        return self._scored(total) if total else self._busted(0)

    def _rolled(self, roll: Roll) -> Self:
        throw = parse(roll.fell, self.dice_to_roll(roll.keep))
        total = self.turn_total + (self._points(roll.keep) if roll.keep else 0)
        if not keeps(throw, self.rules):
            return self._busted(total)
        set_aside = (*self.set_aside, roll.keep) if roll.keep else ()
        return replace(self, throw=throw, set_aside=set_aside, turn_total=total, ended=None)

    def _banked(self, keep: Throw) -> Self:
        require_running(self)
        points = self._points(keep)
        if not self.rules.may_bank(self.rules.dice_left(len(self.throw), len(keep))):
            raise IllegalMove(
                _("You have set the last die aside, so you must roll them all again.")
            )
        return self._scored(self.turn_total + points)

    def _scored(self, total: int) -> Self:
        least = self.least_bank
        if total < least == self.rules.turn_minimum:
            raise IllegalMove(
                _(
                    "Every bank needs {least} or more, and you have {total}. Roll on.",
                    least=least,
                    total=total,
                )
            )
        if total < least:
            raise IllegalMove(
                _(
                    "Your first bank needs {least} or more, and you have {total}. Roll on.",
                    least=least,
                    total=total,
                )
            )
        return self._passed_on(Turn(self.player, total, bust=False), total, busts=0)

    def _busted(self, total: int) -> Self:
        busts = (self.busts_in_a_row + 1) % BUSTS_FOR_PENALTY
        penalty = 0 if busts else self.rules.bust_penalty
        return self._passed_on(Turn(self.player, total, True, penalty), -penalty, busts)

    def _passed_on(self, turn: Turn, gain: int, busts: int) -> Self:
        final = self.turns_left is not None or self.score + gain >= self.rules.target
        following = type(self)(
            self.rules,
            self._added(self.scores, gain),
            (self.player + 1) % len(self.scores),
            ended=turn,
            turns_left=self._turns_to_follow() if final else None,
        )
        if self.rules.bust_penalty:
            following = replace(
                following,
                busts=self._added(self.busts, busts - self.busts_in_a_row),
                penalties=self._added(self.penalties, turn.penalty),
            )
        if following.turns_left == 0:
            return replace(following, winners=(following.leader,))
        return following

    def _added(self, counts: tuple[int, ...], amount: int) -> tuple[int, ...]:
        """A number for each player, with `amount` added to this player's."""
        counts = counts or (0,) * len(self.scores)
        return tuple(count + amount * (i == self.player) for i, count in enumerate(counts))

    def _turns_to_follow(self) -> int:
        """How many turns come after this one, if the target is banked by its end."""
        if self.turns_left is not None:
            return self.turns_left - 1
        others = len(self.scores) - 1
        to_follow = {"at_once": 0, "last_round": others, "finish_round": others - self.player}
        return to_follow[self.rules.ending]

    def _points(self, keep: Throw) -> int:
        if not self.throw:
            raise IllegalMove(_("Roll the dice first."))
        if not keep:
            raise IllegalMove(_("Set aside at least one scoring die first."))
        if (points := self.options().get(keep)) is None:
            without(self.throw, keep)  # refuses dice that are not there
            idle = spell(idle_dice(keep, self.rules))
            raise IllegalMove(_("Every die set aside must score, and {dice} would not.", dice=idle))
        return points


class Game(LoggedGame[Situation]):
    """A game for 1 to 8 `players`, given as a count, as names or as seats.

    A turn opens with ``roll()``. Each later move names the dice to set aside: ``roll(keep)``
    or ``bank(keep)``. A bust ends the turn. An illegal move raises `IllegalMove` and changes
    nothing.

    >>> game = Game(["Anna", "Ben"])
    >>> game.roll(thrown="11234"), game.roll("11", thrown="256")
    ((1, 1, 2, 3, 4), (2, 5, 6))
    >>> game.bank("5")
    250
    >>> Game.load(game.save()).scores
    (250, 0)
    """

    _KIND, _RULES, _TURN_ENDINGS = "zehntausend", Rules, MappingProxyType({"bank": Bank})

    def __init__(
        self, players: Players = 1, rules: Rules | str = "five_dice", *, seed: int | None = None
    ) -> None:
        super().__init__(players, rules, seed)

    def _start(self, rules: Rules | str) -> Situation:
        return Situation(as_rules(rules), (0,) * len(self.seats))

    @property
    def rules(self) -> Rules:
        """The rules of this game."""
        return self.situation.rules

    @property
    def set_aside(self) -> tuple[Throw, ...]:
        """The keeps of this turn so far."""
        return self.situation.set_aside

    @property
    def turn_total(self) -> int:
        """The points of `set_aside`, lost on a bust."""
        return self.situation.turn_total

    @property
    def turns(self) -> tuple[Turn, ...]:
        """The finished turns, oldest first."""
        return tuple(move.after.ended for move in self.moves if move.after.ended)

    @property
    def winner(self) -> int | None:
        """Who has won, if the game is over."""
        return next(iter(self.winners), None)

    def options(self) -> dict[Throw, int]:
        """The legal keeps from the throw, with their points."""
        return self.situation.options()

    def dice_after(self, keep: ThrowLike) -> int:
        """How many dice the roll after `keep` has: the rest, or all of them when none is left."""
        kept = len(self.throw) - len(without(self.throw, keep))
        return self.rules.dice_left(len(self.throw), kept)

    def bank(self, keep: ThrowLike) -> int:
        """Set `keep` aside and bank the turn's total, which is returned."""
        before, _event, after = self._log.add(Bank(parse_keep(keep)))
        return after.scores[before.player] - before.score
