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
from dicebook.support.refusal import Refusal, quoted
from dicebook.wording.sentences import _, all_of, ngettext, paragraph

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


def without_names(seats: Sequence[Seat]) -> str:
    """Who plays, for a link: ``p`` for each person, and ``c`` for each computer."""
    return "".join("c" if seat.computer else "p" for seat in seats)


def read_nameless(kinds: str) -> tuple[Seat, ...]:
    """The seats that were written `without_names`."""
    if kinds == "pc":
        return read_seats(_VERSUS)
    if not re.fullmatch("[pc]+", kinds):
        raise Refusal(_("{value} does not say who plays.", value=quoted(kinds)))
    seats = read_seats(str(len(kinds)))
    return as_seats([Seat(s.name, computer=k == "c") for s, k in zip(seats, kinds, strict=True)])


def has_names(seats: Sequence[Seat]) -> bool:
    """Whether the reader has named anyone."""
    return not {seat.name for seat in seats} <= {seat.name for seat in _placeholders()}


def _placeholders() -> tuple[Seat, ...]:
    return *as_seats(MAX_PLAYERS), *read_seats(_VERSUS)


def read_names(typed: str, present: Sequence[Seat]) -> tuple[Seat, ...]:
    """The seats for names with commas. Whoever is `present` stays a person or a computer."""
    known = {seat.name: seat for seat in present}
    return read_seats([known.get(name, name) for name in split_names(typed)])


def split_names(typed: str) -> list[str]:
    """The names between the commas."""
    return list(filter(None, map(str.strip, re.split("[,;、，；]", typed))))


def only_renames(before: Sequence[Seat], after: Sequence[Seat]) -> bool:
    """Whether the same people play on: one name is corrected, or placeholders get names."""
    if len(before) != len(after):
        return False
    changed = [(old, new) for old, new in zip(before, after, strict=True) if old != new]
    placeholders = _placeholders()
    return sum(old not in placeholders for old, _new in changed) <= 1 and all(
        old.computer == new.computer and new not in before for old, new in changed
    )


def _seat(player: str | Seat | Mapping[str, Any]) -> Seat:
    if isinstance(player, Seat):
        return player
    if isinstance(player, Mapping):
        return Seat(**player)
    return Seat(player, computer=isinstance(player, str) and asks_for_the_computer(player))


def asks_for_the_computer(name: str) -> bool:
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


def result(names: Sequence[str], scores: Sequence[int], winners: Sequence[int]) -> str:
    """Who has won."""
    score, who = scores[winners[0]], all_of(names[player] for player in winners)
    if len(names) == 1:
        return ngettext("Game over, with {count} point.", "Game over, with {count} points.", score)
    if len(winners) > 1:
        return ngettext(
            "Game over: {names} tied with {count} point.",
            "Game over: {names} tied with {count} points.",
            score,
            names=who,
        )
    return ngettext(
        "Game over: {name} won with {count} point.",
        "Game over: {name} won with {count} points.",
        score,
        name=who,
    )


def standing(kind: str, index: int, player: int, winners: Sequence[int]) -> tuple[str, Content]:
    """The classes for one player's score, and the same in words for a screen reader."""
    if index in winners:
        return f"{kind}.current.winner", unseen(_("(winner)"))
    if index == player and not winners:
        return f"{kind}.current", unseen(_("(to play)"))
    return kind, None


def scoreboard(
    seats: Sequence[Seat], scores: Sequence[int], player: int, winners: Sequence[int]
) -> Content:
    """Everyone's score, with a pointer at the `player` to move, or a star for each winner."""

    def entry(index: int, seat: Seat) -> Content:
        kind, note = standing("li.seat", index, player, winners)
        disguised = seat.computer and not asks_for_the_computer(seat.name)
        name = tag("span", seat.name, " ", tag("small", _("Computer")) if disguised else None, note)
        return tag(kind, name, tag("b", scores[index]))

    return tag("ul.seats", (entry(index, seat) for index, seat in enumerate(seats)))
