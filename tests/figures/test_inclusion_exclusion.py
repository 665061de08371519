from collections import Counter
from itertools import product
from math import comb

import pytest

from dicebook import figures
from dicebook.throws import spell


def test_each_run_has_its_hands_and_no_two_hands_share_a_place():
    [axes] = figures.straight_hands().figure().axes
    rows, places = [{}, {}, {}], {}
    for bar, label in zip(axes.patches, axes.texts, strict=True):
        assert label.get_position() == pytest.approx(bar.get_center())
        rows[round(bar.get_center()[1])][label.get_text()] = bar.get_width()
        left = round(bar.get_x())
        for place in range(left, left + round(bar.get_width())):
            assert places.setdefault(place, label.get_text()) == label.get_text()
    outcomes = list(product(range(1, 7), repeat=5))
    for low, row in enumerate(rows, start=1):
        run = set(range(low, low + 4))
        assert row == Counter(spell(sorted(o)) for o in outcomes if run <= set(o))
    assert sorted(places) == list(range(1200))


def test_the_rounds_count_each_outcome_once_for_each_choice_of_its_missing_faces():
    [axes] = figures.alternating_sums().figure().axes
    totals, truth = (line.get_ydata() for line in axes.lines)
    lacking = Counter(6 - len(set(outcome)) for outcome in product(range(6), repeat=6))
    rounds = [sum(comb(faces, k) * n for faces, n in lacking.items()) / 6**6 for k in range(1, 6)]
    expected = [100 * (sum(rounds[:last:2]) - sum(rounds[1:last:2])) for last in range(1, 6)]
    assert totals == pytest.approx(expected)
    assert truth[0] == pytest.approx(100 * (1 - lacking[0] / 6**6))
