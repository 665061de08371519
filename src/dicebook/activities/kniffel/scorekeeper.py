"""The Kniffel adviser as a scorekeeper: the card of the player to move, and all side by side."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.typed import read_place, read_whole
from dicebook.activities.kniffel import presets
from dicebook.activities.kniffel.entry_form import EntryForm
from dicebook.activities.kniffel.notes import KniffelNotes, which_roll
from dicebook.activities.kniffel.score_card import card_is_full, card_layout, written
from dicebook.activities.play.scorekeeper import BaseScorekeeper
from dicebook.kniffel.boxes import DICE, LOWER, ROLLS, UPPER, Box
from dicebook.kniffel.score_sheet import Line
from dicebook.support.markup import Content, fold, grid, tag, unseen
from dicebook.support.refusal import Refusal
from dicebook.throws import spell
from dicebook.wording.catalogue import pgettext
from dicebook.wording.sentences import _, paragraph


class Scorekeeper(BaseScorekeeper[KniffelNotes]):
    opened: EntryForm | None

    @property
    def _holds(self) -> bool:
        """Whether a tap on a die keeps it for the next roll, instead of taking it back."""
        notes = self.notes
        return notes.entering == "rolls" and not notes.missing and notes.rolls_left > 0

    @property
    def _form(self) -> EntryForm:
        form: EntryForm = self.require_opened()
        return form

    def request(self) -> str:
        if self.opened and not self.opened.line:
            return _("Tap the points.")
        if self.opened or self.notes.sheet.winners:
            return super().request()
        for_box = "" if self.takes_dice else _("{name}, tap the box that you fill.", name=self.name)
        return card_is_full(self.notes.card) or for_box or super().request()

    def prompt(self) -> str:
        if self._holds:
            return _("Tap the dice that you keep, and tap in the new ones. Or choose a box.")
        return _("Choose a box.")

    def do_add(self, face: object) -> None:
        notes = self.notes
        if not self._holds:
            super().do_add(face)
            return
        if len(notes.held) == DICE:
            raise Refusal(_("All five dice are held. Release one to roll, or choose a box."))
        rolled = notes.roll_on(tuple(notes.faces[place] for place in notes.held))
        self.adviser.note(replace(rolled, faces=(*rolled.faces, read_whole(face, _("Face"), 1, 6))))

    def do_hold(self, place: object) -> None:
        if not self._holds:
            raise Refusal(_("There is no roll to hold dice for."))
        self.adviser.edit(held=tuple(sorted({*self.notes.held} ^ {read_place(place, DICE)})))

    def do_player(self, player: object) -> None:
        sheet = self.notes.sheet.call(self.read_player(player))
        moves = self.notes.faces and sheet.player != self.notes.sheet.player
        self.adviser.edit(self.handed_on(sheet) if moves else "", sheet=sheet)

    def do_enter(self, box: str) -> None:
        if self.notes.missing:
            raise Refusal(_("Tap in all five dice before you choose a box."))
        self.end_turn(self.notes.line_for(Box(box)))

    def end_turn(self, line: Line) -> None:
        form = EntryForm(self.notes.sheet, self.notes.sheet.player, line.box)
        self.adviser.note(self.notes.end_turn(line), form.outcome(line))

    def do_open(self, place: str) -> None:
        player, _space, box = str(place).partition(" ")
        self.opened = EntryForm(self.notes.sheet, self.read_player(player), Box(box))

    def do_points(self, index: object) -> None:
        self._fill(self._form.with_points(index))

    def do_move(self, box: str) -> None:
        self._fill(self._form.in_box(Box(box)))

    def do_rolls(self, typed: Mapping[str, str]) -> None:
        self._fill(self._form.with_dice(typed))

    def _fill(self, line: Line) -> None:
        """A new line of the player to move ends the turn, unless it replaces an erased one."""
        form, sheet = self._form, self._form.fill(line)
        notes = replace(self.notes, sheet=sheet)
        ends = not form.line and form.player == form.sheet.player and not sheet.called
        self.adviser.note(notes.new_turn() if ends else notes, form.outcome(line))

    def do_erase(self, _value: object) -> None:
        form = self._form
        outcome = _("{name} has {box} open again.", name=form.name, box=form.box.label)
        self.adviser.note(self.notes.with_sheet(form.sheet.erase(form.player, form.box)), outcome)

    def view(self) -> Content:
        sheet, is_over = self.notes.sheet, bool(self.notes.sheet.winners)
        cards = fold(_("All cards"), self._all_cards(), key=f"cards {is_over}", unfolded=is_over)
        hint = _("A new name keeps the card. Whoever joins late plays until they have caught up.")
        return self.frame(cards, presets.rules_choice(sheet.rules), "player"), self.players(hint)

    def correction(self) -> Content:
        return self._form.view()

    def turn(self) -> Content:
        notes, adviser = self.notes, self.adviser
        choosing = not self.takes_dice or not (notes.missing or notes.rolls_left)
        roll = None if notes.entering == "rolls" else which_roll(notes)
        return [
            tag("div.holding", self._dice(), data_key="dice") if self.takes_dice else None,
            adviser.status(),
            tag("div.form", roll, adviser.advice(), data_key="advice") if self.advises else None,
            tag("div", self._card(choosing and not self.advises), data_key="card"),
            self.within_reach(),
        ]

    def _dice(self) -> Content:
        notes = self.notes
        roll = _("Roll {number} of {rolls}.", number=ROLLS - notes.rolls_left, rolls=ROLLS)
        if self._holds:
            held = dice.pickable(notes.faces, "hold", notes.held, _("held"))
            return dice.keypad(notes.faces, DICE, held, roll)
        back = _("Tap a die to take it back.") if notes.faces else _("Your throw goes here.")
        hint = paragraph(roll if notes.entering == "rolls" else None, back)
        return dice.keypad(notes.faces, DICE, hint=hint)

    def _card(self, leads: bool) -> Content:
        """An open box takes the throw if there is one. Any other tap opens the box."""
        notes, card, rules = self.notes, self.notes.card, self.notes.sheet.rules
        has_throw = self.takes_dice and not notes.missing
        options = notes.options() if has_throw else {}
        lead = next(iter(options or card.position.open), None) if leads else None

        def button(box: Box) -> Content:
            name, points, offer = tag("span.name", box.label), card.points(box), options.get(box)
            if points is None and has_throw:
                label = [name, " ", tag("span.preview", f"+{written(offer)}") if offer else None]
                kind = "box.offer" if offer and (offer.points or offer.extra) else "box"
                return controls.move_button(
                    label, "enter", box, kind=kind, allowed=bool(offer), leads=box is lead
                )
            empty = unseen(pgettext("a box of the card", "open"))
            kind, held = ("box", empty) if points is None else ("box.filled", tag("b", points))
            place = f"{notes.sheet.player} {box}"
            return controls.move_button(
                [name, " ", held], "open", place, kind=kind, leads=box is lead
            )

        heading = tag("p.hint.owner", _("Card of {name}", name=self.name))
        return card_layout(card, {box: button(box) for box in Box}, rules, heading)

    def _all_cards(self) -> Content:
        """Each entry is a button that opens it."""
        sheet, players = self.notes.sheet, range(len(self.notes.sheet.names))
        doubted = {
            (player, line.box) for player in players for line, _due in sheet.disputed(player)
        }

        def cell(player: int, box: Box) -> Content:
            line = sheet.line(player, box)
            kind = "cell.doubted" if (player, box) in doubted else "cell"
            text = written(line) if line else "–"
            return controls.move_button(text, "open", f"{player} {box}", kind=kind)

        def rows(boxes: Sequence[Box]) -> list[Sequence[Content]]:
            return [(box.label, *(cell(player, box) for player in players)) for box in boxes]

        bonus: Sequence[Content] = (_("Bonus"), *(card.bonus for card in sheet.cards))
        total: Sequence[Content] = (tag("b", _("Total")), *(tag("b", n) for n in sheet.scores))
        body = [*rows(UPPER), bonus, *rows(LOWER), total]
        caption = _("Tap an entry to correct it.")
        return tag("div.ledger", grid((_("Box"), *sheet.names), body, caption))

    def conflicts(self) -> Iterator[str]:
        for player, name in enumerate(self.notes.sheet.names):
            for line, due in self.notes.sheet.disputed(player):
                if due:
                    yield _(
                        "{name} has {points} in {box}, but {dice} now earns {due} there. Tap it "
                        "to correct it.",
                        name=name,
                        points=written(line),
                        box=line.box.label,
                        dice=spell(line.throw),
                        due=written(due),
                    )
                else:
                    yield _(
                        "{name} has {points} in {box}, which the rules do not allow with the rest "
                        "of the card. Tap it to correct it.",
                        name=name,
                        points=written(line),
                        box=line.box.label,
                    )
