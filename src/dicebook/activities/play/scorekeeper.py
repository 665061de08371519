"""What the two scorekeepers share: the players, their totals, and the frame around a turn."""

from collections.abc import Iterator, Mapping
from typing import Any

from dicebook.activities.framework import controls
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.play.adviser import N, View
from dicebook.activities.play.finished import way_to_finished_games
from dicebook.activities.play.seats import result, split_names, standing
from dicebook.play.seats import MAX_PLAYERS
from dicebook.support.markup import Content, fold, tag
from dicebook.support.refusal import Refusal
from dicebook.wording.sentences import _, ngettext, paragraph


class BaseScorekeeper(View[N]):
    """The view for people round a real table."""

    advises = False

    @property
    def name(self) -> str:
        """Of the player to move."""
        return str(self.notes.sheet.names[self.notes.sheet.player])

    @property
    def takes_dice(self) -> bool:
        return self.advises or self.notes.entering != "points"

    def request(self) -> str:
        if self.opened is not None:
            return _("Correct the entry, or go back.")
        if (sheet := self.notes.sheet).winners:
            return result(sheet.names, sheet.scores, sheet.winners)
        if not (missing := self.notes.missing):
            return ""
        return ngettext(
            "{name}, tap in {count} die.", "{name}, tap in {count} dice.", missing, name=self.name
        )

    def read_player(self, player: object) -> int:
        return read_whole(player, _("Player"), 0, len(self.notes.sheet.names) - 1)

    def require_opened(self) -> Any:  # noqa: ANN401
        if self.opened is None:
            raise Refusal(_("Tap an entry first."))
        return self.opened

    def handed_on(self, sheet: Any) -> str:  # noqa: ANN401
        """What to say if this sheet gives the turn under way to another player."""
        return _("The turn under way now belongs to {name}.", name=sheet.names[sheet.player])

    def do_close(self, _value: object) -> None:
        self.close()

    def do_advice(self, _value: object) -> None:
        self.advises = not self.advises

    def do_rename(self, typed: Mapping[str, str]) -> None:
        [(player, name)] = typed.items()
        sheet = self.notes.sheet.rename(self.read_player(player), _one_name(name))
        self.adviser.edit(_("The names are changed."), sheet=sheet)

    def do_join(self, typed: Mapping[str, str]) -> None:
        sheet = self.notes.sheet.add(_one_name(typed["newcomer"]))
        self.adviser.note(self.notes.with_sheet(sheet), _("{name} joins.", name=sheet.names[-1]))

    def do_leave(self, player: object) -> None:
        sheet, player = self.notes.sheet, self.read_player(player)
        outcome = paragraph(
            _("{name} leaves.", name=sheet.names[player]),
            _("“{button}” brings back what was written.", button=_("Undo")),
        )
        self.adviser.note(self.notes.with_sheet(sheet.remove(player)), outcome)

    def do_move_up(self, player: object) -> None:
        self.adviser.note(self.notes.with_sheet(self.notes.sheet.move_up(self.read_player(player))))

    def do_stop_keeping(self, _value: object) -> None:
        self.adviser.start_anew(())

    def turn(self) -> Content:
        """The controls for the turn under way."""
        raise NotImplementedError

    def correction(self) -> Content:
        """The controls for the place that is `opened`."""
        raise NotImplementedError

    def conflicts(self) -> Iterator[str]:
        """The entries that a correction or a change of rules has left without their grounds."""
        raise NotImplementedError

    def frame(self, entries: Content, rules: Content = None, call: str | None = None) -> Content:
        """All but the `players`. `call` is the action of a tap on a name, if there is one."""
        adviser, is_over = self.adviser, bool(self.notes.sheet.winners)
        if self.opened is not None:
            middle: Content = [adviser.status(), self.correction()]
        elif is_over:
            again = controls.next_move_button(_("Play again"), "again")
            middle = [
                tag("div.right", adviser.status()),
                tag("div.row.apart", again, adviser.undo_button()),
                way_to_finished_games(),
                tag("div.form", adviser.advice(), data_key="review"),
            ]
        else:
            middle = self.turn()
        new = None if is_over else controls.move_button(_("New game"), "again")
        return [
            self._totals(None if is_over else call),
            middle,
            tag("div.conflicts", (tag("p", text) for text in self.conflicts()), aria_live="polite"),
            entries,
            tag("div.row.apart", adviser.ways_choice(), rules, new, data_key="ways"),
        ]

    def _totals(self, action: str | None) -> Content:
        """Small enough for eight on a phone."""
        sheet, tiles = self.notes.sheet, []
        for index, (name, score) in enumerate(zip(sheet.names, sheet.scores, strict=True)):
            kind, note = standing("tile", index, sheet.player, sheet.winners)
            label = tag("span", name, note), " ", tag("b", score)
            button = action and controls.button(label, action, index, kind=kind)
            tiles.append(button or tag(f"div.{kind}", label))
        return tag("div.tiles", tiles, role="group", aria_label=_("Totals"))

    def within_reach(self, between: Content = None) -> Content:
        """What the players need in every turn."""
        advice = controls.switch(_("Advice"), "advice", self.advises)
        return tag("div.row.apart", advice, between, self.adviser.undo_button(), data_key="reach")

    def players(self, hint: str, can_move: bool = True) -> Content:
        """A control for each act, so that nothing is guessed from a list of names."""
        names = self.notes.sheet.names

        def row(player: int, name: str) -> Content:
            label = _("Player {number}", number=player + 1)
            up_label, leave_label = _("Move {name} up", name=name), _("Remove {name}", name=name)
            up = controls.careful_button("↑", "move_up", player, aria_label=up_label)
            leave = controls.careful_button(_("Remove"), "leave", player, aria_label=leave_label)
            field = controls.text_field(label, name, name=player, data_act="rename")
            return controls.row(
                field, up if player and can_move else None, leave if names[1:] else None
            )

        # A new key gives an empty field for the next newcomer.
        field = controls.text_field(
            _("Another player"), name="newcomer", data_key=len(names), autocapitalize="words"
        )
        join = controls.form("join", controls.row(field, controls.submit(_("Add"))))
        return fold(
            _("Players"),
            (row(*player) for player in enumerate(names)),
            join if len(names) < MAX_PLAYERS else None,
            tag("p.hint", hint),
            controls.row(controls.move_button(_("Stop keeping score"), "stop_keeping")),
            key="players",
        )


def _one_name(typed: str) -> str:
    names = split_names(typed)
    if len(names) > 1:
        raise Refusal(_("Type one name here, with no comma."))
    return "".join(names)
