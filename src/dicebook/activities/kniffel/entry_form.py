"""One box of a real card, opened to write its points or to correct it."""

from collections.abc import Mapping
from dataclasses import dataclass
from itertools import pairwise

from dicebook.activities.framework import controls
from dicebook.activities.kniffel.notes import (
    KniffelNotes,
    Line,
    Lines,
    Step,
    card_of,
    place_of,
    possible_entries,
    possible_points,
    scored,
    written,
)
from dicebook.kniffel.boxes import DICE, ROLLS, Box
from dicebook.kniffel.position import Entry
from dicebook.support.markup import Content, fold, tag
from dicebook.support.refusal import Refusal
from dicebook.throws import parse, parse_keep, spell, without
from dicebook.wording.sentences import _


@dataclass(frozen=True)
class EntryForm:
    """A correction keeps the line's place among the others, since a joker depends on the order."""

    notes: KniffelNotes
    player: int
    box: Box

    @property
    def lines(self) -> Lines:
        return self.notes.lines[self.player]

    @property
    def before(self) -> Lines:
        return self.lines[: place_of(self.box, self.lines)]

    @property
    def line(self) -> Line | None:
        return next((line for line in self.lines if line.entry.box is self.box), None)

    @property
    def entries(self) -> tuple[Entry, ...]:
        return possible_entries(self.box, card_of(self.before).position, self.notes.rules)

    def holding(self, *line: Line) -> KniffelNotes:
        """The notes with this line in place of the box's, or with the box open again."""
        later = self.lines[len(self.before) + 1 :]
        return self.notes.with_lines(self.player, (*self.before, *line, *later))

    def moved(self, box: Box) -> Line:
        """The line in another box: scored afresh from its dice, or else with the same points."""
        if self.line is None:
            raise Refusal(_("“{box}” is still open.", box=self.box.label))
        if box is not self.box:
            card_of(self.lines).position.require_open(box)
        entry, throw = self.line.entry, self.line.throw
        if throw:
            return Line(scored(self.before, throw, box, self.notes.rules), throw, self.line.steps)
        if entry.points not in possible_points(box):
            raise Refusal(_("“{box}” cannot hold {points}.", box=box.label, points=entry.points))
        return Line(Entry(box, entry.points, entry.extra))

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
        entry = scored(self.before, throws[-1], self.box, self.notes.rules)
        return Line(entry, throws[-1], tuple(steps) if first else None)

    def view(self) -> Content:
        line = self.line
        heading = _("{name}: {box}", name=self.notes.names[self.player], box=self.box.label)
        chips = (
            controls.button(
                written(entry),
                "points",
                index,
                kind="button.wide" if entry.extra else "button",
                aria_pressed=None if line is None else entry == line.entry,
                data_move=True,
            )
            for index, entry in enumerate(self.entries)
        )
        back = controls.move_button(_("Back"), "close", leads=True)
        further = any(entry.extra for entry in self.entries)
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
        free = card_of(self.lines).position.open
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
