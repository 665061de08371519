"""What a Kniffel adviser has been told: the score sheet, and the rolls of the turn under way."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Self

from dicebook.activities.framework import controls
from dicebook.activities.play.adviser import Notes
from dicebook.kniffel.boxes import DICE, ROLLS, Box
from dicebook.kniffel.card import Card
from dicebook.kniffel.position import Entry
from dicebook.kniffel.rules import entries
from dicebook.kniffel.score_sheet import Line, ScoreSheet, Step
from dicebook.support.markup import Content
from dicebook.throws import Throw, parse, parse_keep
from dicebook.wording.sentences import _

ENDGAME_BOXES = 6  # with more, a phone would solve for too long


@dataclass(frozen=True)
class KniffelNotes(Notes):
    sheet: ScoreSheet
    rolls_left: int = ROLLS - 1
    steps: tuple[Step, ...] = ()
    held: tuple[int, ...] = ()
    """The places of the `faces` that stay for the next roll."""

    @property
    def card(self) -> Card:
        return self.sheet.cards[self.sheet.player]

    @property
    def goal(self) -> int | None:
        return self.sheet.goals[self.sheet.player]

    @property
    def is_endgame(self) -> bool:
        """Whether few enough boxes are open to play for a goal."""
        return 0 < len(self.card.position.open) <= ENDGAME_BOXES

    @property
    def need(self) -> int | None:
        """The points that the player still lacks, if there is a goal."""
        goal = self.goal
        return None if goal is None or not self.is_endgame else max(goal - self.card.total, 0)

    def new_turn(self) -> Self:
        rolls_left = 0 if self.sheet.names and self.entering == "last" else ROLLS - 1
        return replace(self, rolls_left=rolls_left, faces=(), steps=(), held=())

    def with_sheet(self, sheet: ScoreSheet) -> Self:
        player, name = self.sheet.player, self.sheet.names[self.sheet.player]
        if not (self.faces or self.steps) or name not in sheet.names:
            return replace(self, sheet=sheet).new_turn()
        called = self.sheet.called or (player, len(self.card.entries) + 1)
        return replace(self, sheet=replace(sheet, called=(sheet.names.index(name), called[1])))

    def roll_on(self, keep: Throw) -> Self:
        """The dice that are kept come first in the next throw, and stay held."""
        steps, held = (*self.steps, (parse(self.faces), parse_keep(keep))), tuple(range(len(keep)))
        return replace(self, faces=keep, held=held, steps=steps, rolls_left=self.rolls_left - 1)

    def options(self) -> dict[Box, Entry]:
        """What the complete throw would earn in each box that can take it."""
        sheet = self.sheet
        cards = {box: sheet.card_before(sheet.player, box) for box in self.card.position.open}
        earned = {
            card: entries(card.position, self.faces, sheet.rules) for card in {*cards.values()}
        }
        return {box: earned[card][box] for box, card in cards.items() if box in earned[card]}

    def line_for(self, box: Box) -> Line:
        """The present turn, ended in a box."""
        line = self.sheet.score(self.sheet.player, box, parse(self.faces, DICE))
        if len(self.steps) + self.rolls_left != ROLLS - 1:
            return line
        # A kept die that was taken back and replaced has been rolled after all.
        throws = [*(earlier for earlier, _keep in self.steps), line.throw]
        steps = tuple(
            (earlier, tuple((Counter(keep) & Counter(following)).elements()))
            for (earlier, keep), following in zip(self.steps, throws[1:], strict=True)
        )
        return line._replace(steps=steps)

    def end_turn(self, line: Line) -> Self:
        return replace(self, sheet=self.sheet.write(self.sheet.player, line)).new_turn()


def which_roll(notes: KniffelNotes) -> Content:
    rolls = {2: _("First"), 1: _("Second"), 0: _("Last")}
    return controls.segments(_("Which roll?"), "rolls_left", rolls, notes.rolls_left)
