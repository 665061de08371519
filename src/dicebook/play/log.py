"""What a game's log is made of."""

from dataclasses import dataclass
from typing import Any, Generic, NamedTuple, TypeVar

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


S = TypeVar("S")


class Move(NamedTuple, Generic[S]):
    """An `event`, with the situations `before` and `after` it."""

    before: S
    event: Any
    after: S
