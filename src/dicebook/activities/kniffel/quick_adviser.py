"""The Kniffel adviser for one reader: a throw, its advice, and a card to copy one's own into."""

from collections.abc import Mapping

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.kniffel import presets
from dicebook.activities.kniffel.notes import KniffelNotes, which_roll
from dicebook.activities.kniffel.score_card import card_is_full, card_layout
from dicebook.activities.play.adviser import BaseQuickAdviser
from dicebook.kniffel.boxes import Box
from dicebook.kniffel.score_sheet import Line, possible_points
from dicebook.support.markup import Content, fold, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import _, ngettext


class QuickAdviser(BaseQuickAdviser[KniffelNotes]):
    def request(self) -> str:
        return card_is_full(self.notes.card) or super().request()

    def end_turn(self, line: Line) -> None:
        points, box, extra = line.points, line.box.label, line.extra
        outcome = (
            _("Write {points} in {box}, and {extra} extra.", points=points, box=box, extra=extra)
            if extra
            else _("Write {points} in {box}.", points=points, box=box)
        )
        self.adviser.note(self.notes.end_turn(line), outcome)

    def do_write(self, chosen: Mapping[str, object]) -> None:
        [(name, value)] = chosen.items()
        box, sheet = Box(name), self.notes.sheet
        if value == "":
            self.adviser.edit(sheet=sheet.erase(0, box))
        else:
            points = read_whole(value, box.label, 0, possible_points(box)[-1])
            self.adviser.edit(sheet=sheet.correct(0, box, Line(box, points)))

    def view(self) -> Content:
        adviser, notes, card = self.adviser, self.notes, self.notes.card
        heading = ngettext("Your card: {count} point", "Your card: {count} points", card.total)
        boxes = card_layout(card, {box: self._box(box) for box in Box}, notes.sheet.rules)
        return [
            self.invitation(),
            dice.keypad(notes.faces, notes.dice),
            controls.row(which_roll(notes), adviser.undo_button()),
            adviser.status(),
            adviser.advice(),
            fold(
                heading, boxes, presets.rules_choice(notes.sheet.rules), key="card", unfolded=True
            ),
            controls.row(controls.move_button(_("New game"), "again")),
        ]

    def _box(self, box: Box) -> Content:
        points = self.notes.card.points(box)
        options = {"": "–"} | {value: numbers.whole(value) for value in possible_points(box)}
        menu = controls.drop_down(
            options, "" if points is None else points, name=box, data_act="write"
        )
        return tag(
            "label.box" if points is None else "label.box.filled", tag("span.name", box.label), menu
        )
