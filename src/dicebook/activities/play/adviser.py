"""What the two advisers share: notes with their Undo, and two views of them.

With nobody named, the quick adviser answers one reader's questions. With names the scorekeeper
keeps the score sheet, and advises on request.
"""

from collections import deque
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from itertools import accumulate, pairwise
from operator import or_
from typing import Any, ClassVar, Generic, Self, TypeVar

from dicebook.activities.framework import controls
from dicebook.activities.framework.activity import Activity, Memo
from dicebook.activities.framework.typed import read_place, read_whole
from dicebook.activities.framework.work import Work
from dicebook.activities.play.finished import new_key
from dicebook.activities.play.seats import split_names
from dicebook.play.score_sheet import as_tuples, spliced
from dicebook.play.seats import MAX_PLAYERS
from dicebook.support.arguments import chosen_word, yes_or_no
from dicebook.support.markup import Content, fold
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _, ngettext, paragraph, translate

_UNDOS = 200
_UNDOS_REMEMBERED = 30


@dataclass(frozen=True)
class Notes:
    """The game's score sheet, and the turn under way as far as it is entered."""

    sheet: Any
    faces: tuple[int, ...] = ()
    dice: int = 5
    entering: str = "rolls"
    """How much of a turn the players enter: one of the adviser's `ways`."""
    key: str = ""
    """Under which the game is kept when it ends. Without one, it is not."""

    @property
    def missing(self) -> int:
        """How many dice of the throw are still to be tapped in."""
        return self.dice - len(self.faces)

    def new_turn(self) -> Self:
        raise NotImplementedError

    def new_game(self, names: Sequence[str]) -> Self:
        sheet = self.sheet.start_anew(names)
        key = self.key if sheet == self.sheet else new_key()
        return type(self)(sheet, entering=self.entering, key=key).new_turn()

    def with_sheet(self, sheet: Any) -> Self:  # noqa: ANN401
        """With a changed sheet. The turn under way stays with its player, or leaves with them."""
        raise NotImplementedError

    @cached_property
    def memo(self) -> Memo:
        turn = {field.name: getattr(self, field.name) for field in fields(self)[1:]}
        return {**self.sheet.as_json(), **turn}

    def recall(self, memo: Memo) -> Self:
        turn = {field.name: as_tuples(memo[field.name]) for field in fields(self)[1:]}
        return type(self)(self.sheet.from_json(memo), **turn)


N = TypeVar("N", bound=Notes)
Q = TypeVar("Q", bound="View[Any]")
K = TypeVar("K", bound="View[Any]")


class Adviser(Activity, Generic[N, Q, K]):
    """Shows one of its two views, and advises afresh whenever the notes change."""

    ways: ClassVar[Mapping[str, str]]
    """The ways to enter a turn, with their labels."""

    def __init__(self, notes: N, quick: Q, scorekeeper: K, *parts: object, rules: object) -> None:
        self._history = deque([(notes, "")], maxlen=_UNDOS + 1)
        """The notes after each step, with what the reader was told of it."""
        self.quick, self.scorekeeper, self._parts = quick, scorekeeper, parts
        self.choices: tuple[Any, ...] = ()
        super().__init__(self.shown.request(), rules=rules)

    @property
    def notes(self) -> N:
        return self._history[-1][0]

    @property
    def shown(self) -> Q | K:
        return self.scorekeeper if self.notes.sheet.names else self.quick

    @property
    def parts(self) -> Sequence[object]:  # type: ignore[override]
        return self.shown, *self._parts

    def handler_of(self, action: str) -> Callable[[Any], None]:
        # A tap can still be on its way when the other view takes over.
        owners = [view for view in (self.quick, self.scorekeeper) if hasattr(view, f"do_{action}")]
        if owners and self.shown not in owners:
            raise Refusal(_("That control is no longer on show."))
        return super().handler_of(action)

    def solving(self) -> Work:
        """Get what `advise` needs."""
        raise NotImplementedError

    def advise(self) -> None:
        """Set `choices` and `message` for a complete throw."""
        raise NotImplementedError

    def advice(self) -> Content:
        """All that the solver has to say, or how far it has come."""
        raise NotImplementedError

    def work(self) -> Work:
        self.choices, view = (), self.shown
        request, outcome = view.request(), self._history[-1][1] if view.opened is None else ""
        waiting = _("One moment…") if view.advises else view.prompt()
        self.message = paragraph(outcome, request or waiting)
        if view.advises:
            yield from self.solving()
            if not request:
                self.advise()

    def memo(self) -> Memo:
        latest = list(self._history)[-_UNDOS_REMEMBERED - 1 :]
        memos: list[Memo] = [{}, *(notes.memo for notes, _outcome in latest)]
        changes = [
            {key: value for key, value in new.items() if key not in old or old[key] != value}
            for old, new in pairwise(memos)
        ]
        return {"notes": changes, "advice": self.scorekeeper.advises}

    def recall(self, memo: Memo) -> None:
        steps = [(self.notes.recall(whole), "") for whole in accumulate(memo["notes"], or_)]
        self._history = deque(steps, self._history.maxlen)
        self.scorekeeper.advises = yes_or_no(memo["advice"], "advice")

    def note(self, notes: N, outcome: str = "") -> None:
        """Go on with these notes, as one step for Undo."""
        self.shown.close()
        if _prepares_next_game(self.notes.sheet, notes.sheet):
            notes = replace(notes, key="")
        if notes != self.notes:
            self._history.append((notes, outcome))

    def edit(self, outcome: str = "", /, **changes: Any) -> None:  # noqa: ANN401
        self.note(replace(self.notes, **changes), outcome)

    @property
    def has_result(self) -> bool:
        """Whether the sheet is that of a finished game, which is to be kept."""
        return bool(self.notes.key and self.notes.sheet.names and self.notes.sheet.winners)

    def start_anew(self, names: Sequence[str]) -> None:
        undo = _("“{button}” brings back what was written.", button=_("Undo"))
        self.shown.clear()
        self.note(self.notes.new_game(names), "" if self.notes.sheet.is_blank else undo)

    def do_again(self, _value: object) -> None:
        self.shown.clear()
        self.note(self.notes.new_game(self.notes.sheet.names))

    def do_remove(self, place: object) -> None:
        self.edit(faces=spliced(self.notes.faces, read_place(place, self.notes.dice)))

    def do_undo(self, _value: object) -> None:
        if len(self._history) == 1:
            raise Refusal(_("There is nothing to undo."))
        self.shown.clear()
        self._history.pop()

    def do_entering(self, way: object) -> None:
        self.edit(entering=chosen_word(way, self.ways, _("What to enter")))

    def undo_button(self) -> Content:
        return controls.careful_button(_("Undo"), "undo", allowed=len(self._history) > 1)

    def ways_choice(self) -> Content:
        labels = {way: translate(label) for way, label in self.ways.items()}
        return controls.segments(_("What to enter"), "entering", labels, self.notes.entering)


def _prepares_next_game(before: Any, after: Any) -> bool:  # noqa: ANN401
    """Whoever goes home after a game has still played it, and under the rules of that time."""
    is_other = (len(before.names), before.rules) != (len(after.names), after.rules)
    return bool(is_other and before.names and after.names and before.winners and after.winners)


class View(Generic[N]):
    """A part of an adviser: one way to show its notes, with the actions that go with it."""

    advises = True
    opened: Any = None
    """The place on the score sheet that is being written or corrected."""

    def __init__(self, adviser: Adviser[N, Any, Any]) -> None:
        self.adviser = adviser

    @property
    def notes(self) -> N:
        return self.adviser.notes

    def request(self) -> str:
        """What the reader must enter before there is advice; empty if nothing is missing."""
        missing = self.notes.missing
        return ngettext("Tap in {count} die.", "Tap in {count} dice.", missing) if missing else ""

    def prompt(self) -> str:
        """What to do with a complete throw, in a view that can do without advice."""
        raise NotImplementedError

    def close(self) -> None:
        self.opened = None

    def clear(self) -> None:
        """Close, and forget what else is half entered, since its turn is over."""
        self.close()

    def do_add(self, face: object) -> None:
        if not self.notes.missing:
            raise Refusal(_("The throw is complete. Tap a die to take it back."))
        self.adviser.edit(faces=(*self.notes.faces, read_whole(face, _("Face"), 1, 6)))


class BaseQuickAdviser(View[N]):
    """The view for one reader, with the way to a score sheet."""

    def do_names(self, typed: Mapping[str, str]) -> None:
        if not (names := split_names(typed["names"])):
            raise Refusal(_("Type the players' names first, with commas between them."))
        self.adviser.start_anew(names)

    def invitation(self) -> Content:
        label = _("Up to {limit} names in order of play, with commas", limit=MAX_PLAYERS)
        field = controls.text_field(label, name="names", autocapitalize="words")
        start = controls.submit(_("Start"), "button.main")
        ways, form = self.adviser.ways_choice(), controls.form("names", controls.row(field, start))
        return fold(_("Keep score for your table"), controls.row(ways), form, key="invitation")
