import numpy as np

from dicebook.zehntausend import solve_duel
from dicebook.zehntausend.solver.duel_table import Batch


def test_a_turn_from_every_pair_of_scores_gives_the_table_back():
    duel = solve_duel()
    batch = Batch(duel.rules)
    wins, mine = np.asarray(duel.table).reshape(batch.goal, -1), np.arange(batch.goal)
    for score in range(batch.goal):
        theirs = np.full_like(mine, score)
        values = batch.turn_values(mine, batch.banked(wins, mine, theirs), 1 - wins[theirs, mine])
        assert abs(values - wins[mine, theirs]).max() < 1e-9
