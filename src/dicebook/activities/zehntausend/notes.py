"""What a Zehntausend adviser has been told: this turn, and a score sheet or just two scores."""

from dataclasses import dataclass, replace
from typing import Self

from dicebook.activities.framework import controls
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.play.adviser import Notes
from dicebook.support.markup import Content
from dicebook.throws import Throw
from dicebook.wording.sentences import _
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import MAX_TOTAL, STEP
from dicebook.zehntausend.score_sheet import ScoreSheet, Steps
from dicebook.zehntausend.scoring import keeps


@dataclass(frozen=True)
class ZehntausendNotes(Notes):
    """Numbers are kept as typed, so that a bad one is reported until it has been corrected."""

    sheet: ScoreSheet
    total: str = "0"
    steps: Steps | None = ()
    """Those of this turn so far, or None if some are unknown."""
    # The rest is the quick adviser's, and stands in for the sheet's turns.
    mine: str = "0"
    theirs: str = ""
    busts: int = 0
    lost: int = 0
    """What penalties have taken from `mine`."""

    @property
    def is_bust(self) -> bool:
        return not self.missing and not keeps(self.faces, self.sheet.rules)

    @property
    def is_under_way(self) -> bool:
        return bool(self.faces) or self.total != "0"

    def steps_with(self, keep: Throw) -> Steps | None:
        return None if self.steps is None else (*self.steps, (tuple(sorted(self.faces)), keep))

    def in_turn(self, start: Situation) -> Situation:
        """The situation now, in a turn with this `start`."""
        total = read_whole(self.total, _("Turn's total"), 0, MAX_TOTAL, STEP)
        return replace(start, throw=tuple(sorted(self.faces)), turn_total=total)

    def new_turn(self) -> Self:
        return replace(self, faces=(), dice=self.sheet.rules.dice, total="0", steps=())

    def with_sheet(self, sheet: ScoreSheet) -> Self:
        notes, name = replace(self, sheet=sheet), self.sheet.names[self.sheet.player]
        return notes if sheet.names[sheet.player] == name else notes.new_turn()


def turn_fields(notes: ZehntausendNotes) -> Content:
    counts = {count: count for count in range(1, notes.sheet.rules.dice + 1)}
    return controls.row(
        controls.segments(_("Dice rolled"), "dice", counts, notes.dice),
        controls.number_field(_("Turn's total before this throw"), "total", notes.total),
    )
