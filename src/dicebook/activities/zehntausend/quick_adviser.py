"""The Zehntausend adviser for one reader: a throw, its advice, and the scores as typed."""

from dataclasses import replace

from dicebook.activities.framework import controls, dice
from dicebook.activities.framework.typed import read_whole
from dicebook.activities.play.adviser import BaseQuickAdviser
from dicebook.activities.zehntausend.notes import ZehntausendNotes, turn_fields
from dicebook.support.markup import Content, tag
from dicebook.wording import numbers
from dicebook.wording.sentences import _, paragraph
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import BUSTS_FOR_PENALTY, MAX_TOTAL, STEP


class QuickAdviser(BaseQuickAdviser[ZehntausendNotes]):
    @property
    def turn_start(self) -> Situation:
        notes, rules = self.notes, self.notes.sheet.rules
        low, top = -MAX_TOTAL if rules.bust_penalty else 0, rules.target - STEP
        scores = [read_whole(notes.mine, _("Your score"), low, top, STEP)]
        if notes.theirs:
            top = top if rules.ending == "at_once" else MAX_TOTAL
            scores.append(read_whole(notes.theirs, _("Their score"), low, top, STEP))
        now = Situation(rules, tuple(scores), turns_left=1 if max(scores) >= rules.target else None)
        if not rules.bust_penalty:
            return now
        others = (0,) * (len(scores) - 1)
        return replace(now, busts=(notes.busts, *others), penalties=(notes.lost, *others))

    def about_bust(self) -> str:
        return _("Bust: nothing scores. Tap “{button}”.", button=_("New turn"))

    def end_turn(self, points: int, _steps: object = None) -> None:
        before = self.turn_start
        after, notes = before.after_points(points), self.notes.new_game(())
        if after.turns_left is None:
            busts, lost = (after.busts or (0,))[0], (after.penalties or (0,))[0]
            mine = numbers.whole(after.scores[0])
            notes = replace(self.notes.new_turn(), mine=mine, busts=busts, lost=lost)
        self.adviser.note(notes, _outcome(before, after))

    def do_new(self, _value: object) -> None:
        if self.notes.is_bust and self.notes.sheet.rules.bust_penalty:
            self.end_turn(0)
        else:
            self.adviser.note(self.notes.new_turn())

    def do_total(self, total: object) -> None:
        self.adviser.edit(total=str(total).strip() or "0")

    def do_mine(self, score: object) -> None:
        self.adviser.edit(mine=str(score).strip() or "0", lost=0)

    def do_theirs(self, score: object) -> None:
        self.adviser.edit(theirs=str(score).strip())

    def do_busts(self, count: object) -> None:
        self.adviser.edit(busts=read_whole(count, _("Busts in a row"), 0, BUSTS_FOR_PENALTY - 1))

    def view(self) -> Content:
        adviser, notes, rules = self.adviser, self.notes, self.notes.sheet.rules
        counts = {count: count for count in range(BUSTS_FOR_PENALTY)}
        busts = controls.segments(_("Busts in a row"), "busts", counts, notes.busts)
        button = controls.next_move_button if notes.is_bust else controls.move_button
        hint = paragraph(
            _("While your score is 0, a bank needs {least}.", least=rules.least_bank(0))
            if rules.least_bank(0) > rules.least_bank(STEP)
            else None,
            _("With both scores, the advice is for the best chance of winning, under most rules."),
        )
        return [
            self.invitation(),
            dice.keypad(notes.faces, notes.dice),
            adviser.status(),
            adviser.advice(),
            controls.row(button(_("New turn"), "new"), adviser.undo_button()),
            turn_fields(notes),
            controls.row(
                controls.number_field(_("Your score"), "mine", notes.mine),
                controls.number_field(_("Their score (optional)"), "theirs", notes.theirs),
                busts if rules.bust_penalty else None,
            ),
            tag("p.hint", hint),
        ]


def _outcome(before: Situation, after: Situation) -> str:
    total = after.scores[0] - before.score
    if total < 0:
        return _("That bust costs you {penalty}.", penalty=-total)
    if not total:
        return ""
    if after.turns_left is None:
        return _("You banked {total}.", total=total)
    if before.turns_left is None and before.rules.ending != "at_once":
        return _("You banked {total} and reached the target. Any final turns follow.", total=total)
    if after.winners == (0,):
        return _("You banked {total}, and that wins the game!", total=total)
    return _("You banked {total}, which is not enough to win.", total=total)
