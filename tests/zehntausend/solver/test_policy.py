from fractions import Fraction
from functools import cache

import pytest

from dicebook.throws import weights
from dicebook.zehntausend import (
    Rules,
    bust_probability,
    keeps,
    solve_turn,
    threshold_distribution,
    threshold_value,
)
from dicebook.zehntausend.solver.menus import Offer
from dicebook.zehntausend.solver.policy import turn_distribution


@pytest.mark.parametrize(
    ("thresholds", "rules"),
    [
        ([200, 200, 400, 950, 1500], Rules()),
        ([600, 0, 300, 50, 450], Rules(turn_minimum=250)),
        # Three pairs tie with two 1s, so the tie rule matters.
        ([300, 300, 300, 400, 400, 600], Rules(dice=6, three_pairs=200)),
    ],
)
def test_against_a_plain_recursion(thresholds, rules):
    @cache
    def roll(total, dice):
        mean = Fraction(0)
        for throw, weight in weights(dice).items():
            if legal := keeps(throw, rules):
                points, kept = max((points, len(keep)) for keep, points in legal.items())
                reached, left = total + points, dice - kept or rules.dice
                banks = reached >= max(thresholds[left - 1], rules.turn_minimum)
                mean += Fraction(weight, 6**dice) * (reached if banks else roll(reached, left))
        return mean

    value, chances = threshold_value(thresholds, rules), threshold_distribution(thresholds, rules)
    assert value == roll(0, rules.dice) < solve_turn(rules).expected_score
    assert value == sum(score * chance for score, chance in chances.items())


def test_one_threshold_stands_for_all():
    assert threshold_value(300) == threshold_value([300] * 5)


def test_banking_at_once_risks_one_roll():
    assert threshold_distribution(0)[0] == bust_probability(5)


@pytest.mark.parametrize(
    ("thresholds", "named"),
    [(325, "not 325"), (20_050, "not 20050"), ("300", "not '300'"), ([300] * 6, r"not \[300, ")],
)
def test_bad_thresholds(thresholds, named):
    with pytest.raises(ValueError, match=named):
        threshold_value(thresholds)


def test_one_die_that_must_score_twice():
    def picks(_total, _dice):
        return [(Offer(100, 1), 1), (Offer(50, 1), 1)]

    assert turn_distribution(picks, bank_from=[100]) == {
        0: Fraction(28, 36),
        100: Fraction(7, 36),
        150: Fraction(1, 36),
    }
