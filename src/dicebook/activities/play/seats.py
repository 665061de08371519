"""Who plays: how the reader says it, and how it is shown."""

import re
from collections.abc import Mapping, Sequence
from string import digits
from typing import Any, TypeAlias

from dicebook.activities.framework import controls
from dicebook.activities.framework.typed import read_whole
from dicebook.play.seats import MAX_PLAYERS, Seat, as_seats
from dicebook.support.arguments import normalised
from dicebook.support.markup import Content, tag, unseen
from dicebook.wording.sentences import _, ngettext, paragraph

PlayersLike: TypeAlias = int | str | Sequence[str | Seat | Mapping[str, Any]]

_VERSUS = "computer"


def read_seats(players: PlayersLike) -> tuple[Seat, ...]:
    """The seats for ``"computer"``, a count, or a list of names, seats and seats in JSON."""
    if players == _VERSUS:
        return Seat(_("You")), Seat(_("Computer"), computer=True)
    if isinstance(players, str):
        players = read_whole(players, _("Players"), 1, MAX_PLAYERS)
    if isinstance(players, Sequence):
        return as_seats(list(map(_seat, players)))
    seats = as_seats(players)
    return (Seat(_("You")),) if len(seats) == 1 else seats


def read_names(typed: str, present: Sequence[Seat]) -> tuple[Seat, ...]:
    """The seats for names with commas. Whoever is `present` stays a person or a computer."""
    known = {seat.name: seat for seat in present}
    return read_seats([known.get(name, name) for name in split_names(typed)])


def split_names(typed: str) -> list[str]:
    """The names between the commas."""
    return list(filter(None, map(str.strip, re.split("[,;、，；]", typed))))


def only_renames(before: Sequence[Seat], after: Sequence[Seat]) -> bool:
    """Whether nobody has come, left or changed places."""
    return len(before) == len(after) and all(
        old == new or (old.computer == new.computer and new not in before)
        for old, new in zip(before, after, strict=True)
    )


def _seat(player: str | Seat | Mapping[str, Any]) -> Seat:
    if isinstance(player, Seat):
        return player
    if isinstance(player, Mapping):
        return Seat(**player)
    return Seat(player, computer=isinstance(player, str) and _asks_for_the_computer(player))


def _asks_for_the_computer(name: str) -> bool:
    return normalised(name).rstrip(digits) in (_VERSUS, normalised(_("Computer")))


def seating(seats: Sequence[Seat]) -> Content:
    """The choice of who plays."""
    options: dict[object, str] = {1: _("Just you"), _VERSUS: _("You and the computer")}
    for count in range(2, MAX_PLAYERS + 1):
        options[count] = ngettext("{count} player", "{count} players", count)
    versus = sorted(seat.computer for seat in seats) == [False, True]
    names = ", ".join(seat.name for seat in seats)
    hint = paragraph(
        _("The computer plays anyone called “{name}”.", name=_("Computer")),
        _("A change of players or rules starts a new game; correcting a name does not."),
    )
    return [
        controls.row(
            controls.select(
                _("Players"), options, _VERSUS if versus else len(seats), data_act="players"
            ),
            controls.text_field(_("Or names, with commas"), names, data_act="names"),
        ),
        tag("p.hint", hint),
    ]


def scoreboard(
    seats: Sequence[Seat], scores: Sequence[int], player: int, winners: Sequence[int]
) -> Content:
    """Everyone's score, with a pointer at the `player` to move, or a star for each winner."""

    def entry(index: int, seat: Seat) -> Content:
        kind, note = "li.seat", None
        if index in winners:
            kind, note = "li.seat.current.winner", unseen(_("(winner)"))
        elif index == player and not winners:
            kind, note = "li.seat.current", unseen(_("(to play)"))
        disguised = seat.computer and not _asks_for_the_computer(seat.name)
        name = tag("span", seat.name, " ", tag("small", _("Computer")) if disguised else None, note)
        return tag(kind, name, tag("b", scores[index]))

    return tag("ul.seats", (entry(index, seat) for index, seat in enumerate(seats)))
