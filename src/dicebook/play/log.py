"""A log of events, and the situations that follow from it."""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, Protocol, Self, TypeVar

from dicebook.support.arguments import yes_or_no
from dicebook.throws import Throw, parse, parse_keep


@dataclass(frozen=True)
class Roll:
    """The event of keeping the faces in `keep` and rolling the other dice."""

    keep: Throw
    fell: tuple[int, ...]
    """The new faces, in the order they fell."""
    given: bool = False
    """Whether they came from real dice, and not from the game's cup."""

    def __post_init__(self) -> None:
        # The fields may come from a saved game.
        parse(self.fell)
        object.__setattr__(self, "keep", parse_keep(self.keep))
        object.__setattr__(self, "fell", tuple(map(int, self.fell)))
        object.__setattr__(self, "given", yes_or_no(self.given, "given"))


class Follows(Protocol):
    """A situation, which knows what an event makes of it."""

    def after(self, event: Any) -> Self: ...  # noqa: ANN401


S = TypeVar("S", bound=Follows)


class Move(NamedTuple, Generic[S]):
    """An `event`, with the situations `before` and `after` it."""

    before: S
    event: Any
    after: S


class Log(Generic[S]):
    """The moves since the `start`. An event that is refused leaves no trace."""

    def __init__(self, start: S) -> None:
        self._start = start
        self.moves: tuple[Move[S], ...] = ()

    @property
    def situation(self) -> S:
        return self.moves[-1].after if self.moves else self._start

    def add(self, event: object) -> Move[S]:
        move = Move(self.situation, event, self.situation.after(event))
        self.moves += (move,)
        return move

    def take_back(self) -> None:
        self.moves = self.moves[:-1]
