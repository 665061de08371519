from itertools import product

import pytest

from dicebook.chains.metropolis import TARGETS, TOTALS


@pytest.mark.parametrize("name", TARGETS)
def test_every_stride_gives_a_chain_in_detailed_balance_that_refuses_no_more_than_it_must(name):
    weights = TARGETS[name].weights
    for stride in range(1, 11):
        rows = TARGETS[name].rows(stride)
        assert all(sum(row) == 1 and min(row) >= 0 for row in rows)
        for i, j in product(range(len(TOTALS)), repeat=2):
            flow = min(weights[i], weights[j]) if abs(i - j) <= stride else 0
            assert i == j or weights[i] * rows[i][j] * 2 * stride == flow


def test_the_weights_of_the_dice_count_their_outcomes():
    sums = list(map(sum, product(range(1, 7), repeat=2)))
    assert TARGETS["dice"].weights == tuple(map(sums.count, TOTALS))
    assert TARGETS["islands"].weights == tuple(sums.count(t) * (t != 7) for t in TOTALS)
