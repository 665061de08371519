from fractions import Fraction

from dicebook.zehntausend.solver.menus import Move
from dicebook.zehntausend.solver.policy import as_distribution, score_weights


def test_one_die_that_must_score_twice():
    def picks(_total, _dice):
        return [(Move(100, 1), 1), (Move(50, 1), 1)]

    assert as_distribution(score_weights(picks, bank_from=[100])) == {
        0: Fraction(28, 36),
        100: Fraction(7, 36),
        150: Fraction(1, 36),
    }
