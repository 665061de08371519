"""Turns without a last total: dice that cannot bust, a confirming roll, a penalty."""

from dataclasses import replace
from functools import cache
from statistics import fmean, stdev

import pytest
from reference import REFERENCE

from dicebook import Refusal
from dicebook.throws import weights
from dicebook.zehntausend import (
    PRESETS,
    Game,
    Rules,
    Situation,
    endless_warning,
    keeps,
    solve_turn,
    threshold_distribution,
)
from dicebook.zehntausend.solver.average import average_advice
from dicebook.zehntausend.solver.chase import chase_chance

HARSH = Rules(turn_minimum=300, bust_penalty=1000, must_confirm=True, full_house=600)
EVERY_FACE = dict.fromkeys("2346", 50)


@pytest.mark.parametrize("case", REFERENCE["wider_turns"], ids=lambda c: str(c["expected_score"]))
def test_reference_values(case):
    mean = solve_turn(Rules(**case["rules"])).expected_score
    assert float(mean) == pytest.approx(case["expected_score"], abs=1e-9)


def test_the_presets_are_the_published_games():
    known = [Rules(**case["rules"]) for case in REFERENCE["wider_turns"]]
    assert PRESETS["farkle_boxed"] in known
    assert round(solve_turn("zilch").expected_score, 3) == 620.855


@pytest.mark.parametrize("rules", [HARSH, Rules(nothing=300), PRESETS["zilch"]])
@pytest.mark.parametrize("total", [0, 9950, 40_000])
def test_a_roll_is_worth_the_mean_of_its_best_keeps(rules, total):
    rules = replace(rules, bust_penalty=0) if rules.dice == 6 else rules
    turn = solve_turn(rules)
    for dice in (1, 3, rules.dice):
        advice = {throw: turn.advise(throw, total, busts=2) for throw in weights(dice)}
        values = {t: best[0].value if best else -rules.bust_penalty for t, best in advice.items()}
        mean = sum(weight * values[throw] for throw, weight in weights(dice).items()) / 6**dice
        assert turn.roll_value(total, dice, busts=2) == pytest.approx(mean, rel=1e-11)


def test_dice_that_cannot_bust_or_must_be_rolled_are_never_banked():
    assert solve_turn("zilch").bank_from(6) is solve_turn(HARSH).bank_from(5) is None
    hot = next(choice for choice in solve_turn(HARSH).advise("11155") if choice.dice_left == 5)
    assert (hot.bank, hot.banks) == (None, False)


def test_each_bust_makes_the_player_more_careful():
    totals = [solve_turn("zilch").bank_from(5, busts) for busts in range(3)]
    assert totals[0] > totals[1] > totals[2]
    with pytest.raises(Refusal, match="busts must be"):
        solve_turn("zilch").bank_from(5, 3)


def test_a_tiny_risk_has_a_far_threshold():
    turn = solve_turn(Rules(nothing=5000, points={"22334": 0}))
    far = turn.bank_from(5)
    assert far > 100_000
    assert turn.roll_value(far, 5) <= far < turn.roll_value(far - 50, 5) + 50


def test_the_policy_earns_its_value_in_the_real_game(play_turn):
    turn, gains = solve_turn(HARSH), []
    advise = cache(turn.advise)
    for seed in range(150):
        game = Game(rules=replace(HARSH, target=20_000), seed=seed)
        while len(game.turns) < 30 and not game.over:
            play_turn(game, lambda g: advise(g.throw, g.turn_total, g.situation.busts_in_a_row)[0])
        # A game's first turns are spared the penalty.
        gains += [-t.penalty if t.bust else t.total for t in game.turns[3:]]
    chances = turn.distribution()
    assert chances.mean == pytest.approx(turn.expected_score, abs=1e-8)
    penalised = [gain < 0 for gain in gains]
    for sample, exact in [(gains, turn.expected_score), (penalised, chances[-1000])]:
        assert abs(fmean(sample) - exact) < 4 * stdev(sample) / len(sample) ** 0.5


def test_a_threshold_rule_pays_the_penalty_and_confirms():
    bust = threshold_distribution(300)[0]
    penalised = threshold_distribution(300, Rules(bust_penalty=500))[-500]
    assert penalised == bust**3 / (1 + bust + bust**2)
    assert threshold_distribution(300, Rules(must_confirm=True))[0] > bust


@pytest.mark.parametrize(
    "rules",
    [Rules(points=EVERY_FACE), Rules(points=EVERY_FACE, must_confirm=True, bust_penalty=500)],
)
def test_a_turn_that_need_never_end_is_refused(rules):
    with pytest.raises(Refusal, match="can go on and on without any risk"):
        solve_turn(rules)


@pytest.mark.parametrize(
    "solve",
    [
        lambda: solve_turn(Rules(dice=6, points={"1": 10_000})),
        lambda: solve_turn(Rules(points={"1": 10_000}, must_confirm=True)),
    ],
)
def test_values_too_high_to_follow_are_not_blamed_on_a_lack_of_risk(solve):
    with pytest.raises(Refusal, match=r"more than 160,000 points.*lower values") as refusal:
        solve()
    assert "risk" not in str(refusal.value)


def test_the_chance_of_a_goal_against_a_plain_recursion():
    rules, goal = Rules(must_confirm=True), 600
    legal = cache(lambda throw: keeps(throw, rules).items())

    @cache
    def roll(total, dice, spare):
        def best(total, left):
            if total < goal:
                return roll(total, left, spare)
            return 1 if left < 5 else spare and roll(goal, 5, spare - 1)

        return sum(
            weight
            / 6**dice
            * max((best(total + p, dice - len(k) or 5) for k, p in legal(throw)), default=0)
            for throw, weight in weights(dice).items()
        )

    for total, dice in [(0, 5), (450, 1), (550, 2), (900, 5)]:
        assert chase_chance(goal, total, dice, rules) == pytest.approx(roll(total, dice, 9))


def test_a_final_turn_goes_on_until_it_leads():
    def best(total):
        now = Situation(PRESETS["greed"], (1000, 3000), 0, (1, 2, 3), (), total, turns_left=1)
        return average_advice(now)[0]

    assert [best(total).banks for total in (1900, 1950)] == [False, True]
    assert best(1900).bank == 0 < best(1900).roll


def test_a_warning_for_a_minimum_that_few_turns_reach():
    assert [endless_warning(name) for name in PRESETS] == [None] * len(PRESETS)
    rules = Rules(opening_minimum=5000)
    turns = round(1 / chase_chance(5000, 0, 5, rules))
    assert f"1 turn in {turns:,} reaches the minimum of 5,000" in endless_warning(rules)
    only_straights = dict.fromkeys(["1", "5", *(face * 3 for face in "123456")], 0)
    never = Rules(multiples="none", points=only_straights, must_confirm=True)
    assert "cannot end" in endless_warning(never)
