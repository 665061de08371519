"""All of a game that does not depend on its rules."""

from collections.abc import Callable, Mapping
from dataclasses import asdict
from typing import Any, ClassVar, Generic, Protocol, Self, TypeVar

from dicebook.play import saving
from dicebook.play.log import Follows, Log, Move, Roll
from dicebook.play.seats import Players, Seat, as_seats
from dicebook.support.arguments import checked_seed
from dicebook.support.refusal import IllegalMove
from dicebook.throws import Cup, Throw, ThrowLike, parse, parse_keep
from dicebook.wording.sentences import _


class GameSituation(Follows, Protocol):
    """Everything about a game between two events. Each game states its rules in one of these."""

    @property
    def rules(self) -> Any: ...  # noqa: ANN401

    @property
    def player(self) -> int: ...

    @property
    def throw(self) -> Throw: ...

    @property
    def scores(self) -> tuple[int, ...]: ...

    @property
    def winners(self) -> tuple[int, ...]: ...

    def dice_to_roll(self, keep: Throw) -> int:
        """How many dice are rolled after this keep. Refuses if that roll is not allowed."""


S = TypeVar("S", bound=GameSituation)


class LoggedGame(Generic[S]):
    """Rules, seats and a log of events."""

    _KIND: ClassVar[str]
    _RULES: ClassVar[Callable[..., object]]
    _TURN_ENDINGS: ClassVar[Mapping[str, Callable[..., object]]]
    """The game's events besides `Roll`, by their names in a saved game."""

    def __init__(self, players: Players, rules: object, seed: int | None) -> None:
        self.seats = as_seats(players)
        self._seed = checked_seed(seed)
        self._cup = Cup(seed)
        self._log = Log(self._start(rules))

    def _start(self, rules: Any) -> S:  # noqa: ANN401
        raise NotImplementedError

    @property
    def names(self) -> tuple[str, ...]:
        """The name on each of the `seats`."""
        return tuple(seat.name for seat in self.seats)

    @property
    def moves(self) -> tuple[Move[S], ...]:
        """The log: each `.event`, oldest first, with the situation `.before` and `.after` it."""
        return self._log.moves

    @property
    def situation(self) -> S:
        """Where the log has led."""
        return self._log.situation

    @property
    def player(self) -> int:
        """Whose turn it is, counted from 0."""
        return self.situation.player

    @property
    def throw(self) -> Throw:
        """The dice to choose from; empty before the turn's first roll."""
        return self.situation.throw

    @property
    def scores(self) -> tuple[int, ...]:
        """The points that each player has for good."""
        return self.situation.scores

    @property
    def winners(self) -> tuple[int, ...]:
        """The players who have won; empty until the game is over."""
        return self.situation.winners

    @property
    def over(self) -> bool:
        """Whether the game has ended."""
        return bool(self.winners)

    @property
    def can_undo(self) -> bool:
        """Whether there is a last move, and it was no roll of the game's own dice."""
        return bool(self.moves) and not _is_from_cup(self.moves[-1].event)

    def roll(self, keep: ThrowLike = (), *, thrown: ThrowLike | None = None) -> tuple[int, ...]:
        """Keep the faces in `keep` and roll the other dice. Returns the new dice.

        With real dice, give the new faces as `thrown`.
        """
        keep = parse_keep(keep)
        dice = self.situation.dice_to_roll(keep)
        fell = self._cup.roll(dice) if thrown is None else parse(thrown, dice)
        self._log.add(Roll(keep, fell, given=thrown is not None))
        return fell

    def undo(self) -> None:
        """Take the last move back. The game's own rolls stand, so that nobody previews dice."""
        if not self.moves:
            raise IllegalMove(_("There is nothing to undo."))
        if not self.can_undo:
            raise IllegalMove(_("A move can be taken back only before the next roll."))
        self._log.take_back()

    def save(self) -> str:
        """The whole game as JSON text, which every later release can `load`."""
        names = {kind: name for name, kind in self._event_kinds().items()}
        contents = {
            "rules": asdict(self.situation.rules),
            "seats": list(map(asdict, self.seats)),
            "seed": self._seed,
            "events": [{names[type(move.event)]: vars(move.event)} for move in self.moves],
        }
        return saving.write(self._KIND, contents)

    @classmethod
    def load(cls, text: str) -> Self:
        """The game whose `text` `save` wrote. If it has a seed, it goes on with the same dice."""
        return saving.read(text, cls._KIND, cls._replayed)

    @classmethod
    def _replayed(cls, saved: Mapping[str, Any]) -> Self:
        seats = tuple(Seat(**seat) for seat in saved["seats"])
        game = cls(seats, cls._RULES(**saved["rules"]), seed=saved["seed"])
        for entry in saved["events"]:
            [(name, fields)] = dict(entry).items()
            event = cls._event_kinds()[name](**fields)
            game._log.add(event)
            if _is_from_cup(event):
                game._cup.roll(len(event.fell))
        return game

    @classmethod
    def _event_kinds(cls) -> Mapping[str, Callable[..., Any]]:
        return {"roll": Roll, **cls._TURN_ENDINGS}


def require_running(situation: GameSituation) -> None:
    if situation.winners:
        raise IllegalMove(_("The game is over. Start a new one."))


def _is_from_cup(event: object) -> bool:
    return isinstance(event, Roll) and not event.given
