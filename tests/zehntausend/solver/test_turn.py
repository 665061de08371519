import subprocess
import sys
from fractions import Fraction
from functools import cache
from itertools import islice
from statistics import fmean, stdev

import pytest
from reference import REFERENCE

from dicebook.throws import weights
from dicebook.zehntausend import Game, Rules, keeps, solve_turn
from dicebook.zehntausend.solver.turn import turn_steps

COMBINATIONS = ["low_straight", "high_straight", "full_straight", "three_pairs", "two_triples"]


@pytest.mark.parametrize("case", REFERENCE["zehntausend_turns"], ids=lambda c: str(c["rules"]))
def test_reference_values(case):
    turn = solve_turn(Rules(**case["rules"]))
    assert float(turn.expected_score) == pytest.approx(case["expected_score"], abs=1e-9)
    assert [turn.bank_from(dice) for dice in range(1, turn.rules.dice + 1)] == case["bank_from"]


def test_a_plain_recursion_that_looks_twice_as_far_agrees_exactly():
    rules = Rules(turn_minimum=300, multiples="add")
    turn, legal = solve_turn(rules), cache(lambda throw: keeps(throw, rules).items())

    @cache
    def best(total, dice):
        if total >= 2 * turn.horizon:
            return total
        return max(roll(total, dice), total if total >= 300 else 0)

    def roll(total, dice):
        return sum(
            Fraction(weight, 6**dice)
            * max((best(total + p, dice - len(k) or 5) for k, p in legal(throw)), default=0)
            for throw, weight in weights(dice).items()
        )

    for total in (turn.horizon + 500, turn.horizon, turn.horizon - 50, 350, 0):
        for dice in range(1, 6):
            assert turn.roll_value(total, dice) == roll(total, dice)


@pytest.mark.parametrize(
    "rules",
    [
        Rules(dice=6, turn_minimum=5000, **dict.fromkeys(COMBINATIONS, 10_000)),
        Rules(dice=6, multiples="none", **dict.fromkeys(COMBINATIONS, 50)),
        Rules(turn_minimum=5000),
        Rules(target=50),
    ],
)
def test_extreme_rules_satisfy_the_optimality_equation(rules):
    turn = solve_turn(rules)
    for total in (0, turn.horizon - 50, turn.horizon):
        best = {t: turn.advise(t, total) for t in weights(3)}
        mean = sum(weight * best[t][0].value for t, weight in weights(3).items() if best[t]) / 6**3
        assert turn.roll_value(total, 3) == mean
    for dice in range(1, rules.dice + 1):
        start = turn.bank_from(dice)
        assert turn.roll_value(start, dice) <= start <= turn.horizon
        assert start == rules.least_bank(50) or turn.roll_value(start - 50, dice) > start - 50


def test_keeping_fewer_dice_can_be_better():
    one, both = solve_turn().advise("11234")
    assert (one.keep, one.points, one.dice_left, one.bank, one.banks) == ((1,), 100, 4, 100, False)
    assert (round(float(one.value), 1), round(float(both.value), 1)) == (255.8, 243.7)


def test_advice_on_a_bust_and_below_the_minimum():
    assert solve_turn().advise("22346") == ()
    turn = solve_turn(Rules(turn_minimum=350))
    assert [turn.advise("12", total)[0].bank for total in (200, 250)] == [None, 350]


def test_target_and_opening_minimum_are_ignored():
    rules = Rules(target=500, opening_minimum=500)
    assert solve_turn(rules).rules == rules
    assert solve_turn(rules).expected_score == solve_turn().expected_score


@pytest.mark.parametrize("rules", ["five_dice", "farkle", Rules(turn_minimum=500)])
def test_the_distribution_has_the_expected_score_as_its_mean(rules):
    turn = solve_turn(rules)
    chances = turn.distribution()
    assert list(chances) == sorted(chances)
    assert min(chances.values()) > 0
    assert sum(score * chance for score, chance in chances.items()) == turn.expected_score


@pytest.mark.parametrize("rules", [Rules(), Rules(dice=6, turn_minimum=350)])
def test_the_policy_earns_its_value_in_the_real_game(rules, play_turn):
    turn, scores = solve_turn(rules), []
    advise = cache(turn.advise)
    for seed in range(6000):
        game = Game(rules=rules, seed=seed)
        play_turn(game, lambda game: advise(game.throw, game.turn_total)[0])
        scores.append(game.scores[0])
    busts = [score == 0 for score in scores]
    for sample, exact in [(scores, turn.expected_score), (busts, turn.distribution()[0])]:
        assert abs(fmean(sample) - exact) < 4 * stdev(sample) / len(sample) ** 0.5


def test_solving_in_steps():
    rules = Rules(low_straight=650)
    shares = [*islice(turn_steps(rules), 5), *turn_steps(rules)]
    assert shares == sorted(shares)
    assert 0 < shares[0] < 0.9 < shares[-1] <= 1
    assert list(turn_steps(rules)) == []


@pytest.mark.parametrize(
    ("ask", "named"),
    [
        (lambda turn: turn.bank_from(6), "not 6"),
        (lambda turn: turn.roll_value(75, 3), "not 75"),
        (lambda turn: turn.roll_value(0, 0), "not 0"),
        (lambda turn: turn.advise("15", -50), "not -50"),
        (lambda turn: turn.advise("111555"), "has 6"),
    ],
)
def test_bad_input(ask, named):
    with pytest.raises(ValueError, match=named):
        ask(solve_turn())


def test_one_turn_needs_no_heavy_import():
    code = (
        "import sys; from dicebook import zehntausend as z;"
        "z.solve_turn().distribution(); z.threshold_value(300); z.average_choice('15', 0, 0);"
        "print({'numpy', 'tqdm'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
