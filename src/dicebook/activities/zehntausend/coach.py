"""The coach's note on one decision."""

from collections.abc import Iterator
from typing import Any

from dicebook.activities.framework import dice
from dicebook.activities.zehntausend import commentary
from dicebook.activities.zehntausend.strategist import Strategist
from dicebook.play.log import Move
from dicebook.support.markup import tag
from dicebook.throws import Throw
from dicebook.wording.sentences import _, paragraph
from dicebook.zehntausend.game import Bank, Situation
from dicebook.zehntausend.solver.advice import Choice

_NO_LOSS = 1e-9


def verdict(move: Move[Situation]) -> str:
    """Whether the move was best, and if not, what was."""
    now, keep, banked = move.before, move.event.keep, isinstance(move.event, Bank)
    if banked and now.player in move.after.winners:
        return _("✓ Best choice: that wins the game.")
    strategist = Strategist(now)
    choices = strategist.advise()
    best, chosen = choices[0], next(choice for choice in choices if choice.keep == keep)
    if now.wins(best.points) and now.can_bank(best.keep):
        return _("Keeping {dice} and banking would have won the game.", dice=dice.small(best.keep))
    value = chosen.bank if banked and chosen.bank is not None else chosen.roll
    measure, worth = strategist.measure, tag("b", strategist.worded(best.value))
    if best.value - value < _NO_LOSS:
        return paragraph(
            _("✓ Best choice: {choice}.", choice=_describe(keep, banked)),
            _("{measure}: {best}.", measure=measure, best=worth),
            *_reasons(now, best),
        )
    return paragraph(
        _(
            "Best choice for {throw}: {choice}.",
            throw=dice.small(now.throw),
            choice=_describe(best.keep, best.banks),
        ),
        _(
            "{measure}: {best}; yours gave {yours}.",
            measure=measure,
            best=worth,
            yours=strategist.worded(value),
        ),
        *_reasons(now, best),
    )


def _reasons(now: Situation, best: Choice[Any]) -> Iterator[str | None]:
    """The house rules that bore on the choice."""
    if now.turns_left is not None:
        yield _("In this last turn it took {total} to lead.", total=now.winning_total)
    elif now.turn_total + best.points >= now.winning_total and not now.wins(best.points):
        yield _("Reaching the target does not win yet: a later turn may still overtake it.")
    if commentary.faces_penalty(now):
        yield _(
            "After two busts in a row, {points} more were at risk.", points=now.rules.bust_penalty
        )
    yield commentary.confirming(now, best.keep)


def _describe(keep: Throw, banks: bool) -> str:
    """A choice in a few words, to stand after a colon."""
    if banks:
        return _("keep {dice} and bank", dice=dice.small(keep))
    return _("keep {dice} and roll", dice=dice.small(keep))
