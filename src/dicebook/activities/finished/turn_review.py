"""Luck and skill in a game of Zehntausend, against the best average turn.

A decision costs the best choice's value less its own. A turn's luck is its outcome, less what the
best turn averages, plus those costs. So luck averages 0 however well anybody plays.
"""

from collections.abc import Generator, Sequence
from math import ceil

from dicebook.activities.framework.activity import Memo
from dicebook.activities.framework.work import Progress, Wait
from dicebook.play.log import Roll
from dicebook.support.refusal import Refusal
from dicebook.throws import Throw
from dicebook.zehntausend.game import Bank, Situation
from dicebook.zehntausend.rules import STEP, Rules
from dicebook.zehntausend.score_sheet import Counted, ScoreSheet
from dicebook.zehntausend.solver.average import turn_rules
from dicebook.zehntausend.solver.menus import bust_weight
from dicebook.zehntausend.solver.turn import solve_turn, turn_steps, turn_tables

# From this share of the target on, playing to win often means giving up points.
_RACE = 3 / 4
# A corrected turn loses its rolls, and should not cost the whole game its review.
_LEAST_KNOWN = 4 / 5


def review(sheet: ScoreSheet) -> Generator[Wait, None, Memo]:
    """The work of finding each player's `losses` and `luck` in the judged turns."""
    for banked in (0, STEP):
        yield from map(Progress, turn_steps(turn_rules(banked, sheet.rules)))
    losses: list[float | None] = []
    luck: list[float | None] = []
    for player in range(len(sheet.names)):
        turns = judged_turns(sheet, player)
        known = [loss for loss in map(_loss, turns) if loss is not None]
        if known and len(known) >= _LEAST_KNOWN * len(turns):
            mean_loss = sum(known) / len(known)
            # For all the rounds, or whoever joined late would seem to play best.
            losses.append(round(mean_loss * judged_rounds(sheet.rules), 3))
            luck.append(round(sum(_surplus(turn) + mean_loss for turn in turns), 3))
        else:
            losses.append(None)
            luck.append(None)
        yield Progress(len(luck) / len(sheet.names))
    return {"losses": losses, "luck": luck}


def judged_rounds(rules: Rules) -> int:
    """The first half of an average game, which is as long at any table."""
    return ceil(rules.target / 2 / max(STEP, solve_turn(rules).expected_score))


def judged_turns(sheet: ScoreSheet, player: int) -> Sequence[Counted]:
    own = sheet.counted[player :: len(sheet.names)][: judged_rounds(sheet.rules)]
    return [t for t in own if t.is_played and max(t.before.scores) < _RACE * sheet.rules.target]


def _surplus(turn: Counted) -> float:
    """What it brought beyond the best average. Where busts lead to a penalty, each has a cost."""
    start, ended = turn.before, turn.after.ended
    table = turn_tables(turn_rules(STEP * start.has_opened, start.rules))[start.busts_in_a_row]
    outcome = ended.total if ended and not ended.bust else -table.bust_cost
    return float(outcome - table.roll(0, start.rules.dice))


def _loss(turn: Counted) -> float | None:
    """What its decisions cost, if they are known."""
    if (situations := _replayed(turn)) is None:
        return None
    start, loss = turn.before, 0.0
    solution = solve_turn(turn_rules(STEP * start.has_opened, start.rules))
    for now, (_throw, keep) in zip(situations, turn.steps or (), strict=True):
        banks = bool(turn.points) and now is situations[-1]
        choices = solution.advise(now.throw, now.turn_total, now.busts_in_a_row)
        chosen = next(choice for choice in choices if choice.keep == keep)
        value = chosen.bank if banks and chosen.bank is not None else chosen.roll
        if not (banks and now.wins(chosen.points)):
            loss += float(choices[0].value - value)
    return loss


def _replayed(turn: Counted) -> Sequence[Situation] | None:
    """The situation at each step, unless the steps are unknown or cannot end as it did."""
    if turn.steps is None:
        return None
    kept: Throw = ()
    now, situations = turn.before, []
    try:
        for throw, keep in turn.steps:
            now, kept = now.after(Roll(kept, throw)), keep
            if keep not in now.options():
                return None
            situations.append(now)
        if turn.points:
            return situations if now.after(Bank(kept)) == turn.after else None
        return situations if bust_weight(now.dice_to_roll(kept), now.rules) else None
    except Refusal:
        return None
