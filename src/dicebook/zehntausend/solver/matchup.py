"""The best-average player against the best-chance player, computed and not simulated.

With both policies fixed, the two equations of each pair of scores are linear, so one pass
through the diagonals solves them. In a last round both reply alike, with the best chance of
taking the lead. Scores count steps of 50 points.
"""

import numpy as np

from dicebook.support.cache import read_or_solve
from dicebook.support.progress import with_progress
from dicebook.wording.sentences import _
from dicebook.zehntausend.game import Situation
from dicebook.zehntausend.rules import STEP, Rules, as_rules
from dicebook.zehntausend.solver.average import AveragePlayer
from dicebook.zehntausend.solver.batch import Batch, Floats, Scores
from dicebook.zehntausend.solver.duel import solve_duel
from dicebook.zehntausend.solver.duel_table import Endings, diagonals, solve_mirrored
from dicebook.zehntausend.solver.reply import reply_chances


def average_player_wins(rules: Rules | str = "five_dice") -> tuple[float, float]:
    """The chance that `average_choice` beats `solve_duel`'s policy: starting, and going second.

    The opponent plays as it would against best play; it does not exploit the other's habits.
    Rules that `solve_duel` or `solve_turn` refuses are refused.

    >>> [round(chance, 2) for chance in average_player_wins(Rules(target=500))]
    [0.6, 0.34]
    """
    rules = as_rules(rules)
    starting, second = read_or_solve(
        "zehntausend", ("matchup", rules), lambda: _solve(rules).tobytes()
    )
    return starting, second


def _solve(rules: Rules) -> Floats:
    goal = rules.target // STEP
    duel = np.asarray(solve_duel(rules).table).reshape(goal, goal)
    batch, chances = Batch(rules), _average_turns(rules)
    # What a bank is worth in the duel's belief, and when either real player moves next.
    believed, before_average, before_optimal = (Endings(rules) for _player in range(3))
    for mine, theirs in with_progress(list(diagonals(goal)), _("Matching the two players")):
        average_turn = _average_turn(chances, before_optimal, mine, theirs)
        optimal_turn = _optimal_turn(batch, duel, believed, before_average, mine, theirs)
        average, optimal = _wins(average_turn, optimal_turn), _wins(optimal_turn, average_turn)
        believed.enter(mine, theirs, duel[mine, theirs])
        before_average.enter(mine, theirs, average)
        before_optimal.enter(mine, theirs, optimal)
    return np.array([average[0], 1 - optimal[0]])


def _wins(turn: Floats, reply: Floats) -> Floats:
    """A turn is two rows: the chance to bank and go on to win, and the chance to bust."""
    (banks, busts), (reply_banks, reply_busts) = turn, reply[:, ::-1]
    return solve_mirrored(banks + busts, busts, reply_banks + reply_busts, reply_busts)


def _average_turns(rules: Rules) -> Floats:
    """The chance of each total (row) by banked score. The last row takes all sure wins."""
    goal = rules.target // STEP
    sure = goal + len(reply_chances(rules))
    chances = np.zeros((sure + 1, goal))
    for banked in with_progress(range(goal), _("Playing the average turns")):
        for score, chance in (
            AveragePlayer(Situation(rules, (banked * STEP, 0))).distribution().rounded().items()
        ):
            chances[min(score // STEP, sure), banked] += chance
    return chances


def _average_turn(chances: Floats, endings: Endings, mine: Scores, theirs: Scores) -> Floats:
    bank = endings.banks(mine, theirs, len(chances))
    return np.array([(chances[1:, mine] * bank[1:]).sum(axis=0), chances[0, mine]])


def _optimal_turn(
    batch: Batch, duel: Floats, believed: Endings, real: Endings, mine: Scores, theirs: Scores
) -> Floats:
    # Three layers: the duel's value, which decides, and the turn's two rows, which follow it.
    bust = np.stack([1 - duel[theirs, mine], np.zeros(len(mine)), np.ones(len(mine))])
    tops = believed.tops(mine, theirs, bust[0])
    banks = [endings.banks(mine, theirs, tops.max() + batch.reach) for endings in (believed, real)]
    bank = np.stack([*banks, np.zeros_like(banks[0])], axis=1)
    return batch.turn_values(tops, bank, bust, _follow_first_layer)[1:]


def _follow_first_layer(first: Floats, second: Floats, out: Floats) -> None:
    out[...] = np.where(second[:, :1] > first[:, :1], second, first)
