"""The moves for a throw that was tapped in, as buttons: with the solver's values, or without."""

from collections.abc import Sequence
from typing import Any

from dicebook.activities.framework import controls, dice
from dicebook.activities.zehntausend.strategist import Strategist
from dicebook.support.markup import Content, grid, unseen
from dicebook.throws import Throw
from dicebook.wording import numbers
from dicebook.wording.sentences import _, ngettext
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.solver.advice import Choice


def legal_moves(now: Situation) -> Content:
    """The most points first, with no word on which is best."""
    rows = []
    for keep, points in sorted(now.options().items(), key=lambda option: -option[1]):
        roll = ngettext("{count} die", "{count} dice", now.dice_to_roll(keep))
        bank = numbers.whole(now.turn_total + points) if now.can_bank(keep) else None
        rows.append(_row(now, keep, roll, bank))
    return grid((_("Keep"), _("Roll"), _("Bank")), rows, _("What do you set aside?"))


def valued_moves(now: Situation, choices: Sequence[Choice[Any]]) -> Content:
    """The best first, with a star."""
    strategist, rows = Strategist(now), []
    for choice in choices:
        bank = None
        if choice.bank is not None:
            bank = _("wins") if now.wins(choice.points) else strategist.worded(choice.bank)
        best = None if choice is not choices[0] else "bank" if choice.banks else "roll"
        rows.append(_row(now, choice.keep, strategist.worded(choice.roll), bank, best))
    caption = _("{measure}. Tap the move you make.", measure=strategist.measure)
    return grid((_("Keep"), _("Roll"), _("Bank")), rows, caption)


def _row(
    now: Situation, keep: Throw, roll: str, bank: str | None, best: str | None = None
) -> Sequence[Content]:
    def button(move: str, name: str, text: str) -> Content:
        # The columns' heads name the moves, which leaves a phone room for long words.
        label = [unseen(name), " ★ " if move == best else " ", text]
        kind = "button.main" if move == best else "button"
        # It names its dice, since the order changes at the moment when a duel is solved.
        return controls.move_button(label, f"keep_and_{move}", "".join(map(str, keep)), kind=kind)

    no_bank = _("too low") if now.rules.may_bank(now.dice_to_roll(keep)) else _("must roll")
    banking = button("bank", _("Bank"), bank) if bank else no_bank
    return dice.small(keep), button("roll", _("Roll"), roll), banking
