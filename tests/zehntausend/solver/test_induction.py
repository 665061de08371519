from operator import truediv

import pytest

from dicebook.zehntausend import Rules, bust_probability
from dicebook.zehntausend.solver.induction import roll_values


def test_one_step_below_the_top_only_a_bust_fails():
    (values,) = roll_values(Rules(), 50, lambda total: 1.0 if total else None, 0.25, truediv)
    assert values == pytest.approx([1 - 0.75 * bust_probability(dice) for dice in range(1, 6)])
