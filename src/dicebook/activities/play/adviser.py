"""What the two advisers share: dice that are tapped in, players, and a log of all that was entered.

With nobody named, an adviser answers one reader's questions. With names it keeps the score of a
table, and advises on request.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import accumulate, pairwise
from operator import or_
from typing import Any, ClassVar, Generic, Self, TypeVar

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.typed import read_place, read_whole
from dicebook.activities.framework.work import Work
from dicebook.activities.play.seats import only_renames, split_names
from dicebook.play.log import Log
from dicebook.play.seats import MAX_PLAYERS, Seat, as_seats
from dicebook.support.arguments import chosen_word, yes_or_no
from dicebook.support.markup import Content, fold, tag, unseen
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _, ngettext, paragraph, translate

_UNDOS_REMEMBERED = 30


@dataclass(frozen=True)
class Edit:
    """The event of writing over some of the notes."""

    changes: Mapping[str, Any]
    outcome: str = ""
    """What the reader is told of it."""


@dataclass(frozen=True)
class Notes:
    """What the reader has entered. Unlike a situation, it may be incomplete or impossible."""

    faces: tuple[int, ...] = ()
    dice: int = 5
    names: tuple[str, ...] = ()
    entering: str = "rolls"
    """How much of a turn the table enters: one of the adviser's `ways`."""

    def after(self, event: Edit) -> Self:
        return replace(self, **event.changes)

    def values(self) -> dict[str, Any]:
        return {field.name: getattr(self, field.name) for field in fields(self)}

    @property
    def is_complete(self) -> bool:
        """Whether a whole throw is tapped in."""
        return len(self.faces) == self.dice

    @cached_property
    def memo(self) -> Memo:
        return self.as_json()

    def as_json(self) -> Memo:
        raise NotImplementedError

    @classmethod
    def recalled(cls, memo: Memo) -> Self:
        raise NotImplementedError


N = TypeVar("N", bound=Notes)


class Adviser(Activity, Generic[N]):
    """Advises afresh whenever the notes change."""

    ways: ClassVar[Mapping[str, str]]
    """The ways to enter a turn, with their labels."""

    def __init__(self, notes: N, /, **arguments: object) -> None:
        self.log = Log(notes)
        self.choices: tuple[Any, ...] = ()
        self.advice_wanted = False
        self.opened: Any = None
        """The place on the score sheet that is being written or corrected."""
        super().__init__(self.request(), **arguments)

    @property
    def notes(self) -> N:
        return self.log.situation

    @property
    def advises(self) -> bool:
        return self.advice_wanted or not self.notes.names

    @property
    def takes_dice(self) -> bool:
        return self.advises or self.notes.entering != "points"

    def solving(self) -> Work:
        """Get what `advise` needs."""
        raise NotImplementedError

    def advise(self) -> None:
        """Set `choices` and `message` for a complete throw."""
        raise NotImplementedError

    def prompt(self) -> str:
        """What to do with a complete throw on which no advice is wanted."""
        raise NotImplementedError

    def seat(self, names: tuple[str, ...]) -> None:
        """Go on with other players, or with none."""
        raise NotImplementedError

    def request(self) -> str:
        """What the reader must enter before there is advice; empty if nothing is missing."""
        missing = self.notes.dice - len(self.notes.faces)
        return ngettext("Tap in {count} die.", "Tap in {count} dice.", missing) if missing else ""

    def request_of(self, name: str) -> str:
        """The same, addressed to a player."""
        missing = self.notes.dice - len(self.notes.faces)
        if not missing:
            return ""
        return ngettext(
            "{name}, tap in {count} die.", "{name}, tap in {count} dice.", missing, name=name
        )

    def work(self) -> Work:
        self.choices = ()
        request = self.request()
        outcomes = (move.event.outcome for move in self.log.moves[-1:] if self.opened is None)
        if not self.advises:
            self.message = paragraph(*outcomes, request or self.prompt())
            return
        self.message = paragraph(*outcomes, request or _("One moment…"))
        yield from self.solving()
        if not request:
            self.advise()

    def memo(self) -> Memo:
        earlier = (move.before for move in self.log.moves[-_UNDOS_REMEMBERED:])
        memos: list[Memo] = [{}, *(notes.memo for notes in (*earlier, self.notes))]
        changes = [
            {key: value for key, value in new.items() if key not in old or old[key] != value}
            for old, new in pairwise(memos)
        ]
        return {"notes": changes, "advice": self.advice_wanted}

    def recall(self, memo: Memo) -> None:
        oldest, *later = map(self.notes.recalled, accumulate(memo["notes"], or_))
        self.log = Log(oldest)
        for notes in later:
            self.log.add(Edit(notes.values()))
        self.advice_wanted = yes_or_no(memo["advice"], "advice")

    def edit(self, outcome: str = "", /, **changes: object) -> None:
        self.become(self.notes.after(Edit(changes)), outcome)

    def become(self, notes: N, outcome: str = "") -> None:
        """Go on with these notes, as one step for Undo."""
        self.opened = None
        if notes != self.notes:
            self.log.add(Edit(notes.values(), outcome))

    def chosen(self, index: object) -> Any:  # noqa: ANN401
        """The choice that a button stands for."""
        if not self.choices:
            raise Refusal(_("There is no advice to follow yet."))
        return self.choices[read_whole(index, _("Choice"), 0, len(self.choices) - 1)]

    def do_add(self, face: object) -> None:
        if self.notes.is_complete:
            raise Refusal(_("The throw is complete. Tap a die to take it back."))
        self.edit(faces=(*self.notes.faces, read_whole(face, _("Face"), 1, 6)))

    def do_remove(self, place: object) -> None:
        place, faces = read_place(place, self.notes.dice), self.notes.faces
        self.edit(faces=faces[:place] + faces[place + 1 :])

    def do_undo(self, _value: object) -> None:
        if not self.log.moves:
            raise Refusal(_("There is nothing to undo."))
        self.opened = None
        self.log.take_back()

    def do_names(self, typed: str | Mapping[str, str]) -> None:
        text = typed["names"] if isinstance(typed, Mapping) else typed
        given = split_names(text)
        if not given and not self.notes.names:
            raise Refusal(_("Type the players' names first, with commas between them."))
        seats = as_seats(given) if given else ()
        names = tuple(seat.name for seat in seats)
        if only_renames([*map(Seat, self.notes.names)], seats):
            self.edit(_("The names are changed."), names=names)
        else:
            self.seat(names)

    def do_advice(self, _value: object) -> None:
        self.advice_wanted = not self.advice_wanted

    def do_entering(self, way: object) -> None:
        self.edit(entering=self.read_way(way))

    def read_way(self, way: object) -> str:
        return chosen_word(way, self.ways, _("What to enter"))

    def do_close(self, _value: object) -> None:
        self.opened = None

    def undo_button(self) -> Content:
        return controls.button(_("Undo"), "undo", allowed=bool(self.log.moves))

    def table_controls(self, between: Content = None) -> Content:
        """What a table needs within reach in every turn."""
        advice = controls.switch(_("Advice"), "advice", self.advice_wanted)
        return tag("div.row.apart", advice, between, self.undo_button(), data_key="reach")

    def ways_choice(self) -> Content:
        labels = {way: translate(label) for way, label in self.ways.items()}
        return controls.segments(_("What to enter"), "entering", labels, self.notes.entering)

    def invitation(self) -> Content:
        """The way from a quick question to a score sheet."""
        ways, names = controls.row(self.ways_choice()), self._names_form(_("Start"))
        return fold(_("Keep score for your table"), ways, names, key="invitation")

    def players_fold(self, hint: str) -> Content:
        leave = controls.move_button(_("Stop keeping score"), "names", "")
        form = self._names_form(_("Change"))
        return fold(_("Players"), form, tag("p.hint", hint), controls.row(leave), key="players")

    def _names_form(self, button: str) -> Content:
        label = _("Up to {limit} names in order of play, with commas", limit=MAX_PLAYERS)
        names = ", ".join(self.notes.names)
        field = controls.text_field(
            label, names, name="names", data_key=names or None, autocapitalize="words"
        )
        return controls.form("names", controls.row(field, controls.submit(button, "button.main")))


def standings(
    names: Sequence[str],
    scores: Sequence[int],
    player: int,
    winners: Sequence[int],
    action: str | None = None,
) -> Content:
    """Everyone's total, small enough for eight on a phone. With an `action`, each is a button."""

    def tile(index: int) -> Content:
        kind, note = "tile", None
        if index in winners:
            kind, note = "tile.current.winner", unseen(_("(winner)"))
        elif index == player and not winners:
            kind, note = "tile.current", unseen(_("(to play)"))
        label = tag("span", names[index], note), " ", tag("b", scores[index])
        if action:
            return controls.button(label, action, index, kind=kind)
        return tag(f"div.{kind}", label)

    return tag("div.tiles", map(tile, range(len(names))), role="group", aria_label=_("Totals"))


def conflicts_note(conflicts: Iterable[str]) -> Content:
    """Entries that the rules do not allow as the sheet now stands."""
    return tag("div.conflicts", (tag("p", conflict) for conflict in conflicts), aria_live="polite")
