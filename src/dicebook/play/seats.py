"""Who takes part in a game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeAlias

from dicebook.support.arguments import whole_number, yes_or_no
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _, listed

MAX_PLAYERS = 8
MAX_NAME = 20


@dataclass(frozen=True)
class Seat:
    """A player's `name`, of 1 to 20 characters, and whether the `computer` makes the moves.

    >>> Seat(" Anna ")
    Seat(name='Anna', computer=False)
    """

    name: str
    computer: bool = False

    def __post_init__(self) -> None:
        if not isinstance(self.name, str) or len(self.name.strip()) > MAX_NAME:
            raise Refusal(
                _(
                    "A name is text of at most {limit} characters, not {value}.",
                    limit=MAX_NAME,
                    value=quoted(self.name),
                )
            )
        if not self.name.strip():
            raise Refusal(_("Every player needs a name."))
        object.__setattr__(self, "name", self.name.strip())
        object.__setattr__(self, "computer", yes_or_no(self.computer, "computer"))


Players: TypeAlias = int | Sequence[str | Seat]


def as_seats(players: Players) -> tuple[Seat, ...]:
    """The seats for a head count, or for a list of names and seats."""
    if isinstance(players, str) or not isinstance(players, Sequence):
        numbers = range(1, whole_number(players, "players", 1, MAX_PLAYERS) + 1)
        return tuple(Seat(_("Player {number}", number=number)) for number in numbers)
    if not 1 <= len(players) <= MAX_PLAYERS:
        raise Refusal(
            _(
                "A game has 1 to {limit} players, not {number}.",
                limit=MAX_PLAYERS,
                number=len(players),
            )
        )
    seats = tuple(player if isinstance(player, Seat) else Seat(player) for player in players)
    names = [seat.name for seat in seats]
    if len(set(names)) < len(names):
        raise Refusal(_("Each player needs a different name, not {names}.", names=listed(names)))
    return seats
