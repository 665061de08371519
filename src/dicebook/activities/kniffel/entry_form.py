"""One box of a real card, opened to write its points or to correct it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from dicebook.activities.framework import controls
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.kniffel.score_card import written
from dicebook.kniffel.boxes import DICE, ROLLS, Box
from dicebook.kniffel.score_sheet import Line, ScoreSheet, Step
from dicebook.support.markup import Content, fold, tag
from dicebook.support.refusal import Refusal
from dicebook.throws import parse, parse_keep, spell, without
from dicebook.wording.sentences import _, paragraph


@dataclass(frozen=True)
class EntryForm:
    sheet: ScoreSheet
    player: int
    box: Box

    @property
    def name(self) -> str:
        return self.sheet.names[self.player]

    @property
    def line(self) -> Line | None:
        return self.sheet.line(self.player, self.box)

    def fill(self, line: Line) -> ScoreSheet:
        sheet, player = self.sheet, self.player
        return sheet.correct(player, self.box, line) if self.line else sheet.write(player, line)

    def outcome(self, line: Line) -> str:
        name, points, box = self.name, written(line), line.box.label
        bonus = self.fill(line).cards[self.player].bonus - self.sheet.cards[self.player].bonus
        return paragraph(
            _("{name} now has {points} in {box}.", name=name, points=points, box=box)
            if self.line
            else _("{name} scored {points} in {box}.", name=name, points=points, box=box),
            _("That earns the bonus of {bonus}!", bonus=bonus) if bonus > 0 else None,
            _("Its dice no longer fit, and are dropped.")
            if self.line and self.line.throw and not line.throw
            else None,
        )

    def with_points(self, index: object) -> Line:
        lines = self.sheet.possible_lines(self.player, self.box)
        line = lines[read_whole(index, _("Choice"), 0, len(lines) - 1)]
        return self.line if self.line and self.line.entry == line.entry else line

    def in_box(self, box: Box) -> Line:
        """The line in another box: scored afresh from its dice, or else with the same points."""
        if (line := self.line) is None:
            raise Refusal(_("“{box}” is still open.", box=self.box.label))
        if not line.throw:
            return line._replace(box=box)
        return self.sheet.score(self.player, box, line.throw, self.box)._replace(steps=line.steps)

    def with_dice(self, typed: Mapping[str, str]) -> Line:
        """The line for the rolls as typed. A last roll alone says nothing of the earlier ones."""
        first, second, third = (typed.get(f"roll{roll}", "").strip() for roll in range(ROLLS))
        if (third and first and not second) or (second and not first):
            raise Refusal(_("Give every roll of the turn from the first, or only the third."))
        throws = [parse(text, DICE) for text in (first, second, third) if text]
        if not throws:
            raise Refusal(_("There are no dice to read. Write a throw like 33355."))
        steps: list[Step] = []
        for roll, (throw, following) in enumerate(pairwise(throws)):
            keep = parse_keep(typed.get(f"keep{roll}", ""))
            if not without(throw, keep):
                raise Refusal(_("With all five dice kept there is no further roll."))
            without(following, keep)  # refuses a roll that lacks the kept dice
            steps.append((throw, keep))
        line = self.sheet.score(self.player, self.box, throws[-1], self.box)
        return line._replace(steps=tuple(steps) if first else None)

    def view(self) -> Content:
        line, possible = self.line, self.sheet.possible_lines(self.player, self.box)
        heading = _("{name}: {box}", name=self.name, box=self.box.label)
        chips = (
            controls.button(
                written(other),
                "points",
                index,
                kind="button.wide" if other.extra else "button",
                aria_pressed=None if line is None else other.entry == line.entry,
                data_move=True,
            )
            for index, other in enumerate(possible)
        )
        back = controls.move_button(_("Back"), "close", leads=True)
        further = any(other.extra for other in possible)
        return tag(
            "div.form.entry",
            tag("div.row.apart", tag("b", heading), back),
            tag("div.chips", chips, role="group", aria_label=_("Points")),
            tag("p.hint", _("The points after a + are for a further Kniffel."))
            if further
            else None,
            self._corrections(line) if line else None,
        )

    def _corrections(self, line: Line) -> Content:
        free = self.sheet.cards[self.player].position.open
        boxes = {box: box.label for box in Box if box in free or box is self.box}
        known = _("Dice: {dice}", dice=spell(line.throw)) if line.throw else _("Add the dice")
        return [
            controls.row(
                controls.select(_("Move to another box"), boxes, self.box, data_act="move"),
                controls.move_button(_("Erase"), "erase"),
            ),
            fold(known, self._dice_form(line), key="dice", unfolded=bool(line.throw)),
        ]

    def _dice_form(self, line: Line) -> Content:
        rolls: list[Step] = [((), ())] * (ROLLS - 1) if line.steps is None else [*line.steps]
        rolls += [(line.throw, ()), *[((), ())] * (ROLLS - 1 - len(rolls))]
        digits = [["".join(map(str, faces)) for faces in roll] for roll in rolls]
        # The website keeps what is typed under this key, which must fit no other entry.
        key = "-".join([str(self.player), self.box, *map(".".join, digits)])

        def field(label: str, name: str, text: str) -> Content:
            return controls.text_field(label, text, name=name, inputmode="numeric", data_key=key)

        labels = _("First roll"), _("Second roll"), _("Third roll")
        fields = (
            [
                field(label, f"roll{roll}", throw),
                field(_("Kept of it"), f"keep{roll}", keep) if roll < ROLLS - 1 else None,
            ]
            for roll, (label, (throw, keep)) in enumerate(zip(labels, digits, strict=True))
        )
        return controls.form(
            "rolls",
            tag("div.pairs", fields, controls.submit(_("Save dice"))),
            tag("p.hint", _("A roll is all five dice, the kept ones included.")),
        )
